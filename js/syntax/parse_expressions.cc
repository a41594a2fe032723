// Operators, from the loosest to the tightest.

#include <utility>

#include "morphic/js/syntax/parser.h"

namespace morphic::js::syntax {
namespace {

using enum TokenKind;
using ast::Node;
using Op = ast::Operator;

// clang-format off
int Precedence(Op op) {
  switch (op) {
    case Op::kCoalesce: return 1;
    case Op::kOr: return 2;
    case Op::kAnd: return 3;
    case Op::kBitOr: return 4;
    case Op::kBitXor: return 5;
    case Op::kBitAnd: return 6;
    case Op::kEqual: case Op::kNotEqual: case Op::kStrictEqual: case Op::kStrictNotEqual: return 7;
    case Op::kShiftLeft: case Op::kShiftRight: case Op::kShiftRightUnsigned: return 9;
    case Op::kAdd: case Op::kSubtract: return 10;
    case Op::kMultiply: case Op::kDivide: case Op::kRemainder: return 11;
    case Op::kPower: return 12;
    default: return 8;  // The relations.
  }
}

std::optional<Op> InfixOperator(const Token& token) {
  switch (token.kind) {
    case kInfix: return token.op;
    case kIn: return Op::kIn;
    case kInstanceOf: return Op::kInstanceOf;
    default: return std::nullopt;
  }
}

std::optional<Op> PrefixOperator(const Token& token) {
  switch (token.kind) {
    case kPrefix: return token.op;
    case kTypeOf: return Op::kTypeOf;
    case kVoid: return Op::kVoid;
    case kDelete: return Op::kDelete;
    case kInfix:
      if (token.op == Op::kAdd) return Op::kPlus;
      if (token.op == Op::kSubtract) return Op::kNegate;
      return std::nullopt;
    default: return std::nullopt;
  }
}
// clang-format on

// Null unless it is a T, and outside parentheses.
template <typename T>
T* Bare(Node* node) {
  return node->is_parenthesised ? nullptr : node->As<T>();
}

bool MayBecomePattern(Node* node) { return Bare<ast::Array>(node) || Bare<ast::Object>(node); }

}  // namespace

Node* Parser::ParseExpression(In in) {
  const Position begin = token().begin;
  return ParseSequenceAfter(ParseAssignment(in), begin, in);
}

Node* Parser::ParseSequenceAfter(Node* first, Position begin, In in) {
  if (!At(kComma)) return first;
  auto* sequence = Start<ast::Sequence>(begin);
  sequence->expressions.push_back(first);
  while (Accept(kComma)) sequence->expressions.push_back(ParseAssignment(in));
  return Finish(sequence);
}

Node* Parser::ParseAssignment(In in) {
  const LiteralError outer = std::exchange(literal_error_, {});
  Node* node = ParseAssignmentOrPattern(in);
  ReportLiteralError();
  literal_error_ = outer;
  return node;
}

// If it is a literal, leaves its LiteralError to the caller.
Node* Parser::ParseAssignmentOrPattern(In in) {
  const Position begin = token().begin;
  const Builder::Nesting nesting(builder_, begin);
  if (builder_.failed()) return Take<ast::Null>();
  const LiteralError outer = std::exchange(literal_error_, {});
  Node* node = ParseBinary(0, in);
  if (!MayBecomePattern(node)) ReportLiteralError();
  if (At(kAssign) || At(kCompoundAssign)) {
    node = ParseAssignmentTo(node, begin, in);
  } else if (At(kArrow)) {
    node = ParseArrow(node, in);
  } else if (At(kQuestion)) {
    ReportLiteralError();
    node = ParseConditionalAfter(node, begin, in);
  }
  if (outer.message != nullptr) literal_error_ = outer;
  return node;
}

Node* Parser::ParseAssignmentTo(Node* target, Position begin, In in) {
  auto* assignment = Start<ast::Assignment>(begin);
  if (At(kAssign)) {
    assignment->target = ToTarget(target);
  } else {
    CheckSimpleTarget(*target);
    assignment->target = target;
    assignment->op = token().op;
  }
  literal_error_ = {};
  Advance();
  assignment->value = ParseAssignment(in);
  return Finish(assignment);
}

Node* Parser::ParseConditionalAfter(Node* test, Position begin, In in) {
  auto* conditional = Start<ast::Conditional>(begin);
  conditional->test = test;
  Advance();
  conditional->consequent = ParseAssignment();
  Expect(kColon, "':'");
  conditional->alternative = ParseAssignment(in);
  return Finish(conditional);
}

Node* Parser::ParseBinary(int min_precedence, In in) {
  const Position begin = token().begin;
  Node* left = ParseUnary();
  while (const std::optional<Op> op = InfixOperator(token())) {
    const int precedence = Precedence(*op);
    if (precedence < min_precedence || (op == Op::kIn && in == In::kEnds)) break;
    const Position position = token().begin;
    const Builder::Nesting nesting(builder_, position);
    if (op == Op::kPower && Bare<ast::Unary>(left)) {
      Fail(left->begin, "a unary expression before '**' needs parentheses");
    }
    Advance();
    // Only `**` groups to the right.
    Node* right = ParseBinary(op == Op::kPower ? precedence : precedence + 1, in);
    left = Combine(left, *op, position, right, begin);
  }
  return left;
}

Node* Parser::Combine(Node* left, Op op, Position position, Node* right, Position begin) {
  if (op != Op::kAnd && op != Op::kOr && op != Op::kCoalesce) {
    auto* binary = Start<ast::Binary>(begin);
    binary->op = op;
    binary->operator_position = position;
    binary->left = left;
    binary->right = right;
    return Finish(binary);
  }
  auto* logical = Bare<ast::Logical>(left);
  if (op == Op::kCoalesce && ((logical && logical->op != op) || Bare<ast::Logical>(right))) {
    Fail(position, "'?\?' cannot be mixed with '&&' or '||' without parentheses");
  }
  if (logical == nullptr || logical->op != op) {
    logical = Start<ast::Logical>(begin);
    logical->op = op;
    logical->operands.push_back(left);
  }
  logical->operands.push_back(right);
  return Finish(logical);
}

Node* Parser::ParseUnary() {
  const Position begin = token().begin;
  if (const std::optional<Op> op = PrefixOperator(token())) {
    const Builder::Nesting nesting(builder_, begin);
    auto* unary = Take<ast::Unary>();
    unary->op = *op;
    unary->operand = ParseUnary();
    if (op == Op::kDelete && context_.is_strict && IsVariable(*unary->operand)) {
      Fail(begin, "strict code cannot delete a variable");
    }
    return Finish(unary);
  }
  if (At(kIncrement) || At(kDecrement)) {
    const Builder::Nesting nesting(builder_, begin);
    ast::Update* update = ParseUpdateOperator(begin);
    update->is_prefix = true;
    return FinishUpdate(update, ParseUnary());
  }
  Node* operand = ParseChain();
  if ((!At(kIncrement) && !At(kDecrement)) || token().follows_newline) return operand;
  return FinishUpdate(ParseUpdateOperator(begin), operand);
}

ast::Update* Parser::ParseUpdateOperator(Position begin) {
  auto* update = Start<ast::Update>(begin);
  update->is_increment = At(kIncrement);
  Advance();
  return update;
}

Node* Parser::FinishUpdate(ast::Update* update, Node* target) {
  CheckSimpleTarget(*target);
  update->target = target;
  return Finish(update);
}

// A primary expression, and the members and calls that follow it.
Node* Parser::ParseChain() {
  const Position begin = token().begin;
  Node* node = ParsePrimary();
  bool has_optional_link = false;
  while (true) {
    const bool is_optional = Accept(kQuestionDot);
    has_optional_link |= is_optional;
    if (At(kLeftParen)) {
      node = ParseCall(node, begin, is_optional);
    } else if (AtTemplate()) {
      if (has_optional_link) Fail(token().begin, "an optional chain cannot tag a template");
      node = ParseTaggedTemplate(node, begin);
    } else if (is_optional || At(kDot) || At(kLeftBracket)) {
      node = ParseMember(node, begin, is_optional);
    } else {
      break;
    }
  }
  if (!has_optional_link) return node;
  auto* chain = Start<ast::OptionalChain>(begin);
  chain->chain = node;
  return Finish(chain);
}

Node* Parser::ParseNew() {
  const Position begin = token().begin;
  const Builder::Nesting nesting(builder_, begin);
  Advance();
  if (Accept(kDot)) {
    if (!AtWord(builder_.names.target)) FailExpected("'target'");
    if (!context_.allows_new_target) Fail(begin, "'new.target' is allowed only in a function");
    Advance();
    return builder_.NewIdentifier(builder_.names.new_target, begin, previous_end_);
  }
  auto* node = Start<ast::New>(begin);
  const Position callee_begin = token().begin;
  Node* callee = ParsePrimary();
  if (Bare<ast::SuperCall>(callee)) Fail(callee_begin, "'new' cannot be applied to 'super'");
  while (At(kDot) || At(kLeftBracket) || AtTemplate()) {
    callee = AtTemplate() ? ParseTaggedTemplate(callee, callee_begin)
                          : ParseMember(callee, callee_begin, /*is_optional=*/false);
  }
  if (At(kQuestionDot)) Fail(token().begin, "'new' cannot be applied to an optional chain");
  node->callee = callee;
  if (At(kLeftParen)) ParseArguments(node->arguments);
  return Finish(node);
}

Node* Parser::ParseSuper() {
  const Position begin = token().begin;
  Advance();
  if (At(kLeftParen)) {
    if (!context_.allows_super_call) {
      Fail(begin, "'super()' is allowed only in the constructor of a derived class");
    }
    auto* call = Start<ast::SuperCall>(begin);
    ParseArguments(call->arguments);
    return Finish(call);
  }
  if (!context_.allows_super_member) Fail(begin, "'super' is allowed only in a method");
  if (!At(kDot) && !At(kLeftBracket)) FailExpected("'.', '[' or '(' after 'super'");
  auto* member = Start<ast::SuperMember>(begin);
  member->key = ParseMemberKey(/*is_optional=*/false);
  return Finish(member);
}

Node* Parser::ParseMember(Node* object, Position begin, bool is_optional) {
  auto* member = Start<ast::Member>(begin);
  member->object = object;
  member->is_optional = is_optional;
  member->key = ParseMemberKey(is_optional);
  return Finish(member);
}

// `[key]` or `.name`, whose dot an optional member has had.
Node* Parser::ParseMemberKey(bool is_optional) {
  if (Accept(kLeftBracket)) {
    Node* key = ParseExpression();
    Expect(kRightBracket, "']'");
    return key;
  }
  if (!is_optional) Advance();
  if (!token().IsWord()) FailExpected("a property name");
  return ParseLiteral();
}

Node* Parser::ParseCall(Node* callee, Position begin, bool is_optional) {
  auto* call = Start<ast::Call>(begin);
  call->callee = callee;
  call->is_optional = is_optional;
  ParseArguments(call->arguments);
  return Finish(call);
}

void Parser::ParseArguments(ast::Nodes& arguments) {
  Advance();
  while (Before(kRightParen)) {
    arguments.push_back(ParseElement(/*may_be_pattern=*/false));
    if (!Accept(kComma)) break;
  }
  Expect(kRightParen, "',' or ')'");
}

// An expression, or a Spread of one.
Node* Parser::ParseElement(bool may_be_pattern) {
  auto* spread = At(kEllipsis) ? Take<ast::Spread>() : nullptr;
  Node* value = may_be_pattern ? ParseAssignmentOrPattern() : ParseAssignment();
  if (spread == nullptr) return value;
  spread->operand = value;
  return Finish(spread);
}

}  // namespace morphic::js::syntax
