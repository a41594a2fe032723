// Functions and classes.

#include <utility>

#include "morphic/js/syntax/parser.h"

namespace morphic::js::syntax {

using Form = ast::Property::Form;

namespace {

using enum TokenKind;
using ast::FunctionKind;
using ast::Node;

FunctionKind ConstructorKind(const ast::Class& owner) {
  return owner.heritage ? FunctionKind::kDerivedConstructor : FunctionKind::kBaseConstructor;
}

}  // namespace

// For the code of a function that begins here.
Parser::Context Parser::ContextOf(FunctionKind kind) const {
  Context inner = context_;
  if (kind != FunctionKind::kArrow) {
    inner = {.is_strict = context_.is_strict,
             .allows_new_target = true,
             .allows_super_member = kind != FunctionKind::kOrdinary,
             .allows_super_call = kind == FunctionKind::kDerivedConstructor};
  }
  inner.allows_return = true;
  inner.allows_await_as_name = true;
  inner.first_label = labels_.size();
  inner.break_target = inner.continue_target = nullptr;
  return inner;
}

ast::Function* Parser::StartFunction(FunctionKind kind, Position begin) {
  auto* function = Start<ast::Function>(begin);
  function->function_kind = kind;
  function->is_strict = context_.is_strict;
  return function;
}

ast::Function* Parser::ParseFunction(ast::FunctionDeclaration* declaration) {
  ast::Function* function = StartFunction(FunctionKind::kOrdinary, token().begin);
  Advance();
  if (AtInfix(ast::Operator::kMultiply)) builder_.FailUnsupported(function->begin, "generators");
  ast::Identifier* name = nullptr;
  // A declaration's name belongs to the code around it.
  if (declaration != nullptr) name = declaration->name = ParseName();
  const Context outer = std::exchange(context_, ContextOf(FunctionKind::kOrdinary));
  if (name == nullptr && !At(kLeftParen)) name = ParseName();
  ParseParametersAndBody(*function);
  if (name != nullptr) {
    function->name = name->name;
    CheckStrictName(*name);
  }
  context_ = outer;
  return function;
}

ast::Function* Parser::ParseMethod(Form form, FunctionKind kind, Position begin) {
  ast::Function* method = StartFunction(kind, begin);
  const Context outer = std::exchange(context_, ContextOf(kind));
  const Position parameters_begin = token().begin;
  ParseParametersAndBody(*method);
  context_ = outer;
  if (form == Form::kGetter && (!method->parameters.empty() || method->rest)) {
    Fail(parameters_begin, "a getter cannot have parameters");
  } else if (form == Form::kSetter && (method->parameters.size() != 1 || method->rest)) {
    Fail(parameters_begin, "a setter must have exactly one parameter");
  }
  return method;
}

// `head` is whatever stands before the `=>`.
Node* Parser::ParseArrow(Node* head, In in) {
  ast::Function* arrow = std::exchange(arrow_head_, nullptr);
  if (head != arrow) {
    const auto* call = head->As<ast::Call>();
    const auto* callee = call ? call->callee->As<ast::Identifier>() : nullptr;
    if (callee != nullptr && Same(callee->name, builder_.names.async)) {
      builder_.FailUnsupported(head->begin, "async functions");
    } else if (!IsVariable(*head)) {
      Fail(head->begin, "expected parameters before '=>'");
    }
    arrow = StartFunction(FunctionKind::kArrow, head->begin);
    arrow->parameters.push_back({.target = ToTarget(head)});
  }
  if (token().follows_newline) Fail(token().begin, "a line cannot begin with '=>'");
  Advance();
  const Context outer = std::exchange(context_, ContextOf(FunctionKind::kArrow));
  if (At(kLeftBrace)) {
    ParseBody(*arrow);
  } else {
    auto* result = Start<ast::Return>();
    result->value = ParseAssignment(in);
    arrow->body.push_back(Finish(result));
  }
  context_ = outer;
  return Finish(arrow);
}

void Parser::ParseParametersAndBody(ast::Function& function) {
  Expect(kLeftParen, "'('");
  while (Before(kRightParen)) {
    if (Accept(kEllipsis)) {
      function.rest = ParseBindingTarget();
      break;
    }
    function.parameters.push_back(ParseBinding());
    if (!Accept(kComma)) break;
  }
  Expect(kRightParen, "')'");
  ParseBody(function);
}

void Parser::ParseBody(ast::Function& function) {
  // A function takes more of the native stack than other constructs, so it counts for a level.
  const Builder::Nesting nesting(builder_, token().begin);
  Expect(kLeftBrace, "'{'");
  ParseDirectives(function);
  ParseStatements(function.body);
  Finish(&function);
}

void Parser::ParseDirectives(ast::Function& function) {
  std::optional<Position> octal_escape;
  while (At(kString) && !builder_.failed()) {
    const Position begin = token().begin;
    const bool says_use_strict = token().text == u"use strict" && !token().has_escape;
    const bool is_legacy = token().is_legacy;
    Node* statement = function.body.emplace_back(ParseStatement(Place::kList));
    const auto* directive = statement->As<ast::ExpressionStatement>();
    if (directive == nullptr || directive->expression->kind != ast::Kind::kString) return;
    if (is_legacy && !octal_escape) octal_escape = begin;
    if (!says_use_strict) continue;
    if (!HasSimpleParameters(function)) {
      Fail(begin, "\"use strict\" is not allowed after default, rest or pattern parameters");
    }
    if (std::exchange(context_.is_strict, true)) continue;
    // What came before was read as sloppy code.
    function.is_strict = true;
    if (octal_escape) Fail(*octal_escape, kOctalEscapeMessage);
    ForEachParameterName(function, [this](const ast::Identifier& name) { CheckStrictName(name); });
  }
}

// For a declared name that was read before its function could say "use strict".
void Parser::CheckStrictName(const ast::Identifier& name) {
  if (!context_.is_strict) return;
  CheckStrictTarget(name.name, name.begin);
  if (Lexer::IsStrictReserved(name.name)) {
    builder_.FailAbout(name.begin, name.name, kStrictReservedComplaint);
  }
}

ast::Class* Parser::ParseClass(bool needs_name) {
  const Builder::Nesting nesting(builder_, token().begin);
  const bool was_strict = std::exchange(context_.is_strict, true);
  auto* node = Take<ast::Class>();
  if (needs_name || (!At(kExtends) && !At(kLeftBrace))) {
    node->name = ParseName();
    CheckStrictTarget(node->name->name, node->name->begin);
  }
  if (Accept(kExtends)) {
    const LiteralError outer = std::exchange(literal_error_, {});
    node->heritage = ParseChain();
    ReportLiteralError();
    literal_error_ = outer;
  }
  Expect(kLeftBrace, "'{'");
  while (Before(kRightBrace)) {
    if (!Accept(kSemicolon)) ParseClassMember(*node);
  }
  Expect(kRightBrace, "'}'");
  if (node->constructor == nullptr) {
    node->constructor = StartFunction(ConstructorKind(*node), node->begin);
    node->constructor->is_default_constructor = node->heritage != nullptr;
  }
  for (ast::Function* function : {node->constructor, node->instance_fields, node->static_fields}) {
    if (function != nullptr) Finish(function)->begin = node->begin;
  }
  context_.is_strict = was_strict;
  return Finish(node);
}

// Whether `static` is here, and is not a member's own name.
bool Parser::AtStaticModifier() {
  if (!AtWord(builder_.names.static_)) return false;
  const TokenKind next = lexer_.Peek().kind;
  return next != kLeftParen && next != kAssign && next != kSemicolon && next != kRightBrace;
}

void Parser::ParseClassMember(ast::Class& owner) {
  ast::Property member = {.is_static = AtStaticModifier()};
  if (member.is_static) Advance();
  const Position begin = token().begin;
  if (member.is_static && At(kLeftBrace)) {
    member.form = Form::kStaticBlock;
    ParseField(owner, member);
    return;
  }
  ParseMemberHead(member);
  const auto is_named = [&](ast::Text name) {
    return !member.is_computed && IsString(member.key, name);
  };
  if (member.is_static && is_named(builder_.names.prototype)) {
    Fail(member.key->begin, "a static member cannot be named 'prototype'");
  }
  if (member.form == Form::kValue) {
    if (is_named(builder_.names.constructor)) Fail(begin, "a field cannot be named 'constructor'");
    member.form = Form::kField;
    ParseField(owner, member);
  } else if (!member.is_static && is_named(builder_.names.constructor)) {
    if (member.form != Form::kMethod) Fail(begin, "a constructor cannot be an accessor");
    if (owner.constructor != nullptr) Fail(begin, "a class cannot have two constructors");
    owner.constructor = ParseMethod(member.form, ConstructorKind(owner), begin);
  } else {
    member.value = ParseMethod(member.form, FunctionKind::kMethod, begin);
    owner.members.push_back(member);
  }
}

// What follows a field's key, or the `static` of a block.
void Parser::ParseField(ast::Class& owner, const ast::Property& member) {
  const Context outer = std::exchange(context_, ContextOf(FunctionKind::kMethod));
  context_.allows_arguments = context_.allows_return = false;
  ast::Field field = {.key = member.key};
  if (member.form == Form::kStaticBlock) {
    context_.allows_await_as_name = false;
    ast::Function* block = StartFunction(FunctionKind::kMethod, token().begin);
    ParseBody(*block);
    field.initialiser = block;
  } else {
    if (member.is_computed) {
      field.key =
          builder_.NewIdentifier(builder_.names.field_key, field.key->begin, field.key->end);
    }
    if (Accept(kAssign)) field.initialiser = ParseAssignment();
    ExpectSemicolon();
  }
  context_ = outer;
  ast::Function*& method = member.is_static ? owner.static_fields : owner.instance_fields;
  if (method == nullptr) method = StartFunction(FunctionKind::kMethod, owner.begin);
  method->fields.push_back(field);
  owner.members.push_back(member);
}

}  // namespace morphic::js::syntax
