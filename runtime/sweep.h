// How the caches, or any weak table of the host's, learn what has died.

#ifndef MORPHIC_RUNTIME_SWEEP_H_
#define MORPHIC_RUNTIME_SWEEP_H_

#include <cstddef>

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
    return store_[map].fate == internal::Fate::kLives && store_.IsLive(map);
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
class SweepListener {
 public:
  virtual ~SweepListener() = default;

  // Must forget every dead id, because ids are used again afterwards. Returns about how many
  // entries are left, by which the library paces its purges.
  virtual size_t OnSweep(const Sweep& sweep) = 0;
  virtual void OnKeyReleased(Key /*key*/) {}
  virtual void VisitNewWords(NewWordVisitor& /*visitor*/) {}

 private:
  friend class Lifetime;
  SweepListener* next_ = nullptr;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_SWEEP_H_
