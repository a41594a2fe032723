#ifndef MORPHIC_RUNTIME_PROPERTY_H_
#define MORPHIC_RUNTIME_PROPERTY_H_

#include <cstdint>

#include "morphic/runtime/key.h"

namespace morphic {

// A position in an object's values, which the host owns. Slots follow insertion order.
class Slot {
 public:
  constexpr Slot() = default;
  constexpr explicit Slot(uint32_t index) : index_(index) {}

  // NOLINTNEXTLINE(google-explicit-constructor): so that `values[slot]` works.
  constexpr operator uint32_t() const { return index_; }

 private:
  uint32_t index_ = 0;
};

// How a property differs from a plain one.
enum class Attributes : uint8_t {
  kNone = 0,
  kReadOnly = 1 << 0,   // Maps::Put refuses it.
  kHidden = 1 << 1,     // Not enumerable.
  kPermanent = 1 << 2,  // Maps::Delete refuses it.
  kAccessor = 1 << 3,   // Its slot holds the host's getter and setter, not a value.
  kHost0 = 1 << 4,      // These four mean what the host likes.
  kHost1 = 1 << 5,
  kHost2 = 1 << 6,
  kHost3 = 1 << 7,
};

constexpr Attributes operator|(Attributes a, Attributes b) {
  return static_cast<Attributes>(static_cast<uint8_t>(a) | static_cast<uint8_t>(b));
}
constexpr Attributes operator&(Attributes a, Attributes b) {
  return static_cast<Attributes>(static_cast<uint8_t>(a) & static_cast<uint8_t>(b));
}
constexpr Attributes operator~(Attributes a) {
  return static_cast<Attributes>(static_cast<uint8_t>(~static_cast<unsigned>(a)));
}
constexpr bool HasAny(Attributes attributes, Attributes wanted) {
  return (attributes & wanted) != Attributes::kNone;
}

// How far an object is locked. Each level includes those before it.
enum class Integrity : uint8_t {
  kExtensible,
  kNonExtensible,  // No key can be added.
  kSealed,         // Every key is permanent.
  kFrozen,         // Every key but an accessor is read-only.
};

// The attributes that a property has in an object at `level`.
constexpr Attributes Restricted(Attributes attributes, Integrity level) {
  if (level >= Integrity::kSealed) attributes = attributes | Attributes::kPermanent;
  if (level == Integrity::kFrozen && !HasAny(attributes, Attributes::kAccessor)) {
    attributes = attributes | Attributes::kReadOnly;
  }
  return attributes;
}

// One entry of a map.
struct Property {
  Key key;
  Slot slot;
  Attributes attributes = Attributes::kNone;

  friend constexpr bool operator==(const Property&, const Property&) = default;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_PROPERTY_H_
