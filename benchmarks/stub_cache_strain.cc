// Loads that would defeat a stub cache of one fixed table. Each visit reads all the object's common
// keys, each through a site of its own.

#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/adapters/host.h"
#include "morphic/benchmarks/cases.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/harness/timed_loop.h"
#include "morphic/benchmarks/harness/workload.h"

namespace morphic::benchmarks {
namespace {

constexpr size_t kObjects = 10000;
constexpr size_t kManyMaps = 10000;

Key CommonKey(size_t n) { return Key(NthName(2 + n)); }

// Objects with two keys that tell their shape, and then kKeys common ones, each of value 1.
template <size_t kKeys>
class Objects {
 public:
  using Object = Instance<2 + kKeys>;

  // `spacing` gives the distance from each shape's id to the next one's.
  template <typename Spacing>
  Objects(Host& host, size_t shapes, Spacing spacing) : objects_(kObjects) {
    for (size_t i = 0; i < kObjects; ++i) {
      objects_[i].map = host.plain_root().map();
      for (Name name : NamesOfShape(i % shapes)) host.Write(objects_[i], Key(name), 0);
      for (size_t key = 0; key + 1 < kKeys; ++key) host.Write(objects_[i], CommonKey(key), 1);
    }
    // The last key makes the maps that are read. Unused roots take the ids between them.
    for (size_t i = 0; i < kObjects; ++i) {
      host.Write(objects_[i], CommonKey(kKeys - 1), 1);
      for (size_t gap = i < shapes ? spacing() : 1; gap > 1; --gap) host.maps().NewRoot().value();
    }
    for (size_t index : Shuffled(kObjects)) visits.push_back(&objects_[index]);
  }

  std::vector<const Object*> visits;

 private:
  std::vector<Object> objects_;
};

template <typename Item, typename Step>
void TimeWarm(benchmark::State& state, Host& host, const std::vector<Item>& items, int64_t reads,
              Step step) {
  RunPass(items, step);
  const uint64_t warm = host.caches().stats().misses;
  TimePasses(state, items, std::ssize(items) * reads, step, reads);
  const CacheStats stats = host.caches().stats();
  state.SetLabel(absl::StrCat(stats.misses - warm, " misses once warm, ",
                              stats.stub_cache_bytes >> 10, " KiB"));
}

template <size_t kKeys, typename Spacing>
void ReadEveryKey(benchmark::State& state, size_t shapes, Spacing spacing) {
  Host host;
  const Objects<kKeys> objects(host, shapes, spacing);
  const SiteBlock block = host.caches().NewSites(kKeys).value();
  LoadSite* const sites = &block.at<LoadSite>(0);
  TimeWarm(state, host, objects.visits, kKeys, [&host, sites](const auto* object) {
    int64_t sum = 0;
#pragma GCC unroll 1
    for (size_t key = 0; key < kKeys; ++key) {
      benchmark::ClobberMemory();
      sum += host.Read(sites[key], *object, CommonKey(key));
    }
    return sum;
  });
}

size_t Adjacent() { return 1; }

// Both sites read the same key, so they share a table.
void ReadInterleaved(benchmark::State& state) {
  Host host;
  const Objects<1> many(host, kManyMaps, Adjacent);
  const Objects<1> few(host, 10, Adjacent);
  std::vector<std::pair<const Instance<3>*, const Instance<3>*>> pairs;
  pairs.reserve(kObjects);
  for (size_t i = 0; i < kObjects; ++i) pairs.emplace_back(many.visits[i], few.visits[i]);
  auto* const many_site = &host.NewSite<LoadSite>();
  auto* const few_site = &host.NewSite<LoadSite>();
  TimeWarm(state, host, pairs, 2, [&host, many_site, few_site](const auto& pair) {
    return host.Read(*many_site, *pair.first, CommonKey(0)) +
           host.Read(*few_site, *pair.second, CommonKey(0));
  });
}

}  // namespace

void AddStubCacheStrain() {
  DescribeFamily("Strain", "ns per read, in cases that strain the stub cache", "case");
  const std::string baseline = "Strain/morphic/1_key_10000_maps";
  AddCase(baseline, [](auto& state) { ReadEveryKey<1>(state, kManyMaps, Adjacent); });
  const auto add = [&](const char* row, void (*body)(benchmark::State&)) {
    const std::string name = absl::StrCat("Strain/morphic/", row);
    AddCase(name, body);
    AddTarget({name, Target::kAtMostTimes, 1.5, baseline});
  };
  add("4_keys_10000_maps", [](auto& state) { ReadEveryKey<4>(state, kManyMaps, Adjacent); });
  add("50_keys_200_maps", [](auto& state) { ReadEveryKey<50>(state, 200, Adjacent); });
  add("ids_8_apart", [](auto& state) { ReadEveryKey<1>(state, kManyMaps, [] { return 8; }); });
  add("ids_irregular", [](auto& state) {
    ReadEveryKey<1>(state, kManyMaps,
                    [random = std::mt19937(1)]() mutable { return 1 + random() % 15; });
  });
  add("10_beside_10000", ReadInterleaved);
}

}  // namespace morphic::benchmarks
