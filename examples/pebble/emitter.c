// Instructions, registers and jumps.

#include "examples/pebble/compiler.h"

uint32_t emit(Compiler* c, Instruction instruction) {
  Function* function = c->scope->function;
  if (function->length == function->capacity) {
    const size_t old = function->capacity;
    const size_t capacity = 2 * old + 8;
    function->code =
        resize(c->vm, function->code, old * sizeof(Instruction), capacity * sizeof(Instruction));
    function->positions =
        resize(c->vm, function->positions, old * sizeof(Position), capacity * sizeof(Position));
    function->capacity = (uint32_t)capacity;
  }
  function->code[function->length] = instruction;
  function->positions[function->length] = c->previous.position;
  return function->length++;
}

void emit_access(Compiler* c, Instruction instruction, Position position) {
  Function* function = c->scope->function;
  if (function->access_count == MAX_ACCESSES) {
    fail(c->vm, position, "a function can have at most %d accesses", MAX_ACCESSES);
  }
  instruction.index = (int32_t)function->access_count++ * ACCESS_STRIDE;
  const uint32_t at = emit(c, instruction);
  function->positions[at] = position;
}

int new_register(Compiler* c) {
  Scope* scope = c->scope;
  if (scope->next_register == MAX_REGISTERS) {
    fail(c->vm, c->previous.position, "a function can hold at most %d values", MAX_REGISTERS);
  }
  if (scope->next_register == scope->function->register_count) ++scope->function->register_count;
  return scope->next_register++;
}

// The last instruction, if it is an operator that made this temporary and no jump passes over it.
static Instruction* operator_that_made(const Compiler* c, int source) {
  const Scope* scope = c->scope;
  if (source < scope->variable_count || scope->last_target == scope->function->length) return NULL;
  Instruction* last = &scope->function->code[scope->function->length - 1];
  return last->operation < OP_MOVE && last->a == source ? last : NULL;
}

void load_into(Compiler* c, Operand operand, int target) {
  Instruction made = {.a = target, .b = operand.base, .c = operand.key, .constant = operand.value};
  if (operand.kind == IN_REGISTER) {
    Instruction* maker = operator_that_made(c, operand.base);
    made.operation = OP_MOVE;
    if (maker) {
      maker->a = target;
    } else if (operand.base != target) {
      emit(c, made);
    }
  } else if (operand.kind == A_CONSTANT) {
    made.operation = OP_CONSTANT;
    emit(c, made);
  } else if (operand.kind == A_GLOBAL) {
    made.operation = OP_GET_GLOBAL;
    made.index = global_index(c->vm, as_object(operand.value));
    emit(c, made);
  } else {
    made.operation = operand.kind == A_FIELD ? OP_GET_FIELD : OP_GET_KEYED;
    emit_access(c, made, operand.position);
  }
}

int load_next(Compiler* c, Operand operand, int first_free) {
  c->scope->next_register = first_free;
  const int target = new_register(c);
  load_into(c, operand, target);
  return target;
}

int load(Compiler* c, Operand operand, int first_free) {
  return operand.kind == IN_REGISTER ? operand.base : load_next(c, operand, first_free);
}

void store(Compiler* c, Operand place, Operand value, int first_free) {
  if (place.kind == IN_REGISTER && place.base < c->scope->variable_count) {
    load_into(c, value, place.base);
    return;
  }
  Instruction made = {
      .a = load(c, value, first_free), .b = place.base, .c = place.key, .constant = place.value};
  if (place.kind == A_GLOBAL) {
    made.operation = OP_SET_GLOBAL;
    made.index = global_index(c->vm, as_object(place.value));
    emit(c, made);
  } else if (place.kind == A_FIELD || place.kind == A_KEYED) {
    made.operation = place.kind == A_FIELD ? OP_SET_FIELD : OP_SET_KEYED;
    emit_access(c, made, place.position);
  } else {
    fail(c->vm, c->previous.position, "this cannot be assigned to");
  }
}

uint32_t jump_unless(Compiler* c, int condition) {
  Instruction* maker = operator_that_made(c, condition);
  if (!maker || maker->operation < OP_EQUAL) {
    return emit(c, (Instruction){.operation = OP_JUMP_UNLESS, .a = condition});
  }
  maker->operation += JUMP_FORM;
  return label(c) - 1;
}

uint32_t label(Compiler* c) { return c->scope->last_target = c->scope->function->length; }

void land(Compiler* c, uint32_t jump) {
  c->scope->function->code[jump].index = (int32_t)(label(c) - jump);
}
