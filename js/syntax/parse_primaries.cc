// Names, literals and parentheses.

#include <utility>

#include "morphic/js/syntax/parser.h"

namespace morphic::js::syntax {

using Form = ast::Property::Form;

namespace {

using enum TokenKind;
using ast::Node;

bool BeginsKey(const Token& token) {
  return token.IsWord() || token.kind == kString || token.kind == kNumber ||
         token.kind == kLeftBracket;
}

}  // namespace

Node* Parser::ParsePrimary() {
  switch (token().kind) {
    case kName:
    case kStrictReserved:
      return ParseReference();
    case kNumber:
    case kString:
      return ParseLiteral();
    case kThis: {
      auto* receiver = Take<ast::Identifier>();
      receiver->name = builder_.names.this_;
      return receiver;
    }
    case kTrue:
    case kFalse: {
      const bool value = At(kTrue);
      auto* boolean = Take<ast::Boolean>();
      boolean->value = value;
      return boolean;
    }
    case kNull:
      return Take<ast::Null>();
    case kLeftParen:
      return ParseParenthesised();
    case kLeftBracket:
      return ParseArray();
    case kLeftBrace:
      return ParseObject();
    case kTemplateHead:
    case kTemplateTail:
      return ParseTemplate();
    case kFunction:
      return ParseFunction(/*declaration=*/nullptr);
    case kClass:
      return ParseClass(/*needs_name=*/false);
    case kNew:
      return ParseNew();
    case kSuper:
      return ParseSuper();
    case kInfix:
    case kCompoundAssign:
      if (token().op != ast::Operator::kDivide) break;
      lexer_.RescanAsRegExp();
      return Take<ast::RegExp>();
    case kImport:
    case kExport:
      builder_.FailUnsupported(token().begin, "modules");
      break;
    default:
      break;
  }
  FailExpected("an expression");
  return Take<ast::Null>();
}

Node* Parser::ParseReference() {
  const bool is_async = AtWord(builder_.names.async);
  const bool is_await = AtWord(builder_.names.await);
  ast::Identifier* name = ParseName();
  if ((is_async || is_await) && !token().follows_newline) {
    // None of these could follow a variable.
    const bool has_operand = token().IsWord()
                                 ? !At(kIn) && !At(kInstanceOf) && !(is_await && AtInOrOf())
                                 : At(kNumber) || At(kString);
    if (has_operand) builder_.FailUnsupported(name->begin, "async functions");
  }
  return name;
}

ast::Identifier* Parser::ParseName() {
  if (!token().IsName()) FailExpected("a name");
  CheckName(token());
  const ast::Text text = token().text;
  auto* name = Take<ast::Identifier>();
  name->name = text;
  return name;
}

void Parser::CheckName(const Token& name) {
  if (name.kind == kStrictReserved && context_.is_strict) {
    builder_.FailAbout(name.begin, name.text, kStrictReservedComplaint);
  } else if (!context_.allows_arguments && Same(name.text, builder_.names.arguments)) {
    Fail(name.begin, "'arguments' is not allowed in a field's initialiser or a static block");
  } else if (!context_.allows_await_as_name && Same(name.text, builder_.names.await)) {
    Fail(name.begin, "'await' is a reserved word in a static block");
  }
}

// A Number, or a String for a string or a word.
Node* Parser::ParseLiteral() {
  if (token().is_legacy && context_.is_strict) {
    Fail(token().begin,
         At(kNumber) ? "a number cannot have a leading zero in strict code" : kOctalEscapeMessage);
  }
  if (At(kNumber)) {
    const double value = token().number;
    auto* number = Take<ast::Number>();
    number->value = value;
    return number;
  }
  const ast::Text value = token().text;
  auto* string = Take<ast::String>();
  string->value = value;
  return string;
}

// An expression in parentheses or, before `=>`, an arrow that has only its parameters.
Node* Parser::ParseParenthesised() {
  auto* list = Take<ast::Sequence>();
  ast::Nodes& elements = list->expressions;
  const LiteralError outer = std::exchange(literal_error_, {});
  bool has_spread = false;
  bool lacks_last_element = true;
  while (Before(kRightParen)) {
    has_spread |= At(kEllipsis);
    elements.push_back(ParseElement(/*may_be_pattern=*/true));
    lacks_last_element = Accept(kComma);
    if (!lacks_last_element) break;
  }
  if (has_spread && lacks_last_element) commas_after_spread_.insert(list);
  Expect(kRightParen, "')'");
  Node* result = Finish(list);
  if (At(kArrow)) {
    result = arrow_head_ = ToArrowHead(*list);
  } else {
    if (has_spread || lacks_last_element) FailExpected("'=>' after the parameters");
    ReportLiteralError();
    if (elements.size() == 1) result = elements.front();
    result->is_parenthesised = true;
  }
  literal_error_ = outer;
  return result;
}

Node* Parser::ParseTemplate() {
  auto* node = Start<ast::Template>();
  do {
    if (token().has_invalid_escape) Fail(token().begin, "invalid escape in a template");
    node->strings.push_back(token().text);
  } while (ParseSubstitution(node->substitutions));
  return Finish(node);
}

Node* Parser::ParseTaggedTemplate(Node* tag, Position begin) {
  auto* call = Start<ast::Call>(begin);
  auto* strings = Start<ast::TemplateStrings>();
  call->callee = tag;
  call->arguments.push_back(strings);
  do {
    strings->cooked.push_back(token().has_invalid_escape ? std::nullopt
                                                         : std::optional(token().text));
    strings->raw.push_back(lexer_.RawText());
  } while (ParseSubstitution(call->arguments));
  Finish(strings);
  return Finish(call);
}

// Moves from one string of a template to the next. False if there is none.
bool Parser::ParseSubstitution(ast::Nodes& substitutions) {
  if (Accept(kTemplateTail)) return false;
  Advance();
  substitutions.push_back(ParseExpression());
  if (At(kRightBrace)) {
    lexer_.RescanAsTemplate();
  } else {
    FailExpected("'}'");
  }
  return !builder_.failed();
}

Node* Parser::ParseArray() {
  auto* array = Take<ast::Array>();
  while (Before(kRightBracket)) {
    const bool is_spread = At(kEllipsis);
    array->elements.push_back(At(kComma) ? nullptr : ParseElement(/*may_be_pattern=*/true));
    if (!Accept(kComma)) break;
    if (is_spread && At(kRightBracket)) commas_after_spread_.insert(array);
  }
  Expect(kRightBracket, "',' or ']'");
  return Finish(array);
}

Node* Parser::ParseObject() {
  auto* object = Take<ast::Object>();
  bool has_prototype = false;
  while (Before(kRightBrace)) {
    const Position begin = token().begin;
    ast::Property& property = object->properties.emplace_back();
    ParseObjectMember(property);
    if (property.form == Form::kPrototype && std::exchange(has_prototype, true)) {
      DeferLiteralError(begin, "an object literal cannot set '__proto__' twice");
    }
    if (!Accept(kComma)) break;
    if (property.form == Form::kSpread && At(kRightBrace)) commas_after_spread_.insert(object);
  }
  Expect(kRightBrace, "',' or '}'");
  return Finish(object);
}

void Parser::ParseObjectMember(ast::Property& property) {
  if (Accept(kEllipsis)) {
    property.form = Form::kSpread;
    property.value = ParseAssignmentOrPattern();
    return;
  }
  const Token first = token();
  ParseMemberHead(property);
  if (property.form != Form::kValue) {
    property.value = ParseMethod(property.form, ast::FunctionKind::kMethod, first.begin);
  } else if (first.IsName() && !At(kColon)) {
    ParseShorthand(property, first);
  } else {
    Expect(kColon, "':'");
    if (!property.is_computed && IsString(property.key, builder_.names.proto)) {
      property.form = Form::kPrototype;
      property.key = nullptr;
    }
    property.value = ParseAssignmentOrPattern();
  }
}

void Parser::ParseShorthand(ast::Property& property, const Token& name) {
  CheckName(name);
  property.value = builder_.NewIdentifier(name.text, name.begin, name.end);
  if (!At(kAssign)) return;
  DeferLiteralError(token().begin, "expected ':' but found '=', which only a pattern may have");
  const LiteralError error = literal_error_;
  property.value = ParseAssignmentTo(property.value, name.begin, In::kIsOperator);
  literal_error_ = error;
}

// The key of a member of an object or a class, and what precedes it. Sets the form of a method or
// an accessor.
void Parser::ParseMemberHead(ast::Property& property) {
  const Position begin = token().begin;
  if (AtInfix(ast::Operator::kMultiply)) builder_.FailUnsupported(begin, "generators");
  const bool is_async = AtWord(builder_.names.async);
  const Form accessor = AtWord(builder_.names.get)   ? Form::kGetter
                        : AtWord(builder_.names.set) ? Form::kSetter
                                                     : Form::kValue;
  ParseKey(property);
  if (At(kLeftParen)) {
    property.form = Form::kMethod;
  } else if (accessor != Form::kValue && BeginsKey(token())) {
    property.form = accessor;
    ParseKey(property);
  } else if (is_async && !token().follows_newline &&
             (BeginsKey(token()) || AtInfix(ast::Operator::kMultiply))) {
    builder_.FailUnsupported(begin, "async functions");
  }
}

void Parser::ParseKey(ast::Property& property) {
  if (!BeginsKey(token())) FailExpected("a property name");
  property.is_computed = Accept(kLeftBracket);
  property.key = property.is_computed ? ParseAssignment() : ParseLiteral();
  if (property.is_computed) Expect(kRightBracket, "']'");
}

}  // namespace morphic::js::syntax
