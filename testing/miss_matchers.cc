#include "morphic/testing/miss_matchers.h"

#include <cstddef>
#include <cstdint>
#include <map>
#include <ostream>
#include <sstream>
#include <tuple>
#include <utility>

#include "gtest/gtest.h"
#include "morphic/testing/inspector.h"

namespace morphic::testing {
namespace {

constexpr size_t kMaxSitesShown = 8;

// All zero for a new site.
using Summary = std::tuple<SiteState, MissReason, size_t>;

Summary Summarise(const Site& site) { return {site.state(), site.last_miss(), site.map_count()}; }

}  // namespace

void MissesMatcher::DescribeTo(std::ostream* out) const {
  *out << "is a block whose number of misses ";
  count_.DescribeTo(out);
}

void MissesMatcher::DescribeNegationTo(std::ostream* out) const {
  *out << "is a block whose number of misses ";
  count_.DescribeNegationTo(out);
}

MissesMatcher::Outcome MissesMatcher::Run(const Caches& caches, absl::FunctionRef<void()> block) {
  std::map<const Site*, Summary> sites_before;
  caches.ForEachSite([&](const Site& site) { sites_before[&site] = Summarise(site); });
  const CacheStats before = caches.stats();
  block();
  const CacheStats after = caches.stats();

  const uint64_t misses = after.misses - before.misses;
  std::ostringstream text;
  text << "which missed " << misses << (misses == 1 ? " time" : " times");
  const char* separator = ": ";
  for (size_t reason = 0; reason < kMissReasonCount; ++reason) {
    const uint64_t count = after.misses_by_reason[reason] - before.misses_by_reason[reason];
    if (count == 0) continue;
    text << std::exchange(separator, ", ") << count << " ";
    PrintTo(static_cast<MissReason>(reason), &text);
  }
  size_t changed = 0;
  caches.ForEachSite([&](const Site& site) {
    if (sites_before[&site] == Summarise(site) || ++changed > kMaxSitesShown) return;
    text << "\n  leaving: ";
    PrintTo(site, &text);
  });
  if (changed > kMaxSitesShown) text << "\n  and " << changed - kMaxSitesShown << " more sites";
  return {misses, text.str()};
}

bool MissesMatcher::Match(const void* identity, absl::FunctionRef<void()> block,
                          std::ostream* out) const {
  const Caches* caches = caches_;
  if (caches == nullptr && Inspector::Current() != nullptr) caches = Inspector::Current()->caches();
  if (caches == nullptr) {
    // Returning false would not do: under Not() the test would pass.
    ADD_FAILURE() << "Misses(n) needs a morphic::testing::Inspector; or write Misses(caches, n)";
    return false;
  }
  if (!outcomes_.contains(identity)) outcomes_[identity] = Run(*caches, block);
  const Outcome& outcome = outcomes_[identity];
  if (out != nullptr) *out << outcome.explanation;
  return count_.Matches(outcome.misses);
}

}  // namespace morphic::testing
