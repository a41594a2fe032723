#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/integrity.h"

namespace morphic::js {
namespace {

Result<Value> Outcome(Error error) { return Value::Boolean(JS_TRY(Succeeded(error))); }

template <Result<Value> (*kOperation)(Realm&, Object&, Arguments)>
Result<Value> OnTarget(Realm& realm, Arguments arguments) {
  return kOperation(realm, *JS_TRY(RequireObject(realm, arguments[0], "the target")), arguments);
}

template <Result<Value> (*kOperation)(Realm&, Object&, PropertyKey, Arguments)>
Result<Value> OnProperty(Realm& realm, Arguments arguments) {
  Object& target = *JS_TRY(RequireObject(realm, arguments[0], "the target"));
  return kOperation(realm, target, JS_TRY(ToPropertyKey(realm, arguments[1])), arguments);
}

Result<Object*> RequireConstructor(Realm& realm, Value value) {
  if (Object* constructor = AsConstructor(value)) return constructor;
  return realm.ThrowTypeError(Show(realm, value), " is not a constructor");
}

Result<Value> ReflectApply(Realm& realm, Arguments arguments) {
  JS_TRY(RequireFunction(realm, arguments[0]));
  RootedVector<> list(realm.heap());
  JS_TRY(AppendArrayLike(realm, arguments[2], list));
  return realm.Call(arguments[0], arguments[1], list.span());
}

Result<Value> Construct(Realm& realm, Arguments arguments) {
  Object& target = *JS_TRY(RequireConstructor(realm, arguments[0]));
  Object& new_target = *JS_TRY(RequireConstructor(realm, arguments[arguments.size() > 2 ? 2 : 0]));
  RootedVector<> list(realm.heap());
  JS_TRY(AppendArrayLike(realm, arguments[1], list));
  return AsValue(realm.Construct(target, list.span(), new_target));
}

Result<Value> DefineProperty(Realm& realm, Object& target, PropertyKey key, Arguments arguments) {
  const PropertyDescriptor descriptor = JS_TRY(ToPropertyDescriptor(realm, arguments[2]));
  return Outcome(DefineOwnProperty(realm, target, key, descriptor));
}

Result<Value> DeleteProperty(Realm& realm, Object& target, PropertyKey key, Arguments /*all*/) {
  return Outcome(Delete(realm.vm(), target, key));
}

Result<Value> GetProperty(Realm& realm, Object& target, PropertyKey key, Arguments arguments) {
  if (arguments.size() <= 2 || arguments[2] == Value(&target)) return realm.Get(target, key);
  return GetFrom(realm.vm(), Value(&target), key, arguments[2]);
}

Result<Value> SetProperty(Realm& realm, Object& target, PropertyKey key, Arguments arguments) {
  if (arguments.size() <= 3 || arguments[3] == Value(&target)) {
    return Outcome(realm.Set(target, key, arguments[2]));
  }
  return Outcome(SetWithReceiver(realm, Value(&target), key, arguments[2], arguments[3]));
}

Result<Value> HasProperty(Realm& realm, Object& target, PropertyKey key, Arguments /*all*/) {
  return Value::Boolean(JS_TRY(realm.Has(target, key)));
}

Result<Value> GetDescriptor(Realm& realm, Object& target, PropertyKey key, Arguments /*all*/) {
  return FromProperty(realm, JS_TRY(GetOwn(realm.vm(), target, key)));
}

Result<Value> GetPrototype(Realm& realm, Object& target, Arguments /*all*/) {
  return ObjectOrNull(realm.vm().PrototypeOf(target));
}

Result<Value> ChangePrototype(Realm& realm, Object& target, Arguments arguments) {
  return Outcome(SetPrototypeOf(realm, target, JS_TRY(RequireObjectOrNull(realm, arguments[1]))));
}

Result<Value> TestExtensible(Realm& realm, Object& target, Arguments /*all*/) {
  return Value::Boolean(IsExtensible(realm.vm(), target));
}

Result<Value> PreventExtensions(Realm& realm, Object& target, Arguments /*all*/) {
  return Outcome(Restrict(realm.vm(), target, Integrity::kNonExtensible));
}

Result<Value> ListKeys(Realm& realm, Object& target, Arguments /*all*/) {
  return OwnKeysAsArray(realm, target, kAllKeys);
}

constexpr Method kReflectFunctions[] = {
    {"apply", 3, ReflectApply},
    {"construct", 2, Construct},
    {"defineProperty", 3, OnProperty<DefineProperty>},
    {"deleteProperty", 2, OnProperty<DeleteProperty>},
    {"get", 2, OnProperty<GetProperty>},
    {"getOwnPropertyDescriptor", 2, OnProperty<GetDescriptor>},
    {"getPrototypeOf", 1, OnTarget<GetPrototype>},
    {"has", 2, OnProperty<HasProperty>},
    {"isExtensible", 1, OnTarget<TestExtensible>},
    {"ownKeys", 1, OnTarget<ListKeys>},
    {"preventExtensions", 1, OnTarget<PreventExtensions>},
    {"set", 3, OnProperty<SetProperty>},
    {"setPrototypeOf", 2, OnTarget<ChangePrototype>},
};

}  // namespace

Error InstallReflect(Realm& realm) {
  Object& reflect = *JS_TRY(DefineNamespace(realm, "Reflect"));
  JS_TRY(DefineMethods(realm, reflect, kReflectFunctions));
  return DefineToStringTag(realm, reflect, "Reflect");
}

}  // namespace morphic::js
