// Whole-array operations, with the results of ECMAScript's Array methods on the same ranges. Each
// has a fast path, and a generic one for arrays that are restricted, have accessors, or inherit
// elements. If the generic path is refused partway, what it has done stays done, as in ECMAScript.
// The same holds if it meets the memory limit after its first write, as it can when it adds several
// elements, or copies an inherited one.
//
// A range may reach past the length, as it can when host code has shortened the array since.

#ifndef MORPHIC_OBJECTS_ARRAY_OPERATIONS_H_
#define MORPHIC_OBJECTS_ARRAY_OPERATIONS_H_

#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "morphic/elements/elements.h"
#include "morphic/objects/array.h"
#include "morphic/objects/index_access.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"

namespace morphic {
namespace internal {
Error PushSlowly(Vm& vm, Array& array, Value value);
Result<Value> RemoveSlowly(Vm& vm, Array& array, bool first);
}  // namespace internal

// For operations of the host's own. An answer holds until host code runs.

// Whether reading the stored elements is the same as reading properties.
inline bool ReadsPlainly(Vm& vm, Array& array) {
  return !array.elements().has_attributes() && internal::HasCleanChain(vm, array, vm.index_site());
}

// The same for writing and deleting.
inline bool WritesPlainly(Vm& vm, Array& array) {
  return array.has_free_elements() && ReadsPlainly(vm, array);
}

// The hole if neither the object nor its chain has the index.
inline Result<Value> GetIfPresent(Vm& vm, Object& object, uint32_t index) {
  if (const Value value = Elements::TryGet(object, index); !value.is_hole()) return value;
  const Result<bool> has = HasElement(vm, object, index, vm.index_site());
  if (!has.ok()) return has.error();
  return *has ? GetElement(vm, object, index, vm.index_site()) : Value::Hole();
}

// The operations.

MORPHIC_ALWAYS_INLINE Error Push(Vm& vm, Array& array, Value value) {
  if (MORPHIC_LIKELY(
          internal::TryAddElement(vm.heap(), array, array.length(), value, vm.index_site()))) {
    return Error::kNone;
  }
  return internal::PushSlowly(vm, array, value);
}

// These two give undefined for an empty array.
MORPHIC_ALWAYS_INLINE Result<Value> Pop(Vm& vm, Array& array) {
  const Value value =
      MORPHIC_LIKELY(array.has_free_elements()) ? Elements::TryPop(array) : Value::Hole();
  if (MORPHIC_LIKELY(!value.is_hole())) return value;
  return internal::RemoveSlowly(vm, array, /*first=*/false);
}

MORPHIC_ALWAYS_INLINE Result<Value> Shift(Vm& vm, Array& array) {
  const Value value =
      MORPHIC_LIKELY(array.has_free_elements()) ? Elements::TryShift(array) : Value::Hole();
  if (MORPHIC_LIKELY(!value.is_hole())) return value;
  return internal::RemoveSlowly(vm, array, /*first=*/true);
}

// Values that are passed must be rooted, and must not be holes.
Error Unshift(Vm& vm, Array& array, absl::Span<const Value> values);

// Replaces the `count` elements at `start`, which lie within the length.
Error Replace(Vm& vm, Array& array, uint32_t start, uint32_t count, absl::Span<const Value> values);

// Replaces up to `count` elements at `start` with `values`. Returns those removed, in a new array
// with the same prototype.
Result<Array*> Splice(Vm& vm, Array& array, uint32_t start, uint32_t count,
                      absl::Span<const Value> values = {});

// A copy of the range, holes included, with the same prototype.
Result<Array*> Slice(Vm& vm, Array& array, uint32_t begin, uint32_t end);

Error Fill(Vm& vm, Array& array, Value value, uint32_t begin, uint32_t end);
Error CopyWithin(Vm& vm, Array& array, uint32_t to, uint32_t from, uint32_t count);
Error SetLength(Vm& vm, Array& array, uint32_t length);

// By StrictEquals, passing over holes.
Result<std::optional<uint32_t>> IndexOf(Vm& vm, Array& array, Value value, uint32_t begin,
                                        uint32_t end);
Result<std::optional<uint32_t>> LastIndexOf(Vm& vm, Array& array, Value value, uint32_t begin,
                                            uint32_t end);
// By SameValueZero, with holes as undefined.
Result<bool> Includes(Vm& vm, Array& array, Value value, uint32_t begin, uint32_t end);

// Visits each index below the present length that the array has when its turn comes. `visit` may
// change the array; an error from it ends the walk.
Error ForEach(Vm& vm, Array& array, absl::FunctionRef<Error(uint32_t, Value)> visit);

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_ARRAY_OPERATIONS_H_
