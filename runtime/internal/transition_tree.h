// The shared maps, as trees with one edge per added key:
//
//   root ─x─ {x} ─y─ {x, y} ─lock─ {x, y} non-extensible
//     └─y─ {y} ◄╌╌╌╌╌╌╌┘ delete x
//
// Any other edit replays the keys from a root, so it arrives at the map that the object would have
// had anyway and adds no polymorphism. The dashed edge only remembers where that was.

#ifndef MORPHIC_RUNTIME_INTERNAL_TRANSITION_TREE_H_
#define MORPHIC_RUNTIME_INTERNAL_TRANSITION_TREE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "absl/functional/function_ref.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/internal/edit.h"
#include "morphic/runtime/internal/map_store.h"
#include "morphic/runtime/weak_table.h"

namespace morphic::internal {

// Where these return no map, and no error, the object should have an owned map.
class TransitionTree {
 public:
  explicit TransitionTree(MapStore& store) : store_(store), edges_(store.account()) {}

  size_t edge_count() const { return edges_.size(); }

  // The caller has checked that the object allows the edit.
  Result<MapId> Follow(MapId from, const Edit& edit) {
    return edit.kind == Edit::kAdd ? Child(from, edit, uint8_t{store_[from].churn})
                                   : FollowByReplay(from, edit);
  }
  // The map with the properties that `next` gives, in order, until it gives none.
  Result<MapId> Build(Root root, absl::FunctionRef<std::optional<Property>()> next,
                      Integrity integrity);

  // Forgets the edges of maps that are about to die, and returns whether it is done.
  bool Sweep(Budget& budget);
  void Trim() { edges_.Trim(); }

 private:
  friend class morphic::ProbeCounter;

  struct Edge {
    Edge(MapId source, const Edit& edit);
    friend bool operator==(const Edge&, const Edge&) = default;
    template <typename H>
    friend H AbslHashValue(H state, const Edge& edge) {
      return H::combine(std::move(state), edge.operand, edge.source_and_kind);
    }
    MapId source() const { return MapId(static_cast<uint32_t>(source_and_kind)); }

    uint64_t operand;
    uint64_t source_and_kind;
  };

  // The churn to give new maps; none if there must be no new maps.
  using Churn = std::optional<uint8_t>;

  Result<MapId> FollowByReplay(MapId from, const Edit& edit);
  Result<MapId> Replay(Root root, absl::FunctionRef<std::optional<Property>()> next,
                       Integrity integrity, Churn churn);
  Result<MapId> Child(MapId parent, const Edit& edit, Churn churn);
  // These two pass over a map that the sweep in progress will free.
  bool HasFirstChild(const MapCell& cell) const {
    return cell.first_child && !store_.IsDoomed(store_[cell.first_child]);
  }
  MapId FindEdge(MapId from, const Edit& edit);
  Result<MapId> NewChild(MapId parent, const Edit& edit, uint8_t churn);
  Descriptors* DescriptorsForChild(MapId parent, const Edit& edit);
  // Needs room in edges_. The caller sets the target.
  MapId& AddEdge(MapId from, const Edit& edit);

  MapStore& store_;
  WeakTable<HashMap<Edge, MapId>> edges_;  // All but each map's first_child.
};

}  // namespace morphic::internal

#endif  // MORPHIC_RUNTIME_INTERNAL_TRANSITION_TREE_H_
