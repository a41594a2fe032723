// Splice, fill, copy and search. Each works in place when the result will be dense, or when nothing
// in a dictionary moves. Otherwise it rebuilds the elements, in time linear in their number and not
// in the length.

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "morphic/elements/elements.h"
#include "morphic/elements/internal/convert.h"
#include "morphic/elements/internal/dictionary.h"
#include "morphic/elements/internal/kind_report.h"
#include "morphic/runtime/scan.h"

namespace morphic {

using internal::Item;
using internal::WithItemType;

namespace {

bool InRange(uint32_t index, uint32_t begin, uint32_t count) { return index - begin < count; }

// What a store must be to hold some values.
struct Needs {
  explicit Needs(absl::Span<const Value> values) {
    for (Value value : values) {
      width = std::max(width, WidthFor(value));
      holes += value.is_hole() ? 1 : 0;
    }
  }

  ElementWidth width = ElementWidth::kSmi;
  uint32_t holes = 0;
};

// Null at the memory limit.
template <typename T>
Store* StoreOf(Heap& heap, const T* items, uint32_t count) {
  if constexpr (std::is_same_v<T, Value>) return heap.NewStoreOf({items, count});
  Store* store = heap.NewStore<T>(count);
  if (store != nullptr) std::copy_n(items, count, store->items<T>());
  return store;
}

// The values that are equal to one: a number may be held as an SMI, as a double, or as minus zero.
struct EqualValues {
  explicit EqualValues(Value value) : first(value), second(value), third(value) {
    if (!value.is_number()) return;
    const double number = value.as_number();
    first = Value::Number(number == 0 ? 0.0 : number);
    second = Value::Double(number);
    third = Value::Double(number == 0 ? -number : number);
  }
  bool operator()(Value item) const {
    return (item == first) + (item == second) + (item == third) != 0;
  }

  Value first;
  Value second;
  Value third;
};

}  // namespace

Error Elements::Initialise(Heap& heap, absl::Span<const Value> values) {
  MORPHIC_ASSERT(length_ == 0 && !is_dictionary(), "the elements are not new");
  if (values.size() > kMaxLength) return Error::kInvalidLength;
  if (!values.empty() && backing_ == nullptr && !owner().is_watched()) {
    // The two ends mostly tell the width of all.
    const ElementsKind before = kind();
    set_kind(
        DenseKind(std::max({width(), WidthFor(values.front()), WidthFor(values.back())}), false));
    if (TryInitialise(heap, owner(), values, 0)) return Error::kNone;
    set_kind(before);
  }
  const Needs needs(values);
  const ElementWidth wide = std::max(width(), needs.width);
  return WithItemType(wide, [&]<typename T>(T) {
    Store* store = heap.NewStore<T>(static_cast<uint32_t>(values.size()));
    if (store == nullptr) return Error::kOutOfMemory;
    internal::Convert(values.data(), values.size(), store->items<T>());
    store->tally() = needs.holes;
    initialised_ = length_ = store->capacity();
    Adopt(heap, store, wide, 0);
    return Error::kNone;
  });
}

bool Elements::TryUnshift(Heap& heap, Value value) {
  return IfDense(owner(), false, [&]<typename T>(Elements& /*self*/, T* first) {
    if (first == nullptr || first == store().items<T>() || !Item<T>::FitsAsIs(value) ||
        length_ == kMaxLength) {
      return false;
    }
    data_ = first - 1;
    ++initialised_;
    ++length_;
    Write(heap, first - 1, value);
    return true;
  });
}

Error Elements::Splice(Heap& heap, uint32_t start, uint32_t removed,
                       absl::Span<const Value> items) {
  MORPHIC_ASSERT(start <= length_ && removed <= length_ - start, "the range is past the length");
  if (items.size() > kMaxLength - (length_ - removed)) return Error::kInvalidLength;
  const KindReport report(heap, *this);
  const auto added = static_cast<uint32_t>(items.size());
  const uint32_t new_length = length_ - removed + added;

  Error error = Error::kNone;
  if (!is_dictionary() && (added == 0 || start <= std::max(initialised_, capacity()) ||
                           !IsTooSparse(uint64_t{count()} + added, start + added))) {
    error = SpliceDense(heap, start, removed, items);
  } else if (is_dictionary() && (added == removed || start + removed >= dictionary().end)) {
    error = ReplaceRange(heap, start, start + removed, added, [&](uint32_t i) { return items[i]; });
  } else {
    error = Rebuild(heap, [&](Putter put) {
      ForEach([&](uint32_t index, Element element) {
        if (index < start) put(index, element);
        if (index >= start + removed) put(index - removed + added, element);
      });
      for (uint32_t i = 0; i < added; ++i) put(start + i, {items[i]});
    });
  }
  if (error != Error::kNone) return error;
  length_ = new_length;
  if (removed > added && !is_dictionary()) TrimIfRoomy(heap);
  return Error::kNone;
}

Error Elements::SpliceDense(Heap& heap, uint32_t start, uint32_t removed,
                            absl::Span<const Value> items) {
  const auto added = static_cast<uint32_t>(items.size());
  if (added == 0 && start >= initialised_) return Error::kNone;
  // From here on, only what is stored counts.
  removed = start < initialised_ ? std::min(removed, initialised_ - start) : 0;
  const uint32_t tail = start < initialised_ ? initialised_ - start - removed : 0;
  const int64_t growth = int64_t{added} - removed;
  const bool moves_head = start < tail;

  const Needs needs(items);
  const uint32_t new_end = start + added + tail;
  const Error error =
      moves_head ? MakeRoom(heap, needs.width, static_cast<uint32_t>(std::max<int64_t>(growth, 0)),
                            initialised_)
                 : MakeRoom(heap, needs.width, 0, std::max(new_end, initialised_));
  if (error != Error::kNone) return error;

  ExtendWithHoles(start);
  const uint32_t new_holes = needs.holes + holes() - CountHoles(start, start + removed);
  if (moves_head) {
    MoveItems(heap, -growth, 0, start);
    VacateItems(0, -growth);
  } else {
    MoveItems(heap, start + added, start + removed, tail);
    VacateItems(new_end, initialised_);
  }
  WithItemType(width(), [&]<typename T>(T) {
    if (moves_head) data_ = data<T>() - growth;
    for (uint32_t i = 0; i < added; ++i) Write(heap, data<T>() + start + i, items[i]);
  });
  initialised_ = new_end;
  SetHoleCount(new_holes);
  return Error::kNone;
}

Error Elements::Fill(Heap& heap, Value value, uint32_t begin, uint32_t end) {
  MORPHIC_ASSERT(begin <= end && end <= length_ && !value.is_hole(), "bad range or value");
  if (begin == end) return Error::kNone;
  if (end - begin > Store::kMaxCapacity) return Error::kOutOfMemory;
  const KindReport report(heap, *this);

  // If nothing will be left of the old elements, they need not be kept wide, or kept at all.
  const bool replaces_all =
      begin == 0 && end >= (is_dictionary() ? dictionary().end : initialised_);
  const ElementWidth wanted = WidthFor(value);
  if (replaces_all && (is_dictionary() || wanted != width() || end > capacity())) {
    Store* fresh = WithItemType(wanted, [&]<typename T>(T) { return heap.NewStore<T>(end); });
    if (fresh == nullptr) return Error::kOutOfMemory;
    Adopt(heap, fresh, wanted, 0);
  } else if (is_dictionary()) {
    return ReplaceRange(heap, begin, end, end - begin, [=](uint32_t /*i*/) { return value; });
  } else if (IsTooSparse(uint64_t{count()} + (end - begin), end)) {
    // Refuses at once what would fail only after filling the memory.
    const Error error = heap.Retrying([&] {
      const bool fits = heap.account().HasRoom(size_t{end - begin} * sizeof(Element));
      return fits ? Error::kNone : Error::kOutOfMemory;
    });
    if (error != Error::kNone) return error;
    return Rebuild(heap, [&](Putter put) {
      ForEach(put);
      for (uint32_t index = begin; index < end; ++index) put(index, {value});
    });
  } else {
    if (const Error error = MakeRoom(heap, wanted, 0, end); error != Error::kNone) return error;
    ExtendWithHoles(begin);
    SetHoleCount(holes() - CountHoles(begin, end));
  }
  initialised_ = std::max(initialised_, end);
  WithItemType(width(), [&]<typename T>(T) {
    std::fill(data<T>() + begin, data<T>() + end, Item<T>::Unbox(value));
    // One card keeps the value alive only while it is there, so all are marked.
    if constexpr (std::is_same_v<T, Value>) {
      if (value.is_cell()) heap.WriteBarrier(store(), data<T>() + begin, end - begin);
    }
  });
  return Error::kNone;
}

Error Elements::Copy(Heap& heap, uint32_t to, const Elements& source, uint32_t from,
                     uint32_t count) {
  MORPHIC_ASSERT(uint64_t{to} + count <= length_ && uint64_t{from} + count <= source.length_,
                 "a range is past the length");
  MORPHIC_ASSERT(!has_attributes() && !source.has_attributes(), "attributes cannot be copied");
  if (count == 0) return Error::kNone;
  const KindReport report(heap, *this);
  if (backing_ == nullptr && to == 0 && IsPacked(source.kind()) && width() <= source.width() &&
      from + count <= source.initialised_) {
    Store* fresh = WithItemType(source.width(), [&]<typename T>(T) {
      return StoreOf(heap, source.data<T>() + from, count);
    });
    if (fresh == nullptr) return Error::kOutOfMemory;
    initialised_ = count;
    Adopt(heap, fresh, source.width(), 0);
    return Error::kNone;
  }
  const uint32_t stored =
      from < source.initialised_ ? std::min(count, source.initialised_ - from) : 0;
  if (!is_dictionary() && !source.is_dictionary() &&
      (stored == 0 || to <= capacity() ||
       !IsTooSparse(uint64_t{this->count()} + stored, to + stored))) {
    return CopyDense(heap, to, source, from, count);
  }
  return Rebuild(heap, [&](Putter put) {
    ForEach([&](uint32_t index, Element element) {
      if (!InRange(index, to, count)) put(index, element);
    });
    source.ForEach([&](uint32_t index, Element element) {
      if (InRange(index, from, count)) put(index - from + to, element);
    });
  });
}

Error Elements::CopyDense(Heap& heap, uint32_t to, const Elements& source, uint32_t from,
                          uint32_t count) {
  const uint32_t stored =
      from < source.initialised_ ? std::min(count, source.initialised_ - from) : 0;
  if (stored != 0) {
    const Error error = MakeRoom(heap, source.width(), 0, to + stored);
    if (error != Error::kNone) return error;
    const uint32_t copied_holes = source.CountHoles(from, from + stored);
    ExtendWithHoles(to);
    const uint32_t new_holes = holes() - CountHoles(to, to + stored) + copied_holes;
    WithItemType(width(), [&]<typename To>(To) {
      WithItemType(source.width(), [&]<typename From>(From) {
        internal::Convert(source.data<From>() + from, stored, data<To>() + to);
      });
      if constexpr (std::is_same_v<To, Value>) heap.WriteBarrier(store(), data<To>() + to, stored);
    });
    initialised_ = std::max(initialised_, to + stored);
    SetHoleCount(new_holes);
  }

  // The rest of the source's range is missing, so the rest of this one's is deleted.
  const uint32_t begin = to + stored;
  const uint32_t end = to + count;
  if (begin == end || begin >= initialised_) return Error::kNone;
  if (end >= initialised_) {
    Truncate(begin);
  } else {
    const uint32_t new_holes = holes() - CountHoles(begin, end) + (end - begin);
    WithItemType(width(), [&]<typename T>(T) {
      std::fill(data<T>() + begin, data<T>() + end, internal::HoleItem<T>());
    });
    SetHoleCount(new_holes);
  }
  return Error::kNone;
}

bool Elements::TryReverse(Heap& heap) {
  if (initialised_ != length_) return false;
  if (length_ == 0) return true;
  WithItemType(width(), [&]<typename T>(T) {
    std::reverse(data<T>(), data<T>() + length_);
    if constexpr (std::is_same_v<T, Value>) heap.WriteBarrier(store(), data<T>(), length_);
  });
  return true;
}

template <bool kBackwards>
std::optional<uint32_t> Elements::Search(Value value, uint32_t begin, uint32_t end) const {
  MORPHIC_ASSERT(!value.is_hole(), "the hole is not a value");
  const EqualValues is_equal(value);
  if (is_dictionary()) {
    std::optional<uint32_t> best;
    ForEach([&](uint32_t index, Element element) {
      if (index < begin || index >= end || !is_equal(element.value)) return;
      if (!best || (index > *best) == kBackwards) best = index;
    });
    return best;
  }

  end = std::min(end, initialised_);
  const Value canonical = is_equal.first;
  if (begin >= end || WidthFor(canonical) > width()) return std::nullopt;
  if (width() == ElementWidth::kSmi) {
    const int32_t wanted = canonical.as_smi();
    return Scan<kBackwards>(data<int32_t>(), begin, end,
                            [=](int32_t item) { return item == wanted; });
  }
  if (width() == ElementWidth::kTagged) {
    if (value.is_number()) return Scan<kBackwards>(data<Value>(), begin, end, is_equal);
    return Scan<kBackwards>(data<Value>(), begin, end, [=](Value item) { return item == value; });
  }
  const double wanted = value.as_number();
  if (std::isnan(wanted)) {
    return Scan<kBackwards>(data<double>(), begin, end,
                            [=](double item) { return Item<double>::Box(item) == canonical; });
  }
  return Scan<kBackwards>(data<double>(), begin, end, [=](double item) { return item == wanted; });
}

std::optional<uint32_t> Elements::IndexOf(Value value, uint32_t begin, uint32_t end) const {
  return Search<false>(value, begin, end);
}

std::optional<uint32_t> Elements::LastIndexOf(Value value, uint32_t begin, uint32_t end) const {
  return Search<true>(value, begin, end);
}

}  // namespace morphic
