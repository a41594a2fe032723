// ECMAScript's type conversions, under the specification's names.

#ifndef MORPHIC_JS_REALM_CONVERSIONS_H_
#define MORPHIC_JS_REALM_CONVERSIONS_H_

#include <cstdint>
#include <string>

#include "morphic/js/realm/realm.h"
#include "morphic/objects/string.h"
#include "morphic/runtime/arithmetic.h"

namespace morphic::js {

inline constexpr int64_t kMaxSafeInteger = (int64_t{1} << 53) - 1;

enum class Hint : uint8_t { kDefault, kNumber, kString };

MORPHIC_ALWAYS_INLINE bool ToBoolean(Value value) {
  if (value.is_boolean()) return value.as_boolean();
  if (value.is_cell()) {
    const Cell& cell = *value.as_cell();
    return MORPHIC_LIKELY(cell.type() != String::kType) ||
           static_cast<const String&>(cell).length() != 0;
  }
  if (value.is_smi()) return value.as_smi() != 0;
  return value.is_number() && (value.as_double() < 0 || value.as_double() > 0);
}

Result<Value> ToPrimitive(Realm& realm, Value value, Hint hint);

// Gives an SMI where it can.
Result<Value> ToNumberValue(Realm& realm, Value value);
inline Result<double> ToNumber(Realm& realm, Value value) {
  if (MORPHIC_LIKELY(value.is_number())) return value.as_number();
  return JS_TRY(ToNumberValue(realm, value)).as_number();
}
inline Result<int32_t> ToInt32(Realm& realm, Value value) {
  return morphic::ToInt32(value.is_number() ? value : JS_TRY(ToNumberValue(realm, value)));
}
// NaN and -0 give 0.
Result<double> ToIntegerOrInfinity(Realm& realm, Value value);
Result<int64_t> ToLength(Realm& realm, Value value);
// An index that counts from the end if it is negative, clamped to [0, length].
Result<int64_t> ToRelativeIndex(Realm& realm, Value value, int64_t length, int64_t if_undefined);

// The result may be a rope; that of ToFlatString is not.
Result<String*> ToString(Realm& realm, Value value);
Result<String*> ToFlatString(Realm& realm, Value value);
Result<Object*> ToObject(Realm& realm, Value value);
Result<PropertyKey> ToPropertyKey(Realm& realm, Value value);
// For an index of anything like an array, up to kMaxSafeInteger.
Result<PropertyKey> IndexKey(Realm& realm, int64_t index);
// A string or a symbol.
Result<Value> KeyToValue(Realm& realm, PropertyKey key);

// As scripts print it.
std::string NumberToString(double number);
// White space and line terminators, as `trim` removes them.
bool IsSpace(char16_t unit);

// A few words for an error message. It runs no script.
std::string Show(Realm& realm, Value value);

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_CONVERSIONS_H_
