#include "morphic/heap/heap.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/heap/roots.h"
#include "morphic/testing/event_log.h"
#include "morphic/testing/printers.h"
#include "morphic/tests/heap/mortals.h"

namespace morphic {
namespace {

using ::testing::HasSubstr;

TEST_F(HeapTest, CellsOfEverySizeDoNotOverlap) {
  RootedVector<> stores(heap_);
  for (uint32_t size = 0; size < 4200; size += 7) {
    Store* store = heap_.NewStore<uint8_t>(size);
    std::fill_n(store->items<uint8_t>(), size, static_cast<uint8_t>(size));
    ASSERT_EQ(stores.Append(Value(store)), Error::kNone);
  }
  for (Value value : stores) {
    const auto& store = *static_cast<Store*>(value.as_cell());
    const auto* items = store.items<uint8_t>();
    ASSERT_EQ(std::count(items, items + store.capacity(), store.capacity() % 256),
              store.capacity());
  }
}

TEST_F(HeapTest, MinorCollectionFinalisesYoungGarbage) {
  MakeMany([](Value) {});
  heap_.CollectMinor();
  EXPECT_GE(deaths_, kMost);
}

TEST_F(HeapTest, OldGarbageWaitsForAFullCollection) {
  RootedVector<> roots(heap_);
  MakeMany([&](Value cell) { ASSERT_EQ(roots.Append(cell), Error::kNone); });
  LeavingNoTrace([&] { CollectBothWays(); });
  roots.Truncate(0);
  LeavingNoTrace([&] { heap_.CollectMinor(); });
  EXPECT_EQ(deaths_, 0);

  heap_.CollectFull();
  EXPECT_GE(deaths_, kMost);
}

TEST_F(HeapTest, PromotedCellsSurviveMinorCollections) {
  MakeMany([&](Value cell) { heap_.Promote(cell); });
  heap_.CollectMinor();
  EXPECT_EQ(deaths_, 0);
}

TEST_F(HeapTest, ObserverHearsOfEachCollection) {
  const testing::EventLog log(runtime_);
  CollectBothWays();
  const std::vector<HeapCollected> events = log.Of<HeapCollected>();
  ASSERT_EQ(events.size(), 2);
  EXPECT_TRUE(!events[0].full && events[1].full);
}

TEST_F(HeapTest, PointerIntoOrJustPastACellKeepsIt) {
  for (size_t bytes : {16, 40, 4096, 50'000}) {
    for (size_t offset : {size_t{0}, size_t{3}, bytes - 1, bytes}) {
      EXPECT_TRUE(SurvivesBy(bytes, offset)) << offset << " of " << bytes;
    }
  }
}

TEST_F(HeapTest, ArrayOnTheStackKeepsItsCells) {
  Value cells[kMany];
  Value* next = cells;
  MakeMany([&](Value cell) { *next++ = cell; });
  CollectBothWays();
  EXPECT_EQ(deaths_, 0);
  for (Value cell : cells) ASSERT_NE(As<Mortal>(cell), nullptr);
}

TEST_F(HeapTest, PointersToFreeCellsAreIgnored) {
  const Persistent neighbour(heap_, NewMortal());  // Keeps the block in use.
  std::vector<Word> addresses;
  MakeMany([&](Value cell) { addresses.push_back(cell.bits()); });
  heap_.CollectFull();
  const size_t old_bytes = heap_.stats().old_bytes;

  volatile Word words[kMany];
  std::ranges::copy(addresses, words);
  CollectBothWays();

  EXPECT_LE(heap_.stats().old_bytes, old_bytes);
  EXPECT_EQ(Word{words[0]}, addresses[0]);
}

TEST_F(HeapTest, StackOfAnotherThreadIsScannedWhenItTakesOver) {
  heap_.CollectMinor();
  std::thread([&] { EXPECT_TRUE(SurvivesBy(16, 0)); }).join();
  EXPECT_TRUE(SurvivesBy(16, 0));
}

TEST_F(HeapTest, PersistentAndItsCopiesKeepACellUntilDestroyed) {
  std::vector<Persistent> handles;
  MakeMany([&](Value cell) { handles.emplace_back(heap_, cell); });
  LeavingNoTrace([&] { CollectBothWays(); });
  EXPECT_EQ(deaths_, 0);

  handles.clear();
  heap_.CollectFull();
  EXPECT_GE(deaths_, kMost);
}

TEST_F(HeapTest, OldPersistentKeepsANewYoungValue) {
  std::vector<Persistent> handles(kMany, Persistent(heap_));
  heap_.CollectMinor();
  auto next = handles.begin();
  MakeMany([&](Value cell) { (next++)->set(cell); });
  heap_.CollectMinor();
  EXPECT_EQ(deaths_, 0);
}

TEST_F(HeapTest, WeakTurnsUndefinedExactlyWhenItsCellDies) {
  std::vector<Weak> handles;
  const auto cleared = [&] { return std::ranges::count(handles, Value(), &Weak::get); };
  MakeMany([&](Value cell) {
    handles.emplace_back(heap_, cell);
    if (handles.size() % 2 == 0) heap_.Promote(cell);
  });
  LeavingNoTrace([&] { heap_.CollectMinor(); });
  EXPECT_EQ(cleared(), deaths_);
  EXPECT_LE(deaths_, kMany / 2);

  heap_.CollectFull();
  EXPECT_EQ(cleared(), deaths_);
  EXPECT_GE(deaths_, kMost);
}

TEST_F(HeapTest, RootProviderIsAskedAndToldInEveryCollection) {
  struct Registers : RootProvider {
    using RootProvider::RootProvider;
    void TraceRoots(Tracer& tracer) override { tracer.Visit(absl::MakeConstSpan(values)); }
    void OnCollected(bool full) override { collections += full ? "F" : "m"; }
    std::vector<Value> values = std::vector<Value>(1000);
    std::string collections;
  } registers(heap_);
  MakeMany([&](Value cell) { registers.values.push_back(cell); });
  CollectBothWays();
  EXPECT_EQ(deaths_, 0);
  EXPECT_EQ(registers.collections, "mF");
}

TEST_F(HeapTest, DestructionRunsEachRemainingFinaliserOnce) {
  {
    Runtime runtime({.generational = true});
    Heap heap(runtime);
    for (int i = 0; i < kMany; ++i) {
      heap.New<Mortal>(&deaths_);
      if (i == kMany / 2) heap.CollectMinor();
    }
  }
  EXPECT_EQ(deaths_, kMany);
}

TEST_F(HeapTest, BarrierKeepsAYoungCellThatOnlyAnOldOneHas) {
  Box* owner = Aged(heap_.New<Box>());
  for (int round = 0; round < 3; ++round) {
    LeavingNoTrace([&] { heap_.WriteBarrier(*owner, owner->value = NewBox(round)); });
    ASSERT_EQ(Fault(), "");
    heap_.CollectMinor();
    EXPECT_TRUE(heap_.IsOld(*owner->value.as_cell()));
  }
}

TEST_F(HeapTest, WritesToAnyPartOfAnOldStoreKeepTheirCells) {
  for (uint32_t capacity : {uint32_t{kMany}, kLargeCapacity + 1}) {
    Store* store = Aged(heap_.NewStore<Value>(capacity));
    const Persistent root(heap_, Value(store));
    uint32_t written = 0;
    MakeMany([&](Value cell) {
      heap_.Write(*store, store->items() + written++ * (capacity - 1) / (kMany - 1), cell);
    });
    ASSERT_EQ(Fault(), "");
    heap_.CollectMinor();
    EXPECT_EQ(deaths_, 0);
  }
}

TEST_F(HeapTest, WriteToALargeStoreDoesNotRescanAllOfIt) {
  Store* store = Aged(heap_.NewStore<Value>(kLargeCapacity));
  // Without barriers, these survive only if the whole store is scanned.
  Value* next = store->items();
  MakeMany([&](Value cell) { *next++ = cell; });
  heap_.Write(*store, store->items() + kLargeCapacity - 1, NewBox(1));
  heap_.CollectMinor();
  std::fill_n(store->items(), kMany, Value());
  EXPECT_GE(deaths_, kMost);
}

TEST_F(HeapTest, GrownStoreKeepsItsItemsAndItsDirtyCards) {
  // The second growth is of a block that has a mapping of its own.
  Store* store = Aged(heap_.NewStore<Value>(100'000));
  for (const uint32_t capacity : {300'000, 2'000'000}) {
    const uint32_t last = store->capacity() - 1;
    LeavingNoTrace([&] { heap_.Write(*store, store->items() + last, NewMortal()); });
    store = heap_.TryGrowStore(*store, sizeof(Value), capacity);
    ASSERT_NE(store, nullptr);
    ASSERT_EQ(Fault(), "");
    heap_.CollectMinor();
    EXPECT_EQ(deaths_, 0);
    EXPECT_NE(As<Mortal>(store->items()[last]), nullptr);
    EXPECT_TRUE(store->items()[capacity - 1].is_hole());
  }
}

TEST_F(HeapTest, StoreDoesNotGrowPastTheLimit) {
  Store* store = heap_.NewStore<double>(100'000);
  LeaveRoom(100'000);
  EXPECT_EQ(heap_.TryGrowStore(*store, sizeof(double), 200'000), nullptr);
  EXPECT_EQ(store->capacity(), 100'000U);
}

TEST_F(HeapTest, ValidatorFindsAMissingBarrier) {
  Box* owner = Aged(heap_.New<Box>());
  owner->value = NewBox(1);
  EXPECT_THAT(Fault(), HasSubstr("no write barrier"));
  heap_.WriteBarrier(*owner, owner->value);
}

TEST_F(HeapTest, ValidatorFindsAMissingCard) {
  Store* store = Aged(heap_.NewStore<Value>(kLargeCapacity));
  heap_.Write(*store, store->items(), NewBox(1));
  store->items()[5000] = NewBox(2);
  EXPECT_THAT(Fault(), HasSubstr("no write barrier"));
  heap_.WriteBarrier(*store, store->items() + 4900, 101);
}

TEST_F(HeapTest, ValidatorFindsReferencesToNoCell) {
  Box* box = heap_.New<Box>();
  box->value = Value(box + 100);
  EXPECT_THAT(Fault(), HasSubstr("the Box at"));
  const Persistent root(heap_, std::exchange(box->value, Value()));
  EXPECT_THAT(Fault(), HasSubstr("a root points to no live cell"));
}

TEST_F(HeapTest, ValidatorAsksTheCellsOwnType) {
  auto* cell = As<Mortal>(NewMortal());
  cell->fault = "is unwell";
  EXPECT_THAT(Fault(), HasSubstr("is unwell"));
  cell->fault = nullptr;
}

TEST_F(HeapTest, MapsAndTheirKeysDieWithTheirLastCell) {
  RootedVector<> cells(heap_);
  const MapId root = runtime_.maps().NewRoot().value().map();
  runtime_.lifetime().Pin(root);
  MakeMany([&](Value key) {
    Box* box = heap_.New<Box>(Value(), root);
    ASSERT_TRUE(runtime_.maps().Add(box->map_field(), Key::FromPointer(key.as_cell())).ok());
    ASSERT_EQ(cells.Append(Value(box)), Error::kNone);
  });
  LeavingNoTrace([&] { CollectBothWays(); });
  ASSERT_EQ(deaths_, 0);
  const size_t maps = runtime_.maps().size();

  cells.Truncate(0);
  heap_.CollectFull();
  EXPECT_GE(deaths_, kMost);
  EXPECT_LE(runtime_.maps().size(), maps - kMost);
}

TEST_F(HeapTest, LimitRefusesACellAndLosesNothing) {
  LeaveRoom(kMegabyte);
  Persistent list(heap_);
  const size_t count = FillToTheLimit(list);
  EXPECT_GT(count * sizeof(Box), kMegabyte / 2);
  EXPECT_EQ(heap_.NewStore<Value>(kLargeCapacity), nullptr);
  EXPECT_EQ(LengthOf(list.get()), count);
  EXPECT_LE(bytes_held(), runtime_.memory().limit());
}

TEST_F(HeapTest, AbsurdSizesAreRefused) {
  EXPECT_EQ(heap_.NewSized<Box>(SIZE_MAX), nullptr);
  LeaveRoom(kMegabyte);
  EXPECT_EQ(heap_.NewStore<Value>(UINT32_MAX), nullptr);
  EXPECT_NE(heap_.New<Box>(), nullptr);
}

TEST_F(HeapTest, MemoryOfDeadCellsServesATableAtTheLimit) {
  LeaveRoom(4 * kMegabyte);
  LeavingNoTrace([&] {
    Persistent list(heap_);
    FillToTheLimit(list);
    // Unlinked, so that a stale word keeps one cell and not the rest.
    for (Value next = list.get(); next.is_cell();) next = std::exchange(As<Box>(next)->value, {});
  });
  RootedVector<> values(heap_);
  Error error = Error::kNone;
  while (error == Error::kNone) error = values.Append(Value());
  EXPECT_EQ(error, Error::kOutOfMemory);
  EXPECT_GE(values.size() * sizeof(Value), kMegabyte);
}

TEST_F(HeapTest, ChurnKeepsMemoryFlat) {
  Store* window = heap_.NewStore<Value>(2000);
  size_t peak = 0;
  for (uint32_t i = 0; i < 400'000; ++i) {  // 150 MB, of which 1 MB is live at a time.
    const Value cell(heap_.NewStore<uint8_t>(i % 100 == 0 ? 20'000 : i % 333));
    heap_.Write(*window, window->items() + i % 2000, cell);
    peak = std::max(peak, bytes_held());
  }
  EXPECT_LT(peak, 24 * kMegabyte);
  EXPECT_GT(heap_.stats().minor_collections, heap_.stats().full_collections);
}

TEST_F(HeapTest, ListOfTenMillionCellsIsMarkedWithoutRecursion) {
  constexpr size_t kLength = 10'000'000;
  Value list;
  for (size_t i = 0; i < kLength; ++i) list = Value(heap_.New<Box>(list));
  heap_.CollectFull();
  EXPECT_EQ(heap_.stats().old_bytes, kLength * sizeof(Box));

  while (list.is_cell()) list = std::exchange(As<Box>(list)->value, {});
  heap_.CollectFull();
  EXPECT_LT(bytes_held(), 16 * kMegabyte);
}

TEST(HeapAllocatorTest, HostsAllocatorGetsEverythingBack) {
  struct Ledger : Allocator {
    void* Allocate(size_t bytes, size_t alignment) override {
      void* memory = Allocator::Allocate(bytes, alignment);
      sizes[memory] = bytes;
      return memory;
    }
    void Free(void* memory, size_t bytes) override {
      EXPECT_EQ(sizes.extract(memory).mapped(), bytes);
      Allocator::Free(memory, bytes);
    }
    std::map<void*, size_t> sizes;
  } ledger;
  {
    Runtime runtime({.allocator = &ledger, .generational = true});
    Heap heap(runtime);
    Value list;
    for (uint32_t i = 0; i < 2000; ++i) {
      list = Value(heap.New<Box>(list));
      heap.Promote(Value(heap.NewStore<Value>(i)));
    }
    EXPECT_FALSE(ledger.sizes.empty());
  }
  EXPECT_TRUE(ledger.sizes.empty());
}

class StressedHeapTest : public HeapTest {
 protected:
  StressedHeapTest() : HeapTest({.stress = true}) {}
};

TEST_F(StressedHeapTest, EveryAllocationCollects) {
  Value list;
  for (int i = 0; i < kMany; ++i) list = Value(heap_.New<Box>(list));
  EXPECT_GE(heap_.stats().minor_collections + heap_.stats().full_collections, kMany);
  EXPECT_GT(heap_.stats().full_collections, 0);
  EXPECT_EQ(LengthOf(list), kMany);
}

TEST_F(StressedHeapTest, SomeFullCollectionsAreInSlices) {
  Value list;
  int between_slices = 0;
  for (int i = 0; i < 10 * kMany; ++i) {
    list = Value(heap_.New<Box>(list));
    between_slices += heap_.is_in_full_collection() ? 1 : 0;
  }
  EXPECT_GT(between_slices, kMany);
  EXPECT_LT(between_slices, 9 * kMany);
}

TEST_F(StressedHeapTest, CellsWithoutARootAreOverwritten) {
  std::vector<Box*> unrooted;
  LeavingNoTrace([&] {
    for (size_t i = 0; i < 30; ++i) unrooted.push_back(heap_.NewSized<Box>(16 + 8 * i, Value()));
  });
  heap_.CollectFull();
  EXPECT_LT(std::ranges::count(unrooted, Value(), &Box::value), 10);
}

}  // namespace
}  // namespace morphic
