// Counts the misses of a block of code, at all sites and in the stub cache.
//
//   EXPECT_THAT([&] { vm.Run("point.x"); }, Misses(1));
//   EXPECT_THAT([&] { vm.Run("point.x"); }, Misses(0));
//   EXPECT_THAT([&] { vm.Run("f()"); }, Misses(::testing::Le(4)));

#ifndef MORPHIC_TESTING_MISS_MATCHERS_H_
#define MORPHIC_TESTING_MISS_MATCHERS_H_

#include <cstdint>
#include <map>
#include <ostream>
#include <string>
#include <utility>

#include "absl/functional/function_ref.h"
#include "gmock/gmock.h"
#include "morphic/ic/caches.h"
#include "morphic/testing/printers.h"

namespace morphic::testing {

class MissesMatcher {
 public:
  using is_gtest_matcher = void;

  // Null `caches` means the Inspector's.
  MissesMatcher(const Caches* caches, ::testing::Matcher<uint64_t> count)
      : caches_(caches), count_(std::move(count)) {}

  template <typename Block>
  bool MatchAndExplain(const Block& block, std::ostream* out) const {
    return Match(&block, [&] { (void)block(); }, out);
  }
  void DescribeTo(std::ostream* out) const;
  void DescribeNegationTo(std::ostream* out) const;

 private:
  struct Outcome {
    uint64_t misses = 0;
    std::string explanation;
  };

  static Outcome Run(const Caches& caches, absl::FunctionRef<void()> block);
  bool Match(const void* identity, absl::FunctionRef<void()> block, std::ostream* out) const;

  const Caches* caches_;
  ::testing::Matcher<uint64_t> count_;
  // GoogleTest matches a second time to explain a failure, and by then the caches are warm. Each
  // assertion has its own copy of the matcher, so this makes it run the block once.
  mutable std::map<const void*, Outcome> outcomes_;
};

// `count` is a number or a matcher of one. Needs an Inspector that has the caches.
inline MissesMatcher Misses(::testing::Matcher<uint64_t> count) {
  return {nullptr, std::move(count)};
}

inline MissesMatcher Misses(const Caches& caches, ::testing::Matcher<uint64_t> count) {
  return {&caches, std::move(count)};
}

}  // namespace morphic::testing

#endif  // MORPHIC_TESTING_MISS_MATCHERS_H_
