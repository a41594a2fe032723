#include "morphic/js/syntax/parser.h"

#include <limits>
#include <memory>
#include <string>

#include "morphic/js/syntax/resolver.h"
#include "morphic/js/syntax/script.h"

namespace morphic::js {

std::variant<std::unique_ptr<Script>, SyntaxError> Parse(const Source& source) {
  if (source.text().size() > std::numeric_limits<int32_t>::max()) {
    return SyntaxError{.message = "the script is larger than 2 GiB"};
  }
  auto script = std::make_unique<Script>();
  syntax::Builder builder(*script);
  script->top_level = syntax::Parser(source, builder).ParseScript();
  if (!builder.failed()) syntax::Resolver(builder).ResolveScript();
  if (builder.failed()) return builder.error();
  return script;
}

namespace syntax {

using enum TokenKind;

ast::Function* Parser::ParseScript() {
  ast::Function* script = StartFunction(ast::FunctionKind::kScript, 0);
  ParseDirectives(*script);
  while (Before(kEnd)) script->body.push_back(ParseStatement(Place::kList));
  script->end = token().end;
  return script;
}

// A semicolon is here, or may be inserted.
bool Parser::AtStatementEnd() const {
  return At(kSemicolon) || At(kRightBrace) || At(kEnd) || token().follows_newline;
}

void Parser::ExpectSemicolon() {
  if (!Accept(kSemicolon) && !AtStatementEnd()) FailExpected("';'");
}

void Parser::FailExpected(std::string_view expected) {
  if (builder_.failed()) return;
  std::string message = "expected ";
  message.append(expected).append(" but found ");
  if (At(kEnd)) {
    message += "the end of the text";
  } else if (At(kString)) {
    message += "a string";
  } else if (AtTemplate()) {
    message += "a template";
  } else {
    message.append("'").append(lexer_.Spelling(token())).append("'");
  }
  builder_.Fail(token().begin, message, /*is_unfinished=*/At(kEnd));
}

}  // namespace syntax
}  // namespace morphic::js
