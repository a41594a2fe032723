// Branches and loops.

#include <utility>

#include "morphic/js/syntax/parser.h"

namespace morphic::js::syntax {

using enum TokenKind;
using ast::Node;

Node* Parser::ParseCondition() {
  Expect(kLeftParen, "'('");
  Node* condition = ParseExpression();
  Expect(kRightParen, "')'");
  return condition;
}

// A chain of `else if` may be of any length, so this loops.
Node* Parser::ParseIf() {
  Node* first = nullptr;
  Node** link = &first;
  bool has_else = false;
  do {
    auto* statement = Take<ast::If>();
    statement->test = ParseCondition();
    statement->consequent = ParseBranch();
    *std::exchange(link, &statement->alternative) = statement;
    has_else = Accept(kElse);
  } while (has_else && At(kIf));
  if (has_else) *link = ParseBranch();
  for (Node** next = &first; next != link; next = &static_cast<ast::If*>(*next)->alternative) {
    Finish(*next);
  }
  return first;
}

Node* Parser::ParseBranch() {
  if (!At(kFunction) || context_.is_strict) return ParseStatement(Place::kBody);
  auto* block = Start<ast::Block>();
  block->statements.push_back(ParseStatement(Place::kList));
  return Finish(block);
}

Node* Parser::ParseSwitch() {
  auto* statement = Take<ast::Switch>();
  statement->subject = ParseCondition();
  Expect(kLeftBrace, "'{'");
  const Node* outer = std::exchange(context_.break_target, statement);
  bool has_default = false;
  while (Before(kRightBrace)) {
    ast::Switch::Case& clause = statement->cases.emplace_back();
    if (At(kDefault) && std::exchange(has_default, true)) {
      Fail(token().begin, "a switch cannot have two defaults");
    }
    if (!Accept(kDefault)) {
      Expect(kCase, "'case', 'default' or '}'");
      clause.test = ParseExpression();
    }
    Expect(kColon, "':'");
    while (Before(kRightBrace) && !At(kCase) && !At(kDefault) && !At(kEnd)) {
      clause.statements.push_back(ParseStatement(Place::kList));
    }
  }
  context_.break_target = outer;
  Advance();
  return Finish(statement);
}

Node* Parser::ParseWhile() {
  auto* loop = Take<ast::Loop>();
  loop->test = ParseCondition();
  loop->body = ParseLoopBody(*loop);
  return Finish(loop);
}

Node* Parser::ParseDoWhile() {
  auto* loop = Take<ast::Loop>();
  loop->tests_first = false;
  loop->body = ParseLoopBody(*loop);
  Expect(kWhile, "'while'");
  loop->test = ParseCondition();
  Accept(kSemicolon);
  return Finish(loop);
}

Node* Parser::ParseFor() {
  const Position begin = token().begin;
  Advance();
  if (AtWord(builder_.names.await)) builder_.FailUnsupported(begin, "'for await' loops");
  Expect(kLeftParen, "'('");
  if (At(kSemicolon)) return ParseLoopAfter(nullptr, begin);
  if (AtDeclaration(Place::kList)) {
    ast::Declaration* declaration = ParseDeclaration(In::kEnds);
    if (AtInOrOf()) return ParseForEachAfter(declaration, begin);
    CheckInitialisers(*declaration);
    return ParseLoopAfter(declaration, begin);
  }
  const Position head_begin = token().begin;
  const bool begins_with_let = AtWord(builder_.names.let);
  const LiteralError outer = std::exchange(literal_error_, {});
  Node* head = ParseAssignmentOrPattern(In::kEnds);
  if (!AtInOrOf()) ReportLiteralError();
  literal_error_ = outer;
  if (AtInOrOf()) {
    if (begins_with_let && !At(kIn)) Fail(head_begin, "the target of 'of' cannot begin with 'let'");
    return ParseForEachAfter(ToTarget(head), begin);
  }
  auto* initialiser = Start<ast::ExpressionStatement>(head_begin);
  initialiser->expression = ParseSequenceAfter(head, head_begin, In::kEnds);
  return ParseLoopAfter(Finish(initialiser), begin);
}

Node* Parser::ParseLoopAfter(Node* initialiser, Position begin) {
  auto* loop = Start<ast::Loop>(begin);
  loop->initialiser = initialiser;
  Expect(kSemicolon, "';'");
  if (!At(kSemicolon)) loop->test = ParseExpression();
  Expect(kSemicolon, "';'");
  if (!At(kRightParen)) loop->update = ParseExpression();
  Expect(kRightParen, "')'");
  loop->body = ParseLoopBody(*loop);
  return Finish(loop);
}

// `head` is a Declaration or a target.
Node* Parser::ParseForEachAfter(Node* head, Position begin) {
  auto* loop = Start<ast::ForEach>(begin);
  loop->is_of = !At(kIn);
  loop->binding.target = head;
  if (const auto* declaration = head->As<ast::Declaration>()) {
    loop->declares = declaration->variable_kind;
    loop->binding = declaration->bindings.front();
    const bool allows_initialiser = !loop->is_of && !context_.is_strict &&
                                    loop->declares == ast::VariableKind::kVar &&
                                    loop->binding.target->kind == ast::Kind::kIdentifier;
    if (declaration->bindings.size() > 1 || (loop->binding.initialiser && !allows_initialiser)) {
      Fail(head->begin, "this loop must declare one target, with no initialiser");
    }
  }
  Advance();
  loop->subject = loop->is_of ? ParseAssignment() : ParseExpression();
  Expect(kRightParen, "')'");
  loop->body = ParseLoopBody(*loop);
  return Finish(loop);
}

Node* Parser::ParseLoopBody(const Node& loop) {
  // `continue` may name any of the labels that stand directly before the loop.
  Position labelled = loop.begin;
  for (auto label = labels_.rbegin(); label != labels_.rend() && label->body_begin == labelled;
       ++label) {
    label->loop = &loop;
    labelled = label->statement->begin;
  }
  const Context outer = context_;
  context_.break_target = context_.continue_target = &loop;
  Node* body = ParseStatement(Place::kBody);
  context_ = outer;
  return body;
}

}  // namespace morphic::js::syntax
