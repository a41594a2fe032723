#ifndef MORPHIC_TESTS_IC_HOST_FIXTURE_H_
#define MORPHIC_TESTS_IC_HOST_FIXTURE_H_

#include <cstddef>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/testing/fake_host.h"
#include "morphic/testing/matchers.h"

namespace morphic::testing {

using Objects = std::vector<FakeObject*>;

// A fake host with the commonest things ready made.
class HostFixture : public ::testing::Test {
 protected:
  explicit HostFixture(const RuntimeOptions& runtime_options = {},
                       const CacheOptions& cache_options = {})
      : host_(runtime_options, cache_options) {}

  // Reads objects from NewShapes, and checks each value.
  template <typename Kind>
  void LoadAll(Kind& site, const Objects& shapes, std::string_view name = "x") {
    for (size_t i = 0; i < shapes.size(); ++i) ASSERT_EQ(host_.Load(site, *shapes[i], name), i);
  }

  FakeObject& NewOwned(FakeHost::Fields fields, FakeObject* prototype = nullptr) {
    FakeObject& object = host_.NewObject(fields, prototype);
    EXPECT_TRUE(host_.maps().MakeOwned(object.map).ok());
    return object;
  }

  void SafePoints(int count) {
    for (int i = 0; i < count; ++i) caches_.SafePoint();
  }

  FakeHost host_;
  Caches& caches_ = host_.caches();
  Guards& guards_ = host_.runtime().guards();
  Lifetime& lifetime_ = host_.runtime().lifetime();
  const Key x_ = host_.Intern("x");
  LoadSite& load_ = host_.NewSite<LoadSite>();
  StoreSite& store_ = host_.NewSite<StoreSite>();
  KeyedLoadSite& keyed_load_ = host_.NewSite<KeyedLoadSite>();
  KeyedStoreSite& keyed_store_ = host_.NewSite<KeyedStoreSite>();
};

}  // namespace morphic::testing

#endif  // MORPHIC_TESTS_IC_HOST_FIXTURE_H_
