#ifndef MORPHIC_HEAP_RUN_H_
#define MORPHIC_HEAP_RUN_H_

#include <cstddef>

#include "morphic/runtime/compiler.h"

namespace morphic {

// Free cells of one size, side by side. Allocating is bumping the cursor.
struct Run {
  // Returns null at the end. Construct the cell at once.
  MORPHIC_ALWAYS_INLINE void* Take(size_t cell_bytes) {
    char* cell = cursor;
    if (MORPHIC_UNLIKELY(cell == limit)) return nullptr;
    MORPHIC_ASSUME(cell != nullptr);
    cursor = cell + cell_bytes;
    return cell;
  }

  char* cursor = nullptr;
  char* limit = nullptr;
};

}  // namespace morphic

#endif  // MORPHIC_HEAP_RUN_H_
