// Fields and methods on Morphic: the hits. mapped.c has the misses. Include properties.h, not this.

#ifndef MORPHIC_EXAMPLES_PEBBLE_MAPPED_H_
#define MORPHIC_EXAMPLES_PEBBLE_MAPPED_H_

#define ACCESS_PATH static inline __attribute__((always_inline))

void put_slowly(Vm* vm, Function* function, const Instruction* access, Properties* properties,
                String* name, Value value);

ACCESS_PATH morphic_key key_of(const String* name) { return (morphic_key)name; }

typedef char StrideFitsSites[sizeof(morphic_site) == ACCESS_STRIDE ? 1 : -1];

ACCESS_PATH morphic_site* site_at(const Function* function, const Instruction* access) {
  morphic_site* site = (morphic_site*)((char*)function->sites + access->index);
  MORPHIC_OPAQUE(site);  // Or clang would keep both halves of the address, and their sum too.
  return site;
}

ACCESS_PATH morphic_handler find_handler(const Function* function, const Instruction* access,
                                         const Properties* properties) {
  return morphic_site_find(site_at(function, access), properties->map);
}

ACCESS_PATH bool hits_at_first_try(const Function* function, const Instruction* access,
                                   const Instance* instance) {
  return morphic_site_holds_only(site_at(function, access), instance->fields.map);
}

ACCESS_PATH bool try_get(const Properties* properties, morphic_handler handler, Value* value) {
  if (morphic_is_field(handler)) {
    *value = properties->values[morphic_handler_slot(handler)];
    MORPHIC_OPAQUE(*value);  // Or clang would work out either address, and share one load.
    return true;
  }
  if (!morphic_is_constant(handler)) return false;
  *value = morphic_handler_word(handler);
  return true;
}

ACCESS_PATH bool try_get_field(const Function* function, const Instruction* access,
                               const Instance* instance, Value* value) {
  return try_get(&instance->fields, find_handler(function, access, &instance->fields), value);
}

ACCESS_PATH bool try_get_method(const Function* function, const Instruction* access,
                                const Instance* instance, Value* method) {
  const morphic_handler handler =
      morphic_site_find_callee(site_at(function, access), instance->fields.map);
  if (!morphic_is_constant(handler)) return false;
  *method = morphic_handler_word(handler);
  return true;
}

ACCESS_PATH Value get_keyed(Vm* vm, Function* function, const Instruction* access,
                            Instance* instance, String* name) {
  const morphic_handler handler =
      morphic_hinted_site_find(site_at(function, access), MORPHIC_LOAD, instance->fields.map,
                               key_of(name), &name->slot_hint);
  Value value;
  if (try_get(&instance->fields, handler, &value)) return value;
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

ACCESS_PATH bool try_set_field(const Function* function, const Instruction* access,
                               Instance* instance, Value value) {
  return try_put(&instance->fields, find_handler(function, access, &instance->fields), value);
}

ACCESS_PATH void define_method(Vm* vm, Function* function, const Instruction* access, Class* klass,
                               Value method) {
  if (!try_put(&klass->methods, find_handler(function, access, &klass->methods), method)) {
    put_slowly(vm, function, access, &klass->methods, name_of(access), method);
  }
}

ACCESS_PATH void set_keyed(Vm* vm, Function* function, const Instruction* access,
                           Instance* instance, String* name, Value value) {
  const morphic_handler handler =
      morphic_hinted_site_find(site_at(function, access), MORPHIC_STORE, instance->fields.map,
                               key_of(name), &name->slot_hint);
  if (!try_put(&instance->fields, handler, value)) {
    put_slowly(vm, function, access, &instance->fields, name, value);
  }
}

// Unused slots hold nil, so that the collector need not ask how many are used.
ACCESS_PATH Properties inline_properties(morphic_map map, Value* values, uint32_t capacity) {
  for (uint32_t i = 0; i < capacity; ++i) values[i] = NIL;
  return (Properties){map, capacity, values};
}

ACCESS_PATH Instance* new_instance(Vm* vm, Class* klass) {
  Instance* instance = allocate_instance(vm, klass, klass->declaration->field_hint);
  instance->fields = inline_properties(klass->root, (Value*)(instance + 1), instance->inline_count);
  return instance;
}

#endif  // MORPHIC_EXAMPLES_PEBBLE_MAPPED_H_
