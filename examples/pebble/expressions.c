#include "examples/pebble/compiler.h"

enum { NO_OPERATOR, DISJUNCTION, CONJUNCTION, COMPARISON, SUM, PRODUCT };

typedef struct {
  int precedence;
  Operation operation;
} Operator;

static Operator operator_of(int token) {
  // clang-format off
  switch (token) {
    case TOKEN_OR:       return (Operator){DISJUNCTION, OP_JUMP_IF};
    case TOKEN_AND:      return (Operator){CONJUNCTION, OP_JUMP_UNLESS};
    case TOKEN_EQUAL:    return (Operator){COMPARISON, OP_EQUAL};
    case TOKEN_UNEQUAL:  return (Operator){COMPARISON, OP_UNEQUAL};
    case '<':            return (Operator){COMPARISON, OP_LESS};
    case TOKEN_AT_MOST:  return (Operator){COMPARISON, OP_AT_MOST};
    case '>':            return (Operator){COMPARISON, OP_GREATER};
    case TOKEN_AT_LEAST: return (Operator){COMPARISON, OP_AT_LEAST};
    case '+':            return (Operator){SUM, OP_ADD};
    case '-':            return (Operator){SUM, OP_SUBTRACT};
    case '*':            return (Operator){PRODUCT, OP_MULTIPLY};
    case '/':            return (Operator){PRODUCT, OP_DIVIDE};
    case '%':            return (Operator){PRODUCT, OP_REMAINDER};
    default:             return (Operator){NO_OPERATOR, OP_MOVE};
  }
  // clang-format on
}

// Loads each into the next register, and returns how many there were.
static int expression_list(Compiler* c, int end, const char* what) {
  int count = 0;
  if (accept(c, end)) return count;
  do {
    const int first_free = c->scope->next_register;
    load_next(c, expression(c), first_free);
    ++count;
  } while (accept(c, ','));
  expect(c, end, what);
  return count;
}

// Emits an instruction whose result takes the place of its operands' temporaries.
static Operand result_of(Compiler* c, Instruction instruction, int first_free) {
  c->scope->next_register = first_free;
  instruction.a = new_register(c);
  emit(c, instruction);
  return in_register(instruction.a);
}

static Operand primary(Compiler* c) {
  const int first_free = c->scope->next_register;
  if (accept(c, TOKEN_NUMBER) || accept(c, TOKEN_STRING)) return constant(c->previous.value);
  if (accept(c, TOKEN_NIL)) return constant(NIL);
  if (accept(c, TOKEN_TRUE)) return constant(TRUE);
  if (accept(c, TOKEN_FALSE)) return constant(FALSE);
  if (accept(c, '(')) {
    const Operand inner = expression(c);
    expect(c, ')', "`)`");
    return inner;
  }
  if (accept(c, '[')) {
    const int count = expression_list(c, ']', "`]`");
    return result_of(c, (Instruction){OP_NEW_LIST, .b = first_free, .c = count}, first_free);
  }
  const Value name = expect(c, TOKEN_NAME, "an expression");
  for (int i = c->scope->variable_count - 1; i >= 0; --i) {
    if (c->scope->variables[i] == as_object(name)) return in_register(i);
  }
  return (Operand){.kind = A_GLOBAL, .value = name};
}

// Calls `callee`; or, given a field of it, that method.
static Operand call(Compiler* c, Operand callee, const Token* method, int first_free) {
  // No argument can change a variable, so OP_INVOKE may fetch such a receiver itself.
  const bool stays = method && callee.kind == IN_REGISTER && callee.base < c->scope->variable_count;
  const int base = stays ? new_register(c) : load_next(c, callee, first_free);
  const int count = expression_list(c, ')', "`)`");
  if (method) {
    emit_access(c,
                (Instruction){OP_INVOKE, base, count, stays ? callee.base : base,
                              .constant = method->value},
                method->position);
  } else {
    emit(c, (Instruction){OP_CALL, .a = base, .b = count});
  }
  c->scope->next_register = base + 1;
  return in_register(base);
}

static Operand postfix(Compiler* c) {
  const int first_free = c->scope->next_register;
  Operand operand = primary(c);
  for (;;) {
    if (accept(c, '(')) {
      operand = call(c, operand, NULL, first_free);
    } else if (accept(c, '.')) {
      const Token name = c->token;
      expect(c, TOKEN_NAME, "a name");
      operand = accept(c, '(') ? call(c, operand, &name, first_free)
                               : (Operand){A_FIELD, load(c, operand, first_free), 0, name.value,
                                           name.position};
    } else if (accept(c, '[')) {
      const Position position = c->previous.position;
      const int object = load(c, operand, first_free);
      const int after_object = c->scope->next_register;
      operand = (Operand){A_KEYED, object, load(c, expression(c), after_object), NIL, position};
      expect(c, ']', "`]`");
    } else {
      return operand;
    }
  }
}

static Operand unary(Compiler* c) {
  const int first_free = c->scope->next_register;
  nest(c);
  Operand result;
  if (accept(c, '-') || accept(c, '!')) {
    Instruction made = {c->previous.kind == '-' ? OP_MULTIPLY_CONSTANT : OP_NOT,
                        .constant = number_value(-1)};
    made.b = load(c, unary(c), first_free);
    result = result_of(c, made, first_free);
  } else {
    result = postfix(c);
  }
  --c->nesting;
  return result;
}

// Takes in the operators that bind tighter than `precedence`.
static Operand binary(Compiler* c, int precedence) {
  const int first_free = c->scope->next_register;
  Operand left = unary(c);
  for (Operator next; (next = operator_of(c->token.kind)).precedence > precedence;) {
    advance(c);
    if (next.precedence <= CONJUNCTION) {
      left = in_register(load_next(c, left, first_free));
      const uint32_t jump = emit(c, (Instruction){next.operation, .a = left.base});
      c->scope->next_register = first_free;
      load_next(c, binary(c, next.precedence), first_free);
      land(c, jump);
      continue;
    }
    Instruction made = {next.operation, .b = load(c, left, first_free)};
    const int after_left = c->scope->next_register;
    const Operand right = binary(c, next.precedence);
    if (right.kind == A_CONSTANT) {
      made.operation += CONSTANT_FORM;
      made.constant = right.value;
    } else {
      made.c = load(c, right, after_left);
    }
    left = result_of(c, made, first_free);
  }
  return left;
}

Operand expression(Compiler* c) { return binary(c, NO_OPERATOR); }
