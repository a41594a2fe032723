// The methods of Set that take another set, or anything with `size`, `has` and `keys`.

#include <cmath>

#include "morphic/js/builtins/collections.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/iteration.h"

namespace morphic::js {
namespace {

using Probe = OrderedTable::Probe;

// The specification's Set Record.
struct OtherSet {
  static Result<OtherSet> From(Realm& realm, Value value) {
    JS_TRY(RequireObject(realm, value, "the other set"));
    const double size = JS_TRY(ToNumber(realm, JS_TRY(realm.Get(value, &Names::size))));
    if (std::isnan(size)) return realm.ThrowTypeError("the other set's size is not a number");
    if (std::trunc(size) < 0) return realm.ThrowRangeError("the other set's size is negative");
    const Value has(JS_TRY(RequireFunction(realm, JS_TRY(realm.Get(value, &Names::has)))));
    const Value keys(JS_TRY(RequireFunction(realm, JS_TRY(realm.Get(value, &Names::keys)))));
    const SetObject* table = IsNative(has, HasKey<SetObject>) ? As<SetObject>(value) : nullptr;
    return OtherSet{value, std::trunc(size), has, keys, table};
  }

  MORPHIC_ALWAYS_INLINE Result<bool> Has(Realm& realm, Probe probe) const {
    if (table != nullptr) return table->Find(probe) != nullptr;
    return ToBoolean(JS_TRY(realm.Call(has, object, {probe.key()})));
  }
  Result<Iteration> Keys(Realm& realm) const { return Iteration::Begin(realm, object, keys); }

  Value object;
  double size = 0;
  Value has;
  Value keys;
  const SetObject* table = nullptr;  // If calling `has` only looks in it.
};

Result<SetObject*> Copy(Realm& realm, const SetObject& set) {
  SetObject* copy = JS_TRY(NewTable<SetObject>(realm));
  JS_TRY(copy->CopyFrom(realm.heap(), set));
  return copy;
}

// Says whether `test` held for every key. It stops at the first for which it does not.
template <typename Test>
Result<bool> TestKeys(Realm& realm, Iteration& keys, Test test) {
  if (auto* iterator = TableIterator<SetObject>::Of(keys, IterationKind::kValues)) {
    while (const Value* entry = iterator->Next()) {
      if (!JS_TRY(test(iterator->table->ProbeIn(entry)))) return false;
    }
    return true;
  }
  for (Value key; !(key = JS_TRY(keys.Step(realm))).is_hole();) {
    if (!JS_TRY(test(JS_TRY(ProbeFor(realm, key))))) return false;
  }
  return true;
}

template <typename Visit>
Error ForEachKey(Realm& realm, Iteration keys, Visit visit) {
  return TestKeys(realm, keys,
                  [&](Probe key) -> Result<bool> {
                    JS_TRY(visit(key));
                    return true;
                  })
      .error();
}

// Visits the members of `set` that the other has too.
template <typename Visit>
Error ForEachShared(Realm& realm, const SetObject& set, const OtherSet& other, Visit visit) {
  for (OrderedTable::Cursor cursor; const Value* entry = set.Next(cursor);) {
    const Probe key = set.ProbeIn(entry);
    if (JS_TRY(other.Has(realm, key))) JS_TRY(visit(key));
  }
  return Error::kNone;
}

// Whether the other's `has` gives `expected` for every member of `set`.
Result<Value> AllMembers(Realm& realm, const SetObject& set, const OtherSet& other, bool expected) {
  for (OrderedTable::Cursor cursor; const Value* entry = set.Next(cursor);) {
    if (JS_TRY(other.Has(realm, set.ProbeIn(entry))) != expected) return Value::Boolean(false);
  }
  return Value::Boolean(true);
}

// The same, the other way round.
Result<Value> AllKeys(Realm& realm, const SetObject& set, const OtherSet& other, bool expected) {
  Iteration keys = JS_TRY(other.Keys(realm));
  const auto is_as_expected = [&](Probe key) {
    return Result((set.Find(key) != nullptr) == expected);
  };
  const bool holds = JS_TRY(TestKeys(realm, keys, is_as_expected));
  if (!holds) JS_TRY(keys.Close(realm));
  return Value::Boolean(holds);
}

Result<Value> Union(Realm& realm, const SetObject& set, const OtherSet& other) {
  const Iteration keys = JS_TRY(other.Keys(realm));
  SetObject& result = *JS_TRY(Copy(realm, set));
  JS_TRY(ForEachKey(realm, keys, [&](Probe key) { return result.Put(realm.heap(), key); }));
  return Value(&result);
}

Result<Value> Intersection(Realm& realm, const SetObject& set, const OtherSet& other) {
  SetObject& result = *JS_TRY(NewTable<SetObject>(realm));
  const auto add = [&](Probe key) { return result.Put(realm.heap(), key); };
  if (set.size() <= other.size) {
    JS_TRY(ForEachShared(realm, set, other, add));
  } else {
    JS_TRY(ForEachKey(realm, JS_TRY(other.Keys(realm)), [&](Probe key) {
      return set.Find(key) != nullptr ? add(key) : Error::kNone;
    }));
  }
  return Value(&result);
}

Result<Value> Difference(Realm& realm, const SetObject& set, const OtherSet& other) {
  SetObject& result = *JS_TRY(Copy(realm, set));
  const auto remove = [&](Probe key) {
    result.Delete(realm.heap(), key);
    return Error::kNone;
  };
  JS_TRY(set.size() <= other.size ? ForEachShared(realm, result, other, remove)
                                  : ForEachKey(realm, JS_TRY(other.Keys(realm)), remove));
  return Value(&result);
}

Result<Value> SymmetricDifference(Realm& realm, const SetObject& set, const OtherSet& other) {
  const Iteration keys = JS_TRY(other.Keys(realm));
  SetObject& result = *JS_TRY(Copy(realm, set));
  JS_TRY(ForEachKey(realm, keys, [&](Probe key) {
    if (set.Find(key) == nullptr) return result.Put(realm.heap(), key);
    result.Delete(realm.heap(), key);
    return Error::kNone;
  }));
  return Value(&result);
}

Result<Value> IsSubsetOf(Realm& realm, const SetObject& set, const OtherSet& other) {
  if (set.size() > other.size) return Value::Boolean(false);
  return AllMembers(realm, set, other, /*expected=*/true);
}

Result<Value> IsSupersetOf(Realm& realm, const SetObject& set, const OtherSet& other) {
  if (set.size() < other.size) return Value::Boolean(false);
  return AllKeys(realm, set, other, /*expected=*/true);
}

Result<Value> IsDisjointFrom(Realm& realm, const SetObject& set, const OtherSet& other) {
  return (set.size() <= other.size ? AllMembers : AllKeys)(realm, set, other, /*expected=*/false);
}

template <Result<Value> (*kOperation)(Realm&, const SetObject&, const OtherSet&)>
Result<Value> OnSets(Realm& realm, Arguments arguments) {
  const SetObject& set = *JS_TRY(Require<SetObject>(realm, arguments.receiver()));
  return kOperation(realm, set, JS_TRY(OtherSet::From(realm, arguments[0])));
}

constexpr Method kSetOperationMethods[] = {
    {"difference", 1, OnSets<Difference>},
    {"intersection", 1, OnSets<Intersection>},
    {"isDisjointFrom", 1, OnSets<IsDisjointFrom>},
    {"isSubsetOf", 1, OnSets<IsSubsetOf>},
    {"isSupersetOf", 1, OnSets<IsSupersetOf>},
    {"symmetricDifference", 1, OnSets<SymmetricDifference>},
    {"union", 1, OnSets<Union>},
};

}  // namespace

Error InstallSetOperations(Realm& realm) {
  return DefineMethods(realm, *realm.intrinsics().set_prototype, kSetOperationMethods);
}

}  // namespace morphic::js
