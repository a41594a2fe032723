#include "morphic/capi/guards.h"

#include <bit>
#include <utility>

#include "morphic/capi/internal/bridge.h"
#include "morphic/ic/load_site.h"
#include "morphic/runtime/assumption.h"

struct morphic_assumption final : morphic::Assumption {
  morphic_assumption(morphic_runtime& its_owner, void (*callback)(void*), void* its_context)
      : Assumption(its_owner.runtime),
        owner(its_owner),
        on_broken(callback),
        context(its_context) {}

  morphic::Guards& guards() const { return owner.runtime.guards(); }
  void OnBroken() override {
    if (on_broken != nullptr) on_broken(context);
  }

  morphic_runtime& owner;
  void (*on_broken)(void* context);
  void* context;
};

namespace morphic::capi {
extern "C" {

morphic_error morphic_new_guard(morphic_runtime* runtime, morphic_guard* guard) {
  return Give(runtime->runtime.guards().New(), guard,
              [](Guard made) { return std::bit_cast<morphic_guard>(made); });
}

void morphic_fire_guard(morphic_runtime* runtime, morphic_guard guard) {
  runtime->runtime.guards().Fire(std::bit_cast<Guard>(guard));
}

void morphic_release_guard(morphic_runtime* runtime, morphic_guard* guard) {
  auto released = std::bit_cast<Guard>(std::exchange(*guard, 0));
  runtime->runtime.guards().Release(released);
}

void morphic_fire_indices(morphic_runtime* runtime, morphic_map map) {
  runtime->runtime.guards().FireIndices(MapId(map));
}

bool morphic_is_holder(const morphic_runtime* runtime, morphic_map map) {
  return runtime->runtime.guards().IsHolder(MapId(map));
}

bool morphic_is_volatile(const morphic_runtime* runtime, morphic_map holder, morphic_key key) {
  return runtime->runtime.guards().IsVolatile(MapId(holder), Key(key));
}

morphic_error morphic_new_assumption(morphic_runtime* runtime, void (*on_broken)(void* context),
                                     void* context, morphic_assumption** assumption) {
  auto* made = runtime->account.TryNew<morphic_assumption>(*runtime, on_broken, context);
  if (made == nullptr) return MORPHIC_ERROR_OUT_OF_MEMORY;
  *assumption = made;
  return MORPHIC_OK;
}

void morphic_free_assumption(morphic_assumption* assumption) {
  if (assumption != nullptr) assumption->owner.account.Delete(assumption);
}

bool morphic_assumption_holds(const morphic_assumption* assumption) { return assumption->holds(); }

void morphic_reset_assumption(morphic_assumption* assumption) { assumption->Reset(); }

void morphic_watch(morphic_assumption* assumption, morphic_guard guard) {
  assumption->guards().Watch(std::bit_cast<Guard>(guard), *assumption);
}

void morphic_watch_key(morphic_assumption* assumption, morphic_map* holder, morphic_key key) {
  assumption->guards().WatchKey(FieldOf(holder), Key(key), *assumption);
}

void morphic_watch_value(morphic_assumption* assumption, morphic_map* holder, morphic_key key) {
  assumption->guards().WatchValue(FieldOf(holder), Key(key), *assumption);
}

void morphic_watch_parent(morphic_assumption* assumption, morphic_map* holder) {
  assumption->guards().WatchParent(FieldOf(holder), *assumption);
}

void morphic_watch_indices(morphic_assumption* assumption, morphic_map* holder) {
  assumption->guards().WatchIndices(FieldOf(holder), *assumption);
}

void morphic_watch_key_set(morphic_assumption* assumption, morphic_map* holder) {
  assumption->guards().WatchKeySet(FieldOf(holder), *assumption);
}

morphic_handler morphic_assume(morphic_assumption* assumption, const morphic_site* site,
                               morphic_map map) {
  // Every kind of named site is read alike.
  return assumption->owner.caches.Assume(SiteOf<LoadSite>(site), MapId(map), *assumption).bits();
}

}  // extern "C"
}  // namespace morphic::capi
