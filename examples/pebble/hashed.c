// The rest of properties.h, for hash tables. They keep no state outside the objects.

#include "examples/pebble/properties.h"

void start_properties(UNUSED Vm* vm) {}
bool stop_properties(UNUSED Vm* vm) { return true; }
void prepare_function(UNUSED Function* function) {}
void free_function(UNUSED Function* function) {}
void begin_marking(UNUSED Vm* vm) {}
bool continue_marking(UNUSED Vm* vm) { return false; }
void end_marking(UNUSED Vm* vm) {}

void prepare_class(Vm* vm, Class* klass) { klass->methods = new_table(vm, 0); }

Value get_slowly(Vm* vm, Function* function, const Instruction* access, Instance* instance,
                 String* name) {
  return get_keyed(vm, function, access, instance, name);
}

void set_slowly(Vm* vm, UNUSED Function* function, UNUSED const Instruction* access,
                Instance* instance, String* name, Value value) {
  table_set(vm, &instance->fields, name, value);
  note_field_count(instance, instance->fields.count);
}

bool remove_field(UNUSED Vm* vm, Instance* instance, String* name) {
  return table_remove(&instance->fields, name);
}

void list_fields(Vm* vm, const Instance* instance, List* names) {
  for (uint32_t i = 0; i <= instance->fields.mask; ++i) {
    const String* name = instance->fields.entries[i].key;
    if (name) append(vm, names, object_value(name));
  }
}

void mark_properties(Vm* vm, const Properties* properties) {
  for (uint32_t i = 0; i <= properties->mask; ++i) {
    const Entry* entry = &properties->entries[i];
    if (!entry->key) continue;
    entry->key->object.marked = true;
    mark_value(vm, entry->value);
  }
}

void mark_class(Vm* vm, const Class* klass) { mark_properties(vm, &klass->methods); }

void free_properties(Vm* vm, Properties* properties, UNUSED uint32_t inline_count) {
  free_table(vm, properties);
}
