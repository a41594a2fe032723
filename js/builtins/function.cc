#include "morphic/js/realm/function.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/prototypes.h"

namespace morphic::js {
namespace {

Result<Value> ConstructFunction(Realm& realm, Arguments arguments, Object* new_target) {
  if (arguments.size() != 0) return realm.ThrowUnsupported("functions made from text");
  Object* prototype =
      JS_TRY(PrototypeFor(realm, new_target, realm.intrinsics().function_prototype));
  const Value function = JS_TRY(realm.Evaluate("(function anonymous(\n) {\n\n})"));
  JS_TRY(SetPrototype(realm.vm(), *As<Object>(function), prototype));
  return function;
}

Result<Value> Call(Realm& realm, Arguments arguments) {
  return realm.Call(arguments.receiver(), arguments[0], arguments.From(1));
}

Result<Value> Apply(Realm& realm, Arguments arguments) {
  JS_TRY(RequireFunction(realm, arguments.receiver()));
  RootedVector<> list(realm.heap());
  if (!arguments[1].is_nullish()) JS_TRY(AppendArrayLike(realm, arguments[1], list));
  return realm.Call(arguments.receiver(), arguments[0], list.span());
}

// Whether its length and name are plain values in their first slots.
bool HasInitialMap(const Realm& realm, const Object& function) {
  const InitialMaps& maps = realm.initial_maps();
  const MapId map = function.map();
  return map == maps.function || map == maps.method || map == maps.native_function;
}

Result<Value> BoundLength(Realm& realm, Object& target, size_t bound_count) {
  const Key key = realm.names().length;
  Value length;
  if (HasInitialMap(realm, target)) {
    length = target.slot(kLengthSlot);
  } else if (!OrdinaryGetOwn(realm.vm(), target, key).value.is_hole()) {
    length = JS_TRY(realm.Get(target, key));
  }
  if (!length.is_number()) return Value::Smi(0);
  const double left = JS_TRY(ToIntegerOrInfinity(realm, length)) - static_cast<double>(bound_count);
  return Value::Number(std::max(0.0, left));
}

Result<String*> BoundName(Realm& realm, Object& target) {
  constexpr std::string_view kPrefix = "bound ";
  // A longer name is shared, or binding again and again would take quadratic time.
  constexpr uint32_t kLongestCopied = 32;
  auto* name =
      As<String>(HasInitialMap(realm, target) ? target.slot(kNameSlot)
                                              : JS_TRY(realm.Get(Value(&target), &Names::name)));
  if (name != nullptr && name->length() <= kLongestCopied && name->is_flat() && !name->is_wide()) {
    return String::WriteLatin1(realm.heap(), kPrefix.size() + name->length(), [&](char* units) {
      std::ranges::copy(name->latin1(), std::ranges::copy(kPrefix, units).out);
    });
  }
  String* prefix = JS_TRY(String::FromLatin1(realm.heap(), kPrefix));
  return name != nullptr ? String::Concat(realm.heap(), *prefix, *name) : prefix;
}

Result<Value> Bind(Realm& realm, Arguments arguments) {
  Heap& heap = realm.heap();
  Object& target = *JS_TRY(RequireFunction(realm, arguments.receiver()));
  const Values values = arguments.From(1);
  Object* bound = JS_TRY(NewBoundFunction(realm, target, arguments[0], values));
  JS_TRY(SetPrototype(realm.vm(), *bound, realm.vm().PrototypeOf(target)));
  bound->SetSlot(heap, kLengthSlot, JS_TRY(BoundLength(realm, target, values.size())));
  bound->SetSlot(heap, kNameSlot, Value(JS_TRY(BoundName(realm, target))));
  return Value(bound);
}

Result<Value> FunctionToString(Realm& realm, Arguments arguments) {
  const Value function(JS_TRY(RequireFunction(realm, arguments.receiver())));
  if (const auto* script = As<ScriptFunction>(function)) {
    return AsValue(realm.NewString(SourceTextOf(*script)));
  }
  std::string name;
  if (const auto* native = As<NativeFunction>(function)) {
    const auto* text = As<String>(OrdinaryGetOwn(realm.vm(), *native, realm.names().name).value);
    if (text != nullptr) name = text->ToUtf8();
  }
  return AsValue(realm.NewString(absl::StrCat("function ", name, "() { [native code] }")));
}

Result<Value> HasInstance(Realm& realm, Arguments arguments) {
  return Value::Boolean(JS_TRY(OrdinaryHasInstance(realm, arguments.receiver(), arguments[0])));
}

}  // namespace

Result<Object*> NewBoundFunction(Realm& realm, Object& target, Value receiver, Values values) {
  Heap& heap = realm.heap();
  Store* store = JS_TRY(Allocated(heap.NewStore<Value>(static_cast<uint32_t>(values.size()))));
  std::ranges::copy(values, store->items());
  // It has the keys of a native function, and is looked up by the same rules.
  const MapId map = realm.initial_maps().native_function;
  return Allocated<Object>(heap.New<BoundFunction>(map, &target, receiver, store));
}

Error InstallFunction(Realm& realm) {
  Intrinsics& intrinsics = realm.intrinsics();
  Object& prototype = *intrinsics.function_prototype;
  Vm& vm = realm.vm();
  JS_TRY(DefineConstructor(realm, "Function", 1, ConstructFunction, prototype));
  intrinsics.function_apply =
      JS_TRY(DefineMethod(realm, prototype, JS_TRY(vm.Intern("apply")), 2, Apply));
  intrinsics.function_call =
      JS_TRY(DefineMethod(realm, prototype, JS_TRY(vm.Intern("call")), 1, Call));
  intrinsics.function_has_instance = JS_TRY(
      DefineMethod(realm, prototype, realm.symbols().has_instance, 1, HasInstance, kConstant));
  JS_TRY(DefineMethods(realm, prototype, {{"bind", 1, Bind}, {"toString", 0, FunctionToString}}));
  const Value thrower(intrinsics.throw_type_error);
  for (const char* name : {"arguments", "caller"}) {
    JS_TRY(DefineOwn(vm, prototype, JS_TRY(vm.Intern(name)),
                     {.getter = thrower, .setter = thrower, .configurable = true}));
  }
  return Error::kNone;
}

}  // namespace morphic::js
