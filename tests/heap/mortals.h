// Cells that count their deaths, and the fixture of the heap's own tests.

#ifndef MORPHIC_TESTS_HEAP_MORTALS_H_
#define MORPHIC_TESTS_HEAP_MORTALS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"
#include "morphic/tests/heap/heap_fixture.h"

namespace morphic {

// A stale word in a register may keep any one cell, so tests of death make many and allow a few.
inline constexpr int kMany = 200;
inline constexpr int kMost = kMany - 10;
inline constexpr uint32_t kLargeCapacity = 100'000;
inline constexpr size_t kMegabyte = size_t{1} << 20;

struct Mortal : Cell {
  static constexpr CellType kType = kHostCell<1>;
  static constexpr const char* kName = "Mortal";
  explicit Mortal(int* counter) : Cell(kType), deaths(counter) {}
  ~Mortal() { ++*deaths; }
  const char* Validate() const { return fault; }

  int* deaths;
  const char* fault = nullptr;
};

// A base, so that the count outlives the heap.
struct DeathCount {
  int deaths_ = 0;
};

class HeapTest : protected DeathCount, public HeapFixture {
 protected:
  using HeapFixture::HeapFixture;

  Value NewMortal() { return Value(heap_.New<Mortal>(&deaths_)); }
  template <typename Keep>
  void MakeMany(Keep keep) {
    LeavingNoTrace([&] {
      for (int i = 0; i < kMany; ++i) keep(NewMortal());
    });
  }
  template <typename T>
  T* Aged(T* cell) {
    heap_.CollectMinor();
    EXPECT_TRUE(heap_.IsOld(*cell));
    return cell;
  }
  void CollectBothWays() {
    heap_.CollectMinor();
    heap_.CollectFull();
  }
  // Whether a cell survives when the stack holds only its address plus `offset`.
  bool SurvivesBy(size_t bytes, size_t offset) {
    const auto weak = std::make_unique<Weak>(heap_);
    volatile uintptr_t word = 0;
    LeavingNoTrace([&] {
      weak->set(Value(heap_.NewSized<Box>(bytes)));
      word = weak->get().bits() + offset;
    });
    CollectBothWays();
    return weak->get().bits() + offset == word;
  }
  // Returns how many cells it took.
  size_t FillToTheLimit(Persistent& list) {
    size_t count = 0;
    for (; Box* box = heap_.New<Box>(list.get()); ++count) list.set(Value(box));
    return count;
  }
  size_t CountOf(CellType type) {
    const std::vector<CellTally> census = heap_.Census();
    const auto tally = std::ranges::find(census, type, &CellTally::type);
    return tally != census.end() ? tally->cells : 0;
  }
  std::string Fault() { return std::string(heap_.Validate().message()); }
};

inline size_t LengthOf(Value list) {
  size_t length = 0;
  for (; list.is_cell(); list = As<Box>(list)->value) ++length;
  return length;
}

}  // namespace morphic

#endif  // MORPHIC_TESTS_HEAP_MORTALS_H_
