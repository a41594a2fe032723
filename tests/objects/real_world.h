// The model test's operations, done by the library. Only the objects in its places are rooted, and
// each string is a new cell, so a missing root or barrier loses something that is read later.

#ifndef MORPHIC_TESTS_OBJECTS_REAL_WORLD_H_
#define MORPHIC_TESTS_OBJECTS_REAL_WORLD_H_

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/objects/objects.h"
#include "tests/objects/operation.h"

namespace morphic::model {

class RealWorld final : public World, private Caller {
 public:
  explicit RealWorld(const VmOptions& options) : owner_(*Vm::Create(options)) {
    vm_.set_caller(this);
    for (Name name = kLength; name < kLength + kNameCount; ++name) {
      const Key key = name == kLength       ? vm_.length_key()
                      : name < kFirstSymbol ? vm_.Intern(std::to_string(name) + "th").value()
                                            : vm_.heap().New<Symbol>()->key();
      EXPECT_EQ(names_.Append(key), Error::kNone);
    }
    for (uint32_t place = 0; place < kPlaces; ++place) places_.emplace_back(vm_.heap());
    for (int size = 0; size <= 3; ++size) object_sites_.emplace_back(vm_);
  }

  Vm& vm() { return vm_; }
  const std::set<ElementsKind>& kinds_seen() const { return kinds_seen_; }
  size_t owned_maps_seen() const { return owned_maps_seen_; }
  size_t hits() const { return hits_; }

  Outcome Run(const Operation& operation) override {
    const uint64_t misses = vm_.caches().stats().misses;
    Outcome outcome;
    const Error error = Perform(operation, outcome.results);
    if (operation.verb == Verb::kGet && operation.route != Route::kUncached &&
        operation.name >= kLength && vm_.caches().stats().misses == misses) {
      ++hits_;
    }
    if (error == Error::kNone) return outcome;
    if (IsRefusal(error)) return {Status::kRefused};
    if (error == Error::kThrown) return {Status::kThrown};
    EXPECT_EQ(error, Error::kInvalidLength);
    return {Status::kInvalid};
  }

 private:
  using Data = std::vector<Datum>;

  Result<Value> Call(Vm& /*vm*/, Value function, Value receiver,
                     absl::Span<const Value> arguments) override {
    const std::optional<Datum> result =
        callback(Out(function), Out(receiver), arguments.empty() ? Datum() : Out(arguments[0]));
    if (!result) return Error::kThrown;
    return In(*result);
  }

  Value In(Datum datum) {
    switch (datum.type) {
      case Datum::kUndefined:
        return {};
      case Datum::kNull:
        return Value::Null();
      case Datum::kBoolean:
        return Value::Boolean(datum.number != 0);
      case Datum::kNumber:  // A whole number may be held either way.
        return ++numbers_made_ % 8 == 0 ? Value::Double(datum.number) : Value::Number(datum.number);
      case Datum::kString:
        return Value(String::FromLatin1(vm_.heap(), std::string(datum.whole(), 'a')).value());
      case Datum::kObject:
        return Value(objects_[datum.whole()]);
      default:
        return Value::Hole();
    }
  }
  Datum Out(Value value) {
    if (value.is_number()) return Datum::Number(value.as_number());
    if (value.is_boolean()) return Datum::Boolean(value.as_boolean());
    if (const auto* string = As<String>(value)) {
      EXPECT_EQ(string->ToUtf8(), std::string(string->length(), 'a'));
      return {Datum::kString, static_cast<double>(string->length())};
    }
    if (value.is_cell()) return Datum::Object(serials_.at(value.as_cell()));
    return {value.is_null() ? Datum::kNull : value.is_hole() ? Datum::kHole : Datum::kUndefined};
  }
  Datum Out(const Object* object) { return Out(object != nullptr ? Value(object) : Value::Null()); }
  static Datum Out(bool truth) { return Datum::Boolean(truth); }

  PropertyKey KeyOf(Name name) {
    return name < kLength ? PropertyKey::Index(name) : names_[name - kLength];
  }
  Name NameFor(PropertyKey key) const {
    return key.is_index() ? key.index()
                          : kLength + (std::ranges::find(names_, key) - names_.begin());
  }

  // A named site serves one name. All other sites of a kind are one.
  template <typename S>
  S& SiteFor(Name name = 0) {
    static constexpr char kKind = 0;
    SiteBlock& block = sites_[{&kKind, name}];
    if (block.size() == 0) block = vm_.caches().NewSites(1).value();
    return block.at<S>(0);
  }

  template <typename T>
  Error Yield(Result<T> result, Data& data) {
    if (result.ok()) data.push_back(Out(*result));
    return result.error();
  }
  static Error Yield(Result<std::optional<uint32_t>> index, Data& data) {
    if (index.ok() && *index) data.push_back(Datum::Number(**index));
    return index.error();
  }
  template <typename T>
  Error Keep(Result<T*> object, const Operation& op, Data& data) {
    if (!object.ok()) return object.error();
    places_[op.place].set(Value(*object));
    serials_[*object] = objects_.size();
    objects_.push_back(*object);
    data.push_back(Out(Value(*object)));
    return Error::kNone;
  }

  Error Dump(Object& object, Data& data) {
    if (const Array* holder = object.element_holder()) kinds_seen_.insert(holder->kind());
    owned_maps_seen_ += vm_.maps().IsOwned(object.map()) ? 1 : 0;
    data = {Out(vm_.PrototypeOf(object)), Out(IsExtensible(vm_, object))};
    RootedVector<PropertyKey> keys(vm_.heap());
    const Error error = OwnKeys(vm_, object, keys);
    for (PropertyKey key : keys) {
      const OwnProperty own = GetOwn(vm_, object, key).value();
      const auto lacks = [&](Attributes flags) { return !HasAny(own.attributes, flags); };
      const Accessor* accessor = lacks(Attributes::kAccessor) ? nullptr : &Accessor::In(own.value);
      const int flags = 8 * (accessor != nullptr) +
                        4 * lacks(Attributes::kReadOnly | Attributes::kAccessor) +
                        2 * lacks(Attributes::kHidden) + lacks(Attributes::kPermanent);
      data.insert(data.end(), {Datum::Number(NameFor(key)), Out(accessor ? Value() : own.value),
                               Out(accessor ? accessor->getter() : Value()),
                               Out(accessor ? accessor->setter() : Value()), Datum::Number(flags)});
    }
    return error;
  }

  Result<Value> Read(const Operation& op, Value start, Value receiver) {
    const PropertyKey key = KeyOf(op.name);
    if (op.route == Route::kUncached || (key.is_index() && op.verb == Verb::kGetFrom)) {
      return GetFrom(vm_, start, key, receiver);
    }
    if (key.is_index()) return GetElement(vm_, start, key.index(), SiteFor<IndexSite>());
    const auto through = [&](auto& site) {
      return op.verb == Verb::kGet ? Get(vm_, start, key.name(), site)
                                   : GetFrom(vm_, *start.as_cell(), key.name(), receiver, site);
    };
    if (op.route == Route::kNamed) return through(SiteFor<LoadSite>(op.name));
    if (op.route == Route::kKeyed) return through(SiteFor<KeyedLoadSite>());
    return op.level == 1 ? through(SiteFor<KeyedMethodSite>())
                         : through(SiteFor<MethodSite>(op.name));
  }

  Error Write(const Operation& op, Value start, Value value, Value receiver) {
    const PropertyKey key = KeyOf(op.name);
    if (op.route == Route::kUncached || (key.is_index() && op.verb == Verb::kSetFrom)) {
      return SetFrom(vm_, start, key, value, receiver);
    }
    if (key.is_index()) return SetElement(vm_, start, key.index(), value, SiteFor<IndexSite>(1));
    const auto through = [&](auto& site) {
      return op.verb == Verb::kSet
                 ? Set(vm_, start, key.name(), value, site)
                 : SetFrom(vm_, *As<Object>(start), key.name(), value, receiver, site);
    };
    return op.route == Route::kKeyed ? through(SiteFor<KeyedStoreSite>())
                                     : through(SiteFor<StoreSite>(op.name));
  }

  // Which indices a changing object gives is left open, so those are checked here and not compared.
  Error Enumerate(const Operation& op, Object& object, Data& data) {
    EnumerationSite* site = op.route == Route::kUncached ? nullptr : &SiteFor<EnumerationSite>();
    Enumerator enumerator = Enumerator::Begin(vm_, object, site).value();
    const bool has_body = op.verb == Verb::kForIn;
    if (has_body && !callback({}, op.target, {})) return Error::kThrown;
    std::set<Name> given;
    while (const std::optional<PropertyKey> key = enumerator.Next(vm_).value()) {
      const Name name = NameFor(*key);
      EXPECT_TRUE(given.insert(name).second) << "key " << name << " came twice";
      EXPECT_TRUE(Has(vm_, object, *key).value());
      if (!has_body) data.push_back(Datum::Number(name));
      if (!has_body || key->is_index()) continue;
      const Result<Value> value = enumerator.GetValue(vm_);
      if (!value.ok()) return value.error();
      if (!callback(Datum::Number(name), op.target, Out(*value))) return Error::kThrown;
    }
    return Error::kNone;
  }

  Error PerformOnArray(const Operation& op, Array& array, Value value,
                       absl::Span<const Value> values, Data& data) {
    const auto dump = [&](Result<Array*> copy) {
      return copy.ok() ? Dump(**copy, data) : copy.error();
    };
    switch (op.verb) {
      case Verb::kPush:
        return Push(vm_, array, value);
      case Verb::kPop:
        return Yield(Pop(vm_, array), data);
      case Verb::kShift:
        return Yield(Shift(vm_, array), data);
      case Verb::kUnshift:
        return Unshift(vm_, array, values);
      case Verb::kSplice:
        return dump(Splice(vm_, array, op.first, op.third, values));
      case Verb::kSlice:
        return dump(Slice(vm_, array, op.first, op.second));
      case Verb::kFill:
        return Fill(vm_, array, value, op.first, op.second);
      case Verb::kCopyWithin:
        return CopyWithin(vm_, array, op.first, op.second, op.third);
      case Verb::kSetLength:
        return SetLength(vm_, array, op.first);
      case Verb::kIndexOf:
        return Yield(IndexOf(vm_, array, value, op.first, op.second), data);
      case Verb::kLastIndexOf:
        return Yield(LastIndexOf(vm_, array, value, op.first, op.second), data);
      case Verb::kIncludes:
        return Yield(Includes(vm_, array, value, op.first, op.second), data);
      default:
        return ForEach(vm_, array, [&](uint32_t index, Value element) {
          return callback(Datum::Number(index), op.target, Out(element)) ? Error::kNone
                                                                         : Error::kThrown;
        });
    }
  }

  PropertyDescriptor DescriptorFor(const Descriptor& wanted) {
    const auto function = [](std::optional<Datum> datum) -> std::optional<Value> {
      if (!datum) return std::nullopt;
      return datum->type == Datum::kNumber ? Value::Number(datum->number) : Value();
    };
    return {.value = wanted.value ? std::optional(In(*wanted.value)) : std::nullopt,
            .getter = function(wanted.getter),
            .setter = function(wanted.setter),
            .writable = wanted.writable,
            .enumerable = wanted.enumerable,
            .configurable = wanted.configurable};
  }

  Error Perform(const Operation& op, Data& data) {
    const Value target = In(op.target);
    // An object that a callback cuts off from every place must last until the operation ends.
    const Persistent kept(vm_.heap(), target);
    const Value other = In(op.other);
    const Value value = In(op.value);
    RootedVector<Value> values(vm_.heap());
    for (Datum datum : op.values) EXPECT_EQ(values.Append(In(datum)), Error::kNone);
    auto* const object = As<Object>(target);
    auto* const prototype = As<Object>(other);
    const PropertyKey key = KeyOf(op.name);
    const bool is_cached = op.route != Route::kUncached;
    const bool is_keyed = op.route == Route::kKeyed;

    switch (op.verb) {
      case Verb::kGet:
        return Yield(Read(op, target, target), data);
      case Verb::kGetFrom:
        return Yield(Read(op, target, other), data);
      case Verb::kHas:
        return Yield(!is_cached       ? Has(vm_, *object, key)
                     : key.is_index() ? HasElement(vm_, *object, op.name, SiteFor<IndexSite>(2))
                     : is_keyed       ? Has(vm_, *object, key.name(), SiteFor<KeyedHasSite>())
                                      : Has(vm_, *object, key.name(), SiteFor<HasSite>(op.name)),
                     data);
      case Verb::kGetGlobal:
        return Yield(GetGlobal(vm_, *object, key.name(), SiteFor<GlobalSite>(op.name)), data);
      case Verb::kInheritsFrom:
        data = {Out(is_cached ? InheritsFrom(vm_, target, *prototype,
                                             SiteFor<InstanceOfSite>(op.other.whole() % 4))
                              : InheritsFrom(vm_, target, *prototype))};
        return Error::kNone;
      case Verb::kListKeys:
      case Verb::kForIn:
        return Enumerate(op, *object, data);
      case Verb::kHasIntegrity:
        return Yield(HasIntegrity(vm_, *object, static_cast<Integrity>(op.level)), data);
      case Verb::kDump:
        return Dump(*object, data);
      case Verb::kSet:
        return Write(op, target, value, target);
      case Verb::kSetFrom:
        return Write(op, target, value, other);
      case Verb::kCreate:
        if (!is_cached || key.is_index()) return Define(vm_, *object, key, value);
        return is_keyed ? Define(vm_, *object, key.name(), value, SiteFor<KeyedDefineSite>())
                        : Define(vm_, *object, key.name(), value, SiteFor<DefineSite>(op.name));
      case Verb::kDefine:
        return DefineOwn(vm_, *object, key, DescriptorFor(op.descriptor));
      case Verb::kDelete:
        return Delete(vm_, *object, key);
      case Verb::kSetPrototype:
        return SetPrototype(vm_, *object, prototype);
      case Verb::kRestrict:
        return Restrict(vm_, *object, static_cast<Integrity>(op.level));
      case Verb::kSetPrimitivePrototype:
        vm_.SetPrimitivePrototype(target.is_cell()     ? String::kType
                                  : target.is_number() ? kNumberType
                                                       : kBooleanType,
                                  prototype);
        return Error::kNone;
      case Verb::kNewObject:
        return Keep(is_cached ? object_sites_[0].New(prototype) : NewObject(vm_, prototype), op,
                    data);
      case Verb::kNewLiteral: {
        const std::array keys = {names_[1].name(), names_[2].name(), names_[3].name()};
        return Keep(object_sites_[values.size()].New(prototype, {keys.data(), values.size()},
                                                     values.span()),
                    op, data);
      }
      case Verb::kNewArray:
        return Keep(is_keyed ? array_site_.New(prototype, values.span())
                             : NewArray(vm_, prototype, values.span()),
                    op, data);
      case Verb::kNewArrayOfLength:
        return Keep(is_keyed ? array_site_.NewOfLength(prototype, op.first)
                             : NewArrayOfLength(vm_, prototype, op.first),
                    op, data);
      case Verb::kGetPrototype:
        data = {Out(vm_.PrototypeOf(target))};
        return Error::kNone;
      default:
        return PerformOnArray(op, *As<Array>(target), value, values.span(), data);
    }
  }

  std::unique_ptr<Vm> owner_;
  Vm& vm_ = *owner_;
  RootedVector<PropertyKey> names_{vm_.heap()};
  std::deque<Persistent> places_;
  std::map<std::pair<const void*, Name>, SiteBlock> sites_;
  std::deque<ObjectSite> object_sites_;  // By the number of keys.
  ArraySite array_site_{vm_};
  // Neither keeps an object alive.
  std::vector<Object*> objects_;
  std::map<const Cell*, size_t> serials_;

  size_t numbers_made_ = 0;
  std::set<ElementsKind> kinds_seen_;
  size_t owned_maps_seen_ = 0;
  size_t hits_ = 0;
};

}  // namespace morphic::model

#endif  // MORPHIC_TESTS_OBJECTS_REAL_WORLD_H_
