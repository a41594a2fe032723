#include "morphic/runtime/allocator.h"

#include <cstddef>
#include <cstdlib>

namespace morphic {

void* Allocator::Allocate(size_t bytes, size_t alignment) {
  return alignment <= alignof(std::max_align_t) ? std::malloc(bytes)
                                                : std::aligned_alloc(alignment, bytes);
}

void Allocator::Free(void* memory, size_t /*bytes*/) { std::free(memory); }

}  // namespace morphic
