// What the lexer, the parser and the resolver share: the Script that they build, and the first
// error. Nothing unwinds after an error. The lexer gives only kEnd from then on, so that every loop
// of the parser ends, and the tree is thrown away.

#ifndef MORPHIC_JS_SYNTAX_BUILDER_H_
#define MORPHIC_JS_SYNTAX_BUILDER_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "morphic/js/syntax/ast.h"
#include "morphic/js/syntax/script.h"

namespace morphic::js::syntax {

class Builder {
  // These come first, because `names` needs them.
  Script& script_;
  std::optional<SyntaxError> error_;
  int depth_ = 0;

 public:
  // One level of recursion, for as long as it lives. Past kMaxNesting, it is an error.
  class Nesting {
   public:
    Nesting(Builder& builder, Position position) : builder_(builder) {
      if (++builder_.depth_ > ast::kMaxNesting) builder_.FailTooDeep(position);
    }
    Nesting(const Nesting&) = delete;
    ~Nesting() { --builder_.depth_; }

   private:
    Builder& builder_;
  };

  // The names that have a meaning of their own, and those of implicit variables.
  struct Names {
    Builder& builder;
    ast::Text apply = builder.Intern(u"apply");
    ast::Text arguments = builder.Intern(u"arguments");
    ast::Text async = builder.Intern(u"async");
    ast::Text await = builder.Intern(u"await");
    ast::Text constructor = builder.Intern(u"constructor");
    ast::Text eval = builder.Intern(u"eval");
    ast::Text get = builder.Intern(u"get");
    ast::Text length = builder.Intern(u"length");
    ast::Text let = builder.Intern(u"let");
    ast::Text of = builder.Intern(u"of");
    ast::Text prototype = builder.Intern(u"prototype");
    ast::Text set = builder.Intern(u"set");
    ast::Text target = builder.Intern(u"target");
    ast::Text proto = builder.Intern(u"__proto__");
    ast::Text static_ = builder.Intern(u"static");
    ast::Text this_ = builder.Intern(u"this");
    ast::Text new_target = builder.Intern(u"new.target");
    ast::Text field_key = builder.Intern(u"<field key>");
    ast::Text fields = builder.Intern(u"<fields>");
    ast::Text home = builder.Intern(u"<home>");
    ast::Text self = builder.Intern(u"<constructor>");
  };

  explicit Builder(Script& script) : script_(script) {}

  Script& script() { return script_; }
  bool failed() const { return error_.has_value(); }
  const SyntaxError& error() const { return *error_; }

  template <typename T>
  T* New(Position begin, Position end) {
    T* node = new (script_.arena.allocate(sizeof(T), alignof(T))) T;
    Adopt(node);
    node->begin = begin;
    node->end = end;
    return node;
  }
  ast::Identifier* NewIdentifier(ast::Text name, Position begin, Position end);
  ast::Text Intern(const std::u16string& text);

  // These are out of line, which keeps strings out of the frames of recursive functions.
  void Fail(Position position, std::string_view message, bool is_unfinished = false);
  // "'name' complaint"
  void FailAbout(Position position, ast::Text name, std::string_view complaint);
  // `features` is a plural.
  void FailUnsupported(Position position, std::string_view features);

  const Names names{*this};

 private:
  void Adopt(ast::Node* node);
  void FailTooDeep(Position position);
};

inline bool Same(ast::Text a, ast::Text b) { return a.data() == b.data(); }

inline bool IsString(const ast::Node* node, ast::Text text) {
  const auto* string = node->As<ast::String>();
  return string != nullptr && Same(string->value, text);
}

// Calls `visit` for each place that `target` writes to: itself, or the leaves of its pattern.
template <typename Visitor>
void ForEachLeaf(ast::Node* target, const Visitor& visit) {
  if (target == nullptr) return;
  if (auto* array = target->As<ast::ArrayPattern>()) {
    for (const ast::Binding& element : array->elements) ForEachLeaf(element.target, visit);
    ForEachLeaf(array->rest, visit);
  } else if (auto* object = target->As<ast::ObjectPattern>()) {
    for (const auto& entry : object->entries) ForEachLeaf(entry.binding.target, visit);
    ForEachLeaf(object->rest, visit);
  } else {
    visit(*target);
  }
}

template <typename Visitor>
void ForEachName(ast::Node* target, const Visitor& visit) {
  ForEachLeaf(target, [&](ast::Node& leaf) {
    if (auto* name = leaf.As<ast::Identifier>()) visit(*name);
  });
}

template <typename Visitor>
void ForEachParameterName(const ast::Function& function, const Visitor& visit) {
  for (const ast::Binding& parameter : function.parameters) ForEachName(parameter.target, visit);
  ForEachName(function.rest, visit);
}

// They are plain names: no default, no pattern and no rest.
bool HasSimpleParameters(const ast::Function& function);

}  // namespace morphic::js::syntax

#endif  // MORPHIC_JS_SYNTAX_BUILDER_H_
