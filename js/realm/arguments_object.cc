#include "morphic/js/realm/arguments_object.h"

#include <algorithm>
#include <cstdint>
#include <memory>

#include "morphic/js/bytecode/code.h"
#include "morphic/objects/accessor.h"
#include "morphic/objects/own_properties.h"

namespace morphic::js {
namespace {

// Its three properties, and the link to its elements.
template <CellType kOwnType>
struct ArgumentsOf : ObjectWithSlots<4> {
  static constexpr CellType kType = kOwnType;
  static constexpr const char* kName = "Arguments";

  ArgumentsOf(MapId map, Store* parameter_boxes)
      : ObjectWithSlots(kType, map), boxes(parameter_boxes) {}
  void Trace(Tracer& tracer) const { tracer.Visit(boxes); }

  Store* boxes;
};
using MappedArguments = ArgumentsOf<kMappedArgumentsType>;

// While an element has a box, its value is the box's.
class ArgumentsHooks final : public PropertyHooks {
 public:
  bool ClaimsIndices() const override { return true; }

  Result<OwnProperty> GetOwn(Vm& vm, Object& object, PropertyKey key) override {
    OwnProperty own = OrdinaryGetOwn(vm, object, key);
    if (const Box* box = BoxOf(object, key)) own.value = box->get();
    return own;
  }

  Error DefineOwn(Vm& vm, Object& object, PropertyKey key,
                  const PropertyDescriptor& descriptor) override {
    Box* box = BoxOf(object, key);
    if (box == nullptr) return OrdinaryDefineOwn(vm, object, key, descriptor);
    PropertyDescriptor wanted = descriptor;
    if (wanted.writable == false && !wanted.value) wanted.value = box->get();
    JS_TRY(OrdinaryDefineOwn(vm, object, key, wanted));
    if (wanted.value) box->Set(vm.heap(), *wanted.value);
    if (wanted.is_accessor() || wanted.writable == false) Unmap(object, key);
    return Error::kNone;
  }

  Error Delete(Vm& vm, Object& object, PropertyKey key) override {
    JS_TRY(OrdinaryDelete(vm, object, key));
    if (BoxOf(object, key) != nullptr) Unmap(object, key);
    return Error::kNone;
  }

  Error Restrict(Vm& vm, Object& object, Integrity level) override {
    if (level != Integrity::kFrozen) return Error::kNone;
    for (uint32_t i = 0; i < Boxes(object).capacity(); ++i) {
      if (BoxOf(object, PropertyKey::Index(i)) == nullptr) continue;
      JS_TRY(DefineOwn(vm, object, PropertyKey::Index(i), {.writable = false}));
    }
    return Error::kNone;
  }

 private:
  static Store& Boxes(Object& object) { return *static_cast<MappedArguments&>(object).boxes; }
  static Box* BoxOf(Object& object, PropertyKey key) {
    Store& boxes = Boxes(object);
    return key.index() < boxes.capacity() ? As<Box>(boxes.items()[key.index()]) : nullptr;
  }
  static void Unmap(Object& object, PropertyKey key) {
    Boxes(object).items()[key.index()] = Value();
  }
};

}  // namespace

Result<Object*> NewArgumentsObject(Realm& realm, ScriptFunction& callee, Values arguments,
                                   Values parameters) {
  Heap& heap = realm.heap();
  const InitialMaps& maps = realm.initial_maps();
  Value callee_property(&callee);
  Object* object = nullptr;
  if (parameters.empty()) {
    const bool is_poisoned = !callee.code->maps_arguments;
    if (is_poisoned) {
      const Value poison(realm.intrinsics().throw_type_error);
      callee_property = Value(JS_TRY(Allocated(heap.New<Accessor>(poison, poison))));
    }
    const MapId map = is_poisoned ? maps.strict_arguments : maps.arguments;
    object = JS_TRY(Allocated(heap.New<ArgumentsOf<kArgumentsType>>(map, nullptr)));
  } else {
    Store* boxes = JS_TRY(Allocated(heap.NewStoreOf(parameters.subspan(0, arguments.size()))));
    object = JS_TRY(Allocated(heap.New<MappedArguments>(maps.mapped_arguments, boxes)));
  }
  object->SetSlot(heap, 0, Value::Integer(static_cast<int64_t>(arguments.size())));
  object->SetSlot(heap, 1, callee_property);
  object->SetSlot(heap, 2, Value(realm.intrinsics().array_values));
  if (!arguments.empty()) {
    Array* holder = JS_TRY(Allocated(object->EnsureElementHolder(heap)));
    JS_TRY(holder->elements().Initialise(heap, arguments));
  }
  return object;
}

std::unique_ptr<PropertyHooks> NewArgumentsHooks() { return std::make_unique<ArgumentsHooks>(); }

}  // namespace morphic::js
