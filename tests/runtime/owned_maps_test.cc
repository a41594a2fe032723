// When a map becomes owned, and shared again. What needs a cache is in tests/ic.

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/runtime/assumption.h"
#include "tests/runtime/runtime_fixture.h"

namespace morphic::testing {
namespace {

class OwnedMapTest : public RuntimeFixture {
 protected:
  static constexpr int kNever = 100000;

  int DeletionsUntilShared(MapId& map) {
    int deletions = 0;
    for (; maps().IsOwned(map) && deletions < kNever; ++deletions) {
      Do(maps().Add(map, K('t')));
      Do(maps().Delete(map, K('t')));
    }
    return deletions;
  }
};

TEST_F(OwnedMapTest, The129thKeyMakesAMapOwned) {
  MapId map = WithNumberedKeys(128);
  ASSERT_FALSE(maps().IsOwned(map));
  Do(maps().Add(map, K('a')));
  EXPECT_TRUE(maps().IsOwned(map));
  EXPECT_EQ(maps().Find(map, Numbered(127))->slot, Slot(127));
  EXPECT_EQ(maps().Find(map, K('a'))->slot, Slot(128));
}

TEST_F(OwnedMapTest, TheHostCanLowerTheMostSharedKeys) {
  Restart({.max_shared_keys = 2});
  EXPECT_FALSE(maps().IsOwned(Shared("ab")));
  EXPECT_TRUE(maps().IsOwned(Shared("abc")));
}

TEST_F(OwnedMapTest, AFullRootGivesOwnedMapsForNewShapesOnly) {
  Restart({.max_maps_per_root = 3});
  const MapId known = Shared("ab");
  EXPECT_TRUE(maps().IsOwned(Shared("c")));
  EXPECT_TRUE(HaveSameMap(Shared("ab"), known));
}

TEST_F(OwnedMapTest, DeletionsThatKeepMakingMapsMakeItOwned) {
  MapId queue = WithNumberedKeys(4);
  for (uint32_t i = 0; i < 10; ++i) {
    Do(maps().Delete(queue, Numbered(i)));
    Do(maps().Add(queue, Numbered(i + 4)));
  }
  EXPECT_TRUE(maps().IsOwned(queue));
  EXPECT_THAT(queue, HasKeys("10", "11", "12", "13"));
}

TEST_F(OwnedMapTest, DeletionsThatMakeNoNewMapsLeaveItShared) {
  MapId map = Shared("ab");
  for (int i = 0; i < 100; ++i) {
    const Key first = K(i % 2 == 0 ? 'a' : 'b');
    Do(maps().Delete(map, first));
    Do(maps().Add(map, first));
    ASSERT_FALSE(maps().IsOwned(map));
  }
}

TEST_F(OwnedMapTest, IsNeverShared) { EXPECT_FALSE(HaveSameMap(Owned("a"), Owned("a"))); }

TEST_F(OwnedMapTest, KeepsItsIdWhileNothingIsCachedUnderIt) {
  const MapId before = Owned("ab");
  MapId map = before;
  Do(maps().Add(map, K('c')));
  Do(maps().Delete(map, K('a')));
  Do(maps().SetAttributes(map, K('b'), Attributes::kHidden));
  Do(maps().ChangeRoot(map, NewRoot()));
  Do(maps().Clear(map));
  Do(maps().Restrict(map, Integrity::kFrozen));
  EXPECT_EQ(map, before);
}

TEST_F(OwnedMapTest, ADeletionLeavesAHoleAndMovesNothing) {
  MapId map = Owned("abc");
  EXPECT_TRUE(maps().Delete(map, K('a')).moves().empty());
  EXPECT_EQ(maps().KeyCount(map), 2U);
  EXPECT_EQ(maps().SlotCount(map), 3U);
}

TEST_F(OwnedMapTest, ACloneHasTheSameHoles) {
  MapId map = Owned("abc");
  Do(maps().Delete(map, K('a')));
  EXPECT_EQ(maps().Find(maps().Clone(map).value(), K('c'))->slot, Slot(2));
}

TEST_F(OwnedMapTest, ClosingHolesKeepsEachValueWithItsKey) {
  constexpr uint32_t kKeys = 5000;
  MapId map = WithNumberedKeys(kKeys);
  std::vector<uint32_t> values(kKeys);
  std::iota(values.begin(), values.end(), 0U);

  for (uint32_t i = 0; i < kKeys; ++i) {
    if (i % 10 != 0) maps().Delete(map, Numbered(i)).MoveValues(values.data());
  }

  EXPECT_LT(maps().SlotCount(map), kKeys / 2);
  uint32_t cursor = 0;
  for (uint32_t i = 0; i < kKeys; i += 10) {
    const auto property = maps().Next(map, cursor);
    ASSERT_EQ(property, maps().Find(map, Numbered(i)));
    ASSERT_EQ(values[property->slot], i);
  }
}

TEST_F(OwnedMapTest, AQueueOfKeysRunsInFlatMemoryWithFewMoves) {
  constexpr uint32_t kLength = 200;
  constexpr uint32_t kSteps = 20000;
  MapId map = WithNumberedKeys(kLength);
  const size_t bytes = maps().bytes_held();
  size_t moved = 0;
  for (uint32_t i = 0; i < kSteps; ++i) {
    Do(maps().Add(map, Numbered(kLength + i)));
    const Change change = maps().Delete(map, Numbered(i));
    for (const SlotMove& move : change.moves()) moved += move.count;
  }
  EXPECT_LE(moved, kSteps);
  EXPECT_LE(maps().bytes_held(), 4 * bytes);
}

TEST_F(OwnedMapTest, ADeletionThatLeavesItSmallSharesItAgain) {
  MapId map = WithNumberedKeys(129);
  for (uint32_t i = 128; i > 32; --i) Do(maps().Delete(map, Numbered(i)));
  ASSERT_TRUE(maps().IsOwned(map));

  Do(maps().Delete(map, Numbered(32)));

  EXPECT_TRUE(HaveSameMap(map, WithNumberedKeys(32)));
}

TEST_F(OwnedMapTest, TheWayBackKeepsEachValueWithItsKey) {
  MapId map = WithNumberedKeys(129);
  std::vector<uint32_t> values(129);
  std::iota(values.begin(), values.end(), 0U);

  for (uint32_t i = 0; i < 129; ++i) {
    if (i % 5 != 0) maps().Delete(map, Numbered(i)).MoveValues(values.data());
  }

  ASSERT_EQ(maps().KeyCount(map), 26U);
  for (uint32_t i = 0; i < 129; i += 5) EXPECT_EQ(values[maps().Find(map, Numbered(i))->slot], i);
  EXPECT_FALSE(maps().IsOwned(map));
}

TEST_F(OwnedMapTest, EachWayBackUnderARootTakesAboutTwiceAsLong) {
  MapId map = Owned("a");
  const int first = DeletionsUntilShared(map);
  ASSERT_TRUE(HaveSameMap(map, Shared("a")));
  ASSERT_GT(first, 1);

  Do(maps().MakeOwned(map));

  EXPECT_NEAR(DeletionsUntilShared(map), 2 * first, 1);
}

TEST_F(OwnedMapTest, CollectionsWearTheBackOffAway) {
  MapId map = Owned("a");
  const int first = DeletionsUntilShared(map);
  Collect({map});

  Do(maps().MakeOwned(map));

  EXPECT_EQ(DeletionsUntilShared(map), first);
}

TEST_F(OwnedMapTest, AHolderStaysOwned) {
  MapId map = Shared("a");
  Assumption assumption(runtime());
  guards().WatchParent(map, assumption);
  EXPECT_EQ(DeletionsUntilShared(map), kNever);
}

}  // namespace
}  // namespace morphic::testing
