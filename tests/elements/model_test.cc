// Random operations on elements, each checked against a std::map and followed by the validator.
// Boxes are reachable only through the elements, so a missing barrier shows.

#include <algorithm>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/elements/elements.h"
#include "morphic/heap/roots.h"
#include "morphic/testing/printers.h"
#include "morphic/tests/heap/heap_fixture.h"
#include "tests/elements/list.h"

namespace morphic {
namespace {

// A value, without regard to how a number is held, and with a box named by its serial number.
struct Entry {
  explicit Entry(Element element = {}) : attributes(element.attributes) {
    const Box* box = As<Box>(element.value);
    is_box = box != nullptr;
    value = is_box ? box->value : element.value;
    if (value.is_number()) value = Value::Double(value.as_number());
  }
  bool Matches(const Entry& other) const {
    return is_box == other.is_box &&
           (value == other.value || (value.is_number() && other.value.is_number() &&
                                     value.as_number() == other.value.as_number()));
  }
  friend bool operator==(const Entry&, const Entry&) = default;

  Value value;
  bool is_box;
  Attributes attributes;
};

struct Model {
  void Put(uint32_t index, Element element) {
    if (!element.value.is_hole()) entries[index] = Entry(element);
    length = std::max(length, index + 1);
  }
  void Erase(uint32_t begin, uint32_t end) {
    entries.erase(entries.lower_bound(begin), entries.lower_bound(end));
  }
  void Splice(uint32_t start, uint32_t removed, absl::Span<const Value> items) {
    const auto added = static_cast<uint32_t>(items.size());
    const std::vector<std::pair<uint32_t, Entry>> tail(entries.lower_bound(start + removed),
                                                       entries.end());
    Erase(start, length);
    length += added - removed;
    for (uint32_t i = 0; i < added; ++i) Put(start + i, {items[i]});
    for (const auto& [index, entry] : tail) {
      entries.emplace_hint(entries.end(), index + added - removed, entry);
    }
  }
  Entry At(uint32_t index) const { return entries.contains(index) ? entries.at(index) : Entry(); }

  std::map<uint32_t, Entry> entries;
  uint32_t length = 0;
};

enum class Mode : uint8_t { kPlain, kStress, kTightLimit };

class ElementsModelTest : public HeapFixture,
                          public ::testing::WithParamInterface<std::tuple<Mode, int>> {
 protected:
  ElementsModelTest() : HeapFixture({.stress = mode() == Mode::kStress}) {}

  static Mode mode() { return std::get<Mode>(GetParam()); }
  uint32_t Below(uint64_t bound) { return static_cast<uint32_t>(random_() % bound); }

  Value AnyValue() {
    const Value doubles[] = {Value::Double(0.5), Value::Double(-0.0), Value::Double(std::nan("")),
                             Value::Smi(INT32_MIN)};
    const uint32_t width = Below(widths_);
    if (width == 0) return Below(8) == 0 ? Value::Double(Below(4)) : Value::Smi(Below(50));
    if (width == 1) return doubles[Below(4)];
    Box* box = Below(4) != 0 ? heap_.New<Box>(Value::Smi(++serial_)) : nullptr;
    return box != nullptr ? Value(box) : Value::Null();
  }

  // Up to `last`, and most often near an end or near what is stored.
  uint32_t Position(const Elements& elements, uint32_t last) {
    const uint32_t choices[] = {Below(3), last - std::min(last, Below(3)),
                                Below(uint64_t{last} + 1), Below(elements.initialised_length() + 3),
                                elements.initialised_length()};
    return std::min(choices[Below(5)], last);
  }
  uint32_t Count(uint32_t most) { return std::min(most, Below(Below(12) == 0 ? 900 : 6)); }
  uint32_t Beyond(uint32_t length) {
    const uint32_t choices[] = {Below(4), Below(4), Below(60), Below(3000), Below(UINT32_MAX)};
    const uint64_t index = uint64_t{length} + choices[Below(may_be_sparse_ ? 5 : 3)];
    return static_cast<uint32_t>(std::min<uint64_t>(index, Elements::kMaxLength - 1));
  }

  // Rooted until the next call.
  absl::Span<const Value> AnyValues() {
    const bool has_holes = Below(4) == 0;
    const absl::Span<Value> values = items_.span().subspan(0, Count(items_.size()));
    for (Value& value : values) value = has_holes && Below(2) == 0 ? Value::Hole() : AnyValue();
    return values;
  }

  bool Succeeded(Error error) {
    if (error == Error::kOutOfMemory && mode() == Mode::kTightLimit) {
      ++refusals_;
    } else {
      EXPECT_EQ(error, Error::kNone);
    }
    return error == Error::kNone;
  }

  void Restart(int which) {
    LiftLimit();
    widths_ = 1 + Below(3);
    may_be_sparse_ = Below(2) == 0;
    lists_[which].set(Value(heap_.New<List>()));
    models_[which] = {};
    if (Below(4) == 0) return;
    const absl::Span<const Value> values = AnyValues();
    ASSERT_EQ(list(which).elements.Initialise(heap_, values), Error::kNone);
    models_[which].Splice(0, 0, values);
  }

  void Step(int which) {
    List& cell = list(which);
    Elements& elements = cell.elements;
    Model& model = models_[which];
    const uint32_t length = model.length;
    const uint32_t at = Position(elements, length);
    const uint32_t count = Below(20) == 0 ? length - at : Count(length - at);
    const uint32_t index = std::min(at, Elements::kMaxLength - 1);
    const Value value = AnyValue();

    switch (operation_ = Below(14)) {
      case 0:
      case 1: {
        const uint32_t place = operation_ == 0 ? index : Beyond(length);
        const bool is_special = may_be_sparse_ && Below(20) == 0;
        const Element element = {value, is_special ? Attributes::kHidden : Attributes::kNone};
        if (Succeeded(elements.Put(heap_, place, element))) model.Put(place, element);
        break;
      }
      case 2:
        for (uint32_t i = 0; i < std::min(count, 900U); ++i) elements.Delete(heap_, at + i);
        model.Erase(at, at + std::min(count, 900U));
        break;
      case 3:
        model.length = Below(2) == 0 ? at : Beyond(length);
        model.Erase(model.length, Elements::kMaxLength);
        elements.SetLength(heap_, model.length);
        break;
      case 4:
        Succeeded(elements.Reserve(heap_, Count(900), static_cast<ElementWidth>(Below(widths_))));
        break;
      case 5:
      case 6: {
        const absl::Span<const Value> items = AnyValues();
        const Error error = elements.Splice(heap_, at, count, items);
        if (uint64_t{length} - count + items.size() > Elements::kMaxLength) {
          EXPECT_EQ(error, Error::kInvalidLength);
        } else if (Succeeded(error)) {
          model.Splice(at, count, items);
        }
        break;
      }
      case 7: {
        const uint32_t end = at + std::min(count, 2000U);
        if (!Succeeded(elements.Fill(heap_, value, at, end))) break;
        for (uint32_t i = at; i < end; ++i) model.Put(i, {value});
        break;
      }
      case 8:
      case 9:
        Copy(which, at, count, operation_ == 8 ? which : 1 - which);
        break;
      case 10:
        if (Elements::TryOverwrite(heap_, cell, index, value)) {
          EXPECT_TRUE(model.entries.contains(index));
          model.Put(index, {value});
        } else if (Elements::TryAdd(heap_, cell, index, value)) {
          EXPECT_FALSE(model.entries.contains(index));
          model.Put(index, {value});
        }
        break;
      case 11:
      case 12:
        for (uint32_t left = 1 + Below(5); left != 0; --left) {
          const Value taken = operation_ == 11 ? Elements::TryPop(cell) : Elements::TryShift(cell);
          if (taken.is_hole()) break;
          const uint32_t place = operation_ == 11 ? model.length - 1 : 0;
          EXPECT_TRUE(Entry({taken}) == model.At(place));
          model.Splice(place, 1, {});
        }
        break;
      default:
        Search(which, model.entries.contains(index) ? elements.Find(index).value : value);
    }
  }

  void Copy(int which, uint32_t to, uint32_t count, int other) {
    Elements& elements = list(which).elements;
    const Elements& source = list(other).elements;
    if (elements.has_attributes() || source.has_attributes()) return;
    const uint32_t from = Position(source, source.length());
    count = std::min(count, source.length() - from);
    if (!Succeeded(elements.Copy(heap_, to, source, from, count))) return;
    const auto& entries = models_[other].entries;
    const std::vector<std::pair<uint32_t, Entry>> copied(entries.lower_bound(from),
                                                         entries.lower_bound(from + count));
    models_[which].Erase(to, to + count);
    for (const auto& [index, entry] : copied) models_[which].entries[index - from + to] = entry;
  }

  void Search(int which, Value value) {
    const Elements& elements = list(which).elements;
    const uint32_t end = Position(elements, elements.length());
    const uint32_t begin = Position(elements, end);
    std::optional<uint32_t> first;
    std::optional<uint32_t> last;
    for (const auto& [index, entry] : models_[which].entries) {
      if (index < begin || index >= end || !entry.Matches(Entry({value}))) continue;
      first = first.value_or(index);
      last = index;
    }
    EXPECT_EQ(elements.IndexOf(value, begin, end), first);
    EXPECT_EQ(elements.LastIndexOf(value, begin, end), last);
  }

  void Check(int which) {
    ASSERT_EQ(heap_.Validate(), absl::OkStatus());
    const Elements& elements = list(which).elements;
    const Model& model = models_[which];
    ASSERT_EQ(elements.length(), model.length);
    ASSERT_EQ(elements.count(), model.entries.size());
    bool has_attributes = false;
    for (const auto& [index, entry] : model.entries) {
      ASSERT_TRUE(Entry(elements.Find(index)) == entry) << "at " << index;
      has_attributes |= entry.attributes != Attributes::kNone;
    }
    ASSERT_EQ(elements.has_attributes(), has_attributes);
    size_t visited = 0;
    elements.ForEach([&](uint32_t, Element) { ++visited; });
    ASSERT_EQ(visited, model.entries.size());
  }

  List& list(int which) { return *As<List>(lists_[which].get()); }

  std::mt19937_64 random_{static_cast<uint64_t>(std::get<int>(GetParam()))};
  Persistent lists_[2] = {Persistent(heap_), Persistent(heap_)};
  Model models_[2];
  RootedVector<> items_{heap_};
  uint32_t widths_ = 1;
  bool may_be_sparse_ = false;
  int32_t serial_ = 0;
  uint32_t operation_ = 0;
  int refusals_ = 0;
};

TEST_P(ElementsModelTest, AgreesWithAMap) {
  for (int i = 0; i < (mode() == Mode::kStress ? 60 : 700); ++i) {
    ASSERT_EQ(items_.Append(Value()), Error::kNone);
  }
  std::bitset<7> kinds_seen;
  for (int step = 0; step < 2500; ++step) {
    if (step % 50 == 0) {
      for (int which : {0, 1}) Restart(which);
      heap_.CollectFull();
    }
    if (Below(4) == 0) heap_.CollectMinor();
    if (mode() == Mode::kTightLimit) {
      LeaveRoom(Below(20'000));
      if (Below(3) == 0) runtime_.memory().set_limit(0);
    }
    const int which = Below(4) == 0 ? 1 : 0;
    const ElementsKind before = list(which).elements.kind();
    const int refusals = refusals_;

    Step(which);

    Check(which);
    const ElementsKind after = list(which).elements.kind();
    EXPECT_TRUE(refusals_ == refusals || after == before);
    kinds_seen.set(static_cast<size_t>(after));
    ASSERT_FALSE(HasFailure()) << "step " << step << ": operation " << operation_ << " on "
                               << NameOf(before);
  }
  EXPECT_TRUE(kinds_seen.all());
  EXPECT_EQ(refusals_ != 0, mode() == Mode::kTightLimit);
}

INSTANTIATE_TEST_SUITE_P(Seeds, ElementsModelTest,
                         ::testing::Combine(::testing::Values(Mode::kPlain, Mode::kStress,
                                                              Mode::kTightLimit),
                                            ::testing::Range(0, 3)));

}  // namespace
}  // namespace morphic
