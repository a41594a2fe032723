// The methods of String.prototype that look for one string in another.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "morphic/js/builtins/array_like.h"
#include "morphic/js/builtins/method_tables.h"
#include "morphic/js/builtins/strings.h"
#include "morphic/js/realm/operations.h"
#include "morphic/runtime/scan.h"

namespace morphic::js {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

// Looks for a pattern in a text. Both are flat, and it holds their bytes at the text's width.
class Finder {
 public:
  MORPHIC_ALWAYS_INLINE static Result<Finder> For(Heap& heap, const String& text,
                                                  const String& pattern) {
    Finder finder;
    if (text.is_wide()) {
      finder.text_ = BytesOf(text.utf16());
      finder.pattern_ = BytesOf(JS_TRY(WideUnits(heap, pattern)));
      finder.shift_ = 1;
    } else if (!pattern.is_wide()) {
      finder.text_ = text.latin1();
      finder.pattern_ = pattern.latin1();
    } else {
      finder.pattern_ = BytesOf(pattern.utf16());  // With no text, since it cannot be there.
    }
    return finder;
  }

  // The first match at or after `from`.
  size_t Next(size_t from) const {
    for (size_t at = from << shift_; at + pattern_.size() <= text_.size(); ++at) {
      at = NextBytes(at);
      if (at == kNotFound) break;
      if ((at & shift_) == 0) return at >> shift_;
    }
    return kNotFound;
  }

  // The last match at or before `from`.
  size_t Previous(size_t from) const {
    if (pattern_.size() > text_.size()) return kNotFound;
    if (pattern_.empty()) return from;
    // Of the first unit and the last, the low bytes vary most.
    const size_t last = pattern_.size() - 1 - shift_;
    const auto has_ends = [last, front = pattern_[0], back = pattern_[last]](const char& byte) {
      return (byte == front) & ((&byte)[last] == back);
    };
    uint32_t end = std::min(from << shift_, text_.size() - pattern_.size()) + 1;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the range is given.
    while (const auto at = Scan</*kBackwards=*/true>(text_.data(), 0, end, has_ends)) {
      if ((*at & shift_) == 0 && MatchesAt(*at >> shift_)) return *at >> shift_;
      end = *at;
    }
    return kNotFound;
  }

  bool MatchesAt(size_t index) const {
    return index << shift_ <= text_.size() && text_.substr(index << shift_).starts_with(pattern_);
  }

 private:
  // memchr on the first byte is quickest, unless that byte is common. After so many false starts
  // memmem takes over, which takes linear time but must first make a table.
  static constexpr int kMaxFalseStarts = 8;

  static std::string_view BytesOf(std::u16string_view units) {
    return {reinterpret_cast<const char*>(units.data()), 2 * units.size()};
  }

  size_t NextBytes(size_t at) const {
    if (pattern_.empty()) return at;
    for (int i = 0; i < kMaxFalseStarts; ++i, ++at) {
      at = text_.find(pattern_[0], at);
      if (at == kNotFound || pattern_.size() == 1 || text_.substr(at).starts_with(pattern_))
        return at;
    }
    const void* found =
        memmem(text_.data() + at, text_.size() - at, pattern_.data(), pattern_.size());
    return found != nullptr ? static_cast<const char*>(found) - text_.data() : kNotFound;
  }

  std::string_view text_;
  std::string_view pattern_;
  size_t shift_ = 0;  // From units to bytes. As a mask, it finds a match in the middle of a unit.
};

Value IndexValue(size_t index) {
  return Value::Smi(index == kNotFound ? -1 : static_cast<int32_t>(index));
}

Result<bool> IsRegExp(Realm& realm, Value value) {
  return As<Object>(value) != nullptr && ToBoolean(JS_TRY(realm.Get(value, &Symbols::match)));
}

Result<Value> IndexOfText(Realm& realm, Arguments arguments) {
  const String& text = *JS_TRY(ThisText(realm, arguments));
  const String& pattern = *JS_TRY(FlatText(realm, arguments[0]));
  const uint32_t from = JS_TRY(ToPosition(realm, arguments[1], text.length(), 0));
  return IndexValue(JS_TRY(Finder::For(realm.heap(), text, pattern)).Next(from));
}

Result<Value> LastIndexOfText(Realm& realm, Arguments arguments) {
  const String& text = *JS_TRY(ThisText(realm, arguments));
  const String& pattern = *JS_TRY(FlatText(realm, arguments[0]));
  const double position = arguments[1].is_undefined() ? NAN : JS_TRY(ToNumber(realm, arguments[1]));
  const double from = position < text.length() ? std::max(position, 0.0) : text.length();
  return IndexValue(
      JS_TRY(Finder::For(realm.heap(), text, pattern)).Previous(static_cast<size_t>(from)));
}

enum class Where : uint8_t { kAnywhere, kAtStart, kAtEnd };

template <Where kWhere>
Result<Value> Contains(Realm& realm, Arguments arguments) {
  const String& text = *JS_TRY(ThisText(realm, arguments));
  if (JS_TRY(IsRegExp(realm, arguments[0]))) {
    return realm.ThrowTypeError("the text to look for must not be a regular expression");
  }
  const String& pattern = *JS_TRY(FlatText(realm, arguments[0]));
  const uint32_t at = JS_TRY(
      ToPosition(realm, arguments[1], text.length(), kWhere == Where::kAtEnd ? text.length() : 0));
  const Finder finder = JS_TRY(Finder::For(realm.heap(), text, pattern));
  if (kWhere == Where::kAnywhere) return Value::Boolean(finder.Next(at) != kNotFound);
  if (kWhere == Where::kAtStart) return Value::Boolean(finder.MatchesAt(at));
  return Value::Boolean(at >= pattern.length() && finder.MatchesAt(at - pattern.length()));
}

// Lets a pattern that is an object do the work. The hole if it has no such method.
Result<Value> Delegate(Realm& realm, Arguments arguments, Key symbol, bool must_be_global = false) {
  const Value text = JS_TRY(CoercibleReceiver(realm, arguments));
  const Value pattern = arguments[0];
  if (As<Object>(pattern) == nullptr) return Value::Hole();
  if (must_be_global && JS_TRY(IsRegExp(realm, pattern))) {
    const Value flags = JS_TRY(realm.Get(pattern, JS_TRY(realm.vm().Intern("flags"))));
    if (flags.is_nullish() || JS_TRY(ToString(realm, flags))->ToUtf8().find('g') == kNotFound) {
      return realm.ThrowTypeError("the regular expression must have the flag g");
    }
  }
  const Value method = JS_TRY(GetMethod(realm, pattern, symbol));
  if (method.is_undefined()) return Value::Hole();
  const bool takes_two = symbol == realm.symbols().replace || symbol == realm.symbols().split;
  const Value passed[] = {text, arguments[1]};
  return realm.Call(method, pattern, Values(passed, takes_two ? 2 : 1));
}

template <Key Symbols::* kSymbol>
Result<Value> Match(Realm& realm, Arguments arguments) {
  const Value result =
      JS_TRY(Delegate(realm, arguments, realm.symbols().*kSymbol, kSymbol == &Symbols::match_all));
  if (!result.is_hole()) return result;
  JS_TRY(ThisText(realm, arguments));
  return realm.ThrowUnsupported("regular expressions");
}

// GetSubstitution, with no captures.
void AppendSubstitution(StringBuilder& result, String& replacement, String& text, uint32_t begin,
                        uint32_t end) {
  for (uint32_t i = 0; i < replacement.length(); ++i) {
    const char16_t unit = replacement.At(i);
    const char16_t code = unit == '$' && i + 1 < replacement.length() ? replacement.At(i + 1) : 0;
    if (code == '&') {
      result.Append(text, begin, end);
    } else if (code == '`') {
      result.Append(text, 0, begin);
    } else if (code == '\'') {
      result.Append(text, end, text.length());
    } else {
      result.Append(unit);
      if (code != '$') continue;
    }
    ++i;
  }
}

bool HasDollar(const String& string) {
  return (string.is_wide() ? string.utf16().find('$') : string.latin1().find('$')) != kNotFound;
}

template <bool kAll>
Result<Value> Replace(Realm& realm, Arguments arguments) {
  const Value delegated = JS_TRY(Delegate(realm, arguments, realm.symbols().replace, kAll));
  if (!delegated.is_hole()) return delegated;
  String& text = *JS_TRY(ThisText(realm, arguments));
  const String& pattern = *JS_TRY(FlatText(realm, arguments[0]));
  String* replacement =
      AsFunction(arguments[1]) != nullptr ? nullptr : JS_TRY(FlatText(realm, arguments[1]));
  const Finder finder = JS_TRY(Finder::For(realm.heap(), text, pattern));
  size_t at = finder.Next(0);
  if (at == kNotFound) return Value(&text);

  const bool is_literal = replacement != nullptr && !HasDollar(*replacement);
  StringBuilder result(realm.heap());
  uint32_t done = 0;
  for (; at != kNotFound; at = kAll ? finder.Next(std::max<size_t>(done, at + 1)) : kNotFound) {
    result.Append(text, done, at);
    done = at + pattern.length();
    if (is_literal) {
      AppendFlat(result, *replacement);
    } else if (replacement != nullptr) {
      AppendSubstitution(result, *replacement, text, at, done);
    } else {
      const Value answer = JS_TRY(
          realm.Call(arguments[1], Value(), {Value(&pattern), IndexValue(at), Value(&text)}));
      JS_TRY(AppendText(realm, result, answer));
    }
    JS_TRY(result.error());
  }
  String& head = *JS_TRY(result.Finish());
  String& tail = *As<String>(JS_TRY(Substring(realm, text, done, text.length())));
  return AsValue(String::Concat(realm.heap(), head, tail));
}

Result<Value> Split(Realm& realm, Arguments arguments) {
  const Value delegated = JS_TRY(Delegate(realm, arguments, realm.symbols().split));
  if (!delegated.is_hole()) return delegated;
  String& text = *JS_TRY(ThisText(realm, arguments));
  const uint32_t limit =
      arguments[1].is_undefined() ? UINT32_MAX : JS_TRY(ToInt32(realm, arguments[1]));
  const String& separator = *JS_TRY(FlatText(realm, arguments[0]));
  if (limit != 0 && arguments[0].is_undefined()) return AsValue(realm.NewArray({Value(&text)}));

  const ArrayBuilder result = JS_TRY(ArrayBuilder::Plain(realm, 0));
  if (separator.length() == 0) {
    const uint32_t count = std::min(limit, text.length());
    result.Reserve(count, ElementWidth::kTagged);
    for (uint32_t i = 0; i < count; ++i)
      JS_TRY(result.Put(i, Value(JS_TRY(realm.UnitString(text.At(i))))));
    return result.value();
  }
  const Finder finder = JS_TRY(Finder::For(realm.heap(), text, separator));
  for (uint32_t count = 0, begin = 0; count < limit && begin <= text.length(); ++count) {
    const uint32_t end = std::min<size_t>(finder.Next(begin), text.length());
    JS_TRY(result.Put(count, JS_TRY(Substring(realm, text, begin, end))));
    begin = end + separator.length();
  }
  return result.value();
}

constexpr Method kStringSearchMethods[] = {
    {"endsWith", 1, Contains<Where::kAtEnd>},
    {"includes", 1, Contains<Where::kAnywhere>},
    {"indexOf", 1, IndexOfText},
    {"lastIndexOf", 1, LastIndexOfText},
    {"match", 1, Match<&Symbols::match>},
    {"matchAll", 1, Match<&Symbols::match_all>},
    {"replace", 2, Replace<false>},
    {"replaceAll", 2, Replace<true>},
    {"search", 1, Match<&Symbols::search>},
    {"split", 2, Split},
    {"startsWith", 1, Contains<Where::kAtStart>},
};

}  // namespace

absl::Span<const Method> StringSearchMethods() { return kStringSearchMethods; }

}  // namespace morphic::js
