#include "morphic/objects/prototypes.h"

#include "morphic/ic/miss.h"
#include "morphic/objects/integrity.h"
#include "morphic/objects/internal/storage.h"

namespace morphic {
namespace {

bool Walk(Vm& vm, const Object& object, const Object& prototype, Miss& miss) {
  for (Object* above = vm.PrototypeOf(object); above != nullptr; above = vm.PrototypeOf(*above)) {
    if (above == &prototype) return true;
    miss.DependOnParent(above->map_field());
  }
  return false;
}

}  // namespace

Error SetPrototype(Vm& vm, Object& object, Object* prototype) {
  if (prototype == vm.PrototypeOf(object)) return Error::kNone;
  if (!IsExtensible(vm, object)) return Error::kNotExtensible;
  if (prototype == &object ||
      (prototype != nullptr && InheritsFrom(vm, Value(prototype), object))) {
    return Error::kPrototypeCycle;
  }
  return internal::ChangeRoot(vm, object, prototype, vm.maps().TraitsOf(object.map()).type);
}

bool InheritsFrom(Vm& vm, Value value, const Object& prototype) {
  // Most objects never were a prototype, so that building a chain link by link takes linear time.
  const auto* object = As<Object>(value);
  Miss uncached;
  return object != nullptr && prototype.is_prototype() && Walk(vm, *object, prototype, uncached);
}

bool internal::InheritsFromSlowly(Vm& vm, Object& object, const Object& prototype,
                                  InstanceOfSite& site) {
  Miss miss = vm.caches().BeginMiss(site, object.map(), Key::FromPointer(&prototype));
  const bool inherits = Walk(vm, object, prototype, miss);
  miss.Remember(object.map(), inherits ? Answer::Present() : Answer::Absent());
  return inherits;
}

}  // namespace morphic
