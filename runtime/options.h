#ifndef MORPHIC_RUNTIME_OPTIONS_H_
#define MORPHIC_RUNTIME_OPTIONS_H_

#include <cstddef>
#include <cstdint>
#include <limits>

#include "morphic/runtime/allocator.h"

namespace morphic {

// Each limit is an upper bound, so one above its stated maximum means that maximum.
struct RuntimeOptions {
  // The most keys of a shared map. It bounds the cost of a deletion, which replays the chain.
  static constexpr uint32_t kMaxSharedKeys = 128;
  // Leaves room for the holes of an owned map in a handler's 31 bits of slot.
  static constexpr uint32_t kMaxKeys = uint32_t{1} << 27;
  // Leaves the highest ids free to mark the states of a site.
  static constexpr uint32_t kMaxMaps = uint32_t{1} << 31;

  // Null means malloc. It must outlive the runtime.
  Allocator* allocator = nullptr;

  // Past these three, an operation fails.
  size_t max_bytes = std::numeric_limits<size_t>::max();
  uint32_t max_keys = kMaxKeys;  // On one object.
  uint32_t max_maps = kMaxMaps;

  // Past these two, an object gets an owned map.
  uint32_t max_shared_keys = kMaxSharedKeys;
  // Bounds what a host that counts references keeps until a root dies, to some tens of megabytes.
  uint32_t max_maps_per_root = uint32_t{1} << 18;

  // The fewest dead maps or records that are worth a purge. Small enough to stay in the
  // processor's cache; a VM with much to sweep waits for more.
  uint32_t min_purge_batch = 512;

  // Whether the host has minor collections, and so calls Lifetime::VisitNewWords.
  bool generational = false;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_OPTIONS_H_
