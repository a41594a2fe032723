// The part of properties.h that takes sites to read and write.

#include "morphic/capi/objects/internal/bridge.h"
#include "morphic/capi/objects/properties.h"
#include "morphic/objects/load.h"
#include "morphic/objects/store.h"

namespace morphic::capi {
namespace {

// Calls `cached` with the name and the site if there are both, and otherwise `uncached`.
template <typename Kind, typename Cached, typename Uncached>
morphic_error Dispatch(morphic_value key, morphic_site* site, Cached cached, Uncached uncached) {
  if (!IsKey(key)) return MORPHIC_ERROR_NOT_A_KEY;
  if (site == nullptr || KeyOf(key).is_index()) return uncached(KeyOf(key));
  return cached(KeyOf(key).name(), SiteOf<Kind>(site));
}

template <typename Kind>
morphic_error Load(Vm& vm, Value start, morphic_value key, Value receiver, morphic_site* site,
                   morphic_value* value) {
  return Dispatch<Kind>(
      key, start.is_cell() || start == receiver ? site : nullptr,
      [&](Key name, Kind& kind) {
        return Give(start.is_cell() ? GetFrom(vm, *start.as_cell(), name, receiver, kind)
                                    : Get(vm, start, name, kind),
                    value);
      },
      [&](PropertyKey any) { return Give(GetFrom(vm, start, any, receiver), value); });
}

template <typename Kind>
morphic_error Assign(Vm& vm, Value receiver, morphic_value key, Value value, morphic_site* site) {
  return Dispatch<Kind>(
      key, site, [&](Key name, Kind& kind) { return ToC(Set(vm, receiver, name, value, kind)); },
      [&](PropertyKey any) { return ToC(Set(vm, receiver, any, value)); });
}

}  // namespace

extern "C" {

morphic_error morphic_get_from(morphic_vm* vm, morphic_value start, morphic_value name,
                               morphic_value receiver, morphic_site* site, morphic_value* value) {
  return Load<LoadSite>(*vm->vm, ValueOf(start), name, ValueOf(receiver), site, value);
}

morphic_error morphic_get_keyed(morphic_vm* vm, morphic_value receiver, morphic_value key,
                                morphic_site* site, morphic_value* value) {
  return Load<KeyedLoadSite>(*vm->vm, ValueOf(receiver), key, ValueOf(receiver), site, value);
}

morphic_error morphic_set(morphic_vm* vm, morphic_value receiver, morphic_value name,
                          morphic_value value, morphic_site* site) {
  return Assign<StoreSite>(*vm->vm, ValueOf(receiver), name, ValueOf(value), site);
}

morphic_error morphic_set_keyed(morphic_vm* vm, morphic_value receiver, morphic_value key,
                                morphic_value value, morphic_site* site) {
  return Assign<KeyedStoreSite>(*vm->vm, ValueOf(receiver), key, ValueOf(value), site);
}

morphic_error morphic_set_from(morphic_vm* vm, morphic_value start, morphic_value name,
                               morphic_value value, morphic_value receiver, morphic_site* site) {
  return With<Object>(start, [&](Object& object) {
    return Dispatch<StoreSite>(
        name, site,
        [&](Key key, StoreSite& kind) {
          return ToC(SetFrom(*vm->vm, object, key, ValueOf(value), ValueOf(receiver), kind));
        },
        [&](PropertyKey key) {
          return ToC(SetFrom(*vm->vm, ValueOf(start), key, ValueOf(value), ValueOf(receiver)));
        });
  });
}

morphic_error morphic_define(morphic_vm* vm, morphic_value object, morphic_value name,
                             morphic_value value, morphic_site* site) {
  return With<Object>(object, [&](Object& target) {
    return Dispatch<DefineSite>(
        name, site,
        [&](Key key, DefineSite& kind) {
          return ToC(Define(*vm->vm, target, key, ValueOf(value), kind));
        },
        [&](PropertyKey key) { return ToC(Define(*vm->vm, target, key, ValueOf(value))); });
  });
}

morphic_error morphic_has(morphic_vm* vm, morphic_value object, morphic_value key,
                          morphic_site* site, bool* has) {
  return With<Object>(object, [&](Object& target) {
    return Dispatch<KeyedHasSite>(
        key, site,
        [&](Key name, KeyedHasSite& kind) { return Give(Has(*vm->vm, target, name, kind), has); },
        [&](PropertyKey any) { return Give(Has(*vm->vm, target, any), has); });
  });
}

morphic_error morphic_get_global(morphic_vm* vm, morphic_value global, morphic_value name,
                                 morphic_site* site, morphic_value* value) {
  return With<Object>(global, [&](Object& target) {
    return Dispatch<GlobalSite>(
        name, site,
        [&](Key key, GlobalSite& kind) {
          return Give(GetGlobal(*vm->vm, target, key, kind), value);
        },
        [&](PropertyKey key) {
          const Result<bool> has = Has(*vm->vm, target, key);
          if (!has.ok()) return ToC(has.error());
          return *has ? Give(Get(*vm->vm, ValueOf(global), key), value) : MORPHIC_ERROR_NO_SUCH_KEY;
        });
  });
}

}  // extern "C"
}  // namespace morphic::capi
