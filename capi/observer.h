// What slow paths report. Hit paths report nothing.

#ifndef MORPHIC_CAPI_OBSERVER_H_
#define MORPHIC_CAPI_OBSERVER_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/maps.h"
#include "morphic/capi/runtime.h"
#include "morphic/capi/sites.h"

MORPHIC_BEGIN_C

typedef enum morphic_guard_scope {
  MORPHIC_SCOPE_HOST,
  MORPHIC_SCOPE_KEY,
  MORPHIC_SCOPE_VALUE,
  MORPHIC_SCOPE_STORE,  // That no one relies on a key's value, so stores to it need not miss.
  MORPHIC_SCOPE_PARENT,
  MORPHIC_SCOPE_INDICES,
  MORPHIC_SCOPE_KEY_SET
} morphic_guard_scope;

typedef enum morphic_elements_kind {
  MORPHIC_PACKED_SMI,
  MORPHIC_HOLEY_SMI,
  MORPHIC_PACKED_DOUBLE,
  MORPHIC_HOLEY_DOUBLE,
  MORPHIC_PACKED_TAGGED,
  MORPHIC_HOLEY_TAGGED,
  MORPHIC_DICTIONARY
} morphic_elements_kind;

typedef enum morphic_event_type {
  MORPHIC_EVENT_MAP_CREATED,
  MORPHIC_EVENT_SITE_CHANGED,
  MORPHIC_EVENT_GUARD_FIRED,
  MORPHIC_EVENT_ELEMENTS_KIND_CHANGED,  // This and the next come only from the whole object model.
  MORPHIC_EVENT_HEAP_COLLECTED,
  MORPHIC_EVENT_COLLECTED,
  MORPHIC_EVENT_VERIFY_FAILED,
  MORPHIC_EVENT_HEAP_PAUSED
} morphic_event_type;

// A map or a site that it names may have died since. morphic_is_live says whether a map has.
typedef struct morphic_event {
  morphic_event_type type;
  union {
    struct {
      morphic_map map;
      morphic_map from;  // Its parent, or what the object had before an owned map; 0 for a root.
      bool owned;
    } map_created;
    struct {
      const morphic_site* site;
      morphic_site_state from;
      morphic_site_state to;
      morphic_miss_reason reason;  // With no map or key, if it was not a miss that changed it.
      morphic_map map;
      morphic_key key;
    } site_changed;
    struct {
      morphic_guard_scope scope;
      morphic_map holder;
      morphic_key key;
    } guard_fired;
    struct {
      const void* array;
      morphic_elements_kind from;
      morphic_elements_kind to;
    } elements_kind_changed;
    struct {
      bool full;
      size_t old_bytes;
    } heap_collected;
    struct {
      bool full;  // Otherwise it was a purge.
      size_t maps_freed;
      size_t maps_left;
    } collected;
    struct {
      const morphic_site* site;
      morphic_map map;
      morphic_key key;
    } verify_failed;
    struct {
      uint64_t nanoseconds;
      uint64_t on_full_collection;  // The part of them; the rest was a minor one.
      bool is_idle;
    } heap_paused;
  } as;
} morphic_event;

// It is called in order, after the change is complete. It may read the VM but must not change it.
typedef void morphic_observer(void* context, const morphic_event* event);

// Null for none.
void morphic_set_observer(morphic_runtime* runtime, morphic_observer* observer, void* context);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_OBSERVER_H_
