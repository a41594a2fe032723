// Enumeration, iteration and exceptions.

#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_CONTROL_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_CONTROL_H_

#include <optional>

#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/js/realm/iteration.h"
#include "morphic/objects/enumerator.h"

namespace morphic::js::op {

struct KeyCursor : Cell {
  static constexpr CellType kType = kKeyCursorType;
  static constexpr const char* kName = "KeyCursor";

  explicit KeyCursor(const Enumerator& keys) : Cell(kType), enumerator(keys) {}
  void Trace(Tracer& tracer) const { enumerator.Trace(tracer); }

  Enumerator enumerator;
};

struct BeginKeys {
  static Error Slow(Interpreter& in, Reg cursor, Reg subject, Site* site);
};

// Jumps if there is a key.
struct NextKey {
  JS_QUICK Flow Quick(Frame& f, Reg key, Reg cursor, Offset body) {
    Enumerator& keys = static_cast<KeyCursor*>(f[cursor].as_cell())->enumerator;
    const std::optional<PropertyKey> name = keys.TryNext();
    if (!name) return NextIf(keys.is_done());
    f[key] = name->value();
    return f.JumpIf(true, body);
  }
  static Error Slow(Interpreter& in, Reg key, Reg cursor, Offset body);
};

// The two registers of an iteration are an Iteration. Once it is done, its `next` is the hole.

struct BeginIteration {
  JS_QUICK Flow Quick(Frame& f, Reg iteration, Reg iterable) {
    const auto* array = As<Array>(f[iterable]);
    if (array == nullptr || !f.interpreter.SurelyIteratesPlainly(*array)) return Flow::kDecline;
    f[iteration] = Value(array);
    return f.Set(iteration + 1, Value::Smi(0));
  }
  static Error Slow(Interpreter& in, Reg iteration, Reg iterable);
};

// The next element of a plain array; otherwise the hole.
MORPHIC_ALWAYS_INLINE Value TryStep(const Frame& f, Reg iteration) {
  const Value index = f[iteration + 1];
  if (MORPHIC_UNLIKELY(!index.is_smi() || index.as_smi() == INT32_MAX)) return Value::Hole();
  const Value value = Elements::TryGet(*f[iteration].as_cell(), index.as_smi());
  if (MORPHIC_LIKELY(!value.is_hole())) f[iteration + 1] = Value::Smi(index.as_smi() + 1);
  return value;
}

// Falls through if `next` is a script's function, which the next instructions call.
struct NextValue {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg iteration, Offset body, Offset end) {
    const Value value = TryStep(f, iteration);
    if (MORPHIC_UNLIKELY(value.is_hole())) {
      const Value next = f[iteration + 1];
      if (next.is_smi() &&
          next.as_smi() >= int64_t{static_cast<Array*>(f[iteration].as_cell())->length()}) {
        return f.JumpIf(true, end);
      }
      return As<ScriptFunction>(next) != nullptr ? Flow::kNext : Flow::kDecline;
    }
    f[result] = value;
    return f.JumpIf(true, body);
  }
  static Error Slow(Interpreter& in, Reg result, Reg iteration, Offset body, Offset end);
};

struct CheckIteratorResult {
  JS_QUICK Flow Quick(Frame& f, Reg result) { return NextIf(As<Object>(f[result]) != nullptr); }
  JS_QUICK Error Slow(Interpreter& in, Reg result) {
    return Iteration::CheckResult(in, in[result]);
  }
};

// Undefined once it is done. With kReturnAddress for a result, the value is not read.
struct TakeValue {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg iteration) {
    if (MORPHIC_UNLIKELY(result == Reg::kReturnAddress)) return Flow::kDecline;
    return f.SetUnlessHole(result, TryStep(f, iteration));
  }
  static Error Slow(Interpreter& in, Reg result, Reg iteration);
};

struct TakeRest {
  static Error Slow(Interpreter& in, Reg result, Reg iteration);
};

struct CloseIteration {
  JS_QUICK Flow Quick(Frame& f, Reg iteration) {
    return NextIf(f[iteration + 1].is_smi() && f.interpreter.SurelyClosesPlainly());
  }
  static Error Slow(Interpreter& in, Reg iteration);
};

struct AbortIteration {
  static Error Slow(Interpreter& in, Reg iteration);
};

struct Throw {
  JS_QUICK Error Slow(Interpreter& in, Reg exception) { return in.ThrowFromScript(in[exception]); }
};

struct Rethrow {
  JS_QUICK Error Slow(Interpreter& in, Reg exception) { return in.Throw(in[exception]); }
};

struct Fail {
  static Error Slow(Interpreter& in, Failure failure, Value name);
};

}  // namespace morphic::js::op

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_CONTROL_H_
