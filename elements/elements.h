// The indexed properties of one object, in the narrowest form that holds them.
//
//   store   [ slack |  7 | hole |  9 |    slack    ]
//                   ^ data           ^ initialised        ^ length may be anywhere from here on
//
// Slack at the front makes shift and unshift take constant time, amortised. What lies between the
// initialised length and the length is missing without being a hole, so an array that is made at
// length n and filled in order stays packed. Holes are counted, so filling the last one packs the
// array again.
//
// This is storage alone. Prototypes, accessors and integrity levels are in objects/, whose array
// functions are the ones to use on a language's arrays.
//
// A function that takes the heap may collect, unless it is named Try. One that fails changes
// nothing.

#ifndef MORPHIC_ELEMENTS_ELEMENTS_H_
#define MORPHIC_ELEMENTS_ELEMENTS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "absl/functional/function_ref.h"
#include "absl/types/span.h"
#include "morphic/elements/element.h"
#include "morphic/elements/elements_kind.h"
#include "morphic/elements/internal/item.h"
#include "morphic/heap/cell.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/store.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/value.h"

namespace morphic {
namespace internal {
struct Dictionary;
}

class Elements {
 public:
  static constexpr uint32_t kMaxLength = UINT32_MAX;
  // The kind is in the header of the cell, so Elements must be at this offset in it.
  static constexpr size_t kOffset = 16;

  explicit Elements(ElementWidth width = ElementWidth::kSmi) { set_kind(DenseKind(width, false)); }
  Elements(const Elements&) = delete;
  Elements& operator=(const Elements&) = delete;

  ElementsKind kind() const { return static_cast<ElementsKind>(owner().elements_byte()); }
  bool is_dictionary() const { return kind() == ElementsKind::kDictionary; }
  uint32_t length() const { return length_; }
  // 0 for a dictionary.
  uint32_t initialised_length() const { return initialised_; }
  // Of the elements that are there.
  uint32_t count() const;
  bool has_attributes() const { return is_dictionary() && DictionaryHasAttributes(); }

  // Hit paths. They take any cell, and decline unless it has dense elements and the work is simple.
  // A caller that has asked IsDense can pass the width on, which spares the test for it.

  static bool IsDense(const Cell& cell, ElementWidth width) {
    const auto packed = static_cast<uint8_t>(DenseKind(width, false));
    return static_cast<uint8_t>(cell.elements_byte() - packed) <= 1;
  }
  // Returns the hole if it declines, or if there is no element.
  template <ElementWidth... kWidth>
  MORPHIC_ALWAYS_INLINE static Value TryGet(const Cell& cell, uint32_t index);
  // Replaces an element that is there.
  template <ElementWidth... kWidth>
  MORPHIC_ALWAYS_INLINE static bool TryOverwrite(Heap& heap, Cell& cell, uint32_t index,
                                                 Value value);
  // Adds an element, next after the initialised ones or in a hole.
  template <ElementWidth... kWidth>
  MORPHIC_ALWAYS_INLINE static bool TryAdd(Heap& heap, Cell& cell, uint32_t index, Value value);
  // Gives the new, empty elements of a young cell these values, and room for at least `capacity`.
  MORPHIC_ALWAYS_INLINE static bool TryInitialise(Heap& heap, Cell& cell,
                                                  absl::Span<const Value> values, size_t capacity);
  // Remove the last or first element. They return the hole if they decline, as TryShift does if any
  // element is missing: what the others move over may then be inherited.
  MORPHIC_ALWAYS_INLINE static Value TryPop(Cell& cell);
  MORPHIC_ALWAYS_INLINE static Value TryShift(Cell& cell);

  // One element. An index is below kMaxLength, and the length grows to include it.

  Element Find(uint32_t index) const;
  Error Put(Heap& heap, uint32_t index, Element element);
  void Delete(Heap& heap, uint32_t index);

  // Many elements. Ranges lie within the length. Values that are passed must be rooted, must not
  // point into these elements, and may be holes.

  // Gives new, empty elements these values, with no slack.
  Error Initialise(Heap& heap, absl::Span<const Value> values);
  // Deletes what lies past it.
  void SetLength(Heap& heap, uint32_t length) {
    if (length >= length_) {
      length_ = length;
    } else {
      Shorten(heap, length);
    }
  }
  // Makes room for `capacity` elements of at least this width. It only saves later growth.
  Error Reserve(Heap& heap, uint32_t capacity, ElementWidth width);
  // Replaces `removed` elements at `start` with `items`, moving whichever side is shorter.
  Error Splice(Heap& heap, uint32_t start, uint32_t removed, absl::Span<const Value> items);
  Error Fill(Heap& heap, Value value, uint32_t begin, uint32_t end);
  // As memmove, holes included; `source` may be this. Neither may have attributes.
  Error Copy(Heap& heap, uint32_t to, const Elements& source, uint32_t from, uint32_t count);
  // Puts a value, which is not the hole, into the slack at the front. Declines if there is none.
  bool TryUnshift(Heap& heap, Value value);
  // Declines unless all of the length is stored densely.
  bool TryReverse(Heap& heap);

  // The first or last index in the range whose element is there and is `value`: by its bits, or
  // numerically. NaN matches NaN.
  std::optional<uint32_t> IndexOf(Value value, uint32_t begin, uint32_t end) const;
  std::optional<uint32_t> LastIndexOf(Value value, uint32_t begin, uint32_t end) const;

  // Visits the elements that are there: in order, unless this is a dictionary.
  void ForEach(absl::FunctionRef<void(uint32_t, Element)> visit) const;

  // Spans, for native code. They need the kind to be packed and of that type (int32_t, double or
  // Value), cover the initialised length, and are valid until the next allocation or call.

  template <typename T>
  absl::Span<const T> span() const {
    MORPHIC_ASSERT(kind() == DenseKind(kWidthOf<T>, false), "the kind is another");
    return {data<T>(), initialised_};
  }
  // `edit` may write any number: afterwards a NaN is made canonical, and INT32_MIN widens the
  // array. EditSmis does not call `edit` unless the limit leaves room for that.
  Error EditSmis(Heap& heap, absl::FunctionRef<void(absl::Span<int32_t>)> edit);
  void EditDoubles(absl::FunctionRef<void(absl::Span<double>)> edit);

  // For the cell's own functions of these names.
  void Trace(Tracer& tracer) const { tracer.Visit(backing_); }
  bool TrimSlack(Heap& heap);
  const char* Validate() const;

 private:
  class KindReport;

  template <typename T>
  static constexpr ElementWidth kWidthOf = std::is_same_v<T, int32_t>  ? ElementWidth::kSmi
                                           : std::is_same_v<T, double> ? ElementWidth::kDouble
                                                                       : ElementWidth::kTagged;

  // Calls `use` with the elements and their data, if the cell has dense ones.
  template <ElementWidth... kWidth, typename Result, typename Use>
  MORPHIC_ALWAYS_INLINE static Result IfDense(const Cell& cell, Result otherwise, Use use);

  Cell& owner() const {
    return *reinterpret_cast<Cell*>(reinterpret_cast<char*>(const_cast<Elements*>(this)) - kOffset);
  }
  void set_kind(ElementsKind kind) { owner().set_elements_byte(static_cast<uint8_t>(kind)); }
  ElementWidth width() const { return WidthOf(kind()); }

  template <typename T>
  T* data() const {
    return static_cast<T*>(data_);
  }
  Store& store() const { return *static_cast<Store*>(backing_); }
  internal::Dictionary& dictionary() const;
  bool DictionaryHasAttributes() const;
  uint32_t holes() const { return IsPacked(kind()) || is_dictionary() ? 0 : store().tally(); }

  template <typename T>
  MORPHIC_ALWAYS_INLINE void Write(Heap& heap, T* item, Value value) {
    if constexpr (std::is_same_v<T, Value>) {
      heap.Write(store(), item, value);
    } else {
      *item = internal::Item<T>::Unbox(value);
    }
  }
  // Slack must keep nothing alive.
  template <typename T>
  MORPHIC_ALWAYS_INLINE static void Vacate(T* item) {
    if constexpr (std::is_same_v<T, Value>) *item = Value::Hole();
  }

  void Shorten(Heap& heap, uint32_t length);

  // The dense store, in dense_store.cc.
  uint32_t front_slack() const;
  uint32_t capacity() const;  // From data on.
  uint32_t CountHoles(uint32_t begin, uint32_t end) const;
  void SetHoleCount(uint32_t holes);
  Error MakeRoom(Heap& heap, ElementWidth width, uint32_t front, uint32_t end);
  Error Reallocate(Heap& heap, ElementWidth width, uint32_t front, uint32_t capacity);
  bool TryReallocateSmall(Heap& heap, ElementWidth width, uint32_t capacity);
  bool TryGrowAndPush(Heap& heap, Value value);
  void Adopt(Heap& heap, Store* store, ElementWidth width, uint32_t front);
  void ExtendWithHoles(uint32_t end);
  void Truncate(uint32_t end);
  void MoveItems(Heap& heap, int64_t to, int64_t from, uint32_t count);
  void VacateItems(int64_t begin, int64_t end);
  void TrimIfRoomy(Heap& heap);

  // The dictionary, in sparse_store.cc.
  static bool IsTooSparse(uint64_t count, uint64_t end);
  void Adopt(Heap& heap, internal::Dictionary& dictionary);
  // Replaces the elements with those that `fill` puts, in a dictionary or densely as suits them.
  using Putter = absl::FunctionRef<void(uint32_t, Element)>;
  Error Rebuild(Heap& heap, absl::FunctionRef<void(Putter)> fill);
  // Replaces a range of a dictionary with `count` values from its start, which may be holes or
  // reach past it. Nothing moves.
  Error ReplaceRange(Heap& heap, uint32_t begin, uint32_t end, uint32_t count,
                     absl::FunctionRef<Value(uint32_t)> value_at);
  void EraseRange(uint32_t begin, uint32_t end);
  void MakeDenseIfFull(Heap& heap);

  // In bulk_operations.cc.
  Error SpliceDense(Heap& heap, uint32_t start, uint32_t removed, absl::Span<const Value> items);
  Error CopyDense(Heap& heap, uint32_t to, const Elements& source, uint32_t from, uint32_t count);
  template <bool kBackwards>
  std::optional<uint32_t> Search(Value value, uint32_t begin, uint32_t end) const;

  void* data_ = nullptr;
  uint32_t initialised_ = 0;
  uint32_t length_ = 0;
  Cell* backing_ = nullptr;  // A Store, whose tally counts the holes; a Dictionary; or nothing.
};

template <ElementWidth... kWidth, typename Result, typename Use>
MORPHIC_ALWAYS_INLINE Result Elements::IfDense(const Cell& cell, Result otherwise, Use use) {
  static_assert(offsetof(Elements, data_) == 0 && offsetof(Elements, initialised_) == 8);
  static_assert(offsetof(Elements, length_) == 12 && offsetof(Elements, backing_) == 16);
  MORPHIC_ASSERT((IsDense(cell, kWidth) && ...), "the width is another");
  uint8_t kind = cell.elements_byte();
  if constexpr (sizeof...(kWidth) != 0) kind = static_cast<uint8_t>(DenseKind(kWidth..., false));
  auto* elements =
      reinterpret_cast<Elements*>(reinterpret_cast<char*>(const_cast<Cell*>(&cell)) + kOffset);
  if (kind <= static_cast<uint8_t>(ElementsKind::kHoleySmi)) {
    return use(*elements, elements->data<int32_t>());
  }
  if (kind <= static_cast<uint8_t>(ElementsKind::kHoleyDouble)) {
    return use(*elements, elements->data<double>());
  }
  if (MORPHIC_LIKELY(kind <= static_cast<uint8_t>(ElementsKind::kHoleyTagged))) {
    return use(*elements, elements->data<Value>());
  }
  return otherwise;
}

template <ElementWidth... kWidth>
MORPHIC_ALWAYS_INLINE Value Elements::TryGet(const Cell& cell, uint32_t index) {
  return IfDense<kWidth...>(
      cell, Value::Hole(), [index]<typename T>(Elements& self, T* data) MORPHIC_INLINE_LAMBDA {
        return MORPHIC_LIKELY(index < self.initialised_) ? internal::Item<T>::Box(data[index])
                                                         : Value::Hole();
      });
}

template <ElementWidth... kWidth>
MORPHIC_ALWAYS_INLINE bool Elements::TryOverwrite(Heap& heap, Cell& cell, uint32_t index,
                                                  Value value) {
  MORPHIC_ASSERT(!value.is_hole(), "the hole is not a value");
  return IfDense<kWidth...>(
      cell, false, [&]<typename T>(Elements& self, T* data) MORPHIC_INLINE_LAMBDA {
        using Item = internal::Item<T>;
        // A packed store is not read first, since the line may not be in the cache.
        if (MORPHIC_UNLIKELY(index >= self.initialised_ || !Item::FitsAsIs(value)) ||
            (MORPHIC_UNLIKELY(self.kind() != DenseKind(kWidthOf<T>, false)) &&
             Item::IsHole(data[index]))) {
          return false;
        }
        self.Write(heap, data + index, value);
        return true;
      });
}

template <ElementWidth... kWidth>
MORPHIC_ALWAYS_INLINE bool Elements::TryAdd(Heap& heap, Cell& cell, uint32_t index, Value value) {
  MORPHIC_ASSERT(!value.is_hole(), "the hole is not a value");
  return IfDense<kWidth...>(
      cell, false, [&]<typename T>(Elements& self, T* data) MORPHIC_INLINE_LAMBDA {
        using Item = internal::Item<T>;
        if (MORPHIC_UNLIKELY(data == nullptr || !Item::FitsAsIs(value))) return false;
        Store& store = self.store();
        if (index == self.initialised_) {
          if (MORPHIC_UNLIKELY(data + index == store.items<T>() + store.capacity())) return false;
          self.initialised_ = index + 1;
          if (index >= self.length_) self.length_ = index + 1;
        } else {
          // Filling the last hole changes the kind, which an observer must hear of.
          if (index > self.initialised_ || !Item::IsHole(data[index]) || store.tally() == 1)
            return false;
          --store.tally();
        }
        self.Write(heap, data + index, value);
        return true;
      });
}

MORPHIC_ALWAYS_INLINE bool Elements::TryInitialise(Heap& heap, Cell& cell,
                                                   absl::Span<const Value> values,
                                                   size_t capacity) {
  capacity = std::max(capacity, values.size());
  if (capacity == 0) return true;
  return IfDense(cell, false, [&]<typename T>(Elements& self, T* /*none*/) MORPHIC_INLINE_LAMBDA {
    Store* store = heap.TryNewStore<T>(capacity);
    if (MORPHIC_UNLIKELY(store == nullptr)) return false;
    T* const data = store->items<T>();
    size_t count = 0;
    for (; count < values.size(); ++count) {
      const Value value = values[count];
      if (MORPHIC_UNLIKELY(value.is_hole() || !internal::Item<T>::FitsAsIs(value))) break;
      data[count] = internal::Item<T>::Unbox(value);
    }
    for (size_t i = count; i < capacity && std::is_same_v<T, Value>; ++i) {
      Vacate(data + i);
      MORPHIC_FORGET_MEMORY();  // Too few to be worth a vector loop.
    }
    if (MORPHIC_UNLIKELY(count != values.size())) return false;
    self.data_ = data;
    self.initialised_ = self.length_ = static_cast<uint32_t>(count);
    self.backing_ = store;
    return true;
  });
}

MORPHIC_ALWAYS_INLINE Value Elements::TryPop(Cell& cell) {
  return IfDense(cell, Value::Hole(),
                 []<typename T>(Elements& self, T* data) MORPHIC_INLINE_LAMBDA {
                   const uint32_t last = self.length_ - 1;
                   if (MORPHIC_UNLIKELY(last >= self.initialised_)) return Value::Hole();
                   const Value value = internal::Item<T>::Box(data[last]);
                   if (MORPHIC_UNLIKELY(value.is_hole())) return value;
                   Vacate(data + last);
                   self.initialised_ = self.length_ = last;
                   return value;
                 });
}

MORPHIC_ALWAYS_INLINE Value Elements::TryShift(Cell& cell) {
  return IfDense(cell, Value::Hole(),
                 []<typename T>(Elements& self, T* data) MORPHIC_INLINE_LAMBDA {
                   const uint32_t last = self.length_ - 1;
                   if (MORPHIC_UNLIKELY(last >= self.initialised_ ||
                                        self.kind() != DenseKind(kWidthOf<T>, false))) {
                     return Value::Hole();
                   }
                   const Value value = internal::Item<T>::Box(*data);
                   MORPHIC_ASSUME(!value.is_hole());
                   Vacate(data);
                   self.data_ = data + 1;
                   self.initialised_ = self.length_ = last;
                   return value;
                 });
}

}  // namespace morphic

#endif  // MORPHIC_ELEMENTS_ELEMENTS_H_
