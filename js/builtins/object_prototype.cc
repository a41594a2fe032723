#include <optional>
#include <string_view>

#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/string_builder.h"
#include "morphic/js/realm/wrappers.h"
#include "morphic/objects/accessor.h"
#include "morphic/objects/prototypes.h"

namespace morphic::js {
namespace {

Result<OwnProperty> OwnOfReceiver(Realm& realm, Arguments arguments) {
  const PropertyKey key = JS_TRY(ToPropertyKey(realm, arguments[0]));
  return GetOwn(realm.vm(), *JS_TRY(ToObject(realm, arguments.receiver())), key);
}

Result<Value> HasOwnProperty(Realm& realm, Arguments arguments) {
  return Value::Boolean(!JS_TRY(OwnOfReceiver(realm, arguments)).value.is_hole());
}

Result<Value> PropertyIsEnumerable(Realm& realm, Arguments arguments) {
  return Value::Boolean(IsEnumerable(JS_TRY(OwnOfReceiver(realm, arguments))));
}

Result<Value> IsPrototypeOf(Realm& realm, Arguments arguments) {
  if (As<Object>(arguments[0]) == nullptr) return Value::Boolean(false);
  const Object& prototype = *JS_TRY(ToObject(realm, arguments.receiver()));
  return Value::Boolean(InheritsFrom(realm.vm(), arguments[0], prototype));
}

std::string_view TextWithoutTag(Value value) {
  if (value.is_undefined()) return "[object Undefined]";
  if (value.is_null()) return "[object Null]";
  if (value.is_number()) return "[object Number]";
  if (value.is_boolean()) return "[object Boolean]";
  if (AsFunction(value) != nullptr) return "[object Function]";
  const CellType type = value.as_cell()->type();
  if (type == String::kType) return "[object String]";
  if (type == Array::kType) return "[object Array]";
  if (type == kErrorType) return "[object Error]";
  if (type == kArgumentsType || type == kMappedArgumentsType) return "[object Arguments]";
  return "[object Object]";
}

Result<Value> ObjectToString(Realm& realm, Arguments arguments) {
  const Value receiver = arguments.receiver();
  if (!receiver.is_nullish()) {
    Object& object = *JS_TRY(ToObject(realm, receiver));
    if (auto* tag = As<String>(JS_TRY(realm.Get(Value(&object), &Symbols::to_string_tag)))) {
      StringBuilder text(realm.heap());
      text.Append("[object ");
      text.Append(*tag);
      text.Append(u']');
      return AsValue(text.Finish());
    }
  }
  return AsValue(String::FromLatin1(realm.heap(), TextWithoutTag(Unwrap(receiver))));
}

Result<Value> ObjectToLocaleString(Realm& realm, Arguments arguments) {
  const Value receiver = arguments.receiver();
  return realm.Call(JS_TRY(realm.Get(receiver, &Names::to_string)), receiver);
}

Result<Value> ObjectValueOf(Realm& realm, Arguments arguments) {
  return AsValue(ToObject(realm, arguments.receiver()));
}

Result<Value> GetProto(Realm& realm, Arguments arguments) {
  return ObjectOrNull(realm.vm().PrototypeOf(*JS_TRY(ToObject(realm, arguments.receiver()))));
}

Result<Value> SetProto(Realm& realm, Arguments arguments) {
  Object* object = JS_TRY(ToObject(realm, arguments.receiver()));
  auto* prototype = As<Object>(arguments[0]);
  if (Value(object) == arguments.receiver() && (prototype != nullptr || arguments[0].is_null())) {
    JS_TRY(SetPrototypeOf(realm, *object, prototype));
  }
  return Value();
}

template <std::optional<Value> PropertyDescriptor::* kPart>
Result<Value> DefineAccessorPart(Realm& realm, Arguments arguments) {
  Object& object = *JS_TRY(ToObject(realm, arguments.receiver()));
  PropertyDescriptor descriptor = {.enumerable = true, .configurable = true};
  descriptor.*kPart = Value(JS_TRY(RequireFunction(realm, arguments[1])));
  const PropertyKey key = JS_TRY(ToPropertyKey(realm, arguments[0]));
  JS_TRY(DefinePropertyOrThrow(realm, object, key, descriptor));
  return Value();
}

template <Value (Accessor::*kPart)() const>
Result<Value> LookUpAccessorPart(Realm& realm, Arguments arguments) {
  Object* object = JS_TRY(ToObject(realm, arguments.receiver()));
  const PropertyKey key = JS_TRY(ToPropertyKey(realm, arguments[0]));
  for (; object != nullptr; object = realm.vm().PrototypeOf(*object)) {
    const OwnProperty own = JS_TRY(GetOwn(realm.vm(), *object, key));
    if (HasAny(own.attributes, Attributes::kAccessor)) return (Accessor::In(own.value).*kPart)();
    if (!own.value.is_hole()) break;
  }
  return Value();
}

constexpr Method kObjectPrototypeMethods[] = {
    {"hasOwnProperty", 1, HasOwnProperty},
    {"isPrototypeOf", 1, IsPrototypeOf},
    {"propertyIsEnumerable", 1, PropertyIsEnumerable},
    {"toLocaleString", 0, ObjectToLocaleString},
    {"toString", 0, ObjectToString},
    {"valueOf", 0, ObjectValueOf},
    {"__defineGetter__", 2, DefineAccessorPart<&PropertyDescriptor::getter>},
    {"__defineSetter__", 2, DefineAccessorPart<&PropertyDescriptor::setter>},
    {"__lookupGetter__", 1, LookUpAccessorPart<&Accessor::getter>},
    {"__lookupSetter__", 1, LookUpAccessorPart<&Accessor::setter>},
};

}  // namespace

Error InstallObjectPrototype(Realm& realm) {
  Object& prototype = *realm.intrinsics().object_prototype;
  JS_TRY(DefineMethods(realm, prototype, kObjectPrototypeMethods));
  const Key proto = JS_TRY(realm.vm().Intern("__proto__"));
  return DefineAccessor(realm, prototype, proto, GetProto, SetProto);
}

}  // namespace morphic::js
