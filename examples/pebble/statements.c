#include "examples/pebble/compiler.h"

static void statement(Compiler* c);

static int value_in_any_register(Compiler* c) {
  const int first_free = c->scope->next_register;
  return load(c, expression(c), first_free);
}

// Takes the next register. `name` may be null.
static int add_variable(Compiler* c, String* name, Operand value) {
  const int number = load_next(c, value, c->scope->variable_count);
  c->scope->variables[c->scope->variable_count++] = name;
  return number;
}

// Outside every block, a variable is global.
static void declare(Compiler* c, Value name, Operand value) {
  if (c->scope->block_depth == 0) {
    store(c, (Operand){.kind = A_GLOBAL, .value = name}, value, c->scope->next_register);
  } else {
    add_variable(c, as_object(name), value);
  }
}

static void block(Compiler* c) {
  Scope* scope = c->scope;
  const int variable_count = scope->next_register = scope->variable_count;
  expect(c, '{', "`{`");
  nest(c);
  ++scope->block_depth;
  while (!accept(c, '}')) statement(c);
  --scope->block_depth;
  --c->nesting;
  scope->next_register = scope->variable_count = variable_count;
}

// `init` gives its instance, and any other function nil.
static void return_nothing(Compiler* c) {
  emit(c, (Instruction){c->scope->is_init ? OP_RETURN : OP_RETURN_CONSTANT, .constant = NIL});
}

static void begin_function(Compiler* c, Scope* scope, String* name, bool is_method) {
  scope->function = new_function(c->vm, name);
  scope->is_init = is_method && name == c->vm->init_name;
  c->scope = scope;
  add_variable(c, is_method ? intern(c->vm, "this", strlen("this")) : NULL, in_register(0));
}

// A function sees its own variables and the global ones.
static Operand function_body(Compiler* c, Value name, bool is_method) {
  Scope* outer = c->scope;
  String* variables[MAX_REGISTERS];
  Scope scope = {.variables = variables};
  begin_function(c, &scope, as_object(name), is_method);
  expect(c, '(', "`(`");
  while (!accept(c, ')')) {
    if (scope.function->arity++ != 0) expect(c, ',', "`,` or `)`");
    add_variable(c, as_object(expect(c, TOKEN_NAME, "a name")), in_register(scope.variable_count));
  }
  block(c);
  return_nothing(c);
  c->scope = outer;
  return constant(object_value(scope.function));
}

static void methods(Compiler* c, int klass, bool allow_init) {
  const int first_free = c->scope->next_register;
  expect(c, '{', "`{`");
  while (!accept(c, '}')) {
    const Position position = c->token.position;
    const Value name = expect(c, TOKEN_NAME, "a method");
    if (!allow_init && as_object(name) == c->vm->init_name) {
      fail(c->vm, position, "`extend` cannot replace `init`");
    }
    const int method = load_next(c, function_body(c, name, true), first_free);
    emit_access(c, (Instruction){OP_DEFINE_METHOD, method, klass, .constant = name}, position);
  }
}

static void class_statement(Compiler* c) {
  const Value name = expect(c, TOKEN_NAME, "a name");
  Declaration* declaration = new_object(c->vm, DECLARATION, sizeof(Declaration));
  *declaration = (Declaration){declaration->object, .name = as_object(name)};
  const int first_free = c->scope->next_register;
  const int klass = load_next(c, accept(c, '<') ? expression(c) : constant(NIL), first_free);
  emit(c, (Instruction){OP_NEW_CLASS, klass, klass, .constant = object_value(declaration)});
  methods(c, klass, true);
  declare(c, name, in_register(klass));
}

static void if_statement(Compiler* c) {
  const uint32_t to_else = jump_unless(c, value_in_any_register(c));
  block(c);
  if (!accept(c, TOKEN_ELSE)) {
    land(c, to_else);
    return;
  }
  const uint32_t to_end = emit(c, (Instruction){.operation = OP_JUMP});
  land(c, to_else);
  nest(c);
  (accept(c, TOKEN_IF) ? if_statement : block)(c);
  --c->nesting;
  land(c, to_end);
}

static void while_statement(Compiler* c) {
  const uint32_t start = label(c);
  const uint32_t to_end = jump_unless(c, value_in_any_register(c));
  block(c);
  emit(c, (Instruction){OP_JUMP, .index = (int32_t)start - (int32_t)label(c)});
  land(c, to_end);
}

// for i in first to end { ... }, which leaves out `end`.
static void for_statement(Compiler* c) {
  String* name = as_object(expect(c, TOKEN_NAME, "a name"));
  expect(c, TOKEN_IN, "`in`");
  const int counter = add_variable(c, NULL, expression(c));
  expect(c, TOKEN_TO, "`to`");
  const int end = add_variable(c, NULL, expression(c));
  c->scope->variables[counter] = name;
  const uint32_t to_end = emit(c, (Instruction){OP_UNLESS_LESS, .b = counter, .c = end});
  const uint32_t start = label(c);
  block(c);
  emit(c, (Instruction){OP_COUNT, .b = counter, .c = end,
                        .index = (int32_t)start - (int32_t)label(c)});
  land(c, to_end);
  c->scope->variable_count = counter;
}

static void return_statement(Compiler* c) {
  if (c->token.kind == ';') {
    return_nothing(c);
  } else if (c->scope->is_init) {
    fail(c->vm, c->token.position, "`init` cannot return a value");
  } else {
    emit(c, (Instruction){OP_RETURN, .a = value_in_any_register(c)});
  }
}

// One that ends with a semicolon.
static void simple_statement(Compiler* c) {
  if (accept(c, TOKEN_LET)) {
    const Value name = expect(c, TOKEN_NAME, "a name");
    expect(c, '=', "`=`");
    declare(c, name, expression(c));
  } else if (accept(c, TOKEN_RETURN)) {
    return_statement(c);
  } else {
    const Operand operand = expression(c);
    const int first_free = c->scope->next_register;
    if (accept(c, '=')) {
      store(c, operand, expression(c), first_free);
    } else {
      load(c, operand, first_free);
    }
  }
  expect(c, ';', "`;`");
}

static void statement(Compiler* c) {
  if (accept(c, TOKEN_CLASS)) {
    class_statement(c);
  } else if (accept(c, TOKEN_EXTEND)) {
    methods(c, value_in_any_register(c), false);
  } else if (accept(c, TOKEN_FN)) {
    const Value name = expect(c, TOKEN_NAME, "a name");
    declare(c, name, function_body(c, name, false));
  } else if (accept(c, TOKEN_IF)) {
    if_statement(c);
  } else if (accept(c, TOKEN_WHILE)) {
    while_statement(c);
  } else if (accept(c, TOKEN_FOR)) {
    for_statement(c);
  } else {
    simple_statement(c);
  }
  c->scope->next_register = c->scope->variable_count;
}

Function* compile(Vm* vm, const char* source) {
  Compiler compiler = {.vm = vm, .next = source, .line_start = source, .line = 1};
  String* variables[MAX_REGISTERS];
  Scope scope = {.variables = variables};
  begin_function(&compiler, &scope, intern(vm, "script", strlen("script")), false);
  advance(&compiler);
  while (compiler.token.kind != TOKEN_END) statement(&compiler);
  return_nothing(&compiler);
  return scope.function;
}
