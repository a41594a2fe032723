// Reading a property, own or inherited. An absent one is undefined. The receiver may be any value
// but undefined and null, for which the error is kNotAnObject.

#ifndef MORPHIC_OBJECTS_LOAD_H_
#define MORPHIC_OBJECTS_LOAD_H_

#include <concepts>
#include <type_traits>

#include "morphic/ic/load_site.h"
#include "morphic/ic/other_sites.h"
#include "morphic/objects/array.h"
#include "morphic/objects/hits.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_key.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"

namespace morphic {

template <typename S>
concept ReadSite = std::same_as<S, LoadSite> || std::same_as<S, KeyedLoadSite> ||
                   std::same_as<S, MethodSite> || std::same_as<S, KeyedMethodSite>;

template <typename S>
concept QuerySite = std::same_as<S, HasSite> || std::same_as<S, KeyedHasSite>;

namespace internal {
template <ReadSite S>
Result<Value> GetSlowly(Vm& vm, Value start, Key key, Value receiver, S& site);
template <QuerySite S>
Result<bool> HasSlowly(Vm& vm, Object& object, Key key, S& site);
Result<Value> GetGlobalSlowly(Vm& vm, Object& global, Key key, GlobalSite& site);
}  // namespace internal

// Whether a keyed site has been meeting dictionaries, and the value is one. The site remembers
// nothing of them, so once it has missed, the uncached functions do the same work sooner.
inline bool IsPastCaching(const Vm& vm, Value value, const Site& site) {
  return site.state() == SiteState::kMegamorphic && site.last_miss() == MissReason::kOwnedMap &&
         value.is_cell() && value.as_cell()->type() == Object::kType &&
         vm.maps().IsOwned(value.as_cell()->map());
}

// Uncached.

// Looks from `start`, but gives a getter `receiver`, as `super.x` does.
Result<Value> GetFrom(Vm& vm, Value start, PropertyKey key, Value receiver);
inline Result<Value> Get(Vm& vm, Value receiver, PropertyKey key) {
  return GetFrom(vm, receiver, key, receiver);
}
Result<bool> Has(Vm& vm, Object& object, PropertyKey key);

// Cached, by name. For an index, see index_access.h.

template <ReadSite S>
MORPHIC_ALWAYS_INLINE Result<Value> GetFrom(Vm& vm, Cell& start, Key key, Value receiver, S& site) {
  constexpr bool kIsMethod = std::is_same_v<S, MethodSite> || std::is_same_v<S, KeyedMethodSite>;
  const Handler handler = site.Find(start.map(), key);
  if (kIsMethod && MORPHIC_LIKELY(handler.is_constant())) return ConstantOf(handler);
  const Value value = kIsMethod ? TryGetField(start, handler) : TryGet(start, handler);
  if (MORPHIC_LIKELY(!value.is_hole())) return value;
  return internal::GetSlowly(vm, Value(&start), key, receiver, site);
}

template <ReadSite S>
MORPHIC_ALWAYS_INLINE Result<Value> Get(Vm& vm, Cell& receiver, Key key, S& site) {
  return GetFrom(vm, receiver, key, Value(&receiver), site);
}

template <ReadSite S>
MORPHIC_ALWAYS_INLINE Result<Value> Get(Vm& vm, Value receiver, Key key, S& site) {
  if (MORPHIC_LIKELY(receiver.is_cell())) return Get(vm, *receiver.as_cell(), key, site);
  return internal::GetSlowly(vm, receiver, key, receiver, site);
}

template <QuerySite S>
MORPHIC_ALWAYS_INLINE Result<bool> Has(Vm& vm, Object& object, Key key, S& site) {
  const HandlerKind kind = site.Find(object.map(), key).kind();
  if (MORPHIC_LIKELY(kind != HandlerKind::kMiss)) return kind != HandlerKind::kAbsent;
  return internal::HasSlowly(vm, object, key, site);
}

// A global variable: a constant until it has been assigned a few times. An absent one is the error
// kNoSuchKey. To assign one, use Set with a StoreSite.
MORPHIC_ALWAYS_INLINE Result<Value> GetGlobal(Vm& vm, Object& global, Key key, GlobalSite& site) {
  const Handler handler = site.Find(global.map());
  if (handler.is_constant()) return Value::FromBits(handler.constant());
  if (MORPHIC_LIKELY(handler.is_field())) return global.slot(handler.slot());
  return internal::GetGlobalSlowly(vm, global, key, site);
}

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_LOAD_H_
