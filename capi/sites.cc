#include "morphic/capi/sites.h"

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <utility>

#include "morphic/capi/internal/bridge.h"
#include "morphic/ic/call_site.h"

namespace morphic::capi {
namespace {

static_assert(Same(MORPHIC_STORE, Access::kStore) && Same(MORPHIC_METHOD, Access::kMethod) &&
              Same(MORPHIC_CALL, Access::kCall) && Same(MORPHIC_HOST_LOAD(7), kHostLoad<7>) &&
              Same(MORPHIC_HOST_STORE(7), kHostStore<7>));
static_assert(MORPHIC_NO_KEY == kNoKey.word());
static_assert(Same(MORPHIC_SITE_MEGAMORPHIC, SiteState::kMegamorphic));
// With no destructor to skip, a miss can be abandoned.
static_assert(sizeof(Miss) <= sizeof(morphic_miss) && alignof(Miss) <= alignof(morphic_miss) &&
              std::is_trivially_destructible_v<Miss>);

Miss& MissIn(morphic_miss* miss) { return *std::launder(reinterpret_cast<Miss*>(miss)); }

Access AccessOf(morphic_access access) {
  MORPHIC_ASSERT(access < kAccessCount, "not a kind of access");
  return static_cast<Access>(access);
}

}  // namespace

extern "C" {

morphic_error morphic_new_sites(morphic_runtime* runtime, size_t count, morphic_site** sites) {
  return Give(runtime->caches.NewSites(count), sites,
              [](SiteBlock block) { return std::move(block).Release(); });
}

void morphic_free_sites(morphic_site* sites) {
  if (sites != nullptr) SiteBlock::Adopt(sites);
}

morphic_handler morphic_find_by_key(const morphic_runtime* runtime, morphic_access access,
                                    morphic_map map, morphic_key key) {
  return runtime->caches.Find(AccessOf(access), MapId(map), Key(key)).bits();
}

void morphic_begin_miss(morphic_runtime* runtime, morphic_miss* miss, morphic_site* site,
                        morphic_access access, morphic_map map, morphic_key key) {
  new (miss) Miss(site != nullptr ? runtime->caches.BeginNamedMiss(SiteOf(site), AccessOf(access),
                                                                   MapId(map), Key(key))
                                  : Miss());
}

void morphic_begin_keyed_miss(morphic_runtime* runtime, morphic_miss* miss, morphic_site* site,
                              morphic_access access, morphic_map map, morphic_key key) {
  Caches& caches = runtime->caches;
  new (miss) Miss(site != nullptr
                      ? caches.BeginKeyedMiss(SiteOf(site), AccessOf(access), MapId(map), Key(key))
                      : caches.BeginMiss(AccessOf(access), MapId(map), Key(key)));
}

void morphic_depend_on(morphic_miss* miss, morphic_guard guard) {
  MissIn(miss).DependOn(std::bit_cast<Guard>(guard));
}

void morphic_depend_on_key(morphic_miss* miss, morphic_map* holder, morphic_key key) {
  MissIn(miss).DependOnKey(FieldOf(holder), Key(key));
}

void morphic_depend_on_value(morphic_miss* miss, morphic_map* holder, morphic_key key) {
  MissIn(miss).DependOnValue(FieldOf(holder), Key(key));
}

void morphic_depend_on_parent(morphic_miss* miss, morphic_map* holder) {
  MissIn(miss).DependOnParent(FieldOf(holder));
}

void morphic_depend_on_indices(morphic_miss* miss, morphic_map* holder) {
  MissIn(miss).DependOnIndices(FieldOf(holder));
}

void morphic_depend_on_key_set(morphic_miss* miss, morphic_map* holder) {
  MissIn(miss).DependOnKeySet(FieldOf(holder));
}

morphic_answer morphic_answer_inherited(morphic_miss* miss, morphic_map* holder,
                                        morphic_word holder_word, uint32_t slot,
                                        morphic_word value) {
  const Answer answer = MissIn(miss).Inherited(FieldOf(holder), holder_word, Slot(slot), value);
  return {static_cast<uint32_t>(answer.kind), answer.slot, answer.word};
}

morphic_handler morphic_kept_handler(morphic_miss* miss) { return MissIn(miss).Kept().bits(); }

void morphic_remember(morphic_miss* miss, morphic_map map, morphic_answer answer) {
  MORPHIC_ASSERT(answer.kind <= UINT8_MAX, "not a kind of handler");
  MissIn(miss).Remember(MapId(map),
                        {static_cast<HandlerKind>(answer.kind), Slot(answer.slot), answer.word});
}

void morphic_note_call(morphic_runtime* runtime, morphic_site* site, morphic_map target) {
  NoteCall(runtime->caches, SiteOf<CallSite>(site), Root(MapId(target)));
}

void morphic_safe_point(morphic_runtime* runtime) { runtime->caches.SafePoint(); }

void morphic_set_recovery(morphic_runtime* runtime, bool enabled) {
  runtime->caches.set_recovery(enabled);
}

void morphic_reset_site(morphic_runtime* runtime, morphic_site* site) {
  runtime->caches.Reset(SiteOf(site));
}

morphic_site_info morphic_inspect_site(const morphic_site* site) {
  const Site& inspected = SiteOf(site);
  morphic_site_info info = {};
  info.state = static_cast<morphic_site_state>(inspected.state());
  info.last_miss = static_cast<morphic_miss_reason>(inspected.last_miss());
  info.map_count = inspected.map_count();
  for (size_t i = 0; i < info.map_count; ++i) {
    info.maps[i] = inspected.map(i).number();
    info.handlers[i] = inspected.handler(i).bits();
  }
  return info;
}

const char* morphic_site_state_name(morphic_site_state state) {
  return NameOf(static_cast<SiteState>(state));
}

void morphic_for_each_site(morphic_runtime* runtime,
                           void (*visit)(void* context, morphic_site* site), void* context) {
  runtime->caches.ForEachSite([&](Site& site) { visit(context, &site.raw()); });
}

}  // extern "C"
}  // namespace morphic::capi
