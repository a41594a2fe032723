#include "morphic/js/realm/wrappers.h"

#include <cstdint>
#include <memory>

#include "morphic/objects/own_properties.h"

namespace morphic::js {
namespace {

class StringHooks final : public PropertyHooks {
 public:
  explicit StringHooks(Key length) : length_(length) {}

  bool ClaimsName(Key name) const override { return name == length_; }
  bool ClaimsIndices() const override { return true; }

  Result<OwnProperty> GetOwn(Vm& vm, Object& object, PropertyKey key) override {
    if (!IsOfString(object, key)) return OrdinaryGetOwn(vm, object, key);
    constexpr Attributes kFixed = Attributes::kReadOnly | Attributes::kPermanent;
    return OwnProperty{JS_TRY(Get(vm, Unwrap(Value(&object)), key)),
                       key.is_index() ? kFixed : kFixed | Attributes::kHidden};
  }

  Error DefineOwn(Vm& vm, Object& object, PropertyKey key,
                  const PropertyDescriptor& descriptor) override {
    if (!IsOfString(object, key)) return OrdinaryDefineOwn(vm, object, key, descriptor);
    return CheckPermanent(vm.heap(), JS_TRY(GetOwn(vm, object, key)), descriptor);
  }

  Error Delete(Vm& vm, Object& object, PropertyKey key) override {
    return IsOfString(object, key) ? Error::kPermanent : OrdinaryDelete(vm, object, key);
  }

  Error AppendKeys(Vm& /*vm*/, Object& object, RootedVector<PropertyKey>& keys) override {
    for (uint32_t i = 0; i < LengthOf(object); ++i) JS_TRY(keys.Append(PropertyKey::Index(i)));
    return keys.Append(length_);
  }

 private:
  static uint32_t LengthOf(Object& object) {
    return static_cast<String*>(static_cast<StringWrapper&>(object).value.as_cell())->length();
  }
  static bool IsOfString(Object& object, PropertyKey key) {
    return !key.is_index() || key.index() < LengthOf(object);
  }

  Key length_;
};

}  // namespace

Result<Object*> NewWrapper(Realm& realm, Value primitive, Object* prototype) {
  if (As<String>(primitive) != nullptr) {
    return JS_TRY(realm.vm().New<StringWrapper>(prototype, primitive));
  }
  return JS_TRY(realm.vm().New<Wrapper>(prototype, primitive));
}

Value Unwrap(Value value) {
  if (const auto* wrapper = As<Wrapper>(value)) return wrapper->value;
  if (const auto* wrapper = As<StringWrapper>(value)) return wrapper->value;
  return value;
}

std::unique_ptr<PropertyHooks> NewStringHooks(Vm& vm) {
  return std::make_unique<StringHooks>(vm.length_key());
}

}  // namespace morphic::js
