// What dies when, and what is left after an operation meets a limit.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>

#include "tests/objects/vm_fixture.h"

namespace morphic {
namespace {

using testing::HasElementsKind;
using ::testing::HasSubstr;

// A stale word on the stack may keep any one object, so these tests make many and count.
class ObjectLifetimeTest : public VmFixture {
 protected:
  static constexpr int kMany = 500;
  static constexpr size_t kFew = 50;

  // A class of its own, with a key of its own, used through the sites.
  Object& UseNewClass(int number) {
    Object& prototype = Make({{"x", number}});
    Array& object = MakeArray({}, &prototype);
    const Key key = Name("k" + std::to_string(number));
    EXPECT_EQ(Set(vm_, object, key, Smi(1), store_), kOk);
    EXPECT_EQ(*Get(vm_, object, x_, load_), Smi(number));
    EXPECT_EQ(*GetElement(vm_, object, 0, index_), kUndefined);
    EXPECT_TRUE(InheritsFrom(vm_, Value(&object), prototype, instance_of_));
    EXPECT_EQ(Remaining(*Enumerator::Begin(vm_, object, &enumeration_)).size(), 2U);
    return object;
  }

  KeyedStoreSite& store_ = NewSite<KeyedStoreSite>();
  LoadSite& load_ = NewSite<LoadSite>();
  IndexSite& index_ = NewSite<IndexSite>();
  InstanceOfSite& instance_of_ = NewSite<InstanceOfSite>();
  EnumerationSite& enumeration_ = NewSite<EnumerationSite>();
};

TEST_F(ObjectLifetimeTest, MapsKeysAndCacheEntriesDieWithTheirLastUser) {
  vm_.caches().set_recovery(false);
  RootedVector<Value> users(heap_);
  for (int i = 0; i < kMany; ++i) ASSERT_EQ(users.Append(Value(&UseNewClass(i))), kOk);
  heap_.CollectFull();
  ASSERT_GE(std::min({vm_.maps().size(), vm_.interned_count(), vm_.caches().stats().records}),
            size_t{kMany});

  users.Truncate(0);
  heap_.CollectFull();

  EXPECT_LT(vm_.maps().size(), kFew);
  EXPECT_LT(vm_.interned_count(), kFew);
  EXPECT_LT(vm_.caches().stats().records, kFew);
}

TEST_F(ObjectLifetimeTest, ObjectAloneKeepsItsKeysAndItsPrototype) {
  RootedVector<Value> users(heap_);
  for (int i = 0; i < kMany; ++i) ASSERT_EQ(users.Append(Value(&UseNewClass(i))), kOk);

  heap_.CollectMinor();
  heap_.CollectFull();

  for (int i = 0; i < kMany; ++i) {
    ASSERT_EQ(Read(*As<Object>(users[i]), Name("k" + std::to_string(i))), Smi(1));
    ASSERT_EQ(Read(*As<Object>(users[i]), x_), Smi(i));
  }
}

TEST_F(ObjectLifetimeTest, ShortLivedPrototypesTakeFlatMemory) {
  int number = 0;
  const auto peak_over_collections = [&](uint64_t count) {
    size_t peak = 0;
    for (const uint64_t end = heap_.stats().full_collections + count;
         heap_.stats().full_collections < end;) {
      UseNewClass(number++);
      peak = std::max(peak, vm_.runtime().memory().bytes_held());
      if (peak > size_t{64} << 20) break;
    }
    return peak;
  };
  const size_t early = peak_over_collections(2);

  EXPECT_LT(peak_over_collections(4), early + early / 2);
  EXPECT_LT(early, size_t{16} << 20);
}

TEST_F(ObjectLifetimeTest, AllocationSiteOutlivesItsMap) {
  ObjectSite site(vm_);
  for (int round = 0; round < 20; ++round) {
    for (int i = 0; i < 20; ++i) {
      ASSERT_EQ(Read(*site.New(nullptr, {x_}, {Smi(i)}).value(), x_), Smi(i));
    }
    heap_.CollectFull();
    UseNewClass(round);  // It takes any id that has come free.
  }
}

using LengthLimitTest = VmFixture;

TEST_F(LengthLimitTest, LastIndexTakesConstantMemory) {
  Array& array = MakeArray();
  const size_t before = vm_.runtime().memory().bytes_held();

  ASSERT_EQ(SetElement(vm_, array, PropertyKey::kMaxIndex, Smi(1), NewSite<IndexSite>()), kOk);

  EXPECT_THAT(array, HasElementsKind(ElementsKind::kDictionary));
  EXPECT_EQ(Read(array, vm_.length_key()), Value::Double(4294967295.0));
  EXPECT_LT(vm_.runtime().memory().bytes_held(), before + (size_t{1} << 20));
}

TEST_F(LengthLimitTest, LongestArrayCannotGrowAndLosesNothing) {
  Array& array = MakeArray({Smi(1)});
  Put(array, Index(PropertyKey::kMaxIndex), 2);

  EXPECT_EQ(Push(vm_, array, Smi(3)), Error::kInvalidLength);
  EXPECT_EQ(Unshift(vm_, array, {Smi(3)}), Error::kInvalidLength);
  EXPECT_EQ(Splice(vm_, array, 0, 1, {Smi(3), Smi(4)}).error(), Error::kInvalidLength);
  EXPECT_EQ(CopyWithin(vm_, array, PropertyKey::kMaxIndex, 0, 2), Error::kInvalidLength);

  EXPECT_EQ(*Pop(vm_, array), Smi(2));
  EXPECT_EQ(*Shift(vm_, array), Smi(1));
  EXPECT_EQ(Push(vm_, array, Smi(3)), kOk);
}

TEST_F(LengthLimitTest, LengthMustBeAWholeNumberInRange) {
  Array& array = MakeArray({Smi(1)});

  for (double length : {4294967296.0, -1.0, 0.5, std::numeric_limits<double>::quiet_NaN()}) {
    EXPECT_EQ(Set(vm_, Value(&array), vm_.length_key(), Value::Number(length)),
              Error::kInvalidLength);
  }

  EXPECT_THAT(Describe(Error::kInvalidLength), HasSubstr("length"));
  EXPECT_EQ(Read(array, Index(0)), Smi(1));
}

using ChainLimitTest = VmFixture;

TEST_F(ChainLimitTest, CycleIsRefusedAndChangesNothing) {
  Object& top = Make({{"x", 1}});
  Object& bottom = Heir(Heir(top));

  EXPECT_EQ(SetPrototype(vm_, top, &bottom), Error::kPrototypeCycle);
  EXPECT_EQ(SetPrototype(vm_, bottom, &bottom), Error::kPrototypeCycle);

  EXPECT_THAT(Describe(Error::kPrototypeCycle), HasSubstr("prototype"));
  EXPECT_EQ(vm_.PrototypeOf(top), nullptr);
  EXPECT_EQ(Read(bottom, x_), Smi(1));
}

TEST_F(ChainLimitTest, DeepChainIsReadAndCollected) {
  Object& top = Make({{"x", 1}});
  Object* bottom = &top;
  for (int depth = 0; depth < 10'000; ++depth) bottom = &Heir(*bottom);
  auto& site = NewSite<LoadSite>();
  ASSERT_EQ(*Get(vm_, *bottom, x_, site), Smi(1));

  heap_.CollectFull();
  Put(top, x_, 2);

  EXPECT_EQ(*Get(vm_, *bottom, x_, site), Smi(2));
}

class MemoryLimitTest : public VmFixture {
 protected:
  void LeaveRoom(size_t bytes) { memory_.set_limit(memory_.bytes_held() + bytes); }
  void LiftLimit() { memory_.set_limit(std::numeric_limits<size_t>::max()); }

  // Repeats the step until it fails, which it must do for lack of memory. Returns its successes.
  int Exhaust(const std::function<Error(int)>& step) {
    LeaveRoom(size_t{256} << 10);
    int count = 0;
    Error error = kOk;
    while ((error = step(count)) == kOk) ++count;
    EXPECT_EQ(error, Error::kOutOfMemory);
    EXPECT_GT(count, 100);
    return count;
  }

  Memory& memory_ = vm_.runtime().memory();
};

TEST_F(MemoryLimitTest, RefusedPushLosesNoElement) {
  Array& array = MakeArray();
  const int count = Exhaust([&](int i) { return Push(vm_, array, Smi(i)); });

  ASSERT_EQ(array.length(), static_cast<uint32_t>(count));
  for (int i = count - 1; i >= 0; --i) ASSERT_EQ(*Pop(vm_, array), Smi(i));
  EXPECT_EQ(Push(vm_, array, Smi(1)), kOk);
}

TEST_F(MemoryLimitTest, RefusedAddLosesNoProperty) {
  Object& object = Make();
  auto& site = NewSite<KeyedStoreSite>();
  const int count = Exhaust([&](int i) {
    const Result<Key> key = vm_.Intern("k" + std::to_string(i));
    return key.ok() ? Set(vm_, object, *key, Smi(i), site) : key.error();
  });
  LiftLimit();

  ASSERT_EQ(KeysOf(object).size(), static_cast<size_t>(count));
  for (int i = 0; i < count; ++i) ASSERT_EQ(Read(object, Name("k" + std::to_string(i))), Smi(i));
}

TEST_F(MemoryLimitTest, VmGoesOnOnceTheHostLetsGo) {
  Array& hoard = MakeArray();
  const int count = Exhaust([&](int) {
    const Result<Object*> object = NewObject(vm_, nullptr);
    return object.ok() ? Push(vm_, hoard, Value(*object)) : object.error();
  });

  for (int i = 0; i < count; ++i) ASSERT_TRUE(Pop(vm_, hoard).ok());

  for (int i = 0; i < 2 * count; ++i) ASSERT_TRUE(NewObject(vm_, nullptr).ok());
}

TEST_F(MemoryLimitTest, ChainOfPrototypesIsRefusedWhole) {
  Object* bottom = &Make({{"x", 1}});
  auto& site = NewSite<LoadSite>();
  Exhaust([&](int) {
    const Result<Object*> heir = NewObject(vm_, bottom);
    if (heir.ok()) bottom = *heir;
    return heir.error();
  });

  // There is no room to cache the answer, and that is no error.
  EXPECT_EQ(*Get(vm_, *bottom, x_, site), Smi(1));
}

// Each change needs a wider store. With an inherited element it takes the generic path.
class RefusedChangeTest : public MemoryLimitTest, public ::testing::WithParamInterface<bool> {
 protected:
  static constexpr int kLength = 20'000;

  void ExpectNoTrace(const std::function<Error(Array&)>& change) {
    Array& array = MakeArray();
    for (int i = 0; i < kLength; ++i) ASSERT_EQ(Push(vm_, array, Smi(i)), kOk);
    if (GetParam()) {
      ASSERT_EQ(SetPrototype(vm_, array, &MakeArray({Smi(0)})), kOk);
    }
    heap_.CollectFull();
    memory_.set_limit(0);

    ASSERT_EQ(change(array), Error::kOutOfMemory);

    ASSERT_EQ(array.length(), uint32_t{kLength});
    for (int i = 0; i < kLength; ++i) ASSERT_EQ(Read(array, Index(i)), Smi(i));
    LiftLimit();
    EXPECT_EQ(change(array), kOk);
  }
};

TEST_P(RefusedChangeTest, Unshift) {
  ExpectNoTrace([&](Array& array) { return Unshift(vm_, array, {Value::Null()}); });
}

TEST_P(RefusedChangeTest, SpliceThatShrinks) {
  ExpectNoTrace([&](Array& array) { return Splice(vm_, array, 5, 2, {Value::Null()}).error(); });
}

TEST_P(RefusedChangeTest, Fill) {
  ExpectNoTrace([&](Array& array) { return Fill(vm_, array, Value::Null(), 5, 10); });
}

TEST_P(RefusedChangeTest, DefineWithAttributes) {
  ExpectNoTrace([&](Array& array) { return DefineOwn(vm_, array, Index(5), {.writable = false}); });
}

INSTANTIATE_TEST_SUITE_P(, RefusedChangeTest, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "Generic" : "Fast"; });

using SparseArrayTest = VmFixture;

TEST_F(SparseArrayTest, ForEachJumpsOverGapsAndSeesWhatACallbackAdds) {
  Array& array = MakeArray({Smi(0)});
  Put(array, Index(PropertyKey::kMaxIndex), 2);
  std::vector<uint32_t> visited;

  const Error error = ForEach(vm_, array, [&](uint32_t index, Value /*value*/) {
    visited.push_back(index);
    return index == 0 ? Define(vm_, array, Index(3'000'000'000), Smi(1)) : kOk;
  });

  EXPECT_EQ(error, kOk);
  EXPECT_EQ(visited, (std::vector<uint32_t>{0, 3'000'000'000, PropertyKey::kMaxIndex}));
}

}  // namespace
}  // namespace morphic
