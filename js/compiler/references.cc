// Properties and variables as things to read, assign, update and delete.

#include <optional>

#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {
namespace {

bool IsPattern(const ast::Node& node) {
  return node.kind == ast::Kind::kArrayPattern || node.kind == ast::Kind::kObjectPattern;
}

bool IsLogical(ast::Operator op) {
  return op == ast::Operator::kAnd || op == ast::Operator::kOr || op == ast::Operator::kCoalesce;
}

}  // namespace

// None for a key that may be an index.
std::optional<Key> FunctionCompiler::ConstantName(const Node& key) {
  const auto* string = key.As<ast::String>();
  if (string == nullptr) return std::nullopt;
  const ast::Text text = string->value;
  if (!text.empty() && text[0] >= u'0' && text[0] <= u'9') return std::nullopt;
  return compilation_.KeyOf(text);
}

FunctionCompiler::Reference FunctionCompiler::Refer(const Node& target, Position until) {
  if (const auto* member = target.As<ast::Member>()) {
    Reference reference{.form = Reference::kNamed, .position = member->key->begin};
    reference.object = Operand(*member->object, until);
    if (member->is_optional) Emit<Op::kJumpIfNullish>(reference.object, chain_end_);
    if (const std::optional<Key> name = ConstantName(*member->key)) {
      reference.name = *name;
    } else {
      reference.form = Reference::kKeyed;
      reference.key = Operand(*member->key, until);
    }
    return reference;
  }
  if (const auto* member = target.As<ast::SuperMember>()) {
    Reference reference{.form = Reference::kSuper, .position = member->key->begin};
    reference.receiver = Operand(*member->receiver, until);
    reference.name = ConstantName(*member->key).value_or(kNoKey);
    reference.key = Operand(*member->key, until);
    reference.object = NewRegister();
    LoadVariable(*member->home->variable, reference.object);
    Emit<Op::kGetPrototype>(reference.object, reference.object);
    return reference;
  }
  return {.position = target.begin, .identifier = target.As<ast::Identifier>()};
}

// For a reference that is both read and written, whose key must be converted only once.
void FunctionCompiler::ConvertKey(Reference& reference) {
  if (reference.form == Reference::kVariable || reference.name != kNoKey) return;
  const Reg key = NewRegister();
  set_position(reference.position);
  Emit<Op::kToKey>(key, reference.object, reference.key);
  reference.key = key;
}

void FunctionCompiler::Load(const Reference& reference, Reg result) {
  set_position(reference.position);
  switch (reference.form) {
    case Reference::kVariable:
      return LoadIdentifier(*reference.identifier, result);
    case Reference::kNamed:
      return Emit<Op::kGetProperty>(result, reference.object, NewSite(reference.name));
    case Reference::kKeyed:
      return Emit<Op::kGetKeyed>(result, reference.object, reference.key,
                                 NewSites({kNoKey, kNoKey}));
    case Reference::kSuper:
      return Emit<Op::kGetSuper>(result, reference.object, reference.key, reference.receiver,
                                 NewSite(reference.name));
  }
}

void FunctionCompiler::Store(const Reference& reference, Reg value, Binding binding) {
  set_position(reference.position);
  switch (reference.form) {
    case Reference::kVariable:
      return StoreIdentifier(*reference.identifier, value, binding);
    case Reference::kNamed:
      return Emit<Op::kSetProperty>(reference.object, value, NewSite(reference.name));
    case Reference::kKeyed:
      return Emit<Op::kSetKeyed>(reference.object, reference.key, value,
                                 NewSites({kNoKey, kNoKey}));
    case Reference::kSuper:
      return Emit<Op::kSetSuper>(reference.object, reference.key, value, reference.receiver);
  }
}

void FunctionCompiler::Member(const ast::Member& node, Reg result) {
  if (!IsPeekedArguments(*node.object)) return Load(Refer(node, node.end), result);
  const Reg arguments = registers_.at(function_.arguments);
  if (ConstantName(*node.key) == compilation_.realm().names().length) {
    return Emit<Op::kPeekArgumentCount>(result, arguments);
  }
  const Reg key = Operand(*node.key);
  set_position(node.key->begin);
  Emit<Op::kPeekArgument>(result, arguments, key);
}

void FunctionCompiler::Delete(const Node& operand, Reg result) {
  const auto* identifier = operand.As<ast::Identifier>();
  if (const auto* chain = operand.As<ast::OptionalChain>()) {
    OptionalChain(result, Value::Boolean(true), [&] { Delete(*chain->chain, result); });
  } else if (const auto* member = operand.As<ast::Member>()) {
    const Reference reference = Refer(*member, member->end);
    const Reg key = reference.form == Reference::kKeyed ? reference.key : Operand(*member->key);
    set_position(reference.position);
    Emit<Op::kDeleteKey>(result, reference.object, key);
  } else if (operand.kind == ast::Kind::kSuperMember) {
    Refer(operand, operand.end);
    Emit<Op::kFail>(Failure::kDeletedSuper, Value());
  } else if (identifier == nullptr || identifier->name == u"this" ||
             identifier->name == u"new.target") {
    Discard(operand);
    Emit<Op::kLoadConstant>(result, Value::Boolean(true));
  } else if (identifier->variable == nullptr) {
    Emit<Op::kDeleteGlobal>(result, compilation_.KeyOf(identifier->name));
  } else {
    Emit<Op::kLoadConstant>(result, Value::Boolean(false));
  }
}

void FunctionCompiler::Assign(const Node& target, const Node& value, Binding binding,
                              std::optional<Reg> result) {
  const Temporaries temporaries(*this);
  const std::optional<Reg> variable = WritableRegisterOf(target, binding);
  if (variable && WritesResultLast(value)) {
    EvaluateNamed(value, *variable, NameFor(target));
    if (result) Move(*result, *variable);
    return;
  }
  const Reference reference = IsPattern(target) ? Reference() : Refer(target, value.end);
  // A pattern may assign to the variable that it is taking apart.
  if (!result && !IsPattern(target) && RegisterOf(value)) {
    return Store(reference, Operand(value), binding);
  }
  const Reg reg = result ? *result : NewRegister();
  EvaluateNamed(value, reg, NameFor(target));
  if (IsPattern(target)) return Destructure(target, reg, binding);
  Store(reference, reg, binding);
}

void FunctionCompiler::Assignment(const ast::Assignment& node, std::optional<Reg> result) {
  if (!node.op) return Assign(*node.target, *node.value, Binding::kAssigns, result);
  const Temporaries temporaries(*this);
  const std::optional<Reg> variable = WritableRegisterOf(*node.target, Binding::kAssigns);
  if (variable && !IsLogical(*node.op)) {
    Arithmetic(*node.op, *variable, Operand(*node.target, node.end), *node.value, node.begin);
    if (result) Move(*result, *variable);
    return;
  }

  Reference reference = Refer(*node.target, node.end);
  ConvertKey(reference);
  const Reg value = result ? *result : NewRegister();
  Load(reference, value);
  const Label end = NewLabel();
  if (IsLogical(*node.op)) {
    JumpIfDecided(*node.op, value, end);
    EvaluateNamed(*node.value, value, NameFor(*node.target));
  } else {
    Arithmetic(*node.op, value, value, *node.value, node.begin);
  }
  Store(reference, value);
  Bind(end);
}

void FunctionCompiler::Update(const ast::Update& node, std::optional<Reg> result) {
  const Temporaries temporaries(*this);
  const std::optional<Reg> variable = WritableRegisterOf(*node.target, Binding::kAssigns);
  Reference reference;
  const Reg value = variable ? *variable : NewRegister();
  if (!variable) {
    reference = Refer(*node.target, node.end);
    ConvertKey(reference);
    Load(reference, value);
  }
  set_position(node.begin);
  Reg old = value;
  if (result && !node.is_prefix) Emit<Op::kToNumber>(old = *result, value);
  // Unlike an addition, a subtraction never joins strings.
  Emit<Op::kSubtractInt>(value, old, node.is_increment ? -1 : 1);
  if (!variable) Store(reference, value);
  if (result && node.is_prefix) Move(*result, value);
}

}  // namespace morphic::js
