// Walks over an object's own properties, in the order of OwnKeys. Neither makes a list of the keys
// where it can do without. An error from `visit` ends the walk.

#ifndef MORPHIC_OBJECTS_OWN_WALK_H_
#define MORPHIC_OBJECTS_OWN_WALK_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "morphic/objects/array.h"
#include "morphic/objects/object.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/error.h"

namespace morphic {

struct KeyFilter {
  bool Admits(PropertyKey key, Attributes attributes) const {
    return (hidden || !HasAny(attributes, Attributes::kHidden)) &&
           (key.is_symbol() ? symbols : strings);
  }

  bool strings = true;  // Indices too. This or the next must hold.
  bool symbols = false;
  bool hidden = false;
};

// Whether the object's map has all its keys.
inline bool HasOnlyNames(const Vm& vm, const Object& object) {
  return object.type() != Array::kType && vm.HooksOf(object) == nullptr &&
         (!object.has_link_slot() || object.element_holder() == nullptr);
}

// Calls `visit(Property)` for the keys of a map, which must stay alive and unchanged.
template <typename Visit>
MORPHIC_ALWAYS_INLINE Error ForEachName(const Maps& maps, MapId map, KeyFilter filter,
                                        Visit visit) {
  for (bool symbols = !filter.strings;; symbols = true) {
    bool has_passed_any = false;
    for (uint32_t cursor = 0; const std::optional<Property> next = maps.Next(map, cursor);) {
      if (!filter.hidden && HasAny(next->attributes, Attributes::kHidden)) continue;
      if ((next->key.AsPointer<Cell>()->type() == CellType::kSymbol) != symbols) {
        has_passed_any = true;
      } else if (const Error error = visit(*next); error != Error::kNone) {
        return error;
      }
    }
    if (symbols || !filter.symbols || !has_passed_any) return Error::kNone;
  }
}

namespace internal {

Error ForEachKeySlowly(Vm& vm, Object& object, KeyFilter filter,
                       absl::FunctionRef<Error(PropertyKey)> visit);
// Its tally is the count. A rooted vector would be traced again in each minor collection.
Result<Store*> ListKeys(Vm& vm, Object& object, KeyFilter filter);

template <typename Visit>
MORPHIC_NOINLINE Error ForEachListed(Vm& vm, Object& object, KeyFilter filter, Visit visit) {
  const Result<Store*> list = ListKeys(vm, object, filter);
  if (!list.ok()) return list.error();
  const bool has_hooks = vm.HooksOf(object) != nullptr;
  uint32_t cursor = 0;
  for (const Value item : absl::MakeConstSpan((*list)->items(), (*list)->tally())) {
    const PropertyKey key = PropertyKey::FromValue(item);
    // A name is most likely the next in the map, and then needs no search.
    std::optional<Property> place;
    if (!has_hooks && !key.is_index()) {
      place = vm.maps().Next(object.map(), cursor);
      if (!place || place->key != key.name()) place = vm.maps().Find(object.map(), key.name());
      if (place) cursor = place->slot + 1;
    }
    const Result<OwnProperty> own =
        place ? OwnProperty{object.slot(place->slot), place->attributes} : GetOwn(vm, object, key);
    const Error error = own.ok() ? visit(key, *own) : own.error();
    if (error != Error::kNone) return error;
  }
  return Error::kNone;
}

}  // namespace internal

// How many properties the object stores, which are all but those of its hooks and an array's
// length.
inline size_t StoredKeyCount(const Vm& vm, const Object& object) {
  const Array* holder = object.element_holder();
  return size_t{vm.maps().KeyCount(object.map())} +
         (holder != nullptr ? holder->elements().count() : 0);
}

// Whether an inherited setter or read-only property would stop a copy.
enum class CopyBy : uint8_t { kDefining, kAssigning };

// Copies every property at once, map and all. It declines unless both objects are plain and have
// one prototype, the target has no names yet, and the source has only names with no attributes.
bool TryCopyProperties(Vm& vm, Object& target, const Object& source, CopyBy how);

// `visit(PropertyKey)` may allocate, but must not change the object.
template <typename Visit>
Error ForEachOwnKey(Vm& vm, Object& object, KeyFilter filter, Visit visit) {
  if (!HasOnlyNames(vm, object)) {
    return internal::ForEachKeySlowly(vm, object, filter, visit);
  }
  return ForEachName(vm.maps(), object.map(), filter,
                     [&](const Property& property) { return visit(property.key); });
}

// `visit(PropertyKey, OwnProperty)` may change anything. It gets each key that passed the filter at
// the start, with the property as it is when its turn comes, which may be none.
template <typename Visit>
Error ForEachOwn(Vm& vm, Object& object, KeyFilter filter, Visit visit) {
  const MapId map = object.map();
  if (!HasOnlyNames(vm, object) || vm.maps().IsOwned(map)) {
    return internal::ForEachListed(vm, object, filter, visit);
  }
  // A shared map never changes, so it serves as the list.
  vm.runtime().lifetime().Pin(map);
  const Error error = ForEachName(vm.maps(), map, filter, [&](const Property& listed) {
    return visit(listed.key, MORPHIC_LIKELY(object.map() == map)
                                 ? OwnProperty{object.slot(listed.slot), listed.attributes}
                                 : OrdinaryGetOwn(vm, object, listed.key));
  });
  vm.runtime().lifetime().Unpin(map);
  return error;
}

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_OWN_WALK_H_
