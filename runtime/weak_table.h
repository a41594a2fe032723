// A hash table that can be swept in slices while it is in use.
//
// An insertion may move every element of an Abseil table, and the sweep would lose its place. So
// what is inserted during a sweep waits in a second table, and joins the first at the end.

#ifndef MORPHIC_RUNTIME_WEAK_TABLE_H_
#define MORPHIC_RUNTIME_WEAK_TABLE_H_

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include "morphic/runtime/budget.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/memory.h"

namespace morphic {

// `Table` is a HashMap or a HashSet.
template <typename Table>
class WeakTable {
 public:
  using Key = typename Table::key_type;

  explicit WeakTable(Account& account) : main_(account), recent_(account) {}

  size_t size() const { return main_.size() + recent_.size(); }
  bool empty() const { return main_.empty() && recent_.empty(); }

  // Null if it is absent. It may be dead, and not yet swept.
  MORPHIC_ALWAYS_INLINE auto* Find(const Key& key) {
    if (const auto found = main_.find(key); found != main_.end()) return &*found;
    return MORPHIC_LIKELY(recent_.empty()) ? nullptr : FindRecent(key);
  }

  // Whether the next insertion stays within the memory limit.
  [[nodiscard]] bool HasRoom() const { return CanInsert(cursor_ ? recent_ : main_); }
  // For a set that lacks it. Needs room.
  void Insert(const Key& key) { (cursor_ ? recent_ : main_).insert(key); }
  // For a map. Needs room.
  MORPHIC_ALWAYS_INLINE auto& operator[](const Key& key) {
    if (MORPHIC_LIKELY(!cursor_ && recent_.empty())) return main_[key];
    auto* const entry = Find(key);
    return entry != nullptr ? entry->second : (cursor_ ? recent_ : main_)[key];
  }
  void Erase(const Key& key) {
    MORPHIC_ASSERT(!cursor_, "the sweep may stand on the element");
    if (main_.erase(key) == 0) recent_.erase(key);
  }
  template <typename Visit>
  void ForEach(Visit visit) {
    for (Table* table : {&main_, &recent_}) std::ranges::for_each(*table, visit);
  }

  // Begins or continues a sweep, and returns whether it has ended.
  template <typename Predicate>
  bool Sweep(Budget& budget, Predicate is_dead) {
    // An element is read, and then what it refers to.
    constexpr size_t kWorkPerElement = 4;
    if (!cursor_) size_before_ = main_.size();
    auto next = cursor_.value_or(main_.begin());
    for (; next != main_.end() && !budget.is_spent(); budget.Spend(kWorkPerElement)) {
      const auto current = next++;
      if (is_dead(*current)) main_.erase(current);
    }
    cursor_ = next;
    if (next != main_.end()) return false;

    cursor_.reset();
    // A steady program fills it to the same size between any two sweeps.
    ShrinkIfSparse(main_, size_before_);
    if (!recent_.empty()) Merge(is_dead);
    return true;
  }

  // Gives back the room that is not in use.
  void Trim() {
    if (!cursor_) ShrinkToFit(main_);
  }

 private:
  MORPHIC_NOINLINE auto* FindRecent(const Key& key) {
    const auto found = recent_.find(key);
    return found != recent_.end() ? &*found : nullptr;
  }

  // What the memory limit keeps out stays, until a later sweep.
  template <typename Predicate>
  void Merge(Predicate is_dead) {
    SweepTable(recent_, [&](auto& element) {
      return is_dead(element) || (CanInsert(main_) && main_.insert(element).second);
    });
    ShrinkToFit(recent_);
  }

  Table main_;
  Table recent_;
  std::optional<typename Table::iterator> cursor_;  // Only during a sweep.
  size_t size_before_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_WEAK_TABLE_H_
