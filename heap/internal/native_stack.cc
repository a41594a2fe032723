// All that the heap needs of the system and the compiler is here.

#include "morphic/heap/internal/native_stack.h"

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <thread>
#include <utility>

#include "absl/base/attributes.h"
#include "absl/base/config.h"
#include "morphic/runtime/compiler.h"

#ifdef ABSL_HAVE_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace morphic::internal {
namespace {

using Visit = absl::FunctionRef<void(uintptr_t)>;

// A stack is full of words that the sanitisers would not let us read.
ABSL_ATTRIBUTE_NO_SANITIZE_ADDRESS ABSL_ATTRIBUTE_NO_SANITIZE_MEMORY
    ABSL_ATTRIBUTE_NO_SANITIZE_THREAD MORPHIC_NOINLINE void
    ScanRange(const void* begin, const void* end, Visit visit) {
  for (const auto* word = static_cast<const volatile uintptr_t*>(begin); word < end; ++word) {
    visit(uintptr_t{*word});
  }
}

MORPHIC_NOINLINE void ScanFromHere(const void* base, Visit visit) {
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
  // ASan moves locals to frames of its own, to which the real stack points, often many times over.
  constexpr size_t kPlaces = 251;  // A prime, since frames are aligned to their size.
  void* scanned[kPlaces] = {};
  ScanRange(__builtin_frame_address(0), base, [&](uintptr_t word) {
    void* begin = nullptr;
    void* end = nullptr;
    if (__asan_addr_is_in_fake_stack(__asan_get_current_fake_stack(), reinterpret_cast<void*>(word),
                                     &begin, &end) != nullptr &&
        std::exchange(scanned[reinterpret_cast<uintptr_t>(begin) % kPlaces], begin) != begin) {
      ScanRange(begin, end, visit);
    }
  });
#endif
  ScanRange(__builtin_frame_address(0), base, visit);
}

}  // namespace

MORPHIC_NOINLINE void NativeStack::ForEachWord(Visit visit) {
  __builtin_unwind_init();  // Saves the callers' registers in this frame.
  ScanFromHere(Base(), visit);
  MORPHIC_FORGET_MEMORY();  // A tail call would drop the frame.
}

ABSL_ATTRIBUTE_NO_SANITIZE_ADDRESS MORPHIC_NOINLINE void NativeStack::WipeBelowCaller() {
  volatile uintptr_t words[512];  // More than the collector's own frames.
  for (volatile uintptr_t& word : words) word = 0;
}

const void* NativeStack::Base() {
  if (given_base_ != nullptr) return given_base_;
  const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  if (thread_ != std::this_thread::get_id() || here < low_ || here > high_) {
    thread_ = std::this_thread::get_id();
#ifdef __APPLE__
    high_ = reinterpret_cast<uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
    low_ = high_ - pthread_get_stacksize_np(pthread_self());
#else
    pthread_attr_t attributes;
    void* low = nullptr;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) std::abort();
    pthread_attr_getstack(&attributes, &low, &size);
    pthread_attr_destroy(&attributes);
    low_ = reinterpret_cast<uintptr_t>(low);
    high_ = low_ + size;
#endif
    // On an unknown stack, going on would free live cells. See Heap::set_stack_base.
    if (here < low_ || here > high_) std::abort();
  }
  return reinterpret_cast<const void*>(high_);
}

}  // namespace morphic::internal
