#ifndef MORPHIC_OBJECTS_ACCESSOR_H_
#define MORPHIC_OBJECTS_ACCESSOR_H_

#include "morphic/heap/cell.h"
#include "morphic/runtime/value.h"

namespace morphic {

// What the slot of an accessor property holds. It never changes, so it can be cached as a constant.
// The getter and the setter are each undefined, or something that the host's Caller can call.
class Accessor final : public Cell {
 public:
  static constexpr CellType kType = CellType::kAccessor;
  static constexpr const char* kName = "Accessor";

  Accessor(Value getter, Value setter)
      : Cell(kType, MapId(), 2), getter_(getter), setter_(setter) {}

  static const Accessor& In(Value value) { return *static_cast<const Accessor*>(value.as_cell()); }

  Value getter() const { return getter_; }
  Value setter() const { return setter_; }

 private:
  Value getter_;  // These are its inline slots.
  Value setter_;
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_ACCESSOR_H_
