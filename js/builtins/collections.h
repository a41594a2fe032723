#ifndef MORPHIC_JS_BUILTINS_COLLECTIONS_H_
#define MORPHIC_JS_BUILTINS_COLLECTIONS_H_

#include "morphic/js/builtins/ordered_table.h"
#include "morphic/js/bytecode/cell_types.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"

namespace morphic::js {

struct MapObject : OrderedTable {
  static constexpr CellType kType = kMapType;
  static constexpr const char* kName = "Map";
  static constexpr CellType kIteratorType = kMapIteratorType;
  static constexpr const char* kIteratorName = "Map Iterator";
  static constexpr auto kPrototype = &Intrinsics::map_prototype;
  static constexpr auto kIteratorPrototype = &Intrinsics::map_iterator_prototype;

  explicit MapObject(MapId map) : OrderedTable(kType, map, /*width=*/2) {}
};

struct SetObject : OrderedTable {
  static constexpr CellType kType = kSetType;
  static constexpr const char* kName = "Set";
  static constexpr CellType kIteratorType = kSetIteratorType;
  static constexpr const char* kIteratorName = "Set Iterator";
  static constexpr auto kPrototype = &Intrinsics::set_prototype;
  static constexpr auto kIteratorPrototype = &Intrinsics::set_iterator_prototype;

  explicit SetObject(MapId map) : OrderedTable(kType, map, /*width=*/1) {}
};

template <typename T>
MORPHIC_NOINLINE Error ThrowWrongType(Realm& realm, Value value) {
  return realm.ThrowTypeError(Show(realm, value), " is not a ", T::kName);
}

template <typename T>
MORPHIC_ALWAYS_INLINE Result<T*> Require(Realm& realm, Value value) {
  if (T* cell = As<T>(value); MORPHIC_LIKELY(cell != nullptr)) return cell;
  return ThrowWrongType<T>(realm, value);
}

MORPHIC_ALWAYS_INLINE Result<OrderedTable::Probe> ProbeFor(Realm& realm, Value key) {
  return OrderedTable::Probe::For(realm.heap(), key);
}

// `union` and its kin.
Error InstallSetOperations(Realm& realm);

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_COLLECTIONS_H_
