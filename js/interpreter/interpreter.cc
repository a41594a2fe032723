// The ways in from native code, and the ways out for exceptions.

#include "morphic/js/interpreter/interpreter.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "morphic/js/interpreter/dispatch.h"
#include "morphic/js/realm/error_object.h"
#include "morphic/js/realm/stack_trace.h"

namespace morphic::js {
namespace {

const CatchRange* CatchRangeFor(Activation activation) {
  const auto& ranges = activation.code().details->catch_ranges;
  if (ranges.empty()) return nullptr;
  const uint32_t index = activation.instruction().catch_range;
  return index != Instruction::kNoCatchRange ? &ranges[index] : nullptr;
}

}  // namespace

Interpreter::Interpreter(Vm& vm, size_t native_stack_bytes)
    : Realm(vm), native_stack_bytes_(native_stack_bytes), lexicals_(*this) {}

void Interpreter::TraceRoots(Tracer& tracer) {
  Realm::TraceRoots(tracer);
  stack_.Trace(tracer, top_);
  lexicals_.Trace(tracer);
  tracer.Visit(throw_trace_);
}

Result<Value> Interpreter::Run(Code& script) {
  const Value function(
      JS_TRY(Allocated(heap().New<ScriptFunction>(initial_maps().method, &script))));
  return Call(function, Value(&global()));
}

Error Interpreter::CheckNativeStack() {
  if (MORPHIC_UNLIKELY(current_.fp == nullptr)) {
    native_stack_limit_ = WordOf(__builtin_frame_address(0)) - native_stack_bytes_;
  }
  return MORPHIC_LIKELY(HasNativeStack()) ? Error::kNone : ThrowStackOverflow();
}

// Returns the callee's frame.
Result<Value*> Interpreter::PushLink(link::Kind kind, Value function, Value receiver,
                                     Values arguments) {
  const Activation link = {link::ReturnAddress(kind), top_};
  JS_TRY(ReserveFrame(link.fp, IndexOf(link::kBase) + arguments.size()));
  link::Fill(link, current_, function, receiver, arguments);
  current_ = link;
  return &link[link::kBase];
}

MORPHIC_ALWAYS_INLINE Result<Value> Interpreter::PopLink(Activation link) {
  current_ = link.Caller();
  top_ = link.fp;
  const Value result = link[link::kResult];
  if (MORPHIC_UNLIKELY(result.is_hole())) return Error::kThrown;
  return result;
}

MORPHIC_NOINLINE Result<Value> Interpreter::RunFromNative(link::Kind kind, Value function,
                                                          Value receiver, Values arguments) {
  JS_TRY(CheckNativeStack());
  const bool constructs = kind == link::Kind::kNativeConstruct;
  Value* const frame = JS_TRY(PushLink(kind, function, receiver, arguments));
  const Activation link = current_;
  link[link::kExtra] = receiver;
  const Error error = constructs ? InvokeConstructor(frame, arguments.size(), receiver, nullptr)
                                 : Invoke(frame, arguments.size());
  if (error != Error::kNone) {
    Unwind(error);
  } else if (current_.fp != link.fp) {
    Dispatch(*this, current_);
  }
  return PopLink(link);
}

// Built-ins call their callbacks in loops, so the usual case has a path of its own.
Result<Value> Interpreter::Call(Value function, Value receiver, Values arguments) {
  const Activation link = {link::ReturnAddress(link::Kind::kNativeCall), top_};
  const Code* code = QuickCode(function, &link[link::kBase] + arguments.size());
  if (MORPHIC_UNLIKELY(code == nullptr || current_.fp == nullptr || !HasNativeStack() ||
                       !code->TryConvert(receiver))) {
    return RunFromNative(link::Kind::kNativeCall, function, receiver, arguments);
  }
  link::Fill(link, current_, function, receiver, arguments);
  Dispatch(*this, Begin(*code, &link[link::kBase], arguments.size(), link));
  return PopLink(link);
}

Result<Object*> Interpreter::Construct(Object& constructor, Values arguments, Object& new_target) {
  return As<Object>(JS_TRY(RunFromNative(link::Kind::kNativeConstruct, Value(&constructor),
                                         Value(&new_target), arguments)));
}

Error Interpreter::InvokeThroughLink(Value function, Value receiver, Values arguments,
                                     Value* result) {
  Value* const frame = JS_TRY(PushLink(link::Kind::kAccess, function, receiver, arguments));
  current_[link::kExtra] = Stacked(result != nullptr ? result : &current_[link::kResult]);
  return Invoke(frame, arguments.size());
}

Result<Store*> Interpreter::CaptureStackTrace() {
  std::array<Value, 2 * kMaxTracedFrames> items;
  size_t count = 0;
  for (Activation at = current_; at.fp != nullptr && count < items.size(); at = at.Caller()) {
    if (at.is_link()) continue;
    items[count++] = Value(&at.code());
    items[count++] = Value::Integer(at.pc - at.code().bytes());
  }
  return Allocated(heap().NewStoreOf({items.data(), count}));
}

Error Interpreter::ThrowFromScript(Value exception) {
  if (As<ErrorObject>(exception) == nullptr) throw_trace_ = JS_TRY(CaptureStackTrace());
  return Throw(exception);
}

void Interpreter::Unwind(Error error) {
  const Value exception = Catch(error);
  for (;; current_ = current_.Caller()) {
    if (!current_.is_link()) {
      const CatchRange* range = CatchRangeFor(current_);
      if (range == nullptr) continue;
      current_.pc = code().bytes() + range->target;
      current_[range->exception] = exception;
      return;
    }
    if (current_.pc != link::ReturnAddress(link::Kind::kAccess)) {
      current_.pc = link::ReturnAddress(link::Kind::kNativeCall);
      current_[link::kResult] = Value::Hole();
      (void)Throw(exception);
      return;
    }
  }
}

}  // namespace morphic::js
