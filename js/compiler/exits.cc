// Ways out of statements: `break`, `continue`, `return` and exceptions.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {

void FunctionCompiler::Enclosed(Enclosure enclosure, absl::FunctionRef<void()> body) {
  enclosures_.push_back(enclosure);
  body();
  enclosures_.pop_back();
}

void FunctionCompiler::Leave(Exit exit, Reg returned) {
  for (size_t i = enclosures_.size(); i-- > 0;) {
    Cleanup* cleanup = enclosures_[i].cleanup;
    if (cleanup == nullptr) {
      if (enclosures_[i].exit == exit) return Emit<Op::kJump>(enclosures_[i].label);
      continue;
    }
    if (exit.target == nullptr) Move(cleanup->returned, returned);
    auto stub = std::ranges::find(cleanup->stubs, exit, &std::pair<Exit, Label>::first);
    if (stub == cleanup->stubs.end()) stub = cleanup->stubs.insert(stub, {exit, NewLabel()});
    return Emit<Op::kJump>(stub->second);
  }
  Emit<Op::kReturn>(returned);
}

void FunctionCompiler::Return(const Node* value) {
  const Temporaries temporaries(*this);
  const std::optional<Value> constant = value != nullptr ? ConstantOf(*value) : Value();
  if (constant) return ReturnConstant(*constant);
  const auto* conditional = value->As<ast::Conditional>();
  if (conditional == nullptr && !IsTest(*value)) return Leave({}, Operand(*value));

  // Each branch returns by itself, which spares a jump.
  const Label otherwise = NewLabel();
  JumpIf(false, conditional != nullptr ? *conditional->test : *value, otherwise);
  for (const bool truth : {true, false}) {
    if (!truth) Bind(otherwise);
    if (conditional == nullptr) {
      ReturnConstant(Value::Boolean(truth));
    } else {
      Return(truth ? conditional->consequent : conditional->alternative);
    }
  }
}

void FunctionCompiler::ReturnConstant(Value value) {
  if (std::ranges::none_of(enclosures_, &Enclosure::cleanup)) {
    return Emit<Op::kReturnConstant>(value);
  }
  const Reg reg = NewRegister();
  Emit<Op::kLoadConstant>(reg, value);
  Leave({}, reg);
}

void FunctionCompiler::CatchHere(uint32_t begin, uint32_t end, Reg exception) {
  std::vector<Instruction>& instructions = details().instructions;
  const auto index = static_cast<uint32_t>(details().catch_ranges.size());
  for (auto inside = std::ranges::lower_bound(instructions, begin, {}, &Instruction::offset);
       inside != instructions.end() && inside->offset < end; ++inside) {
    inside->catch_range = std::min(inside->catch_range, index);  // Inner ones come first.
  }
  details().catch_ranges.push_back({begin, end, here(), exception});
}

void FunctionCompiler::TryCatch(const ast::Try& node) {
  const uint32_t begin = here();
  Statement(*node.body);
  if (node.handler == nullptr) return;
  const uint32_t end = here();
  const Label done = NewLabel();
  Emit<Op::kJump>(done);

  const Temporaries temporaries(*this);
  const Reg exception = NewRegister();
  CatchHere(begin, end, exception);
  Enter(node.parameter_scope);
  if (node.parameter != nullptr) Destructure(*node.parameter, exception, Binding::kInitialises);
  Statement(*node.handler);
  Bind(done);
}

// The `finally` block is compiled once, and a register says what comes after it: undefined to go
// on, null to throw again, or the number of an exit.
void FunctionCompiler::Try(const ast::Try& node) {
  if (node.finaliser == nullptr) return TryCatch(node);
  const Reg sequel = NewRegister();
  Cleanup cleanup{NewRegister()};
  const Label finaliser = NewLabel();
  const Label done = NewLabel();

  const uint32_t begin = here();
  Enclosed({.cleanup = &cleanup}, [&] { TryCatch(node); });
  const uint32_t end = here();
  Emit<Op::kLoadConstant>(sequel, Value());
  Bind(finaliser);
  Statement(*node.finaliser);
  Emit<Op::kJumpIfSameBits>(sequel, Value(), done);
  for (int32_t i = 0; i < std::ssize(cleanup.stubs); ++i) {
    const Label next = NewLabel();
    Emit<Op::kJumpUnlessSameBits>(sequel, Value::Smi(i), next);
    Leave(cleanup.stubs[i].first, cleanup.returned);
    Bind(next);
  }
  Emit<Op::kRethrow>(cleanup.returned);

  const auto enter_with = [&](Value value) {
    Emit<Op::kLoadConstant>(sequel, value);
    Emit<Op::kJump>(finaliser);
  };
  CatchHere(begin, end, cleanup.returned);
  enter_with(Value::Null());
  for (int32_t i = 0; i < std::ssize(cleanup.stubs); ++i) {
    Bind(cleanup.stubs[i].second);
    enter_with(Value::Smi(i));
  }
  Bind(done);
}

}  // namespace morphic::js
