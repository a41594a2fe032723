#include "morphic/ic/caches.h"

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>

#include "morphic/runtime/internal/core.h"

namespace morphic {
namespace {

// Safe points between looks for idle tables. A look visits every table, and a table that is freed
// too soon must be learnt again.
constexpr uint64_t kIdlePeriod = 256;

MissReason ReasonFor(Handler found) {
  if (found.bits() == morphic_miss_handler()) return MissReason::kNewMap;
  return found.is_miss() ? MissReason::kStale : MissReason::kDeclined;
}

void SetKind(Site& site, Access access, bool keyed) {
  morphic_site& raw = site.raw();
  MORPHIC_ASSERT(site.last_miss() == MissReason::kNone ||
                     (raw.access == static_cast<uint8_t>(access) && (raw.keyed != 0) == keyed),
                 "a site is used as two kinds");
  raw.access = static_cast<uint8_t>(access);
  raw.keyed = keyed ? 1 : 0;
}

}  // namespace

Caches::Caches(Runtime& runtime, const CacheOptions& options)
    : runtime_(runtime),
      mode_(options.mode),
      stubs_(runtime.core(), options.max_stub_cache_bytes, mode_ == CacheMode::kOn),
      records_(runtime.core(), stubs_.record_handlers),
      sites_(runtime.core(), stubs_),
      verifier_(runtime.memory()) {
  runtime_.lifetime().AddListener(*this);
}

Caches::~Caches() { runtime_.lifetime().RemoveListener(*this); }

Result<SiteBlock> Caches::NewSites(size_t count) {
  internal::BlockHeader* header = sites_.NewBlock(count);
  if (header == nullptr) return Error::kOutOfMemory;
  return SiteBlock(header);
}

void Caches::DependLike(Handler handler, Dependent& assumption) {
  internal::GuardGraph& graph = runtime_.core().graph;
  if (handler.is_miss()) {
    graph.Invalidate(assumption);
  } else if (morphic_has_record(handler.bits()) != 0) {
    graph.LinkLike(internal::Record::Of(handler), assumption);
  }
}

void Caches::SafePoint() {
  ++safe_points_;
  if (recovery_) sites_.Retry(safe_points_);
  if (safe_points_ % kIdlePeriod == 0) stubs_.DropIdle();
  runtime_.notifier().Deliver();
}

void Caches::Reset(Site& site) {
  sites_.Reset(site);
  runtime_.notifier().DeliverEvents();
}

CacheStats Caches::stats() const {
  return {.misses = std::accumulate(misses_.begin(), misses_.end(), uint64_t{0}),
          .misses_by_reason = misses_,
          .verify_failures = verify_failures_,
          .sites = sites_.site_count(),
          .records = records_.size(),
          .stub_tables = stubs_.table_count(),
          .site_bytes = sites_.bytes_held(),
          .record_bytes = records_.bytes_held() + verifier_.bytes_held(),
          .stub_cache_bytes = stubs_.bytes_held()};
}

Miss Caches::BeginNamedMiss(Site& site, Access access, MapId map, Key key) {
  if (site.state() != SiteState::kUninitialised || mode_ != CacheMode::kOn ||
      runtime_.maps().IsOwned(map) || runtime_.notifier().has_recorder()) {
    return Begin(&site, access, /*keyed=*/false, map, key);
  }
  SetKind(site, access, /*keyed=*/false);
  Count(&site, MissReason::kEmpty);
  return {*this, &site, access, map, key, 0, runtime_.lifetime().sweep_count()};
}

MORPHIC_NOINLINE Miss Caches::Begin(Site* site, Access access, bool keyed, MapId map, Key key) {
  MORPHIC_ASSERT(keyed || site != nullptr, "only a keyed miss can do without a site");
  const internal::MapCell& cell = runtime_.core().store.Live(map);
  const bool is_owned = cell.kind == internal::MapKind::kOwned;
  if (site != nullptr) SetKind(*site, access, keyed);
  const MissReason reason = ReasonForMiss(site, access, map, key);
  runtime_.notifier().Tell(
      MissBegan{site, key, map, reason, site != nullptr && site->last_miss() == MissReason::kNone});
  Count(site, reason);

  if (MORPHIC_UNLIKELY(mode_ != CacheMode::kOn)) {
    if (mode_ == CacheMode::kOff) return LearnNothing();
    if (!keyed && !sites_.CheckKey(*site, key)) ReportVerifyFailure(site, map, key);
  } else if (keyed && is_owned) {
    // A dictionary's keys come and go, and caching each would cost more than it saves.
    if (site != nullptr) sites_.MakeMegamorphic(*site, map, key);
    return LearnNothing();
  } else if (reason == MissReason::kNewKey &&
             (site == nullptr || site->state() == SiteState::kMegamorphic) &&
             !stubs_.HasRecurred(access, key)) {
    return LearnNothing();
  }
  return {*this,
          site,
          access,
          map,
          key,
          is_owned ? cell.owned->version : 0,
          runtime_.lifetime().sweep_count()};
}

Miss Caches::LearnNothing() {
  runtime_.notifier().PostDetail(MissEnded{});
  runtime_.notifier().DeliverEvents();
  return {};
}

MissReason Caches::ReasonForMiss(const Site* site, Access access, MapId map, Key key) const {
  if (MORPHIC_UNLIKELY(mode_ != CacheMode::kOn)) return MissReason::kDisabled;
  if (site != nullptr && site->raw().keyed == 0) {
    if (site->state() == SiteState::kUninitialised) return MissReason::kEmpty;
    return ReasonFor(Handler(morphic_site_find(&site->raw(), map.number())));
  }

  if (runtime_.maps().IsOwned(map)) return MissReason::kOwnedMap;
  if (site == nullptr || site->state() == SiteState::kMegamorphic) {
    const internal::StubTable* table = stubs_.FindTable(access, key);
    if (table == nullptr) return MissReason::kNewKey;
    return ReasonFor(Handler(morphic_stub_table_find(table, map.number())));
  }
  if (site->state() == SiteState::kUninitialised) return MissReason::kEmpty;
  if (internal::Record::Of(site->handler(0)).key != key.word()) return MissReason::kNewKey;
  return ReasonFor(Handler(morphic_site_find(&site->raw(), map.number())));
}

void Caches::Count(Site* site, MissReason reason) {
  ++misses_[static_cast<size_t>(reason)];
  if (site != nullptr) site->raw().last_miss = static_cast<uint8_t>(reason);
}

void Caches::ReportVerifyFailure(const Site* site, MapId map, Key key) {
  ++verify_failures_;
  runtime_.notifier().Post(VerifyFailed{site, map, key});
}

size_t Caches::OnSweep(const Sweep& sweep) {
  records_.BeginSweep(sweep);
  sites_.BeginSweep();
  stubs_.BeginSweep();
  are_stubs_swept_ = false;
  return verifier_.DropDead(sweep, records_);
}

// Entries move from sites to the stub cache and never back, so in this order none escapes.
std::optional<size_t> Caches::ContinueSweep(const Sweep& sweep, Budget& budget) {
  if (!sites_.DropDead(sweep, records_, budget)) return std::nullopt;
  are_stubs_swept_ = are_stubs_swept_ || stubs_.DropDead(sweep, records_, budget);
  if (!are_stubs_swept_ || !records_.FreeUnkept(budget)) return std::nullopt;
  return sites_.site_count() + stubs_.entries_kept() + records_.capacity();
}

void Caches::Trim() {
  stubs_.Trim();
  records_.Trim();
}

void Caches::OnKeyReleased(Key key) {
  stubs_.OnKeyReleased(key);
  records_.OnKeyReleased(key);
}

}  // namespace morphic
