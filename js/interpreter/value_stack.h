// The memory of all frames.
//
// A call does not clear its registers, so they may hold what earlier frames left. That is safe
// because each collection clears all that lies above the top: whatever is on the stack was either
// marked then, or written since. The limit is the high-water mark, and bounds that work.

#ifndef MORPHIC_JS_INTERPRETER_VALUE_STACK_H_
#define MORPHIC_JS_INTERPRETER_VALUE_STACK_H_

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "morphic/heap/tracer.h"
#include "morphic/js/interpreter/activation.h"

namespace morphic::js {

class ValueStack {
 public:
  // About 100,000 calls of a small function, or the longest list of arguments.
  static constexpr size_t kCapacity = size_t{1} << 20;
  // A frame of at most this size need only start below the limit.
  static constexpr size_t kMargin = 256;

  // Zeroed pages cost nothing until they are used.
  ValueStack() : values_(static_cast<Value*>(std::calloc(kCapacity, sizeof(Value)))) {
    if (values_ == nullptr) std::abort();
  }

  Value* bottom() const { return values_.get(); }
  const Value* limit() const { return limit_; }

  // Whether `count` registers from `first` on may be used.
  [[nodiscard]] bool Reserve(Value* first, size_t count) {
    const size_t end = static_cast<size_t>(first - bottom()) + count;
    if (end + kMargin > kCapacity) return false;
    limit_ = std::max(limit_, bottom() + end);
    return true;
  }
  // A frame may reach above the frames that it has called.
  void NoteFrameSize(size_t registers) { largest_frame_ = std::max(largest_frame_, registers); }

  void Trace(Tracer& tracer, Value* top) {
    for (const Value* value = bottom(); value != top; ++value) {
      const bool is_address =
          value->bits() % 2 != 0 || value->bits() - WordOf(bottom()) < kCapacity * sizeof(Value);
      if (!is_address) tracer.Visit(*value);
    }
    std::fill(top, limit_ + kMargin, Value());
    if (limit_ - top > static_cast<ptrdiff_t>(largest_frame_)) limit_ = top + largest_frame_;
  }

 private:
  struct Free {
    void operator()(Value* values) const { std::free(values); }
  };

  std::unique_ptr<Value, Free> values_;
  Value* limit_ = bottom();
  size_t largest_frame_ = kMargin;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_VALUE_STACK_H_
