// An object's own properties, uncached, by the rules of ECMAScript's ordinary objects and arrays.
// What those rules forbid is an error for which IsRefusal holds.

#ifndef MORPHIC_OBJECTS_OWN_PROPERTIES_H_
#define MORPHIC_OBJECTS_OWN_PROPERTIES_H_

#include "morphic/heap/roots.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_descriptor.h"
#include "morphic/objects/property_key.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/error.h"

namespace morphic {

Result<OwnProperty> GetOwn(Vm& vm, Object& object, PropertyKey key);

// An array's `length` must be given as a number. If a permanent element stops it from shrinking,
// it shrinks as far as it can, and the error is kPermanent.
Error DefineOwn(Vm& vm, Object& object, PropertyKey key, const PropertyDescriptor& descriptor);

// Succeeds if the key is absent.
Error Delete(Vm& vm, Object& object, PropertyKey key);

// Appends indices in ascending order, then strings and then symbols, each in order of insertion.
Error OwnKeys(Vm& vm, Object& object, RootedVector<PropertyKey>& keys);

// The same, without asking the object's PropertyHooks.
OwnProperty OrdinaryGetOwn(Vm& vm, const Object& object, PropertyKey key);
Error OrdinaryDefineOwn(Vm& vm, Object& object, PropertyKey key,
                        const PropertyDescriptor& descriptor);
Error OrdinaryDelete(Vm& vm, Object& object, PropertyKey key);

// For hooks: whether a permanent property allows the definition. It may only be written, or made
// read-only.
Error CheckPermanent(Heap& heap, OwnProperty current, const PropertyDescriptor& wanted);

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_OWN_PROPERTIES_H_
