// ECMAScript's ordinary objects, arrays and Array methods, step by step as its text has them, with
// no cache and no fast path. An abrupt completion is a thrown Status.

#ifndef MORPHIC_TESTS_OBJECTS_NAIVE_WORLD_H_
#define MORPHIC_TESTS_OBJECTS_NAIVE_WORLD_H_

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "tests/objects/operation.h"

namespace morphic::model {

class NaiveWorld final : public World {
 public:
  Outcome Run(const Operation& operation) override {
    try {
      return {.results = Perform(operation)};
    } catch (const Status& status) {
      return {status};
    }
  }

 private:
  using Data = std::vector<Datum>;
  static constexpr Datum kNull = {Datum::kNull};

  struct Property {
    Datum value = {}, getter = {}, setter = {};
    bool is_accessor = false, writable = false, enumerable = false, configurable = false;
    uint64_t age = 0;
  };
  struct Record {
    Datum prototype;
    bool is_array = false;
    bool is_extensible = true;
    std::map<Name, Property> own = {};
  };

  static void Require(bool allowed, Status otherwise = Status::kRefused) {
    if (!allowed) throw Status{otherwise};
  }
  static bool SameValueZero(Datum a, Datum b) {
    return a == b || (std::isnan(a.number) && std::isnan(b.number));
  }
  static bool SameValue(Datum a, Datum b) {
    return SameValueZero(a, b) &&
           (a.number != 0 || std::signbit(a.number) == std::signbit(b.number));
  }
  static Descriptor Plain(Datum value) {
    return {.value = value, .writable = true, .enumerable = true, .configurable = true};
  }

  Record& At(Datum object) { return records_[object.whole()]; }
  uint32_t LengthOf(Datum array) { return At(array).own.at(kLength).value.whole(); }
  Datum PrototypeOf(Datum value) {
    return value.is_object() ? At(value).prototype
                             : primitive_prototypes_.try_emplace(value.type, kNull).first->second;
  }
  Datum Call(Datum function, Datum receiver, Datum value = {}) {
    const std::optional<Datum> result = callback(function, receiver, value);
    Require(result.has_value(), Status::kThrown);
    return *result;
  }

  Datum Make(Datum prototype, std::optional<uint32_t> length = std::nullopt) {
    records_.push_back({.prototype = prototype, .is_array = length.has_value()});
    if (length) records_.back().own[kLength] = {.value = Datum::Number(*length), .writable = true};
    return Datum::Object(records_.size() - 1);
  }

  std::optional<Property> GetOwn(Datum holder, Name name) {
    if (holder.type == Datum::kString) {
      if (name == kLength) return Property{.value = Datum::Number(holder.number)};
      if (name < holder.whole()) return Property{.value = {Datum::kString, 1}};
    }
    if (!holder.is_object() || !At(holder).own.contains(name)) return std::nullopt;
    return At(holder).own.at(name);
  }
  std::optional<Property> Lookup(Datum start, Name name) {
    for (; start != kNull; start = PrototypeOf(start)) {
      if (const std::optional<Property> own = GetOwn(start, name)) return own;
    }
    return std::nullopt;
  }
  bool Has(Datum object, Name name) { return Lookup(object, name).has_value(); }
  bool Inherits(Datum value, Datum prototype) {
    while (value.is_object()) {
      value = PrototypeOf(value);
      if (value == prototype) return true;
    }
    return false;
  }

  std::vector<Name> OwnKeys(Datum object) {
    std::vector<Name> names;
    for (const auto& [name, property] : At(object).own) names.push_back(name);
    std::ranges::sort(names, {}, [&](Name name) {
      return std::pair(name < kLength        ? 0
                       : name < kFirstSymbol ? 1
                                             : 2,
                       name < kLength ? name : At(object).own.at(name).age);
    });
    return names;
  }
  std::vector<Name> EnumerableKeys(Datum object) {
    std::vector<Name> names;
    std::set<Name> seen;
    for (; object != kNull; object = PrototypeOf(object)) {
      for (Name name : OwnKeys(object)) {
        if (name < kFirstSymbol && seen.insert(name).second && GetOwn(object, name)->enumerable) {
          names.push_back(name);
        }
      }
    }
    return names;
  }

  Datum GetFrom(Datum start, Name name, Datum receiver) {
    const Property property = Lookup(start, name).value_or(Property());
    if (!property.is_accessor) return property.value;
    return property.getter == Datum() ? Datum() : Call(property.getter, receiver);
  }
  Datum Get(Datum object, Name name) { return GetFrom(object, name, object); }

  void SetFrom(Datum start, Name name, Datum value, Datum receiver) {
    const Property property = Lookup(start, name).value_or(Property{.writable = true});
    if (property.is_accessor) {
      Require(property.setter != Datum());
      Call(property.setter, receiver, value);
      return;
    }
    Require(property.writable && receiver.is_object());
    const std::optional<Property> own = GetOwn(receiver, name);
    Require(!own || own->writable);
    Define(receiver, name, own ? Descriptor{.value = value} : Plain(value));
  }
  void Set(Datum object, Name name, Datum value) { SetFrom(object, name, value, object); }
  void SetLength(Datum array, uint32_t length) { Set(array, kLength, Datum::Number(length)); }

  void Delete(Datum object, Name name) {
    const std::optional<Property> own = GetOwn(object, name);
    Require(!own || own->configurable);
    At(object).own.erase(name);
  }

  void DefineOrdinarily(Datum object, Name name, const Descriptor& wanted) {
    const std::optional<Property> own = GetOwn(object, name);
    Require(own || At(object).is_extensible);
    Property next = own.value_or(Property{.age = ++clock_});
    const bool changes_sort = next.is_accessor ? wanted.value || wanted.writable.has_value()
                                               : wanted.getter || wanted.setter;
    if (own && !own->configurable) {
      Require(!changes_sort && !wanted.configurable.value_or(false));
      Require(wanted.enumerable.value_or(own->enumerable) == own->enumerable);
      Require(wanted.getter.value_or(own->getter) == own->getter);
      Require(wanted.setter.value_or(own->setter) == own->setter);
      Require(own->writable || (!wanted.writable.value_or(false) &&
                                SameValue(wanted.value.value_or(own->value), own->value)));
    }
    if (changes_sort) {
      next.value = next.getter = next.setter = Datum();
      next.writable = false;
      next.is_accessor = !next.is_accessor;
    }
    next.value = wanted.value.value_or(next.value);
    next.getter = wanted.getter.value_or(next.getter);
    next.setter = wanted.setter.value_or(next.setter);
    next.writable = wanted.writable.value_or(next.writable);
    next.enumerable = wanted.enumerable.value_or(next.enumerable);
    next.configurable = wanted.configurable.value_or(next.configurable);
    At(object).own[name] = next;
  }

  void Define(Datum object, Name name, const Descriptor& wanted) {
    if (!At(object).is_array || name > kLength) return DefineOrdinarily(object, name, wanted);
    std::map<Name, Property>& own = At(object).own;
    Property& length = own.at(kLength);
    if (name != kLength) {
      Require(name < LengthOf(object) || length.writable);
      DefineOrdinarily(object, name, wanted);
      length.value.number = std::max<double>(length.value.number, name + 1);
      return;
    }
    Descriptor checked = wanted;
    if (wanted.value) {
      const double number = wanted.value->number;
      Require(wanted.value->type == Datum::kNumber && number >= 0 && number == std::floor(number),
              Status::kInvalid);
      checked.value = Datum::Number(std::abs(number));
    }
    DefineOrdinarily(object, kLength, checked);
    while (own.begin()->first < kLength) {
      const auto last = std::prev(own.find(kLength));
      if (last->first < LengthOf(object)) return;
      if (!last->second.configurable) length.value.number = last->first + 1;
      Delete(object, last->first);
    }
  }

  void Restrict(Datum object, uint32_t level) {
    At(object).is_extensible = false;
    for (auto& [name, property] : At(object).own) {
      if (level >= 2) property.configurable = false;
      if (level >= 3) property.writable = false;
    }
  }
  bool HasIntegrity(Datum object, uint32_t level) {
    return !At(object).is_extensible && std::ranges::none_of(At(object).own, [&](const auto& own) {
      return (level >= 2 && own.second.configurable) || (level >= 3 && own.second.writable);
    });
  }

  Data Dump(Datum object) {
    Data data = {PrototypeOf(object), Datum::Boolean(At(object).is_extensible)};
    for (Name name : OwnKeys(object)) {
      const Property own = *GetOwn(object, name);
      data.insert(data.end(), {Datum::Number(name), own.value, own.getter, own.setter,
                               Datum::Number(8 * own.is_accessor + 4 * own.writable +
                                             2 * own.enumerable + own.configurable)});
    }
    return data;
  }

  void Move(Datum array, uint32_t to, uint32_t from) {
    if (!Has(array, from)) return Delete(array, to);
    Set(array, to, Get(array, from));
  }
  void Replace(Datum array, uint32_t length, uint32_t start, uint32_t count, const Data& items) {
    const auto added = static_cast<uint32_t>(items.size());
    if (added < count) {
      for (uint32_t k = start; k < length - count; ++k) Move(array, k + added, k + count);
      for (uint32_t k = length; k > length - count + added; --k) Delete(array, k - 1);
    } else if (added > count) {
      for (uint32_t k = length - count; k > start; --k) Move(array, k + added - 1, k + count - 1);
    }
    for (uint32_t i = 0; i < added; ++i) Set(array, start + i, items[i]);
    SetLength(array, length - count + added);
  }
  // The copy takes no serial number, since the test keeps only its dump.
  Data Slice(Datum array, uint32_t begin, uint32_t end) {
    Record copy = {.prototype = PrototypeOf(array)};
    copy.own[kLength] = {.value = Datum::Number(end > begin ? end - begin : 0), .writable = true};
    for (uint32_t k = begin; k < end; ++k) {
      if (Has(array, k)) copy.own[k - begin] = {Get(array, k), {}, {}, false, true, true, true};
    }
    records_.push_back(copy);
    Data data = Dump(Datum::Object(records_.size() - 1));
    records_.pop_back();
    return data;
  }

  Data PerformOnArray(const Operation& op) {
    const Datum array = op.target;
    const uint32_t length = LengthOf(array);
    switch (op.verb) {
      case Verb::kPush:
        Replace(array, length, length, 0, {op.value});
        return {};
      case Verb::kPop:
      case Verb::kShift: {
        if (length == 0) {
          SetLength(array, 0);
          return {Datum()};
        }
        const uint32_t index = op.verb == Verb::kPop ? length - 1 : 0;
        const Datum removed = Get(array, index);
        Replace(array, length, index, 1, {});
        return {removed};
      }
      case Verb::kUnshift:
        Replace(array, length, 0, 0, op.values);
        return {};
      case Verb::kSplice: {
        const uint32_t start = std::min(op.first, length);
        const uint32_t count = std::min(op.third, length - start);
        Data removed = Slice(array, start, start + count);
        Replace(array, length, start, count, op.values);
        return removed;
      }
      case Verb::kSlice:
        return Slice(array, op.first, op.second);
      case Verb::kFill:
        for (uint32_t k = op.first; k < op.second; ++k) Set(array, k, op.value);
        return {};
      case Verb::kCopyWithin:
        for (uint32_t step = 0; step < op.third; ++step) {
          const bool overlaps = op.second < op.first && op.first < op.second + op.third;
          const uint32_t offset = overlaps ? op.third - 1 - step : step;
          Move(array, op.first + offset, op.second + offset);
        }
        return {};
      case Verb::kSetLength:
        SetLength(array, op.first);
        return {};
      case Verb::kIndexOf:
      case Verb::kLastIndexOf:
        for (uint32_t step = 0; op.first + step < op.second; ++step) {
          const uint32_t k = op.verb == Verb::kIndexOf ? op.first + step : op.second - 1 - step;
          if (Has(array, k) && Get(array, k) == op.value) return {Datum::Number(k)};
        }
        return {};
      case Verb::kIncludes:
        for (uint32_t k = op.first; k < op.second; ++k) {
          if (SameValueZero(Get(array, k), op.value)) return {Datum::Boolean(true)};
        }
        return {Datum::Boolean(false)};
      default:
        for (uint32_t k = 0; k < length; ++k) {
          if (Has(array, k)) Call(Datum::Number(k), array, Get(array, k));
        }
        return {};
    }
  }

  Data Perform(const Operation& op) {
    const Datum target = op.target;
    Data data;
    switch (op.verb) {
      case Verb::kGet:
        return {Get(target, op.name)};
      case Verb::kGetFrom:
        return {GetFrom(target, op.name, op.other)};
      case Verb::kHas:
        return {Datum::Boolean(Has(target, op.name))};
      case Verb::kGetGlobal:
        Require(Has(target, op.name));
        return {Get(target, op.name)};
      case Verb::kInheritsFrom:
        return {Datum::Boolean(Inherits(target, op.other))};
      case Verb::kListKeys:
        for (Name name : EnumerableKeys(target)) data.push_back(Datum::Number(name));
        break;
      case Verb::kHasIntegrity:
        return {Datum::Boolean(HasIntegrity(target, op.level))};
      case Verb::kDump:
        return Dump(target);
      case Verb::kSet:
        Set(target, op.name, op.value);
        break;
      case Verb::kSetFrom:
        SetFrom(target, op.name, op.value, op.other);
        break;
      case Verb::kCreate:
        Define(target, op.name, Plain(op.value));
        break;
      case Verb::kDefine:
        Define(target, op.name, op.descriptor);
        break;
      case Verb::kDelete:
        Delete(target, op.name);
        break;
      case Verb::kSetPrototype:
        if (PrototypeOf(target) == op.other) break;
        Require(At(target).is_extensible && target != op.other && !Inherits(op.other, target));
        At(target).prototype = op.other;
        break;
      case Verb::kRestrict:
        Restrict(target, op.level);
        break;
      case Verb::kSetPrimitivePrototype:
        primitive_prototypes_[target.type] = op.other;
        break;
      case Verb::kForIn: {
        const std::vector<Name> names = EnumerableKeys(target);
        Call({}, target);
        for (Name name : names) {
          if (name < kLength || !Has(target, name)) continue;
          Call(Datum::Number(name), target, Get(target, name));
        }
        break;
      }
      case Verb::kNewObject:
        return {Make(op.other)};
      case Verb::kNewLiteral:
        data = {Make(op.other)};
        for (Name i = 0; i < op.values.size(); ++i) {
          Define(data[0], kLength + 1 + i, Plain(op.values[i]));
        }
        break;
      case Verb::kNewArray:
        data = {Make(op.other, op.values.size())};
        for (Name i = 0; i < op.values.size(); ++i) {
          if (op.values[i].type != Datum::kHole) Define(data[0], i, Plain(op.values[i]));
        }
        break;
      case Verb::kNewArrayOfLength:
        return {Make(op.other, op.first)};
      case Verb::kGetPrototype:
        return {PrototypeOf(target)};
      default:
        return PerformOnArray(op);
    }
    return data;
  }

  std::deque<Record> records_;
  std::map<Datum::Type, Datum> primitive_prototypes_;
  uint64_t clock_ = 0;
};

}  // namespace morphic::model

#endif  // MORPHIC_TESTS_OBJECTS_NAIVE_WORLD_H_
