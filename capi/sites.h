// A site is the cache of one access in the host's code. docs/caches.md has the model.
//
//   morphic_handler handler = morphic_site_find(site, object->map);
//   if (morphic_is_field(handler)) return object->values[morphic_handler_slot(handler)];
//
//   morphic_miss miss;
//   morphic_begin_miss(runtime, &miss, site, MORPHIC_LOAD, object->map, key);
//   ... look the key up, naming what the answer depends on ...
//   morphic_remember(&miss, object->map, morphic_answer_field(slot));
//
// A hit is inline, and is the code that C++ uses. These come from hit_path.h:
//
//   morphic_handler morphic_site_find(const morphic_site*, morphic_map);             object.x
//   morphic_handler morphic_keyed_site_find(const morphic_site*, access, map, key);  object[k]
//   morphic_handler morphic_site_find_callee(const morphic_site*, morphic_map);      object.x()
//   morphic_handler morphic_hinted_site_find(site, access, map, key, uint32_t* hint);  object[k]
//   int             morphic_site_holds_only(const morphic_site*, morphic_map);
//   int             morphic_is_field(morphic_handler);
//   unsigned        morphic_handler_kind(morphic_handler);     a MORPHIC_HANDLER_ constant
//   size_t          morphic_handler_slot(morphic_handler);

#ifndef MORPHIC_CAPI_SITES_H_
#define MORPHIC_CAPI_SITES_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/guards.h"
#include "morphic/capi/maps.h"
#include "morphic/capi/runtime.h"
#include "morphic/ic/internal/hit_path.h"

MORPHIC_BEGIN_C

// The question that a site asks. Sites of one kind share answers through the stub cache, so for a
// given map and key they must all want the same one.
typedef unsigned morphic_access;
enum {
  MORPHIC_LOAD,
  MORPHIC_STORE,
  MORPHIC_DEFINE,
  MORPHIC_HAS,
  MORPHIC_METHOD,
  MORPHIC_GLOBAL,
  MORPHIC_INSTANCE_OF,
  MORPHIC_ENUMERATE,
  MORPHIC_INDEX,
  MORPHIC_CALL
};
// The host's own kinds of access, n from 0 to 7, and of handler, n from 0 to 239.
#define MORPHIC_HOST_LOAD(n) (16u + 2u * (n))
#define MORPHIC_HOST_STORE(n) (17u + 2u * (n))
#define MORPHIC_HOST_HANDLER(n) ((unsigned)MORPHIC_HANDLER_FIRST_HOST + (n))

// The key of a question that has none. A collector must say that it lives.
#define MORPHIC_NO_KEY ((morphic_key)2)

// An array of `count` uninitialised sites, for one function, say. The library sweeps it, so sites
// cannot be made or copied otherwise. But a site of zero bytes anywhere can be asked, and misses.
morphic_error morphic_new_sites(morphic_runtime* runtime, size_t count, morphic_site** sites);
// Does nothing to null.
void morphic_free_sites(morphic_site* sites);

// Handlers. Use one at once: after any call that changes the library's state, find it again.

// For any kind but a field.
MORPHIC_INLINE bool morphic_is_kind(morphic_handler handler, unsigned kind) {
  return morphic_is_record_kind(handler, kind) != 0;
}
MORPHIC_INLINE bool morphic_is_add(morphic_handler handler) {
  return morphic_is_kind(handler, MORPHIC_HANDLER_ADD);
}
MORPHIC_INLINE bool morphic_is_constant(morphic_handler handler) {
  return morphic_is_kind(handler, MORPHIC_HANDLER_CONSTANT);
}
MORPHIC_INLINE bool morphic_is_holder_slot(morphic_handler handler) {
  return morphic_is_kind(handler, MORPHIC_HANDLER_HOLDER_SLOT);
}
MORPHIC_INLINE bool morphic_is_absent(morphic_handler handler) {
  return morphic_is_kind(handler, MORPHIC_HANDLER_ABSENT);
}
// The constant, the holder, or the word of a host's handler.
MORPHIC_INLINE morphic_word morphic_handler_word(morphic_handler handler) {
  MORPHIC_ASSERT(morphic_has_record(handler), "a field has no word");
  return morphic_record_of(handler)->word;
}
MORPHIC_INLINE morphic_map morphic_handler_next_map(morphic_handler handler) {
  MORPHIC_ASSERT(morphic_is_add(handler), "not an add handler");
  return (morphic_map)morphic_handler_word(handler);
}

// The stub cache without a site, for native code. It acts as a megamorphic keyed site.
morphic_handler morphic_find_by_key(const morphic_runtime* runtime, morphic_access access,
                                    morphic_map map, morphic_key key);

// Answers: how the host resolved a miss, and so the handler that later accesses are to get.

typedef struct morphic_answer {
  uint32_t kind;
  uint32_t slot;
  morphic_word word;
} morphic_answer;

// Of any kind, a MORPHIC_HOST_HANDLER too.
MORPHIC_INLINE morphic_answer morphic_answer_of(unsigned kind, uint32_t slot, morphic_word word) {
  const morphic_answer answer = {kind, slot, word};
  return answer;
}
MORPHIC_INLINE morphic_answer morphic_answer_field(uint32_t slot) {
  return morphic_answer_of(MORPHIC_HANDLER_FIELD, slot, 0);
}
// A field or an add, whichever the change made.
MORPHIC_INLINE morphic_answer morphic_answer_stored(const morphic_change* change) {
  return morphic_answer_of(change->map_after_add ? MORPHIC_HANDLER_ADD : MORPHIC_HANDLER_FIELD,
                           change->slot, change->map_after_add);
}
MORPHIC_INLINE morphic_answer morphic_answer_holder_slot(morphic_word holder, uint32_t slot) {
  return morphic_answer_of(MORPHIC_HANDLER_HOLDER_SLOT, slot, holder);
}
MORPHIC_INLINE morphic_answer morphic_answer_constant(morphic_word value) {
  return morphic_answer_of(MORPHIC_HANDLER_CONSTANT, 0, value);
}
MORPHIC_INLINE morphic_answer morphic_answer_absent(void) {
  return morphic_answer_of(MORPHIC_HANDLER_ABSENT, 0, 0);
}
MORPHIC_INLINE morphic_answer morphic_answer_present(void) {
  return morphic_answer_of(MORPHIC_HANDLER_PRESENT, 0, 0);
}
// One that no handler gives. Saying so lets verify mode check that no cache would have answered.
MORPHIC_INLINE morphic_answer morphic_answer_uncacheable(void) {
  return morphic_answer_of(MORPHIC_HANDLER_MISS, 0, 0);
}

// Misses. One lives on the host's stack, and must not be copied. It cannot fail: at a limit, the
// answer is not cached. Misses may nest, and may be abandoned, also by longjmp.

typedef struct morphic_miss {
  uint64_t opaque[8];
} morphic_miss;

// A site keeps the kind that it first misses as, and a named site its key, until it is reset.
// With a null site the miss remembers nothing, so one function can serve uncached accesses too.
void morphic_begin_miss(morphic_runtime* runtime, morphic_miss* miss, morphic_site* site,
                        morphic_access access, morphic_map map, morphic_key key);
// For morphic_keyed_site_find; with a null site, for morphic_find_by_key.
void morphic_begin_keyed_miss(morphic_runtime* runtime, morphic_miss* miss, morphic_site* site,
                              morphic_access access, morphic_map map, morphic_key key);

// Name all that the answer depends on, other than the receiver's map, before running any host code
// such as a getter. `holder` is an object's own field, which may be updated.
void morphic_depend_on(morphic_miss* miss, morphic_guard guard);
// That the key stays absent, or stays with its attributes and its slot.
void morphic_depend_on_key(morphic_miss* miss, morphic_map* holder, morphic_key key);
// That the key stays absent, or stays with its attributes and its value.
void morphic_depend_on_value(morphic_miss* miss, morphic_map* holder, morphic_key key);
// That the holder keeps its root.
void morphic_depend_on_parent(morphic_miss* miss, morphic_map* holder);
// That morphic_fire_indices is not called.
void morphic_depend_on_indices(morphic_miss* miss, morphic_map* holder);
// That no key is added, deleted, hidden or shown.
void morphic_depend_on_key_set(morphic_miss* miss, morphic_map* holder);

// The answer for a value found in a holder, with its dependency: a constant, or the holder's slot
// if the value keeps being overwritten.
morphic_answer morphic_answer_inherited(morphic_miss* miss, morphic_map* holder,
                                        morphic_word holder_word, uint32_t slot,
                                        morphic_word value);
// In verify mode, the handler that a hit would have given; otherwise a miss.
morphic_handler morphic_kept_handler(morphic_miss* miss);

// Ends the miss. `map` is the receiver's map now. If that or a dependency has changed other than by
// the answer's own add, or a sweep has run, nothing is cached.
void morphic_remember(morphic_miss* miss, morphic_map map, morphic_answer answer);

// Notes a call's target, which is a root that the host makes for each piece of code.
void morphic_note_call(morphic_runtime* runtime, morphic_site* site, morphic_map target);

// Call now and then, such as at each collection, when no handler is held. Megamorphic sites get
// another chance, unless recovery is off, and idle tables of the stub cache are freed.
void morphic_safe_point(morphic_runtime* runtime);
void morphic_set_recovery(morphic_runtime* runtime, bool enabled);
void morphic_reset_site(morphic_runtime* runtime, morphic_site* site);

// For tests, profilers and compilers.

typedef enum morphic_site_state {
  MORPHIC_SITE_UNINITIALISED,
  MORPHIC_SITE_MONOMORPHIC,
  MORPHIC_SITE_POLYMORPHIC,
  MORPHIC_SITE_MEGAMORPHIC
} morphic_site_state;

typedef struct morphic_site_info {
  morphic_site_state state;
  morphic_miss_reason last_miss;
  size_t map_count;  // That the site itself holds, oldest first: none if it is megamorphic.
  morphic_map maps[4];
  morphic_handler handlers[4];
} morphic_site_info;

morphic_site_info morphic_inspect_site(const morphic_site* site);
const char* morphic_site_state_name(morphic_site_state state);
// `visit` must not make or free sites.
void morphic_for_each_site(morphic_runtime* runtime,
                           void (*visit)(void* context, morphic_site* site), void* context);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_SITES_H_
