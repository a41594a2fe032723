// References from outside the heap and the native stack. Each must be destroyed before its heap.

#ifndef MORPHIC_HEAP_ROOTS_H_
#define MORPHIC_HEAP_ROOTS_H_

#include <cstddef>

#include "absl/types/span.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/internal/ring.h"
#include "morphic/heap/tracer.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/value.h"

namespace morphic {

// One value. A minor collection visits only the handles that were set since the last.
template <bool kIsWeak>
class Handle : private internal::Ring {
 public:
  explicit Handle(Heap& heap, Value value = Value()) : heap_(heap) { set(value); }
  Handle(const Handle& other) : Handle(other.heap_, other.get()) {}
  Handle& operator=(const Handle& other) {
    if (this != &other) set(other.get());
    return *this;
  }

  Value get() const {
    // The sweep may not have come to it yet.
    const bool may_be_dead = kIsWeak && value_.is_cell() && value_.as_cell() != nullptr;
    return may_be_dead && heap_.IsDoomed(*value_.as_cell()) ? Value() : value_;
  }
  void set(Value value) {
    value_ = value;
    Join((kIsWeak ? heap_.weak_ : heap_.strong_).young);
  }

 private:
  friend class Heap;
  friend class internal::Ring;

  Heap& heap_;
  Value value_;
};

// Keeps its value alive.
using Persistent = Handle<false>;
// Turns undefined when its cell dies.
using Weak = Handle<true>;

// Roots that the host keeps in its own way, such as an interpreter's registers. They need no
// barrier.
class RootProvider : private internal::Ring {
 public:
  explicit RootProvider(Heap& heap) { Join(heap.providers_); }
  virtual ~RootProvider() = default;

  // Called in every minor collection, and at least at the start and the end of a full one's
  // marking.
  virtual void TraceRoots(Tracer& tracer) = 0;
  // Called when it is settled what has died, before the program goes on. It must not allocate
  // cells.
  virtual void OnCollected(bool /*full*/) {}

 private:
  friend class internal::Ring;
};

// A vector of Values, or of anything that has a value().
template <typename T = Value>
class RootedVector final : private RootProvider {
 public:
  explicit RootedVector(Heap& heap) : RootProvider(heap), heap_(heap), items_(heap.account()) {}

  // May collect.
  Error Append(T item) {
    return heap_.Retrying([&] {
      if (!MakeRoom(items_)) return Error::kOutOfMemory;
      items_.push_back(item);
      return Error::kNone;
    });
  }
  void Truncate(size_t size) { items_.erase(items_.begin() + size, items_.end()); }

  size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  T& operator[](size_t index) { return items_[index]; }
  T operator[](size_t index) const { return items_[index]; }
  absl::Span<T> span() { return absl::MakeSpan(items_); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  void TraceRoots(Tracer& tracer) override {
    if constexpr (std::is_same_v<T, Value>) {
      tracer.Visit(absl::MakeConstSpan(items_));
    } else {
      for (const T& item : items_) tracer.Visit(item.value());
    }
  }

  Heap& heap_;
  Vector<T> items_;
};

}  // namespace morphic

#endif  // MORPHIC_HEAP_ROOTS_H_
