#ifndef MORPHIC_JS_SYNTAX_TOKEN_H_
#define MORPHIC_JS_SYNTAX_TOKEN_H_

#include <cstdint>

#include "morphic/js/syntax/ast.h"

namespace morphic::js::syntax {

// clang-format off
enum class TokenKind : uint8_t {
  kEnd, kNumber, kString,
  kTemplateHead,  // Up to and with `${`.
  kTemplateTail,  // Up to and with the closing backquote.

  kLeftParen, kRightParen, kLeftBracket, kRightBracket, kLeftBrace, kRightBrace,
  kComma, kSemicolon, kColon, kDot, kEllipsis, kQuestion, kQuestionDot, kArrow,
  kAssign, kIncrement, kDecrement,
  kInfix, kPrefix, kCompoundAssign,  // The token's `op` says which. `+` and `-` are kInfix.

  // The rest are words, any of which can name a property.
  kName,
  kStrictReserved,  // A name in sloppy code.
  kReserved,        // `enum`, or a keyword that is written with an escape.
  kBreak, kCase, kCatch, kClass, kConst, kContinue, kDebugger, kDefault, kDelete, kDo, kElse,
  kExport, kExtends, kFalse, kFinally, kFor, kFunction, kIf, kImport, kIn, kInstanceOf, kNew, kNull,
  kReturn, kSuper, kSwitch, kThis, kThrow, kTrue, kTry, kTypeOf, kVar, kVoid, kWhile, kWith,
};
// clang-format on

struct Token {
  bool IsWord() const { return kind >= TokenKind::kName; }
  bool IsName() const { return kind == TokenKind::kName || kind == TokenKind::kStrictReserved; }

  TokenKind kind = TokenKind::kEnd;
  ast::Operator op = ast::Operator::kAdd;
  bool follows_newline = false;
  bool has_escape = false;
  // A number with a leading zero, or an escape such as \1. Strict code and templates have neither.
  bool is_legacy = false;
  bool has_invalid_escape = false;  // Only a tagged template may.
  Position begin = 0;
  Position end = 0;
  ast::Text text;  // Of a word, a string or a template.
  double number = 0;
};

}  // namespace morphic::js::syntax

#endif  // MORPHIC_JS_SYNTAX_TOKEN_H_
