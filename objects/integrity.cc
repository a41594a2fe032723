#include "morphic/objects/integrity.h"

#include "morphic/heap/roots.h"
#include "morphic/objects/own_properties.h"

namespace morphic {

Error Restrict(Vm& vm, Object& object, Integrity level) {
  if (PropertyHooks* hooks = vm.HooksOf(object)) {
    if (const Error error = hooks->Restrict(vm, object, level); error != Error::kNone) return error;
  }
  return vm.heap().Retrying([&] {
    const Change change = vm.maps().Restrict(object.map_field(), level);
    if (change.ok() && level != Integrity::kExtensible) object.NoteRestricted();
    if (change.ok() && level == Integrity::kFrozen) object.NoteFrozen();
    return change.error();
  });
}

Result<bool> HasIntegrity(Vm& vm, Object& object, Integrity level) {
  const Integrity applied = vm.maps().IntegrityOf(object.map());
  if (level <= Integrity::kNonExtensible || applied == Integrity::kExtensible)
    return applied >= level;
  if (applied >= level && vm.HooksOf(object) == nullptr) return true;

  RootedVector<PropertyKey> keys(vm.heap());
  if (const Error error = OwnKeys(vm, object, keys); error != Error::kNone) return error;
  for (PropertyKey key : keys) {
    const Result<OwnProperty> own = GetOwn(vm, object, key);
    if (!own.ok()) return own.error();
    if (!own->value.is_hole() && own->attributes != Restricted(own->attributes, level))
      return false;
  }
  return true;
}

}  // namespace morphic
