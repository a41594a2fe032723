// Walks of the whole heap: the census and the validator.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"

namespace morphic {

using internal::LargeHeader;

void Heap::ForEachCell(absl::FunctionRef<void(Cell&)> visit) {
  const auto visit_unless_dead = [&](Cell& cell) {
    if (!IsDoomed(cell)) visit(cell);
  };
  small_.EndRuns();
  small_.ForEachCell(visit_unless_dead);
  large_.ForEachCell(visit_unless_dead);
}

std::vector<CellTally> Heap::Census() {
  std::vector<CellTally> census(types_.size());
  ForEachCell([&](const Cell& cell) {
    CellTally& tally = census[static_cast<size_t>(cell.type())];
    tally.type = cell.type();
    ++tally.cells;
    tally.bytes += cell.HasFlag(Cell::kLarge) ? LargeHeader::Of(cell).bytes
                                              : internal::Block::Of(&cell).cell_bytes;
  });
  std::erase_if(census, [](const CellTally& tally) { return tally.cells == 0; });
  for (CellTally& tally : census) tally.name = NameOf(tally.type);
  std::ranges::sort(census, std::greater(), &CellTally::bytes);
  return census;
}

absl::Status Heap::Validate() {
  absl::flat_hash_set<const Cell*> queued(tracer_.old_.begin(), tracer_.old_.end());
  for (const Tracer::StoreCursor& cursor : tracer_.stores_) queued.insert(cursor.store);

  absl::Status status;
  const auto check_cell = [&](const Cell& cell) {
    const bool is_traced = tracer_.IsMarked(cell) && !queued.contains(&cell);
    const char* fault = status.ok() ? FaultOf(cell, is_traced) : nullptr;
    if (fault == nullptr) return;
    status = absl::InternalError(absl::StrFormat("the %s at %p %s", NameOf(cell.type()),
                                                 static_cast<const void*>(&cell), fault));
  };
  ForEachCell(check_cell);

  const auto check_root = [&](const Cell& target) {
    if (FindCell(reinterpret_cast<uintptr_t>(&target)) != &target) {
      status.Update(absl::InternalError("a root points to no live cell"));
    }
  };
  const absl::FunctionRef<void(const Cell&)> inspect = check_root;
  tracer_.inspect_ = &inspect;
  const auto visit_handle = [&](const auto& handle) { tracer_.Visit(handle.get()); };
  for (const internal::Ring* ring : {&strong_.young, &strong_.unseen, &strong_.old}) {
    ring->ForEach<Persistent>(visit_handle);
  }
  for (const internal::Ring* ring : {&weak_.young, &weak_.unseen, &weak_.old}) {
    ring->ForEach<Weak>(visit_handle);
  }
  providers_.ForEach<RootProvider>([&](RootProvider& provider) { provider.TraceRoots(tracer_); });
  tracer_.inspect_ = nullptr;
  return status;
}

const char* Heap::FaultOf(const Cell& cell, bool is_traced) {
  const TypeInfo& info = Info(cell.type());
  if (info.name == nullptr) return "has an unknown type";
  if (cell.map() && !runtime_.maps().IsLive(cell.map())) return "has a dead map";
  if (!cell.HasFlag(Cell::kLarge)) {
    const internal::Block& block = internal::Block::Of(&cell);
    if (block.IsOld(block.IndexOf(&cell)) != IsOld(cell)) return "disagrees with its block's mark";
  }

  const char* fault = nullptr;
  bool is_covered = !cell.is_watched();  // By the remembered set, or by a dirty card.
  const auto check_reference = [&](const Cell& target) {
    if (FindCell(reinterpret_cast<uintptr_t>(&target)) != &target) {
      fault = "points to no live cell";
    } else if (!is_covered && !IsOld(target)) {
      fault = "points to a young cell, and no write barrier was called";
    } else if (!is_covered && is_traced && tracer_.IsWhite(target)) {
      fault = "points to a cell that marking will miss, and no write barrier was called";
    }
  };
  const absl::FunctionRef<void(const Cell&)> inspect = check_reference;
  tracer_.inspect_ = &inspect;
  if (cell.type() == CellType::kValueStore && cell.HasFlag(Cell::kLarge) && !is_covered) {
    const auto& store = static_cast<const Store&>(cell);
    for (size_t i = 0; i < store.capacity(); ++i) {
      is_covered = LargeHeader::Of(cell).IsDirty(i);
      tracer_.Visit(store.items()[i]);
    }
  } else {
    TraceCell(cell);
  }
  tracer_.inspect_ = nullptr;
  return fault == nullptr && info.validate != nullptr ? info.validate(cell) : fault;
}

}  // namespace morphic
