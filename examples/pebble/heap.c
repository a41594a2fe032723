// Making objects.

#include <stdlib.h>

#include "examples/pebble/properties.h"

void* allocate(Vm* vm, size_t bytes) {
  void* memory = malloc(bytes);
  if (!memory) fail(vm, NOWHERE, "out of memory");
  vm->bytes += bytes;
  return memory;
}

void release(Vm* vm, void* memory, size_t bytes) {
  vm->bytes -= bytes;
  free(memory);
}

void* resize(Vm* vm, void* memory, size_t old_bytes, size_t bytes) {
  void* moved = realloc(memory, bytes);
  if (!moved) fail(vm, NOWHERE, "out of memory");
  vm->bytes += bytes - old_bytes;
  return moved;
}

void push_object(Vm* vm, Objects* objects, Object* object) {
  if (objects->count == objects->capacity) {
    const size_t capacity = 2 * objects->capacity + 64;
    objects->items = (Object**)resize(
        vm, (void*)objects->items, objects->capacity * sizeof(Object*), capacity * sizeof(Object*));
    objects->capacity = capacity;
  }
  objects->items[objects->count++] = object;
}

void* new_object(Vm* vm, Type type, size_t bytes) {
  Object* object = allocate(vm, bytes);
  *object = (Object){type, false};
  push_object(vm, &vm->objects, object);
  return object;
}

// FNV-1a, with its better high bits folded into the low ones that index a table.
static uint32_t hash_of(const char* text, size_t length) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < length; ++i) hash = (hash ^ (uint8_t)text[i]) * 16777619U;
  return hash ^ (hash >> 15);
}

String* intern(Vm* vm, const char* text, size_t length) {
  const uint32_t hash = hash_of(text, length);
  String* string;
  for (uint32_t i = hash; (string = vm->strings.entries[i & vm->strings.mask].key); ++i) {
    if (string->hash == hash && string->length == length && !memcmp(string->text, text, length)) {
      return string;
    }
  }
  string = new_object(vm, STRING, sizeof(String) + length + 1);
  *string = (String){.object = string->object, .hash = hash, .length = (uint32_t)length};
  memcpy(string->text, text, length);
  string->text[length] = '\0';
  table_set(vm, &vm->strings, string, NIL);
  return string;
}

List* new_list(Vm* vm) {
  List* list = new_object(vm, LIST, sizeof(List));
  *list = (List){.object = list->object};
  return list;
}

void append(Vm* vm, List* list, Value value) {
  if (list->count == list->capacity) {
    const size_t capacity = 2 * list->capacity + 4;
    list->items = resize(vm, list->items, list->capacity * sizeof(Value), capacity * sizeof(Value));
    list->capacity = capacity;
  }
  list->items[list->count++] = value;
}

Function* new_function(Vm* vm, String* name) {
  Function* function = new_object(vm, FUNCTION, sizeof(Function));
  *function = (Function){.object = function->object, .name = name};
  prepare_function(function);
  return function;
}

// A variable takes two items: its name, which must not be collected, and then its value.
int32_t global_index(Vm* vm, String* name) {
  if (name->global == 0) {
    append(vm, vm->globals, object_value(name));
    name->global = (uint32_t)vm->globals->count;
    append(vm, vm->globals, ABSENT);
  }
  return (int32_t)name->global;
}
