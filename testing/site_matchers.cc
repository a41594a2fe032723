#include "morphic/testing/site_matchers.h"

#include <cstddef>
#include <functional>
#include <ostream>
#include <string>

namespace morphic::testing {
namespace {

// It explains nothing, because the printed site says it all.
struct SitePredicate {
  using is_gtest_matcher = void;

  bool MatchAndExplain(const Site& site, std::ostream* /*out*/) const { return holds(site); }
  void DescribeTo(std::ostream* out) const { *out << "is " << description; }
  void DescribeNegationTo(std::ostream* out) const { *out << "is not " << description; }

  std::string description;
  std::function<bool(const Site&)> holds;
};

SiteMatcher IsIn(SiteState state) {
  return SitePredicate{::testing::PrintToString(state),
                       [state](const Site& site) { return site.state() == state; }};
}

}  // namespace

SiteMatcher IsUninitialised() { return IsIn(SiteState::kUninitialised); }
SiteMatcher IsMonomorphic() { return IsIn(SiteState::kMonomorphic); }
SiteMatcher IsPolymorphic() { return IsIn(SiteState::kPolymorphic); }
SiteMatcher IsMegamorphic() { return IsIn(SiteState::kMegamorphic); }

SiteMatcher IsPolymorphic(size_t maps) {
  std::string description = "polymorphic with " + std::to_string(maps) + " maps";
  if (maps < 2 || maps > Site::kMaxPolymorphism) {
    description += " (no site is: it takes 2 to " + std::to_string(Site::kMaxPolymorphism) + ")";
  }
  return SitePredicate{description, [maps](const Site& site) {
                         return site.state() == SiteState::kPolymorphic && site.map_count() == maps;
                       }};
}

SiteMatcher LastMissWas(MissReason reason) {
  return SitePredicate{"a site whose last miss was: " + ::testing::PrintToString(reason),
                       [reason](const Site& site) { return site.last_miss() == reason; }};
}

}  // namespace morphic::testing
