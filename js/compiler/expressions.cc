// Operators, and the choice of what compiles each kind of expression.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {
namespace {

using ast::Kind;
using ast::Operator;

struct ArithmeticOps {
  Op general;
  std::optional<Op> with_integer;
  bool commutes = false;
};

// In the order of ast::Operator.
constexpr std::array<ArithmeticOps, 12> kArithmeticOps = {{
    {Op::kAddSmis, Op::kAddInt},
    {Op::kSubtractSmis, Op::kSubtractInt},
    {Op::kMultiplySmis, Op::kMultiplyInt, true},
    {Op::kDivide, std::nullopt},
    {Op::kRemainder, Op::kRemainderInt},
    {Op::kPower, std::nullopt},
    {Op::kBitAnd, Op::kBitAndInt, true},
    {Op::kBitOr, Op::kBitOrInt, true},
    {Op::kBitXor, Op::kBitXorInt, true},
    {Op::kShiftLeft, Op::kShiftLeftInt},
    {Op::kShiftRight, Op::kShiftRightInt},
    {Op::kShiftRightUnsigned, Op::kShiftRightUnsignedInt},
}};

bool IsArithmetic(Operator op) { return static_cast<size_t>(op) < kArithmeticOps.size(); }

template <typename T>
const T& Cast(const ast::Node& node) {
  return static_cast<const T&>(node);
}

}  // namespace

void FunctionCompiler::Evaluate(const Node& node, Reg result) { EvaluateNamed(node, result, {}); }

void FunctionCompiler::EvaluateNamed(const Node& node, Reg result, Name name) {
  if (const std::optional<Value> constant = ConstantOf(node)) {
    return Emit<Op::kLoadConstant>(result, *constant);
  }
  const Temporaries temporaries(*this);
  switch (node.kind) {
    case Kind::kIdentifier:
      return LoadIdentifier(Cast<ast::Identifier>(node), result);
    case Kind::kRegExp:
      set_position(node.begin);
      return Emit<Op::kFail>(Failure::kRegularExpression, Value());
    case Kind::kTemplate:
      return Template(Cast<ast::Template>(node), result);
    case Kind::kTemplateStrings:
      return Emit<Op::kLoadConstant>(
          result, compilation_.Keep(NewTemplateObject(Cast<ast::TemplateStrings>(node))));
    case Kind::kArray:
      return ArrayLiteral(Cast<ast::Array>(node).elements, result);
    case Kind::kObject:
      return ObjectLiteral(Cast<ast::Object>(node), result);
    case Kind::kFunction:
      return Closure(Cast<ast::Function>(node), result, name);
    case Kind::kClass:
      return Class(Cast<ast::Class>(node), result, name);
    case Kind::kUnary:
      return Unary(Cast<ast::Unary>(node), result);
    case Kind::kUpdate:
      return Update(Cast<ast::Update>(node), result);
    case Kind::kBinary:
      return Binary(Cast<ast::Binary>(node), result);
    case Kind::kLogical:
      return Logical(Cast<ast::Logical>(node), result);
    case Kind::kConditional: {
      const auto& conditional = Cast<ast::Conditional>(node);
      return Conditional(*conditional.test, [&](bool truth) {
        Evaluate(truth ? *conditional.consequent : *conditional.alternative, result);
      });
    }
    case Kind::kAssignment:
      return Assignment(Cast<ast::Assignment>(node), result);
    case Kind::kSequence: {
      const ast::Nodes& expressions = Cast<ast::Sequence>(node).expressions;
      for (size_t i = 0; i + 1 < expressions.size(); ++i) Discard(*expressions[i]);
      return Evaluate(*expressions.back(), result);
    }
    case Kind::kMember:
      return Member(Cast<ast::Member>(node), result);
    case Kind::kSuperMember:
      return Load(Refer(node, node.end), result);
    case Kind::kCall:
      return Call(Cast<ast::Call>(node), result);
    case Kind::kSuperCall:
      return SuperCall(Cast<ast::SuperCall>(node), result);
    case Kind::kNew: {
      const auto& construct = Cast<ast::New>(node);
      const Reg base = next_register();
      return Construct(base, Operand(*construct.callee, node.end), std::nullopt,
                       construct.arguments, node, result);
    }
    default:
      return OptionalChain(result, Value(),
                           [&] { Evaluate(*node.As<ast::OptionalChain>()->chain, result); });
  }
}

bool FunctionCompiler::WritesResultLast(const Node& node) const {
  switch (node.kind) {
    case Kind::kIdentifier:
      return !Cast<ast::Identifier>(node).may_be_uninitialised;
    case Kind::kConditional:
      return WritesResultLast(*Cast<ast::Conditional>(node).consequent) &&
             WritesResultLast(*Cast<ast::Conditional>(node).alternative);
    case Kind::kNumber:
    case Kind::kString:
    case Kind::kBoolean:
    case Kind::kNull:
    case Kind::kArray:
    case Kind::kObject:
    case Kind::kFunction:
    case Kind::kUnary:
    case Kind::kBinary:
    case Kind::kMember:
    case Kind::kCall:
    case Kind::kNew:
      return true;
    default:
      return false;
  }
}

Reg FunctionCompiler::Operand(const Node& node, Position until) {
  // These leave their value in their target.
  const Node* variable = &node;
  if (const auto* assignment = node.As<ast::Assignment>()) variable = assignment->target;
  if (const auto* update = node.As<ast::Update>(); update != nullptr && update->is_prefix) {
    variable = update->target;
  }
  const std::optional<Reg> reg =
      variable == &node ? RegisterOf(node) : WritableRegisterOf(*variable, Binding::kAssigns);
  if (reg && !variable->As<ast::Identifier>()->variable->IsAssignedBetween(node.end, until)) {
    Discard(node);
    return *reg;
  }
  const Reg result = NewRegister();
  Evaluate(node, result);
  return result;
}

void FunctionCompiler::Discard(const Node& node) {
  const Temporaries temporaries(*this);
  if (const auto* assignment = node.As<ast::Assignment>()) {
    Assignment(*assignment, std::nullopt);
  } else if (const auto* update = node.As<ast::Update>()) {
    Update(*update, std::nullopt);
  } else if (const auto* sequence = node.As<ast::Sequence>()) {
    for (const Node* expression : sequence->expressions) Discard(*expression);
  } else if (const auto* conditional = node.As<ast::Conditional>()) {
    Conditional(*conditional->test, [&](bool truth) {
      Discard(truth ? *conditional->consequent : *conditional->alternative);
    });
  } else if (const auto* logical = node.As<ast::Logical>();
             logical != nullptr && logical->op != Operator::kCoalesce) {
    const Label end = NewLabel();
    for (size_t i = 0; i + 1 < logical->operands.size(); ++i) {
      JumpIf(logical->op == Operator::kOr, *logical->operands[i], end);
    }
    Discard(*logical->operands.back());
    Bind(end);
  } else if (const std::optional<Reg> variable = RegisterOf(node)) {
    Evaluate(node, *variable);  // At most a check.
  } else if (!ConstantOf(node)) {
    Evaluate(node, NewRegister());
  }
}

std::optional<Value> FunctionCompiler::ConstantOf(const Node& node) {
  switch (node.kind) {
    case Kind::kNumber:
      return Value::Number(Cast<ast::Number>(node).value);
    case Kind::kString:
      return compilation_.StringOf(Cast<ast::String>(node).value);
    case Kind::kBoolean:
      return Value::Boolean(Cast<ast::Boolean>(node).value);
    case Kind::kNull:
      return Value::Null();
    case Kind::kUnary: {
      const auto& unary = Cast<ast::Unary>(node);
      const auto* number = unary.operand->As<ast::Number>();
      if (number == nullptr) return std::nullopt;
      if (unary.op == Operator::kVoid) return Value();
      if (unary.op == Operator::kNot) return Value::Boolean(number->value == 0);
      if (unary.op == Operator::kNegate) return Value::Number(-number->value);
      return std::nullopt;
    }
    default:
      return IsUndefined(node) ? std::optional(Value()) : std::nullopt;
  }
}

std::optional<int32_t> FunctionCompiler::IntegerOf(const Node& node) {
  const std::optional<Value> constant = ConstantOf(node);
  return constant && constant->is_smi() ? std::optional(constant->as_smi()) : std::nullopt;
}

FunctionCompiler::Name FunctionCompiler::NameFor(const Node& target) {
  const auto* identifier = target.As<ast::Identifier>();
  if (identifier == nullptr || identifier->is_parenthesised) return {};
  return {compilation_.StringOf(identifier->name)};
}

void FunctionCompiler::Move(Reg result, Reg value) {
  if (result != value) Emit<Op::kMove>(result, value);
}

void FunctionCompiler::Unary(const ast::Unary& node, Reg result) {
  if (node.op == Operator::kDelete) return Delete(*node.operand, result);
  if (node.op == Operator::kNot) {
    return Conditional(node,
                       [&](bool truth) { Emit<Op::kLoadConstant>(result, Value::Boolean(truth)); });
  }
  if (node.op == Operator::kVoid) {
    Discard(*node.operand);
    return Emit<Op::kLoadConstant>(result, Value());
  }
  const Reg operand = Operand(*node.operand);
  if (const auto* name = node.operand->As<ast::Identifier>();
      node.op == Operator::kTypeOf && name != nullptr && name->variable == nullptr &&
      !IsUndefined(*name)) {
    last().tolerates_absence = true;
  }
  set_position(node.begin);
  if (node.op == Operator::kBitNot) return Emit<Op::kBitXorInt>(result, operand, -1);
  const Op op = node.op == Operator::kNegate ? Op::kNegate
                : node.op == Operator::kPlus ? Op::kToNumber
                                             : Op::kTypeOf;
  EmitLike<Op::kNegate>(op, result, operand);
}

void FunctionCompiler::Binary(const ast::Binary& node, Reg result) {
  absl::InlinedVector<const ast::Binary*, 4> chain = {&node};
  while (const auto* inner = chain.back()->left->As<ast::Binary>()) chain.push_back(inner);

  const Reg partial = chain.size() > 1 ? NewRegister() : result;
  std::optional<Reg> left;
  for (; !chain.empty(); chain.pop_back(), left = partial) {
    const Temporaries temporaries(*this);
    const ast::Binary& link = *chain.back();
    const Reg to = chain.size() == 1 ? result : partial;
    if (IsArithmetic(link.op)) {
      const bool swaps =
          !left && kArithmeticOps[static_cast<size_t>(link.op)].commutes && IntegerOf(*link.left);
      if (!left) left = Operand(swaps ? *link.right : *link.left, link.end);
      Arithmetic(link.op, to, *left, swaps ? *link.left : *link.right, link.operator_position);
    } else if (link.op == Operator::kIn) {
      if (!left) left = Operand(*link.left, link.end);
      const Reg object = Operand(*link.right);
      set_position(link.operator_position);
      Emit<Op::kHasKey>(to, object, *left, NewSites({kNoKey, kNoKey}));
    } else {
      const Label if_false = NewLabel();
      const Label end = NewLabel();
      JumpIfCompares(false, link, left, if_false);
      Emit<Op::kLoadConstant>(to, Value::Boolean(true));
      Emit<Op::kJump>(end);
      Bind(if_false);
      Emit<Op::kLoadConstant>(to, Value::Boolean(false));
      Bind(end);
    }
  }
}

void FunctionCompiler::Arithmetic(Operator op, Reg result, Reg left, const Node& right,
                                  Position position) {
  const ArithmeticOps& ops = kArithmeticOps[static_cast<size_t>(op)];
  if (const std::optional<int32_t> integer = IntegerOf(right); integer && ops.with_integer) {
    set_position(position);
    return EmitLike<Op::kAddInt>(*ops.with_integer, result, left, *integer);
  }
  const Reg operand = Operand(right);
  set_position(position);
  EmitLike<Op::kAdd>(ops.general, result, left, operand);
}

void FunctionCompiler::Logical(const ast::Logical& node, Reg result) {
  const Label end = NewLabel();
  const Label decided = NewLabel();
  bool has_tests = false;
  for (size_t i = 0; i + 1 < node.operands.size(); ++i) {
    const Node& operand = *node.operands[i];
    // The value of a test that decides is known without being made.
    if (node.op != Operator::kCoalesce && IsTest(operand)) {
      JumpIf(node.op == Operator::kOr, operand, decided);
      has_tests = true;
    } else {
      Evaluate(operand, result);
      JumpIfDecided(node.op, result, end);
    }
  }
  Evaluate(*node.operands.back(), result);
  if (has_tests) {
    Emit<Op::kJump>(end);
    Bind(decided);
    Emit<Op::kLoadConstant>(result, Value::Boolean(node.op == Operator::kOr));
  }
  Bind(end);
}

void FunctionCompiler::Conditional(const Node& test, absl::FunctionRef<void(bool)> branch) {
  const Label otherwise = NewLabel();
  const Label end = NewLabel();
  JumpIf(false, test, otherwise);
  branch(true);
  Emit<Op::kJump>(end);
  Bind(otherwise);
  branch(false);
  Bind(end);
}

void FunctionCompiler::Template(const ast::Template& node, Reg result) {
  constexpr size_t kMaxPiecesAtOnce = 16;  // It bounds the registers of a long template.
  const Reg first = NewRegisters(std::min(2 * node.strings.size() - 1, kMaxPiecesAtOnce));
  Count count = 0;
  const auto append = [&](auto emit) {
    if (count == kMaxPiecesAtOnce) Emit<Op::kJoinStrings>(first, first, std::exchange(count, 1));
    emit(first + count++);
  };
  for (size_t i = 0; i < node.strings.size(); ++i) {
    if (!node.strings[i].empty() || node.substitutions.empty()) {
      append([&](Reg to) { Emit<Op::kLoadConstant>(to, compilation_.StringOf(node.strings[i])); });
    }
    if (i == node.substitutions.size()) break;
    const Temporaries temporaries(*this);
    const Reg value = Operand(*node.substitutions[i]);
    set_position(node.substitutions[i]->begin);
    append([&](Reg to) { Emit<Op::kToString>(to, value); });
  }
  if (count == 1) return Move(result, first);
  Emit<Op::kJoinStrings>(result, first, count);
}

void FunctionCompiler::OptionalChain(Reg result, Value if_cut, absl::FunctionRef<void()> chain) {
  const Label outer = std::exchange(chain_end_, NewLabel());
  const Label end = NewLabel();
  chain();
  Emit<Op::kJump>(end);
  Bind(std::exchange(chain_end_, outer));
  Emit<Op::kLoadConstant>(result, if_cut);
  Bind(end);
}

}  // namespace morphic::js
