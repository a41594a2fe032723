// Runs the registered benchmarks, interleaved, and prints the best time of each in tables.
//
// A case is named `Family/how/row`, or `Family/how`. Each family is a table with a column for each
// `how`, followed by the ratio of the first column to each other one. A case's label is shown
// beside its row. --svg=FILE also draws the tables.

#ifndef MORPHIC_BENCHMARKS_HARNESS_REPORT_H_
#define MORPHIC_BENCHMARKS_HARNESS_REPORT_H_

#include <cstdint>
#include <functional>
#include <string>

#include "absl/strings/string_view.h"
#include "benchmark/benchmark.h"

namespace morphic::benchmarks {

// Says what a family's table measures, and what its rows are.
void DescribeFamily(const std::string& family, const std::string& title, const std::string& rows,
                    double nanoseconds_per_unit = 1);

// One iteration of `body` must be one operation.
void AddCase(const std::string& name, std::function<void(benchmark::State&)> body);

// A bound on one case relative to another of the same run, printed as met or missed.
struct Target {
  enum Kind : uint8_t { kAtMostTimes, kAtLeastTimesFaster, kAtMostNanosecondsMore };

  std::string subject;
  Kind kind;
  double bound;
  std::string baseline;
};
void AddTarget(const Target& target);

// A benchmark that computes the wrong thing has no time worth printing, so this exits.
void Require(bool condition, absl::string_view what);

// Parses Abseil's flags. --help lists those that are defined in `folder`.
void ParseFlags(int argc, char** argv, absl::string_view usage, const char* folder);

// Parses Google Benchmark's flags and Abseil's, calls `add_cases`, and runs them.
int Main(int argc, char** argv, absl::string_view usage, const std::function<void()>& add_cases);

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_HARNESS_REPORT_H_
