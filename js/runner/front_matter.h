#ifndef MORPHIC_JS_RUNNER_FRONT_MATTER_H_
#define MORPHIC_JS_RUNNER_FRONT_MATTER_H_

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"

namespace morphic::js {

// What the comment at the top of a test262 test says about running it.
struct FrontMatter {
  // Nothing if the text has no such comment.
  static std::optional<FrontMatter> Of(absl::string_view test);

  bool HasFlag(const char* flag) const { return std::ranges::count(flags, flag) != 0; }

  std::vector<std::string> includes;
  std::vector<std::string> flags;
  // Both are empty unless the test must fail.
  std::string error_phase;
  std::string error_type;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_RUNNER_FRONT_MATTER_H_
