#ifndef MORPHIC_HEAP_INTERNAL_BLOCK_H_
#define MORPHIC_HEAP_INTERNAL_BLOCK_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace morphic::internal {

// Cells of one size, after this header, at an address that is a multiple of kBytes.
//
// There are marks for each of the heap's two colours, and a cell with either is old. A full
// collection marks in one colour, and its sweep clears the other. A cell is in use if it is old, or
// is below `consumed`: the allocator has passed it since the last minor collection. Dead cells are
// never visited; the allocator just runs through the gaps between marks.
struct Block {
  static constexpr size_t kBytes = 32 << 10;
  static constexpr size_t kHeaderBytes = 576;
  static constexpr size_t kMinCellBytes = 16;

  static Block& Of(const void* inside) {
    return *reinterpret_cast<Block*>(reinterpret_cast<uintptr_t>(inside) & ~(kBytes - 1));
  }

  void Format(uint8_t new_class, uint32_t bytes) {
    size_class = new_class;
    cell_bytes = bytes;
    reciprocal = UINT32_MAX / bytes + 1;
    cell_count = (kBytes - kHeaderBytes) / bytes;
  }

  char* CellAt(size_t index) {
    return reinterpret_cast<char*>(this) + kHeaderBytes + index * cell_bytes;
  }
  // Needs an address past the header.
  uint32_t IndexOf(const void* inside) const {
    const uint64_t offset = (reinterpret_cast<uintptr_t>(inside) & (kBytes - 1)) - kHeaderBytes;
    return static_cast<uint32_t>(offset * reciprocal >> 32);
  }

  bool IsOld(uint32_t index) const { return (OldBits(index / 64) >> index % 64 & 1) != 0; }
  bool IsInUse(uint32_t index) const {
    return index < cell_count && (index < consumed || IsOld(index));
  }
  void Mark(uint32_t index, uint8_t colour) {
    marks[index / 64][colour - 1] |= uint64_t{1} << index % 64;
  }
  // Frees the cells that have no mark but of this colour.
  void Unmark(uint8_t colour) {
    if (old_cells == 0) return;
    old_cells = 0;
    for (uint32_t word = 0; 64 * word < cell_count; ++word) {
      marks[word][colour - 1] = 0;
      old_cells += static_cast<uint32_t>(std::popcount(OldBits(word)));
    }
  }

  // The first cell from `index` on that is old, or that is not; or else cell_count.
  uint32_t Next(uint32_t index, bool old) const {
    while (index < cell_count) {
      const uint64_t word = (old ? OldBits(index / 64) : ~OldBits(index / 64)) >> index % 64;
      if (word != 0) {
        index += static_cast<uint32_t>(std::countr_zero(word));
        break;
      }
      index = (index | 63) + 1;
    }
    return index < cell_count ? index : cell_count;
  }

  // Calls `visit` with the address and the bytes of each run of cells that are not in use.
  template <typename Visit>
  void ForEachGap(Visit visit) {
    for (uint32_t index = consumed; (index = Next(index, false)) < cell_count;) {
      const uint32_t end = Next(index, true);
      visit(CellAt(index), size_t{end - index} * cell_bytes);
      index = end;
    }
  }

  uint64_t OldBits(uint32_t word) const { return marks[word][0] | marks[word][1]; }

  Block* next = nullptr;
  uint32_t cell_bytes = 0;
  uint32_t reciprocal = 0;  // Divides an offset by cell_bytes exactly.
  uint32_t cell_count = 0;  // 0 while the block is free.
  uint32_t consumed = 0;
  uint32_t old_cells = 0;
  uint8_t size_class = 0;
  uint8_t listed_in = 0;  // It is in a list if this is the number of the latest sweep.
  std::array<std::array<uint64_t, 2>, kBytes / kMinCellBytes / 64> marks = {};
};

static_assert(sizeof(Block) <= Block::kHeaderBytes);

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_BLOCK_H_
