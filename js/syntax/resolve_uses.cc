// The second walk over a function, in the order of evaluation. It also measures the tree's depth,
// which chains such as `a.b.c` make greater than the parser's.

#include <utility>

#include "morphic/js/syntax/resolver.h"

namespace morphic::js::syntax {
namespace {

using ast::Kind;

template <typename T>
T& Cast(ast::Node& node) {
  return static_cast<T&>(node);
}

}  // namespace

void Resolver::Visit(Node* node) {
  if (node == nullptr) return;
  const Builder::Nesting nesting(builder_, node->begin);
  if (builder_.failed()) return;
  if (node->kind >= Kind::kEmpty) {
    VisitStatement(*node);
  } else {
    VisitExpression(*node);
  }
}

void Resolver::VisitAll(const ast::Nodes& nodes) {
  for (Node* node : nodes) Visit(node);
}

void Resolver::VisitExpression(Node& node) {
  switch (node.kind) {
    case Kind::kIdentifier:
      return Resolve(Cast<ast::Identifier>(node), Access::kRead);
    case Kind::kTemplate:
      return VisitAll(Cast<ast::Template>(node).substitutions);
    case Kind::kArray:
      return VisitAll(Cast<ast::Array>(node).elements);
    case Kind::kObject:
      return VisitObject(Cast<ast::Object>(node));
    case Kind::kFunction: {
      auto& function = Cast<ast::Function>(node);
      return VisitFunction(function, /*owner=*/nullptr, /*binds_own_name=*/!function.name.empty());
    }
    case Kind::kClass:
      return VisitClass(Cast<ast::Class>(node));
    case Kind::kUnary: {
      const auto& unary = Cast<ast::Unary>(node);
      if (unary.op == ast::Operator::kDelete) return VisitReference(unary.operand, Access::kRead);
      return Visit(unary.operand);
    }
    case Kind::kUpdate:
      return VisitReference(Cast<ast::Update>(node).target, Access::kReadAndWrite);
    case Kind::kBinary:
      return VisitBinary(Cast<ast::Binary>(node));
    case Kind::kLogical:
      return VisitAll(Cast<ast::Logical>(node).operands);
    case Kind::kConditional: {
      const auto& conditional = Cast<ast::Conditional>(node);
      Visit(conditional.test);
      Visit(conditional.consequent);
      return Visit(conditional.alternative);
    }
    case Kind::kAssignment: {
      const auto& assignment = Cast<ast::Assignment>(node);
      VisitTarget(assignment.target, assignment.op ? Access::kReadAndWrite : Access::kWrite);
      return Visit(assignment.value);
    }
    case Kind::kSequence:
      return VisitAll(Cast<ast::Sequence>(node).expressions);
    case Kind::kMember:
      return VisitMember(Cast<ast::Member>(node));
    case Kind::kSuperMember: {
      auto& member = Cast<ast::SuperMember>(node);
      member.receiver = NewUse(*Find(builder_.names.this_), node);
      member.home = NewUse(Make(frame_->receiver->owner->home), node);
      return Visit(member.key);
    }
    case Kind::kCall:
      return VisitCall(Cast<ast::Call>(node));
    case Kind::kSuperCall:
      return VisitSuperCall(Cast<ast::SuperCall>(node));
    case Kind::kNew:
      Visit(Cast<ast::New>(node).callee);
      return VisitAll(Cast<ast::New>(node).arguments);
    case Kind::kOptionalChain:
      return Visit(Cast<ast::OptionalChain>(node).chain);
    case Kind::kSpread:
      return Visit(Cast<ast::Spread>(node).operand);
    default:
      return;
  }
}

void Resolver::VisitBinary(ast::Binary& node) {
  const size_t base = right_operands_.size();
  Node* left = &node;
  while (const auto* binary = left->As<ast::Binary>()) {
    right_operands_.push_back(binary->right);
    left = binary->left;
  }
  Visit(left);
  while (right_operands_.size() > base) {
    Node* right = right_operands_.back();
    right_operands_.pop_back();
    Visit(right);
  }
}

// If it names the current function's own `arguments`, resolves it without letting that escape.
bool Resolver::PeekAtArguments(Node* node) {
  auto* identifier = node->As<ast::Identifier>();
  if (identifier == nullptr || !NamesArgumentsObject(*identifier)) return false;
  Symbol& symbol = *Find(identifier->name);
  if (symbol.kind != VariableKind::kImplicit) return false;
  Use(*identifier, symbol, Access::kRead);
  return true;
}

// One that is only read.
void Resolver::VisitMember(ast::Member& node) {
  const bool is_index = node.key->kind != Kind::kString;
  if (!node.is_optional && (is_index || IsString(node.key, builder_.names.length)) &&
      PeekAtArguments(node.object)) {
    frame_->arguments_are_indexed |= is_index;
  } else {
    Visit(node.object);
  }
  Visit(node.key);
}

void Resolver::VisitCall(ast::Call& node) {
  VisitReference(node.callee, Access::kRead);
  const auto* member = node.callee->As<ast::Member>();
  const bool is_apply = member != nullptr && IsString(member->key, builder_.names.apply) &&
                        !member->is_optional && !node.is_optional && node.arguments.size() == 2 &&
                        node.arguments[0]->kind != Kind::kSpread;
  if (is_apply && PeekAtArguments(node.arguments[1])) {
    frame_->arguments_are_indexed = true;
    return Visit(node.arguments[0]);
  }
  VisitAll(node.arguments);
}

void Resolver::VisitSuperCall(ast::SuperCall& node) {
  const Frame& constructor = *frame_->receiver;
  node.constructor = NewUse(SymbolOf(constructor.function.self), node);
  node.new_target = NewUse(SymbolOf(constructor.function.new_target), node);
  VisitAll(node.arguments);
  node.receiver = NewUse(SymbolOf(constructor.function.this_variable), node, Access::kWrite);
  if (constructor.owner->fields != nullptr) {
    node.field_initialiser = NewUse(Make(*constructor.owner->fields), node);
  }
}

// An expression that is written, deleted or called, so that a Member needs its object to exist.
void Resolver::VisitReference(Node* node, Access access) {
  if (auto* identifier = node->As<ast::Identifier>()) return Resolve(*identifier, access);
  const auto* member = node->As<ast::Member>();
  if (member == nullptr) return Visit(node);
  const Builder::Nesting nesting(builder_, node->begin);
  Visit(member->object);
  Visit(member->key);
}

void Resolver::VisitTarget(Node* target, Access access) {
  if (target == nullptr) return;
  const auto* array = target->As<ast::ArrayPattern>();
  const auto* object = target->As<ast::ObjectPattern>();
  if (array == nullptr && object == nullptr) return VisitReference(target, access);
  const Builder::Nesting nesting(builder_, target->begin);
  if (array != nullptr) {
    for (const ast::Binding& element : array->elements) {
      Visit(element.initialiser);
      VisitTarget(element.target, access);
    }
  } else {
    for (const ast::ObjectPattern::Entry& entry : object->entries) {
      Visit(entry.key);
      Visit(entry.binding.initialiser);
      VisitTarget(entry.binding.target, access);
    }
  }
  VisitTarget(array != nullptr ? array->rest : object->rest, access);
}

// A declarator or a parameter.
void Resolver::VisitBinding(const ast::Binding& binding, VariableKind kind) {
  const bool is_var = kind == VariableKind::kVar;
  Visit(binding.initialiser);
  VisitTarget(binding.target, is_var && binding.initialiser ? Access::kWrite : Access::kDeclare);
  if (!is_var) {
    MarkInitialised(binding.target);
  } else if (binding.initialiser != nullptr) {
    MarkWritten(binding.target);
  }
}

void Resolver::MarkInitialised(Node* target) {
  ForEachName(target, [this](const ast::Identifier& name) {
    if (name.variable != nullptr) SymbolOf(name.variable).is_initialised = true;
  });
}

// The rest of the current region can run only after `target` is written.
void Resolver::MarkWritten(Node* target) {
  ForEachName(target, [this](const ast::Identifier& name) {
    if (name.variable == nullptr || name.variable->kind != VariableKind::kVar) return;
    Region& written_in = SymbolOf(name.variable).written_in;
    if (!region_is_open_[written_in]) written_in = region_;
  });
}

// Marks the assignments that a statement of this expression always makes.
void Resolver::MarkWrites(Node* expression) {
  if (const auto* sequence = expression->As<ast::Sequence>()) {
    for (Node* part : sequence->expressions) MarkWrites(part);
  } else if (const auto* assignment = expression->As<ast::Assignment>();
             assignment && !assignment->op) {
    MarkWritten(assignment->target);
    MarkWrites(assignment->value);
  }
}

// Returns the region around the new one.
Resolver::Region Resolver::OpenRegion() {
  region_is_open_.push_back(true);
  return std::exchange(region_, region_is_open_.size() - 1);
}

void Resolver::CloseRegion(Region outer) { region_is_open_[std::exchange(region_, outer)] = false; }

// A statement that may be skipped, or left early.
void Resolver::VisitRegion(Node* statement) {
  const Region outer = OpenRegion();
  Visit(statement);
  CloseRegion(outer);
}

void Resolver::VisitStatement(Node& node) {
  switch (node.kind) {
    case Kind::kExpressionStatement:
      Visit(Cast<ast::ExpressionStatement>(node).expression);
      return MarkWrites(Cast<ast::ExpressionStatement>(node).expression);
    case Kind::kDeclaration: {
      const auto& declaration = Cast<ast::Declaration>(node);
      for (const ast::Binding& binding : declaration.bindings) {
        VisitBinding(binding, declaration.variable_kind);
      }
      return;
    }
    case Kind::kBlock: {
      const auto& block = Cast<ast::Block>(node);
      Enter(block.scope);
      VisitAll(block.statements);
      return Unbind(block.scope);
    }
    case Kind::kIf: {
      Node* branch = &node;
      for (; branch && branch->kind == Kind::kIf; branch = Cast<ast::If>(*branch).alternative) {
        Visit(Cast<ast::If>(*branch).test);
        VisitRegion(Cast<ast::If>(*branch).consequent);
      }
      return VisitRegion(branch);
    }
    case Kind::kLoop: {
      const auto& loop = Cast<ast::Loop>(node);
      Enter(loop.scope);
      Visit(loop.initialiser);
      Visit(loop.test);
      VisitRegion(loop.body);
      Visit(loop.update);
      return Unbind(loop.scope);
    }
    case Kind::kForEach:
      return VisitForEach(Cast<ast::ForEach>(node));
    case Kind::kSwitch:
      return VisitSwitch(Cast<ast::Switch>(node));
    case Kind::kLabelled:
      return VisitRegion(Cast<ast::Labelled>(node).body);
    case Kind::kReturn:
      return Visit(Cast<ast::Return>(node).value);
    case Kind::kThrow:
      return Visit(Cast<ast::Throw>(node).value);
    case Kind::kTry:
      return VisitTry(Cast<ast::Try>(node));
    default:
      return;
  }
}

void Resolver::VisitForEach(ast::ForEach& loop) {
  const bool is_lexical = loop.declares && loop.declares != VariableKind::kVar;
  Enter(loop.scope);
  Visit(loop.binding.initialiser);
  Visit(loop.subject);
  const Region outer = OpenRegion();
  VisitTarget(loop.binding.target, is_lexical ? Access::kDeclare : Access::kWrite);
  if (is_lexical) {
    MarkInitialised(loop.binding.target);
  } else {
    MarkWritten(loop.binding.target);
  }
  Visit(loop.body);
  CloseRegion(outer);
  Unbind(loop.scope);
}

void Resolver::VisitSwitch(ast::Switch& statement) {
  Visit(statement.subject);
  Enter(statement.scope);
  for (const ast::Switch::Case& clause : statement.cases) {
    Visit(clause.test);
    const Region outer = OpenRegion();
    VisitAll(clause.statements);
    CloseRegion(outer);
  }
  Unbind(statement.scope);
}

void Resolver::VisitTry(ast::Try& statement) {
  VisitRegion(statement.body);
  Enter(statement.parameter_scope);
  VisitBinding({.target = statement.parameter}, VariableKind::kParameter);
  VisitRegion(statement.handler);
  Unbind(statement.parameter_scope);
  VisitRegion(statement.finaliser);
}

}  // namespace morphic::js::syntax
