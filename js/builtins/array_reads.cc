// The methods of Array.prototype that search, copy or join their receiver.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "morphic/js/builtins/array_like.h"
#include "morphic/js/builtins/method_tables.h"
#include "morphic/js/builtins/strings.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/string_builder.h"
#include "morphic/objects/operators.h"

namespace morphic::js {

// Marks an object while it is being joined, so that a cycle can end in an empty string.
class Joining {
 public:
  // Inlined, g++ 12 would take the link that the destructor undoes for a dangling pointer.
  MORPHIC_NOINLINE Joining(Realm& realm, const Object& object)
      : innermost_(realm.builtin_state().innermost_join),
        outer_(std::exchange(innermost_, this)),
        object_(object) {}
  Joining(const Joining&) = delete;
  Joining& operator=(const Joining&) = delete;
  ~Joining() { innermost_ = outer_; }

  bool IsCycle() const {
    for (const Joining* join = outer_; join != nullptr; join = join->outer_) {
      if (&join->object_ == &object_) return true;
    }
    return false;
  }

 private:
  const Joining*& innermost_;
  const Joining* outer_;
  const Object& object_;
};

namespace {

// The index that `at` and `with` mean, which may be out of range.
Result<double> AbsoluteIndex(Realm& realm, Value value, int64_t length) {
  const double index = JS_TRY(ToIntegerOrInfinity(realm, value));
  return index < 0 ? index + length : index;
}

Result<Value> At(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const double index = JS_TRY(AbsoluteIndex(realm, arguments[0], source.length()));
  return index >= 0 && index < source.length() ? source.Get(static_cast<int64_t>(index)) : Value();
}

Result<Value> Includes(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const int64_t length = source.length();
  if (length == 0) return Value::Boolean(false);
  int64_t index = JS_TRY(ToRelativeIndex(realm, arguments[1], length, 0));
  if (Array* array = source.array()) {
    return Value::Boolean(
        JS_TRY(morphic::Includes(realm.vm(), *array, arguments[0], index, length)));
  }
  for (; index < length; ++index) {
    if (JS_TRY(SameValueZero(realm.heap(), JS_TRY(source.Get(index)), arguments[0]))) break;
  }
  return Value::Boolean(index < length);
}

Result<Value> Search(Realm& realm, const ArrayLike& source, Value wanted, int64_t begin,
                     int64_t end, bool last) {
  if (Array* array = source.array()) {
    const std::optional<uint32_t> index = JS_TRY(
        (last ? morphic::LastIndexOf : morphic::IndexOf)(realm.vm(), *array, wanted, begin, end));
    return index ? Value::Integer(*index) : Value::Smi(-1);
  }
  for (int64_t left = end - begin; left > 0; --left) {
    const int64_t index = last ? begin + left - 1 : end - left;
    if (JS_TRY(StrictEquals(realm.heap(), JS_TRY(source.GetIfPresent(index)), wanted))) {
      return Value::Integer(index);
    }
  }
  return Value::Smi(-1);
}

Result<Value> IndexOf(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  if (source.length() == 0) return Value::Smi(-1);
  const int64_t begin = JS_TRY(ToRelativeIndex(realm, arguments[1], source.length(), 0));
  return Search(realm, source, arguments[0], begin, source.length(), /*last=*/false);
}

Result<Value> LastIndexOf(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  int64_t end = source.length();
  if (end != 0 && arguments.size() >= 2) {
    const double from = JS_TRY(AbsoluteIndex(realm, arguments[1], end));
    end = static_cast<int64_t>(std::clamp<double>(from + 1, 0, end));
  }
  return Search(realm, source, arguments[0], 0, end, /*last=*/true);
}

Result<Value> Slice(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const int64_t length = source.length();
  const int64_t begin = JS_TRY(ToRelativeIndex(realm, arguments[0], length, 0));
  const int64_t end = JS_TRY(ToRelativeIndex(realm, arguments[1], length, length));
  const int64_t count = std::max<int64_t>(end - begin, 0);
  const ArrayBuilder result = JS_TRY(ArrayBuilder::BySpecies(realm, source.object(), count));
  JS_TRY(result.Copy(0, source, begin, count, Holes::kKept));
  return result.Finish(count);
}

// Makes room for the parts as they are now, so that each is copied once.
void ReserveFor(const ArrayBuilder& result, Value first, Values rest) {
  int64_t count = 0;
  ElementWidth width = ElementWidth::kSmi;
  const auto add = [&](Value part) {
    const Array* array = As<Array>(part);
    count += array != nullptr ? array->elements().initialised_length() : 1;
    if (array == nullptr || array->elements().initialised_length() != 0) {
      width = std::max(width, array != nullptr ? WidthOf(array->kind()) : WidthFor(part));
    }
  };
  add(first);
  std::ranges::for_each(rest, add);
  result.Reserve(count, width);
}

Result<bool> IsConcatSpreadable(Realm& realm, Value value) {
  if (As<Object>(value) == nullptr) return false;
  const Value spreadable = JS_TRY(realm.Get(value, &Symbols::is_concat_spreadable));
  return spreadable.is_undefined() ? As<Array>(value) != nullptr : ToBoolean(spreadable);
}

Result<Value> Concat(Realm& realm, Arguments arguments) {
  Object* first = JS_TRY(ToObject(realm, arguments.receiver()));
  const ArrayBuilder result = JS_TRY(ArrayBuilder::BySpecies(realm, *first, 0));
  ReserveFor(result, Value(first), arguments.From(0));
  int64_t count = 0;
  for (size_t i = 0; i <= arguments.size(); ++i) {
    const Value part = i == 0 ? Value(first) : arguments[i - 1];
    if (JS_TRY(IsConcatSpreadable(realm, part))) {
      const ArrayLike source = JS_TRY(ArrayLike::Of(realm, part));
      JS_TRY(CheckSafeLength(realm, count + source.length()));
      JS_TRY(result.Copy(count, source, 0, source.length(), Holes::kKept));
      count += source.length();
    } else {
      JS_TRY(CheckSafeLength(realm, count + 1));
      JS_TRY(result.Put(count++, part));
    }
  }
  return result.Finish(count);
}

Result<Value> CopyReplacing(Realm& realm, const ArrayLike& source, const SpliceRange& range) {
  const ArrayBuilder result = JS_TRY(ArrayBuilder::Plain(realm, range.new_length));
  if (const Array* array = source.full_array()) {
    // If nothing moves, one copy of the whole is quicker than two of its parts.
    if (range.new_length == source.length()) {
      Elements& elements = result.unseen_array()->elements();
      JS_TRY(elements.Copy(realm.heap(), 0, array->elements(), 0, array->length()));
      for (uint32_t index = range.start; const Value item : range.items) {
        if (!Elements::TryOverwrite(realm.heap(), *result.unseen_array(), index, item)) {
          JS_TRY(elements.Put(realm.heap(), index, {item}));
        }
        ++index;
      }
      return result.value();
    }
    result.Reserve(range.new_length, WidthOf(array->kind()));
  }
  const int64_t tail = range.start + std::ssize(range.items);
  JS_TRY(result.Copy(0, source, 0, range.start, Holes::kRead));
  JS_TRY(result.Put(range.start, range.items));
  JS_TRY(result.Copy(tail, source, range.start + range.removed, range.new_length - tail,
                     Holes::kRead));
  return result.value();
}

Result<Value> ToSpliced(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  return CopyReplacing(realm, source,
                       JS_TRY(SpliceRange::Of(realm, arguments.From(0), source.length())));
}

Result<Value> With(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const double index = JS_TRY(AbsoluteIndex(realm, arguments[0], source.length()));
  if (index < 0 || index >= source.length()) {
    return realm.ThrowRangeError("the index is out of range: ", Show(realm, arguments[0]));
  }
  return CopyReplacing(realm, source,
                       {.start = static_cast<int64_t>(index),
                        .removed = 1,
                        .items = {arguments[1]},
                        .new_length = source.length()});
}

Result<Value> ToReversed(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const int64_t length = source.length();
  const ArrayBuilder result = JS_TRY(ArrayBuilder::Plain(realm, length));
  if (source.full_array() != nullptr) {
    JS_TRY(result.Copy(0, source, 0, length, Holes::kRead));
    result.unseen_array()->elements().TryReverse(realm.heap());
  } else {
    for (int64_t i = 0; i < length; ++i) JS_TRY(result.Put(i, JS_TRY(source.Get(length - 1 - i))));
  }
  return result.value();
}

// `convert` gives what stands for an element that is not null or undefined.
template <typename Convert>
Result<Value> JoinWith(Realm& realm, const ArrayLike& source, String& separator, Convert convert) {
  const Joining joining(realm, source.object());
  if (joining.IsCycle()) return ValueOf(realm.names().empty);
  JS_TRY(realm.CheckNativeStack());
  if (static_cast<double>(source.length() - 1) * separator.length() > String::kMaxLength) {
    return Error::kStringTooLong;
  }
  StringBuilder text(realm.heap());
  for (int64_t index = 0; index < source.length(); ++index) {
    if (index != 0) AppendFlat(text, separator);
    const Value element = JS_TRY(source.Get(index));
    if (!element.is_nullish()) JS_TRY(AppendText(realm, text, JS_TRY(convert(element))));
    JS_TRY(text.error());
  }
  return AsValue(text.Finish());
}

// The length of the parts with the separator between them, if all are flat Latin-1 strings.
std::optional<size_t> NarrowLength(Values parts, const String& separator) {
  if (parts.empty() || separator.is_wide()) return std::nullopt;
  size_t length = (parts.size() - 1) * separator.length();
  for (Value part : parts) {
    const String* string = As<String>(part);
    if (string == nullptr || string->is_wide() || !string->is_flat()) return std::nullopt;
    length += string->length();
  }
  return length;
}

char* CopyUnits(std::string_view units, char* to) {
  if (units.size() == 1) *to = units[0];
  if (units.size() > 1) std::ranges::copy(units, to);
  return to + units.size();
}

Result<Value> Join(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  String* separator =
      JS_TRY(arguments[0].is_undefined() ? realm.UnitString(',') : FlatText(realm, arguments[0]));
  // Strings alone can be measured first, and then copied once.
  if (const Array* array = source.full_array(); array != nullptr &&
                                                array->kind() == ElementsKind::kPackedTagged &&
                                                !Joining(realm, *array).IsCycle()) {
    const Values parts = array->elements().span<Value>();
    if (const std::optional<size_t> length = NarrowLength(parts, *separator)) {
      return AsValue(String::WriteLatin1(realm.heap(), *length, [&](char* to) {
        for (const Value& part : parts) {
          if (&part != parts.data()) to = CopyUnits(separator->latin1(), to);
          to = CopyUnits(static_cast<const String*>(part.as_cell())->latin1(), to);
        }
      }));
    }
  }
  return JoinWith(realm, source, *separator, [](Value element) { return Result<Value>(element); });
}

Result<Value> ToLocaleString(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  return JoinWith(
      realm, source, *JS_TRY(realm.UnitString(',')), [&](Value element) -> Result<Value> {
        return realm.Call(JS_TRY(realm.Get(element, &Names::to_locale_string)), element);
      });
}

Result<Value> ArrayToString(Realm& realm, Arguments arguments) {
  const Value object(JS_TRY(ToObject(realm, arguments.receiver())));
  const Value join = JS_TRY(realm.Get(object, &Names::join));
  return realm.Call(AsFunction(join) != nullptr ? join : Value(realm.intrinsics().object_to_string),
                    object);
}

constexpr Method kArrayReadMethods[] = {
    {"at", 1, At},
    {"concat", 1, Concat},
    {"includes", 1, Includes},
    {"indexOf", 1, IndexOf},
    {"join", 1, Join},
    {"lastIndexOf", 1, LastIndexOf},
    {"slice", 2, Slice},
    {"toLocaleString", 0, ToLocaleString},
    {"toReversed", 0, ToReversed},
    {"toSpliced", 2, ToSpliced},
    {"toString", 0, ArrayToString},
    {"with", 2, With},
};

}  // namespace

absl::Span<const Method> ArrayReadMethods() { return kArrayReadMethods; }

}  // namespace morphic::js
