// The interpreter loop. Each instruction jumps straight to the next one's label, as GNU C allows.

#include <math.h>

#include "examples/pebble/properties.h"

// With at most MAX_REGISTERS each, so only the frames can run out.
enum { MAX_FRAMES = 10000 };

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
  const double index = as_number(key);  // NaN if it is no number.
  if (!(index >= 0 && index < (double)(int64_t)list->count)) return NULL;
  return index == (double)(int64_t)index ? &list->items[(int64_t)index] : NULL;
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

static void use_stack(Vm* vm, const Value* top) {
  while (vm->stack_used < top) *vm->stack_used++ = NIL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these make labels and statements.
#define A registers[at->a]
#define B registers[at->b]
#define C registers[at->c]
#define ADVANCE(distance) goto* labels[(at += (distance))->operation]
#define NEXT ADVANCE(1)
#define REQUIRE(condition, ...)          \
  if (__builtin_expect(!(condition), 0)) \
  fail(vm, function->positions[at - function->code], __VA_ARGS__)
#define COLLECT_IF_DUE()                               \
  if (__builtin_expect(vm->bytes > vm->collect_at, 0)) \
  collect(vm, registers + function->register_count)

// `body` sees the operands as `left` and `right`.
#define BINARY(name, body)                      \
  name: {                                       \
    const Value left = B, right = C;            \
    body;                                       \
  }                                             \
  name##_CONSTANT : {                           \
    const Value left = B, right = at->constant; \
    body;                                       \
  }
#define NUMBERS REQUIRE(is_number(left) && is_number(right), "the operands must be numbers")
#define COMPUTE(name, result) BINARY(name, NUMBERS; A = number_value(result); NEXT)
#define TEST(name, check, truth)                      \
  BINARY(name, check; A = boolean_value(truth); NEXT) \
  BINARY(UNLESS_##name, check; if (truth) NEXT; ADVANCE(at->index))
#define ORDER(name, relation) TEST(name, NUMBERS, as_number(left) relation as_number(right))

#define ONE_LABEL(name) &&name,
#define TWO_LABELS(name) &&name, &&name##_CONSTANT,
#define FOUR_LABELS(name) TWO_LABELS(name) TWO_LABELS(UNLESS_##name)
// NOLINTEND(bugprone-macro-parentheses)

void run(Vm* vm, Function* script) {
  static const void* const labels[] = {ARITHMETIC(TWO_LABELS) COMPARISONS(FOUR_LABELS)
                                           OTHER_OPERATIONS(ONE_LABEL)};
  vm->stack = vm->stack_used = allocate(vm, sizeof(Value) * MAX_FRAMES * MAX_REGISTERS);
  vm->frames = allocate(vm, sizeof(Frame) * MAX_FRAMES);
  vm->bytes -= sizeof(Value) * MAX_FRAMES * MAX_REGISTERS;  // Untouched, so it presses on nothing.
  vm->frames[0].function = script;
  Frame* frame = vm->frames;  // Where a call saves its caller.
  Function* function = script;
  const Instruction* at = script->code;
  Value* registers = vm->stack;
  Value callee;
  use_stack(vm, registers + script->register_count);
  ADVANCE(0);

  // clang-format off
  BINARY(ADD,
    if (__builtin_expect(is_number(left) && is_number(right), 1)) {
      A = number_value(as_number(left) + as_number(right));
      NEXT;
    }
    REQUIRE(is_a(left, STRING) || is_a(right, STRING), "`+` needs two numbers, or a string");
    COLLECT_IF_DUE();
    A = object_value(join(vm, left, right));
    NEXT)
  COMPUTE(SUBTRACT, as_number(left) - as_number(right))
  COMPUTE(MULTIPLY, as_number(left) * as_number(right))
  COMPUTE(DIVIDE, as_number(left) / as_number(right))
  COMPUTE(REMAINDER, remainder_of(as_number(left), as_number(right)))
  TEST(EQUAL, , are_equal(left, right))
  TEST(UNEQUAL, , !are_equal(left, right))
  ORDER(LESS, <)
  ORDER(AT_MOST, <=)
  ORDER(GREATER, >)
  ORDER(AT_LEAST, >=)

MOVE:
  A = B;
  NEXT;
  // clang-format on
CONSTANT:
  A = at->constant;
  NEXT;
NOT:
  A = boolean_value(!is_true(B));
  NEXT;
GET_GLOBAL:
  A = vm->globals->items[at->index];
  REQUIRE(A != ABSENT, "`%s` is not defined", name_of(at)->text);
  NEXT;
SET_GLOBAL:
  vm->globals->items[at->index] = A;
  NEXT;
JUMP:
  ADVANCE(at->index);
JUMP_IF:
  if (is_true(A)) ADVANCE(at->index);
  NEXT;
JUMP_UNLESS:
  if (is_true(A)) NEXT;
  ADVANCE(at->index);

NEW_LIST: {
  COLLECT_IF_DUE();
  List* list = new_list(vm);
  for (int i = 0; i < at->c; ++i) append(vm, list, registers[at->b + i]);
  A = object_value(list);
  NEXT;
}
NEW_CLASS:
  REQUIRE(B == NIL || is_a(B, CLASS), "a superclass must be a class");
  COLLECT_IF_DUE();
  A = object_value(new_class(vm, as_object(at->constant), B == NIL ? NULL : as_object(B)));
  NEXT;
DEFINE_METHOD:
  REQUIRE(is_a(B, CLASS), "only a class can be extended");
  if (name_of(at) == vm->init_name) ((Class*)as_object(B))->init = as_object(A);
  define_method(vm, function, at, as_object(B), A);
  NEXT;

GET_FIELD: {
  REQUIRE(is_a(B, INSTANCE), "only an instance has fields");
  const Value value = get_field(vm, function, at, as_object(B));
  REQUIRE(value != ABSENT, "there is no field or method `%s`", name_of(at)->text);
  A = value;
  NEXT;
}
SET_FIELD:
  REQUIRE(is_a(B, INSTANCE), "only an instance has fields");
  set_field(vm, function, at, as_object(B), A);
  NEXT;
GET_KEYED:
  if (is_a(B, LIST)) {
    const Value* item = item_of(as_object(B), C);
    REQUIRE(item, "the list has no such index");
    A = *item;
  } else {
    REQUIRE(is_a(B, INSTANCE) && is_a(C, STRING), "`[]` needs a list, or an instance and a name");
    const Value value = get_keyed(vm, function, at, as_object(B), as_object(C));
    A = value != ABSENT ? value : NIL;
  }
  NEXT;
SET_KEYED:
  if (is_a(B, LIST)) {
    Value* item = item_of(as_object(B), C);
    REQUIRE(item, "the list has no such index");
    *item = A;
  } else {
    REQUIRE(is_a(B, INSTANCE) && is_a(C, STRING), "`[]` needs a list, or an instance and a name");
    set_keyed(vm, function, at, as_object(B), as_object(C), A);
  }
  NEXT;

CALL:
  callee = A;
  goto call;
INVOKE:
  REQUIRE(is_a(A, INSTANCE), "only an instance has methods");
  callee = get_method(vm, function, at, as_object(A));
call: {
  Function* target = as_object(callee);
  if (!is_a(callee, FUNCTION)) {
    REQUIRE(callee != ABSENT, "there is no field or method `%s`", name_of(at)->text);
    REQUIRE(is_a(callee, CLASS), "only a function or a class can be called");
    A = callee;
    COLLECT_IF_DUE();
    target = ((Class*)as_object(callee))->init;
    A = object_value(new_instance(vm, as_object(callee)));
    REQUIRE(target || at->b == 0, "a class without `init` takes no arguments");
    if (!target) NEXT;
  }
  REQUIRE(target->arity == at->b, "`%s` takes %d arguments", target->name->text, target->arity);
  if (!target->code) {
    A = target->native(vm, &A + 1);
    REQUIRE(A != ABSENT, "an argument of `%s` has the wrong type", target->name->text);
    COLLECT_IF_DUE();
    NEXT;
  }
  REQUIRE(frame != vm->frames + MAX_FRAMES - 1, "calls are nested too deeply");
  *frame++ = (Frame){function, at + 1, registers};
  registers = &A;
  if (registers + target->register_count > vm->stack_used) {
    use_stack(vm, registers + target->register_count);
  }
  function = target;
  at = target->code;
  ADVANCE(0);
}
RETURN:
  if (frame == vm->frames) return;
  registers[0] = A;
  --frame;
  function = frame->function;
  at = frame->next;
  registers = frame->registers;
  ADVANCE(0);
}
