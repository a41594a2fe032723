#ifndef MORPHIC_JS_COMPILER_COMPILER_H_
#define MORPHIC_JS_COMPILER_COMPILER_H_

#include <memory>

#include "morphic/js/bytecode/code.h"
#include "morphic/js/realm/realm.h"
#include "morphic/js/syntax/script.h"

namespace morphic::js {

// Compiles a script and every function in it. If its last statement is an expression, the code
// returns the value.
Result<Code*> Compile(Realm& realm, const Script& script, std::shared_ptr<const Source> source);

}  // namespace morphic::js

#endif  // MORPHIC_JS_COMPILER_COMPILER_H_
