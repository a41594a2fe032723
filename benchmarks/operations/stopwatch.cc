#include "morphic/benchmarks/operations/stopwatch.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <functional>
#include <iostream>
#include <limits>
#include <map>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "morphic/benchmarks/harness/report.h"

namespace morphic::benchmarks {
namespace {

// Above this many items, one pass is long enough to time. No batch uses up more, either, since
// making inputs can take far longer than using them.
constexpr uint32_t kLargestRepeated = 100'000;
// What the cost at such a size is foreseen from.
constexpr uint32_t kTrialItems = 10'000;
constexpr int kBatches = 4;
constexpr double kBatchSeconds = 0.002;
constexpr double kPastTheLimit = std::numeric_limits<double>::infinity();

double ProcessorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::string Digits(double figure) {
  if (!std::isfinite(figure)) return "limit";
  return absl::StrFormat("%.*f", figure >= 100 ? 0 : figure >= 10 ? 1 : 2, figure);
}

}  // namespace

void Stopwatch::Run(Family family, Interface interface, uint32_t items) {
  column_ = static_cast<size_t>(interface);
  has_chosen_any_ = true;
  // The trial also spares a large input that no chosen case needs.
  if (items > kLargestRepeated) {
    has_chosen_any_ = false;
    family(*this, items_ = kTrialItems);
  }
  if (has_chosen_any_) family(*this, items_ = items);
}

void Stopwatch::Measure(const std::string& name, bool consumes,
                        absl::FunctionRef<void(size_t)> prepare,
                        absl::FunctionRef<int64_t(size_t)> pass) {
  if (!absl::StrContains(name, only_)) return;
  has_chosen_any_ = true;
  Row& row = tables_[items_][name];
  double& best = row.nanoseconds[column_];
  if (best != 0) return;
  best = kPastTheLimit;
  const bool is_large = items_ > kLargestRepeated;
  if (is_large && tables_[kTrialItems][name].nanoseconds[column_] * items_ > 1e9 * limit_seconds_) {
    return;
  }

  size_t passes = 1;
  for (int batches = is_large ? 1 : kBatches; batches > 0;) {
    prepare(passes);
    int64_t checksum = 0;
    const double start = ProcessorSeconds();
    for (size_t i = 0; i < passes; ++i) checksum = pass(i);
    const double seconds = ProcessorSeconds() - start;
    Require(row.checksum.value_or(checksum) == checksum,
            absl::StrCat("each interface gives the same result for ", name));
    row.checksum = checksum;
    if (seconds < kBatchSeconds && !(consumes && 2 * passes * items_ > kLargestRepeated)) {
      passes *= 2;
    } else {
      best = std::min(best, 1e9 * seconds / static_cast<double>(passes * items_));
      --batches;
    }
  }
}

bool Stopwatch::Print(uint32_t items) const {
  if (!tables_.contains(items)) return false;
  constexpr absl::string_view kLine = "| %-34s | %7s | %7s | %10s | %7s |\n";
  std::multimap<double, std::string, std::greater<>> lines;
  for (const auto& [name, row] : tables_.at(items)) {
    const auto [cpp, c, containers] = row.nanoseconds;
    const double ratio = std::max(cpp, c) / containers;
    lines.emplace(
        std::isnan(ratio) ? 0 : ratio,
        absl::StrFormat(kLine, name, Digits(cpp), Digits(c), Digits(containers), Digits(ratio)));
  }
  std::cout << absl::StrFormat(kLine, absl::StrCat(items, " items: one item (ns)"), "C++", "C",
                               "containers", "ratio")
            << absl::StrFormat(kLine, std::string(34, '-'),
                               "------:", "------:", "---------:", "------:");
  for (const auto& [ratio, line] : lines) std::cout << line;
  std::cout << '\n' << std::flush;
  return true;
}

}  // namespace morphic::benchmarks
