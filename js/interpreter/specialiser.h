// Changes instructions in place, to suit what they have met.
//
// Fusing replaces only the dispatch code of the first instruction of a sequence (see sequences.h).
// The others stay whole, so a jump into the middle, a slow path and a return need nothing special.

#ifndef MORPHIC_JS_INTERPRETER_SPECIALISER_H_
#define MORPHIC_JS_INTERPRETER_SPECIALISER_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "morphic/js/bytecode/code.h"
#include "morphic/runtime/assumption.h"

namespace morphic::js {

class Interpreter;

// Before the first call: fuses its instructions, and lets later calls be quick.
void Prepare(Code& code);

// `op` must have the same operands. The instructions around it are fused anew.
void Rewrite(const Interpreter& interpreter, Code& code, Instruction& instruction, Op op);

// The operation of the instruction that starts here, fused or not.
Op OpAt(const uint8_t* instruction);
// How many instructions run as one from here.
size_t FusedLengthAt(const uint8_t* instruction);

// While this holds, the code may keep the values of globals in its instructions. When it breaks,
// they all go back to asking their sites.
class GlobalsAreConstant final : public Assumption {
 public:
  GlobalsAreConstant(Interpreter& interpreter, Code& code);
  static GlobalsAreConstant& Of(Code& code, Interpreter& interpreter);

  void Cover(Instruction& load) { loads_.push_back(&load); }

 private:
  void OnBroken() override;

  const Interpreter& interpreter_;
  Code& code_;  // Its owner.
  std::vector<Instruction*> loads_;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_SPECIALISER_H_
