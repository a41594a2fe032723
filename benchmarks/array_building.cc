// Queues, and the orders in which an array can be filled.

#include <cstdint>
#include <deque>

#include "benchmark/benchmark.h"
#include "morphic/benchmarks/harness/sizes.h"
#include "morphic/benchmarks/object_model.h"

namespace morphic::benchmarks {
namespace {

Value Smi(uint32_t i) { return Value::Smi(static_cast<int32_t>(i)); }

// A pass sends 0 to length - 1 through the queue, and gets back what the last pass sent.
void QueueOnArray(benchmark::State& state, uint32_t length) {
  World world;
  Array& queue = world.EmptyArray();
  for (uint32_t i = 0; i < length; ++i) Check(Push(world.vm(), queue, Smi(i)));
  const auto step = [vm = &world.vm(), queue = &queue](uint32_t i) {
    Check(Push(*vm, *queue, Smi(i)));
    benchmark::ClobberMemory();
    return Check(Shift(*vm, *queue)).as_smi();
  };
  TimeIndices(state, length, step, [](uint32_t i) { return i; });
}

void QueueOnDeque(benchmark::State& state, uint32_t length) {
  std::deque<uint32_t> queue;
  for (uint32_t i = 0; i < length; ++i) queue.push_back(i);
  const auto step = [queue = &queue](uint32_t i) {
    queue->push_back(i);
    benchmark::ClobberMemory();
    const uint32_t first = queue->front();
    queue->pop_front();
    return first;
  };
  TimeIndices(state, length, step, [](uint32_t i) { return i; });
}

enum class Order : uint8_t { kPush, kForwards, kAtLength, kBackwards };

template <Order kOrder>
void Build(benchmark::State& state, uint32_t length) {
  World world;
  Vm& vm = world.vm();
  ArraySite arrays(vm);
  auto* const site = &world.NewSite<IndexSite>();
  TimeRuns(state, length, [&] {
    Array* array =
        Check(kOrder == Order::kAtLength ? arrays.NewOfLength(world.array_prototype, length)
                                         : arrays.New(world.array_prototype));
    RunIndices(length, [vm = &vm, array, site, length](uint32_t i) {
      const uint32_t index = kOrder == Order::kBackwards ? length - 1 - i : i;
      Check(kOrder == Order::kPush ? Push(*vm, *array, Smi(index))
                                   : SetElement(*vm, *array, index, Smi(index), *site));
      return 0;
    });
    if (array->kind() != ElementsKind::kPackedSmi || array->elements().count() != length) {
      Require(false, "the array ends packed");
    }
  });
  state.SetLabel("ends packed");
}

}  // namespace

void AddArrayBuilding() {
  const SizedFamily queue("Queue", "ns per push and shift, at this length");
  queue.Add("morphic", QueueOnArray);
  queue.Add("deque", QueueOnDeque);
  queue.AtMost("morphic", 2, "deque");

  const SizedFamily build("Build", "ns per element of a new array, collection included");
  build.Add("forwards", Build<Order::kForwards>);
  build.Add("push", Build<Order::kPush>);
  build.Add("at_length", Build<Order::kAtLength>);
  build.Add("backwards", Build<Order::kBackwards>);
  build.AtMost("at_length", 1, "push");
  build.AtMost("backwards", 3, "forwards");
}

}  // namespace morphic::benchmarks
