// Guards protect answers that depend on more than the receiver's map. An object with a map has them
// by itself. For anything else, such as its own method tables, the host makes and fires them.
//
// A miss depends on guards (sites.h). Compiled code watches them with an assumption.

#ifndef MORPHIC_CAPI_GUARDS_H_
#define MORPHIC_CAPI_GUARDS_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/maps.h"
#include "morphic/capi/runtime.h"
#include "morphic/ic/internal/hit_path.h"

MORPHIC_BEGIN_C

// Zero is none. A guard can be depended on and fired any number of times.
typedef uint32_t morphic_guard;

morphic_error morphic_new_guard(morphic_runtime* runtime, morphic_guard* guard);
// Fire it when the change is complete, since assumptions are called back at once.
void morphic_fire_guard(morphic_runtime* runtime, morphic_guard guard);
// Fires the guard, frees it and clears the variable.
void morphic_release_guard(morphic_runtime* runtime, morphic_guard* guard);
// Indexed properties are not in maps, so the host says when those of an object have changed.
void morphic_fire_indices(morphic_runtime* runtime, morphic_map map);

// Whether anything has depended on the object that has this map.
bool morphic_is_holder(const morphic_runtime* runtime, morphic_map map);
// Whether the key's value has been overwritten so often that it is better cached by its slot.
bool morphic_is_volatile(const morphic_runtime* runtime, morphic_map holder, morphic_key key);

// What compiled code takes for granted. When a guard of its fires, it stops holding at once.
// `on_broken`, which may be null, is called once the change is finished, and may use the library.
typedef struct morphic_assumption morphic_assumption;

morphic_error morphic_new_assumption(morphic_runtime* runtime, void (*on_broken)(void* context),
                                     void* context, morphic_assumption** assumption);
void morphic_free_assumption(morphic_assumption* assumption);
bool morphic_assumption_holds(const morphic_assumption* assumption);
// Drops its guards and any pending call. It holds again, and can watch anew.
void morphic_reset_assumption(morphic_assumption* assumption);

// These match the morphic_depend_on functions. At a limit, the assumption is broken.
void morphic_watch(morphic_assumption* assumption, morphic_guard guard);
void morphic_watch_key(morphic_assumption* assumption, morphic_map* holder, morphic_key key);
void morphic_watch_value(morphic_assumption* assumption, morphic_map* holder, morphic_key key);
void morphic_watch_parent(morphic_assumption* assumption, morphic_map* holder);
void morphic_watch_indices(morphic_assumption* assumption, morphic_map* holder);
void morphic_watch_key_set(morphic_assumption* assumption, morphic_map* holder);

// Returns a named site's handler for the map, and watches all that the handler depends on.
morphic_handler morphic_assume(morphic_assumption* assumption, const morphic_site* site,
                               morphic_map map);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_GUARDS_H_
