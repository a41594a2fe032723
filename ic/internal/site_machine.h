// The state machine that all kinds of site share, and the list of their blocks.

#ifndef MORPHIC_IC_INTERNAL_SITE_MACHINE_H_
#define MORPHIC_IC_INTERNAL_SITE_MACHINE_H_

#include <cstddef>
#include <cstdint>

#include "absl/functional/function_ref.h"
#include "morphic/ic/handler.h"
#include "morphic/ic/internal/block_header.h"
#include "morphic/ic/internal/records.h"
#include "morphic/ic/internal/retry_schedule.h"
#include "morphic/ic/internal/stub_cache.h"
#include "morphic/ic/site.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/events.h"
#include "morphic/runtime/internal/core.h"
#include "morphic/runtime/sweep.h"

namespace morphic::internal {

// At the memory limit a site stays as it is, and goes on missing.
class SiteMachine {
 public:
  SiteMachine(Core& core, StubCache& stubs);
  ~SiteMachine();

  size_t bytes_held() const { return account_.bytes_held(); }
  size_t site_count() const { return site_count_; }

  // Returns null at the memory limit.
  BlockHeader* NewBlock(size_t size);
  void FreeBlock(BlockHeader& block);
  void ForEachSite(absl::FunctionRef<void(Site&)> visit) const;

  // Makes `handler` the site's answer for the map and key, on which it last missed.
  void Install(Site& site, MapId map, Key key, Handler handler);
  // Needs a site that points to nothing. Tells no observer.
  static void MakeMonomorphic(Site& site, MapId map, Handler handler) {
    site.raw().map = map.number();
    site.raw().word = static_cast<uintptr_t>(handler.bits());
  }
  void MakeMegamorphic(Site& site, MapId map, Key key);

  // For verify mode: whether the named site has had no other key before.
  bool CheckKey(const Site& site, Key key);

  void Reset(Site& site);
  // Empties the megamorphic sites whose turn it is at this safe point.
  void Retry(uint64_t safe_point);
  void BeginSweep() { unswept_ = blocks_; }
  // Returns whether it is done.
  bool DropDead(const Sweep& sweep, Records& records, Budget& budget);

 private:
  // The maps and handlers of a site that is not megamorphic.
  struct Entries {
    Entries() = default;
    explicit Entries(const Site& site);
    void Append(MapId map, Handler handler);
    template <typename Predicate>
    void RemoveIf(Predicate is_unwanted);

    morphic_polymorphic values = {};
    size_t count = 0;
  };

  void DropDead(Site& site, const Sweep& sweep, Records& records);
  // Fails if there is no place.
  bool InstallInSite(Site& site, MapId map, Key key, Handler handler);
  void InstallInStubCache(Site& site, MapId map, Key key, Handler handler);
  void Write(Site& site, const Entries& entries, SiteChanged cause);
  // Frees what the site points to. The site is then invalid until it is written.
  void Detach(Site& site);
  void Empty(Site& site) { Write(site, Entries(), {}); }

  Core& core_;
  StubCache& stubs_;
  Account account_;
  RetrySchedule retries_;
  HashMap<const Site*, Key> checked_keys_;
  BlockHeader* blocks_ = nullptr;   // The newest first.
  BlockHeader* unswept_ = nullptr;  // Where the sweep in progress goes on.
  size_t site_count_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_IC_INTERNAL_SITE_MACHINE_H_
