// Each operation is defined once, by a struct of its name in namespace `op` with some of these:
//
//   Quick(Frame&, operands...)        cannot collect, throw or run a script; declines before it has
//                                     changed anything
//   Otherwise                         another definition, for when Quick declines
//   Slow(Interpreter&, operands...)   may do anything
//
// dispatch.cc decodes the operands, and joins the quick paths of fused instructions.

#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_DEFINITION_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_DEFINITION_H_

#include <cstdint>

#include "morphic/js/interpreter/interpreter.h"

#define JS_QUICK static MORPHIC_ALWAYS_INLINE

namespace morphic::js {

enum class Flow : uint8_t {
  kNext,
  kJump,  // It has changed the frame's pc, and perhaps its fp.
  kDecline,
  kExit,
};

struct Frame : Activation {
  Heap& heap() const { return interpreter.heap(); }

  MORPHIC_ALWAYS_INLINE Flow Set(Reg result, Value value) const {
    (*this)[result] = value;
    return Flow::kNext;
  }
  // The hole declines.
  MORPHIC_ALWAYS_INLINE Flow SetUnlessHole(Reg result, Value value) const {
    return MORPHIC_LIKELY(!value.is_hole()) ? Set(result, value) : Flow::kDecline;
  }
  MORPHIC_ALWAYS_INLINE Flow JumpIf(bool condition, Offset offset) {
    if (!condition) return Flow::kNext;
    // Keeps it a branch: a conditional move would make the next fetch wait for the test.
    MORPHIC_FORGET_MEMORY();
    pc += static_cast<int32_t>(offset);
    return Flow::kJump;
  }
  MORPHIC_ALWAYS_INLINE Flow GoTo(Activation next) {
    static_cast<Activation&>(*this) = next;
    return Flow::kJump;
  }

  Interpreter& interpreter;
};

MORPHIC_ALWAYS_INLINE Flow NextIf(bool done) {
  return MORPHIC_LIKELY(done) ? Flow::kNext : Flow::kDecline;
}

// An operand that is either a register or an integer.
MORPHIC_ALWAYS_INLINE Value Fetch(const Activation& frame, Reg reg) { return frame[reg]; }
MORPHIC_ALWAYS_INLINE Value Fetch(const Activation& /*frame*/, int32_t integer) {
  return Value::Smi(integer);
}

MORPHIC_ALWAYS_INLINE bool AreSmis(Value a, Value b, Reg /*source_of_b*/) { return BothSmis(a, b); }
MORPHIC_ALWAYS_INLINE bool AreSmis(Value a, Value /*b*/, int32_t /*source_of_b*/) {
  return a.is_smi();
}

template <typename Kind>
Kind& SiteAs(Site* site) {
  return *static_cast<Kind*>(site);
}

// Ends a slow path with its result.
MORPHIC_ALWAYS_INLINE Error Finish(Interpreter& in, Reg result, Result<Value> value) {
  if (MORPHIC_LIKELY(value.ok())) in[result] = *value;
  return value.error();
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_DEFINITION_H_
