// Maps say which key is in which of an object's slots. The host owns the slots, and keeps a MapId
// in each object.
//
//   Root root = maps.NewRoot({.word = WordOf(klass)}).value();
//   object.map = root.map();
//   Change change = maps.Put(object.map, x);   // writes the new id into object.map
//   if (change.ok()) object.values[change.slot()] = value;
//
// Objects that got the same keys in the same order have the same *shared* map, whatever was deleted
// or changed on the way. An object with very many keys, or ever-changing ones, gets an *owned* map:
// a hash table of its own. The host treats both alike, with one exception: an id may be copied to
// another object only through Clone.
//
// Every change to an object's keys, attributes or root must come through here, because this is what
// fires guards. So must a store to an existing key, unless a store site hit.

#ifndef MORPHIC_RUNTIME_MAPS_H_
#define MORPHIC_RUNTIME_MAPS_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "morphic/runtime/change.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/internal/core.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/lifetime.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/property.h"
#include "morphic/runtime/root.h"

namespace morphic {

class Maps {
 public:
  Maps(internal::Core& core, Lifetime& lifetime)
      : core_(core), lifetime_(lifetime), moves_(core.store.account()) {}

  // Roots.

  Result<Root> NewRoot(const RootTraits& traits = {});
  Root RootOf(MapId map) const { return Root(core_.store.RootOf(Cell(map)).map); }
  const RootTraits& TraitsOf(MapId map) const { return core_.store.RootOf(Cell(map)).traits; }
  // How many slots objects under this root have come to need, up to 32.
  uint32_t SlotHint(Root root) const { return core_.store.RootOf(Cell(root.map())).slot_hint; }

  // Reading.

  MORPHIC_ALWAYS_INLINE std::optional<Property> Find(MapId map, Key key) const {
    const internal::Place place = Cell(map).Find(key);
    if (!place) return std::nullopt;
    return Property{key, place.slot(), place.attributes()};
  }

  // Enumerates in insertion order, hidden keys too. `cursor` starts at 0, and is the slot from
  // which to go on. It stays valid across any change but a deletion that moves slots.
  //
  //   for (uint32_t cursor = 0; auto property = maps.Next(object.map, cursor);) { ... }
  std::optional<Property> Next(MapId map, uint32_t& cursor) const {
    const internal::MapCell& cell = Cell(map);
    if (cell.kind == internal::MapKind::kOwned) return cell.owned->keys.Next(cursor);
    if (cursor >= cell.key_count) return std::nullopt;
    return cell.descriptors->At(cursor++);
  }

  uint32_t KeyCount(MapId map) const {
    return IsOwned(map) ? Cell(map).owned->keys.size() : Cell(map).key_count;
  }
  // The slots in use, holes of an owned map included. It is also the slot of the next new key: a
  // host whose allocation can fail or collect makes room for that slot before it adds.
  uint32_t SlotCount(MapId map) const {
    return IsOwned(map) ? Cell(map).owned->keys.slot_count() : Cell(map).key_count;
  }

  Integrity IntegrityOf(MapId map) const { return Cell(map).integrity; }
  bool IsOwned(MapId map) const { return Cell(map).kind == internal::MapKind::kOwned; }
  // The shared map that this one extends; none for a root or an owned map.
  MapId ParentOf(MapId map) const { return Cell(map).parent; }
  // Any number may be asked about. The other functions need a live map.
  bool IsLive(MapId map) const { return core_.store.IsLive(map); }
  // Ids in use, counting the dead ones that wait for a sweep.
  size_t size() const { return core_.store.size(); }
  size_t bytes_held() const { return core_.store.bytes_held(); }

  // Changing. Each takes the object's own id field, and updates it on success.

  Change Add(MapId& map, Key key, Attributes attributes = Attributes::kNone);
  // For a store to a key that is there, whatever its attributes.
  Change Overwrite(MapId map, const Property& property);
  // An assignment: overwrites a writable value, or adds a plain key.
  Change Put(MapId& map, Key key);
  // Later keys may move down: see Change::MoveValues.
  Change Delete(MapId& map, Key key);
  // Refuses to undo what sealing or freezing did.
  Change SetAttributes(MapId& map, Key key, Attributes attributes);
  // Prevents extension, seals or freezes. The level never goes down.
  Change Restrict(MapId& map, Integrity level);
  // Gives the object another class or prototype. Its keys keep their slots.
  Change ChangeRoot(MapId& map, Root root);
  // Deletes every key, unless one is permanent.
  Change Clear(MapId& map);
  // For an object that the host knows to be a dictionary. Its keys keep their slots.
  Change MakeOwned(MapId& map);

  // The map for a copy of an object, slot for slot.
  Result<MapId> Clone(MapId map);

 private:
  const internal::MapCell& Cell(MapId map) const { return core_.store.Live(map); }

  Change Outcome(Error error, Slot slot = Slot()) { return {core_.notifier, error, slot}; }
  Change AddAbsent(MapId& map, Key key, Attributes attributes);

  template <typename Step>
  Error Attempt(Step step);
  Error Apply(MapId& map, const internal::Edit& edit);
  Error ApplyToShared(MapId& map, const internal::Edit& edit);

  internal::Core& core_;
  Lifetime& lifetime_;
  Vector<SlotMove> moves_;  // Of the last deletion.
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_MAPS_H_
