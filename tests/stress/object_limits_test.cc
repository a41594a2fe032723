// The memory limit strikes at each allocation in turn of a workload on the C++ object model.

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gtest/gtest.h"
#include "morphic/js/realm/try.h"
#include "morphic/objects/objects.h"
#include "tests/stress/strike.h"

namespace morphic {
namespace {

// It lives on the stack, which keeps its cells alive.
struct Scene {
  explicit Scene(Strike kind) : striker(kind) {}

  Striker striker;
  std::unique_ptr<Vm> owner = *Vm::Create(striker.options());
  Vm& vm = *owner;
  Striker::Watch watch{striker, vm};
  SiteBlock sites = vm.caches().NewSites(7).value();
  ObjectSite literal{vm};
  ArraySite list{vm};
  Key x = vm.Intern("x").value();
  std::array<Object*, 6> shapes = {};
  Object* parent = nullptr;
  Object* table = nullptr;
  Array* array = nullptr;
  String* text = nullptr;
  Value answer;
};

// One call of the library that changes something, so it happens wholly or not at all.
using Step = std::function<Error(Scene&)>;

template <typename T, typename Place>
Error Keep(Result<T> result, Place& place) {
  if (result.ok()) place = static_cast<Place>(*result);
  return result.error();
}

Result<Key> Numbered(Scene& s, int number) { return s.vm.Intern(absl::StrCat("k", number)); }

void AddStepsOnShapes(std::vector<Step>& steps) {
  steps.emplace_back([](Scene& s) { return Keep(s.literal.New({}, {s.x}, {Value()}), s.parent); });
  for (int i = 0; i < 6; ++i) {
    const std::vector<Step> more = {
        [=](Scene& s) { return Keep(NewObject(s.vm, s.parent), s.shapes[i]); },
        [=](Scene& s) {
          return Set(s.vm, *s.shapes[i], JS_TRY(Numbered(s, i)), Value(s.parent),
                     s.sites.at<KeyedStoreSite>(0));
        },
        [=](Scene& s) {
          return Keep(Get(s.vm, *s.shapes[i], s.x, s.sites.at<LoadSite>(1)), s.answer);
        },
        [=](Scene& s) {
          return Set(s.vm, *s.parent, s.x, Value::Smi(i), s.sites.at<StoreSite>(2));
        },
        [=](Scene& s) {
          s.answer = Value::Boolean(
              InheritsFrom(s.vm, Value(s.shapes[i]), *s.parent, s.sites.at<InstanceOfSite>(3)));
          return Error::kNone;
        },
        [=](Scene& s) {
          Enumerator keys =
              JS_TRY(Enumerator::Begin(s.vm, *s.shapes[i], &s.sites.at<EnumerationSite>(4)));
          s.answer = JS_TRY(keys.Next(s.vm))->value();
          return Error::kNone;
        }};
    steps.insert(steps.end(), more.begin(), more.end());
  }
  steps.insert(
      steps.end(),
      {[](Scene& s) { return DefineOwn(s.vm, *s.shapes[0], s.x, {.getter = Value::Smi(1)}); },
       [](Scene& s) { return Delete(s.vm, *s.shapes[0], JS_TRY(Numbered(s, 0))); },
       [](Scene& s) { return SetPrototype(s.vm, *s.shapes[1], s.shapes[2]); },
       [](Scene& s) { return Define(s.vm, *s.shapes[3], PropertyKey::Index(2), Value(s.parent)); },
       [](Scene& s) { return Restrict(s.vm, *s.shapes[3], Integrity::kFrozen); },
       [](Scene& s) { return DefineOwn(s.vm, *s.parent, s.x, {.enumerable = false}); },
       [](Scene& s) { return Delete(s.vm, *s.parent, s.x); }});
}

void AddStepsOnATable(std::vector<Step>& steps) {
  constexpr int kKeys = 20;
  steps.emplace_back([](Scene& s) { return Keep(NewObject(s.vm, nullptr), s.table); });
  for (int i = 0; i < kKeys; ++i) {
    steps.emplace_back(
        [=](Scene& s) { return Define(s.vm, *s.table, JS_TRY(Numbered(s, i)), Value::Smi(i)); });
  }
  // Deleting from the front leads to an owned map, and at last back to a shared one.
  for (int i = 0; i < kKeys - 1; ++i) {
    steps.emplace_back([=](Scene& s) { return Delete(s.vm, *s.table, JS_TRY(Numbered(s, i))); });
  }
}

void AddStepsOnStringsAndArrays(std::vector<Step>& steps) {
  const auto put = [](Scene& s, uint32_t index, Value value) {
    return SetElement(s.vm, *s.array, index, value, s.sites.at<IndexSite>(5));
  };
  steps.insert(
      steps.end(),
      {[](Scene& s) {
         return Keep(String::FromUtf8(s.vm.heap(), std::string(70, 'a') + "€"), s.text);
       },
       [](Scene& s) { return Keep(String::Concat(s.vm.heap(), *s.text, *s.text), s.text); },
       [](Scene& s) { return Keep(s.text->Substring(s.vm.heap(), 1, 100), s.text); },
       [](Scene& s) { return Keep(s.list.New(s.parent, {Value::Smi(1), Value::Smi(2)}), s.array); },
       [](Scene& s) { return Push(s.vm, *s.array, Value::Smi(3)); },
       [](Scene& s) { return Unshift(s.vm, *s.array, {Value::Double(0.5), Value::Smi(4)}); },
       [=](Scene& s) { return put(s, 9, Value::Smi(5)); },
       [](Scene& s) { return Splice(s.vm, *s.array, 1, 2, {Value(s.text)}).error(); },
       [](Scene& s) { return Keep(Slice(s.vm, *s.array, 1, 8), s.array); },
       [=](Scene& s) { return put(s, 600, Value(s.table)); },
       [=](Scene& s) { return put(s, 1'000'000, Value::Null()); },
       [](Scene& s) { return Fill(s.vm, *s.array, Value::Smi(6), 10, 30); },
       [](Scene& s) { return CopyWithin(s.vm, *s.array, 40, 0, 20); },
       [](Scene& s) { return Keep(Shift(s.vm, *s.array), s.answer); },
       [](Scene& s) { return SetLength(s.vm, *s.array, 12); },
       [=](Scene& s) { return put(s, 5, Value::Smi(7)); },
       [](Scene& s) {
         return DefineOwn(s.vm, *s.array, PropertyKey::Index(0), {.writable = false});
       },
       [](Scene& s) { return Restrict(s.vm, *s.array, Integrity::kSealed); }});
}

// Starts a collection for later steps to meet half done, or else lets the memory reducer run.
Step Collecting(bool is_idle) {
  return [=](Scene& s) {
    if (!is_idle) s.vm.heap().CollectSlice(1);
    for (int i = 0; is_idle && i < 2; ++i)
      s.vm.heap().Idle(Heap::Clock::now() + std::chrono::hours(24));
    return Error::kNone;
  };
}

std::string TextOf(Value value) {
  if (const auto* string = As<String>(value)) return string->ToUtf8();
  if (value.is_number()) return absl::StrCat(value.as_number());
  return value.is_cell() ? "cell" : absl::StrCat("#", value.bits());
}

// All that a host could see.
std::string StateOf(Scene& s) {
  std::string state = TextOf(s.answer) + (s.text != nullptr ? s.text->ToUtf8() : "");
  std::vector<Object*> objects = {s.parent, s.table, s.array};
  objects.insert(objects.end(), s.shapes.begin(), s.shapes.end());
  for (Object* object : objects) {
    if (object == nullptr) continue;
    absl::StrAppend(&state, "\n", IsExtensible(s.vm, *object),
                    s.vm.PrototypeOf(*object) == s.parent);
    RootedVector<PropertyKey> keys(s.vm.heap());
    EXPECT_EQ(OwnKeys(s.vm, *object, keys), Error::kNone);
    for (const PropertyKey key : keys) {
      const OwnProperty own = GetOwn(s.vm, *object, key).value();
      absl::StrAppend(&state, " ", TextOf(key.value()), "/", static_cast<int>(own.attributes), "=",
                      TextOf(own.value));
    }
  }
  return state;
}

class ObjectStrikeTest : public ::testing::TestWithParam<Strike> {
 protected:
  ObjectStrikeTest() {
    AddStepsOnShapes(steps_);
    AddStepsOnATable(steps_);
    AddStepsOnStringsAndArrays(steps_);
    for (size_t i = steps_.size(); i > 12; i -= 12) {
      steps_.insert(steps_.begin() + i, Collecting(/*is_idle=*/i / 12 % 2 == 0));
    }
    Scene scene(GetParam());
    for (const Step& step : steps_) {
      states_.push_back(StateOf(scene));
      EXPECT_EQ(step(scene), Error::kNone) << "step " << states_.size() - 1;
    }
    states_.push_back(StateOf(scene));
    EXPECT_GT(scene.vm.heap().stats().reductions, 0U);
  }

  // Takes every step, and takes again the one that is refused.
  void Work(Scene& scene) {
    for (size_t i = 0; i < steps_.size(); ++i) {
      const Error error = steps_[i](scene);
      if (error == Error::kNone) continue;
      ++refusals_;
      ASSERT_EQ(error, Error::kOutOfMemory) << "step " << i;
      scene.striker.Lift();
      ASSERT_EQ(scene.vm.heap().Validate(), absl::OkStatus()) << "step " << i;
      ASSERT_EQ(StateOf(scene), states_[i]) << "step " << i;
      ASSERT_EQ(steps_[i](scene), Error::kNone) << "step " << i;
    }
    scene.striker.Lift();
    ASSERT_EQ(scene.vm.heap().Validate(), absl::OkStatus());
    ASSERT_EQ(StateOf(scene), states_.back());
  }

  std::vector<Step> steps_;
  std::vector<std::string> states_;  // Before each step, and after the last.
  int refusals_ = 0;
};

TEST_P(ObjectStrikeTest, RefusedStepChangesNothingAndCanBeTakenAgain) {
  int allocations = 0;
  for (bool has_struck = true; has_struck; allocations += kStrikeStride) {
    Scene scene(GetParam());
    scene.striker.StrikeAfter(allocations);
    ASSERT_NO_FATAL_FAILURE(Work(scene)) << "after " << allocations << " allocations";
    has_struck = scene.striker.has_struck();
  }

  RecordProperty("allocations", allocations);
  EXPECT_GT(allocations, 200);
  EXPECT_TRUE(refusals_ > 100 / kStrikeStride || GetParam() == Strike::kBriefly) << refusals_;
}

INSTANTIATE_TEST_SUITE_P(, ObjectStrikeTest,
                         ::testing::Values(Strike::kEverything, Strike::kTables, Strike::kBriefly),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace morphic
