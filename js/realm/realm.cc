#include "morphic/js/realm/realm.h"

#include <bit>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include "morphic/js/realm/arguments_object.h"
#include "morphic/js/realm/error_object.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/iteration.h"
#include "morphic/js/realm/operations.h"
#include "morphic/js/realm/wrappers.h"
#include "morphic/objects/integrity.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/prototypes.h"
#include "morphic/objects/symbol.h"

namespace morphic::js {
namespace {

using enum Attributes;

Result<Value> DoNothing(Realm& /*realm*/, Arguments /*arguments*/) { return Value(); }

Result<Value> ThrowPoisoned(Realm& realm, Arguments /*arguments*/) {
  return realm.ThrowTypeError("'caller', 'callee' and 'arguments' cannot be used here");
}

Result<Key> NewSymbolKey(Vm& vm, std::string_view description) {
  const Value text(JS_TRY(String::FromUtf8(vm.heap(), description)));
  return JS_TRY(Allocated(vm.heap().New<Symbol>(text)))->key();
}

Result<MapId> NewPinnedMap(Vm& vm, Object* prototype, CellType type,
                           std::initializer_list<std::pair<Key, Attributes>> properties) {
  MapId map = JS_TRY(vm.RootFor(prototype, static_cast<uint32_t>(type))).map();
  for (const auto& [key, attributes] : properties) {
    JS_TRY(vm.maps().Add(map, key, attributes).error());
  }
  vm.runtime().lifetime().Pin(map);
  return map;
}

// For a struct that holds nothing but such members.
template <typename Member, typename Struct>
void VisitEach(Tracer& tracer, const Struct& members) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): a member may be a pointer.
  using Members = std::array<Member, sizeof(Struct) / sizeof(Member)>;
  for (const Member member : std::bit_cast<Members>(members)) tracer.Visit(member);
}

ErrorKind KindFor(Error error) {
  const bool is_misuse = IsRefusal(error) || error == Error::kInvalidDescriptor;
  return is_misuse ? ErrorKind::kTypeError : ErrorKind::kRangeError;
}

}  // namespace

Realm::Realm(Vm& vm) : RootProvider(vm.heap()), vm_(vm), object_site_(vm) { vm.set_caller(this); }

Realm::~Realm() { vm_.set_caller(nullptr); }

Error Realm::Initialise() {
  string_hooks_ = NewStringHooks(vm_);
  vm_.SetHooks(kStringWrapperType, string_hooks_.get());
  arguments_hooks_ = NewArgumentsHooks();
  vm_.SetHooks(kMappedArgumentsType, arguments_hooks_.get());

  Result<SiteBlock> sites = vm_.caches().NewSites(kSiteCount);
  if (!sites.ok()) return sites.error();
  sites_ = std::move(sites).value();

  JS_TRY(MakeKeys());
  JS_TRY(MakeIntrinsics());
  JS_TRY(MakeInitialMaps());
  intrinsics_.throw_type_error =
      JS_TRY(NewNativeFunction(*this, ValueOf(names_.empty), 0, ThrowPoisoned));
  JS_TRY(Restrict(vm_, *intrinsics_.throw_type_error, Integrity::kFrozen));

  const Error error = ThrowError(ErrorKind::kRangeError, Describe(Error::kOutOfMemory));
  if (error != Error::kThrown) return error;
  out_of_memory_ = Catch(error);
  return Error::kNone;
}

Error Realm::MakeKeys() {
#define JS_ENTRY(member, text) std::pair(&Names::member, text),
  for (const auto& [member, text] : {JS_NAMES(JS_ENTRY)}) names_.*member = JS_TRY(vm_.Intern(text));
#undef JS_ENTRY
#define JS_ENTRY(member, text) std::pair(&Symbols::member, "Symbol." text),
  for (const auto& [member, text] : {JS_SYMBOLS(JS_ENTRY)}) {
    symbols_.*member = JS_TRY(NewSymbolKey(vm_, text));
  }
#undef JS_ENTRY
  return Error::kNone;
}

Error Realm::MakeIntrinsics() {
  Intrinsics& made = intrinsics_;
  Object* const root = made.object_prototype = JS_TRY(morphic::NewObject(vm_, nullptr));
  made.symbol_registry = JS_TRY(morphic::NewObject(vm_, nullptr));
  made.array_prototype = JS_TRY(morphic::NewArray(vm_, root));
  made.string_prototype = JS_TRY(NewWrapper(*this, ValueOf(names_.empty), root));
  made.number_prototype = JS_TRY(NewWrapper(*this, Value::Smi(0), root));
  made.boolean_prototype = JS_TRY(NewWrapper(*this, Value::Boolean(false), root));

  made.function_prototype = JS_TRY(vm_.New<NativeFunction>(root, DoNothing));
  for (const auto& [key, value] :
       {std::pair(names_.length, Value::Smi(0)), std::pair(names_.name, ValueOf(names_.empty))}) {
    JS_TRY(DefineOwn(vm_, *made.function_prototype, key,
                     PropertyDescriptor::Data(value, kReadOnly | kHidden)));
  }

  for (Object** object : {&global_, &made.symbol_prototype, &made.iterator_prototype,
                          &made.map_prototype, &made.set_prototype}) {
    *object = JS_TRY(morphic::NewObject(vm_, root));
  }
  for (Object** object : {&made.array_iterator_prototype, &made.string_iterator_prototype,
                          &made.map_iterator_prototype, &made.set_iterator_prototype}) {
    *object = JS_TRY(morphic::NewObject(vm_, made.iterator_prototype));
  }
  Object* const& plain_error = made.error_prototypes.front();
  for (Object*& object : made.error_prototypes) {
    object = JS_TRY(morphic::NewObject(vm_, plain_error != nullptr ? plain_error : root));
  }

  vm_.SetPrimitivePrototype(CellType::kString, made.string_prototype);
  vm_.SetPrimitivePrototype(CellType::kSymbol, made.symbol_prototype);
  vm_.SetPrimitivePrototype(kNumberType, made.number_prototype);
  vm_.SetPrimitivePrototype(kBooleanType, made.boolean_prototype);
  return Error::kNone;
}

Error Realm::MakeInitialMaps() {
  InitialMaps& maps = initial_maps_;
  Object* const function = intrinsics_.function_prototype;
  const std::pair length(names_.length, kReadOnly | kHidden);
  const std::pair name(names_.name, kReadOnly | kHidden);
  maps.native_function = JS_TRY(NewPinnedMap(vm_, function, kNativeFunctionType, {length, name}));
  maps.method = JS_TRY(NewPinnedMap(vm_, function, kScriptFunctionType, {length, name}));
  maps.function = JS_TRY(NewPinnedMap(vm_, function, kScriptFunctionType,
                                      {length, name, {names_.prototype, kHidden | kPermanent}}));

  Object* const root = intrinsics_.object_prototype;
  maps.prototype = JS_TRY(NewPinnedMap(vm_, root, Object::kType, {{names_.constructor, kHidden}}));
  maps.iterator_result =
      JS_TRY(NewPinnedMap(vm_, root, Object::kType, {{names_.value, kNone}, {names_.done, kNone}}));
  const auto descriptor_map = [&](Key first, Key second) {
    return NewPinnedMap(vm_, root, Object::kType,
                        {{first, kNone},
                         {second, kNone},
                         {names_.enumerable, kNone},
                         {names_.configurable, kNone}});
  };
  maps.data_descriptor = JS_TRY(descriptor_map(names_.value, names_.writable));
  maps.accessor_descriptor = JS_TRY(descriptor_map(names_.get, names_.set));

  for (const auto& [map, prototype, type] : {
           std::tuple(&array_map_, intrinsics_.array_prototype, Array::kType),
           std::tuple(&maps.array_iterator, intrinsics_.array_iterator_prototype,
                      kArrayIteratorType),
           std::tuple(&maps.string_iterator, intrinsics_.string_iterator_prototype,
                      kStringIteratorType),
           std::tuple(&maps.map, intrinsics_.map_prototype, kMapType),
           std::tuple(&maps.map_iterator, intrinsics_.map_iterator_prototype, kMapIteratorType),
           std::tuple(&maps.set, intrinsics_.set_prototype, kSetType),
           std::tuple(&maps.set_iterator, intrinsics_.set_iterator_prototype, kSetIteratorType),
       }) {
    *map = JS_TRY(NewPinnedMap(vm_, prototype, type, {}));
  }

  const auto arguments_map = [&](CellType type, Attributes callee) {
    return NewPinnedMap(
        vm_, root, type,
        {{names_.length, kHidden}, {names_.callee, callee}, {symbols_.iterator, kHidden}});
  };
  maps.arguments = JS_TRY(arguments_map(kArgumentsType, kHidden));
  maps.strict_arguments = JS_TRY(arguments_map(kArgumentsType, kHidden | kPermanent | kAccessor));
  maps.mapped_arguments = JS_TRY(arguments_map(kMappedArgumentsType, kHidden));
  return Error::kNone;
}

void Realm::TraceRoots(Tracer& tracer) {
  VisitEach<Object*>(tracer, intrinsics_);
  VisitEach<Key>(tracer, names_);
  VisitEach<Key>(tracer, symbols_);
  VisitEach<String*>(tracer, unit_strings_);
  tracer.Visit(global_);
  tracer.Visit(exception_);
  tracer.Visit(out_of_memory_);
}

Error Realm::Throw(Value exception) {
  exception_ = exception;
  return Error::kThrown;
}

Error Realm::ThrowError(ErrorKind kind, std::string_view message) {
  const Value text(JS_TRY(NewString(message)));
  ErrorObject* error =
      JS_TRY(ErrorObject::New(*this, intrinsics_.error_prototypes[static_cast<size_t>(kind)]));
  JS_TRY(DefineOwn(vm_, *error, names_.message, PropertyDescriptor::Data(text, kHidden)));
  return Throw(Value(error));
}

Error Realm::ThrowUnsupported(const char* feature) {
  return ThrowTypeError(feature, " are not supported by morphic-js");
}

Value Realm::Catch(Error error) {
  if (error != Error::kThrown && ThrowError(KindFor(error), Describe(error)) != Error::kThrown) {
    return out_of_memory_;
  }
  return std::exchange(exception_, Value());
}

Result<Value> Realm::Get(Value receiver, PropertyKey key) {
  if (key.is_index()) return GetElement(vm_, receiver, key.index(), vm_.index_site());
  return morphic::Get(vm_, receiver, key.name(), sites_.at<KeyedLoadSite>(kLoadSite));
}

Result<Value> Realm::Get(Value receiver, Key Names::* name) {
  return morphic::Get(vm_, receiver, names_.*name, SiteFor(name));
}

Result<Value> Realm::Get(Value receiver, Key Symbols::* symbol) {
  return morphic::Get(vm_, receiver, symbols_.*symbol, SiteFor(symbol));
}

Error Realm::Set(Value receiver, PropertyKey key, Value value) {
  if (key.is_index()) return SetElement(vm_, receiver, key.index(), value, vm_.index_site());
  if (key == names_.length) return SetWithReceiver(*this, receiver, key, value, receiver);
  return morphic::Set(vm_, receiver, key.name(), value, sites_.at<KeyedStoreSite>(kStoreSite));
}

Error Realm::Define(Object& object, PropertyKey key, Value value) {
  if (key.is_index()) return morphic::Define(vm_, object, key, value);
  return morphic::Define(vm_, object, key.name(), value, sites_.at<KeyedDefineSite>(kDefineSite));
}

Result<bool> Realm::Has(Object& object, PropertyKey key) {
  if (key.is_index()) return HasElement(vm_, object, key.index(), vm_.index_site());
  return morphic::Has(vm_, object, key.name(), sites_.at<KeyedHasSite>(kHasSite));
}

Result<bool> Realm::Has(Object& object, Key Names::* name) {
  return morphic::Has(vm_, object, names_.*name,
                      sites_.at<HasSite>(kNameHasSites + PlaceOf(names_, name)));
}

Result<Value> Realm::GetIteratorMethod(Value iterable) {
  if (As<Array>(iterable) == nullptr) return Get(iterable, &Symbols::iterator);
  return morphic::Get(vm_, iterable, symbols_.iterator, sites_.at<LoadSite>(kIteratorSite));
}

bool Realm::ArrayIteratorsHaveOwnNext() {
  Object& prototype = *intrinsics_.array_iterator_prototype;
  if (TryGetField(prototype, sites_.at<LoadSite>(kNextSite).Find(prototype.map())) ==
      Value(intrinsics_.array_iterator_next)) {
    return true;
  }
  // Only then is it certain that reading it runs no script.
  return OrdinaryGetOwn(vm_, prototype, names_.next).value ==
             Value(intrinsics_.array_iterator_next) &&
         morphic::Get(vm_, prototype, names_.next, sites_.at<LoadSite>(kNextSite)).ok();
}

Result<bool> Realm::ArrayIteratorsHaveReturn() {
  return morphic::Has(vm_, *intrinsics_.array_iterator_prototype, names_.return_,
                      sites_.at<HasSite>(kReturnSite));
}

Result<Array*> Realm::NewArray(Values values) {
  Array* array = JS_TRY(NewArray());
  if (!values.empty()) JS_TRY(array->elements().Initialise(heap(), values));
  return array;
}

Result<String*> Realm::NewUnitString(char16_t unit) {
  String* string = JS_TRY(String::FromUtf16(heap(), {&unit, 1}));
  if (unit >= unit_strings_.size()) return string;
  // Interned, so that it compares with a literal by its address.
  return unit_strings_[unit] = As<String>(ValueOf(JS_TRY(vm_.Intern(*string))));
}

}  // namespace morphic::js
