// The half of the C interface's benchmark that is compiled as C.

#ifndef MORPHIC_BENCHMARKS_C_READS_H_
#define MORPHIC_BENCHMARKS_C_READS_H_

#include <morphic/morphic.h>

MORPHIC_BEGIN_C

struct CObject {
  morphic_map map;
  int64_t values[3];
};

// Sums the fields that the site finds. A miss adds nothing.
int64_t SumInC(const morphic_site* site, const struct CObject* const* objects, size_t count);

MORPHIC_END_C

#endif  // MORPHIC_BENCHMARKS_C_READS_H_
