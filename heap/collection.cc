// The collections. A minor one marks from the roots and the remembered set, and frees the young
// cells that it did not reach. A full one goes through these phases, in slices, while the program
// and its minor collections run in between:
//
//   marking     until the roots, marked once more, lead to nothing new. Then white is dead.
//   tables      weak handles, caches, maps and interned strings forget the dead; finalisers run.
//   cells       only now, since the tables read dead cells, their memory is freed.

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"
#include "morphic/runtime/events.h"

namespace morphic {
namespace {

constexpr size_t kBytesPerMap = 128;  // With its share of descriptors, records and guards.
// A finaliser usually frees memory.
constexpr size_t kWorkPerFinaliser = 32;
// A work list longer than this is given back after the collection.
constexpr size_t kKeptWorkList = 4096;

template <typename T>
void ShrinkWorkList(Vector<T>& list) {
  if (list.capacity() > kKeptWorkList) list = Vector<T>(list.get_allocator());
}

}  // namespace

void Heap::CollectMinor() {
  Pause(/*is_idle=*/false, [&] { CollectYoung(); });
}

void Heap::CollectFull() {
  Pause(/*is_idle=*/false, [&] { CollectAtOnce(/*keeps_room=*/true); });
}

// Free blocks count against the limit, and are of no use to a table or a large cell.
void Heap::CollectAtLimit() {
  Pause(/*is_idle=*/false, [&] { CollectAtOnce(/*keeps_room=*/false); });
}

bool Heap::CollectSlice(size_t work) {
  Pause(/*is_idle=*/false, [&] {
    if (phase_ == Phase::kNone) BeginFull(/*keeps_room=*/true);
    Advance(work);
  });
  return phase_ == Phase::kNone;
}

void Heap::Pause(bool is_idle, absl::FunctionRef<void()> work) {
  MORPHIC_ASSERT(!is_collecting_, "a finaliser or a trace function collects");
  Notifier& notifier = runtime_.notifier();
  {
    const Notifier::Pause holding(notifier);
    notifier.PostDetail(PauseBegan{});
    const Clock::time_point start = Clock::now();
    const std::chrono::nanoseconds full_time_before = stats_.full_time;
    is_collecting_ = true;
    work();
    if (const std::optional<bool> full = std::exchange(unreported_, std::nullopt)) {
      providers_.ForEach<RootProvider>([&](RootProvider& roots) { roots.OnCollected(*full); });
    }
    is_collecting_ = false;
    pacer_.NotePauseEnded(Pressure());

    const HeapPaused pause = {Clock::now() - start, stats_.full_time - full_time_before, is_idle};
    if (is_idle) stats_.idle_full_time += pause.on_full_collection;
    if (!is_idle) stats_.pauses.Add(pause.duration);
    notifier.Post(pause);
  }
  notifier.DeliverEvents();
}

void Heap::CollectYoung() {
  const size_t old_bytes_before = tracer_.old_bytes_;
  const size_t young_bytes = YoungBytes();
  const size_t remembered = tracer_.young_.size() + dirty_lines_;
  small_.EndRuns();
  TraceDirtyCards(/*discard=*/false);
  MarkRoots();
  runtime_.lifetime().VisitNewWords(keeper_).IgnoreError();  // The constructor has checked.
  TraceYoung();
  ClearYoungWeakHandles();
  SweepYoung();

  Owe(pacer_.NoteMinor(young_bytes, tracer_.old_bytes_ - old_bytes_before, remembered, Pressure()));
  ++stats_.minor_collections;
  unreported_ = unreported_.value_or(false);
  runtime_.notifier().Post(HeapCollected{false, tracer_.old_bytes_});
}

void Heap::ClearYoungWeakHandles() {
  weak_.young.ForEach<Weak>([&](Weak& handle) {
    const Cell* cell = handle.value_.is_cell() ? handle.value_.as_cell() : nullptr;
    if (cell != nullptr && Tracer::IsYoung(*cell)) handle.value_ = Value();
    handle.Join(weak_.old);
  });
}

void Heap::SweepYoung() {
  for (size_t i = old_finalisable_; i < finalisable_.size(); ++i) {
    Cell& cell = *finalisable_[i];
    if (Tracer::IsYoung(cell)) {
      Info(cell.type()).finalise(cell);
    } else {
      finalisable_[old_finalisable_++] = &cell;
    }
  }
  finalisable_.resize(old_finalisable_);
  quiet_.NoteAllocated(YoungBytes() - std::exchange(young_bytes_noted_, 0));
  small_.SweepYoung();
  large_.SweepYoung(Tracer::IsYoung);
  young_large_bytes_ = 0;
  ShrinkWorkList(tracer_.young_);
  ShrinkWorkList(tracer_.spans_);
}

// Exact, as a collection in slices is not: it keeps nothing for having been reachable earlier.
void Heap::CollectAtOnce(bool keeps_room) {
  if (phase_ != Phase::kNone) Advance(SIZE_MAX);
  const Clock::time_point start = Clock::now();
  small_.EndRuns();
  TraceDirtyCards(/*discard=*/true);
  tracer_.young_.clear();
  BeginMarking(keeps_room);
  MarkRoots();
  Budget unlimited = Budget::Unlimited();
  do {
    TraceYoung();
    TraceOld(unlimited);
  } while (!tracer_.young_.empty());

  ClearYoungWeakHandles();
  EndMarking();
  internal::WordKeeper exact(tracer_, /*spares_young=*/false);
  runtime_.lifetime().EndCollection(exact);
  SweepYoung();
  stats_.full_time += Clock::now() - start;
  Advance(SIZE_MAX);
}

void Heap::BeginFull(bool keeps_room) {
  BeginMarking(keeps_room);
  CollectYoung();
}

void Heap::BeginMarking(bool keeps_room) {
  phase_ = Phase::kMarking;
  keeps_room_ = keeps_room;
  has_converged_ = false;
  pacer_.NoteMarkingBegun(FullPressure());
  tracer_.colour_ = tracer_.white();
  tracer_.marked_bytes_ = 0;
  strong_.unseen.TakeAll(strong_.old);
  runtime_.lifetime().BeginCollection();
}

void Heap::Advance(size_t work) {
  const Clock::time_point start = Clock::now();
  Budget budget(work);
  if (phase_ == Phase::kMarking && MarkSome(budget)) {
    pacer_.NoteMarkingEnded(FullPressure());
    EndMarking();
    runtime_.lifetime().BeginSweep(keeper_);
  }
  if (phase_ == Phase::kSweepingTables && SweepTables(budget)) BeginSweepingCells();
  if (phase_ == Phase::kSweepingCells && SweepCells(budget)) EndFull();
  pacer_.Pay(budget.spent());
  stats_.full_time += Clock::now() - start;
}

// Returns true only straight after the roots were marked, since nothing tells of a change to them.
bool Heap::MarkSome(Budget& budget) {
  Lifetime& lifetime = runtime_.lifetime();
  if (!TraceOld(budget) || (has_converged_ && !lifetime.PrepareSweep(keeper_, budget))) {
    return false;
  }
  CollectYoung();
  // What is white can only get less, so one day this has nothing to do, and fits any budget.
  Budget rest(std::max(budget.left(), Tracer::kPiece));
  const bool is_traced = TraceOld(rest) && tracer_.young_.empty();
  budget.Spend(rest.spent());
  if (!is_traced) return false;
  has_converged_ = true;
  return lifetime.PrepareSweep(keeper_, budget);
}

void Heap::EndMarking() {
  phase_ = Phase::kSweepingTables;
  tracer_.old_bytes_ = tracer_.marked_bytes_;
  weak_.unseen.TakeAll(weak_.old);
  unswept_finalisable_ = SIZE_MAX;
  unreported_ = true;
  ShrinkWorkList(tracer_.old_);
  ShrinkWorkList(tracer_.stores_);
}

bool Heap::SweepTables(Budget& budget) {
  while (auto* handle = weak_.unseen.First<Weak>()) {
    if (budget.is_spent()) return false;
    budget.Spend(2);
    handle->value_ = handle->get();
    handle->Join(weak_.old);
  }
  return runtime_.lifetime().ContinueSweep(budget) && RunFinalisers(budget);
}

bool Heap::RunFinalisers(Budget& budget) {
  unswept_finalisable_ = std::min(unswept_finalisable_, old_finalisable_);
  for (; unswept_finalisable_ != 0; budget.Spend(2)) {
    if (budget.is_spent()) return false;
    Cell*& place = finalisable_[--unswept_finalisable_];
    if (!tracer_.IsWhite(*place)) continue;
    Info(place->type()).finalise(*place);
    budget.Spend(kWorkPerFinaliser);
    // The last old one takes its place, and the last young one that one's.
    place = finalisable_[--old_finalisable_];
    finalisable_[old_finalisable_] = finalisable_.back();
    finalisable_.pop_back();
  }
  return true;
}

void Heap::BeginSweepingCells() {
  phase_ = Phase::kSweepingCells;
  // The runtime's hash tables stay as large as the garbage made them, so they do not count as live.
  pacer_.NoteFull(
      tracer_.old_bytes_ + account_.bytes_held() + kBytesPerMap * runtime_.maps().size(),
      Pressure());
  small_.BeginSweep(tracer_.white(), keeps_room_ ? pacer_.bytes_to_keep() : 0);
  large_.BeginSweep();
}

bool Heap::SweepCells(Budget& budget) {
  return small_.Sweep(budget) &&
         large_.Sweep(budget, [&](const Cell& cell) { return tracer_.IsWhite(cell); });
}

void Heap::EndFull() {
  phase_ = Phase::kNone;
  pacer_.Forgive();
  ++stats_.full_collections;
  runtime_.notifier().Post(HeapCollected{true, tracer_.old_bytes_});
}

}  // namespace morphic
