#include "morphic/runtime/internal/transition_tree.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace morphic::internal {
namespace {

// An object whose deletions make new maps this often in a row is being used as a dictionary.
constexpr uint8_t kMaxChurn = 7;

}  // namespace

TransitionTree::Edge::Edge(MapId source, const Edit& edit)
    : operand(edit.kind == Edit::kChangeRoot ? edit.root.map().number() : edit.key.word()),
      source_and_kind(source.number() | uint64_t{edit.kind} << 32 |
                      static_cast<uint64_t>(edit.attributes) << 40 |
                      static_cast<uint64_t>(edit.integrity) << 48) {}

Result<MapId> TransitionTree::FollowByReplay(MapId from, const Edit& edit) {
  MapCell& cell = store_[from];
  if (edit.kind == Edit::kDelete && cell.adds_key() && cell.last_property().key == edit.key) {
    return cell.parent;
  }
  if (const MapId known = FindEdge(from, edit)) return known;

  // Only edits of one key can be repeated without end.
  const bool edits_key = edit.kind == Edit::kDelete || edit.kind == Edit::kSetAttributes;
  Churn churn = uint8_t{cell.churn};
  if (edits_key) churn = cell.churn < kMaxChurn ? Churn(cell.churn + 1) : std::nullopt;

  const Integrity integrity = std::max(cell.integrity, edit.integrity);
  uint32_t index = 0;
  const auto next = [&]() -> std::optional<Property> {
    while (index < cell.key_count && edit.kind != Edit::kClear) {
      Property property = cell.descriptors->At(index++);
      if (edits_key && property.key == edit.key) {
        if (edit.kind == Edit::kDelete) continue;
        property.attributes = edit.attributes;
      }
      property.attributes = Restricted(property.attributes, integrity);
      return property;
    }
    return std::nullopt;
  };
  const Root root = edit.kind == Edit::kChangeRoot ? edit.root : Root(store_.RootOf(cell).map);
  const Result<MapId> to = Replay(root, next, integrity, churn);
  if (!to.ok()) return to;
  if (!*to) {
    cell.churn = 0;  // A second object that comes this way shows a pattern, and may go further.
  } else if (edges_.HasRoom()) {
    AddEdge(from, edit) = *to;
  }
  return to;
}

Result<MapId> TransitionTree::Build(Root root, absl::FunctionRef<std::optional<Property>()> next,
                                    Integrity integrity) {
  return Replay(root, next, integrity, uint8_t{0});
}

bool TransitionTree::Sweep(Budget& budget) {
  return edges_.Sweep(budget, [&](const auto& edge) {
    return store_.IsDoomed(store_[edge.second]) || store_.IsDoomed(store_[edge.first.source()]);
  });
}

Result<MapId> TransitionTree::Replay(Root root, absl::FunctionRef<std::optional<Property>()> next,
                                     Integrity integrity, Churn churn) {
  MapId map = root.map();
  while (const std::optional<Property> property = next()) {
    const Result<MapId> child = Child(
        map, {.kind = Edit::kAdd, .key = property->key, .attributes = property->attributes}, churn);
    if (!child.ok() || !*child) return child;
    map = *child;
  }
  if (integrity == Integrity::kExtensible) return map;
  return Child(map, {.kind = Edit::kLock, .integrity = integrity}, churn);
}

Result<MapId> TransitionTree::Child(MapId parent, const Edit& edit, Churn churn) {
  const MapCell& cell = store_[parent];
  if (edit.kind == Edit::kAdd) {
    if (cell.key_count >= store_.options().max_shared_keys) return MapId();
    if (!store_.Adopt(edit.key)) return Error::kOutOfMemory;
    if (HasFirstChild(cell)) {
      const Property first = store_[cell.first_child].last_property();
      if (first.key == edit.key && first.attributes == edit.attributes) return cell.first_child;
    }
  }
  if (const MapId known = FindEdge(parent, edit)) return known;
  if (!churn || store_.RootOf(cell).shared_maps >= store_.options().max_maps_per_root) {
    return MapId();
  }
  return NewChild(parent, edit, *churn);
}

MORPHIC_ALWAYS_INLINE MapId TransitionTree::FindEdge(MapId from, const Edit& edit) {
  if (!store_[from].has_more_transitions) return {};
  const auto* edge = edges_.Find(Edge(from, edit));
  return edge != nullptr && !store_.IsDoomed(store_[edge->second]) ? edge->second : MapId();
}

MORPHIC_ALWAYS_INLINE Result<MapId> TransitionTree::NewChild(MapId parent, const Edit& edit,
                                                             uint8_t churn) {
  if (const Error error = store_.Reserve(); error != Error::kNone) return error;
  MapCell& parent_cell = store_[parent];
  const bool adds_key = edit.kind == Edit::kAdd;
  const uint8_t key_count = parent_cell.key_count + (adds_key ? 1 : 0);
  Descriptors* descriptors = key_count != 0 ? DescriptorsForChild(parent, edit) : nullptr;
  if (key_count != 0 && descriptors == nullptr) return Error::kOutOfMemory;

  const bool is_first = adds_key && !HasFirstChild(parent_cell);
  if (!is_first && !edges_.HasRoom()) {
    if (descriptors != nullptr) descriptors->DropLast(store_.account());
    return Error::kOutOfMemory;
  }
  // The edge goes in before the map is made, because an event could use up the room just found.
  MapId& child = is_first ? parent_cell.first_child : AddEdge(parent, edit);
  child = store_.New(MapKind::kShared, parent_cell.root, parent);

  MapCell& cell = store_[child];
  cell.descriptors = descriptors;
  cell.key_count = key_count;
  cell.integrity = edit.integrity;
  cell.churn = churn;
  store_.NoteSlotsUsed(cell);
  return child;
}

MORPHIC_ALWAYS_INLINE Descriptors* TransitionTree::DescriptorsForChild(MapId parent,
                                                                       const Edit& edit) {
  const MapCell& cell = store_[parent];
  Descriptors* descriptors = cell.descriptors;
  Property last = {edit.key, Slot(), edit.attributes};
  if (edit.kind == Edit::kLock) {
    // A leaf has a copy, since a growing array is followed only by the maps of its chain.
    last = cell.last_property();
    descriptors = Descriptors::Branch(store_.account(), descriptors, cell.key_count - 1U);
  } else if (descriptors == nullptr || descriptors->size() != cell.key_count) {
    descriptors = Descriptors::Branch(store_.account(), descriptors, cell.key_count);
  } else if (descriptors->is_full()) {
    uint32_t sharers = descriptors->map_count();
    descriptors = descriptors->Grow(store_.account());
    for (MapId map = parent; descriptors != nullptr && sharers != 0; --sharers) {
      store_[map].descriptors = descriptors;
      map = store_[map].parent;
    }
  }
  if (descriptors != nullptr) descriptors->Append(last.key, last.attributes);
  return descriptors;
}

MapId& TransitionTree::AddEdge(MapId from, const Edit& edit) {
  store_[from].has_more_transitions = true;
  return edges_[Edge(from, edit)];
}

}  // namespace morphic::internal
