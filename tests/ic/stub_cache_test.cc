#include <cstddef>
#include <optional>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/ic/host_fixture.h"

namespace morphic::testing {
namespace {

using ::testing::Gt;

class StubCacheTest : public HostFixture {
 protected:
  using HostFixture::HostFixture;

  // A table is idle once it has gone unused between two looks, which are 256 safe points apart.
  void Idle() { SafePoints(2 * 256); }
  size_t bytes() const { return caches_.stats().stub_cache_bytes; }

  // As a host's native code does. Returns whether it hit.
  bool FindByKey(FakeObject& object) {
    if (caches_.Find(Access::kLoad, object.map, x_).is_field()) return true;
    caches_.BeginMiss(Access::kLoad, object.map, x_)
        .Remember(object.map, Answer::Field(host_.maps().Find(object.map, x_)->slot));
    return false;
  }
};

TEST_F(StubCacheTest, GrowsToHoldTenThousandMaps) {
  const Objects shapes = host_.NewShapes(10000);
  EXPECT_THAT([&] { LoadAll(load_, shapes); }, Misses(10000));
  EXPECT_THAT([&] { LoadAll(load_, shapes); }, Misses(0));
}

TEST_F(StubCacheTest, StartsSmall) {
  LoadAll(load_, host_.NewShapes(4));
  EXPECT_EQ(bytes(), 0U);
  LoadAll(load_, host_.NewShapes(1));
  EXPECT_LE(bytes(), 1024U);
}

TEST_F(StubCacheTest, SitesOfOneKeyAndKindShareATable) {
  const Objects shapes = host_.NewShapes(100);
  LoadAll(load_, shapes);
  EXPECT_THAT([&] { LoadAll(keyed_load_, shapes); }, Misses(5));
  EXPECT_EQ(caches_.stats().stub_tables, 1U);
}

TEST_F(StubCacheTest, KindsOfAccessDoNotShareAnswers) {
  const Objects shapes = host_.NewShapes(10);
  host_.SetAttributes(*shapes[9], "x", Attributes::kReadOnly);
  LoadAll(load_, shapes);
  for (size_t i = 0; i < 9; ++i) host_.Store(store_, *shapes[i], "x", 0);
  EXPECT_FALSE(host_.Store(store_, *shapes[9], "x", 0));
}

TEST_F(StubCacheTest, ASweepLosesOnlyDeadEntries) {
  const Objects shapes = host_.NewShapes(3000);
  LoadAll(load_, shapes);
  for (size_t i = 0; i < shapes.size(); ++i) {
    if (i % 3 != 0) host_.Drop(*shapes[i]);
  }
  host_.Collect();
  const auto load_survivors = [&] {
    for (size_t i = 0; i < shapes.size(); i += 3) ASSERT_EQ(host_.Load(load_, *shapes[i], "x"), i);
  };
  EXPECT_THAT(load_survivors, Misses(0));
}

TEST_F(StubCacheTest, AReusedIdFindsNoOldEntry) {
  const Objects dead = host_.NewShapes(100);
  LoadAll(load_, dead);
  for (FakeObject* object : dead) host_.Drop(*object);
  host_.Collect();
  for (FakeObject* object : host_.NewShapes(100, "y")) {
    EXPECT_EQ(host_.Load(load_, *object, "x"), std::nullopt);
  }
}

TEST_F(StubCacheTest, ATableShrinksAfterItsMapsDie) {
  caches_.set_recovery(false);
  const Objects shapes = host_.NewShapes(2000);
  LoadAll(load_, shapes);
  const size_t before = bytes();
  for (size_t i = 5; i < shapes.size(); ++i) host_.Drop(*shapes[i]);
  host_.Collect();
  Idle();
  EXPECT_LT(bytes(), before / 10);
  EXPECT_THAT([&] { LoadAll(load_, {shapes.begin(), shapes.begin() + 5}); }, Misses(0));
}

TEST_F(StubCacheTest, AnIdleTableIsFreed) {
  const Objects shapes = host_.NewShapes(100);
  LoadAll(load_, shapes);
  Idle();
  EXPECT_EQ(bytes(), 0U);
  EXPECT_THAT([&] { LoadAll(load_, shapes); }, Misses(100));
}

TEST_F(StubCacheTest, ABusyTableOutlivesItsSitesRetries) {
  const Objects shapes = host_.NewShapes(20);
  LoadAll(load_, shapes);
  const auto run = [&] {
    for (int i = 0; i < 1024; ++i) {
      caches_.SafePoint();
      LoadAll(load_, shapes);
    }
  };
  // Five misses at each of the 11 safe points 1, 2, 4, ... 1024.
  EXPECT_THAT(run, Misses(55));
}

TEST_F(StubCacheTest, ASiteThatCalmsDownLateStillRecovers) {
  const Objects shapes = host_.NewShapes(5);
  for (int i = 0; i < 1 << 16; ++i) {
    caches_.SafePoint();
    if (load_.state() != SiteState::kMegamorphic) LoadAll(load_, shapes);
  }
  SafePoints(1 << 14);
  LoadAll(load_, {shapes[0]});
  EXPECT_THAT(load_, IsMonomorphic());
}

TEST_F(StubCacheTest, ASafePointLeavesOtherStatesAlone) {
  LoadAll(load_, host_.NewShapes(4));
  Idle();
  EXPECT_THAT(load_, IsPolymorphic(4));
}

TEST_F(StubCacheTest, AFreedBlocksSitesAreForgotten) {
  {
    const SiteBlock block = caches_.NewSites(1).value();
    LoadAll(block.at<LoadSite>(0), host_.NewShapes(5));
  }
  Idle();
  EXPECT_EQ(caches_.stats().stub_tables, 0U);
}

TEST_F(StubCacheTest, AskingByKeyFindsWhatASiteLearnt) {
  const Objects shapes = host_.NewShapes(5);
  LoadAll(load_, shapes);
  EXPECT_EQ(caches_.Find(Access::kLoad, shapes[2]->map, x_).slot(), 2U);
  EXPECT_TRUE(caches_.Find(Access::kLoad, shapes[2]->map, host_.Intern("y")).is_miss());
}

TEST_F(StubCacheTest, AKeyGetsATableWhenItMissesASecondTime) {
  FakeObject& object = host_.NewObject({{"x", 1}});
  ASSERT_FALSE(FindByKey(object));
  EXPECT_EQ(caches_.stats().stub_tables, 0U);
  ASSERT_FALSE(FindByKey(object));
  EXPECT_TRUE(FindByKey(object));
}

TEST_F(StubCacheTest, AKeyedSiteLearnsManyKeys) {
  FakeObject& object = host_.NewObject();
  for (Word i = 0; i < 100; ++i) host_.Store(object, std::to_string(i), i);
  const auto load_all = [&] {
    for (Word i = 0; i < 100; ++i) ASSERT_EQ(host_.Load(keyed_load_, object, std::to_string(i)), i);
  };
  load_all();
  load_all();
  EXPECT_THAT(load_all, Misses(0));
}

class CappedStubCacheTest : public StubCacheTest {
 protected:
  static constexpr size_t kCap = 8 << 10;
  CappedStubCacheTest() : StubCacheTest({}, {.max_stub_cache_bytes = kCap}) {}
};

TEST_F(CappedStubCacheTest, StaysUnderItsCapAndStaysRight) {
  const Objects shapes = host_.NewShapes(3000);
  LoadAll(load_, shapes);
  EXPECT_THAT([&] { LoadAll(load_, shapes); }, Misses(Gt(0U)));
  EXPECT_LE(bytes(), kCap);
}

TEST_F(CappedStubCacheTest, OneKeyCannotEvictAnother) {
  auto& quiet_site = host_.NewSite<LoadSite>();
  const Objects quiet = host_.NewShapes(10, "y");
  LoadAll(quiet_site, quiet, "y");
  LoadAll(load_, host_.NewShapes(3000));
  EXPECT_THAT([&] { LoadAll(quiet_site, quiet, "y"); }, Misses(0));
}

TEST_F(CappedStubCacheTest, AHugeTableLeavesRoomForANewKey) {
  LoadAll(load_, host_.NewShapes(3000));
  auto& late_site = host_.NewSite<LoadSite>();
  const Objects late = host_.NewShapes(10, "y");
  LoadAll(late_site, late, "y");
  EXPECT_THAT([&] { LoadAll(late_site, late, "y"); }, Misses(0));
}

class NoStubCacheTest : public StubCacheTest {
 protected:
  NoStubCacheTest() : StubCacheTest({}, {.max_stub_cache_bytes = 0}) {}
};

TEST_F(NoStubCacheTest, AMegamorphicSiteAlwaysMisses) {
  const Objects shapes = host_.NewShapes(10);
  LoadAll(load_, shapes);
  EXPECT_THAT([&] { LoadAll(load_, shapes); }, Misses(10));
  EXPECT_EQ(bytes(), 0U);
}

// Keyed sites that have met an owned map.
class DictionaryTest : public HostFixture {
 protected:
  DictionaryTest() {
    Load("x");
    host_.Store(keyed_store_, dictionary_, "x", 1);
  }
  std::optional<Word> Load(const char* name) { return host_.Load(keyed_load_, dictionary_, name); }

  FakeObject& dictionary_ = NewOwned({{"x", 1}});
};

TEST_F(DictionaryTest, ANewKeyHitsAtOnceAndNeedsNoTable) {
  host_.Store(dictionary_, "y", 2);
  EXPECT_THAT([&] { host_.Store(keyed_store_, dictionary_, "y", 3); }, Misses(0));
  EXPECT_THAT([&] { EXPECT_EQ(Load("y"), 3U); }, Misses(0));
  EXPECT_EQ(caches_.stats().stub_tables, 0U);
}

TEST_F(DictionaryTest, ADeletionIsSeenWithoutAFreshId) {
  const MapId before = dictionary_.map;
  host_.Delete(dictionary_, "x");
  EXPECT_EQ(Load("x"), std::nullopt);
  EXPECT_TRUE(HaveSameMap(dictionary_, before));
}

TEST_F(DictionaryTest, AReadOnlyKeyIsReadButNotWritten) {
  host_.SetAttributes(dictionary_, "x", Attributes::kReadOnly);
  EXPECT_THAT([&] { Load("x"); }, Misses(0));
  EXPECT_FALSE(host_.Store(keyed_store_, dictionary_, "x", 2));
}

TEST_F(DictionaryTest, AccessorsAndTheHostsAttributesAreLeftToTheHost) {
  for (const Attributes attributes : {Attributes::kAccessor, Attributes::kHost0}) {
    host_.SetAttributes(dictionary_, "x", attributes);
    EXPECT_THAT([&] { Load("x"); }, Misses(1));
  }
}

TEST_F(DictionaryTest, ARootCanForbidDirectReads) {
  const Root root = host_.maps().NewRoot({.own_keys_first = false}).value();
  ASSERT_TRUE(host_.maps().ChangeRoot(dictionary_.map, root).ok());
  EXPECT_THAT([&] { Load("x"); }, Misses(1));
}

TEST_F(DictionaryTest, AStoreToAValueCachedAsAConstantIsSeen) {
  FakeObject& heir = host_.NewObject({}, &dictionary_);
  host_.Load(load_, heir, "x");
  host_.Store(keyed_store_, dictionary_, "x", 2);
  EXPECT_EQ(host_.Load(load_, heir, "x"), 2U);
}

}  // namespace
}  // namespace morphic::testing
