// Runs random programs on a host of the library and on a plain model, which must always agree.
//
//   language.h        the rules that both follow
//   model.h           those rules on plain lists
//   host.h, heap.h    those rules on maps and caches, under each kind of lifetime
//   world.h           does each operation to both, and compares
//   random_program.h  chooses the limits and the operations
//
// A failure names its seed, which repeats it under the same compiler. For more seeds, or to start
// from another:
//
//   ./bazelw test //tests/model/... --test_env=MORPHIC_SEEDS=500 --test_env=MORPHIC_FIRST_SEED=1000

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <utility>

#include "gtest/gtest.h"
#include "morphic/ic/caches.h"
#include "tests/model/coverage.h"
#include "tests/model/heap.h"
#include "tests/model/host.h"
#include "tests/model/random_program.h"

namespace morphic::model_test {
namespace {

constexpr int kStepsPerSeed = 2500;

uint64_t FromEnvironment(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::strtoull(text, nullptr, 10) : 0;
}

class ModelTest : public testing::TestWithParam<Reclaiming> {
 protected:
  // Never runs fewer than `seeds`, which the expectations of coverage need.
  static Coverage RunSeeds(uint64_t seeds, CacheMode mode, bool short_of_memory = false) {
    Coverage coverage;
    const uint64_t first = FromEnvironment("MORPHIC_FIRST_SEED");
    const uint64_t count = std::max(seeds, FromEnvironment("MORPHIC_SEEDS"));
    for (uint64_t seed = first; seed < first + count; ++seed) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      RandomProgram({GetParam(), mode, short_of_memory}, seed, coverage).Run(kStepsPerSeed);
    }
    return coverage;
  }
};

void ExpectEverySourceWasHit(const Coverage& coverage) {
  using enum Access;
  for (const Access access : {kLoad, kStore, kDefine, kHas, kMethod, kCensus}) {
    for (int source = 0; source <= static_cast<int>(Source::kNoSite); ++source) {
      EXPECT_TRUE(coverage.sources_hit.contains({access, static_cast<Source>(source)}))
          << "access " << static_cast<int>(access) << ", source " << source;
    }
  }
}

void ExpectEveryHandlerWasHit(const Coverage& coverage) {
  using enum Access;
  using enum HandlerKind;
  const std::pair<Access, HandlerKind> expected[] = {
      {kLoad, kField},     {kLoad, kHolderSlot},   {kLoad, kConstant}, {kLoad, kAbsent},
      {kLoad, kOwnGetter}, {kLoad, kHolderGetter}, {kMethod, kField},  {kMethod, kConstant},
      {kMethod, kNumber},  {kHas, kPresent},       {kHas, kAbsent},    {kHas, kField},
      {kStore, kField},    {kStore, kAdd},         {kStore, kRefusal}, {kDefine, kField},
      {kDefine, kAdd},     {kDefine, kRefusal},    {kCensus, kNumber}};
  for (const auto& [access, kind] : expected) {
    EXPECT_TRUE(coverage.handlers_hit.contains({access, kind}))
        << "access " << static_cast<int>(access) << ", handler " << static_cast<int>(kind);
  }
}

void ExpectEveryTransition(const Coverage& coverage) {
  using enum SiteState;
  const std::pair<SiteState, SiteState> expected[] = {
      {kUninitialised, kMonomorphic}, {kUninitialised, kMegamorphic},
      {kMonomorphic, kUninitialised}, {kMonomorphic, kPolymorphic},
      {kMonomorphic, kMegamorphic},   {kPolymorphic, kUninitialised},
      {kPolymorphic, kMonomorphic},   {kPolymorphic, kPolymorphic},
      {kPolymorphic, kMegamorphic},   {kMegamorphic, kUninitialised}};
  for (const auto& [from, to] : expected) {
    EXPECT_TRUE(coverage.transitions.contains({from, to}))
        << "from " << static_cast<int>(from) << " to " << static_cast<int>(to);
  }
}

void ExpectEveryGuardFired(const Coverage& coverage) {
  using enum GuardScope;
  for (const GuardScope scope : {kHost, kKey, kValue, kStore, kParent, kIndices, kKeySet}) {
    EXPECT_TRUE(coverage.guards_fired.contains(scope)) << "scope " << static_cast<int>(scope);
  }
}

void ExpectEveryMissAndRefusal(const Coverage& coverage) {
  using enum MissReason;
  for (const MissReason reason : {kEmpty, kNewMap, kNewKey, kStale, kOwnedMap}) {
    EXPECT_TRUE(coverage.miss_reasons.contains(reason)) << "reason " << static_cast<int>(reason);
  }
  for (const Error error :
       {Error::kTooManyKeys, Error::kTooManyMaps, Error::kNoSuchKey, Error::kNotExtensible,
        Error::kReadOnly, Error::kAccessor, Error::kPermanent}) {
    EXPECT_TRUE(coverage.errors.contains(error)) << Describe(error);
  }
}

TEST_P(ModelTest, CachesOn) {
  const Coverage coverage = RunSeeds(40, CacheMode::kOn);

  ExpectEverySourceWasHit(coverage);
  ExpectEveryHandlerWasHit(coverage);
  ExpectEveryTransition(coverage);
  ExpectEveryGuardFired(coverage);
  ExpectEveryMissAndRefusal(coverage);
  EXPECT_GT(coverage.ids_reused, 1000);
  EXPECT_GT(coverage.key_words_reused, 1000);
  EXPECT_GT(coverage.purges, 100);
  EXPECT_GT(coverage.sweeps_in_mid_miss, 100);
  EXPECT_GT(coverage.owned_maps_renewed, 100);
  EXPECT_GT(coverage.owned_maps_shared_again, 0);
  EXPECT_GT(coverage.holders_compacted, 0);
  EXPECT_GT(coverage.fallbacks_reassigned, 100);
  EXPECT_GT(coverage.stub_cache_full, 10);
  EXPECT_GT(coverage.compiled_reads, 100);
  EXPECT_GT(coverage.deoptimisations, 0);
  EXPECT_EQ(coverage.changes_while_marking > 1000, GetParam() == Reclaiming::kIncremental);
  EXPECT_EQ(coverage.changes_while_sweeping > 1000, GetParam() == Reclaiming::kIncremental);
}

TEST_P(ModelTest, CachesOnAndShortOfMemory) {
  const Coverage coverage = RunSeeds(20, CacheMode::kOn, /*short_of_memory=*/true);

  EXPECT_TRUE(coverage.errors.contains(Error::kOutOfMemory));
  ExpectEveryHandlerWasHit(coverage);
}

TEST_P(ModelTest, CachesOff) {
  const Coverage coverage = RunSeeds(2, CacheMode::kOff);

  EXPECT_TRUE(coverage.handlers_hit.empty());
  EXPECT_TRUE(coverage.guards_fired.empty());
}

TEST_P(ModelTest, Verifying) {
  const Coverage coverage = RunSeeds(6, CacheMode::kVerify);

  EXPECT_TRUE(coverage.handlers_hit.empty());
  ExpectEveryGuardFired(coverage);  // So answers were kept.
}

TEST_P(ModelTest, VerifyingAndShortOfMemory) {
  const Coverage coverage = RunSeeds(3, CacheMode::kVerify, /*short_of_memory=*/true);

  EXPECT_TRUE(coverage.errors.contains(Error::kOutOfMemory));
}

INSTANTIATE_TEST_SUITE_P(EachLifetime, ModelTest,
                         testing::Values(Reclaiming::kStopTheWorld, Reclaiming::kGenerational,
                                         Reclaiming::kIncremental, Reclaiming::kMoving,
                                         Reclaiming::kCounting, Reclaiming::kCountingAndTracing),
                         [](const auto& test) { return NameOf(test.param); });

}  // namespace
}  // namespace morphic::model_test
