// Caches as a whole: blocks, what a collector sees, modes, stats and events.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/testing/event_log.h"
#include "tests/ic/host_fixture.h"

namespace morphic::testing {
namespace {

using ::testing::_;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::IsEmpty;

using SiteBlockTest = HostFixture;

TEST_F(SiteBlockTest, ANewSiteIsAllZeroBytes) {
  const SiteBlock block = caches_.NewSites(3).value();
  std::array<char, sizeof(Site)> bytes;
  std::memcpy(bytes.data(), &block.at(2).raw(), bytes.size());
  EXPECT_THAT(bytes, ::testing::Each(0));
}

TEST_F(SiteBlockTest, MovingABlockLeavesItsSitesInPlace) {
  SiteBlock block = caches_.NewSites(1).value();
  const Site* site = &block.at(0);
  const SiteBlock moved = std::move(block);
  EXPECT_EQ(&moved.at(0), site);
}

TEST_F(SiteBlockTest, FreeingABlockGivesBackItsPolymorphicEntries) {
  const CacheStats before = caches_.stats();
  SiteBlock block = caches_.NewSites(10).value();
  LoadAll(block.at<LoadSite>(9), host_.NewShapes(2));
  ASSERT_EQ(caches_.stats().sites, before.sites + 10);
  block = SiteBlock();
  EXPECT_EQ(caches_.stats().sites, before.sites);
  EXPECT_EQ(caches_.stats().site_bytes, before.site_bytes);
}

TEST_F(SiteBlockTest, ForEachSiteVisitsEveryBlock) {
  const SiteBlock block = caches_.NewSites(10).value();
  size_t count = 0;
  caches_.ForEachSite([&](Site&) { ++count; });
  EXPECT_EQ(count, caches_.stats().sites);
}

TEST_F(SiteBlockTest, ABlockPastTheMemoryLimitIsRefused) {
  EXPECT_EQ(caches_.NewSites(SIZE_MAX).error(), Error::kOutOfMemory);
  host_.runtime().memory().set_limit(0);
  EXPECT_EQ(caches_.NewSites(1).error(), Error::kOutOfMemory);
}

TEST(CacheLimitTest, EveryAnswerIsRightWhereverMemoryRunsOut) {
  for (size_t room = 0; room < 8000; room += 40) {
    FakeHost host;
    FakeObject& prototype = host.NewObject({{"m", 1}});
    const Objects shapes = host.NewShapes(8, "x", &host.NewObject({}, &prototype));
    auto& site = host.NewSite<KeyedLoadSite>();
    Memory& memory = host.runtime().memory();
    memory.set_limit(memory.bytes_held() + room);

    for (Word value = 1; value < 6; ++value) {
      ASSERT_TRUE(host.Store(prototype, "m", value));
      for (FakeObject* object : shapes) ASSERT_EQ(host.Load(site, *object, "m"), value) << room;
    }
    ASSERT_LE(memory.bytes_held(), memory.limit());
  }
}

class WeakCacheTest : public HostFixture {
 protected:
  // Judges the words of constants, and lets all else live.
  struct Judge : Collector, NewWordVisitor {
    void KeepKey(Key /*key*/) override {}
    void KeepRootWord(Word /*word*/, uint32_t /*type*/) override {}
    bool IsKeyLive(Key /*key*/) override { return keys_live; }
    bool IsWordLive(Word& word, WordUse use) override {
      return use.kind != WordUse::kConstant || constant(word);
    }
    bool VisitKey(Key /*key*/) override { return false; }
    bool VisitWord(Word& word, WordUse use) override {
      return use.kind == WordUse::kConstant && constant(word);
    }

    bool keys_live = true;
    std::function<bool(Word&)> constant;
  };

  WeakCacheTest() : HostFixture({.generational = true}) {}

  template <typename Kind>
  void RememberConstant(Kind& site, Word word) {
    caches_.BeginMiss(site, object_.map, x_).Remember(object_.map, Answer::Constant(word));
  }

  void Collect() {
    lifetime_.BeginCollection();
    lifetime_.Mark(object_.map);
    while (lifetime_.Trace(judge_)) {
    }
    lifetime_.EndCollection(judge_);
  }

  FakeObject& object_ = host_.NewObject();
  Judge judge_;
};

TEST_F(WeakCacheTest, ADeadConstantIsForgotten) {
  RememberConstant(load_, 100);
  judge_.constant = [](Word&) { return false; };
  Collect();
  EXPECT_THAT(load_, IsUninitialised());
  EXPECT_EQ(caches_.stats().records, 0U);
}

TEST_F(WeakCacheTest, AnAnswerForADeadKeyIsForgotten) {
  host_.Load(keyed_load_, object_, "x");
  judge_.keys_live = false;
  Collect();
  EXPECT_THAT(keyed_load_, IsUninitialised());
}

TEST_F(WeakCacheTest, AConstantThatTwoSitesShareIsMovedOnce) {
  auto& method = host_.NewSite<MethodSite>();
  RememberConstant(load_, 100);
  RememberConstant(method, 100);
  judge_.constant = [](Word& word) { return (word += 8) != 0; };
  Collect();
  EXPECT_EQ(load_.Find(object_.map).constant(), 108U);
  EXPECT_EQ(method.Find(object_.map).constant(), 108U);
}

TEST_F(WeakCacheTest, AMinorCollectionMovesANewConstantUntilItIsOld) {
  RememberConstant(load_, 100);
  judge_.constant = [](Word& word) { return ++word < 102; };
  for (int i = 0; i < 4; ++i) ASSERT_TRUE(lifetime_.VisitNewWords(judge_).ok());
  EXPECT_EQ(load_.Find(object_.map).constant(), 102U);
}

TEST_F(WeakCacheTest, AnAddDiesWithTheMapThatItLeadsTo) {
  FakeObject& first = host_.NewObject();
  host_.Store(store_, first, "x", 1);
  host_.Drop(first);
  host_.Collect();
  host_.NewObject({{"reuses the id", 0}});

  host_.Store(store_, object_, "x", 2);

  EXPECT_THAT(object_, HasKeys("x"));
}

TEST_F(WeakCacheTest, ACachedAnswerDoesNotKeepItsHolder) {
  FakeObject& prototype = host_.NewObject({{"x", 1}});
  FakeObject& heir = host_.NewObject({}, &prototype);
  host_.Load(load_, heir, "x");
  const MapId holder = prototype.map;
  host_.Drop(prototype);
  host_.Drop(heir);
  host_.Collect();
  EXPECT_FALSE(host_.maps().IsLive(holder));
  EXPECT_EQ(caches_.stats().records, 0U);
}

TEST_F(WeakCacheTest, AKeyedSiteForgetsAReleasedKeyAtOnce) {
  RememberConstant(keyed_load_, 100);
  lifetime_.ReleaseKey(x_);
  EXPECT_TRUE(keyed_load_.Find(object_.map, x_).is_miss());
}

TEST_F(WeakCacheTest, TheStubCacheForgetsAReleasedKeyAtOnce) {
  const Objects shapes = host_.NewShapes(5, "y");
  for (FakeObject* object : shapes) host_.Load(keyed_load_, *object, "x");
  ASSERT_TRUE(keyed_load_.Find(shapes[0]->map, x_).is_absent());
  lifetime_.ReleaseKey(x_);
  EXPECT_TRUE(keyed_load_.Find(shapes[0]->map, x_).is_miss());
}

// Uses every kind of site through changes of every kind, and returns all that was read.
std::vector<std::optional<Word>> RunProgram(FakeHost& host) {
  auto& load = host.NewSite<LoadSite>();
  auto& method = host.NewSite<KeyedMethodSite>();
  auto& has = host.NewSite<KeyedHasSite>();
  auto& store = host.NewSite<StoreSite>();
  auto& define = host.NewSite<KeyedDefineSite>();
  FakeObject& prototype = host.NewObject({{"m", 0}});
  Objects objects = host.NewShapes(6, "x", &prototype);
  objects.push_back(&prototype);

  std::vector<std::optional<Word>> results;
  for (Word round = 0; round < 12; ++round) {
    for (FakeObject* object : objects) {
      results.push_back(host.Load(load, *object, "x"));
      results.push_back(host.Load(method, *object, "m"));
      results.emplace_back(host.Has(has, *object, "x"));
      if (round % 3 == 0) results.emplace_back(host.Store(store, *object, "x", round));
      if (round % 3 == 1) host.Delete(*object, "x");
    }
    host.Define(define, prototype, "m", round);
    if (round == 4) host.Define(define, prototype, "x", round);
    if (round == 6) host.SetAttributes(prototype, "x", Attributes::kReadOnly);
    if (round == 8) host.Collect();
  }
  return results;
}

TEST(ModeTest, AllThreeGiveTheSameResultsAndACorrectHostVerifies) {
  FakeHost on;
  const auto expected = RunProgram(on);
  for (const CacheMode mode : {CacheMode::kOff, CacheMode::kVerify}) {
    FakeHost host({}, {.mode = mode});
    EXPECT_EQ(RunProgram(host), expected);
    EXPECT_EQ(host.caches().stats().verify_failures, 0U);
  }
}

class CachesOffTest : public HostFixture {
 protected:
  CachesOffTest() : HostFixture({}, {.mode = CacheMode::kOff}) {}
};

TEST_F(CachesOffTest, EveryAccessMissesAndNothingIsKept) {
  FakeObject& object = host_.NewObject({}, &host_.NewObject({{"x", 1}}));
  host_.Load(load_, object, "x");
  EXPECT_THAT([&] { host_.Load(load_, object, "x"); }, Misses(1));
  EXPECT_THAT(load_, AllOf(IsUninitialised(), LastMissWas(MissReason::kDisabled)));
  EXPECT_EQ(caches_.stats().record_bytes, 0U);
}

TEST_F(CachesOffTest, OwnedMapsAreNotReadDirectly) {
  EXPECT_TRUE(caches_.Find(Access::kLoad, NewOwned({{"x", 1}}).map, x_).is_miss());
}

class VerifyModeTest : public HostFixture {
 protected:
  VerifyModeTest() : HostFixture({}, {.mode = CacheMode::kVerify}) {}

  uint64_t failures() const { return caches_.stats().verify_failures; }
  void LoadWithoutAGuard() {
    Miss miss = caches_.BeginMiss(load_, object_.map, x_);
    miss.Remember(object_.map, Answer::Constant(*host_.Load(prototype_, "x")));
  }

  FakeObject& prototype_ = host_.NewObject({{"x", 1}});
  FakeObject& object_ = host_.NewObject({}, &prototype_);
};

TEST_F(VerifyModeTest, EveryAccessMisses) {
  host_.Load(load_, object_, "x");
  EXPECT_THAT([&] { host_.Load(load_, object_, "x"); }, Misses(1));
  EXPECT_THAT(load_, AllOf(IsUninitialised(), LastMissWas(MissReason::kDisabled)));
}

TEST_F(VerifyModeTest, CatchesAHostThatForgetsAGuard) {
  const EventLog log(host_.runtime());
  LoadWithoutAGuard();
  LoadWithoutAGuard();
  ASSERT_EQ(failures(), 0U);

  host_.Store(prototype_, "x", 2);
  LoadWithoutAGuard();

  EXPECT_EQ(failures(), 1U);
  EXPECT_THAT(log.Of<VerifyFailed>(), ElementsAre(FieldsAre(&load_, object_.map, x_)));
}

TEST_F(VerifyModeTest, CatchesAHostThatWritesAHoldersValueDirectly) {
  host_.Load(load_, object_, "x");
  prototype_.values[0] = 2;
  host_.Load(load_, object_, "x");
  EXPECT_EQ(failures(), 1U);
}

TEST_F(VerifyModeTest, CatchesACachedAnswerWhereTheHostHasNone) {
  LoadWithoutAGuard();
  caches_.BeginMiss(load_, object_.map, x_).Remember(object_.map, Answer::Uncacheable());
  EXPECT_EQ(failures(), 1U);
}

TEST_F(VerifyModeTest, CatchesANamedSiteUsedWithTwoKeys) {
  host_.Load(load_, object_, "x");
  host_.Load(load_, object_, "y");
  EXPECT_EQ(failures(), 1U);
}

TEST_F(VerifyModeTest, CatchesAHostWhoseOwnKeysDoNotComeFirst) {
  const MapId map = NewOwned({{"x", 1}}).map;
  caches_.BeginMiss(keyed_load_, map, x_).Remember(map, Answer::Constant(2));
  EXPECT_EQ(failures(), 1U);
}

using StatsTest = HostFixture;

TEST_F(StatsTest, MissesAreCountedByReasonAndHitsNotAtAll) {
  const Objects shapes = host_.NewShapes(3);
  LoadAll(load_, shapes);
  LoadAll(load_, shapes);
  const CacheStats stats = caches_.stats();
  EXPECT_EQ(stats.misses, 3U);
  EXPECT_EQ(stats.misses_for(MissReason::kEmpty), 1U);
  EXPECT_EQ(stats.misses_for(MissReason::kNewMap), 2U);
}

TEST_F(StatsTest, BytesOfMapsAndCachesAddUpToTheRuntimes) {
  LoadAll(keyed_load_, host_.NewShapes(100));
  const CacheStats stats = caches_.stats();
  const size_t counted =
      stats.site_bytes + stats.record_bytes + stats.stub_cache_bytes + host_.maps().bytes_held();
  const size_t total = host_.runtime().memory().bytes_held();
  EXPECT_LE(counted, total);
  EXPECT_GE(counted, total * 3 / 4) << "only guards and events are in neither";
}

using SiteEventTest = HostFixture;

TEST_F(SiteEventTest, EachChangeNamesTheAccessThatMadeIt) {
  using enum SiteState;
  using enum MissReason;
  const Objects shapes = host_.NewShapes(6);
  const EventLog log(host_.runtime());
  LoadAll(load_, shapes);
  EXPECT_THAT(
      log.Of<SiteChanged>(),
      ElementsAre(FieldsAre(&load_, kUninitialised, kMonomorphic, kEmpty, shapes[0]->map, x_),
                  FieldsAre(&load_, kMonomorphic, kPolymorphic, kNewMap, shapes[1]->map, x_), _, _,
                  FieldsAre(&load_, kPolymorphic, kMegamorphic, kNewMap, shapes[4]->map, x_)));
}

TEST_F(SiteEventTest, ASafePointsChangeNamesNoAccess) {
  LoadAll(load_, host_.NewShapes(5));
  const EventLog log(host_.runtime());
  caches_.SafePoint();
  EXPECT_THAT(log.Of<SiteChanged>(),
              ElementsAre(FieldsAre(&load_, SiteState::kMegamorphic, SiteState::kUninitialised,
                                    MissReason::kNone, MapId(), _)));
}

TEST_F(SiteEventTest, HitsReportNothing) {
  const Objects shapes = host_.NewShapes(5);
  LoadAll(load_, shapes);
  const EventLog log(host_.runtime());
  LoadAll(load_, shapes);
  EXPECT_THAT(log.events(), IsEmpty());
}

using TrimTest = HostFixture;

TEST_F(TrimTest, GivesBackWhatABurstOfClassesLeftAndKeepsWarmAnswers) {
  FakeObject& survivor = host_.NewObject({}, &host_.NewObject({{"x", 7}}));
  ASSERT_EQ(host_.Load(load_, survivor, "x"), 7);
  for (Word i = 0; i < 2000; ++i) {
    FakeObject& prototype = host_.NewObject({{"x", i}});
    FakeObject& object = host_.NewObject({}, &prototype);
    ASSERT_EQ(host_.Load(load_, object, "x"), i);
    host_.Drop(object);
    host_.Drop(prototype);
  }
  host_.Collect();
  const auto bytes = [&] {
    return std::vector{host_.maps().bytes_held(), guards_.bytes_held(),
                       caches_.stats().record_bytes, caches_.stats().stub_cache_bytes};
  };
  const std::vector<size_t> before = bytes();

  lifetime_.Trim();

  for (size_t i = 0; i < before.size(); ++i) EXPECT_LT(bytes()[i], before[i] / 10) << i;
  const uint64_t misses = caches_.stats().misses;
  EXPECT_EQ(host_.Load(load_, survivor, "x"), 7);
  EXPECT_EQ(caches_.stats().misses, misses);
}

TEST(DestroyedCachesTest, LeaveNoGuardsInTheirRuntime) {
  Runtime runtime;
  const MapId map = runtime.maps().NewRoot()->map();
  const auto guard_bytes_after = [&](int count) {
    for (int i = 0; i < count; ++i) {
      Caches caches(runtime);
      const SiteBlock sites = caches.NewSites(1).value();
      caches.BeginMiss(sites.at<KeyedLoadSite>(0), map, Key(1)).Remember(map, Answer::Absent());
    }
    return runtime.guards().bytes_held();
  };
  const size_t after_one = guard_bytes_after(1);

  EXPECT_EQ(guard_bytes_after(200), after_one);
}

}  // namespace
}  // namespace morphic::testing
