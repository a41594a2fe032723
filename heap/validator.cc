#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"

namespace morphic {

using internal::LargeHeader;

absl::Status Heap::Validate() {
  small_.EndRuns();
  absl::Status status;
  const auto check_cell = [&](const Cell& cell) {
    const char* fault = status.ok() ? FaultOf(cell) : nullptr;
    if (fault == nullptr) return;
    status = absl::InternalError(absl::StrFormat("the %s at %p %s", NameOf(cell.type()),
                                                 static_cast<const void*>(&cell), fault));
  };
  small_.ForEachCell(check_cell);
  large_.ForEachCell(check_cell);

  const auto check_root = [&](const Cell& target) {
    if (FindCell(reinterpret_cast<uintptr_t>(&target)) != &target) {
      status.Update(absl::InternalError("a root points to no live cell"));
    }
  };
  const absl::FunctionRef<void(const Cell&)> inspect = check_root;
  tracer_.inspect_ = &inspect;
  const auto visit_handle = [&](const auto& handle) { tracer_.Visit(handle.get()); };
  for (const internal::Ring* ring : {&strong_.young, &strong_.old}) {
    ring->ForEach<Persistent>(visit_handle);
  }
  for (const internal::Ring* ring : {&weak_.young, &weak_.old}) ring->ForEach<Weak>(visit_handle);
  providers_.ForEach<RootProvider>([&](RootProvider& provider) { provider.TraceRoots(tracer_); });
  tracer_.inspect_ = nullptr;
  return status;
}

const char* Heap::FaultOf(const Cell& cell) {
  const TypeInfo& info = Info(cell.type());
  if (info.name == nullptr) return "has an unknown type";
  if (cell.map() && !runtime_.maps().IsLive(cell.map())) return "has a dead map";
  if (!cell.HasFlag(Cell::kLarge)) {
    const internal::Block& block = internal::Block::Of(&cell);
    if (block.IsMarked(block.IndexOf(&cell)) != IsOld(cell))
      return "disagrees with its block's mark";
  }

  const char* fault = nullptr;
  bool is_covered = !cell.is_watched();  // By the remembered set, or by a dirty card.
  const auto check_reference = [&](const Cell& target) {
    if (FindCell(reinterpret_cast<uintptr_t>(&target)) != &target) {
      fault = "points to no live cell";
    } else if (!is_covered && !IsOld(target)) {
      fault = "points to a young cell, and no write barrier was called";
    }
  };
  const absl::FunctionRef<void(const Cell&)> inspect = check_reference;
  tracer_.inspect_ = &inspect;
  if (cell.type() == CellType::kValueStore && cell.HasFlag(Cell::kLarge) && !is_covered) {
    const auto& store = static_cast<const Store&>(cell);
    for (size_t i = 0; i < store.capacity(); ++i) {
      is_covered = LargeHeader::Of(cell).cards()[i * sizeof(Value) / LargeHeader::kCardBytes] != 0;
      tracer_.Visit(store.items()[i]);
    }
  } else {
    TraceCell(cell);
  }
  tracer_.inspect_ = nullptr;
  return fault == nullptr && info.validate != nullptr ? info.validate(cell) : fault;
}

}  // namespace morphic
