// Maps say which key is in which of an object's slots. The host owns the slots, and keeps a
// morphic_map in each object. docs/maps.md has the model.
//
//   morphic_change change;
//   if (morphic_put(runtime, &object->map, key, &change) != MORPHIC_OK) return false;
//   object->values[change.slot] = value;
//   morphic_finish_change(runtime);
//
// Every change to an object's keys must come through here, because this is what fires guards. So
// must a store to an existing key, unless a store site hit.

#ifndef MORPHIC_CAPI_MAPS_H_
#define MORPHIC_CAPI_MAPS_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/runtime.h"

MORPHIC_BEGIN_C

// Zero is no map, and no object may have it. Copy one to another object only by morphic_clone_map.
typedef uint32_t morphic_map;
// A name, compared by identity: an interned string's address, say. It must not move.
typedef uintptr_t morphic_key;
// 64 bits that the library keeps and hands back: a pointer, or a value's bits.
typedef uint64_t morphic_word;

// Attributes.
enum {
  MORPHIC_READ_ONLY = 1 << 0,      // morphic_put refuses it.
  MORPHIC_HIDDEN = 1 << 1,         // Not enumerable.
  MORPHIC_PERMANENT = 1 << 2,      // morphic_delete refuses it.
  MORPHIC_ACCESSOR = 1 << 3,       // Its slot holds the host's getter and setter.
  MORPHIC_HOST_ATTRIBUTE = 1 << 4  // This bit and the next three mean what the host likes.
};

// Each level includes those before it.
typedef unsigned morphic_integrity;
enum { MORPHIC_EXTENSIBLE, MORPHIC_NON_EXTENSIBLE, MORPHIC_SEALED, MORPHIC_FROZEN };

// Roots. A root is named by its map, which is that of an object with no keys. Objects that differ
// in layout or in lookup rules must not share one.

typedef struct morphic_root_traits {
  morphic_word word;  // The class, say. A live map keeps it alive.
  uint32_t type;      // A number of the host's.
  // Set it if something can come before an own key, as a data descriptor does in Python.
  bool intercepts_own_keys;
} morphic_root_traits;

// `traits` may be null.
morphic_error morphic_new_root(morphic_runtime* runtime, const morphic_root_traits* traits,
                               morphic_map* root);
morphic_map morphic_root_of(const morphic_runtime* runtime, morphic_map map);
morphic_root_traits morphic_traits_of(const morphic_runtime* runtime, morphic_map map);
// How many slots objects under this root have come to need, up to 32.
uint32_t morphic_slot_hint(const morphic_runtime* runtime, morphic_map root);

// Reading.

typedef struct morphic_property {
  morphic_key key;
  uint32_t slot;
  uint8_t attributes;
} morphic_property;

bool morphic_find(const morphic_runtime* runtime, morphic_map map, morphic_key key,
                  morphic_property* property);
// Enumerates in insertion order. `cursor` starts at 0, and stays valid across any change but a
// deletion that moves slots.
bool morphic_next(const morphic_runtime* runtime, morphic_map map, uint32_t* cursor,
                  morphic_property* property);

uint32_t morphic_key_count(const morphic_runtime* runtime, morphic_map map);
// The slots in use, holes included. It is also the slot of the next new key.
uint32_t morphic_slot_count(const morphic_runtime* runtime, morphic_map map);
morphic_integrity morphic_integrity_of(const morphic_runtime* runtime, morphic_map map);
bool morphic_is_owned(const morphic_runtime* runtime, morphic_map map);
// The shared map that this one extends; 0 for a root or an owned map.
morphic_map morphic_parent_of(const morphic_runtime* runtime, morphic_map map);
// Any number may be asked about. The other functions need a live map.
bool morphic_is_live(const morphic_runtime* runtime, morphic_map map);

// Changing. `map` is the object's own field, and is updated on success. None of these calls the
// observer or an assumption back. Make the values right before the next call of the library.

// `count` values that move down.
typedef struct morphic_slot_move {
  uint32_t from;
  uint32_t to;
  uint32_t count;
} morphic_slot_move;

typedef struct morphic_change {
  uint32_t slot;              // That the key has, or had before a deletion.
  morphic_map map_after_add;  // 0 unless the key is new.
  // What a deletion moves, in ascending order. Valid until the next deletion.
  const morphic_slot_move* moves;
  size_t move_count;
} morphic_change;

// An assignment: overwrites a writable value, or adds a plain key.
morphic_error morphic_put(morphic_runtime* runtime, morphic_map* map, morphic_key key,
                          morphic_change* change);
morphic_error morphic_add(morphic_runtime* runtime, morphic_map* map, morphic_key key,
                          uint8_t attributes, morphic_change* change);
// For a store to a key that is there, whatever its attributes.
void morphic_overwrite(morphic_runtime* runtime, morphic_map map, const morphic_property* property);
// Follow it with morphic_move_values.
morphic_error morphic_delete(morphic_runtime* runtime, morphic_map* map, morphic_key key,
                             morphic_change* change);
// Carries out a deletion on values of `size` bytes, copying `empty` into each slot that it vacates.
void morphic_move_values(const morphic_change* change, void* values, size_t size,
                         const void* empty);

// After these four, keys keep their slots.
morphic_error morphic_set_attributes(morphic_runtime* runtime, morphic_map* map, morphic_key key,
                                     uint8_t attributes);
morphic_error morphic_restrict(morphic_runtime* runtime, morphic_map* map, morphic_integrity level);
morphic_error morphic_change_root(morphic_runtime* runtime, morphic_map* map, morphic_map root);
morphic_error morphic_make_owned(morphic_runtime* runtime, morphic_map* map);

// Deletes every key, unless one is permanent.
morphic_error morphic_clear(morphic_runtime* runtime, morphic_map* map);
// The map for a copy of an object, slot for slot.
morphic_error morphic_clone_map(morphic_runtime* runtime, morphic_map map, morphic_map* copy);

// Calls back the observer and the assumptions that changes have broken. A host that has neither can
// leave it out.
void morphic_finish_change(morphic_runtime* runtime);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_MAPS_H_
