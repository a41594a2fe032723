// Types of the host's own, such as closures and buffers: cells with a payload of C data.

#ifndef MORPHIC_CAPI_OBJECTS_HOST_TYPES_H_
#define MORPHIC_CAPI_OBJECTS_HOST_TYPES_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/objects/properties.h"
#include "morphic/capi/objects/vm.h"

MORPHIC_BEGIN_C

enum { MORPHIC_MAX_HOST_TYPES = 16 };

// Properties that the host computes. They are not cached; the keys that it does not claim are.
typedef struct morphic_hooks {
  // The answer for a name must never change. Null claims none.
  bool (*claims_name)(morphic_vm* vm, morphic_value name);
  bool claims_indices;
  // Gives MORPHIC_HOLE if the key is absent. `attributes` starts as 0.
  morphic_error (*get)(morphic_vm* vm, morphic_value object, morphic_value key,
                       morphic_value* value, uint8_t* attributes);
  // If these are null, the properties are read-only, permanent, and not listed.
  morphic_error (*set)(morphic_vm* vm, morphic_value object, morphic_value key,
                       morphic_value value);
  morphic_error (*remove)(morphic_vm* vm, morphic_value object, morphic_value key);
  morphic_error (*list)(morphic_vm* vm, morphic_value object, morphic_key_visitor* visit,
                        void* context);
} morphic_hooks;

// Any function may be null.
typedef struct morphic_type_traits {
  bool is_object;  // Whether it has properties and a prototype of its own.
  void (*trace)(morphic_tracer* tracer, const void* payload);
  // It must not use the VM, except to free sites, handles and allocation sites.
  void (*finalise)(void* payload);
  morphic_hooks hooks;  // Of an object, if it has `get`.
} morphic_type_traits;

morphic_error morphic_define_type(morphic_vm* vm, const morphic_type_traits* traits,
                                  morphic_type* type);
// The payload starts as zero bytes, aligned to 8. Only an object has a use for `prototype`.
morphic_error morphic_new_host_cell(morphic_vm* vm, morphic_type type, morphic_value prototype,
                                    size_t payload_bytes, morphic_value* cell);

// Of a cell of the host's. It never moves. Before it are a pointer, and an object's one slot.
MORPHIC_INLINE void* morphic_payload(morphic_value cell) {
  return (uint64_t*)(uintptr_t)cell + (morphic_is_object(cell) ? 3 : 2);
}

// Call it after each store of a value into a payload.
void morphic_write_barrier(morphic_vm* vm, morphic_value cell, morphic_value stored);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_OBJECTS_HOST_TYPES_H_
