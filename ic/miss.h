// The host resolves a miss by its own language's rules; the library remembers the answer.
//
//   Miss miss = caches.BeginMiss(site, object.map, key);
//   if (auto own = maps.Find(object.map, key)) {
//     miss.Remember(object.map, Answer::Field(own->slot));
//     return object.values[own->slot];
//   }
//   for (Object* holder = Parent(object); holder != nullptr; holder = Parent(*holder)) {
//     if (auto found = maps.Find(holder->map, key)) {
//       const Value value = holder->values[found->slot];
//       miss.Remember(object.map, miss.Inherited(holder->map, WordOf(holder), found->slot, value));
//       return value;
//     }
//     miss.DependOnKey(holder->map);
//     miss.DependOnParent(holder->map);
//   }
//   miss.Remember(object.map, Answer::Absent());
//
// Name each thing that the answer depends on, other than the receiver's map, before running any
// host code such as a getter. Remember does nothing if any of them, or the map, has changed since.

#ifndef MORPHIC_IC_MISS_H_
#define MORPHIC_IC_MISS_H_

#include <cstdint>

#include "morphic/ic/access.h"
#include "morphic/ic/answer.h"
#include "morphic/ic/site.h"
#include "morphic/runtime/guard.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/property.h"
#include "morphic/runtime/word.h"

namespace morphic {
namespace internal {
struct Record;
}

class Caches;

// A miss in progress. It cannot fail: at a limit, the answer is not cached. Misses may nest, and
// one may be abandoned, also by longjmp. It pins nothing; instead a purge or any collection ends
// it. The site's block must live until Remember.
class [[nodiscard]] Miss {
 public:
  // A miss that remembers nothing, so that one function can resolve cached and uncached accesses.
  Miss() = default;
  Miss(const Miss&) = delete;
  Miss& operator=(const Miss&) = delete;

  // Each of these mirrors a Watch function of Guards. `holder` is the object's own id field. Those
  // without a key mean the key that missed.
  void DependOn(Guard guard);
  void DependOnKey(MapId& holder) { DependOnKey(holder, key_); }
  void DependOnKey(MapId& holder, Key key);
  void DependOnValue(MapId& holder) { DependOnValue(holder, key_); }
  void DependOnValue(MapId& holder, Key key);
  void DependOnParent(MapId& holder);
  void DependOnIndices(MapId& holder);
  void DependOnKeySet(MapId& holder);

  // The answer for a value found in a holder, with its dependency: a constant, or the holder's slot
  // if the value keeps being overwritten.
  Answer Inherited(MapId& holder, Word holder_word, Slot slot, Word value);

  // In verify mode, the handler that a hit would have given; otherwise a miss. Words are compared
  // by identity, so a host that makes a new word for each answer looks here for an equal one.
  Handler Kept();

  // `map` is the receiver's map now. Ends the miss.
  void Remember(MapId map, Answer answer) {
    if (caches_ != nullptr) Finish(map, answer);
  }

 private:
  friend class Caches;

  Miss(Caches& caches, Site* site, Access access, MapId map, Key key, uint64_t version,
       uint64_t sweep_count)
      : caches_(&caches),
        site_(site),
        key_(key),
        version_(version),
        sweep_count_(sweep_count),
        map_(map),
        access_(access) {}

  void Finish(MapId map, Answer answer);
  // The record that gathers the guards; null if the miss has ended or cannot be cached.
  internal::Record* EnsureRecord();
  bool IsOpen();
  bool IsKeyed() const { return site_ == nullptr || site_->raw().keyed != 0; }
  void FinishSlowly(MapId map, Answer answer);
  bool StillApplies(MapId map, Answer answer) const;
  void Verify(Answer answer) const;
  Handler MakeHandler(Answer answer);
  void Install(Caches& caches, Handler handler) const;

  Caches* caches_ = nullptr;  // Null once it has ended.
  Site* site_ = nullptr;
  internal::Record* record_ = nullptr;
  Key key_;
  uint64_t version_ = 0;  // Of an owned map; 0 for a shared one.
  uint64_t sweep_count_ = 0;
  MapId map_;
  Access access_ = Access::kLoad;
};

}  // namespace morphic

#endif  // MORPHIC_IC_MISS_H_
