// The shape sweep: one access site meets objects of more and more shapes.
//
// To add a runtime as a column, write an adapter and call AddSweep<MyAdapter>("mine") from
// shapes_main.cc, or from a main of your own. This is enough for the Load table:
//
//   struct MyAdapter {
//     using Object = ...;                              // default-constructible
//     void Make(Object& object, const Fields& fields);
//     MySite NewLoadSite(Name name);                   // copied, so a pointer or a name
//     int64_t Read(MySite site, const Object& object);
//   };
//
// These add the Store and Construct tables:
//
//     MySite NewStoreSite(Name name);
//     void Write(MySite site, Object& object, int64_t value);   // overwrites or adds
//     void Renew(Object& object);                               // makes it a new, empty object
//
// These add the Call table:
//
//     MyClass NewClass(Name name, Method method);
//     void SetClass(Object& object, MyClass klass);             // called before Make
//     MySite NewMethodSite(Name name);
//     Method FindMethod(MySite site, const Object& object);
//
// And `std::string Describe(MySite)` fills the column of site states.

#ifndef MORPHIC_BENCHMARKS_HARNESS_SWEEP_H_
#define MORPHIC_BENCHMARKS_HARNESS_SWEEP_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/harness/timed_loop.h"
#include "morphic/benchmarks/harness/workload.h"

namespace morphic::benchmarks {

using Method = int64_t (*)(const void* receiver);

// Object i has the value i in its common field.
template <typename Adapter>
class Population {
 public:
  using Object = typename Adapter::Object;

  explicit Population(size_t shapes) : workload_(shapes), objects_(workload_.size()) {
    for (size_t index : workload_.visits) visits_.push_back(&objects_[index]);
  }

  Adapter& adapter() { return adapter_; }
  const std::vector<Object*>& visits() const { return visits_; }
  size_t ShapeOf(const Object* object) const { return workload_.shape_of[IndexOf(object)]; }
  Fields FieldsFor(const Object* object) const {
    return FieldsOf(ShapeOf(object), IndexOf(object));
  }
  int64_t size() const { return std::ssize(objects_); }
  int64_t expected_sum() const { return size() * (size() - 1) / 2; }

  void MakeAll() {
    for (Object& object : objects_) adapter_.Make(object, FieldsFor(&object));
  }

  int64_t ReadAll() {
    const auto site = adapter_.NewLoadSite(kCommonName);
    int64_t sum = 0;
    for (const Object& object : objects_) sum += adapter_.Read(site, object);
    return sum;
  }

  template <typename Site>
  void Label(benchmark::State& state, Site site) {
    if constexpr (requires { adapter_.Describe(site); }) state.SetLabel(adapter_.Describe(site));
  }

 private:
  int64_t IndexOf(const Object* object) const { return object - objects_.data(); }

  Adapter adapter_;
  Workload workload_;
  std::vector<Object> objects_;
  std::vector<Object*> visits_;
};

template <typename Adapter>
void SweepLoads(benchmark::State& state, size_t shapes) {
  Population<Adapter> population(shapes);
  Adapter& adapter = population.adapter();
  population.MakeAll();
  const auto site = adapter.NewLoadSite(kCommonName);
  TimePasses(state, population.visits(), population.expected_sum(),
             [&adapter, site](const auto* object) { return adapter.Read(site, *object); });
  population.Label(state, site);
}

template <typename Adapter>
void SweepStores(benchmark::State& state, size_t shapes) {
  constexpr int64_t kStored = 7;
  Population<Adapter> population(shapes);
  Adapter& adapter = population.adapter();
  population.MakeAll();
  const auto site = adapter.NewStoreSite(kCommonName);
  TimePasses(state, population.visits(), 0, [&adapter, site](auto* object) {
    adapter.Write(site, *object, kStored);
    return 0;
  });
  Require(population.ReadAll() == kStored * population.size(), "every store can be read back");
  population.Label(state, site);
}

// Each shape is a class with a method of its own. All are one function, so that this measures the
// lookup and not the processor's prediction of call targets.
template <typename Adapter>
void SweepCalls(benchmark::State& state, size_t shapes) {
  Population<Adapter> population(shapes);
  Adapter& adapter = population.adapter();
  const Method method = [](const void* /*receiver*/) -> int64_t { return 1; };
  std::vector<decltype(adapter.NewClass(kMethodName, method))> classes;
  classes.reserve(shapes);
  for (size_t i = 0; i < shapes; ++i) classes.push_back(adapter.NewClass(kMethodName, method));
  for (auto* object : population.visits()) {
    adapter.SetClass(*object, classes[population.ShapeOf(object)]);
  }
  population.MakeAll();
  const auto site = adapter.NewMethodSite(kMethodName);
  TimePasses(state, population.visits(), population.size(), [&adapter, site](const auto* object) {
    return adapter.FindMethod(site, *object)(object);
  });
  population.Label(state, site);
}

// There is one store site for each name, so the common name's site sees the most shapes.
template <typename Adapter>
void SweepConstruction(benchmark::State& state, size_t shapes) {
  Population<Adapter> population(shapes);
  Adapter& adapter = population.adapter();
  using Site = decltype(adapter.NewStoreSite(kCommonName));
  struct Job {
    typename Adapter::Object* object;
    std::array<Site, 3> sites;
  };
  constexpr int64_t kStored = 7;

  std::map<Name, Site> sites;
  std::vector<Job> jobs;
  for (auto* object : population.visits()) {
    Job& job = jobs.emplace_back(Job{object, {}});
    for (size_t i = 0; const Field& field : population.FieldsFor(object)) {
      if (!sites.contains(field.name)) sites[field.name] = adapter.NewStoreSite(field.name);
      job.sites[i++] = sites[field.name];
    }
  }
  TimePasses(state, jobs, 0, [&adapter](const Job& job) {
    adapter.Renew(*job.object);
    for (const Site& site : job.sites) adapter.Write(site, *job.object, kStored);
    return 0;
  });
  Require(population.ReadAll() == kStored * population.size(), "every object was constructed");
  population.Label(state, sites[kCommonName]);
}

template <typename Adapter>
void AddSweep(const std::string& how) {
  const auto add = [&](const char* family, const char* title, auto sweep) {
    DescribeFamily(family, title, "shapes");
    for (size_t shapes : ShapeCounts()) {
      AddCase(absl::StrCat(family, "/", how, "/", shapes),
              [sweep, shapes](benchmark::State& state) { sweep(state, shapes); });
    }
  };
  add("Load", "ns per read", SweepLoads<Adapter>);
  if constexpr (requires(Adapter adapter) { adapter.NewStoreSite(kCommonName); }) {
    add("Store", "ns per write", SweepStores<Adapter>);
    add("Construct", "ns per object of three fields", SweepConstruction<Adapter>);
  }
  if constexpr (requires(Adapter adapter) { adapter.NewMethodSite(kMethodName); }) {
    add("Call", "ns per method call", SweepCalls<Adapter>);
  }
}

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_HARNESS_SWEEP_H_
