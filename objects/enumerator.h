#ifndef MORPHIC_OBJECTS_ENUMERATOR_H_
#define MORPHIC_OBJECTS_ENUMERATOR_H_

#include <cstdint>
#include <optional>

#include "morphic/heap/store.h"
#include "morphic/heap/tracer.h"
#include "morphic/ic/other_sites.h"
#include "morphic/objects/object.h"
#include "morphic/objects/property_key.h"
#include "morphic/objects/vm.h"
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
  static Result<Enumerator> Begin(Vm& vm, Object& object, EnumerationSite* site = nullptr);

  // None at the end.
  Result<std::optional<PropertyKey>> Next(Vm& vm);
  // What Get gives for the key that Next last gave, without a lookup if the object has kept its
  // map.
  Result<Value> GetValue(Vm& vm) const;

  void Trace(Tracer& tracer) const {
    tracer.Visit(object_);
    tracer.Visit(list_);
  }

 private:
  // Whether the own keys are still as listed. The list has the object's first map in its header,
  // which keeps the id from being used again.
  bool HasListedMap() const { return object_->map() == list_->map(); }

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
