// The keys of an owned map: a hash table that keeps insertion order.
//
//   entries  [ a | hole | c | d ]      a key's position is its slot in the host's values
//   index    { a: 0, c: 2, d: 3 }      left empty while a scan is as quick

#ifndef MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_
#define MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_

#include <cstdint>
#include <optional>

#include "morphic/runtime/change.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/internal/descriptors.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/property.h"

namespace morphic::internal {

class OrderedKeys {
 public:
  explicit OrderedKeys(Account& account) : entries_(account), index_(account) {}

  uint32_t size() const { return size_; }
  uint32_t slot_count() const { return static_cast<uint32_t>(entries_.size()); }

  std::optional<Property> Find(Key key) const {
    if (!index_.empty()) {
      const auto found = index_.find(key);
      if (found == index_.end()) return std::nullopt;
      return Property{key, found->second, entries_[found->second].attributes};
    }
    for (uint32_t i = 0; i < slot_count(); ++i) {
      if (entries_[i].key == key && !entries_[i].is_hole) return At(i);
    }
    return std::nullopt;
  }

  // Returns the first property at or after `cursor`, and moves the cursor past it.
  std::optional<Property> Next(uint32_t& cursor) const {
    while (cursor < slot_count()) {
      if (!entries_[cursor++].is_hole) return At(cursor - 1);
    }
    return std::nullopt;
  }

  void SetAttributes(Slot slot, Attributes attributes) { entries_[slot].attributes = attributes; }
  // Leaves a hole, unless no key follows.
  void Erase(Slot slot);
  void Clear();

  // These fail at the memory limit, and then change nothing.
  [[nodiscard]] bool Append(Key key, Attributes attributes);
  [[nodiscard]] bool CopyFrom(const OrderedKeys& source);
  // Lists the moves that would close every hole, and the slot `skipped` if there is one.
  [[nodiscard]] bool PlanMoves(std::optional<Slot> skipped, Vector<SlotMove>& moves) const;
  [[nodiscard]] bool CloseHoles();

 private:
  struct Entry {
    Key key;
    Attributes attributes;
    bool is_hole;
  };

  Property At(uint32_t i) const { return {entries_[i].key, Slot(i), entries_[i].attributes}; }
  [[nodiscard]] bool BuildIndex();

  Vector<Entry> entries_;
  HashMap<Key, Slot> index_;  // Empty, or complete.
  uint32_t size_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_ORDERED_KEYS_H_
