#include "morphic/js/realm/operations.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/objects/debug_print.h"
#include "morphic/objects/operators.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/own_walk.h"
#include "morphic/objects/prototypes.h"

namespace morphic::js {
namespace {

// ArraySetLength converts twice, and scripts can tell.
Result<Value> ToArrayLength(Realm& realm, Value value) {
  const auto length = static_cast<uint32_t>(JS_TRY(ToInt32(realm, value)));
  if (length != JS_TRY(ToNumber(realm, value))) return Error::kInvalidLength;
  return Value::Integer(length);
}

}  // namespace

Result<Value> GetMethod(Realm& realm, Value receiver, Key key) {
  const Value method = JS_TRY(realm.Get(receiver, key));
  if (method.is_nullish()) return Value();
  if (AsFunction(method) != nullptr) return method;
  return realm.ThrowTypeError("'", NameOf(key), "' is ", Show(realm, method), ", not a function");
}

Error AppendArrayLike(Realm& realm, Value array_like, RootedVector<>& list) {
  auto* object = As<Object>(array_like);
  if (object == nullptr) {
    return realm.ThrowTypeError("the list of arguments is ", Show(realm, array_like));
  }
  const int64_t length = JS_TRY(LengthOfArrayLike(realm, *object));
  if (length > kMaxArguments) return realm.ThrowRangeError("too many arguments");
  for (uint32_t i = 0; i < length; ++i) {
    JS_TRY(list.Append(JS_TRY(realm.Get(*object, PropertyKey::Index(i)))));
  }
  return Error::kNone;
}

Result<Object*> PrototypeFor(Realm& realm, Object* new_target, Object* fallback) {
  if (new_target == nullptr) return fallback;
  auto* prototype = As<Object>(JS_TRY(realm.Get(Value(new_target), &Names::prototype)));
  return prototype != nullptr ? prototype : fallback;
}

Error DefineOwnProperty(Realm& realm, Object& object, PropertyKey key,
                        PropertyDescriptor descriptor) {
  if (object.type() == Array::kType && key == realm.names().length && descriptor.value) {
    descriptor.value = JS_TRY(ToArrayLength(realm, *descriptor.value));
  }
  return DefineOwn(realm.vm(), object, key, descriptor);
}

Error SetWithReceiver(Realm& realm, Value start, PropertyKey key, Value value, Value receiver) {
  const Error error = SetFrom(realm.vm(), start, key, value, receiver);
  if (error != Error::kInvalidLength) return error;
  // The assignment reached an array's length, and has changed nothing yet.
  return DefineOwnProperty(realm, *As<Array>(receiver), key, {.value = value});
}

Error SetPrototypeOf(Realm& realm, Object& object, Object* prototype) {
  if (&object == realm.intrinsics().object_prototype && prototype != nullptr) {
    return Error::kNotExtensible;
  }
  return SetPrototype(realm.vm(), object, prototype);
}

Error CopyDataProperties(Realm& realm, Object& target, Value source, absl::Span<Value> excluded) {
  if (source.is_nullish()) return Error::kNone;
  Object& from = *JS_TRY(ToObject(realm, source));
  // A dictionary is copied whole far sooner than key by key.
  if ((excluded.empty() || realm.vm().maps().IsOwned(from.map())) &&
      TryCopyProperties(realm.vm(), target, from, CopyBy::kDefining)) {
    for (const Value key : excluded)
      JS_TRY(Delete(realm.vm(), target, PropertyKey::FromValue(key)));
    return Error::kNone;
  }
  std::ranges::sort(excluded, {}, &Value::bits);
  // A getter may make a later key enumerable, so hidden ones are listed too.
  constexpr KeyFilter kAll = {.strings = true, .symbols = true, .hidden = true};
  return ForEachOwn(realm.vm(), from, kAll, [&](PropertyKey key, OwnProperty own) {
    if (own.value.is_hole() || HasAny(own.attributes, Attributes::kHidden) ||
        std::ranges::binary_search(excluded, key.value().bits(), {}, &Value::bits)) {
      return Error::kNone;
    }
    const bool is_accessor = HasAny(own.attributes, Attributes::kAccessor);
    return realm.Define(target, key, is_accessor ? JS_TRY(realm.Get(from, key)) : own.value);
  });
}

Result<bool> LooselyEquals(Realm& realm, Value a, Value b) {
  if (a.is_nullish() || b.is_nullish()) return a.is_nullish() && b.is_nullish();
  if (As<Object>(a) != nullptr && As<Object>(b) != nullptr) return a == b;
  if (As<Object>(b) != nullptr) std::swap(a, b);
  a = JS_TRY(ToPrimitive(realm, a, Hint::kDefault));
  if (a.is_nullish()) return false;
  const auto is_symbol = [](Value value) { return value.is_cell() && !As<String>(value); };
  if ((a.is_cell() && b.is_cell()) || is_symbol(a) || is_symbol(b)) {
    return StrictEquals(realm.heap(), a, b);
  }
  return JS_TRY(ToNumber(realm, a)) == JS_TRY(ToNumber(realm, b));
}

Result<bool> OrdinaryHasInstance(Realm& realm, Value constructor, Value value) {
  if (const auto* bound = As<BoundFunction>(constructor)) {
    JS_TRY(realm.CheckNativeStack());
    return InstanceOf(realm, value, Value(bound->target));
  }
  if (AsFunction(constructor) == nullptr || As<Object>(value) == nullptr) return false;
  const Value prototype = JS_TRY(realm.Get(constructor, &Names::prototype));
  return InheritsFrom(realm.vm(), value, *JS_TRY(RequireInstancePrototype(realm, prototype)));
}

Result<Object*> RequireInstancePrototype(Realm& realm, Value prototype) {
  if (auto* object = As<Object>(prototype)) return object;
  return realm.ThrowTypeError("'instanceof' found a prototype that is ", Show(realm, prototype));
}

Result<bool> InstanceOf(Realm& realm, Value value, Value constructor) {
  if (As<Object>(constructor) != nullptr) {
    const Value method = JS_TRY(GetMethod(realm, constructor, realm.symbols().has_instance));
    if (!method.is_undefined()) return ToBoolean(JS_TRY(realm.Call(method, constructor, {value})));
  }
  if (AsFunction(constructor) != nullptr) return OrdinaryHasInstance(realm, constructor, value);
  return realm.ThrowTypeError("the right side of 'instanceof' is ", Show(realm, constructor),
                              ", not a function");
}

double Power(double base, double exponent) {
  if (exponent == 2) return base * base;
  // C says that these are 1.
  if (std::fabs(base) == 1 && !std::isfinite(exponent)) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return std::pow(base, exponent);
}

}  // namespace morphic::js
