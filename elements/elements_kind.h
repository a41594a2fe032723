// Seven kinds, as three widths that are each packed or holey, and a dictionary:
//
//   packed SMI ──► packed double ──► packed tagged         a store that does not fit widens
//      ▲ │             ▲ │               ▲ │               a hole comes; the last one is filled
//      │ ▼             │ ▼               │ ▼
//   holey SMI ───► holey double ───► holey tagged ◄──► dictionary (from and to any of them)
//
// ElementsKind itself is in runtime/events.h, so that observers can name it.

#ifndef MORPHIC_ELEMENTS_ELEMENTS_KIND_H_
#define MORPHIC_ELEMENTS_ELEMENTS_KIND_H_

#include <cstddef>
#include <cstdint>
#include <limits>

#include "morphic/runtime/events.h"
#include "morphic/runtime/value.h"

namespace morphic {

// What a dense store can hold. Each includes those before it.
enum class ElementWidth : uint8_t { kSmi, kDouble, kTagged };

// A dictionary holds any value.
constexpr ElementWidth WidthOf(ElementsKind kind) {
  if (kind == ElementsKind::kDictionary) return ElementWidth::kTagged;
  return static_cast<ElementWidth>(static_cast<uint8_t>(kind) / 2);
}

constexpr bool IsPacked(ElementsKind kind) {
  return kind != ElementsKind::kDictionary && static_cast<uint8_t>(kind) % 2 == 0;
}

constexpr ElementsKind DenseKind(ElementWidth width, bool is_holey) {
  return static_cast<ElementsKind>(2 * static_cast<uint8_t>(width) + (is_holey ? 1 : 0));
}

// The narrowest width that holds the value. INT32_MIN is the hole of an SMI store.
constexpr ElementWidth WidthFor(Value value) {
  if (!value.is_number()) return value.is_hole() ? ElementWidth::kSmi : ElementWidth::kTagged;
  if (!value.is_smi()) value = Value::Number(value.as_double());
  const bool fits = value.is_smi() && value.as_smi() != std::numeric_limits<int32_t>::min();
  return fits ? ElementWidth::kSmi : ElementWidth::kDouble;
}

}  // namespace morphic

#endif  // MORPHIC_ELEMENTS_ELEMENTS_KIND_H_
