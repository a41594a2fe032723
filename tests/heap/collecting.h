// Ways for a test to decide what dies, and when.

#ifndef MORPHIC_TESTS_HEAP_COLLECTING_H_
#define MORPHIC_TESTS_HEAP_COLLECTING_H_

#include <cstddef>
#include <cstdint>

#include "absl/base/attributes.h"
#include "absl/functional/function_ref.h"
#include "gtest/gtest.h"
#include "morphic/heap/heap.h"
#include "morphic/runtime/compiler.h"

namespace morphic {

// Overwrites what finished calls have left below the caller's frame.
ABSL_ATTRIBUTE_NO_SANITIZE_ADDRESS MORPHIC_NOINLINE inline void WipeStack() {
  volatile uintptr_t words[4096];
  for (volatile uintptr_t& word : words) word = 0;
}

template <typename Work>
MORPHIC_NOINLINE void CallInOwnFrame(const Work& work) {
  work();
}

// Runs `work` so that the pointers it handles do not stay on the stack, and so can die.
template <typename Work>
void LeavingNoTrace(const Work& work) {
  CallInOwnFrame(work);
  WipeStack();
}

// For each place between two slices of a full collection in turn: runs `prepare`, makes its cells
// old, collects up to that place, runs `disturb`, ends the collection and runs `check`. The heap
// must be valid throughout.
inline void BetweenEachTwoSlices(Heap& heap, absl::FunctionRef<void()> prepare,
                                 absl::FunctionRef<void()> disturb, absl::FunctionRef<void()> check,
                                 size_t work = 1) {
  for (size_t place = 1; !::testing::Test::HasFailure(); ++place) {
    SCOPED_TRACE(::testing::Message() << "after slice " << place);
    ASSERT_LT(place, 1000) << "each round leaves more for the next";
    bool has_ended = false;
    LeavingNoTrace([&] { heap.CollectFull(); });
    LeavingNoTrace(prepare);
    LeavingNoTrace([&] { heap.CollectMinor(); });
    for (size_t slice = 0; slice < place && !has_ended; ++slice)
      has_ended = heap.CollectSlice(work);
    if (has_ended) {
      EXPECT_GT(place, 3) << "the slices are too large to test anything";
      return;
    }
    LeavingNoTrace(disturb);
    LeavingNoTrace([&] { ASSERT_EQ(heap.Validate(), absl::OkStatus()); });
    while (heap.is_in_full_collection()) heap.CollectSlice(work);
    ASSERT_EQ(heap.Validate(), absl::OkStatus());
    LeavingNoTrace(check);
  }
}

}  // namespace morphic

#endif  // MORPHIC_TESTS_HEAP_COLLECTING_H_
