// A program that keeps making things that soon die must not make the library grow.

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "gtest/gtest.h"
#include "morphic/ic/caches.h"
#include "morphic/runtime/runtime.h"
#include "tests/model/heap.h"
#include "tests/model/host.h"
#include "tests/model/language.h"

namespace morphic::model_test {
namespace {

// The limits are the default ones, and nothing here asks for a purge or passes a safe point.
class FlatMemoryTest : public testing::TestWithParam<Reclaiming> {
 protected:
  FlatMemoryTest() {
    heap_.NeverReuseWords();
    Define(parent_, method_);
  }

  template <typename Round>
  void ExpectFlat(Round round) {
    constexpr int kWarmUpRounds = 2500;  // Enough for several purges and full collections.
    const size_t early = PeakOver(kWarmUpRounds, round);
    const size_t late = PeakOver(10 * kWarmUpRounds, round);
    EXPECT_LE(late, early + early / 2);  // A hash table may yet double once.
    EXPECT_LT(late, size_t{1} << 20);
  }

  void Define(Id id, Name name) {
    ASSERT_EQ(host_.Write<Access::kDefine>({}, heap_.cell(id), name, Value::Number(1)),
              Error::kNone);
  }

  // Twice, since a computed key is cached only when it recurs.
  void Load(Route route, Id id, Name name, Reading::Kind expected) {
    for (int i = 0; i < 2; ++i) {
      ASSERT_EQ(host_.Read<Access::kLoad>(route, heap_.cell(id), name).kind, expected);
    }
  }

  Runtime runtime_{{.generational = GetParam() == Reclaiming::kGenerational}};
  Caches caches_{runtime_};
  Heap heap_{runtime_, GetParam(), [this] { return Roots{{base_, parent_, class_}, {method_}}; }};
  Host host_{caches_, heap_};
  SiteBlock sites_ = caches_.NewSites(kSitesPerBlock).value();
  const Route named_ = {&sites_, false};
  const Route keyed_ = {&sites_, true};

  // These live throughout.
  const Name method_ = heap_.NewName();
  const Id base_ = host_.NewClass({}).value();
  const Id parent_ = host_.NewObject(base_);
  const Id class_ = host_.NewClass({.parents = {parent_}}).value();

 private:
  template <typename Round>
  size_t PeakOver(int rounds, Round round) {
    constexpr int kRoundsPerCollection = 100;
    size_t peak = 0;
    for (int i = 1; i <= rounds; ++i) {
      round();
      peak = std::max(peak, runtime_.memory().bytes_held());
      if (i % kRoundsPerCollection == 0)
        heap_.Work(static_cast<uint32_t>(i / kRoundsPerCollection));
    }
    return peak;
  }
};

TEST_P(FlatMemoryTest, ShortLivedClasses) {
  ExpectFlat([&] {
    const Id prototype = host_.NewObject(class_);
    const Id object = host_.NewObject(host_.NewClass({.parents = {prototype}}).value());
    ASSERT_EQ(host_.Write<Access::kStore>(keyed_, heap_.cell(object), kFallbackName, {}),
              Error::kNone);
    Load(named_, object, method_, Reading::kValue);
    host_.Read<kCensus>(named_, heap_.cell(object), method_);
    for (int i = 0; i < 2; ++i) {
      ASSERT_EQ(host_.Write<Access::kDefine>(named_, heap_.cell(prototype), method_, {}),
                Error::kNone);
    }
  });
}

TEST_P(FlatMemoryTest, ShortLivedKeysOnShortLivedObjects) {
  ExpectFlat([&] {
    const Name name = heap_.NewName();
    const Id object = host_.NewObject(class_);
    Load(keyed_, object, name, HasBuiltIn(name) ? Reading::kValue : Reading::kAbsent);
    Define(object, name);
    Load(keyed_, object, name, Reading::kValue);
  });
}

TEST_P(FlatMemoryTest, ShortLivedKeysOnALastingHolder) {
  ExpectFlat([&] {
    const Name name = heap_.NewName();
    const SiteBlock sites = caches_.NewSites(kSitesPerBlock).value();
    Define(parent_, name);
    Load({&sites, false}, parent_, name, Reading::kValue);
    Load({&sites, true}, host_.NewObject(class_), name, Reading::kValue);
    ASSERT_EQ(host_.Delete(heap_.cell(parent_), name), Error::kNone);
  });
}

TEST_P(FlatMemoryTest, ShortLivedKeysThatALastingDictionaryLacks) {
  ASSERT_TRUE(runtime_.maps().MakeOwned(heap_.cell(parent_).map).ok());
  ExpectFlat([&] {
    const Name name = heap_.NewName();
    const SiteBlock sites = caches_.NewSites(kSitesPerBlock).value();
    Load({&sites, false}, parent_, name, HasBuiltIn(name) ? Reading::kValue : Reading::kAbsent);
  });
}

TEST_P(FlatMemoryTest, AMethodThatKeepsComingAndGoing) {
  ExpectFlat([&] {
    const Id object = host_.NewObject(class_);
    ASSERT_EQ(host_.Delete(heap_.cell(parent_), method_), Error::kNone);
    Load(named_, object, method_, HasBuiltIn(method_) ? Reading::kValue : Reading::kAbsent);
    Define(parent_, method_);
    Load(named_, object, method_, Reading::kValue);
  });
}

INSTANTIATE_TEST_SUITE_P(EachLifetime, FlatMemoryTest,
                         testing::Values(Reclaiming::kStopTheWorld, Reclaiming::kGenerational,
                                         Reclaiming::kCounting),
                         [](const auto& test) { return NameOf(test.param); });

}  // namespace
}  // namespace morphic::model_test
