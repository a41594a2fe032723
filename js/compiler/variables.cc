// Where variables live, and how they are read and written.

#include <optional>

#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {
namespace {

using ast::VariableKind;

bool IsReadOnly(const ast::Variable& variable) {
  return variable.kind == VariableKind::kConst || variable.kind == VariableKind::kFunctionName;
}

}  // namespace

void FunctionCompiler::Allocate(const ast::Scope& scope) {
  for (const ast::Variable* variable : scope.variables) registers_[variable] = NewRegister();
}

void FunctionCompiler::Initialise(const ast::Scope& scope) {
  for (const ast::Variable* variable : scope.variables) {
    const Reg reg = registers_.at(variable);
    if (variable->copied_from != nullptr) {
      LoadVariable(*variable->copied_from, reg);
    } else if (variable->needs_initial_value || variable->is_boxed) {
      Emit<Op::kLoadConstant>(reg, variable->kind == VariableKind::kVar ? Value() : Value::Hole());
    }
    if (variable->is_boxed) Emit<Op::kNewBox>(reg, reg);
  }
  for (const ast::FunctionDeclaration* declaration : scope.functions) {
    // A function at the top of a script is a property of the global object, made already.
    const bool is_global = declaration->name->variable == nullptr;
    Assign(*declaration->name, *declaration->function,
           is_global ? Binding::kAssigns : Binding::kInitialises, std::nullopt);
  }
}

void FunctionCompiler::Enter(const ast::Scope& scope) {
  Allocate(scope);
  Initialise(scope);
}

std::optional<Reg> FunctionCompiler::RegisterOf(const Node& node) const {
  const auto* identifier = node.As<ast::Identifier>();
  const ast::Variable* variable = identifier != nullptr ? identifier->variable : nullptr;
  if (variable == nullptr || variable->owner != &function_ || variable->is_boxed) {
    return std::nullopt;
  }
  return registers_.at(variable);
}

std::optional<Reg> FunctionCompiler::WritableRegisterOf(const Node& node, Binding binding) const {
  const std::optional<Reg> reg = RegisterOf(node);
  if (!reg || binding == Binding::kInitialises) return reg;
  const auto& identifier = *node.As<ast::Identifier>();
  return identifier.may_be_uninitialised || IsReadOnly(*identifier.variable) ? std::nullopt : reg;
}

void FunctionCompiler::LoadVariable(const ast::Variable& variable, Reg result) {
  if (variable.owner != &function_) {
    EmitLike<Op::kLoadCapture>(variable.is_boxed ? Op::kLoadCapturedBox : Op::kLoadCapture, result,
                               captures_.at(&variable));
  } else if (variable.is_boxed) {
    Emit<Op::kLoadBox>(result, registers_.at(&variable));
  } else {
    Move(result, registers_.at(&variable));
  }
}

void FunctionCompiler::StoreVariable(const ast::Variable& variable, Reg value) {
  if (variable.owner != &function_) {
    Emit<Op::kStoreCapturedBox>(captures_.at(&variable), value);
  } else if (variable.is_boxed) {
    Emit<Op::kStoreBox>(registers_.at(&variable), value);
  } else {
    Move(registers_.at(&variable), value);
  }
}

void FunctionCompiler::LoadIdentifier(const ast::Identifier& identifier, Reg result) {
  set_position(identifier.begin);
  if (identifier.variable == nullptr) {
    Emit<Op::kLoadGlobal>(result, Value(), NewSite(compilation_.KeyOf(identifier.name)));
    return;
  }
  LoadVariable(*identifier.variable, result);
  if (identifier.may_be_uninitialised) {
    Emit<Op::kCheckInitialised>(result, compilation_.KeyOf(identifier.name));
  }
}

void FunctionCompiler::StoreIdentifier(const ast::Identifier& identifier, Reg value,
                                       Binding binding) {
  set_position(identifier.begin);
  const ast::Variable* variable = identifier.variable;
  if (variable == nullptr) {
    const Key name = compilation_.KeyOf(identifier.name);
    if (binding == Binding::kInitialises) return Emit<Op::kInitialiseGlobal>(value, name);
    return Emit<Op::kStoreGlobal>(value, Value(), NewSite(name));
  }
  if (binding == Binding::kInitialises) return StoreVariable(*variable, value);

  if (identifier.may_be_uninitialised) Discard(identifier);
  if (!IsReadOnly(*variable)) {
    StoreVariable(*variable, value);
  } else if (variable->kind == VariableKind::kConst || is_strict()) {
    Emit<Op::kFail>(Failure::kAssignedConstant, compilation_.StringOf(identifier.name));
  }
}

// The global of that name can be neither changed nor shadowed.
bool FunctionCompiler::IsUndefined(const Node& node) const {
  const auto* identifier = node.As<ast::Identifier>();
  return identifier != nullptr && identifier->variable == nullptr &&
         identifier->name == u"undefined";
}

}  // namespace morphic::js
