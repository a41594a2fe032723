// What the C types are in C++.

#ifndef MORPHIC_CAPI_INTERNAL_BRIDGE_H_
#define MORPHIC_CAPI_INTERNAL_BRIDGE_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#include "morphic/capi/internal/host_collector.h"
#include "morphic/capi/observer.h"
#include "morphic/capi/runtime.h"
#include "morphic/ic/caches.h"
#include "morphic/runtime/runtime.h"

// The runtime and caches of a caches-only host, or those inside a morphic_vm.
struct morphic_runtime : morphic::Observer {
  morphic_runtime(morphic::Runtime& its_runtime, morphic::Caches& its_caches)
      : runtime(its_runtime), caches(its_caches), account(its_runtime.memory()) {}
  ~morphic_runtime() override = default;

  void OnEvent(const morphic::Event& event) final;

  morphic::Runtime& runtime;
  morphic::Caches& caches;
  morphic::Account account;                // For what C holds by pointer, such as assumptions.
  morphic::capi::HostCollector collector;  // A copy of the latest, which a sweep may outlast.
  morphic_observer* observer = nullptr;
  void* observer_context = nullptr;
};

namespace morphic::capi {

class HostAllocator final : public Allocator {
 public:
  explicit HostAllocator(const morphic_allocator& host) : host_(host) {}

  const morphic_allocator& host() const { return host_; }

  void* Allocate(size_t bytes, size_t alignment) override {
    return host_.allocate != nullptr ? host_.allocate(host_.context, bytes, alignment)
                                     : Allocator::Allocate(bytes, alignment);
  }
  void Free(void* memory, size_t bytes) override {
    host_.free != nullptr ? host_.free(host_.context, memory, bytes)
                          : Allocator::Free(memory, bytes);
  }

 private:
  morphic_allocator host_;
};

// For a T that holds its own `allocator`, and lives in memory from it.
template <typename T, typename... Arguments>
T* NewWith(const morphic_allocator& host, Arguments&&... arguments) {
  void* memory = HostAllocator(host).Allocate(sizeof(T), alignof(T));
  if (memory == nullptr) std::abort();
  return new (memory) T(std::forward<Arguments>(arguments)...);
}
template <typename T>
void DeleteWithItsAllocator(T* object) {
  HostAllocator allocator(object->allocator.host());
  object->~T();
  allocator.Free(object, sizeof(T));
}

morphic_error Check(const morphic_options& options);
RuntimeOptions RuntimeOptionsOf(const morphic_options& options, HostAllocator& allocator);
CacheOptions CacheOptionsOf(const morphic_options& options);

// Whether a constant of C has the number of its C++ twin, so that a cast converts.
constexpr bool Same(auto c, auto cpp) { return static_cast<int>(c) == static_cast<int>(cpp); }

inline morphic_error ToC(Error error) { return static_cast<morphic_error>(error); }
inline uint64_t ToC(std::chrono::nanoseconds time) { return static_cast<uint64_t>(time.count()); }

inline MapId& FieldOf(morphic_map* map) { return *reinterpret_cast<MapId*>(map); }

template <typename Kind = Site>
Kind& SiteOf(const morphic_site* site) {
  return *reinterpret_cast<Kind*>(const_cast<morphic_site*>(site));
}

// Hands a result over: `convert` makes its value what C expects.
template <typename T, typename Out, typename Convert>
morphic_error Give(Result<T> result, Out* out, Convert convert) {
  if (!result.ok()) return ToC(result.error());
  *out = convert(std::move(result).value());
  return MORPHIC_OK;
}

}  // namespace morphic::capi

#endif  // MORPHIC_CAPI_INTERNAL_BRIDGE_H_
