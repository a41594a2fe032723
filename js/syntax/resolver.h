// Scope analysis. For each function, one walk over its statements declares its variables, and a
// second over all its code resolves the uses.
//
// The second walk goes in the order of evaluation, and visits a function declaration where its
// scope is entered. So "this use comes after that initialisation" needs no positions: it holds if
// the walk has passed the initialisation.

#ifndef MORPHIC_JS_SYNTAX_RESOLVER_H_
#define MORPHIC_JS_SYNTAX_RESOLVER_H_

#include <cstdint>
#include <deque>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "morphic/js/syntax/ast.h"
#include "morphic/js/syntax/builder.h"

namespace morphic::js::syntax {

class Resolver {
 public:
  explicit Resolver(Builder& builder) : builder_(builder) {}

  void ResolveScript();

 private:
  using Node = ast::Node;
  using VariableKind = ast::VariableKind;
  struct Frame;

  // A stretch of statements that is entered only at its top. A write that a region always makes
  // comes before the rest of that region.
  using Region = uint32_t;
  static constexpr Region kNoRegion = 0;

  // What is known of a variable or a global.
  struct Symbol {
    ast::Text name;
    VariableKind kind = VariableKind::kVar;
    ast::Variable* variable = nullptr;  // Null for a global.
    Frame* frame = nullptr;             // Its owner's. Dangles once that is resolved.
    const ast::Scope* scope = nullptr;
    Symbol* shadowed = nullptr;  // What the name means outside the scope.
    uint32_t global_index = 0;
    Region written_in = kNoRegion;  // For a `var`.
    bool is_initialised = false;    // The walk has passed its initialisation.
    bool may_be_skipped = false;    // A switch can jump over its initialisation.
    bool is_plain_catch_parameter = false;
    bool is_used = false;
    bool is_assigned = false;
    bool is_captured = false;
    bool is_boxed_if_captured = false;
  };

  // An implicit variable, which is made when it is first used.
  struct Implicit {
    Frame* frame;
    ast::Scope* scope;
    const ast::Variable** variable;
    ast::Text name;
  };

  // The implicit variables that a method finds in its class or its object literal.
  struct Owner {
    Implicit home;
    const Implicit* fields = nullptr;  // For the constructor of a class that has instance fields.
  };

  // A function that is being resolved.
  struct Frame {
    ast::Function& function;
    Frame* outer;
    const Owner* owner;
    Frame* receiver = this;  // The nearest that is not an arrow.
    bool has_parameter_expressions = false;
    bool arguments_escape = false;
    bool arguments_are_indexed = false;
    absl::flat_hash_set<const Symbol*> captures = {};
  };

  enum class Access : uint8_t { kRead, kWrite, kReadAndWrite, kDeclare };

  // resolver.cc: names and functions.
  Symbol& NewSymbol(ast::Text name, VariableKind kind, Frame& frame, ast::Scope* scope);
  Symbol& SymbolOf(const ast::Variable* variable) { return *by_variable_.find(variable)->second; }
  Symbol*& Innermost(ast::Text name) { return by_name_[name.data()]; }
  void Bind(Symbol& symbol);
  void Unbind(const ast::Scope& scope);
  void Enter(const ast::Scope& scope);
  void VisitFunctionsOf(const ast::Scope& scope);
  Symbol& Make(const Implicit& implicit);
  Symbol& MakeOwn(const ast::Variable* ast::Function::* variable, ast::Text name);
  Symbol* Find(ast::Text name);
  void Resolve(ast::Identifier& identifier, Access access);
  void Use(ast::Identifier& identifier, Symbol& symbol, Access access);
  ast::Identifier* NewUse(Symbol& symbol, const Node& place, Access access = Access::kRead);
  void Capture(Symbol& symbol);
  void VisitFunction(ast::Function& function, const Owner* owner, bool binds_own_name = false);
  void VisitField(const ast::Field& field);
  void PrepareConstructor(ast::Function& function);
  void ClassifyArguments(ast::Function& function);
  void VisitClass(ast::Class& node);
  void VisitObject(ast::Object& node);

  // resolve_declarations.cc: the first walk.
  void DeclareParameters(ast::Function& function);
  void DeclareBody(ast::Function& function);
  void DeclareLexicals(Node* statement, ast::Scope& scope, const ast::Scope* parameters);
  Symbol& DeclareLexical(const ast::Identifier& name, VariableKind kind, ast::Scope& scope,
                         const ast::Scope* parameters = nullptr);
  Symbol& DeclareAt(Symbol*& link, const ast::Identifier& name, VariableKind kind,
                    ast::Scope& scope);
  void DeclareVar(const ast::Identifier& name, VariableKind kind);
  void DeclareVars(Node* target);
  bool NamesArgumentsObject(const ast::Identifier& name) const;
  bool IsOwnParameter(const Symbol* symbol) const;
  void HoistFromBlock(ast::FunctionDeclaration& declaration);
  Symbol*& BehindCatchParameters(Symbol*& link);
  bool IsLexical(const Symbol* symbol) const;
  void DeclareWithin(Node* statement);
  void DeclareWithinBlock(ast::Block& block, const ast::Scope* parameters = nullptr);
  void DeclareWithinForEach(ast::ForEach& loop);
  void DeclareWithinSwitch(ast::Switch& statement);
  void DeclareWithinTry(ast::Try& statement);
  void FailRedeclared(const ast::Identifier& name);

  // resolve_uses.cc: the second walk.
  void Visit(Node* node);
  void VisitAll(const ast::Nodes& nodes);
  void VisitRegion(Node* statement);
  void VisitExpression(Node& node);
  void VisitStatement(Node& node);
  void VisitBinary(ast::Binary& node);
  void VisitMember(ast::Member& node);
  void VisitCall(ast::Call& node);
  void VisitSuperCall(ast::SuperCall& node);
  void VisitReference(Node* node, Access access);
  void VisitTarget(Node* target, Access access);
  void VisitBinding(const ast::Binding& binding, VariableKind kind);
  void VisitForEach(ast::ForEach& loop);
  void VisitSwitch(ast::Switch& statement);
  void VisitTry(ast::Try& statement);
  bool PeekAtArguments(Node* node);
  void MarkInitialised(Node* target);
  void MarkWritten(Node* target);
  void MarkWrites(Node* expression);
  Region OpenRegion();
  void CloseRegion(Region outer);

  Builder& builder_;
  Frame* frame_ = nullptr;
  std::deque<Symbol> symbols_;
  absl::flat_hash_map<const char16_t*, Symbol*> by_name_;
  absl::flat_hash_map<const ast::Variable*, Symbol*> by_variable_;
  std::vector<bool> region_is_open_ = {false};
  Region region_ = kNoRegion;
  std::vector<Node*> right_operands_;  // Of the Binaries whose left operands are being visited.
};

}  // namespace morphic::js::syntax

#endif  // MORPHIC_JS_SYNTAX_RESOLVER_H_
