// Tests. A comparison and its branch are one instruction, so a boolean is made only when it is
// wanted as a value.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {
namespace {

using ast::Operator;

bool IsComparison(Operator op) { return op >= Operator::kLess && op <= Operator::kInstanceOf; }
bool IsEquality(Operator op) { return op >= Operator::kEqual && op <= Operator::kStrictNotEqual; }

// Each JumpIf is followed by its JumpUnless.
Op When(bool truth, Op jump_if) {
  return truth ? jump_if : static_cast<Op>(static_cast<DispatchCode>(jump_if) + 1);
}

bool IsTypeOf(const ast::Node& node) {
  const auto* unary = node.As<ast::Unary>();
  return unary != nullptr && unary->op == Operator::kTypeOf;
}

}  // namespace

bool FunctionCompiler::IsTest(const Node& node) {
  if (const auto* binary = node.As<ast::Binary>()) return IsComparison(binary->op);
  const auto* unary = node.As<ast::Unary>();
  return unary != nullptr && unary->op == Operator::kNot;
}

void FunctionCompiler::JumpIf(bool truth, const Node& node, Label target) {
  const Temporaries temporaries(*this);
  if (const std::optional<Value> constant = ConstantOf(node); constant && constant->is_boolean()) {
    if (constant->as_boolean() == truth) Emit<Op::kJump>(target);
    return;
  }
  if (IsTest(node)) {
    if (const auto* negation = node.As<ast::Unary>()) {
      return JumpIf(!truth, *negation->operand, target);
    }
    return JumpIfCompares(truth, *node.As<ast::Binary>(), std::nullopt, target);
  }
  const auto* logical = node.As<ast::Logical>();
  if (logical == nullptr || logical->op == Operator::kCoalesce) {
    return EmitLike<Op::kJumpIfTrue>(When(truth, Op::kJumpIfTrue), Operand(node), target);
  }
  const bool deciding = logical->op == Operator::kOr;
  const Label end = NewLabel();
  for (size_t i = 0; i + 1 < logical->operands.size(); ++i) {
    JumpIf(deciding, *logical->operands[i], deciding == truth ? target : end);
  }
  JumpIf(truth, *logical->operands.back(), target);
  Bind(end);
}

// `left` is given if the left operand has been evaluated.
void FunctionCompiler::JumpIfCompares(bool truth, const ast::Binary& node, std::optional<Reg> left,
                                      Label target) {
  // `(a < b) !== false` is a test of `a < b`.
  if (const std::optional<Value> constant = ConstantOf(*node.right);
      !left && IsEquality(node.op) && constant && constant->is_boolean() && IsTest(*node.left) &&
      node.left->is_parenthesised) {
    const bool negates = node.op == Operator::kNotEqual || node.op == Operator::kStrictNotEqual;
    return JumpIf((truth != negates) == constant->as_boolean(), *node.left, target);
  }
  // A constant has no effects and needs no conversion, so it can go on the right.
  const bool swaps = !left && node.op != Operator::kInstanceOf && ConstantOf(*node.left);
  const Node& first = swaps ? *node.right : *node.left;
  const Node& second = swaps ? *node.left : *node.right;
  const bool tests_type = !left && IsTypeOf(first) && second.kind == ast::Kind::kString;
  if (!left) left = Operand(first, node.end);

  if (IsEquality(node.op)) {
    truth ^= node.op == Operator::kNotEqual || node.op == Operator::kStrictNotEqual;
    if (tests_type) {
      // Both strings are interned.
      return EmitLike<Op::kJumpIfSameBits>(When(truth, Op::kJumpIfSameBits), *left,
                                           *ConstantOf(second), target);
    }
    return JumpIfEquals(truth, node.op >= Operator::kStrictEqual, *left, second, target,
                        node.operator_position);
  }

  const bool allows_equal =
      node.op == Operator::kLessOrEqual || node.op == Operator::kGreaterOrEqual;
  const bool is_greater = (node.op >= Operator::kGreater) != swaps;
  if (const std::optional<int32_t> integer = IntegerOf(second);
      integer && node.op != Operator::kInstanceOf) {
    const Op op = is_greater ? (allows_equal ? Op::kJumpIfAtLeastInt : Op::kJumpIfGreaterInt)
                             : (allows_equal ? Op::kJumpIfAtMostInt : Op::kJumpIfLessInt);
    set_position(node.operator_position);
    return EmitLike<Op::kJumpIfLessInt>(When(truth, op), *left, *integer, target);
  }

  Reg right = Operand(second);
  set_position(node.operator_position);
  if (node.op == Operator::kInstanceOf) {
    const Realm& realm = compilation_.realm();
    const SiteIndex sites =
        NewSites({realm.symbols().has_instance, realm.names().prototype, kNoKey});
    return EmitLike<Op::kJumpIfInstance>(When(truth, Op::kJumpIfInstance), *left, right, sites,
                                         target);
  }
  if (is_greater) std::swap(*left, right);
  EmitLike<Op::kJumpIfLess>(When(truth, allows_equal ? Op::kJumpIfAtMost : Op::kJumpIfLess), *left,
                            right, target);
  last().is_swapped = is_greater;
}

void FunctionCompiler::JumpIfEquals(bool truth, bool is_strict, Reg left, const Node& right,
                                    Label target, Position position) {
  const Temporaries temporaries(*this);
  const std::optional<Value> constant = ConstantOf(right);
  set_position(position);
  if (constant && constant->is_smi()) {
    EmitLike<Op::kJumpIfEqualInt>(
        When(truth, is_strict ? Op::kJumpIfStrictEqualInt : Op::kJumpIfEqualInt), left,
        constant->as_smi(), target);
  } else if (constant && is_strict && (constant->is_nullish() || constant->is_boolean())) {
    EmitLike<Op::kJumpIfSameBits>(When(truth, Op::kJumpIfSameBits), left, *constant, target);
  } else if (constant && constant->is_nullish()) {
    EmitLike<Op::kJumpIfNullish>(When(truth, Op::kJumpIfNullish), left, target);
  } else {
    const Reg operand = Operand(right);
    set_position(position);
    EmitLike<Op::kJumpIfEqual>(When(truth, is_strict ? Op::kJumpIfStrictEqual : Op::kJumpIfEqual),
                               left, operand, target);
  }
}

void FunctionCompiler::JumpIfDecided(Operator op, Reg value, Label target) {
  if (op == Operator::kCoalesce) return Emit<Op::kJumpUnlessNullish>(value, target);
  EmitLike<Op::kJumpIfTrue>(When(op == Operator::kOr, Op::kJumpIfTrue), value, target);
}

}  // namespace morphic::js
