// The cells that are too large for a block. Each is an allocation of its own:
//
//   | LargeHeader | the cell | one card byte for each kCardBytes of the cell |
//
// A dirty card says that its part of a store may point to an unmarked cell, so that a write to a
// large array does not cause all of it to be scanned again.

#ifndef MORPHIC_HEAP_INTERNAL_LARGE_SPACE_H_
#define MORPHIC_HEAP_INTERNAL_LARGE_SPACE_H_

#include <cstddef>
#include <cstdint>
#include <functional>

#include "absl/container/btree_set.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "morphic/heap/cell.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/memory.h"

namespace morphic::internal {

struct alignas(16) LargeHeader {
  static constexpr size_t kCardBytes = 512;

  static LargeHeader& Of(const Cell& cell) {
    return reinterpret_cast<LargeHeader*>(const_cast<Cell*>(&cell))[-1];
  }
  static size_t CardCount(size_t cell_bytes) { return cell_bytes / kCardBytes + 1; }

  Cell& cell() { return *reinterpret_cast<Cell*>(this + 1); }
  absl::Span<uint8_t> cards() {
    return {reinterpret_cast<uint8_t*>(this + 1) + bytes, CardCount(bytes)};
  }

  size_t bytes;
  bool has_dirty_cards = false;
};

class LargeSpace {
 public:
  using IsMarked = absl::FunctionRef<bool(const Cell&)>;

  explicit LargeSpace(Account& account) : account_(account), all_(account), young_(account) {}
  ~LargeSpace();

  // Returns null at the memory limit.
  void* TryAllocate(size_t bytes);
  // The same. The cell may move, and keeps its age and its cards.
  Cell* TryGrow(Cell& cell, size_t bytes);

  // The cell that contains the address, or null.
  Cell* Find(uintptr_t address) const;
  void ForEachCell(absl::FunctionRef<void(Cell&)> visit) const;

  // Frees the unmarked cells: all of them, or only the young.
  void Sweep(bool full, IsMarked is_marked);

 private:
  void Free(LargeHeader* header);

  Account& account_;
  absl::btree_set<LargeHeader*, std::less<>, AccountAllocator<LargeHeader*>> all_;
  Vector<LargeHeader*> young_;
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_LARGE_SPACE_H_
