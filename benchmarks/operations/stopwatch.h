// Times cases through each interface in turn, checks that they agree, and prints the table.

#ifndef MORPHIC_BENCHMARKS_OPERATIONS_STOPWATCH_H_
#define MORPHIC_BENCHMARKS_OPERATIONS_STOPWATCH_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"

namespace morphic::benchmarks {

enum class Interface : uint8_t { kCpp, kC, kContainers };

class Stopwatch {
 public:
  // Cases and their inputs for a number of items, through one interface.
  using Family = void (*)(Stopwatch&, uint32_t items);

  // It times the cases whose names contain `only`.
  Stopwatch(std::string only, double limit_seconds)
      : only_(std::move(only)), limit_seconds_(limit_seconds) {}

  void Run(Family family, Interface interface, uint32_t items);
  // As Markdown, with the worst ratio first. False if no case was chosen.
  [[nodiscard]] bool Print(uint32_t items) const;

  // For a family. `pass` handles each item once, and gives a checksum.
  void Time(const std::string& name, absl::FunctionRef<int64_t()> pass) {
    Measure(name, false, [](size_t) {}, [&](size_t) { return pass(); });
  }

  // The same, where each pass uses up an input. Making and freeing those is not timed.
  template <typename Api, typename Make, typename Pass>
  void Time(const std::string& name, Api& api, Make make, Pass pass) {
    const uint32_t kept = api.kept();
    std::vector<decltype(make())> inputs;
    const auto prepare = [&](size_t passes) {
      inputs.clear();
      api.KeepOnly(kept);
      while (inputs.size() < passes) inputs.push_back(make());
    };
    Measure(name, true, prepare, [&](size_t i) { return pass(inputs[i]); });
    prepare(0);
  }

 private:
  struct Row {
    std::array<double, 3> nanoseconds = {};  // By interface. Infinite if past the limit.
    std::optional<int64_t> checksum;
  };

  void Measure(const std::string& name, bool consumes, absl::FunctionRef<void(size_t)> prepare,
               absl::FunctionRef<int64_t(size_t)> pass);

  std::string only_;
  double limit_seconds_;
  std::map<uint32_t, std::map<std::string, Row>> tables_;
  size_t column_ = 0;
  uint32_t items_ = 0;
  bool has_chosen_any_ = false;
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_OPERATIONS_STOPWATCH_H_
