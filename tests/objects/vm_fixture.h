#ifndef MORPHIC_TESTS_OBJECTS_VM_FIXTURE_H_
#define MORPHIC_TESTS_OBJECTS_VM_FIXTURE_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/objects/objects.h"
#include "morphic/testing/object_matchers.h"

namespace morphic {

inline constexpr Error kOk = Error::kNone;
inline constexpr Value kUndefined;

inline Value Smi(int32_t integer) { return Value::Smi(integer); }
inline PropertyKey Index(uint32_t index) { return PropertyKey::Index(index); }

// A VM, with short ways to make things in it. They abort at a limit.
class VmFixture : public ::testing::Test, private Caller {
 protected:
  // The value is undefined for a getter.
  using Function = std::function<Result<Value>(Value receiver, Value value)>;

  VmFixture() { vm_.set_caller(this); }
  void TearDown() override { EXPECT_EQ(heap_.Validate(), absl::OkStatus()); }

  Key Name(std::string_view text) { return vm_.Intern(text).value(); }
  Value Text(std::string_view text) { return Value(String::FromUtf8(heap_, text).value()); }

  Object& Make(std::initializer_list<std::pair<const char*, int>> properties = {},
               Object* prototype = nullptr) {
    Object& object = *NewObject(vm_, prototype).value();
    for (const auto& [name, value] : properties) Put(object, Name(name), value);
    return object;
  }
  Object& Heir(Object& prototype) { return Make({}, &prototype); }
  Array& MakeArray(absl::Span<const Value> values = {}, Object* prototype = nullptr) {
    return *NewArray(vm_, prototype, values).value();
  }
  void Put(Object& object, PropertyKey key, int value) {
    ASSERT_EQ(Define(vm_, object, key, Smi(value)), kOk);
  }
  void PutAccessor(Object& object, PropertyKey key, Function function) {
    const Value number = Smi(static_cast<int32_t>(functions_.size()));
    functions_.push_back(std::move(function));
    ASSERT_EQ(
        DefineOwn(vm_, object, key, {.getter = number, .setter = number, .configurable = true}),
        kOk);
  }

  template <typename S>
  S& NewSite() {
    return sites_.emplace_back(vm_.caches().NewSites(1).value()).template at<S>(0);
  }

  Value Read(Object& object, PropertyKey key) { return Get(vm_, Value(&object), key).value(); }
  std::vector<std::string> KeysOf(Object& object) {
    RootedVector<PropertyKey> keys(heap_);
    EXPECT_EQ(OwnKeys(vm_, object, keys), kOk);
    std::vector<std::string> names;
    for (PropertyKey key : keys) names.push_back(NameOf(key));
    return names;
  }
  std::vector<std::string> Remaining(Enumerator enumerator) {
    std::vector<std::string> names;
    while (const std::optional<PropertyKey> key = enumerator.Next(vm_).value()) {
      names.push_back(NameOf(*key));
    }
    return names;
  }

  std::unique_ptr<Vm> owner_ = *Vm::Create();
  Vm& vm_ = *owner_;
  Heap& heap_ = vm_.heap();
  testing::VmInspector inspector_{vm_};
  const Key x_ = Name("x");
  const Persistent x_root_{heap_, PropertyKey(x_).value()};

 private:
  Result<Value> Call(Vm& /*vm*/, Value function, Value receiver,
                     absl::Span<const Value> arguments) override {
    return functions_[function.as_smi()](receiver, arguments.empty() ? Value() : arguments[0]);
  }

  std::deque<Function> functions_;
  std::vector<SiteBlock> sites_;
};

}  // namespace morphic

#endif  // MORPHIC_TESTS_OBJECTS_VM_FIXTURE_H_
