#include "morphic/runtime/maps.h"

#include <cstddef>
#include <cstdint>
#include <optional>

namespace morphic {

using internal::Edit;

namespace {

// More moves than this come only from a large owned map, and are not worth keeping room for.
constexpr size_t kKeptMoves = 64;

}  // namespace

// Runs a step that changes nothing if it fails. Dead maps must not be what makes it fail.
template <typename Step>
Error Maps::Attempt(Step step) {
  lifetime_.PurgeIfDue();
  const Error error = step();
  if (MORPHIC_LIKELY(error == Error::kNone)) return error;
  if (!core_.store.has_garbage() && !lifetime_.is_sweeping()) return error;
  lifetime_.Purge();
  return step();
}

Result<Root> Maps::NewRoot(const RootTraits& traits) {
  Result<Root> root = Root();
  (void)Attempt([&] { return (root = core_.store.NewRoot(traits)).error(); });
  core_.notifier.DeliverEvents();
  return root;
}

Change Maps::Add(MapId& map, Key key, Attributes attributes) {
  if (Find(map, key)) return Outcome(Error::kKeyExists);
  return AddAbsent(map, key, attributes);
}

Change Maps::Overwrite(MapId map, const Property& property) {
  if (IsOwned(map)) core_.owned.Overwrite(map, property.key);
  return Outcome(Error::kNone, property.slot);
}

Change Maps::Put(MapId& map, Key key) {
  const std::optional<Property> property = Find(map, key);
  if (!property) return AddAbsent(map, key, Attributes::kNone);
  if (HasAny(property->attributes, Attributes::kAccessor)) return Outcome(Error::kAccessor);
  if (HasAny(property->attributes, Attributes::kReadOnly)) return Outcome(Error::kReadOnly);
  return Overwrite(map, *property);
}

Change Maps::Delete(MapId& map, Key key) {
  const std::optional<Property> property = Find(map, key);
  if (!property) return Outcome(Error::kNoSuchKey);
  if (HasAny(property->attributes, Attributes::kPermanent)) return Outcome(Error::kPermanent);

  if (moves_.capacity() > kKeptMoves) moves_ = Vector<SlotMove>(core_.store.account());
  moves_.clear();
  const Error error = Apply(map, {.kind = Edit::kDelete, .key = key, .slot = property->slot});
  return {core_.notifier, error, property->slot, MapId(), moves_};
}

Change Maps::SetAttributes(MapId& map, Key key, Attributes attributes) {
  const std::optional<Property> property = Find(map, key);
  if (!property) return Outcome(Error::kNoSuchKey);
  const Slot slot = property->slot;
  if (attributes == property->attributes) return Outcome(Error::kNone, slot);
  if (attributes != Restricted(attributes, IntegrityOf(map))) return Outcome(Error::kPermanent);
  return Outcome(
      Apply(map,
            {.kind = Edit::kSetAttributes, .key = key, .attributes = attributes, .slot = slot}),
      slot);
}

Change Maps::Restrict(MapId& map, Integrity level) {
  if (level <= IntegrityOf(map)) return Outcome(Error::kNone);
  return Outcome(Apply(map, {.kind = Edit::kRestrict, .integrity = level}));
}

Change Maps::ChangeRoot(MapId& map, Root root) {
  MORPHIC_ASSERT(RootOf(root.map()) == root, "not a root");
  if (root == RootOf(map)) return Outcome(Error::kNone);
  const MapId from = map;
  const Error error = Apply(map, {.kind = Edit::kChangeRoot, .root = root});
  if (error == Error::kNone) core_.notifier.PostDetail(RootChanged{from, map});
  return Outcome(error);
}

Change Maps::Clear(MapId& map) {
  for (uint32_t cursor = 0; const std::optional<Property> property = Next(map, cursor);) {
    if (HasAny(property->attributes, Attributes::kPermanent)) return Outcome(Error::kPermanent);
  }
  return Outcome(KeyCount(map) == 0 ? Error::kNone : Apply(map, {.kind = Edit::kClear}));
}

Change Maps::MakeOwned(MapId& map) {
  if (IsOwned(map)) return Outcome(Error::kNone);
  return Outcome(Attempt([&] {
    const Result<MapId> owned = core_.owned.Copy(map);
    if (!owned.ok()) return owned.error();
    map = *owned;
    core_.owned.BackOff(map);
    return Error::kNone;
  }));
}

Result<MapId> Maps::Clone(MapId map) {
  lifetime_.Mark(map);
  if (!IsOwned(map)) return map;
  Result<MapId> copy = map;
  (void)Attempt([&] { return (copy = core_.owned.Copy(map)).error(); });
  core_.notifier.DeliverEvents();
  return copy;
}

Change Maps::AddAbsent(MapId& map, Key key, Attributes attributes) {
  if (IntegrityOf(map) != Integrity::kExtensible) return Outcome(Error::kNotExtensible);
  if (KeyCount(map) >= core_.store.options().max_keys) return Outcome(Error::kTooManyKeys);
  const Slot slot(SlotCount(map));
  const Error error = Apply(map, {.kind = Edit::kAdd, .key = key, .attributes = attributes});
  return {core_.notifier, error, slot, error == Error::kNone ? map : MapId()};
}

Error Maps::Apply(MapId& map, const Edit& edit) {
  const Error error = Attempt([&] {
    return IsOwned(map) ? core_.owned.Apply(map, edit, moves_) : ApplyToShared(map, edit);
  });
  core_.store.MarkAgainIfCollecting(map);
  return error;
}

Error Maps::ApplyToShared(MapId& map, const Edit& edit) {
  if (edit.kind == Edit::kDelete && !MakeRoom(moves_)) return Error::kOutOfMemory;
  const Result<MapId> shared = core_.tree.Follow(map, edit);
  if (!shared.ok()) return shared.error();
  if (*shared) {
    if (edit.kind == Edit::kDelete && edit.slot != KeyCount(*shared)) {
      moves_.push_back({Slot(edit.slot + 1), edit.slot, KeyCount(*shared) - edit.slot});
    }
    map = *shared;
    return Error::kNone;
  }

  const Result<MapId> copy = core_.owned.Copy(map);
  if (!copy.ok()) return copy.error();
  MapId owned = *copy;
  if (edit.kind != Edit::kAdd) core_.owned.BackOff(owned);
  const Error error = core_.owned.Apply(owned, edit, moves_);
  if (error == Error::kNone) {
    map = owned;
  } else {
    core_.owned.Release(owned);
  }
  return error;
}

}  // namespace morphic
