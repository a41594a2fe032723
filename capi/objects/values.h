// A value is 64 bits: a small integer (SMI), a double, a constant, or a cell in the heap. The
// encoding is that of runtime/value.h.

#ifndef MORPHIC_CAPI_OBJECTS_VALUES_H_
#define MORPHIC_CAPI_OBJECTS_VALUES_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include <string.h>

#include "morphic/capi/maps.h"

MORPHIC_BEGIN_C

typedef uint64_t morphic_value;

#define MORPHIC_NULL UINT64_C(0x02)
#define MORPHIC_FALSE UINT64_C(0x06)
#define MORPHIC_TRUE UINT64_C(0x07)
#define MORPHIC_UNDEFINED UINT64_C(0x0a)
#define MORPHIC_HOLE UINT64_C(0x12)  // Marks what is missing. It cannot be stored.
#define MORPHIC_SMI_TAG UINT64_C(0xfffe000000000000)
#define MORPHIC_DOUBLE_OFFSET (UINT64_C(1) << 49)

// The start of every cell. Only read it.
typedef struct morphic_cell {
  morphic_map map;
  uint8_t type;
  uint8_t inline_slot_count;
  uint8_t elements_kind;
  uint8_t flags;
} morphic_cell;

// The types from MORPHIC_TYPE_OBJECT on are objects. morphic_define_type makes more.
typedef unsigned morphic_type;
enum {
  MORPHIC_TYPE_STRING = 3,
  MORPHIC_TYPE_SYMBOL = 4,
  MORPHIC_TYPE_NUMBER = 14,  // This and the next only name a prototype.
  MORPHIC_TYPE_BOOLEAN = 15,
  MORPHIC_TYPE_OBJECT = 128,
  MORPHIC_TYPE_ARRAY = 129
};

MORPHIC_INLINE morphic_value morphic_boolean(bool truth) {
  return truth ? MORPHIC_TRUE : MORPHIC_FALSE;
}
MORPHIC_INLINE morphic_value morphic_smi(int32_t integer) {
  return MORPHIC_SMI_TAG | (uint32_t)integer;
}
// Every NaN becomes the same one, since some would look like a cell.
MORPHIC_INLINE morphic_value morphic_double(double number) {
  uint64_t bits = UINT64_C(0x7ff8000000000000);
  if (number == number) memcpy(&bits, &number, sizeof bits);
  return bits + MORPHIC_DOUBLE_OFFSET;
}
// An SMI if the number is one, and otherwise a double.
morphic_value morphic_number(double number);

MORPHIC_INLINE bool morphic_is_smi(morphic_value value) { return value >= MORPHIC_SMI_TAG; }
MORPHIC_INLINE bool morphic_is_number(morphic_value value) {
  return value >= MORPHIC_DOUBLE_OFFSET;
}
MORPHIC_INLINE bool morphic_is_boolean(morphic_value value) { return (value | 1) == MORPHIC_TRUE; }
MORPHIC_INLINE bool morphic_is_cell(morphic_value value) {
  return (value & (MORPHIC_SMI_TAG | MORPHIC_NULL)) == 0;
}

MORPHIC_INLINE int32_t morphic_as_smi(morphic_value value) { return (int32_t)value; }
MORPHIC_INLINE double morphic_as_number(morphic_value value) {
  const uint64_t bits = value - MORPHIC_DOUBLE_OFFSET;
  double number;
  memcpy(&number, &bits, sizeof number);
  return morphic_is_smi(value) ? morphic_as_smi(value) : number;
}
MORPHIC_INLINE const morphic_cell* morphic_as_cell(morphic_value value) {
  MORPHIC_ASSERT(morphic_is_cell(value), "not a cell");
  return (const morphic_cell*)(uintptr_t)value;
}

MORPHIC_INLINE bool morphic_has_type(morphic_value value, morphic_type type) {
  return morphic_is_cell(value) && morphic_as_cell(value)->type == type;
}
// Of any type of object.
MORPHIC_INLINE bool morphic_is_object(morphic_value value) {
  return morphic_is_cell(value) && morphic_as_cell(value)->type >= MORPHIC_TYPE_OBJECT;
}

// A property key is a value too: an interned string, a symbol, or this, for 0 to 4294967294.
MORPHIC_INLINE morphic_value morphic_index_key(uint32_t index) { return MORPHIC_SMI_TAG | index; }

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_OBJECTS_VALUES_H_
