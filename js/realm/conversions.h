// ECMAScript's type conversions, under the specification's names.

#ifndef MORPHIC_JS_REALM_CONVERSIONS_H_
#define MORPHIC_JS_REALM_CONVERSIONS_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "morphic/js/realm/realm.h"
#include "morphic/objects/string.h"
#include "morphic/runtime/arithmetic.h"

namespace morphic::js {

inline constexpr int64_t kMaxSafeInteger = (int64_t{1} << 53) - 1;

enum class Hint : uint8_t { kDefault, kNumber, kString };

// For the inline functions below, when the value is not of the wanted type already.
namespace slow {
Result<Value> ObjectToPrimitive(Realm& realm, Value value, Hint hint);
Result<double> NonSmiToIntegerOrInfinity(Realm& realm, Value value);
Result<String*> NonStringToString(Realm& realm, Value value);
Result<Object*> PrimitiveToObject(Realm& realm, Value value);
Result<PropertyKey> NonStringToPropertyKey(Realm& realm, Value value);
}  // namespace slow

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

inline Result<Value> ToPrimitive(Realm& realm, Value value, Hint hint) {
  return As<Object>(value) == nullptr ? value : slow::ObjectToPrimitive(realm, value, hint);
}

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
inline Result<double> ToIntegerOrInfinity(Realm& realm, Value value) {
  if (MORPHIC_LIKELY(value.is_smi())) return static_cast<double>(value.as_smi());
  return slow::NonSmiToIntegerOrInfinity(realm, value);
}
// The same, clamped to kMaxSafeInteger on both sides.
MORPHIC_ALWAYS_INLINE Result<int64_t> ToSafeInteger(Realm& realm, Value value) {
  if (MORPHIC_LIKELY(value.is_smi())) return int64_t{value.as_smi()};
  const double integer = JS_TRY(slow::NonSmiToIntegerOrInfinity(realm, value));
  return static_cast<int64_t>(std::clamp<double>(integer, -kMaxSafeInteger, kMaxSafeInteger));
}
inline Result<int64_t> ToLength(Realm& realm, Value value) {
  return std::max<int64_t>(JS_TRY(ToSafeInteger(realm, value)), 0);
}
// An index that counts from the end if it is negative, clamped to [0, length].
MORPHIC_ALWAYS_INLINE Result<int64_t> ToRelativeIndex(Realm& realm, Value value, int64_t length,
                                                      int64_t if_undefined) {
  if (value.is_undefined()) return if_undefined;
  const int64_t index = JS_TRY(ToSafeInteger(realm, value));
  return std::clamp<int64_t>(index < 0 ? length + index : index, 0, length);
}

// The result may be a rope; that of ToFlatString is not.
inline Result<String*> ToString(Realm& realm, Value value) {
  auto* string = As<String>(value);
  return string != nullptr ? string : slow::NonStringToString(realm, value);
}
Result<String*> ToFlatString(Realm& realm, Value value);
inline Result<Object*> ToObject(Realm& realm, Value value) {
  auto* object = As<Object>(value);
  return MORPHIC_LIKELY(object != nullptr) ? object : slow::PrimitiveToObject(realm, value);
}
inline Result<PropertyKey> ToPropertyKey(Realm& realm, Value value) {
  if (auto* string = As<String>(value)) return realm.vm().ToPropertyKey(*string);
  return slow::NonStringToPropertyKey(realm, value);
}
// For an index of anything like an array, up to kMaxSafeInteger.
Result<PropertyKey> IndexKey(Realm& realm, int64_t index);
// A string or a symbol.
Result<Value> KeyToValue(Realm& realm, PropertyKey key);

// As scripts print it. The view is of the buffer.
using NumberBuffer = std::array<char, 32>;
std::string_view PrintNumber(Value number, NumberBuffer& buffer);
std::string NumberToString(double number);
// White space and line terminators, as `trim` removes them.
bool IsSpace(char16_t unit);

// A few words for an error message. It runs no script.
std::string Show(Realm& realm, Value value);

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_CONVERSIONS_H_
