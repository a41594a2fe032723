// The slow paths of control.h, and the errors of constructors.

#include "morphic/js/interpreter/handlers/control.h"

#include <optional>
#include <utility>

#include "morphic/js/interpreter/handlers/calls.h"
#include "morphic/js/interpreter/handlers/errors.h"

namespace morphic::js::op {
namespace {

// It counts as done until it is put back, so an iterator that throws is not closed.
std::optional<Iteration> Take(Interpreter& in, Reg iteration) {
  const Value next = std::exchange(in[iteration + 1], Value::Hole());
  return next.is_hole() ? std::nullopt : std::optional(Iteration{in[iteration], next});
}

void Put(Interpreter& in, Reg iteration, Iteration state) {
  in[iteration] = state.object;
  in[iteration + 1] = state.next;
}

MORPHIC_ALWAYS_INLINE Result<Value> Step(Interpreter& in, Reg iteration, bool reads_value) {
  std::optional<Iteration> state = Take(in, iteration);
  const Value value = state ? JS_TRY(state->Step(in, reads_value)) : Value::Hole();
  if (!value.is_hole()) Put(in, iteration, *state);
  return value;
}

}  // namespace

Error BeginKeys::Slow(Interpreter& in, Reg cursor, Reg subject, Site* site) {
  Object& object = *JS_TRY(ToObject(in, in[subject]));
  const Enumerator keys =
      JS_TRY(Enumerator::Begin(in.vm(), object, &SiteAs<EnumerationSite>(site)));
  return Finish(in, cursor, AsValue(Allocated(in.heap().New<KeyCursor>(keys))));
}

Error NextKey::Slow(Interpreter& in, Reg key, Reg cursor, Offset body) {
  const std::optional<PropertyKey> next =
      JS_TRY(As<KeyCursor>(in[cursor])->enumerator.Next(in.vm()));
  if (!next) return Error::kNone;
  in[key] = JS_TRY(KeyToValue(in, *next));
  in.Jump(body);
  return Error::kNone;
}

Error BeginIteration::Slow(Interpreter& in, Reg iteration, Reg iterable) {
  Put(in, iteration, JS_TRY(Iteration::Begin(in, in[iterable])));
  return Error::kNone;
}

Error NextValue::Slow(Interpreter& in, Reg result, Reg iteration, Offset body, Offset end) {
  const Value value = JS_TRY(Step(in, iteration, /*reads_value=*/true));
  if (!value.is_hole()) in[result] = value;
  in.Jump(value.is_hole() ? end : body);
  return Error::kNone;
}

Error TakeValue::Slow(Interpreter& in, Reg result, Reg iteration) {
  const bool reads_value = result != Reg::kReturnAddress;
  const Value value = JS_TRY(Step(in, iteration, reads_value));
  if (reads_value) in[result] = value.is_hole() ? Value() : value;
  return Error::kNone;
}

Error TakeRest::Slow(Interpreter& in, Reg result, Reg iteration) {
  Array* rest = JS_TRY(in.NewArray());
  if (const std::optional<Iteration> state = Take(in, iteration)) {
    JS_TRY(AppendRest(in, *rest, *state));
  }
  return Finish(in, result, Value(rest));
}

Error CloseIteration::Slow(Interpreter& in, Reg iteration) {
  const std::optional<Iteration> state = Take(in, iteration);
  return state ? state->Close(in) : Error::kNone;
}

Error AbortIteration::Slow(Interpreter& in, Reg iteration) {
  if (const std::optional<Iteration> state = Take(in, iteration)) state->Abort(in);
  return Error::kNone;
}

Error Fail::Slow(Interpreter& in, Failure failure, Value name) {
  if (failure == Failure::kAssignedConstant) return ThrowAssignedConstant(in, Key(name.bits()));
  if (failure == Failure::kRegularExpression) return in.ThrowUnsupported("regular expressions");
  return in.ThrowError(ErrorKind::kReferenceError, "cannot delete a property of 'super'");
}

Error CheckThisUnbound::Slow(Interpreter& in, Reg /*instance*/) {
  return in.ThrowError(ErrorKind::kReferenceError, "super() may be called only once");
}

Error ReturnFromDerived::Slow(Interpreter& in, Reg value, Reg /*instance*/) {
  if (in[value].is_undefined()) return ThrowUninitialised(in, "this");
  return in.ThrowTypeError("a derived constructor returned ", Show(in, in[value]));
}

}  // namespace morphic::js::op
