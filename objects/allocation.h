// Making objects and arrays. A null prototype means none.
//
// An allocation site is one place in the host's code that makes them. Now and then it looks at what
// has become of an earlier one, and makes the later ones so from the start: with enough inline
// slots, or wide enough elements. Objects pay nothing for it.

#ifndef MORPHIC_OBJECTS_ALLOCATION_H_
#define MORPHIC_OBJECTS_ALLOCATION_H_

#include <cstddef>
#include <cstdint>
#include <new>

#include "absl/types/span.h"
#include "morphic/elements/elements_kind.h"
#include "morphic/heap/roots.h"
#include "morphic/objects/array.h"
#include "morphic/objects/object.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"

namespace morphic {

// With as many inline slots as the prototype's earlier objects have needed, up to a point.
Result<Object*> NewObject(Vm& vm, Object* prototype);

// The values must be rooted, and may be holes.
Result<Array*> NewArray(Vm& vm, Object* prototype, absl::Span<const Value> values = {});
// With no elements yet. Filled in order, it stays packed.
Result<Array*> NewArrayOfLength(Vm& vm, Object* prototype, uint32_t length);

// What both kinds of site share. A site keeps nothing alive, and must be destroyed before its VM.
class AllocationSite {
 protected:
  explicit AllocationSite(Vm& vm) : vm_(vm), sample_(vm.heap()) {}

  // Whether map_ is still the map to start with.
  MORPHIC_ALWAYS_INLINE bool HasMapFor(const Object* prototype) const {
    return prototype == prototype_ && full_collections_ == vm_.heap().full_collections();
  }
  void KeepMap(const Object* prototype, MapId map);

  // The earlier object to learn from, if it is time for that and the object lives.
  bool IsSampleDue() const { return countdown_ == 0; }
  Object* sample() const { return As<Object>(sample_.get()); }
  // Samples come ever more seldom, until one teaches something.
  void TakeSample(Object& object, bool has_learnt);

  Vm& vm_;
  // A map and a prototype die only in a full collection, so these need no root.
  const Object* prototype_ = nullptr;
  uint64_t full_collections_ = UINT64_MAX;
  MapId map_;
  uint32_t countdown_ = 0;  // Objects to make before the next sample.

 private:
  uint32_t interval_ = 0;
  Weak sample_;
};

class ObjectSite final : private AllocationSite {
 public:
  explicit ObjectSite(Vm& vm) : AllocationSite(vm) {}

  // An empty object; or a literal, whose keys must be the same each time and, like the values,
  // rooted.
  MORPHIC_ALWAYS_INLINE Result<Object*> New(Object* prototype, absl::Span<const Key> keys = {},
                                            absl::Span<const Value> values = {}) {
    MORPHIC_ASSERT(keys.size() == values.size(), "each key needs a value");
    if (MORPHIC_LIKELY(!IsSampleDue() && HasMapFor(prototype))) {
      const size_t slots = slots_;
      MORPHIC_ASSUME(slots >= 1 && slots >= values.size() && slots <= kMaxLearntSlots);
      if (void* memory = vm_.heap().TryAllocate(Object::BytesFor(slots))) {
        --countdown_;
        return new (memory) Object(map_, slots, values);
      }
    }
    return NewSlowly(prototype, keys, values);
  }

  // The inline slots that its next object will get.
  size_t slots() const { return slots_; }

 private:
  static constexpr size_t kMaxLearntSlots = 31;

  Result<Object*> NewSlowly(Object* prototype, absl::Span<const Key> keys,
                            absl::Span<const Value> values);

  uint32_t slots_ = 0;
  bool has_seen_sample_ = false;
};

class ArraySite final : private AllocationSite {
 public:
  explicit ArraySite(Vm& vm) : AllocationSite(vm) {}

  Result<Array*> New(Object* prototype, absl::Span<const Value> values = {});
  Result<Array*> NewOfLength(Object* prototype, uint32_t length);

  // The width that its next array will start with.
  ElementWidth width() const { return width_; }

 private:
  Result<Array*> NewEmpty(Object* prototype);

  ElementWidth width_ = ElementWidth::kSmi;
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_ALLOCATION_H_
