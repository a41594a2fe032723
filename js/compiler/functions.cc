// Functions and classes: how they start, and how they are made.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "morphic/js/compiler/compiler.h"
#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {
namespace {

using ast::FunctionKind;

CodeKind CodeKindOf(FunctionKind kind) {
  switch (kind) {
    case FunctionKind::kScript:
      return CodeKind::kScript;
    case FunctionKind::kOrdinary:
      return CodeKind::kOrdinary;
    case FunctionKind::kBaseConstructor:
      return CodeKind::kBaseConstructor;
    case FunctionKind::kDerivedConstructor:
      return CodeKind::kDerivedConstructor;
    default:
      return CodeKind::kMethod;
  }
}

bool HasSimpleParameters(const ast::Function& function) {
  return function.rest == nullptr &&
         std::ranges::all_of(function.parameters, [](const ast::Binding& parameter) {
           return parameter.initialiser == nullptr && parameter.target->As<ast::Identifier>();
         });
}

bool ForwardsArguments(const ast::Function& function) {
  return function.is_default_constructor &&
         function.function_kind == FunctionKind::kDerivedConstructor;
}

bool CollectsArguments(const ast::Function& function) {
  return function.arguments != nullptr || ForwardsArguments(function);
}

// The variable of a parameter that can stay in the register that it arrives in.
const ast::Variable* VariableInPlace(const ast::Binding& parameter) {
  const auto* name = parameter.target->As<ast::Identifier>();
  return name != nullptr && !name->variable->needs_initial_value ? name->variable : nullptr;
}

}  // namespace

Result<Code*> Compile(Realm& realm, const Script& script, std::shared_ptr<const Source> source) {
  Compilation compilation(realm, std::move(source));
  return FunctionCompiler(compilation, *script.top_level).Compile(ValueOf(realm.names().empty));
}

Result<Code*> FunctionCompiler::Compile(Value name, std::vector<CaptureSource> captures) {
  details().source = compilation_.source();
  details().begin = function_.begin;
  details().end = function_.end;
  details().captures = std::move(captures);
  for (const ast::Variable* variable : function_.captures) {
    captures_.emplace(variable, static_cast<Count>(captures_.size()));
  }
  set_position(function_.begin);
  set_strict(function_.is_strict);
  CompilePrologue();
  CompileBody();

  Code* code = JS_TRY(Finish());
  code->name = name;
  code->kind = CodeKindOf(function_.function_kind);
  code->parameter_count = static_cast<Count>(function_.parameters.size());
  code->capture_count = static_cast<Count>(captures_.size());
  code->length =
      static_cast<Count>(std::ranges::find_if(function_.parameters, &ast::Binding::initialiser) -
                         function_.parameters.begin());
  code->maps_arguments = !function_.is_strict && HasSimpleParameters(function_);
  code->converts_receiver = !function_.is_strict && function_.this_variable != nullptr;
  if (code->converts_receiver) code->default_receiver = Value(&compilation_.realm().global());
  return code;
}

void FunctionCompiler::CompilePrologue() {
  NewRegisters(IndexOf(Reg::kFirstArgument) + function_.parameters.size());
  // Arguments past the parameters lie in the registers that come next, so they are saved first.
  Reg arguments = Reg::kReturnAddress;
  if (CollectsArguments(function_)) Emit<Op::kCollectArguments>(arguments = NewRegister());
  Reg rest = {};
  if (function_.rest != nullptr) {
    rest = NewRegister();
    Emit<Op::kNewRest>(rest, arguments, static_cast<Count>(function_.parameters.size()));
  }

  PlaceParameters();
  if (function_.arguments != nullptr) {
    if (function_.arguments_use != ast::ArgumentsUse::kPeeked) Emit<Op::kNewArguments>(arguments);
    if (function_.arguments->is_boxed) Emit<Op::kNewBox>(arguments, arguments);
    registers_[function_.arguments] = arguments;
  }
  if (function_.new_target != nullptr) {
    const Reg new_target = registers_[function_.new_target] = NewRegister();
    Emit<Op::kLoadNewTarget>(new_target);
    if (function_.new_target->is_boxed) Emit<Op::kNewBox>(new_target, new_target);
  }
  ast::Scope others;
  for (ast::Variable* variable : function_.parameter_scope.variables) {
    if (!registers_.contains(variable)) others.variables.push_back(variable);
  }
  Enter(others);

  if (ForwardsArguments(function_)) DefaultSuperCall(arguments);
  InitialiseFields(function_.field_initialiser, Reg::kThis);
  BindParameters(rest);
}

void FunctionCompiler::PlaceParameters() {
  const auto place = [&](const ast::Variable* variable, Reg reg) {
    if (variable == nullptr || !registers_.emplace(variable, reg).second) return;
    if (variable->is_boxed) Emit<Op::kNewBox>(reg, reg);
  };
  // Backwards, since of two parameters with one name the later counts.
  for (size_t i = function_.parameters.size(); i-- > 0;) {
    place(VariableInPlace(function_.parameters[i]), Reg::kFirstArgument + i);
  }
  place(function_.this_variable, Reg::kThis);
  if (function_.self != nullptr && function_.self->is_boxed) {
    Emit<Op::kNewBox>(registers_[function_.self] = NewRegister(), Reg::kCallee);
  }
  place(function_.self, Reg::kCallee);
}

void FunctionCompiler::BindParameters(Reg rest) {
  Reg reg = Reg::kFirstArgument;
  for (const ast::Binding& parameter : function_.parameters) {
    const Temporaries temporaries(*this);
    const ast::Variable* variable = VariableInPlace(parameter);
    if (variable != nullptr && variable->is_boxed && parameter.initialiser != nullptr) {
      DestructureElement(parameter, Binding::kInitialises,
                         [&](Reg value) { LoadVariable(*variable, value); });
    } else {
      ApplyDefault(parameter, reg);
      if (variable == nullptr) Destructure(*parameter.target, reg, Binding::kInitialises);
    }
    reg = reg + 1;
  }
  if (function_.rest != nullptr) Destructure(*function_.rest, rest, Binding::kInitialises);
}

void FunctionCompiler::CompileBody() {
  Enter(function_.body_scope);
  CompileFields();
  if (function_.function_kind == FunctionKind::kDerivedConstructor) {
    // The checks of its result must be outside every `try`.
    Cleanup epilogue{NewRegister()};
    Enclosed({.cleanup = &epilogue}, [&] { Statements(function_.body); });
    Emit<Op::kLoadConstant>(epilogue.returned, Value());
    for (const auto& [exit, stub] : epilogue.stubs) Bind(stub);
    Reg instance = Reg::kThis;
    if (function_.this_variable->is_boxed) {
      LoadVariable(*function_.this_variable, instance = NewRegister());
    }
    set_position(function_.end - 1);
    Emit<Op::kReturnFromDerived>(epilogue.returned, instance);
    return;
  }

  absl::Span<Node* const> body = function_.body;
  const ast::ExpressionStatement* completion = nullptr;
  if (function_.function_kind == FunctionKind::kScript && !body.empty()) {
    completion = body.back()->As<ast::ExpressionStatement>();
    if (completion != nullptr) body.remove_suffix(1);
  }
  Statements(body);
  if (completion != nullptr) {
    Return(completion->expression);
  } else if (body.empty() || body.back()->kind != ast::Kind::kReturn) {
    Return(nullptr);
  }
}

void FunctionCompiler::CompileFields() {
  for (const ast::Field& field : function_.fields) {
    const Temporaries temporaries(*this);
    if (field.key != nullptr) {
      DefineValue(Reg::kThis, *field.key, field.key->As<ast::Identifier>(), field.initialiser);
      continue;
    }
    const Reg block = Operand(*field.initialiser);
    ReserveFrame(block, 0);
    Emit<Op::kCallMethod0>(block, Reg::kThis, Target(), block, block);
  }
}

void FunctionCompiler::Closure(const ast::Function& function, Reg result, Name name) {
  std::vector<CaptureSource> sources;
  for (const ast::Variable* variable : function.captures) {
    const bool is_capture = variable->owner != &function_;
    sources.push_back({is_capture, is_capture ? captures_.at(variable)
                                              : static_cast<uint16_t>(registers_.at(variable))});
  }
  if (!function.name.empty()) name = {compilation_.StringOf(function.name)};
  if (name.constant.is_undefined()) name.constant = compilation_.StringOf({});
  const Result<Code*> code = std::make_unique<FunctionCompiler>(compilation_, function)
                                 ->Compile(name.constant, std::move(sources));
  Emit<Op::kNewClosure>(result, As<Code>(compilation_.Keep(AsValue(code))));
  if (name.is_computed) Emit<Op::kNameFunction>(result, name.key);
}

void FunctionCompiler::InitialiseFields(const ast::Identifier* initialiser, Reg instance) {
  if (initialiser == nullptr) return;
  const Temporaries temporaries(*this);
  const Reg base = NewRegister();
  LoadVariable(*initialiser->variable, base);
  ReserveFrame(base, 0);
  if (instance == Reg::kThis && function_.this_variable->is_boxed) {
    LoadVariable(*function_.this_variable, instance = base + Reg::kThis);
  }
  Emit<Op::kCallMethod0>(base, instance, Target(), base, base);
}

void FunctionCompiler::Class(const ast::Class& node, Reg result, Name name) {
  const Temporaries temporaries(*this);
  const bool was_strict = is_strict();
  set_strict(true);
  Enter(node.scope);
  // The hole, if it extends nothing.
  const Reg prototype = NewRegister();
  if (node.heritage != nullptr) {
    Evaluate(*node.heritage, prototype);
  } else {
    Emit<Op::kLoadConstant>(prototype, Value::Hole());
  }
  Closure(*node.constructor, result, node.name != nullptr ? NameFor(*node.name) : name);
  set_position(node.begin);
  Emit<Op::kMakeClass>(prototype, result, prototype);
  if (node.instance_home != nullptr) StoreVariable(*node.instance_home, prototype);
  if (node.static_home != nullptr) StoreVariable(*node.static_home, result);

  for (const ast::Property& member : node.members) {
    const Temporaries member_temporaries(*this);
    if (member.key_variable != nullptr) {
      StoreVariable(*member.key_variable, KeyOperand(*member.key, true));
    } else if (member.form != ast::Property::Form::kField &&
               member.form != ast::Property::Form::kStaticBlock) {
      DefineMember(member, member.is_static ? result : prototype, /*is_enumerable=*/false);
    }
  }

  if (node.fields_variable != nullptr) {
    StoreVariable(*node.fields_variable, Operand(*node.instance_fields));
  }
  if (node.name != nullptr) StoreIdentifier(*node.name, result, Binding::kInitialises);
  if (node.static_fields != nullptr) {
    const Reg base = Operand(*node.static_fields);
    ReserveFrame(base, 0);
    Emit<Op::kCallMethod0>(base, result, Target(), base, base);
  }
  set_strict(was_strict);
}

bool FunctionCompiler::IsPeekedArguments(const Node& node) const {
  const auto* identifier = node.As<ast::Identifier>();
  return function_.arguments_use == ast::ArgumentsUse::kPeeked && identifier != nullptr &&
         identifier->variable == function_.arguments;
}

}  // namespace morphic::js
