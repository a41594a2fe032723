// morphic-js: runs files, strings, or entries from a prompt.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/base/config.h"
#include "morphic/js/engine.h"
#include "morphic/js/shell/command_line.h"
#include "morphic/js/shell/host.h"
#include "morphic/js/shell/prompt.h"
#include "morphic/js/shell/trace_flags.h"

namespace morphic::js {
namespace {

constexpr char kUsage[] = R"(Usage: morphic-js [FLAG...] [FILE...]

Runs JavaScript: each FILE and each -e CODE in turn, in one global scope. With
neither, it is a prompt, which Ctrl-D ends.
)";

constexpr char kExitStatuses[] = R"(Exit status:
  0  Every script ran to its end
  1  An error was not caught, or --verify-ic found a difference
  2  A flag, a file or standard output could not be used

docs/js.md says which parts of the language are there, and docs/tracing.md
how to read the logs and reports, which go to standard error.
)";

ExitStatus RunScripts(Engine& engine, std::vector<NamedText> scripts) {
  for (NamedText& script : scripts) {
    const absl::StatusOr<Value> result = engine.Run(std::move(script.name), std::move(script.text));
    if (!result.ok()) {
      Report(result.status().message());
      return kScriptFailed;
    }
  }
  return kSucceeded;
}

ExitStatus ShellMain(int argc, char** argv) {
  EnterUsersFolder();
  EngineOptions options;
  // All are read before any runs, so that a misspelt name does not wait for a long script.
  std::vector<NamedText> scripts;
  const auto add_code = [&](const char* code) { scripts.push_back({"-e", code}); };
  const auto add_file = [&](const char* path) { scripts.push_back(ReadFileOrDie(path)); };
  const auto list_bytecode = [&](const char*) { options.listing = stdout; };
  std::vector<Flag> flags = {
      {"eval", "Run CODE", add_code, "CODE", 'e'},
      {"print-bytecode", "List each script's bytecode, then run it", list_bytecode}};
  TraceFlags tracing;
  std::ranges::move(tracing.Flags(), std::back_inserter(flags));
  ParseCommandLine({"morphic-js", kUsage, kExitStatuses, std::move(flags), add_file}, options, argc,
                   argv);
  options.trace = tracing.Start();

  const std::unique_ptr<Engine> engine = NewEngine(options);
  ExitStatus status = kSucceeded;
  if (scripts.empty()) {
    RunPrompt(*engine);
  } else {
    status = RunScripts(*engine, std::move(scripts));
  }
  if (const absl::Status caches = CheckCaches(*engine); !caches.ok()) {
    Complain(caches.message());
    status = kScriptFailed;
  }
  if (trace::Recorder* recorder = engine->recorder()) status = tracing.Finish(*recorder, status);
  status = FlushOutput(status);
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  return status;  // Through the destructors, so that leaks are found.
#else
  std::_Exit(status);  // The system frees a heap far sooner than its destructor does.
#endif
}

}  // namespace
}  // namespace morphic::js

int main(int argc, char** argv) { return morphic::js::ShellMain(argc, argv); }
