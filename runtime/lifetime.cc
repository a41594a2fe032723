// Marking, releasing and pinning. The sweep is in lifetime_sweep.cc.

#include "morphic/runtime/lifetime.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace morphic {

using internal::MapCell;
using internal::MapKind;
using internal::MapStore;
using internal::RootCell;

namespace {

// So many ids searched for pins, or keys of an owned map, count as one map traced.
constexpr uint32_t kPiece = 64;

}  // namespace

void Lifetime::BeginCollection() {
  MORPHIC_ASSERT(!is_collecting(), "a collection is in progress");
  FinishSweep();
  core_.store.BeginMarking();
  unsought_pins_end_ = pins_ != 0 ? core_.store.end() : 0;
}

void Lifetime::CancelCollection() {
  MORPHIC_ASSERT(is_collecting(), "no collection is in progress");
  core_.store.CancelMarking();
  for (SweepListener* listener = listeners_; listener != nullptr; listener = listener->next_) {
    listener->OnCollectionCancelled();
  }
  unsought_pins_end_ = 0;
}

bool Lifetime::Trace(Collector& collector, size_t max_maps) {
  size_t traced = 0;
  for (; traced < max_maps; ++traced) {
    const MapId map = is_collecting() ? core_.store.Dequeue() : MapId();
    if (!map && !MarkSomePins()) break;
    // It may have been released or retired since it was marked.
    if (core_.store.IsLive(map)) TraceMap(map, collector);
  }
  return traced != 0;
}

bool Lifetime::MarkSomePins() {
  MapStore& store = core_.store;
  uint32_t& end = unsought_pins_end_;
  end = std::min(end, store.end());  // Trim may have lowered it.
  if (end <= 1) return false;
  for (uint32_t left = kPiece; left != 0 && end > 1; --left) {
    const MapId map(--end);
    if (store[map].pins != 0) store.Mark(map);
  }
  return true;
}

void Lifetime::TraceMap(MapId map, Collector& collector) {
  MapStore& store = core_.store;
  const MapCell& cell = store[map];
  const RootCell& root = store.RootOf(cell);
  if (cell.kind == MapKind::kOwned) {
    store.Mark(root.map);
    for (uint32_t left = kPiece; left != 0; --left) {
      const std::optional<Property> next = cell.owned->keys.Next(cell.owned->traced_slots);
      if (!next) return;
      collector.KeepKey(next->key);
    }
    store.MarkAgainIfCollecting(map);
  } else if (cell.parent) {
    store.Mark(cell.parent);
    if (cell.adds_key() && !store.IsReleased(cell.last_property().key)) {
      collector.KeepKey(cell.last_property().key);
    }
  } else {
    collector.KeepRootWord(root.traits.word, root.traits.type);
  }
}

bool Lifetime::TryVisitNewWords(NewWordVisitor& visitor) {
  MapStore& store = core_.store;
  if (!store.options().generational) return false;
  ++sweep_count_;  // Ends the misses in progress, whose answers may hold words that now move.
  SweepTable(store.young_keys(),
             [&](Key key) { return store.IsReleased(key) || !visitor.VisitKey(key); });
  std::erase_if(store.young_roots(), [&](MapId map) {
    RootCell& root = store.RootOf(store[map]);
    return root.released ||
           !visitor.VisitWord(root.traits.word, {WordUse::kRoot, root.traits.type});
  });
  for (SweepListener* listener = listeners_; listener != nullptr; listener = listener->next_) {
    listener->VisitNewWords(visitor);
  }
  return true;
}

void Lifetime::ReleaseOwned(MapId map) {
  core_.owned.Release(map);
  PurgeIfDue();
  core_.notifier.Deliver();
}

void Lifetime::StartCountingReferences() {
  if (MORPHIC_UNLIKELY(!std::exchange(counts_references_, true))) FinishSweep();
}

void Lifetime::ReleaseRoot(Root root) {
  StartCountingReferences();
  RootCell& cell = core_.store.RootOf(core_.store.Live(root.map()));
  cell.released = true;
  core_.store.NoteGarbage(cell.shared_maps);
  PurgeIfDue();
  core_.notifier.Deliver();
}

void Lifetime::ReleaseKey(Key key) {
  StartCountingReferences();
  const bool can_wait = core_.store.NoteReleased(key);
  for (SweepListener* listener = listeners_; listener != nullptr; listener = listener->next_) {
    listener->OnKeyReleased(key);
  }
  if (!can_wait) Purge();
  PurgeIfDue();
  core_.notifier.Deliver();
}

void Lifetime::Pin(MapId map) {
  ++core_.store.Live(map).pins;
  ++pins_;
  Mark(map);
}

void Lifetime::Unpin(MapId map) {
  MORPHIC_ASSERT(core_.store[map].pins != 0, "the map is not pinned");
  --pins_;
  if (--core_.store[map].pins == 0 && !core_.store.IsLive(map)) core_.store.NoteGarbage(1);
}

void Lifetime::AddListener(SweepListener& listener) {
  listener.next_ = listeners_;
  listeners_ = &listener;
}

void Lifetime::RemoveListener(SweepListener& listener) {
  SweepListener** link = &listeners_;
  while (*link != &listener) link = &(*link)->next_;
  *link = listener.next_;
  if (sweep_.listener == &listener) sweep_.listener = listener.next_;
}

}  // namespace morphic
