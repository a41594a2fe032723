#include "morphic/objects/object.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "morphic/objects/array.h"

namespace morphic {

void Object::TrimSlots(Heap& heap, size_t count) {
  constexpr size_t kHarmlessSlack = 16;
  const size_t wanted = std::max(2 * count, inline_slot_count());
  if (has_link_slot() && slot_capacity() > 2 * wanted + kHarmlessSlack) {
    (void)ResizeOverflow(heap, wanted);  // It only saves memory.
  }
}

bool Object::TrimSlack(Heap& heap) {
  if (!has_link_slot()) return false;
  const size_t used = std::max<size_t>(heap.runtime().maps().SlotCount(map()), inline_slot_count());
  const size_t slack = slot_capacity() - std::min(used, slot_capacity());
  return Store::IsWorthTrimming(slack * sizeof(Value), overflow().capacity() * sizeof(Value)) &&
         ResizeOverflow(heap, used) == Error::kNone;
}

Array* Object::EnsureElementHolder(Heap& heap) {
  if (Array* holder = element_holder()) return holder;
  if (!has_link_slot() && ResizeOverflow(heap, inline_slot_count()) != Error::kNone) return nullptr;
  auto* holder = heap.New<Array>(MapId());
  if (holder != nullptr) heap.Write(overflow(), overflow().items() + kElementsItem, Value(holder));
  return holder;
}

Error Object::ResizeOverflow(Heap& heap, size_t slots) {
  const size_t kept_inline = inline_slot_count() - (has_link_slot() ? 0 : 1);
  Store* fresh = heap.NewStore<Value>(static_cast<uint32_t>(kFirstSlotItem + slots - kept_inline));
  if (fresh == nullptr) return Error::kOutOfMemory;
  if (has_link_slot()) {
    std::copy_n(overflow().items(), std::min(overflow().capacity(), fresh->capacity()),
                fresh->items());
  } else {
    fresh->items()[kFirstSlotItem] = inline_slots()[kept_inline];
    GiveUpLastSlot();
  }
  inline_slots()[kept_inline] = Value(fresh);
  heap.WriteBarrier(*this, Value(fresh));
  return Error::kNone;
}

}  // namespace morphic
