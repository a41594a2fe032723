// The docs' samples that no example holds. .ci/samples checks that the docs quote them faithfully.

#include <chrono>
#include <memory>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/heap/roots.h"
#include "morphic/objects/objects.h"
#include "morphic/testing/fake_host.h"
#include "morphic/testing/matchers.h"
#include "morphic/testing/object_matchers.h"

namespace morphic {
namespace {

using ::testing::ElementsAre;
using testing::FakeHost;
using testing::FakeObject;
using testing::HasElementsKind;
using testing::IsMegamorphic;
using testing::IsPolymorphic;
using testing::Misses;

struct Box : Cell {
  static constexpr CellType kType = kHostCell<0>;
  static constexpr const char* kName = "Box";
  explicit Box(Value v) : Cell(kType), value(v) {}
  void Trace(Tracer& tracer) const { tracer.Visit(value); }
  Value value;
};

TEST(HeapSample, ABoxKeepsWhatIsStoredInIt) {
  Runtime runtime({.generational = true});  // A Vm makes both of these for you.
  Heap heap(runtime);
  Box* box = heap.New<Box>(Value::Smi(1));  // Null at the memory limit.
  Persistent root(heap, Value(box));
  heap.CollectFull();

  const Value other(heap.New<Box>(Value::Smi(2)));
  box->value = other;
  heap.WriteBarrier(*box, other);

  EXPECT_EQ(heap.Validate(), absl::OkStatus());
}

TEST(CollectionSample, IdleTimeDoesTheMinorCollection) {
  const std::unique_ptr<Vm> vm = Vm::Create({.heap = {.nursery_bytes = 64 << 10}}).value();
  const auto draw_frame = [&] { NewObject(*vm, nullptr).value(); };

  while (vm->heap().stats().minor_collections == 0) {
    const auto next_frame = Heap::Clock::now() + std::chrono::microseconds(16'667);
    draw_frame();
    vm->heap().Idle(next_frame);
  }

  EXPECT_EQ(vm->heap().stats().pauses.total.count(), 0);
}

TEST(ElementsSample, SpansReadAndEditDoubles) {
  const std::unique_ptr<Vm> vm = Vm::Create().value();
  Array* array = NewArray(*vm, nullptr).value();
  for (double x : {0.5, 1.5}) ASSERT_TRUE(Push(*vm, *array, Value::Double(x)) == Error::kNone);
  Elements& elements = array->elements();
  double sum = 0;

  if (elements.kind() == ElementsKind::kPackedDouble) {
    for (double x : elements.span<double>()) sum += x;
    elements.EditDoubles([](absl::Span<double> xs) {
      for (double& x : xs) x *= 2;
    });
  }

  EXPECT_EQ(sum, 2);
  EXPECT_THAT(elements.span<double>(), ElementsAre(1, 3));
}

TEST(TestingSample, AnArrayOfSmallIntegersIsPackedSmi) {
  const std::unique_ptr<Vm> vm = Vm::Create().value();
  Array* array = NewArray(*vm, nullptr).value();
  ASSERT_TRUE(Push(*vm, *array, Value::Smi(1)) == Error::kNone);

  morphic::testing::VmInspector inspector(*vm);
  EXPECT_THAT(array, HasElementsKind(ElementsKind::kPackedSmi));
}

TEST(TestingSample, ThreeShapesMakeAReadPolymorphic) {
  FakeHost host;
  auto& site = host.NewSite<LoadSite>();
  host.Load(site, host.NewObject({{"x", 1}}), "x");
  host.Load(site, host.NewObject({{"y", 1}, {"x", 2}}), "x");
  FakeObject& third = host.NewObject({{"z", 1}, {"x", 2}});

  EXPECT_THAT([&] { host.Load(site, third, "x"); }, Misses(1));
  EXPECT_THAT(site, IsPolymorphic(3));
}

TEST(TestingSample, FiveShapesMakeAReadMegamorphic) {
  FakeHost host;
  auto& site = host.NewSite<LoadSite>();
  for (FakeObject* object : host.NewShapes(5, "x")) host.Load(site, *object, "x");
  EXPECT_THAT(site, IsMegamorphic());
}

class VmTest : public ::testing::Test {
 protected:
  Runtime runtime_;
  Caches caches_{runtime_};
  morphic::testing::Inspector inspector_{
      caches_, [](morphic::Key key) { return *key.AsPointer<const std::string>(); }};
};

TEST_F(VmTest, TheInspectorNamesKeys) {
  const std::string name = "x";
  EXPECT_THAT(::testing::PrintToString(Key::FromPointer(&name)), ::testing::HasSubstr(name));
}

}  // namespace
}  // namespace morphic
