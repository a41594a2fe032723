// One test for each row of the table of transitions in docs/caches.md, in its order, and run for
// each kind of site.

#include <cstddef>
#include <ostream>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/ic/host_fixture.h"

namespace morphic::testing {
namespace {

using ::testing::AllOf;
using enum MissReason;

// A kind of site as a value. Typed tests would compile every test once for each kind.
struct SiteKind {
  friend void PrintTo(const SiteKind& kind, std::ostream* out) { *out << kind.name; }

  const char* name;
  Handler (*find)(Site&, MapId, Key);
  Miss (*begin_miss)(Caches&, Site&, MapId, Key);
};

template <typename Kind>
Miss BeginMissAs(Caches& caches, Site& site, MapId map, Key key) {
  return caches.BeginMiss(static_cast<Kind&>(site), map, key);
}

template <typename Kind>
SiteKind Named(const char* name) {
  return {name, [](Site& site, MapId map, Key) { return static_cast<Kind&>(site).Find(map); },
          BeginMissAs<Kind>};
}

template <typename Kind>
SiteKind Keyed(const char* name) {
  return {name,
          [](Site& site, MapId map, Key key) { return static_cast<Kind&>(site).Find(map, key); },
          BeginMissAs<Kind>};
}

std::vector<SiteKind> NamedKinds() {
  return {Named<LoadSite>("Load"),
          Named<StoreSite>("Store"),
          Named<DefineSite>("Define"),
          Named<HasSite>("Has"),
          Named<MethodSite>("Method"),
          Named<NamedSite<kHostLoad<0>>>("HostLoad"),
          Named<NamedSite<kHostStore<7>>>("HostStore")};
}

std::vector<SiteKind> KeyedKinds() {
  return {Keyed<KeyedLoadSite>("KeyedLoad"),     Keyed<KeyedStoreSite>("KeyedStore"),
          Keyed<KeyedDefineSite>("KeyedDefine"), Keyed<KeyedHasSite>("KeyedHas"),
          Keyed<KeyedMethodSite>("KeyedMethod"), Keyed<KeyedSite<kHostStore<7>>>("KeyedHostStore")};
}

class TransitionTest : public HostFixture, public ::testing::WithParamInterface<SiteKind> {
 protected:
  // An object with a root to itself, so that its map can be released, and a guard to itself, so
  // that its handler can go stale.
  struct Shape {
    FakeObject* object;
    Guard guard;
  };

  Shape NewShape() {
    FakeObject* object = host_.NewShapes(++shapes_made_, "x", &host_.NewObject()).back();
    return {object, guards_.New().value()};
  }

  Miss BeginMiss(const Shape& shape, Key key) {
    return GetParam().begin_miss(caches_, site_, shape.object->map, key);
  }

  void Visit(const Shape& shape) { Visit(shape, x_); }
  void Visit(const Shape& shape, Key key) {
    const MapId map = shape.object->map;
    const Slot slot = host_.maps().Find(map, key).value().slot;
    if (const Handler handler = GetParam().find(site_, map, key); !handler.is_miss()) {
      ASSERT_TRUE(handler.is_field());
      ASSERT_EQ(handler.slot(), slot);
      return;
    }
    Miss miss = BeginMiss(shape, key);
    miss.DependOn(shape.guard);
    miss.Remember(map, Answer::Field(slot));
  }

  std::vector<Shape> Warm(size_t count) {
    std::vector<Shape> shapes;
    for (size_t i = 0; i < count; ++i) Visit(shapes.emplace_back(NewShape()));
    return shapes;
  }

  void ExpectHits(const std::vector<Shape>& shapes) {
    for (const Shape& shape : shapes) EXPECT_THAT([&] { Visit(shape); }, Misses(0));
  }

  void MakeStale(const Shape& shape) { guards_.Fire(shape.guard); }
  void Release(const Shape& shape) {
    lifetime_.ReleaseRoot(host_.maps().RootOf(shape.object->map));
  }
  void Kill(const Shape& shape) {
    host_.Drop(*shape.object);
    host_.Collect();
  }

  Site& site_ = host_.NewSite<Site>();
  size_t shapes_made_ = 0;
};

using NamedTransitionTest = TransitionTest;
using KeyedTransitionTest = TransitionTest;

const ::testing::PrintToStringParamName kByName;
INSTANTIATE_TEST_SUITE_P(Named, TransitionTest, ::testing::ValuesIn(NamedKinds()), kByName);
INSTANTIATE_TEST_SUITE_P(Keyed, TransitionTest, ::testing::ValuesIn(KeyedKinds()), kByName);
INSTANTIATE_TEST_SUITE_P(All, NamedTransitionTest, ::testing::ValuesIn(NamedKinds()), kByName);
INSTANTIATE_TEST_SUITE_P(All, KeyedTransitionTest, ::testing::ValuesIn(KeyedKinds()), kByName);

// The numbers of maps that leave a site in each of the four states.
constexpr size_t kEveryState[] = {0, 1, 3, 5};

TEST_P(TransitionTest, Row01FirstMapMakesItMonomorphic) {
  ASSERT_THAT(site_, AllOf(IsUninitialised(), LastMissWas(kNone)));
  const auto shapes = Warm(1);
  EXPECT_THAT(site_, AllOf(IsMonomorphic(), LastMissWas(kEmpty)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row02SecondMapMakesItPolymorphic) {
  const auto shapes = Warm(2);
  EXPECT_THAT(site_, AllOf(IsPolymorphic(2), LastMissWas(kNewMap)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row03AStaleHandlerIsReplacedInAMonomorphicSite) {
  const auto shapes = Warm(1);
  MakeStale(shapes[0]);
  Visit(shapes[0]);
  EXPECT_THAT(site_, AllOf(IsMonomorphic(), LastMissWas(kStale)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row04ANewMapTakesTheOnlyPlaceFromAStaleHandler) {
  MakeStale(Warm(1)[0]);
  const auto shapes = Warm(1);
  EXPECT_THAT(site_, AllOf(IsMonomorphic(), LastMissWas(kNewMap)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row05ANewMapTakesTheOnlyPlaceFromAReleasedMap) {
  Release(Warm(1)[0]);
  const auto shapes = Warm(1);
  EXPECT_THAT(site_, AllOf(IsMonomorphic(), LastMissWas(kNewMap)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row06ASweepThatDropsTheOnlyMapEmptiesIt) {
  Kill(Warm(1)[0]);
  EXPECT_THAT(site_, IsUninitialised());
}

TEST_P(TransitionTest, Row07ThirdAndFourthMapsTakeFreePlaces) {
  auto shapes = Warm(3);
  ASSERT_THAT(site_, IsPolymorphic(3));
  shapes.push_back(Warm(1)[0]);
  EXPECT_THAT(site_, AllOf(IsPolymorphic(4), LastMissWas(kNewMap)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row08AStaleHandlerIsReplacedInAPolymorphicSite) {
  const auto shapes = Warm(4);
  MakeStale(shapes[2]);
  Visit(shapes[2]);
  EXPECT_THAT(site_, AllOf(IsPolymorphic(4), LastMissWas(kStale)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row09ANewMapTakesAReleasedMapsPlace) {
  auto shapes = Warm(4);
  Release(shapes[1]);
  shapes[1] = Warm(1)[0];
  EXPECT_THAT(site_, AllOf(IsPolymorphic(4), LastMissWas(kNewMap)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row10AFifthMapTakesAStaleHandlersPlace) {
  auto shapes = Warm(4);
  MakeStale(shapes[1]);
  shapes[1] = Warm(1)[0];
  EXPECT_THAT(site_, AllOf(IsPolymorphic(4), LastMissWas(kNewMap)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row11AFifthMapMakesItMegamorphicAndLosesNoHandler) {
  const auto shapes = Warm(5);
  EXPECT_THAT(site_, AllOf(IsMegamorphic(), LastMissWas(kNewMap)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row12ASweepThatLeavesTwoMapsLeavesItPolymorphic) {
  const auto shapes = Warm(4);
  MakeStale(shapes[2]);
  Kill(shapes[0]);
  EXPECT_THAT(site_, IsPolymorphic(2));
  ExpectHits({shapes[1], shapes[3]});
}

TEST_P(TransitionTest, Row13ASweepThatLeavesOneMapMakesItMonomorphic) {
  const auto shapes = Warm(2);
  Kill(shapes[0]);
  EXPECT_THAT(site_, IsMonomorphic());
  ExpectHits({shapes[1]});
}

TEST_P(TransitionTest, Row14ASweepThatLeavesNoMapEmptiesIt) {
  for (const Shape& shape : Warm(3)) Release(shape);
  lifetime_.Purge();
  EXPECT_THAT(site_, IsUninitialised());
}

TEST_P(TransitionTest, Row15ANewMapGoesToTheStubCache) {
  const auto shapes = Warm(6);
  EXPECT_THAT(site_, AllOf(IsMegamorphic(), LastMissWas(kNewMap)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row16AStaleHandlerIsReplacedInTheStubCache) {
  const auto shapes = Warm(5);
  MakeStale(shapes[0]);
  Visit(shapes[0]);
  EXPECT_THAT(site_, AllOf(IsMegamorphic(), LastMissWas(kStale)));
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row17ASweepLeavesItMegamorphic) {
  for (const Shape& shape : Warm(5)) Kill(shape);
  EXPECT_THAT(site_, IsMegamorphic());
}

TEST_P(TransitionTest, Row18ASafePointGivesItAnotherChance) {
  const auto shapes = Warm(5);
  caches_.SafePoint();
  ASSERT_THAT(site_, IsUninitialised());
  Visit(shapes[0]);
  EXPECT_THAT(site_, IsMonomorphic());
}

TEST_P(TransitionTest, Row19EachChanceComesAfterTwiceAsManySafePoints) {
  const auto shapes = Warm(5);
  for (const int wait : {1, 1, 2, 4, 8, 16}) {
    SafePoints(wait - 1);
    ASSERT_THAT(site_, IsMegamorphic());
    SafePoints(1);
    ASSERT_THAT(site_, IsUninitialised());
    for (const Shape& shape : shapes) Visit(shape);
  }
}

TEST_P(TransitionTest, Row20WithRecoveryOffItStaysMegamorphic) {
  caches_.set_recovery(false);
  Warm(5);
  SafePoints(10);
  EXPECT_THAT(site_, IsMegamorphic());
}

TEST_P(NamedTransitionTest, Row21TheDeathOfItsKeyEmptiesIt) {
  Warm(5);
  lifetime_.ReleaseKey(x_);
  lifetime_.Purge();
  EXPECT_THAT(site_, IsUninitialised());
}

TEST_P(KeyedTransitionTest, Row22ASecondKeyMakesItMegamorphic) {
  for (const size_t count : {1U, 2U}) {
    caches_.Reset(site_);
    const auto shapes = Warm(count);
    const Shape other = {&host_.NewObject({{"y", 1}}), guards_.New().value()};
    Visit(other, host_.Intern("y"));
    EXPECT_THAT(site_, AllOf(IsMegamorphic(), LastMissWas(kNewKey)));
    ExpectHits(shapes);
  }
}

TEST_P(KeyedTransitionTest, Row23AnOwnedMapMakesItMegamorphic) {
  for (const size_t count : {0U, 1U, 2U}) {
    caches_.Reset(site_);
    const auto shapes = Warm(count);
    Visit({&NewOwned({{"x", 1}}), guards_.New().value()});
    EXPECT_THAT(site_, AllOf(IsMegamorphic(), LastMissWas(kOwnedMap)));
    ExpectHits(shapes);
  }
}

TEST_P(TransitionTest, Row24ADeclinedHandlerIsReplaced) {
  for (const size_t count : {1U, 3U, 5U}) {
    caches_.Reset(site_);
    const Shape shape = Warm(count)[0];
    const SiteState before = site_.state();
    BeginMiss(shape, x_).Remember(shape.object->map, Answer::Constant(7));
    EXPECT_EQ(site_.state(), before);
    EXPECT_THAT(site_, LastMissWas(kDeclined));
    EXPECT_TRUE(GetParam().find(site_, shape.object->map, x_).is_constant());
  }
}

TEST_P(TransitionTest, Row25AMissThatRemembersNothingChangesNothing) {
  Warm(4);
  const Shape fifth = NewShape();
  (void)BeginMiss(fifth, x_);
  BeginMiss(fifth, x_).Remember(fifth.object->map, Answer::Uncacheable());
  EXPECT_THAT(site_, IsPolymorphic(4));
}

TEST_P(TransitionTest, Row26AtTheMemoryLimitItStaysAsItIs) {
  const auto shapes = Warm(1);
  const Shape second = NewShape();
  host_.runtime().memory().set_limit(0);
  Visit(second);
  EXPECT_THAT(site_, IsMonomorphic());
  ExpectHits(shapes);
}

TEST_P(TransitionTest, Row27ResetMakesItAsNew) {
  for (const size_t count : kEveryState) {
    Warm(count);
    caches_.Reset(site_);
    EXPECT_THAT(site_, AllOf(IsUninitialised(), LastMissWas(kNone)));
  }
}

}  // namespace
}  // namespace morphic::testing
