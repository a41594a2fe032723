// What the built-ins that work on strings share.

#ifndef MORPHIC_JS_BUILTINS_STRINGS_H_
#define MORPHIC_JS_BUILTINS_STRINGS_H_

#include <unicode/utf16.h>

#include <cstdint>
#include <string_view>

#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/realm.h"
#include "morphic/js/realm/string_builder.h"

namespace morphic::js {

// ToFlatString, with no call for a string that is flat already.
MORPHIC_ALWAYS_INLINE Result<String*> FlatText(Realm& realm, Value value) {
  auto* string = As<String>(value);
  if (MORPHIC_LIKELY(string != nullptr && string->is_flat())) return string;
  return ToFlatString(realm, value);
}

// RequireObjectCoercible.
inline Result<Value> CoercibleReceiver(Realm& realm, Arguments arguments) {
  if (MORPHIC_LIKELY(!arguments.receiver().is_nullish())) return arguments.receiver();
  return realm.ThrowTypeError("a method of strings was called on null or undefined");
}

// The receiver of a method of String.prototype, flat.
MORPHIC_ALWAYS_INLINE Result<String*> ThisText(Realm& realm, Arguments arguments) {
  return FlatText(realm, JS_TRY(CoercibleReceiver(realm, arguments)));
}

// ToIntegerOrInfinity, clamped to [0, length].
Result<uint32_t> ToPosition(Realm& realm, Value value, uint32_t length, uint32_t if_undefined);

// These need flat strings.

// The empty string and those of one unit are shared.
inline Result<Value> Substring(Realm& realm, String& string, uint32_t begin, uint32_t end) {
  if (begin >= end) return ValueOf(realm.names().empty);
  return AsValue(end - begin == 1 ? realm.UnitString(string.At(begin))
                                  : string.Substring(realm.heap(), begin, end));
}

// A lone surrogate stands for itself.
inline char32_t CodePointAt(const String& string, uint32_t index) {
  if (!string.is_wide()) return string.At(index);
  UChar32 point = 0;
  U16_NEXT(string.utf16(), index, string.length(), point);
  return point;
}

// Those of a Latin-1 string are a copy in the heap, which the view keeps alive.
Result<std::u16string_view> WideUnits(Heap& heap, const String& string);

inline void AppendFlat(StringBuilder& text, String& string) {
  if (string.length() == 1) {
    text.Append(string.At(0));
  } else if (string.length() != 0) {
    text.Append(string);
  }
}

inline void AppendCodePoint(StringBuilder& text, char32_t point) {
  if (point > 0xffff) text.Append(char16_t{U16_LEAD(point)});
  text.Append(static_cast<char16_t>(point > 0xffff ? U16_TRAIL(point) : point));
}

// Appends ToString of the value. A number needs no string of its own.
inline Error AppendText(Realm& realm, StringBuilder& text, Value value) {
  if (value.is_number()) {
    NumberBuffer buffer;
    text.Append(PrintNumber(value, buffer));
  } else {
    AppendFlat(text, *JS_TRY(FlatText(realm, value)));
  }
  return Error::kNone;
}

// Throws if any is given, since there is no Intl.
Error RefuseLocales(Realm& realm, Values locales_and_options);

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_STRINGS_H_
