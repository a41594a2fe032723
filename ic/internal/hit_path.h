// The layouts that a hit reads, and the one definition of each hit path. Valid C99 and C++20.
// ic/site.h asserts the offsets.

#ifndef MORPHIC_IC_INTERNAL_HIT_PATH_H_
#define MORPHIC_IC_INTERNAL_HIT_PATH_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include <stddef.h>
#include <stdint.h>

#include "morphic/runtime/compiler.h"
#include "morphic/runtime/internal/key_view.h"

// Handlers. One that is not negative is the slot of an own field, ready to index with. A negative
// one is a record's address, halved to make room for the sign.

typedef intptr_t morphic_handler;

enum {
  MORPHIC_HANDLER_MISS,  // Also what a record turns into when one of its guards fires.
  MORPHIC_HANDLER_FIELD,
  MORPHIC_HANDLER_ADD,
  MORPHIC_HANDLER_HOLDER_SLOT,
  MORPHIC_HANDLER_CONSTANT,
  MORPHIC_HANDLER_ABSENT,
  MORPHIC_HANDLER_PRESENT,
  MORPHIC_HANDLER_FIRST_HOST = 16
};

typedef struct morphic_record {
  uint64_t word;  // The constant, the holder, the next map, or the host's word.
  uintptr_t key;
  uint32_t slot;
  uint8_t kind;
} morphic_record;

MORPHIC_CONSTANT morphic_record morphic_no_record = {0, 0, 0, MORPHIC_HANDLER_MISS};

MORPHIC_INLINE morphic_handler morphic_record_handler(const morphic_record* record) {
  return (morphic_handler)((uintptr_t)record >> 1) | INTPTR_MIN;
}
MORPHIC_INLINE morphic_handler morphic_field_handler(uint32_t slot) {
  return (morphic_handler)slot;
}
MORPHIC_INLINE morphic_handler morphic_miss_handler(void) {
  return morphic_record_handler(&morphic_no_record);
}

MORPHIC_INLINE int morphic_has_record(morphic_handler handler) { return handler < 0; }
MORPHIC_INLINE const morphic_record* morphic_record_of(morphic_handler handler) {
  return (const morphic_record*)((uintptr_t)handler << 1);
}
// Tells the compiler what the caller knows, which spares the host's tests for a field.
MORPHIC_INLINE morphic_handler morphic_known_record(morphic_handler handler) {
  MORPHIC_ASSUME(morphic_has_record(handler));
  return handler;
}

MORPHIC_INLINE unsigned morphic_handler_kind(morphic_handler handler) {
  return morphic_has_record(handler) ? morphic_record_of(handler)->kind
                                     : (unsigned)MORPHIC_HANDLER_FIELD;
}
MORPHIC_INLINE int morphic_is_field(morphic_handler handler) {
  return MORPHIC_LIKELY(!morphic_has_record(handler)) ||
         morphic_record_of(handler)->kind == MORPHIC_HANDLER_FIELD;
}
// For any kind but a field.
MORPHIC_INLINE int morphic_is_record_kind(morphic_handler handler, unsigned kind) {
  return morphic_has_record(handler) && morphic_record_of(handler)->kind == kind;
}
MORPHIC_INLINE size_t morphic_handler_slot(morphic_handler handler) {
  return MORPHIC_LIKELY(!morphic_has_record(handler)) ? (size_t)handler
                                                      : morphic_record_of(handler)->slot;
}

// The stub cache: a directory of tables, one for each key and kind of access.

typedef struct morphic_stub_entry {
  uint32_t map;  // 0 in a free entry.
  int32_t code;  // A field's slot, or the number of a record, negated.
} morphic_stub_entry;

typedef struct morphic_stub_cache morphic_stub_cache;

typedef struct morphic_stub_table {
  const morphic_stub_entry* entries;  // A power of two of them, at least one free.
  uint32_t mask;
  uint32_t log2_size;
  const morphic_stub_cache* cache;
  uintptr_t key;
  uint8_t access;
  uint8_t used;  // Since the last look for idle tables.
} morphic_stub_table;

struct morphic_stub_cache {
  morphic_stub_table* const* tables;  // Linear probing, at least one null.
  size_t mask;
  const morphic_handler* record_handlers;  // By record number.
  // Answers for an own key of an owned map, which needs no table.
  morphic_handler (*find_owned)(const morphic_stub_cache* cache, unsigned access, uint32_t map,
                                uintptr_t key);
  const morphic_key_view* views;  // Of the maps in which find_owned has lately found a key.
};

// For a load, a store, a definition, `has` and a method, an own key with no attributes is a field.
enum { MORPHIC_LAST_FIELD_ACCESS = 4 };
MORPHIC_INLINE int morphic_plain_key_is_field(unsigned access) {
  return access <= MORPHIC_LAST_FIELD_ACCESS;
}

// An address is the seed, so that keys and maps cannot be chosen to collide.
MORPHIC_INLINE size_t morphic_stub_hash(const void* seed, uintptr_t word) {
  uint64_t hash = (word ^ (uintptr_t)seed) * UINT64_C(0x9e3779b97f4a7c15);
  hash = (hash ^ (hash >> 32)) * UINT64_C(0x9e3779b97f4a7c15);
  return (size_t)(hash >> 32);
}

// Ids are dense, so runs of them do not collide at all. Folding in the high bits spreads ids that
// are a power of two apart.
MORPHIC_INLINE uint32_t morphic_stub_first_index(const morphic_stub_table* table, uint32_t map) {
  return (map + (map >> table->log2_size)) & table->mask;
}

// Double hashing: with linear probing, two runs of ids that overlap would make one long cluster.
// The step is odd, so it reaches every entry.
MORPHIC_INLINE uint32_t morphic_stub_next_index(const morphic_stub_table* table, uint32_t map,
                                                uint32_t index) {
  const uint32_t step = (uint32_t)morphic_stub_hash(table, map) | 1;
  return (index + step) & table->mask;
}

MORPHIC_INLINE morphic_handler morphic_stub_decode(const morphic_stub_table* table, int32_t code) {
  if (MORPHIC_LIKELY(code >= 0)) return code;
  return morphic_known_record(table->cache->record_handlers[-(ptrdiff_t)code]);
}

MORPHIC_INLINE morphic_handler morphic_stub_table_find(const morphic_stub_table* table,
                                                       uint32_t map) {
  const morphic_stub_entry* entry = &table->entries[morphic_stub_first_index(table, map)];
  while (MORPHIC_UNLIKELY(entry->map != map)) {
    if (entry->map == 0) return morphic_miss_handler();
    MORPHIC_FORGET_MEMORY();  // Or the table's fields would tie up registers on the common path.
    entry =
        &table->entries[morphic_stub_next_index(table, map, (uint32_t)(entry - table->entries))];
  }
  return morphic_stub_decode(table, entry->code);
}

// The place in the directory where the table is, or would go.
MORPHIC_INLINE size_t morphic_stub_table_place(const morphic_stub_cache* cache, unsigned access,
                                               uintptr_t key) {
  size_t place = morphic_stub_hash(cache, key) + access;
  for (;; ++place) {
    const morphic_stub_table* table = cache->tables[place &= cache->mask];
    if (!table || MORPHIC_LIKELY(table->key == key && table->access == access)) return place;
  }
}

MORPHIC_INLINE morphic_handler morphic_stub_cache_find(const morphic_stub_cache* cache,
                                                       unsigned access, uint32_t map,
                                                       uintptr_t key) {
  morphic_stub_table* table = cache->tables[morphic_stub_table_place(cache, access, key)];
  if (MORPHIC_LIKELY(table)) {
    const morphic_handler handler = morphic_stub_table_find(table, map);
    table->used = 1;
    if (MORPHIC_LIKELY(morphic_handler_kind(handler) != MORPHIC_HANDLER_MISS)) return handler;
  }
  return cache->find_owned(cache, access, map, key);
}

// Sites.
//
//   state           map                    word
//   uninitialised   0                      0
//   monomorphic     the id                 its handler
//   polymorphic     MORPHIC_POLYMORPHIC    morphic_polymorphic*
//   megamorphic     MORPHIC_MEGAMORPHIC    morphic_stub_table*; morphic_stub_cache* if keyed

#define MORPHIC_POLYMORPHIC UINT32_C(0xfffffffe)
#define MORPHIC_MEGAMORPHIC UINT32_C(0xffffffff)

enum { MORPHIC_LAST_MISS_OWNED_MAP = 5 };

typedef struct morphic_site {
  uint32_t map;
  // Of these four, a hit reads only last_miss, and only at a megamorphic keyed site.
  uint8_t access;
  uint8_t keyed;
  uint8_t last_miss;
  uint8_t back_off;
  uintptr_t word;
} morphic_site;

// Up to four maps, compared at once.
//
//   maps      [ 17 | 42 |  0 |  0 ]      0 marks a free place; no object has map 0
//   handlers  [ h0 | h1 |    |    ]
//
// There is no branch per place, because shapes that arrive in random order would mispredict it.
typedef struct morphic_polymorphic {
  uint32_t maps[4];
  morphic_handler handlers[4];
} morphic_polymorphic;

MORPHIC_INLINE morphic_handler morphic_polymorphic_find(const morphic_site* site, uint32_t map) {
  const morphic_polymorphic* entries = (const morphic_polymorphic*)site->word;
  const unsigned matches = morphic_match4(entries->maps, map);
  if (MORPHIC_UNLIKELY(!matches)) return morphic_miss_handler();
  morphic_handler handler = entries->handlers[morphic_match_index(matches)];
  MORPHIC_OPAQUE(handler);
  return handler;
}

MORPHIC_INLINE int morphic_site_holds_only(const morphic_site* site, uint32_t map) {
  return site->map == map;
}

MORPHIC_INLINE morphic_handler morphic_site_find(const morphic_site* site, uint32_t map) {
  MORPHIC_ASSERT(map != 0, "an object has no map");
  if (MORPHIC_LIKELY(morphic_site_holds_only(site, map))) return (morphic_handler)site->word;
  if (site->map == MORPHIC_MEGAMORPHIC) {
    return morphic_stub_table_find((const morphic_stub_table*)site->word, map);
  }
  if (MORPHIC_LIKELY(site->map == MORPHIC_POLYMORPHIC)) return morphic_polymorphic_find(site, map);
  return morphic_miss_handler();
}

// The same answer, by a branch for each place. The processor must guess a call's target anyway, and
// this way the callee's code need not wait for the receiver's map.
MORPHIC_INLINE morphic_handler morphic_site_find_callee(const morphic_site* site, uint32_t map) {
  if (MORPHIC_LIKELY(morphic_site_holds_only(site, map)) || site->map != MORPHIC_POLYMORPHIC) {
    return morphic_site_find(site, map);
  }
  const morphic_polymorphic* entries = (const morphic_polymorphic*)site->word;
  for (int i = 0; i < 4; ++i) {
    if (entries->maps[i] == map) return entries->handlers[i];
  }
  return morphic_miss_handler();
}

// Until it is megamorphic, a keyed site holds only records, and they say which key they are for.
MORPHIC_INLINE morphic_handler morphic_keyed_site_find(const morphic_site* site, unsigned access,
                                                       uint32_t map, uintptr_t key) {
  MORPHIC_ASSERT(map != 0, "an object has no map");
  morphic_handler handler = (morphic_handler)site->word;
  if (site->map != map) {
    if (site->map == MORPHIC_MEGAMORPHIC) {
      const morphic_stub_cache* cache = (const morphic_stub_cache*)site->word;
      // A site that serves dictionaries tries them first, since their keys have no tables.
      if (site->last_miss == MORPHIC_LAST_MISS_OWNED_MAP) {
        handler = cache->find_owned(cache, access, map, key);
        if (MORPHIC_LIKELY(!morphic_has_record(handler))) return handler;
      }
      return morphic_stub_cache_find(cache, access, map, key);
    }
    if (site->map != MORPHIC_POLYMORPHIC) return morphic_miss_handler();
    handler = morphic_polymorphic_find(site, map);
  }
  if (MORPHIC_UNLIKELY(morphic_record_of(handler)->key != key)) return morphic_miss_handler();
  return morphic_known_record(handler);
}

// The same answer, with no call and no hashing if an owned map has the key in the slot `*hint`.
// The hint may be any number. It is left at the slot of a field that is found.
MORPHIC_INLINE morphic_handler morphic_hinted_site_find(const morphic_site* site, unsigned access,
                                                        uint32_t map, uintptr_t key,
                                                        uint32_t* hint) {
  if (site->map == MORPHIC_MEGAMORPHIC && morphic_plain_key_is_field(access)) {
    const morphic_key_view* view =
        &((const morphic_stub_cache*)site->word)->views[map % MORPHIC_KEY_VIEWS];
    if (MORPHIC_LIKELY(view->map == map && *hint < view->slot_count)) {
      const morphic_key_entry* entry = &view->entries[*hint];
      if (MORPHIC_LIKELY(entry->key == key && (entry->attributes | entry->is_hole) == 0)) {
        return morphic_field_handler(*hint);
      }
    }
  }
  const morphic_handler handler = morphic_keyed_site_find(site, access, map, key);
  if (!morphic_has_record(handler)) *hint = (uint32_t)handler;
  return handler;
}

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_IC_INTERNAL_HIT_PATH_H_
