#ifndef MORPHIC_BENCHMARKS_HARNESS_TIMED_LOOP_H_
#define MORPHIC_BENCHMARKS_HARNESS_TIMED_LOOP_H_

#include <cstdint>
#include <vector>

#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/report.h"

namespace morphic::benchmarks {

// Sums `step` over the items as an interpreter would: one at a time, with nothing that is in
// memory, such as a site, kept in a register from one to the next.
template <typename Item, typename Step>
[[gnu::flatten, gnu::noinline]] int64_t RunPass(const std::vector<Item>& items,
                                                const Step& shared_step) {
  const Step step = shared_step;  // A copy, so that what it captures can be in registers.
  int64_t sum = 0;
#pragma GCC unroll 1
  for (const Item& item : items) {
    benchmark::ClobberMemory();
    sum += step(item);
  }
  return sum;
}

// Times passes over the items, after one to warm up. Each step is `operations` iterations.
template <typename Item, typename Step>
void TimePasses(benchmark::State& state, const std::vector<Item>& items, int64_t expected_sum,
                Step step, int64_t operations = 1) {
  bool is_right = RunPass(items, step) == expected_sum;
  while (state.KeepRunningBatch(std::ssize(items) * operations)) {
    is_right = RunPass(items, step) == expected_sum && is_right;
  }
  Require(is_right, "every pass gives the right sum");
}

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_HARNESS_TIMED_LOOP_H_
