// A 60 Hz loop over a changing object graph, with and without idle time; and how much memory comes
// back after a burst.
//
// Frames follow one another with no sleep. Each is work, and then an offer of idle time, which the
// heap returns from early if it has nothing to do.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <random>
#include <string>
#include <variant>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "absl/flags/usage.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "morphic/benchmarks/object_model.h"

ABSL_FLAG(size_t, graph_mb, 200, "the live bytes of the graph");
ABSL_FLAG(size_t, frames, 1800, "how many frames to run");
ABSL_FLAG(double, idle_ms, 6, "the idle time that is offered after each frame");
ABSL_FLAG(size_t, burst_mb, 1000, "the bytes of the burst, of which a tenth stays live");

namespace morphic::benchmarks {
namespace {

using Clock = Heap::Clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr double kMegabyte = 1e6;

// Entities that move, follow one another, and are replaced. Each has a name, a position, a velocity
// and an inventory. New kinds of entity, with keys of their own, keep coming.
class Game {
 public:
  explicit Game(size_t live_bytes) {
    for (size_t i = 0; vm_.heap().stats().old_bytes < live_bytes; ++i) {
      Check(Push(vm_, entities_, Value(&Spawn(kind_.get()))));
      if (i % kEntitiesPerKind == 0) NewKind();
    }
    for (uint32_t i = 0; i < entities_.length(); ++i) Follow(Entity(i));
  }

  Vm& vm() { return vm_; }

  void RunFrame() {
    for (int i = 0; i < kMovedPerFrame; ++i) Move(Entity(next_moved_++ % entities_.length()));
    for (int i = 0; i < kRetargetedPerFrame; ++i) Follow(Entity(AnyIndex()));
    NewKind();
    for (int i = 0; i < kReplacedPerFrame; ++i) {
      const uint32_t index = AnyIndex();
      Check(Set(vm_, Entity(index), target_, Value::Null(), store_target_));
      Object& fresh = Spawn(kind_.get());
      Follow(fresh);
      Check(SetElement(vm_, entities_, index, Value(&fresh), index_));
    }
  }

 private:
  static constexpr int kMovedPerFrame = 10'000;
  static constexpr int kStepsPerMove = 8;  // Each makes a vector that dies young.
  static constexpr int kRetargetedPerFrame = 2000;
  static constexpr int kReplacedPerFrame = 1000;
  static constexpr size_t kEntitiesPerKind = 1000;

  uint32_t AnyIndex() { return static_cast<uint32_t>(random_() % entities_.length()); }
  Object& Entity(uint32_t index) {
    return *As<Object>(Check(GetElement(vm_, entities_, index, index_)));
  }
  Value Text(const char* stem) {
    return Value(Check(String::FromLatin1(vm_.heap(), absl::StrCat(stem, serial_++))));
  }
  Value Vector(double x, double y) {
    return Value(Check(
        vectors_.New(world_.object_prototype, {x_, y_}, {Value::Double(x), Value::Double(y)})));
  }
  Value Sum(Value a, Value b) {
    const auto x = [&](Value v) { return Check(Get(vm_, v, x_, load_x_)).as_number(); };
    const auto y = [&](Value v) { return Check(Get(vm_, v, y_, load_y_)).as_number(); };
    return Vector(x(a) + x(b), y(a) + y(b));
  }

  void NewKind() {
    Object& kind = *Check(NewObject(vm_, world_.object_prototype));
    Check(Define(vm_, kind, Check(vm_.Intern(*As<String>(Text("trait")))), Value::Smi(1)));
    kind_.set(Value(&kind));
  }
  Object& Spawn(Value kind) {
    const std::array values = {
        Text("entity"), Vector(0, 0), Vector(1, 2), Value::Null(),
        Value(Check(inventories_.New(world_.array_prototype, {Text("item"), Text("item")})))};
    return *Check(spawns_.New(As<Object>(kind), entity_keys_, values));
  }
  void Follow(Object& entity) {
    Check(Set(vm_, entity, target_, Value(&Entity(AnyIndex())), store_target_));
  }
  void Move(Object& entity) {
    Value position = Check(Get(vm_, entity, position_, load_position_));
    const Value velocity = Check(Get(vm_, entity, velocity_, load_velocity_));
    for (int step = 0; step < kStepsPerMove; ++step) position = Sum(position, velocity);
    Check(Set(vm_, entity, position_, position, store_position_));
  }

  World world_;
  Vm& vm_ = world_.vm();
  Array& entities_ = world_.EmptyArray();
  Persistent kind_{vm_.heap()};
  std::minstd_rand random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): every run is the same.
  uint32_t next_moved_ = 0;
  uint64_t serial_ = 0;

  const Key x_ = world_.Name("x");
  const Key y_ = world_.Name("y");
  const Key position_ = world_.Name("position");
  const Key velocity_ = world_.Name("velocity");
  const Key target_ = world_.Name("target");
  const std::array<Key, 5> entity_keys_ = {world_.Name("name"), position_, velocity_, target_,
                                           world_.Name("inventory")};

  ObjectSite vectors_{vm_};
  ObjectSite spawns_{vm_};
  ArraySite inventories_{vm_};
  IndexSite& index_ = world_.NewSite<IndexSite>();
  LoadSite& load_x_ = world_.NewSite<LoadSite>();
  LoadSite& load_y_ = world_.NewSite<LoadSite>();
  LoadSite& load_position_ = world_.NewSite<LoadSite>();
  LoadSite& load_velocity_ = world_.NewSite<LoadSite>();
  StoreSite& store_position_ = world_.NewSite<StoreSite>();
  StoreSite& store_target_ = world_.NewSite<StoreSite>();
};

class Times {
 public:
  void Add(Milliseconds time) { times_.push_back(time.count()); }
  size_t count() const { return times_.size(); }
  // In milliseconds; 0 if there are none.
  double Percentile(double percent) {
    if (times_.empty()) return 0;
    std::ranges::sort(times_);
    return times_[std::min(static_cast<size_t>(percent / 100 * static_cast<double>(count())),
                           count() - 1)];
  }

 private:
  std::vector<double> times_;
};

struct PauseLog : Observer {
  void OnEvent(const Event& event) override {
    const auto* pause = std::get_if<HeapPaused>(&event);
    if (pause != nullptr && !pause->is_idle) times.Add(pause->duration);
  }
  Times times;
};

void Report(const char* what, double figure, const char* unit) {
  absl::PrintF("  %-52s %8.2f %s\n", what, figure, unit);
}
void Report(const char* what, double figure, const char* unit, bool is_met, const char* target) {
  absl::PrintF("  %-52s %8.2f %-3s %s: %s\n", what, figure, unit, is_met ? "met" : "MISSED",
               target);
}

void RunFrames(std::chrono::nanoseconds idle_time) {
  PauseLog pauses;
  Game game(absl::GetFlag(FLAGS_graph_mb) * static_cast<size_t>(kMegabyte));
  Heap& heap = game.vm().heap();
  const Clock::time_point full_start = Clock::now();
  heap.CollectFull();
  const double full = Milliseconds(Clock::now() - full_start).count();
  const HeapStats before = heap.stats();

  Times frames;
  Times overruns;  // Of the offers that the heap had work for.
  size_t peak = 0;
  game.vm().runtime().set_observer(&pauses);
  for (size_t frame = 0; frame < absl::GetFlag(FLAGS_frames); ++frame) {
    const Clock::time_point start = Clock::now();
    game.RunFrame();
    const Clock::time_point end = Clock::now();
    frames.Add(end - start);
    peak = std::max(peak, game.vm().runtime().memory().bytes_held());
    if (idle_time == std::chrono::nanoseconds::zero()) continue;
    const bool was_collecting = heap.is_in_full_collection();
    if (heap.Idle(end + idle_time) || was_collecting) overruns.Add(Clock::now() - end - idle_time);
  }
  game.vm().runtime().set_observer(nullptr);
  const HeapStats after = heap.stats();
  Require(heap.Validate().ok(), "the heap is sound");

  absl::PrintF("\nFrames: %d with %g ms of idle time each, over %.0f MB; %d full collections\n",
               frames.count(), Milliseconds(idle_time).count(),
               static_cast<double>(before.old_bytes) / kMegabyte,
               after.full_collections - before.full_collections);
  Report("one full collection, at once", full, "ms");
  Report("a frame's work and pauses: median", frames.Percentile(50), "ms");
  Report("a frame's work and pauses: longest", frames.Percentile(100), "ms");
  Report("most memory held", static_cast<double>(peak) / kMegabyte, "MB");
  const double p99 = pauses.times.Percentile(99);
  const double longest = pauses.times.Percentile(100);
  Report("pauses outside idle time, a frame", 1.0 * pauses.times.count() / frames.count(), "");
  Report("pauses outside idle time: 99th percentile", p99, "ms", p99 < 2, "under 2 ms");
  Report("pauses outside idle time: longest", longest, "ms", 10 * longest <= full,
         "a tenth of the full collection");
  if (overruns.count() == 0) return;
  const double share = 100 * Milliseconds(after.idle_full_time - before.idle_full_time) /
                       Milliseconds(after.full_time - before.full_time);
  const double overrun = overruns.Percentile(99);
  Report("full-collection work done in idle time", share, "%", share >= 90, "at least 90%");
  Report("busy idle calls past their deadline: 99th percentile", overrun, "ms", overrun <= 0.5,
         "within 0.5 ms");
}

double ResidentBytes() {
  double total_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  Require(resident_pages != 0, "/proc/self/statm gives the resident memory");
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

// One object in ten survives, in runs of this many. Returns the resident bytes at the peak. Like
// the handler of a request, it has returned before the program goes quiet.
MORPHIC_NOINLINE double Burst(World& world, size_t bytes, size_t run) {
  Vm& vm = world.vm();
  ObjectSite site(vm);
  const std::array keys = {world.Name("next"), world.Name("a"), world.Name("b")};
  const size_t count = bytes / Object::BytesFor(keys.size());
  // Short lists in an array, so that a stale word on the stack keeps little.
  constexpr size_t kListLength = 1000;
  std::array<Array*, 2> lists = {&world.EmptyArray(), &world.EmptyArray()};
  std::array<Value, 2> heads = {};
  std::array<size_t, 2> lengths = {};
  for (size_t i = 0; i < count; ++i) {
    const size_t fate = i / std::min(run, count / 10) % 10 == 0 ? 0 : 1;
    heads[fate] = Value(Check(site.New(world.object_prototype, keys, {heads[fate], {}, {}})));
    if (++lengths[fate] % kListLength == 0) {
      Check(Push(vm, *lists[fate], std::exchange(heads[fate], Value())));
    }
  }
  const double peak = ResidentBytes();
  Check(SetLength(vm, *lists[1], 0));
  return peak;
}

void RunBurst(const char* title, size_t run) {
  World world;
  Vm& vm = world.vm();
  const size_t bytes = absl::GetFlag(FLAGS_burst_mb) * static_cast<size_t>(kMegabyte);
  const double peak = Burst(world, bytes, run);

  size_t offers = 0;
  for (; vm.heap().stats().reductions == 0; ++offers) {
    vm.heap().Idle(Clock::now() + FromMilliseconds(absl::GetFlag(FLAGS_idle_ms)));
  }
  // Not the heap's own count, which includes whatever it has failed to free.
  const double live = static_cast<double>(bytes) / 10;
  const double ratio = ResidentBytes() / live;
  absl::PrintF("\nBurst, survivors %s: %.0f MB resident, then %.0f MB live\n", title,
               peak / kMegabyte, live / kMegabyte);
  Report("offers of idle time until the reducer had finished", static_cast<double>(offers), "");
  if (run == SIZE_MAX) {
    Report("resident memory over live bytes", ratio, "x", ratio <= 1.5, "at most 1.5x");
  } else {
    Report("resident memory over live bytes", ratio, "x");
  }
}

}  // namespace
}  // namespace morphic::benchmarks

int main(int argc, char** argv) {
  using morphic::benchmarks::Require;
  absl::SetProgramUsageMessage("Times the collector's pauses, and the memory that it gives back.");
  Require(absl::ParseCommandLine(argc, argv).size() == 1, "every argument is a flag");
  Require(absl::GetFlag(FLAGS_graph_mb) != 0 && absl::GetFlag(FLAGS_frames) != 0 &&
              absl::GetFlag(FLAGS_burst_mb) != 0 && absl::GetFlag(FLAGS_idle_ms) > 0,
          "every flag is above zero");
  morphic::benchmarks::RunFrames(morphic::FromMilliseconds(absl::GetFlag(FLAGS_idle_ms)));
  morphic::benchmarks::RunFrames({});
  morphic::benchmarks::RunBurst("together", SIZE_MAX);
  morphic::benchmarks::RunBurst("in runs of 1,000", 1000);
  morphic::benchmarks::RunBurst("scattered one by one", 1);
}
