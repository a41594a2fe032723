// Making short-lived points, collection included, while a number of other points stay alive.

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/sizes.h"
#include "morphic/benchmarks/object_model.h"

namespace morphic::benchmarks {
namespace {

// Several collections' worth.
constexpr uint32_t kBatch = 100'000;

// It must exist, since the optimiser cannot see who reads it.
template <typename T>
T* Escaped(T* pointer) {
  benchmark::DoNotOptimize(static_cast<const void*>(pointer));
  return pointer;
}

void WithNewAndDelete(benchmark::State& state, uint32_t live) {
  struct Point {
    int64_t x;
    int64_t y;
  };
  std::vector<std::unique_ptr<Point>> kept(live);
  for (auto& point : kept) point = std::make_unique<Point>();
  const auto make = [](uint32_t i) {
    const std::unique_ptr<Point> point(Escaped(new Point{i, 1}));
    return point->x;
  };
  TimeIndices(state, kBatch, make, [](uint32_t i) { return i; });
}

template <bool kAsLiteral>
void WithMorphic(benchmark::State& state, uint32_t live) {
  World world;
  Vm& vm = world.vm();
  ObjectSite site(vm);
  const Key keys[] = {world.Name("x"), world.Name("y")};
  StoreSite* const stores[] = {&world.NewSite<StoreSite>(), &world.NewSite<StoreSite>()};
  const auto make = [&, prototype = world.object_prototype](uint32_t i) MORPHIC_INLINE_LAMBDA {
    const Value values[] = {Value::Smi(static_cast<int32_t>(i)), Value::Smi(1)};
    if (kAsLiteral) return Check(site.New(prototype, keys, values));
    Object* point = Check(site.New(prototype));
    Check(Set(vm, *point, keys[0], values[0], *stores[0]));
    Check(Set(vm, *point, keys[1], values[1], *stores[1]));
    return point;
  };
  Array& kept = world.EmptyArray();
  for (uint32_t i = 0; i < live; ++i) Check(Push(vm, kept, Value(make(i))));

  TimeIndices(
      state, kBatch, [make](uint32_t i) { return Escaped(make(i))->inline_slots()[0].as_smi(); },
      [](uint32_t i) { return i; });
  state.SetLabel(absl::StrCat(Object::BytesFor(make(0)->inline_slot_count()), " bytes"));
}

}  // namespace

void AddConstruction() {
  const SizedFamily family("Construct", "ns per short-lived {x, y}, beside this many live ones");
  family.Add("literal", WithMorphic<true>);
  family.Add("new_delete", WithNewAndDelete);
  family.Add("by_stores", WithMorphic<false>);
  for (uint32_t size : kSizes) {
    family.Bound("literal", Target::kAtLeastTimesFaster, size < 1'000'000 ? 4 : 1, "new_delete",
                 size);
  }
}

}  // namespace morphic::benchmarks
