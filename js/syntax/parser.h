// A recursive-descent parser that never backtracks. What may be a pattern or an arrow's parameters
// is read as an expression, and rewritten when `=` or `=>` follows.
//
// It reports every early error but a name that is declared twice, which the resolver finds. No
// Parse function returns null, even after an error.

#ifndef MORPHIC_JS_SYNTAX_PARSER_H_
#define MORPHIC_JS_SYNTAX_PARSER_H_

#include <optional>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "morphic/js/syntax/ast.h"
#include "morphic/js/syntax/builder.h"
#include "morphic/js/syntax/lexer.h"

namespace morphic::js::syntax {

class Parser {
 public:
  Parser(const Source& source, Builder& builder) : builder_(builder), lexer_(source, builder) {}

  ast::Function* ParseScript();

 private:
  using Node = ast::Node;

  // Whether `in` is an operator. It is not in the first part of a `for`.
  enum class In : bool { kEnds, kIsOperator };
  // Where a statement stands, which decides whether it may be a declaration.
  enum class Place : uint8_t { kList, kLabelInList, kBody };

  // What the enclosing code allows.
  struct Context {
    bool is_strict = false;
    bool allows_return = false;
    bool allows_new_target = false;
    bool allows_super_member = false;
    bool allows_super_call = false;
    bool allows_arguments = true;
    bool allows_await_as_name = true;
    uint32_t first_label = 0;  // Earlier ones are an outer function's.
    const Node* break_target = nullptr;
    const Node* continue_target = nullptr;
  };

  struct Label {
    ast::Text name;
    const Node* statement;
    Position body_begin;
    const Node* loop = nullptr;
  };

  // An error, unless the literal in which it stands proves to be a pattern.
  struct LiteralError {
    Position position = 0;
    const char* message = nullptr;
  };

  static constexpr char kStrictReservedComplaint[] = "is a reserved word in strict code";
  static constexpr char kOctalEscapeMessage[] = "strict code cannot have an octal escape";

  // parser.cc

  const Token& token() const { return lexer_.token(); }
  bool At(TokenKind kind) const { return token().kind == kind; }
  bool AtInfix(ast::Operator op) const { return At(TokenKind::kInfix) && token().op == op; }
  bool AtWord(ast::Text word) const {
    return token().IsName() && Same(token().text, word) && !token().has_escape;
  }
  bool AtTemplate() const { return At(TokenKind::kTemplateHead) || At(TokenKind::kTemplateTail); }
  // Whether a list that `closer` ends goes on.
  bool Before(TokenKind closer) const { return !At(closer) && !builder_.failed(); }
  void Advance() {
    previous_end_ = token().end;
    lexer_.Advance();
  }
  bool Accept(TokenKind kind) {
    if (!At(kind)) return false;
    Advance();
    return true;
  }
  void Expect(TokenKind kind, const char* expected) {
    if (!Accept(kind)) FailExpected(expected);
  }
  bool AtStatementEnd() const;
  void ExpectSemicolon();
  void FailExpected(std::string_view expected);
  void Fail(Position position, std::string_view message) { builder_.Fail(position, message); }

  // A node that begins at `begin`, or else at the current token.
  template <typename T>
  T* Start(Position begin) {
    return builder_.New<T>(begin, token().end);
  }
  template <typename T>
  T* Start() {
    return Start<T>(token().begin);
  }
  // Ends it with the last token that was consumed.
  template <typename T>
  T* Finish(T* node) {
    node->end = previous_end_;
    return node;
  }
  // Consumes the current token as a node.
  template <typename T>
  T* Take() {
    T* node = Start<T>();
    Advance();
    return node;
  }

  // parse_expressions.cc
  Node* ParseExpression(In in = In::kIsOperator);
  Node* ParseSequenceAfter(Node* first, Position begin, In in);
  Node* ParseAssignment(In in = In::kIsOperator);
  Node* ParseAssignmentOrPattern(In in = In::kIsOperator);
  Node* ParseAssignmentTo(Node* target, Position begin, In in);
  Node* ParseConditionalAfter(Node* test, Position begin, In in);
  Node* ParseBinary(int min_precedence, In in);
  Node* Combine(Node* left, ast::Operator op, Position position, Node* right, Position begin);
  Node* ParseUnary();
  ast::Update* ParseUpdateOperator(Position begin);
  Node* FinishUpdate(ast::Update* update, Node* target);
  Node* ParseChain();
  Node* ParseNew();
  Node* ParseSuper();
  Node* ParseMember(Node* object, Position begin, bool is_optional);
  Node* ParseMemberKey(bool is_optional);
  Node* ParseCall(Node* callee, Position begin, bool is_optional);
  void ParseArguments(ast::Nodes& arguments);
  Node* ParseElement(bool may_be_pattern);

  // parse_primaries.cc
  Node* ParsePrimary();
  Node* ParseReference();
  ast::Identifier* ParseName();
  void CheckName(const Token& name);
  Node* ParseLiteral();
  Node* ParseParenthesised();
  Node* ParseTemplate();
  Node* ParseTaggedTemplate(Node* tag, Position begin);
  bool ParseSubstitution(ast::Nodes& substitutions);
  Node* ParseArray();
  Node* ParseObject();
  void ParseObjectMember(ast::Property& property);
  void ParseShorthand(ast::Property& property, const Token& name);
  void ParseMemberHead(ast::Property& property);
  void ParseKey(ast::Property& property);

  // parse_patterns.cc
  Node* ParseBindingTarget();
  ast::Binding ParseBinding(In in = In::kIsOperator);
  Node* ToTarget(Node* expression);
  Node* ToArrayPattern(const ast::Array& array);
  Node* ToObjectPattern(const ast::Object& object);
  Node* ToRest(Node* operand, const Node& list, bool is_last);
  ast::Binding ToBinding(Node* element);
  ast::Function* ToArrowHead(const ast::Sequence& list);
  bool IsVariable(const Node& node) const;
  void CheckSimpleTarget(const Node& target);
  void CheckDeclares(Node* target);
  void CheckStrictTarget(ast::Text name, Position position);
  void DeferLiteralError(Position position, const char* message);
  void ReportLiteralError() {
    if (literal_error_.message != nullptr) Fail(literal_error_.position, literal_error_.message);
  }

  // parse_functions.cc
  Context ContextOf(ast::FunctionKind kind) const;
  ast::Function* StartFunction(ast::FunctionKind kind, Position begin);
  ast::Function* ParseFunction(ast::FunctionDeclaration* declaration);
  ast::Function* ParseMethod(ast::Property::Form form, ast::FunctionKind kind, Position begin);
  Node* ParseArrow(Node* head, In in);
  void ParseParametersAndBody(ast::Function& function);
  void ParseBody(ast::Function& function);
  void ParseDirectives(ast::Function& function);
  void CheckStrictName(const ast::Identifier& name);
  ast::Class* ParseClass(bool needs_name);
  bool AtStaticModifier();
  void ParseClassMember(ast::Class& owner);
  void ParseField(ast::Class& owner, const ast::Property& member);

  // parse_statements.cc
  void ParseStatements(ast::Nodes& statements);
  Node* ParseStatement(Place place);
  Node* ParseExpressionOrLabelled(Place place);
  const Label* FindLabel(ast::Text name) const;
  Node* ParseLabelled(const ast::Identifier& name, Place place);
  ast::Block* ParseBlock();
  bool AtDeclaration(Place place);
  ast::Declaration* ParseDeclaration(In in);
  void CheckInitialisers(const ast::Declaration& declaration);
  Node* ParseFunctionDeclaration();
  Node* ParseClassDeclaration();
  Node* ParseJump();
  Node* ParseReturn();
  Node* ParseThrow();
  Node* ParseTry();

  // parse_control.cc
  Node* ParseCondition();
  Node* ParseIf();
  Node* ParseBranch();
  Node* ParseSwitch();
  Node* ParseWhile();
  Node* ParseDoWhile();
  Node* ParseFor();
  bool AtInOrOf() const { return At(TokenKind::kIn) || AtWord(builder_.names.of); }
  Node* ParseLoopAfter(Node* initialiser, Position begin);
  Node* ParseForEachAfter(Node* head, Position begin);
  Node* ParseLoopBody(const Node& loop);

  Builder& builder_;
  Lexer lexer_;
  Position previous_end_ = 0;
  Context context_;
  std::vector<Label> labels_;
  LiteralError literal_error_;
  // The arrow whose parameters have just been read.
  ast::Function* arrow_head_ = nullptr;
  // The lists that end with a spread and a comma, as a pattern cannot.
  absl::flat_hash_set<const Node*> commas_after_spread_;
};

}  // namespace morphic::js::syntax

#endif  // MORPHIC_JS_SYNTAX_PARSER_H_
