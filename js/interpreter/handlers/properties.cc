// The slow paths of properties.h and keyed.h. Each leaves its instruction specialised for what the
// site now holds.

#include "morphic/js/interpreter/handlers/properties.h"

#include <cstdint>
#include <optional>

#include "morphic/js/interpreter/handlers/errors.h"
#include "morphic/js/interpreter/handlers/keyed.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/array_operations.h"
#include "morphic/objects/own_properties.h"

namespace morphic::js::op {
namespace {

Op GetOpFor(Hit hit) {
  if (hit == Hit::kField) return Op::kGetField;
  if (hit == Hit::kConstant) return Op::kGetConstant;
  if (hit == Hit::kAccessor) return Op::kCallGetter;
  return hit == Hit::kArrayLength ? Op::kGetArrayLength : Op::kGetProperty;
}

Op SetOpFor(Hit hit) {
  if (hit == Hit::kField) return Op::kSetField;
  return hit == Hit::kAdd ? Op::kAddField : Op::kSetProperty;
}

// After `kUnseen` come the operations for each width, and then the one for any key. Arrays only
// widen, so a wider one is taken for the same arrays, grown up.
template <Op kUnseen>
MORPHIC_ALWAYS_INLINE void LearnWidth(Interpreter& in, Value receiver, Value key) {
  constexpr auto kFirst = static_cast<DispatchCode>(kUnseen) + 1;
  constexpr auto kAny = static_cast<Op>(kFirst + static_cast<int>(ElementWidth::kTagged) + 1);
  const Op current = in.CurrentOp<kUnseen>();
  if (current == kAny) return;
  const auto* array = As<Array>(receiver);
  if (array != nullptr && array->elements().initialised_length() == 0 && current != kUnseen) return;
  const Op fitting = array != nullptr && key.is_number()
                         ? static_cast<Op>(kFirst + static_cast<int>(WidthOf(array->kind())))
                         : kAny;
  in.Become<kUnseen>(fitting >= current ? fitting : kAny);
}

// A string is replaced by its interned twin, so that the register's next use as a key is quick.
MORPHIC_ALWAYS_INLINE Result<PropertyKey> KeyFor(Realm& realm, Value& key) {
  if (IsSmiIndex(key)) return PropertyKey::Index(key.as_smi());
  const PropertyKey property = JS_TRY(ToPropertyKey(realm, key));
  if (As<String>(key) != nullptr && !property.is_index()) key = property.value();
  return property;
}

template <typename S>
MORPHIC_ALWAYS_INLINE Error Assign(Interpreter& in, Value receiver, Key name, Value value,
                                   S& site) {
  if (name != in.names().length || As<Array>(receiver) == nullptr) {
    return Set(in.vm(), receiver, name, value, site);
  }
  Array& array = *As<Array>(receiver);
  if (IsSmiIndex(value) && array.has_free_elements())
    return SetLength(in.vm(), array, value.as_smi());
  return SetWithReceiver(in, receiver, name, value, receiver);
}

}  // namespace

Error GetProperty::Slow(Interpreter& in, Reg result, Reg object, Site* site) {
  auto& load = SiteAs<LoadSite>(site);
  const Value receiver = in[object];
  if (receiver.is_nullish()) {
    return ThrowNullish(in, "read", ValueOf(in.code().KeyOf(load)), receiver);
  }
  const Accessor* accessor = AccessorIn(load.Find(in.vm().MapOf(receiver)), receiver);
  if (accessor != nullptr && !accessor->getter().is_undefined()) {
    return in.InvokeThroughLink(accessor->getter(), receiver, {}, &in[result]);
  }
  in[result] = JS_TRY(Get(in.vm(), receiver, in.code().KeyOf(load), load));
  in.Become<Op::kGetProperty>(GetOpFor(UsualHit(load, in.vm().MapOf(receiver))));
  return Error::kNone;
}

Error SetProperty::Slow(Interpreter& in, Reg object, Reg value, Site* site) {
  auto& store = SiteAs<StoreSite>(site);
  const Value receiver = in[object];
  const Key name = in.code().KeyOf(store);
  if (receiver.is_nullish()) return ThrowNullish(in, "set", ValueOf(name), receiver);
  const MapId map = in.vm().MapOf(receiver);
  const Accessor* accessor = AccessorIn(store.Find(map), receiver);
  if (accessor != nullptr && !accessor->setter().is_undefined()) {
    return in.InvokeThroughLink(accessor->setter(), receiver, {in[value]}, nullptr);
  }
  const Error error = Assign(in, receiver, name, in[value], store);
  in.Become<Op::kSetProperty>(SetOpFor(UsualHit(store, map)));
  return ThrowIfStrict(in, error, "assign to", name);
}

Error DefineProperty::Slow(Interpreter& in, Reg object, Reg value, Site* site) {
  const Key name = in.code().KeyOf(*site);
  const Error error =
      Define(in.vm(), *As<Object>(in[object]), name, in[value], SiteAs<DefineSite>(site));
  return Explain(in, error, "define", name);
}

Error CheckNotNullish::Slow(Interpreter& in, Reg value) {
  return in.ThrowTypeError("cannot destructure ", Show(in, in[value]));
}

Error GetSuper::Slow(Interpreter& in, Reg result, Reg start, Reg key, Reg receiver, Site* site) {
  if (in[start].is_null()) return ThrowNullish(in, "read", in[key], in[start]);
  if (const Key name = in.code().KeyOf(*site); name != kNoKey) {
    return Finish(
        in, result,
        GetFrom(in.vm(), *in[start].as_cell(), name, in[receiver], SiteAs<LoadSite>(site)));
  }
  return Finish(in, result, GetFrom(in.vm(), in[start], JS_TRY(KeyFor(in, in[key])), in[receiver]));
}

Error SetSuper::Slow(Interpreter& in, Reg start, Reg key, Reg value, Reg receiver) {
  if (in[start].is_null()) return ThrowNullish(in, "set", in[key], in[start]);
  const PropertyKey property = JS_TRY(KeyFor(in, in[key]));
  const Error error = SetWithReceiver(in, in[start], property, in[value], in[receiver]);
  return ThrowIfStrict(in, error, "assign to", property);
}

Error GetKeyed::Slow(Interpreter& in, Reg result, Reg object, Reg key, Site* sites) {
  const Value receiver = in[object];
  if (receiver.is_nullish()) return ThrowNullish(in, "read", in[key], receiver);
  LearnWidth<Op::kGetKeyed>(in, receiver, in[key]);
  const PropertyKey property = JS_TRY(KeyFor(in, in[key]));
  if (!property.is_index()) {
    if (IsPastCaching(in.vm(), receiver, sites[1])) {
      return Finish(in, result, Get(in.vm(), receiver, property));
    }
    return Finish(in, result,
                  Get(in.vm(), receiver, property.name(), SiteAs<KeyedLoadSite>(sites + 1)));
  }
  if (auto* string = As<String>(receiver);
      string != nullptr && property.index() < string->length()) {
    JS_TRY(string->Flatten(in.heap()));
    return Finish(in, result, AsValue(in.UnitString(string->At(property.index()))));
  }
  return Finish(in, result,
                GetElement(in.vm(), receiver, property.index(), SiteAs<IndexSite>(sites)));
}

Error SetKeyed::Slow(Interpreter& in, Reg object, Reg key, Reg value, Site* sites) {
  const Value receiver = in[object];
  if (receiver.is_nullish()) return ThrowNullish(in, "set", in[key], receiver);
  const PropertyKey property = JS_TRY(KeyFor(in, in[key]));
  const Error error =
      property.is_index()
          ? SetElement(in.vm(), receiver, property.index(), in[value], SiteAs<IndexSite>(sites))
      : IsPastCaching(in.vm(), receiver, sites[1])
          ? Set(in.vm(), receiver, property, in[value])
          : Assign(in, receiver, property.name(), in[value], SiteAs<KeyedStoreSite>(sites + 1));
  LearnWidth<Op::kSetKeyed>(in, receiver, in[key]);
  return ThrowIfStrict(in, error, "assign to", property);
}

Error DefineKeyed::Slow(Interpreter& in, Reg object, Reg key, Reg value, Site* site) {
  Object& target = *As<Object>(in[object]);
  const PropertyKey property = JS_TRY(KeyFor(in, in[key]));
  const Error error = property.is_index() ? Define(in.vm(), target, property, in[value])
                                          : Define(in.vm(), target, property.name(), in[value],
                                                   SiteAs<KeyedDefineSite>(site));
  return Explain(in, error, "define", property);
}

Error HasKey::Slow(Interpreter& in, Reg result, Reg object, Reg key, Site* sites) {
  auto* target = As<Object>(in[object]);
  if (target == nullptr) {
    return in.ThrowTypeError("'in' cannot look for ", Show(in, in[key]), " in ",
                             Show(in, in[object]));
  }
  const PropertyKey property = JS_TRY(KeyFor(in, in[key]));
  const bool has = JS_TRY(
      property.is_index() ? HasElement(in.vm(), *target, property.index(), SiteAs<IndexSite>(sites))
      : IsPastCaching(in.vm(), in[object], sites[1])
          ? Has(in.vm(), *target, property)
          : Has(in.vm(), *target, property.name(), SiteAs<KeyedHasSite>(sites + 1)));
  return Finish(in, result, Value::Boolean(has));
}

Error DeleteKey::Slow(Interpreter& in, Reg result, Reg object, Reg key) {
  if (in[object].is_nullish()) return ThrowNullish(in, "delete", in[key], in[object]);
  Object& target = *JS_TRY(ToObject(in, in[object]));
  const PropertyKey property = JS_TRY(KeyFor(in, in[key]));
  const Error error = Delete(in.vm(), target, property);
  JS_TRY(ThrowIfStrict(in, error, "delete", property));
  return Finish(in, result, Value::Boolean(error == Error::kNone));
}

Error ToKey::Slow(Interpreter& in, Reg result, Reg object, Reg key) {
  if (in[object].is_nullish()) return ThrowNullish(in, "read", in[key], in[object]);
  return Finish(in, result, ToPrimitive(in, in[key], Hint::kString));
}

}  // namespace morphic::js::op
