#include "morphic/capi/objects/properties.h"

#include <cstdint>
#include <new>
#include <optional>
#include <type_traits>

#include "morphic/capi/objects/internal/bridge.h"
#include "morphic/objects/accessor.h"
#include "morphic/objects/enumerator.h"
#include "morphic/objects/integrity.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/prototypes.h"

namespace morphic::capi {
namespace {

static_assert(sizeof(Enumerator) <= sizeof(morphic_enumerator) &&
              std::is_trivially_copyable_v<Enumerator>);

template <typename Use>
morphic_error WithOwn(morphic_value object, morphic_value key, Use use) {
  return IsKey(key) ? With<Object>(object, use) : MORPHIC_ERROR_NOT_A_KEY;
}

morphic_descriptor DescriptorOf(const OwnProperty& own) {
  constexpr uint8_t kOfAccessor = MORPHIC_HIDDEN | MORPHIC_PERMANENT;
  constexpr uint8_t kOfValue = kOfAccessor | MORPHIC_READ_ONLY;
  const auto among = [&](uint8_t given) {
    return static_cast<uint8_t>(own.attributes & Attributes{given});
  };
  if (!HasAny(own.attributes, Attributes::kAccessor)) {
    return {ToC(own.value), MORPHIC_HOLE, MORPHIC_HOLE, among(kOfValue), kOfValue};
  }
  const Accessor& accessor = Accessor::In(own.value);
  return {MORPHIC_HOLE, ToC(accessor.getter()), ToC(accessor.setter()), among(kOfAccessor),
          kOfAccessor};
}

PropertyDescriptor DescriptorOf(const morphic_descriptor& descriptor) {
  const auto part = [](morphic_value value) {
    return value != MORPHIC_HOLE ? std::optional(ValueOf(value)) : std::nullopt;
  };
  const auto lacks = [&](uint8_t attribute) {
    return (descriptor.given & attribute) != 0
               ? std::optional((descriptor.attributes & attribute) == 0)
               : std::nullopt;
  };
  return {part(descriptor.value),   part(descriptor.getter), part(descriptor.setter),
          lacks(MORPHIC_READ_ONLY), lacks(MORPHIC_HIDDEN),   lacks(MORPHIC_PERMANENT)};
}

}  // namespace

extern "C" {

morphic_error morphic_new_allocation_site(morphic_vm* vm, morphic_allocation_site** site) {
  return NewFor(vm, site, *vm->vm);
}

void morphic_free_allocation_site(morphic_vm* vm, morphic_allocation_site* site) {
  if (site != nullptr) vm->account->Delete(site);
}

morphic_error morphic_new_object(morphic_vm* vm, morphic_value prototype,
                                 morphic_allocation_site* site, morphic_value* object) {
  return WithPrototype(prototype, [&](Object* parent) {
    return Give(site != nullptr ? site->objects.New(parent) : NewObject(*vm->vm, parent), object);
  });
}

morphic_error morphic_get_own(morphic_vm* vm, morphic_value object, morphic_value key,
                              morphic_descriptor* descriptor) {
  return WithOwn(object, key, [&](Object& target) {
    const Result<OwnProperty> own = GetOwn(*vm->vm, target, KeyOf(key));
    if (own.ok() && own->value.is_hole()) return MORPHIC_ERROR_NO_SUCH_KEY;
    return Give(own, descriptor, [](const OwnProperty& found) { return DescriptorOf(found); });
  });
}

morphic_error morphic_define_own(morphic_vm* vm, morphic_value object, morphic_value key,
                                 const morphic_descriptor* descriptor) {
  // Zero is no value, and is what a field that was left out of an initialiser holds.
  if (descriptor->value == 0 || descriptor->getter == 0 || descriptor->setter == 0) {
    return MORPHIC_ERROR_UNSET_DESCRIPTOR;
  }
  return WithOwn(object, key, [&](Object& target) {
    return ToC(DefineOwn(*vm->vm, target, KeyOf(key), DescriptorOf(*descriptor)));
  });
}

morphic_error morphic_delete_own(morphic_vm* vm, morphic_value object, morphic_value key) {
  return WithOwn(object, key,
                 [&](Object& target) { return ToC(Delete(*vm->vm, target, KeyOf(key))); });
}

morphic_error morphic_for_each_own_key(morphic_vm* vm, morphic_value object,
                                       morphic_key_visitor* visit, void* context) {
  return With<Object>(object, [&](Object& target) {
    RootedVector<PropertyKey> keys(vm->vm->heap());
    morphic_error error = ToC(OwnKeys(*vm->vm, target, keys));
    for (size_t i = 0; error == MORPHIC_OK && i < keys.size(); ++i) {
      error = visit(context, ToC(keys[i]));
    }
    return error;
  });
}

morphic_error morphic_begin_enumeration(morphic_vm* vm, morphic_value object, morphic_site* site,
                                        morphic_enumerator* enumerator) {
  return With<Object>(object, [&](Object& target) {
    const Result<Enumerator> begun = Enumerator::Begin(
        *vm->vm, target, site != nullptr ? &SiteOf<EnumerationSite>(site) : nullptr);
    if (begun.ok()) new (enumerator) Enumerator(*begun);
    return ToC(begun.error());
  });
}

morphic_error morphic_next_key(morphic_vm* vm, morphic_enumerator* enumerator, morphic_value* key) {
  return Give(reinterpret_cast<Enumerator*>(enumerator)->Next(*vm->vm), key,
              [](std::optional<PropertyKey> next) { return next ? ToC(*next) : MORPHIC_HOLE; });
}

void morphic_visit_enumerator(morphic_tracer* tracer, const morphic_enumerator* enumerator) {
  reinterpret_cast<const Enumerator*>(enumerator)->Trace(TracerOf(tracer));
}

morphic_value morphic_prototype_of(const morphic_vm* vm, morphic_value value) {
  if (ValueOf(value).is_nullish()) return MORPHIC_NULL;
  const Object* prototype = vm->vm->PrototypeOf(ValueOf(value));
  return prototype != nullptr ? ToC(prototype) : MORPHIC_NULL;
}

morphic_error morphic_set_prototype(morphic_vm* vm, morphic_value object, morphic_value prototype) {
  return With<Object>(object, [&](Object& target) {
    return WithPrototype(
        prototype, [&](Object* parent) { return ToC(SetPrototype(*vm->vm, target, parent)); });
  });
}

morphic_error morphic_set_primitive_prototype(morphic_vm* vm, morphic_type type,
                                              morphic_value prototype) {
  if (type >= MORPHIC_TYPE_OBJECT) return MORPHIC_ERROR_NOT_A_PRIMITIVE_TYPE;
  return WithPrototype(prototype, [&](Object* parent) {
    vm->vm->SetPrimitivePrototype(static_cast<CellType>(type), parent);
    return MORPHIC_OK;
  });
}

bool morphic_inherits_from(morphic_vm* vm, morphic_value value, morphic_value prototype,
                           morphic_site* site) {
  const Object* parent = As<Object>(ValueOf(prototype));
  if (parent == nullptr) return false;
  if (site == nullptr) return InheritsFrom(*vm->vm, ValueOf(value), *parent);
  return InheritsFrom(*vm->vm, ValueOf(value), *parent, SiteOf<InstanceOfSite>(site));
}

morphic_error morphic_restrict_object(morphic_vm* vm, morphic_value object,
                                      morphic_integrity level) {
  if (level > MORPHIC_FROZEN) return MORPHIC_ERROR_INVALID_INTEGRITY;
  return With<Object>(object, [&](Object& target) {
    return ToC(Restrict(*vm->vm, target, static_cast<Integrity>(level)));
  });
}

morphic_error morphic_has_integrity(morphic_vm* vm, morphic_value object, morphic_integrity level,
                                    bool* has) {
  if (level > MORPHIC_FROZEN) return MORPHIC_ERROR_INVALID_INTEGRITY;
  return With<Object>(object, [&](Object& target) {
    return Give(HasIntegrity(*vm->vm, target, static_cast<Integrity>(level)), has);
  });
}

}  // extern "C"
}  // namespace morphic::capi
