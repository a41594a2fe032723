#include "morphic/ic/miss.h"

#include <utility>

#include "morphic/ic/caches.h"
#include "morphic/ic/internal/records.h"
#include "morphic/runtime/internal/core.h"

namespace morphic {

using internal::Record;

void Miss::DependOn(Guard guard) {
  if (Record* record = EnsureRecord()) caches_->runtime_.guards().Watch(guard, *record);
}

void Miss::DependOnKey(MapId& holder, Key key) {
  if (Record* record = EnsureRecord()) caches_->runtime_.guards().WatchKey(holder, key, *record);
}

void Miss::DependOnValue(MapId& holder, Key key) {
  if (Record* record = EnsureRecord()) caches_->runtime_.guards().WatchValue(holder, key, *record);
}

void Miss::DependOnParent(MapId& holder) {
  if (Record* record = EnsureRecord()) caches_->runtime_.guards().WatchParent(holder, *record);
}

void Miss::DependOnIndices(MapId& holder) {
  if (Record* record = EnsureRecord()) caches_->runtime_.guards().WatchIndices(holder, *record);
}

void Miss::DependOnKeySet(MapId& holder) {
  if (Record* record = EnsureRecord()) caches_->runtime_.guards().WatchKeySet(holder, *record);
}

Answer Miss::Inherited(MapId& holder, Word holder_word, Slot slot, Word value) {
  if (IsOpen() && caches_->runtime_.guards().IsVolatile(holder, key_)) {
    DependOnKey(holder);
    return Answer::HolderSlot(holder_word, slot);
  }
  DependOnValue(holder);
  return Answer::Constant(value);
}

Handler Miss::Kept() {
  return IsOpen() ? caches_->verifier_.Find({access_, map_, key_}) : Handler();
}

void Miss::Finish(MapId map, Answer answer) {
  // Code that runs once does nothing else, so this case is kept short.
  const bool is_plain_field = answer.kind == HandlerKind::kField && record_ == nullptr &&
                              version_ == 0 && map == map_ && !IsKeyed();
  if (is_plain_field && IsOpen() && site_->last_miss() == MissReason::kEmpty &&
      site_->state() == SiteState::kUninitialised && !caches_->runtime_.notifier().has_observer()) {
    internal::SiteMachine::MakeMonomorphic(*site_, map,
                                           Handler(morphic_field_handler(answer.slot)));
    caches_ = nullptr;
  } else {
    FinishSlowly(map, answer);
  }
}

MORPHIC_NOINLINE void Miss::FinishSlowly(MapId map, Answer answer) {
  if (!IsOpen()) return;
  Caches& caches = *caches_;
  if (StillApplies(map, answer)) {
    if (MORPHIC_UNLIKELY(caches.mode_ == CacheMode::kVerify)) Verify(answer);
    if (const Handler handler = MakeHandler(answer); !handler.is_miss()) Install(caches, handler);
  }
  if (record_ != nullptr) caches.records_.Discard(*std::exchange(record_, nullptr));
  caches_ = nullptr;
  caches.runtime_.notifier().PostDetail(MissEnded{});
  caches.runtime_.notifier().DeliverEvents();
}

bool Miss::IsOpen() {
  if (caches_ != nullptr && caches_->runtime_.lifetime().sweep_count() != sweep_count_) {
    // A sweep frees the record, and may free the map's id. A collection may move the answer's word.
    caches_ = nullptr;
    record_ = nullptr;
  }
  return caches_ != nullptr;
}

Record* Miss::EnsureRecord() {
  if (!IsOpen()) return nullptr;
  if (record_ != nullptr) return record_;

  // Only a sweep finds out which records are garbage, so any may be. This miss has nothing yet that
  // a purge could take but its map.
  Lifetime& lifetime = caches_->runtime_.lifetime();
  if (MORPHIC_UNLIKELY(caches_->records_.made_since_sweep() >= lifetime.purge_batch())) {
    lifetime.Purge();
  }
  lifetime.PurgeIfDue();
  const bool has_map =
      sweep_count_ == lifetime.sweep_count() || caches_->runtime_.maps().IsLive(map_);
  sweep_count_ = lifetime.sweep_count();

  if (has_map) record_ = caches_->records_.New();
  // An answer with a guard missing must never be cached.
  if (record_ == nullptr) caches_ = nullptr;
  return record_;
}

bool Miss::StillApplies(MapId map, Answer answer) const {
  if (record_ != nullptr && !record_->holds()) return false;
  if (site_ != nullptr && site_->last_miss() == MissReason::kNone) return false;  // It was reset.
  internal::MapStore& store = caches_->runtime_.core().store;
  // It will be cached if a second object comes this way.
  if (answer.kind == HandlerKind::kAdd && store.IsLikelyOneOff(map)) return false;
  const internal::MapCell& now = store.Live(map);
  if (answer.kind == HandlerKind::kAdd) {
    MORPHIC_ASSERT(Writes(access_), "only a store can add");
    // An owned map has no parent, so no add handler starts from or leads to one.
    return map.number() == answer.word && now.parent == map_ && now.adds_key() &&
           now.last_property().key == key_;
  }
  return map == map_ && (version_ == 0 || now.owned->version == version_);
}

void Miss::Verify(Answer answer) const {
  const internal::Verifier::Question question = {access_, map_, key_};
  if (!internal::Verifier::Agrees(access_, caches_->verifier_.Find(question), answer) ||
      (IsKeyed() && !internal::Verifier::Agrees(
                        access_, caches_->stubs_.FindOwned(access_, map_, key_), answer))) {
    caches_->ReportVerifyFailure(site_, map_, key_);
  }
}

Handler Miss::MakeHandler(Answer answer) {
  if (answer.kind == HandlerKind::kMiss) return {};
  Caches& caches = *caches_;
  internal::Core& core = caches.runtime_.core();
  const bool is_field = answer.kind == HandlerKind::kField;

  if (version_ != 0) {
    const bool stores = is_field && Writes(access_);
    if (IsKeyed() || (stores && core.owned.IsValueWatched(map_, key_))) return {};
    if (!core.owned.RelyOn(map_, key_, stores)) return {};
    if (internal::OwnedMap& owned = *core.store[map_].owned; stores && owned.is_holder) {
      if (EnsureRecord() == nullptr) return {};
      core.graph.Link(owned.FindWatch(key_)->store_guard, *record_);
    }
  }

  const bool is_plain_field = is_field && record_ == nullptr;
  const bool carries_key =
      caches.mode_ == CacheMode::kVerify ||
      (site_ != nullptr && IsKeyed() && site_->state() != SiteState::kMegamorphic);
  if (is_plain_field && !carries_key) return Handler(morphic_field_handler(answer.slot));

  if (EnsureRecord() == nullptr) return {};
  record_->is_plain_field = is_plain_field;
  if (carries_key) caches.records_.DependOnKeyLife(*record_, key_);
  return caches.records_.Complete(*std::exchange(record_, nullptr), key_, answer);
}

void Miss::Install(Caches& caches, Handler handler) const {
  if (MORPHIC_UNLIKELY(caches.mode_ == CacheMode::kVerify)) {
    caches.verifier_.Keep({access_, map_, key_}, handler);
  } else if (site_ != nullptr) {
    caches.sites_.Install(*site_, map_, key_, handler);
  } else {
    caches.stubs_.Insert(caches.stubs_.EnsureTable(access_, key_), map_, handler);
  }
}

}  // namespace morphic
