// Caches, transitions and interned strings while a full collection runs in slices. Each test leaves
// something that only they know of, and asks for it between two slices.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/objects/objects.h"
#include "morphic/testing/site_matchers.h"
#include "morphic/tests/heap/collecting.h"
#include "tests/objects/vm_fixture.h"

namespace morphic {
namespace {

class SlicedCachesTest : public VmFixture {
 protected:
  static constexpr size_t kWork = 16;

  // Afterwards it uses up the freed ids and cells, so that whatever still names one goes wrong.
  void Try(absl::FunctionRef<void()> prepare, absl::FunctionRef<void()> disturb,
           absl::FunctionRef<void()> check) {
    const auto start_afresh = [&] {
      kept_.Truncate(0);
      prepare();
    };
    const auto reuse_and_check = [&] {
      for (int i = 0; i < 20; ++i) Put(Heir(Make()), Fresh(), -1);
      check();
    };
    BetweenEachTwoSlices(heap_, start_afresh, disturb, reuse_and_check, kWork);
  }

  Key Fresh() { return Name(absl::StrCat("fresh", serial_++)); }
  template <typename T>
  T& Keep(T& cell) {
    EXPECT_EQ(kept_.Append(Value(&cell)), kOk);
    return cell;
  }
  Key Keep(Key key) { return Key::FromPointer(&Keep(*key.AsPointer<String>())); }
  Object& Kept(size_t index) { return *As<Object>(kept_[index]); }

  RootedVector<> kept_{heap_};
  int serial_ = 0;
};

TEST_F(SlicedCachesTest, CachedAddDoesNotLeadToAMapThatIsFreed) {
  auto& site = NewSite<DefineSite>();
  for (const bool is_old : {false, true}) {
    Try(
        [&] {
          Keep(Make());
          for (int i = 0; i < 2; ++i) ASSERT_EQ(Define(vm_, Make(), x_, Smi(1), site), kOk);
        },
        [&] { ASSERT_EQ(Define(vm_, Keep(is_old ? Kept(0) : Make()), x_, Smi(2), site), kOk); },
        [&] {
          EXPECT_THAT(KeysOf(Kept(1)), ::testing::ElementsAre("x"));
          EXPECT_EQ(Read(Kept(1), x_), Smi(2));
        });
  }
}

TEST_F(SlicedCachesTest, CachedAddToAnOverflowStoreDoesNotEither) {
  auto& site = NewSite<DefineSite>();
  const auto overflowing = [&]() -> Object& {
    return Make(
        {{"a", 1}, {"b", 2}, {"c", 3}, {"d", 4}, {"e", 5}, {"f", 6}, {"g", 7}, {"h", 8}, {"i", 9}});
  };
  Try(
      [&] {
        Keep(overflowing());
        for (int i = 0; i < 2; ++i) ASSERT_EQ(Define(vm_, overflowing(), x_, Smi(1), site), kOk);
      },
      [&] { ASSERT_EQ(Define(vm_, Kept(0), x_, Smi(2), site), kOk); },
      [&] { EXPECT_EQ(Read(Kept(0), x_), Smi(2)); });
}

TEST_F(SlicedCachesTest, TransitionDoesNotLeadToAMapThatIsFreed) {
  const auto make_three = [&] {
    // A first child, another child, and a deletion.
    Object& shortened = Make({{"x", 1}, {"a", 2}, {"b", 3}});
    EXPECT_EQ(Delete(vm_, shortened, Name("a")), kOk);
    return std::vector{&Make({{"x", 1}, {"a", 2}}), &Make({{"a", 2}, {"x", 1}}), &shortened};
  };
  Try(
      [&] {
        Keep(Make({{"x", 0}}));
        Keep(Name("a"));
        Keep(Name("b"));
        make_three();
      },
      [&] {
        for (Object* object : make_three()) Keep(*object);
      },
      [&] {
        const std::vector<Object*> again = make_three();
        for (size_t i = 0; i < again.size(); ++i) EXPECT_EQ(Kept(3 + i).map(), again[i]->map());
        EXPECT_THAT(KeysOf(Kept(5)), ::testing::ElementsAre("x", "b"));
      });
}

TEST_F(SlicedCachesTest, RootOfAPrototypeWithNoHeirsLeftCanBeUsedAgain) {
  Try([&] { Heir(Keep(Make({{"x", 5}}))); }, [&] { Keep(Heir(Kept(0))); },
      [&] {
        EXPECT_EQ(Read(Kept(1), x_), Smi(5));
        EXPECT_EQ(Heir(Kept(0)).map(), Kept(1).map());
      });
}

TEST_F(SlicedCachesTest, AllocationSiteDoesNotGiveAMapThatIsFreed) {
  ObjectSite site(vm_);
  const auto make = [&] { return site.New(nullptr, {x_}, {Smi(3)}).value(); };
  Try(
      [&] {
        for (int i = 0; i < 10; ++i) make();
      },
      [&] {
        Make({{"other", 1}, {"size", 2}});
        NewObjectWithRoom(vm_, nullptr, 1).value();  // Starts a run for the site's size.
        Keep(*make());
      },
      [&] { EXPECT_EQ(Read(Kept(0), x_), Smi(3)); });
}

TEST_F(SlicedCachesTest, NameThatWasDeadIsInternedOnce) {
  Try([&] { Name("lately unused"); }, [&] { Keep(Name("lately unused")); },
      [&] {
        EXPECT_EQ(Name("lately unused"), Key::FromPointer(kept_[0].as_cell()));
        EXPECT_EQ(As<String>(kept_[0])->latin1(), "lately unused");
      });
}

TEST_F(SlicedCachesTest, NamesMadeDuringTheSweepAreFoundAndLaterDie) {
  const size_t interned_before = vm_.interned_count();
  Try(
      [&] {
        for (int i = 0; i < 30; ++i) Fresh();
      },
      [&] {
        for (int i = 0; i < 100; ++i) Keep(Name(absl::StrCat("late", i)));
      },
      [&] {
        for (int i = 0; i < 100; ++i) {
          ASSERT_EQ(Name(absl::StrCat("late", i)), Key::FromPointer(kept_[i].as_cell()));
        }
      });
  heap_.CollectFull();
  EXPECT_LT(vm_.interned_count(), interned_before + 10);
}

TEST_F(SlicedCachesTest, CachedListOfKeysIsNotGivenOutAndThenFreed) {
  auto& site = NewSite<EnumerationSite>();
  struct Loop : RootProvider {
    using RootProvider::RootProvider;
    void TraceRoots(Tracer& tracer) override { enumerator.Trace(tracer); }
    Enumerator enumerator;
  } loop(heap_);
  Try(
      [&] {
        loop.enumerator = {};
        Enumerator::Begin(vm_, Keep(Make({{"x", 1}, {"y", 2}})), &site).value();
      },
      [&] { loop.enumerator = Enumerator::Begin(vm_, Kept(0), &site).value(); },
      [&] { EXPECT_THAT(Remaining(loop.enumerator), ::testing::ElementsAre("x", "y")); });
}

TEST_F(SlicedCachesTest, AnswerCachedLateDoesNotOutliveItsWord) {
  auto& site = NewSite<EnumerationSite>();
  Try([&] { Keep(Make({{"x", 1}, {"y", 2}})); },
      [&] { Enumerator::Begin(vm_, Kept(0), &site).value(); },
      [&] {
        EXPECT_THAT(Remaining(Enumerator::Begin(vm_, Kept(0), &site).value()),
                    ::testing::ElementsAre("x", "y"));
      });
}

TEST_F(SlicedCachesTest, SiteThatTurnsMegamorphicHandsOverNoDeadMap) {
  auto& site = NewSite<LoadSite>();
  vm_.caches().set_recovery(false);
  const auto with_x_in_slot = [&](int slot) -> Object& {
    Object& object = Make();
    for (int i = 0; i < slot; ++i) Put(object, Fresh(), -1);
    Put(object, x_, slot);
    return object;
  };
  const auto read = [&](Object& object) { return Get(vm_, object, x_, site).value(); };
  Try(
      [&] {
        vm_.caches().Reset(site);
        for (int i = 0; i < 4; ++i) read(with_x_in_slot(1));
      },
      [&] {
        for (int i = 0; i < 5; ++i) read(Keep(with_x_in_slot(2)));
      },
      [&] {
        for (int i = 0; i < 30; ++i) ASSERT_EQ(read(with_x_in_slot(3)), Smi(3));
      });
}

TEST_F(SlicedCachesTest, RecordThatASecondSiteComesToShareIsNotFreed) {
  auto& first = NewSite<MethodSite>();
  auto& second = NewSite<MethodSite>();
  auto& other = NewSite<MethodSite>();
  Try(
      [&] {
        ASSERT_EQ(Get(vm_, Keep(Heir(Make({{"x", 8}}))), x_, first).value(), Smi(8));
        vm_.caches().Reset(first);
        vm_.caches().Reset(second);
      },
      [&] { ASSERT_EQ(Get(vm_, Kept(0), x_, second).value(), Smi(8)); },
      [&] {
        for (int i = 0; i < 10; ++i) Get(vm_, Heir(Make({{"x", 9}})), x_, other).value();
        EXPECT_EQ(Get(vm_, Kept(0), x_, second).value(), Smi(8));
      });
}

TEST_F(SlicedCachesTest, DictionaryThatTakesAFreshIdKeepsItsKeysInTheNextCollection) {
  auto& site = NewSite<LoadSite>();
  Try(
      [&] {
        for (int i = 0; i < 20; ++i) Put(Make(), Fresh(), 0);  // Low ids, which will come free.
        Object& dictionary = Keep(Make({{"x", 1}}));
        for (int i = 0; i < 150; ++i) Put(dictionary, Fresh(), i);
        Get(vm_, dictionary, x_, site).value();
      },
      [&] { ASSERT_EQ(Delete(vm_, Kept(0), x_), kOk); },
      [&] {
        LeavingNoTrace([&] { heap_.CollectFull(); });
        for (int i = 0; i < 150; ++i) Text("overwrite");
        const std::vector<std::string> keys = KeysOf(Kept(0));
        EXPECT_THAT(keys, ::testing::Each(::testing::StartsWith("fresh")));
        EXPECT_EQ(Read(Kept(0), Name(keys.front())), Smi(0));
      });
}

TEST_F(SlicedCachesTest, PurgeBetweenSlicesLosesNothing) {
  auto& site = NewSite<MethodSite>();
  const auto read = [&] { EXPECT_EQ(Get(vm_, Kept(0), x_, site).value(), Smi(4)); };
  Try(
      [&] {
        Keep(Heir(Make({{"x", 4}})));
        read();
      },
      [&] { vm_.runtime().lifetime().Purge(); }, read);
}

TEST_F(SlicedCachesTest, TrimBetweenSlicesLosesNothing) {
  auto& site = NewSite<MethodSite>();
  const auto read = [&] { EXPECT_EQ(Get(vm_, Kept(0), x_, site).value(), Smi(4)); };
  Try(
      [&] {
        Keep(Heir(Make({{"x", 4}})));
        for (int i = 0; i < 20; ++i) Get(vm_, Heir(Make({{"x", 5}})), x_, site).value();
        read();
      },
      [&] { vm_.runtime().lifetime().Trim(); }, read);
}

TEST_F(SlicedCachesTest, NoSliceDropsAllOfManyAnswersOrMarksTheRootsForEach) {
  std::vector<EnumerationSite*> sites;
  Object& object = Keep(Make({{"x", 1}}));
  LeavingNoTrace([&] {
    for (int i = 0; i < 1000; ++i) {
      Enumerator::Begin(vm_, object, sites.emplace_back(&NewSite<EnumerationSite>())).value();
    }
    heap_.CollectMinor();
  });
  const auto answers = [&] {
    return std::ranges::count_if(sites,
                                 [&](auto* site) { return !site->Find(object.map()).is_miss(); });
  };
  const uint64_t minors_before = heap_.stats().minor_collections;
  ASSERT_EQ(answers(), 1000);

  for (bool has_ended = false; !has_ended;) {
    const auto before = answers();
    has_ended = heap_.CollectSlice(200);
    ASSERT_LE(before - answers(), 100);
  }

  EXPECT_LT(answers(), 10);
  EXPECT_LT(heap_.stats().minor_collections - minors_before, 6);
}

TEST_F(SlicedCachesTest, NoSliceSweepsAllOfManyMapsKeysAndSites) {
  constexpr size_t kClasses = 2000;
  LeavingNoTrace([&] {
    for (size_t i = 0; i < kClasses; ++i) {
      const Key key = Fresh();
      Object& prototype = Make();
      Put(prototype, key, 1);
      Get(vm_, Keep(Heir(prototype)), key, NewSite<MethodSite>()).value();
    }
    heap_.CollectMinor();
    heap_.CollectFull();
    kept_.Truncate(0);
  });
  const auto counts = [&] {
    return std::vector{vm_.maps().size(), vm_.interned_count(), vm_.caches().stats().records};
  };

  for (bool has_ended = false; !has_ended;) {
    const std::vector<size_t> before = counts();
    has_ended = heap_.CollectSlice(200);
    for (size_t i = 0; i < before.size(); ++i) ASSERT_LE(before[i] - counts()[i], 100);
  }
  EXPECT_THAT(counts(), ::testing::Each(::testing::Lt(kClasses / 10)));
}

}  // namespace
}  // namespace morphic
