// Fields and methods. hashed.c keeps them in hash tables, and mapped.c on Morphic.
//
// A read looks at the instance's fields, then at the methods of its class and of each superclass.
// Each build defines these inline, where `access` is an instruction of `function`. The first three
// call nothing, and return false to leave the access to get_slowly or set_slowly.
//
//   bool  try_get_field(function, access, instance, &value)     instance.name
//   bool  try_get_method(function, access, instance, &method)   the same, if it is no field
//   bool  try_set_field(function, access, instance, value)
//   bool  hits_at_first_try(function, access, instance)         only a hint for the compiler
//   Value get_keyed(vm, function, access, instance, name)       instance[name], or ABSENT
//   void  set_keyed(vm, function, access, instance, name, value)
//   void  define_method(vm, function, access, klass, method)
//   Instance* new_instance(vm, klass)

#ifndef MORPHIC_EXAMPLES_PEBBLE_PROPERTIES_H_
#define MORPHIC_EXAMPLES_PEBBLE_PROPERTIES_H_

#include "examples/pebble/vm.h"

void start_properties(Vm* vm);
// Returns false if verification found a wrong cache.
bool stop_properties(Vm* vm);

void prepare_function(Function* function);
void prepare_class(Vm* vm, Class* klass);
// ABSENT if there is no such field or method.
Value get_slowly(Vm* vm, Function* function, const Instruction* access, Instance* instance,
                 String* name);
void set_slowly(Vm* vm, Function* function, const Instruction* access, Instance* instance,
                String* name, Value value);
bool remove_field(Vm* vm, Instance* instance, String* name);
// In no particular order.
void list_fields(Vm* vm, const Instance* instance, List* names);

// For the collector.
void begin_marking(Vm* vm);
void mark_properties(Vm* vm, const Properties* properties);
void mark_class(Vm* vm, const Class* klass);
// Returns whether it may have marked more.
bool continue_marking(Vm* vm);
void end_marking(Vm* vm);
void free_properties(Vm* vm, Properties* properties, uint32_t inline_count);
void free_function(Function* function);

static inline Instance* allocate_instance(Vm* vm, Class* klass, uint8_t inline_count) {
  Instance* instance = new_object(vm, INSTANCE, sizeof(Instance) + inline_count * sizeof(Value));
  instance->inline_count = inline_count;
  instance->klass = klass;
  return instance;
}

static inline void note_field_count(const Instance* instance, uint32_t count) {
  uint8_t* hint = &instance->klass->declaration->field_hint;
  if (count > *hint && count <= MAX_FIELD_HINT) *hint = (uint8_t)count;
}

#ifdef PEBBLE_ON_MORPHIC
#include "examples/pebble/mapped.h"
#else
#include "examples/pebble/hashed.h"
#endif

#endif  // MORPHIC_EXAMPLES_PEBBLE_PROPERTIES_H_
