#ifndef MORPHIC_JS_BYTECODE_DISASSEMBLER_H_
#define MORPHIC_JS_BYTECODE_DISASSEMBLER_H_

#include <string>

#include "morphic/js/bytecode/code.h"
#include "morphic/objects/vm.h"

namespace morphic::js {

std::string NameOf(const Code& code);
const char* NameOf(Op op);

// A listing of the code, and then of each function inside it.
std::string Disassemble(const Vm& vm, const Code& code);

}  // namespace morphic::js

#endif  // MORPHIC_JS_BYTECODE_DISASSEMBLER_H_
