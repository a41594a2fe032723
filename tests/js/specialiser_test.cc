// That instructions do change to suit what they meet. The scripts beside this file check that their
// results stay right.

#include <memory>
#include <string>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/js/bytecode/disassembler.h"
#include "morphic/js/engine.h"

namespace morphic::js {
namespace {

using ::testing::HasSubstr;

class SpecialiserTest : public ::testing::Test {
 protected:
  Value Run(const std::string& script) {
    const absl::StatusOr<Value> value = engine_->Run("test.js", script);
    EXPECT_EQ(value.status(), absl::OkStatus());
    return value.value_or(Value());
  }
  const Code& CodeOfF() { return *As<ScriptFunction>(Run("f"))->code; }
  // The instructions of the function `f`, once the script has run.
  std::string After(const std::string& script) {
    Run(script);
    return Disassemble(engine_->vm(), CodeOfF());
  }

  std::unique_ptr<Engine> engine_ = *Engine::Create();
};

TEST_F(SpecialiserTest, LoadFollowsTheHandlersOfItsSite) {
  EXPECT_THAT(After("function f(o) { return o.x; }"), HasSubstr("GetProperty"));
  EXPECT_THAT(After("f({x: 1})"), HasSubstr("GetField"));
  EXPECT_THAT(After("f({y: 1, x: 2})"), HasSubstr("GetField"));
  EXPECT_THAT(After("f(Object.create({x: 3}))"), HasSubstr("GetProperty"));
}

TEST_F(SpecialiserTest, MethodThatBecomesAGetterIsCalledAsOne) {
  EXPECT_THAT(After("class A { x() {} }; function f(o) { return o.x; } f(new A)"),
              HasSubstr("GetConstant"));
  EXPECT_THAT(After("Object.defineProperty(A.prototype, 'x', {get: () => 5}); f(new A)"),
              HasSubstr("CallGetter"));
  EXPECT_EQ(Run("f(new A)"), Value::Smi(5));
}

TEST_F(SpecialiserTest, ConstantGlobalIsShadowedByALaterLet) {
  ASSERT_THAT(After("globalThis.g = 1; function f() { return g; } f()"),
              HasSubstr("GlobalConstant"));
  Run("let g = 2");
  EXPECT_EQ(Run("f()"), Value::Smi(2));
}

TEST_F(SpecialiserTest, StoreFollowsTheHandlersOfItsSite) {
  EXPECT_THAT(After("function f(o) { o.x = 1; } f({})"), HasSubstr("AddField"));
  EXPECT_THAT(After("f({x: 0})"), HasSubstr("SetProperty"));
}

TEST_F(SpecialiserTest, ElementReadWidensWithItsArraysAndThenTakesAny) {
  EXPECT_THAT(After("function f(a) { return a[0]; } f([1])"), HasSubstr("GetSmiElement"));
  EXPECT_THAT(After("f([0.5])"), HasSubstr("GetDoubleElement"));
  EXPECT_THAT(After("f([{}])"), HasSubstr("GetTaggedElement"));
  EXPECT_THAT(After("f([1])"), HasSubstr("GetAnyKey"));
}

TEST_F(SpecialiserTest, ReadPastTheEndChangesNothing) {
  EXPECT_THAT(After("function f(a, i) { return a[i]; } f([1], 0); f([1], 5); f([1], 6)"),
              HasSubstr("GetSmiElement"));
}

TEST_F(SpecialiserTest, AdditionFollowsItsOperands) {
  EXPECT_THAT(After("function f(a, b) { return a + b; } f(1, 2)"), HasSubstr("AddSmis"));
  EXPECT_THAT(After("f('a', 'b')"), HasSubstr("AddStrings"));
  EXPECT_THAT(After("f(1, 2)"), HasSubstr("Add "));
}

TEST_F(SpecialiserTest, GlobalIsAConstantUntilItIsAssigned) {
  EXPECT_THAT(After("var g = 1; function f() { return g; } f()"), HasSubstr("LoadGlobalConstant"));
  EXPECT_THAT(After("g = 2"), HasSubstr("LoadGlobal "));
  EXPECT_EQ(Run("f()"), Value::Smi(2));
}

TEST_F(SpecialiserTest, LaterScriptCanHideAConstantGlobal) {
  ASSERT_THAT(After("globalThis.g = 1; function f() { return g; } f()"),
              HasSubstr("LoadGlobalConstant"));
  EXPECT_EQ(Run("let g = 2; f()"), Value::Smi(2));
}

TEST_F(SpecialiserTest, MethodLoadIsFusedWithItsCallWhileItIsAConstant) {
  const auto is_fused = [&] { return Read<DispatchCode>(CodeOfF().bytes()) >= kOpCount; };
  Run("function f(o) { return o.m(); } f(Object.create({m() {}}))");
  EXPECT_TRUE(is_fused());
  Run("f({m() {}})");
  EXPECT_FALSE(is_fused());
}

TEST_F(SpecialiserTest, CallsBetweenScriptsUseNoNativeStack) {
  engine_ = *Engine::Create({.native_stack_bytes = 64 << 10});
  EXPECT_EQ(Run(R"(
    const o = { n: 5000, get down() { return this.n-- === 0 ? 0 : 1 + bound(); } };
    const bound = function () { return read.apply(o, []); }.bind(null);
    function read() { return this.down; }
    read.call(o))"),
            Value::Smi(5000));
}

}  // namespace
}  // namespace morphic::js
