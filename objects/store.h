// Writing a property. Set is an assignment, which an inherited setter or read-only property
// intercepts. Define makes a plain own property whatever is inherited, as a literal does.

#ifndef MORPHIC_OBJECTS_STORE_H_
#define MORPHIC_OBJECTS_STORE_H_

#include <concepts>

#include "morphic/ic/store_site.h"
#include "morphic/objects/hits.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_key.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"

namespace morphic {

template <typename S>
concept AssignSite = std::same_as<S, StoreSite> || std::same_as<S, KeyedStoreSite>;

template <typename S>
concept CreateSite = std::same_as<S, DefineSite> || std::same_as<S, KeyedDefineSite>;

namespace internal {

template <AssignSite S>
Error SetSlowly(Vm& vm, Value start, Key key, Value value, Value receiver, S& site);
template <CreateSite S>
Error DefineSlowly(Vm& vm, Object& object, Key key, Value value, S& site);

}  // namespace internal

// Uncached.

// Looks from `start`, but writes to `receiver` or gives it to a setter, as `super.x = v` does.
Error SetFrom(Vm& vm, Value start, PropertyKey key, Value value, Value receiver);
inline Error Set(Vm& vm, Value receiver, PropertyKey key, Value value) {
  return SetFrom(vm, receiver, key, value, receiver);
}
Error Define(Vm& vm, Object& object, PropertyKey key, Value value);

// Cached, by name. For an index, see index_access.h.

template <AssignSite S>
MORPHIC_ALWAYS_INLINE Error Set(Vm& vm, Cell& receiver, Key key, Value value, S& site) {
  if (MORPHIC_LIKELY(TryStore(vm.heap(), receiver, site.Find(receiver.map(), key), value))) {
    return Error::kNone;
  }
  return internal::SetSlowly(vm, Value(&receiver), key, value, Value(&receiver), site);
}

template <AssignSite S>
MORPHIC_ALWAYS_INLINE Error Set(Vm& vm, Value receiver, Key key, Value value, S& site) {
  if (MORPHIC_LIKELY(receiver.is_cell())) return Set(vm, *receiver.as_cell(), key, value, site);
  return internal::SetSlowly(vm, receiver, key, value, receiver, site);
}

// With another receiver than `start`, the site caches setters.
template <AssignSite S>
Error SetFrom(Vm& vm, Object& start, Key key, Value value, Value receiver, S& site) {
  if (receiver == Value(&start)) return Set(vm, start, key, value, site);
  return internal::SetSlowly(vm, Value(&start), key, value, receiver, site);
}

template <CreateSite S>
MORPHIC_ALWAYS_INLINE Error Define(Vm& vm, Object& object, Key key, Value value, S& site) {
  if (MORPHIC_LIKELY(TryStore(vm.heap(), object, site.Find(object.map(), key), value))) {
    return Error::kNone;
  }
  return internal::DefineSlowly(vm, object, key, value, site);
}

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_STORE_H_
