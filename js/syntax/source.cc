#include "morphic/js/syntax/source.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "unicode/utf8.h"

namespace morphic::js {
namespace {

// Minified code is one long line, which each frame of a stack trace must not read again.
constexpr size_t kLandmarkBytes = 256;

// The location after the first byte of `rest`.
inline Source::Location Step(Source::Location location, std::string_view rest) {
  if (absl::ascii_isprint(rest[0])) return {.line = location.line, .column = location.column + 1};
  if (rest[0] == '\n' || (rest[0] == '\r' && !rest.starts_with("\r\n")) ||
      rest.starts_with("\u2028") || rest.starts_with("\u2029")) {
    return {.line = location.line + 1, .column = 1};
  }
  if (!U8_IS_TRAIL(rest[0])) ++location.column;
  return location;
}

}  // namespace

Source::Source(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)) {}

Source::Location Source::Locate(Position position) const {
  const size_t first = text_.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  const size_t end = std::min<size_t>(position, text_.size());
  const size_t landmark = std::min(end / kLandmarkBytes, landmarks_.size() - 1);
  Location location = landmarks_[landmark];
  for (size_t i = std::max(first, landmark * kLandmarkBytes); i < end; ++i) {
    location = Step(location, text().substr(i));
    if (i + 1 == landmarks_.size() * kLandmarkBytes) landmarks_.push_back(location);
  }
  return location;
}

std::string Source::Describe(Position position) const {
  const Location location = Locate(position);
  return absl::StrCat(name_, ":", location.line, ":", location.column);
}

}  // namespace morphic::js
