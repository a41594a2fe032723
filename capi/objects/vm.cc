#include "morphic/capi/objects/vm.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "morphic/capi/objects/internal/bridge.h"
#include "morphic/objects/debug_print.h"

struct morphic_handle {
  morphic_handle(morphic::Heap& heap, morphic::Value value, bool is_weak)
      : handle(is_weak ? Either(morphic::Weak(heap, value))
                       : Either(morphic::Persistent(heap, value))) {}

  using Either = std::variant<morphic::Persistent, morphic::Weak>;
  Either handle;
};

namespace morphic::capi {

static_assert(MORPHIC_NULL == Value::Null().bits() && MORPHIC_HOLE == Value::Hole().bits() &&
              MORPHIC_TRUE == Value::Boolean(true).bits() &&
              MORPHIC_FALSE == Value::Boolean(false).bits() &&
              MORPHIC_UNDEFINED == Value::Undefined().bits() && MORPHIC_SMI_TAG == Value::kSmiTag &&
              MORPHIC_DOUBLE_OFFSET == Value::kDoubleOffset);
static_assert(Same(MORPHIC_TYPE_STRING, CellType::kString) &&
              Same(MORPHIC_TYPE_SYMBOL, CellType::kSymbol) &&
              Same(MORPHIC_TYPE_NUMBER, kNumberType) && Same(MORPHIC_TYPE_BOOLEAN, kBooleanType) &&
              Same(MORPHIC_TYPE_OBJECT, CellType::kObject) &&
              Same(MORPHIC_TYPE_ARRAY, CellType::kArray));
static_assert(MORPHIC_PAUSE_BUCKETS == PauseHistogram::kBuckets);
static_assert(sizeof(morphic_cell) == sizeof(Cell));

Result<Value> HostCalls::Call(Vm& /*vm*/, Value function, Value receiver,
                              absl::Span<const Value> arguments) {
  morphic_value result = MORPHIC_UNDEFINED;
  const morphic_error error = owner_.options.call(
      &owner_, ToC(function), ToC(receiver),
      reinterpret_cast<const morphic_value*>(arguments.data()), arguments.size(), &result);
  if (error != MORPHIC_OK) return static_cast<Error>(error);
  return ValueOf(result);
}

void HostCalls::TraceRoots(Tracer& tracer) {
  if (owner_.options.trace_roots == nullptr) return;
  owner_.options.trace_roots(&owner_, reinterpret_cast<morphic_tracer*>(&tracer));
}

extern "C" {

morphic_value morphic_number(double number) { return ToC(Value::Number(number)); }

morphic_error morphic_new_vm(const morphic_vm_options* options, morphic_vm** vm) {
  const morphic_vm_options chosen = options != nullptr ? *options : morphic_vm_options();
  if (const morphic_error error = Check(chosen.runtime)) return error;
  auto* made = NewWith<morphic_vm>(chosen.runtime.allocator, chosen);
  VmOptions converted = {RuntimeOptionsOf(chosen.runtime, made->allocator),
                         CacheOptionsOf(chosen.runtime),
                         {.stress = chosen.stress, .incremental = !chosen.collects_at_once}};
  if (chosen.nursery_bytes != 0) converted.heap.nursery_bytes = chosen.nursery_bytes;
  if (chosen.quiet_milliseconds > 0) {
    converted.heap.quiet_period = FromMilliseconds(chosen.quiet_milliseconds);
  }
  auto created = Vm::Create(converted);
  if (!created.ok()) {
    DeleteWithItsAllocator(made);
    const bool lacks_maps = created.status().message() == Describe(Error::kTooManyMaps);
    return lacks_maps ? MORPHIC_ERROR_TOO_MANY_MAPS : MORPHIC_ERROR_OUT_OF_MEMORY;
  }
  made->vm = *std::move(created);
  made->account = &made->vm->heap().account();
  made->runtime.emplace(made->vm->runtime(), made->vm->caches());
  made->calls.emplace(*made, made->vm->heap());
  if (chosen.call != nullptr) made->vm->set_caller(&*made->calls);
  *vm = made;
  return MORPHIC_OK;
}

void morphic_free_vm(morphic_vm* vm) {
  if (vm == nullptr) return;
  vm->vm->runtime().set_observer(nullptr);
  DeleteWithItsAllocator(vm);
}

void* morphic_vm_context(const morphic_vm* vm) { return vm->options.context; }

morphic_runtime* morphic_vm_runtime(morphic_vm* vm) { return &*vm->runtime; }

void morphic_visit(morphic_tracer* tracer, const morphic_value* values, size_t count) {
  TracerOf(tracer).Visit(ValuesOf(values, count));
}

morphic_error morphic_new_handle(morphic_vm* vm, morphic_value value, bool is_weak,
                                 morphic_handle** handle) {
  const Value held = ValueOf(value);
  return NewFor(vm, handle, vm->vm->heap(), held, is_weak);
}

void morphic_free_handle(morphic_vm* vm, morphic_handle* handle) {
  if (handle != nullptr) vm->account->Delete(handle);
}

morphic_value morphic_handle_get(const morphic_handle* handle) {
  return std::visit([](const auto& either) { return ToC(either.get()); }, handle->handle);
}

void morphic_handle_set(morphic_handle* handle, morphic_value value) {
  std::visit([&](auto& either) { either.set(ValueOf(value)); }, handle->handle);
}

void morphic_collect(morphic_vm* vm, bool full) {
  full ? vm->vm->heap().CollectFull() : vm->vm->heap().CollectMinor();
}

bool morphic_collect_slice(morphic_vm* vm, size_t work) {
  return vm->vm->heap().CollectSlice(work);
}

bool morphic_vm_idle(morphic_vm* vm, double milliseconds) {
  return vm->vm->heap().Idle(Heap::Clock::now() + FromMilliseconds(milliseconds));
}

void morphic_set_stack_base(morphic_vm* vm, const void* base) {
  vm->vm->heap().set_stack_base(base);
}

morphic_heap_stats morphic_get_heap_stats(const morphic_vm* vm) {
  const HeapStats stats = vm->vm->heap().stats();
  morphic_heap_stats converted = {.minor_collections = stats.minor_collections,
                                  .full_collections = stats.full_collections,
                                  .old_bytes = stats.old_bytes,
                                  .bytes_held = stats.bytes_held,
                                  .reductions = stats.reductions,
                                  .pauses = {},
                                  .pause_nanoseconds = ToC(stats.pauses.total),
                                  .longest_pause_nanoseconds = ToC(stats.pauses.longest),
                                  .full_nanoseconds = ToC(stats.full_time),
                                  .idle_full_nanoseconds = ToC(stats.idle_full_time)};
  std::ranges::copy(stats.pauses.counts, converted.pauses);
  return converted;
}

size_t morphic_count_cells(morphic_vm* vm, morphic_cell_tally* tallies, size_t size) {
  const std::vector<CellTally> census = vm->vm->heap().Census();
  for (size_t i = 0; i < std::min(size, census.size()); ++i) {
    tallies[i] = {static_cast<morphic_type>(census[i].type), census[i].name, census[i].cells,
                  census[i].bytes};
  }
  return census.size();
}

size_t morphic_validate_heap(morphic_vm* vm, char* buffer, size_t size) {
  return CopyText(std::string(vm->vm->heap().Validate().message()), buffer, size);
}

size_t morphic_debug_print(const morphic_vm* vm, morphic_value value, char* buffer, size_t size) {
  return CopyText(DebugPrint(*vm->vm, ValueOf(value)), buffer, size);
}

}  // extern "C"
}  // namespace morphic::capi
