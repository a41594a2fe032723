// The first walk over a function: it makes the variables of all its scopes, and finds the names
// that are declared twice. It leaves the parameters and the body's own names bound.

#include <algorithm>
#include <utility>

#include "morphic/js/syntax/resolver.h"

namespace morphic::js::syntax {
namespace {

using ast::Kind;

bool HasExpressions(const ast::Binding& binding) {
  if (binding.initialiser != nullptr) return true;
  if (binding.target == nullptr) return false;
  if (const auto* array = binding.target->As<ast::ArrayPattern>()) {
    return std::ranges::any_of(array->elements, HasExpressions) ||
           HasExpressions({.target = array->rest});
  }
  const auto* object = binding.target->As<ast::ObjectPattern>();
  return object != nullptr && std::ranges::any_of(object->entries, [](const auto& entry) {
           return entry.is_computed || HasExpressions(entry.binding);
         });
}

}  // namespace

void Resolver::FailRedeclared(const ast::Identifier& name) {
  builder_.FailAbout(name.begin, name.name, "is already declared");
}

// Makes a symbol, and puts it at `link` in the chain of its name's meanings.
Resolver::Symbol& Resolver::DeclareAt(Symbol*& link, const ast::Identifier& name, VariableKind kind,
                                      ast::Scope& scope) {
  const bool is_global = frame_->outer == nullptr && &scope == &frame_->function.body_scope;
  Symbol& symbol = NewSymbol(name.name, kind, *frame_, is_global ? nullptr : &scope);
  symbol.scope = &scope;
  symbol.shadowed = std::exchange(link, &symbol);
  if (is_global) {
    symbol.global_index = builder_.script().globals.size();
    builder_.script().globals.push_back({.name = name.name, .kind = kind, .position = name.begin});
  }
  return symbol;
}

void Resolver::DeclareParameters(ast::Function& function) {
  frame_->has_parameter_expressions = std::ranges::any_of(function.parameters, HasExpressions) ||
                                      HasExpressions({.target = function.rest});
  const bool allows_duplicates = function.function_kind == ast::FunctionKind::kOrdinary &&
                                 !function.is_strict && HasSimpleParameters(function);
  ForEachParameterName(function, [&](const ast::Identifier& name) {
    Symbol*& link = Innermost(name.name);
    if (!IsOwnParameter(link)) {
      DeclareAt(link, name, VariableKind::kParameter, function.parameter_scope)
          .is_boxed_if_captured = frame_->has_parameter_expressions;
    } else if (!allows_duplicates) {
      FailRedeclared(name);
    }
  });
}

void Resolver::DeclareBody(ast::Function& function) {
  for (Node* statement : function.body) {
    if (const auto* declaration = statement->As<ast::FunctionDeclaration>()) {
      DeclareVar(*declaration->name, VariableKind::kFunction);
      function.body_scope.functions.push_back(declaration);
    } else {
      DeclareLexicals(statement, function.body_scope, &function.parameter_scope);
    }
  }
  for (Node* statement : function.body) {
    if (statement->kind != Kind::kFunctionDeclaration) DeclareWithin(statement);
  }
}

// What a statement adds to the scope in which it stands, unless that is a `var`.
void Resolver::DeclareLexicals(Node* statement, ast::Scope& scope, const ast::Scope* parameters) {
  if (const auto* function = statement->As<ast::FunctionDeclaration>()) {
    DeclareLexical(*function->name, VariableKind::kFunction, scope, parameters);
    scope.functions.push_back(function);
  }
  const auto* declaration = statement->As<ast::Declaration>();
  if (declaration == nullptr || declaration->variable_kind == VariableKind::kVar) return;
  for (const ast::Binding& binding : declaration->bindings) {
    ForEachName(binding.target, [&](const ast::Identifier& name) {
      DeclareLexical(name, declaration->variable_kind, scope, parameters);
    });
  }
}

// The name must be new to `scope`, and to the `parameters` whose body that is.
Resolver::Symbol& Resolver::DeclareLexical(const ast::Identifier& name, VariableKind kind,
                                           ast::Scope& scope, const ast::Scope* parameters) {
  Symbol*& link = Innermost(name.name);
  if (link != nullptr && link->scope == &scope) {
    const bool are_functions = kind == VariableKind::kFunction && link->kind == kind;
    if (!are_functions || frame_->function.is_strict) FailRedeclared(name);
    return *link;
  }
  if (link != nullptr && link->scope == parameters && link->kind == VariableKind::kParameter) {
    FailRedeclared(name);
  }
  return DeclareAt(link, name, kind, scope);
}

bool Resolver::IsOwnParameter(const Symbol* symbol) const {
  return symbol != nullptr && symbol->scope == &frame_->function.parameter_scope &&
         symbol->kind == VariableKind::kParameter;
}

// Whether it is in the way of a `var` of the current function.
bool Resolver::IsLexical(const Symbol* symbol) const {
  if (symbol == nullptr || symbol->frame != frame_) return false;
  if (symbol->scope == &frame_->function.parameter_scope) return false;
  return symbol->scope != &frame_->function.body_scope || symbol->kind == VariableKind::kLet ||
         symbol->kind == VariableKind::kConst;
}

// A `var` may pass these on its way to the function's scope.
Resolver::Symbol*& Resolver::BehindCatchParameters(Symbol*& link) {
  Symbol** next = &link;
  while (*next != nullptr && (*next)->is_plain_catch_parameter && (*next)->frame == frame_) {
    next = &(*next)->shadowed;
  }
  return *next;
}

// A `var`, or a function at the top of a body.
void Resolver::DeclareVar(const ast::Identifier& name, VariableKind kind) {
  ast::Scope& scope = frame_->function.body_scope;
  Symbol*& link = BehindCatchParameters(Innermost(name.name));
  if (IsLexical(link)) return FailRedeclared(name);
  if (link != nullptr && link->scope == &scope) {
    if (link->variable == nullptr) {
      builder_.script().globals[link->global_index].is_hoisted_from_block = false;
    }
    return;
  }
  Symbol* parameter = IsOwnParameter(link) ? link : nullptr;
  if (parameter == nullptr && kind == VariableKind::kVar && NamesArgumentsObject(name)) {
    parameter = &MakeOwn(&ast::Function::arguments, name.name);
    frame_->arguments_escape = true;
  }
  if (parameter != nullptr && !frame_->has_parameter_expressions) {
    parameter->is_assigned |= kind == VariableKind::kFunction;
    return;
  }
  const Symbol& symbol = DeclareAt(link, name, kind, scope);
  if (parameter != nullptr && kind == VariableKind::kVar) {
    symbol.variable->copied_from = parameter->variable;
  }
}

bool Resolver::NamesArgumentsObject(const ast::Identifier& name) const {
  return Same(name.name, builder_.names.arguments) && frame_->receiver == frame_ &&
         frame_->outer != nullptr;
}

// Annex B: in sloppy code, a block's function is also a `var`, if such a `var` would be no error.
void Resolver::HoistFromBlock(ast::FunctionDeclaration& declaration) {
  const ast::Identifier& name = *declaration.name;
  if (frame_->function.is_strict || NamesArgumentsObject(name)) return;
  ast::Scope& scope = frame_->function.body_scope;
  Symbol*& link = BehindCatchParameters(Innermost(name.name)->shadowed);
  const bool exists = link != nullptr && link->scope == &scope;
  if (IsLexical(link) || IsOwnParameter(exists ? link->shadowed : link)) return;
  Symbol& symbol = exists ? *link : DeclareAt(link, name, VariableKind::kVar, scope);
  declaration.hoisted = builder_.NewIdentifier(name.name, name.begin, name.end);
  if (symbol.variable != nullptr) {
    Use(*declaration.hoisted, symbol, Access::kWrite);
    symbol.variable->needs_initial_value |= symbol.kind == VariableKind::kVar;
  } else if (!exists) {
    builder_.script().globals.back().is_hoisted_from_block = true;
  }
}

void Resolver::DeclareVars(Node* target) {
  ForEachName(target,
              [this](const ast::Identifier& name) { DeclareVar(name, VariableKind::kVar); });
}

// A statement's `var`s, and the variables of the scopes inside it.
void Resolver::DeclareWithin(Node* statement) {
  for (; statement && statement->kind == Kind::kIf;
       statement = statement->As<ast::If>()->alternative) {
    DeclareWithin(statement->As<ast::If>()->consequent);
  }
  if (statement == nullptr) return;
  if (const auto* declaration = statement->As<ast::Declaration>()) {
    if (declaration->variable_kind != VariableKind::kVar) return;
    for (const ast::Binding& binding : declaration->bindings) DeclareVars(binding.target);
  } else if (auto* function = statement->As<ast::FunctionDeclaration>()) {
    HoistFromBlock(*function);
  } else if (auto* block = statement->As<ast::Block>()) {
    DeclareWithinBlock(*block);
  } else if (auto* loop = statement->As<ast::Loop>()) {
    if (loop->initialiser != nullptr) DeclareLexicals(loop->initialiser, loop->scope, nullptr);
    DeclareWithin(loop->initialiser);
    DeclareWithin(loop->body);
    Unbind(loop->scope);
  } else if (auto* for_each = statement->As<ast::ForEach>()) {
    DeclareWithinForEach(*for_each);
  } else if (auto* choice = statement->As<ast::Switch>()) {
    DeclareWithinSwitch(*choice);
  } else if (auto* attempt = statement->As<ast::Try>()) {
    DeclareWithinTry(*attempt);
  } else if (const auto* labelled = statement->As<ast::Labelled>()) {
    DeclareWithin(labelled->body);
  }
}

void Resolver::DeclareWithinBlock(ast::Block& block, const ast::Scope* parameters) {
  for (Node* statement : block.statements) DeclareLexicals(statement, block.scope, parameters);
  for (Node* statement : block.statements) DeclareWithin(statement);
  Unbind(block.scope);
}

void Resolver::DeclareWithinForEach(ast::ForEach& loop) {
  if (loop.declares == VariableKind::kVar) {
    DeclareVars(loop.binding.target);
  } else if (loop.declares) {
    ForEachName(loop.binding.target, [&](const ast::Identifier& name) {
      DeclareLexical(name, *loop.declares, loop.scope);
    });
  }
  DeclareWithin(loop.body);
  Unbind(loop.scope);
}

void Resolver::DeclareWithinSwitch(ast::Switch& statement) {
  for (const ast::Switch::Case& clause : statement.cases) {
    for (Node* inner : clause.statements) DeclareLexicals(inner, statement.scope, nullptr);
  }
  for (const ast::Variable* variable : statement.scope.variables) {
    SymbolOf(variable).may_be_skipped = variable->kind != VariableKind::kFunction;
  }
  for (const ast::Switch::Case& clause : statement.cases) {
    for (Node* inner : clause.statements) DeclareWithin(inner);
  }
  Unbind(statement.scope);
}

void Resolver::DeclareWithinTry(ast::Try& statement) {
  DeclareWithin(statement.body);
  if (statement.handler != nullptr) {
    ForEachName(statement.parameter, [&](const ast::Identifier& name) {
      Symbol& symbol = DeclareLexical(name, VariableKind::kParameter, statement.parameter_scope);
      symbol.is_plain_catch_parameter = &name == statement.parameter;
      symbol.is_boxed_if_captured = !symbol.is_plain_catch_parameter;
    });
    DeclareWithinBlock(*statement.handler, &statement.parameter_scope);
    Unbind(statement.parameter_scope);
  }
  DeclareWithin(statement.finaliser);
}

}  // namespace morphic::js::syntax
