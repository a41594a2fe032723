// The objects of the shape sweep, and the order in which they are visited.

#ifndef MORPHIC_BENCHMARKS_HARNESS_WORKLOAD_H_
#define MORPHIC_BENCHMARKS_HARNESS_WORKLOAD_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace morphic::benchmarks {

// A property's name. Names are spaced like the addresses of interned strings.
using Name = uintptr_t;
constexpr Name NthName(size_t n) { return 0x10000 + 32 * n; }

inline constexpr Name kCommonName = NthName(0);
inline constexpr Name kMethodName = NthName(1);

struct Field {
  Name name;
  int64_t value;
};

// Two fields that tell the shape, and the common one: first, second or third.
using Fields = std::array<Field, 3>;
Fields FieldsOf(size_t shape, int64_t common_value);

// The two names that tell a shape from all others.
std::array<Name, 2> NamesOfShape(size_t shape);

// From --shapes.
std::vector<size_t> ShapeCounts();

struct Workload {
  // Follows --objects and --order. There are at least as many objects as shapes.
  explicit Workload(size_t shapes);

  size_t size() const { return shape_of.size(); }

  std::vector<size_t> shape_of;  // By object.
  std::vector<size_t> visits;    // Each object once.
};

// 0 to count - 1 in a random order, the same in every run.
std::vector<size_t> Shuffled(size_t count);

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_HARNESS_WORKLOAD_H_
