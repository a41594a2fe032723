#include "morphic/js/syntax/source.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "unicode/utf8.h"

namespace morphic::js {
namespace {

std::vector<Position> FindLineStarts(std::string_view text) {
  std::vector<Position> starts = {text.starts_with(kByteOrderMark) ? Position{3} : Position{0}};
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    if (rest[0] == '\n' || (rest[0] == '\r' && !rest.starts_with("\r\n"))) {
      starts.push_back(i + 1);
    } else if (rest.starts_with("\u2028") || rest.starts_with("\u2029")) {
      starts.push_back(i + 3);
    }
  }
  return starts;
}

}  // namespace

Source::Source(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {}

Source::Location Source::Locate(Position position) const {
  if (line_starts_.empty()) line_starts_ = FindLineStarts(text_);
  position = std::clamp<size_t>(position, line_starts_.front(), text_.size());
  const auto next_line = std::ranges::upper_bound(line_starts_, position);
  const auto characters = std::count_if(text_.begin() + next_line[-1], text_.begin() + position,
                                        [](char byte) { return !U8_IS_TRAIL(byte); });
  return {.line = static_cast<uint32_t>(next_line - line_starts_.begin()),
          .column = static_cast<uint32_t>(characters + 1)};
}

std::string Source::Describe(Position position) const {
  const Location location = Locate(position);
  return absl::StrCat(name_, ":", location.line, ":", location.column);
}

}  // namespace morphic::js
