#ifndef MORPHIC_IC_CACHES_H_
#define MORPHIC_IC_CACHES_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "absl/functional/function_ref.h"
#include "morphic/ic/access.h"
#include "morphic/ic/handler.h"
#include "morphic/ic/internal/records.h"
#include "morphic/ic/internal/site_machine.h"
#include "morphic/ic/internal/stub_cache.h"
#include "morphic/ic/internal/verifier.h"
#include "morphic/ic/miss.h"
#include "morphic/ic/site.h"
#include "morphic/ic/site_block.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/events.h"
#include "morphic/runtime/runtime.h"
#include "morphic/runtime/sweep.h"

namespace morphic {

enum class CacheMode : uint8_t {
  kOn,
  // Every access misses, and nothing is kept. A correct host gives the same results.
  kOff,
  // Every access misses, and the host's answer is compared with the one that a cache would have
  // given. A difference is counted in CacheStats and reported to the observer.
  kVerify,
};

struct CacheOptions {
  CacheMode mode = CacheMode::kOn;
  // Room for about a million pairs of map and key. Past it, a key's new maps evict its old ones.
  size_t max_stub_cache_bytes = size_t{32} << 20;
};

struct CacheStats {
  uint64_t misses_for(MissReason reason) const {
    return misses_by_reason[static_cast<size_t>(reason)];
  }

  uint64_t misses = 0;
  std::array<uint64_t, kMissReasonCount> misses_by_reason = {};
  uint64_t verify_failures = 0;

  size_t sites = 0;
  size_t records = 0;
  size_t stub_tables = 0;

  size_t site_bytes = 0;
  size_t record_bytes = 0;
  size_t stub_cache_bytes = 0;
};

// The inline caches of one VM. It must be destroyed before its runtime.
//
//   Runtime runtime;
//   Caches caches(runtime);
//   SiteBlock sites = caches.NewSites(function.site_count).value();
class Caches final : private SweepListener {
 public:
  explicit Caches(Runtime& runtime, const CacheOptions& options = {});
  Caches(const Caches&) = delete;
  Caches& operator=(const Caches&) = delete;
  ~Caches() override;

  Runtime& runtime() const { return runtime_; }
  CacheMode mode() const { return mode_; }

  Result<SiteBlock> NewSites(size_t count);

  // Call when a site's handler is not one that the host can use, before resolving the access.
  template <Access kKind>
  Miss BeginMiss(NamedSite<kKind>& site, MapId map, Key key) {
    return BeginNamedMiss(site, kKind, map, key);
  }
  template <Access kKind>
  Miss BeginMiss(KeyedSite<kKind>& site, MapId map, Key key) {
    return BeginKeyedMiss(site, kKind, map, key);
  }
  // The same, for a site whose kind is known only at run time.
  Miss BeginNamedMiss(Site& site, Access access, MapId map, Key key);
  Miss BeginKeyedMiss(Site& site, Access access, MapId map, Key key) {
    return Begin(&site, access, /*keyed=*/true, map, key);
  }

  // The stub cache without a site, for the host's native code. It acts as a megamorphic keyed site.
  Handler Find(Access access, MapId map, Key key) const {
    return Handler(
        morphic_stub_cache_find(&stubs_, static_cast<unsigned>(access), map.number(), key.word()));
  }
  Miss BeginMiss(Access access, MapId map, Key key) {
    return Begin(nullptr, access, /*keyed=*/true, map, key);
  }

  // Returns the site's handler for the map, and makes compiled code depend on all that it does. The
  // code must also check the map, and pin it.
  template <Access kKind>
  Handler Assume(const NamedSite<kKind>& site, MapId map, Dependent& assumption) {
    const Handler handler = site.Find(map);
    DependLike(handler, assumption);
    return handler;
  }

  // Call now and then, such as at each collection or each millisecond, when no Handler is held.
  // Megamorphic sites get another chance, and idle tables of the stub cache are freed.
  void SafePoint();
  // With recovery off, a megamorphic site stays so.
  void set_recovery(bool enabled) { recovery_ = enabled; }

  // Makes the site as new. The stub cache keeps what it has learnt.
  void Reset(Site& site);

  void ForEachSite(absl::FunctionRef<void(Site&)> visit) const { sites_.ForEachSite(visit); }
  CacheStats stats() const;

 private:
  friend class Miss;

  Miss Begin(Site* site, Access access, bool keyed, MapId map, Key key);
  Miss LearnNothing();
  MissReason ReasonForMiss(const Site* site, Access access, MapId map, Key key) const;
  void DependLike(Handler handler, Dependent& assumption);
  void Count(Site* site, MissReason reason);
  void ReportVerifyFailure(const Site* site, MapId map, Key key);

  bool PrepareSweep(const Sweep& sweep, Budget& budget) override {
    return records_.PrepareSweep(sweep, budget);
  }
  void OnCollectionCancelled() override { records_.ForgetPreparation(); }
  size_t OnSweep(const Sweep& sweep) override;
  std::optional<size_t> ContinueSweep(const Sweep& sweep, Budget& budget) override;
  void Trim() override;
  void OnKeyReleased(Key key) override;
  void VisitNewWords(NewWordVisitor& visitor) override { records_.VisitNewWords(visitor); }

  Runtime& runtime_;
  CacheMode mode_;
  bool recovery_ = true;
  bool are_stubs_swept_ = false;
  uint64_t safe_points_ = 0;
  uint64_t verify_failures_ = 0;
  std::array<uint64_t, kMissReasonCount> misses_ = {};
  internal::StubCache stubs_;
  internal::Records records_;
  internal::SiteMachine sites_;
  internal::Verifier verifier_;
};

}  // namespace morphic

#endif  // MORPHIC_IC_CACHES_H_
