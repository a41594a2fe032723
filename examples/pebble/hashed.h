// Fields and methods in hash tables. Every probe is inline, and an instance's table starts as large
// as earlier ones of its class became. Include properties.h, not this.

#ifndef MORPHIC_EXAMPLES_PEBBLE_HASHED_H_
#define MORPHIC_EXAMPLES_PEBBLE_HASHED_H_

#define ACCESS_PATH static inline __attribute__((always_inline))
#define UNUSED __attribute__((unused))

ACCESS_PATH bool find_method(const Class* klass, const String* name, Value* method) {
  do {
    if (table_get(&klass->methods, name, method)) return true;
  } while ((klass = klass->superclass));
  return false;
}

ACCESS_PATH bool hits_at_first_try(UNUSED const Function* function, const Instruction* access,
                                   const Instance* instance) {
  const String* name = name_of(access);
  return instance->fields.entries[name->hash & instance->fields.mask].key == name;
}

ACCESS_PATH bool try_get_field(UNUSED const Function* function, const Instruction* access,
                               const Instance* instance, Value* value) {
  return table_get(&instance->fields, name_of(access), value);
}

ACCESS_PATH bool try_get_method(const Function* function, const Instruction* access,
                                const Instance* instance, Value* method) {
  return !try_get_field(function, access, instance, method) &&
         find_method(instance->klass, name_of(access), method);
}

ACCESS_PATH Value get_keyed(UNUSED Vm* vm, UNUSED Function* function,
                            UNUSED const Instruction* access, Instance* instance, String* name) {
  Value value;
  if (table_get(&instance->fields, name, &value)) return value;
  return find_method(instance->klass, name, &value) ? value : ABSENT;
}

ACCESS_PATH bool try_set_field(UNUSED const Function* function, const Instruction* access,
                               Instance* instance, Value value) {
  return table_try_set(&instance->fields, name_of(access), value);
}

ACCESS_PATH void set_keyed(Vm* vm, Function* function, const Instruction* access,
                           Instance* instance, String* name, Value value) {
  if (!table_try_set(&instance->fields, name, value)) {
    set_slowly(vm, function, access, instance, name, value);
  }
}

ACCESS_PATH void define_method(Vm* vm, UNUSED Function* function, const Instruction* access,
                               Class* klass, Value method) {
  table_set(vm, &klass->methods, name_of(access), method);
}

ACCESS_PATH Instance* new_instance(Vm* vm, Class* klass) {
  const Table fields = new_table(vm, klass->declaration->field_hint);
  Instance* instance = allocate_instance(vm, klass, 0);
  instance->fields = fields;
  return instance;
}

#endif  // MORPHIC_EXAMPLES_PEBBLE_HASHED_H_
