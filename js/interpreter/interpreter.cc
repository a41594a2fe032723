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
  const Code& code = activation.code();
  const auto end = static_cast<uint32_t>(activation.pc - code.bytes());
  for (const CatchRange& range : code.details->catch_ranges) {
    if (range.begin < end && end <= range.end) return &range;
  }
  return nullptr;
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
  const Value function(JS_TRY(Allocated(heap().New<ScriptFunction>(initial_maps().method, &script))));
  return Call(function, Value(&global()));
}

Error Interpreter::CheckNativeStack() {
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (MORPHIC_UNLIKELY(current_.fp == nullptr)) native_stack_limit_ = here - native_stack_bytes_;
  return MORPHIC_LIKELY(here > native_stack_limit_) ? Error::kNone : ThrowStackOverflow();
}

// Returns the callee's frame.
MORPHIC_ALWAYS_INLINE Result<Value*> Interpreter::PushLink(link::Kind kind, Value function,
                                                           Value receiver, Values arguments) {
  const Activation link = {link::ReturnAddress(kind), top_};
  JS_TRY(ReserveFrame(link.fp, IndexOf(link::kBase) + arguments.size()));
  link::Fill(link, current_, function, receiver);
  Value* next = &link[link::kBase + Reg::kFirstArgument];
  for (const Value argument : arguments) {
    *next++ = argument;
    MORPHIC_FORGET_MEMORY();  // Too few to be worth a call to memmove.
  }
  current_ = link;
  return &link[link::kBase];
}

template <typename Start>
MORPHIC_ALWAYS_INLINE Result<Value> Interpreter::RunFromNative(link::Kind kind, Value function,
                                                               Value receiver, Values arguments,
                                                               Start start) {
  JS_TRY(CheckNativeStack());
  Value* const frame = JS_TRY(PushLink(kind, function, receiver, arguments));
  const Activation link = current_;
  if (const Error error = start(frame); MORPHIC_UNLIKELY(error != Error::kNone)) {
    Unwind(error);
  } else if (current_.fp != link.fp) {
    Dispatch(*this);
  }
  current_ = link.Caller();
  top_ = link.fp;
  const Value result = link[link::kResult];
  if (MORPHIC_UNLIKELY(result.is_hole())) return Error::kThrown;
  return result;
}

Result<Value> Interpreter::Call(Value function, Value receiver, Values arguments) {
  return RunFromNative(link::Kind::kNativeCall, function, receiver, arguments,
                       [&](Value* frame) { return Invoke(frame, arguments.size()); });
}

Result<Object*> Interpreter::Construct(Object& constructor, Values arguments, Object& new_target) {
  const auto start = [&](Value* frame) {
    current_[link::kExtra] = Value(&new_target);
    return InvokeConstructor(frame, arguments.size(), Value(&new_target), nullptr);
  };
  return As<Object>(JS_TRY(
      RunFromNative(link::Kind::kNativeConstruct, Value(&constructor), Value(), arguments, start)));
}

Error Interpreter::InvokeAccessor(Value function, Value receiver, Values arguments, Value* result) {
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
