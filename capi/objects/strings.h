// Immutable strings of UTF-16 code units, symbols, and comparing values.

#ifndef MORPHIC_CAPI_OBJECTS_STRINGS_H_
#define MORPHIC_CAPI_OBJECTS_STRINGS_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/objects/vm.h"

MORPHIC_BEGIN_C

morphic_error morphic_new_string(morphic_vm* vm, const char* utf8, size_t bytes,
                                 morphic_value* string);
// Takes constant time.
morphic_error morphic_concat(morphic_vm* vm, morphic_value left, morphic_value right,
                             morphic_value* string);
// The range is cut to the string's length.
morphic_error morphic_substring(morphic_vm* vm, morphic_value string, uint32_t begin, uint32_t end,
                                morphic_value* part);
// Writes as snprintf does. `bytes` gets the whole length.
morphic_error morphic_to_utf8(morphic_value string, char* buffer, size_t size, size_t* bytes);

typedef struct morphic_string_view {
  const void* units;  // Latin-1 bytes, or uint16_t if it is wide. Valid while the string lives.
  uint32_t length;
  uint32_t hash;
  bool is_wide;
} morphic_string_view;

morphic_error morphic_view_string(morphic_vm* vm, morphic_value string, morphic_string_view* view);
// By code units: negative, zero or positive.
morphic_error morphic_compare_strings(morphic_vm* vm, morphic_value a, morphic_value b, int* order);

// Keys. They are cells, so one that the host keeps in its bytecode must be traced.

// Always gives a name, even for digits.
morphic_error morphic_intern(morphic_vm* vm, const char* utf8, size_t bytes, morphic_value* name);
// Gives an index for "0" to "4294967294", and otherwise a name.
morphic_error morphic_string_to_key(morphic_vm* vm, morphic_value string, morphic_value* key);
morphic_error morphic_new_symbol(morphic_vm* vm, morphic_value description, morphic_value* symbol);

// Numbers numerically, strings by their units, all else by identity.
morphic_error morphic_strict_equals(morphic_vm* vm, morphic_value a, morphic_value b, bool* equal);
// The same, but NaN equals itself.
morphic_error morphic_same_value_zero(morphic_vm* vm, morphic_value a, morphic_value b,
                                      bool* equal);
// The same, and 0 differs from -0.
morphic_error morphic_same_value(morphic_vm* vm, morphic_value a, morphic_value b, bool* equal);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_OBJECTS_STRINGS_H_
