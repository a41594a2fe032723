// Idle time, the memory reducer and statistics. Deadlines are so far off, or so near, that no test
// depends on how fast the machine is.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"
#include "morphic/testing/event_log.h"
#include "morphic/tests/heap/mortals.h"

namespace morphic {
namespace {

using std::chrono::hours;
using std::chrono::microseconds;
using std::chrono::minutes;

class IdleTest : public HeapTest {
 protected:
  IdleTest() : HeapTest({.quiet_period = minutes(5)}) {}

  bool Offer(Heap::Clock::duration time) { return heap_.Idle(Heap::Clock::now() + time); }
  // Cells of 1 KB that survive a minor collection.
  void AddOld(RootedVector<>& roots, size_t bytes) {
    LeavingNoTrace([&] {
      for (size_t i = 0; i < bytes / 1024; ++i) {
        ASSERT_EQ(roots.Append(Value(heap_.NewSized<Box>(1024))), Error::kNone);
      }
      heap_.CollectMinor();
    });
  }
  uint64_t reductions() const { return heap_.stats().reductions; }
};

TEST_F(IdleTest, ReturnsAtOnceIfThereIsNothingToDo) {
  NewBox(1);
  EXPECT_FALSE(Offer(minutes(1)));
  EXPECT_EQ(heap_.stats().minor_collections + heap_.stats().full_collections, 0);
}

TEST_F(IdleTest, DeadlineInThePastDoesNothingButSaysWhetherThereIsWork) {
  RootedVector<> roots(heap_);
  AddOld(roots, 3 * kMegabyte);
  const uint64_t minors = heap_.stats().minor_collections;

  EXPECT_TRUE(Offer(-minutes(1)));

  EXPECT_FALSE(heap_.is_in_full_collection());
  EXPECT_EQ(heap_.stats().minor_collections, minors);
}

TEST_F(IdleTest, DoesAFullCollectionBeforeItIsDue) {
  RootedVector<> roots(heap_);
  AddOld(roots, 3 * kMegabyte);
  roots.Truncate(0);
  const HeapStats before = heap_.stats();
  ASSERT_EQ(before.full_collections, 0);

  EXPECT_FALSE(Offer(minutes(1)));

  const HeapStats after = heap_.stats();
  EXPECT_EQ(after.full_collections, 1);
  EXPECT_LT(after.old_bytes, kMegabyte);
  EXPECT_EQ(after.idle_full_time, after.full_time);
  EXPECT_EQ(after.pauses.counts, before.pauses.counts);
}

TEST_F(IdleTest, ShortOffersEachDoALittleUntilAllIsDone) {
  RootedVector<> roots(heap_);
  AddOld(roots, 3 * kMegabyte);
  size_t offers = 1;
  while (Offer(microseconds(1))) ++offers;
  EXPECT_GT(offers, 2);
  EXPECT_EQ(heap_.stats().full_collections, 1);
}

TEST_F(IdleTest, ReducerWaitsUntilEnoughQuietTimeHasBeenOffered) {
  Offer(minutes(2));
  Offer(minutes(2));
  ASSERT_EQ(reductions(), 0);
  Offer(minutes(2));
  EXPECT_EQ(reductions(), 1);
}

TEST_F(IdleTest, AllocationEndsTheQuiet) {
  for (int frame = 0; frame < 10; ++frame) {
    for (int i = 0; i < 2000; ++i) heap_.NewSized<Box>(1024);
    Offer(minutes(2));
  }
  EXPECT_EQ(reductions(), 0);
}

TEST_F(IdleTest, ReducerComesBackMoreRarelyUntilThereIsAnotherBurst) {
  Offer(minutes(6));
  Offer(minutes(30));
  ASSERT_EQ(reductions(), 1);
  Offer(minutes(30));
  ASSERT_EQ(reductions(), 2);

  RootedVector<> roots(heap_);
  AddOld(roots, 2 * kMegabyte);
  Offer(minutes(6));
  EXPECT_EQ(reductions(), 3);
}

TEST_F(IdleTest, ReducerGivesBackWhatABurstLeft) {
  RootedVector<> roots(heap_);
  AddOld(roots, 60 * kMegabyte);
  roots.Truncate(6000);

  EXPECT_FALSE(heap_.Idle(Heap::Clock::time_point::max()));

  EXPECT_LT(bytes_held(), 10 * kMegabyte);
}

TEST(ReducerTest, DiscardsTheGapsBetweenSurvivorsAndNothingElse) {
  struct Forgetful : Allocator {
    void Discard(void* memory, size_t bytes) override {
      std::memset(memory, 0xee, bytes);
      discarded += bytes;
    }
    void Trim() override { ++trims; }
    size_t discarded = 0;
    int trims = 0;
  } allocator;
  Runtime runtime({.allocator = &allocator, .generational = true});
  Heap heap(runtime);
  RootedVector<> survivors(heap);
  for (int i = 0; i < 4000; ++i) {
    const Value box(heap.NewSized<Box>(1024, Value::Smi(i)));
    heap.Promote(box);
    if (i % 20 == 0) {
      ASSERT_EQ(survivors.Append(box), Error::kNone);
    }
  }

  heap.Idle(Heap::Clock::now() + hours(1));

  EXPECT_GT(allocator.discarded, 3'000'000);
  EXPECT_EQ(allocator.trims, 1);
  for (int i = 0; i < 200; ++i) ASSERT_EQ(As<Box>(survivors[i])->value, Value::Smi(20 * i));
  EXPECT_EQ(heap.Validate(), absl::OkStatus());
}

struct Roomy : Cell {
  static constexpr CellType kType = kHostCell<2>;
  static constexpr const char* kName = "Roomy";
  explicit Roomy(Store* its_store) : Cell(kType), store(its_store) {}
  void Trace(Tracer& tracer) const { tracer.Visit(store); }
  bool TrimSlack(Heap& heap) {
    store = heap.NewStore<Value>(1);
    heap.WriteBarrier(*this, Value(store));
    return true;
  }

  Store* store;
};

TEST_F(IdleTest, ReducerTrimsTheHostsCellsAndCollectsWhatTheyLetGo) {
  RootedVector<> roots(heap_);
  LeavingNoTrace([&] {
    for (const size_t bytes : {sizeof(Roomy), size_t{10'000}}) {
      for (int i = 0; i < kMany; ++i) {
        Store* store = heap_.NewStore<Value>(10'000);
        ASSERT_EQ(roots.Append(Value(heap_.NewSized<Roomy>(bytes, store))), Error::kNone);
      }
    }
  });

  Offer(hours(1));

  for (Value cell : roots) ASSERT_EQ(As<Roomy>(cell)->store->capacity(), 1);
  EXPECT_LT(heap_.stats().old_bytes, 3 * kMegabyte);
}

TEST_F(IdleTest, CensusCountsCellsAndBytesByType) {
  RootedVector<> roots(heap_);
  for (int i = 0; i < 10; ++i) ASSERT_EQ(roots.Append(NewBox(i)), Error::kNone);
  ASSERT_EQ(roots.Append(Value(heap_.NewStore<double>(1000))), Error::kNone);

  const std::vector<CellTally> census = heap_.Census();

  ASSERT_EQ(census.size(), 2);
  EXPECT_STREQ(census[0].name, "RawStore");
  EXPECT_EQ(census[0].bytes, sizeof(Store) + 8000);
  EXPECT_EQ(census[1].type, Box::kType);
  EXPECT_EQ(census[1].cells, 10);
  EXPECT_EQ(census[1].bytes, 10 * sizeof(Box));
}

TEST_F(IdleTest, EachPauseIsReportedAndCounted) {
  const testing::EventLog log(runtime_);
  CollectBothWays();

  const std::vector<HeapPaused> events = log.Of<HeapPaused>();
  const PauseHistogram pauses = heap_.stats().pauses;
  ASSERT_EQ(events.size(), 2);
  EXPECT_EQ(events[0].on_full_collection.count(), 0);
  EXPECT_EQ(events[1].on_full_collection, heap_.stats().full_time);
  EXPECT_EQ(std::accumulate(pauses.counts.begin(), pauses.counts.end(), uint64_t{0}), 2);
  EXPECT_EQ(pauses.total, events[0].duration + events[1].duration);
  EXPECT_EQ(pauses.longest, std::max(events[0].duration, events[1].duration));
}

TEST(PauseHistogramTest, BucketsEndAtPowersOfTwo) {
  PauseHistogram pauses;
  for (const int time : {0, 1, 2, 3, 4, 1'000'000'000}) pauses.Add(microseconds(time));
  EXPECT_THAT(absl::MakeSpan(pauses.counts).first(4), ::testing::ElementsAre(1, 1, 2, 1));
  EXPECT_EQ(pauses.counts.back(), 1);
  EXPECT_EQ(PauseHistogram::EndOf(2), microseconds(4));
}

TEST(FromMillisecondsTest, AcceptsAnyNumber) {
  EXPECT_EQ(FromMilliseconds(1.5), microseconds(1500));
  EXPECT_EQ(FromMilliseconds(-1).count(), 0);
  EXPECT_EQ(FromMilliseconds(std::nan("")).count(), 0);
  EXPECT_GT(FromMilliseconds(HUGE_VAL), hours(1000));
}

}  // namespace
}  // namespace morphic
