// Destructuring.

#include <cstddef>
#include <cstdint>
#include <optional>

#include "morphic/js/compiler/function_compiler.h"

namespace morphic::js {

void FunctionCompiler::Destructure(const Node& target, Reg value, Binding binding) {
  const Temporaries temporaries(*this);
  set_position(target.begin);
  if (const auto* array = target.As<ast::ArrayPattern>()) {
    DestructureArray(*array, value, binding);
  } else if (const auto* object = target.As<ast::ObjectPattern>()) {
    DestructureObject(*object, value, binding);
  } else {
    Store(Refer(target, target.end), value, binding);
  }
}

void FunctionCompiler::ApplyDefault(const ast::Binding& element, Reg value) {
  if (element.initialiser == nullptr) return;
  const Label end = NewLabel();
  Emit<Op::kJumpUnlessSameBits>(value, Value(), end);
  EvaluateNamed(*element.initialiser, value, NameFor(*element.target));
  Bind(end);
}

void FunctionCompiler::DestructureElement(const ast::Binding& element, Binding binding,
                                          absl::FunctionRef<void(Reg)> produce) {
  const Temporaries temporaries(*this);
  if (element.target == nullptr) return produce(NewRegister());
  const Node& target = *element.target;
  if (const std::optional<Reg> variable = WritableRegisterOf(target, binding);
      variable && element.initialiser == nullptr) {
    return produce(*variable);
  }

  // A property's object and key are evaluated before its value is taken.
  std::optional<Reference> reference;
  if (target.kind == ast::Kind::kMember || target.kind == ast::Kind::kSuperMember) {
    reference =
        Refer(target, element.initialiser != nullptr ? element.initialiser->end : target.end);
  }
  const Reg value = NewRegister();
  produce(value);
  ApplyDefault(element, value);
  if (reference) return Store(*reference, value);
  Destructure(target, value, binding);
}

void FunctionCompiler::DestructureArray(const ast::ArrayPattern& pattern, Reg value,
                                        Binding binding) {
  const Reg iteration = NewRegisters(2);
  Emit<Op::kBeginIteration>(iteration, value);
  const uint32_t begin = here();
  for (const ast::Binding& element : pattern.elements) {
    // An elision asks only whether the iterator is done.
    DestructureElement(element, binding, [&](Reg reg) {
      Emit<Op::kTakeValue>(element.target != nullptr ? reg : Reg::kReturnAddress, iteration);
    });
  }
  if (pattern.rest != nullptr) {
    DestructureElement({pattern.rest}, binding,
                       [&](Reg reg) { Emit<Op::kTakeRest>(reg, iteration); });
  }
  const uint32_t end = here();
  const Label done = NewLabel();
  Emit<Op::kCloseIteration>(iteration);
  Emit<Op::kJump>(done);

  const Reg exception = NewRegister();
  CatchHere(begin, end, exception);
  Emit<Op::kAbortIteration>(iteration);
  Emit<Op::kRethrow>(exception);
  Bind(done);
}

void FunctionCompiler::DestructureObject(const ast::ObjectPattern& pattern, Reg value,
                                         Binding binding) {
  const bool has_rest = pattern.rest != nullptr;
  // Otherwise the first read makes the same check, and nothing can run before it.
  if (pattern.entries.empty() || pattern.entries[0].is_computed ||
      pattern.entries[0].binding.target->kind != ast::Kind::kIdentifier) {
    Emit<Op::kCheckNotNullish>(value);
  }
  const Reg keys = NewRegisters(has_rest ? pattern.entries.size() : 0);
  Count count = 0;
  for (const ast::ObjectPattern::Entry& entry : pattern.entries) {
    const Temporaries temporaries(*this);
    Reference source{.form = Reference::kNamed, .position = entry.key->begin, .object = value};
    const std::optional<Key> name = ConstantName(*entry.key);
    if (!name || has_rest) source.key = KeyOperand(*entry.key, entry.is_computed);
    if (has_rest) Move(keys + count++, source.key);
    if (name) {
      source.name = *name;
    } else {
      source.form = Reference::kKeyed;
    }
    DestructureElement(entry.binding, binding, [&](Reg reg) { Load(source, reg); });
  }
  if (!has_rest) return;
  DestructureElement({pattern.rest}, binding, [&](Reg reg) {
    const Reg rest = NewRegister();
    ObjectLiteral({}, rest);
    Emit<Op::kCopyProperties>(rest, value, keys, count);
    Move(reg, rest);
  });
}

}  // namespace morphic::js
