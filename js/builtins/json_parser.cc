// Data repeats its shapes, so each value is parsed with a model: the value in the same place of the
// array's previous element. An object whose keys are its model's takes that map, and no key of it
// is hashed or looked up.

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/strings/ascii.h"
#include "morphic/js/builtins/json.h"
#include "morphic/js/builtins/short_list.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/string_builder.h"

namespace morphic::js {
namespace {

template <typename Unit>
class Parser {
 public:
  using Text = std::basic_string_view<Unit>;

  Parser(Realm& realm, Text text, bool keeps_records)
      : realm_(realm),
        begin_(text.data()),
        next_(begin_),
        end_(begin_ + text.size()),
        keeps_records_(keeps_records) {}

  // Gives the value, or its record.
  Result<Value> ParseAll() {
    const Value result =
        JS_TRY(keeps_records_ ? AsValue(ParseRecord(Value())) : ParseValue(Value()));
    SkipSpace();
    if (next_ != end_) return Unexpected();
    return result;
  }

 private:
  // 0 at the end, which no rule accepts.
  char16_t Peek() const { return next_ != end_ ? CodeOf(*next_) : 0; }
  uint32_t offset() const { return static_cast<uint32_t>(next_ - begin_); }

  bool Take(char unit) {
    if (Peek() != static_cast<unsigned char>(unit)) return false;
    ++next_;
    return true;
  }
  void SkipSpace() {
    if (MORPHIC_LIKELY(Peek() > ' ')) return;
    const auto is_space = [](Unit u) { return u == ' ' || u == '\n' || u == '\r' || u == '\t'; };
    next_ = std::find_if_not(next_, end_, is_space);
  }
  MORPHIC_ALWAYS_INLINE bool TakeToken(char unit) {
    SkipSpace();
    return Take(unit);
  }
  MORPHIC_ALWAYS_INLINE Error Expect(char unit) {
    return MORPHIC_LIKELY(TakeToken(unit)) ? Error::kNone : Unexpected();
  }

  MORPHIC_NOINLINE Error Unexpected() {
    if (next_ == end_) return realm_.ThrowError(ErrorKind::kSyntaxError, "unexpected end of JSON");
    const bool is_visible = Peek() > ' ' && Peek() <= '~';
    const std::string what = is_visible
                                 ? std::string{'\'', static_cast<char>(Peek()), '\''}
                                 : absl::StrCat("U+", absl::AsciiStrToUpper(absl::StrCat(absl::Hex(
                                                          uint16_t{Peek()}, absl::kZeroPad4))));
    return realm_.ThrowError(ErrorKind::kSyntaxError,
                             absl::StrCat("unexpected ", what, " in JSON at position ", offset()));
  }

  Result<Value> ParseValue(Value model) {
    SkipSpace();
    switch (Peek()) {
      case '{':
        return ParseObject(As<Object>(model));
      case '[':
        return ParseArray(As<Array>(model));
      case '"':
        ++next_;
        return AsValue(ParseString());
      case 't':
        return ParseWord("true", Value::Boolean(true));
      case 'f':
        return ParseWord("false", Value::Boolean(false));
      case 'n':
        return ParseWord("null", Value::Null());
      default:
        return ParseNumber();
    }
  }

  Result<JsonRecord*> ParseRecord(Value model) {
    SkipSpace();
    const uint32_t begin = offset();
    Object* members = nullptr;
    if (Peek() == '[') members = JS_TRY(realm_.NewArray());
    if (Peek() == '{') members = JS_TRY(realm_.NewObject());
    Object* const outer = std::exchange(records_, members);
    const Value value = JS_TRY(ParseValue(model));
    records_ = outer;
    return Allocated(realm_.heap().template New<JsonRecord>(value, members, begin, offset()));
  }

  MORPHIC_ALWAYS_INLINE Result<Value> ParseMember(PropertyKey key, Value model) {
    if (MORPHIC_LIKELY(!keeps_records_)) return ParseValue(model);
    const JsonRecord* record = JS_TRY(ParseRecord(model));
    JS_TRY(realm_.Define(*records_, key, Value(record)));
    return record->value;
  }

  Result<Value> ParseWord(std::string_view word, Value value) {
    for (const char letter : word) {
      if (!Take(letter)) return Unexpected();
    }
    return value;
  }

  bool IsAtDigit() const { return Peek() >= '0' && Peek() <= '9'; }
  Error SkipDigits() {
    if (!IsAtDigit()) return Unexpected();
    while (IsAtDigit()) ++next_;
    return Error::kNone;
  }

  Result<Value> ParseNumber() {
    constexpr ptrdiff_t kMaxExactDigits = 15;
    const Unit* const start = next_;
    const bool is_negative = Take('-');
    if (!IsAtDigit()) return Unexpected();
    uint64_t digits = 0;
    uint64_t scale = 1;
    if (!Take('0')) {
      while (IsAtDigit()) digits = 10 * digits + (*next_++ - '0');
    }
    if (Take('.')) {
      if (!IsAtDigit()) return Unexpected();
      for (; IsAtDigit(); scale *= 10) digits = 10 * digits + (*next_++ - '0');
    }
    if (Take('e') || Take('E')) {
      if (!Take('+')) Take('-');
      JS_TRY(SkipDigits());
      return ToNumberFrom(start);
    }
    if (next_ - start > kMaxExactDigits) return ToNumberFrom(start);
    // Both are exact as doubles, so their quotient is correctly rounded.
    const Value magnitude =
        scale == 1 ? Value::Integer(static_cast<int64_t>(digits))
                   : Value::Number(static_cast<double>(digits) / static_cast<double>(scale));
    return is_negative ? Negate(magnitude) : magnitude;
  }

  MORPHIC_NOINLINE Result<Value> ToNumberFrom(const Unit* start) {
    if constexpr (sizeof(Unit) == 1) {
      double number = 0;
      if (std::from_chars(start, next_, number).ec == std::errc()) return Value::Number(number);
    }
    return ToNumberValue(realm_, Value(JS_TRY(NewString({start, next_}))));
  }

  Result<String*> NewString(Text units) {
    if (units.size() == 1) return realm_.UnitString(CodeOf(units[0]));
    if constexpr (sizeof(Unit) == 1) {
      return String::FromLatin1(realm_.heap(), units);
    } else {
      return String::FromUtf16(realm_.heap(), units);
    }
  }

  Text TakePlainUnits() {
    const Unit* const start = std::exchange(next_, FindJsonEscape(next_, end_));
    return {start, next_};
  }

  // After the opening quote.
  Result<String*> ParseString() {
    const Text plain = TakePlainUnits();
    return MORPHIC_LIKELY(Take('"')) ? NewString(plain) : ParseEscapedString(plain);
  }

  MORPHIC_NOINLINE Result<String*> ParseEscapedString(Text start) {
    StringBuilder string(realm_.heap());
    string.Append(start);
    while (!Take('"')) {
      if (!Take('\\')) return Unexpected();
      string.Append(JS_TRY(ParseEscape()));
      string.Append(TakePlainUnits());
    }
    return string.Finish();
  }

  // Takes the next unit, and gives its position among the choices.
  Result<size_t> TakeOneOf(std::string_view choices) {
    const size_t found = Peek() <= '~' ? choices.find(static_cast<char>(Peek())) : choices.npos;
    if (found == choices.npos) return Unexpected();
    ++next_;
    return found;
  }

  Result<char16_t> ParseEscape() {
    if (!Take('u')) return CodeOf(kJsonEscapedUnits[JS_TRY(TakeOneOf(kJsonEscapeLetters))]);
    size_t code = 0;
    for (int i = 0; i < 4; ++i) {
      code = 16 * code + JS_TRY(TakeOneOf("0123456789abcdef0123456789ABCDEF")) % 16;
    }
    return static_cast<char16_t>(code);
  }

  MORPHIC_NOINLINE Result<Value> ParseArray(const Array* model) {
    JS_TRY(realm_.CheckNativeStack());
    ++next_;
    if (TakeToken(']')) return AsValue(realm_.NewArray());
    Value previous = model != nullptr ? Elements::TryGet(*model, 0) : Value();
    ShortList<Value> values;
    do {
      previous = JS_TRY(ParseMember(PropertyKey::Index(values.size()), previous));
      values.Add(previous);
    } while (!values.is_full() && TakeToken(','));
    Array& array = *JS_TRY(realm_.NewArray(values.span()));
    while (TakeToken(',')) {
      previous = JS_TRY(ParseMember(PropertyKey::Index(array.length()), previous));
      JS_TRY(array.Append(realm_.heap(), previous));
    }
    JS_TRY(Expect(']'));
    return Value(&array);
  }

  // `likely` is the model's property, if it has one here.
  MORPHIC_ALWAYS_INLINE Result<PropertyKey> ParseKey(std::optional<Property> likely = {}) {
    JS_TRY(Expect('"'));
    const Text plain = TakePlainUnits();
    const bool is_plain = Take('"');
    const auto is_spelt = [&](const String& name) {
      return !name.is_wide() &&
             std::ranges::equal(plain, name.latin1(), {}, CodeOf<Unit>, CodeOf<char>);
    };
    PropertyKey key;
    if (is_plain && likely && is_spelt(*likely->key.AsPointer<String>())) {
      key = likely->key;
    } else {
      String& name = *JS_TRY(is_plain ? NewString(plain) : ParseEscapedString(plain));
      key = JS_TRY(realm_.vm().ToPropertyKey(name));
    }
    JS_TRY(Expect(':'));
    return key;
  }

  MORPHIC_NOINLINE Result<Value> ParseObject(const Object* model) {
    JS_TRY(realm_.CheckNativeStack());
    ++next_;
    if (TakeToken('}')) return AsValue(realm_.NewObject());
    Vm& vm = realm_.vm();
    const bool has_model =
        model != nullptr && model->type() == Object::kType && !vm.maps().IsOwned(model->map());
    bool matches = has_model;
    ShortList<PropertyKey> keys;
    ShortList<Value> values;
    do {
      uint32_t cursor = keys.size();
      const auto likely = has_model ? vm.maps().Next(model->map(), cursor) : std::nullopt;
      const PropertyKey key = JS_TRY(ParseKey(likely));
      matches = matches && likely && key == likely->key;
      keys.Add(key);
      values.Add(JS_TRY(ParseMember(key, likely ? model->slot(likely->slot) : Value())));
    } while (!keys.is_full() && TakeToken(','));

    matches = matches && vm.maps().KeyCount(model->map()) == keys.size();
    Object& object = *JS_TRY(matches ? NewObjectLike(vm, *model, values.span())
                                     : NewObjectOf(keys.span(), values.span()));
    while (TakeToken(',')) {
      const PropertyKey key = JS_TRY(ParseKey());
      JS_TRY(realm_.Define(object, key, JS_TRY(ParseMember(key, Value()))));
    }
    JS_TRY(Expect('}'));
    return Value(&object);
  }

  Result<Object*> NewObjectOf(absl::Span<const PropertyKey> keys, Values values) {
    Object* object =
        JS_TRY(NewObjectWithRoom(realm_.vm(), realm_.intrinsics().object_prototype, keys.size()));
    for (size_t i = 0; i < keys.size(); ++i) JS_TRY(realm_.Define(*object, keys[i], values[i]));
    return object;
  }

  Realm& realm_;
  const Unit* const begin_;
  const Unit* next_;
  const Unit* const end_;
  const bool keeps_records_;
  Object* records_ = nullptr;  // Of the members of the innermost array or object.
};

Result<Value> ParseText(Realm& realm, String& text, bool keeps_records) {
  return text.is_wide() ? Parser<char16_t>(realm, text.utf16(), keeps_records).ParseAll()
                        : Parser<char>(realm, text.latin1(), keeps_records).ParseAll();
}

}  // namespace

Result<Value> ParseJson(Realm& realm, String& text) {
  return ParseText(realm, text, /*keeps_records=*/false);
}

Result<JsonRecord*> ParseJsonWithRecords(Realm& realm, String& text) {
  return As<JsonRecord>(JS_TRY(ParseText(realm, text, /*keeps_records=*/true)));
}

}  // namespace morphic::js
