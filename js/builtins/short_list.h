// The members of a small array or object wait here until it is made, at its final size.

#ifndef MORPHIC_JS_BUILTINS_SHORT_LIST_H_
#define MORPHIC_JS_BUILTINS_SHORT_LIST_H_

#include <cstdint>
#include <new>

#include "absl/types/span.h"

namespace morphic::js {

// Items on the native stack, which keeps them alive.
template <typename T>
class ShortList {
 public:
  ShortList() {}  // NOLINT(modernize-use-equals-default): the items stay uninitialised.

  static constexpr uint32_t kCapacity = 32;

  bool is_full() const { return size_ == kCapacity; }
  uint32_t size() const { return size_; }
  absl::Span<const T> span() const { return {items_, size_}; }
  void Add(T item) { new (&items_[size_++]) T(item); }

 private:
  uint32_t size_ = 0;
  union {
    T items_[kCapacity];
  };
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_SHORT_LIST_H_
