// The global constants, and the global functions that parse numbers and escape text.

#include <double-conversion/double-conversion.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <system_error>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/strings.h"

namespace morphic::js {
namespace {

constexpr int kMaxRadix = 36;

// kMaxRadix if it is no digit.
int DigitValue(char16_t unit) {
  if (unit >= '0' && unit <= '9') return unit - '0';
  const int lower = unit | ('a' ^ 'A');
  return lower >= 'a' && lower <= 'z' ? lower - 'a' + 10 : kMaxRadix;
}

// What follows the leading white space, at least as far as it is ASCII.
Result<std::string_view> NumeralIn(Heap& heap, String& string) {
  uint32_t begin = 0;
  while (begin < string.length() && IsSpace(string.At(begin))) ++begin;
  if (!string.is_wide()) return string.latin1().substr(begin);
  uint32_t end = begin;
  while (end < string.length() && string.At(end) > ' ' && string.At(end) < 0x80) ++end;
  return JS_TRY(string.Substring(heap, begin, end))->latin1();
}

double ParseDecimal(std::string_view text) {
  // from_chars is the quicker, but it knows other words than JavaScript, and refuses an overflow.
  if (double number = 0; !text.empty() && DigitValue(text[0]) < 10 &&
                         std::from_chars(text.begin(), text.end(), number).ec == std::errc()) {
    return number;
  }
  using Parser = double_conversion::StringToDoubleConverter;
  int used = 0;
  return Parser(Parser::ALLOW_TRAILING_JUNK, NAN, NAN, "Infinity", nullptr)
      .StringToDouble(text.data(), static_cast<int>(text.size()), &used);
}

// Correctly rounded for ten and the powers of two, as the specification asks.
double ParseDigits(std::string_view text, int radix) {
  constexpr uint64_t kFull = UINT64_MAX / kMaxRadix - 1;
  uint64_t leading = 0;
  double scale = 1;
  size_t count = 0;
  for (int digit = 0; count < text.size() && (digit = DigitValue(text[count])) < radix; ++count) {
    if (leading < kFull) {
      leading = leading * radix + digit;
    } else {
      scale *= radix;
      leading |= digit != 0 ? 1 : 0;  // It can only break a tie.
    }
  }
  if (count == 0) return NAN;
  return radix == 10 && scale != 1 ? ParseDecimal(text.substr(0, count))
                                   : static_cast<double>(leading) * scale;
}

Result<Value> ParseInt(Realm& realm, Arguments arguments) {
  if (arguments[0].is_number() && (arguments[1].is_undefined() || arguments[1] == Value::Smi(10))) {
    // Such a number is written with no exponent.
    const double number = arguments[0].as_number();
    if (std::fabs(number) >= 1 && std::fabs(number) <= INT32_MAX)
      return Value::Smi(static_cast<int32_t>(number));
  }
  String& string = *JS_TRY(FlatText(realm, arguments[0]));
  int radix = arguments[1].is_undefined() ? 0 : JS_TRY(ToInt32(realm, arguments[1]));
  std::string_view text = JS_TRY(NumeralIn(realm.heap(), string));
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if ((radix == 0 || radix == 16) && (text.starts_with("0x") || text.starts_with("0X"))) {
    text.remove_prefix(2);
    radix = 16;
  }
  if (radix == 0) radix = 10;
  const double magnitude = radix >= 2 && radix <= kMaxRadix ? ParseDigits(text, radix) : NAN;
  return Value::Number(is_negative ? -magnitude : magnitude);
}

Result<Value> ParseFloat(Realm& realm, Arguments arguments) {
  String& string = *JS_TRY(FlatText(realm, arguments[0]));
  return Value::Number(ParseDecimal(JS_TRY(NumeralIn(realm.heap(), string))));
}

Result<Value> IsNaN(Realm& realm, Arguments arguments) {
  return Value::Boolean(std::isnan(JS_TRY(ToNumber(realm, arguments[0]))));
}

Result<Value> IsFinite(Realm& realm, Arguments arguments) {
  return Value::Boolean(std::isfinite(JS_TRY(ToNumber(realm, arguments[0]))));
}

class AsciiSet {
 public:
  constexpr AsciiSet With(std::string_view units) const {
    AsciiSet more = *this;
    for (const char unit : units) more.has_[unit] = true;
    return more;
  }
  bool Has(char32_t point) const { return point < has_.size() && has_[point]; }

 private:
  std::array<bool, 128> has_ = {};
};

constexpr std::string_view kReserved = ";/?:@&=+$,#";
constexpr AsciiSet kNothing;
constexpr AsciiSet kUriReserved = kNothing.With(kReserved);
constexpr AsciiSet kWordUnits =
    kNothing.With("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
constexpr AsciiSet kKeptInComponent = kWordUnits.With("-.!~*'()");
constexpr AsciiSet kKeptInUri = kKeptInComponent.With(kReserved);
constexpr AsciiSet kKeptByEscape = kWordUnits.With("@*+-./");

void AppendHex(StringBuilder& text, uint8_t byte) {
  constexpr std::u16string_view kHexDigits = u"0123456789ABCDEF";
  text.Append(kHexDigits[byte / 16]);
  text.Append(kHexDigits[byte % 16]);
}

// The number that `digits` hexadecimal digits spell after `prefix`, if they are at `index`.
MORPHIC_ALWAYS_INLINE std::optional<char16_t> EscapeAt(const String& string, uint32_t index,
                                                       std::u16string_view prefix,
                                                       uint32_t digits) {
  if (index + prefix.size() + digits > string.length()) return std::nullopt;
  for (const char16_t unit : prefix) {
    if (string.At(index++) != unit) return std::nullopt;
  }
  char16_t number = 0;
  for (; digits != 0; --digits) {
    const int digit = DigitValue(string.At(index++));
    if (digit >= 16) return std::nullopt;
    number = number * 16 + digit;
  }
  return number;
}

template <const AsciiSet& kKept>
Result<Value> Encode(Realm& realm, Arguments arguments) {
  const String& string = *JS_TRY(FlatText(realm, arguments[0]));
  StringBuilder text(realm.heap());
  for (uint32_t index = 0; index < string.length();) {
    const char32_t point = CodePointAt(string, index);
    index += U16_LENGTH(point);
    if (kKept.Has(point)) {
      text.Append(static_cast<char16_t>(point));
      continue;
    }
    if (U_IS_SURROGATE(point))
      return realm.ThrowError(ErrorKind::kUriError, "a lone surrogate cannot be encoded");
    uint8_t bytes[U8_MAX_LENGTH];
    size_t count = 0;
    U8_APPEND_UNSAFE(bytes, count, point);
    for (const uint8_t byte : absl::MakeSpan(bytes, count)) {
      text.Append(u'%');
      AppendHex(text, byte);
    }
  }
  return AsValue(text.Finish());
}

// The code point whose UTF-8 is escaped at `index`. Negative if there is none.
UChar32 EscapedCodePoint(const String& string, uint32_t index) {
  uint8_t bytes[U8_MAX_LENGTH] = {};
  int count = 0;
  do {
    const std::optional<char16_t> byte = EscapeAt(string, index + 3 * count, u"%", 2);
    if (!byte) return U_SENTINEL;
    bytes[count++] = static_cast<uint8_t>(*byte);
  } while (count <= U8_COUNT_TRAIL_BYTES(bytes[0]));
  int read = 0;
  UChar32 point = 0;
  U8_NEXT(bytes, read, count, point);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro.
  return point;
}

struct Escaped {
  char32_t point = '%';
  uint32_t length = 1;
};

// Replaces what starts at each percent sign with what `read` finds there, which is never longer.
template <typename Read>
Result<Value> ReplaceEscapes(Realm& realm, Value text, Read read) {
  const String& string = *JS_TRY(FlatText(realm, text));
  const std::u16string_view from = JS_TRY(WideUnits(realm.heap(), string));
  uint32_t index = std::min(from.find('%'), from.size());
  if (index == from.size()) return Value(&string);
  Store* const store = JS_TRY(Allocated(realm.heap().NewStore<char16_t>(from.size())));
  auto* const to = store->items<char16_t>();
  size_t count = from.copy(to, index);
  while (index < from.size()) {
    if (from[index] != '%') {
      to[count++] = from[index++];
      continue;
    }
    const Escaped escaped = JS_TRY(read(string, index));
    U16_APPEND_UNSAFE(to, count, escaped.point);
    index += escaped.length;
  }
  return AsValue(String::FromUtf16(realm.heap(), {to, count}));
}

template <const AsciiSet& kLeftEscaped>
Result<Value> Decode(Realm& realm, Arguments arguments) {
  return ReplaceEscapes(
      realm, arguments[0], [&](const String& string, uint32_t index) -> Result<Escaped> {
        const UChar32 point = EscapedCodePoint(string, index);
        if (point < 0) {
          return realm.ThrowError(ErrorKind::kUriError,
                                  absl::StrCat("malformed escape at index ", index));
        }
        return kLeftEscaped.Has(point)
                   ? Escaped()
                   : Escaped{static_cast<char32_t>(point), 3U * U8_LENGTH(point)};
      });
}

Result<Value> Escape(Realm& realm, Arguments arguments) {
  const String& string = *JS_TRY(FlatText(realm, arguments[0]));
  StringBuilder text(realm.heap());
  for (uint32_t index = 0; index < string.length(); ++index) {
    const char16_t unit = string.At(index);
    if (kKeptByEscape.Has(unit)) {
      text.Append(unit);
      continue;
    }
    text.Append(u'%');
    if (unit > 0xff) {
      text.Append(u'u');
      AppendHex(text, unit >> 8);
    }
    AppendHex(text, unit & 0xff);
  }
  return AsValue(text.Finish());
}

Result<Value> Unescape(Realm& realm, Arguments arguments) {
  return ReplaceEscapes(realm, arguments[0],
                        [](const String& string, uint32_t index) -> Result<Escaped> {
                          if (const auto unit = EscapeAt(string, index, u"%u", 4))
                            return Escaped{*unit, 6};
                          if (const auto byte = EscapeAt(string, index, u"%", 2))
                            return Escaped{*byte, 3};
                          return Escaped();
                        });
}

constexpr Method kGlobalFunctions[] = {
    {"decodeURI", 1, Decode<kUriReserved>},
    {"decodeURIComponent", 1, Decode<kNothing>},
    {"encodeURI", 1, Encode<kKeptInUri>},
    {"encodeURIComponent", 1, Encode<kKeptInComponent>},
    {"escape", 1, Escape},
    {"isFinite", 1, IsFinite},
    {"isNaN", 1, IsNaN},
    {"parseFloat", 1, ParseFloat},
    {"parseInt", 2, ParseInt},
    {"unescape", 1, Unescape},
};

}  // namespace

Error InstallGlobals(Realm& realm) {
  Object& global = realm.global();
  JS_TRY(DefineValue(realm, global, "globalThis", Value(&global)));
  JS_TRY(DefineValue(realm, global, "undefined", Value(), kConstant));
  JS_TRY(DefineValue(realm, global, "NaN", Value::Double(NAN), kConstant));
  JS_TRY(DefineValue(realm, global, "Infinity", Value::Double(INFINITY), kConstant));
  return DefineMethods(realm, global, kGlobalFunctions);
}

}  // namespace morphic::js
