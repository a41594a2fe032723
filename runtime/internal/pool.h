#ifndef MORPHIC_RUNTIME_INTERNAL_POOL_H_
#define MORPHIC_RUNTIME_INTERNAL_POOL_H_

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/memory.h"

namespace morphic::internal {

// Cells with small dense numbers, from 1, and fixed addresses. A free cell is a T() whose member
// `next` links the free list, so a sweep can visit every number below end().
template <typename T, uint32_t kChunkCells = 64>
class Pool {
  static_assert(std::is_trivially_destructible_v<T>);

 public:
  explicit Pool(Account& account) : chunks_(account) {}
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() {
    account().RemoveIdle(size_t{end_ - 1 - size_} * sizeof(T));
    for (T* chunk : chunks_) account().Free(chunk, kChunkBytes);
  }

  T& operator[](uint32_t number) const {
    MORPHIC_ASSERT(number != 0 && number < end_, "no such cell");
    return chunks_[number / kChunkCells][number % kChunkCells];
  }

  uint32_t end() const { return end_; }
  uint32_t size() const { return size_; }

  // Makes sure that the next Take succeeds. Fails at the memory limit.
  [[nodiscard]] bool Reserve() {
    return free_ != 0 || end_ / kChunkCells < chunks_.size() || AddChunk();
  }

  uint32_t Take() {
    ++size_;
    if (free_ == 0) {
      new (&(*this)[end_++]) T();
      return end_ - 1;
    }
    account().RemoveIdle(sizeof(T));
    const uint32_t number = free_;
    free_ = (*this)[number].next;
    (*this)[number].next = 0;
    return number;
  }

  // Returns 0 at the memory limit.
  uint32_t TryTake() { return Reserve() ? Take() : 0; }

  void Free(uint32_t number) {
    T* cell = new (&(*this)[number]) T();
    cell->next = free_;
    free_ = number;
    --size_;
    account().AddIdle(sizeof(T));
  }

  // Gives back the chunks above the last cell in use, and has the lowest numbers taken first.
  void Trim() {
    constexpr uint32_t kIsFree = UINT32_MAX;
    while (free_ != 0) free_ = std::exchange((*this)[free_].next, kIsFree);
    for (; end_ != 1 && (*this)[end_ - 1].next == kIsFree; --end_) account().RemoveIdle(sizeof(T));
    for (uint32_t number = end_ - 1; number != 0; --number) {
      if (T& cell = (*this)[number]; cell.next == kIsFree) cell.next = std::exchange(free_, number);
    }
    for (; chunks_.size() > end_ / kChunkCells + 1; chunks_.pop_back()) {
      account().Free(chunks_.back(), kChunkBytes);
    }
    ShrinkToFit(chunks_);
  }

 private:
  static constexpr size_t kChunkBytes = kChunkCells * sizeof(T);
  // Numbers fit in 31 bits and one more chunk, so they cannot wrap.
  static constexpr uint32_t kMaxEnd = uint32_t{1} << 31;

  Account& account() const { return chunks_.get_allocator().account(); }

  MORPHIC_NOINLINE bool AddChunk() {
    if (end_ >= kMaxEnd || !MakeRoom(chunks_)) return false;
    void* chunk = account().TryAllocate(kChunkBytes);
    if (chunk != nullptr) chunks_.push_back(static_cast<T*>(chunk));
    return chunk != nullptr;
  }

  Vector<T*> chunks_;
  uint32_t end_ = 1;
  uint32_t free_ = 0;
  uint32_t size_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_POOL_H_
