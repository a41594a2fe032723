// What a program that runs engines needs of its process: files, the stack, messages and an end.

#ifndef MORPHIC_JS_SHELL_HOST_H_
#define MORPHIC_JS_SHELL_HOST_H_

#include <cstddef>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "morphic/js/engine.h"

namespace morphic::js {

enum ExitStatus : int {  // NOLINT(performance-enum-size): it is main's result.
  kSucceeded = 0,
  kScriptFailed = 1,
  kCouldNotRun = 2,
};

// A script that has been read.
struct NamedText {
  std::string name;
  std::string text;
};

// Writes a line to stderr, after all that has been written to stdout.
void Report(absl::string_view line);
// The same, after the program's name.
void Complain(absl::string_view message);
[[noreturn]] void Die(absl::string_view message);
// Gives `status`, unless any write to stdout has failed.
[[nodiscard]] ExitStatus FlushOutput(ExitStatus status);

// `bazel run` starts a program in a folder of its own. This goes back to the user's.
void EnterUsersFolder();
absl::StatusOr<NamedText> ReadFile(const std::string& path);
NamedText ReadFileOrDie(const std::string& path);

// The size of the main thread's stack.
size_t StackBytes();
// For a thread with that much stack. A failure ends the program, since only flags can cause one.
std::unique_ptr<Engine> NewEngine(EngineOptions options);
// Fails if --verify-ic has found a wrong answer.
absl::Status CheckCaches(Engine& engine);

}  // namespace morphic::js

#endif  // MORPHIC_JS_SHELL_HOST_H_
