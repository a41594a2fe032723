// Fields and methods on Morphic: the hits. mapped.c has the misses. Include properties.h, not this.

#ifndef MORPHIC_EXAMPLES_PEBBLE_MAPPED_H_
#define MORPHIC_EXAMPLES_PEBBLE_MAPPED_H_

#define ACCESS_PATH static inline __attribute__((always_inline))

Value get_slowly(Vm* vm, Function* function, const Instruction* access, Instance* instance,
                 String* name);
void put_slowly(Vm* vm, Function* function, const Instruction* access, Properties* properties,
                String* name, Value value);

ACCESS_PATH morphic_key key_of(const String* name) { return (morphic_key)name; }

ACCESS_PATH morphic_handler find_handler(const Function* function, const Instruction* access,
                                         const Properties* properties) {
  return morphic_site_find(&function->sites[access->index], properties->map);
}

ACCESS_PATH Value get_field(Vm* vm, Function* function, const Instruction* access,
                            Instance* instance) {
  const morphic_handler handler = find_handler(function, access, &instance->fields);
  if (morphic_is_field(handler)) return instance->fields.values[morphic_handler_slot(handler)];
  if (morphic_is_constant(handler)) return morphic_handler_word(handler);
  return get_slowly(vm, function, access, instance, name_of(access));
}

ACCESS_PATH Value get_method(Vm* vm, Function* function, const Instruction* access,
                             Instance* instance) {
  const morphic_handler handler = find_handler(function, access, &instance->fields);
  if (MORPHIC_LIKELY(morphic_is_constant(handler))) return morphic_handler_word(handler);
  if (morphic_is_field(handler)) return instance->fields.values[morphic_handler_slot(handler)];
  return get_slowly(vm, function, access, instance, name_of(access));
}

ACCESS_PATH Value get_keyed(Vm* vm, Function* function, const Instruction* access,
                            Instance* instance, String* name) {
  const morphic_handler handler = morphic_keyed_site_find(
      &function->sites[access->index], MORPHIC_LOAD, instance->fields.map, key_of(name));
  if (morphic_is_field(handler)) return instance->fields.values[morphic_handler_slot(handler)];
  if (morphic_is_constant(handler)) return morphic_handler_word(handler);
  return get_slowly(vm, function, access, instance, name);
}

ACCESS_PATH bool try_put(Properties* properties, morphic_handler handler, Value value) {
  if (morphic_is_field(handler)) {
    properties->values[morphic_handler_slot(handler)] = value;
    return true;
  }
  if (!morphic_is_add(handler) || morphic_handler_slot(handler) >= properties->capacity) {
    return false;
  }
  properties->values[morphic_handler_slot(handler)] = value;
  properties->map = morphic_handler_next_map(handler);
  return true;
}

ACCESS_PATH void put(Vm* vm, Function* function, const Instruction* access, Properties* properties,
                     Value value) {
  if (MORPHIC_UNLIKELY(!try_put(properties, find_handler(function, access, properties), value))) {
    put_slowly(vm, function, access, properties, name_of(access), value);
  }
}

ACCESS_PATH void set_field(Vm* vm, Function* function, const Instruction* access,
                           Instance* instance, Value value) {
  put(vm, function, access, &instance->fields, value);
}

ACCESS_PATH void define_method(Vm* vm, Function* function, const Instruction* access, Class* klass,
                               Value method) {
  put(vm, function, access, &klass->methods, method);
}

ACCESS_PATH void set_keyed(Vm* vm, Function* function, const Instruction* access,
                           Instance* instance, String* name, Value value) {
  const morphic_handler handler = morphic_keyed_site_find(
      &function->sites[access->index], MORPHIC_STORE, instance->fields.map, key_of(name));
  if (!try_put(&instance->fields, handler, value)) {
    put_slowly(vm, function, access, &instance->fields, name, value);
  }
}

// Unused slots hold nil, so that the collector need not ask how many are used.
ACCESS_PATH Properties inline_properties(morphic_map map, Properties* place, uint32_t capacity) {
  Value* values = (Value*)(place + 1);
  for (uint32_t i = 0; i < capacity; ++i) values[i] = NIL;
  return (Properties){map, capacity, values};
}

ACCESS_PATH Instance* new_instance(Vm* vm, Class* klass) {
  Instance* instance = allocate_instance(vm, klass, klass->declaration->field_hint);
  instance->fields = inline_properties(klass->root, &instance->fields, instance->inline_count);
  return instance;
}

#endif  // MORPHIC_EXAMPLES_PEBBLE_MAPPED_H_
