// The String constructor, the iterator of strings, and the methods that pick units or put strings
// together.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "morphic/js/builtins/array_like.h"
#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/method_tables.h"
#include "morphic/js/builtins/strings.h"
#include "morphic/js/builtins/symbol.h"
#include "morphic/js/realm/iteration.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/wrappers.h"
#include "morphic/objects/symbol.h"

namespace morphic::js {
namespace {

Result<Value> ConstructString(Realm& realm, Arguments arguments, Object* new_target) {
  if (As<Symbol>(arguments[0]) != nullptr && new_target == nullptr) {
    return AsValue(ToDescriptiveString(realm, arguments[0]));
  }
  const Value string = arguments.size() == 0 ? ValueOf(realm.names().empty)
                                             : Value(JS_TRY(ToString(realm, arguments[0])));
  if (new_target == nullptr) return string;
  Object* prototype = JS_TRY(PrototypeFor(realm, new_target, realm.intrinsics().string_prototype));
  return AsValue(NewWrapper(realm, string, prototype));
}

MORPHIC_NOINLINE Result<Value> FromCharCodes(Realm& realm, Arguments arguments) {
  StringBuilder text(realm.heap());
  for (Value code : arguments.From(0))
    text.Append(static_cast<char16_t>(JS_TRY(ToInt32(realm, code))));
  return AsValue(text.Finish());
}

Result<Value> FromCharCode(Realm& realm, Arguments arguments) {
  if (MORPHIC_LIKELY(arguments.size() == 1 && arguments[0].is_smi())) {
    return AsValue(realm.UnitString(static_cast<char16_t>(arguments[0].as_smi())));
  }
  return FromCharCodes(realm, arguments);
}

Result<Value> FromCodePoint(Realm& realm, Arguments arguments) {
  constexpr double kMaxCodePoint = 0x10ffff;
  StringBuilder text(realm.heap());
  for (Value argument : arguments.From(0)) {
    const double point = JS_TRY(ToNumber(realm, argument));
    if (!(point >= 0 && point <= kMaxCodePoint) || point != static_cast<char32_t>(point)) {
      return realm.ThrowRangeError("invalid code point: ", NumberToString(point));
    }
    AppendCodePoint(text, static_cast<char32_t>(point));
  }
  return AsValue(text.Finish());
}

Result<Value> Raw(Realm& realm, Arguments arguments) {
  Object* cooked = JS_TRY(ToObject(realm, arguments[0]));
  const ArrayLike pieces =
      JS_TRY(ArrayLike::Of(realm, JS_TRY(realm.Get(Value(cooked), &Names::raw))));
  StringBuilder text(realm.heap());
  for (int64_t i = 0; i < pieces.length(); ++i) {
    if (i != 0 && i < std::ssize(arguments)) JS_TRY(AppendText(realm, text, arguments[i]));
    JS_TRY(AppendText(realm, text, JS_TRY(pieces.Get(i))));
    JS_TRY(text.error());
  }
  return AsValue(text.Finish());
}

Result<Value> ThisStringValue(Realm& realm, Arguments arguments) {
  const Value string = Unwrap(arguments.receiver());
  if (As<String>(string) != nullptr) return string;
  return realm.ThrowTypeError(Show(realm, arguments.receiver()), " is not a string");
}

enum class Pick : uint8_t { kAt, kCharAt, kCharCodeAt, kCodePointAt };

template <Pick kPick>
MORPHIC_ALWAYS_INLINE Result<Value> PickInRange(Realm& realm, const String& string,
                                                uint32_t index) {
  if (kPick == Pick::kCharCodeAt) return Value::Smi(string.At(index));
  if (kPick == Pick::kCodePointAt) return Value::Integer(CodePointAt(string, index));
  return AsValue(realm.UnitString(string.At(index)));
}

template <Pick kPick>
MORPHIC_NOINLINE Result<Value> PickFromAny(Realm& realm, Arguments arguments) {
  const String& string = *JS_TRY(ThisText(realm, arguments));
  double index = JS_TRY(ToIntegerOrInfinity(realm, arguments[0]));
  if (kPick == Pick::kAt && index < 0) index += string.length();
  if (index >= 0 && index < string.length()) {
    return PickInRange<kPick>(realm, string, static_cast<uint32_t>(index));
  }
  if (kPick == Pick::kCharAt) return ValueOf(realm.names().empty);
  return kPick == Pick::kCharCodeAt ? Value::Double(NAN) : Value();
}

template <Pick kPick>
Result<Value> PickUnit(Realm& realm, Arguments arguments) {
  const String* string = As<String>(arguments.receiver());
  const Value index = arguments[0];
  if (MORPHIC_LIKELY(string != nullptr && string->is_flat() && index.is_smi() &&
                     static_cast<uint32_t>(index.as_smi()) < string->length())) {
    return PickInRange<kPick>(realm, *string, index.as_smi());
  }
  return PickFromAny<kPick>(realm, arguments);
}

Result<Value> SliceString(Realm& realm, Arguments arguments) {
  String& string = *JS_TRY(ThisText(realm, arguments));
  const int64_t begin = JS_TRY(ToRelativeIndex(realm, arguments[0], string.length(), 0));
  const int64_t end =
      JS_TRY(ToRelativeIndex(realm, arguments[1], string.length(), string.length()));
  return Substring(realm, string, begin, end);
}

Result<Value> SubstringBetween(Realm& realm, Arguments arguments) {
  String& string = *JS_TRY(ThisText(realm, arguments));
  const uint32_t one = JS_TRY(ToPosition(realm, arguments[0], string.length(), 0));
  const uint32_t other = JS_TRY(ToPosition(realm, arguments[1], string.length(), string.length()));
  return Substring(realm, string, std::min(one, other), std::max(one, other));
}

Result<Value> Substr(Realm& realm, Arguments arguments) {
  String& string = *JS_TRY(ThisText(realm, arguments));
  const uint32_t begin = JS_TRY(ToRelativeIndex(realm, arguments[0], string.length(), 0));
  const uint32_t rest = string.length() - begin;
  return Substring(realm, string, begin,
                   begin + JS_TRY(ToPosition(realm, arguments[1], rest, rest)));
}

enum class Side : uint8_t { kStart, kEnd, kBoth };

template <Side kSide>
Result<Value> Trim(Realm& realm, Arguments arguments) {
  String& string = *JS_TRY(ThisText(realm, arguments));
  uint32_t begin = 0;
  uint32_t end = string.length();
  while (kSide != Side::kEnd && begin < end && IsSpace(string.At(begin))) ++begin;
  while (kSide != Side::kStart && begin < end && IsSpace(string.At(end - 1))) --end;
  return Substring(realm, string, begin, end);
}

// It may be a rope.
Result<String*> ThisString(Realm& realm, Arguments arguments) {
  return ToString(realm, JS_TRY(CoercibleReceiver(realm, arguments)));
}

Result<Value> ConcatStrings(Realm& realm, Arguments arguments) {
  String* result = JS_TRY(ThisString(realm, arguments));
  for (Value part : arguments.From(0)) {
    result = JS_TRY(String::Concat(realm.heap(), *result, *JS_TRY(ToString(realm, part))));
  }
  return Value(result);
}

// The first `length` units of endless copies of a flat string. A long result is a rope whose halves
// are one string, so it takes logarithmic time until it is read.
Result<String*> Repeated(Heap& heap, String& string, uint32_t length) {
  // Long enough that flattening goes at the speed of memcpy.
  constexpr uint32_t kMaxLeafLength = 256;
  if (length <= string.length()) return string.Substring(heap, 0, length);
  if (length <= kMaxLeafLength && !string.is_wide()) {
    return String::WriteLatin1(heap, length, [&](char* to) {
      std::ranges::copy(string.latin1(), to);
      for (uint32_t done = string.length(); done < length; done *= 2) {
        std::copy_n(to, std::min(done, length - done), to + done);
      }
    });
  }
  const uint32_t copies_in_half = length / string.length() / 2;
  String* most = &string;
  if (copies_in_half != 0) {
    String& half = *JS_TRY(Repeated(heap, string, copies_in_half * string.length()));
    most = JS_TRY(String::Concat(heap, half, half));
    if (length <= kMaxLeafLength) JS_TRY(most->Flatten(heap));
  }
  if (most->length() == length) return most;
  return String::Concat(heap, *most, *JS_TRY(Repeated(heap, string, length - most->length())));
}

Result<Value> Repeat(Realm& realm, Arguments arguments) {
  String& string = *JS_TRY(ThisText(realm, arguments));
  const double count = JS_TRY(ToIntegerOrInfinity(realm, arguments[0]));
  if (count < 0 || std::isinf(count)) {
    return realm.ThrowRangeError("invalid count of repetitions: ", NumberToString(count));
  }
  const double length = count * string.length();
  if (length > String::kMaxLength) return Error::kStringTooLong;
  return AsValue(Repeated(realm.heap(), string, static_cast<uint32_t>(length)));
}

template <Side kSide>
Result<Value> Pad(Realm& realm, Arguments arguments) {
  String& string = *JS_TRY(ThisString(realm, arguments));
  const int64_t length = JS_TRY(ToLength(realm, arguments[0]));
  if (length <= string.length()) return Value(&string);
  String& filler =
      *JS_TRY(arguments[1].is_undefined() ? realm.UnitString(' ') : FlatText(realm, arguments[1]));
  if (filler.length() == 0) return Value(&string);
  if (length > String::kMaxLength) return Error::kStringTooLong;
  String& padding = *JS_TRY(Repeated(realm.heap(), filler, length - string.length()));
  return AsValue(kSide == Side::kStart ? String::Concat(realm.heap(), padding, string)
                                       : String::Concat(realm.heap(), string, padding));
}

struct StringIterator : Object {
  static constexpr CellType kType = kStringIteratorType;
  static constexpr const char* kName = "StringIterator";

  StringIterator(MapId map, String* flat) : Object(kType, map), string(flat) {}
  void Trace(Tracer& tracer) const { tracer.Visit(string); }

  String* string;
  uint32_t index = 0;
};

Result<Value> Iterate(Realm& realm, Arguments arguments) {
  String* string = JS_TRY(ThisText(realm, arguments));
  return AsValue(
      Allocated(realm.heap().New<StringIterator>(realm.initial_maps().string_iterator, string)));
}

MORPHIC_ALWAYS_INLINE Result<Value> Step(Realm& realm, Value receiver) {
  auto* iterator = As<StringIterator>(receiver);
  if (iterator == nullptr) {
    return realm.ThrowTypeError(Show(realm, receiver), " is not a string iterator");
  }
  String& string = *iterator->string;
  const uint32_t begin = iterator->index;
  if (begin == string.length()) return Value::Hole();
  if (!string.is_wide()) return AsValue(realm.UnitString(string.At(iterator->index++)));
  iterator->index += U16_LENGTH(CodePointAt(string, begin));
  return Substring(realm, string, begin, iterator->index);
}

Error Drain(Realm& realm, Value receiver, Array& array) {
  const auto* iterator = As<StringIterator>(receiver);
  return AppendSteps<Step>(realm, receiver, array,
                           iterator != nullptr ? iterator->string->length() - iterator->index : 0);
}

constexpr Method kStringFunctions[] = {
    {"fromCharCode", 1, FromCharCode},
    {"fromCodePoint", 1, FromCodePoint},
    {"raw", 1, Raw},
};

constexpr Method kStringMethods[] = {
    {"at", 1, PickUnit<Pick::kAt>},
    {"charAt", 1, PickUnit<Pick::kCharAt>},
    {"charCodeAt", 1, PickUnit<Pick::kCharCodeAt>},
    {"codePointAt", 1, PickUnit<Pick::kCodePointAt>},
    {"concat", 1, ConcatStrings},
    {"padEnd", 1, Pad<Side::kEnd>},
    {"padStart", 1, Pad<Side::kStart>},
    {"repeat", 1, Repeat},
    {"slice", 2, SliceString},
    {"substr", 2, Substr},
    {"substring", 2, SubstringBetween},
    {"toString", 0, ThisStringValue},
    {"trim", 0, Trim<Side::kBoth>},
    {"valueOf", 0, ThisStringValue},
};

Error DefineWithAlias(Realm& realm, Object& holder, const Method& method, const char* alias) {
  const Key key = JS_TRY(realm.vm().Intern(method.name));
  const Value function(JS_TRY(DefineMethod(realm, holder, key, method.length, method.call)));
  return DefineValue(realm, holder, alias, function);
}

}  // namespace

Result<uint32_t> ToPosition(Realm& realm, Value value, uint32_t length, uint32_t if_undefined) {
  if (value.is_undefined()) return if_undefined;
  const int64_t position = JS_TRY(ToSafeInteger(realm, value));
  return static_cast<uint32_t>(std::clamp<int64_t>(position, 0, length));
}

Error InstallString(Realm& realm) {
  Object& prototype = *realm.intrinsics().string_prototype;
  Object* constructor = JS_TRY(DefineConstructor(realm, "String", 1, ConstructString, prototype));
  JS_TRY(DefineMethods(realm, *constructor, kStringFunctions));
  JS_TRY(DefineMethods(realm, prototype, kStringMethods));
  JS_TRY(DefineMethods(realm, prototype, StringSearchMethods()));
  JS_TRY(DefineMethods(realm, prototype, StringUnicodeMethods()));
  JS_TRY(DefineWithAlias(realm, prototype, {"trimStart", 0, Trim<Side::kStart>}, "trimLeft"));
  JS_TRY(DefineWithAlias(realm, prototype, {"trimEnd", 0, Trim<Side::kEnd>}, "trimRight"));

  JS_TRY(DefineMethod(realm, prototype, realm.symbols().iterator, 0, Iterate));
  Object& iterator_prototype = *realm.intrinsics().string_iterator_prototype;
  JS_TRY(DefineNext(realm, iterator_prototype, Step, Drain));
  return DefineToStringTag(realm, iterator_prototype, "String Iterator");
}

}  // namespace morphic::js
