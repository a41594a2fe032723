// An object is a header and inline slots: `{x, y}` is 24 bytes.
//
//   | header | slot 0 | slot 1 | slot 2 |
//
// Capacity is not part of the map. An object that outgrows its slots gives up the last one, to link
// to an overflow store. So does any object but an array that gets elements.
//
//   | header | slot 0 | slot 1 | link ──► | elements | slot 2 | slot 3 | ... |
//
// A host's own type of object derives from Object, or from ObjectWithSlots, and is made by Vm::New:
//
//   struct Closure : Object {
//     static constexpr CellType kType = kHostObject<0>;
//     static constexpr const char* kName = "Closure";
//     Closure(MapId map, Code* code) : Object(kType, map), code(code) {}
//     void Trace(Tracer& tracer) const { tracer.Visit(code); }   // the slots are traced anyway
//     Code* code;
//   };

#ifndef MORPHIC_OBJECTS_OBJECT_H_
#define MORPHIC_OBJECTS_OBJECT_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "morphic/heap/cell.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/store.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/value.h"

namespace morphic {

class Array;

class Object : public Cell {
 public:
  static constexpr CellType kType = CellType::kObject;
  static constexpr const char* kName = "Object";
  static constexpr size_t kMaxInlineSlots = 63;

  static constexpr size_t BytesFor(size_t slots) { return sizeof(Cell) + slots * sizeof(Value); }

  // A plain object, in BytesFor(slots). Use NewObject.
  MORPHIC_ALWAYS_INLINE Object(MapId map, size_t slots, absl::Span<const Value> values = {})
      : Cell(kType, map, static_cast<uint8_t>(slots)) {
    Value* next = inline_slots();
    for (Value value : values) *next++ = value;
    // Too short to be worth the vector loop that a compiler would make of it.
    for (size_t i = values.size(); i < slots; ++i) {
      inline_slots()[i] = Value();
      MORPHIC_FORGET_MEMORY();
    }
  }

  // The slots, by the numbers that the map gives. These know nothing of attributes or guards.

  MORPHIC_ALWAYS_INLINE Value slot(size_t index) const {
    if (MORPHIC_LIKELY(index < inline_slot_count())) return inline_slots()[index];
    Word bits = OverflowItem(index)->bits();
    MORPHIC_OPAQUE(bits);
    return Value::FromBits(bits);
  }
  MORPHIC_ALWAYS_INLINE void SetSlot(Heap& heap, size_t index, Value value) {
    if (MORPHIC_LIKELY(index < inline_slot_count())) {
      inline_slots()[index] = value;
      heap.WriteBarrier(*this, value);
    } else {
      heap.Write(overflow(), OverflowItem(index), value);
    }
  }
  size_t slot_capacity() const {
    return inline_slot_count() + (has_link_slot() ? overflow().capacity() - kFirstSlotItem : 0);
  }
  // These two may collect.
  Error ReserveSlots(Heap& heap, size_t count) {
    return count <= slot_capacity() ? Error::kNone : ResizeOverflow(heap, 2 * count);
  }
  void TrimSlots(Heap& heap, size_t count);
  // For the memory reducer. A derived type that has its own calls this too.
  bool TrimSlack(Heap& heap);

  // The array that holds its elements: itself, a hidden one, or none.
  Array* element_holder() const {
    if (type() == CellType::kArray) return reinterpret_cast<Array*>(const_cast<Object*>(this));
    const Value holder = has_link_slot() ? overflow().items()[kElementsItem] : Value::Hole();
    return holder.is_hole() ? nullptr : PointerIn<Array>(holder.bits());
  }
  // May collect. Null at the memory limit.
  Array* EnsureElementHolder(Heap& heap);

  // Summaries of the map and of the object's role, so that the fast paths of elements test one
  // byte.

  bool is_frozen() const { return HasFlag(kFrozen); }
  bool is_prototype() const { return HasFlag(kPrototype); }
  // Whether elements can come and go with no rule to ask and no guard to fire.
  bool has_free_elements() const { return !HasFlag(kRestricted | kPrototype); }

  void NoteFrozen() { SetFlag(kFrozen | kRestricted); }
  void NoteRestricted() { SetFlag(kRestricted); }
  void NotePrototype() { SetFlag(kPrototype); }

 protected:
  // Any slots but the first must be the next members.
  Object(CellType type, MapId map, uint8_t slots = 1) : Cell(type, map, slots) {}

 private:
  static constexpr uint8_t kFrozen = kTypeFlag0;
  static constexpr uint8_t kRestricted = kTypeFlag1;  // Not extensible, or its length is read-only.
  static constexpr uint8_t kPrototype = kTypeFlag2;

  static constexpr size_t kElementsItem = 0;
  static constexpr size_t kFirstSlotItem = 1;

  Store& overflow() const {
    MORPHIC_ASSERT(has_link_slot(), "the object has no such slot");
    return *static_cast<Store*>(inline_slots()[inline_slot_count()].as_cell());
  }
  Value* OverflowItem(size_t index) const {
    MORPHIC_ASSERT(index < slot_capacity(), "the object has no such slot");
    MORPHIC_OPAQUE(index);
    return overflow().items() + kFirstSlotItem + (index - inline_slot_count());
  }
  Error ResizeOverflow(Heap& heap, size_t slots);

  Value first_slot_;
};

static_assert(sizeof(Object) == Object::BytesFor(1));

// A base for types whose objects usually have several properties.
template <size_t kSlots>
  requires(kSlots >= 2 && kSlots <= Object::kMaxInlineSlots)
class ObjectWithSlots : public Object {
 protected:
  ObjectWithSlots(CellType type, MapId map) : Object(type, map, kSlots) {}

 private:
  Value more_slots_[kSlots - 1];
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_OBJECT_H_
