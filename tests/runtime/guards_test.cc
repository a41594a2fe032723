// Guards, the assumptions that depend on them, and the events of maps and guards.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/runtime/assumption.h"
#include "morphic/testing/event_log.h"
#include "tests/runtime/runtime_fixture.h"

namespace morphic::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::IsEmpty;

struct Code : Assumption {
  using Assumption::Assumption;
  void OnBroken() override {
    ++calls;
    if (on_broken) on_broken();
  }

  int calls = 0;
  std::function<void()> on_broken;
};

// A holder with keys a and b, and an assumption for each scope. Key z is absent.
class GuardScopeTest : public RuntimeFixture {
 protected:
  GuardScopeTest() {
    guards().WatchKey(holder_, K('a'), key_);
    guards().WatchValue(holder_, K('a'), value_);
    guards().WatchKey(holder_, K('z'), absence_);
    guards().WatchParent(holder_, parent_);
    guards().WatchIndices(holder_, indices_);
    guards().WatchKeySet(holder_, key_set_);
  }

  std::string Broken() const {
    std::string names;
    const auto note = [&](const Assumption& assumption, const char* name) {
      if (!assumption.holds()) names.append(names.empty() ? "" : " ").append(name);
    };
    note(key_, "key");
    note(value_, "value");
    note(absence_, "absence");
    note(parent_, "parent");
    note(indices_, "indices");
    note(key_set_, "key-set");
    return names;
  }

  MapId holder_ = Shared("ab");
  Assumption key_{runtime()};
  Assumption value_{runtime()};
  Assumption absence_{runtime()};
  Assumption parent_{runtime()};
  Assumption indices_{runtime()};
  Assumption key_set_{runtime()};
};

TEST_F(GuardScopeTest, WatchingMakesAHolderWithAnOwnedMap) {
  EXPECT_TRUE(guards().IsHolder(holder_));
  EXPECT_TRUE(maps().IsOwned(holder_));
  EXPECT_THAT(holder_, HasKeys("a", "b"));
  EXPECT_EQ(Broken(), "");
}

TEST_F(GuardScopeTest, OverwritingTheKeyBreaksOnlyItsValue) {
  Do(maps().Put(holder_, K('a')));
  EXPECT_EQ(Broken(), "value");
}

TEST_F(GuardScopeTest, OverwritingAnotherKeyBreaksNothing) {
  Do(maps().Put(holder_, K('b')));
  EXPECT_EQ(Broken(), "");
}

TEST_F(GuardScopeTest, AddingTheAbsentKeyBreaksItsAbsence) {
  Do(maps().Add(holder_, K('z')));
  EXPECT_EQ(Broken(), "absence key-set");
}

TEST_F(GuardScopeTest, AddingAnotherKeyBreaksOnlyTheKeySet) {
  Do(maps().Add(holder_, K('c')));
  EXPECT_EQ(Broken(), "key-set");
}

TEST_F(GuardScopeTest, DeletingTheKeyBreaksItAndItsValue) {
  Do(maps().Delete(holder_, K('a')));
  EXPECT_EQ(Broken(), "key value key-set");
}

TEST_F(GuardScopeTest, DeletingAnotherKeyBreaksOnlyTheKeySet) {
  Do(maps().Delete(holder_, K('b')));
  EXPECT_EQ(Broken(), "key-set");
}

TEST_F(GuardScopeTest, MakingTheKeyReadOnlyLeavesTheKeySet) {
  Do(maps().SetAttributes(holder_, K('a'), Attributes::kReadOnly));
  EXPECT_EQ(Broken(), "key value");
}

TEST_F(GuardScopeTest, HidingAKeyBreaksTheKeySet) {
  Do(maps().SetAttributes(holder_, K('b'), Attributes::kHidden));
  EXPECT_EQ(Broken(), "key-set");
}

TEST_F(GuardScopeTest, FreezingBreaksOnlyPresentKeys) {
  Do(maps().Restrict(holder_, Integrity::kFrozen));
  EXPECT_EQ(Broken(), "key value");
}

TEST_F(GuardScopeTest, ClearingLeavesAbsences) {
  Do(maps().Clear(holder_));
  EXPECT_EQ(Broken(), "key value key-set");
}

TEST_F(GuardScopeTest, ANewRootBreaksOnlyTheParent) {
  Do(maps().ChangeRoot(holder_, NewRoot()));
  EXPECT_EQ(Broken(), "parent");
}

TEST_F(GuardScopeTest, ARootOfAnotherTypeBreaksEverything) {
  Do(maps().ChangeRoot(holder_, NewRoot({.type = 1})));
  EXPECT_EQ(Broken(), "key value absence parent indices key-set");
}

TEST_F(GuardScopeTest, FireIndicesBreaksOnlyTheIndices) {
  guards().FireIndices(holder_);
  EXPECT_EQ(Broken(), "indices");
}

TEST_F(GuardScopeTest, ChangesToOtherObjectsBreakNothing) {
  MapId twin = Shared("ab");
  MapId copy = maps().Clone(holder_).value();
  Do(maps().Delete(twin, K('a')));
  Do(maps().Delete(copy, K('a')));
  guards().FireIndices(twin);
  EXPECT_EQ(Broken(), "");
}

TEST_F(GuardScopeTest, ARefusedChangeBreaksNothing) {
  ASSERT_FALSE(maps().Add(holder_, K('a')).ok());
  EXPECT_EQ(Broken(), "");
}

TEST_F(GuardScopeTest, GuardsOutliveACollection) {
  Collect({holder_});
  Do(maps().Add(holder_, K('z')));
  EXPECT_EQ(Broken(), "absence key-set");
}

TEST_F(GuardScopeTest, TheHoldersDeathBreaksEverything) {
  Collect({});
  EXPECT_EQ(Broken(), "key value absence parent indices key-set");
}

class AssumptionTest : public RuntimeFixture {
 protected:
  Guard guard_ = guards().New().value();
  Code code_{runtime()};
};

TEST_F(AssumptionTest, IsCalledOnceHoweverManyGuardsFire) {
  const Guard second = guards().New().value();
  guards().Watch(guard_, code_);
  guards().Watch(second, code_);
  guards().Fire(guard_);
  guards().Fire(second);
  EXPECT_FALSE(code_.holds());
  EXPECT_EQ(code_.calls, 1);
}

TEST_F(AssumptionTest, AGuardCanBeWatchedAndFiredAgain) {
  guards().Watch(guard_, code_);
  guards().Fire(guard_);
  code_.Reset();
  guards().Watch(guard_, code_);
  ASSERT_TRUE(code_.holds());
  guards().Fire(guard_);
  EXPECT_EQ(code_.calls, 2);
}

TEST_F(AssumptionTest, ReleasingAGuardFiresAndClearsIt) {
  guards().Watch(guard_, code_);
  guards().Release(guard_);
  EXPECT_EQ(code_.calls, 1);
  EXPECT_FALSE(guard_);
}

TEST_F(AssumptionTest, WatchingNoGuardNeverHolds) {
  guards().Watch(Guard(), code_);
  EXPECT_FALSE(code_.holds());
}

TEST_F(AssumptionTest, IsCalledOnlyAfterTheHostHasMovedItsValues) {
  MapId holder = Shared("a");
  guards().WatchKey(holder, K('a'), code_);
  {
    const Change change = maps().Delete(holder, K('a'));
    EXPECT_FALSE(code_.holds());
    EXPECT_EQ(code_.calls, 0);
  }
  EXPECT_EQ(code_.calls, 1);
}

TEST_F(AssumptionTest, AHoldPutsOffTheCall) {
  guards().Watch(guard_, code_);
  {
    const Notifier::Hold hold = runtime().HoldCallbacks();
    guards().Fire(guard_);
    EXPECT_EQ(code_.calls, 0);
  }
  EXPECT_EQ(code_.calls, 1);
}

TEST_F(AssumptionTest, ResetCancelsAPendingCall) {
  guards().Watch(guard_, code_);
  {
    const Notifier::Hold hold = runtime().HoldCallbacks();
    guards().Fire(guard_);
    code_.Reset();
  }
  EXPECT_EQ(code_.calls, 0);
}

TEST_F(AssumptionTest, ACallbackMayChangeMapsAndBreakOthers) {
  MapId holder = Shared("a");
  Code second(runtime());
  guards().Watch(guard_, code_);
  guards().WatchKey(holder, K('b'), second);
  code_.on_broken = [&] { Do(maps().Add(holder, K('b'))); };
  guards().Fire(guard_);
  EXPECT_EQ(second.calls, 1);
}

TEST_F(AssumptionTest, ACallbackMayDestroyAnotherThatIsPending) {
  std::unique_ptr<Code> pair[] = {std::make_unique<Code>(runtime()),
                                  std::make_unique<Code>(runtime())};
  pair[0]->on_broken = [&] { pair[1].reset(); };
  pair[1]->on_broken = [&] { pair[0].reset(); };
  for (const auto& code : pair) guards().Watch(guard_, *code);
  guards().Fire(guard_);
  EXPECT_NE(pair[0] == nullptr, pair[1] == nullptr);
}

TEST_F(AssumptionTest, AValueOverwrittenThreeTimesIsVolatile) {
  MapId holder = Shared("a");
  for (int i = 0; i < 3; ++i) {
    EXPECT_FALSE(guards().IsVolatile(holder, K('a')));
    code_.Reset();
    guards().WatchValue(holder, K('a'), code_);
    Do(maps().Put(holder, K('a')));
  }
  EXPECT_TRUE(guards().IsVolatile(holder, K('a')));
}

TEST_F(AssumptionTest, AKeyThatMovesBreaksItsSlotButNotItsValue) {
  MapId holder = WithNumberedKeys(1000);
  Assumption value(runtime());
  guards().WatchKey(holder, Numbered(999), code_);
  guards().WatchValue(holder, Numbered(999), value);
  for (uint32_t i = 0; i < 999; ++i) Do(maps().Delete(holder, Numbered(i)));
  ASSERT_NE(maps().Find(holder, Numbered(999))->slot, Slot(999));
  EXPECT_FALSE(code_.holds());
  EXPECT_TRUE(value.holds());
}

using ObserverTest = AssumptionTest;

TEST_F(ObserverTest, IsToldOfEachNewMapInOrder) {
  const EventLog log(runtime());
  const MapId owned = Owned("a");
  EXPECT_THAT(log.Of<MapCreated>(), ElementsAre(FieldsAre(Shared("a"), root().map(), false),
                                                FieldsAre(owned, Shared("a"), true)));
}

TEST_F(ObserverTest, IsToldOnlyOnceTheChangeIsComplete) {
  const EventLog log(runtime());
  MapId map = root().map();
  {
    const Change change = maps().Add(map, K('a'));
    EXPECT_THAT(log.events(), IsEmpty());
  }
  EXPECT_EQ(log.events().size(), 1U);
}

TEST_F(ObserverTest, IsToldWhichGuardFired) {
  MapId holder = Shared("a");
  guards().WatchValue(holder, K('a'), code_);
  const EventLog log(runtime());
  Do(maps().Put(holder, K('a')));
  EXPECT_THAT(log.Of<GuardFired>(), ElementsAre(FieldsAre(GuardScope::kValue, holder, K('a'))));
}

TEST_F(ObserverTest, IsNotToldOfAGuardThatNothingDependsOn) {
  const EventLog log(runtime());
  guards().Fire(guard_);
  EXPECT_THAT(log.events(), IsEmpty());
}

}  // namespace
}  // namespace morphic::testing
