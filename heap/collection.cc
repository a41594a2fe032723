// The collector. A minor collection marks from the roots and the remembered set, and stops at old
// cells, whose marks stay. A full one unmarks everything first, and also decides which maps die.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"
#include "morphic/runtime/collector.h"
#include "morphic/runtime/events.h"

namespace morphic {

using internal::LargeHeader;

namespace {

// A full collection is due when old cells and tables have grown by what was live, or at least this.
constexpr size_t kMinFullCollectionBytes = size_t{4} << 20;
// A heap of moderate size may grow by up to this much more, which spares a growing program two or
// three markings of all that it has built.
constexpr size_t kMaxExtraBytes = size_t{32} << 20;
constexpr size_t kBytesPerMap = 128;  // With its share of descriptors, records and guards.
constexpr size_t kBytesMarkedPerInterruption = 32;
constexpr size_t kMaxNurseryGrowth = 8;
// A work list longer than this is given back after the collection.
constexpr size_t kKeptWorkList = 4096;

template <typename T>
void ShrinkWorkList(Vector<T>& list) {
  if (list.capacity() > kKeptWorkList) list = Vector<T>(list.get_allocator());
}

}  // namespace

// Treats the runtime's keys and words as Values.
class Heap::WordKeeper final : public Collector, public NewWordVisitor {
 public:
  explicit WordKeeper(Tracer& tracer) : tracer_(tracer) {}

  void KeepKey(Key key) override { tracer_.Visit(key); }
  void KeepRootWord(Word word, uint32_t /*type*/) override { tracer_.Visit(Value::FromBits(word)); }
  bool IsKeyLive(Key key) override { return IsLive(Value::FromBits(key.word())); }
  bool IsWordLive(Word& word, WordUse /*use*/) override { return IsLive(Value::FromBits(word)); }

  // Whatever survives is old.
  bool VisitKey(Key key) override {
    KeepKey(key);
    return false;
  }
  bool VisitWord(Word& word, WordUse use) override {
    KeepRootWord(word, use.detail);
    return false;
  }

  bool IsLive(Value value) const {
    return !value.is_cell() || value.as_cell() == nullptr || tracer_.IsMarked(*value.as_cell());
  }

 private:
  Tracer& tracer_;
};

void Heap::Collect(bool full) {
  MORPHIC_ASSERT(!is_collecting_, "a finaliser or a trace function collects");
  Notifier& notifier = runtime_.notifier();
  {
    const Notifier::Pause pause(notifier);
    Lifetime& lifetime = runtime_.lifetime();
    WordKeeper keeper(tracer_);
    const size_t old_bytes_before = tracer_.marked_bytes_;
    const size_t young_bytes = YoungBytes();
    is_collecting_ = true;

    small_.EndRuns();
    TraceDirtyCards(/*discard=*/full);
    MarkRoots(full);
    if (!full) lifetime.VisitNewWords(keeper).IgnoreError();  // The constructor has checked.
    do {
      Drain();
    } while (full && lifetime.Trace(keeper));

    ClearDeadWeakHandles(full);
    if (full) lifetime.EndCollection(keeper);
    RunFinalisers(full);
    small_.Sweep(full, /*poison=*/options_.stress);
    large_.Sweep(full, [&](const Cell& cell) { return tracer_.IsMarked(cell); });
    ShrinkWorkList(tracer_.cells_);
    ShrinkWorkList(tracer_.spans_);
    ++(full ? full_collections_ : minor_collections_);
    Pace(full, young_bytes, full ? 0 : tracer_.marked_bytes_ - old_bytes_before);
    if (full) small_.Trim(nursery_bytes_ + full_collection_pressure_ - Pressure());

    providers_.ForEach<RootProvider>([&](RootProvider& provider) { provider.OnCollected(full); });
    is_collecting_ = false;
    notifier.Post(HeapCollected{full, tracer_.marked_bytes_});
  }
  notifier.DeliverEvents();
}

// Free blocks count against the limit, and are of no use to a table or a large cell.
void Heap::CollectAtLimit() {
  CollectFull();
  small_.Trim(0);
}

// Dead old cells also cut the runs of the blocks that young cells use. A full collection is due
// when going round them has cost as much as it would.
bool Heap::IsFullCollectionDue() const {
  return Pressure() + kBytesMarkedPerInterruption * small_.interruptions() >=
         full_collection_pressure_;
}

// Old cells, and everything that is not a cell: maps and tables die only through collections too.
// The room that dead ones have left does not count, or it would put off each full collection for
// longer than the last.
size_t Heap::Pressure() const {
  const Memory& memory = runtime_.memory();
  return tracer_.marked_bytes_ + memory.bytes_held() - memory.bytes_idle() -
         cell_account_.bytes_held();
}

void Heap::Pace(bool full, size_t young_bytes, size_t promoted_bytes) {
  if (full) {
    // The runtime's hash tables stay as large as the garbage made them, so they do not count as
    // live.
    const size_t live =
        tracer_.marked_bytes_ + account_.bytes_held() + kBytesPerMap * runtime_.maps().size();
    full_collection_pressure_ =
        Pressure() + std::max(live + std::min(live, kMaxExtraBytes), kMinFullCollectionBytes);
  } else if (promoted_bytes > young_bytes / 8) {
    nursery_bytes_ = std::min(2 * nursery_bytes_, kMaxNurseryGrowth * options_.nursery_bytes);
  } else if (promoted_bytes < young_bytes / 64) {
    nursery_bytes_ = std::max(nursery_bytes_ / 2, options_.nursery_bytes);
  }
  young_large_bytes_ = 0;
  pressure_at_last_collection_ = Pressure();
}

Cell* Heap::FindCell(uintptr_t address) const {
  Cell* cell = small_.Find(address);
  return cell != nullptr ? cell : large_.Find(address);
}

void Heap::MarkRoots(bool full) {
  // The marks say which cells are in use, so the stack is read before a full collection clears
  // them.
  Vector<Cell*>& queue = tracer_.cells_;
  if (full) queue.clear();
  stack_.ForEachWord([&](uintptr_t word) {
    if (!Value::FromBits(word & ~uintptr_t{7}).is_cell() || word < internal::Block::kBytes) return;
    Cell* const inside = FindCell(word);
    // A pointer just past a cell keeps it too.
    const bool may_end_one =
        word % alignof(Cell) == 0 && (inside == nullptr || WordOf(inside) == word);
    Cell* const before = may_end_one ? FindCell(word - 1) : nullptr;
    for (Cell* cell : {inside, before}) {
      if (cell != nullptr && full) queue.push_back(cell);
      if (!full) tracer_.Visit(cell);
    }
  });
  if (full) {
    const Vector<Cell*> on_stack = std::exchange(queue, Vector<Cell*>(account_));
    tracer_.colour_ ^= Cell::kColour;
    tracer_.marked_bytes_ = 0;
    small_.ClearMarks();
    runtime_.lifetime().BeginCollection();
    for (Cell* cell : on_stack) tracer_.Visit(cell);
    strong_.old.ForEach<Persistent>([&](Persistent& handle) { tracer_.Visit(handle.value_); });
  }
  strong_.young.ForEach<Persistent>([&](Persistent& handle) {
    tracer_.Visit(handle.value_);
    handle.Join(strong_.old);
  });
  providers_.ForEach<RootProvider>([&](RootProvider& provider) { provider.TraceRoots(tracer_); });
}

void Heap::Drain() {
  for (;;) {
    while (!tracer_.cells_.empty()) {
      Cell& cell = *tracer_.cells_.back();
      tracer_.cells_.pop_back();
      cell.SetFlag(Cell::kWatched);
      tracer_.Visit(cell.map());
      TraceCell(cell);
    }
    if (tracer_.spans_.empty()) {
      if (!tracer_.MarkThoseOnTheirWay()) return;
      continue;
    }
    absl::Span<const Value>& rest = tracer_.spans_.back();
    const absl::Span<const Value> piece = rest.subspan(0, Tracer::kPiece);
    rest.remove_prefix(piece.size());
    if (rest.empty()) tracer_.spans_.pop_back();
    tracer_.Visit(piece);
  }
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

void Heap::TraceDirtyCards(bool discard) {
  constexpr size_t kCardItems = LargeHeader::kCardBytes / sizeof(Value);
  for (Store* store : dirty_stores_) {
    LargeHeader& header = LargeHeader::Of(*store);
    const absl::Span<const Value> items = store->values();
    const absl::Span<uint8_t> cards = header.cards();
    for (uint8_t* card = cards.begin();
         (card = static_cast<uint8_t*>(std::memchr(card, 1, cards.end() - card))) != nullptr;) {
      *card = 0;
      if (!discard) tracer_.Visit(items.subspan((card - cards.begin()) * kCardItems, kCardItems));
    }
    header.has_dirty_cards = false;
  }
  dirty_stores_.clear();
}

void Heap::ClearDeadWeakHandles(bool full) {
  const WordKeeper keeper(tracer_);
  const auto clear_if_dead = [&](Weak& handle) {
    if (!keeper.IsLive(handle.value_)) handle.value_ = Value();
  };
  if (full) weak_.old.ForEach<Weak>(clear_if_dead);
  weak_.young.ForEach<Weak>([&](Weak& handle) {
    clear_if_dead(handle);
    handle.Join(weak_.old);
  });
}

void Heap::RunFinalisers(bool full) {
  size_t kept = full ? 0 : old_finalisable_;
  for (size_t i = kept; i < finalisable_.size(); ++i) {
    Cell* cell = finalisable_[i];
    if (tracer_.IsMarked(*cell)) {
      finalisable_[kept++] = cell;
    } else {
      Info(cell->type()).finalise(*cell);
    }
  }
  finalisable_.resize(kept);
  old_finalisable_ = kept;
}

}  // namespace morphic
