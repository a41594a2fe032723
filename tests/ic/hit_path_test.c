// Checks every hit path from C99, on layouts built by hand, so that it needs no library and can be
// cross-compiled. It prints which compare it was built with, for .ci/aarch64.

#include "morphic/ic/internal/hit_path.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "morphic/runtime/compiler.h"

#if defined(MORPHIC_PORTABLE) && (defined(MORPHIC_SSE2) || defined(MORPHIC_NEON))
#error "MORPHIC_PORTABLE must turn vector instructions off"
#endif

#define CHECK(condition) check((condition), #condition, __LINE__)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { LOAD = 0, STORE = 1, KEY = 100, OTHER_KEY = 200, OWNED_MAP = 77, OWNED_SLOT = 9 };
enum { LOG2_ENTRIES = 4, ENTRIES = 1 << LOG2_ENTRIES, PLACES = 8 };

static int failures;

static void check(int holds, const char* condition, int line) {
  if (holds) return;
  ++failures;
  printf("%s:%d: failed: %s\n", __FILE__, line, condition);
}

static int is_miss(morphic_handler handler) {
  return morphic_handler_kind(handler) == MORPHIC_HANDLER_MISS;
}

static int is_field_in(morphic_handler handler, size_t slot) {
  return morphic_is_field(handler) && morphic_handler_slot(handler) == slot;
}

// A stub cache with its storage. Only OWNED_MAP is owned.
typedef struct stubs {
  morphic_stub_cache cache;
  morphic_stub_table* directory[PLACES];
  morphic_stub_table tables[PLACES - 1];
  morphic_stub_entry entries[PLACES - 1][ENTRIES];
  morphic_handler record_handlers[2];
  size_t table_count;
} stubs;

static morphic_handler find_owned(const morphic_stub_cache* cache, unsigned access, uint32_t map,
                                  uintptr_t key) {
  const int found = cache != NULL && access == LOAD && map == OWNED_MAP && key == KEY;
  return found ? morphic_field_handler(OWNED_SLOT) : morphic_miss_handler();
}

static void init_stubs(stubs* s) {
  *s = (stubs){.cache = {.tables = s->directory,
                         .mask = PLACES - 1,
                         .record_handlers = s->record_handlers,
                         .find_owned = find_owned}};
}

static morphic_stub_table* add_table(stubs* s, unsigned access, uintptr_t key) {
  morphic_stub_table* table = &s->tables[s->table_count];
  *table = (morphic_stub_table){.entries = s->entries[s->table_count++],
                                .mask = ENTRIES - 1,
                                .log2_size = LOG2_ENTRIES,
                                .cache = &s->cache,
                                .key = key,
                                .access = (uint8_t)access};
  s->directory[morphic_stub_table_place(&s->cache, access, key)] = table;
  return table;
}

static void add_entry(morphic_stub_table* table, uint32_t map, int32_t code) {
  morphic_stub_entry* entries = (morphic_stub_entry*)table->entries;
  uint32_t index = morphic_stub_first_index(table, map);
  while (entries[index].map != 0) index = morphic_stub_next_index(table, map, index);
  entries[index] = (morphic_stub_entry){.map = map, .code = code};
}

static int32_t field_code(uint32_t slot) { return (int32_t)slot; }
static int32_t record_code(int32_t number) { return -number; }

static void both_compares_find_each_id_in_each_place(void) {
  // They differ in one half only, or in the sign bit, to catch a compare of the wrong width.
  static const uint32_t values[] = {1, 2, 0x10001, 0x20001, 0x10000, 0x7fffffff, 0x80000001};
  for (size_t first = 0; first < COUNT(values); ++first) {
    for (size_t taken = 0; taken <= 4; ++taken) {
      uint32_t ids[4] = {0};
      for (size_t i = 0; i < taken; ++i) ids[i] = values[(first + i) % COUNT(values)];
      for (size_t i = 0; i < COUNT(values); ++i) {
        const uint32_t id = values[(first + i) % COUNT(values)];
        const unsigned expected = i < taken ? 1U << i : 0;
        CHECK(morphic_match4_portable(ids, id) == expected);
        CHECK(morphic_match4(ids, id) == expected);
        CHECK(expected == 0 || morphic_match_index(expected) == i);
      }
    }
  }
}

static void a_field_needs_no_record(void) {
  CHECK(is_field_in(morphic_field_handler(0), 0));
  CHECK(is_field_in(morphic_field_handler(0x7fffffff), 0x7fffffff));
  CHECK(morphic_handler_kind(morphic_field_handler(3)) == MORPHIC_HANDLER_FIELD);
  CHECK(!morphic_is_record_kind(morphic_field_handler(0), MORPHIC_HANDLER_MISS));
}

static void a_record_gives_its_answer_until_it_is_stale(void) {
  morphic_record record = {.word = UINT64_MAX, .slot = 5, .kind = MORPHIC_HANDLER_HOLDER_SLOT};
  const morphic_handler handler = morphic_record_handler(&record);
  CHECK(morphic_is_record_kind(handler, MORPHIC_HANDLER_HOLDER_SLOT));
  CHECK(!morphic_is_field(handler));
  CHECK(morphic_handler_slot(handler) == 5);
  CHECK(morphic_record_of(handler)->word == UINT64_MAX);
  record.kind = MORPHIC_HANDLER_MISS;
  CHECK(is_miss(handler));
}

static void an_uninitialised_site_misses(void) {
  const morphic_site site = {.map = 0};
  CHECK(is_miss(morphic_site_find(&site, 1)));
  CHECK(is_miss(morphic_keyed_site_find(&site, LOAD, 1, 0)));
}

static void a_monomorphic_site_hits_its_map_only(void) {
  const morphic_site site = {.map = 7, .word = (uintptr_t)morphic_field_handler(3)};
  CHECK(is_field_in(morphic_site_find(&site, 7), 3));
  CHECK(is_miss(morphic_site_find(&site, 8)));
}

static void a_polymorphic_site_hits_each_place(void) {
  morphic_polymorphic entries = {.maps = {0}};
  const morphic_site site = {.map = MORPHIC_POLYMORPHIC, .word = (uintptr_t)&entries};
  for (uint32_t place = 0; place < 4; ++place) {
    CHECK(is_miss(morphic_site_find(&site, 10 + place)));
    entries.maps[place] = 10 + place;
    entries.handlers[place] = morphic_field_handler(place);
    for (uint32_t i = 0; i <= place; ++i) CHECK(is_field_in(morphic_site_find(&site, 10 + i), i));
  }
  CHECK(is_miss(morphic_site_find(&site, 14)));
}

static void a_keyed_site_checks_both_map_and_key(void) {
  const morphic_record record = {.key = KEY, .slot = 3, .kind = MORPHIC_HANDLER_FIELD};
  const morphic_handler handler = morphic_record_handler(&record);
  const morphic_polymorphic entries = {.maps = {6, 7},
                                       .handlers = {morphic_miss_handler(), handler}};
  const morphic_site sites[] = {{.map = 7, .word = (uintptr_t)handler},
                                {.map = MORPHIC_POLYMORPHIC, .word = (uintptr_t)&entries}};
  for (size_t i = 0; i < COUNT(sites); ++i) {
    CHECK(is_field_in(morphic_keyed_site_find(&sites[i], LOAD, 7, KEY), 3));
    CHECK(is_miss(morphic_keyed_site_find(&sites[i], LOAD, 7, OTHER_KEY)));
    CHECK(is_miss(morphic_keyed_site_find(&sites[i], LOAD, 8, KEY)));
    CHECK(is_miss(morphic_keyed_site_find(&sites[i], LOAD, 8, 0)));
  }
}

static void a_megamorphic_site_probes_past_collisions(void) {
  stubs s;
  init_stubs(&s);
  morphic_stub_table* table = add_table(&s, LOAD, KEY);
  const morphic_site site = {.map = MORPHIC_MEGAMORPHIC, .word = (uintptr_t)table};
  // All start at one index, and they leave a single entry free.
  uint32_t maps[ENTRIES];
  for (uint32_t map = 1, count = 0; count < ENTRIES; ++map) {
    if (morphic_stub_first_index(table, map) == 3) maps[count++] = map;
  }
  for (uint32_t i = 0; i + 1 < ENTRIES; ++i) add_entry(table, maps[i], field_code(i));

  for (uint32_t i = 0; i + 1 < ENTRIES; ++i)
    CHECK(is_field_in(morphic_site_find(&site, maps[i]), i));
  CHECK(is_miss(morphic_site_find(&site, maps[ENTRIES - 1])));
}

static void a_stub_entry_finds_its_record_by_number(void) {
  const morphic_record record = {.word = 42, .key = KEY, .kind = MORPHIC_HANDLER_CONSTANT};
  stubs s;
  init_stubs(&s);
  s.record_handlers[1] = morphic_record_handler(&record);
  morphic_stub_table* table = add_table(&s, LOAD, KEY);
  add_entry(table, 7, record_code(1));
  CHECK(morphic_stub_table_find(table, 7) == morphic_record_handler(&record));
}

static void the_directory_tells_keys_and_accesses_apart(void) {
  stubs s;
  init_stubs(&s);
  const morphic_site site = {.map = MORPHIC_MEGAMORPHIC, .word = (uintptr_t)&s.cache};
  for (uint32_t i = 0; i + 1 < PLACES; ++i)
    add_entry(add_table(&s, i % 2, i / 2), 7, field_code(i));

  for (uint32_t i = 0; i + 1 < PLACES; ++i) {
    CHECK(is_field_in(morphic_keyed_site_find(&site, i % 2, 7, i / 2), i));
    CHECK(s.tables[i].used);
  }
  CHECK(is_miss(morphic_keyed_site_find(&site, STORE, 7, (PLACES - 1) / 2)));
  CHECK(is_miss(morphic_keyed_site_find(&site, LOAD, 8, 0)));
}

static void asking_by_key_falls_back_on_owned_maps(void) {
  const morphic_record stale = {.key = KEY, .kind = MORPHIC_HANDLER_MISS};
  stubs s;
  init_stubs(&s);
  CHECK(is_field_in(morphic_stub_cache_find(&s.cache, LOAD, OWNED_MAP, KEY), OWNED_SLOT));

  morphic_stub_table* table = add_table(&s, LOAD, KEY);
  CHECK(is_field_in(morphic_stub_cache_find(&s.cache, LOAD, OWNED_MAP, KEY), OWNED_SLOT));

  s.record_handlers[1] = morphic_record_handler(&stale);
  add_entry(table, OWNED_MAP, record_code(1));
  CHECK(is_field_in(morphic_stub_cache_find(&s.cache, LOAD, OWNED_MAP, KEY), OWNED_SLOT));
}

int main(void) {
  both_compares_find_each_id_in_each_place();
  a_field_needs_no_record();
  a_record_gives_its_answer_until_it_is_stale();
  an_uninitialised_site_misses();
  a_monomorphic_site_hits_its_map_only();
  a_polymorphic_site_hits_each_place();
  a_keyed_site_checks_both_map_and_key();
  a_megamorphic_site_probes_past_collisions();
  a_stub_entry_finds_its_record_by_number();
  the_directory_tells_keys_and_accesses_apart();
  asking_by_key_falls_back_on_owned_maps();

#if defined(MORPHIC_SSE2)
  puts("compare: SSE2");
#elif defined(MORPHIC_NEON)
  puts("compare: NEON");
#else
  puts("compare: portable");
#endif
  return failures != 0;
}
