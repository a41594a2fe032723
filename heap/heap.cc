// Allocation and barriers. The collector is in collection.cc.

#include "morphic/heap/heap.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace morphic {

using internal::LargeHeader;
using internal::SmallSpace;

namespace {

// The copies that a smaller store leaves behind are too small to matter.
constexpr size_t kMinGrownStoreBytes = size_t{256} << 10;

}  // namespace

Heap::Heap(Runtime& runtime, const HeapOptions& options)
    : runtime_(runtime),
      options_(options),
      account_(runtime.memory()),
      cell_account_(runtime.memory()),
      small_(cell_account_, options.stress),
      tracer_(account_, runtime.lifetime()),
      keeper_(tracer_, /*spares_young=*/true),
      large_(cell_account_),
      dirty_stores_(account_),
      finalisable_(account_),
      pacer_(options.nursery_bytes),
      quiet_(options.quiet_period) {
  // Without it, a minor collection would free keys that maps hold.
  if (!runtime.options().generational) std::abort();
  Info(CellType::kValueStore).name = "ValueStore";
  Info(CellType::kRawStore).name = "RawStore";
  Info(CellType::kObject).name = "Object";
  pacer_.NoteFull(0, Pressure());
}

Heap::~Heap() {
  // The runtime outlives the heap, and must not be left to ask it about cells.
  Lifetime& lifetime = runtime_.lifetime();
  if (lifetime.is_collecting()) lifetime.CancelCollection();
  if (lifetime.is_sweeping()) lifetime.Purge();
  is_collecting_ = true;
  for (Cell* cell : finalisable_) Info(cell->type()).finalise(*cell);
}

HeapStats Heap::stats() const {
  HeapStats stats = stats_;
  stats.old_bytes = tracer_.old_bytes_;
  stats.bytes_held = account_.bytes_held() + cell_account_.bytes_held();
  return stats;
}

const char* Heap::NameOf(CellType type) const {
  return HasMade(type) ? types_[static_cast<size_t>(type)].name : "?";
}

bool Heap::Define(CellType type, TypeInfo info) {
  const auto make_map = [&] {
    const Result<Root> root = runtime_.maps().NewRoot(
        {.word = Value::Null().bits(), .type = static_cast<uint32_t>(type)});
    if (root.ok()) runtime_.lifetime().Pin(info.map = root->map());
    return root.error();
  };
  if (type < CellType::kObject && Retrying(make_map) != Error::kNone) return false;
  Info(type) = info;
  return true;
}

Error Heap::EnsureRoom(size_t bytes) {
  // A small cell may need a new chunk, a large one has cards, and either may grow a list.
  const size_t lists = 32 * (1 + cell_account_.bytes_held() / SmallSpace::kMaxCellBytes);
  const size_t most = bytes + LargeHeader::CardCount(bytes) + SmallSpace::kChunkBytes + lists;
  return Retrying([&] { return account_.HasRoom(most) ? Error::kNone : Error::kOutOfMemory; });
}

bool Heap::MakeRoomForFinaliser() {
  return Retrying([&] { return MakeRoom(finalisable_) ? Error::kNone : Error::kOutOfMemory; }) ==
         Error::kNone;
}

void* Heap::AllocateSlowly(size_t bytes) {
  MORPHIC_ASSERT(!is_collecting_, "a finaliser or a trace function allocates");
  if (bytes <= SmallSpace::kMaxCellBytes) {
    if (void* cell = TryAllocate(bytes)) return cell;
  }
  if (is_trimming_) return AllocateWithoutCollecting(bytes);
  CollectIfDue(bytes);
  if (void* cell = AllocateWithoutCollecting(bytes)) return cell;

  // At the limit. Young garbage is the cheapest to find.
  CollectMinor();
  if (void* cell = AllocateWithoutCollecting(bytes)) return cell;
  CollectAtLimit();
  return AllocateWithoutCollecting(bytes);
}

void* Heap::AllocateWithoutCollecting(size_t bytes) {
  // Free cells would hide the limit from all but a few allocations.
  if (options_.stress && !account_.HasRoom(0)) return nullptr;
  if (bytes > SmallSpace::kMaxCellBytes) {
    void* cell = large_.TryAllocate(bytes);
    if (cell != nullptr) young_large_bytes_ += bytes;
    return cell;
  }
  return small_.TakeFromNextBlock(SmallSpace::ClassOf(bytes));
}

Store* Heap::TryGrowStore(Store& store, size_t item_bytes, uint32_t capacity) {
  const uint32_t old_capacity = store.capacity();
  if (old_capacity * item_bytes < kMinGrownStoreBytes || capacity <= old_capacity ||
      capacity > SIZE_MAX / 2 / item_bytes) {
    return nullptr;
  }
  const Store* const before = &store;
  auto* grown = static_cast<Store*>(large_.TryGrow(store, sizeof(Store) + capacity * item_bytes));
  if (grown == nullptr) return nullptr;
  std::ranges::replace(dirty_stores_, before, grown);
  std::ranges::replace(tracer_.young_, before, grown);
  for (Tracer::StoreCursor& cursor : tracer_.stores_) {
    if (cursor.store == before) cursor.store = grown;
  }
  const size_t added = (capacity - old_capacity) * item_bytes;
  (Tracer::IsYoung(*grown) ? young_large_bytes_ : tracer_.old_bytes_) += added;
  if (tracer_.IsMarked(*grown)) tracer_.marked_bytes_ += added;
  grown->capacity_ = capacity;
  if (grown->type() == CellType::kValueStore) {
    std::fill(grown->items() + old_capacity, grown->items() + capacity, Value::Hole());
  }
  return grown;
}

void Heap::Remember(Cell& owner, Value stored) {
  Tracer::IsYoung(*stored.as_cell()) ? Remember(owner) : Promote(stored);
}

void Heap::Remember(Cell& owner) {
  owner.flags_ &= ~Cell::kWatched;
  tracer_.young_.push_back(&owner);
}

void Heap::RememberItem(Store& store, const Value* item) {
  Tracer::IsYoung(*item->as_cell()) ? RememberItems(store, item, 1) : Promote(*item);
}

void Heap::RememberMap(Cell& owner, Value stored) {
  runtime_.lifetime().Mark(owner.map());
  WriteBarrier(owner, stored);
}

void Heap::RememberItems(Store& store, const Value* first, size_t count) {
  if (!store.HasFlag(Cell::kLarge)) {
    Remember(store);
    return;
  }
  LargeHeader& header = LargeHeader::Of(store);
  if (header.Dirty(static_cast<size_t>(first - store.items()), count)) ++dirty_lines_;
  if (!std::exchange(header.has_dirty_cards, true)) dirty_stores_.push_back(&store);
}

}  // namespace morphic
