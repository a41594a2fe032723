// All the matchers and printers, and the Inspector that lets them show keys. docs/testing.md is the
// manual.

#ifndef MORPHIC_TESTING_MATCHERS_H_
#define MORPHIC_TESTING_MATCHERS_H_

// IWYU pragma: begin_exports
#include "morphic/testing/inspector.h"
#include "morphic/testing/map_matchers.h"
#include "morphic/testing/miss_matchers.h"
#include "morphic/testing/printers.h"
#include "morphic/testing/site_matchers.h"
// IWYU pragma: end_exports

#endif  // MORPHIC_TESTING_MATCHERS_H_
