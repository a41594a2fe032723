// The language as an embedder would implement it: on maps, with every access through a cache.

#ifndef MORPHIC_TESTS_MODEL_HOST_H_
#define MORPHIC_TESTS_MODEL_HOST_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "absl/functional/function_ref.h"
#include "morphic/ic/caches.h"
#include "morphic/runtime/runtime.h"
#include "tests/model/heap.h"
#include "tests/model/language.h"

namespace morphic::model_test {

inline constexpr HandlerKind kOwnGetter = kHostHandler<0>;
inline constexpr HandlerKind kHolderGetter = kHostHandler<1>;  // The word is the holder.
inline constexpr HandlerKind kNumber = kHostHandler<2>;        // The slot is the result.
inline constexpr HandlerKind kRefusal = kHostHandler<3>;       // The slot is an Error.

// A block has a named and a keyed site for each kind of access.
inline constexpr size_t kSitesPerBlock = 12;

// Which cache an access goes through.
struct Route {
  Site* SiteFor(Access access) const {
    const size_t kind = access == kCensus ? kSitesPerBlock / 2 - 1 : static_cast<size_t>(access);
    return block != nullptr ? &block->at(2 * kind + (keyed ? 1 : 0)) : nullptr;
  }

  const SiteBlock* block = nullptr;  // Null for the stub cache without a site.
  bool keyed = true;
};

class Host {
 public:
  Host(Caches& caches, Heap& heap)
      : caches_(caches), runtime_(caches.runtime()), maps_(runtime_.maps()), heap_(heap) {}

  // Stands for a getter, a setter or an allocation, which may do anything in mid-miss.
  std::function<void()> run_other_code = [] {};
  std::function<void(Access, Route, Handler)> on_hit = [](Access, Route, Handler) {};

  // Whether an object's map and values disagree.
  bool is_in_mid_change() const { return is_in_mid_change_; }

  Result<Id> NewClass(const Class& rules) {
    Cell& klass = heap_.NewCell();
    const Result<Root> root = maps_.NewRoot({.word = klass.address,
                                             .type = rules.is_private ? kPrivateType : 0,
                                             .own_keys_first = !rules.natives_first});
    if (!root.ok()) {
      heap_.Discard(klass);
      return root.error();
    }
    klass.root = *root;
    klass.rules = rules;
    if (const Result<Guard> guard = runtime_.guards().New(); guard.ok()) {
      klass.natives_guard = *guard;
    }
    return klass.id;
  }

  Id NewObject(Id klass) {
    Cell& object = heap_.NewCell();
    object.map = heap_.cell(klass).root.map();
    runtime_.lifetime().Mark(object.map);
    return object.id;
  }

  Result<Id> Clone(const Cell& source) {
    const Result<MapId> map = maps_.Clone(source.map);
    if (!map.ok()) return map.error();
    Cell& copy = heap_.NewCell();
    copy.map = *map;
    copy.slots = source.slots;
    copy.elements = source.elements;
    return copy.id;
  }

  void SetNative(Cell& klass, Name name, uint32_t native) {
    heap_.Barrier(name);
    klass.rules.natives = {{name, native}};
    runtime_.guards().Fire(klass.natives_guard);
  }

  void AddElement(Cell& object) {
    ++object.elements;
    runtime_.guards().FireIndices(object.map);
  }

  Error Delete(Cell& object, Name name) {
    is_in_mid_change_ = true;
    const Change change = maps_.Delete(object.map, heap_.KeyOf(name));
    if (change.ok()) change.MoveValues(object.slots.data());
    is_in_mid_change_ = false;
    return change.error();
  }

  Error Clear(Cell& object) {
    is_in_mid_change_ = true;
    const Change change = maps_.Clear(object.map);
    if (change.ok()) object.slots.clear();
    is_in_mid_change_ = false;
    return change.error();
  }

  template <Access kKind>
  Handler Find(Route route, MapId map, Key key) const {
    const Site* site = route.SiteFor(kKind);
    if (site == nullptr) return caches_.Find(kKind, map, key);
    return route.keyed ? static_cast<const KeyedSite<kKind>*>(site)->Find(map, key)
                       : static_cast<const NamedSite<kKind>*>(site)->Find(map);
  }

  // What a handler of a reading access says; none for a miss.
  std::optional<Reading> Interpret(Access access, Handler handler, const Cell& object) {
    if (handler.is_miss()) return std::nullopt;
    if (handler.is_absent()) return Reading();
    if (access == Access::kHas) return Reading{Reading::kPresent};
    if (handler.is_constant()) return Reading{Reading::kValue, FromWord(handler.constant())};
    if (handler.is(kNumber)) return Reading{Reading::kValue, Value::Number(handler.slot())};

    const bool is_own = handler.is_field() || handler.is(kOwnGetter);
    const bool is_getter = handler.is(kOwnGetter) || handler.is(kHolderGetter);
    const Cell& holder = is_own ? object : heap_.At(handler.word());
    Require(handler.slot() < holder.slots.size(), "a handler's slot exists");
    return Reading{is_getter ? Reading::kGetter : Reading::kValue, holder.slots[handler.slot()]};
  }

  template <Access kKind>
  Reading Read(Route route, Cell& object, Name name) {
    const Key key = heap_.KeyOf(name);
    const Handler handler = Find<kKind>(route, object.map, key);
    if (const std::optional<Reading> reading = Interpret(kKind, handler, object)) {
      on_hit(kKind, route, handler);
      return *reading;
    }
    Miss miss = BeginMiss<kKind>(route, object.map, key);
    const Resolution resolution = Resolve(kKind, object, name, miss);
    run_other_code();
    miss.Remember(object.map, resolution.answer);
    return resolution.reading;
  }

  // Calls `on_stored` once the value is there, before any other code runs.
  template <Access kKind>
  Error Write(
      Route route, Cell& object, Name name, const Value& value,
      absl::FunctionRef<void()> on_stored = [] {}) {
    const Key key = heap_.KeyOf(name);
    const Handler handler = Find<kKind>(route, object.map, key);
    if (handler.is_miss()) {
      Miss miss = BeginMiss<kKind>(route, object.map, key);
      return ResolveWrite(kKind, object, key, value, miss, on_stored);
    }
    on_hit(kKind, route, handler);
    if (handler.is(kRefusal)) return static_cast<Error>(handler.slot());
    if (handler.is_add()) {
      Require(maps_.IsLive(handler.next_map()), "an add handler leads to a live map");
      object.map = handler.next_map();
      runtime_.lifetime().Mark(object.map);
    }
    SetSlot(object, handler.slot(), value);
    on_stored();
    return Error::kNone;
  }

 private:
  static constexpr uint32_t kPrivateType = 1;

  struct Found {
    Cell* holder;
    Property property;
  };

  struct Resolution {
    Reading reading;
    Answer answer;
  };

  // A constant's word is an object's address, or an odd encoding of a number.
  Word ToWord(const Value& value) {
    return value.object != 0 ? heap_.cell(value.object).address : 2 * value.number + 1;
  }
  Value FromWord(Word word) {
    return word % 2 == 0 ? Value::Object(heap_.At(word).id) : Value::Number(word / 2);
  }

  void SetSlot(Cell& object, size_t slot, const Value& value) {
    if (slot >= object.slots.size()) object.slots.resize(slot + 1);
    object.slots[slot] = value;
    heap_.Barrier(value);
  }

  template <Access kKind>
  Miss BeginMiss(Route route, MapId map, Key key) {
    Site* site = route.SiteFor(kKind);
    if (site == nullptr) return caches_.BeginMiss(kKind, map, key);
    if (route.keyed) return caches_.BeginMiss(*static_cast<KeyedSite<kKind>*>(site), map, key);
    return caches_.BeginMiss(*static_cast<NamedSite<kKind>*>(site), map, key);
  }

  // These two depend on all that they pass. The caller depends on what they find.
  std::optional<Found> Inherited(const Cell& object, Key key, Miss& miss, int depth) {
    if (depth == 0) return std::nullopt;
    const Class& rules = heap_.ClassOf(object).rules;
    for (const Id parent : rules.parents) {
      if (const auto found = Lent(heap_.cell(parent), key, miss, depth)) return found;
    }
    if (rules.metatable == 0) return std::nullopt;
    Cell& metatable = heap_.cell(rules.metatable);
    miss.DependOnValue(metatable.map, heap_.KeyOf(kFallbackName));
    const auto fallback = maps_.Find(metatable.map, heap_.KeyOf(kFallbackName));
    const Id target = fallback ? metatable.slots[fallback->slot].object : 0;
    return target != 0 ? Lent(heap_.cell(target), key, miss, depth) : std::nullopt;
  }

  std::optional<Found> Lent(Cell& holder, Key key, Miss& miss, int depth) {
    if (maps_.TraitsOf(holder.map).type != kPrivateType) {
      if (const auto property = maps_.Find(holder.map, key)) return Found{&holder, *property};
    }
    miss.DependOnKey(holder.map);
    miss.DependOnParent(holder.map);
    return Inherited(holder, key, miss, depth - 1);
  }

  static Resolution NumberResolution(uint32_t number) {
    return {{Reading::kValue, Value::Number(number)}, Answer::Host(kNumber, 0, Slot(number))};
  }

  Resolution Resolve(Access access, Cell& object, Name name, Miss& miss) {
    const Cell& klass = heap_.ClassOf(object);
    if (access == kCensus) return NumberResolution(Census(klass.rules, miss));
    const Resolution by_key = ResolveKey(access, object, heap_.KeyOf(name), miss);
    if (access == Access::kLoad && by_key.reading.kind == Reading::kAbsent && HasBuiltIn(name)) {
      return NumberResolution(name);
    }
    if (access != Access::kMethod) return by_key;
    if (!klass.rules.natives_first && by_key.reading.kind != Reading::kAbsent) return by_key;
    miss.DependOn(klass.natives_guard);
    const auto native = klass.rules.natives.find(name);
    return native != klass.rules.natives.end() ? NumberResolution(native->second) : by_key;
  }

  Resolution ResolveKey(Access access, Cell& object, Key key, Miss& miss) {
    const std::optional<Property> own = maps_.Find(object.map, key);
    const auto found = own ? Found{&object, *own} : Inherited(object, key, miss, kSearchDepth);
    if (!found) return {{}, Answer::Absent()};

    Cell& holder = *found->holder;
    const Slot slot = found->property.slot;
    const Value value = holder.slots[slot];
    if (access != Access::kHas && !HasAny(found->property.attributes, Attributes::kAccessor)) {
      return {{Reading::kValue, value},
              own ? Answer::Field(slot)
                  : miss.Inherited(holder.map, holder.address, slot, ToWord(value))};
    }
    if (!own) miss.DependOnKey(holder.map);
    if (access == Access::kHas) return {{Reading::kPresent}, Answer::Present()};
    return {{Reading::kGetter, value},
            own ? Answer::Host(kOwnGetter, 0, slot)
                : Answer::Host(kHolderGetter, holder.address, slot)};
  }

  uint32_t Census(const Class& rules, Miss& miss) {
    uint32_t count = 0;
    for (const Id id : rules.parents) {
      Cell& parent = heap_.cell(id);
      // A change of type fires both guards, so a private parent needs only one of them.
      const bool is_private = maps_.TraitsOf(parent.map).type == kPrivateType;
      if (!is_private || id % 2 == 0) miss.DependOnKeySet(parent.map);
      if (!is_private || id % 2 == 1) miss.DependOnIndices(parent.map);
      if (is_private) continue;
      count += parent.elements;
      for (uint32_t cursor = 0; const auto property = maps_.Next(parent.map, cursor);) {
        if (!HasAny(property->attributes, Attributes::kHidden)) ++count;
      }
    }
    return count;
  }

  // Why the language forbids a write, if it does.
  Error Refusal(Access access, Cell& object, Key key, Miss& miss) {
    const std::optional<Property> own = maps_.Find(object.map, key);
    Attributes attributes = own ? own->attributes : Attributes::kNone;
    if (access == Access::kDefine) {
      if (HasAny(attributes, Attributes::kPermanent)) return Error::kPermanent;
    } else {
      if (const auto found = own ? std::nullopt : Inherited(object, key, miss, kSearchDepth)) {
        miss.DependOnKey(found->holder->map);
        attributes = found->property.attributes;
      }
      if (HasAny(attributes, Attributes::kAccessor)) return Error::kAccessor;
      if (HasAny(attributes, Attributes::kReadOnly)) return Error::kReadOnly;
    }
    const bool fits = own || maps_.IntegrityOf(object.map) == Integrity::kExtensible;
    return fits ? Error::kNone : Error::kNotExtensible;
  }

  // At a limit, the miss is abandoned.
  Error ResolveWrite(Access access, Cell& object, Key key, const Value& value, Miss& miss,
                     absl::FunctionRef<void()> on_stored) {
    if (const Error refusal = Refusal(access, object, key, miss); refusal != Error::kNone) {
      run_other_code();
      miss.Remember(object.map, Answer::Host(kRefusal, 0, Slot(static_cast<uint32_t>(refusal))));
      return refusal;
    }
    const std::optional<Property> own = maps_.Find(object.map, key);
    const bool redefines = access == Access::kDefine && own && own->attributes != Attributes::kNone;
    if (redefines) {
      const Change change = maps_.SetAttributes(object.map, key, Attributes::kNone);
      if (!change.ok()) return change.error();
    }
    Answer answer = Answer::Uncacheable();
    {
      is_in_mid_change_ = true;
      const Change change = maps_.Put(object.map, key);
      if (change.ok()) SetSlot(object, change.slot(), value);
      is_in_mid_change_ = false;
      if (!change.ok()) return change.error();
      if (!redefines) answer = Answer::Stored(change);  // No handler changes attributes.
    }
    on_stored();
    run_other_code();
    miss.Remember(object.map, answer);
    return Error::kNone;
  }

  Caches& caches_;
  Runtime& runtime_;
  Maps& maps_;
  Heap& heap_;
  bool is_in_mid_change_ = false;
};

}  // namespace morphic::model_test

#endif  // MORPHIC_TESTS_MODEL_HOST_H_
