// The methods of String.prototype that need Unicode's tables. ICU is asked only about text that is
// not ASCII, and the locale is always its root.

#include <unicode/ucol.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "morphic/js/builtins/method_tables.h"
#include "morphic/js/builtins/strings.h"
#include "morphic/runtime/scan.h"

namespace morphic::js {
namespace {

constexpr uint8_t kCaseBit = 'a' ^ 'A';

template <bool (*kTest)(uint8_t)>
bool AnyUnit(std::string_view units) {
  return Scan(units.data(), 0, units.size(), [](char unit) { return kTest(unit); }).has_value();
}

bool IsPastAscii(uint8_t unit) { return unit >= 0x80; }

Error CheckIcu(Realm& realm, UErrorCode status) {
  if (U_SUCCESS(status)) return Error::kNone;
  return realm.ThrowError(ErrorKind::kError, absl::StrCat("ICU failed: ", u_errorName(status)));
}

// ICU's convention: it returns the length that it needs, whatever the capacity.
using IcuTransform = absl::FunctionRef<int32_t(UChar* to, int32_t capacity, const UChar* from,
                                               int32_t length, UErrorCode* status)>;

Result<Value> Transform(Realm& realm, const String& string, IcuTransform transform) {
  const std::u16string_view from = JS_TRY(WideUnits(realm.heap(), string));
  for (auto capacity = static_cast<int32_t>(from.size());;) {
    auto* to = JS_TRY(Allocated(realm.heap().NewStore<char16_t>(capacity)))->items<char16_t>();
    UErrorCode status = U_ZERO_ERROR;
    const int32_t length = transform(to, capacity, from.data(), from.size(), &status);
    if (length > static_cast<int32_t>(String::kMaxLength)) return Error::kStringTooLong;
    if (status != U_BUFFER_OVERFLOW_ERROR) {
      JS_TRY(CheckIcu(realm, status));
      return AsValue(String::FromUtf16(realm.heap(), {to, to + length}));
    }
    capacity = length;
  }
}

enum class Case : uint8_t { kLower, kUpper };

// The letters of Latin-1 that have their other case in it, one bit away.
template <Case kCase>
bool ChangesTo(uint8_t unit) {
  const uint8_t capital = kCase == Case::kLower ? unit : unit ^ kCaseBit;
  return static_cast<uint8_t>(capital - 'A') <= 'Z' - 'A' ||
         (static_cast<uint8_t>(capital - 0xc0) <= 0xde - 0xc0 && capital != 0xd7);
}

// Micro, sharp s, and y with a diaeresis.
bool HasCapitalElsewhere(uint8_t unit) { return (unit == 0xb5) | (unit == 0xdf) | (unit == 0xff); }

template <Case kCase>
Result<Value> ToCase(Realm& realm, Arguments arguments) {
  const String& string = *JS_TRY(ThisText(realm, arguments));
  if (string.is_wide() || (kCase == Case::kUpper && AnyUnit<IsPastAscii>(string.latin1()) &&
                           AnyUnit<HasCapitalElsewhere>(string.latin1()))) {
    return Transform(
        realm, string,
        [](UChar* to, int32_t capacity, const UChar* from, int32_t length, UErrorCode* status) {
          return (kCase == Case::kLower ? u_strToLower : u_strToUpper)(to, capacity, from, length,
                                                                       "", status);
        });
  }
  if (!AnyUnit<ChangesTo<kCase>>(string.latin1())) return Value(&string);
  return AsValue(String::WriteLatin1(realm.heap(), string.length(), [&](char* to) {
    std::ranges::transform(string.latin1(), to, [](uint8_t unit) {
      return static_cast<char>(ChangesTo<kCase>(unit) ? unit ^ kCaseBit : unit);
    });
  }));
}

template <Case kCase>
Result<Value> ToLocaleCase(Realm& realm, Arguments arguments) {
  JS_TRY(RefuseLocales(realm, arguments.From(0)));
  return ToCase<kCase>(realm, arguments);
}

Result<Value> Normalize(Realm& realm, Arguments arguments) {
  const String& string = *JS_TRY(ThisText(realm, arguments));
  const std::string form =
      arguments[0].is_undefined() ? "NFC" : JS_TRY(ToString(realm, arguments[0]))->ToUtf8();
  const auto instance = form == "NFC"    ? unorm2_getNFCInstance
                        : form == "NFD"  ? unorm2_getNFDInstance
                        : form == "NFKC" ? unorm2_getNFKCInstance
                        : form == "NFKD" ? unorm2_getNFKDInstance
                                         : nullptr;
  if (instance == nullptr) return realm.ThrowRangeError("the form must be NFC, NFD, NFKC or NFKD");
  if (!string.is_wide() && (form == "NFC" || !AnyUnit<IsPastAscii>(string.latin1())))
    return Value(&string);
  UErrorCode check = U_ZERO_ERROR;
  if (string.is_wide() &&
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length is given.
      unorm2_isNormalized(instance(&check), string.utf16().data(), string.length(), &check)) {
    return Value(&string);
  }
  return Transform(
      realm, string,
      [&](UChar* to, int32_t capacity, const UChar* from, int32_t length, UErrorCode* status) {
        return unorm2_normalize(instance(status), from, length, to, capacity, status);
      });
}

// Where the root collation puts each unit, with both cases of a letter in one place. 0 for those
// that it ignores, and for all past ASCII.
constexpr std::array<uint8_t, 256> kAsciiRanks = [] {
  constexpr std::string_view kOrder =
      "\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";
  std::array<uint8_t, 256> ranks = {};
  uint8_t rank = 0;
  for (const char unit : kOrder) ranks[unit] = ++rank;
  for (char letter = 'a'; letter <= 'z'; ++letter) ranks[letter - 'a' + 'A'] = ranks[letter];
  return ranks;
}();

// Nothing if a unit without a rank comes before the answer is known. Latin-1 has no combining
// marks, so a later unit cannot change the rank of an earlier one.
std::optional<int> CollateAscii(std::string_view a, std::string_view b) {
  int by_case = 0;
  for (size_t i = std::ranges::mismatch(a, b).in1 - a.begin(); i < std::max(a.size(), b.size());
       ++i) {
    const int first = i < a.size() ? kAsciiRanks[static_cast<uint8_t>(a[i])] : -1;
    const int second = i < b.size() ? kAsciiRanks[static_cast<uint8_t>(b[i])] : -1;
    if (first == 0 || second == 0) return std::nullopt;
    if (first != second) return first < second ? -1 : 1;
    if (by_case == 0 && a[i] != b[i]) by_case = a[i] > b[i] ? -1 : 1;  // Lower case comes first.
  }
  return by_case;
}

// It never changes once it is made, so all threads can share it.
struct RootCollator {
  RootCollator() : collator(ucol_open("", &status)) {
    ucol_setAttribute(collator, UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
  }

  UErrorCode status = U_ZERO_ERROR;
  UCollator* collator;
};

Result<Value> LocaleCompare(Realm& realm, Arguments arguments) {
  const String& a = *JS_TRY(ThisText(realm, arguments));
  const String& b = *JS_TRY(FlatText(realm, arguments[0]));
  JS_TRY(RefuseLocales(realm, arguments.From(1)));
  if (!a.is_wide() && !b.is_wide()) {
    if (const auto order = CollateAscii(a.latin1(), b.latin1())) return Value::Smi(*order);
  }
  static const RootCollator root;
  JS_TRY(CheckIcu(realm, root.status));
  const std::u16string_view first = JS_TRY(WideUnits(realm.heap(), a));
  const std::u16string_view second = JS_TRY(WideUnits(realm.heap(), b));
  return Value::Smi(
      ucol_strcoll(root.collator, first.data(), first.size(), second.data(), second.size()));
}

// The length if there is none.
uint32_t NextLoneSurrogate(const String& string, uint32_t from) {
  if (!string.is_wide()) return string.length();
  const auto is_surrogate = [](char16_t unit) { return unit >> 11 == 0xd800 >> 11; };
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the range is given.
  while (const auto index = Scan(string.utf16().data(), from, string.length(), is_surrogate)) {
    // Pairs often come together, and then a batch is not worth testing.
    for (from = *index; from < string.length() && CodePointAt(string, from) > 0xffff;) from += 2;
    if (from == *index) return from;
  }
  return string.length();
}

Result<Value> IsWellFormed(Realm& realm, Arguments arguments) {
  const String& string = *JS_TRY(ThisText(realm, arguments));
  return Value::Boolean(NextLoneSurrogate(string, 0) == string.length());
}

Result<Value> ToWellFormed(Realm& realm, Arguments arguments) {
  String& string = *JS_TRY(ThisText(realm, arguments));
  StringBuilder text(realm.heap());
  uint32_t done = 0;
  for (uint32_t lone = 0; (lone = NextLoneSurrogate(string, done)) != string.length();
       done = lone + 1) {
    text.Append(string, done, lone);
    text.Append(u'\ufffd');
  }
  if (done == 0) return Value(&string);
  text.Append(string, done, string.length());
  return AsValue(text.Finish());
}

constexpr Method kStringUnicodeMethods[] = {
    {"isWellFormed", 0, IsWellFormed},
    {"localeCompare", 1, LocaleCompare},
    {"normalize", 0, Normalize},
    {"toLocaleLowerCase", 0, ToLocaleCase<Case::kLower>},
    {"toLocaleUpperCase", 0, ToLocaleCase<Case::kUpper>},
    {"toLowerCase", 0, ToCase<Case::kLower>},
    {"toUpperCase", 0, ToCase<Case::kUpper>},
    {"toWellFormed", 0, ToWellFormed},
};

}  // namespace

Result<std::u16string_view> WideUnits(Heap& heap, const String& string) {
  if (string.is_wide()) return string.utf16();
  auto* units = JS_TRY(Allocated(heap.NewStore<char16_t>(string.length())))->items<char16_t>();
  std::ranges::transform(string.latin1(), units, [](uint8_t unit) { return unit; });
  return std::u16string_view(units, string.length());
}

Error RefuseLocales(Realm& realm, Values locales_and_options) {
  if (std::ranges::all_of(locales_and_options, &Value::is_undefined)) return Error::kNone;
  return realm.ThrowUnsupported("locales and their options");
}

absl::Span<const Method> StringUnicodeMethods() { return kStringUnicodeMethods; }

}  // namespace morphic::js
