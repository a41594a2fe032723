#ifndef MORPHIC_JS_SYNTAX_SCRIPT_H_
#define MORPHIC_JS_SYNTAX_SCRIPT_H_

#include <deque>
#include <memory>
#include <memory_resource>
#include <string>
#include <variant>
#include <vector>

#include "absl/container/node_hash_set.h"
#include "morphic/js/syntax/ast.h"
#include "morphic/js/syntax/source.h"

namespace morphic::js {

// A script's resolved tree, and everything that the tree points to.
struct Script {
  struct Global {
    ast::Text name;
    ast::VariableKind kind;  // kVar, kFunction, kLet or kConst.
    Position position;
    // A `var` only because a block has a function of this name. A clash is then no error.
    bool is_hoisted_from_block = false;
  };

  // Its body_scope has the top-level functions, and no variables. Its `this` is a variable.
  ast::Function* top_level = nullptr;
  std::vector<Global> globals;  // Each name once.

  // The nodes are in the arena, because a malloc for each is a quarter of the cost of parsing.
  struct Destroy {
    void operator()(ast::Node* node) const { std::destroy_at(node); }
  };
  std::pmr::monotonic_buffer_resource arena;
  std::vector<std::unique_ptr<ast::Node, Destroy>> nodes;
  std::deque<ast::Variable> variables;
  absl::node_hash_set<std::u16string> texts;
};

struct SyntaxError {
  std::string message;
  Position position = 0;
  bool is_unfinished = false;  // More text could mend it, so a prompt asks for another line.
};

// Parses and resolves. Syntax that morphic-js lacks is an error that names the feature.
std::variant<std::unique_ptr<Script>, SyntaxError> Parse(const Source& source);

}  // namespace morphic::js

#endif  // MORPHIC_JS_SYNTAX_SCRIPT_H_
