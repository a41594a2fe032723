#include "morphic/capi/objects/strings.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "morphic/capi/objects/internal/bridge.h"
#include "morphic/objects/operators.h"
#include "morphic/objects/symbol.h"

namespace morphic::capi {
namespace {

template <typename Use>
morphic_error WithFlat(morphic_vm* vm, morphic_value value, Use use) {
  return With<String>(value, [&](String& string) {
    const morphic_error error = ToC(string.Flatten(vm->vm->heap()));
    if (error == MORPHIC_OK) use(string);
    return error;
  });
}

}  // namespace

extern "C" {

morphic_error morphic_new_string(morphic_vm* vm, const char* utf8, size_t bytes,
                                 morphic_value* string) {
  return Give(String::FromUtf8(vm->vm->heap(), {utf8, bytes}), string);
}

morphic_error morphic_concat(morphic_vm* vm, morphic_value left, morphic_value right,
                             morphic_value* string) {
  return With<String>(left, [&](String& first) {
    return With<String>(right, [&](String& second) {
      return Give(String::Concat(vm->vm->heap(), first, second), string);
    });
  });
}

morphic_error morphic_substring(morphic_vm* vm, morphic_value string, uint32_t begin, uint32_t end,
                                morphic_value* part) {
  return With<String>(string, [&](String& whole) {
    end = std::min(end, whole.length());
    return Give(whole.Substring(vm->vm->heap(), std::min(begin, end), end), part);
  });
}

morphic_error morphic_to_utf8(morphic_value string, char* buffer, size_t size, size_t* bytes) {
  return With<String>(string, [&](const String& text) {
    *bytes = CopyText(text.ToUtf8(), buffer, size);
    return MORPHIC_OK;
  });
}

morphic_error morphic_view_string(morphic_vm* vm, morphic_value string, morphic_string_view* view) {
  return WithFlat(vm, string, [&](const String& flat) {
    *view = {flat.is_wide() ? static_cast<const void*>(flat.utf16().data()) : flat.latin1().data(),
             flat.length(), flat.hash(), flat.is_wide()};
  });
}

morphic_error morphic_compare_strings(morphic_vm* vm, morphic_value a, morphic_value b,
                                      int* order) {
  if (const morphic_error error = WithFlat(vm, a, [](const String&) {})) return error;
  return WithFlat(vm, b,
                  [&](const String& second) { *order = As<String>(ValueOf(a))->Compare(second); });
}

morphic_error morphic_intern(morphic_vm* vm, const char* utf8, size_t bytes, morphic_value* name) {
  return Give(vm->vm->Intern({utf8, bytes}), name, [](Key key) { return key.word(); });
}

morphic_error morphic_string_to_key(morphic_vm* vm, morphic_value string, morphic_value* key) {
  return With<String>(string, [&](String& text) { return Give(vm->vm->ToPropertyKey(text), key); });
}

morphic_error morphic_new_symbol(morphic_vm* vm, morphic_value description, morphic_value* symbol) {
  const Symbol* made = vm->vm->heap().New<Symbol>(ValueOf(description));
  if (made == nullptr) return MORPHIC_ERROR_OUT_OF_MEMORY;
  *symbol = ToC(made);
  return MORPHIC_OK;
}

morphic_error morphic_strict_equals(morphic_vm* vm, morphic_value a, morphic_value b, bool* equal) {
  return Give(StrictEquals(vm->vm->heap(), ValueOf(a), ValueOf(b)), equal);
}

morphic_error morphic_same_value_zero(morphic_vm* vm, morphic_value a, morphic_value b,
                                      bool* equal) {
  return Give(SameValueZero(vm->vm->heap(), ValueOf(a), ValueOf(b)), equal);
}

morphic_error morphic_same_value(morphic_vm* vm, morphic_value a, morphic_value b, bool* equal) {
  return Give(SameValue(vm->vm->heap(), ValueOf(a), ValueOf(b)), equal);
}

}  // extern "C"
}  // namespace morphic::capi
