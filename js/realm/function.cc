#include "morphic/js/realm/function.h"

#include <string_view>

#include "morphic/js/bytecode/code.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/string_builder.h"
#include "morphic/objects/symbol.h"

namespace morphic::js {

void ScriptFunction::Trace(Tracer& tracer) const {
  tracer.Visit(code);
  tracer.Visit(instances);
  tracer.Visit(Values(captures(), code->capture_count));
}

BoundFunction::BoundFunction(MapId map, Object* function, Value bound_receiver,
                             Store* bound_arguments)
    : ObjectWithSlots(kType, map),
      target(function),
      receiver(bound_receiver),
      arguments(bound_arguments),
      is_constructor(AsConstructor(Value(function)) != nullptr) {}

Object* AsConstructor(Value value) {
  Object* const function = AsFunction(value);
  if (const auto* bound = As<BoundFunction>(value))
    return bound->is_constructor ? function : nullptr;
  if (const auto* native = As<NativeFunction>(value)) {
    return native->construct != nullptr ? function : nullptr;
  }
  const auto* script = As<ScriptFunction>(value);
  return script != nullptr && script->code->is_constructor() ? function : nullptr;
}

Error ThrowNotAFunction(Realm& realm, Value value) {
  return realm.ThrowTypeError(Show(realm, value), " is not a function");
}

Result<NativeFunction*> NewNativeFunction(Realm& realm, Value name, int length, Native call) {
  NativeFunction* function = JS_TRY(
      Allocated(realm.heap().New<NativeFunction>(realm.initial_maps().native_function, call)));
  function->SetSlot(realm.heap(), kLengthSlot, Value::Smi(length));
  function->SetSlot(realm.heap(), kNameSlot, name);
  return function;
}

Result<String*> FunctionNameFor(Realm& realm, PropertyKey key, const char* prefix) {
  const Value name = JS_TRY(KeyToValue(realm, key));
  if (*prefix == '\0' && !key.is_symbol()) return As<String>(name);
  StringBuilder text(realm.heap());
  text.Append(prefix);
  if (!key.is_symbol()) {
    text.Append(*As<String>(name));
  } else if (auto* description = As<String>(As<Symbol>(name)->description())) {
    text.Append(u'[');
    text.Append(*description);
    text.Append(u']');
  }
  return text.Finish();
}

std::string_view SourceTextOf(const ScriptFunction& function) {
  const CodeDetails& details = *function.code->details;
  return details.source->text().substr(details.begin, details.end - details.begin);
}

}  // namespace morphic::js
