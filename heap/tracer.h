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
#include "morphic/heap/store.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/lifetime.h"
#include "morphic/runtime/value.h"

namespace morphic {
namespace internal {
class WordKeeper;
}

// What a cell's Trace function and a RootProvider show their references to. It only marks and
// queues them, so marking never recurses.
//
// A cell is young, marked or white. Outside a full collection every old cell is marked; beginning
// one turns them all white, and those that stay so die. Both kinds of collection mark whatever they
// meet, but a minor one traces only what was young. So it is also a step of the full one.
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
    MORPHIC_PREFETCH(cell + kUsualWords - 1);
    if (asked_ - arrived_ == kPrefetched) MarkNextArrival();
    on_their_way_[asked_++ % kPrefetched] = cell;
  }
  // A long span is read later in the same pause, a piece at a time, so it must not be a temporary.
  void Visit(absl::Span<const Value> values) {
    if (values.size() > kPiece && inspect_ == nullptr) {
      spans_.push_back(values);
      return;
    }
    for (Value value : values) Visit(value);
  }

 private:
  friend class Heap;
  friend class internal::WordKeeper;

  // Keeps the queue short while an array of millions of objects is traced.
  static constexpr size_t kPiece = 256;
  // A cell's header is read this many visits after it was asked for, so that the waits overlap.
  static constexpr size_t kPrefetched = 16;
  // A cell often reaches into the next cache line.
  static constexpr size_t kUsualWords = 5;

  // A large store is traced over many slices.
  struct StoreCursor {
    Store* store;
    size_t next;
  };

  Tracer(Account& account, Lifetime& lifetime)
      : lifetime_(lifetime), young_(account), old_(account), stores_(account), spans_(account) {}

  static uint8_t ColourOf(const Cell& cell) { return cell.flags_ & Cell::kColour; }
  static bool IsYoung(const Cell& cell) { return ColourOf(cell) == 0; }
  bool IsMarked(const Cell& cell) const { return ColourOf(cell) == colour_; }
  bool IsWhite(const Cell& cell) const { return ColourOf(cell) == white(); }
  uint8_t white() const { return colour_ ^ Cell::kColour; }

  MORPHIC_ALWAYS_INLINE void MarkIfNew(const Cell& cell) {
    if (!IsMarked(cell)) Mark(const_cast<Cell&>(cell));
  }
  MORPHIC_ALWAYS_INLINE void MarkNextArrival() {
    MarkIfNew(*on_their_way_[arrived_++ % kPrefetched]);
  }
  // Returns whether the queue then has more to trace.
  bool MarkThoseOnTheirWay(const Vector<Cell*>& queue) {
    while (queue.empty() && arrived_ != asked_) MarkNextArrival();
    return !queue.empty();
  }
  void MarkAllOnTheirWay() {
    while (arrived_ != asked_) MarkNextArrival();
  }

  MORPHIC_ALWAYS_INLINE void Mark(Cell& cell) {
    const bool was_young = IsYoung(cell);
    cell.flags_ = (cell.flags_ & ~Cell::kColour) | colour_;
    if (MORPHIC_UNLIKELY(cell.HasFlag(Cell::kLarge))) return MarkLarge(cell, was_young);
    internal::Block& block = internal::Block::Of(&cell);
    block.Mark(block.IndexOf(&cell), colour_);
    if (was_young) ++block.old_cells;
    Queue(cell, block.cell_bytes, was_young);
  }
  MORPHIC_ALWAYS_INLINE void Queue(Cell& cell, size_t bytes, bool was_young) {
    marked_bytes_ += bytes;
    if (was_young) {
      old_bytes_ += bytes;
      if (cell.type() != CellType::kRawStore) young_.push_back(&cell);
      // Keeps it a branch, or later loads would wait to learn which queue was written.
      MORPHIC_FORGET_MEMORY();
    } else if (cell.type() != CellType::kRawStore) {
      old_.push_back(&cell);
    }
  }
  MORPHIC_NOINLINE void MarkLarge(Cell& cell, bool was_young) {
    const size_t bytes = internal::LargeHeader::Of(cell).bytes;
    if (was_young || cell.type() != CellType::kValueStore) return Queue(cell, bytes, was_young);
    marked_bytes_ += bytes;
    stores_.push_back({static_cast<Store*>(&cell), 0});
  }

  Lifetime& lifetime_;
  // What is yet to be traced. A barrier and a collection cannot fail, so these may pass the memory
  // limit for a while.
  Vector<Cell*> young_;  // By the next minor collection. Between pauses, it is the remembered set.
  Vector<Cell*> old_;    // By the full collection in progress, as are the stores.
  Vector<StoreCursor> stores_;
  Vector<absl::Span<const Value>> spans_;                          // Empty between pauses.
  std::array<const Cell*, kPrefetched> on_their_way_ = {};         // A queue; likewise.
  const absl::FunctionRef<void(const Cell&)>* inspect_ = nullptr;  // The validator's.
  size_t asked_ = 0;
  size_t arrived_ = 0;
  size_t marked_bytes_ = 0;
  size_t old_bytes_ = 0;  // Marked or white.
  uint8_t colour_ = 1;    // 1 or 2.
};

}  // namespace morphic

#endif  // MORPHIC_HEAP_TRACER_H_
