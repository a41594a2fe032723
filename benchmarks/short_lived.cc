// A million objects that each bring a class or a key of their own, pass through hot sites once, and
// die. No access can hit, so this is all cost: misses, new maps, and getting rid of them again.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/adapters/hash_map_adapter.h"
#include "morphic/benchmarks/adapters/host.h"
#include "morphic/benchmarks/cases.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/harness/workload.h"
#include "morphic/runtime/collector.h"

namespace morphic::benchmarks {
namespace {

constexpr int64_t kObjectsMade = 1'000'000;
constexpr int64_t kObjectsPerCollection = 1000;

// Each object gets x, y and a third field, which is read back.
constexpr Name kX = NthName(0);
constexpr Name kY = NthName(1);
constexpr Name kZ = NthName(2);
constexpr Name OwnName(int64_t object) { return NthName(3 + static_cast<size_t>(object)); }

enum class Brings : uint8_t { kClass, kKey };
enum class Frees : uint8_t { kByCounting, kByTracing };

// Between objects, nothing lives but the names in the code.
class OnlyCodeLives final : public Collector {
 public:
  void KeepKey(Key /*key*/) override {}
  void KeepRootWord(Word /*word*/, uint32_t /*type*/) override {}
  bool IsKeyLive(Key key) override { return key.word() <= kZ; }
  bool IsWordLive(Word& /*word*/, WordUse /*use*/) override { return true; }
};

void Collect(Host& host) {
  OnlyCodeLives collector;
  Lifetime& lifetime = host.runtime().lifetime();
  lifetime.BeginCollection();
  lifetime.Mark(host.plain_root().map());
  lifetime.Trace(collector);
  lifetime.EndCollection(collector);
}

template <Brings kBrings, Frees kFrees>
void WithMorphic(benchmark::State& state) {
  while (state.KeepRunningBatch(kObjectsMade)) {
    Host host;
    Lifetime& lifetime = host.runtime().lifetime();
    const SiteBlock sites = host.caches().NewSites(4).value();
    int64_t sum = 0;
    size_t peak = 0;
    size_t early_peak = 0;
    for (int64_t i = 0; i < kObjectsMade; ++i) {
      const Root root =
          kBrings == Brings::kClass ? host.maps().NewRoot().value() : host.plain_root();
      Instance<3> object = {root.map()};
      host.Write(sites.at<StoreSite>(0), object, Key(kX), 1);
      host.Write(sites.at<StoreSite>(1), object, Key(kY), 1);
      if constexpr (kBrings == Brings::kClass) {
        host.Write(sites.at<StoreSite>(2), object, Key(kZ), 1);
        sum += host.Read(sites.at<LoadSite>(3), object, Key(kZ));
        if (kFrees == Frees::kByCounting) lifetime.ReleaseRoot(root);
      } else {
        const Key key(OwnName(i));
        host.Write(sites.at<KeyedStoreSite>(2), object, key, 1);
        sum += host.Read(sites.at<KeyedLoadSite>(3), object, key);
        if (kFrees == Frees::kByCounting) lifetime.ReleaseKey(key);
      }
      peak = std::max(peak, host.runtime().memory().bytes_held());
      if (i == kObjectsMade / 10) early_peak = peak;
      if (kFrees == Frees::kByTracing && (i + 1) % kObjectsPerCollection == 0) Collect(host);
    }
    Require(sum == kObjectsMade, "every read finds its field");
    state.SetLabel(absl::StrCat("peak ", peak >> 10, " KiB; ", early_peak >> 10, " after a tenth"));
  }
}

void WithHashMap(benchmark::State& state, Brings brings) {
  while (state.KeepRunningBatch(kObjectsMade)) {
    int64_t sum = 0;
    for (int64_t i = 0; i < kObjectsMade; ++i) {
      const Name third = brings == Brings::kClass ? kZ : OwnName(i);
      HashMapAdapter::Object object;
      for (Name name : {kX, kY, third}) HashMapAdapter::Write(name, object, 1);
      benchmark::DoNotOptimize(object);
      sum += HashMapAdapter::Read(third, object);
    }
    Require(sum == kObjectsMade, "every read finds its field");
  }
}

template <Brings kBrings, Frees kFrees>
void Add(const char* row) {
  const std::string morphic = absl::StrCat("ShortLived/morphic/", row);
  const std::string hash_map = absl::StrCat("ShortLived/hash_map/", row);
  AddCase(morphic, WithMorphic<kBrings, kFrees>);
  AddCase(hash_map, [](benchmark::State& state) { WithHashMap(state, kBrings); });
  AddTarget({morphic, Target::kAtMostTimes, 2.5, hash_map});
}

}  // namespace

void AddShortLived() {
  DescribeFamily("ShortLived", "ns per object, for 1,000,000 with a class or a key of their own",
                 "case");
  Add<Brings::kClass, Frees::kByCounting>("classes_counted");
  Add<Brings::kClass, Frees::kByTracing>("classes_traced");
  Add<Brings::kKey, Frees::kByCounting>("keys_counted");
  Add<Brings::kKey, Frees::kByTracing>("keys_traced");
}

}  // namespace morphic::benchmarks
