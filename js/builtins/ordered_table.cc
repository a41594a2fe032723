#include "morphic/js/builtins/ordered_table.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace morphic::js {
namespace {

constexpr uint32_t kMinCapacity = 8;
// The index, at three items an entry, must fit a Store.
constexpr uint32_t kMaxCapacity = Store::kMaxCapacity / 4;
// A table that has just been rebuilt is over a third full, so many deletions pay for each
// shrinking.
constexpr uint32_t kShrinkRatio = 8;

}  // namespace

bool OrderedTable::Delete(Heap& heap, Probe probe) {
  uint32_t* link = FindLink(probe);
  if (link == nullptr) return false;
  Value* entry = EntryAt(*link);
  entry[0] = entry[width_ - 1] = Value::Hole();
  *link = links()[*link].next;
  --size_;
  while (first_ < used_ && EntryAt(first_)->is_hole()) ++first_;
  if (capacity_ > kShrinkRatio * kMinCapacity && size_ < capacity_ / kShrinkRatio) {
    (void)Rebuild(heap, *this);  // It only saves memory.
  }
  return true;
}

void OrderedTable::Clear() {
  dropped_ += used_;
  entries_ = index_ = serials_ = nullptr;
  capacity_ = used_ = size_ = first_ = 0;
}

Error OrderedTable::CopyFrom(Heap& heap, const OrderedTable& source) {
  MORPHIC_ASSERT(is_new() && width_ == source.width_, "the table is not new");
  return source.size_ == 0 ? Error::kNone : Rebuild(heap, source);
}

uint32_t OrderedTable::PositionOf(uint64_t serial) const {
  const uint32_t listed = listed_serials();
  if (serial >= dropped_ + listed) return static_cast<uint32_t>(serial - dropped_);
  if (listed == 0) return 0;
  const uint64_t* serials = serials_->items<uint64_t>();
  return static_cast<uint32_t>(std::lower_bound(serials, serials + listed, serial) - serials);
}

Error OrderedTable::Rebuild(Heap& heap, const OrderedTable& source) {
  const uint32_t size = source.size_;
  const uint32_t capacity = std::bit_ceil(std::max(size + size / 2, kMinCapacity));
  if (capacity > kMaxCapacity) return Error::kTooManyKeys;
  const uint32_t holes = used_ - size_;
  Store* serials = holes != 0 ? JS_TRY(Allocated(heap.NewStore<uint64_t>(size))) : serials_;
  Store* index = JS_TRY(Allocated(heap.NewStore<uint32_t>(3 * capacity)));
  // It is made last, so filling it needs no barrier.
  Store* entries = JS_TRY(Allocated(heap.NewStore<Value>(width_ * capacity)));

  Link* const new_links = index->items<Link>();
  const bool keeps_positions = size != 0 && size == source.used_;
  const uint32_t* old_heads =
      keeps_positions && capacity == source.capacity_ ? source.buckets() : nullptr;
  if (keeps_positions) {
    std::copy_n(source.EntryAt(0), size_t{size} * width_, entries->items());
    std::copy_n(source.links(), size, new_links);
  } else {
    for (uint32_t from = source.first_, to = 0; to < size; ++from) {
      const Value* old = source.EntryAt(from);
      if (old->is_hole()) continue;
      Value* entry = entries->items() + size_t{to} * width_;
      entry[0] = old[0];
      entry[width_ - 1] = ValueIn(old);
      if (holes != 0) serials->items<uint64_t>()[to] = SerialAt(from);
      new_links[to++] = source.links()[from];
    }
  }

  entries_ = entries;
  index_ = index;
  serials_ = serials;
  heap.WriteBarrier(*this, Value(entries));  // If either of the others is young, so is this.
  dropped_ += holes;
  capacity_ = capacity;
  size_ = used_ = size;
  first_ = 0;
  uint32_t* const heads = buckets();
  if (old_heads != nullptr) {
    std::copy_n(old_heads, capacity, heads);
    return Error::kNone;
  }
  std::fill_n(heads, capacity, kNoEntry);
  for (uint32_t i = 0; i < size; ++i) {
    new_links[i].next = std::exchange(heads[new_links[i].hash & (capacity - 1)], i);
  }
  return Error::kNone;
}

}  // namespace morphic::js
