// A full collection in slices. Most tests do one thing between two slices, for each such place in
// turn.

#include <algorithm>
#include <cstddef>
#include <cstdint>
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

class SlicesTest : public HeapTest {
 protected:
  Value NewList(size_t length) {
    Value list;
    for (size_t i = 0; i < length; ++i) list = Value(heap_.New<Box>(list));
    return list;
  }
  static Box& LastOf(Value list) {
    Box* box = As<Box>(list);
    while (Box* next = As<Box>(box->value)) box = next;
    return *box;
  }
  static Store& StoreIn(const Persistent& root) {
    return *static_cast<Store*>(root.get().as_cell());
  }
};

TEST_F(SlicesTest, FreeOldGarbageAndKeepTheRest) {
  const Persistent list(heap_, NewList(10'000));
  MakeMany([&](Value cell) { heap_.Promote(cell); });
  LeavingNoTrace([&] { heap_.CollectMinor(); });

  size_t slices = 1;
  while (!heap_.CollectSlice(500)) ++slices;

  EXPECT_GT(slices, 20);
  EXPECT_GE(deaths_, kMost);
  EXPECT_EQ(LengthOf(list.get()), 10'000);
  EXPECT_EQ(heap_.stats().full_collections, 1);
}

TEST_F(SlicesTest, MinorCollectionsGoOnBetweenThem) {
  const Persistent list(heap_, NewList(10'000));
  heap_.CollectMinor();
  ASSERT_FALSE(heap_.CollectSlice(1));

  MakeMany([](Value) {});
  heap_.CollectMinor();

  EXPECT_TRUE(heap_.is_in_full_collection());
  EXPECT_GE(deaths_, kMost);
}

TEST_F(SlicesTest, CellThatMovesIntoATracedOneSurvives) {
  Persistent list(heap_);
  const Persistent owner(heap_, NewBox(0));
  BetweenEachTwoSlices(
      heap_,
      [&] {
        list.set(NewList(2000));
        Box& last = LastOf(list.get());
        heap_.WriteBarrier(last, last.value = NewMortal());
      },
      [&] {
        Box& box = *As<Box>(owner.get());
        heap_.WriteBarrier(box, box.value = std::exchange(LastOf(list.get()).value, Value()));
      },
      [&] { EXPECT_NE(As<Mortal>(As<Box>(owner.get())->value), nullptr); }, /*work=*/100);
}

TEST_F(SlicesTest, CellThatMovesToTheTracedPartOfALargeStoreSurvives) {
  constexpr uint32_t kCapacity = 3000;
  const Persistent root(heap_, Value(heap_.NewStore<Value>(kCapacity)));
  Store& store = StoreIn(root);
  Value* const items = store.items();
  for (const bool in_bulk : {false, true}) {
    BetweenEachTwoSlices(
        heap_, [&] { heap_.Write(store, items + kCapacity - 1, NewBox(7)); },
        [&] {
          const Value moved = std::exchange(items[kCapacity - 1], Value());
          if (!in_bulk) return heap_.Write(store, items, moved);
          items[0] = moved;
          heap_.WriteBarrier(store, items, 1);
        },
        [&] { EXPECT_EQ(As<Box>(items[0])->value, Value::Smi(7)); });
  }
}

TEST_F(SlicesTest, LargeStoreMayGrowAndMoveWhileItIsTraced) {
  constexpr uint32_t kCapacity = 33'000;
  Persistent root(heap_);
  BetweenEachTwoSlices(
      heap_,
      [&] {
        root.set(Value(heap_.NewStore<Value>(kCapacity)));
        const Value box = NewBox(7);
        heap_.Write(StoreIn(root), StoreIn(root).items() + kCapacity - 1, box);
      },
      [&] { root.set(Value(heap_.TryGrowStore(StoreIn(root), sizeof(Value), 3 * kCapacity))); },
      [&] { EXPECT_EQ(As<Box>(StoreIn(root).items()[kCapacity - 1])->value, Value::Smi(7)); },
      /*work=*/2000);
}

TEST_F(SlicesTest, CellThatMovesIntoARootSurvives) {
  Persistent list(heap_);
  Persistent handle(heap_);
  RootedVector<> vector(heap_);
  BetweenEachTwoSlices(
      heap_,
      [&] {
        vector.Truncate(0);
        list.set(NewList(2000));
      },
      [&] {
        // The ends of the list, which are marked last.
        Box* box = As<Box>(list.get());
        for (int i = 0; i < 1900; ++i) box = As<Box>(box->value);
        handle.set(std::exchange(box->value, Value()));
        ASSERT_EQ(vector.Append(std::exchange(As<Box>(handle.get())->value, Value())),
                  Error::kNone);
      },
      [&] { EXPECT_EQ(LengthOf(handle.get()) + LengthOf(vector[0]), 99); }, /*work=*/100);
}

TEST_F(SlicesTest, WeakHandleGivesALiveCellOrNone) {
  std::vector<Weak> handles;
  RootedVector<> read(heap_);
  bool has_seen_none = false;
  BetweenEachTwoSlices(
      heap_,
      [&] {
        handles.clear();
        read.Truncate(0);
        MakeMany([&](Value cell) { heap_.Promote(handles.emplace_back(heap_, cell).get()); });
      },
      [&] {
        for (const Weak& handle : handles) ASSERT_EQ(read.Append(Weak(handle).get()), Error::kNone);
        has_seen_none = has_seen_none || read[kMany / 2] == Value();
      },
      [&] {
        for (size_t i = 0; i < handles.size(); ++i) ASSERT_EQ(handles[i].get(), read[i]);
      },
      /*work=*/100);
  EXPECT_TRUE(has_seen_none);
}

TEST_F(SlicesTest, ProviderCanTellWhatHasDiedBeforeItIsFreed) {
  struct WeakList : RootProvider {
    explicit WeakList(Heap& its_heap) : RootProvider(its_heap), heap(its_heap) {}
    void TraceRoots(Tracer& /*tracer*/) override {}
    void OnCollected(bool full) override {
      if (full) std::erase_if(cells, [&](const Cell* cell) { return !heap.IsOld(*cell); });
    }
    Heap& heap;
    std::vector<const Cell*> cells;
  } list(heap_);
  MakeMany([&](Value cell) {
    heap_.Promote(cell);
    list.cells.push_back(cell.as_cell());
  });

  while (!heap_.CollectSlice(1)) continue;

  EXPECT_EQ(list.cells.size(), kMany - deaths_);
  EXPECT_GE(deaths_, kMost);
}

TEST_F(SlicesTest, StalePointerOnTheStackRevivesNothing) {
  std::vector<Word> addresses;
  BetweenEachTwoSlices(
      heap_,
      [&] {
        addresses.clear();
        MakeMany([&](Value cell) {
          const Value box(heap_.New<Box>(cell));
          heap_.Promote(box);
          addresses.push_back(box.bits());
        });
      },
      [&] {
        volatile Word words[kMany];
        std::ranges::copy(addresses, words);
        heap_.CollectMinor();
        EXPECT_EQ(Word{words[0]}, addresses[0]);
      },
      [] {}, /*work=*/1000);
}

TEST_F(SlicesTest, EachFinaliserRunsOnceThoughCellsComeAndGo) {
  int made = 0;
  RootedVector<> kept(heap_);
  const auto make_some = [&] {
    LeavingNoTrace([&] {
      for (int i = 0; i < 30; ++i, ++made) {
        const Value cell = NewMortal();
        if (i % 3 == 0) heap_.Promote(cell);
        if (i == 1) {
          ASSERT_EQ(kept.Append(cell), Error::kNone);
        }
      }
    });
  };
  BetweenEachTwoSlices(
      heap_, make_some, make_some,
      [&] {
        LeavingNoTrace([&] { heap_.CollectFull(); });
        EXPECT_EQ(made - deaths_, CountOf(Mortal::kType));
      },
      /*work=*/100);
  EXPECT_GE(CountOf(Mortal::kType), kept.size());
}

TEST_F(SlicesTest, CollectionAtOnceAlsoFreesWhatTheSlicesHadMarked) {
  RootedVector<> roots(heap_);
  const Persistent list(heap_, NewList(10'000));
  MakeMany([&](Value cell) { ASSERT_EQ(roots.Append(cell), Error::kNone); });
  LeavingNoTrace([&] { ASSERT_FALSE(heap_.CollectSlice(1)); });
  roots.Truncate(0);

  heap_.CollectFull();

  EXPECT_GE(deaths_, kMost);
  EXPECT_FALSE(heap_.is_in_full_collection());
}

TEST_F(SlicesTest, ValidatorFindsAMissingBarrierForAnOldCell) {
  const Persistent list(heap_, NewList(10'000));
  heap_.CollectMinor();
  LeavingNoTrace([&] { ASSERT_FALSE(heap_.CollectSlice(1000)); });
  Box& first = *As<Box>(list.get());
  Value middle = list.get();
  for (int i = 0; i < 5000; ++i) middle = As<Box>(middle)->value;

  const Value second = std::exchange(first.value, middle);

  EXPECT_THAT(Fault(), ::testing::HasSubstr("marking will miss"));
  first.value = second;
}

TEST_F(SlicesTest, HeapCanBeDestroyedAtAnyPoint) {
  for (size_t slices = 1, done = 0; done == 0; ++slices) {
    Runtime runtime({.generational = true});
    runtime.lifetime().Pin(runtime.maps().NewRoot({.word = Value().bits()})->map());
    deaths_ = 0;
    {
      Heap heap(runtime);
      for (int i = 0; i < kMany; ++i) heap.Promote(Value(heap.New<Mortal>(&deaths_)));
      heap.CollectMinor();
      for (size_t i = 0; i < slices && done == 0; ++i) done = heap.CollectSlice(1 + 8 * i) ? 1 : 0;
    }
    ASSERT_EQ(deaths_, kMany);
    ASSERT_FALSE(runtime.lifetime().is_collecting() || runtime.lifetime().is_sweeping());
    Heap(runtime).CollectFull();
  }
}

TEST_F(SlicesTest, AllocationPaysForThemAndMemoryStaysFlat) {
  constexpr uint32_t kWindow = 2000;
  const testing::EventLog log(runtime_);
  Store* window = heap_.NewStore<Value>(kWindow);
  size_t peak = 0;
  for (uint32_t i = 0; i < 20 * kWindow; ++i) {  // 64 MB, of which 3 MB is live at a time.
    const Value list = NewList(100);
    heap_.Write(*window, window->items() + i % kWindow, list);
    peak = std::max(peak, bytes_held());
  }

  const auto is_slice = [](const HeapPaused& pause) {
    return pause.on_full_collection.count() != 0;
  };
  EXPECT_GE(heap_.stats().full_collections, 3);
  EXPECT_GT(std::ranges::count_if(log.Of<HeapPaused>(), is_slice),
            10 * heap_.stats().full_collections);
  EXPECT_LT(peak, 32 * kMegabyte);
}

TEST_F(SlicesTest, KeepUpWithAProgramThatMakesOnlyHugeCells) {
  Store* window = heap_.NewStore<Value>(3);
  const Persistent list(heap_, NewList(200'000));
  size_t peak = 0;
  for (uint32_t i = 0; i < 100; ++i) {
    const Value huge(heap_.NewStore<uint8_t>(10 * kMegabyte));
    heap_.Write(*window, window->items() + i % 3, huge);
    peak = std::max(peak, bytes_held());
  }
  EXPECT_LT(peak, 220 * kMegabyte);
}

TEST(AtOnceTest, AllocationNeverLeavesACollectionInProgress) {
  Runtime runtime({.generational = true});
  Heap heap(runtime, {.incremental = false});
  Value list;
  while (heap.stats().full_collections < 2) {
    list = Value(heap.New<Box>(list));
    ASSERT_FALSE(heap.is_in_full_collection());
  }
}

}  // namespace
}  // namespace morphic
