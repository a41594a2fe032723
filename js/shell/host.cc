#include "morphic/js/shell/host.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"

namespace morphic::js {

void Report(absl::string_view line) {
  std::fflush(stdout);
  const std::string text = absl::StrCat(line, "\n");
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void Complain(absl::string_view message) {
  Report(absl::StrCat(program_invocation_short_name, ": ", message));
}

void Die(absl::string_view message) {
  Complain(message);
  std::_Exit(kCouldNotRun);  // Other threads may be running.
}

ExitStatus FlushOutput(ExitStatus status) {
  const bool has_cause = std::fflush(stdout) != 0;  // That of an earlier failure is lost.
  if (std::ferror(stdout) == 0) return status;
  Complain(absl::StrCat("cannot write to standard output", has_cause ? ": " : "",
                        has_cause ? std::strerror(errno) : ""));
  return kCouldNotRun;
}

void EnterUsersFolder() {
  const char* folder = std::getenv("BUILD_WORKING_DIRECTORY");
  if (folder != nullptr && chdir(folder) != 0) {
    Die(absl::StrCat("cannot enter ", folder, ": ", std::strerror(errno)));
  }
}

absl::StatusOr<NamedText> ReadFile(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  NamedText script = {path, ""};
  while (file != nullptr && std::ferror(file.get()) == 0) {
    if (std::feof(file.get()) != 0) return script;
    char chunk[BUFSIZ];
    script.text.append(chunk, std::fread(chunk, 1, sizeof(chunk), file.get()));
  }
  return absl::NotFoundError(absl::StrCat("cannot read ", path, ": ", std::strerror(errno)));
}

NamedText ReadFileOrDie(const std::string& path) {
  absl::StatusOr<NamedText> script = ReadFile(path);
  if (!script.ok()) Die(script.status().message());
  return *std::move(script);
}

size_t StackBytes() {
  // Even with no limit, runaway recursion must end before the memory does.
  constexpr rlim_t kMostUsed = rlim_t{64} << 20;
  rlimit limit = {};
  getrlimit(RLIMIT_STACK, &limit);
  return std::min(limit.rlim_cur, kMostUsed);
}

std::unique_ptr<Engine> NewEngine(EngineOptions options) {
  // The parser and the compiler count levels of nesting, not bytes, and need this for the deepest.
  constexpr size_t kLeastStackKib = 2048;
  const size_t stack_bytes = StackBytes();
  if (stack_bytes < kLeastStackKib << 10) {
    Die(absl::StrCat("the stack is too small: it needs 'ulimit -s ", kLeastStackKib, "' or more"));
  }
  // The rest is for the environment, and for what runs between two checks.
  options.native_stack_bytes = stack_bytes / 4 * 3;
  // Each collection scans the stack, so under stress runaway recursion takes quadratic time.
  if (options.vm.heap.stress) options.native_stack_bytes = size_t{256} << 10;
  absl::StatusOr<std::unique_ptr<Engine>> engine = Engine::Create(options);
  if (!engine.ok())
    Die(absl::StrCat("--max-heap is too small to start: ", engine.status().message()));
  return *std::move(engine);
}

absl::Status CheckCaches(Engine& engine) {
  const uint64_t failures = engine.vm().caches().stats().verify_failures;
  if (failures == 0) return absl::OkStatus();
  return absl::InternalError(absl::StrCat("--verify-ic: ", failures,
                                          " of the caches' answers differed from a full lookup's"));
}

}  // namespace morphic::js
