#ifndef MORPHIC_OBJECTS_PROPERTY_DESCRIPTOR_H_
#define MORPHIC_OBJECTS_PROPERTY_DESCRIPTOR_H_

#include <optional>

#include "morphic/elements/element.h"
#include "morphic/runtime/property.h"
#include "morphic/runtime/value.h"

namespace morphic {

// A property as it is. Its value is the hole if there is none, and an Accessor if its attributes
// say so.
using OwnProperty = Element;

// What a definition says of a property, as in ECMAScript. What it leaves out stays as it is; for a
// new property, it is undefined or false.
struct PropertyDescriptor {
  // A value, with all three of writable, enumerable and configurable given.
  static PropertyDescriptor Data(Value value, Attributes attributes = Attributes::kNone) {
    return {.value = value,
            .writable = !HasAny(attributes, Attributes::kReadOnly),
            .enumerable = !HasAny(attributes, Attributes::kHidden),
            .configurable = !HasAny(attributes, Attributes::kPermanent)};
  }

  bool is_data() const { return value || writable; }
  bool is_accessor() const { return getter || setter; }

  std::optional<Value> value = {};
  std::optional<Value> getter = {};
  std::optional<Value> setter = {};
  std::optional<bool> writable = {};
  std::optional<bool> enumerable = {};
  std::optional<bool> configurable = {};
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_PROPERTY_DESCRIPTOR_H_
