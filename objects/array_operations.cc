// The operations that change or copy an array. Those that search are in array_search.cc.

#include "morphic/objects/array_operations.h"

#include <algorithm>
#include <cstdint>

#include "morphic/objects/own_properties.h"
#include "morphic/objects/store.h"

namespace morphic {

namespace {

// One at a time, in the direction that does not overwrite what is yet to be read.
Error MoveGenerically(Vm& vm, Array& array, uint32_t to, uint32_t from, uint32_t count) {
  const bool backwards = from < to && to - from < count;
  for (uint32_t step = 0; step < count; ++step) {
    const uint32_t offset = backwards ? count - 1 - step : step;
    const Result<Value> value = GetIfPresent(vm, array, from + offset);
    if (!value.ok()) return value.error();
    const Error error = value->is_hole()
                            ? Delete(vm, array, PropertyKey::Index(to + offset))
                            : SetElement(vm, array, to + offset, *value, vm.index_site());
    if (error != Error::kNone) return error;
  }
  return Error::kNone;
}

// Widening is what takes memory. Done first, it cannot fail when elements have already moved.
Error WidenFor(Vm& vm, Array& array, absl::Span<const Value> values) {
  if (array.is_frozen()) return Error::kNone;
  ElementWidth width = ElementWidth::kSmi;
  for (Value value : values) width = std::max(width, WidthFor(value));
  return array.elements().Reserve(vm.heap(), 0, width);
}

// `length` is what the array had before any host code ran.
Error Replace(Vm& vm, Array& array, uint32_t length, uint32_t start, uint32_t count,
              absl::Span<const Value> values) {
  if (values.size() > Elements::kMaxLength - (length - count)) return Error::kInvalidLength;
  if (array.length() == length && WritesPlainly(vm, array)) {
    return array.elements().Splice(vm.heap(), start, count, values);
  }

  const auto added = static_cast<uint32_t>(values.size());
  const uint32_t new_length = length - count + added;
  const uint32_t tail = length - start - count;
  Error error = tail != 0 ? WidenFor(vm, array, values) : Error::kNone;
  if (error == Error::kNone && added < count) {
    error = MoveGenerically(vm, array, start + added, start + count, tail);
  }
  for (uint32_t left = added > count ? tail : 0; error == Error::kNone && left != 0; --left) {
    error = MoveGenerically(vm, array, start + added + left - 1, start + count + left - 1, 1);
  }
  for (uint32_t end = length; error == Error::kNone && end > new_length; --end) {
    error = Delete(vm, array, PropertyKey::Index(end - 1));
  }
  for (uint32_t i = 0; error == Error::kNone && i < added; ++i) {
    error = SetElement(vm, array, start + i, values[i], vm.index_site());
  }
  return error != Error::kNone ? error : SetLength(vm, array, new_length);
}

}  // namespace

Error internal::PushSlowly(Vm& vm, Array& array, Value value) {
  if (WritesPlainly(vm, array)) return array.elements().Put(vm.heap(), array.length(), {value});
  return Replace(vm, array, array.length(), array.length(), 0, {value});
}

Result<Value> internal::RemoveSlowly(Vm& vm, Array& array, bool first) {
  const uint32_t length = array.length();
  const uint32_t count = std::min(length, 1U);
  const uint32_t index = first ? 0 : length - count;
  const Result<Value> value = count != 0 ? GetElement(vm, array, index, vm.index_site()) : Value();
  if (!value.ok()) return value;
  const Error error = Replace(vm, array, length, index, count, {});
  return error == Error::kNone ? value : error;
}

Error Unshift(Vm& vm, Array& array, absl::Span<const Value> values) {
  if (values.size() == 1 && WritesPlainly(vm, array) &&
      array.elements().TryUnshift(vm.heap(), values[0])) {
    return Error::kNone;
  }
  return Replace(vm, array, array.length(), 0, 0, values);
}

Error Replace(Vm& vm, Array& array, uint32_t start, uint32_t count,
              absl::Span<const Value> values) {
  return Replace(vm, array, array.length(), start, count, values);
}

Result<Array*> Splice(Vm& vm, Array& array, uint32_t start, uint32_t count,
                      absl::Span<const Value> values) {
  const uint32_t length = array.length();
  start = std::min(start, length);
  count = std::min(count, length - start);
  if (values.size() > Elements::kMaxLength - (length - count)) return Error::kInvalidLength;
  const Result<Array*> removed = Slice(vm, array, start, start + count);
  if (!removed.ok()) return removed;
  const Error error = Replace(vm, array, length, start, count, values);
  return error == Error::kNone ? removed : error;
}

Result<Array*> Slice(Vm& vm, Array& array, uint32_t begin, uint32_t end) {
  const Result<Array*> copy = vm.New<Array>(vm.PrototypeOf(array));
  if (!copy.ok() || begin >= end) return copy;
  Elements& elements = (*copy)->elements();
  elements.SetLength(vm.heap(), end - begin);
  if (ReadsPlainly(vm, array)) {
    end = std::min(end, array.length());
    const Error error = begin < end
                            ? elements.Copy(vm.heap(), 0, array.elements(), begin, end - begin)
                            : Error::kNone;
    return error == Error::kNone ? copy : error;
  }
  for (uint32_t index = begin; index < end; ++index) {
    const Result<Value> value = GetIfPresent(vm, array, index);
    if (!value.ok()) return value.error();
    if (value->is_hole()) continue;
    if (const Error error = elements.Put(vm.heap(), index - begin, {*value}); error != Error::kNone)
      return error;
  }
  return copy;
}

Error Fill(Vm& vm, Array& array, Value value, uint32_t begin, uint32_t end) {
  if (begin >= end) return Error::kNone;
  if (end <= array.length() && WritesPlainly(vm, array)) {
    return array.elements().Fill(vm.heap(), value, begin, end);
  }
  Error error = Error::kNone;
  for (uint32_t index = begin; error == Error::kNone && index < end; ++index) {
    error = SetElement(vm, array, index, value, vm.index_site());
  }
  return error;
}

Error CopyWithin(Vm& vm, Array& array, uint32_t to, uint32_t from, uint32_t count) {
  const uint64_t end = uint64_t{std::max(to, from)} + count;
  if (end > Elements::kMaxLength) return Error::kInvalidLength;
  if (end <= array.length() && WritesPlainly(vm, array)) {
    return array.elements().Copy(vm.heap(), to, array.elements(), from, count);
  }
  return MoveGenerically(vm, array, to, from, count);
}

Error SetLength(Vm& vm, Array& array, uint32_t length) {
  if (!array.has_free_elements() || array.elements().has_attributes()) {
    return Set(vm, Value(&array), vm.length_key(), Value::Integer(length));
  }
  array.elements().SetLength(vm.heap(), length);
  return Error::kNone;
}

}  // namespace morphic
