// Which dependents rely on which guards. Each pair is one link, on two lists:
//
//   guard A ── link ── link            a guard's list is doubly linked, so that a dependent
//               │        │             leaves all its guards in time linear in their number
//   guard B ── link      │
//               │        │
//            record   assumption

#ifndef MORPHIC_RUNTIME_INTERNAL_GUARD_GRAPH_H_
#define MORPHIC_RUNTIME_INTERNAL_GUARD_GRAPH_H_

#include <cstddef>
#include <cstdint>

#include "morphic/runtime/events.h"
#include "morphic/runtime/guard.h"
#include "morphic/runtime/internal/pool.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/notifier.h"

namespace morphic::internal {

class GuardGraph {
 public:
  GuardGraph(Memory& memory, Notifier& notifier)
      : notifier_(notifier), account_(memory), guards_(account_), links_(account_) {}

  size_t bytes_held() const { return account_.bytes_held(); }
  void Trim() {
    guards_.Trim();
    links_.Trim();
  }

  // Returns no guard at the memory limit.
  Guard New() { return Guard(guards_.TryTake()); }

  // These three accept no guard, since most are made only when something first depends on them.
  bool HasDependents(Guard guard) const { return guard && guards_[guard.index_].first_link != 0; }
  void Fire(Guard guard, const GuardFired& event) {
    if (!HasDependents(guard)) return;
    notifier_.PostDetail(GuardBroken{event});
    InvalidateDependents(guard, event);
  }
  // Fires the guard, frees it and clears the variable.
  void Release(Guard& guard, const GuardFired& event);

  // Makes `dependent` rely on `guard`, which is made if need be. At the memory limit the dependent
  // is invalidated instead, so it never outlives a fact unnoticed.
  void Link(Guard& guard, Dependent& dependent);
  // Makes `dependent` rely on all that `source` does.
  void LinkLike(const Dependent& source, Dependent& dependent);
  void Unlink(Dependent& dependent);
  void Invalidate(Dependent& dependent);

  // Both go by the order of linking.
  bool HaveSameGuards(const Dependent& a, const Dependent& b) const;
  uint32_t HashOfGuards(const Dependent& dependent) const;

 private:
  struct GuardCell {
    uint32_t first_link = 0;
    uint32_t next = 0;
  };

  struct LinkCell {
    Dependent* dependent = nullptr;
    uint32_t guard = 0;
    uint32_t previous_of_guard = 0;
    uint32_t next_of_guard = 0;
    uint32_t next = 0;  // Of the dependent.
  };

  void InvalidateDependents(Guard guard, const GuardFired& event);

  Notifier& notifier_;
  Account account_;
  Pool<GuardCell> guards_;
  Pool<LinkCell> links_;
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_GUARD_GRAPH_H_
