#include "morphic/capi/observer.h"

#include <variant>

#include "morphic/capi/internal/bridge.h"

namespace morphic::capi {
namespace {

static_assert(Same(MORPHIC_SCOPE_KEY_SET, GuardScope::kKeySet));
static_assert(Same(MORPHIC_DICTIONARY, ElementsKind::kDictionary));

struct EventToC {
  morphic_event operator()(const MapCreated& event) const {
    return {MORPHIC_EVENT_MAP_CREATED,
            {.map_created = {event.map.number(), event.from.number(), event.owned}}};
  }
  morphic_event operator()(const SiteChanged& event) const {
    return {MORPHIC_EVENT_SITE_CHANGED,
            {.site_changed = {static_cast<const morphic_site*>(event.site),
                              static_cast<morphic_site_state>(event.from),
                              static_cast<morphic_site_state>(event.to),
                              static_cast<morphic_miss_reason>(event.reason), event.map.number(),
                              event.key.word()}}};
  }
  morphic_event operator()(const GuardFired& event) const {
    return {MORPHIC_EVENT_GUARD_FIRED,
            {.guard_fired = {static_cast<morphic_guard_scope>(event.scope), event.holder.number(),
                             event.key.word()}}};
  }
  morphic_event operator()(const ElementsKindChanged& event) const {
    return {MORPHIC_EVENT_ELEMENTS_KIND_CHANGED,
            {.elements_kind_changed = {event.array, static_cast<morphic_elements_kind>(event.from),
                                       static_cast<morphic_elements_kind>(event.to)}}};
  }
  morphic_event operator()(const HeapCollected& event) const {
    return {MORPHIC_EVENT_HEAP_COLLECTED, {.heap_collected = {event.full, event.old_bytes}}};
  }
  morphic_event operator()(const Collected& event) const {
    return {MORPHIC_EVENT_COLLECTED,
            {.collected = {event.full, event.maps_freed, event.maps_left}}};
  }
  morphic_event operator()(const VerifyFailed& event) const {
    return {MORPHIC_EVENT_VERIFY_FAILED,
            {.verify_failed = {static_cast<const morphic_site*>(event.site), event.map.number(),
                               event.key.word()}}};
  }
  morphic_event operator()(const HeapPaused& event) const {
    return {MORPHIC_EVENT_HEAP_PAUSED,
            {.heap_paused = {ToC(event.duration), ToC(event.on_full_collection), event.is_idle}}};
  }
};

}  // namespace
}  // namespace morphic::capi

void morphic_runtime::OnEvent(const morphic::Event& event) {
  const morphic_event converted = std::visit(morphic::capi::EventToC(), event);
  observer(observer_context, &converted);
}

void morphic_set_observer(morphic_runtime* runtime, morphic_observer* observer, void* context) {
  runtime->observer = observer;
  runtime->observer_context = context;
  runtime->runtime.set_observer(observer != nullptr ? runtime : nullptr);
}
