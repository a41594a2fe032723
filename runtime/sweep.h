// How the caches, or any weak table of the host's, learn what has died.

#ifndef MORPHIC_RUNTIME_SWEEP_H_
#define MORPHIC_RUNTIME_SWEEP_H_

#include <cstddef>
#include <optional>

#include "morphic/runtime/budget.h"
#include "morphic/runtime/collector.h"
#include "morphic/runtime/internal/map_store.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/word.h"

namespace morphic {

// The verdicts of a full collection, or of a purge, in which only what was released has died.
class Sweep {
 public:
  bool is_full() const { return collector_ != nullptr; }

  bool IsLive(MapId map) const {
    // The mark is asked for the sake of PrepareSweep, before which nothing is doomed.
    return store_.IsLive(map) && (!is_full() || !store_.is_collecting() || store_.IsMarked(map));
  }
  bool IsLive(Key key) const {
    return !store_.IsReleased(key) && (!is_full() || collector_->IsKeyLive(key));
  }
  // Ask once per stored word, since a moving collector updates it.
  bool IsLive(Word& word, WordUse use) const {
    return !is_full() || collector_->IsWordLive(word, use);
  }

 private:
  friend class Lifetime;
  Sweep(const internal::MapStore& store, Collector* collector)
      : store_(store), collector_(collector) {}

  const internal::MapStore& store_;
  Collector* collector_;
};

// These run in mid-change: they may read maps and change the listener's own tables, and no more.
//
// A listener must forget every dead id before its sweep ends, because ids are used again
// afterwards. A small table does it all in OnSweep. A large one may take slices, between which the
// program runs: it must then give out nothing that is dead.
class SweepListener {
 public:
  virtual ~SweepListener() = default;

  // Called once, when the verdicts are final. Returns about how many entries are left, by which the
  // library paces its purges.
  virtual size_t OnSweep(const Sweep& sweep) = 0;
  // Called after that until it is done, and then returns the entries that OnSweep did not count.
  virtual std::optional<size_t> ContinueSweep(const Sweep& /*sweep*/, Budget& /*budget*/) {
    return 0;
  }
  // Before a sweep in slices, while marking is all but done: drops what a hit could give out with
  // no check. What seems dead here may yet live. Called until it returns true.
  virtual bool PrepareSweep(const Sweep& /*sweep*/, Budget& /*budget*/) { return true; }
  // The collection was given up, so the next PrepareSweep starts from the beginning.
  virtual void OnCollectionCancelled() {}

  virtual void OnKeyReleased(Key /*key*/) {}
  virtual void VisitNewWords(NewWordVisitor& /*visitor*/) {}
  // Gives back spare memory. No sweep is in progress.
  virtual void Trim() {}

 private:
  friend class Lifetime;
  SweepListener* next_ = nullptr;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_SWEEP_H_
