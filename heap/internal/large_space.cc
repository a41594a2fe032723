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

void LargeSpace::Sweep(bool full, IsMarked is_marked) {
  const auto free_if_dead = [&](LargeHeader* header) {
    if (is_marked(header->cell())) return false;
    Free(header);
    return true;
  };
  if (full) {
    absl::erase_if(all_, free_if_dead);
  } else {
    for (LargeHeader* header : young_) {
      if (free_if_dead(header)) all_.erase(header);
    }
  }
  young_.clear();
}

void LargeSpace::Free(LargeHeader* header) { account_.Free(header, TotalBytes(header->bytes)); }

}  // namespace morphic::internal
