// Cached reads of fields and methods, over objects that are visited in a random order.

#include <cstddef>
#include <cstdint>
#include <vector>

#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/sizes.h"
#include "morphic/benchmarks/harness/timed_loop.h"
#include "morphic/benchmarks/harness/workload.h"
#include "morphic/benchmarks/object_model.h"

namespace morphic::benchmarks {
namespace {

constexpr Value kOne = Value::Smi(1);

// The low bits of an SMI are its value, so a sum of them shows that each read was right.
int64_t LowBits(Value value) { return static_cast<uint32_t>(value.bits()); }

// Points `{x: 1, y: 1}`, whose method `m` is `depth` prototypes up.
struct Points {
  Points(uint32_t count, int depth, bool deletes = false) {
    Vm& vm = world.vm();
    top = world.object_prototype;
    Check(Set(vm, Value(top), m, kOne));
    Object* prototype = top;
    for (int i = 1; i < depth; ++i) prototype = &world.Keep(Check(NewObject(vm, prototype)));

    const Key scratch = world.Name("scratch");
    ObjectSite site(vm);
    std::vector<Object*> objects;
    objects.reserve(count);
    const Key keys[] = {deletes ? scratch : x, deletes ? x : y, y};
    const Value values[] = {kOne, kOne, kOne};
    const size_t fields = deletes ? 3 : 2;
    for (uint32_t i = 0; i < count; ++i) {
      objects.push_back(&world.Keep(Check(site.New(prototype, {keys, fields}, {values, fields}))));
      if (deletes) Check(Delete(vm, *objects.back(), scratch));
    }
    for (size_t index : Shuffled(count)) visits.push_back(objects[index]);
  }

  template <typename Kind>
  auto Reader(Key key) {
    return [vm = &world.vm(), site = &world.NewSite<Kind>(), key](Object* object) {
      return LowBits(Check(Get(*vm, *object, key, *site)));
    };
  }

  World world;
  Key x = world.Name("x");
  Key y = world.Name("y");
  Key m = world.Name("m");
  Object* top;
  std::vector<Object*> visits;
};

void ReadStruct(benchmark::State& state, uint32_t count) {
  // As large as a point.
  struct Point {
    const void* vtable = nullptr;
    Value x = kOne;
    Value y = kOne;
  };
  const std::vector<Point> points(count);
  std::vector<const Point*> visits;
  for (size_t index : Shuffled(count)) visits.push_back(&points[index]);
  TimePasses(state, visits, count, [](const Point* point) { return LowBits(point->x); });
}

void ReadField(benchmark::State& state, uint32_t count, bool deletes) {
  Points points(count, 1, deletes);
  TimePasses(state, points.visits, count, points.Reader<LoadSite>(points.x));
}

void ReadMethod(benchmark::State& state, uint32_t count, int depth) {
  Points points(count, depth);
  TimePasses(state, points.visits, count, points.Reader<MethodSite>(points.m));
}

// After every hundred reads, a name comes or goes: on the method's holder, or on a bystander.
void ReadWhileChanging(benchmark::State& state, uint32_t count, bool disturbs) {
  constexpr size_t kReadsPerChange = 100;
  Points points(count, 3);
  Vm& vm = points.world.vm();
  Object& changed = disturbs ? *points.top : points.world.Keep(Check(NewObject(vm, nullptr)));
  const Key name = points.world.Name("unrelated");
  std::vector<std::vector<Object*>> batches;
  for (auto next = points.visits.begin(); next != points.visits.end(); next += kReadsPerChange) {
    batches.emplace_back(next, next + kReadsPerChange);
  }
  const auto read = points.Reader<MethodSite>(points.m);
  bool has_name = false;
  TimeRuns(state, count, [&] {
    int64_t sum = 0;
    for (const std::vector<Object*>& batch : batches) {
      has_name = !has_name;
      Check(has_name ? Define(vm, changed, name, kOne) : Delete(vm, changed, name));
      sum += RunPass(batch, read);
    }
    Require(sum == count, "every read finds the method");
  });
}

}  // namespace

void AddPropertyReads() {
  const SizedFamily field("Field", "ns per cached read of an own property");
  field.Add("morphic", [](auto& state, uint32_t n) { ReadField(state, n, false); });
  field.Add("struct", ReadStruct);
  field.Add("after_delete", [](auto& state, uint32_t n) { ReadField(state, n, true); });
  field.AtMost("after_delete", 1.1, "morphic");

  const SizedFamily method("Method", "ns per cached read of a method, by its depth in the chain");
  method.Add("depth_1", [](auto& state, uint32_t n) { ReadMethod(state, n, 1); });
  method.Add("depth_100", [](auto& state, uint32_t n) { ReadMethod(state, n, 100); });

  for (uint32_t size : kSizes) {
    field.Bound("morphic", Target::kAtMostTimes, size == 10'000 ? 1.5 : 2.2, "struct", size);
    for (const char* how : {"depth_1", "depth_100"}) {
      AddTarget({absl::StrCat("Method/", how, "/", size), Target::kAtMostTimes, 1.7,
                 absl::StrCat("Field/morphic/", size)});
    }
  }

  const SizedFamily churn("Churn",
                          "ns per read of a method, with a name added or deleted every 100");
  churn.Add("on_holder", [](auto& state, uint32_t n) { ReadWhileChanging(state, n, true); });
  churn.Add("on_bystander", [](auto& state, uint32_t n) { ReadWhileChanging(state, n, false); });
  churn.AtMost("on_holder", 1.1, "on_bystander");
}

}  // namespace morphic::benchmarks
