// Every operation of the object model, through C++ and through C, beside plain containers.

#include <cstdint>
#include <string>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/strings/numbers.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/operations/c_api.h"
#include "morphic/benchmarks/operations/cases.h"
#include "morphic/benchmarks/operations/containers_api.h"
#include "morphic/benchmarks/operations/cpp_api.h"
#include "morphic/benchmarks/operations/stopwatch.h"

ABSL_FLAG(std::string, only, "", "Text that the name of a case must contain.");
ABSL_FLAG(std::vector<std::string>, sizes, std::vector<std::string>({"10", "10000", "10000000"}),
          "The numbers of items.");
ABSL_FLAG(double, limit, 1.5, "The seconds past which a pass at a large size is not begun.");

namespace morphic::benchmarks {
namespace {

std::vector<uint32_t> Sizes() {
  std::vector<uint32_t> sizes;
  for (const std::string& word : absl::GetFlag(FLAGS_sizes)) {
    uint32_t& size = sizes.emplace_back();
    Require(absl::SimpleAtoi(word, &size) && size >= 10 && size <= 10'000'000,
            "--sizes lists numbers from 10 to 10000000, with commas between");
  }
  return sizes;
}

template <typename Api>
void TimeAll(Stopwatch& watch, Interface interface, uint32_t items) {
  for (auto family : {TimeObjects<Api>, TimeDictionaries<Api>, TimeArrays<Api>, TimeStrings<Api>}) {
    watch.Run(family, interface, items);
  }
}

void TimeOperations() {
  Stopwatch watch(absl::GetFlag(FLAGS_only), absl::GetFlag(FLAGS_limit));
  for (const uint32_t items : Sizes()) {
    TimeAll<CppApi>(watch, Interface::kCpp, items);
    TimeAll<CApi>(watch, Interface::kC, items);
    TimeAll<ContainersApi>(watch, Interface::kContainers, items);
    Require(watch.Print(items), "--only is in the name of some case");
  }
}

}  // namespace
}  // namespace morphic::benchmarks

int main(int argc, char** argv) {
  morphic::benchmarks::ParseFlags(argc, argv, "Times every operation through C++ and C.",
                                  "benchmarks/operations/");
  morphic::benchmarks::TimeOperations();
}
