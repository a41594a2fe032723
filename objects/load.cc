#include "morphic/objects/load.h"

#include "morphic/objects/accessor.h"
#include "morphic/objects/string.h"

namespace morphic {

using internal::Found;

namespace {

Result<Value> CallGetter(Vm& vm, const Accessor& accessor, Value receiver) {
  if (accessor.getter().is_undefined()) return Value();
  return vm.Call(accessor.getter(), receiver);
}

// The hole if it is absent.
Result<Value> ValueOf(Vm& vm, const Found& found, Value receiver) {
  if (found.is_accessor()) return CallGetter(vm, Accessor::In(found.property.value), receiver);
  return found.property.value;
}

Result<Value> OrUndefined(Result<Value> value) {
  return value.ok() && value->is_hole() ? Value() : value;
}

Answer AnswerForLoad(const Found& found, Miss& miss) {
  if (found.asked_hooks) return Answer::Uncacheable();
  if (found.is_absent()) return Answer::Absent();
  if (found.is_accessor()) return internal::AnswerForAccessor(found, miss);
  if (!found.slot) {
    if (!found.is_own) return Answer::Uncacheable();
    return Answer::Host(found.holder != nullptr ? internal::kArrayLength : internal::kStringLength,
                        Value().bits());
  }
  if (found.is_own) return Answer::Field(*found.slot);
  return miss.Inherited(found.holder->map_field(), WordOf(found.holder), *found.slot,
                        found.property.value.bits());
}

// Every handler but a field, which only an object can get. The hole if the key is absent.
template <typename S, typename ChooseAnswer>
Result<Value> Load(Vm& vm, Value start, Key key, Value receiver, S& site, ChooseAnswer choose) {
  if (start.is_nullish()) return Error::kNotAnObject;
  const Handler handler = site.Find(vm.MapOf(start), key);
  if (handler.is_absent()) return Value::Hole();
  if (handler.is_constant()) return Value::FromBits(handler.constant());
  if (handler.is_holder_slot()) return handler.holder<Object>()->slot(handler.slot());
  if (start.is_cell()) {
    if (const Value value = TryGet(*start.as_cell(), handler); !value.is_hole()) return value;
  }
  if (const Accessor* accessor = AccessorIn(handler, start)) {
    return CallGetter(vm, *accessor, receiver);
  }

  Miss miss = vm.caches().BeginMiss(site, vm.MapOf(start), key);
  const Result<Found> found = internal::Lookup(vm, start, key, miss);
  if (!found.ok()) return found.error();
  const Answer answer = choose(*found, miss);
  miss.Remember(vm.MapOf(start), answer);
  return ValueOf(vm, *found, receiver);
}

}  // namespace

Result<Value> GetFrom(Vm& vm, Value start, PropertyKey key, Value receiver) {
  Miss uncached;
  const Result<Found> found = internal::Lookup(vm, start, key, uncached);
  if (!found.ok()) return found.error();
  return OrUndefined(ValueOf(vm, *found, receiver));
}

Result<bool> Has(Vm& vm, Object& object, PropertyKey key) {
  Miss uncached;
  const Result<Found> found = internal::Lookup(vm, Value(&object), key, uncached);
  if (!found.ok()) return found.error();
  return !found->is_absent();
}

namespace internal {

template <ReadSite S>
Result<Value> GetSlowly(Vm& vm, Value start, Key key, Value receiver, S& site) {
  return OrUndefined(Load(vm, start, key, receiver, site, AnswerForLoad));
}

template <QuerySite S>
Result<bool> HasSlowly(Vm& vm, Object& object, Key key, S& site) {
  Miss miss = vm.caches().BeginMiss(site, object.map(), key);
  const Result<Found> found = Lookup(vm, Value(&object), key, miss);
  if (!found.ok()) return found.error();
  if (found->holder != nullptr && !found->is_own) miss.DependOnKey(found->holder->map_field());
  const Answer answer = found->is_absent() ? Answer::Absent() : Answer::Present();
  miss.Remember(object.map(), found->asked_hooks ? Answer::Uncacheable() : answer);
  return !found->is_absent();
}

Result<Value> GetGlobalSlowly(Vm& vm, Object& global, Key key, GlobalSite& site) {
  // Otherwise its id would change in mid-miss, when it becomes a holder.
  (void)vm.maps().MakeOwned(global.map_field());
  const auto choose = [&](const Found& found, Miss& miss) {
    if (!found.is_own || !found.slot || found.is_accessor() ||
        vm.runtime().guards().IsVolatile(global.map(), key)) {
      return AnswerForLoad(found, miss);
    }
    miss.DependOnValue(global.map_field());
    return Answer::Constant(found.property.value.bits());
  };
  const Result<Value> value = Load(vm, Value(&global), key, Value(&global), site, choose);
  if (value.ok() && value->is_hole()) return Error::kNoSuchKey;
  return value;
}

template Result<Value> GetSlowly(Vm&, Value, Key, Value, LoadSite&);
template Result<Value> GetSlowly(Vm&, Value, Key, Value, KeyedLoadSite&);
template Result<Value> GetSlowly(Vm&, Value, Key, Value, MethodSite&);
template Result<Value> GetSlowly(Vm&, Value, Key, Value, KeyedMethodSite&);
template Result<bool> HasSlowly(Vm&, Object&, Key, HasSite&);
template Result<bool> HasSlowly(Vm&, Object&, Key, KeyedHasSite&);

}  // namespace internal
}  // namespace morphic
