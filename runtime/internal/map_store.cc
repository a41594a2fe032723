#include "morphic/runtime/internal/map_store.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace morphic::internal {
namespace {

// Fewer dead maps than this say nothing about the next ones.
constexpr size_t kMinChurn = 256;

RuntimeOptions WithinMaxima(RuntimeOptions options) {
  options.max_keys = std::min(options.max_keys, RuntimeOptions::kMaxKeys);
  options.max_maps = std::min(options.max_maps, RuntimeOptions::kMaxMaps - 1);
  options.max_shared_keys = std::min(options.max_shared_keys, RuntimeOptions::kMaxSharedKeys);
  return options;
}

}  // namespace

MapStore::MapStore(const RuntimeOptions& options, Memory& memory, Notifier& notifier)
    : options_(WithinMaxima(options)),
      notifier_(notifier),
      account_(memory),
      cells_(account_),
      roots_(account_),
      released_keys_(account_),
      young_keys_(account_),
      young_roots_(account_) {}

MapStore::~MapStore() {
  for (uint32_t number = 1; number < end(); ++number) {
    const MapCell& cell = cells_[number];
    if (cell.kind == MapKind::kOwned) account_.Delete(cell.owned);
    if (cell.kind == MapKind::kShared && cell.key_count != 0) cell.descriptors->DropLast(account_);
  }
}

Result<Root> MapStore::NewRoot(const RootTraits& traits) {
  if (const Error error = Reserve(); error != Error::kNone) return error;
  if (!roots_.Reserve() || (options_.generational && !MakeRoom(young_roots_))) {
    return Error::kOutOfMemory;
  }
  const uint32_t root = roots_.Take();
  const MapId map = New(MapKind::kShared, root, MapId());
  roots_[root].traits = traits;
  roots_[root].map = map;
  if (options_.generational) young_roots_.push_back(map);
  return Root(map);
}

void MapStore::Retire(MapId map) {
  MapCell& cell = (*this)[map];
  cell.kind = MapKind::kRetired;
  cell.owned = nullptr;
  ++retired_;
  NoteGarbage(1);
}

void MapStore::Enqueue(MapId map) {
  MapCell& cell = (*this)[map];
  SetMarked(cell);
  if (cell.queued) return;
  cell.queued = true;
  cell.next = queue_.number();
  queue_ = map;
}

void MapStore::CancelMarking() {
  is_collecting_ = false;
  while (Dequeue()) {
  }
  for (uint32_t number = 1; number < end(); ++number) {
    MapCell& cell = cells_[number];
    SetMarked(cell);
    if (cell.kind == MapKind::kOwned) cell.owned->traced_slots = 0;
  }
}

MapId MapStore::Dequeue() {
  const MapId map = queue_;
  if (map) {
    MapCell& cell = (*this)[map];
    cell.queued = false;
    queue_ = MapId(cell.next);
  }
  return map;
}

void MapStore::DropDyingFromQueue() {
  MapId map = std::exchange(queue_, MapId());
  while (map) {
    MapCell& cell = (*this)[map];
    const MapId next(cell.next);
    cell.queued = false;
    if (cell.fate != Fate::kDies) Enqueue(map);
    map = next;
  }
}

size_t MapStore::BeginSweep() { return std::exchange(made_since_sweep_, 0); }

void MapStore::EndSweep(size_t maps_made, size_t maps_freed) {
  is_churning_ = maps_freed >= kMinChurn && 4 * maps_freed >= 3 * maps_made;
  // An id that was retired after it was marked is left to the next sweep.
  garbage_ = std::exchange(dooms_unmarked_, false) ? retired_ : 0;
  has_garbage_ = garbage_ != 0;
  unlisted_release_.reset();
  SweepTable(released_keys_, [](Key) { return true; });
}

void MapStore::Trim() {
  cells_.Trim();
  roots_.Trim();
  ShrinkToFit(released_keys_);
  ShrinkToFit(young_keys_);
  ShrinkToFit(young_roots_);
}

bool MapStore::NoteReleased(Key key) {
  NoteGarbage(1);
  if (!CanInsert(released_keys_)) {
    unlisted_release_ = key;
    return false;
  }
  released_keys_.insert(key);
  return true;
}

bool MapStore::RememberYoung(Key key) {
  if (!CanInsert(young_keys_)) return young_keys_.contains(key);
  young_keys_.insert(key);
  return true;
}

}  // namespace morphic::internal
