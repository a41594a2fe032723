#ifndef MORPHIC_ELEMENTS_ELEMENT_H_
#define MORPHIC_ELEMENTS_ELEMENT_H_

#include "morphic/runtime/property.h"
#include "morphic/runtime/value.h"

namespace morphic {

// An indexed property. Its value is the hole if there is none.
struct Element {
  Value value = Value::Hole();
  Attributes attributes = Attributes::kNone;
};

}  // namespace morphic

#endif  // MORPHIC_ELEMENTS_ELEMENT_H_
