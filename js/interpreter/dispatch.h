#ifndef MORPHIC_JS_INTERPRETER_DISPATCH_H_
#define MORPHIC_JS_INTERPRETER_DISPATCH_H_

namespace morphic::js {

class Interpreter;

// Runs from the interpreter's current activation until a return to native code.
void Dispatch(Interpreter& interpreter);

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_DISPATCH_H_
