#ifndef MORPHIC_JS_INTERPRETER_DISPATCH_H_
#define MORPHIC_JS_INTERPRETER_DISPATCH_H_

#include "morphic/js/interpreter/activation.h"

namespace morphic::js {

class Interpreter;

// Runs until a return to native code.
void Dispatch(Interpreter& interpreter, Activation start);

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_DISPATCH_H_
