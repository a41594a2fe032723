#ifndef MORPHIC_HEAP_STATS_H_
#define MORPHIC_HEAP_STATS_H_

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>

#include "morphic/heap/cell.h"

namespace morphic {

// How long some pauses were.
struct PauseHistogram {
  static constexpr size_t kBuckets = 24;

  // A bucket counts the pauses below this that no earlier one counts. The last has no end.
  static constexpr std::chrono::microseconds EndOf(size_t bucket) {
    return std::chrono::microseconds(int64_t{1} << bucket);
  }

  void Add(std::chrono::nanoseconds pause) {
    const auto microseconds = static_cast<uint64_t>(pause / std::chrono::microseconds(1));
    ++counts[std::min<size_t>(std::bit_width(microseconds), kBuckets - 1)];
    total += pause;
    longest = std::max(longest, pause);
  }

  std::array<uint64_t, kBuckets> counts = {};
  std::chrono::nanoseconds total = {};
  std::chrono::nanoseconds longest = {};
};

struct HeapStats {
  uint64_t minor_collections = 0;
  uint64_t full_collections = 0;  // That have ended.
  size_t old_bytes = 0;           // Of the cells that have survived a collection, until a full one.
  size_t bytes_held = 0;          // Free cells and the collector's own tables included.
  uint64_t reductions = 0;        // How often the memory reducer has finished.

  PauseHistogram pauses;  // Outside idle time.
  // The time that full collections have taken: in all, and within idle time.
  std::chrono::nanoseconds full_time = {};
  std::chrono::nanoseconds idle_full_time = {};
};

// The cells of one type.
struct CellTally {
  CellType type = {};
  const char* name = nullptr;
  size_t cells = 0;
  size_t bytes = 0;  // As rounded up to their size classes, and without what they own elsewhere.
};

}  // namespace morphic

#endif  // MORPHIC_HEAP_STATS_H_
