// Arithmetic on values that are numbers. Every result is the one that IEEE 754 doubles give: an SMI
// is only a quicker way to hold some of them.

#ifndef MORPHIC_RUNTIME_ARITHMETIC_H_
#define MORPHIC_RUNTIME_ARITHMETIC_H_

#include <cmath>
#include <compare>
#include <cstdint>

#include "morphic/runtime/compiler.h"
#include "morphic/runtime/value.h"

namespace morphic {

constexpr bool BothSmis(Value a, Value b) { return (a.bits() & b.bits()) >= Value::kSmiTag; }
constexpr bool BothNumbers(Value a, Value b) { return a.is_number() && b.is_number(); }

MORPHIC_ALWAYS_INLINE Value Add(Value a, Value b) {
  int32_t sum = 0;
  if (MORPHIC_LIKELY(BothSmis(a, b) && !MORPHIC_ADD_OVERFLOWS(a.as_smi(), b.as_smi(), &sum))) {
    return Value::Smi(sum);
  }
  return Value::Double(a.as_number() + b.as_number());
}

MORPHIC_ALWAYS_INLINE Value Subtract(Value a, Value b) {
  int32_t difference = 0;
  if (MORPHIC_LIKELY(BothSmis(a, b) &&
                     !MORPHIC_SUBTRACT_OVERFLOWS(a.as_smi(), b.as_smi(), &difference))) {
    return Value::Smi(difference);
  }
  return Value::Double(a.as_number() - b.as_number());
}

MORPHIC_ALWAYS_INLINE Value Multiply(Value a, Value b) {
  int32_t product = 0;
  if (MORPHIC_LIKELY(BothSmis(a, b) &&
                     !MORPHIC_MULTIPLY_OVERFLOWS(a.as_smi(), b.as_smi(), &product))) {
    // Zero times a negative number is -0.
    if (MORPHIC_LIKELY(product != 0) || (a.as_smi() | b.as_smi()) >= 0) return Value::Smi(product);
  }
  return Value::Double(a.as_number() * b.as_number());
}

MORPHIC_ALWAYS_INLINE Value Divide(Value a, Value b) {
  const double quotient = a.as_number() / b.as_number();
  return BothSmis(a, b) ? Value::Number(quotient) : Value::Double(quotient);
}

// Has the sign of `a`, as in C and JavaScript.
MORPHIC_ALWAYS_INLINE Value Remainder(Value a, Value b) {
  if (MORPHIC_LIKELY(BothSmis(a, b) && b.as_smi() > 0)) {
    const int32_t remainder = a.as_smi() % b.as_smi();
    return MORPHIC_LIKELY(a.as_smi() >= 0) || remainder != 0 ? Value::Smi(remainder)
                                                             : Value::Double(-0.0);
  }
  const double dividend = a.as_number();
  // fmod takes time in the difference of the exponents, and hashes and generators overflow SMIs.
  if (b.is_smi() && b.as_smi() > 0 && dividend > 0 && dividend < 0x1p63 &&
      dividend == static_cast<double>(static_cast<int64_t>(dividend))) {
    return Value::Smi(static_cast<int32_t>(static_cast<int64_t>(dividend) % b.as_smi()));
  }
  return Value::Number(std::fmod(dividend, b.as_number()));
}

MORPHIC_ALWAYS_INLINE Value Negate(Value a) {
  if (a.is_smi() && a.as_smi() != 0) return Value::Integer(-int64_t{a.as_smi()});
  return Value::Double(-a.as_number());
}

// Unordered if either is NaN, and 0 equals -0. Write `Compare(a, b) < 0`.
MORPHIC_ALWAYS_INLINE std::partial_ordering Compare(Value a, Value b) {
  if (MORPHIC_LIKELY(BothSmis(a, b))) return a.as_smi() <=> b.as_smi();
  return a.as_number() <=> b.as_number();
}

// For bitwise operators: truncates, and wraps modulo 2^32. NaN and the infinities give 0.
inline int32_t ToInt32(Value a) {
  if (MORPHIC_LIKELY(a.is_smi())) return a.as_smi();
  double number = a.as_double();
  if (MORPHIC_UNLIKELY(!(std::fabs(number) < 0x1p63))) {
    number = std::isfinite(number) ? std::fmod(number, 0x1p32) : 0;
  }
  return static_cast<int32_t>(static_cast<int64_t>(number));
}

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_ARITHMETIC_H_
