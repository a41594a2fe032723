// The whole object model from C: one site reads `x` from a thousand objects that inherit it.

#include <morphic/objects.h>
#include <stdio.h>
#include <stdlib.h>

// A real interpreter would throw its language's exception.
static void check(morphic_error error) {
  if (error == MORPHIC_OK) return;
  fprintf(stderr, "error: %s\n", morphic_error_message(error));
  exit(1);
}

int main(void) {
  morphic_vm* vm;
  check(morphic_new_vm(NULL, &vm));
  morphic_site* site;
  check(morphic_new_sites(morphic_vm_runtime(vm), 1, &site));

  // Local variables need no handles: the collector scans the stack.
  morphic_value x;
  morphic_value prototype;
  check(morphic_intern(vm, "x", 1, &x));
  check(morphic_new_object(vm, MORPHIC_NULL, NULL, &prototype));
  check(morphic_set(vm, prototype, x, morphic_smi(7), NULL));

  int sum = 0;
  for (int i = 0; i < 1000; ++i) {
    morphic_value object;
    morphic_value value;
    check(morphic_new_object(vm, prototype, NULL, &object));
    check(morphic_get(vm, object, x, site, &value));
    sum += morphic_as_smi(value);
  }

  printf("sum %d after %d miss\n", sum, (int)morphic_get_stats(morphic_vm_runtime(vm)).misses);
  morphic_free_sites(site);
  morphic_free_vm(vm);
  return 0;
}
