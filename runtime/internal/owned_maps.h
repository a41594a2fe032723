// Changes to owned maps. Every holder has one, so every guard on a holder is fired from here.
//
// An owned map is cached by its id like any other. Before a change that would falsify an answer
// cached under that id, it takes a fresh one.

#ifndef MORPHIC_RUNTIME_INTERNAL_OWNED_MAPS_H_
#define MORPHIC_RUNTIME_INTERNAL_OWNED_MAPS_H_

#include <array>
#include <cstddef>

#include "morphic/runtime/change.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/internal/edit.h"
#include "morphic/runtime/internal/guard_graph.h"
#include "morphic/runtime/internal/map_store.h"
#include "morphic/runtime/internal/transition_tree.h"
#include "morphic/runtime/sweep.h"

namespace morphic::internal {

class OwnedMaps {
 public:
  OwnedMaps(MapStore& store, TransitionTree& tree, GuardGraph& graph)
      : store_(store), tree_(tree), graph_(graph) {}

  // A new owned map with the keys and slots of `map`, which may be of either kind.
  Result<MapId> Copy(MapId map);
  // Makes the map wait before it is shared again: twice as long as the last under its root.
  void BackOff(MapId map);
  Error MakeHolder(MapId& map);
  // Fires the map's guards and frees it. Its id waits for a sweep.
  void Release(MapId map);

  // The caller has checked that the object allows the edit. A deletion appends to `moves`.
  Error Apply(MapId& map, const Edit& edit, Vector<SlotMove>& moves);
  // The host is replacing the key's value.
  void Overwrite(MapId map, Key key);

  // Returns null at the memory limit.
  Watch* EnsureWatch(MapId map, Key key);
  // Notes that an answer for `key` is being cached under this id. Fails at the memory limit.
  [[nodiscard]] bool RelyOn(MapId map, Key key, bool is_store);
  // Whether something relies on the key's value, so that a store must pass through Overwrite.
  bool IsValueWatched(MapId map, Key key) const;

  // Drops the watches that nothing needs, and returns how many are left.
  size_t SweepWatches(MapId map, const Sweep& sweep);

  // Lets hits read the keys of a map that has no watches, until it changes.
  void OpenView(MapId map, const OrderedKeys& keys) {
    ViewFor(map) = {map.number(), keys.slot_count(), keys.entries()};
  }
  const morphic_key_view* views() const { return views_.data(); }

 private:
  morphic_key_view& ViewFor(MapId map) { return views_[map.number() % views_.size()]; }
  void CloseView(MapId map) { ViewFor(map).map = 0; }

  Error Add(MapId& map, const Edit& edit);
  Error Delete(MapId& map, const Edit& edit, Vector<SlotMove>& moves);
  Error SetAttributes(MapId& map, const Edit& edit);
  Error ApplyToAll(MapId& map, const Edit& edit);

  bool TryToShare(MapId& map, Slot deleted, Vector<SlotMove>& moves);
  void CloseHoles(MapId& map, Vector<SlotMove>& moves);

  // Renew needs a cell from MapStore::Reserve, so that a change cannot fail halfway.
  Error ReserveIf(bool needed) { return needed ? store_.Reserve() : Error::kNone; }
  void Renew(MapId& map);

  void FireKey(MapId map, Key key, const Watch* watch);
  void FireKeySet(MapId map);
  void ReleaseGuards(MapId map, Key key, Watch& watch);

  MapStore& store_;
  TransitionTree& tree_;
  GuardGraph& graph_;
  std::array<morphic_key_view, MORPHIC_KEY_VIEWS> views_ = {};
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_OWNED_MAPS_H_
