#ifndef MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_
#define MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_

#include <cstddef>
#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include "morphic/runtime/allocator.h"

namespace morphic::internal {

// The allocator of a host that gives none. On Linux, a huge block is a mapping of its own: it goes
// on huge pages, since a large heap otherwise spends much of its time on page faults and misses of
// the TLB; it grows with no copy; and it leaves no gap in malloc's memory.
class SystemAllocator final : public Allocator {
#if defined(__linux__)
 public:
  void* Allocate(size_t bytes, size_t alignment) override {
    if (bytes < kHugePageBytes) return Allocator::Allocate(bytes, alignment);
    const size_t length = WholePages(bytes);
    void* mapping = mmap(nullptr, length + kHugePageBytes, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    const size_t before = -reinterpret_cast<uintptr_t>(mapping) % kHugePageBytes;
    char* const block = static_cast<char*>(mapping) + before;
    if (before != 0) munmap(mapping, before);
    munmap(block + length, kHugePageBytes - before);
    madvise(block, length, MADV_HUGEPAGE);
    return block;
  }

  void Free(void* memory, size_t bytes) override {
    if (bytes < kHugePageBytes) return Allocator::Free(memory, bytes);
    munmap(memory, WholePages(bytes));
  }

  void* Grow(void* memory, size_t bytes, size_t new_bytes) override {
    if (bytes < kHugePageBytes) return Allocator::Grow(memory, bytes, new_bytes);
    void* block = mremap(memory, WholePages(bytes), WholePages(new_bytes), MREMAP_MAYMOVE);
    return block != MAP_FAILED ? block : nullptr;
  }

 private:
  static size_t WholePages(size_t bytes) {
    constexpr size_t kLargestPage = size_t{64} << 10;
    return (bytes + kLargestPage - 1) / kLargestPage * kLargestPage;
  }
#endif
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_
