// A VM's memory: one allocator and one limit, with an account for each use.

#ifndef MORPHIC_RUNTIME_MEMORY_H_
#define MORPHIC_RUNTIME_MEMORY_H_

#include <cstddef>
#include <cstdlib>
#include <new>
#include <utility>

#include "morphic/runtime/allocator.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/internal/system_allocator.h"

namespace morphic {

class Memory {
 public:
  // A null `allocator` means malloc.
  Memory(Allocator* allocator, size_t limit)
      : allocator_(allocator != nullptr ? *allocator : malloc_), limit_(limit) {}

  size_t bytes_held() const { return held_; }
  // The part of that which pools keep for their next cells.
  size_t bytes_idle() const { return idle_; }
  size_t limit() const { return limit_; }
  // A limit below bytes_held() frees nothing; it refuses all growth.
  void set_limit(size_t limit) { limit_ = limit; }

  bool HasRoom(size_t bytes) const { return held_ <= limit_ && bytes <= limit_ - held_; }

  Allocator& allocator() const { return allocator_; }

 private:
  friend class Account;

  internal::SystemAllocator malloc_;
  Allocator& allocator_;
  size_t limit_;
  size_t held_ = 0;
  size_t idle_ = 0;
};

// Allocates from a Memory, and counts the bytes.
class Account {
 public:
  static constexpr size_t kDefaultAlignment = alignof(std::max_align_t);

  explicit Account(Memory& memory) : memory_(memory) {}
  Account(const Account&) = delete;
  Account& operator=(const Account&) = delete;
  ~Account() { MORPHIC_ASSERT(held_ == 0, "memory outlives its account"); }

  size_t bytes_held() const { return held_; }
  bool HasRoom(size_t bytes) const { return memory_.HasRoom(bytes); }

  // For bytes that stay held while they go out of use and come back.
  void AddIdle(size_t bytes) { memory_.idle_ += bytes; }
  void RemoveIdle(size_t bytes) { memory_.idle_ -= bytes; }

  // For a caller that has asked HasRoom.
  void* Allocate(size_t bytes, size_t alignment = kDefaultAlignment) {
    void* block = memory_.allocator_.Allocate(bytes, alignment);
    if (block == nullptr) std::abort();
    held_ += bytes;
    memory_.held_ += bytes;
    return block;
  }

  // Returns null at the limit.
  void* TryAllocate(size_t bytes, size_t alignment = kDefaultAlignment) {
    return HasRoom(bytes) ? Allocate(bytes, alignment) : nullptr;
  }

  // For a caller that has asked HasRoom for `new_bytes`, since the block may be copied.
  void* Grow(void* block, size_t bytes, size_t new_bytes) {
    block = memory_.allocator_.Grow(block, bytes, new_bytes);
    if (block == nullptr) std::abort();
    held_ += new_bytes - bytes;
    memory_.held_ += new_bytes - bytes;
    return block;
  }

  void Free(void* block, size_t bytes) {
    held_ -= bytes;
    memory_.held_ -= bytes;
    memory_.allocator_.Free(block, bytes);
  }

  // Returns null at the limit.
  template <typename T, typename... Arguments>
  T* TryNew(Arguments&&... arguments) {
    if (!HasRoom(sizeof(T))) return nullptr;
    return new (Allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
  }

  template <typename T>
  void Delete(T* object) {
    object->~T();
    Free(object, sizeof(T));
  }

 private:
  Memory& memory_;
  size_t held_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_MEMORY_H_
