#ifndef MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_
#define MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_

#include <cstddef>
#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>
#endif
#if defined(__GLIBC__)
#include <malloc.h>
#endif

#include "morphic/runtime/allocator.h"

namespace morphic::internal {

// The allocator of a host that gives none. On Linux, a huge block is a mapping of its own, which
// grows with no copy and leaves no gap in malloc's memory.
//
// It does not ask for huge pages. They mark a large heap a quarter faster, but in a virtual machine
// that returns its free pages to the host, faulting them in costs more than that saves.
class SystemAllocator final : public Allocator {
#if defined(__linux__)
 public:
  void* Allocate(size_t bytes, size_t alignment) override {
    if (bytes < kHugeBytes) return Allocator::Allocate(bytes, alignment);
    const size_t length = WholePages(bytes);
    // Only the heap's blocks are aligned, and they are soon all used: one fault is cheaper than
    // 512.
    const int populate = alignment > alignof(std::max_align_t) ? MAP_POPULATE : 0;
    const size_t spare = WholePages(alignment);
    void* mapping = mmap(nullptr, length + spare, PROT_READ | PROT_WRITE,
                         MAP_PRIVATE | MAP_ANONYMOUS | populate, -1, 0);
    if (mapping == MAP_FAILED) return nullptr;
    const size_t before = -reinterpret_cast<uintptr_t>(mapping) % alignment;
    char* const block = static_cast<char*>(mapping) + before;
    if (before != 0) munmap(mapping, before);
    munmap(block + length, spare - before);
    return block;
  }

  void Free(void* memory, size_t bytes) override {
    if (bytes < kHugeBytes) return Allocator::Free(memory, bytes);
    munmap(memory, WholePages(bytes));
  }

  void* Grow(void* memory, size_t bytes, size_t new_bytes) override {
    if (bytes < kHugeBytes) return Allocator::Grow(memory, bytes, new_bytes);
    void* block = mremap(memory, WholePages(bytes), WholePages(new_bytes), MREMAP_MAYMOVE);
    return block != MAP_FAILED ? block : nullptr;
  }

  void Discard(void* memory, size_t bytes) override {
    const auto page = static_cast<size_t>(sysconf(_SC_PAGESIZE));
    const size_t before = -reinterpret_cast<uintptr_t>(memory) % page;
    if (bytes < before + page) return;
    madvise(static_cast<char*>(memory) + before, (bytes - before) / page * page, MADV_DONTNEED);
  }

#if defined(__GLIBC__)
  void Trim() override { malloc_trim(0); }
#endif

 private:
  static size_t WholePages(size_t bytes) {
    constexpr size_t kLargestPage = size_t{64} << 10;
    return (bytes + kLargestPage - 1) / kLargestPage * kLargestPage;
  }
#endif
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_SYSTEM_ALLOCATOR_H_
