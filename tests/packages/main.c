// What each package's test builds: a C host that uses each header, a miss and an inline hit.

#include <morphic/morphic.h>
#include <morphic/objects.h>
#include <morphic/trace.h>
#include <stdio.h>
#include <stdlib.h>

static void check(morphic_error error) {
  if (error == MORPHIC_OK) return;
  puts(morphic_error_message(error));
  exit(1);
}

static morphic_text name_of_key(void* context, morphic_key key) {
  (void)context;
  return (morphic_text){key == 10 ? "x" : "y", 1};
}

static morphic_place place_of_site(void* context, const morphic_site* site) {
  (void)context, (void)site;
  return (morphic_place){0, 0, 0};
}

static void write_to(void* file, const char* bytes, size_t length) {
  fwrite(bytes, 1, length, file);
}

int main(void) {
  morphic_runtime* runtime;
  check(morphic_new_runtime(NULL, &runtime));
  const morphic_trace_host host = {.name_of_key = name_of_key, .place_of_site = place_of_site};
  morphic_recorder* recorder;
  check(morphic_new_recorder(runtime, &host, NULL, &recorder));
  morphic_map map;
  check(morphic_new_root(runtime, NULL, &map));
  const morphic_key x = 10;
  const morphic_key y = 20;
  morphic_change change;
  check(morphic_put(runtime, &map, x, &change));
  check(morphic_put(runtime, &map, y, &change));

  morphic_site* site;
  check(morphic_new_sites(runtime, 1, &site));
  morphic_miss miss;
  morphic_begin_miss(runtime, &miss, site, MORPHIC_LOAD, map, y);
  morphic_remember(&miss, map, morphic_answer_field(change.slot));
  const morphic_handler handler = morphic_site_find(site, map);
  if (!morphic_is_field(handler)) return 1;
  printf("Morphic %s: y is in slot %zu\n", morphic_version(), morphic_handler_slot(handler));
  morphic_write_output(recorder, MORPHIC_OUTPUT_GRAPHVIZ, (morphic_sink){write_to, stdout});
  morphic_free_recorder(recorder);
  morphic_free_sites(site);
  morphic_free_runtime(runtime);

  morphic_vm* vm;
  check(morphic_new_vm(NULL, &vm));
  morphic_free_vm(vm);
  return 0;
}
