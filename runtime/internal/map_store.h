// The table from ids to maps, and the bookkeeping that every new map and key goes through.

#ifndef MORPHIC_RUNTIME_INTERNAL_MAP_STORE_H_
#define MORPHIC_RUNTIME_INTERNAL_MAP_STORE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "morphic/runtime/compiler.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/events.h"
#include "morphic/runtime/internal/descriptors.h"
#include "morphic/runtime/internal/owned_map.h"
#include "morphic/runtime/internal/pool.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/notifier.h"
#include "morphic/runtime/options.h"
#include "morphic/runtime/property.h"
#include "morphic/runtime/root.h"

namespace morphic::internal {

enum class MapKind : uint8_t {
  kFree,
  kShared,
  kOwned,
  kRetired,  // An owned map's former id. Caches may hold it until the next sweep.
};

// A sweep's verdict on a map. Where it is undecided, the map's mark decides.
enum class Fate : uint8_t { kUndecided, kLives, kDies };

struct MapCell {
  // A shared map that is not extensible is a leaf, with the keys of its parent. Any other shared
  // map but a root has one key more than its parent.
  bool adds_key() const { return parent && integrity == Integrity::kExtensible; }
  Place Find(Key key) const {
    if (kind == MapKind::kOwned) return owned->keys.Find(key);
    return key_count != 0 ? descriptors->Find(key, key_count) : Place();
  }
  Property last_property() const { return descriptors->At(key_count - 1U); }

  union {
    Descriptors* descriptors = nullptr;  // Null for a shared map with no keys.
    OwnedMap* owned;
  };
  uint32_t root = 0;  // A RootCell's number.
  MapId parent;
  MapId first_child;  // Spares a chain the hash table of transitions.
  uint32_t next = 0;  // In the free list, or the queue of maps to trace.
  uint32_t pins = 0;
  uint8_t key_count = 0;  // Of a shared map.
  MapKind kind = MapKind::kFree;
  Integrity integrity = Integrity::kExtensible;
  uint8_t churn : 3 = 0;  // How many map-making edits in a row led here.
  Fate fate : 2 = Fate::kUndecided;
  bool has_more_transitions : 1 = false;
  bool colour : 1 = false;  // Marked if equal to the store's.
  bool queued : 1 = false;
};
static_assert(sizeof(MapCell) <= 32);

struct RootCell {
  RootTraits traits;
  MapId map;
  uint32_t shared_maps = 0;
  uint32_t next = 0;
  uint8_t slot_hint = 0;
  uint8_t sharing_back_off = 0;  // log2 of the deletions that a newly owned map waits.
  bool released = false;
};

class MapStore {
 public:
  MapStore(const RuntimeOptions& options, Memory& memory, Notifier& notifier);
  ~MapStore();

  const RuntimeOptions& options() const { return options_; }
  Account& account() { return account_; }
  size_t bytes_held() const { return account_.bytes_held(); }
  uint32_t size() const { return cells_.size(); }
  uint32_t end() const { return cells_.end(); }

  MapCell& operator[](MapId map) const { return cells_[map.number()]; }
  // For ids that the host passes in.
  MapCell& Live(MapId map) const {
    MORPHIC_ASSERT(IsLive(map), "the map is dead, or the id is out of date");
    return (*this)[map];
  }
  RootCell& RootOf(const MapCell& cell) const { return roots_[cell.root]; }

  bool IsLive(MapId map) const {
    if (!map || map.number() >= end()) return false;
    const MapCell& cell = (*this)[map];
    return (cell.kind == MapKind::kShared || cell.kind == MapKind::kOwned) && !IsDoomed(cell) &&
           !RootOf(cell).released;
  }
  // Whether the sweep in progress will free it.
  bool IsDoomed(const MapCell& cell) const {
    if (MORPHIC_LIKELY(cell.fate == Fate::kUndecided)) {
      return MORPHIC_UNLIKELY(dooms_unmarked_) && cell.colour != colour_;
    }
    return cell.fate == Fate::kDies;
  }

  Result<Root> NewRoot(const RootTraits& traits);

  // Makes sure that the next New succeeds.
  Error Reserve() {
    if (size() >= options_.max_maps) return Error::kTooManyMaps;
    return cells_.Reserve() ? Error::kNone : Error::kOutOfMemory;
  }
  // The caller sets the cell's keys.
  MapId New(MapKind kind, uint32_t root, MapId from) {
    const MapId map(cells_.Take());
    MapCell& cell = (*this)[map];
    cell.kind = kind;
    cell.root = root;
    if (kind == MapKind::kShared) {
      cell.parent = from;
      ++roots_[root].shared_maps;
    }
    SetMarked(cell);
    MarkAgainIfCollecting(map);
    ++made_since_sweep_;
    newest_ = map;
    notifier_.Post(MapCreated{map, from, kind == MapKind::kOwned});
    return map;
  }
  // Ends an owned id. The caller has taken its OwnedMap.
  void Retire(MapId map);
  // Makes the id of a dead map available.
  void Free(MapId map) {
    const MapCell& cell = (*this)[map];
    if (cell.kind == MapKind::kShared) {
      if (cell.key_count != 0) cell.descriptors->DropLast(account_);
      // A root's own map dies only in a sweep that frees all under it.
      if (--RootOf(cell).shared_maps == 0) roots_.Free(cell.root);
    }
    if (cell.kind == MapKind::kRetired) --retired_;
    cells_.Free(map.number());
  }

  // Whether the map was made just now, at a time when most new maps die young. Says so only once.
  bool IsLikelyOneOff(MapId map) { return is_churning_ && std::exchange(newest_, MapId()) == map; }

  // Must be called for each key that the library is about to keep. Fails at the memory limit.
  [[nodiscard]] bool Adopt(Key key) {
    if (!released_keys_.empty()) released_keys_.erase(key);  // The word names a new key now.
    return !options_.generational || RememberYoung(key);
  }

  void NoteSlotsUsed(const MapCell& cell) const {
    uint8_t& hint = RootOf(cell).slot_hint;
    if (cell.key_count > hint) hint = std::min(cell.key_count, kMaxSlotHint);
  }

  // Marking. Maps wait in a queue until the host asks what they keep alive.
  bool is_collecting() const { return is_collecting_; }
  void BeginMarking() {
    is_collecting_ = true;
    colour_ = !colour_;
  }
  void EndMarking() {
    is_collecting_ = false;
    dooms_unmarked_ = true;
  }
  void CancelMarking();
  bool IsMarked(MapId map) const { return (*this)[map].colour == colour_; }
  void SetMarked(MapCell& cell) const { cell.colour = colour_; }
  void Mark(MapId map) {
    if (!IsMarked(map)) Enqueue(map);
  }
  // For a map that has just been written into an object or has gained a key.
  void MarkAgainIfCollecting(MapId map) {
    if (MORPHIC_UNLIKELY(is_collecting_)) Enqueue(map);
  }
  // Between the slices of a sweep, the queue holds the maps that it must not miss.
  void QueueIfSweeping(MapId map) {
    if (MORPHIC_UNLIKELY(dooms_unmarked_)) Enqueue(map);
  }
  // Returns no map when the queue is empty.
  MapId Dequeue();
  void DropDyingFromQueue();

  // Garbage. A purge is worth its cost once enough has been made or released since the last one.
  void NoteGarbage(size_t amount) {
    has_garbage_ = true;
    garbage_ += amount;
  }
  bool has_garbage() const { return has_garbage_; }
  size_t debt() const { return garbage_ + made_since_sweep_; }
  // Returns how many maps were made since the last.
  size_t BeginSweep();
  void EndSweep(size_t maps_made, size_t maps_freed);
  void Trim();

  // Returns false at the memory limit. The caller must then purge at once.
  [[nodiscard]] bool NoteReleased(Key key);
  bool IsReleased(Key key) const {
    return (!released_keys_.empty() && released_keys_.contains(key)) || key == unlisted_release_;
  }

  HashSet<Key>& young_keys() { return young_keys_; }
  Vector<MapId>& young_roots() { return young_roots_; }

 private:
  // One wide object must not make every object of its class as large.
  static constexpr uint8_t kMaxSlotHint = 32;

  void Enqueue(MapId map);
  bool RememberYoung(Key key);

  RuntimeOptions options_;
  Notifier& notifier_;
  Account account_;
  Pool<MapCell> cells_;
  Pool<RootCell, 16> roots_;
  HashSet<Key> released_keys_;
  std::optional<Key> unlisted_release_;  // One for which released_keys_ had no room.
  HashSet<Key> young_keys_;
  Vector<MapId> young_roots_;
  MapId queue_;
  MapId newest_;
  size_t made_since_sweep_ = 0;
  size_t garbage_ = 0;
  size_t retired_ = 0;
  bool is_churning_ = false;
  bool has_garbage_ = false;
  bool is_collecting_ = false;
  bool dooms_unmarked_ = false;  // From the end of marking to the end of its sweep.
  bool colour_ = false;          // A collection unmarks every map by switching it.
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_MAP_STORE_H_
