#ifndef MORPHIC_RUNTIME_INTERNAL_OWNED_MAP_H_
#define MORPHIC_RUNTIME_INTERNAL_OWNED_MAP_H_

#include <cstdint>

#include "morphic/runtime/containers.h"
#include "morphic/runtime/guard.h"
#include "morphic/runtime/internal/ordered_keys.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/memory.h"

namespace morphic::internal {

// What has been cached about one key of an owned map, whether the key is there or not.
struct Watch {
  Guard key_guard;
  Guard value_guard;
  Guard store_guard;
  // Equal to the map's generation if an answer for the key is cached under its present id.
  uint32_t relied_on_in = 0;
  // How often a value that something relied on was overwritten.
  uint8_t overwrites = 0;
};

// The map of one object, changed in place. It keeps its address when it takes a fresh id.
struct OwnedMap {
  explicit OwnedMap(Account& account) : keys(account), watches(account) {}

  Watch* FindWatch(Key key) {
    if (watches.empty()) return nullptr;
    const auto found = watches.find(key);
    return found != watches.end() ? &found->second : nullptr;
  }

  bool IsReliedOn(const Watch* watch) const {
    return watch != nullptr && watch->relied_on_in == generation;
  }

  OrderedKeys keys;
  HashMap<Key, Watch> watches;
  Guard parent_guard;
  Guard indices_guard;
  Guard key_set_guard;
  uint32_t generation = 1;  // Counts its ids. A wrap can only cause a needless fresh id.
  uint64_t version = 1;     // Counts its changes.
  uint32_t deletions_before_sharing = 0;
  uint32_t traced_slots = 0;  // The collection in progress has been told of the keys below.
  bool is_relied_on = false;  // For any key, under its present id.
  bool has_store_handlers = false;
  bool is_holder = false;
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_OWNED_MAP_H_
