// What the methods of Array.prototype read from and write to. Each step tries dense elements first,
// so one loop serves every receiver, whatever a callback does to it.
//
// What makes one of these is inline. Returned from a call, it would be copied in wider pieces than
// it was written in, and the processor would stall.

#ifndef MORPHIC_JS_BUILTINS_ARRAY_LIKE_H_
#define MORPHIC_JS_BUILTINS_ARRAY_LIKE_H_

#include <algorithm>
#include <cstdint>

#include "morphic/elements/elements.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/realm.h"
#include "morphic/objects/array_operations.h"

namespace morphic::js {

// Any object, and the length that it had when the method began.
class ArrayLike {
 public:
  ArrayLike() = default;
  ArrayLike(Realm& realm, Object& object, int64_t length)
      : realm_(&realm), object_(&object), length_(length) {}

  // ToObject, and then LengthOfArrayLike.
  MORPHIC_ALWAYS_INLINE static Result<ArrayLike> Of(Realm& realm, Value value) {
    Object& object = *JS_TRY(ToObject(realm, value));
    return ArrayLike(realm, object, JS_TRY(LengthOfArrayLike(realm, object)));
  }

  Object& object() const { return *object_; }
  Value value() const { return Value(object_); }
  int64_t length() const { return length_; }

  // Each is null unless the object is an array that still has the length, and the library's
  // operations can stand in for the specification's steps. The second needs no script to run on a
  // read, and the third also that no element is missing.
  Array* array() const {
    auto* array = As<Array>(value());
    return array != nullptr && array->length() == length_ ? array : nullptr;
  }
  Array* plain_array() const {
    return array() != nullptr && ReadsPlainly(realm_->vm(), *array()) ? array() : nullptr;
  }
  Array* full_array() const {
    const bool is_full = array() != nullptr && IsPacked(array()->kind()) &&
                         array()->elements().initialised_length() == length_;
    return is_full ? array() : nullptr;
  }

  MORPHIC_ALWAYS_INLINE Result<Value> Get(int64_t index) const {
    const Value element = TryGet(index);
    return MORPHIC_LIKELY(!element.is_hole()) ? element : GetSlowly(index);
  }
  // HasProperty and then Get. The hole if it is missing.
  MORPHIC_ALWAYS_INLINE Result<Value> GetIfPresent(int64_t index) const {
    const Value element = TryGet(index);
    return MORPHIC_LIKELY(!element.is_hole()) ? element : GetIfPresentSlowly(index);
  }
  // The hole deletes.
  Error Set(int64_t index, Value element) const;
  Error SetLength(int64_t length) const;

 private:
  MORPHIC_ALWAYS_INLINE Value TryGet(int64_t index) const {
    if (MORPHIC_UNLIKELY(index > PropertyKey::kMaxIndex)) return Value::Hole();
    return Elements::TryGet(*object_, static_cast<uint32_t>(index));
  }
  Result<Value> GetSlowly(int64_t index) const;
  Result<Value> GetIfPresentSlowly(int64_t index) const;

  Realm* realm_ = nullptr;
  Object* object_ = nullptr;
  int64_t length_ = 0;
};

// What a copy makes of a missing element.
enum class Holes : uint8_t { kKept, kRead };

// The object that a method makes, and fills by CreateDataProperty.
class ArrayBuilder {
 public:
  ArrayBuilder() = default;

  // ArrayCreate.
  MORPHIC_ALWAYS_INLINE static Result<ArrayBuilder> Plain(Realm& realm, int64_t length) {
    if (length > Elements::kMaxLength) return Error::kInvalidLength;
    Array* array = JS_TRY(realm.NewArray());
    array->elements().SetLength(realm.heap(), static_cast<uint32_t>(length));
    return ArrayBuilder(realm, array, /*is_unseen=*/true);
  }
  // ArraySpeciesCreate.
  MORPHIC_ALWAYS_INLINE static Result<ArrayBuilder> BySpecies(Realm& realm, Object& original,
                                                              int64_t length) {
    auto* array = As<Array>(Value(&original));
    if (array == nullptr || realm.SurelyHasPlainSpecies(*array)) return Plain(realm, length);
    return ByReceiver(realm, JS_TRY(SpeciesOf(realm, *array)), {Value::Integer(length)});
  }
  // For Array.from and Array.of. The arguments are the length, or nothing.
  MORPHIC_ALWAYS_INLINE static Result<ArrayBuilder> ByReceiver(Realm& realm, Value receiver,
                                                               Values arguments) {
    Object* constructor =
        receiver != Value(realm.intrinsics().array_constructor) ? AsConstructor(receiver) : nullptr;
    if (constructor == nullptr) {
      return Plain(realm, arguments.empty() ? 0 : static_cast<int64_t>(arguments[0].as_number()));
    }
    return ArrayBuilder(realm, JS_TRY(realm.Construct(*constructor, arguments, *constructor)),
                        /*is_unseen=*/false);
  }

  Value value() const { return Value(object_); }
  // False if a script made the object, and so may hold it.
  bool is_unseen() const { return is_unseen_; }
  Array* unseen_array() const {
    MORPHIC_ASSERT(is_unseen_, "a script made the object");
    return static_cast<Array*>(object_);
  }

  MORPHIC_ALWAYS_INLINE Error Put(int64_t index, Value element) const {
    if (MORPHIC_LIKELY(
            object_->has_free_elements() && index <= PropertyKey::kMaxIndex &&
            Elements::TryAdd(realm_->heap(), *object_, static_cast<uint32_t>(index), element))) {
      return Error::kNone;
    }
    return PutSlowly(index, element);
  }
  Error Put(int64_t index, Values elements) const;
  Error Copy(int64_t to, const ArrayLike& source, int64_t from, int64_t count, Holes holes) const;
  // It only saves growth.
  void Reserve(int64_t capacity, ElementWidth width) const;
  // Sets the length.
  Result<Value> Finish(int64_t length) const {
    if (!is_unseen_ || unseen_array()->length() != length) {
      JS_TRY(ArrayLike(*realm_, *object_, length).SetLength(length));
    }
    return value();
  }

 private:
  ArrayBuilder(Realm& realm, Object* object, bool is_unseen)
      : realm_(&realm), object_(object), is_unseen_(is_unseen) {}

  // A constructor, or undefined.
  static Result<Value> SpeciesOf(Realm& realm, Array& original);
  Error PutSlowly(int64_t index, Value element) const;

  Realm* realm_ = nullptr;
  Object* object_ = nullptr;
  bool is_unseen_ = false;
};

Error ThrowUnsafeLength(Realm& realm);
inline Error CheckSafeLength(Realm& realm, int64_t length) {
  return MORPHIC_LIKELY(length <= kMaxSafeInteger) ? Error::kNone : ThrowUnsafeLength(realm);
}

// The arguments of `splice` and `toSpliced`.
struct SpliceRange {
  MORPHIC_ALWAYS_INLINE static Result<SpliceRange> Of(Realm& realm, Values arguments,
                                                      int64_t length);

  int64_t start = 0;
  int64_t removed = 0;
  Values items;
  int64_t new_length = 0;
};

MORPHIC_ALWAYS_INLINE Result<SpliceRange> SpliceRange::Of(Realm& realm, Values arguments,
                                                          int64_t length) {
  SpliceRange range;
  if (!arguments.empty()) {
    range.start = JS_TRY(ToRelativeIndex(realm, arguments[0], length, 0));
    range.removed = length - range.start;
  }
  if (arguments.size() >= 2) {
    range.removed = std::min(range.removed, JS_TRY(ToLength(realm, arguments[1])));
    range.items = arguments.subspan(2);
  }
  range.new_length = length - range.removed + std::ssize(range.items);
  JS_TRY(CheckSafeLength(realm, range.new_length));
  return range;
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_ARRAY_LIKE_H_
