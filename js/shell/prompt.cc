#include "morphic/js/shell/prompt.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "morphic/js/shell/host.h"

namespace morphic::js {
namespace {

// False at the end of the input.
bool AppendLine(std::string& text) {
  const size_t old_size = text.size();
  for (int c = 0; c != '\n' && (c = std::getchar()) != EOF;) text += static_cast<char>(c);
  if (std::ferror(stdin) != 0) {
    Die(absl::StrCat("cannot read standard input: ", std::strerror(errno)));
  }
  return text.size() != old_size;
}

// Whoever types `{a: 1}` means an object, though the grammar says that it is a block.
absl::StatusOr<Value> RunEntry(Engine& engine, const std::string& entry) {
  constexpr char kName[] = "<stdin>";
  const absl::string_view text = absl::StripAsciiWhitespace(entry);
  if (absl::StartsWith(text, "{") && absl::EndsWith(text, "}")) {
    absl::StatusOr<Value> object = engine.Run(kName, absl::StrCat("(", text, ")"));
    if (!IsSyntaxError(object.status())) return object;
  }
  return engine.Run(kName, entry);
}

}  // namespace

void RunPrompt(Engine& engine) {
  const bool is_terminal = isatty(STDIN_FILENO) != 0;
  std::string entry;
  absl::Status unfinished;
  while (true) {
    if (is_terminal) std::fputs(entry.empty() ? "> " : "... ", stdout);
    std::fflush(stdout);  // A program at the other end of a pipe waits for its answer too.
    if (!AppendLine(entry)) break;

    const absl::StatusOr<Value> result = RunEntry(engine, entry);
    if (absl::IsOutOfRange(result.status())) {
      unfinished = result.status();
      continue;
    }
    entry.clear();
    if (!result.ok()) {
      Report(result.status().message());
    } else if (is_terminal || !result->is_undefined()) {
      const std::string line = engine.Inspect(*result) + '\n';
      std::fwrite(line.data(), 1, line.size(), stdout);
    }
  }
  if (is_terminal) std::putchar('\n');
  if (!entry.empty()) Report(unfinished.message());
}

}  // namespace morphic::js
