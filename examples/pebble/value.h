// A value is 64 bits: a double, or a NaN that carries a constant or an object's address.

#ifndef MORPHIC_EXAMPLES_PEBBLE_VALUE_H_
#define MORPHIC_EXAMPLES_PEBBLE_VALUE_H_

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t Value;

#define NOT_A_NUMBER UINT64_C(0x7ffc000000000000)
#define OBJECT_TAG UINT64_C(0xfffc000000000000)
#define NIL (NOT_A_NUMBER | 0)
#define FALSE (NOT_A_NUMBER | 1)
#define TRUE (NOT_A_NUMBER | 2)
#define ABSENT (NOT_A_NUMBER | 3)  // What a failed lookup gives. No program sees it.

typedef enum { STRING, LIST, FUNCTION, DECLARATION, CLASS, INSTANCE } Type;

typedef struct {
  uint8_t type;
  bool marked;
} Object;

// Every string is interned, so names are compared by address.
typedef struct {
  Object object;
  uint32_t hash;
  uint32_t length;
  uint32_t global;  // The index of the global variable of this name, or 0.
#ifdef PEBBLE_ON_MORPHIC
  uint32_t slot_hint;  // Where this name was last found or put.
#endif
  char text[];
} String;

static inline bool is_number(Value value) { return (value & NOT_A_NUMBER) != NOT_A_NUMBER; }
static inline bool is_object(Value value) { return value >= OBJECT_TAG; }
static inline bool is_true(Value value) { return (value | 1) != FALSE; }

static inline void* as_object(Value value) { return (void*)(uintptr_t)(value ^ OBJECT_TAG); }
static inline double as_number(Value value) {
  double number;
  memcpy(&number, &value, sizeof number);
  return number;
}
// Null unless it is an object of that type. One subtraction both tests the tag and removes it.
static inline void* as_a(Value value, Type type) {
  Value address;
  if (__builtin_sub_overflow(value, OBJECT_TAG, &address)) return NULL;
  Object* object = (Object*)(uintptr_t)address;
  return object->type == type ? object : NULL;
}
static inline bool is_a(Value value, Type type) { return as_a(value, type) != NULL; }

static inline Value object_value(const void* object) { return (uintptr_t)object | OBJECT_TAG; }
static inline Value boolean_value(bool truth) { return truth ? TRUE : FALSE; }
static inline Value number_value(double number) {
  Value value;
  memcpy(&value, &number, sizeof value);
  return value;
}

#endif  // MORPHIC_EXAMPLES_PEBBLE_VALUE_H_
