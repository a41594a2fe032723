// A heap of cells that never move, collected by generations and in slices.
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
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"
#include "morphic/heap/cell.h"
#include "morphic/heap/internal/large_space.h"
#include "morphic/heap/internal/native_stack.h"
#include "morphic/heap/internal/pacer.h"
#include "morphic/heap/internal/quiet_watch.h"
#include "morphic/heap/internal/ring.h"
#include "morphic/heap/internal/small_space.h"
#include "morphic/heap/internal/word_keeper.h"
#include "morphic/heap/run.h"
#include "morphic/heap/stats.h"
#include "morphic/heap/store.h"
#include "morphic/heap/tracer.h"
#include "morphic/runtime/budget.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/runtime.h"
#include "morphic/runtime/value.h"

namespace morphic {

struct HeapOptions {
  // Allocation between minor collections: from this, which is about a second-level cache, to eight
  // times as much while many young cells survive. It is halved while many old ones are written to.
  size_t nursery_bytes = size_t{1} << 20;
  // Collects at every allocation, in every way by turns, and overwrites dead cells, to expose a
  // missing root or barrier.
  bool stress = false;
  // Whether the full collections that allocation starts are done in slices.
  bool incremental = true;
  // The memory reducer starts when this much idle time has been offered with little allocation.
  std::chrono::nanoseconds quiet_period = std::chrono::milliseconds(500);
};

// For an interface that takes time as a number. Less than none, or NaN, is none.
inline std::chrono::nanoseconds FromMilliseconds(double milliseconds) {
  constexpr double kYear = 365 * 24 * 3600e3;  // Far from any overflow.
  return std::chrono::nanoseconds(
      static_cast<int64_t>(1e6 * (milliseconds > 0 ? std::min(milliseconds, kYear) : 0)));
}

class Heap {
 public:
  using Clock = std::chrono::steady_clock;

  // The runtime must have been made with RuntimeOptions::generational, and its max_bytes is the
  // heap's limit too. The heap marks and sweeps its maps.
  explicit Heap(Runtime& runtime, const HeapOptions& options = {});
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  // Runs every finaliser.
  ~Heap();

  Runtime& runtime() const { return runtime_; }
  HeapStats stats() const;
  // Counts the cells that no collection has found dead, by type, the most bytes first. It takes
  // time linear in the heap.
  std::vector<CellTally> Census();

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

  // Barriers. One serves both generations and incremental marking. An old cell that comes to point
  // to a young one is queued to be traced again; a white cell that is stored into it is marked.

  MORPHIC_ALWAYS_INLINE void WriteBarrier(Cell& owner, Value stored) {
    if (NeedsBarrier(owner, stored)) Remember(owner, stored);
  }
  // For an item of a store. Only the part around it is traced again.
  MORPHIC_ALWAYS_INLINE void Write(Store& store, Value* item, Value value) {
    *item = value;
    if (NeedsBarrier(store, value)) RememberItem(store, item);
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

  void CollectMinor();
  // In one pause. It frees all that is unreachable now.
  void CollectFull();
  // Does about this much (see Budget) of a full collection, and begins one if none is in progress.
  // Returns whether it has ended.
  bool CollectSlice(size_t work);
  bool is_in_full_collection() const { return phase_ != Phase::kNone; }

  // Offers the time until the deadline, for collecting and, once the program has gone quiet, for
  // the memory reducer. Returns early if there is nothing to do, and says whether work is left.
  // Like an allocation, it may move the stores of elements and slots.
  bool Idle(Clock::time_point deadline);

  bool IsOld(const Cell& cell) const { return !Tracer::IsYoung(cell) && !IsDoomed(cell); }
  // For a weak table that is swept in slices: whether the cell is dead, though not yet freed.
  bool IsDoomed(const Cell& cell) const {
    return MORPHIC_UNLIKELY(tracer_.IsWhite(cell)) && phase_ != Phase::kMarking;
  }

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
  // Plain objects have no type of their own to learn TrimSlack from.
  void set_object_trimmer(bool (*trim)(Cell&, Heap&)) { Info(CellType::kObject).trim = trim; }
  // For memory that cells own outside the heap.
  Account& account() { return account_; }

 private:
  friend class RootProvider;
  template <bool kIsWeak>
  friend class Handle;

  enum class Phase : uint8_t { kNone, kMarking, kSweepingTables, kSweepingCells };
  enum class Reduction : uint8_t {
    kNone,
    kTrimmingSmallCells,
    kTrimmingLargeCells,
    kTrimmingTables,
    kDiscardingPages,
  };

  struct TypeInfo {
    void (*trace)(const Cell&, Tracer&) = nullptr;
    void (*finalise)(Cell&) = nullptr;
    bool (*trim)(Cell&, Heap&) = nullptr;
    const char* (*validate)(const Cell&) = nullptr;
    const char* name = nullptr;  // Null until the first cell is made.
    MapId map;                   // Of a type that is not an object.
  };

  struct Handles {
    internal::Ring young;   // Set since the last collection.
    internal::Ring unseen;  // By the full collection in progress.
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
  void Remember(Cell& owner, Value stored);
  void Remember(Cell& owner);
  void RememberItem(Store& store, const Value* item);
  void RememberMap(Cell& owner, Value stored);
  void RememberItems(Store& store, const Value* first, size_t count);

  // In scheduling.cc.
  void CollectIfDue(size_t bytes);
  void CollectUnderStress();
  void Owe(size_t work);
  size_t Pressure() const;
  size_t FullPressure() const;
  bool IsFullDue() const { return pacer_.IsFullDue(FullPressure()); }
  size_t YoungBytes() const { return small_.young_bytes() + young_large_bytes_; }
  bool HasIdleWork() const;
  void AdvanceUntil(Clock::time_point deadline);

  // In collection.cc. All but the first two run within a pause. A bool says that a step is done.
  void CollectAtLimit();
  void Pause(bool is_idle, absl::FunctionRef<void()> work);
  void CollectYoung();
  void ClearYoungWeakHandles();
  void SweepYoung();
  void CollectAtOnce(bool keeps_room);
  void BeginFull(bool keeps_room);
  void BeginMarking(bool keeps_room);
  void Advance(size_t work);
  bool MarkSome(Budget& budget);
  void EndMarking();
  bool SweepTables(Budget& budget);
  bool RunFinalisers(Budget& budget);
  void BeginSweepingCells();
  bool SweepCells(Budget& budget);
  void EndFull();

  // In marking.cc.
  Cell* FindCell(uintptr_t address) const;
  void MarkRoots();
  void TraceDirtyCards(bool discard);
  void TraceCell(const Cell& cell);
  void TraceLast(Vector<Cell*>& queue);
  bool TracePieceOfSpan();
  void TraceYoung();
  bool TraceOld(Budget& budget);
  bool FindMoreOld(Budget& budget);

  // In reducer.cc.
  void Reduce(Clock::time_point deadline);
  template <typename Space>
  bool TrimNext(Space& space);

  // In inspection.cc.
  void ForEachCell(absl::FunctionRef<void(Cell&)> visit);
  const char* FaultOf(const Cell& cell, bool is_traced);

  Runtime& runtime_;
  HeapOptions options_;
  Account account_;  // Everything but the cells.
  Account cell_account_;
  internal::SmallSpace small_;
  Tracer tracer_;
  internal::WordKeeper keeper_;
  internal::LargeSpace large_;
  size_t young_large_bytes_ = 0;
  internal::NativeStack stack_;
  Vector<Store*> dirty_stores_;
  size_t dirty_lines_ = 0;     // Counts each run of them once.
  Vector<Cell*> finalisable_;  // The old ones first.
  size_t old_finalisable_ = 0;
  Handles strong_;
  Handles weak_;
  internal::Ring providers_;

  // The full collection in progress.
  Phase phase_ = Phase::kNone;
  bool keeps_room_ = true;  // Whether it keeps free blocks for the allocations to come.
  bool has_converged_ = false;
  size_t unswept_finalisable_ = 0;

  // The pause in progress.
  bool is_collecting_ = false;
  std::optional<bool> unreported_;  // What to tell OnCollected at its end.

  internal::Pacer pacer_;
  uint64_t stress_turn_ = 0;
  std::chrono::nanoseconds idle_minor_time_ = {};  // A guess at the next.

  // The memory reducer.
  internal::QuietWatch quiet_;
  size_t young_bytes_noted_ = 0;  // The part of YoungBytes() that quiet_ has been told of.
  Reduction reduction_ = Reduction::kNone;
  bool is_trimming_ = false;
  bool has_trimmed_ = false;
  uintptr_t reducer_cursor_ = 0;

  HeapStats stats_;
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
  if constexpr (requires(T& cell, Heap& heap) { cell.TrimSlack(heap); }) {
    info.trim = [](Cell& cell, Heap& heap) { return static_cast<T&>(cell).TrimSlack(heap); };
  }
  if constexpr (!std::is_trivially_destructible_v<T>) {
    info.finalise = [](Cell& cell) { static_cast<T&>(cell).~T(); };
  }
  return info;
}

}  // namespace morphic

#endif  // MORPHIC_HEAP_HEAP_H_
