// Prototype chains, which may be of any depth. Vm::PrototypeOf reads one link.

#ifndef MORPHIC_OBJECTS_PROTOTYPES_H_
#define MORPHIC_OBJECTS_PROTOTYPES_H_

#include <optional>

#include "morphic/ic/other_sites.h"
#include "morphic/objects/object.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"

namespace morphic {

// Refuses a cycle, and any change to an object that is not extensible.
Error SetPrototype(Vm& vm, Object& object, Object* prototype);

// Whether the value is an object with `prototype` somewhere above it: the core of `instanceof`.
bool InheritsFrom(Vm& vm, Value value, const Object& prototype);

namespace internal {
bool InheritsFromSlowly(Vm& vm, Object& object, const Object& prototype, InstanceOfSite& site);
}

// None if the site misses.
MORPHIC_ALWAYS_INLINE std::optional<bool> TryInheritsFrom(Value value, const Object& prototype,
                                                          const InstanceOfSite& site) {
  const auto* object = As<Object>(value);
  if (object == nullptr) return false;
  const HandlerKind kind = site.Find(object->map(), Key::FromPointer(&prototype)).kind();
  if (MORPHIC_LIKELY(kind != HandlerKind::kMiss)) return kind == HandlerKind::kPresent;
  return std::nullopt;
}

MORPHIC_ALWAYS_INLINE bool InheritsFrom(Vm& vm, Value value, const Object& prototype,
                                        InstanceOfSite& site) {
  const std::optional<bool> inherits = TryInheritsFrom(value, prototype, site);
  if (MORPHIC_LIKELY(inherits)) return *inherits;
  return internal::InheritsFromSlowly(vm, *As<Object>(value), prototype, site);
}

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_PROTOTYPES_H_
