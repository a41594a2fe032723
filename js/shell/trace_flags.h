// The flags of docs/tracing.md, and the files that they name.

#ifndef MORPHIC_JS_SHELL_TRACE_FLAGS_H_
#define MORPHIC_JS_SHELL_TRACE_FLAGS_H_

#include <cstdio>
#include <optional>
#include <vector>

#include "morphic/js/shell/command_line.h"
#include "morphic/js/shell/host.h"
#include "morphic/trace/recorder.h"

namespace morphic::js {

class TraceFlags {
 public:
  // They refer to this object.
  std::vector<Flag> Flags();
  // Opens the files, or ends the program. Gives nothing if no flag was used.
  std::optional<trace::Options> Start();
  // Gives `status`, unless a file could not be written.
  [[nodiscard]] ExitStatus Finish(trace::Recorder& recorder, ExitStatus status);

 private:
  struct Request {
    trace::Output output;
    const char* path;  // Null for standard error.
    std::FILE* file = stderr;
  };

  trace::Options options_;
  std::vector<Request> requests_;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_SHELL_TRACE_FLAGS_H_
