// The objects that ToObject makes of primitives.

#ifndef MORPHIC_JS_REALM_WRAPPERS_H_
#define MORPHIC_JS_REALM_WRAPPERS_H_

#include <memory>

#include "morphic/js/bytecode/cell_types.h"
#include "morphic/js/realm/realm.h"

namespace morphic::js {

template <CellType kOwnType>
struct WrapperOf : Object {
  static constexpr CellType kType = kOwnType;
  static constexpr const char* kName = "Wrapper";

  WrapperOf(MapId map, Value wrapped) : Object(kType, map), value(wrapped) {}
  void Trace(Tracer& tracer) const { tracer.Visit(value); }

  Value value;
};

// Of a number, a boolean or a symbol.
using Wrapper = WrapperOf<kWrapperType>;
// It has hooks, for its length and its units.
using StringWrapper = WrapperOf<kStringWrapperType>;

Result<Object*> NewWrapper(Realm& realm, Value primitive, Object* prototype);
// The primitive inside a wrapper; any other value as it is.
Value Unwrap(Value value);

std::unique_ptr<PropertyHooks> NewStringHooks(Vm& vm);

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_WRAPPERS_H_
