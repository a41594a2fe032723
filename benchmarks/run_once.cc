// Code that runs once: each site pays for its share of a block and for a miss, and never hits.

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/adapters/host.h"
#include "morphic/benchmarks/cases.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/harness/workload.h"

namespace morphic::benchmarks {
namespace {

constexpr size_t kFields = 4;

template <bool kCached>
void RunOnce(benchmark::State& state, size_t sites) {
  Host host;
  Instance<kFields> object = {host.plain_root().map()};
  for (size_t key = 0; key < kFields; ++key) host.Write(object, Key(NthName(key)), 1);

  int64_t sum = 0;
  while (state.KeepRunningBatch(static_cast<int64_t>(sites))) {
    const SiteBlock block = kCached ? host.caches().NewSites(sites).value() : SiteBlock();
    for (size_t i = 0; i < sites; ++i) {
      benchmark::DoNotOptimize(&object);
      const Key key(NthName(i % kFields));
      sum += kCached ? host.Read(block.at<LoadSite>(i), object, key) : host.Read(object, key);
    }
  }
  Require(sum == static_cast<int64_t>(state.iterations()), "every read finds its field");
}

}  // namespace

void AddRunOnce() {
  DescribeFamily("RunOnce", "ns per read in code that runs once, its block included", "sites");
  for (size_t sites : {4, 16, 256}) {
    const std::string cached = absl::StrCat("RunOnce/morphic/", sites);
    const std::string uncached = absl::StrCat("RunOnce/uncached/", sites);
    AddCase(cached, [sites](benchmark::State& state) { RunOnce<true>(state, sites); });
    AddCase(uncached, [sites](benchmark::State& state) { RunOnce<false>(state, sites); });
    AddTarget({cached, Target::kAtMostNanosecondsMore, 10, uncached});
  }
}

}  // namespace morphic::benchmarks
