// Declarations, branches and loops. A loop tests at its foot, so an iteration takes one jump.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {
namespace {

using ast::Kind;

// Fewer cases are as quick in a row, and a table with more gaps is a waste.
constexpr size_t kMinTableCases = 4;
constexpr int64_t kMaxTableEntriesPerCase = 8;

}  // namespace

void FunctionCompiler::Statements(absl::Span<Node* const> statements) {
  for (const Node* statement : statements) Statement(*statement);
}

void FunctionCompiler::Statement(const Node& node) {
  const Temporaries temporaries(*this);
  set_position(node.begin);
  switch (node.kind) {
    case Kind::kExpressionStatement:
      return Discard(*node.As<ast::ExpressionStatement>()->expression);
    case Kind::kDeclaration:
      return Declaration(*node.As<ast::Declaration>());
    case Kind::kFunctionDeclaration: {
      const auto& declaration = *node.As<ast::FunctionDeclaration>();
      if (declaration.hoisted == nullptr) return;
      StoreIdentifier(*declaration.hoisted, Operand(*declaration.name), Binding::kAssigns);
      if (declaration.hoisted->variable == nullptr) last().spares_lexical = true;
      return;
    }
    case Kind::kBlock:
      Enter(node.As<ast::Block>()->scope);
      return Statements(node.As<ast::Block>()->statements);
    case Kind::kIf:
      return If(*node.As<ast::If>());
    case Kind::kLoop:
      return Loop(*node.As<ast::Loop>());
    case Kind::kForEach: {
      const auto& loop = *node.As<ast::ForEach>();
      return loop.is_of ? ForOf(loop) : ForIn(loop);
    }
    case Kind::kSwitch:
      return Switch(*node.As<ast::Switch>());
    case Kind::kJump:
      return Leave({node.As<ast::Jump>()->target, node.As<ast::Jump>()->is_continue});
    case Kind::kLabelled: {
      const Label end = NewLabel();
      Enclosed({{&node}, end}, [&] { Statement(*node.As<ast::Labelled>()->body); });
      return Bind(end);
    }
    case Kind::kReturn:
      return Return(node.As<ast::Return>()->value);
    case Kind::kThrow: {
      const Reg exception = Operand(*node.As<ast::Throw>()->value);
      set_position(node.begin);
      return Emit<Op::kThrow>(exception);
    }
    case Kind::kTry:
      return Try(*node.As<ast::Try>());
    default:
      return;
  }
}

void FunctionCompiler::Declaration(const ast::Declaration& node) {
  const bool is_var = node.variable_kind == ast::VariableKind::kVar;
  const Binding binding = is_var ? Binding::kAssigns : Binding::kInitialises;
  for (const auto& [target, initialiser] : node.bindings) {
    if (initialiser != nullptr) {
      Assign(*target, *initialiser, binding, std::nullopt);
    } else if (!is_var) {
      DestructureElement({target}, binding, [&](Reg to) { Emit<Op::kLoadConstant>(to, Value()); });
    }
  }
}

void FunctionCompiler::If(const ast::If& node) {
  const Label end = NewLabel();
  const Node* rest = &node;
  while (const ast::If* link = rest != nullptr ? rest->As<ast::If>() : nullptr) {
    const Label next = NewLabel();
    JumpIf(false, *link->test, next);
    Statement(*link->consequent);
    rest = link->alternative;
    if (rest != nullptr) Emit<Op::kJump>(end);
    Bind(next);
  }
  if (rest != nullptr) Statement(*rest);
  Bind(end);
}

void FunctionCompiler::Loop(const ast::Loop& node) {
  // Each iteration has its own `let` variables, which only a closure can notice.
  const auto renew_boxes = [&] {
    for (const ast::Variable* variable : node.scope.variables) {
      if (!variable->is_boxed || variable->kind != ast::VariableKind::kLet) continue;
      const Reg reg = registers_.at(variable);
      Emit<Op::kLoadBox>(reg, reg);
      Emit<Op::kNewBox>(reg, reg);
    }
  };
  const Label body = NewLabel();
  const Label next = NewLabel();
  const Label test = NewLabel();
  const Label end = NewLabel();
  Enter(node.scope);
  if (node.initialiser != nullptr) Statement(*node.initialiser);
  renew_boxes();
  if (node.tests_first && node.test != nullptr) Emit<Op::kJump>(test);

  Bind(body);
  Enclosed({{&node}, end},
           [&] { Enclosed({{&node, true}, next}, [&] { Statement(*node.body); }); });
  Bind(next);
  renew_boxes();
  if (node.update != nullptr) Discard(*node.update);
  Bind(test);
  if (node.test != nullptr) {
    JumpIf(true, *node.test, body);
  } else {
    Emit<Op::kJump>(body);
  }
  Bind(end);
}

// The variable itself, if it is that simple.
Reg FunctionCompiler::LoopValueRegister(const ast::ForEach& node) {
  const bool is_lexical = node.declares && node.declares != ast::VariableKind::kVar;
  const std::optional<Reg> variable = WritableRegisterOf(
      *node.binding.target, is_lexical ? Binding::kInitialises : Binding::kAssigns);
  return variable ? *variable : NewRegister();
}

void FunctionCompiler::BindLoopValue(const ast::ForEach& node, Reg value) {
  if (RegisterOf(*node.binding.target) == value) return;
  const bool is_lexical = node.declares && node.declares != ast::VariableKind::kVar;
  Initialise(node.scope);
  Destructure(*node.binding.target, value, is_lexical ? Binding::kInitialises : Binding::kAssigns);
}

void FunctionCompiler::ForIn(const ast::ForEach& node) {
  const Label body = NewLabel();
  const Label next = NewLabel();
  const Label end = NewLabel();
  Enter(node.scope);
  if (node.binding.initialiser != nullptr) {
    Assign(*node.binding.target, *node.binding.initialiser, Binding::kAssigns, std::nullopt);
  }
  const Reg cursor = NewRegister();
  const Reg key = LoopValueRegister(node);
  Evaluate(*node.subject, cursor);
  Emit<Op::kJumpIfNullish>(cursor, end);
  Emit<Op::kBeginKeys>(cursor, cursor, NewSite());
  Emit<Op::kJump>(next);

  Bind(body);
  BindLoopValue(node, key);
  Enclosed({{&node}, end},
           [&] { Enclosed({{&node, true}, next}, [&] { Statement(*node.body); }); });
  Bind(next);
  Emit<Op::kNextKey>(key, cursor, body);
  Bind(end);
}

void FunctionCompiler::ForOf(const ast::ForEach& node) {
  const Label body = NewLabel();
  const Label next = NewLabel();
  const Label end = NewLabel();
  Enter(node.scope);
  const Reg iteration = NewRegisters(2);
  const Reg value = LoopValueRegister(node);
  Cleanup closing{NewRegister()};
  Evaluate(*node.subject, iteration);
  set_position(node.subject->begin);
  Emit<Op::kBeginIteration>(iteration, iteration);
  Emit<Op::kJump>(next);

  Enclosed({{&node}, end}, [&] {
    Bind(body);
    const uint32_t body_begin = here();
    BindLoopValue(node, value);
    Enclosed({.cleanup = &closing},
             [&] { Enclosed({{&node, true}, next}, [&] { Statement(*node.body); }); });
    const uint32_t body_end = here();

    // NextValue steps arrays and built-in iterators itself, and falls through for a script's.
    Bind(next);
    set_position(node.subject->begin);
    Emit<Op::kNextValue>(value, iteration, body, end);
    const Names& names = compilation_.realm().names();
    const Reg result = NewRegisters(IndexOf(Reg::kFirstArgument));
    Emit<Op::kCallMethod0>(iteration + 1, iteration, Target(), result, result);
    Emit<Op::kCheckIteratorResult>(result);
    Emit<Op::kGetProperty>(result + 1, result, NewSite(names.done));
    Emit<Op::kJumpIfTrue>(result + 1, end);
    Emit<Op::kGetProperty>(value, result, NewSite(names.value));
    Emit<Op::kJump>(body);

    CatchHere(body_begin, body_end, result);
    Emit<Op::kAbortIteration>(iteration);
    Emit<Op::kRethrow>(result);
    for (const auto& [exit, stub] : closing.stubs) {
      Bind(stub);
      Emit<Op::kCloseIteration>(iteration);
      Leave(exit, closing.returned);
    }
  });
  Bind(end);
}

void FunctionCompiler::Switch(const ast::Switch& node) {
  Position tests_end = 0;
  for (const ast::Switch::Case& clause : node.cases) {
    if (clause.test != nullptr && !ConstantOf(*clause.test)) tests_end = clause.test->end;
  }
  const Reg subject = Operand(*node.subject, tests_end);
  Enter(node.scope);

  const Label end = NewLabel();
  Label otherwise = end;
  std::vector<Label> labels;
  for (const ast::Switch::Case& clause : node.cases) {
    labels.push_back(NewLabel());
    if (clause.test == nullptr) otherwise = labels.back();
  }
  if (!TryJumpTable(node, subject, labels, otherwise)) {
    for (size_t i = 0; i < labels.size(); ++i) {
      const Node* test = node.cases[i].test;
      if (test != nullptr) JumpIfEquals(true, true, subject, *test, labels[i], test->begin);
    }
    Emit<Op::kJump>(otherwise);
  }
  Enclosed({{&node}, end}, [&] {
    for (size_t i = 0; i < labels.size(); ++i) {
      Bind(labels[i]);
      Statements(node.cases[i].statements);
    }
  });
  Bind(end);
}

bool FunctionCompiler::TryJumpTable(const ast::Switch& node, Reg subject,
                                    absl::Span<const Label> cases, Label otherwise) {
  std::vector<std::pair<int64_t, Label>> entries;
  for (size_t i = 0; i < cases.size(); ++i) {
    if (node.cases[i].test == nullptr) continue;
    const std::optional<int32_t> integer = IntegerOf(*node.cases[i].test);
    if (!integer) return false;
    entries.emplace_back(*integer, cases[i]);
  }
  if (entries.size() < kMinTableCases) return false;
  const auto [least, most] = std::ranges::minmax(entries);
  const int64_t size = most.first - least.first + 1;
  if (size > UINT16_MAX || size / kMaxTableEntriesPerCase > std::ssize(entries)) return false;

  std::vector<Label> table(size + 1, otherwise);
  // Backwards, since the first of two equal cases counts.
  for (size_t i = entries.size(); i-- > 0;)
    table[entries[i].first - least.first] = entries[i].second;
  Emit<Op::kJumpTable>(subject, static_cast<int32_t>(least.first), static_cast<Count>(size));
  for (const Label label : table) Emit<Op::kJump>(label);
  return true;
}

}  // namespace morphic::js
