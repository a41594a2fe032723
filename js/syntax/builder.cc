#include "morphic/js/syntax/builder.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "unicode/unistr.h"

namespace morphic::js::syntax {

void Builder::Adopt(ast::Node* node) { script_.nodes.emplace_back(node); }

ast::Identifier* Builder::NewIdentifier(ast::Text name, Position begin, Position end) {
  auto* identifier = New<ast::Identifier>(begin, end);
  identifier->name = name;
  return identifier;
}

ast::Text Builder::Intern(const std::u16string& text) { return *script_.texts.insert(text).first; }

void Builder::Fail(Position position, std::string_view message, bool is_unfinished) {
  if (!failed()) error_ = SyntaxError{std::string(message), position, is_unfinished};
}

void Builder::FailAbout(Position position, ast::Text name, std::string_view complaint) {
  std::string message = "'";
  icu::UnicodeString(name.data(), static_cast<int32_t>(name.size())).toUTF8String(message);
  Fail(position, message.append("' ").append(complaint));
}

void Builder::FailUnsupported(Position position, std::string_view features) {
  Fail(position, std::string(features) + " are not supported by morphic-js");
}

void Builder::FailTooDeep(Position position) {
  Fail(position, absl::StrCat("the code is nested more than ", ast::kMaxNesting, " levels deep"));
}

bool HasSimpleParameters(const ast::Function& function) {
  return function.rest == nullptr &&
         std::ranges::all_of(function.parameters, [](const ast::Binding& parameter) {
           return parameter.target->kind == ast::Kind::kIdentifier && !parameter.initialiser;
         });
}

}  // namespace morphic::js::syntax
