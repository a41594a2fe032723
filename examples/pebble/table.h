// A hash table from interned strings to values: a power of two of entries, at most three quarters
// full, probed linearly. Strings carry their hashes, and a deletion leaves no tombstone.

#ifndef MORPHIC_EXAMPLES_PEBBLE_TABLE_H_
#define MORPHIC_EXAMPLES_PEBBLE_TABLE_H_

#include <stddef.h>
#include <stdint.h>

#include "examples/pebble/value.h"

typedef struct Vm Vm;

typedef struct {
  String* key;  // Null in a free entry.
  Value value;
} Entry;

typedef struct {
  uint32_t count;
  uint32_t mask;
  Entry* entries;
} Table;

// With room for `count` keys. An empty table allocates nothing.
Table new_table(Vm* vm, uint32_t count);
void free_table(Vm* vm, Table* table);
size_t table_bytes(const Table* table);
void grow_table(Vm* vm, Table* table);
bool table_remove(Table* table, const String* key);

static inline uint32_t table_room(uint32_t mask) { return (mask + 1) / 4 * 3; }

// The key's entry, or the free one where it would go.
static inline Entry* table_find(const Table* table, const String* key) {
  for (uint32_t index = key->hash;; ++index) {
    Entry* entry = &table->entries[index & table->mask];
    if (__builtin_expect(entry->key == key, 1) || !entry->key) return entry;
  }
}

// Returns whether the table had to grow.
static inline bool table_set(Vm* vm, Table* table, String* key, Value value) {
  Entry* entry = table_find(table, key);
  const bool grows = entry->key != key && table->count++ == table_room(table->mask);
  if (__builtin_expect(grows, 0)) {
    grow_table(vm, table);
    entry = table_find(table, key);
  }
  *entry = (Entry){key, value};
  return grows;
}

#endif  // MORPHIC_EXAMPLES_PEBBLE_TABLE_H_
