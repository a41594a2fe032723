// Records what one VM's slow paths do, and says which line is slow, and why.
//
//   trace::Recorder recorder(runtime, host);
//   source = recorder.AddSource("a.js", text);
//   ... run the program, calling recorder.SampleIfDue() as it goes ...
//   std::string report = recorder.Text(trace::Output::kReport);
//
// It keeps its own description of maps and sites, so it keeps nothing of the VM's alive, and its
// memory is not counted against the VM's limit. docs/tracing.md is the manual.

#ifndef MORPHIC_TRACE_RECORDER_H_
#define MORPHIC_TRACE_RECORDER_H_

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "morphic/runtime/runtime.h"
#include "morphic/trace/finding.h"
#include "morphic/trace/host.h"

namespace morphic::trace {
namespace internal {
class Listener;
}

// What a line of the log is about.
enum class Topic : uint8_t { kCaches, kMaps, kElements, kSpecialised, kUndone, kCollections };
inline constexpr size_t kTopicCount = static_cast<size_t>(Topic::kCollections) + 1;
constexpr uint32_t BitOf(Topic topic) { return uint32_t{1} << static_cast<unsigned>(topic); }

enum class Output : uint8_t {
  kProfile,       // Text: time by function and by line.
  kFoldedStacks,  // For flame-graph tools, in microseconds.
  kReport,        // Text: the dearest findings.
  kExplorer,      // One HTML page.
  kTraceEvents,   // Chrome's trace-event JSON.
  kGraphviz,      // The transition trees.
};

using Sink = absl::FunctionRef<void(std::string_view)>;

struct Options {
  // Gets a line, with its newline, for each event of the topics whose bits are in `log_topics`.
  std::function<void(std::string_view)> log = nullptr;
  uint32_t log_topics = 0;
  // Zero takes no samples, and starts no thread.
  std::chrono::microseconds sample_period{2000};
  // Whether to keep single events and samples, which only Output::kTraceEvents needs.
  bool timeline = true;
  // Of each table: maps, sites, names and so on. What does not fit is counted, and outputs say so.
  size_t max_rows = 100'000;
};

// A runtime can have one at a time, beside its Observer. It is used on the VM's thread, and must be
// destroyed before the runtime and the host.
class Recorder {
 public:
  Recorder(Runtime& runtime, Host& host, Options options = {});
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  // Returns the number for places in it. The text is copied; without it, there is no source view.
  uint32_t AddSource(std::string_view name, std::string_view text = {});

  // Profiling. A thread raises a flag, and the host polls it where Host::Stack can answer.

  const std::atomic<bool>& sample_due() const { return sample_due_; }
  bool SampleIfDue() {
    if (!sample_due_.load(std::memory_order_relaxed)) return false;
    Sample();
    return true;
  }

  // What only the host knows.

  // Of a host with a collector of its own: around each time that it stops the program.
  void BeginCollection();
  void EndCollection();
  // `from` and `to` name two forms of the code at the place.
  void NoteSpecialised(Place place, std::string_view from, std::string_view to);
  // An empty reason means the latest miss or broken guard.
  void NoteUndone(Place place, std::string_view from, std::string_view to,
                  std::string_view reason = {});
  // These three need not be told of every execution. Types are such as "number and string".
  void NoteCall(Place place, const Function& target);
  void NoteOperands(Place place, std::string_view types);
  // The code there works on the array, so its time counts towards a finding about that.
  void NoteArray(Place place, const void* array, ElementsKind kind);

  // Results, at any time. Each is valid UTF-8.

  // The dearest first.
  std::vector<Finding> Findings();
  void Write(Output output, Sink sink);
  std::string Text(Output output);

 private:
  void Sample();

  std::atomic<bool> sample_due_ = false;
  std::unique_ptr<internal::Listener> listener_;
};

}  // namespace morphic::trace

#endif  // MORPHIC_TRACE_RECORDER_H_
