#include <cstddef>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/error_object.h"
#include "morphic/js/realm/iteration.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/stack_trace.h"
#include "morphic/js/realm/string_builder.h"
#include "morphic/objects/prototypes.h"

namespace morphic::js {
namespace {

Object& PrototypeOfKind(Realm& realm, ErrorKind kind) {
  return *realm.intrinsics().error_prototypes[static_cast<size_t>(kind)];
}

Error DefineHidden(Realm& realm, Object& error, Key key, Value value) {
  return DefineOwn(realm.vm(), error, key, PropertyDescriptor::Data(value, Attributes::kHidden));
}

Result<Object*> NewError(Realm& realm, ErrorKind kind, Object* new_target, Value message,
                         Value options) {
  const Names& names = realm.names();
  Object* prototype = JS_TRY(PrototypeFor(realm, new_target, &PrototypeOfKind(realm, kind)));
  Object* error = JS_TRY(ErrorObject::New(realm, prototype));
  if (!message.is_undefined()) {
    JS_TRY(DefineHidden(realm, *error, names.message, Value(JS_TRY(ToString(realm, message)))));
  }
  if (auto* given = As<Object>(options);
      given != nullptr && JS_TRY(realm.Has(*given, names.cause))) {
    JS_TRY(DefineHidden(realm, *error, names.cause, JS_TRY(realm.Get(*given, names.cause))));
  }
  return error;
}

template <ErrorKind kKind>
Result<Value> ConstructError(Realm& realm, Arguments arguments, Object* new_target) {
  return AsValue(NewError(realm, kKind, new_target, arguments[0], arguments[1]));
}

Result<Value> ConstructAggregateError(Realm& realm, Arguments arguments, Object* new_target) {
  Object* error =
      JS_TRY(NewError(realm, ErrorKind::kAggregateError, new_target, arguments[1], arguments[2]));
  Array* errors = JS_TRY(realm.NewArray());
  JS_TRY(ForEachOf(realm, arguments[0],
                   [&](Value item) { return errors->Append(realm.heap(), item); }));
  JS_TRY(DefineHidden(realm, *error, JS_TRY(realm.vm().Intern("errors")), Value(errors)));
  return Value(error);
}

Result<String*> ReadText(Realm& realm, Object& error, Key key, const char* if_undefined) {
  const Value value = JS_TRY(realm.Get(error, key));
  return value.is_undefined() ? realm.NewString(if_undefined) : ToString(realm, value);
}

Result<String*> Summarise(Realm& realm, Object& error) {
  String& name = *JS_TRY(ReadText(realm, error, realm.names().name, "Error"));
  String& message = *JS_TRY(ReadText(realm, error, realm.names().message, ""));
  StringBuilder text(realm.heap());
  text.Append(name);
  if (name.length() != 0 && message.length() != 0) text.Append(": ");
  text.Append(message);
  return text.Finish();
}

Result<Value> ErrorToString(Realm& realm, Arguments arguments) {
  return AsValue(Summarise(realm, *JS_TRY(RequireObject(realm, arguments.receiver(), "'this'"))));
}

Result<Value> GetStack(Realm& realm, Arguments arguments) {
  auto* error = As<ErrorObject>(arguments.receiver());
  if (error == nullptr) return Value();
  String& summary = *JS_TRY(Summarise(realm, *error));
  String& frames = *JS_TRY(realm.NewString(FormatStackTrace(*error->stack_trace)));
  return AsValue(String::Concat(realm.heap(), summary, frames));
}

Result<Value> SetStack(Realm& realm, Arguments arguments) {
  Object& error = *JS_TRY(RequireObject(realm, arguments.receiver(), "'this'"));
  if (&error == &PrototypeOfKind(realm, ErrorKind::kError)) {
    return realm.ThrowTypeError("cannot set the stack of Error.prototype");
  }
  JS_TRY(DefinePropertyOrThrow(realm, error, realm.names().stack,
                               PropertyDescriptor::Data(arguments[0], Attributes::kHidden)));
  return Value();
}

Result<Value> IsError(Realm& /*realm*/, Arguments arguments) {
  return Value::Boolean(As<ErrorObject>(arguments[0]) != nullptr);
}

Result<Object*> InstallKind(Realm& realm, ErrorKind kind, const char* name, int length,
                            NativeConstructor construct) {
  Object& prototype = PrototypeOfKind(realm, kind);
  Object* constructor = JS_TRY(DefineConstructor(realm, name, length, construct, prototype));
  JS_TRY(DefineValue(realm, prototype, realm.names().name, constructor->slot(kNameSlot)));
  JS_TRY(DefineValue(realm, prototype, realm.names().message, ValueOf(realm.names().empty)));
  return constructor;
}

template <ErrorKind kKind>
Error InstallSubclass(Realm& realm, Object& base, const char* name, int length = 1,
                      NativeConstructor construct = ConstructError<kKind>) {
  Object& constructor = *JS_TRY(InstallKind(realm, kKind, name, length, construct));
  return SetPrototype(realm.vm(), constructor, &base);
}

}  // namespace

Error InstallErrors(Realm& realm) {
  using enum ErrorKind;
  Object& base = *JS_TRY(InstallKind(realm, kError, "Error", 1, ConstructError<kError>));
  JS_TRY(DefineMethods(realm, base, {{"isError", 1, IsError}}));
  Object& prototype = PrototypeOfKind(realm, kError);
  JS_TRY(DefineMethod(realm, prototype, realm.names().to_string, 0, ErrorToString));
  JS_TRY(DefineAccessor(realm, prototype, realm.names().stack, GetStack, SetStack));

  JS_TRY(InstallSubclass<kEvalError>(realm, base, "EvalError"));
  JS_TRY(InstallSubclass<kRangeError>(realm, base, "RangeError"));
  JS_TRY(InstallSubclass<kReferenceError>(realm, base, "ReferenceError"));
  JS_TRY(InstallSubclass<kSyntaxError>(realm, base, "SyntaxError"));
  JS_TRY(InstallSubclass<kTypeError>(realm, base, "TypeError"));
  JS_TRY(InstallSubclass<kUriError>(realm, base, "URIError"));
  return InstallSubclass<kAggregateError>(realm, base, "AggregateError", 2,
                                          ConstructAggregateError);
}

}  // namespace morphic::js
