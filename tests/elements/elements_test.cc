#include "morphic/elements/elements.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/heap/roots.h"
#include "morphic/testing/event_log.h"
#include "morphic/testing/printers.h"
#include "morphic/tests/heap/heap_fixture.h"
#include "tests/elements/list.h"

namespace morphic {
namespace {

using enum ElementsKind;

constexpr Value kOne = Value::Smi(1);
constexpr Value kHalf = Value::Double(0.5);
constexpr Value kTrue = Value::Boolean(true);
constexpr Value kHole = Value::Hole();
constexpr Value kOfWidth[] = {kOne, kHalf, kTrue};
constexpr uint32_t kFar = 1'000'000'000;
constexpr uint32_t kLong = 20'000;

class ElementsTest : public HeapFixture {
 protected:
  Elements& elements() { return list_->elements; }
  void Start(std::initializer_list<Value> values) {
    root_.set(Value(list_ = heap_.New<List>()));
    ASSERT_EQ(elements().Initialise(heap_, values), Error::kNone);
    log_.Clear();
  }
  Value Get(uint32_t index) { return elements().Find(index).value; }
  void Put(uint32_t index, Value value, Attributes attributes = Attributes::kNone) {
    ASSERT_EQ(elements().Put(heap_, index, {value, attributes}), Error::kNone);
  }
  void Splice(uint32_t start, uint32_t removed, std::initializer_list<Value> values) {
    ASSERT_EQ(elements().Splice(heap_, start, removed, values), Error::kNone);
  }
  void Push(Value value) { Put(elements().length(), value); }

  // Checks the kind, and that the observer has heard of this one move since the last check.
  void ExpectMove(ElementsKind from, ElementsKind to) {
    SCOPED_TRACE(std::string(NameOf(from)) + " to " + NameOf(to));
    EXPECT_STREQ(NameOf(elements().kind()), NameOf(to));
    const std::vector<ElementsKindChanged> events = log_.Of<ElementsKindChanged>();
    log_.Clear();
    ASSERT_EQ(events.size(), 1);
    EXPECT_TRUE(events[0].array == list_ && events[0].from == from && events[0].to == to);
  }

  // Runs steps on packed SMIs, and counts the elements that were copied to another place. A step
  // changes the ends only, so the data moves by more than one item only if all of it was copied.
  template <typename Step>
  size_t CopiesIn(uint32_t steps, Step step) {
    size_t copies = 0;
    for (uint32_t i = 0; i < steps; ++i) {
      const Word before = WordOf(elements().span<int32_t>().data());
      step(i);
      const Word after = WordOf(elements().span<int32_t>().data());
      if (after + sizeof(int32_t) - before > 2 * sizeof(int32_t)) {
        copies += elements().initialised_length();
      }
    }
    return copies;
  }

  List* list_ = heap_.New<List>();
  Persistent root_{heap_, Value(list_)};
  testing::EventLog log_{runtime_};
};

ElementsKind Kind(int width, bool is_holey) {
  return DenseKind(static_cast<ElementWidth>(width), is_holey);
}

TEST_F(ElementsTest, StoreThatDoesNotFitWidensAndKeepsValuesAndHoles) {
  for (bool is_holey : {false, true}) {
    for (auto [from, to] : {std::pair{0, 1}, {0, 2}, {1, 2}}) {
      Start({kOfWidth[from], is_holey ? kHole : kOne, kOne});
      Put(2, kOfWidth[to]);
      ExpectMove(Kind(from, is_holey), Kind(to, is_holey));
      EXPECT_EQ(Get(0).as_number(), kOfWidth[from].as_number());
      EXPECT_EQ(Get(1).is_hole(), is_holey);
    }
  }
}

TEST_F(ElementsTest, FillingTheLastHolePacksAgain) {
  for (int width = 0; width < 3; ++width) {
    Start({kOne, kOne, kOfWidth[width]});
    elements().Delete(heap_, 0);
    ExpectMove(Kind(width, false), Kind(width, true));
    elements().Delete(heap_, 1);
    EXPECT_TRUE(Elements::TryAdd(heap_, *list_, 0, kOne));
    Put(1, kOne);
    ExpectMove(Kind(width, true), Kind(width, false));
  }
}

TEST_F(ElementsTest, FarStoreMakesADictionaryAndTruncatingUndoesIt) {
  for (bool is_holey : {false, true}) {
    for (int width = 0; width < 3; ++width) {
      Start({is_holey ? kHole : kOne, kOfWidth[width]});
      Put(kFar, kTrue);
      ExpectMove(Kind(width, is_holey), kDictionary);
      elements().SetLength(heap_, 2);
      ExpectMove(kDictionary, Kind(width, is_holey));
      EXPECT_EQ(Get(1).bits(), kOfWidth[width].bits());
    }
  }
}

TEST_F(ElementsTest, AttributesKeepADictionaryUntilTheyGo) {
  Start({kOne, kOne});
  Put(0, kOne, Attributes::kReadOnly);
  Push(kOne);
  ExpectMove(kPackedSmi, kDictionary);
  EXPECT_EQ(elements().Find(0).attributes, Attributes::kReadOnly);
  Put(0, kOne);
  ExpectMove(kDictionary, kPackedSmi);
}

TEST_F(ElementsTest, DeletingNearlyAllMakesADictionary) {
  for (uint32_t i = 0; i < kLong; ++i) Push(kOne);
  elements().Delete(heap_, 0);
  log_.Clear();
  for (uint32_t i = 1; i < kLong - 1; ++i) elements().Delete(heap_, i);
  ExpectMove(kHoleySmi, kDictionary);
}

TEST_F(ElementsTest, FillingEverythingNarrows) {
  Start({kTrue, kHole, kTrue});
  ASSERT_EQ(elements().Fill(heap_, kHalf, 0, 3), Error::kNone);
  ExpectMove(kHoleyTagged, kPackedDouble);
  ASSERT_EQ(elements().Fill(heap_, kOne, 0, 3), Error::kNone);
  ExpectMove(kPackedDouble, kPackedSmi);
}

TEST_F(ElementsTest, EmptyingNarrows) {
  Start({kTrue});
  elements().SetLength(heap_, 0);
  ExpectMove(kPackedTagged, kPackedSmi);
}

TEST_F(ElementsTest, LowestIntegerAndMinusZeroNeedDoubles) {
  for (Value value : {Value::Smi(INT32_MIN), Value::Double(-0.0)}) {
    Start({Value::Double(1.0)});
    Push(value);
    ExpectMove(kPackedSmi, kPackedDouble);
    EXPECT_EQ(Get(1).bits(), Value::Double(value.as_number()).bits());
  }
}

TEST_F(ElementsTest, GivenALengthAndFilledInOrderItIsPackedThroughout) {
  elements().SetLength(heap_, kLong);
  EXPECT_LE(CopiesIn(kLong, [&](uint32_t i) { Put(i, kOne); }), 3 * kLong);
  EXPECT_TRUE(log_.Of<ElementsKindChanged>().empty());
}

TEST_F(ElementsTest, FilledBackwardsItTurnsDenseEarlyAndEndsPacked) {
  Put(kLong - 1, kOne);
  ExpectMove(kPackedSmi, kDictionary);
  uint32_t index = kLong - 1;
  while (elements().count() <= kLong / 64) Put(--index, kOne);
  ExpectMove(kDictionary, kHoleySmi);
  while (index != 0) Put(--index, kOne);
  ExpectMove(kHoleySmi, kPackedSmi);
}

TEST_F(ElementsTest, QueueOfAnyLengthIsAmortisedInBoundedMemory) {
  for (uint32_t length : {1, 5, 64, 1000, 4096}) {
    Start({});
    for (uint32_t i = 0; i < length; ++i) Push(Value::Smi(i));
    const size_t copies = CopiesIn(kLong, [&](uint32_t i) {
      Push(Value::Smi(length + i));
      ASSERT_EQ(Elements::TryShift(*list_).as_smi(), i);
    });
    EXPECT_LE(copies, 2 * kLong) << length;
    heap_.CollectFull();
    EXPECT_LE(heap_.stats().old_bytes, 32 * length + 4096);
  }
}

TEST_F(ElementsTest, UnshiftIsAmortised) {
  EXPECT_LE(CopiesIn(kLong, [&](uint32_t i) { Splice(0, 0, {Value::Smi(i)}); }), 4 * kLong);
  EXPECT_EQ(Get(0).as_smi(), kLong - 1);
}

TEST_F(ElementsTest, AlternatingEndsAreAmortised) {
  const auto grow = [&](uint32_t i) { Splice(i % 2 * elements().length(), 0, {kOne}); };
  EXPECT_LE(CopiesIn(kLong, grow), 6 * kLong);
  const auto backwards = [&](uint32_t) {
    Splice(0, 0, {kOne});
    Elements::TryPop(*list_);
  };
  EXPECT_LE(CopiesIn(kLong, backwards), 4 * kLong);
}

TEST_F(ElementsTest, ShorteningGivesMemoryBack) {
  for (uint32_t i = 0; i < kLong; ++i) Push(kHalf);
  const Word before = WordOf(elements().span<double>().data());
  elements().SetLength(heap_, 10);
  EXPECT_NE(WordOf(elements().span<double>().data()), before);
}

TEST_F(ElementsTest, SmallChangesToADictionaryDoNotRebuildIt) {
  for (uint32_t i = 1; i <= 1000; ++i) Put(i * 1000, kOne);
  heap_.CollectFull();
  log_.Clear();
  const size_t before = bytes_held();
  for (uint32_t i = 0; i < 100; ++i) {
    Splice(elements().length(), 0, {kOne, kHalf});
    Splice(i, 1, {kTrue});
    ASSERT_EQ(elements().Fill(heap_, kHalf, 500, 510), Error::kNone);
  }
  EXPECT_EQ(bytes_held(), before);
  EXPECT_TRUE(log_.events().empty());
}

TEST_F(ElementsTest, GoingToADictionaryAndBackInALoopIsAmortised) {
  constexpr uint32_t kRounds = 2000;
  for (uint32_t i = 0; i < kRounds; ++i) Push(kOne);
  for (uint32_t i = 0; i < kRounds; ++i) {
    Put(0, kOne, Attributes::kReadOnly);
    Put(0, kOne);
    Push(kOne);
  }
  EXPECT_LE(log_.Of<ElementsKindChanged>().size(), 100);

  for (uint32_t i = 0; i < kRounds; ++i) Put(i, kOne);
  EXPECT_EQ(elements().kind(), kPackedSmi);
}

TEST_F(ElementsTest, HighestIndexTakesConstantMemory) {
  LeaveRoom(4096);
  Put(4294967294, kOne);
  EXPECT_EQ(elements().length(), 4294967295);
  EXPECT_EQ(elements().LastIndexOf(kOne, 0, Elements::kMaxLength), 4294967294);
  Splice(0, 1, {});
  EXPECT_EQ(elements().IndexOf(kOne, 0, elements().length()), 4294967293);
}

TEST_F(ElementsTest, LengthPastTheLimitIsRefused) {
  EXPECT_EQ(elements().Put(heap_, Elements::kMaxLength, {kOne}), Error::kInvalidLength);
  elements().SetLength(heap_, Elements::kMaxLength);
  EXPECT_EQ(elements().Splice(heap_, 0, 0, {kOne}), Error::kInvalidLength);
  EXPECT_EQ(elements().count(), 0);
}

TEST_F(ElementsTest, HugeFillIsRefusedAtOnce) {
  LeaveRoom(1 << 20);
  Put(kFar, kOne);
  for (uint32_t begin : {0, 1}) {
    EXPECT_EQ(elements().Fill(heap_, kOne, begin, kFar + 1), Error::kOutOfMemory);
  }
  EXPECT_EQ(elements().count(), 1);
}

TEST_F(ElementsTest, SparseFillCollectsBeforeItRefuses) {
  LeavingNoTrace([&] {
    for (int i = 0; i < 20; ++i) heap_.Promote(Value(heap_.NewStore<char>(10'000)));
  });
  LeaveRoom(0);
  elements().SetLength(heap_, kFar);
  EXPECT_EQ(elements().Fill(heap_, kOne, kFar - 100, kFar), Error::kNone);
}

TEST_F(ElementsTest, DictionaryThatWasRefusedADenseStoreRecoversWhenItShrinks) {
  LeaveRoom(kLong * sizeof(Value) / 2);
  for (uint32_t i = 1; i < kLong / 50; ++i) Put(kLong - i, kTrue);
  ExpectMove(kPackedSmi, kDictionary);
  elements().SetLength(heap_, 10);
  ExpectMove(kDictionary, kPackedSmi);
}

TEST_F(ElementsTest, HitPathsDeclineACellWithoutElements) {
  Cell& box = *NewBox(1).as_cell();
  EXPECT_TRUE(Elements::TryGet(box, 0).is_hole());
  EXPECT_FALSE(Elements::TryOverwrite(heap_, box, 0, kOne));
  EXPECT_FALSE(Elements::TryAdd(heap_, box, 0, kOne));
  EXPECT_TRUE(Elements::TryPop(box).is_hole());
  EXPECT_TRUE(Elements::TryShift(box).is_hole());
}

TEST_F(ElementsTest, FillOfMoreThanAStoreCanHoldIsRefusedAtOnce) {
  elements().SetLength(heap_, Elements::kMaxLength);
  EXPECT_EQ(elements().Fill(heap_, kOne, 0, Elements::kMaxLength), Error::kOutOfMemory);
  EXPECT_EQ(elements().count(), 0U);
}

TEST_F(ElementsTest, ReverseMovesHolesTooAndDeclinesWhatIsNotAllStored) {
  for (const Value value : kOfWidth) {
    Start({value, kHole, kOne, Value::Smi(2)});
    ASSERT_TRUE(elements().TryReverse(heap_));
    EXPECT_EQ(Get(0).as_number(), 2);
    EXPECT_EQ(Get(2), kHole);
    EXPECT_EQ(Get(3), value);
    elements().SetLength(heap_, 5);
    EXPECT_FALSE(elements().TryReverse(heap_));
  }
}

TEST_F(ElementsTest, TryUnshiftNeedsSlackAtTheFrontAndAValueThatFits) {
  Start({kOne, Value::Smi(2)});
  EXPECT_FALSE(elements().TryUnshift(heap_, kOne));
  ASSERT_EQ(Elements::TryShift(*list_), kOne);
  EXPECT_FALSE(elements().TryUnshift(heap_, kHalf));
  EXPECT_TRUE(elements().TryUnshift(heap_, Value::Smi(3)));
  EXPECT_THAT(elements().span<int32_t>(), ::testing::ElementsAre(3, 2));
}

TEST_F(ElementsTest, SpanCoversTheInitialisedLength) {
  Start({kOne, Value::Smi(2), Value::Smi(4)});
  Elements::TryShift(*list_);
  elements().SetLength(heap_, 10);
  const absl::Span<const int32_t> span = elements().span<int32_t>();
  EXPECT_EQ(std::accumulate(span.begin(), span.end(), 0), 6);
}

TEST_F(ElementsTest, EditSmisWidensOnlyForTheLowestInteger) {
  Start({kOne, kOne});
  ASSERT_EQ(elements().EditSmis(heap_, [](auto items) { items[0] = 7; }), Error::kNone);
  ASSERT_EQ(elements().EditSmis(heap_, [](auto items) { items[1] = INT32_MIN; }), Error::kNone);
  ExpectMove(kPackedSmi, kPackedDouble);
  EXPECT_EQ(Get(0).as_number(), 7);
  EXPECT_EQ(Get(1).as_number(), INT32_MIN);
}

TEST_F(ElementsTest, EditSmisChangesNothingIfItCouldNotWiden) {
  for (uint32_t i = 0; i < kLong; ++i) Push(kOne);
  runtime_.memory().set_limit(0);
  EXPECT_EQ(elements().EditSmis(heap_, [](auto items) { items[1] = INT32_MIN; }),
            Error::kOutOfMemory);
  EXPECT_THAT(elements().span<int32_t>(),
              ::testing::AllOf(::testing::SizeIs(kLong), ::testing::Each(1)));
}

TEST_F(ElementsTest, EditDoublesCannotForgeAHoleOrAPointer) {
  Start({kHalf, kHalf});
  elements().EditDoubles([](absl::Span<double> items) {
    items[0] = std::bit_cast<double>(kHole.bits() - Value::kDoubleOffset);
    items[1] = std::bit_cast<double>(Word{0x1000} - Value::kDoubleOffset);
  });
  for (uint32_t i : {0, 1}) EXPECT_EQ(Get(i).bits(), Value::Double(std::nan("")).bits());
}

}  // namespace
}  // namespace morphic
