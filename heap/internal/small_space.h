// The cells that fit in blocks. Each size class bumps a pointer through a run of free cells.

#ifndef MORPHIC_HEAP_INTERNAL_SMALL_SPACE_H_
#define MORPHIC_HEAP_INTERNAL_SMALL_SPACE_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "morphic/heap/cell.h"
#include "morphic/heap/internal/block.h"
#include "morphic/heap/run.h"
#include "morphic/runtime/budget.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/memory.h"

namespace morphic::internal {

class SmallSpace {
 public:
  static constexpr size_t kMaxCellBytes = 4096;
  // Blocks are allocated some at a time, because aligning each one would waste too much. A heap
  // that is large already takes Allocator::kHugeBytes.
  static constexpr size_t kChunkBytes = 8 * Block::kBytes;

  // A class for each multiple of 8 bytes up to 256, and then four to each doubling.
  static constexpr size_t ClassOf(size_t bytes) {
    if (bytes <= 256) return bytes <= Block::kMinCellBytes ? 2 : (bytes + 7) / 8;
    const auto shift = static_cast<size_t>(std::bit_width(bytes - 1)) - 3;
    return 29 + 4 * (shift - 6) + ((bytes - 1) >> shift);
  }
  static constexpr size_t BytesOf(size_t size_class) {
    if (size_class <= 32) return 8 * size_class;
    return (5 + (size_class - 33) % 4) << (6 + (size_class - 33) / 4);
  }

  // Under `stress`, a block gives only one cell, so that every allocation needs a new one, and dead
  // cells are overwritten.
  SmallSpace(Account& account, bool stress)
      : account_(account), chunks_(account), stress_(stress) {}
  ~SmallSpace();

  Run& run(size_t size_class) { return runs_[size_class]; }
  // These two start a new run and take its first cell. The first gives null at the end of the
  // block, and the second at the memory limit.
  void* TakeFromNextRun(size_t size_class);
  void* TakeFromNextBlock(size_t size_class);

  // The room in the blocks that were begun since the last collection.
  size_t young_bytes() const { return young_bytes_; }
  // How often an old cell has cut a run short since the last full collection.
  size_t interruptions() const { return interruptions_; }

  // Ends every run, so that each block knows which of its cells are in use. The next two need it.
  void EndRuns();
  // The cell in use that contains the address, or null.
  Cell* Find(uintptr_t address) const;
  void ForEachCell(absl::FunctionRef<void(Cell&)> visit) const;

  // Makes the young cells that are not marked available.
  void SweepYoung();
  // The sweep of a full collection. It frees the cells that are still `white`, and then the chunks
  // that are wholly unused, but for about `keep` bytes. Sweep returns whether it is done.
  void BeginSweep(uint8_t white, size_t keep);
  bool Sweep(Budget& budget);
  // Whether a cell of this size needs no more sweeping and no new chunk.
  bool HasBlockFor(size_t bytes) const {
    return bytes > kMaxCellBytes || free_ != nullptr || available_[ClassOf(bytes)] != nullptr;
  }

  // For the memory reducer. Each handles the first block at or after the address `cursor`, and
  // moves that past it. They return false if there is none.

  // Visits the old cells. `visit` may allocate, but must not collect.
  bool VisitNext(uintptr_t& cursor, absl::FunctionRef<void(Cell&)> visit) const;
  bool DiscardNext(uintptr_t& cursor, Allocator& allocator);

 private:
  static constexpr size_t kClassCount = 49;

  using Chunk = absl::Span<char>;

  // The first that ends after the address.
  Vector<Chunk>::const_iterator ChunkFrom(uintptr_t address) const;
  Block* NextBlockFrom(uintptr_t& cursor) const;
  void* StartRun(Block& block);
  Block* NextBlock(size_t size_class);
  bool AddChunk();
  // Returns whether it can be freed.
  bool Unmark(Chunk chunk) const;
  void File(Block& block);
  void Push(Block& block, Block*& list) const;

  std::array<Run, kClassCount> runs_ = {};
  std::array<Block*, kClassCount> current_ = {};
  std::array<Block*, kClassCount> available_ = {};  // Lists of blocks with room.
  Block* free_ = nullptr;
  Block* young_ = nullptr;  // The blocks that were allocated from since the last collection.
  Account& account_;
  Vector<Chunk> chunks_;  // In order of address.
  size_t young_bytes_ = 0;
  size_t interruptions_ = 0;
  uintptr_t sweep_cursor_ = 0;
  size_t left_to_keep_ = 0;
  uint8_t sweep_number_ = 0;
  uint8_t white_ = 0;
  bool stress_;
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_SMALL_SPACE_H_
