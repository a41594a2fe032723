// Reading and writing elements by index.

#include <bit>
#include <cstdint>
#include <numeric>
#include <type_traits>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/sizes.h"
#include "morphic/benchmarks/object_model.h"

namespace morphic::benchmarks {
namespace {

// Element i of an array of each type.
template <typename T>
T Nth(uint32_t i) {
  return static_cast<T>(i) + T{1} / 2;  // A double has a fraction.
}

Value Box(int32_t number) { return Value::Smi(number); }
Value Box(double number) { return Value::Double(number); }
Word Bits(int32_t number) { return static_cast<uint32_t>(number); }
Word Bits(double number) { return std::bit_cast<Word>(number); }

template <typename T>
std::vector<T> VectorOf(uint32_t count) {
  std::vector<T> items(count);
  for (uint32_t i = 0; i < count; ++i) items[i] = Nth<T>(i);
  return items;
}

template <typename T>
Array& ArrayOf(World& world, uint32_t count) {
  Array& array = world.EmptyArray();
  for (uint32_t i = 0; i < count; ++i) Check(Push(world.vm(), array, Box(Nth<T>(i))));
  return array;
}

auto Reader(World& world, Array& array) {
  return [vm = &world.vm(), array = &array, site = &world.NewSite<IndexSite>()](uint32_t i) {
    return Check(GetElement(*vm, *array, i, *site)).bits();
  };
}

template <typename T>
void ReadVector(benchmark::State& state, uint32_t count) {
  const std::vector<T> items = VectorOf<T>(count);
  TimeIndices(
      state, count, [items = &items](uint32_t i) { return Bits(items->at(i)); },
      [](uint32_t i) { return Bits(Nth<T>(i)); });
}

template <typename T>
void ReadArray(benchmark::State& state, uint32_t count) {
  World world;
  TimeIndices(state, count, Reader(world, ArrayOf<T>(world, count)),
              [](uint32_t i) { return Box(Nth<T>(i)).bits(); });
}

// What is written is read from memory, so that its type is unknown, as in an interpreter.
template <typename T>
void WriteVector(benchmark::State& state, uint32_t count) {
  std::vector<T> items = VectorOf<T>(count);
  T value = Nth<T>(7);
  benchmark::DoNotOptimize(&value);
  TimeRuns(state, count, [&] {
    RunIndices(count,
               [items = &items, value = &value](uint32_t i) { return (items->at(i) = *value, 0); });
  });
  Require(std::ranges::count(items, value) == count, "every element was written");
}

template <typename T>
void WriteArray(benchmark::State& state, uint32_t count) {
  World world;
  Array& array = ArrayOf<T>(world, count);
  Value value = Box(Nth<T>(7));
  benchmark::DoNotOptimize(&value);
  const auto write = [vm = &world.vm(), array = &array, site = &world.NewSite<IndexSite>(),
                      value = &value](uint32_t i) {
    Check(SetElement(*vm, *array, i, *value, *site));
    return 0;
  };
  TimeRuns(state, count, [&] { RunIndices(count, write); });
  Require(std::ranges::count(array.elements().span<T>(), Nth<T>(7)) == count,
          "every element was written");
}

template <typename T>
[[gnu::noinline]] auto Sum(absl::Span<const T> items) {
  return std::accumulate(items.begin(), items.end(),
                         std::conditional_t<std::is_integral_v<T>, int64_t, T>());
}

// `items` is asked for the span each time.
template <typename T, typename Items>
void TimeSums(benchmark::State& state, uint32_t count, Items items) {
  const double expected = count * (count - 1.0) / 2 + count * Nth<T>(0);
  TimeRuns(state, count, [&] {
    benchmark::ClobberMemory();
    if (static_cast<double>(Sum<T>(items())) != expected) Require(false, "the sum is right");
  });
}

template <typename T>
void AddPacked(const char* read_name, const char* write_name, const char* sum_name, double bound) {
  const SizedFamily read(read_name, "ns per read by index");
  read.Add("morphic", ReadArray<T>);
  read.Add("vector_at", ReadVector<T>);
  read.AtMost("morphic", bound, "vector_at");

  const SizedFamily write(write_name, "ns per write by index");
  write.Add("morphic", WriteArray<T>);
  write.Add("vector_at", WriteVector<T>);
  write.AtMost("morphic", bound, "vector_at");

  const SizedFamily sum(sum_name, "ns per element of a sum");
  sum.Add("span", [](benchmark::State& state, uint32_t count) {
    World world;
    const Array& array = ArrayOf<T>(world, count);
    TimeSums<T>(state, count, [&] { return array.elements().span<T>(); });
  });
  sum.Add("raw", [](benchmark::State& state, uint32_t count) {
    const std::vector<T> items = VectorOf<T>(count);
    TimeSums<T>(state, count, [&] { return absl::MakeConstSpan(items); });
  });
  sum.AtMost("span", 1.1, "raw");
}

// Every element is read, and all are there but the first of a holey or a dictionary array.
void ReadKind(benchmark::State& state, uint32_t count, ElementsKind kind) {
  World world;
  Vm& vm = world.vm();
  const ElementWidth width = WidthOf(kind);
  const Value value = width == ElementWidth::kSmi      ? Value::Smi(1)
                      : width == ElementWidth::kDouble ? Value::Double(0.5)
                                                       : Value::Null();
  Array& array = world.EmptyArray();
  Check(Fill(vm, array, value, 0, count));
  if (!IsPacked(kind)) Check(Delete(vm, array, PropertyKey::Index(0)));
  if (kind == ElementsKind::kDictionary)
    Check(DefineOwn(vm, array, PropertyKey::Index(1), {.writable = false}));
  Require(array.kind() == kind, "the array has the kind that is named");
  TimeIndices(state, count, Reader(world, array),
              [=](uint32_t i) { return (i == 0 && !IsPacked(kind) ? Value() : value).bits(); });
}

enum class Prototype : uint8_t { kClean, kCleanAgain, kDirty };

// Every read finds nothing: among holes, or past the end.
void ReadMissing(benchmark::State& state, uint32_t count, bool holes, Prototype prototype) {
  World world;
  Vm& vm = world.vm();
  // The holes are followed by enough elements to keep the array dense.
  Array& array = ArrayOf<int32_t>(world, holes ? count + count / 8 : 0);
  for (uint32_t i = 0; holes && i < count; ++i) Check(Delete(vm, array, PropertyKey::Index(i)));
  const auto read = Reader(world, array);
  read(0);
  const PropertyKey unread = PropertyKey::Index(PropertyKey::kMaxIndex);
  if (prototype != Prototype::kClean)
    Check(Define(vm, *world.object_prototype, unread, Value::Smi(1)));
  read(0);
  if (prototype == Prototype::kCleanAgain) Check(Delete(vm, *world.object_prototype, unread));
  TimeIndices(state, count, read, [](uint32_t) { return Value().bits(); });
}

void AddMissing(const char* name, const char* title, bool holes) {
  const SizedFamily family(name, title);
  const auto add = [&](const char* how, Prototype prototype) {
    family.Add(how, [=](auto& state, uint32_t n) { ReadMissing(state, n, holes, prototype); });
  };
  add("clean", Prototype::kClean);
  family.Add("in_bounds", ReadArray<int32_t>);
  add("clean_again", Prototype::kCleanAgain);
  add("dirty", Prototype::kDirty);
  family.AtMost("clean", 2, "in_bounds");
  family.AtMost("clean_again", 2, "in_bounds");
}

}  // namespace

void AddElementReads() {
  DescribeFamily("Kinds", "ns per read of 10,000 elements", "kind");
  for (uint8_t number = 0; number <= static_cast<uint8_t>(ElementsKind::kDictionary); ++number) {
    const auto kind = static_cast<ElementsKind>(number);
    AddCase(absl::StrCat("Kinds/morphic/", absl::StrReplaceAll(NameOf(kind), {{" ", "_"}})),
            [kind](benchmark::State& state) { ReadKind(state, 10'000, kind); });
  }
  AddPacked<int32_t>("ReadSmi", "WriteSmi", "SumSmi", 2);
  AddPacked<double>("ReadDouble", "WriteDouble", "SumDouble", 3);
  AddMissing("Hole", "ns per read of a hole, by the state of the prototypes", true);
  AddMissing("PastTheEnd", "ns per read past the end, by the state of the prototypes", false);
}

}  // namespace morphic::benchmarks
