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

class Watcher;

class Interpreter final : public Realm {
 public:
  // It uses at most about `native_stack_bytes` below the point where the host first calls it.
  Interpreter(Vm& vm, size_t native_stack_bytes);

  Result<Value> Run(Code& script);
  GlobalLexicals& lexicals() { return lexicals_; }
  // Where the latest exception that is not an Error object was thrown.
  const Store* throw_trace() const { return throw_trace_; }
  // Null for none. It cannot be changed while a script runs.
  void set_watcher(Watcher* watcher) { watcher_ = watcher; }
  Watcher* watcher() const { return watcher_; }

  Result<Value> Call(Value function, Value receiver, Values arguments = {}) override;
  Result<Object*> Construct(Object& constructor, Values arguments, Object& new_target) override;
  Error CheckNativeStack() override;
  Result<Store*> CaptureStackTrace() override;

  // For handlers.

  // The callee's code, if it can be begun with no more ado; otherwise null.
  template <bool Code::* kAllows = &Code::has_quick_call>
  MORPHIC_ALWAYS_INLINE const Code* QuickCode(Value callee, const Value* frame) const;
  // Completes a frame that has its callee, receiver and arguments.
  MORPHIC_ALWAYS_INLINE Activation Begin(const Code& code, Value* frame, size_t count,
                                         Activation caller);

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
    if (op != CurrentOp<kModel>()) Rewrite(*this, code(), current_.instruction(), op);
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
  // The same for a call that has no frame yet, such as a getter's. `result` may be null.
  Error InvokeThroughLink(Value function, Value receiver, Values arguments, Value* result);
  // For the first instruction of a function that counts its arguments.
  Values TakeArguments();
  size_t argument_count() const { return argument_count_; }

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
  Result<Value> PopLink(Activation link);
  // For a construction, `receiver` is the new.target.
  Result<Value> RunFromNative(link::Kind kind, Value function, Value receiver, Values arguments);
  MORPHIC_ALWAYS_INLINE bool HasNativeStack() const {
    return WordOf(__builtin_frame_address(0)) > native_stack_limit_;
  }
  MORPHIC_ALWAYS_INLINE Error InvokeNative(const NativeFunction& native, Value* frame,
                                           size_t count);
  MORPHIC_ALWAYS_INLINE bool Forwards(const NativeFunction& native);
  Error InvokeSlowly(Value* frame, size_t count);
  Error Enter(Code& code, Value* frame, size_t count);
  Result<Object*> NewInstance(Object& new_target, LoadSite* prototype_site);
  Error ThrowNotCallable(Value callee, const char* wanted);

  Activation current_;
  ValueStack stack_;
  Value* top_ = stack_.bottom();  // The end of what is in use.
  size_t argument_count_ = 0;     // Of the latest call.
  size_t native_stack_bytes_;
  Word native_stack_limit_ = 0;
  GlobalLexicals lexicals_;
  Store* throw_trace_ = nullptr;
  Watcher* watcher_ = nullptr;
};

template <bool Code::* kAllows>
MORPHIC_ALWAYS_INLINE const Code* Interpreter::QuickCode(Value callee, const Value* frame) const {
  const auto* function = As<ScriptFunction>(callee);
  if (MORPHIC_UNLIKELY(function == nullptr || frame >= stack_.limit())) return nullptr;
  const Code* code = function->code;
  MORPHIC_ASSUME(code != nullptr);
  return MORPHIC_LIKELY(code->*kAllows) ? code : nullptr;
}

MORPHIC_ALWAYS_INLINE Activation Interpreter::Begin(const Code& code, Value* frame, size_t count,
                                                    Activation caller) {
  const Activation callee = {code.bytes(), frame};
  for (size_t i = count; MORPHIC_UNLIKELY(i < code.parameter_count); ++i) {
    callee[Reg::kFirstArgument + i] = Value();
    MORPHIC_FORGET_MEMORY();  // Too few to be worth a vector loop.
  }
  argument_count_ = count;
  callee.SetCaller(caller);
  return callee;
}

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
  const Value callee = frame[IndexOf(Reg::kCallee)];
  const auto* native = As<NativeFunction>(callee);
  if (native != nullptr && MORPHIC_LIKELY(!Forwards(*native))) {
    return InvokeNative(*native, frame, count);
  }
  if (const Code* code = QuickCode(callee, frame); code != nullptr &&
                                                   count <= ValueStack::kMargin &&
                                                   code->TryConvert(frame[IndexOf(Reg::kThis)])) {
    current_ = Begin(*code, frame, count, current_);
    return Error::kNone;
  }
  return InvokeSlowly(frame, count);
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_INTERPRETER_H_
