// What the memory reducer takes from objects and tables, and what it leaves.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/objects/objects.h"
#include "morphic/tests/heap/collecting.h"
#include "tests/objects/vm_fixture.h"

namespace morphic {
namespace {

class TrimmingTest : public VmFixture {
 protected:
  void GoQuiet() {
    LeavingNoTrace([&] { heap_.Idle(Heap::Clock::now() + std::chrono::hours(1)); });
  }
  size_t old_bytes() const { return heap_.stats().old_bytes; }
};

TEST_F(TrimmingTest, ArrayOfEachWidthLosesItsSlackAtBothEnds) {
  for (const Value item : {Smi(1), Value::Double(0.5), Text("item")}) {
    Array& array = MakeArray();
    LeavingNoTrace([&] {
      for (int i = 0; i < 100'000; ++i) ASSERT_EQ(Push(vm_, array, item), kOk);
      for (int i = 0; i < 49'990; ++i)
        ASSERT_EQ(Pop(vm_, array).value(), Shift(vm_, array).value());
      ASSERT_EQ(Delete(vm_, array, Index(3)), kOk);
    });
    const ElementsKind kind = array.kind();

    GoQuiet();

    EXPECT_LT(old_bytes(), 10'000);
    EXPECT_EQ(array.kind(), kind);
    ASSERT_EQ(Push(vm_, array, Smi(2)), kOk);
    EXPECT_EQ(Read(array, Index(3)), kUndefined);
    EXPECT_EQ(Read(array, Index(19)), item);
    EXPECT_TRUE(StrictEquals(heap_, Read(array, Index(20)), Smi(2)).value());
  }
}

TEST_F(TrimmingTest, ObjectLosesItsSpareSlotsAndCanGainMore) {
  Object& object = Make();
  Put(object, Index(0), -1);
  for (int i = 0; i < 70; ++i) Put(object, Name(absl::StrCat("key", i)), i);
  ASSERT_GT(object.slot_capacity(), 85);
  auto& site = NewSite<DefineSite>();

  GoQuiet();

  EXPECT_EQ(object.slot_capacity(), 70);
  ASSERT_EQ(Define(vm_, object, x_, Smi(70), site), kOk);
  EXPECT_EQ(Read(object, x_), Smi(70));
  EXPECT_EQ(Read(object, Name("key69")), Smi(69));
  EXPECT_EQ(Read(object, Index(0)), Smi(-1));
}

TEST_F(TrimmingTest, StubCacheShrinksAfterABurstOfClassesAndWarmSitesStillAnswer) {
  auto& site = NewSite<MethodSite>();
  Object& survivor = Heir(Make({{"x", -1}}));
  Get(vm_, survivor, x_, site).value();
  LeavingNoTrace([&] {
    RootedVector<> burst(heap_);
    for (int i = 0; i < 5000; ++i) {
      Object& object = Heir(Make({{"x", i}}));
      Put(object, Name(absl::StrCat("key", i)), i);
      Get(vm_, object, x_, site).value();
      ASSERT_EQ(burst.Append(Value(&object)), kOk);
    }
  });
  const CacheStats before = vm_.caches().stats();

  GoQuiet();

  EXPECT_LT(vm_.caches().stats().stub_cache_bytes, before.stub_cache_bytes / 10 + 512);
  EXPECT_EQ(Get(vm_, survivor, x_, site).value(), Smi(-1));
  for (int i = 0; i < 100; ++i)
    ASSERT_EQ(Get(vm_, Heir(Make({{"x", i}})), x_, site).value(), Smi(i));
}

}  // namespace
}  // namespace morphic
