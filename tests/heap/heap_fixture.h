#ifndef MORPHIC_TESTS_HEAP_HEAP_FIXTURE_H_
#define MORPHIC_TESTS_HEAP_HEAP_FIXTURE_H_

#include <cstddef>
#include <cstdint>

#include "gtest/gtest.h"
#include "morphic/heap/heap.h"
#include "morphic/runtime/runtime.h"
#include "morphic/tests/heap/collecting.h"

namespace morphic {

struct Box : Cell {
  static constexpr CellType kType = kHostCell<0>;
  static constexpr const char* kName = "Box";
  explicit Box(Value v = Value(), MapId map = MapId()) : Cell(kType, map), value(v) {}
  void Trace(Tracer& tracer) const { tracer.Visit(value); }

  Value value;
};

class HeapFixture : public ::testing::Test {
 protected:
  explicit HeapFixture(const HeapOptions& options = {}) : heap_(runtime_, options) {}

  void TearDown() override { EXPECT_EQ(heap_.Validate(), absl::OkStatus()); }

  Value NewBox(int32_t number) { return Value(heap_.New<Box>(Value::Smi(number))); }
  size_t bytes_held() const { return runtime_.memory().bytes_held(); }
  void LeaveRoom(size_t bytes) { runtime_.memory().set_limit(bytes_held() + bytes); }
  void LiftLimit() { runtime_.memory().set_limit(SIZE_MAX); }

  Runtime runtime_{{.generational = true}};
  Heap heap_;
};

}  // namespace morphic

#endif  // MORPHIC_TESTS_HEAP_HEAP_FIXTURE_H_
