// Array and object literals, and the members of classes.

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "morphic/js/compiler/function_compiler.h"
#include "morphic/objects/integrity.h"
#include "morphic/objects/own_properties.h"

namespace morphic::js {
namespace {

using Form = ast::Property::Form;

// The first values of a literal wait in registers, and one instruction makes it of them.
constexpr size_t kMaxLeadingElements = 64;
constexpr size_t kMaxLeadingProperties = 31;  // The most that an allocation site keeps inline.

}  // namespace

void FunctionCompiler::ArrayLiteral(absl::Span<Node* const> elements, Reg result) {
  const Temporaries temporaries(*this);
  const auto evaluate = [&](const Node* element, Reg to) {
    if (element == nullptr) return Emit<Op::kLoadConstant>(to, Value::Hole());
    Evaluate(*element, to);
  };
  const Reg first = next_register();
  Count count = 0;
  for (const Node* element : elements.subspan(0, kMaxLeadingElements)) {
    if (element != nullptr && element->kind == ast::Kind::kSpread) break;
    evaluate(element, NewRegister());
    ++count;
  }

  const Reg array = count == elements.size() ? result : NewRegister();
  Emit<Op::kNewArray>(array, first, count, NewArraySite());
  for (const Node* element : elements.subspan(count)) {
    const Temporaries element_temporaries(*this);
    if (const auto* spread = element != nullptr ? element->As<ast::Spread>() : nullptr) {
      const Reg iterable = Operand(*spread->operand);
      set_position(spread->begin);
      Emit<Op::kAppendSpread>(array, iterable);
    } else {
      const Reg value = NewRegister();
      evaluate(element, value);
      Emit<Op::kAppend>(array, value);
    }
  }
  Move(result, array);
}

void FunctionCompiler::ObjectLiteral(const ast::Object& node, Reg result) {
  const Temporaries temporaries(*this);
  Enter(node.scope);
  auto literal = std::make_unique<js::ObjectLiteral>(compilation_.realm().vm());
  std::vector<Key>& keys = literal->keys;
  const Reg first = next_register();
  const absl::Span<const ast::Property> properties = node.properties;
  for (const ast::Property& property : properties.subspan(0, kMaxLeadingProperties)) {
    if (property.form != Form::kValue && property.form != Form::kMethod) break;
    const std::optional<Key> name = ConstantName(*property.key);
    if (!name || std::ranges::find(keys, *name) != keys.end()) break;
    EvaluateNamed(*property.value, NewRegister(), {ValueOf(*name)});
    keys.push_back(*name);
    details().cells.push_back(ValueOf(*name));
  }

  const Reg object = keys.size() == properties.size() ? result : NewRegister();
  set_position(node.begin);
  Emit<Op::kNewObject>(object, first, literal.get());
  for (const ast::Variable* home : node.scope.variables) StoreVariable(*home, object);
  for (const ast::Property& property : properties.subspan(keys.size())) {
    const Temporaries property_temporaries(*this);
    if (property.form == Form::kSpread) {
      Emit<Op::kCopyProperties>(object, Operand(*property.value), object, Count{0});
    } else if (property.form == Form::kPrototype) {
      Emit<Op::kSetLiteralPrototype>(object, Operand(*property.value));
    } else if (property.form == Form::kValue || property.form == Form::kMethod) {
      DefineValue(object, *property.key, property.is_computed, property.value);
    } else {
      DefineMember(property, object, /*is_enumerable=*/true);
    }
  }
  details().object_literals.push_back(std::move(literal));
  Move(result, object);
}

// With no value, it is undefined.
void FunctionCompiler::DefineValue(Reg object, const Node& key, bool is_computed,
                                   const Node* value) {
  const std::optional<Key> name = ConstantName(key);
  const Reg key_register = name ? Reg() : KeyOperand(key, is_computed);
  const Reg reg = NewRegister();
  if (value != nullptr) {
    EvaluateNamed(*value, reg, NameForKey(key, key_register));
  } else {
    Emit<Op::kLoadConstant>(reg, Value());
  }
  set_position(key.begin);
  if (name) return Emit<Op::kDefineProperty>(object, reg, NewSite(*name));
  Emit<Op::kDefineKeyed>(object, key_register, reg, NewSite());
}

void FunctionCompiler::DefineMember(const ast::Property& member, Reg object, bool is_enumerable) {
  const MethodForm::Part part = member.form == Form::kGetter   ? MethodForm::kGetter
                                : member.form == Form::kSetter ? MethodForm::kSetter
                                                               : MethodForm::kValue;
  const Reg key = KeyOperand(*member.key, member.is_computed);
  const Reg function = NewRegister();
  // DefineMethod names the function; this name is for stack traces.
  EvaluateNamed(*member.value, function, {NameForKey(*member.key, key).constant});
  set_position(member.key->begin);
  Emit<Op::kDefineMethod>(object, key, function, MethodForm{part, is_enumerable});
}

// A new register with the key, converted.
Reg FunctionCompiler::KeyOperand(const Node& key, bool is_computed) {
  const Reg reg = NewRegister();
  Evaluate(key, reg);
  set_position(key.begin);
  if (is_computed) Emit<Op::kToKey>(reg, Reg::kCallee, reg);
  return reg;
}

FunctionCompiler::Name FunctionCompiler::NameForKey(const Node& key, Reg key_register) {
  if (const auto* string = key.As<ast::String>()) return {compilation_.StringOf(string->value)};
  return {.constant = Value(), .is_computed = true, .key = key_register};
}

Result<Value> FunctionCompiler::NewTemplateObject(const ast::TemplateStrings& node) {
  Realm& realm = compilation_.realm();
  std::vector<Value> cooked;
  std::vector<Value> raw;
  for (size_t i = 0; i < node.raw.size(); ++i) {
    cooked.push_back(node.cooked[i] ? compilation_.StringOf(*node.cooked[i]) : Value());
    raw.push_back(compilation_.StringOf(node.raw[i]));
  }
  Array* strings = JS_TRY(realm.NewArray(cooked));
  Array* raw_strings = JS_TRY(realm.NewArray(raw));
  JS_TRY(DefineOwn(realm.vm(), *strings, realm.names().raw, {.value = Value(raw_strings)}));
  JS_TRY(Restrict(realm.vm(), *raw_strings, Integrity::kFrozen));
  JS_TRY(Restrict(realm.vm(), *strings, Integrity::kFrozen));
  return Value(strings);
}

}  // namespace morphic::js
