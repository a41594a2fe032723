#include "morphic/trace/internal/text.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "rapidjson/encodings.h"
#include "rapidjson/memorystream.h"

namespace morphic::trace::internal {
namespace {

// Of an expression, on each side of its key.
constexpr size_t kMaxReach = 40;

// The length of the character that `text` starts with, or 0 if that is not UTF-8.
size_t CharacterLength(std::string_view text) {
  rapidjson::MemoryStream stream(text.data(), text.size());
  unsigned code_point = 0;
  return rapidjson::UTF8<>::Decode(stream, &code_point) ? stream.Tell() : 0;
}

// How much of it needs no care, which is nearly always all.
size_t PlainLength(std::string_view text) {
  return std::ranges::find_if_not(text, [](char byte) { return absl::ascii_isprint(byte); }) -
         text.begin();
}

bool IsTrailByte(char byte) { return (byte & 0xc0) == 0x80; }

// As WTF-8 spells one.
bool StartsWithSurrogate(std::string_view text) {
  return text.size() >= 3 && text[0] == '\xed' && (text[1] & 0xe0) == 0xa0 && IsTrailByte(text[2]);
}

size_t LineBreakLength(std::string_view text) {
  for (const std::string_view end : {"\r\n", "\n", "\r", "\u2028", "\u2029"}) {
    if (text.starts_with(end)) return end.size();
  }
  return 0;
}

bool IsInName(char byte) {
  return absl::ascii_isalnum(byte) || byte == '_' || byte == '$' || !absl::ascii_isascii(byte);
}

}  // namespace

std::string Printable(std::string_view name, size_t max_bytes) {
  std::string text(name.substr(0, std::min(PlainLength(name), max_bytes)));
  name.remove_prefix(text.size());
  while (!name.empty() && text.size() < max_bytes) {
    size_t length = CharacterLength(name);
    if (StartsWithSurrogate(name)) {
      absl::StrAppendFormat(&text, "\\u%x", 0xd000 | (name[1] & 0x3f) << 6 | (name[2] & 0x3f));
      length = 3;
    } else if (length == 0 || absl::ascii_iscntrl(name[0])) {
      text += absl::CHexEscape(std::string(1, name[0]));
      length = 1;
    } else {
      text += name.substr(0, length);
    }
    name.remove_prefix(length);
  }
  return name.empty() ? text : text + "…";
}

SourceText::SourceText(std::string_view bytes) {
  constexpr std::string_view kByteOrderMark = "\ufeff";
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  text_.reserve(bytes.size());
  for (Span line; !bytes.empty();) {
    size_t length = LineBreakLength(bytes);
    const bool ends_line = length != 0;
    if (!ends_line) {
      length = PlainLength(bytes);
      if (length == 0) length = CharacterLength(bytes);
      text_ += length != 0 ? bytes.substr(0, length) : "\ufffd";
      line.is_ascii = line.is_ascii && absl::ascii_isascii(bytes[0]);
    }
    bytes.remove_prefix(std::max<size_t>(length, 1));
    if (ends_line || bytes.empty()) {
      line.size = static_cast<uint32_t>(text_.size()) - line.begin;
      lines_.push_back(line);
      line = {.begin = static_cast<uint32_t>(text_.size())};
    }
  }
}

absl::string_view SourceText::Line(uint32_t number) const {
  if (number == 0 || number > lines_.size()) return {};
  return absl::string_view(text_).substr(lines_[number - 1].begin, lines_[number - 1].size);
}

absl::string_view SourceText::ExpressionAt(uint32_t line, uint32_t column) const {
  const absl::string_view text = Line(line);
  if (column == 0 || column > text.size()) return {};
  size_t at = lines_[line - 1].is_ascii ? column - 1 : 0;
  for (size_t left = column - 1 - at; left != 0 && at < text.size(); --left) {
    do ++at;
    while (at < text.size() && IsTrailByte(text[at]));
  }
  if (at == text.size()) return {};
  if (at != 0 && text[at - 1] == '[') --at;

  const bool is_keyed = text[at] == '[';
  size_t end = at;
  for (int depth = 0; end < text.size(); ++end) {
    if (is_keyed ? end != at && depth == 0 : !IsInName(text[end])) break;
    depth += (text[end] == '[' ? 1 : 0) - (text[end] == ']' ? 1 : 0);
    if (end - at > kMaxReach) return {};
  }
  // Back over names, dots and whole subscripts.
  size_t begin = at;
  for (size_t scan = at, depth = 0; scan != 0; --scan) {
    const char before = text[scan - 1];
    if (before == ']') {
      ++depth;
    } else if (depth == 0 && !IsInName(before) && before != '.') {
      break;
    } else if (before == '[') {
      --depth;
    }
    if (at - scan > kMaxReach) return text.substr(at, end - at);
    if (depth == 0) begin = scan - 1;
  }
  return end != at ? text.substr(begin, end - begin) : absl::string_view();
}

}  // namespace morphic::trace::internal
