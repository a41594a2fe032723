#include "morphic/js/builtins/define.h"

#include "morphic/objects/own_properties.h"

namespace morphic::js {
namespace {

Result<Value> CallConstructor(Realm& realm, Arguments arguments) {
  return static_cast<NativeFunction&>(arguments.callee()).construct(realm, arguments, nullptr);
}

Result<Value> Next(Realm& realm, Arguments arguments) {
  const NativeStep step = static_cast<NativeFunction&>(arguments.callee()).step;
  const Value value = JS_TRY(step(realm, arguments.receiver()));
  return AsValue(
      realm.NewObject(realm.initial_maps().iterator_result,
                      {value.is_hole() ? Value() : value, Value::Boolean(value.is_hole())}));
}

Result<Value> NewAccessorPart(Realm& realm, Key key, const char* prefix, int length, Native call) {
  if (call == nullptr) return Value();
  const Value name(JS_TRY(FunctionNameFor(realm, key, prefix)));
  return AsValue(NewNativeFunction(realm, name, length, call));
}

}  // namespace

Error DefineValue(Realm& realm, Object& holder, PropertyKey key, Value value,
                  Attributes attributes) {
  // No other object will have these keys, so a chain of shared maps would be wasted.
  JS_TRY(realm.vm().maps().MakeOwned(holder.map_field()).error());
  return DefineOwn(realm.vm(), holder, key, PropertyDescriptor::Data(value, attributes));
}

Error DefineValue(Realm& realm, Object& holder, const char* name, Value value,
                  Attributes attributes) {
  return DefineValue(realm, holder, JS_TRY(realm.vm().Intern(name)), value, attributes);
}

Error DefineMethods(Realm& realm, Object& holder, absl::Span<const Method> methods) {
  for (const Method& method : methods) {
    const Key key = JS_TRY(realm.vm().Intern(method.name));
    JS_TRY(DefineMethod(realm, holder, key, method.length, method.call));
  }
  return Error::kNone;
}

Result<NativeFunction*> DefineMethod(Realm& realm, Object& holder, Key key, int length, Native call,
                                     Attributes attributes) {
  const Value name(JS_TRY(FunctionNameFor(realm, key)));
  NativeFunction* function = JS_TRY(NewNativeFunction(realm, name, length, call));
  JS_TRY(DefineValue(realm, holder, key, Value(function), attributes));
  return function;
}

Error DefineAccessor(Realm& realm, Object& holder, Key key, Native getter, Native setter) {
  const Value get = JS_TRY(NewAccessorPart(realm, key, "get ", 0, getter));
  const Value set = JS_TRY(NewAccessorPart(realm, key, "set ", 1, setter));
  return DefineOwn(realm.vm(), holder, key, {.getter = get, .setter = set, .configurable = true});
}

Error DefineToStringTag(Realm& realm, Object& holder, const char* tag) {
  const Value text(JS_TRY(realm.NewString(tag)));
  return DefineValue(realm, holder, realm.symbols().to_string_tag, text,
                     Attributes::kHidden | Attributes::kReadOnly);
}

Result<NativeFunction*> DefineNext(Realm& realm, Object& prototype, NativeStep step,
                                   NativeDrain drain) {
  NativeFunction* next = JS_TRY(DefineMethod(realm, prototype, realm.names().next, 0, Next));
  next->step = step;
  next->drain = drain;
  return next;
}

Result<NativeFunction*> DefineConstructor(Realm& realm, const char* name, int length,
                                          NativeConstructor construct, Object& prototype) {
  const Key key = JS_TRY(realm.vm().Intern(name));
  NativeFunction* constructor =
      JS_TRY(DefineMethod(realm, realm.global(), key, length, CallConstructor));
  constructor->construct = construct;
  JS_TRY(DefineValue(realm, *constructor, realm.names().prototype, Value(&prototype), kConstant));
  JS_TRY(DefineValue(realm, prototype, realm.names().constructor, Value(constructor)));
  return constructor;
}

Result<Object*> DefineNamespace(Realm& realm, const char* name) {
  Object* object = JS_TRY(NewObject(realm.vm(), realm.intrinsics().object_prototype));
  JS_TRY(DefineValue(realm, realm.global(), name, Value(object)));
  return object;
}

Result<Value> ReturnReceiver(Realm& /*realm*/, Arguments arguments) { return arguments.receiver(); }

}  // namespace morphic::js
