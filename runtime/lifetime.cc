// Marking, releasing and pinning. The sweep is in lifetime_sweep.cc.

#include "morphic/runtime/lifetime.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace morphic {

using internal::MapCell;
using internal::MapKind;
using internal::MapStore;
using internal::RootCell;

void Lifetime::BeginCollection() {
  MapStore& store = core_.store;
  MORPHIC_ASSERT(!is_collecting(), "a collection is in progress");
  store.set_collecting(true);
  for (uint32_t number = 1; pins_ != 0 && number < store.end(); ++number) {
    if (store[MapId(number)].pins != 0) store.Mark(MapId(number));
  }
}

bool Lifetime::Trace(Collector& collector, size_t max_maps) {
  size_t traced = 0;
  for (; traced < max_maps; ++traced) {
    const MapId map = core_.store.Dequeue();
    if (!map) break;
    // It may have been released or retired since it was marked.
    if (core_.store.IsLive(map)) TraceMap(map, collector);
  }
  return traced != 0;
}

void Lifetime::TraceMap(MapId map, Collector& collector) {
  MapStore& store = core_.store;
  const MapCell& cell = store[map];
  const RootCell& root = store.RootOf(cell);
  if (cell.kind == MapKind::kOwned) {
    store.Mark(root.map);
    while (const std::optional<Property> next = cell.owned->keys.Next(cell.owned->traced_slots)) {
      collector.KeepKey(next->key);
    }
  } else if (cell.parent) {
    store.Mark(cell.parent);
    if (cell.adds_key() && !store.IsReleased(cell.last_property().key)) {
      collector.KeepKey(cell.last_property().key);
    }
  } else {
    collector.KeepRootWord(root.traits.word, root.traits.type);
  }
}

void Lifetime::EndCollection(Collector& collector) {
  MORPHIC_ASSERT(is_collecting(), "no collection is in progress");
  [[maybe_unused]] const bool untraced = Trace(collector);
  MORPHIC_ASSERT(!untraced, "call Trace until it returns false");
  core_.store.set_collecting(false);
  RunSweep(&collector);
  core_.notifier.Deliver();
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

void Lifetime::ReleaseRoot(Root root) {
  RootCell& cell = core_.store.RootOf(core_.store.Live(root.map()));
  cell.released = true;
  core_.store.NoteGarbage(cell.shared_maps);
  PurgeIfDue();
  core_.notifier.Deliver();
}

void Lifetime::ReleaseKey(Key key) {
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
}

}  // namespace morphic
