// A host's names and sources may be any bytes. They are made valid UTF-8 here, as they come in.

#ifndef MORPHIC_TRACE_INTERNAL_TEXT_H_
#define MORPHIC_TRACE_INTERNAL_TEXT_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/string_view.h"

namespace morphic::trace::internal {

// Longer ones are data, and no longer names.
inline constexpr size_t kMaxNameBytes = 200;

// One short line. Control characters, lone surrogates and stray bytes become escapes such as \n,
// \ud800 and \xff.
std::string Printable(std::string_view name, size_t max_bytes = kMaxNameBytes);

class SourceText {
 public:
  // What is not UTF-8 becomes U+FFFD.
  explicit SourceText(std::string_view bytes);

  uint32_t line_count() const { return static_cast<uint32_t>(lines_.size()); }
  // Empty if there is no such line.
  absl::string_view Line(uint32_t number) const;
  // The access whose key or bracket is there, such as `a.b.c` or `a[i + 1]`; or else empty.
  absl::string_view ExpressionAt(uint32_t line, uint32_t column) const;

 private:
  struct Span {
    uint32_t begin = 0;
    uint32_t size = 0;
    bool is_ascii = true;  // So a column is an offset, however long the line.
  };

  std::string text_;
  std::vector<Span> lines_;
};

}  // namespace morphic::trace::internal

#endif  // MORPHIC_TRACE_INTERNAL_TEXT_H_
