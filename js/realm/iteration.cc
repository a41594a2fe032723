#include "morphic/js/realm/iteration.h"

#include <algorithm>
#include <cstdint>

#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/operations.h"

namespace morphic::js {
namespace {

// Indices must stay SMIs.
constexpr uint32_t kMaxPlainLength = INT32_MAX;

Result<Value> ArrayIteratorAt(Realm& realm, Value array, int32_t index) {
  ArrayIterator* iterator =
      JS_TRY(ArrayIterator::New(realm, *As<Object>(array), IterationKind::kValues));
  iterator->index = index;
  return Value(iterator);
}

}  // namespace

Result<Iteration> Iteration::Begin(Realm& realm, Value iterable, Value method) {
  const Intrinsics& intrinsics = realm.intrinsics();
  if (method.is_hole() && !iterable.is_nullish()) {
    const auto* array = As<Array>(iterable);
    if (array != nullptr && realm.SurelyIteratesPlainly(*array))
      return Iteration{iterable, Value::Smi(0)};
    method = JS_TRY(realm.GetIteratorMethod(iterable));
  }
  if (AsFunction(method) == nullptr) {
    return realm.ThrowTypeError(Show(realm, iterable), " is not iterable");
  }
  if (As<Array>(iterable) != nullptr && method == Value(intrinsics.array_values) &&
      realm.ArrayIteratorsHaveOwnNext()) {
    return Iteration{iterable, Value::Smi(0)};
  }

  const Value iterator = JS_TRY(realm.Call(method, iterable));
  if (As<Object>(iterator) == nullptr) {
    return realm.ThrowTypeError("the iterator is ", Show(realm, iterator), ", not an object");
  }
  const Value next = JS_TRY(realm.Get(iterator, &Names::next));
  return Iteration{iterator, next.is_smi() ? Value::Double(next.as_smi()) : next};
}

Result<Value> Iteration::StepOther(Realm& realm, bool reads_value) {
  if (is_over_array()) {
    const auto index = static_cast<uint32_t>(next.as_smi());
    if (index >= As<Array>(object)->length()) return Value::Hole();
    if (index < kMaxPlainLength) {
      next = Value::Smi(next.as_smi() + 1);
      return GetElement(realm.vm(), *object.as_cell(), index, realm.vm().index_site());
    }
    object = JS_TRY(ArrayIteratorAt(realm, object, next.as_smi()));
    next = Value(realm.intrinsics().array_iterator_next);
    return ArrayIterator::Step(realm, object);
  }
  const Value result = JS_TRY(realm.Call(next, object));
  JS_TRY(CheckResult(realm, result));
  if (ToBoolean(JS_TRY(realm.Get(result, &Names::done)))) return Value::Hole();
  return reads_value ? realm.Get(result, &Names::value) : Value();
}

Error Iteration::Close(Realm& realm) const {
  Value iterator = object;
  if (is_over_array()) {
    if (!JS_TRY(realm.ArrayIteratorsHaveReturn())) return Error::kNone;
    iterator = JS_TRY(ArrayIteratorAt(realm, object, next.as_smi()));
  }
  const Value method = JS_TRY(GetMethod(realm, iterator, realm.names().return_));
  if (method.is_undefined()) return Error::kNone;
  return CheckResult(realm, JS_TRY(realm.Call(method, iterator)));
}

void Iteration::Abort(Realm& realm) const {
  if (const Error error = Close(realm); error != Error::kNone) realm.Catch(error);
}

Error Iteration::CheckResult(Realm& realm, Value result) {
  if (As<Object>(result) != nullptr) return Error::kNone;
  return realm.ThrowTypeError("the iterator's result is ", Show(realm, result), ", not an object");
}

Error ForEachOf(Realm& realm, Value iterable, absl::FunctionRef<Error(Value)> visit, Value method) {
  Iteration iteration = JS_TRY(Iteration::Begin(realm, iterable, method));
  while (true) {
    const Value value = JS_TRY(iteration.Step(realm));
    if (value.is_hole()) return Error::kNone;
    if (const Error error = visit(value); error != Error::kNone) {
      const Value exception = realm.Catch(error);
      iteration.Abort(realm);
      return realm.Throw(exception);
    }
  }
}

Error AppendTo(Heap& heap, Array& array, Value value) {
  if (!value.is_hole()) return array.Append(heap, value);
  return array.elements().Splice(heap, array.length(), 0, {value});
}

Error AppendRest(Realm& realm, Array& array, Iteration iteration) {
  if (iteration.is_over_array()) {
    const Elements& source = As<Array>(iteration.object)->elements();
    const auto first = std::min(static_cast<uint32_t>(iteration.next.as_smi()), source.length());
    const uint32_t count = source.length() - first;
    if (IsPacked(source.kind()) && source.initialised_length() == source.length() &&
        count <= Elements::kMaxLength - array.length()) {
      const uint32_t to = array.length();
      array.elements().SetLength(realm.heap(), to + count);
      return array.elements().Copy(realm.heap(), to, source, first, count);
    }
  }
  if (const auto* next = As<NativeFunction>(iteration.next);
      next != nullptr && next->drain != nullptr) {
    return next->drain(realm, iteration.object, array);
  }
  while (true) {
    const Value value = JS_TRY(iteration.Step(realm));
    if (value.is_hole()) return Error::kNone;
    JS_TRY(array.Append(realm.heap(), value));
  }
}

Result<ArrayIterator*> ArrayIterator::New(Realm& realm, Object& subject, IterationKind kind) {
  return Allocated(
      realm.heap().New<ArrayIterator>(realm.initial_maps().array_iterator, &subject, kind));
}

Result<Value> ArrayIterator::Step(Realm& realm, Value iterator) {
  auto* self = As<ArrayIterator>(iterator);
  if (self == nullptr) {
    return realm.ThrowTypeError(Show(realm, iterator), " is not an array iterator");
  }
  Object* const subject = self->subject;
  const int64_t index = self->index;
  if (subject == nullptr || index >= JS_TRY(LengthOfArrayLike(realm, *subject))) {
    self->subject = nullptr;
    return Value::Hole();
  }
  self->index = index + 1;
  if (self->kind == IterationKind::kKeys) return Value::Integer(index);
  const Value value = JS_TRY(realm.Get(*subject, JS_TRY(IndexKey(realm, index))));
  if (self->kind == IterationKind::kValues) return value;
  return AsValue(realm.NewArray({Value::Integer(index), value}));
}

}  // namespace morphic::js
