// The specification's abstract operations that both instructions and built-ins use.

#ifndef MORPHIC_JS_REALM_OPERATIONS_H_
#define MORPHIC_JS_REALM_OPERATIONS_H_

#include <cstdint>

#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/realm.h"

namespace morphic::js {

// More arguments than this are a RangeError.
inline constexpr int64_t kMaxArguments = 500'000;

// Undefined if the property is null or undefined. Throws if it is not a function.
Result<Value> GetMethod(Realm& realm, Value receiver, Key key);
MORPHIC_ALWAYS_INLINE Result<int64_t> LengthOfArrayLike(Realm& realm, Object& object) {
  const auto* array = As<Array>(Value(&object));
  if (MORPHIC_LIKELY(array != nullptr)) return int64_t{array->length()};
  return ToLength(realm, JS_TRY(realm.Get(Value(&object), &Names::length)));
}
// CreateListFromArrayLike.
Error AppendArrayLike(Realm& realm, Value array_like, RootedVector<>& list);
// GetPrototypeFromConstructor. A null `new_target` gives the fallback.
Result<Object*> PrototypeFor(Realm& realm, Object* new_target, Object* fallback);

// The object's internal methods, where JavaScript adds to the library's: an array's `length` is
// converted, and Object.prototype keeps its null.
Error DefineOwnProperty(Realm& realm, Object& object, PropertyKey key,
                        PropertyDescriptor descriptor);
Error SetWithReceiver(Realm& realm, Value start, PropertyKey key, Value value, Value receiver);
Error SetPrototypeOf(Realm& realm, Object& object, Object* prototype);

// Defines each own enumerable property of `source` on `target`, but for the excluded keys, which
// are the values of PropertyKeys, and may be reordered. If there are any, `target` must be empty.
Error CopyDataProperties(Realm& realm, Object& target, Value source,
                         absl::Span<Value> excluded = {});

Result<bool> LooselyEquals(Realm& realm, Value a, Value b);
Result<bool> OrdinaryHasInstance(Realm& realm, Value constructor, Value value);
// For `instanceof`: throws unless it is an object.
Result<Object*> RequireInstancePrototype(Realm& realm, Value prototype);
Result<bool> InstanceOf(Realm& realm, Value value, Value constructor);
double Power(double base, double exponent);

MORPHIC_ALWAYS_INLINE Key TypeOf(const Realm& realm, Value value) {
  const Names& names = realm.names();
  if (value.is_number()) return names.number;
  if (!value.is_cell()) {
    return value.is_boolean() ? names.boolean : value.is_null() ? names.object : names.undefined;
  }
  if (As<Object>(value) == nullptr)
    return As<String>(value) != nullptr ? names.string : names.symbol;
  return AsFunction(value) != nullptr ? names.function : names.object;
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_OPERATIONS_H_
