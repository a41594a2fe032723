// The runs of instructions that have a handler of their own, which goes from one to the next with
// no dispatch. Their dispatch codes are their places in kSequences.

#ifndef MORPHIC_JS_INTERPRETER_SEQUENCES_H_
#define MORPHIC_JS_INTERPRETER_SEQUENCES_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "morphic/js/bytecode/ops.h"

namespace morphic::js {

inline constexpr size_t kMaxSequenceLength = 3;

struct Sequence {
  constexpr void Append(Op op) { ops[length++] = op; }
  // Orders by length first.
  constexpr uint64_t rank() const {
    uint64_t rank = length;
    for (size_t i = 0; i < kMaxSequenceLength; ++i) {
      rank = rank * kOpCount + (i < length ? static_cast<size_t>(ops[i]) : 0);
    }
    return rank;
  }

  std::array<Op, kMaxSequenceLength> ops = {};
  uint16_t length = 0;
};

// Calls `add` with lists of operations. Each call stands for every way to take one from each list.
template <typename Add>
constexpr void ListFamilies(Add add) {
  using enum Op;
  using Ops = std::initializer_list<Op>;
  add(Ops{kSubtractInt}, Ops{kJumpIfLess});
}

namespace sequences_internal {

template <typename Visit>
constexpr void Expand(Visit visit, Sequence start) {
  visit(start);
}
template <typename Visit, typename... Rest>
constexpr void Expand(Visit visit, Sequence start, std::initializer_list<Op> choices, Rest... rest) {
  for (const Op op : choices) {
    Sequence longer = start;
    longer.Append(op);
    Expand(visit, longer, rest...);
  }
}

template <typename Visit>
constexpr void ForEachSequence(Visit visit) {
  for (size_t op = 0; op < kOpCount; ++op) visit(Sequence{{static_cast<Op>(op)}, 1});
  ListFamilies([&](auto... lists) { Expand(visit, {}, lists...); });
}

}  // namespace sequences_internal

// Sorted, so each lone operation comes first, at its own number.
inline constexpr auto kSequences = [] {
  constexpr size_t kCount = [] {
    size_t count = 0;
    sequences_internal::ForEachSequence([&](Sequence /*sequence*/) { ++count; });
    return count;
  }();
  std::array<Sequence, kCount> sequences;
  size_t count = 0;
  sequences_internal::ForEachSequence([&](Sequence sequence) { sequences[count++] = sequence; });
  std::ranges::sort(sequences, {}, &Sequence::rank);
  return sequences;
}();

// That of the longest sequence with which `wanted` starts.
inline DispatchCode DispatchCodeFor(Sequence wanted) {
  for (; wanted.length > 1; --wanted.length) {
    const auto* found = std::ranges::lower_bound(kSequences, wanted.rank(), {}, &Sequence::rank);
    if (found != kSequences.end() && found->rank() == wanted.rank()) {
      return static_cast<DispatchCode>(found - kSequences.begin());
    }
  }
  return static_cast<DispatchCode>(wanted.ops[0]);
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_SEQUENCES_H_
