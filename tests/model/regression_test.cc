// The smallest case of each fault that reading or the model test has found.

#include <cstddef>

#include "gtest/gtest.h"
#include "morphic/ic/caches.h"
#include "morphic/ic/load_site.h"
#include "morphic/ic/store_site.h"
#include "morphic/runtime/collector.h"
#include "morphic/runtime/runtime.h"

namespace morphic {
namespace {

constexpr Key kX(1);

// This file has RTTI, whether the library has or not.
TEST(RegressionTest, HostWithRttiCanDeriveFromAllocator) {
  struct Counting : Allocator {
    void* Allocate(size_t bytes, size_t alignment) override {
      held += bytes;
      return Allocator::Allocate(bytes, alignment);
    }
    size_t held = 0;
  } allocator;
  Runtime runtime({.allocator = &allocator});

  ASSERT_TRUE(runtime.maps().NewRoot().ok());

  EXPECT_EQ(allocator.held, runtime.memory().bytes_held());
}

TEST(RegressionTest, VerifyModeTakesPresentAndAFieldAsTheSameAnswerToHas) {
  Runtime runtime;
  Caches caches(runtime, {.mode = CacheMode::kVerify});
  MapId map = runtime.maps().NewRoot().value().map();
  ASSERT_TRUE(runtime.maps().Add(map, kX).ok());
  ASSERT_TRUE(runtime.maps().MakeOwned(map).ok());

  caches.BeginMiss(Access::kHas, map, kX).Remember(map, Answer::Present());
  EXPECT_EQ(caches.stats().verify_failures, 0U);

  caches.BeginMiss(Access::kHas, map, kX).Remember(map, Answer::Absent());
  EXPECT_EQ(caches.stats().verify_failures, 1U);
}

TEST(RegressionTest, MinorCollectionEndsAMissWhoseAnswerItMayHaveMoved) {
  struct PromoteAll : NewWordVisitor {
    bool VisitKey(Key /*key*/) override { return false; }
    bool VisitWord(Word& /*word*/, WordUse /*use*/) override { return false; }
  } visitor;
  Runtime runtime({.generational = true});
  Caches caches(runtime);
  const SiteBlock sites = caches.NewSites(1).value();
  auto& site = sites.at<LoadSite>(0);
  const MapId map = runtime.maps().NewRoot().value().map();

  Miss miss = caches.BeginMiss(site, map, kX);
  const Answer answer = Answer::Constant(0x1000);
  ASSERT_TRUE(runtime.lifetime().VisitNewWords(visitor).ok());
  miss.Remember(map, answer);

  EXPECT_TRUE(site.Find(map).is_miss());
}

TEST(RegressionTest, KeyReleasedAtTheMemoryLimitStillFreesItsMaps) {
  Runtime runtime;
  MapId map = runtime.maps().NewRoot().value().map();
  ASSERT_TRUE(runtime.maps().Add(map, kX).ok());
  runtime.memory().set_limit(runtime.memory().bytes_held());

  runtime.lifetime().ReleaseKey(kX);
  runtime.lifetime().Purge();

  EXPECT_FALSE(runtime.maps().IsLive(map));
}

TEST(RegressionTest, AddIsNotCachedIfTheNewKeyHasChangedSince) {
  Runtime runtime;
  Caches caches(runtime);
  const SiteBlock sites = caches.NewSites(1).value();
  auto& site = sites.at<StoreSite>(0);
  const MapId empty = runtime.maps().NewRoot().value().map();
  MapId map = empty;

  Miss miss = caches.BeginMiss(site, map, kX);
  const Answer answer = Answer::Stored(runtime.maps().Put(map, kX));
  ASSERT_TRUE(runtime.maps().SetAttributes(map, kX, Attributes::kReadOnly).ok());
  miss.Remember(map, answer);

  EXPECT_TRUE(site.Find(empty).is_miss());
}

}  // namespace
}  // namespace morphic
