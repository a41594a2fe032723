// The sweep that ends a full collection, and is the whole of a purge: decide which maps die, have
// every table forget them, and only then free their ids.
//
// Between its slices, no object has a doomed map and none can come by one: lookups pass over a
// transition that leads to one, and PrepareSweep has dropped the cached adds that do.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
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

// Freeing a map usually frees memory too.
constexpr size_t kWorkPerDeadMap = 8;

}  // namespace

void Lifetime::EndCollection(Collector& collector) {
  EndMarking(collector);
  FinishSweep();
  core_.notifier.Deliver();
}

bool Lifetime::PrepareSweep(Collector& collector, Budget& budget) {
  MORPHIC_ASSERT(is_collecting(), "no collection is in progress");
  const Sweep sweep(core_.store, &collector);
  for (SweepListener* listener = listeners_; listener != nullptr; listener = listener->next_) {
    if (!listener->PrepareSweep(sweep, budget)) return false;
  }
  return true;
}

void Lifetime::BeginSweep(Collector& collector) {
  // A released key's word may name a new key at any moment, so no verdict on it would last.
  if (counts_references_) return EndCollection(collector);
  Budget unlimited = Budget::Unlimited();
  PrepareSweep(collector, unlimited);
  EndMarking(collector);
  core_.notifier.Deliver();
}

bool Lifetime::ContinueSweep(Budget& budget) {
  const bool is_done = SweepSome(budget);
  core_.notifier.Deliver();
  return is_done;
}

void Lifetime::Purge() {
  FinishSweep();
  GiveVerdicts(nullptr);
  FinishSweep();
}

void Lifetime::Trim() {
  FinishSweep();
  for (SweepListener* listener = listeners_; listener != nullptr; listener = listener->next_) {
    listener->Trim();
  }
  core_.tree.Trim();
  core_.store.Trim();
  core_.graph.Trim();
}

void Lifetime::EndMarking(Collector& collector) {
  MORPHIC_ASSERT(is_collecting(), "no collection is in progress");
  [[maybe_unused]] const bool untraced = Trace(collector);
  MORPHIC_ASSERT(!untraced, "call Trace until it returns false");
  core_.store.EndMarking();
  GiveVerdicts(&collector);
}

void Lifetime::GiveVerdicts(Collector* collector) {
  MapStore& store = core_.store;
  const Sweep sweep(store, collector);
  sweep_ = {.stage = Stage::kHolders,
            .collector = collector,
            .end = store.end(),
            .maps_made = store.BeginSweep(),
            .cost = store.end(),
            .listener = listeners_};
  ++sweep_count_;

  // Otherwise the marks are the verdicts.
  if (!sweep.is_full() || counts_references_) {
    for (uint32_t number = 1; number < sweep_.end; ++number) Decide(MapId(number));
    for (uint32_t number = 1; pins_ != 0 && number < sweep_.end; ++number) {
      if (store[MapId(number)].pins != 0) Spare(MapId(number));
    }
    store.DropDyingFromQueue();
  }
  SweepTable(store.young_keys(), [&](Key key) { return !sweep.IsLive(key); });
  std::erase_if(store.young_roots(), [&](MapId map) { return !sweep.IsLive(map); });
  for (SweepListener* listener = listeners_; listener != nullptr; listener = listener->next_) {
    sweep_.cost += listener->OnSweep(sweep);
  }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than a shared map has keys.
Fate Lifetime::Decide(MapId map) {
  MapStore& store = core_.store;
  MapCell& cell = store[map];
  if (cell.kind == MapKind::kFree || cell.fate != Fate::kUndecided) return cell.fate;

  bool dies = cell.kind == MapKind::kRetired || store.RootOf(cell).released;
  dies = dies || store.IsDoomed(cell);
  dies = dies || (cell.adds_key() && store.IsReleased(cell.last_property().key));
  dies = dies || (cell.parent && store[cell.parent].fate != Fate::kLives &&
                  Decide(cell.parent) == Fate::kDies);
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

void Lifetime::FinishSweep() {
  Budget unlimited = Budget::Unlimited();
  SweepSome(unlimited);
}

bool Lifetime::SweepSome(Budget& budget) {
  if (!is_sweeping()) return true;
  const Sweep sweep(core_.store, sweep_.collector);
  ++sweep_count_;
  const auto finish = [&](Stage stage, auto work) {
    if (sweep_.stage == stage && work()) sweep_.stage = Stage(static_cast<uint8_t>(stage) + 1);
  };
  finish(Stage::kHolders, [&] { return ReleaseDeadHolders(budget); });
  finish(Stage::kListeners, [&] { return SweepListeners(sweep, budget); });
  finish(Stage::kTransitions, [&] { return core_.tree.Sweep(budget); });
  if (sweep_.stage != Stage::kMaps || !FreeDeadMaps(sweep, budget)) return false;

  MapStore& store = core_.store;
  sweep_.stage = Stage::kNone;
  store.EndSweep(sweep_.maps_made, sweep_.maps_freed);
  purge_batch_ = std::max<size_t>(store.options().min_purge_batch,
                                  (sweep_.cost + core_.tree.edge_count()) / kCostPerGarbage);
  core_.notifier.Post(Collected{sweep.is_full(), sweep_.maps_freed, store.size()});
  return true;
}

// They fire their guards first, so that the caches find those records stale.
bool Lifetime::ReleaseDeadHolders(Budget& budget) {
  MapStore& store = core_.store;
  for (uint32_t number = sweep_.cursor; number < sweep_.end; ++number, budget.Spend(1)) {
    if (budget.is_spent()) {
      sweep_.cursor = number;
      return false;
    }
    const MapCell& cell = store[MapId(number)];
    if (cell.kind == MapKind::kOwned && store.IsDoomed(cell)) {
      core_.owned.Release(MapId(number));
      budget.Spend(kWorkPerDeadMap);
    }
    // A root learns its hint again from the maps that live.
    if (cell.kind == MapKind::kShared && !cell.parent) store.RootOf(cell).slot_hint = 0;
  }
  sweep_.cursor = sweep_.end - 1;
  return true;
}

bool Lifetime::SweepListeners(const Sweep& sweep, Budget& budget) {
  for (; sweep_.listener != nullptr; sweep_.listener = sweep_.listener->next_) {
    const std::optional<size_t> entries = sweep_.listener->ContinueSweep(sweep, budget);
    if (!entries) return false;
    sweep_.cost += *entries;
  }
  return true;
}

// Downwards, so that the lowest ids are used again first.
bool Lifetime::FreeDeadMaps(const Sweep& sweep, Budget& budget) {
  MapStore& store = core_.store;
  uint32_t number = sweep_.cursor;
  for (; number != 0 && !budget.is_spent(); --number, budget.Spend(1)) {
    const MapId map(number);
    const MapCell& cell = store[map];
    if (cell.kind == MapKind::kFree) continue;
    if (!store.IsDoomed(cell)) {
      TidyLiveMap(map, sweep, budget);
      continue;
    }
    if (cell.parent && store[cell.parent].first_child == map) store[cell.parent].first_child = {};
    store.Free(map);
    ++sweep_.maps_freed;
    budget.Spend(kWorkPerDeadMap);
  }
  sweep_.cursor = number;
  if (number != 0) return false;

  // An owned map that took a fresh id between slices may have slipped behind the cursor.
  while (const MapId map = sweep.is_full() ? store.Dequeue() : MapId()) {
    TidyLiveMap(map, sweep, budget);
  }
  return true;
}

// Readies a surviving map for the next sweep.
void Lifetime::TidyLiveMap(MapId map, const Sweep& sweep, Budget& budget) {
  MapStore& store = core_.store;
  MapCell& cell = store[map];
  cell.fate = Fate::kUndecided;
  if (sweep.is_full()) store.SetMarked(cell);  // One that a pin has spared may not be.
  if (cell.kind == MapKind::kOwned) {
    if (sweep.is_full()) cell.owned->traced_slots = 0;
    const size_t watches = core_.owned.SweepWatches(map, sweep);
    sweep_.cost += watches;
    budget.Spend(watches);
  } else if (cell.kind == MapKind::kShared) {
    store.NoteSlotsUsed(cell);
    if (RootCell& root = store.RootOf(cell); !cell.parent && !root.released) {
      if (root.sharing_back_off != 0) --root.sharing_back_off;
      sweep.IsLive(root.traits.word, {WordUse::kRoot, root.traits.type});
    }
  }
}

}  // namespace morphic
