// Growing, widening and moving a dense store.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "morphic/elements/elements.h"
#include "morphic/elements/internal/convert.h"

namespace morphic {

using internal::HoleItem;
using internal::Item;
using internal::WithItemType;

namespace {

// Room for the first few pushes, in a cell of 32 or 48 bytes.
constexpr uint32_t kMinGrowth = 4;
// Stores double up to here, and then grow by a quarter, where the slack starts to matter.
constexpr uint32_t kDoublingLimit = 1 << 20;

// Up to here, a plain loop is quicker than memmove.
constexpr uint32_t kSmallCapacity = 16;

uint32_t GrowthFor(uint32_t size) {
  return std::max(size < kDoublingLimit ? size : size / 4, kMinGrowth);
}

}  // namespace

uint32_t Elements::front_slack() const {
  if (data_ == nullptr) return 0;
  return WithItemType(width(), [&]<typename T>(T) {
    return static_cast<uint32_t>(data<T>() - store().items<T>());
  });
}

uint32_t Elements::capacity() const {
  return data_ != nullptr ? store().capacity() - front_slack() : 0;
}

uint32_t Elements::CountHoles(uint32_t begin, uint32_t end) const {
  end = std::min(end, initialised_);
  if (holes() == 0 || begin >= end) return 0;
  return WithItemType(width(), [&]<typename T>(T) {
    uint32_t holes = 0;
    for (uint32_t i = begin; i < end; ++i) holes += Item<T>::IsHole(data<T>()[i]) ? 1 : 0;
    return holes;
  });
}

void Elements::SetHoleCount(uint32_t holes) {
  if (backing_ != nullptr) store().tally() = holes;
  set_kind(DenseKind(width(), holes != 0));
}

// Makes the store at least this wide, with `front` free items before the data and `end` from it on.
Error Elements::MakeRoom(Heap& heap, ElementWidth width, uint32_t front, uint32_t end) {
  width = std::max(width, this->width());
  const uint32_t slack = front_slack();
  const uint32_t room = capacity();
  if (width == this->width() && front <= slack && end <= room) return Error::kNone;

  // A queue slides back to the start. Its shifts have paid for the move.
  if (width == this->width() && front == 0 && slack >= initialised_ && end <= slack + room) {
    MoveItems(heap, -int64_t{slack}, 0, initialised_);
    VacateItems(0, initialised_);
    data_ = store().items();
    return Error::kNone;
  }

  // The side that is short grows. The other keeps some slack, so that alternating ends stay cheap.
  const uint64_t new_front = front > slack ? uint64_t{front} + GrowthFor(initialised_) / 2
                                           : std::max(front, std::min(slack, initialised_ / 2));
  uint64_t new_end =
      std::max(end, std::min(room, std::max(length_, initialised_ + GrowthFor(initialised_))));
  if (end > room) {
    new_end = std::max(uint64_t{end}, uint64_t{initialised_} + GrowthFor(initialised_));
    // An array that was given its length is likely to stop there.
    if (end <= length_ && length_ - initialised_ > GrowthFor(initialised_) / 4) {
      new_end = std::min<uint64_t>(new_end, length_);
    }
  }
  if (new_front + new_end > Store::kMaxCapacity) return Error::kOutOfMemory;
  return Reallocate(heap, width, static_cast<uint32_t>(new_front), static_cast<uint32_t>(new_end));
}

Error Elements::Reallocate(Heap& heap, ElementWidth width, uint32_t front, uint32_t capacity) {
  if (uint64_t{front} + capacity > Store::kMaxCapacity) return Error::kOutOfMemory;
  if (front + capacity == 0) {
    Adopt(heap, nullptr, width, 0);
    return Error::kNone;
  }
  if (front == 0 && TryReallocateSmall(heap, width, capacity)) return Error::kNone;
  return WithItemType(width, [&]<typename To>(To) {
    if (data_ != nullptr && width == this->width() && front == front_slack()) {
      if (Store* grown = heap.TryGrowStore(store(), sizeof(To), front + capacity)) {
        Adopt(heap, grown, width, front);
        return Error::kNone;
      }
    }
    Store* fresh = heap.NewStore<To>(front + capacity);
    if (fresh == nullptr) return Error::kOutOfMemory;
    WithItemType(this->width(), [&]<typename From>(From) {
      internal::Convert(data<From>(), initialised_, fresh->items<To>() + front);
    });
    fresh->tally() = holes();
    if (backing_ != nullptr) fresh->set_note(store().note());
    Adopt(heap, fresh, width, front);
    return Error::kNone;
  });
}

// Most arrays are small, and for those the calls that fill and copy cost more than the items do.
bool Elements::TryReallocateSmall(Heap& heap, ElementWidth width, uint32_t capacity) {
  if (capacity > kSmallCapacity || !IsPacked(kind()) ||
      (backing_ != nullptr && (width != this->width() || store().note() != 0))) {
    return false;
  }
  return WithItemType(width, [&]<typename T>(T) MORPHIC_INLINE_LAMBDA {
    Store* fresh = heap.TryNewStore<T>(capacity);
    if (fresh == nullptr) return false;
    T* const items = fresh->items<T>();
    const T* const old = data<T>();
    const uint32_t count = initialised_;
    for (uint32_t i = 0; i < (std::is_same_v<T, Value> ? capacity : count); ++i) {
      items[i] = i < count ? old[i] : HoleItem<T>();
      MORPHIC_FORGET_MEMORY();  // Too few to be worth a vector loop.
    }
    Adopt(heap, fresh, width, 0);
    return true;
  });
}

// What MakeRoom and TryAdd would do for a small array that is full.
bool Elements::TryGrowAndPush(Heap& heap, Value value) {
  const bool is_full = backing_ == nullptr || store().capacity() == length_;
  return is_full && length_ == initialised_ &&
         TryReallocateSmall(heap, std::max(width(), WidthFor(value)),
                            length_ + GrowthFor(length_)) &&
         TryAdd(heap, owner(), length_, value);
}

// The store is young, so what was put in it needed no barrier.
void Elements::Adopt(Heap& heap, Store* store, ElementWidth width, uint32_t front) {
  backing_ = store;
  data_ = nullptr;
  set_kind(DenseKind(width, store != nullptr && store->tally() != 0));
  if (store == nullptr) return;
  WithItemType(width, [&]<typename T>(T) { data_ = store->items<T>() + front; });
  heap.WriteBarrier(owner(), Value(store));
}

// Needs the capacity.
void Elements::ExtendWithHoles(uint32_t end) {
  if (end <= initialised_) return;
  WithItemType(width(), [&]<typename T>(T) {
    // The slack of a tagged store is holes already.
    if (!std::is_same_v<T, Value>)
      std::fill(data<T>() + initialised_, data<T>() + end, HoleItem<T>());
  });
  SetHoleCount(holes() + end - initialised_);
  initialised_ = end;
}

void Elements::Truncate(uint32_t end) {
  uint32_t holes_left = holes() - CountHoles(end, initialised_);
  if (holes_left == end) holes_left = end = 0;
  VacateItems(end, initialised_);
  initialised_ = end;
  SetHoleCount(holes_left);
}

// Positions count from the data, and are negative in the front slack.
void Elements::MoveItems(Heap& heap, int64_t to, int64_t from, uint32_t count) {
  if (count == 0 || to == from) return;
  WithItemType(width(), [&]<typename T>(T) {
    std::memmove(static_cast<void*>(data<T>() + to), data<T>() + from, size_t{count} * sizeof(T));
    if constexpr (std::is_same_v<T, Value>) heap.WriteBarrier(store(), data<T>() + to, count);
  });
}

void Elements::VacateItems(int64_t begin, int64_t end) {
  if (width() == ElementWidth::kTagged && begin < end) {
    std::fill(data<Value>() + begin, data<Value>() + end, Value::Hole());
  }
}

void Elements::TrimIfRoomy(Heap& heap) {
  constexpr uint32_t kHarmlessSlack = 64;
  if (data_ == nullptr || store().capacity() / 4 <= uint64_t{length_} + kHarmlessSlack) return;
  (void)Reallocate(heap, width(), 0,
                   initialised_ + GrowthFor(initialised_));  // It only saves memory.
}

bool Elements::TrimSlack(Heap& heap) {
  if (data_ == nullptr) return false;
  const size_t item_bytes = WithItemType(width(), []<typename T>(T) { return sizeof(T); });
  const size_t items = store().capacity();
  return Store::IsWorthTrimming((items - initialised_) * item_bytes, items * item_bytes) &&
         Reallocate(heap, width(), 0, initialised_) == Error::kNone;
}

}  // namespace morphic
