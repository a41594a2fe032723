#ifndef MORPHIC_JS_BUILTINS_SYMBOL_H_
#define MORPHIC_JS_BUILTINS_SYMBOL_H_

#include "morphic/js/realm/realm.h"

namespace morphic::js {

// What `String(value)` gives: as ToString, but a symbol is described.
Result<String*> ToDescriptiveString(Realm& realm, Value value);

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_SYMBOL_H_
