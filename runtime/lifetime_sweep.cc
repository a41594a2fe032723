// The sweep that ends a full collection, and is the whole of a purge: decide which maps die, have
// every table forget them, and only then free their ids.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "morphic/runtime/events.h"
#include "morphic/runtime/lifetime.h"

namespace morphic {

using internal::Fate;
using internal::MapCell;
using internal::MapKind;
using internal::MapStore;
using internal::RootCell;

namespace {

// A purge visits everything, so it waits for garbage of this fraction of that.
constexpr size_t kCostPerGarbage = 4;

}  // namespace

void Lifetime::RunSweep(Collector* collector) {
  MapStore& store = core_.store;
  const Sweep sweep(store, collector);
  const uint32_t end = store.end();
  const size_t maps_before = store.size();
  ++sweep_count_;

  for (uint32_t number = 1; number < end; ++number) Decide(MapId(number), sweep.is_full());
  for (uint32_t number = 1; pins_ != 0 && number < end; ++number) {
    if (store[MapId(number)].pins != 0) Spare(MapId(number));
  }
  // Dead holders fire their guards first, so that the caches find those records stale.
  for (uint32_t number = 1; number < end; ++number) {
    const MapCell& cell = store[MapId(number)];
    if (cell.kind == MapKind::kOwned && cell.fate == Fate::kDies)
      core_.owned.Release(MapId(number));
  }

  size_t cost = end;
  for (SweepListener* listener = listeners_; listener != nullptr; listener = listener->next_) {
    cost += listener->OnSweep(sweep);
  }
  core_.tree.Sweep();
  store.DropDyingFromQueue();
  SweepTable(store.young_keys(), [&](Key key) { return !sweep.IsLive(key); });
  std::erase_if(store.young_roots(), [&](MapId map) { return !sweep.IsLive(map); });

  // Downwards, so that the lowest ids are used again first.
  for (uint32_t number = end - 1; number != 0; --number) {
    const MapId map(number);
    const MapCell& cell = store[map];
    if (cell.fate == Fate::kLives) cost += TidyLiveMap(map, sweep);
    if (cell.fate != Fate::kDies) continue;
    if (cell.parent && store[cell.parent].first_child == map) store[cell.parent].first_child = {};
    store.Free(map);
  }

  store.EndSweep(maps_before - store.size());
  cost += core_.tree.edge_count();
  purge_batch_ = std::max<size_t>(store.options().min_purge_batch, cost / kCostPerGarbage);
  core_.notifier.Post(Collected{sweep.is_full(), maps_before - store.size(), store.size()});
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a shared map has keys.
Fate Lifetime::Decide(MapId map, bool full) {
  MapStore& store = core_.store;
  MapCell& cell = store[map];
  if (cell.kind == MapKind::kFree || cell.fate != Fate::kUndecided) return cell.fate;

  bool dies = cell.kind == MapKind::kRetired || store.RootOf(cell).released;
  dies = dies || (full && !cell.marked);
  dies = dies || (cell.adds_key() && store.IsReleased(cell.last_property().key));
  dies = dies || (cell.parent && store[cell.parent].fate != Fate::kLives &&
                  Decide(cell.parent, full) == Fate::kDies);
  // A root learns its hint again from the maps that live.
  if (cell.kind == MapKind::kShared && !cell.parent) store.RootOf(cell).slot_hint = 0;
  cell.fate = dies ? Fate::kDies : Fate::kLives;
  return cell.fate;
}

void Lifetime::Spare(MapId map) {
  MapStore& store = core_.store;
  if (store[map].kind == MapKind::kOwned) {
    store[map].fate = Fate::kLives;
    map = store.RootOf(store[map]).map;
  }
  for (; map; map = store[map].parent) store[map].fate = Fate::kLives;
}

// Readies a surviving map for the next sweep, and returns what it will add to that sweep's cost.
size_t Lifetime::TidyLiveMap(MapId map, const Sweep& sweep) {
  MapStore& store = core_.store;
  MapCell& cell = store[map];
  cell.fate = Fate::kUndecided;
  if (sweep.is_full()) cell.marked = false;
  if (cell.kind == MapKind::kOwned) {
    if (sweep.is_full()) cell.owned->traced_slots = 0;
    return core_.owned.SweepWatches(map, sweep);
  }
  if (cell.kind == MapKind::kRetired) return 0;

  store.NoteSlotsUsed(cell);
  if (RootCell& root = store.RootOf(cell); !cell.parent && !root.released) {
    if (root.sharing_back_off != 0) --root.sharing_back_off;
    sweep.IsLive(root.traits.word, {WordUse::kRoot, root.traits.type});
  }
  return 0;
}

}  // namespace morphic
