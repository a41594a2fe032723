#include "morphic/objects/string.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/heap/roots.h"
#include "morphic/objects/vm.h"
#include "morphic/testing/printers.h"
#include "morphic/tests/heap/heap_fixture.h"

namespace morphic {
namespace {

// Long enough that a concatenation with it is a rope.
constexpr std::string_view kLong = "abcdefghijklmnopqrstuvwxyz";

class StringTest : public ::testing::Test {
 protected:
  explicit StringTest(const VmOptions& options = {}) : vm_(*Vm::Create(options)) {}
  void TearDown() override { EXPECT_EQ(heap_.Validate(), absl::OkStatus()); }

  String& New(std::string_view utf8) { return *String::FromUtf8(heap_, utf8).value(); }
  String& New(std::u16string_view units) { return *String::FromUtf16(heap_, units).value(); }
  String& Concat(String& a, String& b) { return *String::Concat(heap_, a, b).value(); }
  String& Flat(String& string) {
    EXPECT_EQ(string.Flatten(heap_), Error::kNone);
    return string;
  }
  std::u16string UnitsOf(String& string) {
    Flat(string);
    std::u16string units;
    for (uint32_t i = 0; i < string.length(); ++i) units += string.At(i);
    return units;
  }

  std::unique_ptr<Vm> vm_;
  Heap& heap_ = vm_->heap();
};

TEST_F(StringTest, Utf8ConvertsBothWaysAtEachBoundary) {
  const struct {
    std::string_view text;
    std::u16string_view units;
  } cases[] = {{"", u""},
               {{"a\0\x7f", 3}, {u"a\0\x7f", 3}},
               {"\xc2\x80z\xc3\xbf", u"\x80z\xff"},
               {"\xdf\xbf\xe0\xa0\x80", u"\x7ff\x800"},
               {"\xed\x9f\xbf\xee\x80\x80", u"\xd7ff\xe000"},
               {"\xef\xbb\xbf\xef\xbf\xbf", u"\xfeff\xffff"},
               {"\xf0\x90\x80\x80z\xf4\x8f\xbf\xbf", u"\U00010000z\U0010ffff"}};
  for (const auto& [text, units] : cases) {
    EXPECT_TRUE(UnitsOf(New(text)) == units) << text;
    EXPECT_EQ(New(units).ToUtf8(), text);
  }
}

TEST_F(StringTest, ShortStringsAgreeHoweverTheyWereMade) {
  const std::u16string units(u"a\xff\0defgh\x80jklmno\0qr", 18);
  for (uint32_t length = 0; length <= units.size(); ++length) {
    String& whole = New(units.substr(0, length));
    for (uint32_t cut = 0; cut <= length; ++cut) {
      String& head = *whole.Substring(heap_, 0, cut).value();
      String& tail = *whole.Substring(heap_, cut, length).value();
      ASSERT_TRUE(UnitsOf(tail) == units.substr(cut, length - cut));
      for (String* joined :
           {&Concat(head, tail), String::Concat(heap_, {Value(&head), Value(&tail)}).value()}) {
        EXPECT_TRUE(Flat(*joined).Equals(whole)) << cut << " of " << length;
        EXPECT_EQ(joined->hash(), whole.hash());
      }
      EXPECT_EQ(head.Equals(whole), cut == length);
      EXPECT_EQ(head.Compare(whole) < 0, cut < length);
      EXPECT_EQ(tail.Compare(whole) < 0, UnitsOf(tail) < UnitsOf(whole));
    }
  }
}

TEST_F(StringTest, MalformedUtf8IsRefused) {
  for (std::string_view text :
       {"\x80", "z\xc3", "\xe2\x82", "\xf0\x9f\x98", "\xc3z", "\xc0\x80", "\xe0\x9f\xbf",
        "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "\xf8\x88\x80\x80\x80", "\xff", "\xed\xa0\x80",
        "\xed\xbf\xbf", "\xed\xa0\xbd\xed\xb8\x80"}) {
    EXPECT_EQ(String::FromUtf8(heap_, text).error(), Error::kInvalidUtf8)
        << ::testing::PrintToString(text);
  }
}

TEST_F(StringTest, LoneSurrogatesBecomeReplacementCharacters) {
  EXPECT_EQ(New(u"\xd800z\xdc00").ToUtf8(), "\ufffdz\ufffd");
  EXPECT_EQ(New(u"\xdc00\xd800").ToUtf8(), "\ufffd\ufffd");
  EXPECT_EQ(New(u"\xd800\xd800\xdc00").ToUtf8(), "\ufffd\U00010000");
}

TEST_F(StringTest, SurrogatesPairAcrossAConcatenation) {
  EXPECT_EQ(Concat(New(u"\xd83d"), New(u"\xde00")).ToUtf8(), "\U0001f600");
}

TEST_F(StringTest, WhatFitsLatin1IsNarrowHoweverItWasMade) {
  const String& latin1 = *String::FromLatin1(heap_, "\xe9").value();
  EXPECT_EQ(latin1.At(0), 0xe9);
  for (String* same :
       {&New("\u00e9"), &New(u"\u00e9"), New(u"\u20ac\u00e9").Substring(heap_, 1, 2).value()}) {
    EXPECT_FALSE(same->is_wide());
    EXPECT_TRUE(same->Equals(latin1));
    EXPECT_EQ(same->hash(), latin1.hash());
  }
}

TEST_F(StringTest, EqualBytesOfAnotherWidthAreNotEqual) {
  EXPECT_FALSE(New("aa").Equals(New(u"\x6161")));
}

TEST_F(StringTest, CompareOrdersByCodeUnits) {
  const std::u16string_view sorted[] = {u"",     u"a",     u"az",         u"a\x100",
                                        u"\xe9", u"\x100", u"\U00010000", u"\xffff"};
  for (std::u16string_view a : sorted) {
    for (std::u16string_view b : sorted) EXPECT_TRUE((New(a).Compare(New(b)) <=> 0) == (a <=> b));
  }
}

TEST_F(StringTest, RopeAMillionDeepEitherWayIsCollectedAndFlattened) {
  constexpr size_t kDepth = 1'000'000;
  for (bool appends : {true, false}) {
    String& piece = New("-");
    String* rope = &New(kLong);
    for (size_t i = 0; i < kDepth; ++i) {
      rope = appends ? &Concat(*rope, piece) : &Concat(piece, *rope);
    }
    heap_.CollectFull();
    std::string expected(kDepth, '-');
    expected.insert(appends ? 0 : kDepth, kLong);
    EXPECT_TRUE(Flat(*rope).latin1() == expected);
  }
}

TEST_F(StringTest, ReadingBetweenPiecesAtEitherEndCopiesLinearly) {
  for (const int prepends_in_four : {0, 1, 4}) {
    String* string = &New(kLong);
    size_t copied = 0;
    for (int i = 0; i < 20'000; ++i) {
      const bool prepends = i % 4 < prepends_in_four;
      const Word in_place = WordOf(string->latin1().data()) - (prepends ? 2 : 0);
      string = &Flat(prepends ? Concat(New("xy"), *string) : Concat(*string, New("xy")));
      if (WordOf(string->latin1().data()) != in_place) copied += string->length();
    }
    EXPECT_LE(copied, 4 * string->length()) << prepends_in_four;
  }
}

TEST_F(StringTest, SubstringSharesUnitsUnlessItWouldWasteMostOfThem) {
  String& whole = New(std::string(10'000, '-'));
  String& most = *whole.Substring(heap_, 100, 9'000).value();
  EXPECT_EQ(WordOf(most.latin1().data()), WordOf(whole.latin1().data()) + 100);
  EXPECT_EQ(WordOf(most.Substring(heap_, 1, 5'000).value()->latin1().data()),
            WordOf(whole.latin1().data()) + 101);
  EXPECT_NE(WordOf(most.Substring(heap_, 0, 200).value()->latin1().data()),
            WordOf(most.latin1().data()));
}

TEST_F(StringTest, LongSubstringThatFitsLatin1IsNarrow) {
  EXPECT_FALSE(
      New(std::u16string(500, u'-') + u"\u20ac").Substring(heap_, 0, 500).value()->is_wide());
}

TEST_F(StringTest, StringsThatShareABufferKeepTheirOwnUnits) {
  String& stem = Flat(Concat(Flat(Concat(New(kLong), New("1"))), New("2")));
  String& first = Flat(Concat(stem, New("A")));
  String& second = Flat(Concat(stem, New("B")));
  ASSERT_EQ(WordOf(first.latin1().data()), WordOf(stem.latin1().data()));
  EXPECT_EQ(stem.latin1().substr(kLong.size()), "12");
  EXPECT_EQ(first.latin1().substr(kLong.size()), "12A");
  EXPECT_EQ(second.latin1().substr(kLong.size()), "12B");
}

TEST_F(StringTest, ViewAloneKeepsItsUnitsAlive) {
  std::string_view view;
  LeavingNoTrace([&] { view = Flat(Concat(New(kLong), New(std::string(5000, '-')))).latin1(); });
  heap_.CollectFull();
  EXPECT_EQ(view.substr(0, kLong.size()), kLong);
}

TEST_F(StringTest, LengthLimitIsExact) {
  String* string = &New("x");
  while (string->length() < String::kMaxLength)
    string = &Concat(Concat(*string, *string), New("x"));
  EXPECT_EQ(string->length(), String::kMaxLength);
  EXPECT_EQ(String::Concat(heap_, *string, New("x")).error(), Error::kStringTooLong);
}

TEST_F(StringTest, RopeThatCannotBeFlattenedIsLeftAsItWas) {
  String* rope = &New(kLong);
  for (int i = 0; i < 10; ++i) rope = &Concat(*rope, *rope);
  vm_->runtime().memory().set_limit(0);
  EXPECT_EQ(vm_->Intern(*rope).error(), Error::kOutOfMemory);
  vm_->runtime().memory().set_limit(SIZE_MAX);
  EXPECT_TRUE(Flat(*rope).latin1().ends_with(kLong));
}

TEST_F(StringTest, EqualStringsInternToOneKey) {
  const Key key = vm_->Intern(std::string(kLong) + "\u20ac").value();
  EXPECT_EQ(vm_->Intern(Concat(New(kLong), New(u"\u20ac"))).value(), key);
  EXPECT_NE(vm_->Intern(kLong).value(), key);
  EXPECT_TRUE(key.AsPointer<String>()->is_interned());
}

TEST_F(StringTest, InternedStringsDieUnlessTheyAreUsed) {
  const Persistent kept(heap_, Value(vm_->Intern("kept").value().AsPointer<String>()));
  const size_t before = vm_->interned_count();
  LeavingNoTrace([&] {
    for (int i = 0; i < 1000; ++i) ASSERT_TRUE(vm_->Intern("name" + std::to_string(i)).ok());
  });
  heap_.CollectMinor();
  heap_.CollectFull();
  EXPECT_LE(vm_->interned_count(), before + 10);
  EXPECT_EQ(vm_->Intern("kept").value().word(), kept.get().bits());
}

TEST_F(StringTest, CanonicalNumeralsAreIndices) {
  for (uint32_t index : {0U, 7U, 2147483648U, 4294967294U}) {
    const PropertyKey key = vm_->ToPropertyKey(New(std::to_string(index))).value();
    ASSERT_TRUE(key.is_index());
    EXPECT_EQ(key.index(), index);
  }
  EXPECT_EQ(vm_->ToPropertyKey(Concat(New("1"), New("2"))).value().index(), 12);
}

TEST_F(StringTest, OtherNumeralsAreNames) {
  for (std::string_view text :
       {"", "00", "01", "-0", "-1", "+1", " 1", "1 ", "1.0", "1e3", "4294967295", "9999999999"}) {
    EXPECT_FALSE(vm_->ToPropertyKey(New(text)).value().is_index()) << text;
  }
}

class StressedStringTest : public StringTest {
 protected:
  StressedStringTest() : StringTest({.heap = {.stress = true}}) {}
};

TEST_F(StressedStringTest, RandomOperationsAgreeWithStandardStrings) {
  const std::u16string_view pieces[] = {u"", u"a", u"\xe9z", u"0123456789abcdefgh", u"\x20ac"};
  std::mt19937 random(1);
  std::vector<Persistent> strings(4, Persistent(heap_, Value(&New(""))));
  std::vector<std::u16string> models(strings.size());
  for (int step = 0; step < 2000; ++step) {
    const size_t to = random() % strings.size();
    const size_t from = random() % 2 == 0 ? to : random() % strings.size();
    String& source = *As<String>(strings[from].get());
    const std::u16string_view piece = pieces[random() % 5 / (1 + step / 100 % 2)];
    const size_t operation = models[from].size() + models[to].size() > 3000 ? 0 : random() % 8;
    if (operation == 0) {
      const uint32_t begin = random() % (source.length() + 1);
      strings[to].set(Value(source.Substring(heap_, begin, source.length()).value()));
      models[to] = models[from].substr(begin);
    } else if (operation == 1) {
      strings[to].set(Value(&Concat(*As<String>(strings[to].get()), source)));
      models[to] += models[from];
    } else if (operation == 2) {
      strings[to].set(Value(&Concat(New(piece), source)));
      models[to] = std::u16string(piece) + models[from];
    } else if (operation == 3) {
      ASSERT_EQ(vm_->Intern(source).value(), vm_->Intern(New(models[from])).value());
    } else {
      strings[to].set(Value(&Concat(source, New(piece))));
      models[to] = models[from] + std::u16string(piece);
    }
    const size_t read = random() % strings.size();
    ASSERT_TRUE(UnitsOf(*As<String>(strings[read].get())) == models[read]) << "step " << step;
    ASSERT_EQ(heap_.Validate(), absl::OkStatus());
  }
}

}  // namespace
}  // namespace morphic
