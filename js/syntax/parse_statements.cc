// Declarations, and the statements that neither branch nor loop.

#include <span>

#include "morphic/js/syntax/parser.h"

namespace morphic::js::syntax {

using enum TokenKind;
using ast::Node;
using ast::VariableKind;

// Up to and with a closing brace.
void Parser::ParseStatements(ast::Nodes& statements) {
  while (Before(kRightBrace) && !At(kEnd)) statements.push_back(ParseStatement(Place::kList));
  Expect(kRightBrace, "'}'");
}

Node* Parser::ParseStatement(Place place) {
  const Position begin = token().begin;
  const Builder::Nesting nesting(builder_, begin);
  if (builder_.failed()) return Take<ast::Empty>();
  const bool is_declaration = AtDeclaration(place);
  const bool allows_function =
      place == Place::kList || (place == Place::kLabelInList && !context_.is_strict);
  if (At(kFunction) ? !allows_function
                    : place != Place::kList && (At(kClass) || (is_declaration && !At(kVar)))) {
    Fail(begin, "this declaration needs a block around it");
  }
  if (is_declaration) {
    ast::Declaration* declaration = ParseDeclaration(In::kIsOperator);
    CheckInitialisers(*declaration);
    ExpectSemicolon();
    return Finish(declaration);
  }
  // clang-format off
  switch (token().kind) {
    case kLeftBrace: return ParseBlock();
    case kSemicolon: return Take<ast::Empty>();
    case kFunction: return ParseFunctionDeclaration();
    case kClass: return ParseClassDeclaration();
    case kIf: return ParseIf();
    case kSwitch: return ParseSwitch();
    case kWhile: return ParseWhile();
    case kDo: return ParseDoWhile();
    case kFor: return ParseFor();
    case kBreak: case kContinue: return ParseJump();
    case kReturn: return ParseReturn();
    case kThrow: return ParseThrow();
    case kTry: return ParseTry();
    // clang-format on
    case kDebugger: {
      auto* statement = Take<ast::Empty>();
      ExpectSemicolon();
      return Finish(statement);
    }
    case kWith:
      builder_.FailUnsupported(begin, "'with' statements");
      return Take<ast::Empty>();
    default:
      return ParseExpressionOrLabelled(place);
  }
}

Node* Parser::ParseExpressionOrLabelled(Place place) {
  const Position begin = token().begin;
  const bool begins_with_name = token().IsName();
  Node* expression = ParseExpression();
  if (const auto* name = expression->As<ast::Identifier>();
      name && begins_with_name && Accept(kColon)) {
    return ParseLabelled(*name, place);
  }
  auto* statement = Start<ast::ExpressionStatement>(begin);
  statement->expression = expression;
  ExpectSemicolon();
  return Finish(statement);
}

// Null if the current function has no such label.
const Parser::Label* Parser::FindLabel(ast::Text name) const {
  for (const Label& label : std::span(labels_).subspan(context_.first_label)) {
    if (Same(label.name, name)) return &label;
  }
  return nullptr;
}

Node* Parser::ParseLabelled(const ast::Identifier& name, Place place) {
  if (FindLabel(name.name)) builder_.FailAbout(name.begin, name.name, "is already a label");
  auto* statement = Start<ast::Labelled>(name.begin);
  labels_.push_back({.name = name.name, .statement = statement, .body_begin = token().begin});
  statement->body = ParseStatement(place == Place::kBody ? Place::kBody : Place::kLabelInList);
  labels_.pop_back();
  // Nothing can jump to a function's label.
  if (statement->body->kind == ast::Kind::kFunctionDeclaration) return statement->body;
  return Finish(statement);
}

ast::Block* Parser::ParseBlock() {
  auto* block = Start<ast::Block>();
  Expect(kLeftBrace, "'{'");
  ParseStatements(block->statements);
  return Finish(block);
}

// `var`, `const`, or a `let` that is not a variable's name.
bool Parser::AtDeclaration(Place place) {
  if (At(kVar) || At(kConst)) return true;
  if (!AtWord(builder_.names.let)) return false;
  const Token next = lexer_.Peek();
  if (next.kind == kLeftBracket) return true;
  if (place != Place::kList && next.follows_newline) return false;
  return next.IsName() || next.kind == kLeftBrace;
}

ast::Declaration* Parser::ParseDeclaration(In in) {
  const VariableKind kind = At(kVar)     ? VariableKind::kVar
                            : At(kConst) ? VariableKind::kConst
                                         : VariableKind::kLet;
  auto* declaration = Take<ast::Declaration>();
  declaration->variable_kind = kind;
  do {
    Node* target = declaration->bindings.emplace_back(ParseBinding(in)).target;
    if (kind == VariableKind::kVar) continue;
    ForEachName(target, [this](const ast::Identifier& name) {
      if (Same(name.name, builder_.names.let)) {
        Fail(name.begin, "'let' cannot be declared by 'let' or 'const'");
      }
    });
  } while (Accept(kComma));
  return Finish(declaration);
}

void Parser::CheckInitialisers(const ast::Declaration& declaration) {
  for (const auto& [target, initialiser] : declaration.bindings) {
    const bool is_pattern = target->kind != ast::Kind::kIdentifier;
    if (!initialiser && (is_pattern || declaration.variable_kind == VariableKind::kConst)) {
      builder_.Fail(
          target->begin,
          is_pattern ? "a pattern needs an initialiser" : "a constant needs an initialiser",
          /*is_unfinished=*/At(kEnd) && target == declaration.bindings.back().target);
    }
  }
}

Node* Parser::ParseFunctionDeclaration() {
  auto* declaration = Start<ast::FunctionDeclaration>();
  declaration->function = ParseFunction(declaration);
  return Finish(declaration);
}

Node* Parser::ParseClassDeclaration() {
  auto* declaration = Start<ast::Declaration>();
  ast::Class* value = ParseClass(/*needs_name=*/true);
  const ast::Identifier& name = *value->name;
  declaration->variable_kind = VariableKind::kLet;
  declaration->bindings.push_back({builder_.NewIdentifier(name.name, name.begin, name.end), value});
  return Finish(declaration);
}

Node* Parser::ParseJump() {
  const bool is_continue = At(kContinue);
  auto* jump = Take<ast::Jump>();
  jump->is_continue = is_continue;
  if (token().IsName() && !token().follows_newline) {
    const ast::Identifier* name = ParseName();
    const Label* label = FindLabel(name->name);
    if (label != nullptr) jump->target = is_continue ? label->loop : label->statement;
    if (jump->target == nullptr) {
      builder_.FailAbout(
          name->begin, name->name,
          label ? "is not the label of a loop" : "is not the label of an enclosing statement");
    }
  } else {
    jump->target = is_continue ? context_.continue_target : context_.break_target;
    if (jump->target == nullptr) {
      Fail(jump->begin, is_continue ? "'continue' is allowed only in a loop"
                                    : "'break' is allowed only in a loop or a switch");
    }
  }
  ExpectSemicolon();
  return Finish(jump);
}

Node* Parser::ParseReturn() {
  if (!context_.allows_return) Fail(token().begin, "'return' is allowed only in a function");
  auto* statement = Take<ast::Return>();
  if (!AtStatementEnd()) statement->value = ParseExpression();
  ExpectSemicolon();
  return Finish(statement);
}

Node* Parser::ParseThrow() {
  auto* statement = Take<ast::Throw>();
  if (token().follows_newline) Fail(statement->begin, "'throw' needs a value on the same line");
  statement->value = ParseExpression();
  ExpectSemicolon();
  return Finish(statement);
}

Node* Parser::ParseTry() {
  auto* statement = Take<ast::Try>();
  statement->body = ParseBlock();
  if (!At(kCatch) && !At(kFinally)) FailExpected("'catch' or 'finally'");
  if (Accept(kCatch)) {
    if (Accept(kLeftParen)) {
      statement->parameter = ParseBindingTarget();
      Expect(kRightParen, "')'");
    }
    statement->handler = ParseBlock();
  }
  if (Accept(kFinally)) statement->finaliser = ParseBlock();
  return Finish(statement);
}

}  // namespace morphic::js::syntax
