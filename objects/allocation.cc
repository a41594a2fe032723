#include "morphic/objects/allocation.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "morphic/objects/store.h"

namespace morphic {
namespace {

// For the first objects of a site, and the most for an object with no site: one root may have
// objects of all sizes.
constexpr size_t kFirstSlots = 4;
constexpr size_t kMaxHintedSlots = 8;

// A site looks at this many objects in a row, at first and whenever one teaches it something.
constexpr uint32_t kSamplesInARow = 4;

// Saves an array its first two growths, and wastes little on a site whose arrays differ.
constexpr uint32_t kMaxLearntCapacity = 8;

// A longer array gets its store as it is filled, since a length alone should cost next to nothing.
constexpr uint32_t kMaxReservedLength = uint32_t{1} << 20;

template <typename ChooseSlots>
Result<Object*> NewPlain(Vm& vm, Object* prototype, ChooseSlots choose) {
  // Most allocations cannot collect, and then the root needs no pin.
  if (const Result<Root> root = vm.RootFor(prototype, static_cast<uint32_t>(Object::kType));
      root.ok()) {
    const size_t slots = choose(*root);
    const size_t bytes = Object::BytesFor(slots);
    if (void* memory = slots <= kMaxHintedSlots ? vm.heap().RunFor(bytes).Take(bytes) : nullptr) {
      return new (memory) Object(root->map(), slots);
    }
  }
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

Result<Object*> NewObjectWithRoom(Vm& vm, Object* prototype, size_t keys) {
  return NewPlain(vm, prototype,
                  [&](Root) { return std::clamp(keys, size_t{1}, Object::kMaxInlineSlots); });
}

Result<Array*> NewArray(Vm& vm, Object* prototype, absl::Span<const Value> values) {
  return WithValues(vm.heap(), vm.New<Array>(prototype), values);
}

Result<Array*> NewArrayOfLength(Vm& vm, Object* prototype, uint32_t length) {
  return WithLength(vm.heap(), vm.New<Array>(prototype), length);
}

void AllocationSite::Note(const Object* prototype, Object& object, size_t bytes, MapId map,
                          bool has_learnt) {
  sample_.set(Value(&object));
  samples_in_a_row_ = has_learnt ? 0 : std::min(samples_in_a_row_ + 1, kSamplesInARow);
  const bool is_settled =
      samples_in_a_row_ == kSamplesInARow && map && vm_.caches().mode() == CacheMode::kOn;
  quick_prototype_ = is_settled ? WordOf(prototype) : kNoPrototype;
  run_ = &vm_.heap().RunFor(bytes);
  map_ = map;
  Join(vm_.allocation_sites());
}

Result<Object*> ObjectSite::NewSlowly(Object* prototype, absl::Span<const Key> keys,
                                      absl::Span<const Value> values) {
  if (void* memory = Take(prototype, Object::BytesFor(slots_))) {
    return new (memory) Object(map_, slots_, values);
  }
  size_t slots = slots_ != 0 ? slots_ : keys.empty() ? kFirstSlots : keys.size();
  if (const Object* earlier = sample()) {
    const size_t used = vm_.maps().SlotCount(earlier->map());
    const size_t needed = std::max({used, keys.size(), size_t{1}});
    slots = std::exchange(has_seen_sample_, true) ? std::max(slots, needed) : needed;
  }
  slots = std::min(slots, kMaxLearntSlots);

  const Result<Object*> object = NewPlain(vm_, prototype, [&](Root) { return slots; });
  if (!object.ok()) return object;
  for (size_t i = 0; i < keys.size(); ++i) {
    if (const Error error = Define(vm_, **object, keys[i], values[i]); error != Error::kNone)
      return error;
  }
  const MapId map = (*object)->map();
  const bool is_reusable =
      !vm_.maps().IsOwned(map) && vm_.maps().KeyCount(map) == keys.size() && keys.size() <= slots;
  Note(prototype, **object, Object::BytesFor(slots), is_reusable ? map : MapId(), slots != slots_);
  slots_ = static_cast<uint8_t>(slots);
  return object;
}

Result<Array*> ArraySite::New(Object* prototype, absl::Span<const Value> values) {
  if (Array* array = TryNew(prototype, values)) return array;
  return WithValues(vm_.heap(), NewEmpty(prototype), values);
}

Result<Array*> ArraySite::NewOfLength(Object* prototype, uint32_t length) {
  return WithLength(vm_.heap(), NewEmpty(prototype), length);
}

Result<Array*> ArraySite::NewEmpty(Object* prototype) {
  if (void* memory = Take(prototype, sizeof(Array))) return new (memory) Array(map_, width_);
  const ElementWidth width_before = width_;
  if (const auto* earlier = static_cast<const Array*>(sample())) {
    if (!earlier->elements().is_dictionary()) width_ = std::max(width_, WidthOf(earlier->kind()));
    capacity_ = static_cast<uint8_t>(std::min(earlier->length(), kMaxLearntCapacity));
  }
  const Result<Array*> array = vm_.New<Array>(prototype, width_);
  if (array.ok()) Note(prototype, **array, sizeof(Array), (*array)->map(), width_ != width_before);
  return array;
}

}  // namespace morphic
