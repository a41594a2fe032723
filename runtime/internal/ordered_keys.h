// The keys of an owned map: a hash table that keeps insertion order.
//
//   entries  [ a | hole | c | d ]           a key's position is its slot in the host's values
//   index    [ . | 3 | . | 0 | 2 | . ]      by hash; left empty while a scan is as quick
//
// The index is not an Abseil table because its places are a quarter of the size, and a lookup reads
// one cache line of it instead of two. A million keys in order take half the time.

#ifndef MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_
#define MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "morphic/runtime/change.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/internal/place.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/property.h"

namespace morphic::internal {

class OrderedKeys {
 public:
  explicit OrderedKeys(Account& account) : entries_(account), index_(account) {}

  uint32_t size() const { return size_; }
  uint32_t slot_count() const { return static_cast<uint32_t>(entries_.size()); }

  // An update reads a key and then writes it, so the last key found is tried before any hashing.
  Place Find(Key key) const {
    if (last_found_ >= slot_count()) return Search(key);
    const Entry& last = entries_[last_found_];
    return last.key == key && !last.is_hole ? Place(last_found_, last.attributes) : Search(key);
  }

  // Returns the first property at or after `cursor`, and moves the cursor past it.
  std::optional<Property> Next(uint32_t& cursor) const {
    if (cursor < leading_holes_) cursor = leading_holes_;
    while (cursor < slot_count()) {
      const Entry& entry = entries_[cursor++];
      if (!entry.is_hole) return Property{entry.key, Slot(cursor - 1), entry.attributes};
    }
    return std::nullopt;
  }

  void SetAttributes(Slot slot, Attributes attributes) { entries_[slot].attributes = attributes; }
  // Leaves a hole, unless no key follows.
  void Erase(Key key, Slot slot);
  void Clear() { *this = OrderedKeys(account()); }

  // These fail at the memory limit, and then change nothing.
  [[nodiscard]] bool Append(Key key, Attributes attributes);
  [[nodiscard]] bool CopyFrom(const OrderedKeys& source) { return Assign(source, true); }
  [[nodiscard]] bool CloseHoles() { return Assign(*this, false); }
  // Lists the moves that would close every hole, and the slot `skipped` if there is one.
  [[nodiscard]] bool PlanMoves(std::optional<Slot> skipped, Vector<SlotMove>& moves) const;

 private:
  struct Entry {
    Key key;
    Attributes attributes;
    bool is_hole;
  };

  Account& account() const { return entries_.get_allocator().account(); }
  uint32_t mask() const { return static_cast<uint32_t>(index_.size() - 1); }

  Place Search(Key key) const;
  [[nodiscard]] bool Assign(const OrderedKeys& source, bool keep_holes);
  [[nodiscard]] bool BuildIndex();
  void AddToIndex(Key key, uint32_t slot);

  Vector<Entry> entries_;
  // Probed linearly. A place has a slot in its bits under mask(), and bits of the hash above.
  Vector<uint32_t> index_;
  uint32_t size_ = 0;
  mutable uint32_t last_found_ = 0;  // Only a guess, so no change need keep it right.
  // Skipped at once, or taking the first key again and again is quadratic.
  uint32_t leading_holes_ = 0;
  uint32_t places_taken_ = 0;  // Erased ones too.
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_
