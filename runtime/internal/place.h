#ifndef MORPHIC_RUNTIME_INTERNAL_PLACE_H_
#define MORPHIC_RUNTIME_INTERNAL_PLACE_H_

#include <cstdint>

#include "morphic/runtime/property.h"

namespace morphic::internal {

// Where a key is, if anywhere. A lookup returns it in two registers, so the host can load the value
// while the attributes are still on their way; an optional<Property> would go through memory.
class Place {
 public:
  Place() = default;
  Place(uint32_t slot, Attributes attributes)
      : slot_(slot), attributes_(kFound | static_cast<uintptr_t>(attributes)) {}

  explicit operator bool() const { return attributes_ != 0; }
  Slot slot() const { return Slot(static_cast<uint32_t>(slot_)); }
  Attributes attributes() const { return static_cast<Attributes>(attributes_ & ~kFound); }

 private:
  static constexpr uintptr_t kFound = 1 << 8;

  uintptr_t slot_ = 0;
  uintptr_t attributes_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_PLACE_H_
