#ifndef MORPHIC_OBJECTS_PROPERTY_KEY_H_
#define MORPHIC_OBJECTS_PROPERTY_KEY_H_

#include <cstdint>

#include "morphic/heap/cell.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/value.h"

namespace morphic {

// The key of any property: an index, or a name, which is an interned string or a symbol.
class PropertyKey {
 public:
  static constexpr uint32_t kMaxIndex = UINT32_MAX - 1;

  PropertyKey() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): every name is a property key.
  PropertyKey(Key name) : value_(Value::FromBits(name.word())) {}
  static PropertyKey Index(uint32_t index) {
    return FromValue(Value::Smi(static_cast<int32_t>(index)));
  }

  bool is_index() const { return value_.is_smi(); }
  bool is_symbol() const { return !is_index() && value_.as_cell()->type() == CellType::kSymbol; }

  uint32_t index() const { return static_cast<uint32_t>(value_.as_smi()); }
  Key name() const { return Key::FromPointer(value_.as_cell()); }

  // For keeping it in the heap. It is the name's cell, or the index's bits as an SMI.
  Value value() const { return value_; }
  static PropertyKey FromValue(Value value) {
    PropertyKey key;
    key.value_ = value;
    return key;
  }

  friend bool operator==(PropertyKey, PropertyKey) = default;

 private:
  Value value_ = Value::Smi(0);
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_PROPERTY_KEY_H_
