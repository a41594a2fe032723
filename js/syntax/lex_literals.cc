// Numbers, strings, templates and regular expressions.

#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "double-conversion/string-to-double.h"
#include "morphic/js/syntax/lexer.h"
#include "unicode/uchar.h"

namespace morphic::js::syntax {
namespace {

using enum TokenKind;
using Converter = double_conversion::StringToDoubleConverter;

// 16 for what is no digit in any radix of the language.
int DigitValue(char c) {
  if (absl::ascii_isdigit(c)) return c - '0';
  return absl::ascii_isxdigit(c) ? absl::ascii_tolower(c) - 'a' + 10 : 16;
}

int RadixOfPrefix(char letter) {
  const char lower = absl::ascii_tolower(letter);
  return lower == 'x' ? 16 : lower == 'o' ? 8 : lower == 'b' ? 2 : 10;
}

double Convert(const std::string& digits, int flags) {
  int used = 0;
  return Converter(flags, 0, 0, nullptr, nullptr)
      .StringToDouble(digits.data(), static_cast<int>(digits.size()), &used);
}

// The converter does not read binary.
std::string BinaryToOctal(const std::string& bits) {
  std::string octal((bits.size() + 2) / 3, '0');
  for (size_t i = 0; i < bits.size(); ++i) {
    if (bits.rbegin()[i] == '1') octal.rbegin()[i / 3] += 1 << (i % 3);
  }
  return octal;
}

}  // namespace

TokenKind Lexer::ScanNumber() {
  digits_.clear();
  const int radix = *cursor_ == '0' ? RadixOfPrefix(cursor_[1]) : 10;
  token_.number = radix == 10 ? ScanDecimal() : ScanWithRadix(radix);
  if (*cursor_ == 'n' && !IsNamePart(cursor_[1])) {
    builder_.FailUnsupported(token_.begin, "BigInt literals");
  } else if (IsNamePart(Look()) || *cursor_ == '\\') {
    builder_.Fail(Here(), "a number cannot be followed directly by a name or this digit");
  }
  return kNumber;
}

double Lexer::ScanDecimal() {
  const bool has_leading_zero = *cursor_ == '0';
  if (*cursor_ != '.') ScanDigits(10, /*allows_separators=*/!has_leading_zero);
  token_.is_legacy = has_leading_zero && digits_.size() > 1;
  if (token_.is_legacy && digits_.find_first_of("89") == std::string::npos) {
    return Convert(digits_, Converter::ALLOW_OCTALS);
  }
  if (Skip('.')) {
    digits_ += '.';
    if (absl::ascii_isdigit(*cursor_)) ScanDigits(10);
  }
  if (Skip('e') || Skip('E')) {
    digits_ += 'e';
    if (*cursor_ == '+' || *cursor_ == '-') digits_ += *cursor_++;
    ScanDigits(10);
  }
  return Convert(digits_, Converter::NO_FLAGS);
}

double Lexer::ScanWithRadix(int radix) {
  cursor_ += 2;
  ScanDigits(radix);
  if (radix == 16) return Convert("0x" + digits_, Converter::ALLOW_HEX);
  return Convert('0' + (radix == 2 ? BinaryToOctal(digits_) : digits_), Converter::ALLOW_OCTALS);
}

// At least one.
void Lexer::ScanDigits(int radix, bool allows_separators) {
  do {
    if (DigitValue(*cursor_) >= radix) return builder_.Fail(Here(), "expected a digit");
    while (DigitValue(*cursor_) < radix) digits_ += *cursor_++;
  } while (allows_separators && Skip('_'));
}

TokenKind Lexer::ScanString(char quote) {
  const char* const begin = cursor_;
  cursor_ = std::find_if(begin, end_, [quote](char c) {
    return c == quote || c == '\\' || static_cast<signed char>(c) < ' ';
  });
  if (*cursor_ == quote) {
    token_.text = InternAscii(begin).text;
    ++cursor_;
    return kString;
  }
  text_.assign(begin, cursor_);
  while (!Skip(quote)) {
    if (AtEnd() || *cursor_ == '\n' || *cursor_ == '\r') {
      builder_.Fail(token_.begin, "the string is not closed",
                    /*is_unfinished=*/AtEnd() && cursor_[-1] == '\n');
      break;
    }
    const Position position = Here();
    if (Skip('\\')) {
      ScanEscape();
      if (token_.has_invalid_escape) builder_.Fail(position, "invalid escape in a string");
    } else {
      Append(Take());
    }
  }
  token_.text = builder_.Intern(text_);
  return kString;
}

TokenKind Lexer::ScanTemplate() {
  text_.clear();
  while (!AtEnd()) {
    const bool is_tail = Skip('`');
    if (is_tail || Skip("${")) {
      token_.text = builder_.Intern(text_);
      token_.has_invalid_escape |= token_.is_legacy;
      return is_tail ? kTemplateTail : kTemplateHead;
    }
    if (Skip('\\')) {
      ScanEscape();
    } else {
      Append(TakeNormalised());
    }
  }
  builder_.Fail(token_.begin, "the template is not closed", /*is_unfinished=*/true);
  return kEnd;
}

void Lexer::RescanAsTemplate() { Finish(ScanTemplate()); }

ast::Text Lexer::RawText() {
  const char* const end = start_ + token_.end - (token_.kind == kTemplateTail ? 1 : 2);
  text_.clear();
  for (cursor_ = start_ + token_.begin + 1; cursor_ < end;) Append(TakeNormalised());
  cursor_ = start_ + token_.end;
  return builder_.Intern(text_);
}

// CR and CRLF are LF.
Lexer::CodePoint Lexer::TakeNormalised() {
  if (!Skip('\r')) return Take();
  Skip('\n');
  return '\n';
}

// What follows a backslash.
void Lexer::ScanEscape() {
  constexpr std::string_view kLetters = "bfnrtv";
  constexpr std::string_view kControls = "\b\f\n\r\t\v";
  token_.has_escape = true;
  const size_t letter = kLetters.find(*cursor_);
  CodePoint c = TakeNormalised();
  if (IsNewline(c)) return;
  if (letter != std::string_view::npos) {
    c = static_cast<uint8_t>(kControls[letter]);
  } else if (c == 'x') {
    c = ScanHex(2);
  } else if (c == 'u') {
    c = ScanUnicodeEscape();
  } else if (c >= '0' && c <= '9') {
    token_.is_legacy |= c != '0' || absl::ascii_isdigit(*cursor_);
    if (c <= '7') {
      c -= '0';
      for (int more = c < 4 ? 2 : 1; more > 0 && DigitValue(*cursor_) < 8; --more) {
        c = c * 8 + DigitValue(*cursor_++);
      }
    }
  }
  if (c == kInvalid) {
    token_.has_invalid_escape = true;
  } else {
    Append(c);
  }
}

Lexer::CodePoint Lexer::ScanHex(int digits) {
  CodePoint c = 0;
  for (; digits > 0; --digits) {
    if (!absl::ascii_isxdigit(*cursor_)) return kInvalid;
    c = c * 16 + DigitValue(*cursor_++);
  }
  return c;
}

// What follows `\u`.
Lexer::CodePoint Lexer::ScanUnicodeEscape() {
  if (!Skip('{')) return ScanHex(4);
  CodePoint c = 0;
  do {
    const CodePoint digit = ScanHex(1);
    c = c * 16 + digit;
    if (digit == kInvalid || c > UCHAR_MAX_VALUE) return kInvalid;
  } while (!Skip('}'));
  return c;
}

void Lexer::RescanAsRegExp() {
  cursor_ = start_ + token_.begin + 1;
  for (bool is_in_class = false; is_in_class || !Skip('/');) {
    const bool is_escaped = Skip('\\');
    if (AtEnd() || IsNewline(Look())) {
      return builder_.Fail(token_.begin, "the regular expression is not closed");
    }
    const CodePoint c = Take();
    if (!is_escaped && (c == '[' || c == ']')) is_in_class = c == '[';
  }
  std::string flags = "dgimsuvy";
  while (IsNamePart(Look())) {
    if (std::erase(flags, *cursor_) == 0) {
      return builder_.Fail(Here(), "invalid flag of a regular expression");
    }
    ++cursor_;
  }
  Finish(token_.kind);
}

}  // namespace morphic::js::syntax
