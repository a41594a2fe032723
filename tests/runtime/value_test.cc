#include "morphic/runtime/value.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/ic/call_site.h"
#include "morphic/ic/operand_site.h"
#include "morphic/runtime/arithmetic.h"
#include "morphic/runtime/runtime.h"
#include "morphic/testing/printers.h"

namespace morphic {
namespace {

using Limits = std::numeric_limits<double>;
constexpr double kNaN = Limits::quiet_NaN();
constexpr double kInfinity = Limits::infinity();

int TypesOf(Value value) {
  return value.is_smi() + value.is_double() + value.is_cell() + value.is_boolean() +
         value.is_undefined() + value.is_null() + value.is_hole();
}

// Each edge with both signs, and held both ways if it can be an SMI.
std::vector<Value> EdgeNumbers() {
  std::vector<Value> numbers;
  for (double edge : {0.0, 0.5, 1.0, 2.0, 3.0, 7.0, 46341.0, 65536.0, 0x1p31 - 1, 0x1p31, 0x1p32,
                      0x1p53, Limits::denorm_min(), Limits::max(), kInfinity, kNaN}) {
    for (double number : {edge, -edge}) {
      numbers.push_back(Value::Double(number));
      if (Value::Number(number).is_smi()) numbers.push_back(Value::Number(number));
    }
  }
  return numbers;
}

// Tells -0 from 0, and takes all NaNs for one.
bool Is(Value value, double number) {
  return value.is_number() && Value::Double(value.as_number()) == Value::Double(number);
}

void ExpectAgreement(Value (*operation)(Value, Value), double (*model)(double, double)) {
  const std::vector<Value> numbers = EdgeNumbers();
  for (Value a : numbers) {
    for (Value b : numbers) {
      ASSERT_TRUE(Is(operation(a, b), model(a.as_number(), b.as_number())))
          << a.as_number() << ", " << b.as_number();
    }
  }
}

TEST(ValueTest, DefaultIsUndefined) { EXPECT_TRUE(Value().is_undefined()); }

TEST(ValueTest, EveryValueHasExactlyOneType) {
  std::vector<Value> values = EdgeNumbers();
  values.insert(values.end(), {Value(), Value::Null(), Value::Hole(), Value::Boolean(true),
                               Value::Boolean(false), Value::FromBits(0x7fff'ffff'fff8)});
  for (Value value : values) EXPECT_EQ(TypesOf(value), 1) << value.bits();
}

TEST(ValueTest, SmiHoldsEveryInt32) {
  for (int32_t integer : {INT32_MIN, -1, 0, 1, INT32_MAX}) {
    EXPECT_EQ(Value::Smi(integer).as_smi(), integer);
  }
}

TEST(ValueTest, DoubleKeepsItsBits) {
  for (double number : {-0.0, 0.1, Limits::denorm_min(), Limits::lowest(), -kInfinity}) {
    EXPECT_EQ(std::bit_cast<Word>(Value::Double(number).as_double()), std::bit_cast<Word>(number));
  }
}

TEST(ValueTest, PointerIsStoredAsItIs) {
  const Word memory = 0;
  const auto* cell = reinterpret_cast<const Cell*>(&memory);
  EXPECT_EQ(Value(cell).bits(), WordOf(cell));
  EXPECT_EQ(Value(cell).as_cell(), cell);
}

TEST(ValueTest, NumberIsAnSmiOnlyWhenNothingIsLost) {
  for (double number : {0.0, -1.0, 0x1p31 - 1, -0x1p31}) {
    EXPECT_TRUE(Value::Number(number).is_smi()) << number;
  }
  for (double number : {-0.0, 0.5, 0x1p31, -0x1p31 - 1, kInfinity, kNaN}) {
    EXPECT_TRUE(Value::Number(number).is_double()) << number;
  }
}

TEST(ValueTest, ForgedNaNCannotBeAPointerAnSmiOrTheHole) {
  for (Word forged : {Value::Hole().bits(), Word{0x1000}, Value::Smi(1).bits()}) {
    const auto number = std::bit_cast<double>(forged - Value::kDoubleOffset);
    ASSERT_TRUE(std::isnan(number));
    EXPECT_EQ(Value::Double(number).bits(), Value::Double(kNaN).bits());
    EXPECT_EQ(Value::Number(number).bits(), Value::Double(kNaN).bits());
  }
}

TEST(ArithmeticTest, AddAgreesWithDoubles) {
  ExpectAgreement(Add, [](double a, double b) { return a + b; });
}

TEST(ArithmeticTest, SubtractAgreesWithDoubles) {
  ExpectAgreement(Subtract, [](double a, double b) { return a - b; });
}

TEST(ArithmeticTest, MultiplyAgreesWithDoubles) {
  ExpectAgreement(Multiply, [](double a, double b) { return a * b; });
}

TEST(ArithmeticTest, DivideAgreesWithDoubles) {
  ExpectAgreement(Divide, [](double a, double b) { return a / b; });
}

TEST(ArithmeticTest, RemainderAgreesWithDoubles) {
  ExpectAgreement(Remainder, [](double a, double b) { return std::fmod(a, b); });
}

TEST(ArithmeticTest, RemainderOfALargeIntegerIsExact) {
  for (const double dividend : {0x1p31, 0x1p53 + 2, 0x1p63 - 1024, 0x1p63, 0x1p40 + 0.5, -0x1p40}) {
    EXPECT_EQ(Remainder(Value::Double(dividend), Value::Smi(1'000'003)).as_number(),
              std::fmod(dividend, 1'000'003));
  }
}

TEST(ArithmeticTest, NegateAgreesWithDoubles) {
  for (Value a : EdgeNumbers()) EXPECT_TRUE(Is(Negate(a), -a.as_number())) << a.as_number();
}

TEST(ArithmeticTest, CompareAgreesWithDoubles) {
  const std::vector<Value> numbers = EdgeNumbers();
  for (Value a : numbers) {
    for (Value b : numbers) ASSERT_TRUE(Compare(a, b) == (a.as_number() <=> b.as_number()));
  }
}

TEST(ArithmeticTest, ExactResultsOfSmisAreSmis) {
  for (auto* operation : {Add, Subtract, Multiply, Divide, Remainder}) {
    EXPECT_TRUE(operation(Value::Smi(12), Value::Smi(-4)).is_smi());
  }
}

TEST(ArithmeticTest, ToInt32TruncatesAndWraps) {
  const struct {
    double number;
    int32_t result;
  } cases[] = {{-1.9, -1},
               {0x1p31, INT32_MIN},
               {0x1p32 + 5, 5},
               {-0x1p31 - 1, INT32_MAX},
               {0x1p63 + 2048, 2048},
               {-0x1p63 - 2048, -2048},
               {1e300, 0},
               {kInfinity, 0},
               {kNaN, 0}};
  for (const auto& [number, result] : cases) {
    EXPECT_EQ(ToInt32(Value::Double(number)), result) << number;
  }
}

TEST(OperandSiteTest, SmisStaySmis) {
  OperandSite site;
  EXPECT_EQ(site.type(), OperandType::kNone);
  EXPECT_EQ(site.Apply<Add>(Value::Smi(1), Value::Smi(2)).as_smi(), 3);
  EXPECT_TRUE(site.Compare(Value::Smi(1), Value::Smi(2)) < 0);
  EXPECT_EQ(site.type(), OperandType::kSmi);
}

TEST(OperandSiteTest, OverflowMakesItNumberUntilReset) {
  OperandSite site;
  site.Apply<Add>(Value::Smi(INT32_MAX), Value::Smi(1));
  site.Apply<Add>(Value::Smi(1), Value::Smi(1));
  EXPECT_EQ(site.type(), OperandType::kNumber);
  site.Reset();
  EXPECT_EQ(site.type(), OperandType::kNone);
}

TEST(OperandSiteTest, StringsMixedWithNumbersAreAny) {
  for (OperandType other : {OperandType::kSmi, OperandType::kNumber, OperandType::kAny}) {
    OperandSite site;
    site.Note(OperandType::kString);
    EXPECT_EQ(site.type(), OperandType::kString);
    site.Note(other);
    EXPECT_EQ(site.type(), OperandType::kAny);
  }
}

class CallSiteTest : public ::testing::Test {
 protected:
  Root Call(Word code) {
    const Root target = runtime_.maps().NewRoot({.word = code}).value();
    NoteCall(caches_, site_, target);
    return target;
  }

  Runtime runtime_;
  Caches caches_{runtime_};
  SiteBlock sites_ = caches_.NewSites(1).value();
  CallSite& site_ = sites_.at<CallSite>(0);
};

TEST_F(CallSiteTest, OneTargetMissesOnceAndCanBeReadBack) {
  NoteCall(caches_, site_, Call(42));
  ASSERT_EQ(site_.state(), SiteState::kMonomorphic);
  EXPECT_EQ(runtime_.maps().TraitsOf(site_.map(0)).word, 42);
  EXPECT_EQ(caches_.stats().misses, 1);
}

TEST_F(CallSiteTest, FifthTargetMakesItMegamorphicAndEndsItsMisses) {
  for (Word code = 0; code < 4; ++code) Call(code);
  ASSERT_EQ(site_.map_count(), 4);
  for (Word code = 4; code < 10; ++code) Call(code);
  EXPECT_EQ(site_.state(), SiteState::kMegamorphic);
  EXPECT_EQ(caches_.stats().misses, 5);
}

TEST_F(CallSiteTest, DeadTargetGivesItsPlaceBack) {
  const Root live = Call(1);
  runtime_.lifetime().ReleaseRoot(Call(2));
  runtime_.lifetime().Purge();
  ASSERT_EQ(site_.state(), SiteState::kMonomorphic);
  EXPECT_EQ(site_.map(0).number(), live.map().number());
}

TEST_F(CallSiteTest, MegamorphicSiteRecoversAtSafePoints) {
  for (Word code = 0; code < 4; ++code) Call(code);
  const Root last = Call(4);
  for (int i = 0; i < 100; ++i) {
    caches_.SafePoint();
    NoteCall(caches_, site_, last);
  }
  EXPECT_EQ(site_.state(), SiteState::kMonomorphic);
}

}  // namespace
}  // namespace morphic
