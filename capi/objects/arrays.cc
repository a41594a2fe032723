#include "morphic/capi/objects/arrays.h"

#include <cstddef>
#include <cstdint>
#include <optional>

#include "morphic/capi/objects/internal/bridge.h"
#include "morphic/objects/array_operations.h"
#include "morphic/objects/index_access.h"

namespace morphic::capi {
namespace {

IndexSite& IndexSiteOf(morphic_vm* vm, morphic_site* site) {
  return site != nullptr ? SiteOf<IndexSite>(site) : vm->vm->index_site();
}

int64_t IndexOrNone(std::optional<uint32_t> index) { return index ? int64_t{*index} : -1; }

template <typename T>
void Show(absl::Span<const T> items, morphic_array_view& view) {
  view.items = items.data();
  view.count = items.size();
}

}  // namespace

extern "C" {

morphic_error morphic_new_array(morphic_vm* vm, morphic_value prototype,
                                const morphic_value* values, size_t count,
                                morphic_allocation_site* site, morphic_value* array) {
  return WithPrototype(prototype, [&](Object* parent) {
    return Give(site != nullptr ? site->arrays.New(parent, ValuesOf(values, count))
                                : NewArray(*vm->vm, parent, ValuesOf(values, count)),
                array);
  });
}

morphic_error morphic_new_array_of_length(morphic_vm* vm, morphic_value prototype, uint32_t length,
                                          morphic_allocation_site* site, morphic_value* array) {
  return WithPrototype(prototype, [&](Object* parent) {
    return Give(site != nullptr ? site->arrays.NewOfLength(parent, length)
                                : NewArrayOfLength(*vm->vm, parent, length),
                array);
  });
}

morphic_error morphic_get_element(morphic_vm* vm, morphic_value receiver, uint32_t index,
                                  morphic_site* site, morphic_value* value) {
  if (index > PropertyKey::kMaxIndex) return MORPHIC_ERROR_NOT_A_KEY;
  return Give(GetElement(*vm->vm, ValueOf(receiver), index, IndexSiteOf(vm, site)), value);
}

morphic_error morphic_set_element(morphic_vm* vm, morphic_value receiver, uint32_t index,
                                  morphic_value value, morphic_site* site) {
  if (index > PropertyKey::kMaxIndex) return MORPHIC_ERROR_NOT_A_KEY;
  return ToC(SetElement(*vm->vm, ValueOf(receiver), index, ValueOf(value), IndexSiteOf(vm, site)));
}

morphic_error morphic_view_array(morphic_value array, morphic_array_view* view) {
  return With<Array>(array, [&](const Array& target) {
    const Elements& elements = target.elements();
    *view = {target.length(), static_cast<morphic_elements_kind>(target.kind()), nullptr, 0};
    if (view->kind == MORPHIC_PACKED_SMI) Show(elements.span<int32_t>(), *view);
    if (view->kind == MORPHIC_PACKED_DOUBLE) Show(elements.span<double>(), *view);
    if (view->kind == MORPHIC_PACKED_TAGGED) Show(elements.span<Value>(), *view);
    return MORPHIC_OK;
  });
}

morphic_error morphic_set_length(morphic_vm* vm, morphic_value array, uint32_t length) {
  return With<Array>(array, [&](Array& target) { return ToC(SetLength(*vm->vm, target, length)); });
}

morphic_error morphic_push(morphic_vm* vm, morphic_value array, morphic_value value) {
  return With<Array>(array,
                     [&](Array& target) { return ToC(Push(*vm->vm, target, ValueOf(value))); });
}

morphic_error morphic_unshift(morphic_vm* vm, morphic_value array, const morphic_value* values,
                              size_t count) {
  return With<Array>(
      array, [&](Array& target) { return ToC(Unshift(*vm->vm, target, ValuesOf(values, count))); });
}

morphic_error morphic_pop(morphic_vm* vm, morphic_value array, morphic_value* value) {
  return With<Array>(array, [&](Array& target) { return Give(Pop(*vm->vm, target), value); });
}

morphic_error morphic_shift(morphic_vm* vm, morphic_value array, morphic_value* value) {
  return With<Array>(array, [&](Array& target) { return Give(Shift(*vm->vm, target), value); });
}

morphic_error morphic_splice(morphic_vm* vm, morphic_value array, uint32_t start,
                             uint32_t remove_count, const morphic_value* values, size_t count,
                             morphic_value* removed) {
  return With<Array>(array, [&](Array& target) {
    return Give(Splice(*vm->vm, target, start, remove_count, ValuesOf(values, count)), removed);
  });
}

morphic_error morphic_slice(morphic_vm* vm, morphic_value array, uint32_t begin, uint32_t end,
                            morphic_value* copy) {
  return With<Array>(array,
                     [&](Array& target) { return Give(Slice(*vm->vm, target, begin, end), copy); });
}

morphic_error morphic_fill(morphic_vm* vm, morphic_value array, morphic_value value, uint32_t begin,
                           uint32_t end) {
  return With<Array>(
      array, [&](Array& target) { return ToC(Fill(*vm->vm, target, ValueOf(value), begin, end)); });
}

morphic_error morphic_copy_within(morphic_vm* vm, morphic_value array, uint32_t to, uint32_t from,
                                  uint32_t count) {
  return With<Array>(
      array, [&](Array& target) { return ToC(CopyWithin(*vm->vm, target, to, from, count)); });
}

morphic_error morphic_index_of(morphic_vm* vm, morphic_value array, morphic_value value,
                               uint32_t begin, uint32_t end, int64_t* index) {
  return With<Array>(array, [&](Array& target) {
    return Give(IndexOf(*vm->vm, target, ValueOf(value), begin, end), index, IndexOrNone);
  });
}

morphic_error morphic_last_index_of(morphic_vm* vm, morphic_value array, morphic_value value,
                                    uint32_t begin, uint32_t end, int64_t* index) {
  return With<Array>(array, [&](Array& target) {
    return Give(LastIndexOf(*vm->vm, target, ValueOf(value), begin, end), index, IndexOrNone);
  });
}

morphic_error morphic_includes(morphic_vm* vm, morphic_value array, morphic_value value,
                               uint32_t begin, uint32_t end, bool* includes) {
  return With<Array>(array, [&](Array& target) {
    return Give(Includes(*vm->vm, target, ValueOf(value), begin, end), includes);
  });
}

morphic_error morphic_for_each_element(morphic_vm* vm, morphic_value array,
                                       morphic_error (*visit)(void* context, uint32_t index,
                                                              morphic_value value),
                                       void* context) {
  return With<Array>(array, [&](Array& target) {
    return ToC(ForEach(*vm->vm, target, [&](uint32_t index, Value value) {
      return static_cast<Error>(visit(context, index, ToC(value)));
    }));
  });
}

}  // extern "C"
}  // namespace morphic::capi
