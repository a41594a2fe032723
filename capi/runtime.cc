#include "morphic/capi/runtime.h"

#include <algorithm>
#include <cstddef>

#include "morphic/capi/internal/bridge.h"
#include "morphic/capi/version.h"

namespace morphic::capi {
namespace {

static_assert(Same(MORPHIC_ERROR_TOO_MANY_MAPS, Error::kTooManyMaps) &&
              Same(MORPHIC_ERROR_KEY_EXISTS, Error::kKeyExists) &&
              Same(MORPHIC_ERROR_INVALID_UTF8, Error::kInvalidUtf8) &&
              Same(MORPHIC_ERROR_THROWN, Error::kThrown));
static_assert(Same(MORPHIC_CACHES_VERIFY, CacheMode::kVerify));
static_assert(Same(MORPHIC_MISS_REASON_COUNT, kMissReasonCount));

// A base class, so that it is built before the morphic_runtime that refers to it.
struct Parts {
  explicit Parts(const morphic_options& options)
      : allocator(options.allocator),
        own_runtime(RuntimeOptionsOf(options, allocator)),
        own_caches(own_runtime, CacheOptionsOf(options)) {}

  HostAllocator allocator;
  Runtime own_runtime;
  Caches own_caches;
};

struct CachesOnly final : Parts, morphic_runtime {
  explicit CachesOnly(const morphic_options& options)
      : Parts(options), morphic_runtime(own_runtime, own_caches) {}
};

template <typename T>
void SetUnlessZero(T& option, T value) {
  if (value != 0) option = value;
}

}  // namespace

morphic_error Check(const morphic_options& options) {
  if (options.mode > MORPHIC_CACHES_VERIFY) {
    return MORPHIC_ERROR_INVALID_MODE;
  }
  if ((options.allocator.allocate == nullptr) != (options.allocator.free == nullptr)) {
    return MORPHIC_ERROR_INVALID_ALLOCATOR;
  }
  return MORPHIC_OK;
}

RuntimeOptions RuntimeOptionsOf(const morphic_options& options, HostAllocator& allocator) {
  RuntimeOptions result = {.generational = options.generational};
  if (options.allocator.allocate != nullptr) result.allocator = &allocator;
  SetUnlessZero(result.max_bytes, options.max_bytes);
  SetUnlessZero(result.max_keys, options.max_keys);
  SetUnlessZero(result.max_maps, options.max_maps);
  SetUnlessZero(result.max_shared_keys, options.max_shared_keys);
  SetUnlessZero(result.max_maps_per_root, options.max_maps_per_root);
  SetUnlessZero(result.min_purge_batch, options.min_purge_batch);
  return result;
}

CacheOptions CacheOptionsOf(const morphic_options& options) {
  CacheOptions result = {.mode = static_cast<CacheMode>(options.mode)};
  SetUnlessZero(result.max_stub_cache_bytes, options.max_stub_cache_bytes);
  return result;
}

extern "C" {

const char* morphic_version() { return MORPHIC_VERSION; }

const char* morphic_error_message(morphic_error error) {
  switch (error) {
    case MORPHIC_ERROR_INVALID_MODE:
      return "the mode is not a morphic_cache_mode";
    case MORPHIC_ERROR_INVALID_ALLOCATOR:
      return "an allocator needs both of its functions, or neither";
    case MORPHIC_ERROR_INVALID_INTEGRITY:
      return "the level is not a morphic_integrity";
    case MORPHIC_ERROR_NOT_GENERATIONAL:
      return "the runtime was made without the option `generational`";
    case MORPHIC_ERROR_NOT_AN_ARRAY:
      return "the value is not an array";
    case MORPHIC_ERROR_NOT_A_STRING:
      return "the value is not a string";
    case MORPHIC_ERROR_NOT_A_KEY:
      return "a key must be an interned string, a symbol or an index below 4294967295";
    case MORPHIC_ERROR_UNSET_DESCRIPTOR:
      return "a descriptor's value, getter and setter must each be set, if only to MORPHIC_HOLE";
    case MORPHIC_ERROR_NOT_A_PRIMITIVE_TYPE:
      return "the type is one of objects, which each have a prototype of their own";
    case MORPHIC_ERROR_NOT_A_HOST_TYPE:
      return "the type is not one that morphic_define_type gave";
    case MORPHIC_ERROR_TOO_MANY_TYPES:
      return "the VM has as many types of the host's as MORPHIC_MAX_HOST_TYPES allows";
    case MORPHIC_ERROR_INVALID_TRACE_HOST:
      return "a recorder's host needs name_of_key and place_of_site";
    case MORPHIC_ERROR_ALREADY_RECORDED:
      return "the runtime has a recorder already";
    default:
      return Describe(static_cast<Error>(error));
  }
}

bool morphic_is_refusal(morphic_error error) { return IsRefusal(static_cast<Error>(error)); }

morphic_error morphic_new_runtime(const morphic_options* options, morphic_runtime** runtime) {
  const morphic_options chosen = options != nullptr ? *options : morphic_options();
  if (const morphic_error error = Check(chosen)) return error;
  *runtime = NewWith<CachesOnly>(chosen.allocator, chosen);
  return MORPHIC_OK;
}

void morphic_free_runtime(morphic_runtime* runtime) {
  if (runtime != nullptr) DeleteWithItsAllocator(static_cast<CachesOnly*>(runtime));
}

void morphic_set_max_bytes(morphic_runtime* runtime, size_t max_bytes) {
  runtime->runtime.memory().set_limit(max_bytes);
}

morphic_stats morphic_get_stats(const morphic_runtime* runtime) {
  const CacheStats caches = runtime->caches.stats();
  morphic_stats stats = {.misses = caches.misses,
                         .misses_by_reason = {},
                         .verify_failures = caches.verify_failures,
                         .sweeps = runtime->runtime.lifetime().sweep_count(),
                         .dropped_events = runtime->runtime.notifier().dropped_events(),
                         .maps = runtime->runtime.maps().size(),
                         .sites = caches.sites,
                         .records = caches.records,
                         .stub_tables = caches.stub_tables,
                         .bytes_held = runtime->runtime.memory().bytes_held(),
                         .map_bytes = runtime->runtime.maps().bytes_held(),
                         .guard_bytes = runtime->runtime.guards().bytes_held(),
                         .site_bytes = caches.site_bytes,
                         .record_bytes = caches.record_bytes,
                         .stub_cache_bytes = caches.stub_cache_bytes};
  std::ranges::copy(caches.misses_by_reason, stats.misses_by_reason);
  return stats;
}

}  // extern "C"
}  // namespace morphic::capi
