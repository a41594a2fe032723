// The smallest case of each fault that reading or the model test has found.

#include <cstddef>

#include "gtest/gtest.h"
#include "morphic/ic/caches.h"
#include "morphic/ic/load_site.h"
#include "morphic/runtime/collector.h"
#include "morphic/runtime/runtime.h"

namespace morphic {
namespace {

// This file has RTTI, whether the library has or not.
TEST(RegressionTest, HostWithRttiCanDeriveFromAllocator) {
  struct Counting : Allocator {
    void* Allocate(size_t bytes, size_t alignment) override {
      held += bytes;
      return Allocator::Allocate(bytes, alignment);
    }
    size_t held = 0;
  } allocator;
  Runtime runtime({.allocator = &allocator});

  ASSERT_TRUE(runtime.maps().NewRoot().ok());

  EXPECT_EQ(allocator.held, runtime.memory().bytes_held());
}

}  // namespace
}  // namespace morphic
