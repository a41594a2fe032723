// Guards protect answers that depend on more than the receiver's map: an inherited method, an
// absence, an add that no inherited setter intercepts.
//
// An object that such an answer passes through is a *holder*. It takes an owned map when it is
// first watched, and keeps it, and Maps fires its guards as it changes. Each guard covers one fact,
// so a change to another key or another class invalidates nothing. For anything that is not an
// object with a map, such as its own method tables, the host makes guards and fires them itself.
//
// A miss watches through its DependOn functions; compiled code watches with an Assumption.

#ifndef MORPHIC_RUNTIME_GUARDS_H_
#define MORPHIC_RUNTIME_GUARDS_H_

#include <cstddef>

#include "morphic/runtime/error.h"
#include "morphic/runtime/guard.h"
#include "morphic/runtime/internal/core.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"

namespace morphic {

class Guards {
 public:
  explicit Guards(internal::Core& core) : core_(core) {}

  // The host's own guards. Fire one when its change is complete, since callbacks run at once.

  Result<Guard> New();
  void Fire(Guard guard);
  // Fires the guard, frees it and clears the variable.
  void Release(Guard& guard);

  // Watching. `holder` is the object's own id field. At a limit, `dependent` is invalidated.

  void Watch(Guard guard, Dependent& dependent);
  // That the key stays absent, or stays with its attributes and its slot.
  void WatchKey(MapId& holder, Key key, Dependent& dependent);
  // That the key stays absent, or stays with its attributes and its value. Stores to it will miss.
  void WatchValue(MapId& holder, Key key, Dependent& dependent);
  // That the holder keeps its root.
  void WatchParent(MapId& holder, Dependent& dependent);
  // That FireIndices is not called.
  void WatchIndices(MapId& holder, Dependent& dependent);
  // That no key is added, deleted, hidden or shown.
  void WatchKeySet(MapId& holder, Dependent& dependent);

  // Indexed properties are not in maps, so the host says when those of an object have changed.
  void FireIndices(MapId map);

  size_t bytes_held() const { return core_.graph.bytes_held(); }

  bool IsHolder(MapId map) const {
    const internal::MapCell& cell = core_.store.Live(map);
    return cell.kind == internal::MapKind::kOwned && cell.owned->is_holder;
  }
  // Whether the key's value has been overwritten so often that it is better cached by its slot.
  bool IsVolatile(MapId holder, Key key) const;

 private:
  // Null, with `dependent` invalidated, at a limit.
  internal::OwnedMap* HolderFor(MapId& holder, Dependent& dependent);
  internal::Watch* WatchFor(MapId& holder, Key key, Dependent& dependent);

  internal::Core& core_;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_GUARDS_H_
