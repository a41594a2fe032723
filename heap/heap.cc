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

// Under stress, this many collections in a row are minor, since those are what test the barriers.
constexpr uint64_t kStressMinorsPerFull = 7;

}  // namespace

Heap::Heap(Runtime& runtime, const HeapOptions& options)
    : runtime_(runtime),
      options_(options),
      account_(runtime.memory()),
      cell_account_(runtime.memory()),
      small_(cell_account_, options.stress),
      tracer_(account_, runtime.lifetime()),
      large_(cell_account_),
      dirty_stores_(account_),
      finalisable_(account_),
      nursery_bytes_(options.nursery_bytes) {
  // Without it, a minor collection would free keys that maps hold.
  if (!runtime.options().generational) std::abort();
  Info(CellType::kValueStore).name = "ValueStore";
  Info(CellType::kRawStore).name = "RawStore";
  Info(CellType::kObject).name = "Object";
  Pace(/*full=*/true, 0, 0);
}

Heap::~Heap() {
  is_collecting_ = true;
  for (Cell* cell : finalisable_) Info(cell->type()).finalise(*cell);
}

HeapStats Heap::stats() const {
  return {minor_collections_, full_collections_, tracer_.marked_bytes_,
          account_.bytes_held() + cell_account_.bytes_held()};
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
  if (options_.stress) {
    Collect((minor_collections_ + full_collections_) % (kStressMinorsPerFull + 1) == 0);
  } else if (const bool full = IsFullCollectionDue();
             full || YoungBytes() + Pressure() >= pressure_at_last_collection_ + nursery_bytes_) {
    Collect(full);
  }
  if (void* cell = AllocateWithoutCollecting(bytes)) return cell;

  // At the limit. Young garbage is the cheapest to find.
  CollectMinor();
  if (void* cell = AllocateWithoutCollecting(bytes)) return cell;
  CollectAtLimit();
  return AllocateWithoutCollecting(bytes);
}

void* Heap::AllocateWithoutCollecting(size_t bytes) {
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
  const auto dirty = std::ranges::find(dirty_stores_, &store);
  auto* grown = static_cast<Store*>(large_.TryGrow(store, sizeof(Store) + capacity * item_bytes));
  if (grown == nullptr) return nullptr;
  if (dirty != dirty_stores_.end()) *dirty = grown;
  (IsOld(*grown) ? tracer_.marked_bytes_ : young_large_bytes_) +=
      (capacity - old_capacity) * item_bytes;
  grown->capacity_ = capacity;
  if (grown->type() == CellType::kValueStore) {
    std::fill(grown->items() + old_capacity, grown->items() + capacity, Value::Hole());
  }
  return grown;
}

void Heap::Remember(Cell& owner) {
  owner.flags_ &= ~Cell::kWatched;
  if (tracer_.IsMarked(owner)) tracer_.cells_.push_back(&owner);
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
  const size_t offset = static_cast<size_t>(first - store.items()) * sizeof(Value);
  const size_t last = (offset + (count - 1) * sizeof(Value)) / LargeHeader::kCardBytes;
  for (size_t card = offset / LargeHeader::kCardBytes; card <= last; ++card)
    header.cards()[card] = 1;
  if (!std::exchange(header.has_dirty_cards, true)) dirty_stores_.push_back(&store);
}

}  // namespace morphic
