#include "morphic/capi/objects/vm.h"

#include <memory>
#include <optional>

#include "morphic/capi/internal/bridge.h"
#include "morphic/objects/vm.h"

struct morphic_vm {
  explicit morphic_vm(const morphic_allocator& host) : allocator(host) {}

  morphic::capi::HostAllocator allocator;
  std::unique_ptr<morphic::Vm> vm;
  std::optional<morphic_runtime> runtime;
};

namespace morphic::capi {
extern "C" {

morphic_error morphic_new_vm(const morphic_vm_options* options, morphic_vm** vm) {
  const morphic_vm_options chosen = options != nullptr ? *options : morphic_vm_options();
  if (const morphic_error error = Check(chosen.runtime)) return error;
  auto* made = NewWith<morphic_vm>(chosen.runtime.allocator, chosen.runtime.allocator);
  VmOptions converted = {RuntimeOptionsOf(chosen.runtime, made->allocator),
                         CacheOptionsOf(chosen.runtime),
                         {.stress = chosen.stress}};
  if (chosen.nursery_bytes != 0) converted.heap.nursery_bytes = chosen.nursery_bytes;
  auto created = Vm::Create(converted);
  if (!created.ok()) {
    DeleteWithItsAllocator(made);
    return MORPHIC_ERROR_OUT_OF_MEMORY;
  }
  made->vm = *std::move(created);
  made->runtime.emplace(made->vm->runtime(), made->vm->caches());
  *vm = made;
  return MORPHIC_OK;
}

void morphic_free_vm(morphic_vm* vm) {
  if (vm != nullptr) DeleteWithItsAllocator(vm);
}

morphic_runtime* morphic_vm_runtime(morphic_vm* vm) { return &*vm->runtime; }

}  // extern "C"
}  // namespace morphic::capi
