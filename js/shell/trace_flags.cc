#include "morphic/js/shell/trace_flags.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace morphic::js {
namespace {

using trace::Output;
using trace::Topic;

std::string CannotWrite(const char* path) {
  return absl::StrCat("cannot write ", path, ": ", std::strerror(errno));
}

}  // namespace

std::vector<Flag> TraceFlags::Flags() {
  const auto log = [this](Topic topic) {
    return [this, topic](const char*) { options_.log_topics |= BitOf(topic); };
  };
  const auto write = [this](Output output) {
    return [this, output](const char* path) { requests_.push_back({output, path}); };
  };
  const auto set_period = [this](const char* text) {
    uint32_t count = 0;
    if (!absl::SimpleAtoi(text, &count) || count == 0) {
      Die(absl::StrCat("--sample-every needs a whole number of microseconds above 0, not '", text,
                       "'"));
    }
    options_.sample_period = std::chrono::microseconds(count);
  };
  return {
      {"report", "Say what defeats the caches, where, and at what cost", write(Output::kReport)},
      {"prof", "Profile by function and line", write(Output::kProfile)},
      {"explore", "Write a page of sites, maps and findings", write(Output::kExplorer), "FILE"},
      {"prof-folded", "Write folded stacks, for a flame graph", write(Output::kFoldedStacks),
       "FILE"},
      {"trace-out", "Write trace events, for Perfetto", write(Output::kTraceEvents), "FILE"},
      {"maps-dot", "Write the transition trees, for Graphviz", write(Output::kGraphviz), "FILE"},
      {"sample-every", "Take a sample each N microseconds, not each 2000", set_period, "N"},
      {"trace-ic", "Log each miss of an inline cache", log(Topic::kCaches)},
      {"trace-maps", "Log each new map", log(Topic::kMaps)},
      {"trace-elements", "Log each change of an array's kind", log(Topic::kElements)},
      {"trace-opt", "Log each instruction that is specialised", log(Topic::kSpecialised)},
      {"trace-deopt", "Log each that is undone, and why", log(Topic::kUndone)},
      {"trace-gc", "Log each collection", log(Topic::kCollections)}};
}

std::optional<trace::Options> TraceFlags::Start() {
  if (options_.log_topics == 0 && requests_.empty()) return std::nullopt;
  for (Request& request : requests_) {
    if (request.path == nullptr) continue;
    // As in `--explore a.js`, which would take the script for the flag's value.
    if (absl::EndsWith(request.path, ".js")) {
      Die(absl::StrCat("will not write over ", request.path, ": give the flag a file of its own"));
    }
    request.file = std::fopen(request.path, "wb");
    if (request.file == nullptr) Die(CannotWrite(request.path));
  }
  options_.log = [](std::string_view line) { Report({line.data(), line.size() - 1}); };
  options_.timeline = std::ranges::count(requests_, Output::kTraceEvents, &Request::output) != 0;
  if (requests_.empty()) options_.sample_period = {};
  return options_;
}

ExitStatus TraceFlags::Finish(trace::Recorder& recorder, ExitStatus status) {
  std::fflush(stdout);
  for (const Request& request : requests_) {
    recorder.Write(request.output, [&](std::string_view text) {
      std::fwrite(text.data(), 1, text.size(), request.file);
    });
    if (request.path == nullptr) continue;
    const bool has_failed = std::ferror(request.file) != 0;
    if (std::fclose(request.file) != 0 || has_failed) {
      Complain(CannotWrite(request.path));
      status = kCouldNotRun;
    }
  }
  return status;
}

}  // namespace morphic::js
