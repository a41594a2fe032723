#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <random>
#include <utility>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/runtime/arithmetic.h"

namespace morphic::js {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Converts the arguments and begins again, so that each function sees only numbers. It gets no
// callee or receiver.
MORPHIC_NOINLINE Result<Value> WithNumbers(Realm& realm, Arguments arguments, size_t count,
                                           Native function) {
  Value* numbers = JS_TRY(Allocated(realm.heap().NewStore<Value>(count)))->items();
  for (size_t i = 0; i < count; ++i) numbers[i] = JS_TRY(ToNumberValue(realm, arguments[i]));
  return function(realm, Arguments(numbers, count));
}

template <Value (*kFunction)(Value)>
Result<Value> Unary(Realm& realm, Arguments arguments) {
  if (MORPHIC_LIKELY(arguments[0].is_number())) return kFunction(arguments[0]);
  return WithNumbers(realm, arguments, 1, Unary<kFunction>);
}

template <Value (*kFunction)(Value, Value)>
Result<Value> Binary(Realm& realm, Arguments arguments) {
  if (MORPHIC_LIKELY(BothNumbers(arguments[0], arguments[1])))
    return kFunction(arguments[0], arguments[1]);
  return WithNumbers(realm, arguments, 2, Binary<kFunction>);
}

template <double (*kFunction)(double)>
MORPHIC_NOINLINE Value OnDouble(Value x) {
  return Value::Number(kFunction(x.as_number()));
}

template <double (*kFunction)(double)>
constexpr Native kReal = Unary<OnDouble<kFunction>>;

// Halves go up. Adding a half first would round twice.
double RoundHalfUp(double x) {
  const double up = std::ceil(x);
  return up - 0.5 > x ? up - 1 : up;
}

enum class Rounding : uint8_t { kDown, kUp, kNearest, kTowardsZero };

// Corrects a truncation, since the baseline x86-64 has no instruction that rounds.
template <Rounding kRounding, double (*kGeneral)(double)>
MORPHIC_ALWAYS_INLINE Value Rounded(Value value) {
  if (value.is_smi()) return value;
  const double x = value.as_double();
  // Between -1 and 0 the result may be -0.
  if (MORPHIC_UNLIKELY(!(std::fabs(x) < INT32_MAX) || (std::signbit(x) && x > -1))) {
    return OnDouble<kGeneral>(value);
  }
  const auto whole = static_cast<int32_t>(x);
  const double rest = x - whole;
  if (kRounding == Rounding::kDown) return Value::Smi(whole - (rest < 0));
  if (kRounding == Rounding::kUp) return Value::Smi(whole + (rest > 0));
  if (kRounding == Rounding::kNearest) return Value::Smi(whole + (rest >= 0.5) - (rest < -0.5));
  return Value::Smi(whole);
}

Value Abs(Value x) {
  return x.is_smi() ? Value::Integer(std::abs(int64_t{x.as_smi()}))
                    : Value::Double(std::fabs(x.as_double()));
}

Value Sign(Value value) {
  const double x = value.as_number();
  return x > 0 ? Value::Smi(1) : x < 0 ? Value::Smi(-1) : value;
}

// The test spares the call that would set errno.
Value Sqrt(Value value) {
  const double x = value.as_number();
  return Value::Number(x >= 0 ? std::sqrt(x) : NAN);
}

Value Fround(Value x) { return Value::Number(static_cast<float>(x.as_number())); }

double F16round(double x) {
  constexpr int kFractionBits = 10;
  constexpr int kMinExponent = -14;
  constexpr double kLargest = 65504;
  if (!std::isfinite(x) || x == 0) return x;
  const double step = std::ldexp(1, std::max(std::ilogb(x), kMinExponent) - kFractionBits);
  const double rounded = std::nearbyint(x / step) * step;
  return std::fabs(rounded) > kLargest ? x * kInfinity : rounded;
}

// The library's root can miss that of an exact cube, so it gets a wider step of Newton's method.
double Cbrt(double x) {
  const long double root = std::cbrt(x);
  return static_cast<double>(std::isnormal(root) ? root - (root - x / (root * root)) / 3 : root);
}

uint32_t ToUint32(Value x) { return static_cast<uint32_t>(morphic::ToInt32(x)); }
Value Clz32(Value x) { return Value::Smi(std::countl_zero(ToUint32(x))); }
Value Imul(Value a, Value b) { return Value::Smi(static_cast<int32_t>(ToUint32(a) * ToUint32(b))); }
Value Atan2(Value y, Value x) { return Value::Number(std::atan2(y.as_number(), x.as_number())); }
Value Pow(Value a, Value b) { return Value::Number(Power(a.as_number(), b.as_number())); }

// NaN wins, and -0 is less than 0.
template <bool kIsMax>
MORPHIC_ALWAYS_INLINE Value Extreme(Value a, Value b) {
  if (MORPHIC_LIKELY(BothSmis(a, b))) return (a.as_smi() < b.as_smi()) == kIsMax ? b : a;
  const double x = a.as_number();
  const double y = b.as_number();
  if (MORPHIC_UNLIKELY(std::isunordered(x, y))) return Value::Double(NAN);
  return (MORPHIC_UNLIKELY(x == y) ? std::signbit(x) : x < y) == kIsMax ? b : a;
}

template <bool kIsMax>
Result<Value> MinOrMax(Realm& realm, Arguments arguments) {
  if (MORPHIC_LIKELY(arguments.size() == 2)) return Binary<Extreme<kIsMax>>(realm, arguments);
  Value best = Value::Double(kIsMax ? -kInfinity : kInfinity);
  for (Value value : arguments.From(0)) {
    if (!value.is_number())
      return WithNumbers(realm, arguments, arguments.size(), MinOrMax<kIsMax>);
    best = Extreme<kIsMax>(best, value);
  }
  return best;
}

Result<Value> Hypot(Realm& realm, Arguments arguments) {
  double length = 0;
  for (Value value : arguments.From(0)) {
    const double side = JS_TRY(ToNumber(realm, value));
    length = length == 0 ? std::fabs(side) : std::hypot(length, side);
  }
  return Value::Number(length);
}

MORPHIC_NOINLINE uint64_t NewSeed() {
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>()(device);
}

// SplitMix64.
Result<Value> Random(Realm& realm, Arguments /*arguments*/) {
  uint64_t& state = realm.builtin_state().random;
  if (MORPHIC_UNLIKELY(state == 0)) state = NewSeed();
  uint64_t bits = state += 0x9e37'79b9'7f4a'7c15;
  bits = (bits ^ bits >> 30) * 0xbf58'476d'1ce4'e5b9;
  bits = (bits ^ bits >> 27) * 0x94d0'49bb'1331'11eb;
  return Value::Double(static_cast<double>((bits ^ bits >> 31) >> 11) * 0x1p-53);
}

constexpr Method kMathFunctions[] = {
    {"abs", 1, Unary<Abs>},
    {"acos", 1, kReal<std::acos>},
    {"acosh", 1, kReal<std::acosh>},
    {"asin", 1, kReal<std::asin>},
    {"asinh", 1, kReal<std::asinh>},
    {"atan", 1, kReal<std::atan>},
    {"atan2", 2, Binary<Atan2>},
    {"atanh", 1, kReal<std::atanh>},
    {"cbrt", 1, kReal<Cbrt>},
    {"ceil", 1, Unary<Rounded<Rounding::kUp, std::ceil>>},
    {"clz32", 1, Unary<Clz32>},
    {"cos", 1, kReal<std::cos>},
    {"cosh", 1, kReal<std::cosh>},
    {"exp", 1, kReal<std::exp>},
    {"expm1", 1, kReal<std::expm1>},
    {"f16round", 1, kReal<F16round>},
    {"floor", 1, Unary<Rounded<Rounding::kDown, std::floor>>},
    {"fround", 1, Unary<Fround>},
    {"hypot", 2, Hypot},
    {"imul", 2, Binary<Imul>},
    {"log", 1, kReal<std::log>},
    {"log10", 1, kReal<std::log10>},
    {"log1p", 1, kReal<std::log1p>},
    {"log2", 1, kReal<std::log2>},
    {"max", 2, MinOrMax<true>},
    {"min", 2, MinOrMax<false>},
    {"pow", 2, Binary<Pow>},
    {"random", 0, Random},
    {"round", 1, Unary<Rounded<Rounding::kNearest, RoundHalfUp>>},
    {"sign", 1, Unary<Sign>},
    {"sin", 1, kReal<std::sin>},
    {"sinh", 1, kReal<std::sinh>},
    {"sqrt", 1, Unary<Sqrt>},
    {"tan", 1, kReal<std::tan>},
    {"tanh", 1, kReal<std::tanh>},
    {"trunc", 1, Unary<Rounded<Rounding::kTowardsZero, std::trunc>>},
};

constexpr std::pair<const char*, double> kMathConstants[] = {
    {"E", std::numbers::e},
    {"LN10", std::numbers::ln10},
    {"LN2", std::numbers::ln2},
    {"LOG10E", std::numbers::log10e},
    {"LOG2E", std::numbers::log2e},
    {"PI", std::numbers::pi},
    {"SQRT1_2", std::numbers::sqrt2 / 2},
    {"SQRT2", std::numbers::sqrt2},
};

}  // namespace

Error InstallMath(Realm& realm) {
  Object& math = *JS_TRY(DefineNamespace(realm, "Math"));
  JS_TRY(DefineMethods(realm, math, kMathFunctions));
  for (const auto& [name, number] : kMathConstants) {
    JS_TRY(DefineValue(realm, math, name, Value::Double(number), kConstant));
  }
  return DefineToStringTag(realm, math, "Math");
}

}  // namespace morphic::js
