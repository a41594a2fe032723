// When maps die. A live map keeps its ancestors, its keys and its root's word; transitions and
// caches keep nothing.
//
// A host with a tracing collector does this in each full collection:
//
//   lifetime.BeginCollection();
//   do {
//     MarkObjects();                      // calls lifetime.Mark(object.map) for each
//   } while (lifetime.Trace(collector));  // may find more objects, through keys and root words
//   lifetime.EndCollection(collector);    // before any dead object's memory is used again
//
// An incremental one that does not move objects can sweep in slices too. Its program runs between
// any two calls, except from the last marking of its roots to BeginSweep:
//
//   ... mark until nothing is left ...
//   while (!lifetime.PrepareSweep(collector, budget)) ...
//   ... mark the roots again, and all that they reach ...
//   lifetime.BeginSweep(collector);
//   while (!lifetime.ContinueSweep(budget)) ...   // then dead objects' memory may be used again
//
// A host that counts references calls the Release functions. A host may do both.

#ifndef MORPHIC_RUNTIME_LIFETIME_H_
#define MORPHIC_RUNTIME_LIFETIME_H_

#include <cstddef>
#include <cstdint>
#include <limits>

#include "absl/status/status.h"
#include "morphic/runtime/budget.h"
#include "morphic/runtime/collector.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/internal/core.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/root.h"
#include "morphic/runtime/sweep.h"

namespace morphic {

class Lifetime {
 public:
  explicit Lifetime(internal::Core& core)
      : core_(core), purge_batch_(core.store.options().min_purge_batch) {}

  // Tracing.

  void BeginCollection();
  bool is_collecting() const { return core_.store.is_collecting(); }

  // Does nothing outside a collection, so it is also the barrier of an incremental collector: call
  // it with each id that the host itself writes into an object, a new one's or a cached add's.
  void Mark(MapId map) {
    if (is_collecting()) core_.store.Mark(map);
  }

  // Tells `collector` what up to `max_maps` newly marked maps keep alive. Returns false if there
  // were none. A large owned map counts as several.
  bool Trace(Collector& collector, size_t max_maps = std::numeric_limits<size_t>::max());

  // Frees the unmarked maps and sweeps the caches. Trace must have nothing left.
  void EndCollection(Collector& collector);

  // Gives up the collection in progress. Nothing dies.
  void CancelCollection();

  // Sweeping in slices, in place of EndCollection. The collector must say that whatever is made
  // from now on lives, and must outlive the sweep. Each of the bools says that the step is done.

  // Drops the cached answers that name something unmarked, since a hit would revive it unseen.
  bool PrepareSweep(Collector& collector, Budget& budget);
  // Ends marking, after whatever PrepareSweep has left. Trace must have nothing left. For a host
  // that has released a key or a root, it is EndCollection.
  void BeginSweep(Collector& collector);
  bool ContinueSweep(Budget& budget);
  // A purge, a release or the next collection may end the sweep early.
  bool is_sweeping() const { return sweep_.stage != Stage::kNone; }

  // Gives back the spare memory of maps, guards and caches. It takes time linear in them, and
  // megamorphic accesses without a site miss once more: it is for a program that has gone quiet.
  void Trim();

  // For a minor collection: shows the keys and words that the library was given since the last
  // one. Fails unless RuntimeOptions::generational is set.
  absl::Status VisitNewWords(NewWordVisitor& visitor) {
    if (TryVisitNewWords(visitor)) return absl::OkStatus();
    return absl::FailedPreconditionError("minor collections need RuntimeOptions::generational");
  }
  // The same without absl::Status, which would add 400 KB to a static C program.
  [[nodiscard]] bool TryVisitNewWords(NewWordVisitor& visitor);

  // Counting references. Each takes constant time, amortised.

  // The object that had this map has died. Does nothing to a shared map.
  void ReleaseMap(MapId map) {
    if (core_.store[map].kind == internal::MapKind::kOwned) ReleaseOwned(map);
  }
  // No object under this root is left, and none will be made.
  void ReleaseRoot(Root root);
  // No object has this key, and no code that can still run names it. Its word may be used for a
  // new key at once.
  void ReleaseKey(Key key);

  // Pins. Whatever holds an id outside an object, such as compiled code, pins it. A pinned id is
  // not used again, and a collection treats its map as marked. So a host that both counts and
  // traces must not release a key of a pinned map: the next collection would be told to keep it.

  void Pin(MapId map);
  void Unpin(MapId map);

  // Purges. The library starts them itself, from calls that make or release maps and from misses.

  // Sweeps what was released, so that its ids can be used again.
  void Purge();
  void PurgeIfDue() {
    const bool is_due = core_.store.has_garbage() && core_.store.debt() >= purge_batch_;
    if (MORPHIC_UNLIKELY(is_due) && !is_sweeping()) Purge();
  }
  // How much garbage pays for a purge.
  size_t purge_batch() const { return purge_batch_; }
  // Counts sweeps and their slices. While it stays the same, no id has been used again.
  uint64_t sweep_count() const { return sweep_count_; }

  void AddListener(SweepListener& listener);
  void RemoveListener(SweepListener& listener);

 private:
  enum class Stage : uint8_t { kNone, kHolders, kListeners, kTransitions, kMaps };

  struct SweepInProgress {
    Stage stage = Stage::kNone;
    Collector* collector = nullptr;  // Null for a purge.
    uint32_t end = 0;                // Later ids are of maps that were made since it began.
    uint32_t cursor = 1;
    size_t maps_made = 0;  // Since the sweep before.
    size_t maps_freed = 0;
    size_t cost = 0;  // What the next sweep will have to visit.
    SweepListener* listener = nullptr;
  };

  void ReleaseOwned(MapId map);
  void StartCountingReferences();
  bool MarkSomePins();
  void TraceMap(MapId map, Collector& collector);

  // In lifetime_sweep.cc.
  void EndMarking(Collector& collector);
  void GiveVerdicts(Collector* collector);
  internal::Fate Decide(MapId map);
  void Spare(MapId map);
  void FinishSweep();
  bool SweepSome(Budget& budget);
  bool ReleaseDeadHolders(Budget& budget);
  bool SweepListeners(const Sweep& sweep, Budget& budget);
  bool FreeDeadMaps(const Sweep& sweep, Budget& budget);
  void TidyLiveMap(MapId map, const Sweep& sweep, Budget& budget);

  internal::Core& core_;
  SweepListener* listeners_ = nullptr;
  SweepInProgress sweep_;
  size_t purge_batch_;
  size_t pins_ = 0;
  uint32_t unsought_pins_end_ = 0;  // The collection has yet to look for pins below this id.
  bool counts_references_ = false;
  uint64_t sweep_count_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_LIFETIME_H_
