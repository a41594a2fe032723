// The syntax tree. The parser makes it, and scope analysis fills in the members marked "resolved".
//
// It is at most kMaxNesting deep, so a walk may recurse, with two exceptions that a walk must loop
// over: the left operands of a Binary, and the `else` branches of an If.

#ifndef MORPHIC_JS_SYNTAX_AST_H_
#define MORPHIC_JS_SYNTAX_AST_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "morphic/js/syntax/scope.h"
#include "morphic/js/syntax/source.h"

namespace morphic::js::ast {

// Far above what people and generators write, and shallow enough for the native stack.
inline constexpr int kMaxNesting = 1000;

// clang-format off
enum class Kind : uint8_t {
  // Expressions.
  kNumber, kString, kBoolean, kNull, kRegExp, kTemplate, kTemplateStrings, kIdentifier, kArray,
  kObject, kFunction, kClass, kUnary, kUpdate, kBinary, kLogical, kConditional, kAssignment,
  kSequence, kMember, kSuperMember, kCall, kSuperCall, kNew, kOptionalChain, kSpread,
  // Targets that are not expressions.
  kArrayPattern, kObjectPattern,
  // Statements.
  kEmpty, kExpressionStatement, kDeclaration, kFunctionDeclaration, kBlock, kIf, kLoop, kForEach,
  kSwitch, kJump, kLabelled, kReturn, kThrow, kTry,
};

enum class Operator : uint8_t {
  kAdd, kSubtract, kMultiply, kDivide, kRemainder, kPower,
  kBitAnd, kBitOr, kBitXor, kShiftLeft, kShiftRight, kShiftRightUnsigned,
  kLess, kLessOrEqual, kGreater, kGreaterOrEqual,
  kEqual, kNotEqual, kStrictEqual, kStrictNotEqual, kInstanceOf, kIn,
  kAnd, kOr, kCoalesce,
  kNegate, kPlus, kBitNot, kNot, kTypeOf, kVoid, kDelete,
};
// clang-format on

struct Node {
  explicit Node(Kind node_kind) : kind(node_kind) {}
  virtual ~Node() = default;

  // Null if it is of another kind.
  template <typename T>
  const T* As() const {
    return kind == T::kKind ? static_cast<const T*>(this) : nullptr;
  }
  template <typename T>
  T* As() {
    return kind == T::kKind ? static_cast<T*>(this) : nullptr;
  }

  Kind kind;
  bool is_parenthesised = false;
  Position begin = 0;
  Position end = 0;
};

template <Kind kOwnKind>
struct NodeOf : Node {
  static constexpr Kind kKind = kOwnKind;
  NodeOf() : Node(kOwnKind) {}
};

using Nodes = std::vector<Node*>;

// Expressions.

struct Number : NodeOf<Kind::kNumber> {
  double value = 0;
};
struct String : NodeOf<Kind::kString> {
  Text value;
};
struct Boolean : NodeOf<Kind::kBoolean> {
  bool value = false;
};
struct Null : NodeOf<Kind::kNull> {};
// Not supported. It is an error only when it is evaluated, so that the rest of a library can run.
struct RegExp : NodeOf<Kind::kRegExp> {};

struct Template : NodeOf<Kind::kTemplate> {
  std::vector<Text> strings;  // One more than there are substitutions.
  Nodes substitutions;
};
// A tagged template is a Call, and this is its first argument.
struct TemplateStrings : NodeOf<Kind::kTemplateStrings> {
  std::vector<std::optional<Text>> cooked;  // None where an escape is invalid.
  std::vector<Text> raw;
};

// A use or a declaration of a variable. `this` and `new.target` are Identifiers of those names.
struct Identifier : NodeOf<Kind::kIdentifier> {
  Text name;
  // Resolved.
  const Variable* variable = nullptr;  // Null for a global.
  bool may_be_uninitialised = false;   // The variable may still hold the hole.
};

// In an Array, or among arguments.
struct Spread : NodeOf<Kind::kSpread> {
  Node* operand = nullptr;
};
struct Array : NodeOf<Kind::kArray> {
  Nodes elements;  // Null for an elision.
};

// A member of an object literal or a class.
struct Property {
  enum class Form : uint8_t {
    kValue,  // Also a shorthand.
    kMethod,
    kGetter,
    kSetter,
    kSpread,     // Has no key.
    kPrototype,  // `__proto__: value`. Has no key.
    kField,      // Has no value: a Function's `fields` has the initialiser.
    kStaticBlock,
  };

  Form form = Form::kValue;
  bool is_static = false;
  bool is_computed = false;
  Node* key = nullptr;  // A String or a Number, unless it is computed.
  Node* value = nullptr;
  // Resolved: where a field's computed key waits, in the class's scope.
  const Variable* key_variable = nullptr;
};

struct Object : NodeOf<Kind::kObject> {
  std::vector<Property> properties;
  // Resolved. If any method uses `super`, the scope has one variable: the object.
  Scope scope;
};

// One place of a pattern, a parameter list or a declaration. The target is an Identifier or a
// pattern; in an assignment, also a Member or a SuperMember.
struct Binding {
  Node* target = nullptr;  // Null for an elision.
  Node* initialiser = nullptr;
};

struct ArrayPattern : NodeOf<Kind::kArrayPattern> {
  std::vector<Binding> elements;
  Node* rest = nullptr;
};
struct ObjectPattern : NodeOf<Kind::kObjectPattern> {
  struct Entry {
    Node* key = nullptr;  // As a Property's.
    bool is_computed = false;
    Binding binding;
  };
  std::vector<Entry> entries;
  Node* rest = nullptr;
};

enum class FunctionKind : uint8_t {
  kScript,
  kOrdinary,
  kArrow,
  kMethod,  // Also an accessor, a static block and the initialiser of a class's fields.
  kBaseConstructor,
  kDerivedConstructor,
};

// A class's field, or with no key its static block: a method, which `initialiser` is.
struct Field {
  Node* key = nullptr;  // A String or a Number; if computed, an Identifier for its key_variable.
  Node* initialiser = nullptr;
};

struct Function : NodeOf<Kind::kFunction> {
  FunctionKind function_kind = FunctionKind::kOrdinary;
  bool is_strict = false;
  // The constructor of a derived class that wrote none. It passes its arguments on, unspread.
  bool is_default_constructor = false;
  Text name;  // Only the one written after `function`.
  std::vector<Binding> parameters;
  Node* rest = nullptr;
  Nodes body;  // `=> x` is a Return.
  std::vector<Field> fields;

  // Resolved.

  // The parameters and the implicit variables below; then what the body declares. A `var` or a
  // function with a parameter's name is that parameter, unless the parameters have expressions.
  Scope parameter_scope;
  Scope body_scope;
  // The variables of outer functions that it or its inner functions use.
  std::vector<const Variable*> captures;
  // Each is null unless it is used. An arrow has none, and a constructor always has `this`.
  const Variable* this_variable = nullptr;
  const Variable* new_target = nullptr;
  const Variable* self = nullptr;  // An expression's name, or the constructor that `super()` is in.
  const Variable* arguments = nullptr;
  ArgumentsUse arguments_use = ArgumentsUse::kNone;
  // For a constructor whose class has fields: the class's `fields_variable`.
  Identifier* field_initialiser = nullptr;
};

// A class declaration is a `let` Declaration of one.
struct Class : NodeOf<Kind::kClass> {
  Identifier* name = nullptr;  // Declares the name inside the class.
  Node* heritage = nullptr;
  Function* constructor = nullptr;
  std::vector<Property> members;
  // Methods that have only `fields`. Each is null if it would have none.
  Function* instance_fields = nullptr;
  Function* static_fields = nullptr;

  // Resolved. The scope has the name and these variables, each of which is null unless it is used.
  Scope scope;
  const Variable* instance_home = nullptr;    // The prototype.
  const Variable* static_home = nullptr;      // The constructor.
  const Variable* fields_variable = nullptr;  // The closure of `instance_fields`.
};

struct Unary : NodeOf<Kind::kUnary> {
  Operator op = Operator::kNot;
  Node* operand = nullptr;
};
struct Update : NodeOf<Kind::kUpdate> {
  bool is_increment = false;
  bool is_prefix = false;
  Node* target = nullptr;
};
struct Binary : NodeOf<Kind::kBinary> {
  Operator op = Operator::kAdd;
  Position operator_position = 0;
  Node* left = nullptr;
  Node* right = nullptr;
};
struct Logical : NodeOf<Kind::kLogical> {
  Operator op = Operator::kAnd;
  Nodes operands;
};
struct Conditional : NodeOf<Kind::kConditional> {
  Node* test = nullptr;
  Node* consequent = nullptr;
  Node* alternative = nullptr;
};
struct Assignment : NodeOf<Kind::kAssignment> {
  std::optional<Operator> op;  // Of a compound or logical assignment.
  Node* target = nullptr;
  Node* value = nullptr;
};
struct Sequence : NodeOf<Kind::kSequence> {
  Nodes expressions;
};

struct Member : NodeOf<Kind::kMember> {
  Node* object = nullptr;
  Node* key = nullptr;  // For `.name`, a String at the name's position.
  bool is_optional = false;
};
struct SuperMember : NodeOf<Kind::kSuperMember> {
  Node* key = nullptr;
  // Resolved.
  Identifier* home = nullptr;
  Identifier* receiver = nullptr;
};
struct Call : NodeOf<Kind::kCall> {
  Node* callee = nullptr;
  Nodes arguments;
  bool is_optional = false;
};
struct SuperCall : NodeOf<Kind::kSuperCall> {
  Nodes arguments;
  // Resolved.
  Identifier* constructor = nullptr;
  Identifier* new_target = nullptr;
  Identifier* receiver = nullptr;           // It assigns `this`.
  Identifier* field_initialiser = nullptr;  // Null if the class has no fields.
};
struct New : NodeOf<Kind::kNew> {
  Node* callee = nullptr;
  Nodes arguments;
};
// The extent that an optional Member or Call inside it cuts short.
struct OptionalChain : NodeOf<Kind::kOptionalChain> {
  Node* chain = nullptr;
};

// Statements.

struct Empty : NodeOf<Kind::kEmpty> {};  // Also `debugger`.
struct ExpressionStatement : NodeOf<Kind::kExpressionStatement> {
  Node* expression = nullptr;
};
struct Declaration : NodeOf<Kind::kDeclaration> {
  VariableKind variable_kind = VariableKind::kVar;
  std::vector<Binding> bindings;
};
// Its scope makes the function. One that is the whole branch of an `if` is wrapped in a Block.
struct FunctionDeclaration : NodeOf<Kind::kFunctionDeclaration> {
  Identifier* name = nullptr;
  Function* function = nullptr;
  // Resolved: in a block of sloppy code, the `var` that gets the function when this is reached.
  Identifier* hoisted = nullptr;
};
struct Block : NodeOf<Kind::kBlock> {
  Nodes statements;
  Scope scope;  // Resolved.
};
struct If : NodeOf<Kind::kIf> {
  Node* test = nullptr;
  Node* consequent = nullptr;
  Node* alternative = nullptr;
};
// `for (;;)`, `while` and `do`. Any part but the body may be null.
struct Loop : NodeOf<Kind::kLoop> {
  Node* initialiser = nullptr;  // A statement.
  Node* test = nullptr;
  Node* update = nullptr;
  Node* body = nullptr;
  bool tests_first = true;
  Scope scope;  // Resolved.
};
struct ForEach : NodeOf<Kind::kForEach> {
  bool is_of = false;
  std::optional<VariableKind> declares;
  Binding binding;  // Only sloppy `for (var x = 0 in o)` has an initialiser.
  Node* subject = nullptr;
  Node* body = nullptr;
  Scope scope;  // Resolved. The subject is inside it, and finds its variables uninitialised.
};
struct Switch : NodeOf<Kind::kSwitch> {
  struct Case {
    Node* test = nullptr;  // Null for `default`.
    Nodes statements;
  };
  Node* subject = nullptr;
  std::vector<Case> cases;
  Scope scope;  // Resolved.
};
struct Jump : NodeOf<Kind::kJump> {
  bool is_continue = false;
  const Node* target = nullptr;  // A Loop or a ForEach; for `break`, also a Switch or a Labelled.
};
struct Labelled : NodeOf<Kind::kLabelled> {
  Node* body = nullptr;
};
struct Return : NodeOf<Kind::kReturn> {
  Node* value = nullptr;
};
struct Throw : NodeOf<Kind::kThrow> {
  Node* value = nullptr;
};
struct Try : NodeOf<Kind::kTry> {
  Block* body = nullptr;
  Node* parameter = nullptr;
  Block* handler = nullptr;
  Block* finaliser = nullptr;
  Scope parameter_scope;  // Resolved.
};

}  // namespace morphic::js::ast

#endif  // MORPHIC_JS_SYNTAX_AST_H_
