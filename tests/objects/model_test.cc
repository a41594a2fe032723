// Runs random programs on the library and on a naive model, and compares them after each step.
// For a longer search, set MORPHIC_SEEDS to a number of seeds.

#include <cstdint>
#include <cstdlib>
#include <ostream>
#include <set>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/objects/objects.h"
#include "tests/objects/naive_world.h"
#include "tests/objects/random_program.h"
#include "tests/objects/real_world.h"

namespace morphic::model {
namespace {

using ::testing::Each;
using ::testing::Gt;
using ::testing::SizeIs;

struct Setting {
  const char* name;
  CacheMode mode;
  bool stress;
  uint32_t first_seed;
  int steps;
};

void PrintTo(const Setting& setting, std::ostream* out) { *out << setting.name; }

uint32_t SeedCount() {
  const char* text = std::getenv("MORPHIC_SEEDS");
  return text != nullptr ? std::atoi(text) : 6;
}

class ObjectModelTest : public ::testing::TestWithParam<Setting> {
 protected:
  void Compare(uint32_t seed) {
    VmOptions options = {.caches = {.mode = GetParam().mode},
                         .heap = {.stress = GetParam().stress}};
    if (seed % 4 == 1) {  // Owned maps, and ids that are soon used again.
      options.runtime.max_shared_keys = 3;
      options.runtime.min_purge_batch = 8;
    }
    RealWorld real(options);
    NaiveWorld naive;
    Tally naive_tally;
    RandomProgram on_real(real, seed, tally_);
    RandomProgram on_naive(naive, seed, naive_tally);
    Heap& heap = real.vm().heap();

    for (int step = 1; step <= GetParam().steps; ++step) {
      on_real.Step();
      on_naive.Step();
      ASSERT_EQ(on_real.TakeLog(), on_naive.TakeLog()) << "step " << step;
      ASSERT_EQ(real.vm().caches().stats().verify_failures, 0U) << "step " << step;
      ASSERT_FALSE(HasFailure()) << "step " << step;
      if (step % 50 == 0) {
        ASSERT_EQ(heap.Validate(), absl::OkStatus()) << "step " << step;
      }
      if (step % 130 == 0) heap.CollectMinor();
      if (step % 470 == 0) heap.CollectFull();
    }
    kinds_.insert(real.kinds_seen().begin(), real.kinds_seen().end());
    owned_maps_ += real.owned_maps_seen();
    hits_ += real.hits();
  }

  Tally tally_;
  std::set<ElementsKind> kinds_;
  size_t owned_maps_ = 0;
  size_t hits_ = 0;
};

TEST_P(ObjectModelTest, AgreesWithTheNaiveModel) {
  for (uint32_t seed = GetParam().first_seed; seed < GetParam().first_seed + SeedCount(); ++seed) {
    SCOPED_TRACE(::testing::Message() << "seed " << seed);
    ASSERT_NO_FATAL_FAILURE(Compare(seed));
  }

  EXPECT_THAT(tally_.successes, Each(Gt(5U)));
  EXPECT_THAT(tally_.statuses, Each(Gt(0U)));
  EXPECT_GT(tally_.changes_in_mid_access, 100U);
  EXPECT_THAT(kinds_, SizeIs(7));
  EXPECT_GT(owned_maps_, 100U);
  if (GetParam().mode != CacheMode::kOn) {
    EXPECT_EQ(hits_, 0U);
  } else {
    EXPECT_GT(hits_, GetParam().stress ? 10U : 300U);
  }
}

INSTANTIATE_TEST_SUITE_P(, ObjectModelTest,
                         ::testing::Values(Setting{"CachesOn", CacheMode::kOn, false, 1000, 4000},
                                           Setting{"CachesOff", CacheMode::kOff, false, 2000, 1500},
                                           Setting{"Verified", CacheMode::kVerify, false, 3000,
                                                   3000},
                                           Setting{"Stressed", CacheMode::kOn, true, 4000, 1000}),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace morphic::model
