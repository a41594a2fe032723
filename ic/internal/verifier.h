// Verify mode: answers are kept here, where hits cannot find them, and compared with the host's.

#ifndef MORPHIC_IC_INTERNAL_VERIFIER_H_
#define MORPHIC_IC_INTERNAL_VERIFIER_H_

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "morphic/ic/access.h"
#include "morphic/ic/answer.h"
#include "morphic/ic/handler.h"
#include "morphic/ic/internal/records.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/sweep.h"

namespace morphic::internal {

class Verifier {
 public:
  // As in the stub cache, no site is part of the question.
  using Question = std::tuple<Access, MapId, Key>;

  explicit Verifier(Memory& memory) : account_(memory), kept_(account_) {}

  size_t bytes_held() const { return account_.bytes_held(); }

  // Whether a hit on `kept` would have done what the host did. A miss agrees with anything.
  static bool Agrees(Access access, Handler kept, const Answer& answer) {
    if (kept.is_miss()) return true;
    // To `has`, a field and a presence are the same answer.
    if (access == Access::kHas && kept.is_field() && answer.kind == HandlerKind::kPresent) {
      return true;
    }
    return kept.kind() == answer.kind && kept.slot() == answer.slot &&
           (kept.is_field() || kept.word() == answer.word);
  }

  Handler Find(const Question& question) const {
    const auto found = kept_.find(question);
    return found != kept_.end() ? found->second : Handler();
  }

  void Keep(const Question& question, Handler handler) {
    if (CanInsert(kept_)) kept_[question] = handler;
  }

  // Returns how many answers are left.
  size_t DropDead(const Sweep& sweep, Records& records) {
    SweepTable(kept_, [&](const auto& entry) {
      return !sweep.IsLive(std::get<MapId>(entry.first)) || !records.Keep(entry.second, sweep);
    });
    return kept_.size();
  }

 private:
  Account account_;
  HashMap<Question, Handler> kept_;
};

}  // namespace morphic::internal

#endif  // MORPHIC_IC_INTERNAL_VERIFIER_H_
