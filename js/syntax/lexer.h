// Makes one token at a time. Only the parser knows whether `/` begins a regular expression and
// whether `}` resumes a template, so it asks for those to be scanned again.

#ifndef MORPHIC_JS_SYNTAX_LEXER_H_
#define MORPHIC_JS_SYNTAX_LEXER_H_

#include <string>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "morphic/js/syntax/builder.h"
#include "morphic/js/syntax/source.h"
#include "morphic/js/syntax/token.h"

namespace morphic::js::syntax {

class Lexer {
 public:
  Lexer(const Source& source, Builder& builder);

  const Token& token() const { return token_; }
  std::string_view Spelling(const Token& token) const {
    return {start_ + token.begin, token.end - token.begin};
  }

  void Advance();
  // The token after the current one.
  Token Peek();
  // Each extends the current token.
  void RescanAsRegExp();
  void RescanAsTemplate();

  // The current template token's text, with its escapes as they were written.
  ast::Text RawText();
  static bool IsStrictReserved(ast::Text name);

 private:
  using CodePoint = int32_t;
  static constexpr CodePoint kInvalid = -1;

  struct Word {
    ast::Text text;
    TokenKind kind = TokenKind::kName;
  };

  static bool IsNewline(CodePoint c) {
    return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029;
  }
  static bool IsNameStart(CodePoint c);
  static bool IsNamePart(CodePoint c);

  Position Here() const { return cursor_ - start_; }
  bool AtEnd() const { return cursor_ == end_; }
  bool Skip(char c) {
    if (*cursor_ != c) return false;
    ++cursor_;
    return true;
  }
  bool Skip(std::string_view text) {
    if (!std::string_view(cursor_, end_).starts_with(text)) return false;
    cursor_ += text.size();
    return true;
  }
  // Consumes one character. At the end it stays, and gives 0.
  CodePoint Take() {
    if (static_cast<signed char>(*cursor_) > 0) return *cursor_++;
    return AtEnd() ? 0 : TakeMultibyte();
  }
  CodePoint Look() {
    const char* const before = cursor_;
    const CodePoint c = Take();
    cursor_ = before;
    return c;
  }
  CodePoint TakeMultibyte();
  void Append(CodePoint c);
  void Finish(TokenKind kind);

  // lexer.cc
  void SkipSpace();
  void SkipLine();
  void SkipBlockComment();
  TokenKind Scan();
  TokenKind Operator(TokenKind kind, ast::Operator op);
  TokenKind InfixOrAssignment(ast::Operator op);
  TokenKind ScanWord();
  TokenKind ScanUnusualWord();
  const Word& InternAscii(const char* begin);

  // lex_literals.cc
  TokenKind ScanNumber();
  double ScanDecimal();
  double ScanWithRadix(int radix);
  void ScanDigits(int radix, bool allows_separators = true);
  TokenKind ScanString(char quote);
  TokenKind ScanTemplate();
  CodePoint TakeNormalised();
  void ScanEscape();
  CodePoint ScanHex(int digits);
  CodePoint ScanUnicodeEscape();

  Builder& builder_;
  const char* const start_;
  const char* const end_;  // Points at a NUL, which ends most loops with no other check.
  const char* cursor_;
  Token token_;
  // By their spelling, so that a word or a string that comes again is not converted again.
  absl::flat_hash_map<absl::string_view, Word> words_;
  std::u16string text_;
  std::string digits_;
};

}  // namespace morphic::js::syntax

#endif  // MORPHIC_JS_SYNTAX_LEXER_H_
