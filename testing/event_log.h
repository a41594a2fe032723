#ifndef MORPHIC_TESTING_EVENT_LOG_H_
#define MORPHIC_TESTING_EVENT_LOG_H_

#include <variant>
#include <vector>

#include "morphic/runtime/events.h"
#include "morphic/runtime/runtime.h"

namespace morphic::testing {

// Is the runtime's observer while it lives, and keeps every event. It leaves the runtime with none.
//
//   EventLog log(runtime);
//   vm.Run("Point.prototype.norm = f");
//   EXPECT_THAT(log.Of<GuardFired>(), SizeIs(1));
class EventLog final : public Observer {
 public:
  explicit EventLog(Runtime& runtime) : runtime_(runtime) { runtime_.set_observer(this); }
  EventLog(const EventLog&) = delete;
  EventLog& operator=(const EventLog&) = delete;
  ~EventLog() override { runtime_.set_observer(nullptr); }

  // Oldest first.
  const std::vector<Event>& events() const { return events_; }

  template <typename Kind>
  std::vector<Kind> Of() const {
    std::vector<Kind> found;
    for (const Event& event : events_) {
      if (const Kind* wanted = std::get_if<Kind>(&event)) found.push_back(*wanted);
    }
    return found;
  }

  void Clear() { events_.clear(); }

 private:
  void OnEvent(const Event& event) override { events_.push_back(event); }

  Runtime& runtime_;
  std::vector<Event> events_;
};

}  // namespace morphic::testing

#endif  // MORPHIC_TESTING_EVENT_LOG_H_
