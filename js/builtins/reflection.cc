#include "morphic/js/builtins/reflection.h"

#include <cstdint>
#include <optional>

#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/iteration.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/accessor.h"
#include "morphic/objects/debug_print.h"

namespace morphic::js {
namespace {

Result<std::optional<Value>> ReadField(Realm& realm, Object& descriptor, Key Names::* name) {
  if (!JS_TRY(realm.Has(descriptor, name))) return std::optional<Value>();
  return std::optional(JS_TRY(realm.Get(Value(&descriptor), name)));
}

Result<std::optional<bool>> ReadFlag(Realm& realm, Object& descriptor, Key Names::* name) {
  const std::optional<Value> field = JS_TRY(ReadField(realm, descriptor, name));
  return field ? std::optional(ToBoolean(*field)) : std::nullopt;
}

Result<std::optional<Value>> ReadFunction(Realm& realm, Object& descriptor, Key Names::* name) {
  const std::optional<Value> field = JS_TRY(ReadField(realm, descriptor, name));
  if (field && !field->is_undefined()) JS_TRY(RequireFunction(realm, *field));
  return field;
}

}  // namespace

Error ThrowNotAnObject(Realm& realm, Value value, const char* role) {
  return realm.ThrowTypeError(role, " must be an object, not ", Show(realm, value));
}

Result<Object*> RequireObjectOrNull(Realm& realm, Value object_or_null) {
  auto* object = As<Object>(object_or_null);
  if (object != nullptr || object_or_null.is_null()) return object;
  return realm.ThrowTypeError("a prototype must be an object or null, not ",
                              Show(realm, object_or_null));
}

Result<PropertyDescriptor> ToPropertyDescriptor(Realm& realm, Value value) {
  Object& object = *JS_TRY(RequireObject(realm, value, "a property descriptor"));
  PropertyDescriptor descriptor;
  descriptor.enumerable = JS_TRY(ReadFlag(realm, object, &Names::enumerable));
  descriptor.configurable = JS_TRY(ReadFlag(realm, object, &Names::configurable));
  descriptor.value = JS_TRY(ReadField(realm, object, &Names::value));
  descriptor.writable = JS_TRY(ReadFlag(realm, object, &Names::writable));
  descriptor.getter = JS_TRY(ReadFunction(realm, object, &Names::get));
  descriptor.setter = JS_TRY(ReadFunction(realm, object, &Names::set));
  if (descriptor.is_data() && descriptor.is_accessor()) {
    return realm.ThrowTypeError(
        "a property descriptor cannot have both 'get' or 'set' and 'value' or 'writable'");
  }
  return descriptor;
}

Result<Value> FromProperty(Realm& realm, OwnProperty property) {
  if (property.value.is_hole()) return Value();
  const auto lacks = [&](Attributes flag) {
    return Value::Boolean(!HasAny(property.attributes, flag));
  };
  const auto describe = [&](MapId map, Value first, Value second) {
    return AsValue(realm.NewObject(
        map, {first, second, lacks(Attributes::kHidden), lacks(Attributes::kPermanent)}));
  };
  if (!HasAny(property.attributes, Attributes::kAccessor)) {
    return describe(realm.initial_maps().data_descriptor, property.value,
                    lacks(Attributes::kReadOnly));
  }
  const Accessor& accessor = Accessor::In(property.value);
  return describe(realm.initial_maps().accessor_descriptor, accessor.getter(), accessor.setter());
}

Error DefinePropertyOrThrow(Realm& realm, Object& object, PropertyKey key,
                            const PropertyDescriptor& descriptor) {
  const Error error = DefineOwnProperty(realm, object, key, descriptor);
  if (!IsRefusal(error)) return error;
  return realm.ThrowTypeError("cannot define '", NameOf(key), "': ", Describe(error));
}

Result<Array*> NewArrayWithRoom(Realm& realm, size_t capacity, ElementWidth width) {
  Array* array = JS_TRY(realm.NewArray());
  if (capacity != 0) {
    JS_TRY(array->elements().Reserve(realm.heap(), static_cast<uint32_t>(capacity), width));
  }
  return array;
}

Result<Value> OwnKeysAsArray(Realm& realm, Object& object, KeyFilter filter) {
  if (HasOnlyNames(realm.vm(), object)) {
    return MapNames(realm, object, filter, ElementWidth::kTagged,
                    [](const Property& property) { return Result(ValueOf(property.key)); });
  }
  const size_t likely_count = filter.strings ? StoredKeyCount(realm.vm(), object) : 0;
  Array* keys = JS_TRY(NewArrayWithRoom(realm, likely_count, ElementWidth::kTagged));
  JS_TRY(ForEachOwnKey(realm.vm(), object, filter, [&](PropertyKey key) {
    return keys->Append(realm.heap(),
                        key.is_index() ? JS_TRY(KeyToValue(realm, key)) : key.value());
  }));
  return Value(keys);
}

Error ForEachEntry(Realm& realm, Value iterable, absl::FunctionRef<Error(Value, Value)> add,
                   Value method) {
  return ForEachOf(
      realm, iterable,
      [&](Value item) {
        Object& entry = *JS_TRY(RequireObject(realm, item, "an entry"));
        const Value key = JS_TRY(GetElement(realm.vm(), entry, 0, realm.vm().index_site()));
        return add(key, JS_TRY(GetElement(realm.vm(), entry, 1, realm.vm().index_site())));
      },
      method);
}

Error GroupBy(Realm& realm, Value items, Value callback,
              absl::FunctionRef<Result<Array*>(Value)> group_of) {
  JS_TRY(RequireFunction(realm, callback));
  int64_t index = 0;
  return ForEachOf(realm, items, [&](Value item) {
    const Value key = JS_TRY(realm.Call(callback, Value(), {item, Value::Integer(index++)}));
    return JS_TRY(group_of(key))->Append(realm.heap(), item);
  });
}

}  // namespace morphic::js
