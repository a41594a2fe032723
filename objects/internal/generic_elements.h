// The steps that the generic paths of array operations are made of.

#ifndef MORPHIC_OBJECTS_INTERNAL_GENERIC_ELEMENTS_H_
#define MORPHIC_OBJECTS_INTERNAL_GENERIC_ELEMENTS_H_

#include <cstdint>

#include "morphic/objects/array.h"
#include "morphic/objects/index_access.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/error.h"

namespace morphic::internal {

// Whether reading the stored elements is the same as reading properties.
inline bool ReadsPlainly(Vm& vm, Array& array) {
  return !array.elements().has_attributes() && HasCleanChain(vm, array, vm.index_site());
}

// The same for writing and deleting.
inline bool WritesPlainly(Vm& vm, Array& array) {
  return array.has_free_elements() && ReadsPlainly(vm, array);
}

// The hole if neither the array nor its chain has the index.
inline Result<Value> GetIfPresent(Vm& vm, Array& array, uint32_t index) {
  if (const Value value = Elements::TryGet(array, index); !value.is_hole()) return value;
  const Result<bool> has = HasElement(vm, array, index, vm.index_site());
  if (!has.ok()) return has.error();
  return *has ? GetElement(vm, array, index, vm.index_site()) : Value::Hole();
}

}  // namespace morphic::internal

#endif  // MORPHIC_OBJECTS_INTERNAL_GENERIC_ELEMENTS_H_
