// Each kind of handler, and what retires it. Every test warms a site, changes something, and uses
// the site again.

#include <cstddef>
#include <optional>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/runtime/assumption.h"
#include "tests/ic/host_fixture.h"

namespace morphic::testing {
namespace {

// object_ inherits from parent_, and that from grandparent_, which has m.
class HandlerTest : public HostFixture {
 protected:
  std::optional<Word> Load(const char* name) { return host_.Load(load_, object_, name); }
  FakeObject& NewSibling() { return host_.NewObject({{"x", 1}, {"y", 2}}, &parent_); }

  void MakeVolatile() {
    for (Word value = 0; value < 3; ++value) {
      Load("m");
      host_.Store(grandparent_, "m", value);
    }
    Load("m");
  }

  FakeObject& grandparent_ = host_.NewObject({{"first", 0}, {"m", 7}});
  FakeObject& parent_ = host_.NewObject({}, &grandparent_);
  FakeObject& object_ = NewSibling();
};

TEST_F(HandlerTest, AFieldSeesANewValueWithoutAMiss) {
  Load("y");
  host_.Store(object_, "y", 5);
  EXPECT_THAT([&] { EXPECT_EQ(Load("y"), 5U); }, Misses(0));
}

TEST_F(HandlerTest, AFieldIsFoundAgainAfterADeletionMovesIt) {
  Load("y");
  host_.Delete(object_, "x");
  EXPECT_EQ(Load("y"), 2U);
}

TEST_F(HandlerTest, AWarmStoreIsRefusedAfterFreezing) {
  host_.Store(store_, object_, "x", 5);
  ASSERT_TRUE(host_.maps().Restrict(object_.map, Integrity::kFrozen).ok());
  EXPECT_FALSE(host_.Store(store_, object_, "x", 6));
}

TEST_F(HandlerTest, AnAddGivesTheNextObjectTheSameMap) {
  host_.Store(store_, object_, "z", 3);
  FakeObject& sibling = NewSibling();
  ASSERT_TRUE(store_.Find(sibling.map).is_add());
  host_.Store(store_, sibling, "z", 4);
  EXPECT_TRUE(HaveSameMap(sibling, object_));
  EXPECT_EQ(host_.Load(sibling, "z"), 4U);
}

TEST_F(HandlerTest, WhileMapsDieYoungAnAddIsCachedOnlyWhenItRecurs) {
  for (FakeObject* object : host_.NewShapes(2000)) host_.Drop(*object);
  host_.Collect();
  host_.Store(store_, object_, "z", 3);
  ASSERT_THAT(store_, IsUninitialised());
  host_.Store(store_, NewSibling(), "z", 4);
  EXPECT_THAT([&] { host_.Store(store_, NewSibling(), "z", 5); }, Misses(0));
}

TEST_F(HandlerTest, AnAddIsRetiredByAnInheritedSetter) {
  host_.Store(store_, object_, "m", 3);
  host_.SetAttributes(grandparent_, "m", Attributes::kAccessor);
  EXPECT_FALSE(host_.Store(store_, NewSibling(), "m", 4));
}

TEST_F(HandlerTest, ADefinitionOutlivesAnInheritedSetter) {
  auto& define = host_.NewSite<DefineSite>();
  host_.Define(define, object_, "m", 3);
  host_.SetAttributes(grandparent_, "m", Attributes::kAccessor);
  EXPECT_THAT([&] { EXPECT_TRUE(host_.Define(define, NewSibling(), "m", 4)); }, Misses(0));
}

TEST_F(HandlerTest, AConstantIsRetiredByAnOverwrite) {
  Load("m");
  ASSERT_EQ(load_.Find(object_.map).constant(), 7U);
  host_.Store(grandparent_, "m", 8);
  EXPECT_EQ(Load("m"), 8U);
  EXPECT_THAT(load_, LastMissWas(MissReason::kStale));
}

TEST_F(HandlerTest, AConstantIsRetiredByShadowing) {
  Load("m");
  host_.Store(parent_, "m", 8);
  EXPECT_EQ(Load("m"), 8U);
}

TEST_F(HandlerTest, AConstantIsRetiredByADeletion) {
  Load("m");
  host_.Delete(grandparent_, "m");
  EXPECT_EQ(Load("m"), std::nullopt);
}

TEST_F(HandlerTest, AConstantIsRetiredByANewParentInMidChain) {
  Load("m");
  host_.SetPrototype(parent_, &host_.NewObject({{"m", 8}}));
  EXPECT_EQ(Load("m"), 8U);
}

TEST_F(HandlerTest, AConstantOutlivesChangesToOtherKeys) {
  Load("m");
  host_.Store(parent_, "other", 8);
  host_.Delete(grandparent_, "first");
  EXPECT_THAT([&] { EXPECT_EQ(Load("m"), 7U); }, Misses(0));
}

TEST_F(HandlerTest, CachingAConstantRetiresAStoreThatWasWarmBeforeTheObjectWasAHolder) {
  ASSERT_TRUE(host_.maps().MakeOwned(grandparent_.map).ok());
  host_.Store(store_, grandparent_, "m", 8);
  Load("m");
  host_.Store(store_, grandparent_, "m", 9);
  EXPECT_EQ(Load("m"), 9U);
}

TEST_F(HandlerTest, CachingAConstantRetiresAWarmStoreToAHolder) {
  host_.Load(keyed_load_, object_, "first");
  host_.Store(store_, grandparent_, "m", 8);
  ASSERT_TRUE(store_.Find(grandparent_.map).is_field());
  Load("m");
  host_.Store(store_, grandparent_, "m", 9);
  EXPECT_EQ(Load("m"), 9U);
}

TEST_F(HandlerTest, AWarmAddCannotSlipAKeyIntoAHolder) {
  host_.Store(store_, host_.NewObject({}, &grandparent_), "m", 0);
  Load("m");
  host_.Store(store_, parent_, "m", 8);
  EXPECT_EQ(Load("m"), 8U);
}

TEST_F(HandlerTest, AValueThatKeepsChangingIsCachedByItsSlot) {
  MakeVolatile();
  ASSERT_EQ(load_.Find(object_.map).holder<FakeObject>(), &grandparent_);
  host_.Store(store_, grandparent_, "m", 8);
  const auto store_and_load = [&] {
    host_.Store(store_, grandparent_, "m", 9);
    EXPECT_EQ(Load("m"), 9U);
  };
  EXPECT_THAT(store_and_load, Misses(0));
}

TEST_F(HandlerTest, AHoldersSlotIsRetiredByADeletion) {
  MakeVolatile();
  host_.Delete(grandparent_, "m");
  EXPECT_EQ(Load("m"), std::nullopt);
}

TEST_F(HandlerTest, AnAbsenceIsRetiredWhenAPrototypeGainsTheKey) {
  Load("z");
  ASSERT_TRUE(load_.Find(object_.map).is_absent());
  host_.Store(grandparent_, "z", 8);
  EXPECT_EQ(Load("z"), 8U);
}

TEST_F(HandlerTest, APresenceOutlivesAnOverwriteButNotADeletion) {
  auto& has = host_.NewSite<HasSite>();
  host_.Has(has, object_, "m");
  host_.Store(grandparent_, "m", 8);
  ASSERT_TRUE(has.Find(object_.map).is_present());
  host_.Delete(grandparent_, "m");
  EXPECT_FALSE(host_.Has(has, object_, "m"));
}

TEST_F(HandlerTest, AHostsKindCarriesItsWordAndSlotUntilItsGuardFires) {
  const Guard guard = guards_.New().value();
  Miss miss = caches_.BeginMiss(load_, object_.map, x_);
  miss.DependOn(guard);
  miss.Remember(object_.map, Answer::Host(kHostHandler<239>, ~Word{0}, Slot(5)));
  const Handler handler = load_.Find(object_.map);
  EXPECT_EQ(handler.kind(), kHostHandler<239>);
  EXPECT_EQ(handler.word(), ~Word{0});
  EXPECT_EQ(handler.slot(), 5U);

  guards_.Fire(guard);

  EXPECT_TRUE(load_.Find(object_.map).is_miss());
}

TEST_F(HandlerTest, AnAnswerCanDependOnAHoldersIndices) {
  Miss miss = caches_.BeginMiss(load_, object_.map, x_);
  miss.DependOnIndices(parent_.map);
  miss.Remember(object_.map, Answer::Absent());
  ASSERT_TRUE(load_.Find(object_.map).is_absent());
  guards_.FireIndices(parent_.map);
  EXPECT_TRUE(load_.Find(object_.map).is_miss());
}

TEST_F(HandlerTest, AnAnswerCanDependOnAHoldersKeySet) {
  Miss miss = caches_.BeginMiss(load_, object_.map, x_);
  miss.DependOnKeySet(parent_.map);
  miss.Remember(object_.map, Answer::Constant(0));
  ASSERT_TRUE(load_.Find(object_.map).is_constant());
  host_.Store(parent_, "other", 1);
  EXPECT_TRUE(load_.Find(object_.map).is_miss());
}

TEST_F(HandlerTest, CompiledCodeCanAssumeAllThatAHandlerDoes) {
  Load("m");
  Assumption code(host_.runtime());
  caches_.Assume(load_, object_.map, code);
  ASSERT_TRUE(code.holds());
  host_.Store(parent_, "m", 8);
  EXPECT_FALSE(code.holds());
}

TEST_F(HandlerTest, AMissCannotBeAssumed) {
  Assumption code(host_.runtime());
  caches_.Assume(load_, object_.map, code);
  EXPECT_FALSE(code.holds());
}

using RecordTest = HandlerTest;

TEST_F(RecordTest, OneAnswerIsOneRecordForAllSitesAndMaps) {
  const Objects shapes = host_.NewShapes(50, "x", &parent_);
  auto& method = host_.NewSite<MethodSite>();
  Load("m");
  for (FakeObject* object : shapes) host_.Load(method, *object, "m");
  EXPECT_EQ(caches_.stats().records, 1U);

  host_.Store(grandparent_, "m", 8);

  EXPECT_EQ(Load("m"), 8U);
  for (FakeObject* object : shapes) EXPECT_EQ(host_.Load(method, *object, "m"), 8U);
}

TEST_F(RecordTest, EqualAnswersWithOtherGuardsAreKeptApart) {
  FakeObject& uncle = host_.NewObject({}, &grandparent_);
  FakeObject& cousin = host_.NewObject({}, &uncle);
  Load("m");
  host_.Load(load_, cousin, "m");
  host_.Store(uncle, "m", 8);
  EXPECT_EQ(host_.Load(load_, cousin, "m"), 8U);
  EXPECT_THAT([&] { EXPECT_EQ(Load("m"), 7U); }, Misses(0));
}

TEST_F(RecordTest, AnOwnFieldNeedsNone) {
  Load("x");
  EXPECT_EQ(caches_.stats().records, 0U);
}

TEST_F(RecordTest, StaleRecordsArePurgedWithoutACollection) {
  for (int i = 0; i < 5000; ++i) {
    host_.Store(parent_, "m", 8);
    Load("m");
    host_.Delete(parent_, "m");
  }
  EXPECT_LT(caches_.stats().records, 1000U);
}

// Host code, such as a getter, runs between the start of a miss and Remember.
class MidMissTest : public HandlerTest {
 protected:
  Miss Begin() { return caches_.BeginMiss(load_, object_.map, x_); }
};

TEST_F(MidMissTest, NothingIsRememberedIfAGuardFired) {
  Miss miss = Begin();
  miss.DependOnKey(parent_.map);
  host_.Store(parent_, "x", 8);
  miss.Remember(object_.map, Answer::Absent());
  EXPECT_THAT(load_, IsUninitialised());
}

TEST_F(MidMissTest, NothingIsRememberedIfTheMapChanged) {
  Miss miss = Begin();
  host_.Delete(object_, "x");
  miss.Remember(object_.map, Answer::Field(Slot(0)));
  EXPECT_THAT(load_, IsUninitialised());
}

TEST_F(MidMissTest, NothingIsRememberedIfAnOwnedMapChangedInPlace) {
  ASSERT_TRUE(host_.maps().MakeOwned(object_.map).ok());
  Miss miss = Begin();
  host_.Delete(object_, "x");
  miss.Remember(object_.map, Answer::Field(Slot(0)));
  EXPECT_THAT(load_, IsUninitialised());
}

TEST_F(MidMissTest, NothingIsRememberedAfterACollection) {
  Miss miss = Begin();
  miss.DependOnKey(parent_.map);
  host_.Collect();
  miss.DependOnParent(parent_.map);
  miss.Remember(object_.map, Answer::Absent());
  EXPECT_THAT(load_, IsUninitialised());
}

TEST_F(MidMissTest, NothingIsRememberedAfterAReset) {
  Miss miss = Begin();
  caches_.Reset(load_);
  miss.Remember(object_.map, Answer::Field(Slot(0)));
  EXPECT_THAT(load_, IsUninitialised());
}

TEST_F(MidMissTest, AnAddIsNotRememberedIfAnotherKeyCameFirst) {
  Miss miss = caches_.BeginMiss(store_, object_.map, host_.Intern("z"));
  host_.Store(object_, "intruder", 0);
  const Change change = host_.maps().Put(object_.map, host_.Intern("z"));
  miss.Remember(object_.map, Answer::Stored(change));
  EXPECT_THAT(store_, IsUninitialised());
}

TEST_F(MidMissTest, MissesMayNestOnOneSite) {
  Miss outer = Begin();
  LoadAll(load_, host_.NewShapes(5));
  outer.Remember(object_.map, Answer::Field(Slot(0)));
  EXPECT_THAT([&] { EXPECT_EQ(Load("x"), 1U); }, Misses(0));
}

TEST_F(MidMissTest, ASweepFreesTheRecordOfAnAbandonedMiss) {
  Begin().DependOnKey(parent_.map);
  lifetime_.Purge();
  EXPECT_EQ(caches_.stats().records, 0U);
}

class OwnedReceiverTest : public HostFixture {
 protected:
  std::optional<Word> Load(const char* name) { return host_.Load(load_, object_, name); }

  FakeObject& object_ = NewOwned({{"w", 0}, {"x", 1}});
};

TEST_F(OwnedReceiverTest, ChangesToOtherKeysKeepTheIdAndTheHandler) {
  Load("x");
  host_.Store(object_, "y", 2);
  host_.Delete(object_, "w");
  host_.SetAttributes(object_, "y", Attributes::kHidden);
  EXPECT_THAT([&] { EXPECT_EQ(Load("x"), 1U); }, Misses(0));
}

TEST_F(OwnedReceiverTest, DeletingACachedKeyTakesAFreshIdAndAddsNoPolymorphism) {
  Load("x");
  const MapId before = object_.map;
  host_.Delete(object_, "x");
  EXPECT_FALSE(HaveSameMap(object_, before));
  EXPECT_EQ(Load("x"), std::nullopt);
  EXPECT_THAT(load_, IsMonomorphic());
}

TEST_F(OwnedReceiverTest, AddingAKeyCachedAsAbsentIsSeen) {
  Load("y");
  host_.Store(object_, "y", 2);
  EXPECT_EQ(Load("y"), 2U);
}

TEST_F(OwnedReceiverTest, ANewPrototypeIsSeen) {
  Load("y");
  host_.SetPrototype(object_, &host_.NewObject({{"y", 2}}));
  EXPECT_EQ(Load("y"), 2U);
}

TEST_F(OwnedReceiverTest, AWarmStoreIsRefusedOnceTheKeyIsReadOnly) {
  host_.Store(store_, object_, "x", 2);
  host_.SetAttributes(object_, "x", Attributes::kReadOnly);
  EXPECT_FALSE(host_.Store(store_, object_, "x", 3));
}

TEST_F(OwnedReceiverTest, ACachedKeyIsFoundAgainAfterHolesAreClosed) {
  Load("x");
  host_.Delete(object_, "w");
  while (host_.maps().Find(object_.map, x_)->slot != 0) {
    host_.Store(object_, "t", 9);
    host_.Delete(object_, "t");
  }
  EXPECT_EQ(Load("x"), 1U);
}

TEST_F(OwnedReceiverTest, NoAddHandlerStartsFromOrLeadsToAnOwnedMap) {
  host_.Store(store_, object_, "y", 2);
  FakeObject& full = host_.NewObject();
  for (size_t i = 0; i < 128; ++i) host_.Store(full, std::to_string(i), 0);
  host_.Store(store_, full, "y", 2);
  EXPECT_THAT(store_, IsUninitialised());
}

}  // namespace
}  // namespace morphic::testing
