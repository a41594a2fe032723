#ifndef MORPHIC_HEAP_INTERNAL_BLOCK_H_
#define MORPHIC_HEAP_INTERNAL_BLOCK_H_

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace morphic::internal {

// Cells of one size, after this header, at an address that is a multiple of kBytes.
//
// A mark stays set until the next full collection, so marked means old. A cell is in use if it is
// marked, or is below `consumed`: the allocator has passed it since the last collection. Dead cells
// are never visited; the allocator just runs through the gaps between marks.
struct Block {
  static constexpr size_t kBytes = 32 << 10;
  static constexpr size_t kHeaderBytes = 320;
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

  bool IsMarked(uint32_t index) const { return (marks[index / 64] >> index % 64 & 1) != 0; }
  bool IsInUse(uint32_t index) const {
    return index < cell_count && (index < consumed || IsMarked(index));
  }
  void Mark(uint32_t index) {
    marks[index / 64] |= uint64_t{1} << index % 64;
    ++marked;
  }

  // The first cell from `index` on whose mark is `wanted`, or cell_count.
  uint32_t Next(uint32_t index, bool wanted) const {
    while (index < cell_count) {
      const uint64_t word = (wanted ? marks[index / 64] : ~marks[index / 64]) >> index % 64;
      if (word != 0) {
        index += static_cast<uint32_t>(std::countr_zero(word));
        break;
      }
      index = (index | 63) + 1;
    }
    return index < cell_count ? index : cell_count;
  }

  Block* next = nullptr;
  uint32_t cell_bytes = 0;
  uint32_t reciprocal = 0;  // Divides an offset by cell_bytes exactly.
  uint32_t cell_count = 0;  // 0 while the block is free.
  uint32_t consumed = 0;
  uint32_t marked = 0;
  uint8_t size_class = 0;
  std::array<uint64_t, kBytes / kMinCellBytes / 64> marks = {};
};

static_assert(sizeof(Block) <= Block::kHeaderBytes);

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_BLOCK_H_
