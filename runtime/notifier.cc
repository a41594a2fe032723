#include "morphic/runtime/notifier.h"

#include <cstddef>
#include <variant>

namespace morphic {

void Notifier::Schedule(Callback& callback) {
  callback.previous_ = last_;
  (last_ != nullptr ? last_->next_ : first_) = &callback;
  last_ = &callback;
}

void Notifier::Cancel(Callback& callback) {
  if (callback.previous_ == nullptr && first_ != &callback) return;
  (callback.previous_ != nullptr ? callback.previous_->next_ : first_) = callback.next_;
  (callback.next_ != nullptr ? callback.next_->previous_ : last_) = callback.previous_;
  callback.previous_ = callback.next_ = nullptr;
}

void Notifier::Queue(const Detail& detail) {
  if (MakeRoom(events_)) {
    events_.push_back(detail);
  } else {
    ++dropped_events_;
  }
}

void Notifier::TellObserver() {
  if (holds_ != 0) return;
  ++holds_;
  for (const Detail& detail : events_) {
    if (recorder_ != nullptr) recorder_->OnDetail(detail);
    const Event* event = std::get_if<Event>(&detail);
    if (observer_ != nullptr && event != nullptr) observer_->OnEvent(*event);
  }
  events_.clear();
  --holds_;
}

void Notifier::RunCallbacks() {
  if (holds_ != 0) return;
  while (first_ != nullptr) {
    Callback& callback = *first_;
    Cancel(callback);
    // What the callback changes is delivered by this loop, so a cascade needs no deep stack.
    ++holds_;
    callback.Run();
    --holds_;
    DeliverEvents();
  }
}

}  // namespace morphic
