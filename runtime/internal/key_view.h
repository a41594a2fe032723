// What a hit may read of an owned map's keys. Valid C99 and C++20.

#ifndef MORPHIC_RUNTIME_INTERNAL_KEY_VIEW_H_
#define MORPHIC_RUNTIME_INTERNAL_KEY_VIEW_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include <stdint.h>

typedef struct morphic_key_entry {
  uintptr_t key;
  uint8_t attributes;
  uint8_t is_hole;
} morphic_key_entry;

// Only a map with no watches has a view, and it loses it at any change.
typedef struct morphic_key_view {
  uint32_t map;  // 0 if the view is closed.
  uint32_t slot_count;
  const morphic_key_entry* entries;
} morphic_key_view;

// A map's id picks its view. This is enough for the dictionaries of one loop.
enum { MORPHIC_KEY_VIEWS = 16 };

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_RUNTIME_INTERNAL_KEY_VIEW_H_
