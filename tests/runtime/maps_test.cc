#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/runtime/runtime_fixture.h"

namespace morphic::testing {
namespace {

using ::testing::ElementsAre;
using enum Attributes;

// What holds for shared and owned maps alike.
class AnyMapTest : public RuntimeFixture, public ::testing::WithParamInterface<bool> {
 protected:
  MapId With(std::string_view letters) { return GetParam() ? Owned(letters) : Shared(letters); }
};

INSTANTIATE_TEST_SUITE_P(, AnyMapTest, ::testing::Bool(),
                         [](const auto& owned) { return owned.param ? "Owned" : "Shared"; });

TEST_P(AnyMapTest, AddGivesTheNextSlot) {
  MapId map = With("ab");
  const Change change = maps().Add(map, K('c'), kHidden);
  EXPECT_TRUE(change.added());
  EXPECT_EQ(change.slot(), Slot(2));
  EXPECT_EQ(maps().Find(map, K('c')), (Property{K('c'), Slot(2), kHidden}));
}

TEST_P(AnyMapTest, AddRefusesAKeyThatIsThere) {
  MapId map = With("a");
  EXPECT_EQ(maps().Add(map, K('a')).error(), Error::kKeyExists);
  EXPECT_THAT(map, HasKeys("a"));
}

TEST_P(AnyMapTest, AnyWordIsAKey) {
  MapId map = With("");
  ASSERT_FALSE(maps().Find(map, Key(0)));
  Do(maps().Add(map, Key(0)));
  Do(maps().Add(map, Key(UINTPTR_MAX)));
  EXPECT_THAT(map, HasKeys(Key(0), Key(UINTPTR_MAX)));
  EXPECT_TRUE(maps().Find(map, Key(0)));
}

TEST_P(AnyMapTest, PutAddsAnAbsentKey) {
  MapId map = With("a");
  EXPECT_TRUE(maps().Put(map, K('b')).added());
  EXPECT_THAT(map, HasKeys("a", "b"));
}

TEST_P(AnyMapTest, PutOverwritesWithoutChangingTheMap) {
  const MapId before = With("ab");
  MapId map = before;
  const Change change = maps().Put(map, K('b'));
  EXPECT_FALSE(change.added());
  EXPECT_EQ(change.slot(), Slot(1));
  EXPECT_EQ(map, before);
}

TEST_P(AnyMapTest, PutRefusesAReadOnlyKey) {
  MapId map = With("");
  Do(maps().Add(map, K('a'), kReadOnly));
  EXPECT_EQ(maps().Put(map, K('a')).error(), Error::kReadOnly);
}

TEST_P(AnyMapTest, PutRefusesAnAccessor) {
  MapId map = With("");
  Do(maps().Add(map, K('a'), kAccessor));
  EXPECT_EQ(maps().Put(map, K('a')).error(), Error::kAccessor);
}

TEST_P(AnyMapTest, OverwriteIgnoresAttributes) {
  MapId map = With("a");
  Do(maps().Add(map, K('b'), kReadOnly));
  const Change change = maps().Overwrite(map, *maps().Find(map, K('b')));
  EXPECT_TRUE(change.ok());
  EXPECT_EQ(change.slot(), Slot(1));
}

TEST_P(AnyMapTest, DeleteKeepsEachValueWithItsKey) {
  MapId map = With("abcd");
  std::string values = "abcd";
  maps().Delete(map, K('b')).MoveValues(values.data(), '-');
  ASSERT_THAT(map, HasKeys("a", "c", "d"));
  for (const char letter : {'a', 'c', 'd'}) {
    EXPECT_EQ(values[maps().Find(map, K(letter))->slot], letter);
  }
}

TEST_P(AnyMapTest, DeleteRefusesAnAbsentKey) {
  MapId map = With("a");
  EXPECT_EQ(maps().Delete(map, K('b')).error(), Error::kNoSuchKey);
}

TEST_P(AnyMapTest, DeleteRefusesAPermanentKey) {
  MapId map = With("");
  Do(maps().Add(map, K('a'), kPermanent));
  EXPECT_EQ(maps().Delete(map, K('a')).error(), Error::kPermanent);
  EXPECT_THAT(map, HasKeys("a"));
}

TEST_P(AnyMapTest, AKeyAddedAgainComesLast) {
  MapId map = With("abc");
  Do(maps().Delete(map, K('a')));
  Do(maps().Add(map, K('a')));
  EXPECT_THAT(map, HasKeys("b", "c", "a"));
}

TEST_P(AnyMapTest, SetAttributesKeepsTheSlot) {
  MapId map = With("abc");
  Do(maps().SetAttributes(map, K('b'), kHidden | kHost3));
  EXPECT_EQ(maps().Find(map, K('b')), (Property{K('b'), Slot(1), kHidden | kHost3}));
  EXPECT_THAT(map, HasKeys("a", "b", "c"));
}

TEST_P(AnyMapTest, SetAttributesRefusesAnAbsentKey) {
  MapId map = With("a");
  EXPECT_EQ(maps().SetAttributes(map, K('b'), kHidden).error(), Error::kNoSuchKey);
}

TEST_P(AnyMapTest, SetAttributesCannotUndoFreezing) {
  MapId map = With("a");
  Do(maps().Restrict(map, Integrity::kFrozen));
  EXPECT_EQ(maps().SetAttributes(map, K('a'), kPermanent).error(), Error::kPermanent);
}

TEST_P(AnyMapTest, ANonExtensibleMapRefusesNewKeys) {
  MapId map = With("a");
  Do(maps().Restrict(map, Integrity::kNonExtensible));
  EXPECT_EQ(maps().Add(map, K('b')).error(), Error::kNotExtensible);
  EXPECT_EQ(maps().Put(map, K('b')).error(), Error::kNotExtensible);
}

TEST_P(AnyMapTest, ANonExtensibleMapStaysSoAfterADeletion) {
  MapId map = With("ab");
  Do(maps().Restrict(map, Integrity::kNonExtensible));
  Do(maps().Delete(map, K('b')));
  EXPECT_THAT(map, HasKeys("a"));
  EXPECT_EQ(maps().IntegrityOf(map), Integrity::kNonExtensible);
}

TEST_P(AnyMapTest, SealingMakesKeysPermanent) {
  MapId map = With("a");
  Do(maps().Restrict(map, Integrity::kSealed));
  EXPECT_EQ(AttributesOf(map, 'a'), kPermanent);
}

TEST_P(AnyMapTest, FreezingMakesAllButAccessorsReadOnly) {
  MapId map = With("a");
  Do(maps().Add(map, K('b'), kAccessor));
  Do(maps().Restrict(map, Integrity::kFrozen));
  EXPECT_EQ(AttributesOf(map, 'a'), kPermanent | kReadOnly);
  EXPECT_EQ(AttributesOf(map, 'b'), kPermanent | kAccessor);
}

TEST_P(AnyMapTest, IntegrityNeverGoesDown) {
  MapId map = With("");
  Do(maps().Restrict(map, Integrity::kFrozen));
  Do(maps().Restrict(map, Integrity::kSealed));
  EXPECT_EQ(maps().IntegrityOf(map), Integrity::kFrozen);
}

TEST_P(AnyMapTest, ChangeRootKeepsKeysAndTakesTheNewTraits) {
  MapId map = With("ab");
  const Root other = NewRoot({.word = 7, .type = 3});
  Do(maps().ChangeRoot(map, other));
  EXPECT_THAT(map, HasKeys("a", "b"));
  EXPECT_EQ(maps().RootOf(map), other);
  EXPECT_EQ(maps().TraitsOf(map).word, 7U);
  EXPECT_EQ(maps().TraitsOf(map).type, 3U);
}

TEST_P(AnyMapTest, ClearFreesEverySlot) {
  MapId map = With("ab");
  Do(maps().Clear(map));
  EXPECT_THAT(map, HasKeys());
  EXPECT_EQ(maps().SlotCount(map), 0U);
}

TEST_P(AnyMapTest, ClearDeletesNothingIfAKeyIsPermanent) {
  MapId map = With("a");
  Do(maps().Add(map, K('b'), kPermanent));
  EXPECT_EQ(maps().Clear(map).error(), Error::kPermanent);
  EXPECT_THAT(map, HasKeys("a", "b"));
}

TEST_P(AnyMapTest, ACloneChangesApartFromItsOriginal) {
  const MapId original = With("ab");
  MapId copy = maps().Clone(original).value();
  Do(maps().Add(copy, K('c')));
  EXPECT_THAT(original, HasKeys("a", "b"));
  EXPECT_THAT(copy, HasKeys("a", "b", "c"));
}

TEST_P(AnyMapTest, EnumerationGoesOnAcrossAnAdd) {
  MapId map = With("ab");
  std::vector<Key> seen;
  for (uint32_t cursor = 0; const auto property = maps().Next(map, cursor);) {
    seen.push_back(property->key);
    if (property->key == K('a')) Do(maps().Add(map, K('c'), kHidden));
  }
  EXPECT_THAT(seen, ElementsAre(K('a'), K('b'), K('c')));
}

using SharedMapTest = RuntimeFixture;

TEST_F(SharedMapTest, SameKeysInTheSameOrderShareAMap) {
  EXPECT_TRUE(HaveSameMap(Shared("abc"), Shared("abc")));
}

TEST_F(SharedMapTest, AnotherOrderIsAnotherMap) {
  EXPECT_FALSE(HaveSameMap(Shared("ab"), Shared("ba")));
}

TEST_F(SharedMapTest, AnotherRootIsAnotherMap) {
  EXPECT_FALSE(HaveSameMap(Shared("a"), Shared("a", NewRoot())));
}

TEST_F(SharedMapTest, OtherAttributesAreAnotherMap) {
  MapId hidden = root().map();
  Do(maps().Add(hidden, K('a'), kHidden));
  EXPECT_FALSE(HaveSameMap(hidden, Shared("a")));
}

TEST_F(SharedMapTest, AMapDoesNotSeeTheKeysOfItsDescendants) {
  const MapId parent = Shared("a");
  EXPECT_EQ(maps().ParentOf(Shared("ab")), parent);
  EXPECT_FALSE(maps().Find(parent, K('b')));
}

TEST_F(SharedMapTest, BranchesKeepTheirOwnKeys) {
  const MapId first = Shared("abc");
  const MapId second = Shared("abd");
  EXPECT_THAT(first, HasKeys("a", "b", "c"));
  EXPECT_THAT(second, HasKeys("a", "b", "d"));
}

TEST_F(SharedMapTest, EveryMapOfTheLongestChainFindsItsKeys) {
  for (MapId map = WithNumberedKeys(128); map; map = maps().ParentOf(map)) {
    for (uint32_t i = 0; i < 128; ++i) {
      const auto found = maps().Find(map, Numbered(i));
      ASSERT_EQ(found.has_value(), i < maps().KeyCount(map));
      ASSERT_TRUE(!found || found->slot == i);
    }
  }
}

TEST_F(SharedMapTest, DeletionLeadsToTheMapWithoutThatKey) {
  for (const auto& [letter, rest] : {std::pair{'a', "bc"}, {'b', "ac"}, {'c', "ab"}}) {
    MapId map = Shared("abc");
    Do(maps().Delete(map, K(letter)));
    EXPECT_TRUE(HaveSameMap(map, Shared(rest)));
  }
}

TEST_F(SharedMapTest, DeletionMovesLaterValuesDownAndEmptiesTheLastSlot) {
  MapId map = Shared("abcd");
  std::string values = "abcd";
  maps().Delete(map, K('b')).MoveValues(values.data(), '-');
  EXPECT_EQ(values, "acd-");
}

TEST_F(SharedMapTest, DeletingTheLastKeyMovesNothing) {
  MapId map = Shared("ab");
  EXPECT_TRUE(maps().Delete(map, K('b')).moves().empty());
}

TEST_F(SharedMapTest, RestoringAttributesRestoresTheMap) {
  MapId map = Shared("abc");
  Do(maps().SetAttributes(map, K('a'), kReadOnly));
  Do(maps().SetAttributes(map, K('a'), kNone));
  EXPECT_TRUE(HaveSameMap(map, Shared("abc")));
}

TEST_F(SharedMapTest, FrozenObjectsShareAMapHoweverTheyGotThere) {
  MapId direct = Shared("ab");
  MapId stepwise = direct;
  Do(maps().Restrict(direct, Integrity::kFrozen));
  Do(maps().Restrict(stepwise, Integrity::kSealed));
  Do(maps().Restrict(stepwise, Integrity::kFrozen));
  EXPECT_TRUE(HaveSameMap(direct, stepwise));
}

TEST_F(SharedMapTest, ChangeRootLeadsToTheMapOfObjectsBornThere) {
  const Root other = NewRoot();
  MapId map = Shared("ab");
  Do(maps().ChangeRoot(map, other));
  EXPECT_TRUE(HaveSameMap(map, Shared("ab", other)));
}

TEST_F(SharedMapTest, ARepeatedTransitionMakesNoMaps) {
  const auto build = [&] {
    MapId map = Shared("abc");
    Do(maps().Delete(map, K('a')));
    Do(maps().Restrict(map, Integrity::kFrozen));
  };
  build();
  const size_t size = maps().size();
  build();
  EXPECT_EQ(maps().size(), size);
}

TEST_F(SharedMapTest, AChainedMapTakesAtMost64BytesWithItsDescriptor) {
  // One key past a power of two leaves a descriptor array at its emptiest.
  for (const uint32_t length : {9U, 65U, 128U}) {
    Restart({});
    for (uint32_t chain = 0; chain < 200; ++chain) {
      MapId map = root().map();
      for (uint32_t i = 0; i < length; ++i) Do(maps().Add(map, Numbered(chain + i)));
    }
    EXPECT_LE(maps().bytes_held(), 64 * maps().size()) << "chains of " << length;
  }
}

using SlotHintTest = RuntimeFixture;

TEST_F(SlotHintTest, IsTheWidestObjectUnderTheRoot) {
  const Root other = NewRoot();
  Shared("abc");
  Shared("z");
  EXPECT_EQ(maps().SlotHint(root()), 3U);
  EXPECT_EQ(maps().SlotHint(other), 0U);
}

TEST_F(SlotHintTest, StopsAt32) {
  WithNumberedKeys(100);
  EXPECT_EQ(maps().SlotHint(root()), 32U);
}

TEST_F(SlotHintTest, FallsWhenWideObjectsDie) {
  Shared("abcdef");
  Collect({Shared("ab")});
  EXPECT_EQ(maps().SlotHint(root()), 2U);
}

}  // namespace
}  // namespace morphic::testing
