#include "morphic/heap/internal/small_space.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>
#include <vector>

namespace morphic::internal {
namespace {

static_assert(SmallSpace::BytesOf(SmallSpace::ClassOf(257)) == 320);
static_assert(SmallSpace::BytesOf(SmallSpace::ClassOf(512)) == 512);
static_assert(SmallSpace::BytesOf(SmallSpace::ClassOf(513)) == 640);

// A block with less than this fraction free is not worth the refills that its short runs cost.
constexpr uint32_t kWorthReusingDivisor = 8;

// A small heap stays small, and one near its limit leaves room for what is not a small cell.
constexpr size_t kChunksBeforeHuge = 16;
constexpr size_t kRoomForHuge = 16 * Allocator::kHugeBytes;

// As a header it is a map that does not exist, and as a value it is an absurd double.
constexpr int kPoison = 0xdb;

}  // namespace

SmallSpace::~SmallSpace() {
  static_assert(ClassOf(kMaxCellBytes) == kClassCount - 1);
  for (const Chunk chunk : chunks_) account_.Free(chunk.data(), chunk.size());
}

template <typename Visit>
void SmallSpace::ForEachBlock(Visit visit) const {
  for (const Chunk chunk : chunks_) {
    for (size_t offset = 0; offset < chunk.size(); offset += Block::kBytes) {
      visit(Block::Of(&chunk[offset]));
    }
  }
}

void* SmallSpace::TakeFromNextRun(size_t size_class) {
  if (void* cell = runs_[size_class].Take(BytesOf(size_class))) return cell;
  Block* block = current_[size_class];
  if (block == nullptr || block->consumed == block->cell_count || one_at_a_time_) return nullptr;
  ++interruptions_;
  return StartRun(*block);
}

void* SmallSpace::TakeFromNextBlock(size_t size_class) {
  Block* block = NextBlock(size_class);
  if (block == nullptr) return nullptr;
  young_bytes_ += size_t{block->cell_count - block->marked} * block->cell_bytes;
  return StartRun(*block);
}

void* SmallSpace::StartRun(Block& block) {
  const uint32_t first = block.Next(block.consumed, false);
  block.consumed = block.marked == 0 ? block.cell_count : block.Next(first, true);
  if (one_at_a_time_) block.consumed = first + 1;
  Run& run = runs_[block.size_class];
  run = {block.CellAt(first), block.CellAt(block.consumed)};
  return run.Take(block.cell_bytes);
}

void SmallSpace::EndRuns() {
  for (size_t size_class = 0; size_class < kClassCount; ++size_class) {
    const Run run = std::exchange(runs_[size_class], {});
    if (run.cursor != run.limit) {
      current_[size_class]->consumed = current_[size_class]->IndexOf(run.cursor);
    }
  }
}

Cell* SmallSpace::Find(uintptr_t address) const {
  const auto start_of = [](Chunk chunk) { return reinterpret_cast<uintptr_t>(chunk.data()); };
  if (chunks_.empty() || address < start_of(chunks_.front()) ||
      address >= start_of(chunks_.back()) + chunks_.back().size()) {
    return nullptr;
  }
  const auto after = std::ranges::upper_bound(chunks_, address, {}, start_of);
  if (address - start_of(after[-1]) >= after[-1].size() ||
      address % Block::kBytes < Block::kHeaderBytes) {
    return nullptr;
  }
  const auto* inside = reinterpret_cast<const void*>(address);
  Block& block = Block::Of(inside);
  const uint32_t index = block.IndexOf(inside);
  return block.IsInUse(index) ? reinterpret_cast<Cell*>(block.CellAt(index)) : nullptr;
}

void SmallSpace::ForEachCell(absl::FunctionRef<void(Cell&)> visit) const {
  ForEachBlock([&](Block& block) {
    for (uint32_t index = 0; index < block.cell_count; ++index) {
      if (block.IsInUse(index)) visit(*reinterpret_cast<Cell*>(block.CellAt(index)));
    }
  });
}

void SmallSpace::ClearMarks() {
  ForEachBlock([](Block& block) {
    if (std::exchange(block.marked, 0) != 0) block.marks = {};
  });
}

void SmallSpace::Sweep(bool full, bool poison) {
  current_ = {};
  young_bytes_ = 0;
  Block* young = std::exchange(young_, nullptr);
  if (full) {
    interruptions_ = 0;
    available_ = {};
    free_ = nullptr;
    ForEachBlock([&](Block& block) { File(block, poison); });
    return;
  }
  while (young != nullptr) File(*std::exchange(young, young->next), poison);
}

void SmallSpace::Trim(size_t keep) {
  size_t kept = 0;
  std::erase_if(chunks_, [&](Chunk chunk) {
    for (size_t offset = 0; offset < chunk.size(); offset += Block::kBytes) {
      if (Block::Of(&chunk[offset]).cell_count != 0) return false;
    }
    if (std::exchange(kept, kept + chunk.size()) < keep) return false;
    account_.Free(chunk.data(), chunk.size());
    return true;
  });
  free_ = nullptr;
  ForEachBlock([&](Block& block) {
    if (block.cell_count == 0) block.next = std::exchange(free_, &block);
  });
}

Block* SmallSpace::NextBlock(size_t size_class) {
  Block* block = available_[size_class];
  if (block != nullptr) {
    available_[size_class] = block->next;
  } else {
    if (free_ == nullptr && !AddChunk()) return nullptr;
    block = std::exchange(free_, free_->next);
    block->Format(static_cast<uint8_t>(size_class), static_cast<uint32_t>(BytesOf(size_class)));
  }
  block->next = std::exchange(young_, block);
  return current_[size_class] = block;
}

bool SmallSpace::AddChunk() {
  if (!MakeRoom(chunks_)) return false;
  const bool is_huge = chunks_.size() >= kChunksBeforeHuge && account_.HasRoom(kRoomForHuge);
  const size_t bytes = is_huge ? Allocator::kHugeBytes : kChunkBytes;
  auto* chunk = static_cast<char*>(account_.TryAllocate(bytes, Block::kBytes));
  if (chunk == nullptr) return false;
  chunks_.insert(std::ranges::upper_bound(chunks_, chunk, {}, &Chunk::data), Chunk(chunk, bytes));
  for (size_t end = bytes; end != 0; end -= Block::kBytes) {
    free_ = new (chunk + end - Block::kBytes) Block{.next = free_};
  }
  return true;
}

void SmallSpace::File(Block& block, bool poison) {
  for (uint32_t index = 0; poison && (index = block.Next(index, false)) < block.cell_count;) {
    const uint32_t end = block.Next(index, true);
    std::memset(block.CellAt(index), kPoison, size_t{end - index} * block.cell_bytes);
    index = end;
  }
  block.consumed = 0;
  if (block.marked == 0) {
    block.cell_count = 0;
    block.next = std::exchange(free_, &block);
  } else if (kWorthReusingDivisor * (block.cell_count - block.marked) >= block.cell_count) {
    block.next = std::exchange(available_[block.size_class], &block);
  }
}

}  // namespace morphic::internal
