#include "morphic/heap/internal/large_space.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>

namespace morphic::internal {
namespace {

// More than one insertion can add to the tree: a node for each level.
constexpr size_t kTreeGrowthBytes = 4096;

// A search of the tree, and a header on a page of its own.
constexpr size_t kWorkPerLargeCell = 16;

size_t TotalBytes(size_t cell_bytes) {
  return sizeof(LargeHeader) + cell_bytes + LargeHeader::CardCount(cell_bytes);
}

}  // namespace

LargeSpace::~LargeSpace() {
  for (LargeHeader* header : all_) Free(header);
}

void* LargeSpace::TryAllocate(size_t bytes) {
  if (bytes > std::numeric_limits<size_t>::max() / 2 || !MakeRoom(young_) ||
      !account_.HasRoom(TotalBytes(bytes) + kTreeGrowthBytes)) {
    return nullptr;
  }
  auto* header = new (account_.Allocate(TotalBytes(bytes))) LargeHeader{bytes};
  std::ranges::fill(header->cards(), 0);
  all_.insert(header);
  young_.push_back(header);
  return header + 1;
}

Cell* LargeSpace::TryGrow(Cell& cell, size_t bytes) {
  if (!account_.HasRoom(TotalBytes(bytes) + kTreeGrowthBytes)) return nullptr;
  LargeHeader* header = &LargeHeader::Of(cell);
  const auto young = std::ranges::find(young_, header);
  all_.erase(header);
  header = static_cast<LargeHeader*>(
      account_.Grow(header, TotalBytes(header->bytes), TotalBytes(bytes)));
  const absl::Span<uint8_t> cards = header->cards();
  header->bytes = bytes;
  std::memmove(header->cards().data(), cards.data(), cards.size());
  std::ranges::fill(header->cards().subspan(cards.size()), 0);
  all_.insert(header);
  if (young != young_.end()) *young = header;
  return &header->cell();
}

Cell* LargeSpace::Find(uintptr_t address) const {
  if (all_.empty() || address < reinterpret_cast<uintptr_t>(*all_.begin())) return nullptr;
  auto after = all_.upper_bound(reinterpret_cast<LargeHeader*>(address));
  LargeHeader* header = *--after;
  const bool is_inside = address - reinterpret_cast<uintptr_t>(header + 1) < header->bytes;
  return is_inside ? &header->cell() : nullptr;
}

void LargeSpace::ForEachCell(absl::FunctionRef<void(Cell&)> visit) const {
  for (LargeHeader* header : all_) visit(header->cell());
}

bool LargeSpace::VisitNext(uintptr_t& cursor, absl::FunctionRef<void(Cell&)> visit) const {
  const auto next = all_.upper_bound(reinterpret_cast<LargeHeader*>(cursor));
  if (next == all_.end()) return false;
  cursor = reinterpret_cast<uintptr_t>(*next);
  visit((*next)->cell());
  return true;
}

void LargeSpace::SweepYoung(IsDead is_dead) {
  for (LargeHeader* header : young_) {
    if (is_dead(header->cell())) Remove(header);
  }
  young_.clear();
}

bool LargeSpace::Sweep(Budget& budget, IsDead is_dead) {
  const auto sweep = [&](Cell& cell) {
    budget.Spend(kWorkPerLargeCell);
    if (!is_dead(cell)) return;
    budget.Spend(Budget::ToFree(LargeHeader::Of(cell).bytes));
    Remove(&LargeHeader::Of(cell));
  };
  while (!budget.is_spent()) {
    if (!VisitNext(sweep_cursor_, sweep)) return true;
  }
  return false;
}

void LargeSpace::Remove(LargeHeader* header) {
  all_.erase(header);
  Free(header);
}

void LargeSpace::Free(LargeHeader* header) { account_.Free(header, TotalBytes(header->bytes)); }

}  // namespace morphic::internal
