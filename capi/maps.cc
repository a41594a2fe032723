#include "morphic/capi/maps.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>

#include "morphic/capi/internal/bridge.h"

namespace morphic::capi {
namespace {

static_assert(Same(MORPHIC_READ_ONLY, Attributes::kReadOnly) &&
              Same(MORPHIC_HIDDEN, Attributes::kHidden) &&
              Same(MORPHIC_PERMANENT, Attributes::kPermanent) &&
              Same(MORPHIC_ACCESSOR, Attributes::kAccessor) &&
              Same(MORPHIC_HOST_ATTRIBUTE, Attributes::kHost0));
static_assert(Same(MORPHIC_FROZEN, Integrity::kFrozen));
static_assert(sizeof(morphic_slot_move) == sizeof(SlotMove) &&
              offsetof(morphic_slot_move, to) == offsetof(SlotMove, to) &&
              offsetof(morphic_slot_move, count) == offsetof(SlotMove, count));

const Maps& MapsOf(const morphic_runtime* runtime) { return runtime->runtime.maps(); }

bool Found(const std::optional<Property>& found, morphic_property* property) {
  if (!found) return false;
  *property = {found->key.word(), found->slot, static_cast<uint8_t>(found->attributes)};
  return true;
}

// The host has yet to write the values when this returns, so callbacks stay queued.
template <typename Make>
morphic_error Apply(morphic_runtime* runtime, Make make, morphic_change* out = nullptr) {
  const Notifier::Pause pause(runtime->runtime.notifier());
  const Change change = make(runtime->runtime.maps());
  if (out != nullptr) {
    *out = {change.slot(), change.map_after_add().number(),
            reinterpret_cast<const morphic_slot_move*>(change.moves().data()),
            change.moves().size()};
  }
  return ToC(change.error());
}

}  // namespace

extern "C" {

morphic_error morphic_new_root(morphic_runtime* runtime, const morphic_root_traits* traits,
                               morphic_map* root) {
  RootTraits chosen;
  if (traits != nullptr) chosen = {traits->word, traits->type, !traits->intercepts_own_keys};
  return Give(runtime->runtime.maps().NewRoot(chosen), root,
              [](Root made) { return made.map().number(); });
}

morphic_map morphic_root_of(const morphic_runtime* runtime, morphic_map map) {
  return MapsOf(runtime).RootOf(MapId(map)).map().number();
}

morphic_root_traits morphic_traits_of(const morphic_runtime* runtime, morphic_map map) {
  const RootTraits& traits = MapsOf(runtime).TraitsOf(MapId(map));
  return {traits.word, traits.type, !traits.own_keys_first};
}

uint32_t morphic_slot_hint(const morphic_runtime* runtime, morphic_map root) {
  return MapsOf(runtime).SlotHint(Root(MapId(root)));
}

bool morphic_find(const morphic_runtime* runtime, morphic_map map, morphic_key key,
                  morphic_property* property) {
  return Found(MapsOf(runtime).Find(MapId(map), Key(key)), property);
}

bool morphic_next(const morphic_runtime* runtime, morphic_map map, uint32_t* cursor,
                  morphic_property* property) {
  return Found(MapsOf(runtime).Next(MapId(map), *cursor), property);
}

uint32_t morphic_key_count(const morphic_runtime* runtime, morphic_map map) {
  return MapsOf(runtime).KeyCount(MapId(map));
}

uint32_t morphic_slot_count(const morphic_runtime* runtime, morphic_map map) {
  return MapsOf(runtime).SlotCount(MapId(map));
}

morphic_integrity morphic_integrity_of(const morphic_runtime* runtime, morphic_map map) {
  return static_cast<morphic_integrity>(MapsOf(runtime).IntegrityOf(MapId(map)));
}

bool morphic_is_owned(const morphic_runtime* runtime, morphic_map map) {
  return MapsOf(runtime).IsOwned(MapId(map));
}

morphic_map morphic_parent_of(const morphic_runtime* runtime, morphic_map map) {
  return MapsOf(runtime).ParentOf(MapId(map)).number();
}

bool morphic_is_live(const morphic_runtime* runtime, morphic_map map) {
  return MapsOf(runtime).IsLive(MapId(map));
}

morphic_error morphic_put(morphic_runtime* runtime, morphic_map* map, morphic_key key,
                          morphic_change* change) {
  return Apply(runtime, [&](Maps& maps) { return maps.Put(FieldOf(map), Key(key)); }, change);
}

morphic_error morphic_add(morphic_runtime* runtime, morphic_map* map, morphic_key key,
                          uint8_t attributes, morphic_change* change) {
  return Apply(
      runtime, [&](Maps& maps) { return maps.Add(FieldOf(map), Key(key), Attributes{attributes}); },
      change);
}

void morphic_overwrite(morphic_runtime* runtime, morphic_map map,
                       const morphic_property* property) {
  const Property own = {Key(property->key), Slot(property->slot), Attributes{property->attributes}};
  Apply(runtime, [&](Maps& maps) { return maps.Overwrite(MapId(map), own); });
}

morphic_error morphic_delete(morphic_runtime* runtime, morphic_map* map, morphic_key key,
                             morphic_change* change) {
  return Apply(runtime, [&](Maps& maps) { return maps.Delete(FieldOf(map), Key(key)); }, change);
}

void morphic_move_values(const morphic_change* change, void* values, size_t size,
                         const void* empty) {
  const auto at = [&](size_t slot) { return static_cast<char*>(values) + slot * size; };
  std::memcpy(at(change->slot), empty, size);
  for (const morphic_slot_move& move : absl::MakeConstSpan(change->moves, change->move_count)) {
    std::memmove(at(move.to), at(move.from), move.count * size);
    const uint32_t first_vacated = std::max(move.from, move.to + move.count);
    for (uint32_t slot = first_vacated; slot < move.from + move.count; ++slot) {
      std::memcpy(at(slot), empty, size);
    }
  }
}

morphic_error morphic_set_attributes(morphic_runtime* runtime, morphic_map* map, morphic_key key,
                                     uint8_t attributes) {
  return Apply(runtime, [&](Maps& maps) {
    return maps.SetAttributes(FieldOf(map), Key(key), Attributes{attributes});
  });
}

morphic_error morphic_restrict(morphic_runtime* runtime, morphic_map* map,
                               morphic_integrity level) {
  if (level > MORPHIC_FROZEN) return MORPHIC_ERROR_INVALID_INTEGRITY;
  return Apply(runtime, [&](Maps& maps) {
    return maps.Restrict(FieldOf(map), static_cast<Integrity>(level));
  });
}

morphic_error morphic_change_root(morphic_runtime* runtime, morphic_map* map, morphic_map root) {
  return Apply(runtime,
               [&](Maps& maps) { return maps.ChangeRoot(FieldOf(map), Root(MapId(root))); });
}

morphic_error morphic_make_owned(morphic_runtime* runtime, morphic_map* map) {
  return Apply(runtime, [&](Maps& maps) { return maps.MakeOwned(FieldOf(map)); });
}

morphic_error morphic_clear(morphic_runtime* runtime, morphic_map* map) {
  return Apply(runtime, [&](Maps& maps) { return maps.Clear(FieldOf(map)); });
}

morphic_error morphic_clone_map(morphic_runtime* runtime, morphic_map map, morphic_map* copy) {
  const Notifier::Pause pause(runtime->runtime.notifier());
  return Give(runtime->runtime.maps().Clone(MapId(map)), copy,
              [](MapId made) { return made.number(); });
}

void morphic_finish_change(morphic_runtime* runtime) { runtime->runtime.notifier().Deliver(); }

}  // extern "C"
}  // namespace morphic::capi
