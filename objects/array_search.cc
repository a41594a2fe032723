#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "morphic/objects/array_operations.h"
#include "morphic/objects/operators.h"
#include "morphic/objects/string.h"

namespace morphic {
namespace {

using Index = std::optional<uint32_t>;

enum class Search : uint8_t { kFirst, kLast, kIncludes };

// Strings are equal by their units, which Elements knows nothing of.
Result<Index> FindSparseString(Heap& heap, const Elements& elements, Value string, uint32_t begin,
                               uint32_t end, bool last) {
  Index best;
  Error error = Error::kNone;
  elements.ForEach([&](uint32_t index, Element element) {
    if (index < begin || index >= end || (best && (index > *best) != last)) return;
    const Result<bool> equal = StrictEquals(heap, element.value, string);
    if (!equal.ok()) error = equal.error();
    if (equal.ok() && *equal) best = index;
  });
  if (error != Error::kNone) return error;
  return best;
}

Result<Index> FindDenseString(Heap& heap, const Array& array, String& string, uint32_t begin,
                              uint32_t end, bool last) {
  if (WidthOf(array.kind()) != ElementWidth::kTagged) return Index();
  end = std::min(end, array.elements().initialised_length());
  for (uint32_t left = end > begin ? end - begin : 0; left != 0; --left) {
    const uint32_t index = last ? begin + left - 1 : end - left;
    auto* other = As<String>(Elements::TryGet(array, index));
    if (other == nullptr || other->length() != string.length()) continue;
    // Most that differ are told apart without a call.
    if (const uint32_t unit = string.length() - 1; string.length() != 0 && string.is_flat() &&
                                                   other->is_flat() &&
                                                   other->At(unit) != string.At(unit)) {
      continue;
    }
    const Result<bool> equal = StringsEqual(heap, *other, string);
    if (!equal.ok()) return equal.error();
    if (*equal) return Index(index);
  }
  return Index();
}

Result<Index> Find(Vm& vm, Array& array, Value value, uint32_t begin, uint32_t end, Search search) {
  const bool last = search == Search::kLast;
  const Elements& elements = array.elements();
  const bool finds_holes = search == Search::kIncludes && value.is_undefined() &&
                           (!IsPacked(elements.kind()) || end > elements.initialised_length());
  if (ReadsPlainly(vm, array) && !finds_holes) {
    if (search != Search::kIncludes && value.is_double() && std::isnan(value.as_double()))
      return Index();
    auto* string = As<String>(value);
    if (string == nullptr) {
      return last ? elements.LastIndexOf(value, begin, end) : elements.IndexOf(value, begin, end);
    }
    return elements.is_dictionary() ? FindSparseString(vm.heap(), elements, value, begin, end, last)
                                    : FindDenseString(vm.heap(), array, *string, begin, end, last);
  }

  for (uint32_t left = end > begin ? end - begin : 0; left != 0; --left) {
    const uint32_t index = last ? begin + left - 1 : end - left;
    const Result<Value> element = GetIfPresent(vm, array, index);
    if (!element.ok()) return element.error();
    if (element->is_hole()) {
      if (finds_holes) return Index(index);
      continue;
    }
    const Result<bool> equal = search == Search::kIncludes
                                   ? SameValueZero(vm.heap(), *element, value)
                                   : StrictEquals(vm.heap(), *element, value);
    if (!equal.ok()) return equal.error();
    if (*equal) return Index(index);
  }
  return Index();
}

// The first index from `begin` on that has an element, or kMaxLength.
uint32_t NextStored(const Elements& elements, uint32_t begin) {
  uint32_t next = Elements::kMaxLength;
  elements.ForEach([&](uint32_t index, Element /*element*/) {
    if (index >= begin) next = std::min(next, index);
  });
  return next;
}

}  // namespace

Result<Index> IndexOf(Vm& vm, Array& array, Value value, uint32_t begin, uint32_t end) {
  return Find(vm, array, value, begin, end, Search::kFirst);
}

Result<Index> LastIndexOf(Vm& vm, Array& array, Value value, uint32_t begin, uint32_t end) {
  return Find(vm, array, value, begin, end, Search::kLast);
}

Result<bool> Includes(Vm& vm, Array& array, Value value, uint32_t begin, uint32_t end) {
  const Result<Index> index = Find(vm, array, value, begin, end, Search::kIncludes);
  if (!index.ok()) return index.error();
  return index->has_value();
}

Error ForEach(Vm& vm, Array& array, absl::FunctionRef<Error(uint32_t, Value)> visit) {
  const Elements& elements = array.elements();
  const uint32_t length = array.length();
  uint32_t gap = 0;
  for (uint32_t index = 0; index < length; ++index) {
    const Result<Value> value = GetIfPresent(vm, array, index);
    if (!value.ok()) return value.error();
    if (!value->is_hole()) {
      if (const Error error = visit(index, *value); error != Error::kNone) return error;
      gap = 0;
    } else if (++gap > std::max(elements.count(), elements.initialised_length()) &&
               internal::HasCleanChain(vm, array, vm.index_site())) {
      // The gap so far has paid for a look at every element, to find its end.
      index = NextStored(elements, index) - 1;
    }
  }
  return Error::kNone;
}

}  // namespace morphic
