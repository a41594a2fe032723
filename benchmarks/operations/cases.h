// The cases, written once for every interface. ContainersApi says what an `Api` has.

#ifndef MORPHIC_BENCHMARKS_OPERATIONS_CASES_H_
#define MORPHIC_BENCHMARKS_OPERATIONS_CASES_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/workload.h"
#include "morphic/benchmarks/operations/stopwatch.h"

namespace morphic::benchmarks {

// The sites of an Api: one for each of its keyed accesses, and then one for each `kPlace`.
enum Place : uint8_t { kKeyedLoad, kKeyedStore, kHas, kKeys, kInherits, kIndex, kNamed };
inline constexpr size_t kSiteCount = kNamed + 16;

// As an interpreter would: one at a time, with nothing kept in a register from one to the next.
template <typename Step>
[[gnu::flatten]] int64_t SumOver(uint32_t items, Step step) {
  int64_t sum = 0;
#pragma GCC unroll 1
  for (uint32_t i = 0; i < items; ++i) {
    benchmark::ClobberMemory();
    sum += step(static_cast<int32_t>(i));
  }
  return sum;
}

// So that the optimiser cannot do without it.
template <typename T>
const T& Made(const T& value) {
  benchmark::DoNotOptimize(value);
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression.
}

// An item is a small object.
template <typename Api>
void TimeObjects(Stopwatch& watch, uint32_t items) {
  using Record = typename Api::Record;
  Api api;
  const auto name = [&](const char* text) { return api.Keep(api.Intern(text)); };
  const auto x = name("x"), y = name("y"), z = name("z"), kind = name("kind"), area = name("area");
  const Record shape = api.Keep(api.NewRecord());
  api.DefineConstant(shape, kind, 3);
  api.DefineGetter(shape, area, 4);
  const auto point = [&](int32_t i) {
    Record record = api.NewRecord();
    api.template Set<0>(record, x, i);
    api.template Set<1>(record, y, 1);
    return record;
  };
  const auto points = [&] {
    std::vector<Record> records;
    records.reserve(items);
    while (records.size() < items) records.push_back(api.Keep(point(2)));
    return records;
  };
  const auto change_each = [&](const char* what, auto step) {
    watch.Time(what, api, points, [&](const std::vector<Record>& records) {
      return SumOver(items, [&](int32_t i) { return step(records[i]); });
    });
  };

  watch.Time("object: construct", [&] {
    return SumOver(items, [&](int32_t i) { return api.template Get<2>(point(i), x); });
  });
  watch.Time("vm: create, fill and destroy", [&] {
    Api other;
    const auto key = other.Keep(other.Intern("x"));
    std::vector<Record> records;
    return SumOver(items, [&](int32_t i) {
      other.template Set<0>(records.emplace_back(other.Keep(other.NewRecord())), key, i);
      return other.template Get<1>(records.back(), key);
    });
  });
  change_each("object: add", [&](const Record& record) {
    api.template Set<3>(record, z, 5);
    return api.template Get<4>(record, z);
  });
  change_each("object: define", [&](const Record& record) {
    api.DefineConstant(record, z, 5);
    return api.template Get<5>(record, z);
  });
  change_each("object: delete", [&](const Record& record) {
    api.Delete(record, x);
    return api.template Get<6>(record, x);
  });
  change_each("object: freeze", [&](const Record& record) {
    api.Freeze(record);
    return api.IsFrozen(record);
  });
  change_each("object: set the prototype", [&](const Record& record) {
    api.SetPrototype(record, shape);
    return api.template Get<7>(record, kind);
  });

  const std::vector<Record> records = points();
  const auto each = [&](const char* what, auto step) {
    watch.Time(what, [&] { return SumOver(items, [&](int32_t i) { return step(records[i]); }); });
  };
  each("object: read", [&](const Record& record) { return api.template Get<8>(record, x); });
  each("object: write", [&](const Record& record) {
    api.template Set<9>(record, y, 1);
    return api.template Get<10>(record, y);
  });
  each("object: read by key", [&](const Record& record) { return api.GetKeyed(record, y); });
  each("object: has",
       [&](const Record& record) { return api.Has(record, x) + api.Has(record, z); });
  each("object: describe", [&](const Record& record) { return api.GetOwn(record, y); });
  each("object: enumerate", [&](const Record& record) { return api.SumByEnumerating(record); });
  each("object: own keys", [&](const Record& record) { return api.CountOwnKeys(record); });
  each("object: copy",
       [&](const Record& record) { return api.template Get<11>(api.Copy(record), x); });
  for (const Record& record : records) api.SetPrototype(record, shape);
  each("object: inherited",
       [&](const Record& record) { return api.template Get<12>(record, kind); });
  each("object: getter", [&](const Record& record) { return api.template Get<13>(record, area); });
  each("object: super",
       [&](const Record& record) { return api.template GetSuper<14>(shape, kind, record); });
  each("object: instanceof", [&](const Record& record) { return api.InheritsFrom(record, shape); });
}

// An item is a key of one object. Keys are read and deleted in another order than they were added.
template <typename Api>
void TimeDictionaries(Stopwatch& watch, uint32_t items) {
  using Record = typename Api::Record;
  Api api;
  const std::vector<size_t> order = Shuffled(items);
  std::vector<std::string> texts;
  std::vector<typename Api::Name> names;
  names.reserve(order.size());
  for (const size_t number : order) {
    names.push_back(api.Keep(api.Intern(texts.emplace_back(absl::StrCat("key", number)))));
  }
  const auto empty = [&] { return api.Keep(api.NewRecord()); };
  const auto fill = [&](const Record& record) {
    for (uint32_t i = 0; i < items; ++i) api.SetKeyed(record, names[i], static_cast<int32_t>(i));
    return api.GetKeyed(record, names.back());
  };
  const Record full = empty();
  fill(full);
  const auto copy = [&] { return api.Keep(api.Copy(full)); };

  watch.Time("dictionary: intern a key again", [&] {
    return SumOver(items, [&](int32_t i) { return api.Intern(texts[i]) == names[i]; });
  });
  watch.Time("dictionary: add", api, empty, fill);
  watch.Time("dictionary: overwrite", [&] { return fill(full); });
  watch.Time("dictionary: read", [&] {
    return SumOver(items, [&](int32_t i) { return api.GetKeyed(full, names[order[i]]); });
  });
  watch.Time("dictionary: has, when empty", api, empty, [&](const Record& record) {
    return SumOver(items, [&](int32_t i) { return !api.Has(record, names[i]); });
  });
  watch.Time("dictionary: enumerate", [&] { return api.SumByEnumerating(full); });
  watch.Time("dictionary: own keys", [&] { return api.CountOwnKeys(full); });
  watch.Time("dictionary: copy", [&] { return api.GetKeyed(api.Copy(full), names.back()); });
  watch.Time("dictionary: freeze", api, copy, [&](const Record& record) {
    api.Freeze(record);
    return api.IsFrozen(record);
  });
  watch.Time("dictionary: delete", api, copy, [&](const Record& record) {
    for (uint32_t i = 1; i < items; ++i) api.Delete(record, names[order[i]]);
    return api.SumByEnumerating(record);
  });
}

// An item is an element.
template <typename Api>
void TimeArrays(Stopwatch& watch, uint32_t items) {
  using List = typename Api::List;
  Api api;
  const auto last = static_cast<int32_t>(items - 1);
  const auto counted = [&](auto list) {
    for (int32_t i = 0; i <= last; ++i) api.Push(list, i);
    return list;
  };
  const auto new_list = [&] { return api.Keep(counted(api.NewList())); };
  const auto new_queue = [&] { return api.Keep(counted(api.NewQueue())); };
  const List list = new_list();

  watch.Time("array: push", [&] { return api.At(Made(counted(api.NewList())), last); });
  watch.Time("array: unshift", [&] {
    auto queue = api.NewQueue();
    for (int32_t i = 0; i <= last; ++i) api.Unshift(queue, i);
    return api.At(Made(queue), 0);
  });
  watch.Time("array: fill by index", [&] {
    List filled = api.NewList(items);
    return SumOver(items, [&](int32_t i) { return api.Put(filled, i, i), i; }) + api.At(filled, 1);
  });
  watch.Time("array: read",
             [&] { return SumOver(items, [&](int32_t i) { return api.At(list, i); }); });
  watch.Time("array: visit", [&] { return api.SumByVisiting(list); });
  watch.Time("array: slice", [&] { return api.At(Made(api.Slice(list, 1, items)), 0); });
  watch.Time("array: index of", [&] { return api.IndexOf(list, last); });
  watch.Time("array: last index of", [&] { return api.LastIndexOf(list, 1); });
  watch.Time("array: includes", [&] { return api.Includes(list, -1); });
  watch.Time("array: pop", api, new_list,
             [&](List& own) { return SumOver(items, [&](int32_t) { return api.Pop(own); }); });
  watch.Time("array: shift", api, new_queue, [&](auto& queue) {
    return SumOver(items, [&](int32_t) { return api.Shift(queue); });
  });
  watch.Time("array: set length", api, new_list, [&](List& own) {
    return SumOver(items, [&](int32_t i) { return api.SetLength(own, last - i), api.Length(own); });
  });
  watch.Time("array: splice", api, new_list, [&](List& own) {
    return api.At(api.Splice(own, items / 2, 7), 0) + api.At(own, items);
  });
  watch.Time("array: fill", api, new_list, [&](List& own) {
    api.Fill(own, 7);
    return api.At(own, last);
  });
  watch.Time("array: copy within", api, new_list, [&](List& own) {
    api.CopyWithin(own, 0, 1, last);
    return api.At(own, last - 1);
  });
}

// An item of "string" is a word. An item of "text" is a letter of one string.
template <typename Api>
void TimeStrings(Stopwatch& watch, uint32_t items) {
  using Text = typename Api::Text;
  Api api;
  const std::string word = "lantern ";
  const std::string letters(items, 'm');
  const Text piece = api.Keep(api.NewText(word));
  const Text text = api.Keep(api.NewText(letters));
  const Text twin = api.Keep(api.NewText(letters));

  watch.Time("string: create", [&] {
    return SumOver(items, [&](int32_t) { return api.LastLetter(Made(api.NewText(word))); });
  });
  watch.Time("string: substring", [&] {
    return SumOver(items,
                   [&](int32_t i) { return api.LastLetter(Made(api.Substring(piece, i & 3, 7))); });
  });
  watch.Time("string: append", [&] {
    Text all = api.NewText("");
    for (uint32_t i = 0; i < items; ++i) api.Append(all, piece);
    return api.LastLetter(Made(all));
  });
  watch.Time("text: from UTF-8", [&] { return api.LastLetter(Made(api.NewText(letters))); });
  watch.Time("text: to UTF-8", [&] { return api.ToUtf8(text) == letters; });
  watch.Time("text: equals", [&] { return api.Equal(text, twin); });
  watch.Time("text: compare", [&] { return api.Precedes(text, twin); });
}

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_OPERATIONS_CASES_H_
