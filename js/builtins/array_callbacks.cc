// The methods of Array.prototype that call a function for each element, and `flat`.

#include <cstdint>

#include "morphic/js/builtins/array_like.h"
#include "morphic/js/builtins/method_tables.h"
#include "morphic/js/realm/conversions.h"

namespace morphic::js {
namespace {

enum class Direction : uint8_t { kForwards, kBackwards };

// The receiver and the callback, checked in that order.
struct Walk {
  MORPHIC_ALWAYS_INLINE static Result<Walk> Begin(Realm& realm, Arguments arguments) {
    const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
    JS_TRY(RequireFunction(realm, arguments[0]));
    return Walk{source, arguments[0], arguments[1]};
  }

  int64_t IndexAt(int64_t step, Direction direction) const {
    return direction == Direction::kForwards ? step : source.length() - 1 - step;
  }
  MORPHIC_ALWAYS_INLINE Result<Value> Call(Realm& realm, Value element, int64_t index) const {
    return realm.Call(callback, receiver, {element, Value::Integer(index), source.value()});
  }
  // Gives `use` the index of each element that is there, the element, and the callback's answer.
  template <typename Use>
  MORPHIC_ALWAYS_INLINE Error ForEach(Realm& realm, Use use) const {
    for (int64_t index = 0; index < source.length(); ++index) {
      const Value element = JS_TRY(source.GetIfPresent(index));
      if (!element.is_hole()) JS_TRY(use(index, element, JS_TRY(Call(realm, element, index))));
    }
    return Error::kNone;
  }

  ArrayLike source;
  Value callback;
  Value receiver;
};

Result<Value> ForEach(Realm& realm, Arguments arguments) {
  const Walk walk = JS_TRY(Walk::Begin(realm, arguments));
  JS_TRY(walk.ForEach(realm, [](int64_t, Value, Value) { return Error::kNone; }));
  return Value();
}

Result<Value> Map(Realm& realm, Arguments arguments) {
  const Walk walk = JS_TRY(Walk::Begin(realm, arguments));
  const int64_t length = walk.source.length();
  const ArrayBuilder result = JS_TRY(ArrayBuilder::BySpecies(realm, walk.source.object(), length));
  JS_TRY(walk.ForEach(realm, [&](int64_t index, Value /*element*/, Value answer) {
    if (index == 0 && walk.source.full_array() != nullptr) result.Reserve(length, WidthFor(answer));
    return result.Put(index, answer);
  }));
  return result.value();
}

Result<Value> Filter(Realm& realm, Arguments arguments) {
  const Walk walk = JS_TRY(Walk::Begin(realm, arguments));
  const ArrayBuilder result = JS_TRY(ArrayBuilder::BySpecies(realm, walk.source.object(), 0));
  int64_t count = 0;
  JS_TRY(walk.ForEach(realm, [&](int64_t /*index*/, Value element, Value answer) {
    return ToBoolean(answer) ? result.Put(count++, element) : Error::kNone;
  }));
  return result.value();
}

// `some` is decided by a true answer, and `every` by a false one.
template <bool kDecisive>
Result<Value> Decide(Realm& realm, Arguments arguments) {
  const Walk walk = JS_TRY(Walk::Begin(realm, arguments));
  for (int64_t index = 0; index < walk.source.length(); ++index) {
    const Value element = JS_TRY(walk.source.GetIfPresent(index));
    if (!element.is_hole() && ToBoolean(JS_TRY(walk.Call(realm, element, index))) == kDecisive) {
      return Value::Boolean(kDecisive);
    }
  }
  return Value::Boolean(!kDecisive);
}

enum class Wanted : uint8_t { kElement, kIndex };

template <Wanted kWanted, Direction kDirection>
Result<Value> Find(Realm& realm, Arguments arguments) {
  const Walk walk = JS_TRY(Walk::Begin(realm, arguments));
  for (int64_t step = 0; step < walk.source.length(); ++step) {
    const int64_t index = walk.IndexAt(step, kDirection);
    const Value element = JS_TRY(walk.source.Get(index));
    if (ToBoolean(JS_TRY(walk.Call(realm, element, index)))) {
      return kWanted == Wanted::kIndex ? Value::Integer(index) : element;
    }
  }
  return kWanted == Wanted::kIndex ? Value::Smi(-1) : Value();
}

template <Direction kDirection>
Result<Value> Reduce(Realm& realm, Arguments arguments) {
  const Walk walk = JS_TRY(Walk::Begin(realm, arguments));
  Value total = arguments.size() >= 2 ? arguments[1] : Value::Hole();
  for (int64_t step = 0; step < walk.source.length(); ++step) {
    const int64_t index = walk.IndexAt(step, kDirection);
    const Value element = JS_TRY(walk.source.GetIfPresent(index));
    if (element.is_hole()) continue;
    total = total.is_hole()
                ? element
                : JS_TRY(realm.Call(walk.callback, Value(),
                                    {total, element, Value::Integer(index), walk.source.value()}));
  }
  if (total.is_hole())
    return realm.ThrowTypeError("reduce of an empty array with no initial value");
  return total;
}

// FlattenIntoArray, for one element.
Error AppendFlat(Realm& realm, const ArrayBuilder& result, int64_t& count, Value element,
                 int64_t depth);

Error AppendEachFlat(Realm& realm, const ArrayBuilder& result, int64_t& count,
                     const ArrayLike& source, int64_t depth) {
  if (depth != 0) JS_TRY(realm.CheckNativeStack());
  for (int64_t index = 0; index < source.length(); ++index) {
    const Value element = JS_TRY(source.GetIfPresent(index));
    if (!element.is_hole()) JS_TRY(AppendFlat(realm, result, count, element, depth));
  }
  return Error::kNone;
}

MORPHIC_ALWAYS_INLINE Error AppendFlat(Realm& realm, const ArrayBuilder& result, int64_t& count,
                                       Value element, int64_t depth) {
  Array* inner = depth != 0 ? As<Array>(element) : nullptr;
  if (inner == nullptr) return result.Put(count++, element);
  return AppendEachFlat(realm, result, count, ArrayLike(realm, *inner, inner->length()), depth - 1);
}

Result<Value> Flat(Realm& realm, Arguments arguments) {
  const ArrayLike source = JS_TRY(ArrayLike::Of(realm, arguments.receiver()));
  const int64_t depth = arguments[0].is_undefined() ? 1 : JS_TRY(ToLength(realm, arguments[0]));
  const ArrayBuilder result = JS_TRY(ArrayBuilder::BySpecies(realm, source.object(), 0));
  int64_t count = 0;
  JS_TRY(AppendEachFlat(realm, result, count, source, depth));
  return result.value();
}

Result<Value> FlatMap(Realm& realm, Arguments arguments) {
  const Walk walk = JS_TRY(Walk::Begin(realm, arguments));
  const ArrayBuilder result = JS_TRY(ArrayBuilder::BySpecies(realm, walk.source.object(), 0));
  int64_t count = 0;
  JS_TRY(walk.ForEach(realm, [&](int64_t /*index*/, Value /*element*/, Value answer) {
    return AppendFlat(realm, result, count, answer, 1);
  }));
  return result.value();
}

constexpr Method kArrayCallbackMethods[] = {
    {"every", 1, Decide<false>},
    {"filter", 1, Filter},
    {"find", 1, Find<Wanted::kElement, Direction::kForwards>},
    {"findIndex", 1, Find<Wanted::kIndex, Direction::kForwards>},
    {"findLast", 1, Find<Wanted::kElement, Direction::kBackwards>},
    {"findLastIndex", 1, Find<Wanted::kIndex, Direction::kBackwards>},
    {"flat", 0, Flat},
    {"flatMap", 1, FlatMap},
    {"forEach", 1, ForEach},
    {"map", 1, Map},
    {"reduce", 1, Reduce<Direction::kForwards>},
    {"reduceRight", 1, Reduce<Direction::kBackwards>},
    {"some", 1, Decide<true>},
};

}  // namespace

absl::Span<const Method> ArrayCallbackMethods() { return kArrayCallbackMethods; }

}  // namespace morphic::js
