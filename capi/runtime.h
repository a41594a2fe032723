// A runtime is the maps and caches of one VM. It is for one thread at a time.
//
// No call leaves anything open, so the host may collect or longjmp between any two. A function that
// the library calls must return to it.

#ifndef MORPHIC_CAPI_RUNTIME_H_
#define MORPHIC_CAPI_RUNTIME_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "morphic/runtime/compiler.h"

MORPHIC_BEGIN_C

// Of the library that is linked. MORPHIC_VERSION is that of the headers, and they must be equal.
const char* morphic_version(void);

// Why an operation was refused. A refused operation leaves every object as it was.
typedef enum morphic_error {
  MORPHIC_OK,
  MORPHIC_ERROR_OUT_OF_MEMORY,
  MORPHIC_ERROR_TOO_MANY_KEYS,
  MORPHIC_ERROR_TOO_MANY_MAPS,
  MORPHIC_ERROR_INVALID_LENGTH,
  MORPHIC_ERROR_STRING_TOO_LONG,
  MORPHIC_ERROR_KEY_EXISTS,
  MORPHIC_ERROR_NO_SUCH_KEY,
  MORPHIC_ERROR_NOT_EXTENSIBLE,
  MORPHIC_ERROR_READ_ONLY,
  MORPHIC_ERROR_ACCESSOR,
  MORPHIC_ERROR_PERMANENT,
  MORPHIC_ERROR_NO_SETTER,
  MORPHIC_ERROR_NOT_AN_OBJECT,
  MORPHIC_ERROR_PROTOTYPE_CYCLE,
  MORPHIC_ERROR_INVALID_UTF8,
  MORPHIC_ERROR_INVALID_DESCRIPTOR,
  MORPHIC_ERROR_THROWN,  // The host's own code failed; the host knows why.
  // Mistakes that only C lets through.
  MORPHIC_ERROR_INVALID_MODE = 64,
  MORPHIC_ERROR_INVALID_ALLOCATOR,
  MORPHIC_ERROR_INVALID_INTEGRITY,
  MORPHIC_ERROR_NOT_GENERATIONAL,
  MORPHIC_ERROR_NOT_AN_ARRAY,
  MORPHIC_ERROR_NOT_A_STRING,
  MORPHIC_ERROR_NOT_A_KEY,
  MORPHIC_ERROR_UNSET_DESCRIPTOR,
  MORPHIC_ERROR_NOT_A_PRIMITIVE_TYPE,
  MORPHIC_ERROR_NOT_A_HOST_TYPE,
  MORPHIC_ERROR_TOO_MANY_TYPES,
  MORPHIC_ERROR_INVALID_TRACE_HOST,
  MORPHIC_ERROR_ALREADY_RECORDED
} morphic_error;

// A sentence that names the cause. It is never freed.
const char* morphic_error_message(morphic_error error);
// Whether the object's own state forbade the operation, as opposed to a limit or bad input.
bool morphic_is_refusal(morphic_error error);

// Both null for malloc. Neither may call the library. Returning null is fatal: to have operations
// fail cleanly, set max_bytes.
typedef struct morphic_allocator {
  void* (*allocate)(void* context, size_t bytes, size_t alignment);
  void (*free)(void* context, void* memory, size_t bytes);
  void* context;
} morphic_allocator;

typedef unsigned morphic_cache_mode;
enum {
  MORPHIC_CACHES_ON,
  MORPHIC_CACHES_OFF,    // Every access misses. A correct host gives the same results.
  MORPHIC_CACHES_VERIFY  // Also, each answer is compared with the one a cache would have given.
};

// A field that is zero takes its default. docs/limits.md explains each limit.
typedef struct morphic_options {
  morphic_allocator allocator;
  size_t max_bytes;
  size_t max_stub_cache_bytes;
  uint32_t max_keys;
  uint32_t max_maps;
  uint32_t max_shared_keys;
  uint32_t max_maps_per_root;
  uint32_t min_purge_batch;
  morphic_cache_mode mode;
  bool generational;  // Whether the host will call morphic_visit_new_words.
} morphic_options;

typedef struct morphic_runtime morphic_runtime;

// `options` may be null.
morphic_error morphic_new_runtime(const morphic_options* options, morphic_runtime** runtime);
// Free its sites and assumptions first. Does nothing to null.
void morphic_free_runtime(morphic_runtime* runtime);

// A limit below what is held frees nothing; it refuses all growth.
void morphic_set_max_bytes(morphic_runtime* runtime, size_t max_bytes);

typedef enum morphic_miss_reason {
  MORPHIC_MISS_NONE,       // The site has not missed.
  MORPHIC_MISS_EMPTY,      // It was uninitialised.
  MORPHIC_MISS_NEW_MAP,    // It had no handler for the map.
  MORPHIC_MISS_NEW_KEY,    // A keyed site had no handler for the key.
  MORPHIC_MISS_STALE,      // A guard of its handler had fired.
  MORPHIC_MISS_OWNED_MAP,  // A keyed site met an owned map, and could not answer from it.
  MORPHIC_MISS_DECLINED,   // It had a handler, which the host did not use.
  MORPHIC_MISS_DISABLED,   // Caches are off or being verified.
  MORPHIC_MISS_REASON_COUNT
} morphic_miss_reason;

// Hits are not counted.
typedef struct morphic_stats {
  uint64_t misses;
  uint64_t misses_by_reason[MORPHIC_MISS_REASON_COUNT];
  uint64_t verify_failures;
  uint64_t sweeps;
  uint64_t dropped_events;  // For which the memory limit left no room.
  size_t maps;              // With the dead ones that wait for a sweep.
  size_t sites;
  size_t records;
  size_t stub_tables;
  size_t bytes_held;  // In all. The rest are parts of it.
  size_t map_bytes;
  size_t guard_bytes;
  size_t site_bytes;
  size_t record_bytes;
  size_t stub_cache_bytes;
} morphic_stats;

morphic_stats morphic_get_stats(const morphic_runtime* runtime);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_RUNTIME_H_
