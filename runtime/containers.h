// The standard and Abseil containers on an Account, and ways to grow them within its limit.
// Grow one only through these functions, or after MakeRoom has said yes.

#ifndef MORPHIC_RUNTIME_CONTAINERS_H_
#define MORPHIC_RUNTIME_CONTAINERS_H_

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "morphic/runtime/hash.h"
#include "morphic/runtime/memory.h"

namespace morphic {

template <typename T>
class AccountAllocator {
 public:
  using value_type = T;

  // NOLINTBEGIN(google-explicit-constructor): containers convert between allocators.
  AccountAllocator(Account& account) : account_(&account) {}
  template <typename U>
  AccountAllocator(AccountAllocator<U> other) : account_(&other.account()) {}
  // NOLINTEND(google-explicit-constructor)

  // NOLINTBEGIN(bugprone-sizeof-expression): T may be a pointer.
  T* allocate(size_t count) { return static_cast<T*>(account_->Allocate(count * sizeof(T))); }
  void deallocate(T* block, size_t count) {
    account_->Free(static_cast<void*>(block), count * sizeof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)

  Account& account() const { return *account_; }
  friend bool operator==(AccountAllocator, AccountAllocator) = default;

 private:
  Account* account_;
};

template <typename T>
using Vector = std::vector<T, AccountAllocator<T>>;

template <typename K, typename V>
using HashMap = absl::flat_hash_map<K, V, SecretHash, std::equal_to<K>,
                                    AccountAllocator<std::pair<const K, V>>>;

template <typename T, typename Hash = SecretHash, typename Equal = std::equal_to<T>>
using HashSet = absl::flat_hash_set<T, Hash, Equal, AccountAllocator<T>>;

// Reserves space for `more` elements.
template <typename T>
[[nodiscard]] bool MakeRoom(Vector<T>& vector, size_t more = 1) {
  if (vector.size() + more <= vector.capacity()) return true;
  const size_t capacity = std::max({vector.size() + more, 2 * vector.size(), size_t{4}});
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
  if (!vector.get_allocator().account().HasRoom(capacity * sizeof(T))) return false;
  vector.reserve(capacity);
  return true;
}

// Whether the limit allows a new hash table of up to twice `places` places.
template <typename Table>
bool HasRoomToDouble(const Table& table, size_t places) {
  constexpr size_t kFixedBytes = 64;  // The header, the cloned control bytes and padding.
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers.
  constexpr size_t kPlaceBytes = sizeof(typename Table::value_type) + 1;
  return table.get_allocator().account().HasRoom((2 * places + 3) * kPlaceBytes + kFixedBytes);
}

// Whether the next insertion stays within the limit, if nothing else is allocated first.
template <typename Table>
[[nodiscard]] bool CanInsert(const Table& table) {
  // Abseil doubles a table only when it is tiny or over 25/32 full.
  const bool may_grow = table.capacity() < 32 || 4 * table.size() >= 3 * table.capacity();
  return !may_grow || HasRoomToDouble(table, table.capacity());
}

// Gives back the memory of a table that could hold `expected` elements in a fraction of it.
template <typename Table>
void ShrinkIfSparse(Table& table, size_t expected) {
  if (table.capacity() > 8 * expected + 64 && HasRoomToDouble(table, 2 * table.size())) {
    table.rehash(0);
  }
}

template <typename Table>
void ShrinkToFit(Table& table) {
  if (table.capacity() > 4 * table.size() && HasRoomToDouble(table, 2 * table.size())) {
    table.rehash(0);
  }
}
template <typename T>
void ShrinkToFit(Vector<T>& vector) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
  const bool has_room = vector.get_allocator().account().HasRoom(vector.size() * sizeof(T));
  // The standard's own function does nothing where exceptions are off.
  if (vector.capacity() > 2 * vector.size() && has_room) vector = Vector<T>(vector);
}

// Erases the elements for which `is_dead` holds. The table keeps room for as many again, since a
// steady program fills it to the same size between any two sweeps.
template <typename Table, typename Predicate>
void SweepTable(Table& table, Predicate is_dead) {
  const size_t size_before = table.size();
  for (auto it = table.begin(); it != table.end();) {
    const auto current = it++;
    if (is_dead(*current)) table.erase(current);
  }
  ShrinkIfSparse(table, size_before);
}

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_CONTAINERS_H_
