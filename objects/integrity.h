#ifndef MORPHIC_OBJECTS_INTEGRITY_H_
#define MORPHIC_OBJECTS_INTEGRITY_H_

#include "morphic/objects/object.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/property.h"

namespace morphic {

// Prevents extension, seals or freezes. The level is in the map, so elements keep their kind.
// Properties that PropertyHooks compute are theirs to restrict.
Error Restrict(Vm& vm, Object& object, Integrity level);

inline bool IsExtensible(const Vm& vm, const Object& object) {
  return vm.maps().IntegrityOf(object.map()) == Integrity::kExtensible;
}

// Whether the object is at the level, however it got there: one that is not extensible and has no
// properties is frozen.
Result<bool> HasIntegrity(Vm& vm, Object& object, Integrity level);

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_INTEGRITY_H_
