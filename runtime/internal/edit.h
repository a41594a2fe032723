#ifndef MORPHIC_RUNTIME_INTERNAL_EDIT_H_
#define MORPHIC_RUNTIME_INTERNAL_EDIT_H_

#include <cstdint>

#include "morphic/runtime/key.h"
#include "morphic/runtime/property.h"
#include "morphic/runtime/root.h"

namespace morphic::internal {

// One change to an object's layout, whichever kind of map it has.
struct Edit {
  enum Kind : uint8_t {
    kAdd,
    kDelete,
    kSetAttributes,
    kRestrict,
    kChangeRoot,
    kClear,
    kLock,  // Only within the transition tree: the last edge to a map that is not extensible.
  };

  Kind kind;
  Key key = {};
  Attributes attributes = Attributes::kNone;
  Integrity integrity = Integrity::kExtensible;
  Root root = {};
  Slot slot = {};  // Of `key`, for kDelete and kSetAttributes.
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_EDIT_H_
