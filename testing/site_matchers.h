// Matchers for a site of any kind.
//
//   EXPECT_THAT(site, IsPolymorphic(3));
//   EXPECT_THAT(site, LastMissWas(MissReason::kStale));

#ifndef MORPHIC_TESTING_SITE_MATCHERS_H_
#define MORPHIC_TESTING_SITE_MATCHERS_H_

#include <cstddef>

#include "gmock/gmock.h"
#include "morphic/ic/site.h"
#include "morphic/runtime/events.h"
#include "morphic/testing/printers.h"

namespace morphic::testing {

using SiteMatcher = ::testing::Matcher<const Site&>;

SiteMatcher IsUninitialised();
SiteMatcher IsMonomorphic();
SiteMatcher IsPolymorphic();
// With exactly this many maps, from 2 to Site::kMaxPolymorphism.
SiteMatcher IsPolymorphic(size_t maps);
SiteMatcher IsMegamorphic();

// Hits leave the reason as it is.
SiteMatcher LastMissWas(MissReason reason);

}  // namespace morphic::testing

#endif  // MORPHIC_TESTING_SITE_MATCHERS_H_
