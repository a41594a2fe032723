#include "morphic/js/interpreter/handlers/variables.h"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "morphic/js/interpreter/handlers/errors.h"
#include "morphic/objects/debug_print.h"
#include "morphic/objects/own_properties.h"

namespace morphic::js::op {
namespace {

// They stay undefined, so that a script which asks with `typeof` can do without them.
// clang-format off
constexpr std::string_view kUnsupportedGlobals[] = {
    "eval", "RegExp", "Proxy", "Promise", "BigInt", "ArrayBuffer", "SharedArrayBuffer", "DataView",
    "Atomics", "Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array",
    "Int32Array", "Uint32Array", "Float16Array", "Float32Array", "Float64Array", "BigInt64Array",
    "BigUint64Array", "WeakMap", "WeakSet", "WeakRef", "FinalizationRegistry", "Iterator", "Intl"};
// clang-format on

Error ThrowUndefined(Realm& realm, Key key) {
  const std::string name = NameOf(key);
  const bool is_unsupported = std::ranges::count(kUnsupportedGlobals, name) != 0;
  return realm.ThrowError(
      ErrorKind::kReferenceError,
      name + (is_unsupported ? " is not supported by morphic-js" : " is not defined"));
}

// Makes the current instruction keep a value or a box.
void Keep(Interpreter& in, Op op, Value kept) {
  Instruction& instruction = in.current().instruction();
  Write(in.code().bytes() + instruction.offset + FormatOf<Op::kLoadGlobal>::OffsetOf(1), kept);
  Rewrite(in, in.code(), instruction, op);
}

// The library's site has found that the global does not change, or not yet.
void KeepIfConstant(Interpreter& in, Key name, const GlobalSite& site) {
  Object& global = in.global();
  const Handler handler = site.Find(global.map());
  if (!handler.is_constant() || !in.vm().maps().Find(global.map(), name)) return;
  const Value value = ConstantOf(handler);
  auto& assumption = GlobalsAreConstant::Of(in.code(), in);
  if (!assumption.has_guards() && !in.lexicals().WatchShadowing(assumption)) return;
  in.vm().runtime().guards().WatchValue(global.map_field(), name, assumption);
  if (!assumption.holds()) return;
  assumption.Cover(in.current().instruction());
  Keep(in, Op::kLoadGlobalConstant, value);
}

}  // namespace

Error CheckInitialised::Slow(Interpreter& in, Reg /*value*/, Key name) {
  return ThrowUninitialised(in, NameOf(name));
}

Error LoadGlobal::Slow(Interpreter& in, Reg result, Value /*kept*/, Site* site) {
  const Key name = in.code().KeyOf(*site);
  if (const GlobalLexicals::Lexical* lexical = in.lexicals().Find(name)) {
    const Value value = lexical->box->get();
    if (value.is_hole()) return ThrowUninitialised(in, NameOf(name));
    if (lexical->is_constant) {
      Keep(in, Op::kLoadGlobalConstant, value);
    } else {
      Keep(in, Op::kLoadGlobalBox, Value(lexical->box));
    }
    return Finish(in, result, value);
  }

  const Result<Value> value = GetGlobal(in.vm(), in.global(), name, SiteAs<GlobalSite>(site));
  if (value.error() == Error::kNoSuchKey) {
    return in.current().instruction().tolerates_absence ? Finish(in, result, Value())
                                                        : ThrowUndefined(in, name);
  }
  KeepIfConstant(in, name, SiteAs<GlobalSite>(site));
  return Finish(in, result, value);
}

Error StoreGlobal::Slow(Interpreter& in, Reg value, Value /*kept*/, Site* site) {
  const Key name = in.code().KeyOf(*site);
  if (const GlobalLexicals::Lexical* lexical = in.lexicals().Find(name)) {
    if (in.current().instruction().spares_lexical) return Error::kNone;
    if (lexical->box->get().is_hole()) return ThrowUninitialised(in, NameOf(name));
    if (lexical->is_constant) return ThrowAssignedConstant(in, name);
    lexical->box->Set(in.heap(), in[value]);
    Keep(in, Op::kStoreGlobalBox, Value(lexical->box));
    return Error::kNone;
  }
  if (in.current().instruction().is_strict && !JS_TRY(Has(in.vm(), in.global(), name))) {
    return ThrowUndefined(in, name);
  }
  const Error error = Set(in.vm(), in.global(), name, in[value], SiteAs<StoreSite>(site));
  return ThrowIfStrict(in, error, "assign to", name);
}

Error InitialiseGlobal::Slow(Interpreter& in, Reg value, Key name) {
  in.lexicals().Find(name)->box->Set(in.heap(), in[value]);
  return Error::kNone;
}

Error DeleteGlobal::Slow(Interpreter& in, Reg result, Key name) {
  const bool is_gone =
      in.lexicals().Find(name) == nullptr && JS_TRY(Succeeded(Delete(in.vm(), in.global(), name)));
  return Finish(in, result, Value::Boolean(is_gone));
}

}  // namespace morphic::js::op
