#ifndef MORPHIC_HEAP_STORE_H_
#define MORPHIC_HEAP_STORE_H_

#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "morphic/heap/cell.h"
#include "morphic/runtime/value.h"

namespace morphic {

// A cell that is a run of items: Values, all of which are traced, or raw numbers or characters.
// It backs another cell, and is never a value of the host's language.
class Store final : public Cell {
 public:
  static constexpr uint32_t kMaxCapacity = uint32_t{1} << 31;

  // Whether the memory reducer should copy a store to be rid of its slack.
  static constexpr bool IsWorthTrimming(size_t slack_bytes, size_t bytes) {
    return slack_bytes >= 32 && slack_bytes >= bytes / 8;
  }

  uint32_t capacity() const { return capacity_; }

  template <typename T = Value>
  T* items() {
    return reinterpret_cast<T*>(this + 1);
  }
  template <typename T = Value>
  const T* items() const {
    return reinterpret_cast<const T*>(this + 1);
  }

  absl::Span<const Value> values() const { return {items(), capacity_}; }

  // A count of its owner's.
  uint32_t& tally() { return tally_; }
  uint32_t tally() const { return tally_; }

  // A small number of its owner's, which can be set once.
  static constexpr uint32_t kMaxNote = 7;
  uint32_t note() const {
    return HasFlag(kTypeFlag0) + 2 * HasFlag(kTypeFlag1) + 4 * HasFlag(kTypeFlag2);
  }
  void set_note(uint32_t note) { SetFlag(static_cast<uint8_t>(note * kTypeFlag0)); }

 private:
  friend class Heap;
  Store(CellType type, uint32_t capacity) : Cell(type), capacity_(capacity) {}

  uint32_t capacity_;
  uint32_t tally_ = 0;
};

static_assert(sizeof(Store) == 16);

}  // namespace morphic

#endif  // MORPHIC_HEAP_STORE_H_
