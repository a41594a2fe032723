// Making objects and arrays. A null prototype means none.
//
// An allocation site is one place in the host's code that makes them. For its first few, and now
// and then after that, it looks at what has become of an earlier one, and makes the later ones so
// from the start: with enough inline slots, or wide and roomy enough elements. Objects pay nothing
// for it.

#ifndef MORPHIC_OBJECTS_ALLOCATION_H_
#define MORPHIC_OBJECTS_ALLOCATION_H_

#include <algorithm>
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
// For a host that knows how many keys it will add.
Result<Object*> NewObjectWithRoom(Vm& vm, Object* prototype, size_t keys);
// With the map of a plain object, which must be shared and extensible, and a rooted value for each
// of its keys, of which there are at most kMaxInlineSlots.
inline Result<Object*> NewObjectLike(Vm& vm, const Object& model, absl::Span<const Value> values) {
  MORPHIC_ASSERT(model.type() == Object::kType && model.has_free_elements() &&
                     !vm.maps().IsOwned(model.map()) &&
                     vm.maps().KeyCount(model.map()) == values.size() &&
                     values.size() <= Object::kMaxInlineSlots,
                 "the model does not suit");
  const size_t slots = std::max(values.size(), size_t{1});
  // The map is read after the allocation, so that the model keeps it alive until then.
  auto* object = vm.heap().NewSized<Object>(Object::BytesFor(slots), MapId(), slots, values);
  if (object == nullptr) return Error::kOutOfMemory;
  object->map_field() = model.map();
  return object;
}

// The values must be rooted, and may be holes.
Result<Array*> NewArray(Vm& vm, Object* prototype, absl::Span<const Value> values = {});
// With no elements yet. Filled in order, it stays packed.
Result<Array*> NewArrayOfLength(Vm& vm, Object* prototype, uint32_t length);

// What both kinds of site share. A site keeps nothing alive, and must be destroyed before its VM.
class AllocationSite : private internal::Ring {
 protected:
  explicit AllocationSite(Vm& vm) : vm_(vm), sample_(vm.heap()) {}

  // Memory for an object with map_, if there is nothing else to do.
  MORPHIC_ALWAYS_INLINE void* TakeQuickly(const Object* prototype, size_t bytes) {
    return MORPHIC_LIKELY(WordOf(prototype) == quick_prototype_) ? run_->Take(bytes) : nullptr;
  }
  // The same, out of line. It gives null only once in a block, which is when a site learns.
  void* Take(const Object* prototype, size_t bytes) {
    return WordOf(prototype) == quick_prototype_ ? vm_.heap().TryAllocate(bytes) : nullptr;
  }

  // The earlier object to learn from, if it lives.
  Object* sample() const { return As<Object>(sample_.get()); }
  // Takes the object as the next sample. If `map` is given, the next objects can start with it.
  void Note(const Object* prototype, Object& object, size_t bytes, MapId map, bool has_learnt);

  Vm& vm_;
  MapId map_;

 private:
  friend class Vm;
  friend class internal::Ring;

  static constexpr Word kNoPrototype = 1;

  // A map and a prototype die only in a full collection, when the VM calls this.
  void Forget() {
    quick_prototype_ = kNoPrototype;
    Leave();
  }

  Word quick_prototype_ = kNoPrototype;
  Run* run_ = nullptr;
  uint32_t samples_in_a_row_ = 0;
  Weak sample_;
};

class ObjectSite final : public AllocationSite {
 public:
  explicit ObjectSite(Vm& vm) : AllocationSite(vm) {}

  // An empty object; or a literal, whose keys must be the same each time and, like the values,
  // rooted.
  MORPHIC_ALWAYS_INLINE Result<Object*> New(Object* prototype, absl::Span<const Key> keys = {},
                                            absl::Span<const Value> values = {}) {
    MORPHIC_ASSERT(keys.size() == values.size(), "each key needs a value");
    if (Object* object = TryNew(prototype, values)) return object;
    return NewSlowly(prototype, keys, values);
  }
  // The part of New that calls nothing. Null if it declines.
  MORPHIC_ALWAYS_INLINE Object* TryNew(const Object* prototype,
                                       absl::Span<const Value> values = {}) {
    const size_t slots = slots_;
    void* memory = TakeQuickly(prototype, Object::BytesFor(slots));
    if (MORPHIC_UNLIKELY(memory == nullptr)) return nullptr;
    MORPHIC_ASSUME(slots >= values.size());
    return new (memory) Object(map_, slots, values);
  }

  // The inline slots that its next object will get.
  size_t slots() const { return slots_; }

 private:
  static constexpr size_t kMaxLearntSlots = 31;

  Result<Object*> NewSlowly(Object* prototype, absl::Span<const Key> keys,
                            absl::Span<const Value> values);

  uint8_t slots_ = 0;
  bool has_seen_sample_ = false;
};

class ArraySite final : public AllocationSite {
 public:
  explicit ArraySite(Vm& vm) : AllocationSite(vm) {}

  Result<Array*> New(Object* prototype, absl::Span<const Value> values = {});
  // The part of New that calls nothing. Null if it declines.
  MORPHIC_ALWAYS_INLINE Array* TryNew(const Object* prototype,
                                      absl::Span<const Value> values = {}) {
    void* memory = TakeQuickly(prototype, sizeof(Array));
    if (MORPHIC_UNLIKELY(memory == nullptr)) return nullptr;
    auto* array = new (memory) Array(map_, width_);
    return Elements::TryInitialise(vm_.heap(), *array, values, capacity_) ? array : nullptr;
  }
  Result<Array*> NewOfLength(Object* prototype, uint32_t length);

  // The width that its next array will start with.
  ElementWidth width() const { return width_; }

 private:
  Result<Array*> NewEmpty(Object* prototype);

  ElementWidth width_ = ElementWidth::kSmi;
  uint8_t capacity_ = 0;  // What its latest sample had grown to, up to a point.
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_ALLOCATION_H_
