#ifndef MORPHIC_TRACE_INTERNAL_TABLE_H_
#define MORPHIC_TRACE_INTERNAL_TABLE_H_

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "morphic/trace/host.h"

namespace morphic::trace::internal {

// What makes two rows of a table the same. The pointers are to rows, or to interned names.
struct RowKey {
  friend bool operator==(const RowKey&, const RowKey&) = default;

  template <typename H>
  friend H AbslHashValue(H state, const RowKey& key) {
    return H::combine(std::move(state), key.place.source, key.place.line, key.place.column,
                      key.number, key.first, key.second);
  }

  Place place = {};
  uint32_t number = 0;
  const void* first = nullptr;
  const void* second = nullptr;
};

// Rows that never move, in the order of their coming, up to a limit.
template <typename Row>
class Table {
 public:
  explicit Table(size_t limit) : limit_(limit) {}

  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }
  uint32_t size() const { return static_cast<uint32_t>(rows_.size()); }
  const Row& operator[](size_t index) const { return rows_[index]; }
  bool is_full() const { return rows_.size() >= limit_; }
  // How many times a row was refused.
  uint64_t dropped() const { return dropped_; }

  // Null if it is full.
  Row* Add(Row row) {
    if (!is_full()) return &rows_.emplace_back(std::move(row));
    ++dropped_;
    return nullptr;
  }

  Row* Find(const RowKey& key) const {
    const auto found = index_.find(key);
    return found != index_.end() ? static_cast<Row*>(found->second) : nullptr;
  }
  Row* FindOrAdd(const RowKey& key, Row fresh) {
    if (Row* known = Find(key)) return known;
    Row* added = Add(std::move(fresh));
    if (added != nullptr) index_.emplace(key, added);
    return added;
  }

 private:
  size_t limit_;
  uint64_t dropped_ = 0;
  std::deque<Row> rows_;
  absl::flat_hash_map<RowKey, void*> index_;  // Untyped, so that it is compiled once.
};

// For a short list. Returns false if the item is new and there is no room.
template <typename T>
bool AddOnce(std::vector<T>& items, const std::type_identity_t<T>& item, size_t limit = SIZE_MAX) {
  if (std::ranges::find(items, item) != items.end()) return true;
  if (items.size() == limit) return false;
  items.push_back(item);
  return true;
}

// By a count or a duration, which is worked out once for each. Equals keep their order.
template <typename T>
void SortLargestFirst(std::vector<T>& items, auto measure) {
  std::vector<std::pair<int64_t, size_t>> order;
  order.reserve(items.size());
  for (const T& item : items) {
    order.emplace_back(-std::chrono::nanoseconds(std::invoke(measure, item)).count(), order.size());
  }
  std::ranges::sort(order);
  std::vector<T> sorted;
  sorted.reserve(items.size());
  for (const auto& [_, index] : order) sorted.push_back(std::move(items[index]));
  items = std::move(sorted);
}

}  // namespace morphic::trace::internal

#endif  // MORPHIC_TRACE_INTERNAL_TABLE_H_
