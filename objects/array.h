#ifndef MORPHIC_OBJECTS_ARRAY_H_
#define MORPHIC_OBJECTS_ARRAY_H_

#include <cstdint>

#include "morphic/elements/elements.h"
#include "morphic/heap/tracer.h"
#include "morphic/objects/object.h"

namespace morphic {

// An object with elements of its own and a `length` that follows them. Its kind is in its header,
// not its map, so arrays of mixed kinds do not make named sites polymorphic.
class Array final : public Object {
 public:
  static constexpr CellType kType = CellType::kArray;
  static constexpr const char* kName = "Array";

  // Use NewArray.
  explicit Array(MapId map, ElementWidth width = ElementWidth::kSmi)
      : Object(kType, map), elements_(width) {}

  uint32_t length() const { return elements_.length(); }
  ElementsKind kind() const { return elements_.kind(); }

  // To change an array, use index_access.h and array_operations.h, which keep the language's rules.
  // Native code may edit the spans of one that is not frozen.
  const Elements& elements() const { return elements_; }
  Elements& elements() { return elements_; }

  // For filling a new array: it asks no prototype and no integrity level, and fires no guard.
  MORPHIC_ALWAYS_INLINE Error Append(Heap& heap, Value value) {
    if (MORPHIC_LIKELY(Elements::TryAdd(heap, *this, length(), value))) return Error::kNone;
    return elements_.Put(heap, length(), {value});
  }

  void Trace(Tracer& tracer) const { elements_.Trace(tracer); }
  bool TrimSlack(Heap& heap) {
    const bool has_trimmed_slots = Object::TrimSlack(heap);
    return elements_.TrimSlack(heap) || has_trimmed_slots;
  }
  const char* Validate() const { return elements_.Validate(); }

 private:
  Elements elements_;
};

static_assert(sizeof(Object) == Elements::kOffset && sizeof(Array) == 40);

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_ARRAY_H_
