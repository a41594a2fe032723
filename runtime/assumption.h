#ifndef MORPHIC_RUNTIME_ASSUMPTION_H_
#define MORPHIC_RUNTIME_ASSUMPTION_H_

#include "morphic/runtime/guard.h"
#include "morphic/runtime/notifier.h"
#include "morphic/runtime/runtime.h"

namespace morphic {

// What compiled code takes for granted. When any of its guards fires, holds() turns false at once,
// and OnBroken is called, once, after the change is complete.
//
//   struct InlinedCall : Assumption {
//     using Assumption::Assumption;
//     void OnBroken() override { Deoptimise(); }
//   };
//   InlinedCall call(runtime);
//   runtime.guards().WatchValue(klass.map, name, call);
//   if (call.holds()) Compile();
//
// It must be destroyed before its runtime.
class Assumption : public Dependent, private Notifier::Callback {
 public:
  explicit Assumption(Runtime& runtime) : runtime_(runtime) {}
  virtual ~Assumption() { Reset(); }

  // Drops its guards and any pending call. It holds again, and can watch anew.
  void Reset() {
    runtime_.core().graph.Unlink(*this);
    runtime_.notifier().Cancel(*this);
    Rearm();
  }

 protected:
  // It may use the library freely, and may destroy this or any other assumption.
  virtual void OnBroken() {}

 private:
  void OnInvalidated() final { runtime_.notifier().Schedule(*this); }
  void Run() final { OnBroken(); }

  Runtime& runtime_;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_ASSUMPTION_H_
