// How the built-ins are put in place.

#ifndef MORPHIC_JS_BUILTINS_DEFINE_H_
#define MORPHIC_JS_BUILTINS_DEFINE_H_

#include "absl/types/span.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/realm.h"

namespace morphic::js {

struct Method {
  const char* name;
  int length;
  Native call;
};

// Writable, configurable and not enumerable, as most built-in properties are.
Error DefineValue(Realm& realm, Object& holder, PropertyKey key, Value value,
                  Attributes attributes = Attributes::kHidden);
Error DefineValue(Realm& realm, Object& holder, const char* name, Value value,
                  Attributes attributes = Attributes::kHidden);
inline constexpr Attributes kConstant =
    Attributes::kHidden | Attributes::kReadOnly | Attributes::kPermanent;

Error DefineMethods(Realm& realm, Object& holder, absl::Span<const Method> methods);
Result<NativeFunction*> DefineMethod(Realm& realm, Object& holder, Key key, int length, Native call,
                                     Attributes attributes = Attributes::kHidden);
Error DefineAccessor(Realm& realm, Object& holder, Key key, Native getter, Native setter = nullptr);
Error DefineToStringTag(Realm& realm, Object& holder, const char* tag);
// Gives a built-in iterator's prototype its `next`.
Result<NativeFunction*> DefineNext(Realm& realm, Object& prototype, NativeStep step,
                                   NativeDrain drain = nullptr);

// These two make a global.
Result<NativeFunction*> DefineConstructor(Realm& realm, const char* name, int length,
                                          NativeConstructor construct, Object& prototype);
Result<Object*> DefineNamespace(Realm& realm, const char* name);

// The getter of Symbol.species, and the iterators' Symbol.iterator.
Result<Value> ReturnReceiver(Realm& realm, Arguments arguments);

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_DEFINE_H_
