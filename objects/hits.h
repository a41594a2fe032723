// What to do with the handler of a named access, for an interpreter that keeps hits apart from the
// rest. Nothing here can collect or run host code. Each function may decline, by giving the hole,
// false or null; the caller then uses Get, Set or Define, which are built on these.
//
//   Value value = TryGetField(object, site.Find(object.map()));
//   if (value.is_hole()) goto slow;
//
// UsualHit says which one an instruction should try.

#ifndef MORPHIC_OBJECTS_HITS_H_
#define MORPHIC_OBJECTS_HITS_H_

#include <cstddef>
#include <cstdint>

#include "morphic/ic/handler.h"
#include "morphic/ic/site.h"
#include "morphic/objects/accessor.h"
#include "morphic/objects/array.h"
#include "morphic/objects/internal/lookup.h"
#include "morphic/objects/object.h"
#include "morphic/objects/string.h"
#include "morphic/runtime/compiler.h"

namespace morphic {
namespace internal {

// Spares the caller its test.
MORPHIC_ALWAYS_INLINE Value NotHole(Value value) {
  MORPHIC_ASSUME(!value.is_hole());
  return value;
}

}  // namespace internal

enum class Hit : uint8_t { kField, kAdd, kConstant, kArrayLength, kAccessor, kOther };

// What all the site's handlers have in common. A megamorphic site is judged by `latest`.
template <Access kKind>
Hit UsualHit(const NamedSite<kKind>& site, MapId latest) {
  const auto classify = [](Handler handler) {
    if (handler.is_field()) return Hit::kField;
    if (handler.is_add()) return Hit::kAdd;
    if (handler.is_constant()) return Hit::kConstant;
    if (handler.is(internal::kInheritedAccessor) || handler.is(internal::kOwnAccessor)) {
      return Hit::kAccessor;
    }
    return handler.is(internal::kArrayLength) ? Hit::kArrayLength : Hit::kOther;
  };
  const Hit hit = classify(site.map_count() == 0 ? site.Find(latest) : site.handler(0));
  for (size_t i = 1; i < site.map_count(); ++i) {
    if (classify(site.handler(i)) != hit) return Hit::kOther;
  }
  return hit;
}

// Reading. Only an object can have a field.

MORPHIC_ALWAYS_INLINE Value TryGetField(const Cell& cell, Handler handler) {
  if (MORPHIC_LIKELY(handler.is_field_below(cell.inline_slot_count()))) {
    return internal::NotHole(cell.inline_slots()[handler.bits()]);
  }
  if (!handler.is_field()) return Value::Hole();
  return internal::NotHole(static_cast<const Object&>(cell).slot(handler.slot()));
}

MORPHIC_ALWAYS_INLINE Value ConstantOf(Handler handler) {
  return internal::NotHole(Value::FromBits(handler.constant()));
}

MORPHIC_ALWAYS_INLINE Value TryGetConstant(const Cell& /*cell*/, Handler handler) {
  return MORPHIC_LIKELY(handler.is_constant()) ? ConstantOf(handler) : Value::Hole();
}

// Any kind but an accessor and a holder's slot.
MORPHIC_ALWAYS_INLINE Value TryGet(const Cell& cell, Handler handler) {
  if (const Value value = TryGetField(cell, handler); MORPHIC_LIKELY(!value.is_hole()))
    return value;
  if (handler.is_constant()) return ConstantOf(handler);
  if (handler.is(internal::kArrayLength)) {
    return internal::NotHole(Value::Integer(static_cast<const Array&>(cell).length()));
  }
  if (handler.is(internal::kStringLength)) {
    return Value::Smi(static_cast<int32_t>(static_cast<const String&>(cell).length()));
  }
  return handler.is_absent() ? Value() : Value::Hole();
}

// The getter and setter that the access would call.
MORPHIC_ALWAYS_INLINE const Accessor* AccessorIn(Handler handler, Value receiver) {
  if (handler.is(internal::kInheritedAccessor)) {
    return &Accessor::In(Value::FromBits(handler.word()));
  }
  if (!handler.is(internal::kOwnAccessor)) return nullptr;
  return &Accessor::In(static_cast<Object*>(receiver.as_cell())->slot(handler.slot()));
}

// Writing.

MORPHIC_ALWAYS_INLINE bool TrySetField(Heap& heap, Cell& cell, Handler handler, Value value) {
  MORPHIC_ASSERT(!value.is_hole(), "the hole is not a value");
  if (MORPHIC_LIKELY(handler.is_field_below(cell.inline_slot_count()))) {
    cell.inline_slots()[handler.bits()] = value;
    heap.WriteBarrier(cell, value);
    return true;
  }
  if (!handler.is_field()) return false;
  static_cast<Object&>(cell).SetSlot(heap, handler.slot(), value);
  return true;
}

MORPHIC_ALWAYS_INLINE bool TryAddField(Heap& heap, Cell& cell, Handler handler, Value value) {
  MORPHIC_ASSERT(!value.is_hole(), "the hole is not a value");
  if (MORPHIC_UNLIKELY(!handler.is_add() || handler.slot() >= cell.inline_slot_count())) {
    return false;
  }
  const MapId next = handler.next_map();
  cell.inline_slots()[handler.slot()] = value;
  heap.SetMap(cell, next, value);
  return true;
}

MORPHIC_ALWAYS_INLINE bool TryStore(Heap& heap, Cell& cell, Handler handler, Value value) {
  return handler.is_field() ? TrySetField(heap, cell, handler, value)
                            : TryAddField(heap, cell, handler, value);
}

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_HITS_H_
