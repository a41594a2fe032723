#ifndef MORPHIC_IC_ANSWER_H_
#define MORPHIC_IC_ANSWER_H_

#include "morphic/ic/handler.h"
#include "morphic/runtime/change.h"
#include "morphic/runtime/property.h"
#include "morphic/runtime/word.h"

namespace morphic {

// How the host resolved a miss: the handler that later accesses are to get.
struct Answer {
  static Answer Field(Slot slot) { return {HandlerKind::kField, slot}; }
  // A field or an add, whichever `change` made. It must have succeeded.
  static Answer Stored(const Change& change) {
    MORPHIC_ASSERT(change.ok(), "the store was refused");
    return {change.added() ? HandlerKind::kAdd : HandlerKind::kField, change.slot(),
            change.map_after_add().number()};
  }
  static Answer HolderSlot(Word holder, Slot slot) {
    return {HandlerKind::kHolderSlot, slot, holder};
  }
  static Answer Constant(Word value) { return {HandlerKind::kConstant, Slot(), value}; }
  static Answer Absent() { return {HandlerKind::kAbsent}; }
  static Answer Present() { return {HandlerKind::kPresent}; }
  // `kind` is a kHostHandler.
  static Answer Host(HandlerKind kind, Word word = 0, Slot slot = Slot()) {
    return {kind, slot, word};
  }
  // The language's answer is one that no handler gives. Saying so lets verify mode check that no
  // cache would have answered.
  static Answer Uncacheable() { return {HandlerKind::kMiss}; }

  HandlerKind kind;
  Slot slot = {};
  Word word = 0;
};

}  // namespace morphic

#endif  // MORPHIC_IC_ANSWER_H_
