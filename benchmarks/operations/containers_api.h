// The baseline: what a host would write with Abseil and the standard library. CppApi and CApi have
// the same members. Values are integers, and one that is absent reads as 0.

#ifndef MORPHIC_BENCHMARKS_OPERATIONS_CONTAINERS_API_H_
#define MORPHIC_BENCHMARKS_OPERATIONS_CONTAINERS_API_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/node_hash_set.h"
#include "benchmark/benchmark.h"

namespace morphic::benchmarks {

class ContainersApi {
  struct Table;

 public:
  using Name = const std::string*;
  using Record = std::unique_ptr<Table>;
  using List = std::vector<int32_t>;
  using Queue = std::deque<int32_t>;
  using Text = std::string;

  // What is stored outside the stack must be kept, until KeepOnly is given an earlier count.
  template <typename T>
  T Keep(T value) {
    return value;
  }
  uint32_t kept() { return 0; }
  void KeepOnly(uint32_t /*count*/) {}

  // Records. Each `kPlace` stands for one place in the code of a host, with its site.

  Name Intern(const std::string& text) { return &*names_.insert(text).first; }
  Record NewRecord() { return std::make_unique<Table>(); }
  Record Copy(const Record& record) { return std::make_unique<Table>(*record); }

  template <size_t kPlace>
  int32_t Get(const Record& record, Name name) {
    return Read(record.get(), name, *record);
  }
  template <size_t kPlace>
  int32_t GetSuper(const Record& start, Name name, const Record& receiver) {
    return Read(start.get(), name, *receiver);
  }
  template <size_t kPlace>
  void Set(const Record& record, Name name, int32_t value) {
    SetKeyed(record, name, value);
  }
  int32_t GetKeyed(const Record& record, Name name) { return Read(record.get(), name, *record); }
  void SetKeyed(const Record& record, Name name, int32_t value) {
    Field& field = record->fields[name];
    if (!field.is_read_only) field.value = value;
  }
  bool Has(const Record& record, Name name) { return Find(record.get(), name) != nullptr; }

  int32_t GetOwn(const Record& record, Name name) { return record->fields.at(name).value; }
  void DefineConstant(const Record& record, Name name, int32_t value) {
    record->fields[name] = {.value = value, .is_read_only = true};
  }
  // The getter gives `value`, through a call.
  void DefineGetter(const Record& record, Name name, int32_t value) {
    record->fields[name] = {.value = value, .is_getter = true};
  }
  void Delete(const Record& record, Name name) { record->fields.erase(name); }

  int64_t SumByEnumerating(const Record& record) {
    int64_t sum = 0;
    for (const auto& [name, field] : record->fields) sum += field.value;
    return sum;
  }
  int64_t CountOwnKeys(const Record& record) {
    for (const auto& [name, field] : record->fields) benchmark::DoNotOptimize(name);
    return std::ssize(record->fields);
  }

  void Freeze(const Record& record) {
    for (auto& [name, field] : record->fields) field.is_read_only = true;
  }
  bool IsFrozen(const Record& record) {
    return std::ranges::all_of(record->fields, [](auto& own) { return own.second.is_read_only; });
  }
  void SetPrototype(const Record& record, const Record& above) { record->prototype = above.get(); }
  bool InheritsFrom(const Record& record, const Record& above) {
    const Table* table = record->prototype;
    while (table != nullptr && table != above.get()) table = table->prototype;
    return table != nullptr;
  }

  // Lists.

  List NewList(uint32_t length = 0) { return List(length); }
  Queue NewQueue() { return {}; }
  uint32_t Length(const auto& list) { return static_cast<uint32_t>(list.size()); }
  void SetLength(List& list, uint32_t length) { list.resize(length); }
  int32_t At(const auto& list, uint32_t index) { return list.at(index); }
  void Put(List& list, uint32_t index, int32_t value) { list.at(index) = value; }
  void Push(auto& list, int32_t value) { list.push_back(value); }
  void Unshift(Queue& queue, int32_t value) { queue.push_front(value); }
  int32_t Pop(List& list) {
    const int32_t value = list.back();
    list.pop_back();
    return value;
  }
  int32_t Shift(Queue& queue) {
    const int32_t value = queue.front();
    queue.pop_front();
    return value;
  }
  List Slice(const List& list, uint32_t begin, uint32_t end) {
    return {list.begin() + begin, list.begin() + end};
  }
  // Puts two values in the place of one, and gives that one.
  List Splice(List& list, uint32_t index, int32_t value) {
    List removed = {std::exchange(list.at(index), value)};
    list.insert(list.begin() + index, value);
    return removed;
  }
  void Fill(List& list, int32_t value) { std::ranges::fill(list, value); }
  void CopyWithin(List& list, uint32_t to, uint32_t from, uint32_t count) {
    std::copy_n(list.begin() + from, count, list.begin() + to);
  }
  // The value must be there.
  int64_t IndexOf(const List& list, int32_t value) {
    return std::ranges::find(list, value) - list.begin();
  }
  int64_t LastIndexOf(const List& list, int32_t value) {
    return list.rend() - std::ranges::find(list.rbegin(), list.rend(), value) - 1;
  }
  bool Includes(const List& list, int32_t value) {
    return std::ranges::find(list, value) != list.end();
  }
  int64_t SumByVisiting(const List& list) {
    return std::accumulate(list.begin(), list.end(), int64_t{0});
  }

  // Texts.

  Text NewText(const std::string& utf8) { return utf8; }
  void Append(Text& text, const Text& piece) { text += piece; }
  Text Substring(const Text& text, uint32_t begin, uint32_t end) {
    return text.substr(begin, end - begin);
  }
  char LastLetter(const Text& text) { return text.back(); }
  std::string ToUtf8(const Text& text) { return text; }
  bool Equal(const Text& a, const Text& b) { return a == b; }
  bool Precedes(const Text& a, const Text& b) { return a < b; }

 private:
  struct Field {
    int32_t value = 0;
    bool is_read_only = false;
    bool is_getter = false;
  };
  struct Table {
    absl::flat_hash_map<Name, Field> fields;
    const Table* prototype = nullptr;
  };

  static const Field* Find(const Table* table, Name name) {
    for (; table != nullptr; table = table->prototype) {
      if (const auto own = table->fields.find(name); own != table->fields.end()) {
        return &own->second;
      }
    }
    return nullptr;
  }
  int32_t Read(const Table* start, Name name, const Table& receiver) const {
    const Field* field = Find(start, name);
    if (field == nullptr) return 0;
    return field->is_getter ? call_(field->value, receiver) : field->value;
  }

  absl::node_hash_set<std::string> names_;
  int32_t (*call_)(int32_t, const Table&) = [](int32_t getter, const Table&) { return getter; };
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_OPERATIONS_CONTAINERS_API_H_
