// Finding what lives: the roots, the remembered set, and the queues of tracer.h.

#include <cstddef>
#include <cstdint>

#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"

namespace morphic {

using internal::LargeHeader;

namespace {

// Maps are traced a few at a time, with the cells that they keep in between.
constexpr size_t kMapsAtOnce = 16;
constexpr size_t kWorkPerMap = 8;

// Values that are not cells cost little, but an array of millions of them must still be sliced.
constexpr size_t kValuesPerWork = 4;

}  // namespace

Cell* Heap::FindCell(uintptr_t address) const {
  Cell* cell = small_.Find(address);
  if (cell == nullptr) cell = large_.Find(address);
  return cell != nullptr && !IsDoomed(*cell) ? cell : nullptr;
}

void Heap::MarkRoots() {
  stack_.ForEachWord([&](uintptr_t word) {
    if (!Value::FromBits(word & ~uintptr_t{7}).is_cell() || word < internal::Block::kBytes) return;
    const Cell* const inside = FindCell(word);
    tracer_.Visit(inside);
    // A pointer just past a cell keeps it too.
    if (word % alignof(Cell) == 0 && (inside == nullptr || WordOf(inside) == word)) {
      tracer_.Visit(FindCell(word - 1));
    }
  });
  strong_.young.ForEach<Persistent>([&](Persistent& handle) {
    tracer_.Visit(handle.value_);
    handle.Join(strong_.old);
  });
  providers_.ForEach<RootProvider>([&](RootProvider& provider) { provider.TraceRoots(tracer_); });
}

void Heap::TraceDirtyCards(bool discard) {
  for (Store* store : dirty_stores_) {
    LargeHeader::Of(*store).CleanCards([&](size_t first) {
      if (!discard) tracer_.Visit(store->values().subspan(first, LargeHeader::kLineItems));
    });
  }
  dirty_stores_.clear();
  dirty_lines_ = 0;
}

void Heap::TraceCell(const Cell& cell) {
  if (cell.type() == CellType::kValueStore) {
    tracer_.Visit(static_cast<const Store&>(cell).values());
    return;
  }
  const size_t slots = cell.inline_slot_count() + (cell.has_link_slot() ? 1 : 0);
  for (Value value : absl::MakeConstSpan(cell.inline_slots(), slots)) tracer_.Visit(value);
  if (const auto trace = Info(cell.type()).trace) trace(cell, tracer_);
}

MORPHIC_ALWAYS_INLINE void Heap::TraceLast(Vector<Cell*>& queue) {
  Cell& cell = *queue.back();
  queue.pop_back();
  cell.SetFlag(Cell::kWatched);
  tracer_.Visit(cell.map());
  TraceCell(cell);
}

// Returns false if there was none.
bool Heap::TracePieceOfSpan() {
  if (tracer_.spans_.empty()) return false;
  absl::Span<const Value>& rest = tracer_.spans_.back();
  const absl::Span<const Value> piece = rest.subspan(0, Tracer::kPiece);
  rest.remove_prefix(piece.size());
  if (rest.empty()) tracer_.spans_.pop_back();
  tracer_.Visit(piece);
  return true;
}

void Heap::TraceYoung() {
  Vector<Cell*>& queue = tracer_.young_;
  do {
    while (!queue.empty()) TraceLast(queue);
  } while (TracePieceOfSpan() || tracer_.MarkThoseOnTheirWay(queue));
}

bool Heap::TraceOld(Budget& budget) {
  Vector<Cell*>& queue = tracer_.old_;
  bool has_more = true;
  while (has_more && !budget.is_spent()) {
    const size_t visits_before = tracer_.asked_;
    size_t cells = 0;
    for (; cells < Tracer::kPiece && !queue.empty(); ++cells) TraceLast(queue);
    has_more = !queue.empty() || TracePieceOfSpan() || tracer_.MarkThoseOnTheirWay(queue) ||
               FindMoreOld(budget);
    budget.Spend(cells + tracer_.asked_ - visits_before);
  }
  // The program may free a span, and a minor collection a cell that is on its way.
  while (TracePieceOfSpan()) {
  }
  tracer_.MarkAllOnTheirWay();
  return !has_more;
}

// Visits a little of what waits outside the queue. Returns false if nothing does.
bool Heap::FindMoreOld(Budget& budget) {
  if (!tracer_.stores_.empty()) {
    const auto [store, next] = tracer_.stores_.back();
    tracer_.stores_.back().next += Tracer::kPiece;
    if (next + Tracer::kPiece >= store->capacity()) tracer_.stores_.pop_back();
    store->SetFlag(Cell::kWatched);
    tracer_.Visit(store->map());
    tracer_.Visit(store->values().subspan(next, Tracer::kPiece));
    budget.Spend(Tracer::kPiece / kValuesPerWork);
    return true;
  }
  if (auto* handle = strong_.unseen.First<Persistent>()) {
    tracer_.Visit(handle->value_);
    handle->Join(strong_.old);
    budget.Spend(1);
    return true;
  }
  if (!runtime_.lifetime().Trace(keeper_, kMapsAtOnce)) return false;
  budget.Spend(kMapsAtOnce * kWorkPerMap);
  return true;
}

}  // namespace morphic
