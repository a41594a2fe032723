#include <double-conversion/double-conversion.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/strings.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/wrappers.h"

namespace morphic::js {
namespace {

using Limits = std::numeric_limits<double>;
using Printer = double_conversion::DoubleToStringConverter;

constexpr int kMaxDigits = 100;
constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";

Result<Value> ConstructNumber(Realm& realm, Arguments arguments, Object* new_target) {
  const Value number =
      arguments.size() == 0 ? Value::Smi(0) : JS_TRY(ToNumberValue(realm, arguments[0]));
  if (new_target == nullptr) return number;
  Object* prototype = JS_TRY(PrototypeFor(realm, new_target, realm.intrinsics().number_prototype));
  return AsValue(NewWrapper(realm, number, prototype));
}

bool IsFinite(double number) { return std::isfinite(number); }
bool IsNaN(double number) { return std::isnan(number); }
bool IsSafeInteger(double number) {
  return std::fabs(number) <= kMaxSafeInteger &&
         number == static_cast<double>(static_cast<int64_t>(number));
}
bool IsInteger(double number) {
  return IsSafeInteger(number) || (std::isfinite(number) && std::fabs(number) > kMaxSafeInteger);
}

template <bool (*kTest)(double)>
Result<Value> IsNumberThat(Realm& /*realm*/, Arguments arguments) {
  return Value::Boolean(arguments[0].is_number() && kTest(arguments[0].as_number()));
}

Result<Value> ThisNumberValue(Realm& realm, Arguments arguments) {
  const Value number = Unwrap(arguments.receiver());
  if (number.is_number()) return number;
  return realm.ThrowTypeError(Show(realm, arguments.receiver()), " is not a number");
}

Result<Value> InDecimal(Realm& realm, double number) {
  return AsValue(ToString(realm, Value::Number(number)));
}

Result<int> InRange(Realm& realm, const char* what, double count, int least, int most) {
  if (count >= least && count <= most) return static_cast<int>(count);
  return realm.ThrowRangeError(what, " must be from ", least, " to ", most);
}

// As many digits as tell a positive number from its neighbours. Rounding never carries into the
// whole part, since the next integer is at least a neighbour away.
std::string FractionDigits(double number, int radix) {
  double rest = number - std::floor(number);
  double tolerance =
      std::max((std::nextafter(number, Limits::infinity()) - number) / 2, Limits::denorm_min());
  std::string digits;
  while (rest >= tolerance) {
    rest *= radix;
    tolerance *= radix;
    const int digit = static_cast<int>(rest);
    rest -= digit;
    digits += kDigits[digit];
    if ((rest > 0.5 || (rest == 0.5 && digit % 2 == 1)) && rest + tolerance > 1) {
      digits.erase(digits.find_last_not_of(kDigits[radix - 1]) + 1);
      if (!digits.empty()) digits.back() = kDigits[kDigits.find(digits.back()) + 1];
      break;
    }
  }
  return digits;
}

Result<Value> InRadix(Realm& realm, double number, int radix) {
  char digits[64];
  const auto spell = [&](auto integer) {
    return std::string_view(digits, std::to_chars(digits, std::end(digits), integer, radix).ptr);
  };
  if (IsSafeInteger(number)) {
    return AsValue(String::FromLatin1(realm.heap(), spell(static_cast<int64_t>(number))));
  }
  StringBuilder text(realm.heap());
  if (number < 0) text.Append(u'-');
  number = std::fabs(number);
  // Digits past the precision of a double are zeros.
  int zeros = 0;
  double whole = number;
  for (; whole >= 0x1p64; ++zeros) whole /= radix;
  const auto integer = static_cast<uint64_t>(whole);
  text.Append(spell(integer));
  for (; zeros != 0; --zeros) text.Append(u'0');
  if (static_cast<double>(integer) != whole) {
    text.Append(u'.');
    text.Append(FractionDigits(number, radix));
  }
  return AsValue(text.Finish());
}

Result<Value> NumberToText(Realm& realm, Arguments arguments) {
  const double number = JS_TRY(ThisNumberValue(realm, arguments)).as_number();
  if (arguments[0].is_undefined()) return InDecimal(realm, number);
  const int radix = JS_TRY(InRange(
      realm, "the radix", JS_TRY(ToIntegerOrInfinity(realm, arguments[0])), 2, kDigits.size()));
  return radix == 10 || !std::isfinite(number) ? InDecimal(realm, number)
                                               : InRadix(realm, number, radix);
}

Result<Value> ToLocaleNumber(Realm& realm, Arguments arguments) {
  const double number = JS_TRY(ThisNumberValue(realm, arguments)).as_number();
  JS_TRY(RefuseLocales(realm, arguments.From(0)));
  return InDecimal(realm, number);
}

template <auto kFormat>
Result<Value> Print(Realm& realm, double number, int digits) {
  char units[2 * kMaxDigits];
  double_conversion::StringBuilder text(units, sizeof(units));
  (Printer::EcmaScriptConverter().*kFormat)(number, digits, &text);
  return AsValue(String::FromLatin1(realm.heap(), std::string_view(units, text.position())));
}

Result<Value> ToFixed(Realm& realm, Arguments arguments) {
  const double number = JS_TRY(ThisNumberValue(realm, arguments)).as_number();
  const double wanted = JS_TRY(ToIntegerOrInfinity(realm, arguments[0]));
  const int digits = JS_TRY(InRange(realm, "the count of digits", wanted, 0, kMaxDigits));
  return std::fabs(number) < 1e21 ? Print<&Printer::ToFixed>(realm, number, digits)
                                  : InDecimal(realm, number);
}

Result<Value> ToExponential(Realm& realm, Arguments arguments) {
  constexpr int kAsManyAsNeeded = -1;
  const double number = JS_TRY(ThisNumberValue(realm, arguments)).as_number();
  const double wanted = JS_TRY(ToIntegerOrInfinity(realm, arguments[0]));
  if (!std::isfinite(number)) return InDecimal(realm, number);
  const int digits = JS_TRY(InRange(realm, "the count of digits", wanted, 0, kMaxDigits));
  return Print<&Printer::ToExponential>(realm, number,
                                        arguments[0].is_undefined() ? kAsManyAsNeeded : digits);
}

Result<Value> ToPrecision(Realm& realm, Arguments arguments) {
  const double number = JS_TRY(ThisNumberValue(realm, arguments)).as_number();
  const double wanted = JS_TRY(ToIntegerOrInfinity(realm, arguments[0]));
  if (arguments[0].is_undefined() || !std::isfinite(number)) return InDecimal(realm, number);
  return Print<&Printer::ToPrecision>(
      realm, number, JS_TRY(InRange(realm, "the precision", wanted, 1, kMaxDigits)));
}

constexpr Method kNumberFunctions[] = {
    {"isFinite", 1, IsNumberThat<IsFinite>},
    {"isInteger", 1, IsNumberThat<IsInteger>},
    {"isNaN", 1, IsNumberThat<IsNaN>},
    {"isSafeInteger", 1, IsNumberThat<IsSafeInteger>},
};

constexpr Method kNumberMethods[] = {
    {"toExponential", 1, ToExponential},   {"toFixed", 1, ToFixed},
    {"toLocaleString", 0, ToLocaleNumber}, {"toPrecision", 1, ToPrecision},
    {"toString", 1, NumberToText},         {"valueOf", 0, ThisNumberValue},
};

constexpr std::pair<const char*, double> kNumberConstants[] = {
    {"EPSILON", Limits::epsilon()},
    {"MAX_SAFE_INTEGER", kMaxSafeInteger},
    {"MAX_VALUE", Limits::max()},
    {"MIN_SAFE_INTEGER", -kMaxSafeInteger},
    {"MIN_VALUE", Limits::denorm_min()},
    {"NaN", Limits::quiet_NaN()},
    {"NEGATIVE_INFINITY", -Limits::infinity()},
    {"POSITIVE_INFINITY", Limits::infinity()},
};

}  // namespace

Error InstallNumber(Realm& realm) {
  Object& prototype = *realm.intrinsics().number_prototype;
  Object& constructor = *JS_TRY(DefineConstructor(realm, "Number", 1, ConstructNumber, prototype));
  JS_TRY(DefineMethods(realm, constructor, kNumberFunctions));
  for (const char* name : {"parseFloat", "parseInt"}) {
    const Key key = JS_TRY(realm.vm().Intern(name));
    JS_TRY(
        DefineValue(realm, constructor, key, JS_TRY(Get(realm.vm(), Value(&realm.global()), key))));
  }
  for (const auto& [name, number] : kNumberConstants) {
    JS_TRY(DefineValue(realm, constructor, name, Value::Double(number), kConstant));
  }
  return DefineMethods(realm, prototype, kNumberMethods);
}

}  // namespace morphic::js
