#include "morphic/heap/internal/small_space.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <utility>
#include <vector>

#include "morphic/runtime/word.h"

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

// Sweeping reads only the header of each block.
constexpr size_t kSweptBytesPerWork = 1024;

constexpr size_t kSmallestPageBytes = 4096;

// As a header it is a map that does not exist, and as a value it is an absurd double.
constexpr int kPoison = 0xdb;

}  // namespace

SmallSpace::~SmallSpace() {
  static_assert(ClassOf(kMaxCellBytes) == kClassCount - 1);
  for (const Chunk chunk : chunks_) account_.Free(chunk.data(), chunk.size());
}

Vector<SmallSpace::Chunk>::const_iterator SmallSpace::ChunkFrom(uintptr_t address) const {
  return std::ranges::upper_bound(chunks_, address, {},
                                  [](Chunk chunk) { return WordOf(chunk.end()); });
}

Block* SmallSpace::NextBlockFrom(uintptr_t& cursor) const {
  const auto chunk = ChunkFrom(cursor);
  if (chunk == chunks_.end()) return nullptr;
  auto* block = PointerIn<Block>(std::max(cursor, WordOf(chunk->data())));
  cursor = WordOf(block) + Block::kBytes;
  return block;
}

void* SmallSpace::TakeFromNextRun(size_t size_class) {
  if (void* cell = runs_[size_class].Take(BytesOf(size_class))) return cell;
  Block* block = current_[size_class];
  if (block == nullptr || block->consumed == block->cell_count || stress_) return nullptr;
  ++interruptions_;
  return StartRun(*block);
}

void* SmallSpace::TakeFromNextBlock(size_t size_class) {
  Block* block = NextBlock(size_class);
  if (block == nullptr) return nullptr;
  young_bytes_ += size_t{block->cell_count - block->old_cells} * block->cell_bytes;
  return StartRun(*block);
}

void* SmallSpace::StartRun(Block& block) {
  const uint32_t first = block.Next(block.consumed, false);
  block.consumed = block.old_cells == 0 ? block.cell_count : block.Next(first, true);
  if (stress_) block.consumed = first + 1;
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
  if (chunks_.empty() || address < WordOf(chunks_.front().data()) ||
      address >= WordOf(chunks_.back().end()) || address < WordOf(ChunkFrom(address)->data()) ||
      address % Block::kBytes < Block::kHeaderBytes) {
    return nullptr;
  }
  const auto* inside = reinterpret_cast<const void*>(address);
  Block& block = Block::Of(inside);
  const uint32_t index = block.IndexOf(inside);
  return block.IsInUse(index) ? reinterpret_cast<Cell*>(block.CellAt(index)) : nullptr;
}

void SmallSpace::ForEachCell(absl::FunctionRef<void(Cell&)> visit) const {
  for (uintptr_t cursor = 0; Block* block = NextBlockFrom(cursor);) {
    for (uint32_t index = 0; index < block->cell_count; ++index) {
      if (block->IsInUse(index)) visit(*reinterpret_cast<Cell*>(block->CellAt(index)));
    }
  }
}

bool SmallSpace::VisitNext(uintptr_t& cursor, absl::FunctionRef<void(Cell&)> visit) const {
  Block* block = NextBlockFrom(cursor);
  if (block == nullptr) return false;
  for (uint32_t index = 0; (index = block->Next(index, true)) < block->cell_count; ++index) {
    visit(*reinterpret_cast<Cell*>(block->CellAt(index)));
  }
  return true;
}

bool SmallSpace::DiscardNext(uintptr_t& cursor, Allocator& allocator) {
  Block* block = NextBlockFrom(cursor);
  if (block == nullptr) return false;
  if (block->cell_count == 0) {
    allocator.Discard(block->CellAt(0), Block::kBytes - Block::kHeaderBytes);
  }
  block->ForEachGap([&](char* gap, size_t bytes) {
    if (bytes >= kSmallestPageBytes) allocator.Discard(gap, bytes);
  });
  return true;
}

void SmallSpace::SweepYoung() {
  current_ = {};
  young_bytes_ = 0;
  while (young_ != nullptr) {
    Block& block = *std::exchange(young_, young_->next);
    block.consumed = 0;
    File(block);
  }
}

// The lists start again, and get each block back as it is swept.
void SmallSpace::BeginSweep(uint8_t white, size_t keep) {
  ++sweep_number_;
  for (Block* block = young_; block != nullptr; block = block->next) {
    block->listed_in = sweep_number_;
  }
  available_ = {};
  free_ = nullptr;
  interruptions_ = 0;
  sweep_cursor_ = 0;
  left_to_keep_ = keep;
  white_ = white;
}

bool SmallSpace::Sweep(Budget& budget) {
  for (auto next = ChunkFrom(sweep_cursor_); next != chunks_.end();) {
    if (budget.is_spent()) return false;
    const Chunk chunk = *next;
    sweep_cursor_ = WordOf(chunk.end());
    budget.Spend(chunk.size() / kSweptBytesPerWork);
    const bool is_unused = Unmark(chunk);
    if (is_unused && left_to_keep_ == 0) {
      next = chunks_.erase(next);
      account_.Free(chunk.data(), chunk.size());
      budget.Spend(Budget::ToFree(chunk.size()));
      continue;
    }
    if (is_unused) left_to_keep_ -= std::min(left_to_keep_, chunk.size());
    for (size_t offset = 0; offset < chunk.size(); offset += Block::kBytes) {
      if (Block& block = Block::Of(&chunk[offset]); block.listed_in != sweep_number_) File(block);
    }
    ++next;
  }
  sweep_cursor_ = UINTPTR_MAX;
  return true;
}

bool SmallSpace::Unmark(Chunk chunk) const {
  bool is_unused = true;
  for (size_t offset = 0; offset < chunk.size(); offset += Block::kBytes) {
    Block& block = Block::Of(&chunk[offset]);
    block.Unmark(white_);
    is_unused = is_unused && block.old_cells == 0 && block.listed_in != sweep_number_;
  }
  return is_unused;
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
  Push(*block, young_);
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
    Push(*new (chunk + end - Block::kBytes) Block(), free_);
  }
  return true;
}

void SmallSpace::File(Block& block) {
  if (stress_) block.ForEachGap([](char* gap, size_t bytes) { std::memset(gap, kPoison, bytes); });
  block.listed_in = sweep_number_ - 1;
  if (block.old_cells == 0) {
    block.cell_count = 0;
    Push(block, free_);
  } else if (kWorthReusingDivisor * (block.cell_count - block.old_cells) >= block.cell_count) {
    Push(block, available_[block.size_class]);
  }
}

void SmallSpace::Push(Block& block, Block*& list) const {
  block.listed_in = sweep_number_;
  block.next = std::exchange(list, &block);
}

}  // namespace morphic::internal
