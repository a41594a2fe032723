// How a dense store of each width holds an element: as an int32_t, a double or a Value.

#ifndef MORPHIC_ELEMENTS_INTERNAL_ITEM_H_
#define MORPHIC_ELEMENTS_INTERNAL_ITEM_H_

#include <bit>
#include <cstdint>
#include <limits>

#include "morphic/elements/elements_kind.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/value.h"

namespace morphic::internal {

// Each has the same members. Box and Unbox turn holes into holes. Unbox needs a value whose
// WidthFor is no wider; FitsAsIs is the quick test for that, and may say no when it is.
template <typename T>
struct Item;

template <>
struct Item<int32_t> {
  static constexpr int32_t kHole = std::numeric_limits<int32_t>::min();

  static bool IsHole(int32_t item) { return item == kHole; }
  static Value Box(int32_t item) {
    return MORPHIC_UNLIKELY(IsHole(item)) ? Value::Hole() : Value::Smi(item);
  }
  static bool FitsAsIs(Value value) { return value.is_smi() && value.as_smi() != kHole; }
  static int32_t Unbox(Value value) {
    if (MORPHIC_LIKELY(value.is_smi())) return value.as_smi();
    return value.is_hole() ? kHole : static_cast<int32_t>(value.as_double());
  }
};

template <>
struct Item<double> {
  // The NaN that the boxing of a double turns into the hole, so a read needs no test of its own.
  static constexpr Word kHoleBits = Value::Hole().bits() - Value::kDoubleOffset;

  static bool IsHole(double item) { return std::bit_cast<Word>(item) == kHoleBits; }
  // A store holds no other NaN than the canonical one.
  static Value Box(double item) {
    return Value::FromBits(std::bit_cast<Word>(item) + Value::kDoubleOffset);
  }
  static bool FitsAsIs(Value value) { return value.is_number(); }
  static double Unbox(Value value) {
    if (value.is_smi()) return value.as_smi();
    return std::bit_cast<double>(value.bits() - Value::kDoubleOffset);
  }
};

template <>
struct Item<Value> {
  static bool IsHole(Value item) { return item.is_hole(); }
  static Value Box(Value item) { return item; }
  static bool FitsAsIs(Value /*value*/) { return true; }
  static Value Unbox(Value value) { return value; }
};

template <typename T>
T HoleItem() {
  return Item<T>::Unbox(Value::Hole());
}

// Calls `use` with a T() of the width's item type.
template <typename Use>
MORPHIC_ALWAYS_INLINE decltype(auto) WithItemType(ElementWidth width, Use use) {
  if (width == ElementWidth::kSmi) return use(int32_t{});
  if (width == ElementWidth::kDouble) return use(double{});
  return use(Value());
}

}  // namespace morphic::internal

#endif  // MORPHIC_ELEMENTS_INTERNAL_ITEM_H_
