// VMs share nothing, and belong to no thread. These tests say most under --config=tsan.

#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/objects/objects.h"
#include "tests/objects/random_program.h"
#include "tests/objects/real_world.h"

namespace morphic::model {
namespace {

constexpr int kThreads = 4;
constexpr int kSteps = 150;

class Session {
 public:
  explicit Session(uint32_t seed) : program_(world_, seed, tally_) {}

  void Advance() {
    for (int step = 0; step < kSteps; ++step) {
      program_.Step();
      if (step % 50 == 25) world_.vm().heap().CollectMinor();
    }
    // Only this thread's stack holds the string.
    const String* text = String::FromUtf8(world_.vm().heap(), "fünf €").value();
    world_.vm().heap().CollectFull();
    EXPECT_EQ(text->ToUtf8(), "fünf €");
    EXPECT_EQ(world_.vm().heap().Validate(), absl::OkStatus());
  }
  std::string TakeLog() { return program_.TakeLog(); }

 private:
  RealWorld world_{VmOptions()};
  Tally tally_;
  RandomProgram program_;
};

std::string LogOf(uint32_t seed) {
  Session session(seed);
  for (int turn = 0; turn < kThreads; ++turn) session.Advance();
  return session.TakeLog();
}

TEST(ThreadsTest, VmsRunSideBySide) {
  std::vector<std::string> logs(kThreads);
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int seed = 0; seed < kThreads; ++seed) {
    threads.emplace_back([&logs, seed] { logs[seed] = LogOf(seed); });
  }
  for (std::thread& thread : threads) thread.join();

  for (int seed = 0; seed < kThreads; ++seed) EXPECT_TRUE(logs[seed] == LogOf(seed)) << seed;
}

TEST(ThreadsTest, OneVmIsHandedFromThreadToThread) {
  Session session(1);

  // Each thread outlives the next, so that no two have the same stack.
  const auto take_turn = [&](const auto& self, int turn) -> void {
    session.Advance();
    if (turn + 1 < kThreads) std::thread([&] { self(self, turn + 1); }).join();
  };
  take_turn(take_turn, 0);

  EXPECT_TRUE(session.TakeLog() == LogOf(1));
}

}  // namespace
}  // namespace morphic::model
