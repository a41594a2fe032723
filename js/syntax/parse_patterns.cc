// Targets: rewriting literals into patterns, and checking what may be assigned or declared.

#include <utility>

#include "morphic/js/syntax/parser.h"

namespace morphic::js::syntax {

using enum TokenKind;
using ast::Node;
using Form = ast::Property::Form;

// A name or a pattern that declares names.
Node* Parser::ParseBindingTarget() {
  if (!At(kLeftBracket) && !At(kLeftBrace)) {
    ast::Identifier* name = ParseName();
    CheckStrictTarget(name->name, name->begin);
    return name;
  }
  const Builder::Nesting nesting(builder_, token().begin);
  const LiteralError outer = literal_error_;
  Node* pattern = ToTarget(ParsePrimary());
  literal_error_ = outer;
  CheckDeclares(pattern);
  return pattern;
}

ast::Binding Parser::ParseBinding(In in) {
  Node* target = ParseBindingTarget();
  return {.target = target, .initialiser = Accept(kAssign) ? ParseAssignment(in) : nullptr};
}

Node* Parser::ToTarget(Node* expression) {
  if (!expression->is_parenthesised && !builder_.failed()) {
    if (const auto* array = expression->As<ast::Array>()) return ToArrayPattern(*array);
    if (const auto* object = expression->As<ast::Object>()) return ToObjectPattern(*object);
  }
  CheckSimpleTarget(*expression);
  return expression;
}

Node* Parser::ToArrayPattern(const ast::Array& array) {
  auto* pattern = builder_.New<ast::ArrayPattern>(array.begin, array.end);
  for (Node* element : array.elements) {
    if (element == nullptr) {
      pattern->elements.emplace_back();
    } else if (const auto* spread = element->As<ast::Spread>()) {
      pattern->rest = ToRest(spread->operand, array, element == array.elements.back());
    } else {
      pattern->elements.push_back(ToBinding(element));
    }
  }
  return pattern;
}

Node* Parser::ToObjectPattern(const ast::Object& object) {
  auto* pattern = builder_.New<ast::ObjectPattern>(object.begin, object.end);
  for (const ast::Property& property : object.properties) {
    Node* key = property.key;
    if (property.form == Form::kSpread) {
      CheckSimpleTarget(*property.value);
      pattern->rest = ToRest(property.value, object, &property == &object.properties.back());
      continue;
    }
    if (property.form == Form::kPrototype) {
      auto* name = builder_.New<ast::String>(property.value->begin, property.value->begin);
      name->value = builder_.names.proto;
      key = name;
    }
    pattern->entries.push_back({key, property.is_computed, ToBinding(property.value)});
  }
  return pattern;
}

Node* Parser::ToRest(Node* operand, const Node& list, bool is_last) {
  if (!is_last || commas_after_spread_.contains(&list)) {
    Fail(operand->begin, "nothing can follow a rest element");
  }
  return ToTarget(operand);
}

ast::Binding Parser::ToBinding(Node* element) {
  const auto* assignment = element->As<ast::Assignment>();
  if (assignment == nullptr || assignment->op || assignment->is_parenthesised) {
    return {.target = ToTarget(element)};
  }
  return {.target = assignment->target, .initialiser = assignment->value};
}

ast::Function* Parser::ToArrowHead(const ast::Sequence& list) {
  ast::Function* arrow = StartFunction(ast::FunctionKind::kArrow, list.begin);
  for (Node* element : list.expressions) {
    if (const auto* spread = element->As<ast::Spread>()) {
      arrow->rest = ToRest(spread->operand, list, element == list.expressions.back());
      CheckDeclares(arrow->rest);
    } else {
      CheckDeclares(arrow->parameters.emplace_back(ToBinding(element)).target);
    }
  }
  return arrow;
}

bool Parser::IsVariable(const Node& node) const {
  const auto* identifier = node.As<ast::Identifier>();
  return identifier != nullptr && !Same(identifier->name, builder_.names.this_) &&
         !Same(identifier->name, builder_.names.new_target);
}

void Parser::CheckSimpleTarget(const Node& target) {
  if (IsVariable(target)) {
    CheckStrictTarget(target.As<ast::Identifier>()->name, target.begin);
  } else if (target.kind != ast::Kind::kMember && target.kind != ast::Kind::kSuperMember) {
    Fail(target.begin, "invalid target: expected a variable or a property");
  }
}

void Parser::CheckDeclares(Node* target) {
  ForEachLeaf(target, [this](const Node& leaf) {
    if (leaf.kind != ast::Kind::kIdentifier || leaf.is_parenthesised) {
      Fail(leaf.begin, "invalid target: expected a name to declare");
    }
  });
}

void Parser::CheckStrictTarget(ast::Text name, Position position) {
  if (context_.is_strict &&
      (Same(name, builder_.names.eval) || Same(name, builder_.names.arguments))) {
    builder_.FailAbout(position, name, "cannot be declared or assigned in strict code");
  }
}

void Parser::DeferLiteralError(Position position, const char* message) {
  if (literal_error_.message == nullptr) literal_error_ = {position, message};
}

}  // namespace morphic::js::syntax
