// Pebble's objects and its VM. What differs between the two builds is under PEBBLE_ON_MORPHIC here,
// and behind properties.h.

#ifndef MORPHIC_EXAMPLES_PEBBLE_VM_H_
#define MORPHIC_EXAMPLES_PEBBLE_VM_H_

#include <setjmp.h>
#include <stddef.h>

#include "examples/pebble/code.h"
#include "examples/pebble/table.h"
#include "examples/pebble/value.h"

// An instance's fields, or a class's methods.
#ifdef PEBBLE_ON_MORPHIC
#include <morphic/morphic.h>
typedef struct {
  morphic_map map;
  uint32_t capacity;
  Value* values;  // Right after this struct, until they outgrow that room.
} Properties;
#else
typedef Table Properties;
#endif

typedef struct {
  Object object;
  size_t count, capacity;
  Value* items;
} List;

typedef struct {
  Object object;
  uint8_t arity;
  uint8_t register_count;
  uint32_t access_count;
  Instruction* code;
#ifdef PEBBLE_ON_MORPHIC
  morphic_site* sites;  // One for each access.
  uint32_t cold_accesses;
#endif
  uint32_t length, capacity;
  Position* positions;  // One for each instruction.
  String* name;
  Value (*native)(Vm* vm, const Value* arguments);  // Of a built-in, which has no code.
} Function;

// A `class` statement. Each time that it runs, it makes a class.
typedef struct {
  Object object;
  bool has_run;
  uint8_t field_hint;  // How many fields its instances have come to need.
  String* name;
} Declaration;

// One wide instance must not make every instance of its class as large.
enum { MAX_FIELD_HINT = 32 };
// A class with no more methods than this is one allocation.
enum { INLINE_METHODS = 4 };

typedef struct Class {
  Object object;
#ifdef PEBBLE_ON_MORPHIC
  uint16_t calls_until_warm;
  morphic_map root;  // The map that its instances start with.
#endif
  Declaration* declaration;
  struct Class* superclass;
  Function* init;
  Properties methods;
#ifdef PEBBLE_ON_MORPHIC
  Value inline_methods[INLINE_METHODS];
#endif
} Class;

typedef struct {
  Object object;
  uint8_t inline_count;  // Of values that follow it.
  Class* klass;
  Properties fields;
} Instance;

typedef struct {
  Function* function;
  const Instruction* call;
  Value* registers;
} Frame;

typedef struct {
  Object** items;
  size_t count, capacity;
} Objects;

typedef struct {
  bool stress;  // Collect at every chance.
  bool verify;  // Check every cached answer.
} Options;

typedef struct Tracing Tracing;

struct Vm {
#ifdef PEBBLE_ON_MORPHIC
  morphic_runtime* runtime;
  morphic_map class_root;
  morphic_map cold_root;
#endif
  Options options;
  const char* path;
  jmp_buf on_error;

  Value* stack;
  Value* stack_used;    // No register past this has been written.
  Value* deepest_call;  // A call whose registers start no later has them all below stack_used.
  Frame* frames;
  Function* callee;  // On its way to the slow path of a call.
  List* globals;
  String* init_name;

  Table strings;  // Weak.
  Objects objects;
  Objects grey;
  size_t bytes;
  size_t collect_at;
  size_t dead_instances, dead_instance_bytes;
  Tracing* tracing;  // Null without a flag that asks for it.
};

// heap.c. Allocation never collects: the interpreter does, between instructions.

void* allocate(Vm* vm, size_t bytes);
void release(Vm* vm, void* memory, size_t bytes);
void* resize(Vm* vm, void* memory, size_t old_bytes, size_t bytes);
// Sets only the header.
void* new_object(Vm* vm, Type type, size_t bytes);
String* intern(Vm* vm, const char* text, size_t length);
List* new_list(Vm* vm);
void append(Vm* vm, List* list, Value value);
Function* new_function(Vm* vm, String* name);
void push_object(Vm* vm, Objects* objects, Object* object);

// collector.c

void mark_object(Vm* vm, void* object);
void mark_value(Vm* vm, Value value);
// The registers below `top` are roots.
void collect(Vm* vm, Value* top);
void free_objects(Vm* vm);

// The rest.

// Prints the message, with the position unless its line is 0, and jumps to on_error.
__attribute__((noreturn, cold, format(printf, 3, 4))) void fail(Vm* vm, Position position,
                                                                const char* format, ...);
#define NOWHERE ((Position){0, 0})

int32_t global_index(Vm* vm, String* name);
void define_builtins(Vm* vm);
String* join(Vm* vm, Value left, Value right);
Function* compile(Vm* vm, const char* source);
void run(Vm* vm, Function* script);

#endif  // MORPHIC_EXAMPLES_PEBBLE_VM_H_
