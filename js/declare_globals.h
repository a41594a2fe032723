#ifndef MORPHIC_JS_DECLARE_GLOBALS_H_
#define MORPHIC_JS_DECLARE_GLOBALS_H_

#include "absl/types/span.h"
#include "morphic/js/interpreter/interpreter.h"
#include "morphic/js/syntax/script.h"

namespace morphic::js {

// Makes a script's top-level names, before it runs. If one clashes with an earlier script's, it
// makes none, and `culprit` is its place.
Error DeclareGlobals(Interpreter& interpreter, absl::Span<const Script::Global> globals,
                     Position& culprit);

}  // namespace morphic::js

#endif  // MORPHIC_JS_DECLARE_GLOBALS_H_
