#include "morphic/objects/internal/storage.h"

#include <algorithm>
#include <cstdint>
#include <optional>

namespace morphic::internal {
namespace {

// Spans a change to an object's elements. Those who inherit from it care only whether it has any.
class IndicesWatch {
 public:
  IndicesWatch(Vm& vm, const Object& object)
      : vm_(vm), object_(object), had_elements_(HasElements(object)) {}
  ~IndicesWatch() {
    if (HasElements(object_) == had_elements_) return;
    if (object_.is_prototype() && !had_elements_) vm_.runtime().notifier().Tell(PrototypeIndexed{});
    vm_.runtime().guards().FireIndices(object_.map());
  }

 private:
  Vm& vm_;
  const Object& object_;
  bool had_elements_;
};

// The least length from `length` on that deletes no permanent element.
uint32_t ShortestLength(const Vm& vm, const Array& array, uint32_t length) {
  const Elements& elements = array.elements();
  const bool is_sealed = vm.maps().IntegrityOf(array.map()) >= Integrity::kSealed;
  if (length >= array.length() || (!is_sealed && !elements.has_attributes())) return length;
  const auto is_permanent = [&](Element element) {
    return !element.value.is_hole() &&
           (is_sealed || HasAny(element.attributes, Attributes::kPermanent));
  };
  if (array.length() - length <= elements.count()) {
    uint32_t end = array.length();
    while (end > length && !is_permanent(elements.Find(end - 1))) --end;
    return end;
  }
  elements.ForEach([&](uint32_t index, Element element) {
    if (is_permanent(element)) length = std::max(length, index + 1);
  });
  return length;
}

}  // namespace

bool IsArrayLength(const Vm& vm, const Object& object, PropertyKey key) {
  return object.type() == Array::kType && key == vm.length_key();
}

bool HasReadOnlyLength(const Vm& vm, const Array& array) {
  return !array.has_free_elements() &&
         (array.is_frozen() || vm.maps().TraitsOf(array.map()).type == kFixedLengthArray);
}

bool HasElements(const Object& object) {
  const Array* holder = object.element_holder();
  return holder != nullptr && holder->elements().count() != 0;
}

Error AppendNames(Vm& vm, const Object& object, RootedVector<PropertyKey>& keys) {
  for (bool symbols : {false, true}) {
    for (uint32_t cursor = 0;
         const std::optional<Property> next = vm.maps().Next(object.map(), cursor);) {
      if (PropertyKey(next->key).is_symbol() != symbols) continue;
      if (const Error error = keys.Append(next->key); error != Error::kNone) return error;
    }
  }
  return Error::kNone;
}

Error AddNamed(Vm& vm, Object& object, Key key, OwnProperty property, Miss& miss) {
  if (vm.maps().IntegrityOf(object.map()) != Integrity::kExtensible) return Error::kNotExtensible;
  const Error error = object.ReserveSlots(vm.heap(), vm.maps().SlotCount(object.map()) + 1);
  if (error != Error::kNone) return error;
  return vm.heap().Retrying([&] {
    const Change change = vm.maps().Add(object.map_field(), key, property.attributes);
    if (!change.ok()) return change.error();
    object.SetSlot(vm.heap(), change.slot(), property.value);
    miss.Remember(object.map(), Answer::Stored(change));
    return Error::kNone;
  });
}

void OverwriteNamed(Vm& vm, Object& object, const Property& place, Value value, Miss& miss) {
  const Change change = vm.maps().Overwrite(object.map(), place);
  object.SetSlot(vm.heap(), place.slot, value);
  miss.Remember(object.map(), Answer::Stored(change));
}

Error RedefineNamed(Vm& vm, Object& object, Key key, OwnProperty property) {
  return vm.heap().Retrying([&] {
    const Change change = vm.maps().SetAttributes(object.map_field(), key, property.attributes);
    if (change.ok() && object.slot(change.slot()) != property.value) {
      Miss uncached;
      OverwriteNamed(vm, object, {key, change.slot(), property.attributes}, property.value,
                     uncached);
    }
    return change.error();
  });
}

Error DeleteNamed(Vm& vm, Object& object, Key key) {
  Heap& heap = vm.heap();
  const Error error = heap.Retrying([&] {
    const Change change = vm.maps().Delete(object.map_field(), key);
    if (!change.ok()) return change.error();
    object.SetSlot(heap, change.slot(), Value());
    for (const SlotMove& move : change.moves()) {
      for (uint32_t i = 0; i < move.count; ++i) {
        object.SetSlot(heap, move.to + i, object.slot(move.from + i));
        object.SetSlot(heap, move.from + i, Value());
      }
    }
    return Error::kNone;
  });
  if (error == Error::kNone) object.TrimSlots(heap, vm.maps().SlotCount(object.map()));
  return error == Error::kNoSuchKey ? Error::kNone : error;
}

Error PutElement(Vm& vm, Object& object, uint32_t index, OwnProperty property) {
  Array* holder = object.EnsureElementHolder(vm.heap());
  if (holder == nullptr) return Error::kOutOfMemory;
  // What the map says of every element need not be kept with each.
  if (property.attributes == Restricted(Attributes::kNone, vm.maps().IntegrityOf(object.map()))) {
    property.attributes = Attributes::kNone;
  }
  const IndicesWatch watch(vm, object);
  return holder->elements().Put(vm.heap(), index, property);
}

void DeleteElement(Vm& vm, Object& object, uint32_t index) {
  const IndicesWatch watch(vm, object);
  object.element_holder()->elements().Delete(vm.heap(), index);
}

Error ResizeArray(Vm& vm, Array& array, uint32_t length, bool make_read_only) {
  const auto hold = vm.runtime().HoldCallbacks();
  if (make_read_only) {
    const Error error = ChangeRoot(vm, array, vm.PrototypeOf(array), kFixedLengthArray);
    if (error != Error::kNone) return error;
    array.NoteRestricted();
  }
  const IndicesWatch watch(vm, array);
  array.elements().SetLength(vm.heap(), ShortestLength(vm, array, length));
  return array.length() == length ? Error::kNone : Error::kPermanent;
}

Error ChangeRoot(Vm& vm, Object& object, Object* prototype, uint32_t type) {
  return vm.heap().Retrying([&] {
    const Result<Root> root = vm.RootFor(prototype, type);
    return root.ok() ? vm.maps().ChangeRoot(object.map_field(), *root).error() : root.error();
  });
}

}  // namespace morphic::internal
