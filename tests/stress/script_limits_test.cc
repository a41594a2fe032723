// morphic-js meets the memory limit at each allocation in turn, and runs out of ids at each map.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/js/engine.h"
#include "tests/stress/strike.h"

namespace morphic::js {
namespace {

using ::testing::HasSubstr;

// Each is a function's body. "#" becomes a new number in each run, so that it needs new keys and
// maps.
constexpr const char* kWorkload[] = {
    "const o = {a#: 1, b: 2, get c() { return 3; }}; o.d# = 4; delete o.a#; o[0] = 5;"
    "return [Object.values(Object.freeze({...o})), Object.entries(Object.assign({}, o)).length]",
    "class A { x# = 1; static y = 2; m() { return this.x#; } } class B extends A { m() { return "
    "super.m() + 1; } } const b = new B; A.prototype.n = 3; return [b.m(), b instanceof A, b.n, "
    "B.y]",
    "const p = {v: 1}, read = (o) => o.v; let sum = 0;"
    "for (let i = 0; i < 6; i++) { sum += read({__proto__: p, ['k#' + i]: 0}); p.v++; } return sum",
    "const o = Object.create({z#: 0}); for (let i = 0; i < 10; i++) o['k#' + i] = i; let n = 0;"
    "for (const k in o) { n += o[k]; delete o[k]; } Object.setPrototypeOf(o, []); return n + "
    "o.length",
    "const a = [1, 2]; a.push(0.5); a.unshift('s'); a.splice(1, 1, {}, null); a[900] = 1; a.length "
    "= 4;"
    "return a.concat([[3]]).flat().map((x) => typeof x).filter((x, i) => i).reverse().sort()",
    "function f(x, ...r) { x = 7; return [arguments.length, ...r]; } function g(x) { x++; return "
    "arguments; } const [p, {length: q = 1}, ...s] = f.bind(0, 1, 2, 3).apply(0, g(4)); return [p, "
    "q, s]",
    "let s = `é${1.5}`.repeat(9) + '€'; s += s; return [s.slice(3, 9).toUpperCase(), [...s].length,"
    "s.split('.', 2), s.replace('1', () => 'x').indexOf('x'), (255).toString(16).padStart(4), "
    "Object(s)[1]]",
    "const m = new Map([[1, 2]]), s = new Set('abcdefghij'); for (const k of s) m.set(k + k, {k});"
    "m.delete(1); return [[...m.keys()], s.union(new Set([1])).size, Array.from(s, (k) => k)[1]]",
    "const o = JSON.parse('{\"a#\": [1, {\"b\": \"x\"}], \"c\": 2.5}', (k, v) => v);"
    "return JSON.stringify([o.a#, o.c, {toJSON: () => 1}], null, 1)",
    "const k = Symbol.for('s#'), o = Object.defineProperty({}, k, {value: 1}); try { null.x; } "
    "catch (e) {"
    "if (e instanceof RangeError) throw e; return [e.stack.length > 0, Reflect.ownKeys(o).length,"
    "Object.getOwnPropertyDescriptor(o, k).value]; } finally { globalThis.g# = 1; delete "
    "globalThis.g#; }",
    "const a = Array(40).fill(0.5), o = {a#: a}; a.length = 12; morphic.idle(1); morphic.idle(1e9);"
    "a.push(o); return [o.a#.length, morphic.heapStats().cells.length > 0]",
};

class Runner {
 public:
  explicit Runner(const VmOptions& options) : engine_(*Engine::Create({.vm = options})) {}

  Vm& vm() { return engine_->vm(); }

  // Gives the script's value as text, or the error's message.
  std::string Run(const std::string& script) {
    const absl::StatusOr<Value> value = engine_->Run("test.js", script);
    return value.ok() ? As<String>(*value)->ToUtf8() : std::string(value.status().message());
  }
  std::string RunAnew(const char* body) {
    const std::string number = absl::StrCat(++runs_);
    return Run(
        absl::StrCat("String((function () {", absl::StrReplaceAll(body, {{"#", number}}), "})())"));
  }

 private:
  std::unique_ptr<Engine> engine_;
  int runs_ = 0;
};

std::string RangeErrorFor(Error error) { return absl::StrCat("RangeError: ", Describe(error)); }

class ScriptStrikeTest : public ::testing::TestWithParam<Strike> {};

TEST_P(ScriptStrikeTest, ScriptIsRightOrGetsARangeErrorAndTheEngineGoesOn) {
  Striker striker(GetParam());
  Runner runner(striker.options());
  const Striker::Watch watch(striker, runner.vm());
  int strikes = 0;
  int refusals = 0;
  for (const char* body : kWorkload) {
    const std::string right = runner.RunAnew(body);
    ASSERT_THAT(right, ::testing::Not(HasSubstr("Error")));
    for (int allocations = 0; allocations == 0 || striker.has_struck();
         allocations += kStrikeStride) {
      SCOPED_TRACE(absl::StrCat("after ", allocations, " allocations of ", body));
      ++strikes;
      striker.StrikeAfter(allocations);
      const std::string outcome = runner.RunAnew(body);
      striker.Lift();

      ASSERT_EQ(runner.vm().heap().Validate(), absl::OkStatus());
      if (outcome == right) continue;
      ++refusals;
      ASSERT_THAT(outcome, HasSubstr(RangeErrorFor(Error::kOutOfMemory)));
      ASSERT_EQ(runner.RunAnew(body), right);
    }
  }

  RecordProperty("allocations", strikes);
  EXPECT_GT(strikes, 800 / kStrikeStride);
  EXPECT_TRUE(refusals > strikes / 10 || GetParam() == Strike::kBriefly) << refusals;
}

INSTANTIATE_TEST_SUITE_P(, ScriptStrikeTest,
                         ::testing::Values(Strike::kEverything, Strike::kTables, Strike::kBriefly),
                         ::testing::PrintToStringParamName());

TEST(StartingTest, EngineStartsWholeOrNamesTheLimit) {
  for (size_t limit = 0;; limit += size_t{512} * kStrikeStride) {
    const auto engine = Engine::Create({.vm = {.runtime = {.max_bytes = limit}}});
    if (!engine.ok()) {
      ASSERT_EQ(engine.status(), ToStatus(Error::kOutOfMemory)) << limit;
      continue;
    }
    (*engine)->vm().runtime().memory().set_limit(SIZE_MAX);
    EXPECT_EQ((*engine)->Run("test.js", "new Set([1, 2]).size").value_or(Value()), Value::Smi(2));
    return;
  }
}

class IdLimitTest : public ::testing::Test {
 protected:
  // Takes every id but so many, until the next call.
  void LeaveIds(size_t count) {
    Runtime& runtime = runner_.vm().runtime();
    for (const MapId map : taken_) runtime.lifetime().Unpin(map);
    taken_.clear();
    runner_.vm().heap().CollectFull();
    while (runtime.maps().size() + count < kMaxMaps) {
      runtime.lifetime().Pin(taken_.emplace_back(runtime.maps().NewRoot().value().map()));
    }
  }

  static constexpr uint32_t kMaxMaps = 500;
  Runner runner_{{.runtime = {.max_maps = kMaxMaps}}};
  std::vector<MapId> taken_;
};

TEST_F(IdLimitTest, ScriptIsRightOrGetsARangeErrorAndTheEngineGoesOn) {
  for (const char* body : kWorkload) {
    LeaveIds(kMaxMaps);
    const std::string right = runner_.RunAnew(body);
    for (size_t ids = 0;; ++ids) {
      SCOPED_TRACE(absl::StrCat("with ", ids, " ids for ", body));
      LeaveIds(ids);
      const std::string outcome = runner_.RunAnew(body);

      ASSERT_EQ(runner_.vm().heap().Validate(), absl::OkStatus());
      if (outcome == right) break;
      ASSERT_THAT(outcome, HasSubstr(RangeErrorFor(Error::kTooManyMaps)));
      ASSERT_LT(ids, 100U);
    }
  }
}

// Each round's maps have other slots, prototypes and keys than those whose ids they take.
TEST_F(IdLimitTest, WarmSitesStayRightWhileIdsAreUsedAgain) {
  runner_.Run(R"(
    function make(n) {
      const object = Object.create({inherited: n, method() { return n; }});
      for (let i = 0; i < n % 3; i++) object[`k${n}.${i}`] = -1;
      object.own = n;
      return object;
    }
    function check(count, sites) {
      for (let n = 0; n < 1000; n += count) {
        const objects = Array.from({length: count}, (_, i) => make(n + i));
        for (let i = 0; i < 2 * count; i++) {
          const seen = sites(objects[i % count], "own"), m = n + i % count;
          if (seen !== [m, m, m, m, m % 3 + 4, true].join()) return `${m}: ${seen}`;
        }
      }
      return "right";
    }
    "")");
  LeaveIds(100);
  const uint64_t sweeps = runner_.vm().runtime().lifetime().sweep_count();

  for (const int shapes_at_once : {1, 3, 6}) {
    EXPECT_EQ(runner_.Run(absl::StrCat("check(", shapes_at_once, R"(, (o, key) => {
                let keys = 0;
                o.added = o.own;
                for (const k in o) keys++;
                return [o.added, o[key], o.inherited, o.method(), keys, o.absent === o[0]].join();
              }))")),
              "right");
  }

  EXPECT_GT(runner_.vm().runtime().lifetime().sweep_count() - sweeps, 100U);
}

}  // namespace
}  // namespace morphic::js
