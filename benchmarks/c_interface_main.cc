// A hit through C against the same hit through C++, and the cost of a new runtime.

#include <morphic/morphic.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "benchmarks/c_reads.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/harness/workload.h"
#include "morphic/ic/load_site.h"

namespace morphic::benchmarks {
namespace {

void Check(morphic_error error) { Require(error == MORPHIC_OK, morphic_error_message(error)); }

// A runtime that has a root and a site.
struct CHost {
  explicit CHost(const morphic_options* options = nullptr) {
    Check(morphic_new_runtime(options, &runtime));
    Check(morphic_new_root(runtime, nullptr, &root));
    Check(morphic_new_sites(runtime, 1, &site));
  }
  ~CHost() {
    morphic_free_sites(site);
    morphic_free_runtime(runtime);
  }

  // Makes the object, and teaches the site where its common field is.
  void Make(CObject& object, const Fields& fields) const {
    object.map = root;
    uint32_t common_slot = 0;
    for (const Field& field : fields) {
      morphic_change change;
      Check(morphic_put(runtime, &object.map, field.name, &change));
      object.values[change.slot] = field.value;
      if (field.name == kCommonName) common_slot = change.slot;
    }
    morphic_miss miss;
    morphic_begin_miss(runtime, &miss, site, MORPHIC_LOAD, object.map, kCommonName);
    morphic_remember(&miss, object.map, morphic_answer_field(common_slot));
  }

  morphic_runtime* runtime = nullptr;
  morphic_map root = 0;
  morphic_site* site = nullptr;
};

MORPHIC_NOINLINE int64_t SumInCpp(const morphic_site* raw, const CObject* const* objects,
                                  size_t count) {
  const auto& site = *reinterpret_cast<const LoadSite*>(raw);
  int64_t sum = 0;
#pragma GCC unroll 1
  for (size_t i = 0; i < count; ++i) {
    MORPHIC_FORGET_MEMORY();
    const Handler handler = site.Find(MapId(objects[i]->map));
    if (handler.is_field()) sum += objects[i]->values[handler.slot()];
  }
  return sum;
}

void TimeHits(benchmark::State& state, size_t shapes, decltype(&SumInC) sum) {
  const CHost host;
  const Workload workload(shapes);
  std::vector<CObject> objects(workload.size());
  std::vector<const CObject*> visits;
  for (size_t index : workload.visits) {
    host.Make(objects[index], FieldsOf(workload.shape_of[index], static_cast<int64_t>(index)));
    visits.push_back(&objects[index]);
  }
  const int64_t count = std::ssize(visits);
  while (state.KeepRunningBatch(count)) {
    Require(sum(host.site, visits.data(), visits.size()) == count * (count - 1) / 2,
            "every read hits");
  }
  state.SetLabel(morphic_site_state_name(morphic_inspect_site(host.site).state));
}

void TimeNewRuntime(benchmark::State& state) {
  size_t bytes = 0;
  morphic_options options = {};
  options.allocator = {[](void* total, size_t size, size_t) {
                         *static_cast<size_t*>(total) += size;
                         return std::malloc(size);
                       },
                       [](void*, void* memory, size_t) { std::free(memory); }, &bytes};
  while (state.KeepRunning()) {
    bytes = 0;
    CObject object;
    CHost(&options).Make(object, FieldsOf(0, 0));
  }
  state.SetLabel(absl::StrCat(bytes, " bytes"));
}

void AddCases() {
  DescribeFamily("Hit", "ns per read", "shapes");
  for (const size_t shapes : {1, 4, 100}) {
    const std::string in_c = absl::StrCat("Hit/c/", shapes);
    const std::string in_cpp = absl::StrCat("Hit/cpp/", shapes);
    AddCase(in_c, [=](benchmark::State& state) { TimeHits(state, shapes, SumInC); });
    AddCase(in_cpp, [=](benchmark::State& state) { TimeHits(state, shapes, SumInCpp); });
    AddTarget({in_c, Target::kAtMostTimes, 1.05, in_cpp});
  }
  DescribeFamily("NewRuntime", "microseconds to make one, cache a first read, and free it", "",
                 1000);
  AddCase("NewRuntime/c", TimeNewRuntime);
}

}  // namespace
}  // namespace morphic::benchmarks

int main(int argc, char** argv) {
  return morphic::benchmarks::Main(argc, argv, "Measures the C interface.",
                                   morphic::benchmarks::AddCases);
}
