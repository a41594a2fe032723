#ifndef MORPHIC_JS_BUILTINS_COLLECTIONS_H_
#define MORPHIC_JS_BUILTINS_COLLECTIONS_H_

#include "morphic/js/builtins/ordered_table.h"
#include "morphic/js/bytecode/cell_types.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/iteration.h"

namespace morphic::js {

struct MapObject : OrderedTable {
  static constexpr CellType kType = kMapType;
  static constexpr const char* kName = "Map";
  static constexpr CellType kIteratorType = kMapIteratorType;
  static constexpr const char* kIteratorName = "Map Iterator";
  static constexpr auto kPrototype = &Intrinsics::map_prototype;
  static constexpr auto kIteratorPrototype = &Intrinsics::map_iterator_prototype;
  static constexpr auto kInitialMap = &InitialMaps::map;
  static constexpr auto kIteratorMap = &InitialMaps::map_iterator;

  explicit MapObject(MapId map) : OrderedTable(kType, map, /*width=*/2) {}
};

struct SetObject : OrderedTable {
  static constexpr CellType kType = kSetType;
  static constexpr const char* kName = "Set";
  static constexpr CellType kIteratorType = kSetIteratorType;
  static constexpr const char* kIteratorName = "Set Iterator";
  static constexpr auto kPrototype = &Intrinsics::set_prototype;
  static constexpr auto kIteratorPrototype = &Intrinsics::set_iterator_prototype;
  static constexpr auto kInitialMap = &InitialMaps::set;
  static constexpr auto kIteratorMap = &InitialMaps::set_iterator;

  explicit SetObject(MapId map) : OrderedTable(kType, map, /*width=*/1) {}
};

template <typename Table>
Result<Table*> NewTable(Realm& realm) {
  return Allocated(realm.heap().New<Table>(realm.initial_maps().*Table::kInitialMap));
}

template <typename T>
MORPHIC_NOINLINE Error ThrowWrongType(Realm& realm, Value value) {
  return realm.ThrowTypeError(Show(realm, value), " is not a ", T::kName);
}

template <typename T>
MORPHIC_ALWAYS_INLINE Result<T*> Require(Realm& realm, Value value) {
  if (T* cell = As<T>(value); MORPHIC_LIKELY(cell != nullptr)) return cell;
  return ThrowWrongType<T>(realm, value);
}

inline bool IsNative(Value function, Native call) {
  const auto* native = As<NativeFunction>(function);
  return native != nullptr && native->call == call;
}

MORPHIC_ALWAYS_INLINE Result<OrderedTable::Probe> ProbeFor(Realm& realm, Value key) {
  return OrderedTable::Probe::For(realm.heap(), key);
}

template <typename Table>
Result<Value> HasKey(Realm& realm, Arguments arguments) {
  const Table& table = *JS_TRY(Require<Table>(realm, arguments.receiver()));
  return Value::Boolean(table.Find(JS_TRY(ProbeFor(realm, arguments[0]))) != nullptr);
}

template <typename Table>
struct TableIterator : Object {
  static constexpr CellType kType = Table::kIteratorType;
  static constexpr const char* kName = Table::kIteratorName;

  TableIterator(MapId map, Table* iterated, IterationKind iteration_kind)
      : Object(kType, map), table(iterated), kind(iteration_kind) {}

  // The iterator of an iteration that gives the table's entries as `kind`, and runs no script.
  static TableIterator* Of(const Iteration& iteration, IterationKind kind) {
    auto* self = As<TableIterator>(iteration.object);
    const auto* next = As<NativeFunction>(iteration.next);
    const bool is_built_in = self != nullptr && next != nullptr && next->step == Step;
    return is_built_in && self->kind == kind ? self : nullptr;
  }

  MORPHIC_ALWAYS_INLINE const Value* Next() {
    const Value* entry = table != nullptr ? table->Next(cursor) : nullptr;
    if (entry == nullptr) table = nullptr;
    return entry;
  }

  MORPHIC_ALWAYS_INLINE static Result<Value> Step(Realm& realm, Value iterator) {
    TableIterator& self = *JS_TRY(Require<TableIterator>(realm, iterator));
    const Value* entry = self.Next();
    if (entry == nullptr) return Value::Hole();
    if (self.kind == IterationKind::kKeys) return *entry;
    const Value value = self.table->ValueIn(entry);
    return self.kind == IterationKind::kValues ? value : AsValue(realm.NewArray({*entry, value}));
  }

  static Error Drain(Realm& realm, Value iterator, Array& array) {
    TableIterator& self = *JS_TRY(Require<TableIterator>(realm, iterator));
    if (self.table == nullptr) return Error::kNone;
    const Values keys = self.table->packed_keys();
    if (keys.empty() || self.kind == IterationKind::kEntries || self.cursor.serial != 0) {
      return AppendSteps<Step>(realm, iterator, array, self.table->size());
    }
    Elements& elements = array.elements();
    JS_TRY(array.length() == 0 ? elements.Initialise(realm.heap(), keys)
                               : elements.Splice(realm.heap(), array.length(), 0, keys));
    self.table = nullptr;
    return Error::kNone;
  }

  void Trace(Tracer& tracer) const { tracer.Visit(table); }

  Table* table;  // Null once it is done.
  OrderedTable::Cursor cursor;
  IterationKind kind;
};

// `union` and its kin.
Error InstallSetOperations(Realm& realm);

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_COLLECTIONS_H_
