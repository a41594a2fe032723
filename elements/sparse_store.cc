// The dictionary, and the ways to and from it.

#include <algorithm>
#include <cstdint>

#include "morphic/elements/elements.h"
#include "morphic/elements/internal/dictionary.h"

namespace morphic {

using internal::Dictionary;

namespace {

// Below this end, holes cost less than a dictionary.
constexpr uint64_t kAlwaysDense = 1024;
// A dictionary turns dense when it is this full. At 1/4, filling an array backwards took 5 to 12
// times as long as forwards. An array turns sparse at half of it, so that it does not waver.
constexpr uint64_t kDenseDivisor = 64;
// Elements that keep going to a dictionary and back must earn each further return, with one change
// for this many of them. Otherwise two cheap operations in a loop would each copy the whole array.
constexpr uint64_t kElementsPerChange = 16;

}  // namespace

Dictionary& Elements::dictionary() const { return *static_cast<Dictionary*>(backing_); }

bool Elements::DictionaryHasAttributes() const { return dictionary().special_count != 0; }

bool Elements::IsTooSparse(uint64_t count, uint64_t end) {
  return end > kAlwaysDense && 2 * kDenseDivisor * count < end;
}

void Elements::Adopt(Heap& heap, Dictionary& dictionary) {
  backing_ = &dictionary;
  data_ = nullptr;
  initialised_ = 0;
  set_kind(ElementsKind::kDictionary);
  heap.WriteBarrier(owner(), Value(&dictionary));
}

Error Elements::Rebuild(Heap& heap, absl::FunctionRef<void(Putter)> fill) {
  const Error error = heap.Retrying([&] {
    auto* fresh = heap.New<Dictionary>(heap.account());
    if (fresh == nullptr) return Error::kOutOfMemory;
    bool fits = true;
    fill([&](uint32_t index, Element element) {
      fits = fits && (element.value.is_hole() || fresh->Put(heap, index, element));
    });
    if (!fits) {
      fresh->table = Dictionary::Table(heap.account());  // A stale word may keep the cell.
      return Error::kOutOfMemory;
    }
    if (data_ != nullptr) fresh->returns = store().note();
    Adopt(heap, *fresh);
    return Error::kNone;
  });
  if (error == Error::kNone) MakeDenseIfFull(heap);
  return error;
}

Error Elements::ReplaceRange(Heap& heap, uint32_t begin, uint32_t end, uint32_t count,
                             absl::FunctionRef<Value(uint32_t)> value_at) {
  Dictionary& sparse = dictionary();
  const Error error =
      heap.Retrying([&] { return sparse.HasRoomFor(count) ? Error::kNone : Error::kOutOfMemory; });
  if (error != Error::kNone) return error;
  for (uint32_t i = 0; i < count; ++i) {
    if (const Value value = value_at(i); !value.is_hole()) {
      sparse.PutInRoom(heap, begin + i, {value});
    } else if (const auto found = sparse.table.find(begin + i); found != sparse.table.end()) {
      sparse.Erase(found);
    }
  }
  // Erasing may shrink the table, so it comes after the insertions that were given room.
  EraseRange(begin + count, end);
  sparse.Tidy();
  MakeDenseIfFull(heap);
  return Error::kNone;
}

// Takes time in the length of the range or the size of the table, whichever is less.
void Elements::EraseRange(uint32_t begin, uint32_t end) {
  Dictionary& sparse = dictionary();
  Dictionary::Table& table = sparse.table;
  end = std::min(end, sparse.end);
  if (begin >= end) return;
  if (end - begin <= table.capacity()) {
    for (uint32_t index = begin; index < end; ++index) {
      if (const auto found = table.find(index); found != table.end()) sparse.Erase(found);
    }
  } else {
    for (auto next = table.begin(); next != table.end();) {
      const auto entry = next++;
      if (entry->first >= begin && entry->first < end) sparse.Erase(entry);
    }
  }
  if (end == sparse.end) sparse.end = begin;
  sparse.Tidy();
}

void Elements::MakeDenseIfFull(Heap& heap) {
  Dictionary& sparse = dictionary();
  const uint32_t count = this->count();
  if (sparse.returns == Store::kMaxNote && kElementsPerChange * ++sparse.changes < count) return;
  if (sparse.special_count != 0 || count < sparse.size_to_retry ||
      (sparse.end > kAlwaysDense && kDenseDivisor * count < sparse.end)) {
    return;
  }
  ElementWidth width = ElementWidth::kSmi;
  uint32_t end = 0;
  for (const auto& [index, element] : sparse.table) {
    width = std::max(width, WidthFor(element.value));
    end = std::max(end, index + 1);
  }
  internal::WithItemType(width, [&]<typename T>(T) {
    Store* store = end != 0 ? heap.NewStore<T>(end) : nullptr;
    if (end != 0 && store == nullptr) {
      sparse.size_to_retry = count + std::min(count, UINT32_MAX - count);  // It works as it is.
      return;
    }
    if (store != nullptr) {
      std::fill_n(store->items<T>(), end, internal::HoleItem<T>());
      for (const auto& [index, element] : sparse.table) {
        store->items<T>()[index] = internal::Item<T>::Unbox(element.value);
      }
      store->tally() = end - count;
      store->set_note(std::min(sparse.returns + 1, Store::kMaxNote));
    }
    initialised_ = end;
    Adopt(heap, store, width, 0);
  });
}

}  // namespace morphic
