#include "morphic/objects/store.h"

#include <concepts>
#include <optional>

#include "morphic/objects/accessor.h"
#include "morphic/objects/internal/lookup.h"
#include "morphic/objects/internal/storage.h"
#include "morphic/objects/load.h"
#include "morphic/objects/own_properties.h"

namespace morphic {
namespace {

Error CallSetter(Vm& vm, const Accessor& accessor, Value receiver, Value value) {
  if (accessor.setter().is_undefined()) return Error::kNoSetter;
  return vm.Call(accessor.setter(), receiver, {value}).error();
}

// The last step of an assignment that nothing intercepted.
Error SetOnReceiver(Vm& vm, Object& receiver, PropertyKey key, Value value) {
  const Result<OwnProperty> own = GetOwn(vm, receiver, key);
  if (!own.ok()) return own.error();
  if (own->value.is_hole()) return DefineOwn(vm, receiver, key, PropertyDescriptor::Data(value));
  if (HasAny(own->attributes, Attributes::kAccessor)) return Error::kAccessor;
  if (HasAny(own->attributes, Attributes::kReadOnly)) return Error::kReadOnly;
  return DefineOwn(vm, receiver, key, {.value = value});
}

Error Assign(Vm& vm, Value start, PropertyKey key, Value value, Value receiver, Miss& miss) {
  const Result<internal::Found> found = internal::Lookup(vm, start, key, miss);
  if (!found.ok()) return found.error();
  if (found->is_accessor()) {
    const Answer answer = internal::AnswerForAccessor(*found, miss);
    miss.Remember(vm.MapOf(start), answer);
    return CallSetter(vm, Accessor::In(found->property.value), receiver, value);
  }

  auto* object = As<Object>(receiver);
  const bool is_read_only = HasAny(found->property.attributes, Attributes::kReadOnly);
  if (is_read_only || object == nullptr) {
    // With another receiver, the map's own answer may still be a store.
    if (receiver == start) miss.Remember(vm.MapOf(start), Answer::Uncacheable());
    return is_read_only ? Error::kReadOnly : Error::kNotAnObject;
  }
  const bool is_in_maps =
      !key.is_index() && !found->asked_hooks && (found->is_absent() || found->slot);
  if (receiver != start || !is_in_maps) return SetOnReceiver(vm, *object, key, value);

  if (found->is_own) {
    internal::OverwriteNamed(vm, *object, {key.name(), *found->slot}, value, miss);
    return Error::kNone;
  }
  if (!found->is_absent()) miss.DependOnKey(found->holder->map_field());
  return internal::AddNamed(vm, *object, key.name(), {value}, miss);
}

Error Create(Vm& vm, Object& object, PropertyKey key, Value value, Miss& miss) {
  if (!key.is_index() && vm.HooksFor(object, key) == nullptr &&
      !internal::IsArrayLength(vm, object, key)) {
    const std::optional<Property> own = vm.maps().Find(object.map(), key.name());
    if (!own) return internal::AddNamed(vm, object, key.name(), {value}, miss);
    if (own->attributes == Attributes::kNone) {
      internal::OverwriteNamed(vm, object, *own, value, miss);
      return Error::kNone;
    }
  }
  miss.Remember(object.map(), Answer::Uncacheable());
  return DefineOwn(vm, object, key, PropertyDescriptor::Data(value));
}

// A cached add that needs the overflow store. None if the site has no such add.
template <typename S>
std::optional<Error> AddOutOfLine(Vm& vm, Object& object, Key key, Value value, S& site) {
  Handler handler = site.Find(object.map(), key);
  if (handler.is_add() && handler.slot() >= object.slot_capacity()) {
    const Error error = object.ReserveSlots(vm.heap(), handler.slot() + 1);
    if (error != Error::kNone) return error;
    handler = site.Find(object.map(), key);  // It may have collected.
  }
  if (!handler.is_add()) return std::nullopt;
  object.SetSlot(vm.heap(), handler.slot(), value);
  vm.heap().SetMap(object, handler.next_map());
  return Error::kNone;
}

}  // namespace

Error SetFrom(Vm& vm, Value start, PropertyKey key, Value value, Value receiver) {
  Miss uncached;
  return Assign(vm, start, key, value, receiver, uncached);
}

Error Define(Vm& vm, Object& object, PropertyKey key, Value value) {
  Miss uncached;
  return Create(vm, object, key, value, uncached);
}

namespace internal {

template <AssignSite S>
Error SetSlowly(Vm& vm, Value start, Key key, Value value, Value receiver, S& site) {
  if (start.is_nullish()) return Error::kNotAnObject;
  if (std::same_as<S, KeyedStoreSite> && IsPastCaching(vm, start, site)) {
    return SetFrom(vm, start, PropertyKey(key), value, receiver);
  }
  if (auto* object = As<Object>(start); object != nullptr && receiver == start) {
    if (const std::optional<Error> done = AddOutOfLine(vm, *object, key, value, site)) return *done;
  }
  if (const Accessor* accessor = AccessorIn(site.Find(vm.MapOf(start), key), start)) {
    return CallSetter(vm, *accessor, receiver, value);
  }
  Miss miss = vm.caches().BeginMiss(site, vm.MapOf(start), key);
  return Assign(vm, start, key, value, receiver, miss);
}

template <CreateSite S>
Error DefineSlowly(Vm& vm, Object& object, Key key, Value value, S& site) {
  if (std::same_as<S, KeyedDefineSite> && IsPastCaching(vm, Value(&object), site)) {
    return Define(vm, object, PropertyKey(key), value);
  }
  if (const std::optional<Error> done = AddOutOfLine(vm, object, key, value, site)) return *done;
  Miss miss = vm.caches().BeginMiss(site, object.map(), key);
  return Create(vm, object, key, value, miss);
}

template Error SetSlowly(Vm&, Value, Key, Value, Value, StoreSite&);
template Error SetSlowly(Vm&, Value, Key, Value, Value, KeyedStoreSite&);
template Error DefineSlowly(Vm&, Object&, Key, Value, DefineSite&);
template Error DefineSlowly(Vm&, Object&, Key, Value, KeyedDefineSite&);

}  // namespace internal
}  // namespace morphic
