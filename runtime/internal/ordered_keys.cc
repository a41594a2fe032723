#include "morphic/runtime/internal/ordered_keys.h"

#include <cstdint>
#include <optional>
#include <utility>

namespace morphic::internal {

void OrderedKeys::Erase(Slot slot) {
  if (!index_.empty()) index_.erase(entries_[slot].key);
  entries_[slot].is_hole = true;
  --size_;
  while (!entries_.empty() && entries_.back().is_hole) entries_.pop_back();
}

void OrderedKeys::Clear() { *this = OrderedKeys(entries_.get_allocator().account()); }

bool OrderedKeys::Append(Key key, Attributes attributes) {
  if (!MakeRoom(entries_)) return false;
  if (index_.empty() && !BuildIndex()) return false;
  if (!index_.empty()) {
    if (!CanInsert(index_)) return false;
    index_.try_emplace(key, slot_count());
  }
  entries_.push_back({key, attributes, false});
  ++size_;
  return true;
}

bool OrderedKeys::CopyFrom(const OrderedKeys& source) {
  OrderedKeys copy(entries_.get_allocator().account());
  if (!MakeRoom(copy.entries_, source.slot_count())) return false;
  copy.entries_.assign(source.entries_.begin(), source.entries_.end());
  copy.size_ = source.size_;
  if (!copy.BuildIndex()) return false;
  *this = std::move(copy);
  return true;
}

bool OrderedKeys::PlanMoves(std::optional<Slot> skipped, Vector<SlotMove>& moves) const {
  uint32_t to = 0;
  for (uint32_t from = 0; from < slot_count(); ++from) {
    if (entries_[from].is_hole || skipped == Slot(from)) continue;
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

bool OrderedKeys::CloseHoles() {
  OrderedKeys dense(entries_.get_allocator().account());
  if (!MakeRoom(dense.entries_, size_)) return false;
  for (const Entry& entry : entries_) {
    if (!entry.is_hole) dense.entries_.push_back(entry);
  }
  dense.size_ = size_;
  if (!dense.BuildIndex()) return false;
  *this = std::move(dense);
  return true;
}

bool OrderedKeys::BuildIndex() {
  if (slot_count() < Descriptors::kLinearSearchKeys) return true;
  if (!TryReserve(index_, size_)) return false;
  for (uint32_t i = 0; i < slot_count(); ++i) {
    if (!entries_[i].is_hole) index_.try_emplace(entries_[i].key, i);
  }
  return true;
}

}  // namespace morphic::internal
