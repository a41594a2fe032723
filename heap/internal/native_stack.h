#ifndef MORPHIC_HEAP_INTERNAL_NATIVE_STACK_H_
#define MORPHIC_HEAP_INTERNAL_NATIVE_STACK_H_

#include <cstdint>
#include <thread>

#include "absl/functional/function_ref.h"

namespace morphic::internal {

// The stack and registers of whichever thread is using the VM.
class NativeStack {
 public:
  // For a stack that the system does not know, such as a fiber's. Null to ask the system again.
  void set_base(const void* base) { given_base_ = base; }

  void ForEachWord(absl::FunctionRef<void(uintptr_t)> visit);
  // Overwrites what finished calls have left below the caller, where the frames of a collection
  // would show it to the scan.
  static void WipeBelowCaller();

 private:
  const void* Base();

  const void* given_base_ = nullptr;
  // Asking the system is slow, so its answer is kept while the thread is the same.
  std::thread::id thread_;
  uintptr_t low_ = 0;
  uintptr_t high_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_NATIVE_STACK_H_
