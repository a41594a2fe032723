#include "morphic/objects/allocation.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "morphic/objects/store.h"

namespace morphic {
namespace {

// For the first objects of a site, and the most for an object with no site: one root may have
// objects of all sizes.
constexpr size_t kFirstSlots = 4;
constexpr size_t kMaxHintedSlots = 8;

// A sample costs as much as some tens of allocations.
constexpr uint32_t kMaxSampleInterval = 1024;

// A longer array gets its store as it is filled, since a length alone should cost next to nothing.
constexpr uint32_t kMaxReservedLength = uint32_t{1} << 20;

template <typename ChooseSlots>
Result<Object*> NewPlain(Vm& vm, Object* prototype, ChooseSlots choose) {
  return vm.WithRoot<Object>(prototype, Object::kType, [&](Root root) {
    const size_t slots = choose(root);
    return vm.heap().NewSized<Object>(Object::BytesFor(slots), root.map(), slots);
  });
}

Result<Array*> WithValues(Heap& heap, Result<Array*> array, absl::Span<const Value> values) {
  if (!array.ok() || values.empty()) return array;
  const Error error = (*array)->elements().Initialise(heap, values);
  return error == Error::kNone ? array : error;
}

Result<Array*> WithLength(Heap& heap, Result<Array*> array, uint32_t length) {
  if (!array.ok()) return array;
  Elements& elements = (*array)->elements();
  elements.SetLength(heap, length);
  // It only saves later growth.
  if (length <= kMaxReservedLength) (void)elements.Reserve(heap, length, ElementWidth::kSmi);
  return array;
}

}  // namespace

Result<Object*> NewObject(Vm& vm, Object* prototype) {
  return NewPlain(vm, prototype, [&](Root root) {
    const size_t hint = vm.maps().SlotHint(root);
    return hint == 0 ? kFirstSlots : std::min(hint, kMaxHintedSlots);
  });
}

Result<Array*> NewArray(Vm& vm, Object* prototype, absl::Span<const Value> values) {
  return WithValues(vm.heap(), vm.New<Array>(prototype), values);
}

Result<Array*> NewArrayOfLength(Vm& vm, Object* prototype, uint32_t length) {
  return WithLength(vm.heap(), vm.New<Array>(prototype), length);
}

void AllocationSite::KeepMap(const Object* prototype, MapId map) {
  prototype_ = prototype;
  full_collections_ = vm_.heap().full_collections();
  map_ = map;
}

void AllocationSite::TakeSample(Object& object, bool has_learnt) {
  sample_.set(Value(&object));
  if (has_learnt) interval_ = 0;
  // The first few are taken in a row.
  countdown_ = interval_ / 8;
  interval_ = std::min(2 * interval_ + 1, 8 * kMaxSampleInterval);
}

Result<Object*> ObjectSite::NewSlowly(Object* prototype, absl::Span<const Key> keys,
                                      absl::Span<const Value> values) {
  const size_t slots_before = slots_;
  size_t slots = slots_ != 0 ? slots_ : keys.empty() ? kFirstSlots : keys.size();
  if (const Object* earlier = IsSampleDue() ? sample() : nullptr) {
    const size_t needed = std::max<size_t>({vm_.maps().SlotCount(earlier->map()), keys.size(), 1});
    slots = std::exchange(has_seen_sample_, true) ? std::max(slots, needed) : needed;
  }
  slots_ = static_cast<uint32_t>(slots = std::min(slots, kMaxLearntSlots));

  Object* object = nullptr;
  if (HasMapFor(prototype)) {
    Lifetime& lifetime = vm_.runtime().lifetime();
    lifetime.Pin(map_);
    object = vm_.heap().NewSized<Object>(Object::BytesFor(slots), map_, slots, values);
    lifetime.Unpin(map_);
    if (object == nullptr) return Error::kOutOfMemory;
  } else {
    const Result<Object*> empty = NewPlain(vm_, prototype, [&](Root) { return slots; });
    if (!empty.ok()) return empty;
    object = *empty;
    for (size_t i = 0; i < keys.size(); ++i) {
      if (const Error error = Define(vm_, *object, keys[i], values[i]); error != Error::kNone)
        return error;
    }
  }
  const MapId map = object->map();
  if (!vm_.maps().IsOwned(map) && vm_.maps().KeyCount(map) == keys.size() && keys.size() <= slots &&
      vm_.caches().mode() == CacheMode::kOn) {
    KeepMap(prototype, map);
  }
  if (IsSampleDue()) TakeSample(*object, slots != slots_before);
  return object;
}

Result<Array*> ArraySite::New(Object* prototype, absl::Span<const Value> values) {
  return WithValues(vm_.heap(), NewEmpty(prototype), values);
}

Result<Array*> ArraySite::NewOfLength(Object* prototype, uint32_t length) {
  return WithLength(vm_.heap(), NewEmpty(prototype), length);
}

Result<Array*> ArraySite::NewEmpty(Object* prototype) {
  if (!IsSampleDue() && HasMapFor(prototype)) {
    if (void* memory = vm_.heap().TryAllocate(sizeof(Array))) {
      --countdown_;
      return new (memory) Array(map_, width_);
    }
  }
  const ElementWidth width_before = width_;
  if (const auto* earlier = static_cast<const Array*>(IsSampleDue() ? sample() : nullptr)) {
    if (!earlier->elements().is_dictionary()) width_ = std::max(width_, WidthOf(earlier->kind()));
  }
  const Result<Array*> array = vm_.New<Array>(prototype, width_);
  if (!array.ok()) return array;
  KeepMap(prototype, (*array)->map());
  if (IsSampleDue()) TakeSample(**array, width_ != width_before);
  return array;
}

}  // namespace morphic
