#include "benchmarks/c_reads.h"

int64_t SumInC(const morphic_site* site, const struct CObject* const* objects, size_t count) {
  int64_t sum = 0;
#pragma GCC unroll 1
  for (size_t i = 0; i < count; ++i) {
    MORPHIC_FORGET_MEMORY();
    const morphic_handler handler = morphic_site_find(site, objects[i]->map);
    if (morphic_is_field(handler)) sum += objects[i]->values[morphic_handler_slot(handler)];
  }
  return sum;
}
