// A VM is a runtime, its caches and a collected heap.
//
// Any call that takes the VM may collect. The native stack is scanned, so local variables need no
// handles. A value in other memory of the host's needs a handle, or the host's `trace_roots`.

#ifndef MORPHIC_CAPI_OBJECTS_VM_H_
#define MORPHIC_CAPI_OBJECTS_VM_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/runtime.h"

MORPHIC_BEGIN_C

typedef struct morphic_vm morphic_vm;

// A field that is zero takes its default.
typedef struct morphic_vm_options {
  morphic_options runtime;  // Its max_bytes limits everything.
  size_t nursery_bytes;
  bool stress;  // Collects at every allocation, to expose a missing root or barrier.
} morphic_vm_options;

// `options` may be null.
morphic_error morphic_new_vm(const morphic_vm_options* options, morphic_vm** vm);
void morphic_free_vm(morphic_vm* vm);
// For sites, statistics, guards and the observer. It belongs to the VM.
morphic_runtime* morphic_vm_runtime(morphic_vm* vm);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_OBJECTS_VM_H_
