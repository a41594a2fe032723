#ifndef MORPHIC_HEAP_TRACER_H_
#define MORPHIC_HEAP_TRACER_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "morphic/heap/cell.h"
#include "morphic/heap/internal/block.h"
#include "morphic/heap/internal/large_space.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/lifetime.h"
#include "morphic/runtime/value.h"

namespace morphic {

// What a cell's Trace function and a RootProvider show their references to. It only marks and
// queues them, so marking never recurses.
class Tracer {
 public:
  // Zeroed memory is ignored.
  MORPHIC_ALWAYS_INLINE void Visit(Value value) {
    if (value.is_cell()) Visit(value.as_cell());
  }
  void Visit(Key key) { Visit(Value::FromBits(key.word())); }
  void Visit(MapId map) {
    if (map) lifetime_.Mark(map);
  }
  MORPHIC_ALWAYS_INLINE void Visit(const Cell* cell) {
    if (cell == nullptr) return;
    if (MORPHIC_UNLIKELY(inspect_ != nullptr)) return (*inspect_)(*cell);
    MORPHIC_PREFETCH(cell);
    if (asked_ - arrived_ == kPrefetched) MarkNextArrival();
    on_their_way_[asked_++ % kPrefetched] = cell;
  }
  // A long span is read later in the collection, a piece at a time, so it must not be a temporary.
  void Visit(absl::Span<const Value> values) {
    if (values.size() > kPiece && inspect_ == nullptr) {
      spans_.push_back(values);
      return;
    }
    for (Value value : values) Visit(value);
  }

 private:
  friend class Heap;

  // Keeps the queue short while an array of millions of objects is traced.
  static constexpr size_t kPiece = 256;
  // A cell's header is read this many visits after it was asked for, so that the waits overlap.
  static constexpr size_t kPrefetched = 16;

  Tracer(Account& account, Lifetime& lifetime)
      : lifetime_(lifetime), cells_(account), spans_(account) {}

  bool IsMarked(const Cell& cell) const { return (cell.flags_ & Cell::kColour) == colour_; }

  MORPHIC_ALWAYS_INLINE void MarkIfNew(const Cell& cell) {
    if (!IsMarked(cell)) Mark(const_cast<Cell&>(cell));
  }
  MORPHIC_ALWAYS_INLINE void MarkNextArrival() {
    MarkIfNew(*on_their_way_[arrived_++ % kPrefetched]);
  }
  // Returns whether there is more to trace.
  bool MarkThoseOnTheirWay() {
    while (cells_.empty() && arrived_ != asked_) MarkNextArrival();
    return !cells_.empty();
  }

  MORPHIC_ALWAYS_INLINE void Mark(Cell& cell) {
    cell.flags_ = (cell.flags_ & ~Cell::kColour) | colour_;
    if (MORPHIC_UNLIKELY(cell.HasFlag(Cell::kLarge))) {
      marked_bytes_ += internal::LargeHeader::Of(cell).bytes;
    } else {
      internal::Block& block = internal::Block::Of(&cell);
      block.Mark(block.IndexOf(&cell));
      marked_bytes_ += block.cell_bytes;
    }
    if (cell.type() != CellType::kRawStore) cells_.push_back(&cell);
  }

  Lifetime& lifetime_;
  // The marked cells that are yet to be traced. Between collections, that is the remembered set.
  // A barrier and a collection cannot fail, so these two may pass the memory limit for a while.
  Vector<Cell*> cells_;
  Vector<absl::Span<const Value>> spans_;
  const absl::FunctionRef<void(const Cell&)>* inspect_ = nullptr;  // The validator's.
  std::array<const Cell*, kPrefetched> on_their_way_ = {};  // A queue; empty between collections.
  size_t asked_ = 0;
  size_t arrived_ = 0;
  size_t marked_bytes_ = 0;
  uint8_t colour_ = 1;  // 1 or 2. A full collection unmarks every cell by switching.
};

}  // namespace morphic

#endif  // MORPHIC_HEAP_TRACER_H_
