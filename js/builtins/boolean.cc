#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/wrappers.h"

namespace morphic::js {
namespace {

Result<Value> ConstructBoolean(Realm& realm, Arguments arguments, Object* new_target) {
  const Value truth = Value::Boolean(ToBoolean(arguments[0]));
  if (new_target == nullptr) return truth;
  Object* prototype = JS_TRY(PrototypeFor(realm, new_target, realm.intrinsics().boolean_prototype));
  return AsValue(NewWrapper(realm, truth, prototype));
}

Result<Value> ThisBoolean(Realm& realm, Arguments arguments) {
  const Value value = Unwrap(arguments.receiver());
  if (value.is_boolean()) return value;
  return realm.ThrowTypeError(Show(realm, value), " is not a boolean");
}

Result<Value> BooleanToString(Realm& realm, Arguments arguments) {
  return AsValue(ToString(realm, JS_TRY(ThisBoolean(realm, arguments))));
}

}  // namespace

Error InstallBoolean(Realm& realm) {
  Object& prototype = *realm.intrinsics().boolean_prototype;
  JS_TRY(DefineConstructor(realm, "Boolean", 1, ConstructBoolean, prototype));
  return DefineMethods(realm, prototype,
                       {{"toString", 0, BooleanToString}, {"valueOf", 0, ThisBoolean}});
}

}  // namespace morphic::js
