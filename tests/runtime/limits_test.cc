#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/runtime/assumption.h"
#include "morphic/testing/event_log.h"
#include "morphic/testing/fake_host.h"
#include "tests/runtime/runtime_fixture.h"

namespace morphic::testing {
namespace {

using ::testing::HasSubstr;

struct CountingAllocator : Allocator {
  void* Allocate(size_t bytes, size_t alignment) override {
    void* block = Allocator::Allocate(bytes, alignment);
    blocks[block] = bytes;
    peak = std::max(peak, held += bytes);
    return block;
  }
  void Free(void* block, size_t bytes) override {
    EXPECT_EQ(blocks[block], bytes);
    blocks.erase(block);
    held -= bytes;
    Allocator::Free(block, bytes);
  }

  std::map<void*, size_t> blocks;
  size_t held = 0;
  size_t peak = 0;
};

class LimitTest : public RuntimeFixture {
 protected:
  void RefuseAllGrowth() { runtime().memory().set_limit(0); }

  auto Snapshot(MapId map) {
    std::vector<Property> properties;
    for (uint32_t cursor = 0; const auto next = maps().Next(map, cursor);) {
      properties.push_back(*next);
    }
    return std::tuple(map, properties, maps().IntegrityOf(map), maps().RootOf(map).map());
  }

  // Raises the limit from nothing until the edit succeeds, so that each allocation fails once.
  void ExpectAllOrNothing(uint32_t keys, const std::function<Change(MapId&)>& edit) {
    for (size_t room = 0;; room += 16) {
      Restart({});
      MapId map = WithNumberedKeys(keys);
      other_root_ = NewRoot();
      const auto before = Snapshot(map);
      Memory& memory = runtime().memory();
      memory.set_limit(memory.bytes_held() + room);
      const Error error = edit(map).error();
      ASSERT_LE(memory.bytes_held(), memory.limit());
      if (error == Error::kNone) return;
      ASSERT_EQ(error, Error::kOutOfMemory);
      ASSERT_EQ(Snapshot(map), before) << "with room for " << room;
    }
  }

  Root other_root_;
};

TEST_F(LimitTest, AKeyPastTheLimitIsRefused) {
  Restart({.max_keys = 2});
  for (MapId map : {Shared("ab"), Owned("ab")}) {
    const auto before = Snapshot(map);
    EXPECT_EQ(maps().Add(map, K('c')).error(), Error::kTooManyKeys);
    EXPECT_EQ(Snapshot(map), before);
  }
}

TEST_F(LimitTest, AHoleDoesNotCountAsAKey) {
  Restart({.max_keys = 2});
  MapId map = Owned("ab");
  Do(maps().Delete(map, K('a')));
  EXPECT_TRUE(maps().Add(map, K('c')).ok());
}

TEST_F(LimitTest, WhateverNeedsAnIdPastTheLimitIsRefused) {
  Restart({.max_maps = 4});
  MapId map = Shared("ab");
  const MapId owned = Owned("ab");
  const auto before = Snapshot(map);
  EXPECT_EQ(maps().Add(map, K('c')).error(), Error::kTooManyMaps);
  EXPECT_EQ(maps().Delete(map, K('a')).error(), Error::kTooManyMaps);
  EXPECT_EQ(maps().Restrict(map, Integrity::kFrozen).error(), Error::kTooManyMaps);
  EXPECT_EQ(maps().MakeOwned(map).error(), Error::kTooManyMaps);
  EXPECT_EQ(maps().NewRoot().error(), Error::kTooManyMaps);
  EXPECT_EQ(maps().Clone(owned).error(), Error::kTooManyMaps);
  EXPECT_EQ(Snapshot(map), before);
}

TEST_F(LimitTest, AKnownTransitionNeedsNoIdAndNoMemory) {
  Restart({.max_maps = 3});
  const MapId known = Shared("ab");
  RefuseAllGrowth();
  EXPECT_TRUE(HaveSameMap(Shared("ab"), known));
}

TEST_F(LimitTest, ReleasedIdsArePurgedBeforeAnythingIsRefused) {
  Restart({.max_maps = 2});
  lifetime().ReleaseMap(Owned(""));
  EXPECT_TRUE(maps().NewRoot().ok());
}

TEST_F(LimitTest, ErrorsNameTheLimit) {
  for (const auto& [error, option] : {std::tuple{Error::kOutOfMemory, "max_bytes"},
                                      {Error::kTooManyKeys, "max_keys"},
                                      {Error::kTooManyMaps, "max_maps"}}) {
    EXPECT_EQ(ToStatus(error).code(), absl::StatusCode::kResourceExhausted);
    EXPECT_THAT(ToStatus(error).ToString(), HasSubstr(option));
  }
  EXPECT_TRUE(ToStatus(Error::kNone).ok());
}

TEST_F(LimitTest, AnAddAtTheMemoryLimitIsAllOrNothing) {
  for (const uint32_t keys : {0U, 8U, 128U, 256U}) {
    ExpectAllOrNothing(keys, [&](MapId& map) { return maps().Add(map, K('a')); });
  }
}

TEST_F(LimitTest, ADeletionAtTheMemoryLimitIsAllOrNothing) {
  ExpectAllOrNothing(40, [&](MapId& map) { return maps().Delete(map, Numbered(0)); });
}

TEST_F(LimitTest, FreezingAtTheMemoryLimitIsAllOrNothing) {
  ExpectAllOrNothing(40, [&](MapId& map) { return maps().Restrict(map, Integrity::kFrozen); });
}

TEST_F(LimitTest, AChangeOfRootAtTheMemoryLimitIsAllOrNothing) {
  ExpectAllOrNothing(40, [&](MapId& map) { return maps().ChangeRoot(map, other_root_); });
}

TEST_F(LimitTest, MakeOwnedAtTheMemoryLimitIsAllOrNothing) {
  ExpectAllOrNothing(40, [&](MapId& map) { return maps().MakeOwned(map); });
}

TEST_F(LimitTest, AnOwnedMapCanLoseKeysAtTheMemoryLimit) {
  MapId map = WithNumberedKeys(300);
  RefuseAllGrowth();
  for (uint32_t i = 0; i < 299; ++i) Do(maps().Delete(map, Numbered(i)));
  EXPECT_THAT(map, HasKeys("299"));
}

TEST_F(LimitTest, ACollectionWorksAtTheMemoryLimit) {
  const MapId dead = WithNumberedKeys(300);
  const MapId live = Shared("ab");
  RefuseAllGrowth();
  Collect({live});
  EXPECT_FALSE(maps().IsLive(dead));
  EXPECT_THAT(live, HasKeys("a", "b"));
}

TEST_F(LimitTest, AnAssumptionThatCannotBeWatchedDoesNotHold) {
  MapId holder = Shared("a");
  Assumption assumption(runtime());
  RefuseAllGrowth();
  guards().WatchKey(holder, K('a'), assumption);
  EXPECT_FALSE(assumption.holds());
}

TEST_F(LimitTest, ANewGuardIsRefusedAtTheMemoryLimit) {
  RefuseAllGrowth();
  EXPECT_EQ(guards().New().error(), Error::kOutOfMemory);
}

TEST_F(LimitTest, EventsWithoutRoomAreCounted) {
  const EventLog log(runtime());
  RefuseAllGrowth();
  lifetime().Purge();
  EXPECT_EQ(runtime().notifier().dropped_events(), 1U);
}

TEST(AllocatorTest, ANewRuntimeAndItsCachesAllocateNothing) {
  CountingAllocator allocator;
  const FakeHost host({.allocator = &allocator});
  EXPECT_EQ(allocator.peak, 0U);
}

TEST(AllocatorTest, SeesEveryByteAndGetsItAllBack) {
  CountingAllocator allocator;
  {
    FakeHost host({.allocator = &allocator, .generational = true});
    const EventLog log(host.runtime());
    auto& named = host.NewSite<LoadSite>();
    auto& keyed = host.NewSite<KeyedStoreSite>();
    for (FakeObject* object : host.NewShapes(100, "x", &host.NewObject({{"m", 1}}))) {
      host.Load(named, *object, "m");
      host.Store(keyed, *object, "y", 2);
      host.Delete(*object, "x");
    }
    host.Collect();
    EXPECT_GT(allocator.held, 0U);
    EXPECT_EQ(allocator.held, host.runtime().memory().bytes_held());
  }
  EXPECT_THAT(allocator.blocks, ::testing::IsEmpty());
}

TEST(AllocatorTest, IsNeverAskedForMoreThanTheLimitEvenForAMoment) {
  for (size_t limit = 16 << 10; limit < 128 << 10; limit += 5003) {
    CountingAllocator allocator;
    FakeHost host({.allocator = &allocator, .max_bytes = limit});
    FakeObject& prototype = host.NewObject({{"m", 1}});
    auto& load = host.NewSite<LoadSite>();
    auto& store = host.NewSite<KeyedStoreSite>();
    for (int i = 0; host.last_error() == Error::kNone; ++i) {
      FakeObject& object = host.NewObject({}, &prototype);
      for (int key = 0; key < 3; ++key) host.Store(store, object, std::to_string(i + key), 0);
      ASSERT_EQ(host.Load(load, object, "m"), 1U);
    }
    EXPECT_EQ(host.last_error(), Error::kOutOfMemory);
    EXPECT_LE(allocator.peak, limit);
  }
}

}  // namespace
}  // namespace morphic::testing
