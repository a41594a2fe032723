#include "morphic/js/builtins/array_like.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "morphic/js/builtins/define.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/accessor.h"
#include "morphic/objects/own_properties.h"

namespace morphic::js {
namespace {

// Whether the getter is one that gives its receiver, so that it need not be called.
bool ArrayIsItsOwnSpecies(Realm& realm) {
  const Object& constructor = *realm.intrinsics().array_constructor;
  const std::optional<Property> species =
      realm.vm().maps().Find(constructor.map(), realm.symbols().species);
  const Accessor* accessor = species ? As<Accessor>(constructor.slot(species->slot)) : nullptr;
  const NativeFunction* getter =
      accessor != nullptr ? As<NativeFunction>(accessor->getter()) : nullptr;
  return getter != nullptr && getter->call == ReturnReceiver;
}

}  // namespace

Result<ArrayLike> ArrayLike::OfOther(Realm& realm, Value value) {
  Object& object = *JS_TRY(ToObject(realm, value));
  return ArrayLike(realm, object, JS_TRY(LengthOfArrayLike(realm, object)));
}

Result<Value> ArrayLike::GetSlowly(int64_t index) const {
  if (index > PropertyKey::kMaxIndex)
    return realm_->Get(*object_, JS_TRY(IndexKey(*realm_, index)));
  Vm& vm = realm_->vm();
  return GetElement(vm, *object_, static_cast<uint32_t>(index), vm.index_site());
}

Result<Value> ArrayLike::GetIfPresentSlowly(int64_t index) const {
  if (index <= PropertyKey::kMaxIndex) {
    return morphic::GetIfPresent(realm_->vm(), *object_, static_cast<uint32_t>(index));
  }
  const PropertyKey key = JS_TRY(IndexKey(*realm_, index));
  return JS_TRY(realm_->Has(*object_, key)) ? realm_->Get(*object_, key) : Value::Hole();
}

Error ArrayLike::Set(int64_t index, Value element) const {
  Vm& vm = realm_->vm();
  const PropertyKey key = JS_TRY(IndexKey(*realm_, index));
  if (element.is_hole()) return Delete(vm, *object_, key);
  return key.is_index() ? SetElement(vm, *object_, key.index(), element, vm.index_site())
                        : realm_->Set(*object_, key, element);
}

Error ArrayLike::SetLength(int64_t length) const {
  if (auto* array = As<Array>(value()); array != nullptr && length <= Elements::kMaxLength) {
    return morphic::SetLength(realm_->vm(), *array, static_cast<uint32_t>(length));
  }
  return realm_->Set(*object_, realm_->names().length, Value::Integer(length));
}

Result<ArrayBuilder> ArrayBuilder::Plain(Realm& realm, int64_t length) {
  if (length > Elements::kMaxLength) return Error::kInvalidLength;
  Array* array = JS_TRY(realm.NewArray());
  if (length != 0) array->elements().SetLength(realm.heap(), static_cast<uint32_t>(length));
  return ArrayBuilder(realm, array, /*is_unseen=*/true);
}

Result<ArrayBuilder> ArrayBuilder::BySpecies(Realm& realm, Object& original, int64_t length) {
  if (original.type() != Array::kType) return Plain(realm, length);
  Value species = JS_TRY(realm.Get(original, realm.names().constructor));
  if (species == Value(realm.intrinsics().array_constructor) && ArrayIsItsOwnSpecies(realm)) {
    return Plain(realm, length);
  }
  if (As<Object>(species) != nullptr) {
    species = JS_TRY(realm.Get(species, realm.symbols().species));
    if (species.is_null()) species = Value();
  }
  if (species == Value(realm.intrinsics().array_constructor) || species.is_undefined()) {
    return Plain(realm, length);
  }
  if (AsConstructor(species) == nullptr) {
    return realm.ThrowTypeError("the array's species is not a constructor: ", Show(realm, species));
  }
  return ByReceiver(realm, species, {Value::Integer(length)});
}

Result<ArrayBuilder> ArrayBuilder::ByReceiver(Realm& realm, Value receiver, Values arguments) {
  Object* constructor = AsConstructor(receiver);
  if (constructor == nullptr || constructor == realm.intrinsics().array_constructor) {
    return Plain(realm, arguments.empty() ? 0 : static_cast<int64_t>(arguments[0].as_number()));
  }
  return ArrayBuilder(realm, JS_TRY(realm.Construct(*constructor, arguments, *constructor)),
                      /*is_unseen=*/false);
}

Error ArrayBuilder::PutSlowly(int64_t index, Value element) const {
  if (is_unseen_ && index <= PropertyKey::kMaxIndex) {
    return unseen_array()->elements().Put(realm_->heap(), static_cast<uint32_t>(index), {element});
  }
  return realm_->Define(*object_, JS_TRY(IndexKey(*realm_, index)), element);
}

Error ArrayBuilder::Put(int64_t index, Values elements) const {
  for (Value element : elements) JS_TRY(Put(index++, element));
  return Error::kNone;
}

Error ArrayBuilder::Copy(int64_t to, const ArrayLike& source, int64_t from, int64_t count,
                         Holes holes) const {
  const Array* array = source.full_array();
  if (array == nullptr && holes == Holes::kKept) array = source.plain_array();
  if (array != nullptr && is_unseen_ && to + count <= Elements::kMaxLength) {
    Elements& elements = unseen_array()->elements();
    if (to + count > elements.length()) elements.SetLength(realm_->heap(), to + count);
    return elements.Copy(realm_->heap(), to, array->elements(), from, count);
  }
  for (int64_t i = 0; i < count; ++i) {
    const Value element =
        JS_TRY(holes == Holes::kKept ? source.GetIfPresent(from + i) : source.Get(from + i));
    if (!element.is_hole()) JS_TRY(Put(to + i, element));
  }
  return Error::kNone;
}

void ArrayBuilder::Reserve(int64_t capacity, ElementWidth width) const {
  if (!is_unseen_ || capacity > Store::kMaxCapacity) return;
  (void)unseen_array()->elements().Reserve(realm_->heap(), static_cast<uint32_t>(capacity), width);
}

Result<Value> ArrayBuilder::Finish(int64_t length) const {
  if (!is_unseen_ || unseen_array()->length() != length) {
    JS_TRY(ArrayLike(*realm_, *object_, length).SetLength(length));
  }
  return value();
}

Error CheckSafeLength(Realm& realm, int64_t length) {
  if (length <= kMaxSafeInteger) return Error::kNone;
  return realm.ThrowTypeError("the length would pass 2^53 - 1");
}

Result<SpliceRange> SpliceRange::Of(Realm& realm, Values arguments, int64_t length) {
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
