// Immutable strings of UTF-16 code units. One that fits Latin-1 always takes a byte a unit.
//
//   flat        | header | length, hash | the units ... |
//   rope        | header | length, hash | left | right |
//   window      | header | length, hash | owner | offset |   its units are in another cell
//
// A concatenation makes a rope, in constant time. A rope whose units are needed becomes a window on
// a buffer: that of its longest piece, where it can. So a string that is built at either end takes
// linear time even if it is read between pieces. A substring is a window too, unless it is short or
// would keep alive far more than it shows.
//
// A short string, of up to 16 Latin-1 units, is always flat and padded with zeros. It is compared,
// cut and joined as one integer, with no loop and no call.

#ifndef MORPHIC_OBJECTS_STRING_H_
#define MORPHIC_OBJECTS_STRING_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "absl/types/span.h"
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
  // Of any number of strings, which must be rooted. A small result is made at once.
  static Result<String*> Concat(Heap& heap, absl::Span<const Value> strings);

  uint32_t length() const { return length_; }
  bool is_wide() const { return HasFlag(kWide); }
  bool is_interned() const { return HasFlag(kInterned); }
  bool is_flat() const { return !HasFlag(kIndirect) || (pieces().right & kWindowTag) != 0; }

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
  // Close for strings that differ only in their last unit, as numbered names do.
  uint32_t hash() const { return hash_ != 0 ? hash_ : ComputeHash(); }
  MORPHIC_ALWAYS_INLINE bool Equals(const String& other) const {
    if (length_ != other.length_ || is_wide() != other.is_wide()) return false;
    return is_short() ? packed() == other.packed() : bytes() == other.bytes();
  }
  // By code units; negative, zero or positive.
  MORPHIC_ALWAYS_INLINE int Compare(const String& other) const {
    if (!is_short() || !other.is_short()) return CompareLong(other);
    const Packed mine = InReadingOrder(packed());
    const Packed theirs = InReadingOrder(other.packed());
    if (mine == theirs) return static_cast<int>(length_) - static_cast<int>(other.length_);
    return mine < theirs ? -1 : 1;
  }

  void Trace(Tracer& tracer) const {
    if (!HasFlag(kIndirect)) return;
    tracer.Visit(pieces().left);
    if (!is_flat()) tracer.Visit(&right());
  }

 private:
  friend class Heap;
  friend class StringTable;

  static constexpr uint8_t kWide = kTypeFlag0;
  static constexpr uint8_t kIndirect = kTypeFlag1;
  static constexpr uint8_t kInterned = kTypeFlag2;

  static constexpr Word kWindowTag = 1;

  // The units of a short string, the first in the lowest byte.
  using Packed = unsigned __int128;
  static_assert(std::endian::native == std::endian::little);

  struct Pieces {
    Cell* left;  // A rope's String. A window's owner: a flat String, or a Buffer's Store.
    Word right;  // A rope's String. A window's bytes from its owner's address, above kWindowTag.
  };
  template <typename Unit>
  class Buffer;

  String(uint32_t length, bool is_wide) : Cell(kType), length_(length) {
    if (is_wide) SetFlag(kWide);
  }
  String(String& left, String& right);

  // With its units yet to be written.
  static Result<String*> NewFlat(Heap& heap, size_t length, bool is_wide);
  static Result<String*> NewShort(Heap& heap, uint32_t length, Packed units);

  bool is_short() const { return length_ <= sizeof(Packed) && !is_wide(); }
  // It does not branch, since the lengths of words are hard to predict.
  Packed packed() const {
    const size_t has_two_words = length_ > sizeof(uint64_t) ? 1 : 0;
    const uint64_t second = WordAt(has_two_words) * has_two_words;
    return Packed{second} << 64 | WordAt(0);
  }
  uint64_t WordAt(size_t index) const {
    uint64_t word = 0;
    std::memcpy(&word, static_cast<const char*>(payload()) + index * sizeof(word), sizeof(word));
    return word;
  }
  void SetWordAt(size_t index, uint64_t word) {
    std::memcpy(static_cast<char*>(payload()) + index * sizeof(word), &word, sizeof(word));
  }
  static Packed InReadingOrder(Packed units) {
    return Packed{__builtin_bswap64(static_cast<uint64_t>(units))} << 64 |
           __builtin_bswap64(static_cast<uint64_t>(units >> 64));
  }

  void* payload() const { return const_cast<String*>(this) + 1; }
  Pieces& pieces() const { return *static_cast<Pieces*>(payload()); }
  const String& left() const { return *static_cast<const String*>(pieces().left); }
  const String& right() const { return *PointerIn<const String>(pieces().right); }
  void BecomeWindow(Cell& owner, const void* first_unit);
  void* units() const {
    MORPHIC_ASSERT(is_flat(), "the string is a rope");
    if (!HasFlag(kIndirect)) return payload();
    return reinterpret_cast<char*>(pieces().left) + (pieces().right >> 1);
  }
  std::string_view bytes() const {
    return {static_cast<const char*>(units()), size_t{length_} << (is_wide() ? 1 : 0)};
  }

  // A rope's main piece is the one that is reached by taking the longer side at each step.
  template <typename Unit>
  void CopyUnits(Unit* to, bool skips_main_piece = false) const;
  Error FlattenRope(Heap& heap);
  template <typename Unit>
  Error FlattenRopeAs(Heap& heap);
  int CompareLong(const String& other) const;
  uint32_t ComputeHash() const;

  uint32_t length_;
  mutable uint32_t hash_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_STRING_H_
