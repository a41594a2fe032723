// What each instruction does.

#include <math.h>

#include "examples/pebble/dispatch.h"
#include "examples/pebble/properties.h"
#include "examples/pebble/traced.h"

// Room for 10,000 calls of the largest function. Each call takes a register or more, so with as
// many frames, only the registers can run out.
enum { STACK_SIZE = 10000 * MAX_REGISTERS };

static double remainder_of(double a, double b) {
  if (a >= 0 && a <= UINT32_MAX && b >= 1 && b <= UINT32_MAX && a == (uint32_t)a &&
      b == (uint32_t)b) {
    return (uint32_t)a % (uint32_t)b;
  }
  return fmod(a, b);
}

static bool are_equal(Value a, Value b) {
  return is_number(a) && is_number(b) ? as_number(a) == as_number(b) : a == b;
}

// Null if there is no such item.
static Value* item_of(const List* list, Value key) {
  const double number = as_number(key);  // NaN if it is no number.
  if (!(number >= 0 && number < (double)(int64_t)list->count)) return NULL;
  const int64_t index = (int64_t)number;
  return number > (double)index ? NULL : &list->items[index];
}

static Class* new_class(Vm* vm, Declaration* declaration, Class* superclass) {
  Class* klass = new_object(vm, CLASS, sizeof(Class));
  klass->declaration = declaration;
  klass->superclass = superclass;
  klass->init = superclass ? superclass->init : NULL;
  prepare_class(vm, klass);
  declaration->has_run = true;
  return klass;
}

static void use_stack(Vm* vm, Value* registers) {
  if (registers > vm->deepest_call) vm->deepest_call = registers;
  while (vm->stack_used < registers + MAX_REGISTERS) *vm->stack_used++ = NIL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these make declarations and statements.
#define EACH_STEP ARITHMETIC(TWO_STEPS) COMPARISONS(FOUR_STEPS) OTHER_OPERATIONS(ONE_STEP)
#define TWO_STEPS(name) ONE_STEP(name) ONE_STEP(name##_CONSTANT)
#define FOUR_STEPS(name) TWO_STEPS(name) TWO_STEPS(UNLESS_##name)
#define ONE_STEP(name) STEP(name);
EACH_STEP
#undef ONE_STEP
#define ONE_STEP(name) name,
static const Step steps[] = {EACH_STEP};

// `body` sees the operands as `left` and `right`.
#define BINARY(name, body)                      \
  STEP(name) {                                  \
    const Value left = B, right = C;            \
    body;                                       \
  }                                             \
  STEP(name##_CONSTANT) {                       \
    const Value left = B, right = at->constant; \
    body;                                       \
  }
// Whatever is no number is a NaN, so one test of both operands nearly always settles it.
#define NUMBERS(otherwise)                                                                   \
  if (RARELY(isunordered(as_number(left), as_number(right))) && !has_numbers(at, registers)) \
  GO(otherwise)
#define COMPUTE(name, otherwise, result) \
  BINARY(name, NUMBERS(otherwise); A = number_value(result); NEXT)
#define TEST(name, check, truth)                      \
  BINARY(name, check; A = boolean_value(truth); NEXT) \
  BINARY(UNLESS_##name, check; if (truth) NEXT; ADVANCE(at->index))
#define ORDER(name, relation) \
  TEST(name, NUMBERS(refuse_operands), as_number(left) relation as_number(right))
// NOLINTEND(bugprone-macro-parentheses)

static Value right_operand(const Instruction* at, const Value* registers) {
  return at->operation < OP_MOVE && (at->operation & CONSTANT_FORM) ? at->constant : C;
}

static bool has_numbers(const Instruction* at, const Value* registers) {
  __asm__ volatile("" ::: "memory");  // Or the common path would load the operands as integers too.
  return is_number(B) && is_number(right_operand(at, registers));
}

STEP(refuse_operands) {
  (void)registers, (void)frame;
  fail(vm, function->positions[at - function->code], "the operands must be numbers");
}

STEP(concatenate) {
  const Value right = right_operand(at, registers);
  REQUIRE(is_a(B, STRING) || is_a(right, STRING), "`+` needs two numbers, or a string");
  COLLECT_IF_DUE();
  A = object_value(join(vm, B, right));
  NEXT;
}

// clang-format off
COMPUTE(ADD, concatenate, as_number(left) + as_number(right))
COMPUTE(SUBTRACT, refuse_operands, as_number(left) - as_number(right))
COMPUTE(MULTIPLY, refuse_operands, as_number(left) * as_number(right))
COMPUTE(DIVIDE, refuse_operands, as_number(left) / as_number(right))
COMPUTE(REMAINDER, refuse_operands, remainder_of(as_number(left), as_number(right)))
TEST(EQUAL, , are_equal(left, right))
TEST(UNEQUAL, , !are_equal(left, right))
ORDER(LESS, <)
ORDER(AT_MOST, <=)
ORDER(GREATER, >)
ORDER(AT_LEAST, >=)

STEP(MOVE) { A = B; NEXT; }
STEP(CONSTANT) { A = at->constant; NEXT; }
STEP(NOT) { A = boolean_value(!is_true(B)); NEXT; }
STEP(JUMP) { ADVANCE(at->index); }
STEP(JUMP_IF) { if (is_true(A)) ADVANCE(at->index); NEXT; }
STEP(JUMP_UNLESS) { if (is_true(A)) NEXT; ADVANCE(at->index); }
STEP(SET_GLOBAL) { vm->globals->items[at->index] = A; NEXT; }
// clang-format on

STEP(GET_GLOBAL) {
  A = vm->globals->items[at->index];
  REQUIRE(A != ABSENT, "`%s` is not defined", name_of(at)->text);
  NEXT;
}

STEP(COUNT) {
  const Value left = B, right = C;
  NUMBERS(refuse_operands);
  const double next = as_number(left) + 1;
  B = number_value(next);
  if (RARELY(next >= as_number(right))) NEXT;
  ADVANCE(at->index);
}

STEP(NEW_LIST) {
  COLLECT_IF_DUE();
  List* list = new_list(vm);
  for (int i = 0; i < at->c; ++i) append(vm, list, registers[at->b + i]);
  A = object_value(list);
  NEXT;
}

STEP(NEW_CLASS) {
  REQUIRE(B == NIL || is_a(B, CLASS), "a superclass must be a class");
  COLLECT_IF_DUE();
  A = object_value(new_class(vm, as_object(at->constant), B == NIL ? NULL : as_object(B)));
  NEXT;
}

STEP(DEFINE_METHOD) {
  REQUIRE(is_a(B, CLASS), "only a class can be extended");
  if (name_of(at) == vm->init_name) ((Class*)as_object(B))->init = as_object(A);
  define_method(vm, function, at, as_object(B), A);
  NEXT;
}

// Accesses.

// Compiles `body` twice, so that neither the quickest hit nor the others jump to code they share.
#define WITH_FIRST_TRY_APART(instance, body)                 \
  if (!RARELY(!hits_at_first_try(function, at, instance))) { \
    body;                                                    \
  }                                                          \
  body

STEP(get_field_slowly) {
  REQUIRE(is_a(B, INSTANCE), "only an instance has fields");
  A = get_slowly(vm, function, at, as_object(B), name_of(at));
  REQUIRE(A != ABSENT, "there is no field or method `%s`", name_of(at)->text);
  NEXT;
}

STEP(GET_FIELD) {
  const Instance* instance = as_a(B, INSTANCE);
  if (RARELY(!instance)) GO(get_field_slowly);
  WITH_FIRST_TRY_APART(instance, Value value;
                       if (RARELY(!try_get_field(function, at, instance, &value)))
                           GO(get_field_slowly);
                       A = value; NEXT);
}

STEP(set_field_slowly) {
  REQUIRE(is_a(B, INSTANCE), "only an instance has fields");
  set_slowly(vm, function, at, as_object(B), name_of(at), A);
  NEXT;
}

STEP(SET_FIELD) {
  Instance* instance = as_a(B, INSTANCE);
  if (RARELY(!instance)) GO(set_field_slowly);
  WITH_FIRST_TRY_APART(
      instance, if (RARELY(!try_set_field(function, at, instance, A))) GO(set_field_slowly); NEXT);
}

STEP(get_by_name) {
  Instance* instance = as_a(B, INSTANCE);
  REQUIRE(instance && is_a(C, STRING), "`[]` needs a list, or an instance and a name");
  const Value value = get_keyed(vm, function, at, instance, as_object(C));
  A = value != ABSENT ? value : NIL;
  NEXT;
}

STEP(GET_KEYED) {
  const List* list = as_a(B, LIST);
  if (RARELY(!list)) GO(get_by_name);
  const Value* item = item_of(list, C);
  REQUIRE(item, "the list has no such index");
  A = *item;
  NEXT;
}

STEP(set_by_name) {
  Instance* instance = as_a(B, INSTANCE);
  REQUIRE(instance && is_a(C, STRING), "`[]` needs a list, or an instance and a name");
  set_keyed(vm, function, at, instance, as_object(C), A);
  NEXT;
}

STEP(SET_KEYED) {
  const List* list = as_a(B, LIST);
  if (RARELY(!list)) GO(set_by_name);
  Value* item = item_of(list, C);
  REQUIRE(item, "the list has no such index");
  *item = A;
  NEXT;
}

// Calls. Register a becomes the callee's `this`.

#define ENTER(target)                            \
  do {                                           \
    *frame++ = (Frame){function, at, registers}; \
    registers = &A;                              \
    function = (target);                         \
    at = function->code;                         \
    ADVANCE(0);                                  \
  } while (false)

// Calls the function vm->callee, be it a built-in, or one that needs more stack.
STEP(call_slowly) {
  Function* target = vm->callee;
  REQUIRE(target->arity == at->b, "`%s` takes %d arguments", target->name->text, target->arity);
  if (!target->code) {
    A = target->native(vm, &A + 1);
    REQUIRE(A != ABSENT, "an argument of `%s` has the wrong type", target->name->text);
    COLLECT_IF_DUE();
    NEXT;
  }
  REQUIRE(&A - vm->stack <= STACK_SIZE - MAX_REGISTERS, "calls are nested too deeply");
  use_stack(vm, &A);
  ENTER(target);
}

#define CALL_FUNCTION(target, has_code)                                           \
  if (RARELY((target)->arity != at->b || &A > vm->deepest_call || !(has_code))) { \
    vm->callee = (target);                                                        \
    GO(call_slowly);                                                              \
  }                                                                               \
  ENTER(target)

STEP(construct) {
  Class* klass = as_a(A, CLASS);
  REQUIRE(klass, "only a function or a class can be called");
  COLLECT_IF_DUE();
  A = object_value(new_instance(vm, klass));
  Function* init = klass->init;
  REQUIRE(init || at->b == 0, "a class without `init` takes no arguments");
  if (!init) NEXT;
  CALL_FUNCTION(init, true);
}

STEP(CALL) {
  Function* target = as_a(A, FUNCTION);
  if (!target) GO(construct);
  CALL_FUNCTION(target, target->code);
}

// A field may hold anything.
STEP(invoke_slowly) {
  Instance* instance = as_a(A, INSTANCE);
  REQUIRE(instance, "only an instance has methods");
  Value callee;
  if (!try_get_field(function, at, instance, &callee)) {
    callee = get_slowly(vm, function, at, instance, name_of(at));
    REQUIRE(callee != ABSENT, "there is no field or method `%s`", name_of(at)->text);
  }
  Function* target = as_a(callee, FUNCTION);
  if (!target) {
    A = callee;
    GO(construct);
  }
  CALL_FUNCTION(target, target->code);
}

// A method is always a function with code.
STEP(INVOKE) {
  const Instance* instance = as_a(A = C, INSTANCE);
  Value method;
  if (RARELY(!instance || !try_get_method(function, at, instance, &method))) GO(invoke_slowly);
  Function* target = as_object(method);
  CALL_FUNCTION(target, true);
}

#define LEAVE(result)           \
  registers[0] = (result);      \
  --frame;                      \
  function = frame->function;   \
  at = frame->call;             \
  registers = frame->registers; \
  NEXT

STEP(RETURN) { LEAVE(A); }
STEP(RETURN_CONSTANT) { LEAVE(at->constant); }
STEP(STOP) { (void)vm, (void)at, (void)registers, (void)frame, (void)function; }

static void link_steps(Instruction* code, size_t length) {
  for (size_t i = 0; i < length; ++i) code[i].step = (void (*)(void))steps[code[i].operation];
}

void run(Vm* vm, Function* script) {
  for (size_t i = 0; i < vm->objects.count; ++i) {
    Function* function = as_a(object_value(vm->objects.items[i]), FUNCTION);
    if (!function) continue;
    link_steps(function->code, function->length);
    trace_function(vm, function, steps);
  }
  Instruction start[] = {{.operation = OP_CALL}, {.operation = OP_STOP}};
  link_steps(start, 2);

  const size_t bytes = vm->bytes;
  vm->stack = vm->stack_used = vm->deepest_call = allocate(vm, sizeof(Value) * STACK_SIZE);
  vm->frames = allocate(vm, sizeof(Frame) * STACK_SIZE);
  vm->bytes = bytes;  // They are all but untouched, so they press on nothing.
  use_stack(vm, vm->stack);
  vm->stack[0] = object_value(script);
  CALL(vm, start, vm->stack, vm->frames, script);
}
