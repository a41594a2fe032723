// The cells that fit in blocks. Each size class bumps a pointer through a run of free cells.

#ifndef MORPHIC_HEAP_INTERNAL_SMALL_SPACE_H_
#define MORPHIC_HEAP_INTERNAL_SMALL_SPACE_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "morphic/heap/cell.h"
#include "morphic/heap/internal/block.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/memory.h"

namespace morphic::internal {

class SmallSpace {
 public:
  static constexpr size_t kMaxCellBytes = 4096;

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

  explicit SmallSpace(Account& account) : account_(account), chunks_(account) {}
  ~SmallSpace();

  // Returns null at the end of the class's run.
  MORPHIC_ALWAYS_INLINE void* TryAllocate(size_t size_class) {
    Run& run = runs_[size_class];
    char* cell = run.cursor;
    if (MORPHIC_UNLIKELY(cell == run.limit)) return nullptr;
    MORPHIC_ASSUME(cell != nullptr);
    run.cursor = cell + BytesOf(size_class);
    return cell;
  }
  // Starts a new run of at most `max_cells`, and returns its bytes: none at the memory limit.
  size_t Refill(size_t size_class, uint32_t max_cells);

  // Ends every run, so that each block knows which of its cells are in use. The next two need it.
  void EndRuns();
  // The cell in use that contains the address, or null.
  Cell* Find(uintptr_t address) const;
  void ForEachCell(absl::FunctionRef<void(Cell&)> visit) const;

  void ClearMarks();
  // Makes the unmarked cells available: in every block, or only in those that hold young cells.
  void Sweep(bool full, bool poison);
  // Frees wholly unused chunks, until about `keep` bytes of free blocks are left.
  void Trim(size_t keep);

 private:
  static constexpr size_t kClassCount = 49;
  // Blocks are allocated some at a time, because aligning each one would waste too much.
  static constexpr size_t kChunkBytes = 8 * Block::kBytes;

  struct Run {
    char* cursor = nullptr;
    char* limit = nullptr;
  };

  template <typename Visit>
  void ForEachBlock(Visit visit) const;
  Block* NextBlock(size_t size_class);
  bool AddChunk();
  void File(Block& block, bool poison);

  std::array<Run, kClassCount> runs_ = {};
  std::array<Block*, kClassCount> current_ = {};
  std::array<Block*, kClassCount> available_ = {};  // Lists of blocks with room.
  Block* free_ = nullptr;
  Block* young_ = nullptr;  // The blocks that were allocated from since the last collection.
  Account& account_;
  Vector<char*> chunks_;  // In order of address.
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_SMALL_SPACE_H_
