// The Array constructor, its own functions, and the iterators of arrays.

#include <cstdint>

#include "morphic/js/builtins/array_like.h"
#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"
#include "morphic/js/builtins/method_tables.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/iteration.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/own_properties.h"

namespace morphic::js {
namespace {

Result<Value> ConstructArray(Realm& realm, Arguments arguments, Object* new_target) {
  Object* prototype = JS_TRY(PrototypeFor(realm, new_target, realm.intrinsics().array_prototype));
  if (arguments.size() != 1 || !arguments[0].is_number()) {
    return AsValue(NewArray(realm.vm(), prototype, arguments.From(0)));
  }
  const auto length = static_cast<uint32_t>(morphic::ToInt32(arguments[0]));
  if (length != arguments[0].as_number()) {
    return realm.ThrowRangeError("invalid array length: ", Show(realm, arguments[0]));
  }
  return AsValue(NewArrayOfLength(realm.vm(), prototype, length));
}

Result<Value> IsArray(Realm& /*realm*/, Arguments arguments) {
  return Value::Boolean(As<Array>(arguments[0]) != nullptr);
}

Result<Value> Of(Realm& realm, Arguments arguments) {
  if (arguments.receiver() == Value(realm.intrinsics().array_constructor)) {
    return AsValue(realm.NewArray(arguments.From(0)));
  }
  const auto length = static_cast<int64_t>(arguments.size());
  const ArrayBuilder result =
      JS_TRY(ArrayBuilder::ByReceiver(realm, arguments.receiver(), {Value::Integer(length)}));
  JS_TRY(result.Put(0, arguments.From(0)));
  return result.Finish(length);
}

Result<Value> From(Realm& realm, Arguments arguments) {
  const Value items = arguments[0];
  const Value mapper = arguments[1];
  if (!mapper.is_undefined()) JS_TRY(RequireFunction(realm, mapper));
  const Value method = JS_TRY(GetMethod(realm, items, realm.symbols().iterator));

  ArrayBuilder result;
  int64_t count = 0;
  const auto add = [&](Value item) -> Error {
    if (!mapper.is_undefined()) {
      item = JS_TRY(realm.Call(mapper, arguments[2], {item, Value::Integer(count)}));
    }
    return result.Put(count++, item);
  };

  if (method.is_undefined()) {
    const ArrayLike source = JS_TRY(ArrayLike::Of(realm, items));
    result = JS_TRY(
        ArrayBuilder::ByReceiver(realm, arguments.receiver(), {Value::Integer(source.length())}));
    while (count < source.length()) JS_TRY(add(JS_TRY(source.Get(count))));
    return result.Finish(count);
  }

  result = JS_TRY(ArrayBuilder::ByReceiver(realm, arguments.receiver(), {}));
  if (mapper.is_undefined() && result.is_unseen()) {
    JS_TRY(
        AppendRest(realm, *result.unseen_array(), JS_TRY(Iteration::Begin(realm, items, method))));
    return result.value();
  }
  JS_TRY(ForEachOf(realm, items, add, method));
  return result.Finish(count);
}

Result<Value> FromAsync(Realm& realm, Arguments /*arguments*/) {
  return realm.ThrowUnsupported("promises");
}

template <IterationKind kKind>
Result<Value> Iterate(Realm& realm, Arguments arguments) {
  return AsValue(ArrayIterator::New(realm, *JS_TRY(ToObject(realm, arguments.receiver())), kKind));
}

constexpr Method kArrayFunctions[] = {
    {"isArray", 1, IsArray},
    {"from", 1, From},
    {"fromAsync", 1, FromAsync},
    {"of", 0, Of},
};

constexpr Method kIteratorMethods[] = {
    {"entries", 0, Iterate<IterationKind::kEntries>},
    {"keys", 0, Iterate<IterationKind::kKeys>},
};

constexpr const char* kUnscopables[] = {
    "at",         "copyWithin",    "entries",   "fill",    "find",     "findIndex",
    "findLast",   "findLastIndex", "flat",      "flatMap", "includes", "keys",
    "toReversed", "toSorted",      "toSpliced", "values",
};

Error InstallIterators(Realm& realm) {
  Intrinsics& intrinsics = realm.intrinsics();
  const Key iterator = realm.symbols().iterator;
  JS_TRY(DefineMethod(realm, *intrinsics.iterator_prototype, iterator, 0, ReturnReceiver));
  intrinsics.array_iterator_next =
      JS_TRY(DefineNext(realm, *intrinsics.array_iterator_prototype, ArrayIterator::Step));
  JS_TRY(DefineToStringTag(realm, *intrinsics.array_iterator_prototype, "Array Iterator"));

  Object& prototype = *intrinsics.array_prototype;
  JS_TRY(DefineMethods(realm, prototype, kIteratorMethods));
  intrinsics.array_values = JS_TRY(DefineMethod(
      realm, prototype, JS_TRY(realm.vm().Intern("values")), 0, Iterate<IterationKind::kValues>));
  return DefineValue(realm, prototype, iterator, Value(intrinsics.array_values));
}

}  // namespace

Error InstallArray(Realm& realm) {
  Object& prototype = *realm.intrinsics().array_prototype;
  Object* constructor = JS_TRY(DefineConstructor(realm, "Array", 1, ConstructArray, prototype));
  realm.intrinsics().array_constructor = constructor;
  JS_TRY(DefineMethods(realm, *constructor, kArrayFunctions));
  JS_TRY(DefineAccessor(realm, *constructor, realm.symbols().species, ReturnReceiver));
  const OwnProperty species = OrdinaryGetOwn(realm.vm(), *constructor, realm.symbols().species);
  realm.intrinsics().array_species = As<Object>(Accessor::In(species.value).getter());

  for (const auto methods :
       {ArrayReadMethods(), ArrayChangeMethods(), ArrayCallbackMethods(), ArraySortMethods()}) {
    JS_TRY(DefineMethods(realm, prototype, methods));
  }
  JS_TRY(InstallIterators(realm));
  realm.intrinsics().object_to_string =
      As<Object>(JS_TRY(realm.Get(*realm.intrinsics().object_prototype, realm.names().to_string)));

  Object* unscopables = JS_TRY(NewObject(realm.vm(), nullptr));
  for (const char* name : kUnscopables) {
    JS_TRY(DefineValue(realm, *unscopables, name, Value::Boolean(true), Attributes::kNone));
  }
  return DefineValue(realm, prototype, realm.symbols().unscopables, Value(unscopables),
                     Attributes::kHidden | Attributes::kReadOnly);
}

}  // namespace morphic::js
