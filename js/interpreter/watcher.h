// Lets a profiler see instructions, at no cost to an interpreter that has none.
//
// A watched interpreter dispatches through a copy of the table of handlers. Divert points every
// entry at one handler, which calls Step and then goes on to the real one; Restore puts them back.
// Between the two the program runs at full speed.

#ifndef MORPHIC_JS_INTERPRETER_WATCHER_H_
#define MORPHIC_JS_INTERPRETER_WATCHER_H_

#include <atomic>
#include <cstdint>
#include <memory>

#include "morphic/js/bytecode/code.h"
#include "morphic/js/interpreter/activation.h"

namespace morphic::js {

struct DispatchEntry;

// What needs the table is defined in dispatch.cc.
class Watcher {
 public:
  Watcher();
  virtual ~Watcher();

  const DispatchEntry* table() const { return table_.get(); }

  // `next` is about to run. Returns the code to dispatch on.
  MORPHIC_ALWAYS_INLINE DispatchCode Step(Activation next) {
    if (MORPHIC_UNLIKELY(close_steps_ != 0 || alarm_->load(std::memory_order_relaxed))) {
      return StepClosely(next);
    }
    Remember(next);
    return Read<DispatchCode>(next.pc);
  }

  // The instruction is about to become `op`.
  virtual void OnRewrite(const Code& code, const Instruction& instruction, Op op) = 0;

 protected:
  // Any thread may call it: the interpreter reads each entry as one word, and either value will do.
  void Divert();
  void Restore();

  // Stands in for Step while the alarm is up, or there are close steps left.
  virtual DispatchCode StepClosely(Activation next) = 0;
  MORPHIC_ALWAYS_INLINE void Remember(Activation next) {
    last_ = next;
    last_callee_ = next[Reg::kCallee];
  }

  const std::atomic<bool>* alarm_ = nullptr;  // To be set before the first Divert.
  uint32_t close_steps_ = 0;
  Activation last_;    // The latest step since Divert, if any. Its frame may be gone.
  Value last_callee_;  // Meaningless if that was a link.

 private:
  std::unique_ptr<DispatchEntry[]> table_;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_WATCHER_H_
