#include "morphic/trace/internal/sampler.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <mutex>
#include <utility>

namespace morphic::trace::internal {
namespace {

// A deeper stack loses its outermost calls, so that recursion does not make a sample dear.
constexpr size_t kMaxFrames = 64;
// Between Host::ExpectSample and the sample: thousands of instructions, yet little of a period.
constexpr std::chrono::microseconds kWarning(20);

Duration ProcessorTime() {
  timespec time = {};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

}  // namespace

Sampler::Sampler(Record& record, Host& host, const Options& options, std::atomic<bool>& due)
    : record_(record),
      host_(host),
      due_(due),
      keeps_timeline_(options.timeline),
      start_(std::chrono::steady_clock::now()),
      last_processor_time_(ProcessorTime()),
      frames_(kMaxFrames + 1) {
  if (options.sample_period.count() > 0) {
    thread_ = std::thread([this, period = options.sample_period] { Tick(period); });
  }
}

Sampler::~Sampler() {
  if (!thread_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
  }
  stop_.notify_one();
  thread_.join();
}

void Sampler::Tick(std::chrono::microseconds period) {
  std::unique_lock lock(mutex_);
  while (!stop_.wait_for(lock, period, [this] { return is_stopping_; })) {
    host_.ExpectSample();
    std::this_thread::sleep_for(kWarning);
    due_.store(true, std::memory_order_relaxed);
  }
}

Duration Sampler::TakeElapsed() {
  const Duration processor_time = ProcessorTime();
  const Duration time = Now();
  // The bounds matter if the VM has moved to another thread, which has another clock.
  return std::clamp(processor_time - std::exchange(last_processor_time_, processor_time),
                    Duration(), time - std::exchange(last_time_, time));
}

void Sampler::Sample(Activity activity) {
  due_.store(false, std::memory_order_relaxed);
  const Duration weight = TakeElapsed();
  record_.times[activity] += weight;
  ++record_.sample_count;

  const size_t depth = std::min(host_.Stack(absl::MakeSpan(frames_)), frames_.size());
  if (depth > kMaxFrames) frames_[kMaxFrames] = {{"(outer calls)", {}}, {}};
  CallRow* call = nullptr;
  FunctionRow* function = nullptr;
  for (size_t i = depth; i-- != 0;) {
    FunctionRow* callee = record_.RowFor(frames_[i].function);
    if (callee == nullptr) continue;
    function = callee;
    if (std::exchange(callee->last_sample, record_.sample_count) != record_.sample_count) {
      callee->total += weight;
    }
    if (Spot* spot = i + 1 < depth ? record_.SpotAt(frames_[i + 1].at) : nullptr) {
      spot->NoteTarget(callee);
    }
    CallRow* deeper = record_.calls.FindOrAdd({.first = call, .second = callee},
                                              {record_.calls.size(), call, callee});
    if (deeper != nullptr) call = deeper;
  }

  if (function != nullptr) function->self[activity] += weight;
  if (call != nullptr) call->self[activity] += weight;
  if (Spot* spot = record_.SpotAt(depth != 0 ? frames_[0].at : host_.Here())) {
    spot->times[activity] += weight;
    spot->function = function;
  }
  if (keeps_timeline_) record_.samples.Add({last_time_, call});
  record_.times[kRecording] += TakeElapsed();
}

}  // namespace morphic::trace::internal
