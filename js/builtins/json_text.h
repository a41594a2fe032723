// The text that JSON.stringify writes. Its pieces are tiny, and nearly all Latin-1, so they gather
// in a chunk of bytes and go to the StringBuilder a chunk at a time.

#ifndef MORPHIC_JS_BUILTINS_JSON_TEXT_H_
#define MORPHIC_JS_BUILTINS_JSON_TEXT_H_

#include <unicode/utf16.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string_view>

#include "morphic/js/builtins/json.h"
#include "morphic/js/realm/string_builder.h"

namespace morphic::js {

// Strings must be flat.
class JsonText {
 public:
  explicit JsonText(Heap& heap) : heap_(heap), builder_(heap) {}

  size_t length() const { return builder_.length() + chunk().size(); }
  Error error() const { return builder_.error(); }

  MORPHIC_ALWAYS_INLINE void Append(char unit) {
    char* to = RoomFor(1);
    *to = unit;
    next_ = to + 1;
  }
  MORPHIC_ALWAYS_INLINE void Append(std::string_view latin1) {
    if (MORPHIC_LIKELY(latin1.size() <= kChunkBytes)) {
      next_ = std::ranges::copy(latin1, RoomFor(latin1.size())).out;
    } else {
      Flush().Append(latin1);
    }
  }
  void Append(const String& string) {
    string.is_wide() ? Flush().Append(string.utf16()) : Append(string.latin1());
  }
  template <typename Integer>
  MORPHIC_ALWAYS_INLINE void AppendInteger(Integer integer) {
    char* to = RoomFor(sizeof("-2147483648"));
    next_ = std::to_chars(to, std::end(chunk_), integer).ptr;
  }
  MORPHIC_ALWAYS_INLINE void AppendQuoted(const String& string) {
    const bool is_short = string.length() <= kShortString && !string.is_wide();
    if (!is_short || !TryAppendQuoted(string.latin1())) AppendQuotedSlowly(string);
  }

  Result<String*> Finish() {
    if (builder_.length() == 0 && error() == Error::kNone)
      return String::FromLatin1(heap_, chunk());
    return Flush().Finish();
  }

 private:
  static constexpr size_t kChunkBytes = 2048;
  // Up to here, copying and testing unit by unit is quicker than a search and a call to memcpy.
  static constexpr size_t kShortString = 12;

  static constexpr std::array<bool, 256> kNeedsEscape = [] {
    std::array<bool, 256> table = {};
    for (size_t unit = 0; unit < table.size(); ++unit) table[unit] = NeedsJsonEscape(unit);
    return table;
  }();

  std::string_view chunk() const { return {chunk_, next_}; }
  MORPHIC_ALWAYS_INLINE char* RoomFor(size_t bytes) {
    if (MORPHIC_UNLIKELY(static_cast<size_t>(std::end(chunk_) - next_) < bytes)) Flush();
    return next_;
  }
  MORPHIC_NOINLINE StringBuilder& Flush() {
    builder_.Append(chunk());
    next_ = chunk_;
    return builder_;
  }

  // Declines if any unit needs an escape.
  MORPHIC_ALWAYS_INLINE bool TryAppendQuoted(std::string_view latin1) {
    char* to = RoomFor(kShortString + 2);
    *to++ = '"';
    for (const char unit : latin1) {
      if (MORPHIC_UNLIKELY(kNeedsEscape[CodeOf(unit)])) return false;
      *to++ = unit;
    }
    *to++ = '"';
    next_ = to;
    return true;
  }

  MORPHIC_NOINLINE void AppendQuotedSlowly(const String& string) {
    Append('"');
    string.is_wide() ? AppendEscaped(string.utf16()) : AppendEscaped(string.latin1());
    Append('"');
  }

  template <typename Unit>
  void AppendEscaped(std::basic_string_view<Unit> units) {
    const Unit* const end = units.data() + units.size();
    for (const Unit* next = units.data();;) {
      const Unit* const escape = FindJsonEscape(next, end);
      Append(std::basic_string_view<Unit>(next, escape));
      if (escape == end) return;
      AppendEscape(CodeOf(*escape));
      next = escape + 1;
    }
  }

  // A lone surrogate is escaped, so that the text is well formed.
  void Append(std::u16string_view units) {
    size_t written = 0;
    for (size_t i = 0; i < units.size();) {
      UChar32 point = 0;
      U16_NEXT(units, i, units.size(), point);
      if (!U_IS_SURROGATE(point)) continue;
      Flush().Append(units.substr(written, i - 1 - written));
      AppendEscape(units[i - 1]);
      written = i;
    }
    Flush().Append(units.substr(written));
  }

  MORPHIC_NOINLINE void AppendEscape(char16_t unit) {
    Append('\\');
    const auto* const found = std::ranges::find(kJsonEscapedUnits, unit, CodeOf<char>);
    if (found != kJsonEscapedUnits.end()) {
      Append(kJsonEscapeLetters[found - kJsonEscapedUnits.begin()]);
    } else {
      Append(absl::StrCat("u", absl::Hex(uint16_t{unit}, absl::kZeroPad4)));
    }
  }

  Heap& heap_;
  StringBuilder builder_;
  char* next_ = chunk_;
  char chunk_[kChunkBytes];
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_JSON_TEXT_H_
