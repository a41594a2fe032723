#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "morphic/trace/internal/listener.h"

namespace morphic::trace::internal {
namespace {

// A line of the log shows a map's last keys, since those tell it from its neighbours.
constexpr uint32_t kMaxLoggedKeys = 8;
// An object that has got this many keys by computed names is no record.
constexpr uint32_t kKeysOfADictionary = 32;

}  // namespace

MapRow*& Listener::SlotFor(MapId map) {
  if (map.number() >= maps_by_id_.size()) maps_by_id_.resize(map.number() + 1);
  return maps_by_id_[map.number()];
}

// A map that is older than the recorder is described when it is first met.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than a shared map has keys.
MapRow* Listener::RowFor(MapId map) {
  if (!map) return nullptr;
  if (MapRow* known = SlotFor(map)) return known;
  if (record_.maps.is_full() || !maps_.IsLive(map)) return nullptr;
  return AddRow(map, RowFor(maps_.IsOwned(map) ? maps_.RootOf(map).map() : maps_.ParentOf(map)),
                {});
}

MapRow* Listener::AddRow(MapId map, const MapRow* parent, Place origin) {
  MapRow* row = record_.maps.Add(
      {.index = record_.maps.size(), .id = map, .parent = parent, .origin = origin});
  if (row == nullptr) return nullptr;
  row->root = parent != nullptr ? parent->root : row;
  if (maps_.IsOwned(map)) {
    row->kind = runtime_.guards().IsHolder(map) ? MapRow::kHolder : MapRow::kDictionary;
  } else if (!maps_.ParentOf(map)) {
    row->name = record_.Intern(host_.NameOfRoot(maps_.TraitsOf(map)));
  } else if (maps_.IntegrityOf(map) != Integrity::kExtensible) {
    row->kind = MapRow::kLocked;
    row->name = NameOf(maps_.IntegrityOf(map));
  } else {
    uint32_t last = maps_.KeyCount(map) - 1;
    const Property property = *maps_.Next(map, last);
    row->kind = MapRow::kAddsKey;
    row->name = record_.Intern(host_.NameOfKey(property.key));
    row->attributes = property.attributes;
  }
  return SlotFor(map) = row;
}

void Listener::On(const MapCreated& created) {
  MapRow* from = RowFor(created.from);
  SlotFor(created.map) = nullptr;
  const Place place = Here();
  // An owned map that takes a fresh id is still the same map.
  const bool is_renewed = created.owned && !maps_.IsLive(created.from);
  if (is_renewed) {
    SlotFor(created.map) = from;
  } else if (maps_.IsLive(created.map)) {
    AddRow(created.map, from, place);
    if (const Spot::Dictionary use = DictionaryUse(created); use != Spot::kNoDictionary) {
      if (Spot* spot = record_.SpotAt(place)) spot->dictionary = use;
    }
  }
  Emit(Topic::kMaps, place, [&] {
    if (!created.from) return absl::StrCat(Describe(created.map), ", a root");
    return absl::StrCat(Describe(created.map), is_renewed ? ", in place of #" : ", from #",
                        created.from.number());
  });
}

// The maps that the move has made are better known by the code that added their keys.
void Listener::On(const RootChanged& change) {
  if (!maps_.IsLive(change.from) || !maps_.IsLive(change.to)) return;
  const Place place = Here();
  const MapRow* model = RowFor(change.from);
  for (MapId map = change.to; maps_.ParentOf(map) && model != nullptr; map = maps_.ParentOf(map)) {
    if (MapRow* row = RowFor(map); row != nullptr && row->origin == place && model->origin) {
      row->origin = model->origin;
    }
    model = model->parent;
  }
}

Spot::Dictionary Listener::DictionaryUse(const MapCreated& created) const {
  const uint32_t keys = maps_.KeyCount(created.map);
  const bool is_stored = miss_ && miss_->stores;
  if (!created.owned) {
    return is_stored && miss_->is_keyed && keys >= kKeysOfADictionary ? Spot::kComputedKeys
                                                                      : Spot::kNoDictionary;
  }
  if (keys < maps_.KeyCount(created.from)) return Spot::kDeletions;
  // Keys that the code spells out are those of a large class or namespace.
  const bool has_grown = keys > runtime_.options().max_shared_keys && !maps_.IsOwned(created.from);
  return has_grown && (!is_stored || miss_->is_keyed) ? Spot::kManyKeys : Spot::kNoDictionary;
}

// From the VM, so that the log goes on when the record is full.
std::string Listener::Describe(MapId map) {
  std::string text = absl::StrCat("#", map.number(), " ");
  if (!maps_.IsLive(map)) return text + "(dead)";
  if (const MapRow* root = RowFor(maps_.RootOf(map).map());
      root != nullptr && !root->name.empty()) {
    absl::StrAppend(&text, root->name, " ");
  }
  const uint32_t keys = maps_.KeyCount(map);
  if (maps_.IsOwned(map)) {
    return absl::StrCat(text, runtime_.guards().IsHolder(map) ? "(holder of " : "(dictionary of ",
                        keys, keys == 1 ? " key)" : " keys)");
  }
  uint32_t cursor = keys > kMaxLoggedKeys ? keys - kMaxLoggedKeys : 0;
  text += cursor != 0 ? "{…, " : "{";
  while (const std::optional<Property> property = maps_.Next(map, cursor)) {
    absl::StrAppend(&text, Printable(host_.NameOfKey(property->key)), cursor < keys ? ", " : "");
  }
  text += "}";
  const Integrity level = maps_.IntegrityOf(map);
  return level == Integrity::kExtensible ? text : absl::StrCat(text, " ", NameOf(level));
}

}  // namespace morphic::trace::internal
