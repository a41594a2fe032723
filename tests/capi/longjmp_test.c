// Leaves a cached store by longjmp after each of its calls, collects, and checks all that is left.

#include <morphic/morphic.h>
#include <morphic/objects.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { KEY = 7, STEPS = 4, ROUNDS = 20000 };

static jmp_buf escape;
static morphic_runtime* runtime;
static morphic_site* site;
static morphic_map root, holder, object;
static int events;

static void count_event(void* context, const morphic_event* event) {
  (void)context, (void)event;
  ++events;
}

static void store(int last_step) {
  morphic_miss miss;
  morphic_change change;
  morphic_begin_miss(runtime, &miss, site, MORPHIC_STORE, object, KEY);
  if (last_step == 0) longjmp(escape, 1);
  morphic_depend_on_key(&miss, &holder, KEY);
  if (last_step == 1) longjmp(escape, 1);
  CHECK(morphic_put(runtime, &object, KEY, &change) == MORPHIC_OK);
  if (last_step == 2) longjmp(escape, 1);
  morphic_remember(&miss, object, morphic_answer_stored(&change));
  if (last_step == 3) longjmp(escape, 1);
}

static void try_store(int last_step) {
  object = root;
  if (!setjmp(escape)) store(last_step);
}

static void collect(void) {
  const morphic_collector collector = {0};
  morphic_begin_collection(runtime);
  morphic_mark(runtime, root);
  morphic_mark(runtime, holder);
  morphic_mark(runtime, object);
  while (morphic_trace(runtime, &collector, SIZE_MAX)) continue;
  morphic_end_collection(runtime, &collector);
}

int main(void) {
  CHECK(morphic_new_runtime(NULL, &runtime) == MORPHIC_OK);
  CHECK(morphic_new_root(runtime, NULL, &root) == MORPHIC_OK);
  CHECK(morphic_new_root(runtime, NULL, &holder) == MORPHIC_OK);
  CHECK(morphic_new_sites(runtime, 1, &site) == MORPHIC_OK);
  morphic_set_observer(runtime, count_event, NULL);

  for (int step = 0; step < STEPS; ++step) {
    try_store(step);
    collect();
    CHECK(morphic_key_count(runtime, object) == (step >= 2 ? 1 : 0));
    CHECK(morphic_is_add(morphic_site_find(site, root)) == (step == 3));
  }

  // Abandoned misses must not pile up, even with no collection.
  for (int round = 0; round < ROUNDS; ++round) try_store(1);
  CHECK(morphic_get_stats(runtime).records < ROUNDS / 10);

  // Guards and the observer still work.
  morphic_change change;
  morphic_finish_change(runtime);
  events = 0;
  CHECK(morphic_is_add(morphic_site_find(site, root)));
  CHECK(morphic_put(runtime, &holder, KEY, &change) == MORPHIC_OK);
  morphic_finish_change(runtime);
  CHECK(!morphic_is_add(morphic_site_find(site, root)) && events > 0);

  morphic_free_sites(site);
  morphic_free_runtime(runtime);
  return 0;
}
