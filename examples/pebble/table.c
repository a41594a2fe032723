#include "examples/pebble/table.h"

#include "examples/pebble/vm.h"

static const Entry no_entries[1];

Table new_table(Vm* vm, uint32_t count) {
  Table table = {0, 0, (Entry*)no_entries};
  if (count == 0) return table;
  while (table_room(table.mask) < count) table.mask = 2 * table.mask + 1;
  table.entries = allocate(vm, table_bytes(&table));
  for (uint32_t i = 0; i <= table.mask; ++i) table.entries[i] = (Entry){NULL, NIL};
  return table;
}

void free_table(Vm* vm, Table* table) {
  if (table->mask != 0) release(vm, table->entries, table_bytes(table));
}

size_t table_bytes(const Table* table) {
  return table->mask != 0 ? ((size_t)table->mask + 1) * sizeof(Entry) : 0;
}

void grow_table(Vm* vm, Table* table) {
  Table grown = new_table(vm, table_room(table->mask) + 1);
  for (uint32_t i = 0; i <= table->mask; ++i) {
    const Entry* entry = &table->entries[i];
    if (entry->key) table_try_set(&grown, entry->key, entry->value);
  }
  free_table(vm, table);
  *table = grown;
}

bool table_remove(Table* table, const String* key) {
  Entry* const entries = table->entries;
  const uint32_t mask = table->mask;
  Entry* found;
  if (!table_probe(table, key, &found)) return false;
  uint32_t gap = (uint32_t)(found - entries);
  // A later key of the run moves into the gap, unless that is before its home.
  for (uint32_t i = (gap + 1) & mask; entries[i].key; i = (i + 1) & mask) {
    if (((i - entries[i].key->hash) & mask) < ((i - gap) & mask)) continue;
    entries[gap] = entries[i];
    gap = i;
  }
  entries[gap] = (Entry){NULL, NIL};
  --table->count;
  return true;
}
