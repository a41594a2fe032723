#include "morphic/runtime/internal/owned_maps.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

namespace morphic::internal {
namespace {

// An owned map is shared again at a quarter of the size that made it owned, so that an object
// whose size wavers does not go back and forth.
constexpr uint32_t kSharingDivisor = 4;

// The first wait is longer than the run of deletions that makes a map owned.
constexpr uint32_t kFirstWait = 16;
constexpr uint8_t kMaxBackOff = 10;

// Holes are closed when two slots in three are holes, which costs half a move per deletion.
// A holder waits longer, because a key that moves must be looked up again by all who inherit it.
bool IsSparse(const OwnedMap& owned) {
  const uint32_t slack = owned.is_holder ? 256 : 8;
  return owned.keys.slot_count() > 3 * owned.keys.size() + slack;
}

}  // namespace

Result<MapId> OwnedMaps::Copy(MapId map) {
  if (const Error error = store_.Reserve(); error != Error::kNone) return error;
  const MapCell& source = store_[map];
  auto* owned = store_.account().TryNew<OwnedMap>(store_.account());
  if (owned == nullptr) return Error::kOutOfMemory;

  bool copied = source.kind != MapKind::kOwned || owned->keys.CopyFrom(source.owned->keys);
  for (uint32_t i = 0; copied && i < source.key_count; ++i) {
    const Property property = source.descriptors->At(i);
    copied = owned->keys.Append(property.key, property.attributes);
  }
  if (!copied) {
    store_.account().Delete(owned);
    return Error::kOutOfMemory;
  }
  const MapId copy = store_.New(MapKind::kOwned, source.root, map);
  store_[copy].owned = owned;
  store_[copy].integrity = source.integrity;
  return copy;
}

void OwnedMaps::BackOff(MapId map) {
  uint8_t& back_off = store_.RootOf(store_[map]).sharing_back_off;
  store_[map].owned->deletions_before_sharing = kFirstWait << back_off;
  if (back_off < kMaxBackOff) ++back_off;
}

Error OwnedMaps::MakeHolder(MapId& map) {
  if (store_.Live(map).kind == MapKind::kShared) {
    const Result<MapId> copy = Copy(map);
    if (!copy.ok()) return copy.error();
    map = *copy;
  } else if (const OwnedMap& owned = *store_[map].owned;
             !owned.is_holder && owned.has_store_handlers) {
    // Those handlers have no guard that could retire them.
    if (const Error error = store_.Reserve(); error != Error::kNone) return error;
    Renew(map);
  }
  store_[map].owned->is_holder = true;
  return Error::kNone;
}

void OwnedMaps::Release(MapId map) {
  CloseView(map);
  OwnedMap* owned = store_[map].owned;
  for (auto& [key, watch] : owned->watches) ReleaseGuards(map, key, watch);
  graph_.Release(owned->parent_guard, {GuardScope::kParent, map});
  graph_.Release(owned->indices_guard, {GuardScope::kIndices, map});
  graph_.Release(owned->key_set_guard, {GuardScope::kKeySet, map});
  store_.account().Delete(owned);
  store_.Retire(map);
}

Error OwnedMaps::Apply(MapId& map, const Edit& edit, Vector<SlotMove>& moves) {
  CloseView(map);
  ++store_[map].owned->version;
  switch (edit.kind) {
    case Edit::kAdd:
      return Add(map, edit);
    case Edit::kDelete:
      return Delete(map, edit, moves);
    case Edit::kSetAttributes:
      return SetAttributes(map, edit);
    default:
      return ApplyToAll(map, edit);
  }
}

void OwnedMaps::Overwrite(MapId map, Key key) {
  Watch* watch = store_[map].owned->FindWatch(key);
  if (watch == nullptr || !graph_.HasDependents(watch->value_guard)) return;
  if (watch->overwrites < std::numeric_limits<uint8_t>::max()) ++watch->overwrites;
  graph_.Fire(watch->value_guard, {GuardScope::kValue, map, key});
}

Watch* OwnedMaps::EnsureWatch(MapId map, Key key) {
  CloseView(map);
  OwnedMap& owned = *store_[map].owned;
  if (!store_.Adopt(key)) return nullptr;
  return CanInsert(owned.watches) ? &owned.watches[key] : owned.FindWatch(key);
}

bool OwnedMaps::RelyOn(MapId map, Key key, bool is_store) {
  Watch* watch = EnsureWatch(map, key);
  if (watch == nullptr) return false;
  OwnedMap& owned = *store_[map].owned;
  watch->relied_on_in = owned.generation;
  owned.is_relied_on = true;
  owned.has_store_handlers = owned.has_store_handlers || is_store;
  return true;
}

bool OwnedMaps::IsValueWatched(MapId map, Key key) const {
  const Watch* watch = store_[map].owned->FindWatch(key);
  return watch != nullptr && graph_.HasDependents(watch->value_guard);
}

size_t OwnedMaps::SweepWatches(MapId map, const Sweep& sweep) {
  OwnedMap& owned = *store_[map].owned;
  SweepTable(owned.watches, [&](auto& entry) {
    auto& [key, watch] = entry;
    const bool needed = owned.IsReliedOn(&watch) || graph_.HasDependents(watch.key_guard) ||
                        graph_.HasDependents(watch.value_guard) ||
                        graph_.HasDependents(watch.store_guard) ||
                        (watch.overwrites != 0 && owned.keys.Find(key));
    if (needed && sweep.IsLive(key)) return false;
    ReleaseGuards(map, key, watch);
    return true;
  });
  return owned.watches.size();
}

Error OwnedMaps::Add(MapId& map, const Edit& edit) {
  OwnedMap& owned = *store_[map].owned;
  const Watch* watch = owned.FindWatch(edit.key);
  const bool renew = owned.IsReliedOn(watch);
  if (const Error error = ReserveIf(renew); error != Error::kNone) return error;
  if (!store_.Adopt(edit.key) || !owned.keys.Append(edit.key, edit.attributes)) {
    return Error::kOutOfMemory;
  }
  if (renew) Renew(map);
  FireKey(map, edit.key, watch);
  FireKeySet(map);
  return Error::kNone;
}

Error OwnedMaps::Delete(MapId& map, const Edit& edit, Vector<SlotMove>& moves) {
  if (TryToShare(map, edit.slot, moves)) return Error::kNone;

  OwnedMap& owned = *store_[map].owned;
  const Watch* watch = owned.FindWatch(edit.key);
  const bool renew = owned.IsReliedOn(watch);
  if (const Error error = ReserveIf(renew); error != Error::kNone) return error;
  if (renew) Renew(map);
  owned.keys.Erase(edit.key, edit.slot);
  owned.traced_slots = std::min(owned.traced_slots, owned.keys.slot_count());
  FireKey(map, edit.key, watch);
  FireKeySet(map);
  if (IsSparse(owned)) CloseHoles(map, moves);
  return Error::kNone;
}

Error OwnedMaps::SetAttributes(MapId& map, const Edit& edit) {
  OwnedMap& owned = *store_[map].owned;
  const Watch* watch = owned.FindWatch(edit.key);
  const bool renew = owned.IsReliedOn(watch);
  if (const Error error = ReserveIf(renew); error != Error::kNone) return error;
  if (renew) Renew(map);
  const bool was_hidden = HasAny(owned.keys.Find(edit.key).attributes(), Attributes::kHidden);
  owned.keys.SetAttributes(edit.slot, edit.attributes);
  FireKey(map, edit.key, watch);
  if (was_hidden != HasAny(edit.attributes, Attributes::kHidden)) FireKeySet(map);
  return Error::kNone;
}

Error OwnedMaps::ApplyToAll(MapId& map, const Edit& edit) {
  OwnedMap& owned = *store_[map].owned;
  if (const Error error = ReserveIf(owned.is_relied_on); error != Error::kNone) return error;
  if (owned.is_relied_on) Renew(map);
  MapCell& cell = store_[map];

  if (edit.kind == Edit::kChangeRoot) {
    const uint32_t old_type = store_.RootOf(cell).traits.type;
    cell.root = store_[edit.root.map()].root;
    graph_.Fire(owned.parent_guard, {GuardScope::kParent, map});
    if (store_.RootOf(cell).traits.type == old_type) return Error::kNone;
    // Another type may read the same keys by other rules.
    for (const auto& [key, watch] : owned.watches) FireKey(map, key, &watch);
    graph_.Fire(owned.indices_guard, {GuardScope::kIndices, map});
    FireKeySet(map);
    return Error::kNone;
  }

  cell.integrity = std::max(cell.integrity, edit.integrity);
  uint32_t cursor = 0;
  while (const std::optional<Property> property = owned.keys.Next(cursor)) {
    const Attributes attributes = Restricted(property->attributes, cell.integrity);
    if (edit.kind == Edit::kRestrict && attributes == property->attributes) continue;
    owned.keys.SetAttributes(property->slot, attributes);
    FireKey(map, property->key, owned.FindWatch(property->key));
  }
  if (edit.kind == Edit::kClear) {
    owned.keys.Clear();
    owned.traced_slots = 0;
    FireKeySet(map);
  }
  return Error::kNone;
}

bool OwnedMaps::TryToShare(MapId& map, Slot deleted, Vector<SlotMove>& moves) {
  const MapCell& cell = store_[map];
  OwnedMap& owned = *cell.owned;
  if (owned.is_holder) return false;
  if (owned.deletions_before_sharing != 0) {
    --owned.deletions_before_sharing;
    return false;
  }
  if (owned.keys.size() - 1 > store_.options().max_shared_keys / kSharingDivisor) return false;

  uint32_t cursor = 0;
  const auto next = [&] {
    const std::optional<Property> property = owned.keys.Next(cursor);
    return property && property->slot == deleted ? owned.keys.Next(cursor) : property;
  };
  const Result<MapId> shared = tree_.Build(Root(store_.RootOf(cell).map), next, cell.integrity);
  if (!shared.ok() || !*shared || !owned.keys.PlanMoves(deleted, moves)) {
    BackOff(map);
    return false;
  }
  Release(map);
  map = *shared;
  return true;
}

// Closing holes only saves memory, so at a limit it is left for a later deletion.
void OwnedMaps::CloseHoles(MapId& map, Vector<SlotMove>& moves) {
  OwnedMap& owned = *store_[map].owned;
  if (ReserveIf(owned.is_relied_on) != Error::kNone) return;
  if (!owned.keys.PlanMoves(std::nullopt, moves) || !owned.keys.CloseHoles()) {
    moves.clear();
    return;
  }
  owned.traced_slots = 0;
  if (moves.empty() || owned.watches.empty()) return;

  bool renew = false;
  uint32_t cursor = moves.front().to;  // Every key from here on has moved.
  while (const std::optional<Property> property = owned.keys.Next(cursor)) {
    const Watch* watch = owned.FindWatch(property->key);
    if (watch == nullptr) continue;
    renew = renew || owned.IsReliedOn(watch);
    graph_.Fire(watch->key_guard, {GuardScope::kKey, map, property->key});
  }
  if (renew) Renew(map);
}

// No view is open: a change closes it, and a map with store handlers has watches.
void OwnedMaps::Renew(MapId& map) {
  const MapCell& old = store_[map];
  const MapId fresh = store_.New(MapKind::kOwned, old.root, map);
  OwnedMap& owned = *old.owned;
  store_[fresh].owned = &owned;
  store_[fresh].integrity = old.integrity;
  // Zero is what a new watch holds.
  if (++owned.generation == 0) ++owned.generation;
  owned.is_relied_on = owned.has_store_handlers = false;
  store_.Retire(map);
  store_.QueueIfSweeping(fresh);
  map = fresh;
}

void OwnedMaps::FireKey(MapId map, Key key, const Watch* watch) {
  if (watch == nullptr) return;
  graph_.Fire(watch->key_guard, {GuardScope::kKey, map, key});
  graph_.Fire(watch->value_guard, {GuardScope::kValue, map, key});
}

void OwnedMaps::FireKeySet(MapId map) {
  graph_.Fire(store_[map].owned->key_set_guard, {GuardScope::kKeySet, map});
}

void OwnedMaps::ReleaseGuards(MapId map, Key key, Watch& watch) {
  graph_.Release(watch.key_guard, {GuardScope::kKey, map, key});
  graph_.Release(watch.value_guard, {GuardScope::kValue, map, key});
  graph_.Release(watch.store_guard, {GuardScope::kStore, map, key});
}

}  // namespace morphic::internal
