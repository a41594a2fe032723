// Compiles one function in one pass over its tree. The definitions are in the files that the
// headings below name.
//
// Variables that no closure shares live in registers, and instructions name them directly, so
// `a = b + c` is one instruction. Temporaries are taken above them, as on a stack.

#ifndef MORPHIC_JS_COMPILER_FUNCTION_COMPILER_H_
#define MORPHIC_JS_COMPILER_FUNCTION_COMPILER_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "morphic/js/compiler/compilation.h"
#include "morphic/js/compiler/emitter.h"
#include "morphic/js/syntax/ast.h"

namespace morphic::js {

class FunctionCompiler : private Emitter {
 public:
  FunctionCompiler(Compilation& compilation, const ast::Function& function)
      : Emitter(compilation), compilation_(compilation), function_(function) {}

  Result<Code*> Compile(Value name, std::vector<CaptureSource> captures = {});

 private:
  using Node = ast::Node;

  // What an anonymous function or class is called: a constant, or a key that is in a register.
  struct Name {
    Value constant;
    bool is_computed = false;
    Reg key = {};
  };

  // The evaluated parts of something that can be assigned to.
  struct Reference {
    enum Form : uint8_t { kVariable, kNamed, kKeyed, kSuper };
    Form form = kVariable;
    Position position = 0;
    const ast::Identifier* identifier = nullptr;
    Reg object = {};
    Reg key = {};
    Reg receiver = {};  // Of `super`.
    Key name = kNoKey;  // If the key is a constant.
  };

  enum class Binding : uint8_t { kAssigns, kInitialises };

  // A way out of a statement: `break`, `continue`, or with no target `return`.
  struct Exit {
    const Node* target = nullptr;
    bool is_continue = false;
    friend bool operator==(Exit, Exit) = default;
  };
  // Code that exits must pass through: a `finally`, or the closing of an iterator. Each exit goes
  // to a stub of its own, after the statement and so outside its catch ranges.
  struct Cleanup {
    Reg returned;
    std::vector<std::pair<Exit, Label>> stubs = {};
  };
  // An enclosing statement: where an exit to it goes, or else its cleanup.
  struct Enclosure {
    Exit exit = {};
    Label label = {};
    Cleanup* cleanup = nullptr;
  };

  // functions.cc
  void CompilePrologue();
  void PlaceParameters();
  void BindParameters(Reg rest);
  void CompileBody();
  void CompileFields();
  void Closure(const ast::Function& function, Reg result, Name name);
  void InitialiseFields(const ast::Identifier* initialiser, Reg instance);
  void Class(const ast::Class& node, Reg result, Name name);
  bool IsPeekedArguments(const Node& node) const;

  // variables.cc
  void Allocate(const ast::Scope& scope);
  void Initialise(const ast::Scope& scope);
  void Enter(const ast::Scope& scope);
  // The register of a variable that is this function's and is not boxed.
  std::optional<Reg> RegisterOf(const Node& node) const;
  // The same, if storing to it needs no check.
  std::optional<Reg> WritableRegisterOf(const Node& node, Binding binding) const;
  void LoadVariable(const ast::Variable& variable, Reg result);
  void StoreVariable(const ast::Variable& variable, Reg value);
  void LoadIdentifier(const ast::Identifier& identifier, Reg result);
  void StoreIdentifier(const ast::Identifier& identifier, Reg value, Binding binding);
  bool IsUndefined(const Node& node) const;

  // references.cc
  std::optional<Key> ConstantName(const Node& key);
  Reference Refer(const Node& target, Position until);
  void ConvertKey(Reference& reference);
  void Load(const Reference& reference, Reg result);
  void Store(const Reference& reference, Reg value, Binding binding = Binding::kAssigns);
  void Member(const ast::Member& node, Reg result);
  void Delete(const Node& operand, Reg result);
  void Assignment(const ast::Assignment& node, std::optional<Reg> result);
  void Assign(const Node& target, const Node& value, Binding binding, std::optional<Reg> result);
  void Update(const ast::Update& node, std::optional<Reg> result);

  // patterns.cc
  void Destructure(const Node& target, Reg value, Binding binding);
  void DestructureElement(const ast::Binding& element, Binding binding,
                          absl::FunctionRef<void(Reg)> produce);
  void DestructureArray(const ast::ArrayPattern& pattern, Reg value, Binding binding);
  void DestructureObject(const ast::ObjectPattern& pattern, Reg value, Binding binding);
  void ApplyDefault(const ast::Binding& element, Reg value);

  // expressions.cc
  // `result` may be written early, so it must not be a variable's unless WritesResultLast.
  void Evaluate(const Node& node, Reg result);
  void EvaluateNamed(const Node& node, Reg result, Name name);
  bool WritesResultLast(const Node& node) const;
  // A register with the value, which stays so while the source up to `until` is evaluated.
  Reg Operand(const Node& node, Position until = 0);
  void Discard(const Node& node);
  std::optional<Value> ConstantOf(const Node& node);
  std::optional<int32_t> IntegerOf(const Node& node);
  Name NameFor(const Node& target);
  void Move(Reg result, Reg value);
  void Unary(const ast::Unary& node, Reg result);
  void Binary(const ast::Binary& node, Reg result);
  void Arithmetic(ast::Operator op, Reg result, Reg left, const Node& right, Position position);
  void Logical(const ast::Logical& node, Reg result);
  void Conditional(const Node& test, absl::FunctionRef<void(bool)> branch);
  void Template(const ast::Template& node, Reg result);
  // Compiles `chain`; if it is cut short, `result` is `if_cut`.
  void OptionalChain(Reg result, Value if_cut, absl::FunctionRef<void()> chain);

  // conditions.cc
  static bool IsTest(const Node& node);
  // Jumps if the node's truth is `truth`.
  void JumpIf(bool truth, const Node& node, Label target);
  void JumpIfCompares(bool truth, const ast::Binary& node, std::optional<Reg> left, Label target);
  void JumpIfEquals(bool truth, bool is_strict, Reg left, const Node& right, Label target,
                    Position position);
  // Jumps if `value` is already the result of the logical operator.
  void JumpIfDecided(ast::Operator op, Reg value, Label target);

  // literals.cc
  void ArrayLiteral(absl::Span<Node* const> elements, Reg result);
  void ObjectLiteral(const ast::Object& node, Reg result);
  void DefineMember(const ast::Property& member, Reg object, bool is_enumerable);
  void DefineValue(Reg object, const Node& key, bool is_computed, const Node* value);
  Reg KeyOperand(const Node& key, bool is_computed);
  Name NameForKey(const Node& key, Reg key_register);
  Result<Value> NewTemplateObject(const ast::TemplateStrings& node);

  // calls.cc
  void Call(const ast::Call& node, Reg result);
  // Returns the receiver, if there is one.
  std::optional<Reg> EvaluateCallee(const Node& callee, Position until, Reg& function);
  void Construct(Reg base, Reg constructor, std::optional<Reg> new_target,
                 const ast::Nodes& arguments, const Node& node, Reg result);
  void SuperCall(const ast::SuperCall& node, Reg result);
  void DefaultSuperCall(Reg arguments);
  // Lays a frame out above all else, and returns its base. A spread leaves one array.
  Reg PlaceCall(Reg function, std::optional<Reg> receiver, const ast::Nodes& arguments);
  void ReserveFrame(Reg base, size_t argument_count);

  // statements.cc
  void Statement(const Node& node);
  void Statements(absl::Span<Node* const> statements);
  void Declaration(const ast::Declaration& node);
  void If(const ast::If& node);
  void Loop(const ast::Loop& node);
  void ForIn(const ast::ForEach& node);
  void ForOf(const ast::ForEach& node);
  Reg LoopValueRegister(const ast::ForEach& node);
  void BindLoopValue(const ast::ForEach& node, Reg value);
  void Switch(const ast::Switch& node);
  bool TryJumpTable(const ast::Switch& node, Reg subject, absl::Span<const Label> cases,
                    Label otherwise);

  // exits.cc
  void Enclosed(Enclosure enclosure, absl::FunctionRef<void()> body);
  void Leave(Exit exit, Reg returned = {});
  void Return(const Node* value);
  void ReturnConstant(Value value);
  void Try(const ast::Try& node);
  void TryCatch(const ast::Try& node);
  // Exceptions from the instructions in (begin, end] come to the next one.
  void CatchHere(uint32_t begin, uint32_t end, Reg exception);

  Compilation& compilation_;
  const ast::Function& function_;
  absl::flat_hash_map<const ast::Variable*, Reg> registers_;
  absl::flat_hash_map<const ast::Variable*, Count> captures_;
  std::vector<Enclosure> enclosures_;
  Label chain_end_ = {};  // Of the innermost optional chain.
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_COMPILER_FUNCTION_COMPILER_H_
