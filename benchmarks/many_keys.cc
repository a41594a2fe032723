// One object used as a dictionary: a million keys are added, then read, then deleted.

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/adapters/hash_map_adapter.h"
#include "morphic/benchmarks/adapters/host.h"
#include "morphic/benchmarks/cases.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/harness/workload.h"

namespace morphic::benchmarks {
namespace {

constexpr int64_t kManyKeys = 1'000'000;

class MorphicDictionary {
 public:
  void Add(Name name, int64_t value) {
    object_.values.push_back(0);
    host_.Write(store_, object_, Key(name), value);
  }
  int64_t Read(Name name) { return host_.Read(load_, object_, Key(name)); }
  void Delete(Name name) {
    const Change change = host_.maps().Delete(object_.map, Key(name));
    if (change.ok()) change.MoveValues(object_.values.data());
  }
  size_t size() { return host_.maps().KeyCount(object_.map); }

 private:
  struct Object {
    MapId map;
    std::vector<int64_t> values;
  };

  Host host_;
  KeyedStoreSite& store_ = host_.NewSite<KeyedStoreSite>();
  KeyedLoadSite& load_ = host_.NewSite<KeyedLoadSite>();
  Object object_ = {host_.plain_root().map(), {}};
};

class HashMapDictionary {
 public:
  void Add(Name name, int64_t value) { HashMapAdapter::Write(name, object_, value); }
  int64_t Read(Name name) const { return HashMapAdapter::Read(name, object_); }
  void Delete(Name name) { object_.fields.erase(name); }
  size_t size() const { return object_.fields.size(); }

 private:
  HashMapAdapter::Object object_;
};

template <typename Dictionary>
void AddReadDelete(benchmark::State& state, bool shuffled) {
  const std::vector<size_t> order = shuffled ? Shuffled(kManyKeys) : std::vector<size_t>();
  const auto nth = [&](size_t i) { return NthName(shuffled ? order[i] : i); };
  while (state.KeepRunningBatch(kManyKeys)) {
    Dictionary dictionary;
    int64_t sum = 0;
    for (int64_t i = 0; i < kManyKeys; ++i) dictionary.Add(NthName(i), i);
    for (int64_t i = 0; i < kManyKeys; ++i) sum += dictionary.Read(nth(i));
    for (int64_t i = 0; i < kManyKeys; ++i) dictionary.Delete(nth(i));
    Require(sum == kManyKeys * (kManyKeys - 1) / 2, "every key keeps its value");
    Require(dictionary.size() == 0, "every key is deleted");
  }
}

}  // namespace

void AddManyKeys() {
  DescribeFamily("ManyKeys", "ns per key to add, read and delete 1,000,000 keys on one object",
                 "reads and deletes");
  for (bool shuffled : {false, true}) {
    const char* row = shuffled ? "shuffled" : "in_order";
    const std::string morphic = absl::StrCat("ManyKeys/morphic/", row);
    const std::string hash_map = absl::StrCat("ManyKeys/hash_map/", row);
    AddCase(morphic, [=](auto& state) { AddReadDelete<MorphicDictionary>(state, shuffled); });
    AddCase(hash_map, [=](auto& state) { AddReadDelete<HashMapDictionary>(state, shuffled); });
    AddTarget({morphic, Target::kAtMostTimes, 2, hash_map});
  }
}

}  // namespace morphic::benchmarks
