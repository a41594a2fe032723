// print, length, push, floor, fields and remove; and values as text.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "examples/pebble/properties.h"

enum { NUMBER_BYTES = 32 };

static const char* text_of(Value value, char buffer[NUMBER_BYTES]) {
  if (is_number(value)) {
    snprintf(buffer, NUMBER_BYTES, "%.15g", as_number(value));
    return buffer;
  }
  if (is_a(value, STRING)) return ((String*)as_object(value))->text;
  if (is_a(value, CLASS)) return ((Class*)as_object(value))->declaration->name->text;
  if (is_a(value, FUNCTION)) return ((Function*)as_object(value))->name->text;
  if (is_object(value)) return is_a(value, LIST) ? "<list>" : "<instance>";
  return value == NIL ? "nil" : value == TRUE ? "true" : "false";
}

String* join(Vm* vm, Value left, Value right) {
  char buffers[2][NUMBER_BYTES];
  const char* first = text_of(left, buffers[0]);
  const char* second = text_of(right, buffers[1]);
  const size_t first_length = strlen(first);
  const size_t length = first_length + strlen(second);
  if (length > INT32_MAX) fail(vm, NOWHERE, "a string is too long");
  char* text = allocate(vm, length + 1);
  memcpy(text, first, first_length + 1);
  memcpy(text + first_length, second, length - first_length + 1);
  String* joined = intern(vm, text, length);
  release(vm, text, length + 1);
  return joined;
}

// A built-in gives ABSENT if an argument is of the wrong type.

static Value print_builtin(Vm* vm, const Value* arguments) {
  (void)vm;
  char buffer[NUMBER_BYTES];
  puts(text_of(arguments[0], buffer));
  return NIL;
}

static Value length_builtin(Vm* vm, const Value* arguments) {
  (void)vm;
  if (!is_a(arguments[0], LIST)) return ABSENT;
  return number_value((double)((List*)as_object(arguments[0]))->count);
}

static Value push_builtin(Vm* vm, const Value* arguments) {
  if (!is_a(arguments[0], LIST)) return ABSENT;
  append(vm, as_object(arguments[0]), arguments[1]);
  return NIL;
}

static Value floor_builtin(Vm* vm, const Value* arguments) {
  (void)vm;
  return is_number(arguments[0]) ? number_value(floor(as_number(arguments[0]))) : ABSENT;
}

static int compare_names(const void* a, const void* b) {
  return strcmp(((String*)as_object(*(const Value*)a))->text,
                ((String*)as_object(*(const Value*)b))->text);
}

static Value fields_builtin(Vm* vm, const Value* arguments) {
  if (!is_a(arguments[0], INSTANCE)) return ABSENT;
  List* names = new_list(vm);
  list_fields(vm, as_object(arguments[0]), names);
  if (names->count != 0) qsort(names->items, names->count, sizeof(Value), compare_names);
  return object_value(names);
}

static Value remove_builtin(Vm* vm, const Value* arguments) {
  if (!is_a(arguments[0], INSTANCE) || !is_a(arguments[1], STRING)) return ABSENT;
  return boolean_value(remove_field(vm, as_object(arguments[0]), as_object(arguments[1])));
}

static void define(Vm* vm, const char* name, uint8_t arity, Value (*native)(Vm*, const Value*)) {
  Function* function = new_function(vm, intern(vm, name, strlen(name)));
  function->arity = arity;
  function->native = native;
  const int32_t index = global_index(vm, function->name);
  vm->globals->items[index] = object_value(function);
}

void define_builtins(Vm* vm) {
  define(vm, "print", 1, print_builtin);
  define(vm, "length", 1, length_builtin);
  define(vm, "push", 2, push_builtin);
  define(vm, "floor", 1, floor_builtin);
  define(vm, "fields", 1, fields_builtin);
  define(vm, "remove", 2, remove_builtin);
}
