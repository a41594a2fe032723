#include "morphic/runtime/guards.h"

#include <cstdint>

#include "morphic/runtime/events.h"

namespace morphic {
namespace {

// Start-up code may patch a method once or twice; a value that changes more often is a variable.
constexpr uint8_t kOverwritesOfAVariable = 3;

}  // namespace

Result<Guard> Guards::New() {
  const Guard guard = core_.graph.New();
  if (!guard) return Error::kOutOfMemory;
  return guard;
}

void Guards::Fire(Guard guard) {
  core_.graph.Fire(guard, {GuardScope::kHost});
  core_.notifier.Deliver();
}

void Guards::Release(Guard& guard) {
  core_.graph.Release(guard, {GuardScope::kHost});
  core_.notifier.Deliver();
}

void Guards::Watch(Guard guard, Dependent& dependent) {
  // No guard could ever fire, so nothing may rely on it.
  if (guard) {
    core_.graph.Link(guard, dependent);
  } else {
    core_.graph.Invalidate(dependent);
  }
}

void Guards::WatchKey(MapId& holder, Key key, Dependent& dependent) {
  if (internal::Watch* watch = WatchFor(holder, key, dependent)) {
    core_.graph.Link(watch->key_guard, dependent);
  }
}

void Guards::WatchValue(MapId& holder, Key key, Dependent& dependent) {
  if (internal::Watch* watch = WatchFor(holder, key, dependent)) {
    core_.graph.Fire(watch->store_guard, {GuardScope::kStore, holder, key});
    core_.graph.Link(watch->value_guard, dependent);
  }
}

void Guards::WatchParent(MapId& holder, Dependent& dependent) {
  if (internal::OwnedMap* owned = HolderFor(holder, dependent)) {
    core_.graph.Link(owned->parent_guard, dependent);
  }
}

void Guards::WatchIndices(MapId& holder, Dependent& dependent) {
  if (internal::OwnedMap* owned = HolderFor(holder, dependent)) {
    core_.graph.Link(owned->indices_guard, dependent);
  }
}

void Guards::WatchKeySet(MapId& holder, Dependent& dependent) {
  if (internal::OwnedMap* owned = HolderFor(holder, dependent)) {
    core_.graph.Link(owned->key_set_guard, dependent);
  }
}

void Guards::FireIndices(MapId map) {
  if (!IsHolder(map)) return;
  core_.graph.Fire(core_.store[map].owned->indices_guard, {GuardScope::kIndices, map});
  core_.notifier.Deliver();
}

bool Guards::IsVolatile(MapId holder, Key key) const {
  if (!IsHolder(holder)) return false;
  const internal::Watch* watch = core_.store[holder].owned->FindWatch(key);
  return watch != nullptr && watch->overwrites >= kOverwritesOfAVariable;
}

internal::OwnedMap* Guards::HolderFor(MapId& holder, Dependent& dependent) {
  if (dependent.holds() && core_.owned.MakeHolder(holder) == Error::kNone) {
    return core_.store[holder].owned;
  }
  core_.graph.Invalidate(dependent);
  return nullptr;
}

internal::Watch* Guards::WatchFor(MapId& holder, Key key, Dependent& dependent) {
  if (HolderFor(holder, dependent) == nullptr) return nullptr;
  internal::Watch* watch = core_.owned.EnsureWatch(holder, key);
  if (watch == nullptr) core_.graph.Invalidate(dependent);
  return watch;
}

}  // namespace morphic
