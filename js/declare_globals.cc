#include "morphic/js/declare_globals.h"

#include "morphic/objects/debug_print.h"
#include "morphic/objects/integrity.h"
#include "morphic/objects/own_properties.h"

namespace morphic::js {
namespace {

using ast::VariableKind;

bool IsLexical(VariableKind kind) {
  return kind == VariableKind::kLet || kind == VariableKind::kConst;
}

Result<Key> KeyOf(Realm& realm, ast::Text name) {
  return realm.vm().Intern(*JS_TRY(String::FromUtf16(realm.heap(), name)));
}

Error Check(Interpreter& in, VariableKind kind, Key name) {
  const OwnProperty own = OrdinaryGetOwn(in.vm(), in.global(), name);
  const bool is_permanent = HasAny(own.attributes, Attributes::kPermanent);
  if (in.lexicals().Find(name) != nullptr || (IsLexical(kind) && is_permanent)) {
    return in.ThrowError(ErrorKind::kSyntaxError, "'" + NameOf(name) + "' is already declared");
  }
  const bool is_refused = own.value.is_hole()
                              ? !IsLexical(kind) && !IsExtensible(in.vm(), in.global())
                              : kind == VariableKind::kFunction && is_permanent &&
                                    own.attributes != Attributes::kPermanent;
  return is_refused ? in.ThrowTypeError("cannot declare the global '", NameOf(name), "'")
                    : Error::kNone;
}

Error Declare(Interpreter& in, VariableKind kind, Key name) {
  if (IsLexical(kind)) return in.lexicals().Declare(name, kind == VariableKind::kConst);
  if (kind == VariableKind::kVar && !OrdinaryGetOwn(in.vm(), in.global(), name).value.is_hole()) {
    return Error::kNone;
  }
  return DefineOwn(in.vm(), in.global(), name,
                   PropertyDescriptor::Data(Value(), Attributes::kPermanent));
}

}  // namespace

Error DeclareGlobals(Interpreter& interpreter, absl::Span<const Script::Global> globals,
                     Position& culprit) {
  for (const Script::Global& global : globals) {
    culprit = global.position;
    if (global.is_hoisted_from_block) continue;
    JS_TRY(Check(interpreter, global.kind, JS_TRY(KeyOf(interpreter, global.name))));
  }
  for (const Script::Global& global : globals) {
    culprit = global.position;
    const Key name = JS_TRY(KeyOf(interpreter, global.name));
    if (interpreter.lexicals().Find(name) != nullptr) continue;
    JS_TRY(Succeeded(Declare(interpreter, global.kind, name)));
  }
  return Error::kNone;
}

}  // namespace morphic::js
