#ifndef MORPHIC_RUNTIME_CHANGE_H_
#define MORPHIC_RUNTIME_CHANGE_H_

#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/notifier.h"
#include "morphic/runtime/property.h"

namespace morphic {

// `count` values that move down. A change's moves are in ascending order, so they can be made in
// place.
struct SlotMove {
  Slot from;
  Slot to;
  uint32_t count = 0;
};

// A change to an object's map, whose other half is the host's: writing or moving the values.
// Guard callbacks and the observer run when it is destroyed, so keep it until the values are right.
//
//   Change change = maps.Delete(object.map, key);
//   if (!change.ok()) return change.error();
//   change.MoveValues(object.values);
class [[nodiscard]] Change {
 public:
  bool ok() const { return error_ == Error::kNone; }
  Error error() const { return error_; }
  absl::Status status() const { return ToStatus(error_); }

  // The slot that the key has, or had before a deletion.
  Slot slot() const { return slot_; }
  // Whether the key is new, so that its slot holds nothing yet.
  bool added() const { return static_cast<bool>(map_after_add_); }
  // The map that the new key led to; none unless added().
  MapId map_after_add() const { return map_after_add_; }

  // What a deletion moves. Valid until the next deletion.
  absl::Span<const SlotMove> moves() const { return moves_; }

  // Carries out a deletion, leaving `empty` in each slot that it vacates.
  template <typename T>
  void MoveValues(T* values, const T& empty = T()) const {
    MORPHIC_ASSERT(ok(), "the deletion was refused");
    values[slot_] = empty;
    for (const SlotMove& move : moves_) {
      for (uint32_t i = 0; i < move.count; ++i) {
        values[move.to + i] = std::exchange(values[move.from + i], empty);
      }
    }
  }

 private:
  friend class Maps;

  Change(Notifier& notifier, Error error, Slot slot, MapId map_after_add = {},
         absl::Span<const SlotMove> moves = {})
      : hold_(notifier), moves_(moves), slot_(slot), map_after_add_(map_after_add), error_(error) {}

  Notifier::Hold hold_;
  absl::Span<const SlotMove> moves_;
  Slot slot_;
  MapId map_after_add_;
  Error error_;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_CHANGE_H_
