#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_JUMPS_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_JUMPS_H_

#include <cstdint>
#include <functional>

#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/hits.h"
#include "morphic/objects/operators.h"
#include "morphic/objects/prototypes.h"

namespace morphic::js::op {

// What the quick path of a test knows.
enum class Truth : uint8_t { kFalse, kTrue, kUnknown };
constexpr Truth Known(bool truth) { return truth ? Truth::kTrue : Truth::kFalse; }

struct Jump {
  JS_QUICK Flow Quick(Frame& f, Offset offset) { return f.JumpIf(true, offset); }
};

struct JumpTable {
  JS_QUICK Flow Quick(Frame& f, Reg subject, int32_t first, Count count) {
    using Entry = FormatOf<Op::kJump>;
    Value value = f[subject];
    if (MORPHIC_UNLIKELY(value.is_double())) value = Value::Number(value.as_double() + 0.0);
    const uint32_t place = value.is_smi() ? value.as_smi() - static_cast<uint32_t>(first) : count;
    const uint8_t* entry = f.pc + std::min<size_t>(place, count) * Entry::kBytes;
    f.pc = entry + Entry::kBytes;
    return f.JumpIf(true, Entry::Operand<0>(entry));
  }
};

template <bool kWhen>
struct JumpOnTruth {
  JS_QUICK Flow Quick(Frame& f, Reg value, Offset offset) {
    if (f[value] == Value::Boolean(!kWhen)) return Flow::kNext;
    return f.JumpIf(f[value] == Value::Boolean(kWhen) || ToBoolean(f[value]) == kWhen, offset);
  }
};

template <bool kWhen>
struct JumpOnNullish {
  JS_QUICK Flow Quick(Frame& f, Reg value, Offset offset) {
    return f.JumpIf(f[value].is_nullish() == kWhen, offset);
  }
};

template <bool kWhen>
struct JumpOnSameBits {
  JS_QUICK Flow Quick(Frame& f, Reg value, Value constant, Offset offset) {
    return f.JumpIf((f[value] == constant) == kWhen, offset);
  }
};

// What a comparison's quick test leaves open.
template <typename Comparison, bool kWhen>
struct JumpOnStrings {
  JS_QUICK Flow Quick(Frame& f, Reg left, auto right, Offset offset) {
    const auto* a = As<String>(f[left]);
    const auto* b = As<String>(Fetch(f, right));
    if (a == nullptr || b == nullptr || !a->is_flat() || !b->is_flat()) return Flow::kDecline;
    return f.JumpIf(typename Comparison::Relation()(a->Compare(*b), 0) == kWhen, offset);
  }
  JS_QUICK Error Slow(Interpreter& in, Reg left, auto right, Offset offset) {
    if (JS_TRY(Comparison::Slow(in, in[left], Fetch(in.current(), right))) == kWhen)
      in.Jump(offset);
    return Error::kNone;
  }
};

// A comparison has a quick test of values that are not both SMIs, and a slow one.
template <typename Comparison, bool kWhen>
struct JumpOn {
  JS_QUICK Flow Quick(Frame& f, Reg left, auto right, Offset offset) {
    const Value a = f[left];
    const Value b = Fetch(f, right);
    if (MORPHIC_LIKELY(AreSmis(a, b, right))) {
      return f.JumpIf(typename Comparison::Relation()(a.as_smi(), b.as_smi()) == kWhen, offset);
    }
    const Truth truth = Comparison::Quick(a, b);
    return truth == Truth::kUnknown ? Flow::kDecline : f.JumpIf(truth == Known(kWhen), offset);
  }
  using Otherwise = JumpOnStrings<Comparison, kWhen>;
};

// Converts as `<` does. It gives two numbers that are ordered as the values are.
Result<std::pair<double, double>> OrderOf(Interpreter& in, Value a, Value b);

template <typename OwnRelation>
struct Ordering {
  using Relation = OwnRelation;

  JS_QUICK Truth Quick(Value a, Value b) {
    return BothNumbers(a, b) ? Known(Relation()(a.as_number(), b.as_number())) : Truth::kUnknown;
  }
  static Result<bool> Slow(Interpreter& in, Value a, Value b) {
    const auto [first, second] = JS_TRY(OrderOf(in, a, b));
    return Relation()(first, second);
  }
};

struct StrictEquality {
  using Relation = std::equal_to<>;

  JS_QUICK Truth Quick(Value a, Value b) {
    if (a.is_number()) return Known(b.is_number() && a.as_number() == b.as_number());
    if (a == b) return Truth::kTrue;
    const auto* first = As<String>(a);
    const String* second = first != nullptr ? As<String>(b) : nullptr;
    const bool differ = second == nullptr || (first->is_interned() && second->is_interned()) ||
                        first->length() != second->length();
    return differ ? Truth::kFalse : Truth::kUnknown;
  }
  static Result<bool> Slow(Interpreter& in, Value a, Value b) {
    return StrictEquals(in.heap(), a, b);
  }
};

struct LooseEquality {
  using Relation = std::equal_to<>;

  JS_QUICK Truth Quick(Value a, Value b) {
    if (BothNumbers(a, b)) return Known(a.as_number() == b.as_number());
    if (a == b) return Truth::kTrue;
    if (a.is_nullish() || b.is_nullish()) return Known(a.is_nullish() && b.is_nullish());
    const bool need_no_conversion = (As<Object>(a) != nullptr && As<Object>(b) != nullptr) ||
                                    (As<String>(a) != nullptr && As<String>(b) != nullptr) ||
                                    (a.is_boolean() && b.is_boolean());
    return need_no_conversion ? StrictEquality::Quick(a, b) : Truth::kUnknown;
  }
  static Result<bool> Slow(Interpreter& in, Value a, Value b) { return LooselyEquals(in, a, b); }
};

// Its sites are for Symbol.hasInstance, for `prototype`, and for the chain.
Result<bool> IsInstance(Interpreter& in, Value value, Value constructor, Site* sites);

template <bool kWhen>
struct JumpOnInstance {
  JS_QUICK Flow Quick(Frame& f, Reg value, Reg constructor, Site* sites, Offset offset) {
    const Object* function = AsFunction(f[constructor]);
    // A bound function asks its target.
    if (MORPHIC_UNLIKELY(function == nullptr || function->type() == kBoundFunctionType)) {
      return Flow::kDecline;
    }
    const Handler method = SiteAs<LoadSite>(sites).Find(function->map());
    if (MORPHIC_UNLIKELY(!method.is_constant() ||
                         ConstantOf(method) !=
                             Value(f.interpreter.intrinsics().function_has_instance))) {
      return Flow::kDecline;
    }
    if (As<Object>(f[value]) == nullptr) return f.JumpIf(!kWhen, offset);
    const auto* prototype =
        As<Object>(TryGetField(*function, SiteAs<LoadSite>(sites + 1).Find(function->map())));
    if (MORPHIC_UNLIKELY(prototype == nullptr)) return Flow::kDecline;
    const std::optional<bool> inherits =
        TryInheritsFrom(f[value], *prototype, SiteAs<InstanceOfSite>(sites + 2));
    return MORPHIC_LIKELY(inherits) ? f.JumpIf(*inherits == kWhen, offset) : Flow::kDecline;
  }
  JS_QUICK Error Slow(Interpreter& in, Reg value, Reg constructor, Site* sites, Offset offset) {
    if (JS_TRY(IsInstance(in, in[value], in[constructor], sites)) == kWhen) in.Jump(offset);
    return Error::kNone;
  }
};

#define JS_JUMP_PAIR(name, Definition, ...)                         \
  using JumpIf##name = Definition<__VA_ARGS__ __VA_OPT__(, ) true>; \
  using JumpUnless##name = Definition<__VA_ARGS__ __VA_OPT__(, ) false>

JS_JUMP_PAIR(True, JumpOnTruth);
JS_JUMP_PAIR(Nullish, JumpOnNullish);
JS_JUMP_PAIR(SameBits, JumpOnSameBits);
JS_JUMP_PAIR(Instance, JumpOnInstance);
JS_JUMP_PAIR(Equal, JumpOn, LooseEquality);
JS_JUMP_PAIR(EqualInt, JumpOn, LooseEquality);
JS_JUMP_PAIR(StrictEqual, JumpOn, StrictEquality);
JS_JUMP_PAIR(StrictEqualInt, JumpOn, StrictEquality);
JS_JUMP_PAIR(Less, JumpOn, Ordering<std::less<>>);
JS_JUMP_PAIR(LessInt, JumpOn, Ordering<std::less<>>);
JS_JUMP_PAIR(AtMost, JumpOn, Ordering<std::less_equal<>>);
JS_JUMP_PAIR(AtMostInt, JumpOn, Ordering<std::less_equal<>>);
JS_JUMP_PAIR(GreaterInt, JumpOn, Ordering<std::greater<>>);
JS_JUMP_PAIR(AtLeastInt, JumpOn, Ordering<std::greater_equal<>>);
#undef JS_JUMP_PAIR

}  // namespace morphic::js::op

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_JUMPS_H_
