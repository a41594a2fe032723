#include "morphic/js/builtins/symbol.h"

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/string_builder.h"
#include "morphic/js/realm/wrappers.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/symbol.h"

namespace morphic::js {
namespace {

Result<Symbol*> RequireSymbol(Realm& realm, Value value) {
  if (auto* symbol = As<Symbol>(value)) return symbol;
  return realm.ThrowTypeError(Show(realm, value), " is not a symbol");
}

Result<Value> ConstructSymbol(Realm& realm, Arguments arguments, Object* new_target) {
  if (new_target != nullptr) return realm.ThrowTypeError("Symbol is not a constructor");
  const Value description =
      arguments[0].is_undefined() ? Value() : Value(JS_TRY(ToFlatString(realm, arguments[0])));
  return AsValue(Allocated(realm.heap().New<Symbol>(description)));
}

// The hole if there is none.
Value Registered(Realm& realm, Key key) {
  return OrdinaryGetOwn(realm.vm(), *realm.intrinsics().symbol_registry, key).value;
}

Result<Value> For(Realm& realm, Arguments arguments) {
  const Key key = JS_TRY(realm.vm().Intern(*JS_TRY(ToString(realm, arguments[0]))));
  if (const Value found = Registered(realm, key); !found.is_hole()) return found;
  const Value symbol(JS_TRY(Allocated(realm.heap().New<Symbol>(ValueOf(key)))));
  JS_TRY(DefineValue(realm, *realm.intrinsics().symbol_registry, key, symbol));
  return symbol;
}

Result<Value> KeyFor(Realm& realm, Arguments arguments) {
  // The description of a registered symbol is its key.
  const Value description = JS_TRY(RequireSymbol(realm, arguments[0]))->description();
  const bool is_registered =
      !description.is_undefined() && Registered(realm, Key(description.bits())) == arguments[0];
  return is_registered ? description : Value();
}

Result<Value> ThisSymbol(Realm& realm, Arguments arguments) {
  return AsValue(RequireSymbol(realm, Unwrap(arguments.receiver())));
}

Result<Value> SymbolToString(Realm& realm, Arguments arguments) {
  return AsValue(ToDescriptiveString(realm, JS_TRY(ThisSymbol(realm, arguments))));
}

Result<Value> GetDescription(Realm& realm, Arguments arguments) {
  return JS_TRY(RequireSymbol(realm, Unwrap(arguments.receiver())))->description();
}

}  // namespace

Result<String*> ToDescriptiveString(Realm& realm, Value value) {
  const auto* symbol = As<Symbol>(value);
  if (symbol == nullptr) return ToString(realm, value);
  StringBuilder text(realm.heap());
  text.Append("Symbol(");
  if (auto* description = As<String>(symbol->description())) text.Append(*description);
  text.Append(u')');
  return text.Finish();
}

Error InstallSymbol(Realm& realm) {
  Object& prototype = *realm.intrinsics().symbol_prototype;
  Object& constructor = *JS_TRY(DefineConstructor(realm, "Symbol", 0, ConstructSymbol, prototype));
  JS_TRY(DefineMethods(realm, constructor, {{"for", 1, For}, {"keyFor", 1, KeyFor}}));
#define JS_DEFINE_SYMBOL(member, text) \
  JS_TRY(DefineValue(realm, constructor, text, ValueOf(realm.symbols().member), kConstant));
  JS_SYMBOLS(JS_DEFINE_SYMBOL)
#undef JS_DEFINE_SYMBOL

  JS_TRY(DefineMethods(realm, prototype,
                       {{"toString", 0, SymbolToString}, {"valueOf", 0, ThisSymbol}}));
  JS_TRY(
      DefineAccessor(realm, prototype, JS_TRY(realm.vm().Intern("description")), GetDescription));
  JS_TRY(DefineMethod(realm, prototype, realm.symbols().to_primitive, 1, ThisSymbol,
                      Attributes::kHidden | Attributes::kReadOnly));
  return DefineToStringTag(realm, prototype, "Symbol");
}

}  // namespace morphic::js
