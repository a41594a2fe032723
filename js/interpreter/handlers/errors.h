// The errors that instructions of several kinds share.

#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_ERRORS_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_ERRORS_H_

#include <string>

#include "morphic/js/interpreter/interpreter.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/objects/debug_print.h"

namespace morphic::js {

inline Error ThrowUninitialised(Realm& realm, const std::string& name) {
  return realm.ThrowError(ErrorKind::kReferenceError,
                          name == "this" ? "'this' cannot be used before super() is called"
                                         : "'" + name + "' is used before it is initialised");
}

inline Error ThrowAssignedConstant(Realm& realm, Key name) {
  return realm.ThrowTypeError("cannot assign to the constant '", NameOf(name), "'");
}

// `verb` is such as "read".
inline Error ThrowNullish(Realm& realm, const char* verb, Value key, Value receiver) {
  return realm.ThrowTypeError("cannot ", verb, " property ", Show(realm, key), " of ",
                              Show(realm, receiver));
}

// Gives a refusal a message that names the key.
inline Error Explain(Realm& realm, Error error, const char* verb, PropertyKey key) {
  if (MORPHIC_LIKELY(!IsRefusal(error))) return error;
  return realm.ThrowTypeError("cannot ", verb, " '", NameOf(key), "': ", Describe(error));
}

// Sloppy code ignores a refusal.
inline Error ThrowIfStrict(Interpreter& in, Error error, const char* verb, PropertyKey key) {
  if (MORPHIC_LIKELY(!IsRefusal(error))) return error;
  return in.current().instruction().is_strict ? Explain(in, error, verb, key) : Error::kNone;
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_ERRORS_H_
