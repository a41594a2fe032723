// The keys of an owned map: a hash table that keeps insertion order.
//
//   entries  [ a | hole | c | d ]           a key's position is its slot in the host's values
//   index    [ . | 3 | . | 0 | 2 | . ]      by hash; left empty while a scan is as quick
//
// The index is not an Abseil table because its places are a quarter of the size, and a lookup reads
// one cache line of it instead of two. A million keys in order take half the time.

#ifndef MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_
#define MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "morphic/runtime/change.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/hash.h"
#include "morphic/runtime/internal/key_view.h"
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
  const morphic_key_entry* entries() const { return entries_.data(); }

  // An update reads a key and then writes it, so the last key found is tried before any hashing.
  // So is the last that was absent, which an add looks for several times.
  Place Find(Key key) const;
  // The same with no call, for the hit path of a keyed site.
  MORPHIC_ALWAYS_INLINE Place FindInline(Key key) const {
    if (const Place last = LastFound(key)) return last;
    return last_absent_ == key ? Place() : SearchInline(key);
  }

  // Returns the first property at or after `cursor`, and moves the cursor past it.
  std::optional<Property> Next(uint32_t& cursor) const {
    if (cursor < leading_holes_) cursor = leading_holes_;
    while (cursor < slot_count()) {
      const Entry& entry = entries_[cursor++];
      if (entry.is_hole == 0)
        return Property{Key(entry.key), Slot(cursor - 1), AttributesOf(entry)};
    }
    return std::nullopt;
  }

  void SetAttributes(Slot slot, Attributes attributes) {
    entries_[slot].attributes = static_cast<uint8_t>(attributes);
  }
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
  friend class morphic::ProbeCounter;

  // The low bits of a place in the index.
  static constexpr uint32_t kFree = 0;
  static constexpr uint32_t kErased = 1;
  static constexpr uint32_t kFirstSlot = 2;

  // Places are compared a group at a time. A branch per place would be mispredicted, and then the
  // cache misses of successive lookups could not overlap.
  static constexpr uint32_t kGroup = 4;

  struct Hash {
    // Linear probing needs the hash mixed once more, or evenly spaced addresses form clusters.
    explicit Hash(uint64_t hash) {
      const uint64_t mixed = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15U;
      start = static_cast<uint32_t>(mixed >> 32) & ~(kGroup - 1);
      tag = static_cast<uint32_t>(mixed) | uint32_t{1} << 31;  // Unlike a free or erased place.
    }

    uint32_t start;
    uint32_t tag;
  };

  using Entry = morphic_key_entry;

  static Attributes AttributesOf(const Entry& entry) { return Attributes{entry.attributes}; }
  static bool Holds(const Entry& entry, Key key) {
    return entry.key == key.word() && entry.is_hole == 0;
  }

  Account& account() const { return entries_.get_allocator().account(); }
  uint32_t mask() const { return static_cast<uint32_t>(index_.size() - 1); }

  Place LastFound(Key key) const {
    if (last_found_ >= slot_count()) return {};
    const Entry& last = entries_[last_found_];
    return Holds(last, key) ? Place(last_found_, AttributesOf(last)) : Place();
  }
  Place SearchInline(Key key) const;
  [[nodiscard]] bool Assign(const OrderedKeys& source, bool keep_holes);
  [[nodiscard]] bool BuildIndex();
  void AddToIndex(Key key, uint32_t slot);

  Vector<Entry> entries_;
  // Probed linearly. A place has a slot in its bits under mask(), and bits of the hash above.
  Vector<uint32_t> index_;
  SecretHash hasher_;
  mutable std::optional<Key> last_absent_;  // Until the next key is added.
  uint32_t size_ = 0;
  mutable uint32_t last_found_ = 0;  // Only a guess, so no change need keep it right.
  // Skipped at once, or taking the first key again and again is quadratic.
  uint32_t leading_holes_ = 0;
  uint32_t places_taken_ = 0;  // Erased ones too.
};

MORPHIC_ALWAYS_INLINE Place OrderedKeys::SearchInline(Key key) const {
  if (index_.empty()) {
    for (uint32_t i = 0; i < slot_count(); ++i) {
      if (Holds(entries_[i], key)) return {i, AttributesOf(entries_[i])};
    }
    return {};
  }
  const Hash hash(hasher_(key));
  const uint32_t tag = hash.tag & ~mask();
  for (uint32_t i = hash.start;; i += kGroup) {
    const uint32_t* group = &index_[i &= mask()];
    uint32_t tags[kGroup];
    for (uint32_t j = 0; j < kGroup; ++j) tags[j] = group[j] & ~mask();
    for (unsigned left = morphic_match4(tags, tag); left != 0; left &= left - 1) {
      const uint32_t slot = (group[std::countr_zero(left)] & mask()) - kFirstSlot;
      if (MORPHIC_UNLIKELY(entries_[slot].key != key.word())) continue;
      last_found_ = slot;
      return {slot, AttributesOf(entries_[slot])};
    }
    if (MORPHIC_LIKELY(group[kGroup - 1] == kFree)) {
      last_absent_ = key;
      return {};
    }
  }
}

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_
