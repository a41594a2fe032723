// Space, comments, punctuation and words.

#include "morphic/js/syntax/lexer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "unicode/uchar.h"
#include "unicode/utf16.h"
#include "unicode/utf8.h"

namespace morphic::js::syntax {
namespace {

using enum TokenKind;
using Op = ast::Operator;

// clang-format off
constexpr std::pair<std::string_view, TokenKind> kKeywords[] = {
    {"break", kBreak}, {"case", kCase}, {"catch", kCatch}, {"class", kClass}, {"const", kConst},
    {"continue", kContinue}, {"debugger", kDebugger}, {"default", kDefault}, {"delete", kDelete},
    {"do", kDo}, {"else", kElse}, {"enum", kReserved}, {"export", kExport}, {"extends", kExtends},
    {"false", kFalse}, {"finally", kFinally}, {"for", kFor}, {"function", kFunction}, {"if", kIf},
    {"import", kImport}, {"in", kIn}, {"instanceof", kInstanceOf}, {"new", kNew}, {"null", kNull},
    {"return", kReturn}, {"super", kSuper}, {"switch", kSwitch}, {"this", kThis},
    {"throw", kThrow}, {"true", kTrue}, {"try", kTry}, {"typeof", kTypeOf}, {"var", kVar},
    {"void", kVoid}, {"while", kWhile}, {"with", kWith},
    {"implements", kStrictReserved}, {"interface", kStrictReserved}, {"let", kStrictReserved},
    {"package", kStrictReserved}, {"private", kStrictReserved}, {"protected", kStrictReserved},
    {"public", kStrictReserved}, {"static", kStrictReserved}, {"yield", kStrictReserved},
};
// clang-format on

constexpr auto kIsAsciiNamePart = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c) {
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '$' || c == '_';
  }
  return table;
}();

TokenKind KindOfWord(ast::Text word) {
  for (const auto& [spelling, kind] : kKeywords) {
    if (std::ranges::equal(spelling, word)) return kind;
  }
  return kName;
}

// By its number, unless it is sure to be visible.
std::string Describe(int32_t c) {
  return c > ' ' && c <= '~' ? absl::StrFormat("'%c'", c) : absl::StrFormat("U+%04X", c);
}

}  // namespace

Lexer::Lexer(const Source& source, Builder& builder)
    : builder_(builder),
      start_(source.text().data()),
      end_(start_ + source.text().size()),
      cursor_(start_) {
  for (const auto& [spelling, kind] : kKeywords) {
    words_[{spelling.data(), spelling.size()}] = {
        builder_.Intern({spelling.begin(), spelling.end()}), kind};
  }
  Skip(kByteOrderMark);
  if (Skip("#!")) SkipLine();
  Advance();
}

bool Lexer::IsStrictReserved(ast::Text name) { return KindOfWord(name) == kStrictReserved; }

bool Lexer::IsNameStart(CodePoint c) {
  if (c < 0x80) return IsNamePart(c) && !absl::ascii_isdigit(c);
  return u_hasBinaryProperty(c, UCHAR_ID_START);
}

bool Lexer::IsNamePart(CodePoint c) {
  if (c < 0x80) return c >= 0 && kIsAsciiNamePart[c];
  return c == u'\u200C' || c == u'\u200D' || u_hasBinaryProperty(c, UCHAR_ID_CONTINUE);
}

Lexer::CodePoint Lexer::TakeMultibyte() {
  const auto available = static_cast<int32_t>(std::min<ptrdiff_t>(end_ - cursor_, U8_MAX_LENGTH));
  int32_t length = 0;
  CodePoint c = 0;
  U8_NEXT(cursor_, length, available, c);  // NOLINT(bugprone-inc-dec-in-conditions)
  if (c < 0) builder_.Fail(Here(), "the text is not valid UTF-8");
  cursor_ += length;
  return std::max(c, 0);
}

void Lexer::Append(CodePoint c) {
  if (U_IS_BMP(c)) {
    text_.push_back(static_cast<char16_t>(c));
  } else {
    text_.append({U16_LEAD(c), U16_TRAIL(c)});
  }
}

void Lexer::Advance() {
  // The previous token's end is 0 only at the start of the text, which begins a line.
  token_ = Token{.follows_newline = token_.end == 0, .text = {}};
  if (builder_.failed()) cursor_ = end_;
  SkipSpace();
  token_.begin = Here();
  Finish(Scan());
}

void Lexer::Finish(TokenKind kind) {
  token_.kind = builder_.failed() ? kEnd : kind;
  token_.end = Here();
}

Token Lexer::Peek() {
  const Token current = token_;
  Advance();
  cursor_ = start_ + current.end;
  return std::exchange(token_, current);
}

void Lexer::SkipSpace() {
  while (true) {
    switch (*cursor_) {
      case '\n':
      case '\r':
        token_.follows_newline = true;
        [[fallthrough]];
      case ' ':
      case '\t':
      case '\v':
      case '\f':
        ++cursor_;
        break;
      case '/':
        if (cursor_[1] == '/') {
          SkipLine();
        } else if (cursor_[1] == '*') {
          SkipBlockComment();
        } else {
          return;
        }
        break;
      case '<':
      case '-':
        // The comments of HTML, which scripts have too.
        if (!Skip("<!--") && !(token_.follows_newline && Skip("-->"))) return;
        SkipLine();
        break;
      default: {
        if (U8_IS_SINGLE(*cursor_)) return;
        const CodePoint c = Look();
        if (IsNewline(c)) {
          token_.follows_newline = true;
        } else if (c != u'\uFEFF' && u_charType(c) != U_SPACE_SEPARATOR) {
          return;
        }
        Take();
      }
    }
  }
}

void Lexer::SkipLine() {
  while (!AtEnd()) {
    if (IsNewline(Take())) break;
  }
  token_.follows_newline = true;
}

void Lexer::SkipBlockComment() {
  const Position begin = Here();
  cursor_ += 2;
  while (!AtEnd()) {
    const CodePoint c = Take();
    if (c == '*' && Skip('/')) return;
    if (IsNewline(c)) token_.follows_newline = true;
  }
  builder_.Fail(begin, "the comment is not closed", /*is_unfinished=*/true);
}

TokenKind Lexer::Operator(TokenKind kind, Op op) {
  token_.op = op;
  return kind;
}

TokenKind Lexer::InfixOrAssignment(Op op) {
  return Operator(Skip('=') ? kCompoundAssign : kInfix, op);
}

TokenKind Lexer::Scan() {
  if (AtEnd()) return kEnd;
  const char first = *cursor_;
  if (absl::ascii_isdigit(first) || (first == '.' && absl::ascii_isdigit(cursor_[1]))) {
    return ScanNumber();
  }
  ++cursor_;
  // clang-format off
  switch (first) {
    case '(': return kLeftParen;
    case ')': return kRightParen;
    case '[': return kLeftBracket;
    case ']': return kRightBracket;
    case '{': return kLeftBrace;
    case '}': return kRightBrace;
    case ',': return kComma;
    case ';': return kSemicolon;
    case ':': return kColon;
    case '.': return Skip("..") ? kEllipsis : kDot;
    case '"': case '\'': return ScanString(first);
    case '`': return ScanTemplate();
    case '~': return Operator(kPrefix, Op::kBitNot);
    case '+': return Skip('+') ? kIncrement : InfixOrAssignment(Op::kAdd);
    case '-': return Skip('-') ? kDecrement : InfixOrAssignment(Op::kSubtract);
    case '*': return InfixOrAssignment(Skip('*') ? Op::kPower : Op::kMultiply);
    case '/': return InfixOrAssignment(Op::kDivide);
    case '%': return InfixOrAssignment(Op::kRemainder);
    case '^': return InfixOrAssignment(Op::kBitXor);
    case '&': return InfixOrAssignment(Skip('&') ? Op::kAnd : Op::kBitAnd);
    case '|': return InfixOrAssignment(Skip('|') ? Op::kOr : Op::kBitOr);
    case '?':
      if (Skip('?')) return InfixOrAssignment(Op::kCoalesce);
      // `a?.5:b` is a conditional.
      return *cursor_ == '.' && !absl::ascii_isdigit(cursor_[1]) && Skip('.') ? kQuestionDot
                                                                              : kQuestion;
    case '=':
      if (Skip('=')) return Operator(kInfix, Skip('=') ? Op::kStrictEqual : Op::kEqual);
      return Skip('>') ? kArrow : kAssign;
    case '!':
      if (Skip('=')) return Operator(kInfix, Skip('=') ? Op::kStrictNotEqual : Op::kNotEqual);
      return Operator(kPrefix, Op::kNot);
    case '<':
      if (Skip('<')) return InfixOrAssignment(Op::kShiftLeft);
      return Operator(kInfix, Skip('=') ? Op::kLessOrEqual : Op::kLess);
    case '>':
      if (Skip('>')) return InfixOrAssignment(Skip('>') ? Op::kShiftRightUnsigned : Op::kShiftRight);
      return Operator(kInfix, Skip('=') ? Op::kGreaterOrEqual : Op::kGreater);
    // clang-format on
    case '#':
    case '@':
      if (!IsNameStart(Look()) && *cursor_ != '\\' && !(first == '@' && *cursor_ == '(')) break;
      builder_.FailUnsupported(token_.begin, first == '#' ? "private names" : "decorators");
      return kEnd;
    default:
      break;
  }
  --cursor_;
  return ScanWord();
}

TokenKind Lexer::ScanWord() {
  const char* const begin = cursor_;
  const char* end = begin;
  while (kIsAsciiNamePart[static_cast<uint8_t>(*end)]) ++end;
  if (end == begin || *end == '\\' || !U8_IS_SINGLE(*end)) return ScanUnusualWord();
  cursor_ = end;
  const Word& word = InternAscii(begin);
  token_.text = word.text;
  return word.kind;
}

// One that has an escape, or has or touches a character beyond ASCII.
TokenKind Lexer::ScanUnusualWord() {
  text_.clear();
  while (true) {
    const Position position = Here();
    const bool is_escape = Skip('\\');
    const CodePoint c = !is_escape ? Look() : Skip('u') ? ScanUnicodeEscape() : kInvalid;
    if (!(text_.empty() ? IsNameStart(c) : IsNamePart(c))) {
      if (is_escape) builder_.Fail(position, "invalid escape in a name");
      if (text_.empty()) builder_.Fail(position, "unexpected character " + Describe(c));
      break;
    }
    if (!is_escape) Take();
    token_.has_escape |= is_escape;
    Append(c);
  }
  token_.text = builder_.Intern(text_);
  const TokenKind kind = KindOfWord(token_.text);
  return token_.has_escape && kind > kReserved ? kReserved : kind;
}

// Of the text from `begin` to the cursor.
const Lexer::Word& Lexer::InternAscii(const char* begin) {
  const auto [entry, is_new] = words_.try_emplace(absl::string_view(begin, cursor_ - begin));
  if (is_new) entry->second.text = builder_.Intern({begin, cursor_});
  return entry->second;
}

}  // namespace morphic::js::syntax
