// A hash table from interned strings to values: a power of two of entries, at most three quarters
// full, probed linearly. Strings carry their hashes, and a deletion leaves no tombstone.

#ifndef MORPHIC_EXAMPLES_PEBBLE_TABLE_H_
#define MORPHIC_EXAMPLES_PEBBLE_TABLE_H_

#include <stddef.h>
#include <stdint.h>

#include "examples/pebble/value.h"

#define PROBE static inline __attribute__((always_inline))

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

// Gives the key's entry and true, or the free one where it would go and false.
PROBE bool table_probe(const Table* table, const String* key, Entry** entry) {
  uint32_t index = key->hash & table->mask;
  *entry = &table->entries[index];
  if (__builtin_expect((*entry)->key == key, 1)) return true;
  while ((*entry)->key) {
    *entry = &table->entries[++index & table->mask];
    if ((*entry)->key == key) return true;
  }
  return false;
}

PROBE bool table_get(const Table* table, const String* key, Value* value) {
  Entry* entry;
  if (!table_probe(table, key, &entry)) return false;
  *value = entry->value;
  return true;
}

// Returns false if the table must grow first.
PROBE bool table_try_set(Table* table, String* key, Value value) {
  Entry* entry;
  if (!table_probe(table, key, &entry)) {
    if (__builtin_expect(table->count == table_room(table->mask), 0)) return false;
    ++table->count;
    entry->key = key;
  }
  entry->value = value;
  return true;
}

static inline void table_set(Vm* vm, Table* table, String* key, Value value) {
  while (!table_try_set(table, key, value)) grow_table(vm, table);
}

#endif  // MORPHIC_EXAMPLES_PEBBLE_TABLE_H_
