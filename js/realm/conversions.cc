#include "morphic/js/realm/conversions.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "absl/strings/ascii.h"
#include "double-conversion/double-conversion.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/wrappers.h"
#include "morphic/objects/debug_print.h"
#include "morphic/objects/symbol.h"

namespace morphic::js {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

// Prices and measures have few decimals, and are printed as the integers that they are when scaled.
// No two numerals of at most 15 digits give one double, so the numeral found is the shortest.
std::optional<std::string_view> PrintFewDecimals(double number, NumberBuffer& buffer) {
  constexpr uint32_t kScale = 1'000'000;
  const double size = std::fabs(number);
  if (!(size > 0 && size < 1e9)) return std::nullopt;
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): a wrong guess fails the next test.
  const auto scaled = static_cast<int64_t>(size * kScale + 0.5);
  if (static_cast<double>(scaled) / kScale != size) return std::nullopt;
  const auto whole = static_cast<uint32_t>(scaled / kScale);
  const auto fraction = static_cast<uint32_t>(scaled % kScale);
  buffer[0] = '-';
  char* const point = std::to_chars(&buffer[number < 0 ? 1 : 0], buffer.end(), whole).ptr;
  // The point replaces a leading 1, which keeps the zeros behind it.
  char* end = std::to_chars(point, buffer.end(), kScale + fraction).ptr;
  *point = '.';
  while (end[-1] == '0') --end;
  return std::string_view(buffer.data(), end - 1 == point ? point : end);
}

// "0b" and "0o" and their digits, as hexadecimal, which the converter rounds correctly.
std::string AsHexadecimal(std::string_view digits, unsigned bits_per_digit) {
  std::string text;
  unsigned pending = 0;
  unsigned pending_bits = 0;
  for (; !digits.empty(); digits.remove_suffix(1)) {
    const auto value = static_cast<unsigned>(digits.back() - '0');
    if (value >> bits_per_digit != 0) return "invalid";
    pending |= value << pending_bits;
    pending_bits += bits_per_digit;
    for (; pending_bits >= 4; pending_bits -= 4, pending >>= 4) {
      text += "0123456789abcdef"[pending & 15];
    }
  }
  text += {static_cast<char>('0' + pending), 'x', '0'};
  std::ranges::reverse(text);
  return text;
}

double StringToNumber(const String& string) {
  // Of what from_chars reads and JavaScript does not, nothing ends in a digit.
  if (!string.is_wide() && string.length() != 0 && absl::ascii_isdigit(string.latin1().back())) {
    const std::string_view numeral = string.latin1();
    double number = 0;
    const auto [stop, error] = std::from_chars(numeral.begin(), numeral.end(), number);
    if (error == std::errc() && stop == numeral.end()) return number;
  }
  uint32_t begin = 0;
  uint32_t end = string.length();
  while (begin < end && IsSpace(string.At(begin))) ++begin;
  while (begin < end && IsSpace(string.At(end - 1))) --end;
  std::string text;
  for (uint32_t i = begin; i < end; ++i) {
    if (string.At(i) > 0x7f) return kNaN;
    text += static_cast<char>(string.At(i));
  }

  using Converter = double_conversion::StringToDoubleConverter;
  const int radix_letter = text.size() > 2 && text[0] == '0' ? text[1] | 0x20 : 0;
  if (radix_letter == 'b' || radix_letter == 'o') {
    text = AsHexadecimal(text.substr(2), radix_letter == 'b' ? 1 : 3);
  }
  // The converter would accept a sign before "0x".
  const int flags = text.starts_with('0') ? Converter::ALLOW_HEX : Converter::NO_FLAGS;
  int read = 0;
  return Converter(flags, 0.0, kNaN, "Infinity", nullptr)
      .StringToDouble(text.data(), static_cast<int>(text.size()), &read);
}

Key NameOfConstant(const Names& names, Value value) {
  if (value.is_boolean()) return value.as_boolean() ? names.true_ : names.false_;
  return value.is_null() ? names.null : names.undefined;
}

}  // namespace

Result<Value> slow::ObjectToPrimitive(Realm& realm, Value value, Hint hint) {
  const Names& names = realm.names();
  const Value exotic = JS_TRY(GetMethod(realm, value, realm.symbols().to_primitive));
  if (!exotic.is_undefined()) {
    const std::array hints = {names.default_, names.number, names.string};
    const Value result =
        JS_TRY(realm.Call(exotic, value, {ValueOf(hints[static_cast<size_t>(hint)])}));
    if (As<Object>(result) == nullptr) return result;
  } else {
    std::array order = {names.value_of, names.to_string};
    if (hint == Hint::kString) std::ranges::reverse(order);
    for (const Key name : order) {
      const Value method = JS_TRY(realm.Get(value, name));
      if (AsFunction(method) == nullptr) continue;
      const Value result = JS_TRY(realm.Call(method, value));
      if (As<Object>(result) == nullptr) return result;
    }
  }
  return realm.ThrowTypeError("cannot convert an object to a primitive value");
}

Result<Value> ToNumberValue(Realm& realm, Value value) {
  if (value.is_cell()) value = JS_TRY(ToPrimitive(realm, value, Hint::kNumber));
  if (value.is_number()) return value;
  if (value.is_undefined()) return Value::Double(kNaN);
  if (!value.is_cell()) return Value::Smi(value == Value::Boolean(true) ? 1 : 0);
  auto* string = As<String>(value);
  if (string == nullptr) return realm.ThrowTypeError("cannot convert a symbol to a number");
  JS_TRY(string->Flatten(realm.heap()));
  return Value::Number(StringToNumber(*string));
}

Result<double> slow::NonSmiToIntegerOrInfinity(Realm& realm, Value value) {
  const double number = JS_TRY(ToNumber(realm, value));
  return std::isnan(number) ? 0.0 : std::trunc(number) + 0.0;
}

Result<String*> slow::NonStringToString(Realm& realm, Value value) {
  if (As<Object>(value) != nullptr) value = JS_TRY(ToPrimitive(realm, value, Hint::kString));
  if (auto* string = As<String>(value)) return string;
  if (value.is_cell()) return realm.ThrowTypeError("cannot convert a symbol to a string");
  if (!value.is_number()) return As<String>(ValueOf(NameOfConstant(realm.names(), value)));
  NumberBuffer buffer;
  const std::string_view text = PrintNumber(value, buffer);
  return text.size() == 1 ? realm.UnitString(text[0]) : String::FromLatin1(realm.heap(), text);
}

Result<String*> ToFlatString(Realm& realm, Value value) {
  String* string = JS_TRY(ToString(realm, value));
  JS_TRY(string->Flatten(realm.heap()));
  return string;
}

Result<Object*> slow::PrimitiveToObject(Realm& realm, Value value) {
  if (value.is_nullish()) {
    return realm.ThrowTypeError("cannot convert ", Show(realm, value), " to an object");
  }
  return NewWrapper(realm, value, realm.vm().PrototypeOf(value));
}

Result<PropertyKey> slow::NonStringToPropertyKey(Realm& realm, Value value) {
  if (value.is_number()) {
    const auto index = static_cast<uint32_t>(morphic::ToInt32(value));
    if (index == value.as_number() && index <= PropertyKey::kMaxIndex) {
      return PropertyKey::Index(index);
    }
  }
  value = JS_TRY(ToPrimitive(realm, value, Hint::kString));
  if (const auto* symbol = As<Symbol>(value)) return PropertyKey(symbol->key());
  return realm.vm().ToPropertyKey(*JS_TRY(ToString(realm, value)));
}

Result<PropertyKey> IndexKey(Realm& realm, int64_t index) {
  if (index <= PropertyKey::kMaxIndex) return PropertyKey::Index(static_cast<uint32_t>(index));
  return ToPropertyKey(realm, Value::Integer(index));
}

Result<Value> KeyToValue(Realm& realm, PropertyKey key) {
  if (!key.is_index()) return key.value();
  return AsValue(ToString(realm, Value::Integer(key.index())));
}

std::string_view PrintNumber(Value number, NumberBuffer& buffer) {
  if (number.is_smi()) {
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number.as_smi()).ptr};
  }
  if (const auto text = PrintFewDecimals(number.as_double(), buffer)) return *text;
  // Here the shortest fixed notation is JavaScript's, and to_chars is the quicker.
  if (const double size = std::fabs(number.as_double()); size >= 1e-6 && size <= kMaxSafeInteger) {
    const char* end =
        std::to_chars(buffer.begin(), buffer.end(), number.as_double(), std::chars_format::fixed)
            .ptr;
    return {buffer.data(), end};
  }
  double_conversion::StringBuilder text(buffer.data(), buffer.size());
  double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(number.as_double(),
                                                                               &text);
  return {buffer.data(), static_cast<size_t>(text.position())};
}

std::string NumberToString(double number) {
  NumberBuffer buffer;
  return std::string(PrintNumber(Value::Number(number), buffer));
}

bool IsSpace(char16_t unit) {
  if (unit < 0x80) return unit == ' ' || (unit >= '\t' && unit <= '\r');
  constexpr std::u16string_view kOthers = u"\u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff";
  return (unit >= 0x2000 && unit <= 0x200a) || kOthers.find(unit) != std::u16string_view::npos;
}

std::string Show(Realm& realm, Value value) {
  constexpr uint32_t kLongestQuoted = 100;
  if (value.is_number()) return NumberToString(value.as_number());
  if (!value.is_cell()) return NameOf(NameOfConstant(realm.names(), value));
  if (const auto* symbol = As<Symbol>(value)) return NameOf(symbol->key());
  if (const auto* string = As<String>(value)) {
    return string->length() > kLongestQuoted ? "a long string" : '"' + string->ToUtf8() + '"';
  }
  if (AsFunction(value) != nullptr) return "a function";
  return As<Array>(value) != nullptr ? "an array" : "an object";
}

}  // namespace morphic::js
