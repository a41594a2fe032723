// Mark and sweep.

#include "examples/pebble/properties.h"
#include "examples/pebble/traced.h"

// A small heap may grow by this much between collections; a large one may double.
enum { MIN_GROWTH = 1 << 20 };

void mark_object(Vm* vm, void* object) {
  Object* header = object;
  if (!header || header->marked) return;
  header->marked = true;
  if (header->type != STRING) push_object(vm, &vm->grey, header);
}

void mark_value(Vm* vm, Value value) {
  if (is_object(value)) mark_object(vm, as_object(value));
}

static void trace(Vm* vm, Object* object) {
  if (object->type == INSTANCE) {
    mark_object(vm, ((Instance*)object)->klass);
    mark_properties(vm, &((Instance*)object)->fields);
  } else if (object->type == LIST) {
    const List* list = (List*)object;
    for (size_t i = 0; i < list->count; ++i) mark_value(vm, list->items[i]);
  } else if (object->type == CLASS) {
    const Class* klass = (Class*)object;
    mark_object(vm, klass->declaration);
    mark_object(vm, klass->superclass);
    mark_class(vm, klass);
  } else if (object->type == FUNCTION) {
    const Function* function = (Function*)object;
    mark_object(vm, function->name);
    for (uint32_t i = 0; i < function->length; ++i) mark_value(vm, function->code[i].constant);
  } else {
    mark_object(vm, ((Declaration*)object)->name);
  }
}

static void free_object(Vm* vm, Object* object) {
  if (object->type == INSTANCE) {
    Instance* instance = (Instance*)object;
    const size_t bytes_before = vm->bytes;
    free_properties(vm, &instance->fields, instance->inline_count);
    release(vm, instance, sizeof(Instance) + instance->inline_count * sizeof(Value));
    vm->dead_instance_bytes += bytes_before - vm->bytes;
    ++vm->dead_instances;
  } else if (object->type == STRING) {
    table_remove(&vm->strings, (String*)object);
    release(vm, object, sizeof(String) + ((String*)object)->length + 1);
  } else if (object->type == LIST) {
    release(vm, ((List*)object)->items, ((List*)object)->capacity * sizeof(Value));
    release(vm, object, sizeof(List));
  } else if (object->type == CLASS) {
    free_properties(vm, &((Class*)object)->methods, INLINE_METHODS);
    release(vm, object, sizeof(Class));
  } else if (object->type == FUNCTION) {
    Function* function = (Function*)object;
    free_function(function);
    release(vm, function->code, function->capacity * sizeof(Instruction));
    release(vm, function->positions, function->capacity * sizeof(Position));
    release(vm, function, sizeof(Function));
  } else {
    release(vm, object, sizeof(Declaration));
  }
}

static void sweep(Vm* vm) {
  size_t kept = 0;
  for (size_t i = 0; i < vm->objects.count; ++i) {
    Object* object = vm->objects.items[i];
    if (object->marked) {
      object->marked = false;
      vm->objects.items[kept++] = object;
    } else {
      free_object(vm, object);
    }
  }
  vm->objects.count = kept;
}

void collect(Vm* vm, Value* top) {
  trace_collection(vm, true);
  begin_marking(vm);
  // A running function is a constant of the one around it, so the script keeps them all.
  mark_object(vm, vm->frames[0].function);
  mark_object(vm, vm->globals);
  mark_object(vm, vm->init_name);
  for (Value* value = vm->stack; value < top; ++value) mark_value(vm, *value);
  // A later call will cover these, and must not find what this collection frees.
  for (Value* value = top; value < vm->stack_used; ++value) *value = NIL;
  do {
    while (vm->grey.count != 0) trace(vm, vm->grey.items[--vm->grey.count]);
  } while (continue_marking(vm));
  end_marking(vm);
  sweep(vm);
  trace_collection(vm, false);
  const size_t growth = vm->bytes > MIN_GROWTH ? vm->bytes : MIN_GROWTH;
  vm->collect_at = vm->options.stress ? 0 : vm->bytes + growth;
}

void free_objects(Vm* vm) {
  sweep(vm);  // Nothing is marked.
  release(vm, (void*)vm->objects.items, vm->objects.capacity * sizeof(Object*));
  release(vm, (void*)vm->grey.items, vm->grey.capacity * sizeof(Object*));
  free_table(vm, &vm->strings);
}
