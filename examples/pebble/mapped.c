// Fields and methods on Morphic: the misses, and the collector's part. docs/porting.md explains it.

#include "examples/pebble/properties.h"

// A function gets its sites when it has made this many accesses for each that it has, so code that
// runs once never pays for a miss.
enum { WARM_FUNCTION_RUNS = 2 };
// A root, its maps and a cached method cost about as much as this many uncached calls.
enum { WARM_CLASS_CALLS = 64 };

// What every cold function has for sites. They stay empty, so a hit needs no test for coldness.
static morphic_site cold_sites[MAX_ACCESSES];

static void check(Vm* vm, morphic_error error) {
  if (error != MORPHIC_OK) fail(vm, NOWHERE, "%s", morphic_error_message(error));
}

void start_properties(Vm* vm) {
  const morphic_options options = {.mode = vm->options.verify ? MORPHIC_CACHES_VERIFY
                                                              : MORPHIC_CACHES_ON};
  check(vm, morphic_new_runtime(&options, &vm->runtime));
  check(vm, morphic_new_root(vm->runtime, NULL, &vm->class_root));
  check(vm, morphic_new_root(vm->runtime, NULL, &vm->cold_root));
  morphic_pin(vm->runtime, vm->class_root);
  morphic_pin(vm->runtime, vm->cold_root);
}

bool stop_properties(Vm* vm) {
  const bool is_sound = morphic_get_stats(vm->runtime).verify_failures == 0;
  morphic_free_runtime(vm->runtime);
  return is_sound;
}

// Functions and their sites.

void prepare_function(Function* function) { function->sites = cold_sites; }

void free_function(Function* function) {
  if (function->sites != cold_sites) morphic_free_sites(function->sites);
}

// Null while the function is cold.
static morphic_site* site_of(Vm* vm, Function* function, const Instruction* access) {
  if (function->sites == cold_sites) {
    if (++function->cold_accesses <= WARM_FUNCTION_RUNS * function->access_count) return NULL;
    check(vm, morphic_new_sites(vm->runtime, function->access_count, &function->sites));
  }
  return site_at(function, access);
}

static void begin_miss(Vm* vm, morphic_miss* miss, morphic_site* site, const Instruction* access,
                       morphic_access kind, morphic_map map, const String* name) {
  if (site && (access->operation == OP_GET_KEYED || access->operation == OP_SET_KEYED)) {
    morphic_begin_keyed_miss(vm->runtime, miss, site, kind, map, key_of(name));
  } else {
    morphic_begin_miss(vm->runtime, miss, site, kind, map, key_of(name));
  }
}

// Classes and their roots.

// Until it is warm, a class has no root, and its instances share maps with those of all cold ones.
// The first class of a statement is probably the only one, so it waits only for a warm function.
void prepare_class(Vm* vm, Class* klass) {
  klass->methods = inline_properties(vm->class_root, klass->inline_methods, INLINE_METHODS);
  klass->root = vm->cold_root;
  klass->calls_until_warm = klass->declaration->has_run ? WARM_CLASS_CALLS : 0;
}

// Moves the instance under its class's own root. Returns false if the class is cold.
static bool settle(Vm* vm, Instance* instance) {
  Class* klass = instance->klass;
  if (klass->calls_until_warm != 0) return false;
  if (klass->root == vm->cold_root) {
    const morphic_root_traits traits = {.word = object_value(klass)};
    check(vm, morphic_new_root(vm->runtime, &traits, &klass->root));
  }
  check(vm, morphic_change_root(vm->runtime, &instance->fields.map, klass->root));
  return true;
}

// Reading.

// With a miss, it also has the answer remembered for `map`.
static Value find_method(Vm* vm, Class* klass, const String* name, morphic_miss* miss,
                         morphic_map map) {
  for (; klass; klass = klass->superclass) {
    morphic_property found;
    if (morphic_find(vm->runtime, klass->methods.map, key_of(name), &found)) {
      const Value method = klass->methods.values[found.slot];
      if (miss) {
        morphic_depend_on_value(miss, &klass->methods.map, key_of(name));
        morphic_remember(miss, map, morphic_answer_constant(method));
      }
      return method;
    }
    if (miss) morphic_depend_on_key(miss, &klass->methods.map, key_of(name));
  }
  return ABSENT;
}

Value get_slowly(Vm* vm, Function* function, const Instruction* access, Instance* instance,
                 String* name) {
  morphic_site* site = site_of(vm, function, access);
  const bool map_tells_class = site && settle(vm, instance);
  Properties* fields = &instance->fields;
  morphic_miss miss;
  morphic_property found;
  if (morphic_find(vm->runtime, fields->map, key_of(name), &found)) {
    if (site) {
      begin_miss(vm, &miss, site, access, MORPHIC_LOAD, fields->map, name);
      morphic_remember(&miss, fields->map, morphic_answer_field(found.slot));
    }
    return fields->values[found.slot];
  }
  if (!map_tells_class) {
    if (instance->klass->calls_until_warm != 0) --instance->klass->calls_until_warm;
    return find_method(vm, instance->klass, name, NULL, 0);
  }
  begin_miss(vm, &miss, site, access, MORPHIC_LOAD, fields->map, name);
  return find_method(vm, instance->klass, name, &miss, fields->map);
}

void list_fields(Vm* vm, const Instance* instance, List* names) {
  morphic_property field;
  for (uint32_t cursor = 0; morphic_next(vm->runtime, instance->fields.map, &cursor, &field);) {
    append(vm, names, object_value((String*)field.key));
  }
}

// Writing.

void free_properties(Vm* vm, Properties* properties, uint32_t inline_count) {
  if (properties->capacity > inline_count) {
    release(vm, properties->values, properties->capacity * sizeof(Value));
  }
}

static void grow(Vm* vm, Properties* properties, uint32_t inline_count, uint32_t capacity) {
  Value* values = allocate(vm, capacity * sizeof(Value));
  memcpy(values, properties->values, properties->capacity * sizeof(Value));
  for (uint32_t i = properties->capacity; i < capacity; ++i) values[i] = NIL;
  free_properties(vm, properties, inline_count);
  properties->values = values;
  properties->capacity = capacity;
}

static Instance* owner_of(Properties* fields) {
  return (Instance*)((char*)fields - offsetof(Instance, fields));
}

// Fields grow one by one while that teaches the hint, which spares later instances all growth.
static void make_room(Vm* vm, const Instruction* access, Properties* properties, size_t slot) {
  if (slot < properties->capacity) return;
  const uint32_t count = (uint32_t)slot + 1;
  if (access->operation == OP_DEFINE_METHOD) {
    grow(vm, properties, INLINE_METHODS, 2 * count);
  } else {
    const Instance* owner = owner_of(properties);
    grow(vm, properties, owner->inline_count, count <= MAX_FIELD_HINT ? count : 2 * count);
    note_field_count(owner, count);
  }
}

void put_slowly(Vm* vm, Function* function, const Instruction* access, Properties* properties,
                String* name, Value value) {
  morphic_site* site = site_of(vm, function, access);
  if (site && access->operation != OP_SET_KEYED) {
    // A cached add may have lacked only the room.
    const morphic_handler handler = morphic_site_find(site, properties->map);
    if (morphic_is_add(handler)) make_room(vm, access, properties, morphic_handler_slot(handler));
    if (try_put(properties, handler, value)) return;
    if (access->operation == OP_SET_FIELD) settle(vm, owner_of(properties));
  }
  morphic_miss miss;
  morphic_change change;
  begin_miss(vm, &miss, site, access, MORPHIC_STORE, properties->map, name);
  check(vm, morphic_put(vm->runtime, &properties->map, key_of(name), &change));
  make_room(vm, access, properties, change.slot);
  properties->values[change.slot] = value;
  name->slot_hint = change.slot;
  morphic_remember(&miss, properties->map, morphic_answer_stored(&change));
}

void set_slowly(Vm* vm, Function* function, const Instruction* access, Instance* instance,
                String* name, Value value) {
  put_slowly(vm, function, access, &instance->fields, name, value);
}

bool remove_field(Vm* vm, Instance* instance, String* name) {
  static const Value nil = NIL;
  morphic_change change;
  const morphic_error error =
      morphic_delete(vm->runtime, &instance->fields.map, key_of(name), &change);
  if (error == MORPHIC_ERROR_NO_SUCH_KEY) return false;
  check(vm, error);
  morphic_move_values(&change, instance->fields.values, sizeof(Value), &nil);
  return true;
}

// Collecting. Every key is a string, and every word a value.

static void keep_key(void* vm, morphic_key key) { mark_object(vm, (String*)key); }

static void keep_root_word(void* vm, morphic_word word, uint32_t type) {
  (void)type;
  mark_value(vm, word);
}

static bool is_key_live(void* vm, morphic_key key) {
  (void)vm;
  return ((String*)key)->object.marked;
}

static bool is_word_live(void* vm, morphic_word* word, morphic_word_use use, uint32_t detail) {
  (void)vm, (void)use, (void)detail;
  return !is_object(*word) || ((Object*)as_object(*word))->marked;
}

static morphic_collector collector_of(Vm* vm) {
  return (morphic_collector){keep_key, keep_root_word, is_key_live, is_word_live, vm};
}

void begin_marking(Vm* vm) { morphic_begin_collection(vm->runtime); }

void mark_properties(Vm* vm, const Properties* properties) {
  morphic_mark(vm->runtime, properties->map);
  for (uint32_t i = 0; i < properties->capacity; ++i) mark_value(vm, properties->values[i]);
}

void mark_class(Vm* vm, const Class* klass) {
  morphic_mark(vm->runtime, klass->root);
  mark_properties(vm, &klass->methods);
}

bool continue_marking(Vm* vm) {
  const morphic_collector collector = collector_of(vm);
  return morphic_trace(vm->runtime, &collector, SIZE_MAX);
}

void end_marking(Vm* vm) {
  const morphic_collector collector = collector_of(vm);
  morphic_end_collection(vm->runtime, &collector);
  morphic_safe_point(vm->runtime);
}
