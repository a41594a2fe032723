// Writes to an object's map, slots and elements, once the language's rules have allowed them.

#ifndef MORPHIC_OBJECTS_INTERNAL_STORAGE_H_
#define MORPHIC_OBJECTS_INTERNAL_STORAGE_H_

#include <cstdint>

#include "morphic/ic/miss.h"
#include "morphic/objects/array.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_descriptor.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/error.h"

namespace morphic::internal {

// The type in the root of an array whose length is read-only.
inline constexpr uint32_t kFixedLengthArray = 0x100 | static_cast<uint32_t>(CellType::kArray);

bool IsArrayLength(const Vm& vm, const Object& object, PropertyKey key);
bool HasReadOnlyLength(const Vm& vm, const Array& array);
bool HasElements(const Object& object);

// The keys of its map, as OwnKeys orders them.
Error AppendNames(Vm& vm, const Object& object, RootedVector<PropertyKey>& keys);

// These two tell `miss` what they did.
Error AddNamed(Vm& vm, Object& object, Key key, OwnProperty property, Miss& miss);
void OverwriteNamed(Vm& vm, Object& object, const Property& place, Value value, Miss& miss);

Error RedefineNamed(Vm& vm, Object& object, Key key, OwnProperty property);
Error DeleteNamed(Vm& vm, Object& object, Key key);

Error PutElement(Vm& vm, Object& object, uint32_t index, OwnProperty property);
void DeleteElement(Vm& vm, Object& object, uint32_t index);
Error ResizeArray(Vm& vm, Array& array, uint32_t length, bool make_read_only);

Error ChangeRoot(Vm& vm, Object& object, Object* prototype, uint32_t type);

}  // namespace morphic::internal

#endif  // MORPHIC_OBJECTS_INTERNAL_STORAGE_H_
