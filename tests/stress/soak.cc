// soak COUNT: makes so many short-lived classes, each with a key and a shape of its own, and uses
// them through the same sites. Fails if a result is wrong or memory does not stay flat.

#include <sys/resource.h>

#include <algorithm>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "morphic/js/engine.h"

namespace morphic::js {
namespace {

constexpr char kRound[] = R"(
  function round(from, to) {
    for (let n = from; n < to; n++) {
      const key = "k" + n;
      class Brief { constructor() { this[key] = n; this.x = 1; } method() { return this.x; } }
      const object = new Brief();
      if (object[key] + object.method() !== n + 1 || !(object instanceof Brief)) throw Error(key);
    }
  })";

constexpr int64_t kClassesPerRound = 1000;
// By now there have been several full collections, and the tables have their sizes.
constexpr int64_t kWarmCount = 100'000;

int Soak(int64_t count) {
  const std::unique_ptr<Engine> engine = *Engine::Create();
  absl::Status status = engine->Run("soak.js", kRound).status();
  size_t peak = 0;
  size_t warm_peak = 0;
  for (int64_t made = 0, next_report = kWarmCount; status.ok() && made < count;) {
    status = engine->Run("round", absl::StrCat("round(", made, ",", made + kClassesPerRound, ")"))
                 .status();
    made += kClassesPerRound;
    peak = std::max(peak, engine->vm().runtime().memory().bytes_held());
    if (made == kWarmCount) warm_peak = peak;
    if (made != next_report && made < count) continue;
    next_report *= 10;
    rusage usage = {};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%11" PRId64 " classes: at most %zu KiB held, %ld KiB resident\n", made, peak >> 10,
                usage.ru_maxrss);
    std::fflush(stdout);
  }
  status.Update(engine->vm().heap().Validate());
  // A hash table may yet double once.
  if (peak > warm_peak + warm_peak / 2) status.Update(absl::InternalError("memory has grown"));
  std::printf("%s\n", status.ok() ? "memory is flat" : status.ToString().c_str());
  return status.ok() ? 0 : 1;
}

}  // namespace
}  // namespace morphic::js

int main(int argc, char** argv) {
  int64_t count = 0;
  if (argc == 2 && absl::SimpleAtoi(argv[1], &count) && count > morphic::js::kWarmCount) {
    return morphic::js::Soak(count);
  }
  std::fprintf(stderr, "Usage: soak COUNT, which must be over %" PRId64 "\n",
               morphic::js::kWarmCount);
  return 2;
}
