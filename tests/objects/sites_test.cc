// Each test warms a site, changes something, and asks again.

#include <cstdint>
#include <string>
#include <vector>

#include "tests/objects/vm_fixture.h"

namespace morphic {
namespace {

using ::testing::ElementsAre;
using testing::HasElementsKind;
using testing::IsMonomorphic;
using testing::Misses;

class NamedSiteTest : public VmFixture {
 protected:
  Value Load(Object& object) { return Get(vm_, object, x_, load_).value(); }
  Error Assign(Object& object, int value) { return Set(vm_, object, x_, Smi(value), store_); }
  void WarmAdd(Object& prototype) {
    for (int i = 0; i < 2; ++i) ASSERT_EQ(Assign(Heir(prototype), 0), kOk);
    ASSERT_THAT([&] { return Assign(Heir(prototype), 0); }, Misses(0));
  }

  LoadSite& load_ = NewSite<LoadSite>();
  StoreSite& store_ = NewSite<StoreSite>();
};

TEST_F(NamedSiteTest, NearerPrototypeShadowsACachedMethod) {
  Object& middle = Heir(Make({{"x", 1}}));
  Object& object = Heir(middle);
  ASSERT_EQ(Load(object), Smi(1));

  Put(middle, x_, 2);

  EXPECT_EQ(Load(object), Smi(2));
}

TEST_F(NamedSiteTest, OtherNamesOnAPrototypeCostNoMiss) {
  Object& prototype = Make({{"y", 0}, {"x", 1}});
  Object& object = Heir(prototype);
  ASSERT_EQ(Load(object), Smi(1));

  ASSERT_EQ(Delete(vm_, prototype, Name("y")), kOk);
  Put(prototype, Name("z"), 2);

  EXPECT_THAT([&] { EXPECT_EQ(Load(object), Smi(1)); }, Misses(0));
}

TEST_F(NamedSiteTest, GetterThatReplacesItselfRunsOnce) {
  Object& prototype = Make();
  PutAccessor(prototype, x_, [&](Value, Value) { return Put(prototype, x_, 2), Smi(1); });
  Object& object = Heir(prototype);
  ASSERT_EQ(Load(object), Smi(1));

  EXPECT_EQ(Load(object), Smi(2));
}

TEST_F(NamedSiteTest, CachedAddMeetsANewSetter) {
  Object& prototype = Make();
  WarmAdd(prototype);
  Value given;
  PutAccessor(prototype, x_, [&](Value, Value value) { return given = value; });
  Object& object = Heir(prototype);

  EXPECT_EQ(Assign(object, 5), kOk);

  EXPECT_EQ(given, Smi(5));
  EXPECT_THAT(KeysOf(object), ElementsAre());
}

TEST_F(NamedSiteTest, CachedAddMeetsAFrozenPrototype) {
  Object& prototype = Make({{"x", 1}});
  WarmAdd(prototype);

  ASSERT_EQ(Restrict(vm_, prototype, Integrity::kFrozen), kOk);

  EXPECT_EQ(Assign(Heir(prototype), 5), Error::kReadOnly);
}

TEST_F(NamedSiteTest, CachedAddGrowsAFullObject) {
  const auto make_full = [&] {
    const Key keys[] = {Name("a")};
    return ObjectSite(vm_).New(nullptr, keys, {Smi(1)}).value();
  };
  for (int i = 0; i < 2; ++i) ASSERT_EQ(Assign(*make_full(), 0), kOk);
  Object& object = *make_full();

  EXPECT_THAT([&] { return Assign(object, 2); }, Misses(0));

  EXPECT_EQ(Read(object, Name("a")), Smi(1));
  EXPECT_EQ(Read(object, x_), Smi(2));
}

TEST_F(NamedSiteTest, ArraysOfMixedKindsKeepASiteMonomorphic) {
  for (Value value : {Smi(1), Value::Double(0.5), Value::Null(), Value::Hole()}) {
    EXPECT_EQ(*Get(vm_, MakeArray({value}), vm_.length_key(), load_), Smi(1));
  }
  EXPECT_THAT(load_, IsMonomorphic());
}

class IndexSiteTest : public VmFixture {
 protected:
  Array& Holey(Object& prototype) { return MakeArray({Smi(0), Value::Hole(), Smi(2)}, &prototype); }
  Value At(Object& object, uint32_t index) { return GetElement(vm_, object, index, site_).value(); }

  IndexSite& site_ = NewSite<IndexSite>();
};

TEST_F(IndexSiteTest, HolesAndReadsPastTheEndMissOnce) {
  Array& array = Holey(Make());

  EXPECT_THAT(
      [&] {
        for (uint32_t index : {1U, 3U, 1U, PropertyKey::kMaxIndex}) {
          EXPECT_EQ(At(array, index), kUndefined);
        }
      },
      Misses(1));
}

TEST_F(IndexSiteTest, HoleReadsAnElementThatTheChainGains) {
  Object& top = Make();
  Array& array = Holey(Heir(top));
  ASSERT_EQ(At(array, 1), kUndefined);

  Put(top, Index(1), 7);

  EXPECT_EQ(At(array, 1), Smi(7));
}

TEST_F(IndexSiteTest, HoleReadsWhatIsPushedOnAnArrayInTheChain) {
  Array& top = MakeArray();
  ASSERT_EQ(Push(vm_, top, Smi(0)), kOk);  // So that it has room, and a warm site.
  ASSERT_EQ(*Pop(vm_, top), Smi(0));
  Array& array = MakeArray({}, &top);
  ASSERT_EQ(At(array, 0), kUndefined);

  ASSERT_EQ(Push(vm_, top, Smi(7)), kOk);

  EXPECT_EQ(At(array, 0), Smi(7));
}

TEST_F(IndexSiteTest, HoleIsFastAgainWhenThePrototypeLosesItsElement) {
  Object& prototype = Make();
  Array& array = Holey(prototype);
  ASSERT_EQ(At(array, 1), kUndefined);
  Put(prototype, Index(1), 7);
  ASSERT_EQ(At(array, 1), Smi(7));

  ASSERT_EQ(Delete(vm_, prototype, Index(1)), kOk);

  EXPECT_EQ(At(array, 1), kUndefined);
  EXPECT_TRUE(site_.Find(array.map()).is_absent());
  EXPECT_THAT([&] { return At(array, 1); }, Misses(0));
  EXPECT_THAT([&] { return At(array, 9); }, Misses(0));
}

TEST_F(IndexSiteTest, HoleReadsThroughANewPrototype) {
  Object& middle = Make();
  Array& array = Holey(middle);
  ASSERT_EQ(At(array, 1), kUndefined);

  ASSERT_EQ(SetPrototype(vm_, middle, &MakeArray({Smi(6), Smi(7)})), kOk);

  EXPECT_EQ(At(array, 1), Smi(7));
}

TEST_F(IndexSiteTest, FillingAHoleIsAnAdd) {
  Object& prototype = Make();
  ASSERT_EQ(SetElement(vm_, Holey(prototype), 1, Smi(1), site_), kOk);
  Array& array = Holey(prototype);

  ASSERT_EQ(Restrict(vm_, array, Integrity::kNonExtensible), kOk);

  EXPECT_EQ(SetElement(vm_, array, 1, Smi(1), site_), Error::kNotExtensible);
  EXPECT_EQ(SetElement(vm_, array, 0, Smi(1), site_), kOk);
}

class GlobalSiteTest : public VmFixture {
 protected:
  Result<Value> Load(Object& global) { return GetGlobal(vm_, global, x_, site_); }

  GlobalSite& site_ = NewSite<GlobalSite>();
};

TEST_F(GlobalSiteTest, UnassignedGlobalIsAConstant) {
  Object& global = Make({{"x", 1}});
  ASSERT_EQ(*Load(global), Smi(1));

  Put(global, Name("y"), 2);

  EXPECT_TRUE(site_.Find(global.map()).is_constant());
  EXPECT_THAT([&] { return Load(global); }, Misses(0));
}

TEST_F(GlobalSiteTest, CounterStopsMissing) {
  Object& global = Make({{"x", 0}});
  auto& store = NewSite<StoreSite>();
  const auto count = [&] {
    for (int i = 0; i < 20; ++i) {
      ASSERT_EQ(Set(vm_, global, x_, Smi(i), store), kOk);
      ASSERT_EQ(*Load(global), Smi(i));
    }
  };
  count();

  EXPECT_THAT(count, Misses(0));
}

TEST_F(GlobalSiteTest, DeletedGlobalIsAnErrorUntilItIsDefinedAgain) {
  Object& global = Make({{"x", 1}});
  ASSERT_EQ(*Load(global), Smi(1));

  ASSERT_EQ(Delete(vm_, global, x_), kOk);
  EXPECT_EQ(Load(global).error(), Error::kNoSuchKey);
  Put(global, x_, 2);
  EXPECT_EQ(*Load(global), Smi(2));
}

class InstanceOfSiteTest : public VmFixture {
 protected:
  bool Inherits(Object& object, Object& prototype) {
    return InheritsFrom(vm_, Value(&object), prototype, site_);
  }

  InstanceOfSite& site_ = NewSite<InstanceOfSite>();
};

TEST_F(InstanceOfSiteTest, AnswerFollowsALinkInTheMiddle) {
  Object& top = Make();
  Object& middle = Heir(top);
  Object& object = Heir(middle);
  ASSERT_TRUE(Inherits(object, top));
  ASSERT_THAT([&] { return Inherits(object, top); }, Misses(0));

  ASSERT_EQ(SetPrototype(vm_, middle, nullptr), kOk);
  EXPECT_FALSE(Inherits(object, top));
  ASSERT_EQ(SetPrototype(vm_, middle, &top), kOk);
  EXPECT_TRUE(Inherits(object, top));
}

TEST_F(InstanceOfSiteTest, AnotherPrototypeGetsItsOwnAnswer) {
  Object& prototype = Make();
  Object& object = Heir(prototype);
  ASSERT_TRUE(Inherits(object, prototype));

  EXPECT_FALSE(Inherits(object, Make()));
}

class EnumerationSiteTest : public VmFixture {
 protected:
  Enumerator Begin(Object& object) { return Enumerator::Begin(vm_, object, &site_).value(); }
  std::vector<std::string> List(Object& object) { return Remaining(Begin(object)); }

  EnumerationSite& site_ = NewSite<EnumerationSite>();
};

TEST_F(EnumerationSiteTest, ObjectsOfOneMapShareAListButNotElements) {
  Object& second = Make({{"x", 2}});
  Put(second, Index(1), 0);
  ASSERT_THAT(List(Make({{"x", 1}})), ElementsAre("x"));

  EXPECT_THAT([&] { EXPECT_THAT(List(second), ElementsAre("1", "x")); }, Misses(0));
}

TEST_F(EnumerationSiteTest, ListFollowsThePrototypesKeys) {
  Object& prototype = Make({{"a", 0}});
  Object& object = Make({{"x", 1}}, &prototype);
  ASSERT_THAT(List(object), ElementsAre("x", "a"));

  ASSERT_EQ(DefineOwn(vm_, prototype, Name("a"), {.enumerable = false}), kOk);
  EXPECT_THAT(List(object), ElementsAre("x"));
  Put(prototype, Index(3), 0);
  EXPECT_THAT(List(object), ElementsAre("x", "3"));
}

TEST_F(EnumerationSiteTest, KeyDeletedBeforeItsTurnIsSkipped) {
  Object& object = Make({{"a", 1}, {"x", 2}, {"c", 3}});
  Enumerator enumerator = Begin(object);
  ASSERT_TRUE(enumerator.Next(vm_)->has_value());

  ASSERT_EQ(Delete(vm_, object, x_), kOk);

  EXPECT_EQ(NameOf(**enumerator.Next(vm_)), "c");
  EXPECT_EQ(*enumerator.GetValue(vm_), Smi(3));
}

TEST_F(EnumerationSiteTest, InheritedIndexThatBecomesOwnComesOnce) {
  Array& array = MakeArray({Smi(0), Value::Hole(), Smi(2)}, &MakeArray({Smi(0), Smi(1)}));
  const Enumerator enumerator = Begin(array);

  Put(array, Index(1), 1);

  EXPECT_THAT(Remaining(enumerator), ElementsAre("0", "2", "1"));
}

using AllocationSiteTest = VmFixture;

TEST_F(AllocationSiteTest, LaterArraysStartAsWideAsTheFirstBecame) {
  ArraySite site(vm_);
  Array& first = *site.New(nullptr).value();
  std::vector<ElementsKind> kinds;
  for (Value value : {Smi(77), Smi(88), Value::Double(0.5), Value::Boolean(true)}) {
    ASSERT_EQ(Push(vm_, first, value), kOk);
    kinds.push_back(first.kind());
  }
  ASSERT_THAT(kinds, ElementsAre(ElementsKind::kPackedSmi, ElementsKind::kPackedSmi,
                                 ElementsKind::kPackedDouble, ElementsKind::kPackedTagged));

  for (int i = 0; i < 100; ++i) {
    Array& later = *site.New(nullptr).value();
    ASSERT_THAT(later, HasElementsKind(ElementsKind::kPackedTagged));
    ASSERT_EQ(Push(vm_, later, Smi(77)), kOk);
    ASSERT_THAT(later, HasElementsKind(ElementsKind::kPackedTagged));
  }
}

TEST_F(AllocationSiteTest, LaterObjectsHaveTheSlotsThatTheFirstNeeded) {
  ObjectSite site(vm_);
  Object& first = *site.New(nullptr).value();
  for (int i = 0; i < 10; ++i) Put(first, Name("k" + std::to_string(i)), i);

  EXPECT_EQ(site.New(nullptr).value()->inline_slot_count(), 10U);
}

TEST_F(AllocationSiteTest, SettledArraySiteTakesValuesThatDoNotFit) {
  ArraySite site(vm_);
  for (int i = 0; i < 50; ++i) ASSERT_TRUE(site.New(nullptr, {Smi(1), Smi(2)}).ok());

  EXPECT_THAT(*site.New(nullptr, {Smi(1), Value::Hole(), Smi(2)}).value(),
              HasElementsKind(ElementsKind::kHoleySmi));
  EXPECT_EQ(Read(*site.New(nullptr, {Smi(1), Value::Null()}).value(), Index(1)), Value::Null());
  EXPECT_EQ(site.New(nullptr).value()->length(), 0U);
}

TEST_F(AllocationSiteTest, AnotherPrototypeGetsAnotherMap) {
  ObjectSite objects(vm_);
  ArraySite arrays(vm_);
  Object& prototype = Make();
  for (int i = 0; i < 50; ++i) ASSERT_TRUE(objects.New(nullptr).ok() && arrays.New(nullptr).ok());

  EXPECT_EQ(vm_.PrototypeOf(*objects.New(&prototype).value()), &prototype);
  EXPECT_EQ(vm_.PrototypeOf(*arrays.New(&prototype).value()), &prototype);
}

TEST_F(AllocationSiteTest, RepeatedKeyOfALiteralTakesItsLastValue) {
  ObjectSite site(vm_);
  for (int i = 0; i < 20; ++i) {
    ASSERT_EQ(Read(*site.New(nullptr, {x_, x_}, {Smi(1), Smi(2)}).value(), x_), Smi(2));
  }
}

TEST_F(AllocationSiteTest, LiteralMayHaveMoreKeysThanInlineSlots) {
  RootedVector<PropertyKey> roots(heap_);
  std::vector<Key> keys;
  std::vector<Value> values;
  for (int i = 0; i < 70; ++i) {
    ASSERT_EQ(roots.Append(keys.emplace_back(Name("k" + std::to_string(i)))), kOk);
    values.push_back(Smi(i));
  }
  ObjectSite site(vm_);

  for (int i = 0; i < 20; ++i) {
    ASSERT_EQ(Read(*site.New(nullptr, keys, values).value(), keys.back()), Smi(69));
  }
}

}  // namespace
}  // namespace morphic
