#ifndef MORPHIC_RUNTIME_ALLOCATOR_H_
#define MORPHIC_RUNTIME_ALLOCATOR_H_

#include <cstddef>
#include <cstdlib>
#include <cstring>

namespace morphic {

// Where all of a VM's memory comes from. This class uses malloc; derive from it to use something
// else. An allocator must not call the library, so it must not start a collection.
//
// It is all inline, so that a host with RTTI can derive from it when the library is built without.
class Allocator {
 public:
  // A large heap takes its blocks this much at a time.
  static constexpr size_t kHugeBytes = size_t{2} << 20;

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
  // For a large block of the default alignment. It may move.
  virtual void* Grow(void* memory, size_t bytes, size_t new_bytes) {
    void* grown = Allocate(new_bytes, alignof(std::max_align_t));
    if (grown == nullptr) return nullptr;
    std::memcpy(grown, memory, bytes);
    Free(memory, bytes);
    return grown;
  }

  // For a program that has gone quiet, two chances to give pages back to the system.

  // This part of a block stays allocated, but what it holds is no longer needed.
  virtual void Discard(void* /*memory*/, size_t /*bytes*/) {}
  // What was freed will not be asked for again soon.
  virtual void Trim() {}
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_ALLOCATOR_H_
