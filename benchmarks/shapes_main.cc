// The cost of a property access as shapes multiply, and of the ways in which caches could lose.

#include <cstddef>
#include <string>

#include "absl/strings/str_cat.h"
#include "morphic/benchmarks/adapters/hash_map_adapter.h"
#include "morphic/benchmarks/adapters/morphic_adapter.h"
#include "morphic/benchmarks/adapters/struct_adapter.h"
#include "morphic/benchmarks/cases.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/harness/sweep.h"

namespace morphic::benchmarks {
namespace {

void AddLoadTargets(size_t shapes) {
  const auto name = [&](const char* how) { return absl::StrCat("Load/", how, "/", shapes); };
  const auto add = [&](Target::Kind kind, double bound, const char* baseline) {
    AddTarget({name("morphic"), kind, bound, name(baseline)});
  };
  if (shapes == 1) {
    add(Target::kAtMostTimes, 1.3, "struct");
  } else if (shapes <= 10000) {
    add(Target::kAtMostTimes, shapes <= 1000 ? 3.5 : 5, "struct");
    add(Target::kAtLeastTimesFaster, shapes <= 1000 ? 2.5 : 2, "hash_map");
  }
}

void AddCases() {
  AddSweep<MorphicAdapter>("morphic");
  AddSweep<StructAdapter>("struct");
  AddSweep<HashMapAdapter>("hash_map");
  AddSweep<UncachedAdapter>("uncached");
  for (size_t shapes : ShapeCounts()) AddLoadTargets(shapes);
  AddStubCacheStrain();
  AddRunOnce();
  AddManyKeys();
  AddShortLived();
}

}  // namespace
}  // namespace morphic::benchmarks

int main(int argc, char** argv) {
  return morphic::benchmarks::Main(argc, argv, "Times property accesses as shapes multiply.",
                                   morphic::benchmarks::AddCases);
}
