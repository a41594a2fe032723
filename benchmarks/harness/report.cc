#include "morphic/benchmarks/harness/report.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/flags/usage.h"
#include "absl/flags/usage_config.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/chart.h"

ABSL_FLAG(std::string, svg, "", "Also draws the tables as a chart, in this file.");

namespace morphic::benchmarks {
namespace {

using Row = std::vector<std::string>;

struct Family {
  std::string name;
  std::string title;
  std::string row_heading;
  std::vector<std::string> columns;
  std::vector<std::string> rows;
  double unit = 1;
};

struct Plan {
  std::vector<Family> families;
  std::vector<Target> targets;
};

Plan& ThePlan() {
  static Plan plan;
  return plan;
}

Family& FamilyNamed(const std::string& name) {
  std::vector<Family>& families = ThePlan().families;
  const auto found = std::ranges::find(families, name, &Family::name);
  return found != families.end() ? *found : families.emplace_back(Family{name, name, "", {}, {}});
}

void AddOnce(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

void PrintTable(const std::string& title, const std::vector<Row>& table) {
  if (table.size() < 2) return;
  std::vector<size_t> widths(table.front().size());
  for (const Row& row : table) {
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::cout << '\n' << title << '\n';
  for (const Row& row : table) {
    for (size_t i = 0; i < row.size(); ++i) {
      const int width = static_cast<int>(widths[i]);
      std::cout << absl::StrFormat("  %*s", i < 2 ? -width : width, row[i]);
    }
    std::cout << '\n';
  }
}

class TableReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    std::cerr << absl::StrFormat("Measuring on %d cores at %.0f MHz; the tables follow.\n",
                                 context.cpu_info.num_cpus,
                                 context.cpu_info.cycles_per_second / 1e6);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type != Run::RT_Iteration) continue;
      const Best result = {1e9 * run.cpu_accumulated_time / static_cast<double>(run.iterations),
                           run.report_label};
      const auto [best, is_first] = best_.try_emplace(run.run_name.function_name, result);
      if (result.nanoseconds < best->second.nanoseconds) best->second = result;
    }
  }

  void Finalize() override {
    for (const Family& family : ThePlan().families) PrintFamily(family);
    std::vector<Row> table = {{"case", "target", "measured", ""}};
    for (const Target& target : ThePlan().targets) {
      if (Find(target.subject) != nullptr && Find(target.baseline) != nullptr) {
        table.push_back(Judge(target));
      }
    }
    PrintTable("Targets", table);
  }

  std::string Chart() const {
    std::vector<ChartTable> tables;
    for (const Family& family : ThePlan().families) {
      tables.push_back({family.title, family.row_heading, family.columns, {}});
      for (const auto& [row, results] : MeasuredRows(family)) {
        std::vector<double> figures;
        for (const Best* result : results) {
          figures.push_back(result != nullptr ? result->nanoseconds / family.unit : 0);
        }
        tables.back().rows.push_back({row, std::move(figures)});
      }
    }
    return DrawChart(tables);
  }

 private:
  struct Best {
    double nanoseconds;
    std::string label;
  };

  const Best* Find(const std::string& name) const {
    const auto found = best_.find(name);
    return found != best_.end() ? &found->second : nullptr;
  }

  // With a result for each column, or null where the filter left it out.
  std::vector<std::pair<std::string, std::vector<const Best*>>> MeasuredRows(
      const Family& family) const {
    std::vector<std::pair<std::string, std::vector<const Best*>>> rows;
    for (const std::string& row : family.rows) {
      std::vector<const Best*> results;
      results.reserve(family.columns.size());
      for (const std::string& how : family.columns) {
        results.push_back(Find(absl::StrCat(family.name, "/", how, row.empty() ? "" : "/", row)));
      }
      if (std::ranges::count(results, nullptr) != std::ssize(results)) {
        rows.emplace_back(row, std::move(results));
      }
    }
    return rows;
  }

  void PrintFamily(const Family& family) const {
    if (family.columns.empty()) return;
    Row heading = {family.row_heading, ""};
    heading.insert(heading.end(), family.columns.begin(), family.columns.end());
    for (size_t i = 1; i < family.columns.size(); ++i) {
      heading.push_back(absl::StrCat("x ", family.columns[i]));
    }
    std::vector<Row> table = {heading};
    for (const auto& [row, results] : MeasuredRows(family)) {
      table.push_back(FormatRow(row, results, family.unit));
    }
    PrintTable(family.title, table);
  }

  static Row FormatRow(const std::string& name, const std::vector<const Best*>& results,
                       double unit) {
    const Best* first = results.front();
    Row row = {name, first != nullptr ? first->label : ""};
    for (const Best* result : results) {
      row.push_back(result != nullptr ? absl::StrFormat("%.2f", result->nanoseconds / unit) : "-");
    }
    for (size_t i = 1; i < results.size(); ++i) {
      row.push_back(first != nullptr && results[i] != nullptr
                        ? absl::StrFormat("%.2f", first->nanoseconds / results[i]->nanoseconds)
                        : "-");
    }
    return row;
  }

  Row Judge(const Target& target) const {
    const double subject = Find(target.subject)->nanoseconds;
    const double baseline = Find(target.baseline)->nanoseconds;
    const auto row = [&](const char* limit, const char* unit, const char* relation, double measured,
                         bool met) -> Row {
      return {target.subject, absl::StrCat(limit, target.bound, unit, relation, target.baseline),
              absl::StrFormat("%.2f%s", measured, unit), met ? "met" : "MISSED"};
    };
    if (target.kind == Target::kAtMostTimes) {
      return row("at most ", "x", " ", subject / baseline, subject <= target.bound * baseline);
    }
    if (target.kind == Target::kAtLeastTimesFaster) {
      return row("at least ", "x", " faster than ", baseline / subject,
                 baseline >= target.bound * subject);
    }
    return row("at most ", " ns", " more than ", subject - baseline,
               subject - baseline <= target.bound);
  }

  std::map<std::string, Best> best_;
};

// `bazel run` starts a program in a folder of its own, which is not where the user's paths start.
void WriteUsersFile(const std::string& path, const std::string& text, std::ios::openmode mode) {
  const char* folder = std::getenv("BUILD_WORKING_DIRECTORY");
  std::ofstream file(std::filesystem::path(folder != nullptr ? folder : "") / path, mode);
  if (file << text << std::flush) return;
  std::cerr << "error: cannot write " << path << ": " << std::strerror(errno) << '\n';
  std::exit(EXIT_FAILURE);
}

}  // namespace

void DescribeFamily(const std::string& family, const std::string& title, const std::string& rows,
                    double nanoseconds_per_unit) {
  FamilyNamed(family).unit = nanoseconds_per_unit;
  FamilyNamed(family).title = absl::StrCat(family, ": ", title);
  FamilyNamed(family).row_heading = rows;
}

void AddCase(const std::string& name, std::function<void(benchmark::State&)> body) {
  Row parts = absl::StrSplit(name, absl::MaxSplits('/', 2));
  parts.resize(3);
  AddOnce(FamilyNamed(parts[0]).columns, parts[1]);
  AddOnce(FamilyNamed(parts[0]).rows, parts[2]);
  benchmark::RegisterBenchmark(name.c_str(), std::move(body));
}

void AddTarget(const Target& target) { ThePlan().targets.push_back(target); }

void Require(bool condition, absl::string_view what) {
  if (condition) return;
  std::cerr << "error: expected that " << what << '\n';
  std::exit(EXIT_FAILURE);
}

void ParseFlags(int argc, char** argv, absl::string_view usage, const char* folder) {
  absl::FlagsUsageConfig config;
  config.contains_help_flags = config.contains_helpshort_flags = [folder](absl::string_view file) {
    return absl::StrContains(file, folder);
  };
  absl::SetFlagsUsageConfig(config);
  absl::SetProgramUsageMessage(usage);
  Require(absl::ParseCommandLine(argc, argv).size() == 1, "every argument is a flag");
}

int Main(int argc, char** argv, absl::string_view usage, const std::function<void()>& add_cases) {
  // Many short runs, interleaved, so that noise falls on all cases alike. Later flags win.
  std::vector<std::string> words = {argv[0], "--benchmark_repetitions=7",
                                    "--benchmark_min_time=0.015",
                                    "--benchmark_enable_random_interleaving=true"};
  words.insert(words.end(), argv + 1, argv + argc);
  const bool wants_own_format = std::ranges::any_of(
      words, [](const std::string& word) { return absl::StartsWith(word, "--benchmark_format"); });

  std::vector<char*> arguments;
  arguments.reserve(words.size());
  for (std::string& word : words) {
    // Google Benchmark would answer --help with its own flags alone.
    if (word == "--help") word = "--helpshort";
    arguments.push_back(word.data());
  }
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  ParseFlags(count, arguments.data(),
             absl::StrCat(usage, "\nGoogle Benchmark's --benchmark_* flags work too."),
             "benchmarks/");

  const std::string svg = absl::GetFlag(FLAGS_svg);
  Require(svg.empty() || !wants_own_format, "--svg and --benchmark_format are not both given");
  // A bad path is found before the measuring, and an earlier chart is kept until after it.
  if (!svg.empty()) WriteUsersFile(svg, "", std::ios::app);

  add_cases();
  TableReporter tables;
  const size_t matched = benchmark::RunSpecifiedBenchmarks(wants_own_format ? nullptr : &tables);
  benchmark::Shutdown();
  if (matched == 0) return EXIT_FAILURE;
  if (!svg.empty()) WriteUsersFile(svg, tables.Chart(), std::ios::trunc);
  return EXIT_SUCCESS;
}

}  // namespace morphic::benchmarks
