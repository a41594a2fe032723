// Makes the memory limit strike at a chosen allocation.

#ifndef MORPHIC_TESTS_STRESS_STRIKE_H_
#define MORPHIC_TESTS_STRESS_STRIKE_H_

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>

#include "absl/base/config.h"
#include "morphic/heap/roots.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/allocator.h"

namespace morphic {

// With sanitisers, striking at every allocation would take minutes.
#ifdef ABSL_HAVE_ADDRESS_SANITIZER
inline constexpr int kStrikeStride = 11;
#else
inline constexpr int kStrikeStride = 1;
#endif

enum class Strike : uint8_t {
  kEverything,
  kTables,   // Cells still fit in the blocks that are there.
  kBriefly,  // Everything, until the next full collection, so that the library's retry succeeds.
};

inline void PrintTo(Strike strike, std::ostream* out) {
  *out << (strike == Strike::kEverything ? "Everything"
           : strike == Strike::kTables   ? "Tables"
                                         : "Briefly");
}

// Counts what a VM under stress allocates. It sees each table as the VM's allocator, and each cell
// by the collection that comes before it.
class Striker final : public Allocator {
 public:
  // Must live while strikes are made, and die before the VM.
  class Watch final : public RootProvider {
   public:
    Watch(Striker& striker, Vm& vm) : RootProvider(vm.heap()), striker_(striker) {
      striker.memory_ = &vm.runtime().memory();
    }
    void TraceRoots(Tracer& /*tracer*/) override {}
    void OnCollected(bool full) override {
      if (full && striker_.has_struck_ && striker_.kind_ == Strike::kBriefly) striker_.Lift();
      striker_.Count(0);
    }

   private:
    Striker& striker_;
  };

  explicit Striker(Strike kind) : kind_(kind) {}

  VmOptions options() { return {.runtime = {.allocator = this}, .heap = {.stress = true}}; }
  bool has_struck() const { return has_struck_; }

  void StrikeAfter(int allocations) {
    has_struck_ = false;
    left_ = allocations;
    Count(0);
  }
  void Lift() {
    left_.reset();
    memory_->set_limit(SIZE_MAX);
  }

  void* Allocate(size_t bytes, size_t alignment) override {
    Count(bytes);
    return Allocator::Allocate(bytes, alignment);
  }

 private:
  // `bytes` are about to be held too.
  void Count(size_t bytes) {
    if (!left_ || (*left_)-- != 0) return;
    has_struck_ = true;
    memory_->set_limit(kind_ == Strike::kTables ? memory_->bytes_held() + bytes : 0);
  }

  Strike kind_;
  Memory* memory_ = nullptr;
  std::optional<int> left_;
  bool has_struck_ = false;
};

}  // namespace morphic

#endif  // MORPHIC_TESTS_STRESS_STRIKE_H_
