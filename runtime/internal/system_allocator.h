#ifndef MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_
#define MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "morphic/runtime/allocator.h"

namespace morphic::internal {

// The allocator of a host that gives none.
class SystemAllocator final : public Allocator {
 public:
  void* Allocate(size_t bytes, size_t alignment) override {
    return PreferHugePages(Allocator::Allocate(bytes, alignment), bytes);
  }
  // realloc moves the pages of a large block, and needs no room for a copy.
  void* Grow(void* memory, size_t /*bytes*/, size_t new_bytes) override {
    return PreferHugePages(std::realloc(memory, new_bytes), new_bytes);
  }

 private:
  // A large heap otherwise spends much of its time on page faults and misses of the TLB.
  static void* PreferHugePages(void* memory, [[maybe_unused]] size_t bytes) {
#if defined(__linux__)
    if (memory != nullptr && bytes >= kHugePageBytes) {
      const size_t into_page = reinterpret_cast<uintptr_t>(memory) % getpagesize();
      madvise(static_cast<char*>(memory) - into_page, bytes + into_page, MADV_HUGEPAGE);
    }
#endif
    return memory;
  }
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_
