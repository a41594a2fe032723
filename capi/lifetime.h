// When maps die. A live map keeps its ancestors, its keys and its root's word; transitions and
// caches keep nothing. A host with a tracing collector does this in each full collection:
//
//   morphic_begin_collection(runtime);
//   do {
//     mark_objects();                               // calls morphic_mark for each
//   } while (morphic_trace(runtime, &collector, SIZE_MAX));
//   morphic_end_collection(runtime, &collector);    // before any dead object's memory is reused
//
// A host that counts references calls the release functions. A host may do both.

#ifndef MORPHIC_CAPI_LIFETIME_H_
#define MORPHIC_CAPI_LIFETIME_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/maps.h"
#include "morphic/capi/runtime.h"

MORPHIC_BEGIN_C

// What a word was given for, so that a collector knows how to read it.
typedef enum morphic_word_use {
  MORPHIC_WORD_ROOT,      // `detail` is the root's type.
  MORPHIC_WORD_CONSTANT,  // A cached value.
  MORPHIC_WORD_HOLDER,    // The object that holds a cached slot.
  MORPHIC_WORD_HOST       // Of a host's handler; `detail` is its kind.
} morphic_word_use;

// These may call morphic_mark, and nothing else of the library. One that is null does nothing, or
// says that all live.
typedef struct morphic_collector {
  // While marking: a live map keeps these alive.
  void (*keep_key)(void* context, morphic_key key);
  void (*keep_root_word)(void* context, morphic_word word, uint32_t type);
  // While sweeping: caches hold these weakly. A moving collector updates `word`, and is offered
  // each live root's word here too, once.
  bool (*is_key_live)(void* context, morphic_key key);
  bool (*is_word_live)(void* context, morphic_word* word, morphic_word_use use, uint32_t detail);
  void* context;
} morphic_collector;

void morphic_begin_collection(morphic_runtime* runtime);
bool morphic_is_collecting(const morphic_runtime* runtime);
// Does nothing outside a collection, so it is also the barrier of an incremental collector.
void morphic_mark(morphic_runtime* runtime, morphic_map map);
// Says what up to `max_maps` newly marked maps keep alive. Returns false if there were none.
bool morphic_trace(morphic_runtime* runtime, const morphic_collector* collector, size_t max_maps);
// Frees the unmarked maps and sweeps the caches. morphic_trace must have nothing left.
void morphic_end_collection(morphic_runtime* runtime, const morphic_collector* collector);
// Gives up the collection in progress. Nothing dies.
void morphic_cancel_collection(morphic_runtime* runtime);

// An incremental collector that does not move objects can sweep in slices, in place of
// morphic_end_collection. docs/lifetime.md gives the steps. A unit of `work` is a few nanoseconds,
// and true says that the step is done.

// Drops the cached answers that name something unmarked, since a hit would revive it unseen.
bool morphic_prepare_sweep(morphic_runtime* runtime, const morphic_collector* collector,
                           size_t work);
// Ends marking. From now on the collector must say that what is new lives.
void morphic_begin_sweep(morphic_runtime* runtime, const morphic_collector* collector);
bool morphic_continue_sweep(morphic_runtime* runtime, size_t work);

// Gives back the spare memory of maps, guards and caches, for a program that has gone quiet.
void morphic_trim(morphic_runtime* runtime);

// A minor collection treats these as roots. Each returns whether the key or word is still young,
// and so must be shown again. One that is null says that none is.
typedef struct morphic_new_word_visitor {
  bool (*visit_key)(void* context, morphic_key key);
  bool (*visit_word)(void* context, morphic_word* word, morphic_word_use use, uint32_t detail);
  void* context;
} morphic_new_word_visitor;

// Shows the keys and words that the library was given since the last call.
morphic_error morphic_visit_new_words(morphic_runtime* runtime,
                                      const morphic_new_word_visitor* visitor);

// Counting references. Each takes constant time, amortised.

// The object that had this map has died.
void morphic_release_map(morphic_runtime* runtime, morphic_map map);
// No object under this root is left, and none will be made.
void morphic_release_root(morphic_runtime* runtime, morphic_map root);
// No object has this key, and no code that can still run names it.
void morphic_release_key(morphic_runtime* runtime, morphic_key key);
// Sweeps what was released. The library does so by itself when enough has been.
void morphic_purge(morphic_runtime* runtime);

// Whatever holds a map outside an object, such as compiled code, pins it.
void morphic_pin(morphic_runtime* runtime, morphic_map map);
void morphic_unpin(morphic_runtime* runtime, morphic_map map);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_LIFETIME_H_
