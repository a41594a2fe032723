// Calls and returns. A quick call lays the callee's frame out and jumps to its first instruction.

#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_CALLS_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_CALLS_H_

#include <array>
#include <cstddef>

#include "morphic/js/interpreter/handlers/creation.h"
#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/objects/hits.h"

namespace morphic::js::op {

// The values that a numbered call copies. All are read first, since they may lie where they go.
template <size_t kCount>
struct CopiedCall {
  // `rest` are the arguments, the target, the base and the result.
  MORPHIC_ALWAYS_INLINE CopiedCall(const Activation& caller, Reg function, auto... rest)
      : callee(caller[function]) {
    const std::array<Reg, kCount + 3> operands = {static_cast<Reg>(rest)...};
    for (size_t i = 0; i < kCount; ++i) arguments[i] = caller[operands[i]];
    frame = &caller[operands[kCount + 1]];
  }

  static constexpr size_t count() { return kCount; }
  MORPHIC_ALWAYS_INLINE void Place(Value receiver) const {
    frame[IndexOf(Reg::kCallee)] = callee;
    frame[IndexOf(Reg::kThis)] = receiver;
    for (size_t i = 0; i < kCount; ++i) {
      MORPHIC_FORGET_MEMORY();  // A vector store would be slow to read back.
      frame[IndexOf(Reg::kFirstArgument) + i] = arguments[i];
    }
  }

  Value callee;
  std::array<Value, kCount> arguments;
  Value* frame;
};

// The same interface, for a call whose callee and arguments are in place.
struct PlacedCall {
  MORPHIC_ALWAYS_INLINE PlacedCall(const Activation& caller, Reg base, size_t count)
      : callee(caller[base + Reg::kCallee]), argument_count(count), frame(&caller[base]) {}

  size_t count() const { return argument_count; }
  Value receiver() const { return frame[IndexOf(Reg::kThis)]; }
  void Place(Value receiver) const { frame[IndexOf(Reg::kThis)] = receiver; }

  Value callee;
  size_t argument_count;
  Value* frame;
};

// The callee's code, if the call can be a quick one.
template <bool Code::* kAllows>
MORPHIC_ALWAYS_INLINE const Code* QuickCode(const Frame& f, const auto& call) {
  return f.interpreter.QuickCode<kAllows>(call.callee, call.frame);
}

// Every operand of the callee waits for its pc, and `code` is at the end of a chain of loads. The
// instruction's guess takes one load, and the branch that checks it is predicted.
MORPHIC_ALWAYS_INLINE const Code* SameButSooner(const Frame& f, const Code* code) {
  // A call with several targets stops guessing, or the branch would not be predicted.
  constexpr Word kSeveral = 1;
  using Call = FormatOf<Op::kCall0>;
  auto* const target = const_cast<uint8_t*>(f.pc) - Call::kBytes + Call::OffsetOf(1);
  const auto guess = Read<Word>(target);
  Word checked = guess;
  MORPHIC_OPAQUE(checked);
  if (MORPHIC_LIKELY(checked == WordOf(code))) return PointerIn<Code>(guess);
  if (MORPHIC_UNLIKELY(guess != kSeveral)) Write(target, guess == 0 ? WordOf(code) : kSeveral);
  return code;
}

MORPHIC_ALWAYS_INLINE Flow Enter(Frame& f, const auto& call, const Code& code, Value receiver) {
  call.Place(receiver);
  return f.GoTo(f.interpreter.Begin(*SameButSooner(f, &code), call.frame, call.count(), f));
}

MORPHIC_ALWAYS_INLINE Flow EnterMethod(Frame& f, const auto& call, Value receiver) {
  const Code* code = QuickCode<&Code::has_quick_call>(f, call);
  if (code == nullptr || !code->TryConvert(receiver)) return Flow::kDecline;
  return Enter(f, call, *code, receiver);
}

MORPHIC_ALWAYS_INLINE Flow EnterConstructor(Frame& f, const auto& call, Value new_target,
                                            Site* site) {
  const Code* code = QuickCode<&Code::has_quick_construct>(f, call);
  if (code == nullptr) return Flow::kDecline;
  if (MORPHIC_UNLIKELY(code->kind == CodeKind::kDerivedConstructor)) {
    return Enter(f, call, *code, Value::Hole());
  }
  const auto* target = As<ScriptFunction>(new_target);
  if (MORPHIC_UNLIKELY(target == nullptr || target->instances == nullptr)) return Flow::kDecline;
  // The allocation site accepts only the very prototype that it knows, so any other value declines.
  const Value prototype = TryGetField(*target, SiteAs<LoadSite>(site).Find(target->map()));
  const Object* instance = target->instances->site.TryNew(PointerIn<Object>(prototype.bits()));
  if (MORPHIC_UNLIKELY(instance == nullptr)) return Flow::kDecline;
  return Enter(f, call, *code, Value(instance));
}

template <size_t kCount>
struct CallFunction {
  JS_QUICK Flow Quick(Frame& f, Reg callee, auto... rest) {
    const CopiedCall<kCount> call(f, callee, rest...);
    const Code* code = QuickCode<&Code::has_quick_call>(f, call);
    return code != nullptr ? Enter(f, call, *code, code->default_receiver) : Flow::kDecline;
  }
  JS_QUICK Error Slow(Interpreter& in, Reg callee, auto... rest) {
    const CopiedCall<kCount> call(in.current(), callee, rest...);
    call.Place(Value());
    return in.Invoke(call.frame, kCount);
  }
};
using Call0 = CallFunction<0>;
using Call1 = CallFunction<1>;
using Call2 = CallFunction<2>;
using Call3 = CallFunction<3>;

template <size_t kCount>
struct CallMethod {
  JS_QUICK Flow Quick(Frame& f, Reg callee, Reg receiver, auto... rest) {
    return EnterMethod(f, CopiedCall<kCount>(f, callee, rest...), f[receiver]);
  }
  JS_QUICK Error Slow(Interpreter& in, Reg callee, Reg receiver, auto... rest) {
    const CopiedCall<kCount> call(in.current(), callee, rest...);
    call.Place(in[receiver]);
    return in.Invoke(call.frame, kCount);
  }
};
using CallMethod0 = CallMethod<0>;
using CallMethod1 = CallMethod<1>;
using CallMethod2 = CallMethod<2>;
using CallMethod3 = CallMethod<3>;

struct CallInPlace {
  JS_QUICK Flow Quick(Frame& f, Count count, Target /*target*/, Reg base, Reg /*result*/) {
    const PlacedCall call(f, base, count);
    return EnterMethod(f, call, call.receiver());
  }
  JS_QUICK Error Slow(Interpreter& in, Count count, Target /*target*/, Reg base, Reg /*result*/) {
    return in.Invoke(&in[base], count);
  }
};

// The one argument is the list.
struct CallSpread {
  JS_QUICK Error Slow(Interpreter& in, Reg base, Reg /*result*/) {
    return in.Invoke(&in[base], JS_TRY(in.Spread(&in[base], in[base + Reg::kFirstArgument])));
  }
};

// `f.apply(x, arguments)`. If that is the built-in `apply`, no object is needed.
struct CallApply {
  JS_QUICK Flow Quick(Frame& f, Reg arguments, Reg base, Reg /*result*/) {
    const Activation call = {nullptr, &f[base]};
    const Store* list = AsArgumentList(f[arguments]);
    if (MORPHIC_UNLIKELY(list == nullptr || list->capacity() > ValueStack::kMargin ||
                         call[Reg::kCallee] != Value(f.interpreter.intrinsics().function_apply))) {
      return Flow::kDecline;
    }
    Value receiver = call[Reg::kFirstArgument];
    const Code* code = f.interpreter.QuickCode(call[Reg::kThis], call.fp + list->capacity());
    if (MORPHIC_UNLIKELY(code == nullptr || !code->TryConvert(receiver))) return Flow::kDecline;
    call[Reg::kCallee] = call[Reg::kThis];
    call[Reg::kThis] = receiver;
    CopyFew(list->values(), &call[Reg::kFirstArgument]);
    return f.GoTo(f.interpreter.Begin(*code, call.fp, list->capacity(), f));
  }
  JS_QUICK Error Slow(Interpreter& in, Reg arguments, Reg base, Reg /*result*/) {
    const Activation call = {nullptr, &in[base]};
    if (call[Reg::kCallee] != Value(in.intrinsics().function_apply) ||
        AsFunction(call[Reg::kThis]) == nullptr) {
      JS_TRY(NewArguments::Slow(in, arguments));
      call[Reg::kFirstArgument + 1] = in[arguments];
      return in.Invoke(call.fp, 2);
    }
    call[Reg::kCallee] = call[Reg::kThis];
    call[Reg::kThis] = call[Reg::kFirstArgument];
    return in.Invoke(call.fp, JS_TRY(in.Spread(call.fp, in[arguments])));
  }
};

template <size_t kCount>
struct Construct {
  JS_QUICK Flow Quick(Frame& f, Reg callee, Reg new_target, Site* site, auto... rest) {
    return EnterConstructor(f, CopiedCall<kCount>(f, callee, rest...), f[new_target], site);
  }
  JS_QUICK Error Slow(Interpreter& in, Reg callee, Reg new_target, Site* site, auto... rest) {
    const Value target = in[new_target];
    const CopiedCall<kCount> call(in.current(), callee, rest...);
    call.Place(Value());
    return in.InvokeConstructor(call.frame, kCount, target, &SiteAs<LoadSite>(site));
  }
};
using Construct0 = Construct<0>;
using Construct1 = Construct<1>;
using Construct2 = Construct<2>;
using Construct3 = Construct<3>;

struct ConstructInPlace {
  JS_QUICK Flow Quick(Frame& f, Reg new_target, Site* site, Count count, Target /*target*/,
                      Reg base, Reg /*result*/) {
    return EnterConstructor(f, PlacedCall(f, base, count), f[new_target], site);
  }
  JS_QUICK Error Slow(Interpreter& in, Reg new_target, Site* site, Count count, Target /*target*/,
                      Reg base, Reg /*result*/) {
    return in.InvokeConstructor(&in[base], count, in[new_target], &SiteAs<LoadSite>(site));
  }
};

struct ConstructSpread {
  JS_QUICK Error Slow(Interpreter& in, Reg new_target, Site* site, Reg base, Reg /*result*/) {
    const size_t count = JS_TRY(in.Spread(&in[base], in[base + Reg::kFirstArgument]));
    return in.InvokeConstructor(&in[base], count, in[new_target], &SiteAs<LoadSite>(site));
  }
};

// The callee's `this` is still where it was put.
struct FinishConstruct {
  JS_QUICK Flow Quick(Frame& f, Reg /*new_target*/, Reg base, Reg result) {
    if (MORPHIC_LIKELY(f[result].is_undefined()) || As<Object>(f[result]) == nullptr)
      f[result] = f[base + Reg::kThis];
    return Flow::kNext;
  }
};

// Calls do not pass it: a callee that wants it looks at the instruction that it will return to.
struct LoadNewTarget {
  JS_QUICK Flow Quick(Frame& f, Reg result) {
    const Activation caller = f.Caller();
    if (OpAt(caller.pc) != Op::kFinishConstruct) return f.Set(result, Value());
    return f.Set(result, caller[FormatOf<Op::kFinishConstruct>::Operand<0>(caller.pc)]);
  }
};

struct CheckThisUnbound {
  JS_QUICK Flow Quick(Frame& f, Reg instance) { return NextIf(f[instance].is_hole()); }
  static Error Slow(Interpreter& in, Reg instance);
};

struct ReturnConstant {
  JS_QUICK Flow Quick(Frame& f, Value value) {
    const Activation caller = f.Caller();
    caller.call_result() = value;
    return f.GoTo(caller);
  }
};

struct Return {
  JS_QUICK Flow Quick(Frame& f, Reg value) { return ReturnConstant::Quick(f, f[value]); }
};

struct ReturnFromDerived {
  JS_QUICK Flow Quick(Frame& f, Reg value, Reg instance) {
    if (f[value].is_undefined() && !f[instance].is_hole()) return Return::Quick(f, instance);
    return As<Object>(f[value]) != nullptr ? Return::Quick(f, value) : Flow::kDecline;
  }
  static Error Slow(Interpreter& in, Reg value, Reg instance);
};

struct ReturnToAccess {
  JS_QUICK Flow Quick(Frame& f) {
    *AddressIn(f[link::kExtra]) = f[link::kResult];
    return f.GoTo(f.Caller());
  }
};

struct ReturnToNative {
  JS_QUICK Flow Quick(Frame& /*f*/) { return Flow::kExit; }
};

}  // namespace morphic::js::op

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_CALLS_H_
