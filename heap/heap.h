// A heap of cells that never move, collected by generations.
//
// The native stack is scanned conservatively, so host code holds plain Values and pointers, and
// needs no handles; a pointer into a cell or just past it keeps the cell alive. Everything else is
// precise: a reference from memory that the heap does not know needs a root from roots.h.
//
// The host has one duty: after storing a reference into a cell that was made before the latest
// allocation, call WriteBarrier.
//
// To the heap, every key and word that the runtime holds is the bits of a Value.

#ifndef MORPHIC_HEAP_HEAP_H_
#define MORPHIC_HEAP_HEAP_H_

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "morphic/heap/cell.h"
#include "morphic/heap/internal/large_space.h"
#include "morphic/heap/internal/native_stack.h"
#include "morphic/heap/internal/ring.h"
#include "morphic/heap/internal/small_space.h"
#include "morphic/heap/run.h"
#include "morphic/heap/store.h"
#include "morphic/heap/tracer.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/runtime.h"
#include "morphic/runtime/value.h"

namespace morphic {

struct HeapOptions {
  // Allocation between minor collections: from this, which is about a second-level cache, to eight
  // times as much while many young cells survive.
  size_t nursery_bytes = size_t{1} << 20;
  // Collects at every allocation and overwrites dead cells, to expose a missing root or barrier.
  bool stress = false;
};

struct HeapStats {
  uint64_t minor_collections = 0;
  uint64_t full_collections = 0;
  size_t old_bytes = 0;   // Of the cells that have survived a collection, until a full one.
  size_t bytes_held = 0;  // Free cells and the collector's own tables included.
};

class Heap {
 public:
  // The runtime must have been made with RuntimeOptions::generational, and its max_bytes is the
  // heap's limit too. The heap marks and sweeps its maps.
  explicit Heap(Runtime& runtime, const HeapOptions& options = {});
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  // Runs every finaliser.
  ~Heap();

  Runtime& runtime() const { return runtime_; }
  HeapStats stats() const;

  // Allocating. Each may collect, and returns null if the limit leaves no room even then.

  // See cell.h for what T must be.
  template <std::derived_from<Cell> T, typename... Arguments>
  MORPHIC_ALWAYS_INLINE T* New(Arguments&&... arguments) {
    return NewSized<T>(sizeof(T), std::forward<Arguments>(arguments)...);
  }
  // For a cell with something after it. `bytes` includes the T.
  template <std::derived_from<Cell> T, typename... Arguments>
  MORPHIC_ALWAYS_INLINE T* NewSized(size_t bytes, Arguments&&... arguments);

  // Makes sure that the next allocation, of up to `bytes`, will succeed. Near the limit, it errs on
  // the side of refusing.
  Error EnsureRoom(size_t bytes);

  // For allocation sites: small cells, of a type that New has made before and that has no
  // finaliser. Neither collects. TryAllocate gives null at the end of a block, and the run more
  // often.
  Run& RunFor(size_t bytes) { return small_.run(internal::SmallSpace::ClassOf(bytes)); }
  void* TryAllocate(size_t bytes) {
    return small_.TakeFromNextRun(internal::SmallSpace::ClassOf(bytes));
  }

  // Values start as holes; other items start undefined.
  template <typename T>
  Store* NewStore(uint32_t capacity);
  // Never collects, and gives null more often. Even Values start undefined.
  template <typename T>
  MORPHIC_ALWAYS_INLINE Store* TryNewStore(size_t capacity) {
    const size_t bytes = sizeof(Store) + capacity * sizeof(T);
    void* memory = TakeFromRun(bytes);
    return memory != nullptr ? new (memory) Store(kStoreType<T>, static_cast<uint32_t>(capacity))
                             : nullptr;
  }
  // Makes a huge store larger with no second copy of it. It may move, so only its one owner may
  // point into it. It never collects, and gives null if it declines.
  Store* TryGrowStore(Store& store, size_t item_bytes, uint32_t capacity);
  // A copy of the values, which must be rooted.
  Store* NewStoreOf(absl::Span<const Value> values);

  // Barriers. One serves both generations and incremental marking: a marked cell that comes to
  // point to an unmarked one is queued to be traced again.

  MORPHIC_ALWAYS_INLINE void WriteBarrier(Cell& owner, Value stored) {
    if (NeedsBarrier(owner, stored)) Remember(owner);
  }
  // For an item of a store. Only the part around it is traced again.
  MORPHIC_ALWAYS_INLINE void Write(Store& store, Value* item, Value value) {
    *item = value;
    if (NeedsBarrier(store, value)) RememberItems(store, item, 1);
  }
  // After items of a store were moved or copied in bulk.
  void WriteBarrier(Store& store, const Value* first, size_t count) {
    if (store.is_watched() && count != 0) RememberItems(store, first, count);
  }
  // Keeps the value alive until the next full collection. It stands in for the barrier where the
  // owner is costly to trace again, and lets a weak table be swept in full collections alone.
  void Promote(Value value) {
    if (value.is_cell()) tracer_.MarkIfNew(*value.as_cell());
  }
  // Also the barrier for a value that was stored along with the new map.
  MORPHIC_ALWAYS_INLINE void SetMap(Cell& cell, MapId map, Value stored = Value()) {
    cell.map_ = map;
    if (MORPHIC_UNLIKELY(cell.is_watched())) RememberMap(cell, stored);
  }

  // Collecting.

  void CollectMinor() { Collect(/*full=*/false); }
  void CollectFull() { Collect(/*full=*/true); }
  bool IsOld(const Cell& cell) const { return tracer_.IsMarked(cell); }

  // Runs `attempt`, which changes nothing if it fails, and once more after a full collection if it
  // met a limit that garbage may have caused.
  template <typename Attempt>
  Error Retrying(Attempt attempt) {
    const Error error = attempt();
    if (error != Error::kOutOfMemory && error != Error::kTooManyMaps) return error;
    CollectAtLimit();
    return attempt();
  }

  // A host that runs the VM on a stack of its own making gives its highest address. Only the stack
  // in use is scanned. Null means the thread's own.
  void set_stack_base(const void* base) { stack_.set_base(base); }

  // Checks every cell, reference and barrier, and says what is wrong. It takes time linear in the
  // heap. A type of cell can add checks in `const char* Validate() const`, which names any fault.
  absl::Status Validate();

  bool HasMade(CellType type) const { return types_[static_cast<size_t>(type)].name != nullptr; }
  // "?" for a type of which no cell has been made.
  const char* NameOf(CellType type) const;
  // For memory that cells own outside the heap.
  Account& account() { return account_; }

 private:
  friend class RootProvider;
  template <bool kIsWeak>
  friend class Handle;
  class WordKeeper;

  struct TypeInfo {
    void (*trace)(const Cell&, Tracer&) = nullptr;
    void (*finalise)(Cell&) = nullptr;
    const char* (*validate)(const Cell&) = nullptr;
    const char* name = nullptr;  // Null until the first cell is made.
    MapId map;                   // Of a type that is not an object.
  };

  // Handles that were set since the last collection, and the rest.
  struct Handles {
    internal::Ring young;
    internal::Ring old;
  };

  template <typename T>
  static constexpr CellType kStoreType =
      std::is_same_v<T, Value> ? CellType::kValueStore : CellType::kRawStore;

  template <typename T>
  static TypeInfo InfoFor();
  TypeInfo& Info(CellType type) { return types_[static_cast<size_t>(type)]; }
  bool Define(CellType type, TypeInfo info);
  bool MakeRoomForFinaliser();

  MORPHIC_ALWAYS_INLINE void* TakeFromRun(size_t bytes) {
    if (MORPHIC_UNLIKELY(bytes > internal::SmallSpace::kMaxCellBytes)) return nullptr;
    const size_t size_class = internal::SmallSpace::ClassOf(bytes);
    return small_.run(size_class).Take(internal::SmallSpace::BytesOf(size_class));
  }
  MORPHIC_ALWAYS_INLINE void* Allocate(size_t bytes) {
    void* cell = TakeFromRun(bytes);
    return MORPHIC_LIKELY(cell != nullptr) ? cell : AllocateSlowly(bytes);
  }
  void* AllocateSlowly(size_t bytes);
  void* AllocateWithoutCollecting(size_t bytes);
  static void NoteSize(Cell& cell, size_t bytes) {
    if (bytes > internal::SmallSpace::kMaxCellBytes) cell.SetFlag(Cell::kLarge);
  }

  MORPHIC_ALWAYS_INLINE bool NeedsBarrier(const Cell& owner, Value stored) const {
    return stored.is_cell() && owner.is_watched() &&
           MORPHIC_UNLIKELY(!tracer_.IsMarked(*stored.as_cell()));
  }
  void Remember(Cell& owner);
  void RememberMap(Cell& owner, Value stored);
  void RememberItems(Store& store, const Value* first, size_t count);

  // In collection.cc.
  void Collect(bool full);
  void CollectAtLimit();
  bool IsFullCollectionDue() const;
  size_t Pressure() const;
  size_t YoungBytes() const { return small_.young_bytes() + young_large_bytes_; }
  Cell* FindCell(uintptr_t address) const;
  void MarkRoots(bool full);
  void Drain();
  void TraceCell(const Cell& cell);
  void TraceDirtyCards(bool discard);
  void ClearDeadWeakHandles(bool full);
  void RunFinalisers(bool full);
  void Pace(bool full, size_t young_bytes, size_t promoted_bytes);

  // In validator.cc.
  const char* FaultOf(const Cell& cell);

  Runtime& runtime_;
  HeapOptions options_;
  Account account_;  // Everything but the cells.
  Account cell_account_;
  internal::SmallSpace small_;
  Tracer tracer_;
  internal::LargeSpace large_;
  internal::NativeStack stack_;
  Vector<Store*> dirty_stores_;
  Vector<Cell*> finalisable_;  // The old ones first.
  size_t old_finalisable_ = 0;
  Handles strong_;
  Handles weak_;
  internal::Ring providers_;

  size_t young_large_bytes_ = 0;
  size_t nursery_bytes_;
  size_t pressure_at_last_collection_ = 0;
  size_t full_collection_pressure_ = 0;
  uint64_t minor_collections_ = 0;
  uint64_t full_collections_ = 0;
  bool is_collecting_ = false;
  std::array<TypeInfo, 256> types_ = {};
};

template <std::derived_from<Cell> T, typename... Arguments>
MORPHIC_ALWAYS_INLINE T* Heap::NewSized(size_t bytes, Arguments&&... arguments) {
  static_assert(!std::is_polymorphic_v<T> && alignof(T) <= 8);
  constexpr bool kHasFinaliser = !std::is_trivially_destructible_v<T>;
  // A plain object needs no more of its type than its header says.
  if constexpr (T::kType == CellType::kObject) {
    static_assert(sizeof(T) == sizeof(Cell) + sizeof(Value), "give the type a kType of its own");
  } else {
    if (MORPHIC_UNLIKELY(Info(T::kType).name == nullptr) && !Define(T::kType, InfoFor<T>())) {
      return nullptr;
    }
    MORPHIC_ASSERT(Info(T::kType).trace == InfoFor<T>().trace &&
                       Info(T::kType).finalise == InfoFor<T>().finalise,
                   "two structs have one cell type");
  }
  if (kHasFinaliser && !MakeRoomForFinaliser()) return nullptr;
  void* memory = Allocate(bytes);
  if (MORPHIC_UNLIKELY(memory == nullptr)) return nullptr;

  T* cell = new (memory) T(std::forward<Arguments>(arguments)...);
  NoteSize(*cell, bytes);
  if constexpr (T::kType < CellType::kObject) {
    if (!cell->map()) cell->map_field() = Info(T::kType).map;
  }
  if constexpr (kHasFinaliser) finalisable_.push_back(cell);
  return cell;
}

template <typename T>
Store* Heap::NewStore(uint32_t capacity) {
  if (capacity > std::min<size_t>(Store::kMaxCapacity, SIZE_MAX / 2 / sizeof(T))) return nullptr;
  const size_t bytes = sizeof(Store) + capacity * sizeof(T);
  void* memory = Allocate(bytes);
  if (memory == nullptr) return nullptr;
  auto* store = new (memory) Store(kStoreType<T>, capacity);
  NoteSize(*store, bytes);
  if constexpr (std::is_same_v<T, Value>) std::fill_n(store->items(), capacity, Value::Hole());
  return store;
}

inline Store* Heap::NewStoreOf(absl::Span<const Value> values) {
  if (values.size() > Store::kMaxCapacity) return nullptr;
  Store* store = NewStore<Word>(static_cast<uint32_t>(values.size()));
  if (store == nullptr) return nullptr;
  store->type_ = CellType::kValueStore;
  Value* next = store->items();
  for (const Value value : values) {
    *next++ = value;
    MORPHIC_FORGET_MEMORY();  // Most are too short to be worth a call to memmove.
  }
  return store;
}

template <typename T>
Heap::TypeInfo Heap::InfoFor() {
  TypeInfo info;
  info.name = T::kName;
  if constexpr (requires(const T& cell, Tracer& tracer) { cell.Trace(tracer); }) {
    info.trace = [](const Cell& cell, Tracer& tracer) {
      static_cast<const T&>(cell).Trace(tracer);
    };
  } else {
    static_assert(!requires { &T::Trace; }, "write: void Trace(Tracer&) const");
  }
  if constexpr (requires(const T& cell) { cell.Validate(); }) {
    info.validate = [](const Cell& cell) { return static_cast<const T&>(cell).Validate(); };
  }
  if constexpr (!std::is_trivially_destructible_v<T>) {
    info.finalise = [](Cell& cell) { static_cast<T&>(cell).~T(); };
  }
  return info;
}

}  // namespace morphic

#endif  // MORPHIC_HEAP_HEAP_H_
