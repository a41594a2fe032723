#include "morphic/objects/internal/lookup.h"

#include <optional>

#include "morphic/objects/internal/storage.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/string.h"

namespace morphic::internal {
namespace {

// A string has a length, and its code units as elements.
Result<OwnProperty> OwnOfString(Vm& vm, String& string, PropertyKey key) {
  constexpr Attributes kFixed = Attributes::kReadOnly | Attributes::kPermanent;
  if (key == vm.length_key()) {
    return OwnProperty{Value::Integer(string.length()), kFixed | Attributes::kHidden};
  }
  if (!key.is_index() || key.index() >= string.length()) return OwnProperty();
  const Result<String*> unit = string.Substring(vm.heap(), key.index(), key.index() + 1);
  if (!unit.ok()) return unit.error();
  return OwnProperty{Value(*unit), kFixed};
}

}  // namespace

Result<Found> Lookup(Vm& vm, Value start, PropertyKey key, Miss& miss) {
  if (start.is_nullish()) return Error::kNotAnObject;
  Found found;
  auto* object = As<Object>(start);
  found.is_own = object != nullptr;
  if (object == nullptr) {
    if (auto* string = As<String>(start)) {
      const Result<OwnProperty> own = OwnOfString(vm, *string, key);
      if (!own.ok()) return own.error();
      if (!own->value.is_hole()) return Found{.property = *own, .is_own = true};
    }
    miss.DependOn(vm.primitive_guard());
    object = vm.PrototypeOf(start);
  }

  for (; object != nullptr; object = vm.PrototypeOf(*object), found.is_own = false) {
    if (PropertyHooks* hooks = vm.HooksFor(*object, key)) {
      const Result<OwnProperty> own = hooks->GetOwn(vm, *object, key);
      if (!own.ok()) return own.error();
      found.property = *own;
      found.asked_hooks = true;
    } else if (key.is_index() || IsArrayLength(vm, *object, key)) {
      found.property = OrdinaryGetOwn(vm, *object, key);
    } else if (const std::optional<Property> place = vm.maps().Find(object->map(), key.name())) {
      found.property = {object->slot(place->slot), place->attributes};
      found.slot = place->slot;
    }
    if (!found.is_absent()) {
      found.holder = object;
      return found;
    }
    if (!found.is_own) {
      miss.DependOnKey(object->map_field());
      miss.DependOnParent(object->map_field());
    }
  }
  found.property = {};
  return found;
}

Answer AnswerForAccessor(const Found& found, Miss& miss) {
  if (!found.slot || found.asked_hooks) return Answer::Uncacheable();
  if (found.is_own) return Answer::Host(kOwnAccessor, Value().bits(), *found.slot);
  miss.DependOnValue(found.holder->map_field());
  return Answer::Host(kInheritedAccessor, found.property.value.bits());
}

}  // namespace morphic::internal
