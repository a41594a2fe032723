// Access by index, and whole-array operations with the results of ECMAScript's Array methods.
// Values that are passed in bulk must be on the stack or rooted. Any site may be null.

#ifndef MORPHIC_CAPI_OBJECTS_ARRAYS_H_
#define MORPHIC_CAPI_OBJECTS_ARRAYS_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/objects/properties.h"
#include "morphic/capi/observer.h"

MORPHIC_BEGIN_C

morphic_error morphic_new_array(morphic_vm* vm, morphic_value prototype,
                                const morphic_value* values, size_t count,
                                morphic_allocation_site* site, morphic_value* array);
// With no elements yet. Filled in order, it stays packed.
morphic_error morphic_new_array_of_length(morphic_vm* vm, morphic_value prototype, uint32_t length,
                                          morphic_allocation_site* site, morphic_value* array);

// For any receiver, and an index up to 4294967294.
morphic_error morphic_get_element(morphic_vm* vm, morphic_value receiver, uint32_t index,
                                  morphic_site* site, morphic_value* value);
morphic_error morphic_set_element(morphic_vm* vm, morphic_value receiver, uint32_t index,
                                  morphic_value value, morphic_site* site);

typedef struct morphic_array_view {
  uint32_t length;
  morphic_elements_kind kind;
  // If the kind is packed, the first `count` elements, as int32_t, double or morphic_value. They
  // are for reading, until the next call that takes the VM.
  const void* items;
  size_t count;
} morphic_array_view;

morphic_error morphic_view_array(morphic_value array, morphic_array_view* view);
morphic_error morphic_set_length(morphic_vm* vm, morphic_value array, uint32_t length);

morphic_error morphic_push(morphic_vm* vm, morphic_value array, morphic_value value);
morphic_error morphic_unshift(morphic_vm* vm, morphic_value array, const morphic_value* values,
                              size_t count);
// These two give undefined for an empty array.
morphic_error morphic_pop(morphic_vm* vm, morphic_value array, morphic_value* value);
morphic_error morphic_shift(morphic_vm* vm, morphic_value array, morphic_value* value);

morphic_error morphic_splice(morphic_vm* vm, morphic_value array, uint32_t start,
                             uint32_t remove_count, const morphic_value* values, size_t count,
                             morphic_value* removed);
morphic_error morphic_slice(morphic_vm* vm, morphic_value array, uint32_t begin, uint32_t end,
                            morphic_value* copy);
morphic_error morphic_fill(morphic_vm* vm, morphic_value array, morphic_value value, uint32_t begin,
                           uint32_t end);
morphic_error morphic_copy_within(morphic_vm* vm, morphic_value array, uint32_t to, uint32_t from,
                                  uint32_t count);

// These two give -1 if no element is strictly equal.
morphic_error morphic_index_of(morphic_vm* vm, morphic_value array, morphic_value value,
                               uint32_t begin, uint32_t end, int64_t* index);
morphic_error morphic_last_index_of(morphic_vm* vm, morphic_value array, morphic_value value,
                                    uint32_t begin, uint32_t end, int64_t* index);
morphic_error morphic_includes(morphic_vm* vm, morphic_value array, morphic_value value,
                               uint32_t begin, uint32_t end, bool* includes);

// `visit` may change the array. An error from it ends the walk.
morphic_error morphic_for_each_element(morphic_vm* vm, morphic_value array,
                                       morphic_error (*visit)(void* context, uint32_t index,
                                                              morphic_value value),
                                       void* context);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_OBJECTS_ARRAYS_H_
