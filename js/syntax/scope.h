// What scope analysis learns about names. Closures are flat: each holds exactly the variables that
// it or its inner functions use. A variable that cannot change once it is captured is copied, and
// any other lives in a box that its closures share.

#ifndef MORPHIC_JS_SYNTAX_SCOPE_H_
#define MORPHIC_JS_SYNTAX_SCOPE_H_

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "morphic/js/syntax/source.h"

namespace morphic::js::ast {

struct Function;
struct FunctionDeclaration;

// A name or a string's value. The Script owns the text, and equal texts have one address.
using Text = std::u16string_view;

enum class VariableKind : uint8_t {
  kVar,
  kParameter,     // Of a function or a catch clause.
  kFunction,      // A function declaration.
  kLet,           // Also a class declaration.
  kConst,         // Also a class's name inside the class.
  kFunctionName,  // A function expression's own name. Sloppy code assigns to it in vain.
  kImplicit,      // Has no declaration: `this`, `arguments` and the like.
};

// A variable of a function or a block. The top-level names of a script are globals, and have none.
struct Variable {
  bool IsAssignedBetween(Position begin, Position end) const {
    const auto first = std::ranges::lower_bound(assignments, begin);
    return first != assignments.end() && *first < end;
  }

  Text name;
  VariableKind kind = VariableKind::kVar;
  const Function* owner = nullptr;
  // Where its owner's own code names it as a target, in order. `var x = 1` counts; the initialiser
  // of any other kind does not.
  std::vector<Position> assignments;
  // For a `var` that shadows a parameter, when parameters have expressions.
  const Variable* copied_from = nullptr;
  // It is captured, and may change after a closure has captured it; or `arguments` aliases it.
  bool is_boxed = false;
  // Something may reach it before it is written. A `var` then starts undefined, and any other kind
  // as the hole.
  bool needs_initial_value = false;
};

struct Scope {
  std::vector<Variable*> variables;
  // Made on entry, in this order, once the variables exist.
  std::vector<const FunctionDeclaration*> functions;
};

// What a function's code does with its `arguments`.
enum class ArgumentsUse : uint8_t {
  kNone,
  // Its own code, and no arrow's, only reads `arguments.length` and `arguments[i]` (not as a
  // callee) and calls `f.apply(x, arguments)`, so the object need not exist. If the object would
  // alias any parameter, this means `arguments.length` alone.
  kPeeked,
  kUnmapped,
  kMapped,  // It aliases the parameters, which are boxed.
};

}  // namespace morphic::js::ast

#endif  // MORPHIC_JS_SYNTAX_SCOPE_H_
