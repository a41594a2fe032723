// The cells that are too large for a block. Each is an allocation of its own:
//
//   | LargeHeader | the cell | one card byte for each kCardBytes of the cell |
//
// Each bit of a card says that a line of eight items of a store may point to an unmarked cell, so
// that a write to a large array does not cause all of it to be scanned again.

#ifndef MORPHIC_HEAP_INTERNAL_LARGE_SPACE_H_
#define MORPHIC_HEAP_INTERNAL_LARGE_SPACE_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "absl/container/btree_set.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "morphic/heap/cell.h"
#include "morphic/runtime/budget.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/scan.h"

namespace morphic::internal {

struct alignas(16) LargeHeader {
  static constexpr size_t kLineItems = 8;
  static constexpr size_t kCardItems = 8 * kLineItems;
  static constexpr size_t kCardBytes = kCardItems * sizeof(Value);

  static LargeHeader& Of(const Cell& cell) {
    return reinterpret_cast<LargeHeader*>(const_cast<Cell*>(&cell))[-1];
  }
  static size_t CardCount(size_t cell_bytes) { return cell_bytes / kCardBytes + 1; }

  Cell& cell() { return *reinterpret_cast<Cell*>(this + 1); }
  absl::Span<uint8_t> cards() {
    return {reinterpret_cast<uint8_t*>(this + 1) + bytes, CardCount(bytes)};
  }

  bool IsDirty(size_t item) {
    return (cards()[item / kCardItems] >> item / kLineItems % 8 & 1) != 0;
  }
  // Returns whether the items begin a run: neither their first line nor the one before was dirty.
  bool Dirty(size_t first, size_t count) {
    const bool begins_run = !IsDirty(first) && !IsDirty(first - std::min(first, kLineItems));
    for (size_t line = first / kLineItems; line * kLineItems < first + count; ++line) {
      cards()[line / 8] |= 1 << line % 8;
    }
    return begins_run;
  }
  // Calls `visit` with the first item of each line that was dirty.
  template <typename Visit>
  void CleanCards(Visit visit) {
    const absl::Span<uint8_t> all = cards();
    const auto end = static_cast<uint32_t>(all.size());
    const auto is_dirty = [](uint8_t card) { return card != 0; };
    for (std::optional<uint32_t> card = 0; (card = Scan(all.data(), *card, end, is_dirty));) {
      for (unsigned left = std::exchange(all[*card], 0); left != 0; left &= left - 1) {
        visit(*card * kCardItems + static_cast<size_t>(std::countr_zero(left)) * kLineItems);
      }
    }
    has_dirty_cards = false;
  }

  size_t bytes;
  bool has_dirty_cards = false;
};

class LargeSpace {
 public:
  using IsDead = absl::FunctionRef<bool(const Cell&)>;

  explicit LargeSpace(Account& account) : account_(account), all_(account), young_(account) {}
  ~LargeSpace();

  // Returns null at the memory limit.
  void* TryAllocate(size_t bytes);
  // The same. The cell may move, and keeps its age and its cards.
  Cell* TryGrow(Cell& cell, size_t bytes);

  // The cell that contains the address, or null.
  Cell* Find(uintptr_t address) const;
  void ForEachCell(absl::FunctionRef<void(Cell&)> visit) const;

  // Visits the first cell after the address `cursor`, and moves that to it. False if there is none.
  bool VisitNext(uintptr_t& cursor, absl::FunctionRef<void(Cell&)> visit) const;

  void SweepYoung(IsDead is_dead);
  void BeginSweep() { sweep_cursor_ = 0; }
  // Frees the old cells that are dead, and returns whether it is done.
  bool Sweep(Budget& budget, IsDead is_dead);

 private:
  void Free(LargeHeader* header);
  void Remove(LargeHeader* header);

  Account& account_;
  absl::btree_set<LargeHeader*, std::less<>, AccountAllocator<LargeHeader*>> all_;
  Vector<LargeHeader*> young_;
  uintptr_t sweep_cursor_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_LARGE_SPACE_H_
