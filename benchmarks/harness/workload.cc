#include "morphic/benchmarks/harness/workload.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/strings/numbers.h"
#include "morphic/benchmarks/harness/report.h"

ABSL_FLAG(std::vector<std::string>, shapes,
          std::vector<std::string>({"1", "2", "4", "5", "8", "100", "1000", "10000"}),
          "The numbers of shapes to sweep over.");
ABSL_FLAG(size_t, objects, 10000, "The number of objects; raised to the number of shapes.");
ABSL_FLAG(std::string, order, "random",
          "random; cyclic (the shapes in turn); or skewed (random, with nine objects in ten of one "
          "shape, as far as that leaves an object for each shape).");

namespace morphic::benchmarks {
namespace {

constexpr size_t kMaxObjects = 10'000'000;
constexpr size_t kFirstShapeName = 100;  // Below it are the names that all shapes have.

}  // namespace

std::array<Name, 2> NamesOfShape(size_t shape) {
  return {NthName(kFirstShapeName + shape % 100), NthName(kFirstShapeName + 100 + shape / 100)};
}

Fields FieldsOf(size_t shape, int64_t common_value) {
  const auto [first, second] = NamesOfShape(shape);
  Fields fields = {{{kCommonName, common_value}, {first, 0}, {second, 0}}};
  std::rotate(fields.begin(), fields.begin() + 1, fields.begin() + 1 + shape % fields.size());
  return fields;
}

std::vector<size_t> ShapeCounts() {
  const std::string order = absl::GetFlag(FLAGS_order);
  Require(order == "random" || order == "cyclic" || order == "skewed",
          "--order is random, cyclic or skewed");
  const size_t objects = absl::GetFlag(FLAGS_objects);
  Require(objects >= 1 && objects <= kMaxObjects, "--objects is from 1 to 10000000");

  std::vector<size_t> counts;
  for (const std::string& word : absl::GetFlag(FLAGS_shapes)) {
    size_t& count = counts.emplace_back();
    Require(absl::SimpleAtoi(word, &count) && count >= 1 && count <= kMaxObjects,
            "--shapes lists numbers from 1 to 10000000, with commas between");
  }
  return counts;
}

Workload::Workload(size_t shapes)
    : shape_of(std::max(absl::GetFlag(FLAGS_objects), shapes)), visits(Shuffled(size())) {
  const std::string order = absl::GetFlag(FLAGS_order);
  const size_t varied = order == "skewed" ? std::max(size() / 10, shapes) : size();
  for (size_t i = 0; i < varied; ++i) shape_of[i] = i % shapes;
  if (order == "cyclic") std::ranges::sort(visits);
}

std::vector<size_t> Shuffled(size_t count) {
  std::vector<size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), size_t{0});
  std::ranges::shuffle(numbers, std::mt19937(1));
  return numbers;
}

}  // namespace morphic::benchmarks
