#ifndef MORPHIC_RUNTIME_ALLOCATOR_H_
#define MORPHIC_RUNTIME_ALLOCATOR_H_

#include <cstddef>
#include <cstdlib>

namespace morphic {

// Where all of a VM's memory comes from. This class uses malloc; derive from it to use something
// else. An allocator must not call the library, so it must not start a collection.
//
// It is all inline, so that a host with RTTI can derive from it when the library is built without.
class Allocator {
 public:
  Allocator() = default;
  Allocator(const Allocator&) = delete;
  Allocator& operator=(const Allocator&) = delete;
  virtual ~Allocator() = default;

  // Returning null is fatal. To have operations fail cleanly, set RuntimeOptions::max_bytes.
  // `alignment` is a power of two; if it exceeds max_align_t's, it divides `bytes`.
  virtual void* Allocate(size_t bytes, size_t alignment) {
    return alignment <= alignof(std::max_align_t) ? std::malloc(bytes)
                                                  : std::aligned_alloc(alignment, bytes);
  }
  virtual void Free(void* memory, size_t /*bytes*/) { std::free(memory); }
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_ALLOCATOR_H_
