// What the built-ins that work on any object share.

#ifndef MORPHIC_JS_BUILTINS_REFLECTION_H_
#define MORPHIC_JS_BUILTINS_REFLECTION_H_

#include <cstddef>

#include "morphic/js/builtins/short_list.h"
#include "morphic/js/realm/realm.h"
#include "morphic/objects/own_walk.h"

namespace morphic::js {

inline constexpr KeyFilter kEnumerableNames = {};
inline constexpr KeyFilter kAllNames = {.hidden = true};
inline constexpr KeyFilter kAllSymbols = {.strings = false, .symbols = true, .hidden = true};
inline constexpr KeyFilter kAllKeys = {.symbols = true, .hidden = true};

Error InstallObjectPrototype(Realm& realm);

Error ThrowNotAnObject(Realm& realm, Value value, const char* role);
// Each throws unless the value is what it asks for. `role` starts the message.
inline Result<Object*> RequireObject(Realm& realm, Value value, const char* role) {
  if (auto* object = As<Object>(value)) return object;
  return ThrowNotAnObject(realm, value, role);
}
Result<Object*> RequireObjectOrNull(Realm& realm, Value object_or_null);

inline Value ObjectOrNull(const Object* object) {
  return object != nullptr ? Value(object) : Value::Null();
}

Result<PropertyDescriptor> ToPropertyDescriptor(Realm& realm, Value value);
// Undefined if there is no property.
Result<Value> FromProperty(Realm& realm, OwnProperty property);
Error DefinePropertyOrThrow(Realm& realm, Object& object, PropertyKey key,
                            const PropertyDescriptor& descriptor);

// Its length and name are yet to be written.
Result<Object*> NewBoundFunction(Realm& realm, Object& target, Value receiver, Values values);

// An empty array, for Array::Append.
Result<Array*> NewArrayWithRoom(Realm& realm, size_t capacity, ElementWidth width);
Result<Value> OwnKeysAsArray(Realm& realm, Object& object, KeyFilter filter);

// An array of what `make(Property)` gives for each name of the object's map. It must run no script.
template <typename Make>
Result<Value> MapNames(Realm& realm, const Object& object, KeyFilter filter, ElementWidth width,
                       Make make) {
  const Maps& maps = realm.vm().maps();
  const uint32_t count = maps.KeyCount(object.map());
  if (count <= ShortList<Value>::kCapacity) {
    ShortList<Value> items;
    JS_TRY(ForEachName(maps, object.map(), filter, [&](const Property& property) {
      items.Add(JS_TRY(make(property)));
      return Error::kNone;
    }));
    return AsValue(realm.NewArray(items.span()));
  }
  Array* array = JS_TRY(NewArrayWithRoom(realm, filter.strings ? count : 0, width));
  JS_TRY(ForEachName(maps, object.map(), filter, [&](const Property& property) {
    return array->Append(realm.heap(), JS_TRY(make(property)));
  }));
  return Value(array);
}

inline bool IsEnumerable(OwnProperty property) {
  return !property.value.is_hole() && !HasAny(property.attributes, Attributes::kHidden);
}

// What Get gives for a key whose own property is known.
inline Result<Value> GetKnown(Realm& realm, Object& object, PropertyKey key, OwnProperty own) {
  const bool is_data = !own.value.is_hole() && !HasAny(own.attributes, Attributes::kAccessor);
  return MORPHIC_LIKELY(is_data) ? own.value : realm.Get(object, key);
}

// Calls `visit(key, value)` for each own property that is enumerable when its turn comes.
template <typename Visit>
Error ForEachEnumerable(Realm& realm, Object& object, KeyFilter filter, Visit visit) {
  return ForEachOwn(realm.vm(), object, filter, [&](PropertyKey key, OwnProperty own) {
    if (!IsEnumerable(own)) return Error::kNone;
    return visit(key, JS_TRY(GetKnown(realm, object, key, own)));
  });
}

// AddEntriesFromIterable: calls `add(key, value)` for each pair.
Error ForEachEntry(Realm& realm, Value iterable, absl::FunctionRef<Error(Value, Value)> add,
                   Value method = Value::Hole());
// Appends each item to the array that `group_of` gives for what the callback makes of it.
Error GroupBy(Realm& realm, Value items, Value callback,
              absl::FunctionRef<Result<Array*>(Value)> group_of);

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_REFLECTION_H_
