// Map and Set. `Table` is MapObject or SetObject.

#include "morphic/js/builtins/collections.h"

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/reflection.h"
#include "morphic/js/realm/iteration.h"
#include "morphic/js/realm/operations.h"

namespace morphic::js {
namespace {

using Probe = OrderedTable::Probe;

template <typename Table, IterationKind kKind>
Result<Value> Iterate(Realm& realm, Arguments arguments) {
  Table* table = JS_TRY(Require<Table>(realm, arguments.receiver()));
  const MapId map = realm.initial_maps().*Table::kIteratorMap;
  return AsValue(Allocated(realm.heap().New<TableIterator<Table>>(map, table, kKind)));
}

template <typename Table>
Result<Value> GetSize(Realm& realm, Arguments arguments) {
  return Value::Integer(JS_TRY(Require<Table>(realm, arguments.receiver()))->size());
}

// Map's `set`, and Set's `add`.
template <typename Table>
Result<Value> Put(Realm& realm, Arguments arguments) {
  Table& table = *JS_TRY(Require<Table>(realm, arguments.receiver()));
  JS_TRY(table.Put(realm.heap(), JS_TRY(ProbeFor(realm, arguments[0])), arguments[1]));
  return Value(&table);
}

template <typename Table>
Result<Value> DeleteKey(Realm& realm, Arguments arguments) {
  Table& table = *JS_TRY(Require<Table>(realm, arguments.receiver()));
  return Value::Boolean(table.Delete(realm.heap(), JS_TRY(ProbeFor(realm, arguments[0]))));
}

template <typename Table>
Result<Value> Clear(Realm& realm, Arguments arguments) {
  JS_TRY(Require<Table>(realm, arguments.receiver()))->Clear();
  return Value();
}

template <typename Table>
Result<Value> VisitEach(Realm& realm, Arguments arguments) {
  const Table& table = *JS_TRY(Require<Table>(realm, arguments.receiver()));
  const Value callback(JS_TRY(RequireFunction(realm, arguments[0])));
  for (OrderedTable::Cursor cursor; const Value* entry = table.Next(cursor);) {
    JS_TRY(realm.Call(callback, arguments[1], {table.ValueIn(entry), *entry, Value(&table)}));
  }
  return Value();
}

Result<Value> GetValue(Realm& realm, Arguments arguments) {
  const MapObject& map = *JS_TRY(Require<MapObject>(realm, arguments.receiver()));
  const Value* entry = map.Find(JS_TRY(ProbeFor(realm, arguments[0])));
  return entry != nullptr ? map.ValueIn(entry) : Value();
}

// `make` gets the key, and may change the map.
template <typename Make>
Result<Value> GetOrMake(Realm& realm, MapObject& map, Value key, Make make) {
  const Probe probe = JS_TRY(ProbeFor(realm, key));
  if (const Value* entry = map.Find(probe)) return map.ValueIn(entry);
  const Value value = JS_TRY(make(probe.key()));
  JS_TRY(map.Put(realm.heap(), probe, value));
  return value;
}

Result<Value> GetOrInsert(Realm& realm, Arguments arguments) {
  MapObject& map = *JS_TRY(Require<MapObject>(realm, arguments.receiver()));
  return GetOrMake(realm, map, arguments[0], [&](Value) { return Result(arguments[1]); });
}

Result<Value> GetOrInsertComputed(Realm& realm, Arguments arguments) {
  MapObject& map = *JS_TRY(Require<MapObject>(realm, arguments.receiver()));
  const Value callback(JS_TRY(RequireFunction(realm, arguments[1])));
  return GetOrMake(realm, map, arguments[0],
                   [&](Value key) { return realm.Call(callback, Value(), {key}); });
}

Result<Value> GroupIntoMap(Realm& realm, Arguments arguments) {
  MapObject& groups = *JS_TRY(NewTable<MapObject>(realm));
  JS_TRY(GroupBy(realm, arguments[0], arguments[1], [&](Value key) -> Result<Array*> {
    const auto new_group = [&](Value) { return AsValue(realm.NewArray()); };
    return As<Array>(JS_TRY(GetOrMake(realm, groups, key, new_group)));
  }));
  return Value(&groups);
}

template <typename Table>
bool IsUsualIteration(Realm& realm, Value method) {
  constexpr auto kKind =
      Table::kType == kMapType ? IterationKind::kEntries : IterationKind::kValues;
  const Object& prototype = *(realm.intrinsics().*Table::kIteratorPrototype);
  const auto* next =
      As<NativeFunction>(OrdinaryGetOwn(realm.vm(), prototype, realm.names().next).value);
  return IsNative(method, Iterate<Table, kKind>) && next != nullptr &&
         next->step == TableIterator<Table>::Step;
}

template <typename Table>
Error AddAll(Realm& realm, Table& table, Value iterable) {
  constexpr bool kIsMap = Table::kType == kMapType;
  const Value adder = JS_TRY(realm.Get(Value(&table), kIsMap ? &Names::set : &Names::add));
  JS_TRY(RequireFunction(realm, adder));
  const bool is_built_in = IsNative(adder, Put<Table>);
  // A table that is iterated as usual gives its own entries, which are distinct already.
  Value method = Value::Hole();
  if (const auto* source = As<Table>(iterable); source != nullptr && is_built_in) {
    method = JS_TRY(realm.Get(iterable, &Symbols::iterator));
    if (IsUsualIteration<Table>(realm, method) && table.is_new()) {
      return table.CopyFrom(realm.heap(), *source);
    }
  }
  const auto add = [&](Value key, auto... value) {
    if (!is_built_in) return realm.Call(adder, Value(&table), {key, value...}).error();
    return table.Put(realm.heap(), JS_TRY(ProbeFor(realm, key)), value...);
  };
  return kIsMap ? ForEachEntry(realm, iterable, add, method)
                : ForEachOf(realm, iterable, add, method);
}

template <typename Table>
Result<Value> ConstructTable(Realm& realm, Arguments arguments, Object* new_target) {
  if (new_target == nullptr) return realm.ThrowTypeError(Table::kName, " needs 'new'");
  Object* const usual = realm.intrinsics().*Table::kPrototype;
  Object* prototype = JS_TRY(PrototypeFor(realm, new_target, usual));
  Table& table =
      *JS_TRY(prototype == usual ? NewTable<Table>(realm) : realm.vm().New<Table>(prototype));
  if (!arguments[0].is_nullish()) JS_TRY(AddAll(realm, table, arguments[0]));
  return Value(&table);
}

template <typename Table>
constexpr Method kCommonMethods[] = {
    {"clear", 0, Clear<Table>},
    {"delete", 1, DeleteKey<Table>},
    {"entries", 0, Iterate<Table, IterationKind::kEntries>},
    {"forEach", 1, VisitEach<Table>},
    {"has", 1, HasKey<Table>},
    {"values", 0, Iterate<Table, IterationKind::kValues>},
};

constexpr Method kMapMethods[] = {
    {"get", 1, GetValue},
    {"getOrInsert", 2, GetOrInsert},
    {"getOrInsertComputed", 2, GetOrInsertComputed},
    {"keys", 0, Iterate<MapObject, IterationKind::kKeys>},
    {"set", 2, Put<MapObject>},
};

Error DefineAlias(Realm& realm, Object& prototype, Key alias, const char* name) {
  const Value method = OrdinaryGetOwn(realm.vm(), prototype, JS_TRY(realm.vm().Intern(name))).value;
  return DefineValue(realm, prototype, alias, method);
}

// Gives the constructor.
template <typename Table>
Result<Object*> InstallTable(Realm& realm, const char* default_iterator) {
  Object& prototype = *(realm.intrinsics().*Table::kPrototype);
  Object* constructor =
      JS_TRY(DefineConstructor(realm, Table::kName, 0, ConstructTable<Table>, prototype));
  JS_TRY(DefineAccessor(realm, *constructor, realm.symbols().species, ReturnReceiver));
  JS_TRY(DefineMethods(realm, prototype, kCommonMethods<Table>));
  JS_TRY(DefineAccessor(realm, prototype, realm.names().size, GetSize<Table>));
  JS_TRY(DefineAlias(realm, prototype, realm.symbols().iterator, default_iterator));
  JS_TRY(DefineToStringTag(realm, prototype, Table::kName));

  Object& iterator_prototype = *(realm.intrinsics().*Table::kIteratorPrototype);
  JS_TRY(DefineNext(realm, iterator_prototype, TableIterator<Table>::Step,
                    TableIterator<Table>::Drain));
  JS_TRY(DefineToStringTag(realm, iterator_prototype, Table::kIteratorName));
  return constructor;
}

}  // namespace

Error InstallCollections(Realm& realm) {
  Object& map_constructor = *JS_TRY(InstallTable<MapObject>(realm, "entries"));
  JS_TRY(DefineMethods(realm, map_constructor, {{"groupBy", 2, GroupIntoMap}}));
  JS_TRY(DefineMethods(realm, *realm.intrinsics().map_prototype, kMapMethods));

  JS_TRY(InstallTable<SetObject>(realm, "values"));
  Object& set_prototype = *realm.intrinsics().set_prototype;
  JS_TRY(DefineMethod(realm, set_prototype, realm.names().add, 1, Put<SetObject>));
  JS_TRY(DefineAlias(realm, set_prototype, realm.names().keys, "values"));
  return InstallSetOperations(realm);
}

}  // namespace morphic::js
