// The matchers, their failure messages, the printers and the fake host.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest-spi.h"
#include "gtest/gtest.h"
#include "morphic/testing/fake_host.h"
#include "morphic/testing/matchers.h"

namespace morphic::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::PrintToString;

// The messages of the assertions that fail in `block`.
std::string FailuresOf(absl::FunctionRef<void()> block) {
  ::testing::TestPartResultArray results;
  {
    const ::testing::ScopedFakeTestPartResultReporter reporter(&results);
    block();
  }
  std::string messages;
  for (int i = 0; i < results.size(); ++i) messages += results.GetTestPartResult(i).message();
  return messages;
}

class MatcherTest : public ::testing::Test {
 protected:
  void Load(FakeObject& object) { host_.Load(site_, object, "x"); }

  FakeHost host_;
  LoadSite& site_ = host_.NewSite<LoadSite>();
  FakeObject& xy_ = host_.NewObject({{"x", 1}, {"y", 2}});  // Map 3.
  FakeObject& yx_ = host_.NewObject({{"y", 2}, {"x", 1}});  // Map 5.
};

TEST_F(MatcherTest, EachStateMatchesOneMatcher) {
  const SiteMatcher by_maps[] = {IsUninitialised(), IsMonomorphic(),  IsPolymorphic(2),
                                 IsPolymorphic(3),  IsPolymorphic(4), IsMegamorphic()};
  for (size_t maps = 0; maps <= 5; ++maps) {
    for (size_t i = 0; i <= 5; ++i) EXPECT_EQ(by_maps[i].Matches(site_), i == maps);
    EXPECT_EQ(IsPolymorphic().Matches(site_), maps >= 2 && maps <= 4);
    Load(*host_.NewShapes(1)[0]);
  }
}

TEST_F(MatcherTest, ASitesFailureShowsEachMapsKeys) {
  Load(xy_);
  Load(yx_);
  EXPECT_THAT(FailuresOf([&] { EXPECT_THAT(site_, IsPolymorphic(3)); }),
              HasSubstr("Expected: is polymorphic with 3 maps\n"
                        "  Actual: polymorphic site (last miss: new map) with 2 maps:\n"
                        "    map 3 {x, y} -> field in slot 0\n"
                        "    map 5 {y, x} -> field in slot 1"));
}

TEST_F(MatcherTest, AMegamorphicSitesFailureShowsTheFirstMapsOfItsTable) {
  Load(xy_);
  for (FakeObject* object : host_.NewShapes(10)) Load(*object);
  const std::string message = FailuresOf([&] { EXPECT_THAT(site_, IsMonomorphic()); });
  EXPECT_THAT(message, HasSubstr("in the stub cache:\n    map 3 {x, y} -> field in slot 0"));
  EXPECT_THAT(message, HasSubstr("and 3 more"));
}

TEST_F(MatcherTest, AnImpossiblePolymorphismSaysSo) {
  Load(xy_);
  EXPECT_THAT(FailuresOf([&] { EXPECT_THAT(site_, IsPolymorphic(1)); }), HasSubstr("2 to 4"));
}

TEST_F(MatcherTest, LastMissWasShowsBothReasons) {
  Load(xy_);
  EXPECT_THAT(site_, LastMissWas(MissReason::kEmpty));
  EXPECT_THAT(FailuresOf([&] { EXPECT_THAT(site_, LastMissWas(MissReason::kStale)); }),
              HasSubstr("last miss was: stale\n  Actual: monomorphic site (last miss: empty)"));
}

TEST_F(MatcherTest, HaveSameMapTakesIdsMembersFunctionsAndPointers) {
  struct Opaque {
    MapId map() const { return id; }
    MapId id;
  };
  EXPECT_TRUE(HaveSameMap(xy_.map, Opaque{xy_.map}));
  EXPECT_TRUE(HaveSameMap(&xy_, std::make_unique<Opaque>(Opaque{xy_.map})));
  EXPECT_FALSE(HaveSameMap(xy_, yx_));
}

TEST_F(MatcherTest, HaveSameMapShowsBothMapsKeys) {
  EXPECT_THAT(FailuresOf([&] { EXPECT_TRUE(HaveSameMap(xy_, yx_)); }),
              HasSubstr("the first has map 3 {x, y} and the second map 5 {y, x}"));
}

TEST_F(MatcherTest, HaveSameMapNamesWhatTheKeysDoNotShow) {
  const FakeObject& heir = host_.NewObject({{"x", 1}, {"y", 2}}, &yx_);
  EXPECT_THAT(HaveSameMap(xy_, heir).message(), HasSubstr("different roots"));
}

TEST_F(MatcherTest, HasKeysWantsAllOfThemInOrder) {
  EXPECT_THAT(xy_, HasKeys("x", host_.Intern("y")));
  EXPECT_THAT(xy_, Not(HasKeys("y", "x")));
  EXPECT_THAT(xy_, Not(HasKeys("x")));
  EXPECT_THAT(MapId(999), Not(HasKeys()));
}

TEST_F(MatcherTest, HasKeysShowsTheKeysOfAnObjectThatCannotBePrinted) {
  const struct {
    MapId map;
  } object = {yx_.map};
  const std::string message = FailuresOf([&] { EXPECT_THAT(object, HasKeys("x", "y")); });
  EXPECT_THAT(message, HasSubstr("Expected: has the keys {x, y}"));
  EXPECT_THAT(message, HasSubstr("which has map 5 {y, x}"));
}

TEST_F(MatcherTest, MissesRunsItsBlockOnceInEachAssertion) {
  const auto load = [&] { Load(xy_); };
  const auto once = Misses(1);
  EXPECT_THAT(load, once);
  EXPECT_THAT(load, Not(once));
  EXPECT_THAT(load, Misses(host_.caches(), ::testing::Lt(1U)));
}

TEST_F(MatcherTest, MissesExplainsTheRunThatFailed) {
  int runs = 0;
  const auto block = [&] {
    ++runs;
    Load(xy_);
    Load(yx_);
  };
  const std::string message = FailuresOf([&] { EXPECT_THAT(block, Misses(1)); });
  EXPECT_EQ(runs, 1);
  EXPECT_THAT(message, HasSubstr("number of misses is equal to 1"));
  EXPECT_THAT(message, HasSubstr("which missed 2 times: 1 empty, 1 new map"));
  EXPECT_THAT(message, HasSubstr("map 5 {y, x}"));
}

using PrinterTest = MatcherTest;

TEST_F(PrinterTest, AMapShowsAttributesOwnershipAndIntegrity) {
  host_.SetAttributes(xy_, "y", Attributes::kHidden);
  ASSERT_TRUE(host_.maps().MakeOwned(xy_.map).ok());
  ASSERT_TRUE(host_.maps().Restrict(xy_.map, Integrity::kSealed).ok());
  EXPECT_THAT(PrintToString(xy_), HasSubstr("{x (permanent), y (hidden, permanent)} owned sealed"));
}

TEST_F(PrinterTest, AHugeMapIsCutShort) {
  for (int i = 0; i < 1000; ++i) host_.Store(xy_, std::to_string(i), 0);
  EXPECT_THAT(PrintToString(xy_.map), HasSubstr("28, 29, and 970 more}"));
}

TEST_F(PrinterTest, AnyIdCanBePrinted) {
  EXPECT_EQ(PrintToString(MapId()), "no map");
  EXPECT_EQ(PrintToString(MapId(999)), "map 999 (dead)");
}

TEST_F(PrinterTest, SmallTypesReadAsWords) {
  EXPECT_EQ(PrintToString(Property{host_.Intern("x"), Slot(2), Attributes::kReadOnly}),
            "x (read-only) in slot 2");
  EXPECT_EQ(PrintToString(Error::kReadOnly), "the property is read-only");
  EXPECT_EQ(PrintToString(SiteState::kMegamorphic), "megamorphic");
  EXPECT_EQ(PrintToString(MissReason::kOwnedMap), "owned map");
  EXPECT_EQ(PrintToString(kHostHandler<3>), "host handler 3");
  EXPECT_EQ(PrintToString(host_.NewSite<KeyedHasSite>()),
            "keyed uninitialised site (last miss: none)");
}

TEST_F(PrinterTest, AnAddShowsTheMapThatItGives) {
  auto& store = host_.NewSite<StoreSite>();
  host_.Store(store, xy_, "z", 3);
  EXPECT_EQ(PrintToString(store.handler(0)), "add in slot 2, giving map 6 {x, y, z}");
}

TEST_F(PrinterTest, AStaleHandlerIsToldFromAMiss) {
  Load(host_.NewObject({}, &xy_));
  EXPECT_EQ(PrintToString(site_.handler(0)), "constant 1");
  host_.Store(xy_, "x", 2);
  EXPECT_EQ(PrintToString(site_.handler(0)), "stale");
  EXPECT_EQ(PrintToString(Handler()), "miss");
}

TEST(InspectorTest, WithoutOneMessagesShowIdsAndSayHowToGetKeys) {
  EXPECT_EQ(PrintToString(MapId(3)), "map 3 (hold a morphic::testing::Inspector to see its keys)");
  EXPECT_EQ(PrintToString(Key(255)), "0xff");
}

TEST(InspectorTest, MatchersThatNeedOneFailEvenWhenNegated) {
  const auto block = [] {};
  EXPECT_THAT(FailuresOf([&] { EXPECT_THAT(block, Not(Misses(1))); }), HasSubstr("Inspector"));
  EXPECT_THAT(FailuresOf([] { EXPECT_THAT(MapId(1), Not(HasKeys())); }), HasSubstr("Inspector"));
}

TEST(InspectorTest, TheNewestIsInForceWhicheverGoesFirst) {
  const Runtime runtime;
  const Inspector oldest(runtime, [](Key) { return "oldest"; });
  auto middle = std::make_unique<Inspector>(runtime, [](Key) { return "middle"; });
  auto newest = std::make_unique<Inspector>(runtime, [](Key) { return "newest"; });
  middle.reset();
  EXPECT_EQ(PrintToString(Key()), "newest");
  newest.reset();
  EXPECT_EQ(PrintToString(Key()), "oldest");
}

TEST(FakeHostTest, NewShapesAreDistinctAcrossCallsAndSpreadTheirKey) {
  FakeHost host;
  std::set<uint32_t> maps;
  std::set<uint32_t> slots;
  for (int call = 0; call < 2; ++call) {
    for (const FakeObject* object : host.NewShapes(10, "k")) {
      maps.insert(object->map.number());
      slots.insert(host.maps().Find(object->map, host.Intern("k"))->slot);
    }
  }
  EXPECT_EQ(maps.size(), 20U);
  EXPECT_GT(slots.size(), 1U);
}

TEST(FakeHostTest, ARefusedChangeLeavesItsReason) {
  FakeHost host({.max_keys = 1});
  EXPECT_FALSE(host.Store(host.NewObject({{"x", 1}}), "y", 2));
  EXPECT_EQ(host.last_error(), Error::kTooManyKeys);
}

TEST(FakeHostTest, DefineReplacesAReadOnlyProperty) {
  FakeHost host;
  FakeObject& object = host.NewObject({{"x", 1}});
  host.SetAttributes(object, "x", Attributes::kReadOnly);
  EXPECT_TRUE(host.Define(host.NewSite<DefineSite>(), object, "x", 2));
  EXPECT_TRUE(HaveSameMap(object, host.NewObject({{"x", 0}})));
  EXPECT_EQ(host.Load(object, "x"), 2U);
}

TEST(FakeHostTest, ADroppedPrototypeLivesAsLongAsItsHeir) {
  FakeHost host;
  FakeObject& prototype = host.NewObject({{"x", 1}});
  FakeObject& heir = host.NewObject({}, &prototype);
  host.Drop(prototype);
  host.Collect();
  ASSERT_EQ(host.Load(heir, "x"), 1U);
  host.Drop(heir);
  host.Collect();
  EXPECT_EQ(host.object_count(), 0U);
}

}  // namespace
}  // namespace morphic::testing
