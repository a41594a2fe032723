// `sort` and `toSorted`. Both sort a packed list that no script can reach. The list keeps the
// values alive, so they can move through untraced memory with no barrier.

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "morphic/js/builtins/array_like.h"
#include "morphic/js/builtins/merge_sort.h"
#include "morphic/js/builtins/method_tables.h"
#include "morphic/js/builtins/strings.h"
#include "morphic/js/realm/conversions.h"

namespace morphic::js {
namespace {

// Sorts by the Items that `make` gives for an index and its element. Undefined goes last.
template <typename Make, typename Less>
Error SortItems(Heap& heap, Array& list, Make make, Less less) {
  using Item = decltype(make(0, Value()));
  const uint32_t length = list.length();
  Store* store = JS_TRY(Allocated(heap.NewStore<Item[2]>(length)));
  Item* const items = store->items<Item>();
  uint32_t count = 0;
  for (uint32_t i = 0; i < length; ++i) {
    const Value element = Elements::TryGet(list, i);
    if (!element.is_undefined()) items[count++] = make(i, element);
  }
  MergeSort<Item, Less>::Sort(items, count, items + length, less);
  for (uint32_t i = 0; i < length; ++i) {
    Elements::TryOverwrite(heap, list, i, i < count ? items[i].value() : Value());
  }
  return Error::kNone;
}

struct PlainItem {
  Value value() const { return element; }

  Value element;
};

Error SortByFunction(Realm& realm, Array& list, Value compare) {
  Error error = Error::kNone;
  const auto is_less = [&](Value a, Value b) -> Result<bool> {
    const Value order = JS_TRY(realm.Call(compare, Value(), {a, b}));
    return order.is_smi() ? order.as_smi() < 0 : JS_TRY(ToNumber(realm, order)) < 0;
  };
  JS_TRY(SortItems(
      realm.heap(), list, [](uint32_t /*index*/, Value element) { return PlainItem{element}; },
      [&](PlainItem a, PlainItem b) {
        if (MORPHIC_UNLIKELY(error != Error::kNone)) return false;
        const Result<bool> answer = is_less(a.element, b.element);
        if (MORPHIC_LIKELY(answer.ok())) return *answer;
        error = answer.error();
        return false;
      }));
  return error;
}

// An integer, as bits that compare as its text does:
//
//   | is not negative | the digits, with zeros added up to ten (34) | how many are its own (4) |
class DigitsItem {
 public:
  explicit DigitsItem(int32_t integer) {
    const uint64_t magnitude = std::abs(int64_t{integer});
    uint64_t digits = 1;
    for (size_t i = 1; i < kMaxDigits; ++i) digits += magnitude >= kPowersOfTen[i] ? 1 : 0;
    bits_ = (integer >= 0 ? kNotNegative : 0) |
            magnitude * kPowersOfTen[kMaxDigits - digits] << kCountBits | digits;
  }

  Value value() const {
    const uint64_t digits = bits_ % (1 << kCountBits);
    const auto magnitude = static_cast<int64_t>((bits_ % kNotNegative >> kCountBits) /
                                                kPowersOfTen[kMaxDigits - digits]);
    return Value::Integer(bits_ >= kNotNegative ? magnitude : -magnitude);
  }
  bool operator<(DigitsItem other) const { return bits_ < other.bits_; }

 private:
  static constexpr size_t kMaxDigits = 10;
  static constexpr int kCountBits = 4;
  static constexpr uint64_t kNotNegative = uint64_t{1} << 38;
  static constexpr uint64_t kPowersOfTen[kMaxDigits] = {
      1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000, 1'000'000'000};

  uint64_t bits_;
};

// It holds the first units of its text, so most comparisons touch no string.
class TextItem {
 public:
  TextItem(const String& text, Value element) : text_(&text), element_(element) {
    for (uint32_t i = 0; i < std::min<size_t>(text.length(), sizeof(prefix_)); ++i) {
      const uint64_t unit = std::min<char16_t>(text.At(i), 0xff);
      prefix_ |= unit << (56 - 8 * i);
      if (unit == 0xff) break;  // It stands for many units, so what follows cannot decide.
    }
  }

  Value value() const { return element_; }
  bool operator<(const TextItem& other) const {
    return prefix_ != other.prefix_ ? prefix_ < other.prefix_ : text_->Compare(*other.text_) < 0;
  }

 private:
  uint64_t prefix_ = 0;
  const String* text_;
  Value element_;
};

Error SortByText(Realm& realm, Array& list) {
  if (list.kind() == ElementsKind::kPackedSmi ||
      (list.kind() == ElementsKind::kPackedTagged &&
       std::ranges::all_of(list.elements().span<Value>(), &Value::is_smi))) {
    return SortItems(
        realm.heap(), list,
        [](uint32_t /*index*/, Value element) { return DigitsItem(element.as_smi()); },
        std::less<>());
  }
  // A value that is compared with no other is not converted.
  uint32_t defined = 0;
  for (uint32_t i = 0; i < list.length() && defined < 2; ++i) {
    defined += Elements::TryGet(list, i).is_undefined() ? 0 : 1;
  }
  if (defined < 2) return SortByFunction(realm, list, Value());

  Store& texts = *JS_TRY(Allocated(realm.heap().NewStore<Value>(list.length())));
  for (uint32_t i = 0; i < list.length(); ++i) {
    const Value text(JS_TRY(FlatText(realm, Elements::TryGet(list, i))));
    realm.heap().Write(texts, texts.items() + i, text);
  }
  return SortItems(
      realm.heap(), list,
      [&](uint32_t i, Value element) { return TextItem(*As<String>(texts.items()[i]), element); },
      std::less<>());
}

Error SortList(Realm& realm, Array& list, Value compare) {
  if (list.length() < 2) return Error::kNone;
  return compare.is_undefined() ? SortByText(realm, list) : SortByFunction(realm, list, compare);
}

Result<ArrayLike> BeginSort(Realm& realm, Arguments arguments) {
  if (!arguments[0].is_undefined()) JS_TRY(RequireFunction(realm, arguments[0]));
  return ArrayLike::Of(realm, arguments.receiver());
}

Result<Array*> ListPresentElements(Realm& realm, const ArrayLike& source) {
  const ArrayBuilder list = JS_TRY(ArrayBuilder::Plain(realm, 0));
  int64_t count = 0;
  if (source.full_array() != nullptr) {
    JS_TRY(list.Copy(0, source, 0, source.length(), Holes::kRead));
  } else if (Array* array = source.array()) {
    JS_TRY(ForEach(realm.vm(), *array,
                   [&](uint32_t /*index*/, Value element) { return list.Put(count++, element); }));
  } else {
    for (int64_t index = 0; index < source.length(); ++index) {
      const Value element = JS_TRY(source.GetIfPresent(index));
      if (!element.is_hole()) JS_TRY(list.Put(count++, element));
    }
  }
  return list.unseen_array();
}

Result<Value> Sort(Realm& realm, Arguments arguments) {
  const ArrayLike target = JS_TRY(BeginSort(realm, arguments));
  Array& list = *JS_TRY(ListPresentElements(realm, target));
  JS_TRY(SortList(realm, list, arguments[0]));

  if (Array* array = target.array(); array != nullptr && WritesPlainly(realm.vm(), *array)) {
    list.elements().SetLength(realm.heap(), array->length());
    JS_TRY(array->elements().Copy(realm.heap(), 0, list.elements(), 0, array->length()));
    return target.value();
  }
  for (int64_t index = 0; index < target.length(); ++index) {
    JS_TRY(
        target.Set(index, index < list.length() ? Elements::TryGet(list, index) : Value::Hole()));
  }
  return target.value();
}

Result<Value> ToSorted(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(BeginSort(realm, arguments));
  const ArrayBuilder result = JS_TRY(ArrayBuilder::Plain(realm, source.length()));
  JS_TRY(result.Copy(0, source, 0, source.length(), Holes::kRead));
  JS_TRY(SortList(realm, *result.unseen_array(), arguments[0]));
  return result.value();
}

constexpr Method kArraySortMethods[] = {{"sort", 1, Sort}, {"toSorted", 1, ToSorted}};

}  // namespace

absl::Span<const Method> ArraySortMethods() { return kArraySortMethods; }

}  // namespace morphic::js
