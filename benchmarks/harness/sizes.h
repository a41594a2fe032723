#ifndef MORPHIC_BENCHMARKS_HARNESS_SIZES_H_
#define MORPHIC_BENCHMARKS_HARNESS_SIZES_H_

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/report.h"

namespace morphic::benchmarks {

// Within the first-level cache, within the second, and beyond both.
inline constexpr uint32_t kSizes[] = {100, 10'000, 1'000'000};

// One table with a row for each size.
class SizedFamily {
 public:
  SizedFamily(const char* name, const char* title) : name_(name) {
    DescribeFamily(name, title, "items");
  }

  // `body` takes the state and the size.
  template <typename Body>
  void Add(const char* how, Body body) const {
    for (uint32_t size : kSizes) {
      AddCase(Name(how, size), [=](benchmark::State& state) { body(state, size); });
    }
  }

  void Bound(const char* how, Target::Kind kind, double bound, const char* baseline,
             uint32_t size) const {
    AddTarget({Name(how, size), kind, bound, Name(baseline, size)});
  }
  void AtMost(const char* how, double times, const char* baseline) const {
    for (uint32_t size : kSizes) Bound(how, Target::kAtMostTimes, times, baseline, size);
  }

 private:
  std::string Name(const char* how, uint32_t size) const {
    return absl::StrCat(name_, "/", how, "/", size);
  }

  const char* name_;
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_HARNESS_SIZES_H_
