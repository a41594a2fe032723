// Access by index, through a site. The results are those of Get, Set and Has with a PropertyKey.
//
// An element that is there needs no cache. The site's part is the rest: while nothing above the
// receiver has an indexed property, a hole or an index past the end is a quick undefined, and a
// store to one is a quick add. That holds again as soon as the chain is clean again.

#ifndef MORPHIC_OBJECTS_INDEX_ACCESS_H_
#define MORPHIC_OBJECTS_INDEX_ACCESS_H_

#include <cstdint>

#include "morphic/elements/elements.h"
#include "morphic/ic/other_sites.h"
#include "morphic/objects/array.h"
#include "morphic/objects/object.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"

namespace morphic {
namespace internal {

bool HasCleanChainSlowly(Vm& vm, Object& object, IndexSite& site);
Result<Value> GetElementSlowly(Vm& vm, Value receiver, uint32_t index, IndexSite& site);
Error SetElementSlowly(Vm& vm, Value receiver, uint32_t index, Value value, IndexSite& site);

// Whether the only indexed properties that the object can show are its own stored elements.
inline bool HasCleanChain(Vm& vm, Object& object, IndexSite& site) {
  return MORPHIC_LIKELY(site.Find(object.map()).is_absent()) ||
         HasCleanChainSlowly(vm, object, site);
}

MORPHIC_ALWAYS_INLINE bool IsDenseArray(const Cell& cell) {
  return cell.elements_byte() < static_cast<uint8_t>(ElementsKind::kDictionary);
}

template <ElementWidth... kWidth>
MORPHIC_ALWAYS_INLINE bool TryAddElement(Heap& heap, Array& array, uint32_t index, Value value,
                                         const IndexSite& site) {
  return MORPHIC_LIKELY(array.has_free_elements() && site.Find(array.map()).is_absent()) &&
         Elements::TryAdd<kWidth...>(heap, array, index, value);
}

}  // namespace internal

// The parts of GetElement and SetElement that cannot collect or run host code; see hits.h. Given a
// width, they decline elements of any other.

template <ElementWidth... kWidth>
MORPHIC_ALWAYS_INLINE Value TryGetElement(const Cell& receiver, uint32_t index,
                                          const IndexSite& site) {
  if (MORPHIC_UNLIKELY((!Elements::IsDense(receiver, kWidth) || ...))) return Value::Hole();
  const Value value = Elements::TryGet<kWidth...>(receiver, index);
  if (MORPHIC_LIKELY(!value.is_hole())) return value;
  if (MORPHIC_LIKELY(internal::IsDenseArray(receiver) && site.Find(receiver.map()).is_absent())) {
    return Value::Undefined();
  }
  return Value::Hole();
}

template <ElementWidth... kWidth>
MORPHIC_ALWAYS_INLINE bool TrySetElement(Heap& heap, Cell& receiver, uint32_t index, Value value,
                                         const IndexSite& site) {
  if (MORPHIC_UNLIKELY((!Elements::IsDense(receiver, kWidth) || ...))) return false;
  // Only an array has dense elements, so whatever else the flag means in another cell, it declines.
  auto& object = static_cast<Object&>(receiver);
  return MORPHIC_LIKELY(!object.is_frozen() &&
                        Elements::TryOverwrite<kWidth...>(heap, receiver, index, value)) ||
         (internal::IsDenseArray(receiver) &&
          internal::TryAddElement<kWidth...>(heap, static_cast<Array&>(receiver), index, value,
                                             site));
}

// The same two for an element that a plain object has already.

MORPHIC_ALWAYS_INLINE Value TryGetOwnElement(const Cell& receiver, uint32_t index) {
  if (receiver.type() != Object::kType) return Value::Hole();
  const Array* holder = static_cast<const Object&>(receiver).element_holder();
  return holder != nullptr ? Elements::TryGet(*holder, index) : Value::Hole();
}

MORPHIC_ALWAYS_INLINE bool TryOverwriteOwnElement(Heap& heap, Cell& receiver, uint32_t index,
                                                  Value value) {
  if (receiver.type() != Object::kType || static_cast<Object&>(receiver).is_frozen()) return false;
  Array* holder = static_cast<Object&>(receiver).element_holder();
  return holder != nullptr && Elements::TryOverwrite(heap, *holder, index, value);
}

MORPHIC_ALWAYS_INLINE Result<Value> GetElement(Vm& vm, Cell& receiver, uint32_t index,
                                               IndexSite& site) {
  const Value value = TryGetElement(receiver, index, site);
  if (MORPHIC_LIKELY(!value.is_hole())) return value;
  return internal::GetElementSlowly(vm, Value(&receiver), index, site);
}

MORPHIC_ALWAYS_INLINE Result<Value> GetElement(Vm& vm, Value receiver, uint32_t index,
                                               IndexSite& site) {
  if (MORPHIC_LIKELY(receiver.is_cell())) return GetElement(vm, *receiver.as_cell(), index, site);
  return internal::GetElementSlowly(vm, receiver, index, site);
}

MORPHIC_ALWAYS_INLINE Error SetElement(Vm& vm, Object& receiver, uint32_t index, Value value,
                                       IndexSite& site) {
  if (MORPHIC_LIKELY(TrySetElement(vm.heap(), receiver, index, value, site))) return Error::kNone;
  return internal::SetElementSlowly(vm, Value(&receiver), index, value, site);
}

MORPHIC_ALWAYS_INLINE Error SetElement(Vm& vm, Value receiver, uint32_t index, Value value,
                                       IndexSite& site) {
  if (auto* object = As<Object>(receiver)) return SetElement(vm, *object, index, value, site);
  return internal::SetElementSlowly(vm, receiver, index, value, site);
}

Result<bool> HasElement(Vm& vm, Object& object, uint32_t index, IndexSite& site);

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_INDEX_ACCESS_H_
