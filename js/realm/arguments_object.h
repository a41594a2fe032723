#ifndef MORPHIC_JS_REALM_ARGUMENTS_OBJECT_H_
#define MORPHIC_JS_REALM_ARGUMENTS_OBJECT_H_

#include <memory>

#include "morphic/js/realm/function.h"
#include "morphic/js/realm/realm.h"

namespace morphic::js {

// `parameters` is empty unless the object is to alias them. It then has a Box for each, or another
// value where a later parameter has taken the name.
Result<Object*> NewArgumentsObject(Realm& realm, ScriptFunction& callee, Values arguments,
                                   Values parameters);

std::unique_ptr<PropertyHooks> NewArgumentsHooks();

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_ARGUMENTS_OBJECT_H_
