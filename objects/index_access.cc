#include "morphic/objects/index_access.h"

#include <cstdint>

#include "morphic/objects/internal/lookup.h"
#include "morphic/objects/internal/storage.h"
#include "morphic/objects/load.h"
#include "morphic/objects/store.h"

namespace morphic {
namespace {

bool HooksIndices(const Vm& vm, const Object& object) {
  return vm.HooksFor(object, PropertyKey::Index(0)) != nullptr;
}

// The hole if there is none, or if hooks have the last word.
Element StoredElement(const Vm& vm, const Object& object, uint32_t index) {
  const Array* holder = object.element_holder();
  return holder != nullptr && !HooksIndices(vm, object) ? holder->elements().Find(index)
                                                        : Element();
}

}  // namespace

bool internal::HasCleanChainSlowly(Vm& vm, Object& object, IndexSite& site) {
  if (site.Find(object.map()).is(kInheritsIndices)) return false;
  Miss miss = vm.caches().BeginMiss(site, object.map(), kNoKey);
  bool is_clean = !HooksIndices(vm, object);
  for (Object* above = vm.PrototypeOf(object); is_clean && above != nullptr;
       above = vm.PrototypeOf(*above)) {
    is_clean = !HooksIndices(vm, *above) && !HasElements(*above);
    if (HasElements(*above)) vm.runtime().notifier().PostDetail(IndicesInherited{});
    miss.DependOnIndices(above->map_field());
    if (is_clean) miss.DependOnParent(above->map_field());
  }
  miss.Remember(object.map(),
                is_clean ? Answer::Absent() : Answer::Host(kInheritsIndices, Value().bits()));
  return is_clean;
}

Result<Value> internal::GetElementSlowly(Vm& vm, Value receiver, uint32_t index, IndexSite& site) {
  if (auto* object = As<Object>(receiver)) {
    const Element element = StoredElement(vm, *object, index);
    if (element.value.is_hole()) {
      if (const auto* array = As<Array>(receiver); array != nullptr && index >= array->length()) {
        vm.runtime().notifier().Tell(ReadPastEnd{index, array->length()});
      }
      if (HasCleanChain(vm, *object, site)) return Value();
    } else if (!HasAny(element.attributes, Attributes::kAccessor)) {
      return element.value;
    }
  }
  return Get(vm, receiver, PropertyKey::Index(index));
}

Error internal::SetElementSlowly(Vm& vm, Value receiver, uint32_t index, Value value,
                                 IndexSite& site) {
  if (auto* object = As<Object>(receiver); object != nullptr && object->has_free_elements()) {
    const Element element = StoredElement(vm, *object, index);
    const bool adds = element.value.is_hole();
    if (adds ? HasCleanChain(vm, *object, site) : element.attributes == Attributes::kNone) {
      Heap& heap = vm.heap();
      Array* holder = object->EnsureElementHolder(heap);
      if (holder == nullptr) return Error::kOutOfMemory;
      const bool is_done = adds ? Elements::TryAdd(heap, *holder, index, value)
                                : Elements::TryOverwrite(heap, *holder, index, value);
      return is_done ? Error::kNone : holder->elements().Put(heap, index, {value});
    }
  }
  return Set(vm, receiver, PropertyKey::Index(index), value);
}

Result<bool> HasElement(Vm& vm, Object& object, uint32_t index, IndexSite& site) {
  if (!StoredElement(vm, object, index).value.is_hole()) return true;
  if (internal::HasCleanChain(vm, object, site)) return false;
  return Has(vm, object, PropertyKey::Index(index));
}

}  // namespace morphic
