#ifndef MORPHIC_OBJECTS_SYMBOL_H_
#define MORPHIC_OBJECTS_SYMBOL_H_

#include "morphic/heap/cell.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/value.h"

namespace morphic {

// A key that equals no other. Make one with `vm.heap().New<Symbol>(description)`.
class Symbol final : public Cell {
 public:
  static constexpr CellType kType = CellType::kSymbol;
  static constexpr const char* kName = "Symbol";

  explicit Symbol(Value description = Value())
      : Cell(kType, MapId(), 1), description_(description) {}

  Key key() const { return Key::FromPointer(this); }
  Value description() const { return description_; }

 private:
  Value description_;  // Its inline slot.
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_SYMBOL_H_
