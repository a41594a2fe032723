#include "morphic/objects/own_properties.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "morphic/objects/accessor.h"
#include "morphic/objects/array.h"
#include "morphic/objects/internal/storage.h"
#include "morphic/objects/operators.h"
#include "morphic/objects/own_walk.h"

namespace morphic {
namespace {

using enum Attributes;

// The property that the definition leaves.
Result<OwnProperty> Merge(Heap& heap, OwnProperty current, const PropertyDescriptor& wanted) {
  if (current.value.is_hole()) current = {Value(), kReadOnly | kHidden | kPermanent};
  const bool was_accessor = HasAny(current.attributes, kAccessor);
  const auto unless = [&](std::optional<bool> allowed, Attributes flag) {
    return allowed.value_or(!HasAny(current.attributes, flag)) ? kNone : flag;
  };
  const Attributes common =
      unless(wanted.enumerable, kHidden) | unless(wanted.configurable, kPermanent);

  if (!wanted.is_accessor() && (!was_accessor || wanted.is_data())) {
    if (was_accessor) current = {Value(), kReadOnly};
    return OwnProperty{wanted.value.value_or(current.value),
                       common | unless(wanted.writable, kReadOnly)};
  }
  const Accessor* old = was_accessor ? &Accessor::In(current.value) : nullptr;
  const Value getter = wanted.getter.value_or(old != nullptr ? old->getter() : Value());
  const Value setter = wanted.setter.value_or(old != nullptr ? old->setter() : Value());
  const bool is_same = old != nullptr && getter == old->getter() && setter == old->setter();
  const Accessor* accessor = is_same ? old : heap.New<Accessor>(getter, setter);
  if (accessor == nullptr) return Error::kOutOfMemory;
  return OwnProperty{Value(accessor), common | kAccessor};
}

std::optional<uint32_t> AsLength(Value value) {
  if (!value.is_number()) return std::nullopt;
  const auto length = static_cast<uint32_t>(ToInt32(value));
  return length == value.as_number() ? std::optional(length) : std::nullopt;
}

Error AppendIndices(const Elements& elements, RootedVector<PropertyKey>& keys) {
  const size_t first = keys.size();
  Error error = Error::kNone;
  elements.ForEach([&](uint32_t index, Element /*element*/) {
    if (error == Error::kNone) error = keys.Append(PropertyKey::Index(index));
  });
  if (elements.is_dictionary())
    std::ranges::sort(keys.span().subspan(first), {}, &PropertyKey::index);
  return error;
}

}  // namespace

Error CheckPermanent(Heap& heap, OwnProperty current, const PropertyDescriptor& wanted) {
  const bool is_accessor = HasAny(current.attributes, kAccessor);
  if (wanted.configurable == true || wanted.enumerable == HasAny(current.attributes, kHidden) ||
      (is_accessor ? wanted.is_data() : wanted.is_accessor())) {
    return Error::kPermanent;
  }
  if (is_accessor) {
    const Accessor& accessor = Accessor::In(current.value);
    const bool is_same = wanted.getter.value_or(accessor.getter()) == accessor.getter() &&
                         wanted.setter.value_or(accessor.setter()) == accessor.setter();
    return is_same ? Error::kNone : Error::kPermanent;
  }
  if (!HasAny(current.attributes, kReadOnly)) return Error::kNone;
  if (wanted.writable == true) return Error::kPermanent;
  const Result<bool> is_same = SameValue(heap, wanted.value.value_or(current.value), current.value);
  if (!is_same.ok()) return is_same.error();
  return *is_same ? Error::kNone : Error::kReadOnly;
}

Result<OwnProperty> GetOwn(Vm& vm, Object& object, PropertyKey key) {
  if (PropertyHooks* hooks = vm.HooksFor(object, key)) return hooks->GetOwn(vm, object, key);
  return OrdinaryGetOwn(vm, object, key);
}

Error DefineOwn(Vm& vm, Object& object, PropertyKey key, const PropertyDescriptor& descriptor) {
  PropertyHooks* hooks = vm.HooksFor(object, key);
  return hooks != nullptr ? hooks->DefineOwn(vm, object, key, descriptor)
                          : OrdinaryDefineOwn(vm, object, key, descriptor);
}

Error Delete(Vm& vm, Object& object, PropertyKey key) {
  PropertyHooks* hooks = vm.HooksFor(object, key);
  return hooks != nullptr ? hooks->Delete(vm, object, key) : OrdinaryDelete(vm, object, key);
}

Error OwnKeys(Vm& vm, Object& object, RootedVector<PropertyKey>& keys) {
  Error error = Error::kNone;
  const size_t first = keys.size();
  if (PropertyHooks* hooks = vm.HooksOf(object)) error = hooks->AppendKeys(vm, object, keys);
  if (const Array* holder = object.element_holder(); holder != nullptr && error == Error::kNone) {
    const size_t computed = keys.size() - first;
    error = AppendIndices(holder->elements(), keys);
    // The hooks' names go behind the stored indices.
    const absl::Span<PropertyKey> added = keys.span().subspan(first);
    std::rotate(
        std::ranges::find_if_not(added.begin(), added.begin() + computed, &PropertyKey::is_index),
        added.begin() + computed, added.end());
  }
  if (object.type() == Array::kType && error == Error::kNone) error = keys.Append(vm.length_key());
  return error != Error::kNone ? error : internal::AppendNames(vm, object, keys);
}

OwnProperty OrdinaryGetOwn(Vm& vm, const Object& object, PropertyKey key) {
  if (key.is_index()) {
    const Array* holder = object.element_holder();
    const Element element = holder != nullptr ? holder->elements().Find(key.index()) : Element();
    if (element.value.is_hole() || object.has_free_elements()) return element;
    return {element.value, Restricted(element.attributes, vm.maps().IntegrityOf(object.map()))};
  }
  if (internal::IsArrayLength(vm, object, key)) {
    const auto& array = static_cast<const Array&>(object);
    return {Value::Integer(array.length()),
            kHidden | kPermanent | (internal::HasReadOnlyLength(vm, array) ? kReadOnly : kNone)};
  }
  const std::optional<Property> property = vm.maps().Find(object.map(), key.name());
  return property ? OwnProperty{object.slot(property->slot), property->attributes} : OwnProperty();
}

Error OrdinaryDefineOwn(Vm& vm, Object& object, PropertyKey key,
                        const PropertyDescriptor& descriptor) {
  if (descriptor.is_data() && descriptor.is_accessor()) return Error::kInvalidDescriptor;
  auto* const array = As<Array>(Value(&object));
  const bool is_length = array != nullptr && internal::IsArrayLength(vm, object, key);
  PropertyDescriptor wanted = descriptor;
  if (is_length && wanted.value) {
    const std::optional<uint32_t> length = AsLength(*wanted.value);
    if (!length) return Error::kInvalidLength;
    wanted.value = Value::Integer(*length);
  }

  const OwnProperty current = OrdinaryGetOwn(vm, object, key);
  if (current.value.is_hole()) {
    if (vm.maps().IntegrityOf(object.map()) != Integrity::kExtensible) return Error::kNotExtensible;
    if (array != nullptr && key.is_index() && key.index() >= array->length() &&
        internal::HasReadOnlyLength(vm, *array)) {
      return Error::kReadOnly;
    }
  } else if (HasAny(current.attributes, kPermanent)) {
    const Error error = CheckPermanent(vm.heap(), current, wanted);
    // A property that is also read-only can only be defined as what it is.
    if (error != Error::kNone || HasAny(current.attributes, kReadOnly | kAccessor)) return error;
  }

  const Result<OwnProperty> next = Merge(vm.heap(), current, wanted);
  if (!next.ok()) return next.error();
  if (key.is_index()) return internal::PutElement(vm, object, key.index(), *next);
  if (is_length) {
    return internal::ResizeArray(vm, *array, *AsLength(next->value),
                                 HasAny(next->attributes, kReadOnly));
  }
  if (!current.value.is_hole()) return internal::RedefineNamed(vm, object, key.name(), *next);
  Miss uncached;
  return internal::AddNamed(vm, object, key.name(), *next, uncached);
}

Error OrdinaryDelete(Vm& vm, Object& object, PropertyKey key) {
  if (internal::IsArrayLength(vm, object, key)) return Error::kPermanent;
  if (!key.is_index()) return internal::DeleteNamed(vm, object, key.name());
  if (Array* holder = object.element_holder();
      holder != nullptr && object.has_free_elements() && !holder->elements().has_attributes()) {
    holder->elements().Delete(vm.heap(), key.index());
    return Error::kNone;
  }
  const OwnProperty current = OrdinaryGetOwn(vm, object, key);
  if (current.value.is_hole()) return Error::kNone;
  if (HasAny(current.attributes, kPermanent)) return Error::kPermanent;
  internal::DeleteElement(vm, object, key.index());
  return Error::kNone;
}

bool TryCopyProperties(Vm& vm, Object& target, const Object& source, CopyBy how) {
  Maps& maps = vm.maps();
  if (target.type() != Object::kType || target.map() != maps.RootOf(source.map()).map() ||
      !source.has_free_elements() || !HasOnlyNames(vm, source)) {
    return false;
  }
  const auto has_any = [&](const Object& object, auto test) {
    for (uint32_t cursor = 0;
         const std::optional<Property> next = maps.Next(object.map(), cursor);) {
      if (test(*next)) return true;
    }
    return false;
  };
  if (has_any(source, [](const Property& own) { return own.attributes != kNone; })) return false;
  const Object* above = how == CopyBy::kAssigning ? vm.PrototypeOf(target) : nullptr;
  for (; above != nullptr; above = vm.PrototypeOf(*above)) {
    const auto is_intercepted = [&](const Property& own) {
      const std::optional<Property> inherited = maps.Find(above->map(), own.key);
      return inherited && HasAny(inherited->attributes, kAccessor | kReadOnly);
    };
    if (vm.HooksOf(*above) != nullptr || has_any(source, is_intercepted)) return false;
  }

  const uint32_t slots = maps.SlotCount(source.map());
  if (target.ReserveSlots(vm.heap(), slots) != Error::kNone) return false;
  const Result<MapId> map = maps.Clone(source.map());
  if (!map.ok()) return false;
  for (uint32_t i = 0; i < slots; ++i) target.SetSlot(vm.heap(), i, source.slot(i));
  target.map_field() = *map;  // Clone has marked it.
  return true;
}

Error internal::ForEachKeySlowly(Vm& vm, Object& object, KeyFilter filter,
                                 absl::FunctionRef<Error(PropertyKey)> visit) {
  const auto offer = [&](PropertyKey key, OwnProperty own) {
    return !own.value.is_hole() && filter.Admits(key, own.attributes) ? visit(key) : Error::kNone;
  };
  const Array* holder = object.element_holder();
  Error error = Error::kNone;
  if (vm.HooksOf(object) != nullptr || (holder != nullptr && holder->elements().is_dictionary())) {
    RootedVector<PropertyKey> keys(vm.heap());
    error = OwnKeys(vm, object, keys);
    for (size_t i = 0; error == Error::kNone && i < keys.size(); ++i) {
      const Result<OwnProperty> own = GetOwn(vm, object, keys[i]);
      error = own.ok() ? offer(keys[i], *own) : own.error();
    }
    return error;
  }
  const uint32_t end = holder != nullptr ? holder->elements().initialised_length() : 0;
  for (uint32_t i = 0; error == Error::kNone && i < end; ++i) {
    error = offer(PropertyKey::Index(i), {Elements::TryGet(*holder, i)});
  }
  if (error == Error::kNone && holder == &object)
    error = offer(vm.length_key(), {Value(), kHidden});
  if (error != Error::kNone) return error;
  return ForEachName(vm.maps(), object.map(), filter,
                     [&](const Property& property) { return visit(property.key); });
}

Result<Store*> internal::ListKeys(Vm& vm, Object& object, KeyFilter filter) {
  size_t count = StoredKeyCount(vm, object) + 1;  // One for an array's length.
  if (vm.HooksOf(object) != nullptr) {
    count = 0;
    const Error error = ForEachOwnKey(vm, object, filter, [&](PropertyKey /*key*/) {
      ++count;
      return Error::kNone;
    });
    if (error != Error::kNone) return error;
  }
  Store* list = count <= Store::kMaxCapacity
                    ? vm.heap().NewStore<Value>(static_cast<uint32_t>(count))
                    : nullptr;
  if (list == nullptr) return Error::kOutOfMemory;
  const Error error = ForEachOwnKey(vm, object, filter, [&](PropertyKey key) {
    if (list->tally() < count) vm.heap().Write(*list, list->items() + list->tally()++, key.value());
    return Error::kNone;
  });
  if (error != Error::kNone) return error;
  return list;
}

}  // namespace morphic
