#include "morphic/js/runner/front_matter.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace morphic::js {
namespace {

// The words of a field: those on its own line, and on the indented lines below. That is all the
// YAML that the three fields need.
std::vector<std::string> WordsOfField(absl::string_view yaml, absl::string_view label) {
  std::vector<std::string> words;
  bool is_inside = false;
  for (absl::string_view line : absl::StrSplit(yaml, absl::ByAnyChar("\r\n"), absl::SkipEmpty())) {
    is_inside =
        absl::ConsumePrefix(&line, label) || (is_inside && (line[0] == ' ' || line[0] == '-'));
    if (!is_inside) continue;
    for (const absl::string_view word :
         absl::StrSplit(line, absl::ByAnyChar(" [],"), absl::SkipEmpty())) {
      if (word != "-") words.emplace_back(word);
    }
  }
  return words;
}

std::string WordAfter(const std::vector<std::string>& words, const char* label) {
  const auto found = std::ranges::find(words, label);
  return words.end() - found > 1 ? found[1] : "";
}

}  // namespace

std::optional<FrontMatter> FrontMatter::Of(absl::string_view test) {
  const size_t begin = test.find("/*---");
  const size_t end = test.find("---*/", begin);
  if (end == absl::string_view::npos) return std::nullopt;
  const absl::string_view yaml = test.substr(begin, end - begin);
  const std::vector<std::string> negative = WordsOfField(yaml, "negative:");
  return FrontMatter{WordsOfField(yaml, "includes:"), WordsOfField(yaml, "flags:"),
                     WordAfter(negative, "phase:"), WordAfter(negative, "type:")};
}

}  // namespace morphic::js
