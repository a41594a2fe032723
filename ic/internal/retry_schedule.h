// When each megamorphic site gets another chance. A site that has had n chances gets the next at a
// safe point whose number is a multiple of 2^n, so a safe point visits only the sites that are due.

#ifndef MORPHIC_IC_INTERNAL_RETRY_SCHEDULE_H_
#define MORPHIC_IC_INTERNAL_RETRY_SCHEDULE_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "morphic/ic/site.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/memory.h"

namespace morphic::internal {

class RetrySchedule {
 public:
  // A retry costs up to five misses. At one in 16,384 safe points that is lost in the noise, and a
  // site that calms down late still recovers.
  static constexpr uint8_t kMaxBackOff = 14;

  explicit RetrySchedule(Account& account) : levels_(account) {}

  // Fails at the memory limit.
  [[nodiscard]] bool Add(Site& site) {
    const size_t level = site.raw().back_off;
    while (levels_.size() <= level) {
      if (!MakeRoom(levels_)) return false;
      levels_.emplace_back(levels_.get_allocator());
    }
    if (!CanInsert(levels_[level])) return false;
    levels_[level].insert(&site);
    return true;
  }

  void Remove(Site& site) { levels_[site.raw().back_off].erase(&site); }

  // Calls `retry`, which must remove the site, for each one that is due.
  template <typename Retry>
  void RunDue(uint64_t safe_point, Retry retry) {
    const size_t due = static_cast<size_t>(std::countr_zero(safe_point)) + 1;
    for (size_t level = 0; level < std::min(due, levels_.size()); ++level) {
      HashSet<Site*>& sites = levels_[level];
      for (auto it = sites.begin(); it != sites.end();) {
        Site& site = **it++;
        retry(site);
        if (site.raw().back_off < kMaxBackOff) ++site.raw().back_off;
      }
      ShrinkIfSparse(sites, 0);
    }
  }

 private:
  Vector<HashSet<Site*>> levels_;  // By back-off.
};

}  // namespace morphic::internal

#endif  // MORPHIC_IC_INTERNAL_RETRY_SCHEDULE_H_
