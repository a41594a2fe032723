// A value in 64 bits: a small integer (SMI), a pointer to a cell, a double, or a constant.
//
//   0000 pppp pppp pppp    a pointer, as it is, so that a scan of the stack can find it
//   0000 0000 0000 00cc    a constant; bit 1 is set, as in no pointer
//   0002 .... .... ....  ┐
//   fffc .... .... ....  ┘ a double's bits plus 2^49
//   fffe 0000 iiii iiii    an SMI: any int32
//
// Doubles are never boxed, so fields need no representation and maps are never deprecated.

#ifndef MORPHIC_RUNTIME_VALUE_H_
#define MORPHIC_RUNTIME_VALUE_H_

#include <bit>
#include <cstdint>
#include <limits>

#include "morphic/runtime/compiler.h"
#include "morphic/runtime/word.h"

namespace morphic {

class Cell;

class Value {
 public:
  static constexpr Word kSmiTag = 0xfffe'0000'0000'0000;
  static constexpr Word kDoubleOffset = Word{1} << 49;

  // Undefined.
  constexpr Value() = default;
  explicit Value(const Cell* cell) : bits_(WordOf(cell)) {
    MORPHIC_ASSERT(cell != nullptr && is_cell(), "not a cell's address");
  }

  static constexpr Value Undefined() { return {}; }
  static constexpr Value Null() { return FromBits(kNull); }
  static constexpr Value Boolean(bool truth) { return FromBits(truth ? kTrue : kFalse); }
  // Marks a missing element. It is not a value of the host's language, and cannot be stored.
  static constexpr Value Hole() { return FromBits(kHole); }

  static constexpr Value Smi(int32_t integer) {
    return FromBits(kSmiTag | static_cast<uint32_t>(integer));
  }
  // Every NaN becomes the same one, since some would look like a pointer or the hole.
  static constexpr Value Double(double number) {
    if (MORPHIC_LIKELY(number == number))
      return FromBits(kDoubleOffset + std::bit_cast<Word>(number));
    return FromBits(kDoubleOffset + kNaN);
  }
  // An SMI if the number is one, and otherwise a double; -0 is a double.
  static constexpr Value Number(double number) {
    if (number >= std::numeric_limits<int32_t>::min() &&
        number <= std::numeric_limits<int32_t>::max()) {
      const auto integer = static_cast<int32_t>(number);
      if (std::bit_cast<Word>(static_cast<double>(integer)) == std::bit_cast<Word>(number)) {
        return Smi(integer);
      }
    }
    return Double(number);
  }
  static constexpr Value Integer(int64_t integer) {
    const auto low = static_cast<int32_t>(integer);
    return MORPHIC_LIKELY(low == integer) ? Smi(low) : Double(static_cast<double>(integer));
  }

  // Only for bits that bits() gave.
  static constexpr Value FromBits(Word bits) {
    Value value;
    value.bits_ = bits;
    return value;
  }
  constexpr Word bits() const { return bits_; }

  constexpr bool is_smi() const { return bits_ >= kSmiTag; }
  constexpr bool is_number() const { return bits_ >= kDoubleOffset; }
  constexpr bool is_double() const { return is_number() && !is_smi(); }
  constexpr bool is_cell() const { return (bits_ & (kSmiTag | kNull)) == 0; }
  constexpr bool is_boolean() const { return (bits_ | 1) == kTrue; }
  constexpr bool is_undefined() const { return bits_ == kUndefined; }
  constexpr bool is_null() const { return bits_ == kNull; }
  constexpr bool is_nullish() const { return is_undefined() || is_null(); }
  constexpr bool is_hole() const { return bits_ == kHole; }

  constexpr int32_t as_smi() const {
    MORPHIC_ASSERT(is_smi(), "not an SMI");
    return static_cast<int32_t>(bits_);
  }
  constexpr double as_double() const {
    MORPHIC_ASSERT(is_double(), "not a double");
    return std::bit_cast<double>(bits_ - kDoubleOffset);
  }
  constexpr double as_number() const { return is_smi() ? as_smi() : as_double(); }
  constexpr bool as_boolean() const {
    MORPHIC_ASSERT(is_boolean(), "not a boolean");
    return bits_ == kTrue;
  }
  Cell* as_cell() const {
    MORPHIC_ASSERT(is_cell(), "not a cell");
    return PointerIn<Cell>(bits_);
  }

  // Compares bits: 1 and 1.0 differ, and so do equal strings. See arithmetic.h and
  // objects/operators.h.
  friend constexpr bool operator==(Value, Value) = default;

 private:
  static constexpr Word kNull = 0x02;
  static constexpr Word kFalse = 0x06;
  static constexpr Word kTrue = 0x07;
  static constexpr Word kUndefined = 0x0a;
  static constexpr Word kHole = 0x12;
  static constexpr Word kNaN = 0x7ff8'0000'0000'0000;

  Word bits_ = kUndefined;
};

static_assert(sizeof(Value) == 8);

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_VALUE_H_
