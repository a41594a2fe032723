// What the benchmarks of the whole object model share.

#ifndef MORPHIC_BENCHMARKS_OBJECT_MODEL_H_
#define MORPHIC_BENCHMARKS_OBJECT_MODEL_H_

#include <cstdint>
#include <memory>
#include <vector>

#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/objects/objects.h"
#include "morphic/runtime/compiler.h"

namespace morphic::benchmarks {

[[noreturn, gnu::cold, gnu::noinline]] inline void Fail(Error error) {
  Require(false, Describe(error));
  std::abort();
}

// Each call's error is checked, as a host would check it.
MORPHIC_ALWAYS_INLINE void Check(Error error) {
  if (MORPHIC_UNLIKELY(error != Error::kNone)) Fail(error);
}
template <typename T>
MORPHIC_ALWAYS_INLINE T Check(Result<T> result) {
  Check(result.error());
  return *result;
}

// A VM with the two prototypes that a JavaScript array has above it.
class World {
 public:
  World() : vm_(*Vm::Create()), roots_(vm_->heap()) {
    object_prototype = &Keep(Check(NewObject(vm(), nullptr)));
    array_prototype = &Keep(Check(NewObject(vm(), object_prototype)));
  }

  Vm& vm() { return *vm_; }

  template <typename T>
  T& Keep(T* cell) {
    Check(roots_.Append(Value(cell)));
    return *cell;
  }
  Key Name(const char* text) {
    return Key::FromPointer(&Keep(Check(vm().Intern(text)).AsPointer<String>()));
  }
  Array& EmptyArray() { return Keep(Check(NewArray(vm(), array_prototype))); }

  template <typename Kind>
  Kind& NewSite() {
    return blocks_.emplace_back(vm().caches().NewSites(1).value()).at<Kind>(0);
  }

  Object* object_prototype;
  Object* array_prototype;

 private:
  std::unique_ptr<Vm> vm_;
  RootedVector<> roots_;
  std::vector<SiteBlock> blocks_;
};

// Sums `step` over 0 to count - 1, one at a time, with a compiler barrier before each. Steps give a
// value's bits, so that the loop does not wait on a sum of doubles.
template <typename Step>
[[gnu::flatten, gnu::noinline]] uint64_t RunIndices(uint32_t count, const Step& shared_step) {
  const Step step = shared_step;
  uint64_t sum = 0;
#pragma GCC unroll 1
  for (uint32_t i = 0; i < count; ++i) {
    benchmark::ClobberMemory();
    sum += static_cast<uint64_t>(step(i));
  }
  return sum;
}

// `expected` gives what `step` must, by other means.
template <typename Step, typename Expected>
void TimeIndices(benchmark::State& state, uint32_t count, Step step, Expected expected) {
  const uint64_t sum = RunIndices(count, expected);
  bool is_right = RunIndices(count, step) == sum;
  while (state.KeepRunningBatch(count)) is_right = RunIndices(count, step) == sum && is_right;
  Require(is_right, "every pass gives the right sum");
}

// Times `run`, which does `count` operations.
template <typename Run>
void TimeRuns(benchmark::State& state, uint32_t count, Run run) {
  run();
  while (state.KeepRunningBatch(count)) run();
}

// The parts of //benchmarks:objects and //benchmarks:elements.
void AddPropertyReads();
void AddConstruction();
void AddElementReads();
void AddArrayBuilding();

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_OBJECT_MODEL_H_
