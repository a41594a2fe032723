#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_ARITHMETIC_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_ARITHMETIC_H_

#include <cstdint>
#include <functional>

#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/operators.h"
#include "morphic/runtime/arithmetic.h"

namespace morphic::js::op {

using Operation = Value (*)(Value, Value);

// For any values.
Result<Value> AddValues(Realm& realm, Value a, Value b);
Result<Value> ApplyToNumbers(Realm& realm, Operation operation, Value a, Value b);

template <typename Combine>
MORPHIC_ALWAYS_INLINE Value Bitwise(Value a, Value b) {
  return Value::Smi(Combine()(morphic::ToInt32(a), morphic::ToInt32(b)));
}
MORPHIC_ALWAYS_INLINE Value ShiftedLeft(Value a, Value b) {
  return Value::Smi(morphic::ToInt32(a) << (morphic::ToInt32(b) & 31));
}
MORPHIC_ALWAYS_INLINE Value ShiftedRight(Value a, Value b) {
  return Value::Smi(morphic::ToInt32(a) >> (morphic::ToInt32(b) & 31));
}
MORPHIC_ALWAYS_INLINE Value ShiftedRightUnsigned(Value a, Value b) {
  return Value::Integer(static_cast<uint32_t>(morphic::ToInt32(a)) >> (morphic::ToInt32(b) & 31));
}
inline Value Raised(Value a, Value b) {
  return Value::Number(js::Power(a.as_number(), b.as_number()));
}

template <Operation kOperation>
struct OnNumbers {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg left, auto right) {
    const Value a = f[left];
    const Value b = Fetch(f, right);
    return MORPHIC_LIKELY(BothNumbers(a, b)) ? f.Set(result, kOperation(a, b)) : Flow::kDecline;
  }
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg left, auto right) {
    const Value a = in[left];
    const Value b = Fetch(in.current(), right);
    if constexpr (kOperation == static_cast<Operation>(morphic::Add)) {
      return Finish(in, result, AddValues(in, a, b));
    }
    return Finish(in, result, ApplyToNumbers(in, kOperation, a, b));
  }
};

template <Operation kOperation, typename Rest = OnNumbers<kOperation>>
struct OnSmis {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg left, auto right) {
    const Value a = f[left];
    const Value b = Fetch(f, right);
    return MORPHIC_LIKELY(AreSmis(a, b, right)) ? f.Set(result, kOperation(a, b)) : Flow::kDecline;
  }
  using Otherwise = Rest;
};

// Expects doubles, but takes any numbers.
template <Operation kOperation, typename OfDoubles>
struct OnDoubles : OnNumbers<kOperation> {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg left, Reg right) {
    const Value a = f[left];
    const Value b = f[right];
    if (MORPHIC_LIKELY(a.is_double() && b.is_double())) {
      return f.Set(result, Value::Double(OfDoubles()(a.as_double(), b.as_double())));
    }
    return OnNumbers<kOperation>::Quick(f, result, left, right);
  }
};

// What a specialised instruction does with operands of another type: it notes them, and turns into
// the instruction for all that it has met.
template <Operation kOperation, Op kGeneral>
struct LearnOperands {
  static Error Slow(Interpreter& in, Reg result, Reg left, Reg right) {
    Instruction& instruction = in.current().instruction();
    instruction.operands.Note(TypeOfOperands(in[left], in[right]));
    const bool joins = kGeneral == Op::kAdd && instruction.operands.type() == OperandType::kString;
    Rewrite(in, in.code(), instruction, joins ? Op::kAddStrings : kGeneral);
    return OnNumbers<kOperation>::Slow(in, result, left, right);
  }
};

using AddSmis = OnSmis<morphic::Add, LearnOperands<morphic::Add, Op::kAdd>>;
struct AddStrings {
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg left, Reg right) {
    auto* first = As<String>(in[left]);
    auto* second = As<String>(in[right]);
    if (first == nullptr || second == nullptr)
      return AddSmis::Otherwise::Slow(in, result, left, right);
    return Finish(in, result, AsValue(String::Concat(in.heap(), *first, *second)));
  }
};
using Add = OnDoubles<morphic::Add, std::plus<>>;
using SubtractSmis = OnSmis<morphic::Subtract, LearnOperands<morphic::Subtract, Op::kSubtract>>;
using Subtract = OnDoubles<morphic::Subtract, std::minus<>>;
using MultiplySmis = OnSmis<morphic::Multiply, LearnOperands<morphic::Multiply, Op::kMultiply>>;
using Multiply = OnDoubles<morphic::Multiply, std::multiplies<>>;
using Divide = OnDoubles<morphic::Divide, std::divides<>>;
using Remainder = OnSmis<morphic::Remainder>;
using Power = OnNumbers<Raised>;
using BitAnd = OnSmis<Bitwise<std::bit_and<>>>;
using BitOr = OnSmis<Bitwise<std::bit_or<>>>;
using BitXor = OnSmis<Bitwise<std::bit_xor<>>>;
using ShiftLeft = OnSmis<ShiftedLeft>;
using ShiftRight = OnSmis<ShiftedRight>;
using ShiftRightUnsigned = OnSmis<ShiftedRightUnsigned>;

using AddInt = OnSmis<morphic::Add>;
using SubtractInt = OnSmis<morphic::Subtract>;
using MultiplyInt = OnSmis<morphic::Multiply>;
using RemainderInt = Remainder;
using BitAndInt = BitAnd;
using BitOrInt = BitOr;
using BitXorInt = BitXor;
using ShiftLeftInt = ShiftLeft;
using ShiftRightInt = ShiftRight;
using ShiftRightUnsignedInt = ShiftRightUnsigned;

struct Negate {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg value) {
    return f[value].is_number() ? f.Set(result, morphic::Negate(f[value])) : Flow::kDecline;
  }
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg value) {
    return Finish(in, result, morphic::Negate(JS_TRY(ToNumberValue(in, in[value]))));
  }
};

struct ToNumber {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg value) {
    return MORPHIC_LIKELY(f[value].is_number()) ? f.Set(result, f[value]) : Flow::kDecline;
  }
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg value) {
    return Finish(in, result, ToNumberValue(in, in[value]));
  }
};

struct ToString {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg value) {
    return As<String>(f[value]) != nullptr ? f.Set(result, f[value]) : Flow::kDecline;
  }
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg value) {
    return Finish(in, result, AsValue(js::ToString(in, in[value])));
  }
};

// For a template, whose pieces are strings by now.
struct JoinStrings {
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg first, Count count) {
    return Finish(in, result, AsValue(String::Concat(in.heap(), {&in[first], count})));
  }
};

struct TypeOf {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg value) {
    return f.Set(result, ValueOf(js::TypeOf(f.interpreter, f[value])));
  }
};

}  // namespace morphic::js::op

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_ARITHMETIC_H_
