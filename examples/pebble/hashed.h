// Fields and methods in hash tables. Every probe is inline, and an instance's table starts as large
// as earlier ones of its class became. Include properties.h, not this.

#ifndef MORPHIC_EXAMPLES_PEBBLE_HASHED_H_
#define MORPHIC_EXAMPLES_PEBBLE_HASHED_H_

#define ACCESS_PATH static inline __attribute__((always_inline))
#define UNUSED __attribute__((unused))

ACCESS_PATH Value get_keyed(UNUSED Vm* vm, UNUSED Function* function,
                            UNUSED const Instruction* access, Instance* instance, String* name) {
  const Entry* entry = table_find(&instance->fields, name);
  if (entry->key) return entry->value;
  for (const Class* klass = instance->klass; klass; klass = klass->superclass) {
    entry = table_find(&klass->methods, name);
    if (entry->key) return entry->value;
  }
  return ABSENT;
}

ACCESS_PATH Value get_field(Vm* vm, Function* function, const Instruction* access,
                            Instance* instance) {
  return get_keyed(vm, function, access, instance, name_of(access));
}

ACCESS_PATH Value get_method(Vm* vm, Function* function, const Instruction* access,
                             Instance* instance) {
  return get_field(vm, function, access, instance);
}

ACCESS_PATH void set_keyed(Vm* vm, UNUSED Function* function, UNUSED const Instruction* access,
                           Instance* instance, String* name, Value value) {
  if (table_set(vm, &instance->fields, name, value)) {
    note_field_count(instance, instance->fields.count);
  }
}

ACCESS_PATH void set_field(Vm* vm, Function* function, const Instruction* access,
                           Instance* instance, Value value) {
  set_keyed(vm, function, access, instance, name_of(access), value);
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
