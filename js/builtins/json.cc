// The JSON object, and revivers.

#include "morphic/js/builtins/json.h"

#include <cstdint>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/objects/integrity.h"
#include "morphic/objects/operators.h"

namespace morphic::js {
namespace {

struct Reviver {
  // InternalizeJSONProperty. `record` is null if the parser did not make the property.
  Result<Value> Revive(Object& holder, PropertyKey key, const JsonRecord* record) {
    JS_TRY(realm.CheckNativeStack());
    const Value value = JS_TRY(realm.Get(holder, key));
    if (record != nullptr && !JS_TRY(SameValue(realm.heap(), value, record->value)))
      record = nullptr;
    Object& context = *JS_TRY(realm.NewObject());
    if (auto* object = As<Object>(value)) {
      JS_TRY(ReviveMembers(*object, record != nullptr ? record->members : nullptr));
    } else if (record != nullptr) {
      const Value source(JS_TRY(text.Substring(realm.heap(), record->begin, record->end)));
      JS_TRY(realm.Define(context, source_key, source));
    }
    const Value name = JS_TRY(KeyToValue(realm, key));
    return realm.Call(function, Value(&holder), {name, value, Value(&context)});
  }

  Error ReviveMembers(Object& object, const Object* records) {
    Vm& vm = realm.vm();
    const auto revive = [&](PropertyKey key) {
      const Value record = records != nullptr ? OrdinaryGetOwn(vm, *records, key).value : Value();
      const Value value = JS_TRY(Revive(object, key, As<JsonRecord>(record)));
      const Error error =
          value.is_undefined() ? Delete(vm, object, key) : realm.Define(object, key, value);
      return IsRefusal(error) ? Error::kNone : error;
    };
    const auto* array = As<Array>(Value(&object));
    if (array == nullptr) {
      return ForEachOwn(vm, object, kEnumerableNames,
                        [&](PropertyKey key, OwnProperty) { return revive(key); });
    }
    for (uint32_t i = 0, length = array->length(); i < length; ++i) {
      JS_TRY(revive(PropertyKey::Index(i)));
    }
    return Error::kNone;
  }

  Realm& realm;
  String& text;
  Value function;
  Key source_key;
};

Result<Value> Parse(Realm& realm, Arguments arguments) {
  String& text = *JS_TRY(ToFlatString(realm, arguments[0]));
  if (AsFunction(arguments[1]) == nullptr) return ParseJson(realm, text);
  const JsonRecord* record = JS_TRY(ParseJsonWithRecords(realm, text));
  Object& holder = *JS_TRY(realm.NewObject());
  JS_TRY(realm.Define(holder, realm.names().empty, record->value));
  Reviver reviver = {realm, text, arguments[1], JS_TRY(realm.vm().Intern("source"))};
  return reviver.Revive(holder, realm.names().empty, record);
}

Result<Value> MakeRaw(Realm& realm, Arguments arguments) {
  String& text = *JS_TRY(ToFlatString(realm, arguments[0]));
  const JsonRecord& record = *JS_TRY(ParseJsonWithRecords(realm, text));
  if (As<Object>(record.value) != nullptr || record.end - record.begin != text.length()) {
    return realm.ThrowError(ErrorKind::kSyntaxError,
                            "raw JSON must be one primitive value, with no space around it");
  }
  RawJson& raw = *JS_TRY(realm.vm().New<RawJson>(nullptr));
  JS_TRY(realm.Define(raw, JS_TRY(realm.vm().Intern("rawJSON")), Value(&text)));
  JS_TRY(Restrict(realm.vm(), raw, Integrity::kFrozen));
  return Value(&raw);
}

Result<Value> IsRaw(Realm& /*realm*/, Arguments arguments) {
  return Value::Boolean(As<RawJson>(arguments[0]) != nullptr);
}

constexpr Method kJsonFunctions[] = {
    {"parse", 2, Parse},
    {"stringify", 3, StringifyJson},
    {"rawJSON", 1, MakeRaw},
    {"isRawJSON", 1, IsRaw},
};

}  // namespace

Error InstallJson(Realm& realm) {
  Object& json = *JS_TRY(DefineNamespace(realm, "JSON"));
  JS_TRY(DefineMethods(realm, json, kJsonFunctions));
  return DefineToStringTag(realm, json, "JSON");
}

}  // namespace morphic::js
