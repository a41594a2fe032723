// Flags, each described once for both parsing and --help.

#ifndef MORPHIC_JS_SHELL_COMMAND_LINE_H_
#define MORPHIC_JS_SHELL_COMMAND_LINE_H_

#include <functional>
#include <vector>

#include "morphic/js/engine.h"

namespace morphic::js {

struct Flag {
  const char* name;
  const char* help;
  // Gets the value, or null if the flag has none.
  std::function<void(const char*)> apply;
  const char* value_name = nullptr;
  char letter = 0;
};

struct Command {
  const char* name;
  const char* help_before_flags;
  const char* help_after_flags;
  std::vector<Flag> flags;
  std::function<void(const char*)> on_operand;
};

// Applies flags and operands in the order given. To the command's flags it adds those that choose
// the engine's mode, and --help and --version. Those two, and a bad flag, end the program.
void ParseCommandLine(Command command, EngineOptions& options, int argc, char** argv);

}  // namespace morphic::js

#endif  // MORPHIC_JS_SHELL_COMMAND_LINE_H_
