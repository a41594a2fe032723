#include "morphic/runtime/internal/ordered_keys.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "morphic/runtime/internal/descriptors.h"

namespace morphic::internal {

Place OrderedKeys::Find(Key key) const {
  if (const Place last = LastFound(key)) return last;
  if (last_absent_ == key) return {};
  // Keys are often visited in the order of their insertion, and then the index need not be read.
  for (const uint32_t slot : {last_found_ + 1, last_found_ + 2, last_found_ - 1}) {
    if (slot < slot_count() && Holds(entries_[slot], key)) {
      return {last_found_ = slot, AttributesOf(entries_[slot])};
    }
  }
  return SearchInline(key);
}

void OrderedKeys::Erase(Key key, Slot slot) {
  if (!index_.empty()) {
    uint32_t i = Hash(hasher_(key)).start;
    while ((index_[i &= mask()] & mask()) != slot + kFirstSlot) ++i;
    index_[i] = kErased;
  }
  entries_[slot].is_hole = 1;
  --size_;
  while (!entries_.empty() && entries_.back().is_hole != 0) entries_.pop_back();
  if (entries_.empty()) leading_holes_ = 0;
  while (leading_holes_ < slot_count() && entries_[leading_holes_].is_hole != 0) ++leading_holes_;
}

bool OrderedKeys::Append(Key key, Attributes attributes) {
  if (!MakeRoom(entries_)) return false;
  const size_t load = size_t{std::max(places_taken_, slot_count())} + 1;
  if (3 * load > 2 * index_.size() && !BuildIndex()) return false;
  if (!index_.empty()) AddToIndex(key, slot_count());
  entries_.push_back({key.word(), static_cast<uint8_t>(attributes), 0});
  last_absent_.reset();
  ++size_;
  return true;
}

bool OrderedKeys::PlanMoves(std::optional<Slot> skipped, Vector<SlotMove>& moves) const {
  uint32_t to = 0;
  for (uint32_t from = 0; from < slot_count(); ++from) {
    if (entries_[from].is_hole != 0 || skipped == Slot(from)) continue;
    if (!moves.empty() && moves.back().from + moves.back().count == from) {
      ++moves.back().count;
    } else if (from != to) {
      if (!MakeRoom(moves)) {
        moves.clear();
        return false;
      }
      moves.push_back({Slot(from), Slot(to), 1});
    }
    ++to;
  }
  return true;
}

bool OrderedKeys::Assign(const OrderedKeys& source, bool keep_holes) {
  OrderedKeys copy(account());
  if (!MakeRoom(copy.entries_, keep_holes ? source.slot_count() : source.size_)) return false;
  for (const Entry& entry : source.entries_) {
    if (keep_holes || entry.is_hole == 0) copy.entries_.push_back(entry);
  }
  copy.size_ = source.size_;
  copy.leading_holes_ = keep_holes ? source.leading_holes_ : 0;
  if (keep_holes) {
    if (!MakeRoom(copy.index_, source.index_.size())) return false;
    copy.index_.assign(source.index_.begin(), source.index_.end());
    copy.places_taken_ = source.places_taken_;
  } else if (!copy.BuildIndex()) {
    return false;
  }
  *this = std::move(copy);
  return true;
}

// Leaves the index at most half full, with one more key.
bool OrderedKeys::BuildIndex() {
  Vector<uint32_t> index(account());
  if (slot_count() >= Descriptors::kLinearSearchKeys) {
    const size_t places = std::bit_ceil(2 * (size_t{slot_count()} + 1));
    if (!MakeRoom(index, places)) return false;
    index.resize(places, kFree);
  }
  index_ = std::move(index);
  places_taken_ = 0;
  for (uint32_t i = 0; !index_.empty() && i < slot_count(); ++i) {
    if (entries_[i].is_hole == 0) AddToIndex(Key(entries_[i].key), i);
  }
  return true;
}

void OrderedKeys::AddToIndex(Key key, uint32_t slot) {
  const Hash hash(hasher_(key));
  uint32_t i = hash.start;
  while (index_[i &= mask()] > kErased) ++i;
  if (index_[i] == kFree) ++places_taken_;
  index_[i] = (hash.tag & ~mask()) | (slot + kFirstSlot);
}

}  // namespace morphic::internal
