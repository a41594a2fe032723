// The keys and attributes of a chain of shared maps. Each map sees a prefix, so n keys cost O(n):
//
//   maps         {x} ── {x, y} ── {x, y, z}
//   descriptors  [ x  |    y    |       z   |  free ]
//
// A map that branches off copies its prefix into an array of its own.

#ifndef MORPHIC_RUNTIME_INTERNAL_DESCRIPTORS_H_
#define MORPHIC_RUNTIME_INTERNAL_DESCRIPTORS_H_

#include <cstddef>
#include <cstdint>

#include "morphic/runtime/internal/place.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/property.h"

namespace morphic::internal {

// Followed in memory by `capacity` keys, as many one-byte hashes, and as many attributes.
class alignas(Key) Descriptors {
 public:
  // Up to this many keys, comparing each is quicker than hashing.
  static constexpr uint32_t kLinearSearchKeys = 8;

  // Starts a chain with the first `count` entries of `source`, which may be null if there are
  // none, and room for one more. Returns null at the memory limit.
  static Descriptors* Branch(Account& account, const Descriptors* source, uint32_t count);
  // Moves the chain to a larger array. At the memory limit it stays, and null is returned.
  Descriptors* Grow(Account& account);
  // Drops the last entry, whose map has died. Frees the array when no map is left.
  void DropLast(Account& account) {
    if (--size_ == copied_) account.Free(this, BytesFor(capacity_));
  }

  uint32_t size() const { return size_; }
  uint32_t map_count() const { return size_ - copied_; }
  bool is_full() const { return size_ == capacity_; }
  void Append(Key key, Attributes attributes);

  Property At(uint32_t index) const { return {keys()[index], Slot(index), attributes()[index]}; }

  // Searches the first `count` entries.
  Place Find(Key key, uint32_t count) const {
    if (count > kLinearSearchKeys) return FindByHash(key, count);
    for (uint32_t i = 0; i < count; ++i) {
      if (keys()[i] == key) return {i, attributes()[i]};
    }
    return {};
  }

 private:
  Descriptors(uint32_t size, uint32_t capacity);

  static size_t BytesFor(uint32_t capacity) {
    return sizeof(Descriptors) + capacity * (sizeof(Key) + 1 + sizeof(Attributes));
  }
  Place FindByHash(Key key, uint32_t count) const;

  Key* keys() const { return reinterpret_cast<Key*>(const_cast<Descriptors*>(this) + 1); }
  uint8_t* hashes() const { return reinterpret_cast<uint8_t*>(keys() + capacity_); }
  Attributes* attributes() const { return reinterpret_cast<Attributes*>(hashes() + capacity_); }

  uint8_t size_;
  uint8_t capacity_;
  uint8_t copied_;  // The entries from here on have one map each.
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_DESCRIPTORS_H_
