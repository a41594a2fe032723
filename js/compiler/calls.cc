// Calls and `new`.

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {
namespace {

constexpr size_t kMaxCopiedArguments = 3;

bool HasSpread(const ast::Nodes& arguments) {
  return std::ranges::any_of(arguments,
                             [](const ast::Node* node) { return node->As<ast::Spread>(); });
}

bool MayConstructArray(const ast::Node& node) {
  const auto* construct = node.As<ast::New>();
  const auto* callee = construct != nullptr ? construct->callee->As<ast::Identifier>() : nullptr;
  return callee != nullptr && callee->name == u"Array" && construct->arguments.size() <= 1;
}

// Where an error of the call points: at the function's name, if it has one.
Position PositionOf(const ast::Node& callee) {
  if (const auto* member = callee.As<ast::Member>()) return member->key->begin;
  return callee.begin;
}

}  // namespace

// The registers from `base` on must be free, or hold only operands of the call.
void FunctionCompiler::ReserveFrame(Reg base, size_t argument_count) {
  const size_t end = IndexOf(base + Reg::kFirstArgument) + argument_count;
  if (end > IndexOf(next_register())) NewRegisters(end - IndexOf(next_register()));
}

Reg FunctionCompiler::PlaceCall(Reg function, std::optional<Reg> receiver,
                                const ast::Nodes& arguments) {
  const Reg base = NewRegisters(IndexOf(Reg::kFirstArgument));
  Move(base + Reg::kCallee, function);
  if (receiver) {
    Move(base + Reg::kThis, *receiver);
  } else {
    Emit<Op::kLoadConstant>(base + Reg::kThis, Value());
  }
  if (arguments.size() == 1 && HasSpread(arguments)) {
    const Reg list = NewRegister();
    const Reg iterable = Operand(*arguments[0]->As<ast::Spread>()->operand);
    set_position(arguments[0]->begin);
    Emit<Op::kListOf>(list, iterable);
  } else if (HasSpread(arguments)) {
    ArrayLiteral(arguments, NewRegister());
  } else {
    for (const Node* argument : arguments) Evaluate(*argument, NewRegister());
  }
  return base;
}

std::optional<Reg> FunctionCompiler::EvaluateCallee(const Node& callee, Position until,
                                                    Reg& function) {
  // `(a?.b)()` keeps its receiver.
  if (const auto* chain = callee.As<ast::OptionalChain>();
      chain != nullptr && chain->chain->kind == ast::Kind::kMember) {
    const Reg result = NewRegister();
    const Reg receiver = NewRegister();
    Emit<Op::kLoadConstant>(receiver, Value());
    OptionalChain(result, Value(), [&] {
      Move(receiver, *EvaluateCallee(*chain->chain, until, function));
      Move(result, function);
    });
    function = result;
    return receiver;
  }
  if (callee.kind != ast::Kind::kMember && callee.kind != ast::Kind::kSuperMember) {
    function = Operand(callee, until);
    return std::nullopt;
  }
  const Reference reference = Refer(callee, until);
  Load(reference, function = NewRegister());
  return reference.form == Reference::kSuper ? reference.receiver : reference.object;
}

void FunctionCompiler::Call(const ast::Call& node, Reg result) {
  const ast::Nodes& arguments = node.arguments;
  Reg base = next_register();
  Reg function = {};
  const std::optional<Reg> receiver = EvaluateCallee(*node.callee, node.end, function);
  if (node.is_optional) Emit<Op::kJumpIfNullish>(function, chain_end_);

  const bool applies = arguments.size() == 2 && IsPeekedArguments(*arguments[1]);
  if (applies || arguments.size() > kMaxCopiedArguments || HasSpread(arguments)) {
    base = PlaceCall(function, receiver, arguments);
    set_position(PositionOf(*node.callee));
    if (HasSpread(arguments)) return Emit<Op::kCallSpread>(base, result);
    if (applies) return Emit<Op::kCallApply>(registers_.at(function_.arguments), base, result);
    return Emit<Op::kCallInPlace>(static_cast<Count>(arguments.size()), Target(), base, result);
  }

  std::array<Reg, kMaxCopiedArguments> values = {};
  for (size_t i = 0; i < arguments.size(); ++i) values[i] = Operand(*arguments[i], node.end);
  const auto [a, b, c] = values;
  ReserveFrame(base, arguments.size());
  set_position(PositionOf(*node.callee));
  switch (arguments.size()) {
    case 0:
      if (!receiver) return Emit<Op::kCall0>(function, Target(), base, result);
      return Emit<Op::kCallMethod0>(function, *receiver, Target(), base, result);
    case 1:
      if (!receiver) return Emit<Op::kCall1>(function, a, Target(), base, result);
      return Emit<Op::kCallMethod1>(function, *receiver, a, Target(), base, result);
    case 2:
      if (!receiver) return Emit<Op::kCall2>(function, a, b, Target(), base, result);
      return Emit<Op::kCallMethod2>(function, *receiver, a, b, Target(), base, result);
    default:
      if (!receiver) return Emit<Op::kCall3>(function, a, b, c, Target(), base, result);
      return Emit<Op::kCallMethod3>(function, *receiver, a, b, c, Target(), base, result);
  }
}

// `new_target` must lie below `base`, since the callee may read it. With none, it is the callee.
void FunctionCompiler::Construct(Reg base, Reg constructor, std::optional<Reg> new_target,
                                 const ast::Nodes& arguments, const Node& node, Reg result) {
  const SiteIndex site = NewSite(compilation_.realm().names().prototype);
  const Label done = NewLabel();
  if (arguments.size() > kMaxCopiedArguments || HasSpread(arguments)) {
    base = PlaceCall(constructor, std::nullopt, arguments);
    const Reg target = new_target.value_or(base + Reg::kCallee);
    set_position(node.begin);
    if (HasSpread(arguments)) {
      Emit<Op::kConstructSpread>(target, site, base, result);
    } else {
      Emit<Op::kConstructInPlace>(target, site, static_cast<Count>(arguments.size()), Target(),
                                  base, result);
    }
  } else {
    std::array<Reg, kMaxCopiedArguments> values = {};
    for (size_t i = 0; i < arguments.size(); ++i) values[i] = Operand(*arguments[i], node.end);
    const auto [a, b, c] = values;
    const Reg target = new_target.value_or(constructor);
    if (MayConstructArray(node)) {
      const Reg length = arguments.empty() ? NewRegister() : a;
      if (arguments.empty()) Emit<Op::kLoadConstant>(length, Value::Smi(0));
      set_position(node.begin);
      Emit<Op::kTryConstructArray>(result, constructor, length, NewArraySite(), done);
    }
    ReserveFrame(base, arguments.size());
    set_position(node.begin);
    switch (arguments.size()) {
      case 0:
        Emit<Op::kConstruct0>(constructor, target, site, Target(), base, result);
        break;
      case 1:
        Emit<Op::kConstruct1>(constructor, target, site, a, Target(), base, result);
        break;
      case 2:
        Emit<Op::kConstruct2>(constructor, target, site, a, b, Target(), base, result);
        break;
      default:
        Emit<Op::kConstruct3>(constructor, target, site, a, b, c, Target(), base, result);
    }
  }
  Emit<Op::kFinishConstruct>(new_target.value_or(base + Reg::kCallee), base, result);
  Bind(done);
}

void FunctionCompiler::SuperCall(const ast::SuperCall& node, Reg result) {
  const Reg new_target = Operand(*node.new_target);
  const Reg base = NewRegister();
  Emit<Op::kGetPrototype>(base, Operand(*node.constructor));
  Construct(base, base, new_target, node.arguments, node, result);

  const ast::Variable& receiver = *node.receiver->variable;
  const std::optional<Reg> earlier = RegisterOf(*node.receiver);
  if (!earlier) LoadVariable(receiver, base);
  Emit<Op::kCheckThisUnbound>(earlier.value_or(base));
  StoreVariable(receiver, result);
  InitialiseFields(node.field_initialiser, result);
}

void FunctionCompiler::DefaultSuperCall(Reg arguments) {
  const Temporaries temporaries(*this);
  const Reg new_target = registers_.at(function_.new_target);
  const Reg base = NewRegisters(IndexOf(Reg::kFirstArgument) + 1);
  Emit<Op::kGetPrototype>(base + Reg::kCallee, Reg::kCallee);
  Move(base + Reg::kFirstArgument, arguments);
  const SiteIndex site = NewSite(compilation_.realm().names().prototype);
  Emit<Op::kConstructSpread>(new_target, site, base, Reg::kThis);
  Emit<Op::kFinishConstruct>(new_target, base, Reg::kThis);
}

}  // namespace morphic::js
