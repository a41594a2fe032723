// A VM is a runtime, its caches and a collected heap.
//
// Any call that takes the VM may collect. The native stack is scanned, so local variables need no
// handles. A value in other memory of the host's needs a handle, or the host's `trace_roots`.
//
// A function of the host's that the VM calls must return to it. To fail, it keeps its own reason
// and returns MORPHIC_ERROR_THROWN; the host can longjmp once the outermost call has returned.

#ifndef MORPHIC_CAPI_OBJECTS_VM_H_
#define MORPHIC_CAPI_OBJECTS_VM_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/objects/values.h"
#include "morphic/capi/runtime.h"

MORPHIC_BEGIN_C

typedef struct morphic_vm morphic_vm;
typedef struct morphic_tracer morphic_tracer;

// A field that is zero takes its default.
typedef struct morphic_vm_options {
  morphic_options runtime;  // Its max_bytes limits everything.
  size_t nursery_bytes;
  bool stress;  // Collects at every allocation, to expose a missing root or barrier.

  // Runs getters and setters. It may use the VM freely.
  morphic_error (*call)(morphic_vm* vm, morphic_value function, morphic_value receiver,
                        const morphic_value* arguments, size_t count, morphic_value* result);
  // Shows the host's roots, such as its registers, in every collection. They need no barrier.
  void (*trace_roots)(morphic_vm* vm, morphic_tracer* tracer);
  void* context;

  bool collects_at_once;  // Whether a full collection that allocation starts is one pause.
  // The memory reducer starts when this much idle time has been offered with little allocation.
  double quiet_milliseconds;
} morphic_vm_options;

// `options` may be null.
morphic_error morphic_new_vm(const morphic_vm_options* options, morphic_vm** vm);
// Runs every finaliser. Free its handles, allocation sites and other sites first.
void morphic_free_vm(morphic_vm* vm);
void* morphic_vm_context(const morphic_vm* vm);
// For sites, statistics, guards and the observer. It belongs to the VM, which collects its maps.
morphic_runtime* morphic_vm_runtime(morphic_vm* vm);

// The values are read later in the collection, so they must not be temporaries.
void morphic_visit(morphic_tracer* tracer, const morphic_value* values, size_t count);

// A strong handle keeps its value alive. A weak one turns undefined when its cell dies.
typedef struct morphic_handle morphic_handle;

morphic_error morphic_new_handle(morphic_vm* vm, morphic_value value, bool is_weak,
                                 morphic_handle** handle);
void morphic_free_handle(morphic_vm* vm, morphic_handle* handle);
morphic_value morphic_handle_get(const morphic_handle* handle);
void morphic_handle_set(morphic_handle* handle, morphic_value value);

void morphic_collect(morphic_vm* vm, bool full);
// Does about this many units, of a few nanoseconds each, of a full collection. It begins one if
// none is in progress, and returns whether it has ended.
bool morphic_collect_slice(morphic_vm* vm, size_t work);
// Offers this much time from now, for collecting and, once the program has gone quiet, for the
// memory reducer. Returns early if there is nothing to do, and says whether work is left.
bool morphic_vm_idle(morphic_vm* vm, double milliseconds);
// For a host that runs the VM on a stack of its own making: its highest address, or else null.
void morphic_set_stack_base(morphic_vm* vm, const void* base);

#define MORPHIC_PAUSE_BUCKETS 24

typedef struct morphic_heap_stats {
  uint64_t minor_collections;
  uint64_t full_collections;
  size_t old_bytes;
  size_t bytes_held;
  uint64_t reductions;  // How often the memory reducer has finished.

  // The pauses outside idle time. Bucket n counts those from half of 2^n microseconds to below it;
  // the first starts at none, and the last has no end.
  uint64_t pauses[MORPHIC_PAUSE_BUCKETS];
  uint64_t pause_nanoseconds;
  uint64_t longest_pause_nanoseconds;
  // What full collections have taken: in all, and within idle time.
  uint64_t full_nanoseconds;
  uint64_t idle_full_nanoseconds;
} morphic_heap_stats;

// morphic_get_stats has the bytes of maps, sites and the stub cache.
morphic_heap_stats morphic_get_heap_stats(const morphic_vm* vm);

typedef struct morphic_cell_tally {
  morphic_type type;
  const char* name;
  size_t cells;
  size_t bytes;
} morphic_cell_tally;

// Counts the cells that no collection has found dead, in time linear in the heap. Writes a tally
// for up to `size` of the types that have any, and returns how many such types there are.
size_t morphic_count_cells(morphic_vm* vm, morphic_cell_tally* tallies, size_t size);

// These write text as snprintf does, and return its whole length.

// Checks every cell, reference and barrier, and says what is wrong: nothing, if all is well.
size_t morphic_validate_heap(morphic_vm* vm, char* buffer, size_t size);
// Describes any value, for people.
size_t morphic_debug_print(const morphic_vm* vm, morphic_value value, char* buffer, size_t size);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_OBJECTS_VM_H_
