#include "morphic/js/builtins/array_like.h"

#include <cstdint>

#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/objects/own_properties.h"

namespace morphic::js {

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

Result<Value> ArrayBuilder::SpeciesOf(Realm& realm, Array& original) {
  Value species = JS_TRY(realm.Get(Value(&original), &Names::constructor));
  if (As<Object>(species) != nullptr) {
    species = JS_TRY(realm.Get(species, &Symbols::species));
    if (species.is_null()) species = Value();
  }
  if (species.is_undefined() || AsConstructor(species) != nullptr) return species;
  return realm.ThrowTypeError("the array's species is not a constructor: ", Show(realm, species));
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

Error ThrowUnsafeLength(Realm& realm) {
  return realm.ThrowTypeError("the length would pass 2^53 - 1");
}

}  // namespace morphic::js
