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

// With assertions and sanitisers, the whole list would take minutes to compile.
#ifdef NDEBUG
inline constexpr bool kFusesAll = true;
#else
inline constexpr bool kFusesAll = false;
#endif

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

// Calls `add` with lists of operations. Each call stands for every way to take one from each list,
// and no sequence may come twice. Only the last of a sequence may be a call or a return.
template <typename Add>
constexpr void ListFamilies(Add add) {
  using enum Op;
  using Ops = std::initializer_list<Op>;
  const Ops field = {kGetField};
  const Ops copies = {kMove, kLoadConstant};
  const Ops outer_variables = {kLoadGlobalConstant, kLoadGlobalBox, kLoadCapture, kLoadCapturedBox};
  const Ops elements = {kGetSmiElement, kGetDoubleElement, kGetTaggedElement};
  const Ops element_stores = {kSetSmiElement, kSetDoubleElement, kSetTaggedElement};
  const Ops field_stores = {kSetField, kAddField};
  const Ops steps = {kAddInt, kSubtractInt};
  const Ops on_doubles = {kAdd, kSubtract, kMultiply};
  const Ops on_smis = {kAddSmis, kSubtractSmis, kMultiplySmis};
  const Ops on_bits = {kBitAndInt, kShiftLeftInt, kShiftRightInt};
  const Ops calls = {kCall0, kCall1, kCall2};
  const Ops method_calls = {kCallMethod0, kCallMethod1, kCallMethod2};
  const Ops exits = {kReturn, kReturnConstant, kJump};
  const Ops loop_tests = {kJumpIfLess, kJumpIfAtMost, kJumpIfLessInt, kJumpIfAtLeastInt};
  const Ops tests = {kJumpIfTrue,         kJumpUnlessTrue,          kJumpIfNullish,
                     kJumpUnlessNullish,  kJumpIfSameBits,          kJumpUnlessSameBits,
                     kJumpUnlessEqualInt, kJumpUnlessStrictEqualInt};
  const Ops comparisons = {kJumpIfEqual,           kJumpUnlessEqual, kJumpIfStrictEqual,
                           kJumpUnlessStrictEqual, kJumpIfLess,      kJumpUnlessLess,
                           kJumpIfAtMost,          kJumpUnlessAtMost};

  // Method calls, and loops.
  add(Ops{kGetConstant}, method_calls);
  add(field, Ops{kGetConstant}, method_calls);
  add(steps, loop_tests);
  add(Ops{kSubtractInt}, Ops{kGetArrayLength, kGetField, kLoadCapturedBox, kLoadGlobalConstant},
      Ops{kJumpIfLess, kJumpIfAtMost});
  add(field, Ops{kGetArrayLength}, Ops{kJumpIfLess, kReturn});
  if (!kFusesAll) return;

  // A field is read, and then anything is done with it.
  for (const Ops next : {field, copies, outer_variables, elements, element_stores, field_stores,
                         steps, on_doubles, on_smis, calls, method_calls, exits, tests, comparisons,
                         Ops{kGetConstant, kGetArrayLength, kGetAnyKey, kBitAndInt}}) {
    add(field, next);
  }
  add(field, field, Ops{kGetField, kMultiply, kAdd, kSubtract, kSetField, kGetTaggedElement});
  add(field, Ops{kMultiply}, Ops{kGetField, kAdd, kSubtract});
  add(field, Ops{kGetTaggedElement}, field);
  add(Ops{kLoadGlobalConstant}, field,
      Ops{kGetField, kGetConstant, kJumpUnlessEqual, kJumpUnlessStrictEqual});
  // Or the other way round.
  for (const Ops first : {copies, outer_variables, field_stores, steps, on_doubles, tests,
                          Ops{kGetTaggedElement, kGetConstant, kJumpUnlessEqual, kJumpUnlessLess,
                              kJumpUnlessStrictEqual}}) {
    add(first, field);
  }

  // Operands are gathered.
  add(copies, copies);
  add(copies, copies, copies);
  add(copies,
      Ops{kJump, kReturn, kNewObject, kNewArray, kCallInPlace, kCallApply, kSubtractInt,
          kLoadGlobalConstant, kSetField, kAddField, kCall1, kCallMethod1, kSetTaggedElement});
  add(Ops{kLoadConstant}, Ops{kJumpIfStrictEqual, kJumpUnlessStrictEqual, kJumpUnlessEqual, kAdd,
                              kMultiply, kJumpUnlessLess});
  add(outer_variables, calls);
  add(outer_variables, Ops{kGetConstant, kSubtractInt, kReturn, kJumpIfLess});
  add(Ops{kLoadGlobalConstant},
      Ops{kLoadGlobalConstant, kLoadConstant, kMove, kJumpIfInstance, kJumpUnlessInstance,
          kJumpUnlessEqual, kJumpUnlessStrictEqual, kConstruct0, kConstruct1, kConstruct2});
  add(Ops{kLoadCapture, kLoadCapturedBox}, Ops{kLoadCapture, kLoadCapturedBox, kCheckInitialised});
  add(Ops{kGetConstant}, Ops{kMove, kLoadConstant, kCallMethod3, kGetConstant});
  add(Ops{kTypeOf}, Ops{kJumpIfSameBits, kJumpUnlessSameBits});
  add(Ops{kGetArrayLength}, Ops{kJumpIfLess, kJumpUnlessLess, kSubtractInt});

  add(Ops{kBeginIteration, kCloseIteration}, Ops{kJump});
  add(Ops{kBeginIteration, kTakeValue}, Ops{kTakeValue});
  add(field, Ops{kLoadGlobalConstant},
      Ops{kGetField, kJumpUnlessEqual, kJumpUnlessStrictEqual, kBitAnd});
  add(field, elements, Ops{kReturn});
  add(Ops{kGetPrototype}, Ops{kConstruct0, kConstruct1, kConstruct2});

  // Objects are filled in.
  add(Ops{kAddField}, Ops{kAddField, kLoadConstant, kReturnConstant});
  add(Ops{kAddField}, Ops{kAddField}, Ops{kAddField, kReturnConstant});
  add(Ops{kSetField}, Ops{kSetField, kLoadConstant, kReturn, kReturnConstant, kJump});
  add(Ops{kNewObject, kFinishConstruct}, Ops{kReturn});
  add(Ops{kFinishConstruct}, field_stores);

  // Arithmetic, and the arrays that it reads and writes.
  add(on_doubles, on_doubles);
  add(Ops{kMultiply}, Ops{kMultiply}, Ops{kAdd, kSubtract});
  add(on_doubles, Ops{kSetField, kSetDoubleElement, kGetDoubleElement, kSubtractInt, kReturn});
  add(Ops{kGetDoubleElement}, Ops{kAdd, kSubtract, kMultiply, kGetDoubleElement});
  for (const Ops first : {on_smis, on_bits, Ops{kGetSmiElement}}) {
    add(first, on_smis);
    add(first, on_bits);
    add(first, Ops{kGetSmiElement, kSetSmiElement});
  }
  add(Ops{kAddSmis}, Ops{kAddInt, kSubtractInt, kReturn, kJumpIfLess, kJumpIfAtMost});
  add(steps, elements);
  add(steps, Ops{kSetField, kCall1, kCall2, kReturn});
  add(Ops{kToNumber}, Ops{kSubtractInt});
  add(Ops{kToNumber}, Ops{kSubtractInt}, elements);
  add(element_stores, Ops{kSubtractInt});
  add(Ops{kGetSmiElement}, Ops{kJumpIfLess, kJumpUnlessLess});
}

namespace sequences_internal {

template <typename Visit>
constexpr void Expand(Visit visit, Sequence start) {
  visit(start);
}
template <typename Visit, typename... Rest>
constexpr void Expand(Visit visit, Sequence start, std::initializer_list<Op> choices,
                      Rest... rest) {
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
static_assert(std::ranges::adjacent_find(kSequences, {}, &Sequence::rank) == kSequences.end());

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
