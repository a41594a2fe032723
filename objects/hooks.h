// The host's code that the object model calls. It may use the VM freely. To fail for a reason of
// its own, it keeps the reason and returns Error::kThrown.

#ifndef MORPHIC_OBJECTS_HOOKS_H_
#define MORPHIC_OBJECTS_HOOKS_H_

#include "absl/types/span.h"
#include "morphic/heap/roots.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_descriptor.h"
#include "morphic/objects/property_key.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/value.h"

namespace morphic {

class Vm;

// Runs getters and setters.
class Caller {
 public:
  virtual ~Caller() = default;
  virtual Result<Value> Call(Vm& vm, Value function, Value receiver,
                             absl::Span<const Value> arguments) = 0;
};

// Gives a type of object properties that the host computes, such as the bytes of a buffer. Keys
// that it does not claim are ordinary, and are cached as usual. For a key that it does claim, it
// can fall back on the Ordinary functions of own_properties.h.
class PropertyHooks {
 public:
  virtual ~PropertyHooks() = default;

  // The answer for a name, and that for indices, must never change.
  virtual bool ClaimsName(Key /*name*/) const { return false; }
  virtual bool ClaimsIndices() const { return false; }

  virtual Result<OwnProperty> GetOwn(Vm& vm, Object& object, PropertyKey key) = 0;
  // An assignment arrives as a descriptor with only a value.
  virtual Error DefineOwn(Vm& /*vm*/, Object& /*object*/, PropertyKey /*key*/,
                          const PropertyDescriptor& /*descriptor*/) {
    return Error::kReadOnly;
  }
  virtual Error Delete(Vm& /*vm*/, Object& /*object*/, PropertyKey /*key*/) {
    return Error::kPermanent;
  }
  // Comes before the object itself is sealed, frozen or kept from extension.
  virtual Error Restrict(Vm& /*vm*/, Object& /*object*/, Integrity /*level*/) {
    return Error::kNone;
  }
  // Appends the keys that the object has and does not store, indices first. Its indices come
  // before the stored indices, and its names before the stored names.
  virtual Error AppendKeys(Vm& /*vm*/, Object& /*object*/, RootedVector<PropertyKey>& /*keys*/) {
    return Error::kNone;
  }
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_HOOKS_H_
