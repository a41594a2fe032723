// A thread says when a sample is due, and the VM's thread takes it, at the next poll. The sample
// stands for all the processor time that the VM's thread has used since the one before.

#ifndef MORPHIC_TRACE_INTERNAL_SAMPLER_H_
#define MORPHIC_TRACE_INTERNAL_SAMPLER_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "morphic/trace/host.h"
#include "morphic/trace/internal/record.h"
#include "morphic/trace/recorder.h"

namespace morphic::trace::internal {

class Sampler {
 public:
  Sampler(Record& record, Host& host, const Options& options, std::atomic<bool>& due);
  ~Sampler();

  // Since the recording began.
  Duration Now() const { return std::chrono::steady_clock::now() - start_; }

  void SampleIfDue(Activity activity) {
    if (due_.load(std::memory_order_relaxed)) Sample(activity);
  }
  // Counts the time since the last sample, which belongs to no function.
  void Settle() { record_.times[kProgram] += TakeElapsed(); }

 private:
  void Tick(std::chrono::microseconds period);
  Duration TakeElapsed();
  void Sample(Activity activity);

  Record& record_;
  Host& host_;
  std::atomic<bool>& due_;
  const bool keeps_timeline_;
  const std::chrono::steady_clock::time_point start_;
  Duration last_time_ = {};
  Duration last_processor_time_;
  std::vector<Frame> frames_;

  std::mutex mutex_;
  std::condition_variable stop_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace morphic::trace::internal

#endif  // MORPHIC_TRACE_INTERNAL_SAMPLER_H_
