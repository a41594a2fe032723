// Comparing and adding values of any type. Strings may have to be flattened, so these can fail.

#ifndef MORPHIC_OBJECTS_OPERATORS_H_
#define MORPHIC_OBJECTS_OPERATORS_H_

#include "morphic/heap/heap.h"
#include "morphic/ic/operand_site.h"
#include "morphic/objects/string.h"
#include "morphic/runtime/arithmetic.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/value.h"

namespace morphic {

Result<bool> StringsEqual(Heap& heap, String& a, String& b);

// Numbers numerically, strings by their units, all else by identity.
inline Result<bool> StrictEquals(Heap& heap, Value a, Value b) {
  if (BothNumbers(a, b)) return Compare(a, b) == 0;
  if (a == b) return true;
  auto* const first = As<String>(a);
  String* const second = first != nullptr ? As<String>(b) : nullptr;
  if (second == nullptr) return false;
  return StringsEqual(heap, *first, *second);
}

// The same, but NaN equals itself.
inline Result<bool> SameValueZero(Heap& heap, Value a, Value b) {
  if (a == b) return true;
  return StrictEquals(heap, a, b);
}

// The same, and 0 differs from -0.
inline Result<bool> SameValue(Heap& heap, Value a, Value b) {
  if (BothNumbers(a, b)) return Value::Double(a.as_number()) == Value::Double(b.as_number());
  return SameValueZero(heap, a, b);
}

// For an OperandSite. Two SMIs may still give a result that is none.
inline OperandType TypeOfOperands(Value a, Value b) {
  if (BothNumbers(a, b)) return BothSmis(a, b) ? OperandType::kSmi : OperandType::kNumber;
  return As<String>(a) != nullptr && As<String>(b) != nullptr ? OperandType::kString
                                                              : OperandType::kAny;
}

Result<Value> AddNonNumbers(Heap& heap, Value a, Value b, OperandSite& site);

// Adds two numbers or joins two strings, and notes which. For any other pair it gives the hole: the
// host converts them by its own rules.
MORPHIC_ALWAYS_INLINE Result<Value> Add(Heap& heap, Value a, Value b, OperandSite& site) {
  if (MORPHIC_LIKELY(BothNumbers(a, b))) return site.Apply<Add>(a, b);
  return AddNonNumbers(heap, a, b, site);
}

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_OPERATORS_H_
