// The Object constructor and its functions.

#include <optional>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/integrity.h"
#include "morphic/objects/operators.h"

namespace morphic::js {
namespace {

Result<Value> ConstructObject(Realm& realm, Arguments arguments, Object* new_target) {
  if (new_target != nullptr && new_target != &arguments.callee()) {
    Object* prototype =
        JS_TRY(PrototypeFor(realm, new_target, realm.intrinsics().object_prototype));
    return AsValue(NewObject(realm.vm(), prototype));
  }
  return AsValue(arguments[0].is_nullish() ? realm.NewObject() : ToObject(realm, arguments[0]));
}

Result<Value> Assign(Realm& realm, Arguments arguments) {
  Object& target = *JS_TRY(ToObject(realm, arguments[0]));
  for (const Value source : arguments.From(1)) {
    if (source.is_nullish()) continue;
    Object& from = *JS_TRY(ToObject(realm, source));
    if (TryCopyProperties(realm.vm(), target, from, CopyBy::kAssigning)) continue;
    JS_TRY(ForEachEnumerable(realm, from, kAllKeys, [&](PropertyKey key, Value value) {
      return realm.Set(target, key, value);
    }));
  }
  return Value(&target);
}

// Every descriptor is read before any is applied.
Result<Value> DefineAll(Realm& realm, Object& target, Value descriptors) {
  struct Definition {
    PropertyKey key;
    PropertyDescriptor descriptor;
  };
  Heap& heap = realm.heap();
  Vector<Definition> definitions(heap.account());
  Array& kept_alive = *JS_TRY(realm.NewArray());
  JS_TRY(ForEachEnumerable(
      realm, *JS_TRY(ToObject(realm, descriptors)), kAllKeys, [&](PropertyKey key, Value value) {
        const PropertyDescriptor read = JS_TRY(ToPropertyDescriptor(realm, value));
        for (const auto& part :
             {std::optional(key.value()), read.value, read.getter, read.setter}) {
          if (part && part->is_cell()) JS_TRY(kept_alive.Append(heap, *part));
        }
        JS_TRY(heap.Retrying(
            [&] { return MakeRoom(definitions) ? Error::kNone : Error::kOutOfMemory; }));
        definitions.push_back({key, read});
        return Error::kNone;
      }));
  const Persistent root(heap, Value(&kept_alive));
  for (const auto& [key, descriptor] : definitions) {
    JS_TRY(DefinePropertyOrThrow(realm, target, key, descriptor));
  }
  return Value(&target);
}

Result<Value> Create(Realm& realm, Arguments arguments) {
  Object* object = JS_TRY(NewObject(realm.vm(), JS_TRY(RequireObjectOrNull(realm, arguments[0]))));
  return arguments[1].is_undefined() ? Value(object) : DefineAll(realm, *object, arguments[1]);
}

Result<Value> DefineProperties(Realm& realm, Arguments arguments) {
  return DefineAll(realm, *JS_TRY(RequireObject(realm, arguments[0], "the target")), arguments[1]);
}

Result<Value> DefineProperty(Realm& realm, Arguments arguments) {
  Object& target = *JS_TRY(RequireObject(realm, arguments[0], "the target"));
  const PropertyKey key = JS_TRY(ToPropertyKey(realm, arguments[1]));
  const PropertyDescriptor descriptor = JS_TRY(ToPropertyDescriptor(realm, arguments[2]));
  JS_TRY(DefinePropertyOrThrow(realm, target, key, descriptor));
  return Value(&target);
}

template <const KeyFilter& kFilter>
Result<Value> ListKeys(Realm& realm, Arguments arguments) {
  return OwnKeysAsArray(realm, *JS_TRY(ToObject(realm, arguments[0])), kFilter);
}

template <bool kWithKeys>
Result<Value> ListValues(Realm& realm, Arguments arguments) {
  Object& object = *JS_TRY(ToObject(realm, arguments[0]));
  constexpr ElementWidth kWidth = kWithKeys ? ElementWidth::kTagged : ElementWidth::kSmi;
  const auto item_for = [&](PropertyKey key, Value value) -> Result<Value> {
    if (!kWithKeys) return value;
    return AsValue(
        realm.NewArray({key.is_index() ? JS_TRY(KeyToValue(realm, key)) : key.value(), value}));
  };
  if (HasOnlyNames(realm.vm(), object)) {
    // Without a getter, nothing can change meanwhile.
    const Result<Value> list = MapNames(realm, object, kEnumerableNames, kWidth,
                                        [&](const Property& own) -> Result<Value> {
                                          if (HasAny(own.attributes, Attributes::kAccessor))
                                            return Error::kAccessor;
                                          return item_for(own.key, object.slot(own.slot));
                                        });
    if (list.error() != Error::kAccessor) return list;
  }
  Array* list = JS_TRY(NewArrayWithRoom(realm, StoredKeyCount(realm.vm(), object), kWidth));
  JS_TRY(ForEachEnumerable(realm, object, kAllNames, [&](PropertyKey key, Value value) {
    return list->Append(realm.heap(), JS_TRY(item_for(key, value)));
  }));
  return Value(list);
}

Result<Value> FromEntries(Realm& realm, Arguments arguments) {
  Object& object = *JS_TRY(realm.NewObject());
  JS_TRY(ForEachEntry(realm, arguments[0], [&](Value key, Value value) {
    return realm.Define(object, JS_TRY(ToPropertyKey(realm, key)), value);
  }));
  return Value(&object);
}

Result<Value> GroupIntoObject(Realm& realm, Arguments arguments) {
  Object& groups = *JS_TRY(NewObject(realm.vm(), nullptr));
  JS_TRY(GroupBy(realm, arguments[0], arguments[1], [&](Value name) -> Result<Array*> {
    const PropertyKey key = JS_TRY(ToPropertyKey(realm, name));
    if (auto* group = As<Array>(OrdinaryGetOwn(realm.vm(), groups, key).value)) return group;
    Array* group = JS_TRY(realm.NewArray());
    JS_TRY(realm.Define(groups, key, Value(group)));
    return group;
  }));
  return Value(&groups);
}

Result<OwnProperty> OwnOfArguments(Realm& realm, Arguments arguments) {
  Object& object = *JS_TRY(ToObject(realm, arguments[0]));
  return GetOwn(realm.vm(), object, JS_TRY(ToPropertyKey(realm, arguments[1])));
}

Result<Value> HasOwn(Realm& realm, Arguments arguments) {
  return Value::Boolean(!JS_TRY(OwnOfArguments(realm, arguments)).value.is_hole());
}

Result<Value> GetOwnPropertyDescriptor(Realm& realm, Arguments arguments) {
  return FromProperty(realm, JS_TRY(OwnOfArguments(realm, arguments)));
}

Result<Value> GetOwnPropertyDescriptors(Realm& realm, Arguments arguments) {
  Object& object = *JS_TRY(ToObject(realm, arguments[0]));
  Object& result = *JS_TRY(realm.NewObject());
  JS_TRY(ForEachOwn(realm.vm(), object, kAllKeys, [&](PropertyKey key, OwnProperty own) {
    return realm.Define(result, key, JS_TRY(FromProperty(realm, own)));
  }));
  return Value(&result);
}

Result<Value> GetPrototype(Realm& realm, Arguments arguments) {
  return ObjectOrNull(realm.vm().PrototypeOf(*JS_TRY(ToObject(realm, arguments[0]))));
}

Result<Value> ChangePrototype(Realm& realm, Arguments arguments) {
  Object* object = JS_TRY(ToObject(realm, arguments[0]));
  Object* prototype = JS_TRY(RequireObjectOrNull(realm, arguments[1]));
  if (Value(object) == arguments[0]) JS_TRY(SetPrototypeOf(realm, *object, prototype));
  return arguments[0];
}

Result<Value> Is(Realm& realm, Arguments arguments) {
  return Value::Boolean(JS_TRY(SameValue(realm.heap(), arguments[0], arguments[1])));
}

template <Integrity kLevel>
Result<Value> SetIntegrityLevel(Realm& realm, Arguments arguments) {
  if (auto* object = As<Object>(arguments[0])) JS_TRY(Restrict(realm.vm(), *object, kLevel));
  return arguments[0];
}

template <Integrity kLevel, bool kAnswer = true>
Result<Value> TestIntegrityLevel(Realm& realm, Arguments arguments) {
  auto* object = As<Object>(arguments[0]);
  const bool is_at_level = object == nullptr || JS_TRY(HasIntegrity(realm.vm(), *object, kLevel));
  return Value::Boolean(is_at_level == kAnswer);
}

constexpr Method kObjectFunctions[] = {
    {"assign", 2, Assign},
    {"create", 2, Create},
    {"defineProperties", 2, DefineProperties},
    {"defineProperty", 3, DefineProperty},
    {"entries", 1, ListValues</*kWithKeys=*/true>},
    {"freeze", 1, SetIntegrityLevel<Integrity::kFrozen>},
    {"fromEntries", 1, FromEntries},
    {"getOwnPropertyDescriptor", 2, GetOwnPropertyDescriptor},
    {"getOwnPropertyDescriptors", 1, GetOwnPropertyDescriptors},
    {"getOwnPropertyNames", 1, ListKeys<kAllNames>},
    {"getOwnPropertySymbols", 1, ListKeys<kAllSymbols>},
    {"getPrototypeOf", 1, GetPrototype},
    {"groupBy", 2, GroupIntoObject},
    {"hasOwn", 2, HasOwn},
    {"is", 2, Is},
    {"isExtensible", 1, TestIntegrityLevel<Integrity::kNonExtensible, /*kAnswer=*/false>},
    {"isFrozen", 1, TestIntegrityLevel<Integrity::kFrozen>},
    {"isSealed", 1, TestIntegrityLevel<Integrity::kSealed>},
    {"keys", 1, ListKeys<kEnumerableNames>},
    {"preventExtensions", 1, SetIntegrityLevel<Integrity::kNonExtensible>},
    {"seal", 1, SetIntegrityLevel<Integrity::kSealed>},
    {"setPrototypeOf", 2, ChangePrototype},
    {"values", 1, ListValues</*kWithKeys=*/false>},
};

}  // namespace

Error InstallObject(Realm& realm) {
  Object* constructor = JS_TRY(
      DefineConstructor(realm, "Object", 1, ConstructObject, *realm.intrinsics().object_prototype));
  JS_TRY(DefineMethods(realm, *constructor, kObjectFunctions));
  return InstallObjectPrototype(realm);
}

}  // namespace morphic::js
