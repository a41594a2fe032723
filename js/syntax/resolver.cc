// What a name means, and what functions and classes add to it.

#include "morphic/js/syntax/resolver.h"

#include <algorithm>
#include <utility>

namespace morphic::js::syntax {

using ast::FunctionKind;
using Form = ast::Property::Form;

void Resolver::ResolveScript() {
  VisitFunction(*builder_.script().top_level, /*owner=*/nullptr);
  for (const Symbol& symbol : symbols_) {
    ast::Variable* variable = symbol.variable;
    if (variable == nullptr) continue;
    std::ranges::sort(variable->assignments);
    if (!symbol.is_captured) continue;
    const bool is_hoisted =
        symbol.kind == VariableKind::kVar || symbol.kind == VariableKind::kFunction;
    variable->is_boxed |= is_hoisted || symbol.is_assigned || symbol.is_boxed_if_captured;
    variable->needs_initial_value |= symbol.kind == VariableKind::kVar;
  }
}

// With no scope, it is a global.
Resolver::Symbol& Resolver::NewSymbol(ast::Text name, VariableKind kind, Frame& frame,
                                      ast::Scope* scope) {
  Symbol& symbol =
      symbols_.emplace_back(Symbol{.name = name, .kind = kind, .frame = &frame, .scope = scope});
  symbol.is_initialised = kind != VariableKind::kLet && kind != VariableKind::kConst &&
                          kind != VariableKind::kParameter;
  if (scope == nullptr) return symbol;
  symbol.variable = &builder_.script().variables.emplace_back();
  symbol.variable->name = name;
  symbol.variable->kind = kind;
  symbol.variable->owner = &frame.function;
  scope->variables.push_back(symbol.variable);
  by_variable_.emplace(symbol.variable, &symbol);
  return symbol;
}

void Resolver::Bind(Symbol& symbol) {
  symbol.shadowed = std::exchange(Innermost(symbol.name), &symbol);
}

void Resolver::Unbind(const ast::Scope& scope) {
  for (const ast::Variable* variable : scope.variables) {
    if (variable->kind == VariableKind::kImplicit) continue;
    Symbol*& innermost = Innermost(variable->name);
    innermost = innermost->shadowed;
  }
}

void Resolver::Enter(const ast::Scope& scope) {
  for (const ast::Variable* variable : scope.variables) Bind(SymbolOf(variable));
  VisitFunctionsOf(scope);
}

void Resolver::VisitFunctionsOf(const ast::Scope& scope) {
  for (const ast::FunctionDeclaration* declaration : scope.functions) {
    const Builder::Nesting nesting(builder_, declaration->begin);
    Resolve(*declaration->name, Access::kDeclare);
    VisitFunction(*declaration->function, /*owner=*/nullptr);
  }
}

Resolver::Symbol& Resolver::Make(const Implicit& implicit) {
  if (*implicit.variable != nullptr) return SymbolOf(*implicit.variable);
  Symbol& symbol =
      NewSymbol(implicit.name, VariableKind::kImplicit, *implicit.frame, implicit.scope);
  *implicit.variable = symbol.variable;
  // Those of a class or a literal may get their values after its methods are made.
  symbol.is_boxed_if_captured = implicit.scope != &implicit.frame->function.parameter_scope;
  return symbol;
}

// An implicit variable of the nearest function that is not an arrow.
Resolver::Symbol& Resolver::MakeOwn(const ast::Variable* ast::Function::* variable,
                                    ast::Text name) {
  ast::Function& function = frame_->receiver->function;
  return Make({frame_->receiver, &function.parameter_scope, &(function.*variable), name});
}

// Null for a name that the script does not declare.
Resolver::Symbol* Resolver::Find(ast::Text name) {
  const Builder::Names& names = builder_.names;
  if (Same(name, names.this_)) return &MakeOwn(&ast::Function::this_variable, name);
  if (Same(name, names.new_target)) return &MakeOwn(&ast::Function::new_target, name);
  Symbol* symbol = Innermost(name);
  const Frame& receiver = *frame_->receiver;
  if (!Same(name, names.arguments) || receiver.outer == nullptr) return symbol;
  if (symbol != nullptr && symbol->frame->receiver == &receiver &&
      symbol->kind != VariableKind::kFunctionName) {
    return symbol;
  }
  return &MakeOwn(&ast::Function::arguments, name);
}

void Resolver::Resolve(ast::Identifier& identifier, Access access) {
  Symbol* symbol = Find(identifier.name);
  if (symbol == nullptr || symbol->variable == nullptr) return;
  if (symbol->variable == frame_->receiver->function.arguments) {
    frame_->receiver->arguments_escape = true;
  }
  Use(identifier, *symbol, access);
}

void Resolver::Use(ast::Identifier& identifier, Symbol& symbol, Access access) {
  ast::Variable& variable = *symbol.variable;
  identifier.variable = &variable;
  if (access == Access::kDeclare) return;
  symbol.is_used = true;
  const bool is_own = symbol.frame == frame_;
  if (!is_own) Capture(symbol);
  if (access != Access::kRead) {
    symbol.is_assigned = true;
    if (is_own) variable.assignments.push_back(identifier.begin);
  }
  if (!symbol.is_initialised || symbol.may_be_skipped) {
    identifier.may_be_uninitialised = variable.needs_initial_value = true;
    symbol.is_boxed_if_captured |= !is_own;
  } else if (symbol.kind == VariableKind::kVar && access != Access::kWrite) {
    variable.needs_initial_value |= !region_is_open_[symbol.written_in];
  }
}

ast::Identifier* Resolver::NewUse(Symbol& symbol, const Node& place, Access access) {
  ast::Identifier* identifier = builder_.NewIdentifier(symbol.name, place.begin, place.end);
  Use(*identifier, symbol, access);
  return identifier;
}

void Resolver::Capture(Symbol& symbol) {
  symbol.is_captured = true;
  for (Frame* frame = frame_; frame != symbol.frame && frame->captures.insert(&symbol).second;
       frame = frame->outer) {
    frame->function.captures.push_back(symbol.variable);
  }
}

void Resolver::VisitFunction(ast::Function& function, const Owner* owner, bool binds_own_name) {
  if (builder_.failed()) return;
  Frame frame = {.function = function, .outer = frame_, .owner = owner};
  if (function.function_kind == FunctionKind::kArrow) frame.receiver = frame_->receiver;
  frame_ = &frame;
  const Region outer_region = OpenRegion();
  Symbol* self = nullptr;
  if (binds_own_name) {
    self = &NewSymbol(function.name, VariableKind::kFunctionName, frame, &function.parameter_scope);
    Bind(*self);
  }
  PrepareConstructor(function);
  DeclareParameters(function);
  for (const ast::Binding& parameter : function.parameters) {
    VisitBinding(parameter, VariableKind::kParameter);
  }
  VisitBinding({.target = function.rest}, VariableKind::kParameter);

  DeclareBody(function);
  VisitFunctionsOf(function.body_scope);
  VisitAll(function.body);
  for (const ast::Field& field : function.fields) VisitField(field);

  Unbind(function.body_scope);
  Unbind(function.parameter_scope);
  if (self != nullptr && self->is_used) {
    function.self = self->variable;
  } else if (self != nullptr) {
    std::erase(function.parameter_scope.variables, self->variable);
  }
  if (function.arguments != nullptr) ClassifyArguments(function);
  CloseRegion(outer_region);
  frame_ = frame.outer;
}

void Resolver::VisitField(const ast::Field& field) {
  if (field.key == nullptr) {
    return VisitFunction(*field.initialiser->As<ast::Function>(), frame_->owner);
  }
  if (auto* key = field.key->As<ast::Identifier>())
    Use(*key, SymbolOf(key->variable), Access::kRead);
  Visit(field.initialiser);
}

void Resolver::PrepareConstructor(ast::Function& function) {
  const bool is_derived = function.function_kind == FunctionKind::kDerivedConstructor;
  if (!is_derived && function.function_kind != FunctionKind::kBaseConstructor) return;
  Symbol& receiver = *Find(builder_.names.this_);
  if (is_derived) {
    receiver.is_initialised = false;
    receiver.variable->needs_initial_value = true;
    Find(builder_.names.new_target);
    MakeOwn(&ast::Function::self, builder_.names.self);
  }
  if (frame_->owner->fields != nullptr && (!is_derived || function.is_default_constructor)) {
    function.field_initialiser = NewUse(Make(*frame_->owner->fields), function);
  }
}

void Resolver::ClassifyArguments(ast::Function& function) {
  const bool is_simple = HasSimpleParameters(function);
  const bool would_alias = is_simple && !function.is_strict && !function.parameters.empty();
  // Whether the parameters' places go on holding what was passed.
  bool arguments_stay = is_simple && !would_alias;
  ForEachParameterName(function, [&](const ast::Identifier& name) {
    if (name.variable && SymbolOf(name.variable).is_assigned) arguments_stay = false;
  });
  if (!frame_->arguments_escape &&
      (!frame_->arguments_are_indexed || arguments_stay || function.parameters.empty())) {
    function.arguments_use = ast::ArgumentsUse::kPeeked;
    return;
  }
  function.arguments_use = would_alias ? ast::ArgumentsUse::kMapped : ast::ArgumentsUse::kUnmapped;
  for (ast::Variable* variable : function.parameter_scope.variables) {
    variable->is_boxed |= would_alias && variable->kind == VariableKind::kParameter;
  }
}

void Resolver::VisitClass(ast::Class& node) {
  const Builder::Names& names = builder_.names;
  const Builder::Nesting nesting(builder_, node.begin);
  if (node.name != nullptr) {
    DeclareLexical(*node.name, VariableKind::kConst, node.scope).is_boxed_if_captured = true;
    Resolve(*node.name, Access::kDeclare);
  }
  Visit(node.heritage);
  size_t fields_seen[2] = {};  // Of instances, and static.
  for (ast::Property& member : node.members) {
    Visit(member.key);
    if (member.value != nullptr) continue;
    ast::Function* method = member.is_static ? node.static_fields : node.instance_fields;
    const ast::Field& field = method->fields[fields_seen[member.is_static]++];
    if (member.is_computed) {
      field.key->As<ast::Identifier>()->variable =
          Make({frame_, &node.scope, &member.key_variable, names.field_key}).variable;
    }
  }
  // Nothing can call a method before the class has its name.
  MarkInitialised(node.name);
  const Implicit fields = {frame_, &node.scope, &node.fields_variable, names.fields};
  const Owner instances = {{frame_, &node.scope, &node.instance_home, names.home},
                           node.instance_fields ? &fields : nullptr};
  const Owner statics = {{frame_, &node.scope, &node.static_home, names.home}};
  VisitFunction(*node.constructor, &instances);
  for (const ast::Property& member : node.members) {
    if (member.value == nullptr) continue;
    VisitFunction(*member.value->As<ast::Function>(), member.is_static ? &statics : &instances);
  }
  if (node.instance_fields != nullptr) VisitFunction(*node.instance_fields, &instances);
  if (node.static_fields != nullptr) VisitFunction(*node.static_fields, &statics);
  Unbind(node.scope);
}

void Resolver::VisitObject(ast::Object& node) {
  const ast::Variable* home = nullptr;
  const Owner owner = {{frame_, &node.scope, &home, builder_.names.home}};
  for (const ast::Property& property : node.properties) {
    Visit(property.key);
    if (property.form == Form::kMethod || property.form == Form::kGetter ||
        property.form == Form::kSetter) {
      const Builder::Nesting nesting(builder_, property.value->begin);
      VisitFunction(*property.value->As<ast::Function>(), &owner);
    } else {
      Visit(property.value);
    }
  }
}

}  // namespace morphic::js::syntax
