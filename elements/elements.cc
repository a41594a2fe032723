// Operations on one element, the length and spans.

#include "morphic/elements/elements.h"

#include <algorithm>
#include <cstdint>
#include <limits>

#include "morphic/elements/internal/dictionary.h"
#include "morphic/elements/internal/kind_report.h"

namespace morphic {

using internal::Item;
using internal::WithItemType;

uint32_t Elements::count() const {
  return is_dictionary() ? static_cast<uint32_t>(dictionary().table.size())
                         : initialised_ - holes();
}

Element Elements::Find(uint32_t index) const {
  if (!is_dictionary()) return {TryGet(owner(), index)};
  const auto found = dictionary().table.find(index);
  return found != dictionary().table.end() ? found->second : Element();
}

Error Elements::Put(Heap& heap, uint32_t index, Element element) {
  MORPHIC_ASSERT(!element.value.is_hole(), "the hole is not a value");
  if (index == kMaxLength) return Error::kInvalidLength;
  const KindReport report(heap, *this);
  if (index == length_ && element.attributes == Attributes::kNone && !is_dictionary() &&
      TryGrowAndPush(heap, element.value)) {
    return Error::kNone;
  }
  Error error = Error::kNone;

  if (is_dictionary()) {
    error = heap.Retrying([&] {
      return dictionary().Put(heap, index, element) ? Error::kNone : Error::kOutOfMemory;
    });
    if (error == Error::kNone) MakeDenseIfFull(heap);
  } else if (element.attributes != Attributes::kNone ||
             (index >= capacity() && IsTooSparse(uint64_t{count()} + 1, index + 1))) {
    error = Rebuild(heap, [&](Putter put) {
      ForEach(put);
      put(index, element);
    });
  } else {
    error = MakeRoom(heap, WidthFor(element.value), 0, index + 1);
    if (error != Error::kNone || TryAdd(heap, owner(), index, element.value)) return error;
    ExtendWithHoles(index + 1);
    const uint32_t holes_left = holes() - CountHoles(index, index + 1);
    WithItemType(width(), [&]<typename T>(T) { Write(heap, data<T>() + index, element.value); });
    SetHoleCount(holes_left);
  }
  if (error == Error::kNone) length_ = std::max(length_, index + 1);
  return error;
}

void Elements::Delete(Heap& heap, uint32_t index) {
  if (Find(index).value.is_hole()) return;
  const KindReport report(heap, *this);
  if (is_dictionary()) {
    EraseRange(index, index + 1);
    MakeDenseIfFull(heap);
  } else if (index + 1 == initialised_) {
    Truncate(index);
  } else {
    WithItemType(width(), [&]<typename T>(T) { data<T>()[index] = internal::HoleItem<T>(); });
    SetHoleCount(holes() + 1);
    // Tried once at each halving, since it only saves memory and may be refused.
    if (std::has_single_bit(count()) && IsTooSparse(2 * uint64_t{count()}, initialised_)) {
      (void)Rebuild(heap, [&](Putter put) { ForEach(put); });
    }
  }
}

void Elements::Shorten(Heap& heap, uint32_t length) {
  const uint32_t old_length = std::exchange(length_, length);
  const KindReport report(heap, *this);
  if (length == 0) {
    initialised_ = 0;
    Adopt(heap, nullptr, ElementWidth::kSmi, 0);
  } else if (is_dictionary()) {
    EraseRange(length, old_length);
    MakeDenseIfFull(heap);
  } else {
    Truncate(std::min(length, initialised_));
    TrimIfRoomy(heap);
  }
}

Error Elements::Reserve(Heap& heap, uint32_t capacity, ElementWidth width) {
  if (is_dictionary()) return Error::kNone;
  const uint32_t room = data_ != nullptr ? this->capacity() : 0;
  if (capacity <= room && width <= this->width()) return Error::kNone;
  const KindReport report(heap, *this);
  return Reallocate(heap, std::max(width, this->width()), 0, std::max(capacity, room));
}

void Elements::ForEach(absl::FunctionRef<void(uint32_t, Element)> visit) const {
  if (is_dictionary()) {
    for (const auto& [index, element] : dictionary().table) visit(index, element);
  }
  for (uint32_t index = 0; index < initialised_; ++index) {
    if (const Value value = TryGet(owner(), index); !value.is_hole()) visit(index, {value});
  }
}

Error Elements::EditSmis(Heap& heap, absl::FunctionRef<void(absl::Span<int32_t>)> edit) {
  // What the edit writes cannot be taken back, so the room to widen is found first.
  const Error room = heap.EnsureRoom(sizeof(Store) + size_t{initialised_} * sizeof(double));
  if (room != Error::kNone) return room;
  edit(absl::MakeSpan(data<int32_t>(), span<int32_t>().size()));
  const auto lowest =
      static_cast<uint32_t>(std::ranges::count(span<int32_t>(), Item<int32_t>::kHole));
  if (lowest == 0) return Error::kNone;

  const KindReport report(heap, *this);
  SetHoleCount(lowest);
  const Error error = Reallocate(heap, ElementWidth::kDouble, 0, initialised_);
  if (error != Error::kNone) return error;
  std::replace_if(data<double>(), data<double>() + initialised_, Item<double>::IsHole,
                  double{Item<int32_t>::kHole});
  SetHoleCount(0);
  return Error::kNone;
}

void Elements::EditDoubles(absl::FunctionRef<void(absl::Span<double>)> edit) {
  const absl::Span<double> items(data<double>(), span<double>().size());
  edit(items);
  for (double& item : items) item = Value::Double(item).as_double();
}

const char* Elements::Validate() const {
  if (is_dictionary()) {
    uint32_t special_count = 0;
    for (const auto& [index, element] : dictionary().table) {
      if (index >= length_ || index >= dictionary().end) return "has an element past its end";
      special_count += internal::Dictionary::IsSpecial(element);
    }
    const bool is_right = initialised_ == 0 && special_count == dictionary().special_count;
    return is_right ? nullptr : "has a dictionary with wrong counts";
  }
  if (initialised_ > length_ || initialised_ > capacity()) return "is initialised past its end";
  if (backing_ == nullptr) return nullptr;
  if ((width() == ElementWidth::kTagged) != (store().type() == CellType::kValueStore)) {
    return "has a store of another width than its kind";
  }
  uint32_t counted = 0;
  for (uint32_t i = 0; i < initialised_; ++i) counted += TryGet(owner(), i).is_hole() ? 1 : 0;
  if (counted != store().tally() || (counted == 0) != IsPacked(kind()))
    return "miscounts its holes";
  if (width() == ElementWidth::kTagged &&
      std::count(store().items(), store().items() + store().capacity(), Value::Hole()) !=
          store().capacity() - count()) {
    return "keeps a value in its slack";
  }
  return nullptr;
}

}  // namespace morphic
