// The methods of Array.prototype that change their receiver, but for `sort`. The library does the
// work for arrays; the steps here are for other objects, and for lengths past 2^32 - 1.

#include <algorithm>
#include <cstdint>

#include "morphic/js/builtins/array_like.h"
#include "morphic/js/builtins/method_tables.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/objects/array_operations.h"

namespace morphic::js {
namespace {

Error Move(const ArrayLike& target, int64_t to, int64_t from, int64_t count, bool backwards) {
  for (int64_t step = 0; step < count; ++step) {
    const int64_t offset = backwards ? count - 1 - step : step;
    JS_TRY(target.Set(to + offset, JS_TRY(target.GetIfPresent(from + offset))));
  }
  return Error::kNone;
}

// What push, pop, shift, unshift and splice all end with. Gives the new length.
Result<Value> Replace(Realm& realm, const ArrayLike& target, int64_t start, int64_t removed,
                      Values items) {
  const int64_t added = std::ssize(items);
  const int64_t length = target.length() - removed + added;
  if (Array* array = target.array(); array != nullptr && length <= Elements::kMaxLength) {
    JS_TRY(morphic::Replace(realm.vm(), *array, start, removed, items));
    return Value::Integer(length);
  }
  JS_TRY(CheckSafeLength(realm, length));
  if (added != removed) {
    JS_TRY(Move(target, start + added, start + removed, length - start - added, added > removed));
  }
  for (int64_t end = target.length(); end > length; --end) {
    JS_TRY(target.Set(end - 1, Value::Hole()));
  }
  for (Value item : items) JS_TRY(target.Set(start++, item));
  JS_TRY(target.SetLength(length));
  return Value::Integer(length);
}

MORPHIC_NOINLINE Result<Value> PushAny(Realm& realm, Arguments arguments) {
  const ArrayLike target = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  Array* array = target.array();
  if (array == nullptr || !WritesPlainly(realm.vm(), *array) ||
      target.length() + arguments.size() > Elements::kMaxLength) {
    return Replace(realm, target, target.length(), 0, arguments.From(0));
  }
  for (Value item : arguments.From(0)) JS_TRY(morphic::Push(realm.vm(), *array, item));
  return Value::Integer(array->length());
}

Result<Value> Push(Realm& realm, Arguments arguments) {
  auto* array = As<Array>(arguments.receiver());
  if (MORPHIC_UNLIKELY(array == nullptr || arguments.size() != 1 ||
                       array->length() == Elements::kMaxLength)) {
    return PushAny(realm, arguments);
  }
  const int64_t length = int64_t{array->length()} + 1;
  JS_TRY(morphic::Push(realm.vm(), *array, arguments[0]));
  return Value::Integer(length);
}

Result<Value> Unshift(Realm& realm, Arguments arguments) {
  const ArrayLike target = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const int64_t length = target.length() + std::ssize(arguments);
  if (Array* array = target.array(); array != nullptr && length <= Elements::kMaxLength) {
    JS_TRY(morphic::Unshift(realm.vm(), *array, arguments.From(0)));
    return Value::Integer(length);
  }
  return Replace(realm, target, 0, 0, arguments.From(0));
}

MORPHIC_NOINLINE Result<Value> RemoveOne(Realm& realm, Value receiver, bool first) {
  const ArrayLike target = JS_TRY(ArrayLike::Of(realm, receiver));
  const int64_t count = std::min<int64_t>(target.length(), 1);
  const int64_t index = first ? 0 : target.length() - count;
  const Value element = count != 0 ? JS_TRY(target.Get(index)) : Value();
  JS_TRY(Replace(realm, target, index, count, {}));
  return element;
}

Result<Value> Pop(Realm& realm, Arguments arguments) {
  if (auto* array = As<Array>(arguments.receiver())) return morphic::Pop(realm.vm(), *array);
  return RemoveOne(realm, arguments.receiver(), /*first=*/false);
}

Result<Value> Shift(Realm& realm, Arguments arguments) {
  if (auto* array = As<Array>(arguments.receiver())) return morphic::Shift(realm.vm(), *array);
  return RemoveOne(realm, arguments.receiver(), /*first=*/true);
}

Result<Value> Splice(Realm& realm, Arguments arguments) {
  const ArrayLike target = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const SpliceRange range = JS_TRY(SpliceRange::Of(realm, arguments.From(0), target.length()));
  const ArrayBuilder result =
      JS_TRY(ArrayBuilder::BySpecies(realm, target.object(), range.removed));
  JS_TRY(result.Copy(0, target, range.start, range.removed, Holes::kKept));
  JS_TRY(result.Finish(range.removed));
  JS_TRY(Replace(realm, target, range.start, range.removed, range.items));
  return result.value();
}

Result<Value> Fill(Realm& realm, Arguments arguments) {
  const ArrayLike target = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const int64_t length = target.length();
  const int64_t begin = JS_TRY(ToRelativeIndex(realm, arguments[1], length, 0));
  const int64_t end = JS_TRY(ToRelativeIndex(realm, arguments[2], length, length));
  if (Array* array = target.array()) {
    JS_TRY(morphic::Fill(realm.vm(), *array, arguments[0], begin, end));
  } else {
    for (int64_t index = begin; index < end; ++index) JS_TRY(target.Set(index, arguments[0]));
  }
  return target.value();
}

Result<Value> CopyWithin(Realm& realm, Arguments arguments) {
  const ArrayLike target = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const int64_t length = target.length();
  const int64_t to = JS_TRY(ToRelativeIndex(realm, arguments[0], length, 0));
  const int64_t from = JS_TRY(ToRelativeIndex(realm, arguments[1], length, 0));
  const int64_t end = JS_TRY(ToRelativeIndex(realm, arguments[2], length, length));
  const int64_t count = std::clamp<int64_t>(end - from, 0, length - to);
  Array* array = target.array();
  JS_TRY(array != nullptr ? morphic::CopyWithin(realm.vm(), *array, to, from, count)
                          : Move(target, to, from, count, from < to && to < from + count));
  return target.value();
}

Result<Value> Reverse(Realm& realm, Arguments arguments) {
  const ArrayLike target = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  if (Array* array = target.array(); array != nullptr && WritesPlainly(realm.vm(), *array) &&
                                     array->elements().TryReverse(realm.heap())) {
    return target.value();
  }
  for (int64_t low = 0, high = target.length() - 1; low < high; ++low, --high) {
    const Value lower = JS_TRY(target.GetIfPresent(low));
    const Value upper = JS_TRY(target.GetIfPresent(high));
    if (lower.is_hole() && upper.is_hole()) continue;
    JS_TRY(target.Set(low, upper));
    JS_TRY(target.Set(high, lower));
  }
  return target.value();
}

constexpr Method kArrayChangeMethods[] = {
    {"copyWithin", 2, CopyWithin},
    {"fill", 1, Fill},
    {"pop", 0, Pop},
    {"push", 1, Push},
    {"reverse", 0, Reverse},
    {"shift", 0, Shift},
    {"splice", 2, Splice},
    {"unshift", 1, Unshift},
};

}  // namespace

absl::Span<const Method> ArrayChangeMethods() { return kArrayChangeMethods; }

}  // namespace morphic::js
