#include "morphic/runtime/internal/guard_graph.h"

#include <cstdint>
#include <utility>

namespace morphic::internal {

void GuardGraph::Release(Guard& guard, const GuardFired& event) {
  if (!guard) return;
  if (HasDependents(guard)) InvalidateDependents(guard, event);
  guards_.Free(std::exchange(guard, Guard()).index_);
}

void GuardGraph::Link(Guard& guard, Dependent& dependent) {
  if (!dependent.holds_) return;
  if (!guard) guard = New();
  if (!guard || !links_.Reserve()) {
    Invalidate(dependent);
    return;
  }
  uint32_t& first = guards_[guard.index_].first_link;
  if (first != 0 && links_[first].dependent == &dependent) return;  // A diamond, reached twice.

  const uint32_t link = links_.Take();
  links_[link] = {.dependent = &dependent,
                  .guard = guard.index_,
                  .next_of_guard = first,
                  .next = dependent.first_link_};
  if (first != 0) links_[first].previous_of_guard = link;
  first = dependent.first_link_ = link;
}

void GuardGraph::LinkLike(const Dependent& source, Dependent& dependent) {
  if (!source.holds_) Invalidate(dependent);
  for (uint32_t link = source.first_link_; link != 0; link = links_[link].next) {
    Guard guard(links_[link].guard);
    Link(guard, dependent);
  }
}

void GuardGraph::Unlink(Dependent& dependent) {
  while (dependent.first_link_ != 0) {
    const LinkCell link = links_[dependent.first_link_];
    (link.previous_of_guard != 0 ? links_[link.previous_of_guard].next_of_guard
                                 : guards_[link.guard].first_link) = link.next_of_guard;
    if (link.next_of_guard != 0) {
      links_[link.next_of_guard].previous_of_guard = link.previous_of_guard;
    }
    links_.Free(std::exchange(dependent.first_link_, link.next));
  }
}

void GuardGraph::Invalidate(Dependent& dependent) {
  if (!dependent.holds_) return;
  Unlink(dependent);
  dependent.holds_ = false;
  dependent.OnInvalidated();
}

bool GuardGraph::HaveSameGuards(const Dependent& a, const Dependent& b) const {
  uint32_t x = a.first_link_;
  uint32_t y = b.first_link_;
  while (x != 0 && y != 0 && links_[x].guard == links_[y].guard) {
    x = links_[x].next;
    y = links_[y].next;
  }
  return x == 0 && y == 0;
}

uint32_t GuardGraph::HashOfGuards(const Dependent& dependent) const {
  uint32_t hash = 0;
  for (uint32_t link = dependent.first_link_; link != 0; link = links_[link].next) {
    hash = hash * 0x9e3779b1U + links_[link].guard;
  }
  return hash;
}

void GuardGraph::InvalidateDependents(Guard guard, const GuardFired& event) {
  notifier_.Post(event);
  const GuardCell& cell = guards_[guard.index_];
  while (cell.first_link != 0) Invalidate(*links_[cell.first_link].dependent);
}

}  // namespace morphic::internal
