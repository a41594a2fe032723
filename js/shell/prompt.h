#ifndef MORPHIC_JS_SHELL_PROMPT_H_
#define MORPHIC_JS_SHELL_PROMPT_H_

#include "morphic/js/engine.h"

namespace morphic::js {

// Runs standard input to its end, an entry at a time, and shows each value or error. An entry is
// as many lines as it takes to finish a statement.
void RunPrompt(Engine& engine);

}  // namespace morphic::js

#endif  // MORPHIC_JS_SHELL_PROMPT_H_
