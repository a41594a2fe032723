// What the C types of the object model are in C++.

#ifndef MORPHIC_CAPI_OBJECTS_INTERNAL_BRIDGE_H_
#define MORPHIC_CAPI_OBJECTS_INTERNAL_BRIDGE_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>

#include "morphic/capi/internal/bridge.h"
#include "morphic/capi/objects/host_types.h"
#include "morphic/capi/objects/vm.h"
#include "morphic/objects/allocation.h"
#include "morphic/objects/hooks.h"
#include "morphic/objects/vm.h"

namespace morphic::capi {

class HostType final : public PropertyHooks {
 public:
  bool ClaimsName(Key name) const override;
  bool ClaimsIndices() const override { return traits.hooks.claims_indices; }
  Result<OwnProperty> GetOwn(Vm& vm, Object& object, PropertyKey key) override;
  Error DefineOwn(Vm& vm, Object& object, PropertyKey key,
                  const PropertyDescriptor& descriptor) override;
  Error Delete(Vm& vm, Object& object, PropertyKey key) override;
  Error AppendKeys(Vm& vm, Object& object, RootedVector<PropertyKey>& keys) override;

  morphic_vm* owner = nullptr;
  morphic_type_traits traits = {};
};

// The functions that the host gave in its options.
class HostCalls final : public Caller, public RootProvider {
 public:
  HostCalls(morphic_vm& owner, Heap& heap) : RootProvider(heap), owner_(owner) {}

  Result<Value> Call(Vm& vm, Value function, Value receiver,
                     absl::Span<const Value> arguments) override;
  void TraceRoots(Tracer& tracer) override;

 private:
  morphic_vm& owner_;
};

}  // namespace morphic::capi

struct morphic_vm {
  explicit morphic_vm(const morphic_vm_options& chosen)
      : allocator(chosen.runtime.allocator), options(chosen) {}

  morphic::capi::HostAllocator allocator;
  morphic_vm_options options;
  // Before the VM, whose finalisers need them.
  std::array<morphic::capi::HostType, MORPHIC_MAX_HOST_TYPES> types;
  size_t type_count = 0;
  // Of its heap. Finalisers use it while the VM is being destroyed.
  morphic::Account* account = nullptr;
  std::unique_ptr<morphic::Vm> vm;
  std::optional<morphic_runtime> runtime;
  std::optional<morphic::capi::HostCalls> calls;
};

struct morphic_allocation_site {
  explicit morphic_allocation_site(morphic::Vm& vm) : objects(vm), arrays(vm) {}

  morphic::ObjectSite objects;
  morphic::ArraySite arrays;
};

namespace morphic::capi {

inline Value ValueOf(morphic_value value) { return Value::FromBits(value); }
inline PropertyKey KeyOf(morphic_value key) { return PropertyKey::FromValue(ValueOf(key)); }
inline Tracer& TracerOf(morphic_tracer* tracer) { return *reinterpret_cast<Tracer*>(tracer); }
inline absl::Span<const Value> ValuesOf(const morphic_value* values, size_t count) {
  return {reinterpret_cast<const Value*>(values), count};
}

// Whether it is an index, an interned string or a symbol.
inline bool IsKey(morphic_value key) {
  if (morphic_is_smi(key)) return KeyOf(key).index() <= PropertyKey::kMaxIndex;
  const String* string = As<String>(ValueOf(key));
  return string != nullptr ? string->is_interned() : morphic_has_type(key, MORPHIC_TYPE_SYMBOL);
}

inline morphic_value ToC(Value value) { return value.bits(); }
inline morphic_value ToC(const Cell* cell) { return Value(cell).bits(); }
inline morphic_value ToC(PropertyKey key) { return key.value().bits(); }
inline bool ToC(bool truth) { return truth; }

template <typename T, typename Out>
morphic_error Give(Result<T> result, Out* out) {
  return Give(result, out, [](T value) { return ToC(value); });
}

// Calls `use` with the Object, Array or String that the value is, or says that it is not one.
template <typename T, typename Use>
morphic_error With(morphic_value value, Use use) {
  if (T* cell = As<T>(ValueOf(value))) return use(*cell);
  if (std::is_same_v<T, Array>) return MORPHIC_ERROR_NOT_AN_ARRAY;
  return std::is_same_v<T, String> ? MORPHIC_ERROR_NOT_A_STRING : MORPHIC_ERROR_NOT_AN_OBJECT;
}

template <typename Use>
morphic_error WithPrototype(morphic_value prototype, Use use) {
  if (prototype == MORPHIC_NULL) return use(nullptr);
  return With<Object>(prototype, [&](Object& object) { return use(&object); });
}

// For what C holds by pointer.
template <typename T, typename... Arguments>
morphic_error NewFor(morphic_vm* vm, T** out, Arguments&... arguments) {
  return ToC(vm->vm->heap().Retrying([&] {
    *out = vm->account->TryNew<T>(arguments...);
    return *out != nullptr ? Error::kNone : Error::kOutOfMemory;
  }));
}

// As snprintf, but the text may hold a zero byte.
inline size_t CopyText(std::string_view text, char* buffer, size_t size) {
  if (size != 0) buffer[text.copy(buffer, size - 1)] = '\0';
  return text.size();
}

}  // namespace morphic::capi

#endif  // MORPHIC_CAPI_OBJECTS_INTERNAL_BRIDGE_H_
