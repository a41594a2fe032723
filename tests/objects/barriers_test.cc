// The barriers that ordinary tests do not need. The fixture's validator finds one that is missing.

#include <vector>

#include "gtest/gtest.h"
#include "morphic/objects/objects.h"
#include "morphic/objects/own_walk.h"
#include "tests/objects/vm_fixture.h"

namespace morphic {
namespace {

using BarriersTest = VmFixture;

struct WithFreshKeys : Object {
  static constexpr CellType kType = kHostObject<9>;
  static constexpr const char* kName = "WithFreshKeys";
  explicit WithFreshKeys(MapId map) : Object(kType, map) {}
};

TEST_F(BarriersTest, ReversingMovesAYoungElementToACleanCard) {
  Array& array = MakeArray(std::vector(2000, Value::Null()));
  heap_.CollectMinor();
  ASSERT_EQ(Set(vm_, Value(&array), Index(0), Text("young")), kOk);

  ASSERT_TRUE(array.elements().TryReverse(heap_));

  EXPECT_EQ(heap_.Validate(), absl::OkStatus());
}

TEST_F(BarriersTest, HookMayCollectAndThenListAYoungKey) {
  struct FreshKeys : PropertyHooks {
    bool ClaimsName(Key /*name*/) const override { return true; }
    Result<OwnProperty> GetOwn(Vm& /*vm*/, Object& /*object*/, PropertyKey /*key*/) override {
      return OwnProperty{Smi(1)};
    }
    Error AppendKeys(Vm& vm, Object& /*object*/, RootedVector<PropertyKey>& keys) override {
      vm.heap().CollectMinor();
      return keys.Append(vm.heap().New<Symbol>()->key());
    }
  } hooks;
  vm_.SetHooks(WithFreshKeys::kType, &hooks);

  const Result<Store*> list =
      internal::ListKeys(vm_, *vm_.New<WithFreshKeys>(nullptr).value(), {.symbols = true});

  ASSERT_TRUE(list.ok());
  EXPECT_EQ((*list)->tally(), 1);
  EXPECT_EQ(heap_.Validate(), absl::OkStatus());
}

}  // namespace
}  // namespace morphic
