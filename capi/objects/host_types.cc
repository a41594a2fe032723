#include "morphic/capi/objects/host_types.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "morphic/capi/objects/internal/bridge.h"

namespace morphic::capi {
namespace {

// A Cell or an Object, followed by its payload.
template <typename Base>
class alignas(8) WithPayload : public Base {
 public:
  WithPayload(CellType type, MapId map, const morphic_type_traits& traits, size_t bytes)
      : Base(type, map), traits_(traits) {
    std::memset(payload(), 0, bytes);
  }
  ~WithPayload() {
    if (traits_.finalise != nullptr) traits_.finalise(payload());
  }

  void Trace(Tracer& tracer) const {
    if (traits_.trace == nullptr) return;
    traits_.trace(reinterpret_cast<morphic_tracer*>(&tracer), payload());
  }

 private:
  void* payload() const { return const_cast<WithPayload*>(this) + 1; }

  const morphic_type_traits& traits_;
};

// morphic_payload knows these.
static_assert(sizeof(WithPayload<Cell>) == 16 && sizeof(WithPayload<Object>) == 24);

// The heap learns a type from a struct, so each number has one.
template <typename Base, CellType kNumber>
struct Numbered final : WithPayload<Base> {
  static constexpr CellType kType = kNumber;
  static constexpr const char* kName = "HostCell";
  using WithPayload<Base>::WithPayload;
};

template <typename Base, CellType kType>
Cell* New(Heap& heap, MapId map, const morphic_type_traits& traits, size_t bytes) {
  using Made = Numbered<Base, kType>;
  return heap.NewSized<Made>(sizeof(Made) + bytes, kType, map, traits, bytes);
}

struct Makers {
  decltype(&New<Cell, kHostCell<0>>) cell, object;
};

template <unsigned... kNumbers>
constexpr auto MakersOf(std::integer_sequence<unsigned, kNumbers...> /*numbers*/) {
  return std::array{Makers{New<Cell, kHostCell<kNumbers>>, New<Object, kHostObject<kNumbers>>}...};
}
constexpr auto kMakers = MakersOf(std::make_integer_sequence<unsigned, MORPHIC_MAX_HOST_TYPES>());

morphic_type FirstType(bool is_object) {
  return static_cast<morphic_type>(is_object ? CellType::kFirstHostObject
                                             : CellType::kFirstHostCell);
}

}  // namespace

bool HostType::ClaimsName(Key name) const {
  return traits.hooks.claims_name != nullptr && traits.hooks.claims_name(owner, name.word());
}

Result<OwnProperty> HostType::GetOwn(Vm& /*vm*/, Object& object, PropertyKey key) {
  morphic_value value = MORPHIC_HOLE;
  uint8_t attributes = 0;
  const morphic_error error = traits.hooks.get(owner, ToC(&object), ToC(key), &value, &attributes);
  if (error != MORPHIC_OK) return static_cast<Error>(error);
  return OwnProperty{ValueOf(value), Attributes{attributes} & ~Attributes::kAccessor};
}

Error HostType::DefineOwn(Vm& /*vm*/, Object& object, PropertyKey key,
                          const PropertyDescriptor& descriptor) {
  if (traits.hooks.set == nullptr || !descriptor.value) return Error::kReadOnly;
  return static_cast<Error>(
      traits.hooks.set(owner, ToC(&object), ToC(key), ToC(*descriptor.value)));
}

Error HostType::Delete(Vm& /*vm*/, Object& object, PropertyKey key) {
  if (traits.hooks.remove == nullptr) return Error::kPermanent;
  return static_cast<Error>(traits.hooks.remove(owner, ToC(&object), ToC(key)));
}

Error HostType::AppendKeys(Vm& /*vm*/, Object& object, RootedVector<PropertyKey>& keys) {
  if (traits.hooks.list == nullptr) return Error::kNone;
  const auto append = [](void* list, morphic_value key) {
    if (!IsKey(key)) return MORPHIC_ERROR_NOT_A_KEY;
    return ToC(static_cast<RootedVector<PropertyKey>*>(list)->Append(KeyOf(key)));
  };
  return static_cast<Error>(traits.hooks.list(owner, ToC(&object), append, &keys));
}

extern "C" {

morphic_error morphic_define_type(morphic_vm* vm, const morphic_type_traits* traits,
                                  morphic_type* type) {
  if (vm->type_count == vm->types.size()) return MORPHIC_ERROR_TOO_MANY_TYPES;
  *type = FirstType(traits->is_object) + static_cast<morphic_type>(vm->type_count);
  HostType& defined = vm->types[vm->type_count++];
  defined.owner = vm;
  defined.traits = *traits;
  if (traits->is_object && traits->hooks.get != nullptr) {
    vm->vm->SetHooks(static_cast<CellType>(*type), &defined);
  }
  return MORPHIC_OK;
}

morphic_error morphic_new_host_cell(morphic_vm* vm, morphic_type type, morphic_value prototype,
                                    size_t payload_bytes, morphic_value* cell) {
  const bool is_object = type >= MORPHIC_TYPE_OBJECT;
  const size_t number = type - FirstType(is_object);
  if (number >= vm->type_count || vm->types[number].traits.is_object != is_object) {
    return MORPHIC_ERROR_NOT_A_HOST_TYPE;
  }
  if (payload_bytes > PTRDIFF_MAX / 2) return MORPHIC_ERROR_OUT_OF_MEMORY;
  const auto make = [&](Root root) {
    return (is_object ? kMakers[number].object : kMakers[number].cell)(
        vm->vm->heap(), root.map(), vm->types[number].traits, payload_bytes);
  };
  if (!is_object) {
    Cell* made = make(Root());
    return made != nullptr ? Give(Result(made), cell) : MORPHIC_ERROR_OUT_OF_MEMORY;
  }
  return WithPrototype(prototype, [&](Object* parent) {
    return Give(vm->vm->WithRoot<Cell>(parent, static_cast<CellType>(type), make), cell);
  });
}

void morphic_write_barrier(morphic_vm* vm, morphic_value cell, morphic_value stored) {
  vm->vm->heap().WriteBarrier(*ValueOf(cell).as_cell(), ValueOf(stored));
}

}  // extern "C"
}  // namespace morphic::capi
