#ifndef MORPHIC_JS_SYNTAX_SOURCE_H_
#define MORPHIC_JS_SYNTAX_SOURCE_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace morphic::js {

// A byte offset into a Source's text.
using Position = uint32_t;

inline constexpr std::string_view kByteOrderMark = "\uFEFF";

// One script's text, as UTF-8, and the name under which errors report it.
class Source {
 public:
  // Both count from 1. A column counts characters, and a byte-order mark is not one.
  struct Location {
    uint32_t line;
    uint32_t column;
  };

  Source(std::string name, std::string text);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }

  Location Locate(Position position) const;
  // "name:line:column"
  std::string Describe(Position position) const;

 private:
  std::string name_;
  std::string text_;
  // The locations of evenly spaced bytes, as far as any has been asked for.
  mutable std::vector<Location> landmarks_ = {{.line = 1, .column = 1}};
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_SYNTAX_SOURCE_H_
