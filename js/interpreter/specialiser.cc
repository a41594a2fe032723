#include "morphic/js/interpreter/specialiser.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "morphic/js/interpreter/interpreter.h"
#include "morphic/js/interpreter/sequences.h"
#include "morphic/js/interpreter/value_stack.h"
#include "morphic/js/interpreter/watcher.h"

namespace morphic::js {
namespace {

// Gives the instruction the code of the longest sequence that starts with it.
void Fuse(Code& code, size_t index) {
  const std::vector<Instruction>& instructions = code.details->instructions;
  Sequence wanted;
  for (size_t i = index; i < instructions.size() && wanted.length < kMaxSequenceLength; ++i) {
    wanted.Append(instructions[i].op);
  }
  Write(code.bytes() + instructions[index].offset, DispatchCodeFor(wanted));
}

}  // namespace

void Prepare(Code& code) {
  for (size_t i = 0; i < code.details->instructions.size(); ++i) Fuse(code, i);
  code.is_prepared = true;
  if (code.register_count > ValueStack::kMargin) return;
  code.has_quick_call = !code.is_class_constructor();
  code.has_quick_construct = code.is_constructor();
}

void Rewrite(const Interpreter& interpreter, Code& code, Instruction& instruction, Op op) {
  if (Watcher* watcher = interpreter.watcher()) watcher->OnRewrite(code, instruction, op);
  instruction.op = op;
  const auto index = static_cast<size_t>(&instruction - code.details->instructions.data());
  for (size_t i = index - std::min(index, kMaxSequenceLength - 1); i <= index; ++i) Fuse(code, i);
}

Op OpAt(const uint8_t* instruction) { return kSequences[Read<DispatchCode>(instruction)].ops[0]; }

size_t FusedLengthAt(const uint8_t* instruction) {
  return kSequences[Read<DispatchCode>(instruction)].length;
}

GlobalsAreConstant::GlobalsAreConstant(Interpreter& interpreter, Code& code)
    : Assumption(interpreter.vm().runtime()), interpreter_(interpreter), code_(code) {}

GlobalsAreConstant& GlobalsAreConstant::Of(Code& code, Interpreter& interpreter) {
  std::unique_ptr<Assumption>& assumption = code.details->assumption;
  if (assumption == nullptr) assumption = std::make_unique<GlobalsAreConstant>(interpreter, code);
  return static_cast<GlobalsAreConstant&>(*assumption);
}

void GlobalsAreConstant::OnBroken() {
  for (Instruction* load : loads_) Rewrite(interpreter_, code_, *load, Op::kLoadGlobal);
  loads_.clear();
  Reset();
}

}  // namespace morphic::js
