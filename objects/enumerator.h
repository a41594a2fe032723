#ifndef MORPHIC_OBJECTS_ENUMERATOR_H_
#define MORPHIC_OBJECTS_ENUMERATOR_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "morphic/heap/store.h"
#include "morphic/heap/tracer.h"
#include "morphic/ic/other_sites.h"
#include "morphic/objects/array.h"
#include "morphic/objects/internal/lookup.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_key.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"

namespace morphic {

// The enumerable string keys and indices of an object and its chain, as `for-in` gives them. The
// host may change anything between steps: a key that has gone by its turn is skipped, and one that
// is added may not be seen.
//
//   Enumerator enumerator = Enumerator::Begin(vm, object, &site).value();
//   while (true) {
//     Result<std::optional<PropertyKey>> key = enumerator.Next(vm);
//     if (!key.ok() || !*key) break;
//     Result<Value> value = enumerator.GetValue(vm);
//   }
//
// It is plain data. On the stack it needs nothing; anywhere else, its owner calls Trace.
class Enumerator {
 public:
  Enumerator() = default;

  // With a site, objects of one map share one list of keys.
  MORPHIC_ALWAYS_INLINE static Result<Enumerator> Begin(Vm& vm, Object& object,
                                                        EnumerationSite* site = nullptr) {
    const Array* holder = object.element_holder();
    if (site != nullptr && holder == nullptr) {
      const Handler handler = site->Find(object.map());
      if (handler.is(internal::kKeyList))
        return Enumerator(object, *PointerIn<Store>(handler.word()), 0);
    }
    const Result<Store*> list = ListFor(vm, object, site);
    if (!list.ok()) return list.error();
    const bool counts_elements = holder != nullptr && (*list)->tally() == 0;
    return Enumerator(object, **list,
                      counts_elements ? holder->elements().initialised_length() : 0);
  }

  // None at the end.
  MORPHIC_ALWAYS_INLINE Result<std::optional<PropertyKey>> Next(Vm& vm) {
    const std::optional<PropertyKey> name = TryNext();
    return name || is_done() ? name : NextSlowly(vm);
  }
  // What Get gives for the key that Next last gave, without a lookup if the object has kept its
  // map.
  MORPHIC_ALWAYS_INLINE Result<Value> GetValue(Vm& vm) const {
    if (next_item_ == 0 || !HasListedSlot(next_item_ - 2)) return GetValueSlowly(vm);
    return object_->slot(static_cast<size_t>(list_->items()[next_item_ - 1].as_smi()));
  }

  // The parts of Next that cannot collect or run host code. TryNext gives a name, or declines.
  bool is_done() const { return next_item_ == list_->capacity() && next_index_ >= dense_end_; }
  MORPHIC_ALWAYS_INLINE std::optional<PropertyKey> TryNext() {
    if (next_index_ < dense_end_ || is_done() || !HasListedSlot(next_item_)) return std::nullopt;
    return PropertyKey::FromValue(list_->items()[std::exchange(next_item_, next_item_ + 2)]);
  }

  void Trace(Tracer& tracer) const {
    tracer.Visit(object_);
    tracer.Visit(list_);
  }

 private:
  Enumerator(Object& object, Store& list, uint32_t dense_end)
      : object_(&object), list_(&list), dense_end_(dense_end) {}

  static Result<Store*> ListFor(Vm& vm, Object& object, EnumerationSite* site);
  Result<std::optional<PropertyKey>> NextSlowly(Vm& vm);
  Result<Value> GetValueSlowly(Vm& vm) const;

  // Whether the pair is for an own value that is still where it was. The list has the object's
  // first map in its header, which keeps the id from being used again.
  bool HasListedSlot(uint32_t item) const {
    return list_->items()[item + 1].is_smi() && object_->map() == list_->map();
  }

  Object* object_ = nullptr;
  // Pairs of a key, and the slot of an own value or else undefined. Its tally is 1 if the
  // object's elements are listed too, and 0 if they are to be counted through.
  Store* list_ = nullptr;
  uint32_t next_index_ = 0;
  uint32_t dense_end_ = 0;
  uint32_t next_item_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_ENUMERATOR_H_
