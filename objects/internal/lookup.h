// The one walk up a prototype chain, for every access, cached or not.

#ifndef MORPHIC_OBJECTS_INTERNAL_LOOKUP_H_
#define MORPHIC_OBJECTS_INTERNAL_LOOKUP_H_

#include <optional>

#include "morphic/ic/handler.h"
#include "morphic/ic/miss.h"
#include "morphic/objects/accessor.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_descriptor.h"
#include "morphic/objects/property_key.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/error.h"

namespace morphic::internal {

inline constexpr HandlerKind kOwnAccessor = kHostHandler<0>;        // In the receiver's slot.
inline constexpr HandlerKind kInheritedAccessor = kHostHandler<1>;  // The word is the Accessor.
inline constexpr HandlerKind kArrayLength = kHostHandler<2>;
inline constexpr HandlerKind kStringLength = kHostHandler<3>;
inline constexpr HandlerKind kInheritsIndices = kHostHandler<4>;
inline constexpr HandlerKind kKeyList = kHostHandler<5>;  // The word is a Store.

struct Found {
  bool is_absent() const { return property.value.is_hole(); }
  bool is_accessor() const { return HasAny(property.attributes, Attributes::kAccessor); }

  OwnProperty property;
  Object* holder = nullptr;  // Null if it is absent, or a string's own.
  bool is_own = false;
  std::optional<Slot> slot = {};  // If it is in the holder's map.
  bool asked_hooks = false;       // Then nothing can be cached.
};

// Makes `miss` depend on each holder that is passed over, but not on the one that has the key.
// Fails for undefined and null.
Result<Found> Lookup(Vm& vm, Value start, PropertyKey key, Miss& miss);

// For an accessor in a map, with its dependency.
Answer AnswerForAccessor(const Found& found, Miss& miss);

}  // namespace morphic::internal

#endif  // MORPHIC_OBJECTS_INTERNAL_LOOKUP_H_
