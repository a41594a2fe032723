// Immutable strings of UTF-16 code units. One that fits Latin-1 always takes a byte a unit.
//
//   flat        | header | length, hash | the units ... |
//   rope        | header | length, hash | left | right |
//   flattened   | header | length, hash | buffer | - |       a rope whose units were needed
//
// A concatenation makes a rope, in constant time. Flattening appends to the buffer of the rope's
// first piece where it can, so a string that is built by appending takes linear time even if it
// is read between pieces.

#ifndef MORPHIC_OBJECTS_STRING_H_
#define MORPHIC_OBJECTS_STRING_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "morphic/heap/cell.h"
#include "morphic/heap/heap.h"
#include "morphic/heap/store.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/error.h"

namespace morphic {

// A function that takes the heap may collect.
class String final : public Cell {
 public:
  static constexpr CellType kType = CellType::kString;
  static constexpr const char* kName = "String";
  static constexpr uint32_t kMaxLength = (uint32_t{1} << 30) - 1;

  static Result<String*> FromUtf8(Heap& heap, std::string_view text);
  static Result<String*> FromLatin1(Heap& heap, std::string_view units);
  static Result<String*> FromUtf16(Heap& heap, std::u16string_view units);
  // `write` gets a char* to the units, and sets them all. It must not allocate cells.
  template <typename Write>
  static Result<String*> WriteLatin1(Heap& heap, size_t length, Write write) {
    const Result<String*> string = NewFlat(heap, length, false);
    if (string.ok()) write(static_cast<char*>((*string)->payload()));
    return string;
  }
  static Result<String*> Concat(Heap& heap, String& left, String& right);

  uint32_t length() const { return length_; }
  bool is_wide() const { return HasFlag(kWide); }
  bool is_interned() const { return HasFlag(kInterned); }
  bool is_flat() const { return !HasFlag(kIndirect) || pieces().right == nullptr; }

  // A lone surrogate becomes U+FFFD.
  std::string ToUtf8() const;

  Error Flatten(Heap& heap) { return is_flat() ? Error::kNone : FlattenRope(heap); }
  Result<String*> Substring(Heap& heap, uint32_t begin, uint32_t end);

  // These need flat strings. A view is valid while the string lives.

  std::string_view latin1() const {
    MORPHIC_ASSERT(!is_wide(), "the string is wide");
    return bytes();
  }
  std::u16string_view utf16() const {
    MORPHIC_ASSERT(is_wide(), "the string is Latin-1");
    return {static_cast<const char16_t*>(units()), length_};
  }
  char16_t At(uint32_t index) const {
    return is_wide() ? utf16()[index] : static_cast<unsigned char>(latin1()[index]);
  }
  uint32_t hash() const { return hash_ != 0 ? hash_ : ComputeHash(); }
  bool Equals(const String& other) const {
    return is_wide() == other.is_wide() && bytes() == other.bytes();
  }
  // By code units; negative, zero or positive.
  int Compare(const String& other) const;

  void Trace(Tracer& tracer) const {
    if (!HasFlag(kIndirect)) return;
    tracer.Visit(pieces().left);
    tracer.Visit(pieces().right);
  }

 private:
  friend class Heap;
  friend class StringTable;

  static constexpr uint8_t kWide = kTypeFlag0;
  static constexpr uint8_t kIndirect = kTypeFlag1;
  static constexpr uint8_t kInterned = kTypeFlag2;

  struct Pieces {
    Cell* left;  // A String, or once flattened a Store, whose tally is the units in use.
    String* right;
  };

  String(uint32_t length, bool is_wide) : Cell(kType), length_(length) {
    if (is_wide) SetFlag(kWide);
  }
  String(String& left, String& right);

  // With its units yet to be written.
  static Result<String*> NewFlat(Heap& heap, size_t length, bool is_wide);

  void* payload() const { return const_cast<String*>(this) + 1; }
  Pieces& pieces() const { return *static_cast<Pieces*>(payload()); }
  Store& buffer() const { return *static_cast<Store*>(pieces().left); }
  void* units() const {
    MORPHIC_ASSERT(is_flat(), "the string is a rope");
    return HasFlag(kIndirect) ? buffer().items<char>() : payload();
  }
  std::string_view bytes() const {
    return {static_cast<const char*>(units()), size_t{length_} << (is_wide() ? 1 : 0)};
  }

  // Leaves out the first `skipped` units, which must be the whole of the first piece.
  template <typename Unit>
  void CopyUnits(Unit* to, uint32_t skipped = 0) const;
  Error FlattenRope(Heap& heap);
  uint32_t ComputeHash() const;

  uint32_t length_;
  mutable uint32_t hash_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_STRING_H_
