#include "morphic/objects/enumerator.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "morphic/objects/array.h"
#include "morphic/objects/internal/lookup.h"
#include "morphic/objects/internal/storage.h"
#include "morphic/objects/load.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/own_walk.h"

namespace morphic {
namespace {

bool HasDenseElements(const Vm& vm, const Object& object) {
  const Array* holder = object.element_holder();
  return vm.HooksOf(object) == nullptr &&
         (holder == nullptr || !holder->elements().is_dictionary());
}

// Whether the receiver's elements can be counted through, and need not be listed. An inherited
// index rules that out: if the receiver gained it meanwhile, it would come twice.
bool CanCountElements(const Vm& vm, const Object& receiver) {
  for (Object* above = vm.PrototypeOf(receiver); above != nullptr; above = vm.PrototypeOf(*above)) {
    if (vm.HooksOf(*above) != nullptr || internal::HasElements(*above)) return false;
  }
  return HasDenseElements(vm, receiver);
}

// Gathers the list of an Enumerator.
class KeyCollector {
 public:
  KeyCollector(Vm& vm, Object& receiver)
      : vm_(vm),
        receiver_(receiver),
        lists_elements_(!CanCountElements(vm, receiver)),
        items_(vm.heap()),
        passed_(vm.heap()),
        seen_(vm.heap().account()) {}

  Result<Store*> Collect() {
    const MapId map = receiver_.map();
    for (Object* object = &receiver_; object != nullptr; object = vm_.PrototypeOf(*object)) {
      if (const Error error = AddKeysOf(*object); error != Error::kNone) return error;
    }
    Store* list = vm_.heap().NewStore<Value>(static_cast<uint32_t>(items_.size()));
    if (list == nullptr) return Error::kOutOfMemory;
    std::ranges::copy(items_, list->items());
    list->tally() = lists_elements_ ? 1 : 0;
    // An owned map changes without its id, and hooks may have changed the object.
    if (receiver_.map() == map && !vm_.maps().IsOwned(map) && !asked_hooks_) {
      list->map_field() = map;
    }
    return list;
  }

 private:
  Error AddKeysOf(Object& object) {
    const bool is_receiver = &object == &receiver_;
    asked_hooks_ = asked_hooks_ || vm_.HooksOf(object) != nullptr;
    const size_t first = passed_.size();
    const bool names_only = is_receiver && !lists_elements_;
    Error error =
        names_only ? internal::AppendNames(vm_, object, passed_) : OwnKeys(vm_, object, passed_);
    for (size_t i = first; error == Error::kNone && i < passed_.size(); ++i) {
      if (!passed_[i].is_symbol()) error = AddKey(object, passed_[i], is_receiver);
    }
    return error;
  }

  Error AddKey(Object& object, PropertyKey key, bool is_own) {
    const Result<OwnProperty> property = GetOwn(vm_, object, key);
    if (!property.ok() || property->value.is_hole()) return property.error();
    // A hidden key shadows too. The receiver's keys are not put in the set, since they may be many.
    if (!is_own) {
      if (!CanInsert(seen_)) return Error::kOutOfMemory;
      if (!seen_.insert(key.value().bits()).second) return Error::kNone;
    }
    if (HasAny(property->attributes, Attributes::kHidden)) return Error::kNone;

    Value slot;
    if (!is_own) {
      const Result<OwnProperty> shadow = GetOwn(vm_, receiver_, key);
      if (!shadow.ok() || !shadow->value.is_hole()) return shadow.error();
    } else if (!key.is_index() && !HasAny(property->attributes, Attributes::kAccessor)) {
      if (const std::optional<Property> place = vm_.maps().Find(object.map(), key.name())) {
        slot = Value::Integer(place->slot);
      }
    }
    const Error error = items_.Append(key.value());
    return error != Error::kNone ? error : items_.Append(slot);
  }

  Vm& vm_;
  Object& receiver_;
  bool lists_elements_;
  RootedVector<Value> items_;
  RootedVector<PropertyKey> passed_;  // Keeps the keys in seen_ alive.
  HashSet<Word> seen_;
  bool asked_hooks_ = false;
};

uint32_t CountEnumerableNames(const Vm& vm, const Object& object) {
  uint32_t count = 0;
  (void)ForEachName(vm.maps(), object.map(), {}, [&](const Property& /*property*/) {
    ++count;
    return Error::kNone;
  });
  return count;
}

// Mostly the chain adds nothing, and then the list is read straight off the object's map.
Result<Store*> NewKeyList(Vm& vm, Object& object) {
  bool is_simple = CanCountElements(vm, object);
  for (Object* above = vm.PrototypeOf(object); is_simple && above != nullptr;
       above = vm.PrototypeOf(*above)) {
    is_simple = CountEnumerableNames(vm, *above) == 0;
  }
  if (!is_simple) return KeyCollector(vm, object).Collect();

  Store* list = vm.heap().NewStore<Value>(2 * CountEnumerableNames(vm, object));
  if (list == nullptr) return Error::kOutOfMemory;
  Value* next = list->items();
  (void)ForEachName(vm.maps(), object.map(), {}, [&](const Property& own) {
    *next++ = PropertyKey(own.key).value();
    *next++ = HasAny(own.attributes, Attributes::kAccessor) ? Value() : Value::Integer(own.slot);
    return Error::kNone;
  });
  if (!vm.maps().IsOwned(object.map())) list->map_field() = object.map();
  return list;
}

// What it takes for every object of this map to have the same list.
void DependOnChain(Vm& vm, const Object& receiver, Miss& miss) {
  for (Object* above = vm.PrototypeOf(receiver); above != nullptr; above = vm.PrototypeOf(*above)) {
    miss.DependOnKeySet(above->map_field());
    miss.DependOnIndices(above->map_field());
    miss.DependOnParent(above->map_field());
  }
}

Result<Store*> CachedList(Vm& vm, Object& object, EnumerationSite& site) {
  const Handler handler = site.Find(object.map());
  if (handler.is(internal::kKeyList)) return PointerIn<Store>(handler.word());

  // The list comes first, because a collection would end the miss. No host code runs in between.
  const Result<Store*> list = NewKeyList(vm, object);
  if (!list.ok()) return list;
  Miss miss = vm.caches().BeginMiss(site, object.map(), kNoKey);
  if ((*list)->map() != object.map() || (*list)->tally() != 0) {
    miss.Remember(object.map(), Answer::Uncacheable());
    return list;
  }
  DependOnChain(vm, object, miss);
  // Verify mode compares words, so an equal list must be answered as the same one.
  const Handler kept = miss.Kept();
  Store* const earlier = kept.is(internal::kKeyList) ? PointerIn<Store>(kept.word()) : nullptr;
  const auto items = [](const Store* store) {
    return absl::MakeConstSpan(store->items(), store->capacity());
  };
  const bool is_same = earlier != nullptr && items(earlier) == items(*list);
  miss.Remember(object.map(), Answer::Host(internal::kKeyList, WordOf(is_same ? earlier : *list)));
  return list;
}

}  // namespace

Result<Store*> Enumerator::ListFor(Vm& vm, Object& object, EnumerationSite* site) {
  const bool can_share =
      site != nullptr && HasDenseElements(vm, object) && !vm.maps().IsOwned(object.map());
  return can_share ? CachedList(vm, object, *site) : NewKeyList(vm, object);
}

Result<std::optional<PropertyKey>> Enumerator::NextSlowly(Vm& vm) {
  while (next_index_ < dense_end_) {
    const Element element = object_->element_holder()->elements().Find(next_index_++);
    if (!element.value.is_hole() && !HasAny(element.attributes, Attributes::kHidden)) {
      return std::optional(PropertyKey::Index(next_index_ - 1));
    }
  }
  while (next_item_ < list_->capacity()) {
    if (const std::optional<PropertyKey> name = TryNext()) return name;
    const PropertyKey key = PropertyKey::FromValue(list_->items()[next_item_]);
    const bool was_own = list_->items()[next_item_ + 1].is_smi();
    next_item_ += 2;
    if (was_own && vm.HooksOf(*object_) == nullptr && vm.maps().Find(object_->map(), key.name())) {
      return std::optional(key);
    }
    const Result<bool> is_there = Has(vm, *object_, key);
    if (!is_there.ok()) return is_there.error();
    if (*is_there) return std::optional(key);
  }
  return std::optional<PropertyKey>();
}

Result<Value> Enumerator::GetValueSlowly(Vm& vm) const {
  MORPHIC_ASSERT(next_index_ != 0 || next_item_ != 0, "Next has given no key");
  if (next_item_ == 0) return Get(vm, Value(object_), PropertyKey::Index(next_index_ - 1));
  return Get(vm, Value(object_), PropertyKey::FromValue(list_->items()[next_item_ - 2]));
}

}  // namespace morphic
