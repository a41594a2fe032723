// Stores of the interpreter's own into old cells. The validator finds a barrier that is missing.

#include <memory>
#include <string>

#include "gtest/gtest.h"
#include "morphic/js/engine.h"

namespace morphic::js {
namespace {

// The heap's state after `store`, which runs once all that `prepare` made is old.
absl::Status AfterStoring(const std::string& prepare, const std::string& store) {
  const std::unique_ptr<Engine> engine = *Engine::Create();
  const absl::Status ran = engine->Run("test.js", prepare + "; morphic.gc(); " + store).status();
  return ran.ok() ? engine->vm().heap().Validate() : ran;
}

TEST(BarriersTest, OldMapTakesAYoungKeyOrValue) {
  EXPECT_EQ(AfterStoring("const map = new Map([[1, 1]])", "map.set({}, 2)"), absl::OkStatus());
  EXPECT_EQ(AfterStoring("const map = new Map([[1, 1]])", "map.set(1, {})"), absl::OkStatus());
}

TEST(BarriersTest, OldFunctionIsConstructedForTheFirstTime) {
  EXPECT_EQ(AfterStoring("function F() {}", "new F()"), absl::OkStatus());
}

}  // namespace
}  // namespace morphic::js
