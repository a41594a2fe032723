// Finds the 25,000th prime by trial division by every prime found so far. The last variant has the
// off-by-one that makes V8 six times as slow: its loop reads one element past the end.
//
// The list starts with 1, which is counted but not divided by, so its 25,000th entry is 287107.

#include <cstdint>
#include <vector>

#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/object_model.h"
#include "morphic/runtime/arithmetic.h"

namespace morphic::benchmarks {
namespace {

constexpr uint32_t kCount = 25'000;
constexpr int32_t kAnswer = 287'107;

int32_t InCpp() {
  std::vector<int32_t> primes;
  const auto is_divisible = [&](int32_t candidate) {
    for (uint32_t i = 1; i < primes.size(); ++i) {
      if (candidate % primes[i] == 0) return true;
    }
    return false;
  };
  for (int32_t candidate = 1; primes.size() < kCount; ++candidate) {
    if (!is_divisible(candidate)) primes.push_back(candidate);
  }
  return primes.back();
}

template <uint32_t kExtraReads>
int32_t InMorphic() {
  World world;
  Vm& vm = world.vm();
  Array& primes = world.EmptyArray();
  auto& site = world.NewSite<IndexSite>();
  const auto is_divisible = [&](Value candidate) {
    for (uint32_t i = 1; i < primes.length() + kExtraReads; ++i) {
      const Value prime = Check(GetElement(vm, primes, i, site));
      // In JavaScript, a remainder by undefined is NaN.
      if (prime.is_number() && Compare(Remainder(candidate, prime), Value::Smi(0)) == 0)
        return true;
    }
    return false;
  };
  for (Value candidate = Value::Smi(1); primes.length() < kCount;
       candidate = Add(candidate, Value::Smi(1))) {
    if (!is_divisible(candidate)) Check(Push(vm, primes, candidate));
  }
  return Check(GetElement(vm, primes, kCount - 1, site)).as_smi();
}

void AddCases() {
  DescribeFamily("Primes", "ms to find the 25,000th prime (counting 1), 287107", "",
                 /*nanoseconds_per_unit=*/1e6);
  const auto add = [](const char* name, int32_t (*find)()) {
    AddCase(name, [find](benchmark::State& state) {
      while (state.KeepRunning()) Require(find() == kAnswer, "the 25,000th prime is 287107");
    });
  };
  add("Primes/morphic", InMorphic<0>);
  add("Primes/cpp", InCpp);
  add("Primes/past_the_end", InMorphic<1>);
  AddTarget({"Primes/morphic", Target::kAtMostTimes, 1.15, "Primes/cpp"});
  AddTarget({"Primes/past_the_end", Target::kAtMostTimes, 1.2, "Primes/morphic"});
}

}  // namespace
}  // namespace morphic::benchmarks

int main(int argc, char** argv) {
  return morphic::benchmarks::Main(argc, argv, "Times a search for primes.",
                                   morphic::benchmarks::AddCases);
}
