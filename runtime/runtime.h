#ifndef MORPHIC_RUNTIME_RUNTIME_H_
#define MORPHIC_RUNTIME_RUNTIME_H_

#include "morphic/runtime/events.h"
#include "morphic/runtime/guards.h"
#include "morphic/runtime/hash.h"
#include "morphic/runtime/internal/core.h"
#include "morphic/runtime/lifetime.h"
#include "morphic/runtime/maps.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/notifier.h"
#include "morphic/runtime/options.h"

namespace morphic {

// The maps and guards of one VM. Runtimes share nothing, so each can run on a thread of its own;
// one runtime is for one thread at a time. A new runtime has allocated nothing.
class Runtime {
 public:
  explicit Runtime(const RuntimeOptions& options = {})
      : core_(options), lifetime_(core_), maps_(core_, lifetime_), guards_(core_) {}

  Maps& maps() { return maps_; }
  const Maps& maps() const { return maps_; }
  Guards& guards() { return guards_; }
  const Guards& guards() const { return guards_; }
  Lifetime& lifetime() { return lifetime_; }
  const Lifetime& lifetime() const { return lifetime_; }
  Memory& memory() { return core_.memory; }
  const Memory& memory() const { return core_.memory; }
  const RuntimeOptions& options() const { return core_.store.options(); }
  const SecretHash& hash() const { return hash_; }

  // Null for none. It must outlive its use.
  void set_observer(Observer* observer) { core_.notifier.set_observer(observer); }
  Notifier& notifier() { return core_.notifier; }

  // Holds back callbacks and events until the result is destroyed, for a change of several steps.
  Notifier::Hold HoldCallbacks() { return Notifier::Hold(core_.notifier); }

  // For the rest of the library.
  internal::Core& core() { return core_; }
  const internal::Core& core() const { return core_; }

 private:
  internal::Core core_;
  Lifetime lifetime_;
  Maps maps_;
  Guards guards_;
  SecretHash hash_;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_RUNTIME_H_
