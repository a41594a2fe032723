// Runs bytecode. While instructions take their quick paths, the program counter and the frame are
// in the processor's registers (see dispatch.h). This class is what a slow path works with: it is
// told where execution is, and may move it.

#ifndef MORPHIC_JS_INTERPRETER_INTERPRETER_H_
#define MORPHIC_JS_INTERPRETER_INTERPRETER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "morphic/js/interpreter/activation.h"
#include "morphic/js/interpreter/global_lexicals.h"
#include "morphic/js/interpreter/specialiser.h"
#include "morphic/js/interpreter/value_stack.h"
#include "morphic/js/realm/realm.h"

namespace morphic::js {

class Interpreter final : public Realm {
 public:
  // It uses at most about `native_stack_bytes` below the point where the host first calls it.
  Interpreter(Vm& vm, size_t native_stack_bytes);

  Result<Value> Run(Code& script);
  GlobalLexicals& lexicals() { return lexicals_; }
  // Where the latest exception that is not an Error object was thrown.
  const Store* throw_trace() const { return throw_trace_; }

  Result<Value> Call(Value function, Value receiver, Values arguments = {}) override;
  Result<Object*> Construct(Object& constructor, Values arguments, Object& new_target) override;
  Error CheckNativeStack() override;
  Result<Store*> CaptureStackTrace() override;

  // For handlers.

  const Value* stack_limit() const { return stack_.limit(); }
  // Comes before anything that may collect, throw or call. Its pc is the instruction's end.
  MORPHIC_ALWAYS_INLINE void Sync(Activation current) {
    current_ = current;
    top_ = current.fp + current.code().register_count;
  }
  const Activation& current() const { return current_; }
  Value& operator[](Reg reg) const { return current_[reg]; }
  Code& code() const { return current_.code(); }
  void Jump(Offset offset) { current_.pc += static_cast<int32_t>(offset); }

  // Turns the current instruction, which has the operands of `kModel`, into another.
  template <Op kModel>
  void Become(Op op) {
    if (op != CurrentOp<kModel>()) Rewrite(code(), current_.instruction(), op);
  }
  template <Op kModel>
  Op CurrentOp() const {
    return OpAt(current_.pc - FormatOf<kModel>::kBytes);
  }

  // These start a call whose frame has been laid out. A native function is run, and its result
  // stored; for a script's, execution moves to its first instruction. In invoke.cc.
  MORPHIC_ALWAYS_INLINE Error Invoke(Value* frame, size_t count);
  Error InvokeConstructor(Value* frame, size_t count, Value new_target, LoadSite* prototype_site);
  // Replaces the frame's arguments with the items of a Store or of anything like an array.
  Result<size_t> Spread(Value* frame, Value list);
  // Calls a getter or a setter for the current instruction. A setter has no result.
  Error InvokeAccessor(Value function, Value receiver, Values arguments, Value* result);
  // For the first instruction of a function that counts its arguments.
  Values TakeArguments();

  // For a `throw` statement.
  Error ThrowFromScript(Value exception);
  // Moves execution to the nearest catch range, or else to a return to native code.
  void Unwind(Error error);

 private:
  void TraceRoots(Tracer& tracer) override;

  Error ReserveStack(Value* first, size_t count) {
    return MORPHIC_LIKELY(stack_.Reserve(first, count)) ? Error::kNone : ThrowStackOverflow();
  }
  // Makes room for a frame with that many arguments, and has the collector scan it.
  Error ReserveFrame(Value* frame, size_t count) {
    JS_TRY(ReserveStack(frame, IndexOf(Reg::kFirstArgument) + count));
    top_ = std::max(top_, frame + IndexOf(Reg::kFirstArgument) + count);
    return Error::kNone;
  }
  Error ThrowStackOverflow() { return ThrowRangeError("maximum call stack size exceeded"); }
  Result<Value*> PushLink(link::Kind kind, Value function, Value receiver, Values arguments);
  template <typename Start>
  Result<Value> RunFromNative(link::Kind kind, Value function, Value receiver, Values arguments,
                              Start start);
  MORPHIC_ALWAYS_INLINE Error InvokeNative(const NativeFunction& native, Value* frame, size_t count);
  MORPHIC_ALWAYS_INLINE bool Forwards(const NativeFunction& native);
  Error InvokeSlowly(Value* frame, size_t count);
  Error Enter(Code& code, Value* frame, size_t count);
  Result<Object*> NewInstance(Object& new_target, LoadSite* prototype_site);
  Error ThrowNotCallable(Value callee, const char* wanted);

  Activation current_;
  ValueStack stack_;
  Value* top_ = stack_.bottom();  // The end of what is in use.
  size_t argument_count_ = 0;     // Of the latest call that was not a quick one.
  size_t native_stack_bytes_;
  uintptr_t native_stack_limit_ = 0;
  GlobalLexicals lexicals_;
  Store* throw_trace_ = nullptr;
};

// `call` and `apply` are done in place, so that they do not recurse in C++.
MORPHIC_ALWAYS_INLINE bool Interpreter::Forwards(const NativeFunction& native) {
  return &native == intrinsics().function_call || &native == intrinsics().function_apply;
}

MORPHIC_ALWAYS_INLINE Error Interpreter::InvokeNative(const NativeFunction& native, Value* frame,
                                                      size_t count) {
  const Value result = JS_TRY(native.call(*this, {frame + IndexOf(Reg::kFirstArgument), count}));
  current_.call_result() = result;
  return Error::kNone;
}

MORPHIC_ALWAYS_INLINE Error Interpreter::Invoke(Value* frame, size_t count) {
  const auto* native = As<NativeFunction>(frame[IndexOf(Reg::kCallee)]);
  if (native != nullptr && MORPHIC_LIKELY(!Forwards(*native))) {
    return InvokeNative(*native, frame, count);
  }
  return InvokeSlowly(frame, count);
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_INTERPRETER_H_
