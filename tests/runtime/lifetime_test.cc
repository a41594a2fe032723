#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/testing/event_log.h"
#include "tests/runtime/runtime_fixture.h"

namespace morphic::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

using TracingTest = RuntimeFixture;

TEST_F(TracingTest, AnUnmarkedMapDies) {
  const MapId shared = Shared("a");
  const MapId owned = Owned("b");
  Collect({});
  EXPECT_FALSE(maps().IsLive(shared));
  EXPECT_FALSE(maps().IsLive(owned));
  EXPECT_EQ(maps().size(), 1U);
}

TEST_F(TracingTest, ALiveMapKeepsItsAncestorsButNotItsDescendants) {
  const MapId parent = Shared("a");
  const MapId child = Shared("abc");
  Collect({Shared("ab")});
  EXPECT_TRUE(maps().IsLive(parent));
  EXPECT_FALSE(maps().IsLive(child));
}

TEST_F(TracingTest, ALiveMapKeepsOnlyItsOwnKeys) {
  Shared("abc");
  EXPECT_THAT(Collect({Shared("ab")}).keys, ElementsAre('a', 'b'));
}

TEST_F(TracingTest, AnOwnedMapKeepsOnlyTheKeysThatItStillHas) {
  MapId map = Owned("abc");
  Do(maps().Delete(map, K('b')));
  EXPECT_THAT(Collect({map}).keys, ElementsAre('a', 'c'));
}

TEST_F(TracingTest, EachCollectionIsToldTheKeysAgain) {
  const MapId owned = Owned("a");
  const MapId shared = Shared("b");
  Collect({owned, shared});
  EXPECT_THAT(Collect({owned, shared}).keys, ElementsAre('a', 'b'));
}

TEST_F(TracingTest, OnlyALiveMapKeepsItsRootsWord) {
  Shared("a", NewRoot({.word = 5}));
  EXPECT_THAT(Collect({Shared("a", NewRoot({.word = 7}))}).root_words, ElementsAre(0U, 7U));
}

TEST_F(TracingTest, ADeadTailOfDescriptorsIsReplacedCleanly) {
  Shared("abc");
  MapId map = Shared("a");
  Collect({map});
  Do(maps().Add(map, K('c')));
  EXPECT_THAT(map, HasKeys("a", "c"));
  EXPECT_FALSE(maps().Find(map, K('b')));
}

TEST_F(TracingTest, ATransitionToALiveMapSurvives) {
  Shared("a");
  const MapId map = Shared("bc");
  Collect({map});
  EXPECT_TRUE(HaveSameMap(Shared("bc"), map));
}

TEST_F(TracingTest, ATransitionDoesNotLeadToAReusedId) {
  const MapId source = Shared("abc");
  MapId map = source;
  Do(maps().Delete(map, K('a')));
  Collect({source});
  Shared("xyz");

  map = source;
  Do(maps().Delete(map, K('a')));

  EXPECT_THAT(map, HasKeys("b", "c"));
}

TEST_F(TracingTest, ADeadIdIsUsedAgain) {
  const MapId dead = Shared("a");
  Collect({});
  EXPECT_EQ(Shared("b").number(), dead.number());
}

TEST_F(TracingTest, ShortLivedClassesRunInFlatMemory) {
  const auto round = [&] {
    for (int i = 0; i < 100; ++i) Shared("abcdef", NewRoot());
    Collect({});
    return runtime().memory().bytes_held();
  };
  const size_t bytes = round();
  for (int i = 0; i < 20; ++i) ASSERT_LE(round(), bytes);
}

TEST_F(TracingTest, TheObserverIsToldHowManyMapsDied) {
  Shared("abc");
  const EventLog log(runtime());
  Collect({Shared("a")});
  EXPECT_THAT(log.Of<Collected>(), ElementsAre(::testing::FieldsAre(true, 2U, 2U)));
}

TEST_F(TracingTest, AMovingCollectorUpdatesEachRootsWordOnce) {
  const Root klass = NewRoot({.word = 100});
  NotingCollector mover;
  mover.distance = 8;
  Collect({Shared("ab", klass), Shared("c", klass)}, mover);
  EXPECT_EQ(maps().TraitsOf(klass.map()).word, 108U);
}

class IncrementalTest : public RuntimeFixture {
 protected:
  void TraceAll() {
    while (lifetime().Trace(collector_)) {
    }
  }

  NotingCollector collector_;
};

TEST_F(IncrementalTest, TraceStopsAtItsBudget) {
  const MapId map = Shared("abc");
  lifetime().BeginCollection();
  lifetime().Mark(map);
  EXPECT_TRUE(lifetime().Trace(collector_, 1));
  EXPECT_EQ(collector_.keys.size(), 1U);
  FinishCollection(collector_);
}

TEST_F(IncrementalTest, MarkDoesNothingOutsideACollection) {
  const MapId map = Shared("a");
  lifetime().Mark(map);
  Collect({});
  EXPECT_FALSE(maps().IsLive(map));
}

TEST_F(IncrementalTest, CloningMarksTheMapThatItGives) {
  const MapId original = Shared("ab");
  lifetime().BeginCollection();

  const MapId copy = maps().Clone(original).value();

  FinishCollection(collector_);
  EXPECT_THAT(copy, HasKeys("a", "b"));
}

TEST_F(IncrementalTest, ATransitionMarksTheMapThatItWrites) {
  Shared("ab");
  MapId object = Shared("a");
  lifetime().BeginCollection();
  lifetime().Mark(object);
  TraceAll();

  Do(maps().Add(object, K('b')));

  FinishCollection(collector_);
  EXPECT_THAT(object, HasKeys("a", "b"));
  EXPECT_THAT(collector_.keys, Contains('b'));
}

TEST_F(IncrementalTest, AKeyAddedToATracedOwnedMapIsKept) {
  MapId object = Owned("ab");
  lifetime().BeginCollection();
  lifetime().Mark(object);
  TraceAll();

  Do(maps().Delete(object, K('b')));
  Do(maps().Add(object, K('c')));

  FinishCollection(collector_);
  EXPECT_THAT(collector_.keys, Contains('c'));
}

TEST_F(IncrementalTest, RootsAndClonesMadeWhileMarkingSurvive) {
  const MapId original = Owned("a");
  lifetime().BeginCollection();
  const Root klass = NewRoot();
  const MapId copy = maps().Clone(original).value();
  FinishCollection(collector_);
  EXPECT_TRUE(maps().IsLive(klass.map()));
  EXPECT_TRUE(maps().IsLive(copy));
}

TEST_F(IncrementalTest, APurgeInMidCollectionKeepsTheMarks) {
  const MapId kept = Shared("ab");
  const MapId released = Owned("c");
  lifetime().BeginCollection();
  lifetime().Mark(kept);
  lifetime().Mark(released);

  lifetime().ReleaseMap(released);
  lifetime().Purge();

  FinishCollection(collector_);
  EXPECT_THAT(kept, HasKeys("a", "b"));
  EXPECT_THAT(collector_.keys, ElementsAre('a', 'b'));
}

class GenerationalTest : public RuntimeFixture {
 protected:
  struct Visitor : NewWordVisitor {
    bool VisitKey(Key key) override {
      keys.push_back(key);
      return stays_young;
    }
    bool VisitWord(Word& word, WordUse /*use*/) override {
      words.push_back(word++);
      return stays_young;
    }

    bool stays_young = false;
    std::vector<Key> keys;
    std::vector<Word> words;
  };

  GenerationalTest() {
    Restart({.generational = true});
    Minor();
  }

  Visitor Minor(bool stays_young = false) {
    Visitor visitor;
    visitor.stays_young = stays_young;
    EXPECT_TRUE(lifetime().VisitNewWords(visitor).ok());
    return visitor;
  }
};

TEST_F(GenerationalTest, NewKeysAreShownOnce) {
  Shared("a");
  MapId owned = Owned("");
  Do(maps().Add(owned, K('b')));
  EXPECT_THAT(Minor().keys, ::testing::UnorderedElementsAre(K('a'), K('b')));
  EXPECT_THAT(Minor().keys, IsEmpty());
}

TEST_F(GenerationalTest, WhatStaysYoungIsShownAgain) {
  Shared("a", NewRoot());
  Minor(/*stays_young=*/true);
  const Visitor second = Minor();
  EXPECT_THAT(second.keys, ElementsAre(K('a')));
  EXPECT_EQ(second.words.size(), 1U);
}

TEST_F(GenerationalTest, ANewRootsWordCanBeMoved) {
  const Root klass = NewRoot({.word = 7});
  EXPECT_THAT(Minor().words, ElementsAre(7U));
  EXPECT_EQ(maps().TraitsOf(klass.map()).word, 8U);
}

TEST_F(GenerationalTest, ADeadRootIsNotShown) {
  NewRoot({.word = 7});
  Collect({});
  EXPECT_THAT(Minor().words, IsEmpty());
}

TEST_F(GenerationalTest, NeedsTheOption) {
  Restart({});
  Visitor visitor;
  EXPECT_EQ(lifetime().VisitNewWords(visitor).code(), absl::StatusCode::kFailedPrecondition);
}

using CountingTest = RuntimeFixture;

TEST_F(CountingTest, ReleaseMapEndsAnOwnedMap) {
  const MapId map = Owned("a");
  lifetime().ReleaseMap(map);
  EXPECT_FALSE(maps().IsLive(map));
}

TEST_F(CountingTest, ReleaseMapLeavesASharedMap) {
  const MapId map = Shared("a");
  lifetime().ReleaseMap(map);
  lifetime().Purge();
  EXPECT_TRUE(maps().IsLive(map));
}

TEST_F(CountingTest, ReleaseRootFreesItsTreeAndNoOther) {
  const Root klass = NewRoot();
  Shared("abc", klass);
  const MapId other = Shared("a");
  lifetime().ReleaseRoot(klass);
  lifetime().Purge();
  EXPECT_TRUE(maps().IsLive(other));
  EXPECT_EQ(maps().size(), 2U);
}

TEST_F(CountingTest, ReleaseKeyFreesTheMapsThatHaveIt) {
  const MapId without = Shared("a");
  const MapId with = Shared("abc");
  lifetime().ReleaseKey(K('b'));
  lifetime().Purge();
  EXPECT_TRUE(maps().IsLive(without));
  EXPECT_FALSE(maps().IsLive(with));
}

TEST_F(CountingTest, AReleasedKeysWordCanNameANewKeyAtOnce) {
  Shared("a");
  lifetime().ReleaseKey(K('a'));
  const MapId map = Shared("a");
  lifetime().Purge();
  EXPECT_THAT(map, HasKeys("a"));
}

TEST_F(CountingTest, AnIdIsNotUsedAgainBeforeAPurge) {
  const MapId dead = Owned("");
  lifetime().ReleaseMap(dead);
  EXPECT_NE(Owned("").number(), dead.number());
  lifetime().Purge();
  EXPECT_EQ(Owned("").number(), dead.number());
}

TEST_F(CountingTest, TheLibraryPurgesByItselfInBatches) {
  uint32_t highest_id = 0;
  for (int i = 0; i < 10000; ++i) {
    const Root klass = NewRoot();
    highest_id = std::max(highest_id, Shared("ab", klass).number());
    lifetime().ReleaseRoot(klass);
  }
  EXPECT_LT(highest_id, 2000U);
  EXPECT_LT(lifetime().sweep_count(), 500U);
}

TEST_F(CountingTest, AListenerIsToldWhichMapsDied) {
  struct WeakList : SweepListener {
    size_t OnSweep(const Sweep& sweep) override {
      std::erase_if(maps, [&](MapId map) { return !sweep.IsLive(map); });
      return maps.size();
    }
    std::vector<MapId> maps;
  } list;
  list.maps = {Owned("a"), Shared("b")};
  lifetime().AddListener(list);

  lifetime().ReleaseMap(list.maps[0]);
  lifetime().Purge();

  lifetime().RemoveListener(list);
  EXPECT_THAT(list.maps, ElementsAre(Shared("b")));
}

using PinTest = RuntimeFixture;

TEST_F(PinTest, APinnedMapCountsAsMarked) {
  const MapId map = Shared("ab");
  lifetime().Pin(map);
  EXPECT_THAT(Collect({}).keys, ElementsAre('a', 'b'));
  EXPECT_TRUE(maps().IsLive(map));
}

TEST_F(PinTest, AMapDiesOnlyAfterItsLastPin) {
  const MapId map = Shared("a");
  lifetime().Pin(map);
  lifetime().Pin(map);
  lifetime().Unpin(map);
  Collect({});
  ASSERT_TRUE(maps().IsLive(map));
  lifetime().Unpin(map);
  Collect({});
  EXPECT_FALSE(maps().IsLive(map));
}

TEST_F(PinTest, AReleasedIdIsNotUsedAgainWhilePinned) {
  const MapId map = Owned("");
  lifetime().Pin(map);
  lifetime().ReleaseMap(map);
  lifetime().Purge();
  EXPECT_NE(Owned("").number(), map.number());

  lifetime().Unpin(map);
  lifetime().Purge();

  EXPECT_EQ(Owned("").number(), map.number());
}

}  // namespace
}  // namespace morphic::testing
