// Holds back events and guard callbacks until a change is complete, so that host code never sees
// an object or a table in mid-change.

#ifndef MORPHIC_RUNTIME_NOTIFIER_H_
#define MORPHIC_RUNTIME_NOTIFIER_H_

#include <cstddef>
#include <cstdint>

#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/details.h"
#include "morphic/runtime/events.h"
#include "morphic/runtime/memory.h"

namespace morphic {

class Notifier {
 public:
  // Something to run once the change is complete. Queueing it needs no memory, so it is never lost.
  class Callback {
   public:
    Callback() = default;
    Callback(const Callback&) = delete;
    Callback& operator=(const Callback&) = delete;

   protected:
    ~Callback() = default;

   private:
    friend class Notifier;
    virtual void Run() = 0;

    Callback* previous_ = nullptr;
    Callback* next_ = nullptr;
  };

  // Nothing is delivered while one of these exists.
  template <bool kDeliversAfterwards>
  class [[nodiscard]] Scope {
   public:
    explicit Scope(Notifier& notifier) : notifier_(notifier) { ++notifier_.holds_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      --notifier_.holds_;
      if constexpr (kDeliversAfterwards) notifier_.Deliver();
    }

   private:
    Notifier& notifier_;
  };
  // For a change.
  using Hold = Scope<true>;
  // For work that may come in the middle of a change, such as a collection.
  using Pause = Scope<false>;

  explicit Notifier(Memory& memory) : account_(memory), events_(account_) {}

  void set_observer(Observer* observer) { Listen(observer, recorder_); }
  // It has a place of its own, so that a host can be traced and keep its observer.
  void set_recorder(DetailObserver* recorder) { Listen(observer_, recorder); }
  // Of either kind.
  bool has_observer() const { return has_observer_; }
  bool has_recorder() const { return recorder_ != nullptr; }
  // Events for which the memory limit left no room.
  uint64_t dropped_events() const { return dropped_events_; }

  template <typename E>
  void Post(const E& event) {
    if (MORPHIC_UNLIKELY(has_observer_)) Queue(Event(event));
  }
  template <typename D>
  void PostDetail(const D& detail) {
    if (MORPHIC_UNLIKELY(has_recorder())) Queue(detail);
  }
  // For a detail that is no part of a change.
  template <typename D>
  void Tell(const D& detail) {
    if (MORPHIC_LIKELY(!has_recorder())) return;
    Queue(detail);
    TellObserver();
  }

  void Schedule(Callback& callback);
  // Does nothing if it is not scheduled.
  void Cancel(Callback& callback);

  void Deliver() {
    DeliverEvents();
    if (MORPHIC_UNLIKELY(first_ != nullptr)) RunCallbacks();
  }

  // For callers whose own callers do not expect objects to change.
  void DeliverEvents() {
    if (MORPHIC_UNLIKELY(!events_.empty())) TellObserver();
  }

 private:
  void Listen(Observer* observer, DetailObserver* recorder) {
    observer_ = observer;
    recorder_ = recorder;
    has_observer_ = observer != nullptr || recorder != nullptr;
  }
  void Queue(const Detail& detail);
  void TellObserver();
  void RunCallbacks();

  Account account_;
  Vector<Detail> events_;
  Observer* observer_ = nullptr;
  DetailObserver* recorder_ = nullptr;
  Callback* first_ = nullptr;
  Callback* last_ = nullptr;
  uint32_t holds_ = 0;
  bool has_observer_ = false;
  uint64_t dropped_events_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_NOTIFIER_H_
