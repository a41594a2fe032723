#include <algorithm>
#include <chrono>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "morphic/trace/internal/listener.h"

namespace morphic::trace::internal {
namespace {

// A miss that seems to take longer was interrupted by another process.
constexpr Duration kLongestMiss = std::chrono::microseconds(100);

// The key of an `instanceof` is a prototype, for instance.
bool HasName(Access access, Key key) {
  return key != kNoKey && (access < Access::kInstanceOf || access > Access::kCall);
}

Access AccessOf(const Site& site) { return static_cast<Access>(site.raw().access); }

void AddStep(SiteRow& site, const SiteRow::Step& step) {
  site.state = step.to;
  site.worst_state = std::max(site.worst_state, step.to);
  if (site.history.size() < SiteRow::kMaxSteps) {
    site.history.push_back(step);
  } else {
    ++site.later_steps;
  }
}

}  // namespace

SiteRow* Listener::RowFor(const Site& site, const MissBegan& miss) {
  // Nothing says when a site is freed, so its entry goes when there are many.
  if (sites_by_address_.size() / 2 > options_.max_rows) sites_by_address_.clear();
  const auto [entry, is_new] = sites_by_address_.try_emplace(&site);
  if (!is_new && !miss.is_first && entry->second != nullptr) return entry->second;

  miss_->place = host_.PlaceOfSite(site);
  if (!miss_->place) return entry->second = nullptr;
  const Access access = AccessOf(site);
  const bool is_named = !miss_->is_keyed && HasName(access, miss.key);
  const Name key = is_named ? record_.Intern(host_.NameOfKey(miss.key)) : Name();
  return entry->second =
             record_.sites.FindOrAdd({miss_->place, static_cast<uint32_t>(access), key.data()},
                                     {miss_->place, access, miss_->is_keyed, key});
}

void Listener::On(const MissBegan& miss) {
  CloseMiss();
  ++record_.misses;
  // Without a site, it is the stub cache that missed, which acts as a megamorphic one.
  const auto* site = static_cast<const Site*>(miss.site);
  const SiteState state = site != nullptr ? site->state() : SiteState::kMegamorphic;
  OpenMiss& open = miss_.emplace(
      OpenMiss{.site = site,
               .step = {sampler_.Now(), state, state, miss.reason, RowFor(miss.map), {}},
               .stores = site != nullptr && Writes(AccessOf(*site)),
               .is_keyed = site == nullptr || site->raw().keyed != 0});
  const bool has_name = site != nullptr && HasName(AccessOf(*site), miss.key);

  SiteRow* row = open.row = site != nullptr ? RowFor(*site, miss) : nullptr;
  if (row != nullptr) {
    open.place = row->place;
    ++row->misses;
    row->has_more_maps |=
        open.step.map == nullptr || !AddOnce(row->maps, open.step.map, SiteRow::kMaxMaps);
    row->has_several_keys |= miss.reason == MissReason::kNewKey;
    const bool is_stale = miss.reason == MissReason::kStale;
    const bool needs_name =
        open.is_keyed && has_name && (is_stale || row->history.size() < SiteRow::kMaxSteps);
    open.step.key = needs_name ? record_.Intern(host_.NameOfKey(miss.key)) : row->key;
    if (is_stale) {
      auto found = changes_by_key_.find(open.step.key.data());
      if (found == changes_by_key_.end()) found = changes_by_key_.find(nullptr);
      if (found != changes_by_key_.end()) open.change = found->second;
    }
  }
  if (!Wants(Topic::kCaches)) return;
  open.access = site == nullptr ? "stub cache"
                                : absl::StrCat(open.is_keyed && has_name ? "keyed " : "",
                                               NameOf(AccessOf(*site)));
  if (has_name) absl::StrAppend(&open.access, " ", Printable(host_.NameOfKey(miss.key)));
  open.map = Describe(miss.map);
}

void Listener::On(const SiteChanged& change) {
  if (miss_ && miss_->site == change.site && change.reason != MissReason::kNone) {
    miss_->step.to = change.to;
    return;
  }
  const auto found = sites_by_address_.find(change.site);
  if (found == sites_by_address_.end() || found->second == nullptr) return;
  SiteRow& row = *found->second;
  AddStep(row, {sampler_.Now(), change.from, change.to, change.reason, nullptr, {}});
  Emit(Topic::kCaches, row.place, [&] {
    return absl::StrCat(NameOf(row.access), row.key.empty() ? "" : " ", row.key, ": ",
                        NameOf(change.from), " -> ", NameOf(change.to), " (", NameOf(change.reason),
                        ")");
  });
}

void Listener::On(const MissEnded& /*end*/) {
  if (!miss_) return;
  const Duration time = std::min(miss_->time, kLongestMiss);
  if (miss_->row != nullptr) miss_->row->miss_time += time;
  // Reads and stores of a global variable go stale too, but that is expected to change.
  if (ChangeRow* change = miss_->change;
      change != nullptr && !miss_->stores && miss_->row->access != Access::kGlobal) {
    ++change->stale_misses;
    change->miss_time += time;
    AddOnce(change->places, miss_->place, kMaxAffectedPlaces);
  }
  CloseMiss();
}

void Listener::CloseMiss() {
  if (!miss_) return;
  const SiteRow::Step& step = miss_->step;
  if (miss_->row != nullptr) AddStep(*miss_->row, step);
  Emit(Topic::kCaches, miss_->place ? miss_->place : Here(), [&] {
    return absl::StrCat(miss_->access, ": ", NameOf(step.from), " -> ", NameOf(step.to), " (",
                        NameOf(step.reason), ") on ", miss_->map);
  });
  latest_miss_ = step;
  if (!miss_->has_broken_guard) latest_change_ = miss_->change;
  miss_.reset();
}

void Listener::On(const GuardBroken& guard) {
  const bool has_key = guard.scope >= GuardScope::kKey && guard.scope <= GuardScope::kStore;
  const Name key = has_key ? record_.Intern(host_.NameOfKey(guard.key)) : Name();
  const Place place = Here();
  // That one is fired by a read, which starts to rely on a value.
  if (guard.scope == GuardScope::kStore) {
    changes_by_key_[key.data()] = nullptr;
    return;
  }
  ChangeRow* change =
      record_.changes.FindOrAdd({.place = place, .first = key.data()}, {place, guard.scope, key});
  if (change != nullptr) ++change->count;
  latest_change_ = changes_by_key_[key.data()] = change;
  if (miss_) miss_->has_broken_guard = true;
}

std::string Listener::LatestCause() const {
  if (latest_change_ != nullptr) {
    return absl::StrCat(latest_change_->Describe(), " at ",
                        record_.Describe(latest_change_->place));
  }
  if (!latest_miss_ || latest_miss_->map == nullptr) return "its feedback changed";
  const MapRow& map = *latest_miss_->map;
  return absl::StrCat("its site met map #", map.id.number(),
                      map.origin ? ", built at " + record_.Describe(map.origin) : "");
}

}  // namespace morphic::trace::internal
