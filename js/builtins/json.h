#ifndef MORPHIC_JS_BUILTINS_JSON_H_
#define MORPHIC_JS_BUILTINS_JSON_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "morphic/js/bytecode/cell_types.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/realm.h"

namespace morphic::js {

// Where a value came from, which a reviver may ask.
struct JsonRecord : Cell {
  static constexpr CellType kType = kJsonRecordType;
  static constexpr const char* kName = "JsonRecord";

  JsonRecord(Value parsed, Object* inner, uint32_t from, uint32_t to)
      : Cell(kType), value(parsed), members(inner), begin(from), end(to) {}
  void Trace(Tracer& tracer) const {
    tracer.Visit(value);
    tracer.Visit(members);
  }

  Value value;
  Object* members;  // The records of an array's or object's members, under their keys; or null.
  uint32_t begin;
  uint32_t end;
};

// What JSON.rawJSON makes. It is frozen, and its one property is the text.
struct RawJson : Object {
  static constexpr CellType kType = kRawJsonType;
  static constexpr const char* kName = "RawJson";

  explicit RawJson(MapId map) : Object(kType, map) {}
  String& text() const { return *As<String>(slot(0)); }
};

// The text must be flat.
Result<Value> ParseJson(Realm& realm, String& text);
Result<JsonRecord*> ParseJsonWithRecords(Realm& realm, String& text);
Result<Value> StringifyJson(Realm& realm, Arguments arguments);

// The letters that may follow a backslash, besides `u`, and what each stands for.
inline constexpr std::string_view kJsonEscapeLetters = "\"\\/bfnrt";
inline constexpr std::string_view kJsonEscapedUnits = "\"\\/\b\f\n\r\t";

template <typename Unit>
constexpr char16_t CodeOf(Unit unit) {
  return static_cast<std::make_unsigned_t<Unit>>(unit);
}

constexpr bool NeedsJsonEscape(char16_t unit) { return unit < ' ' || unit == '"' || unit == '\\'; }

// The first unit for which NeedsJsonEscape holds, or the end. It tests a word of units at a time.
template <typename Unit>
MORPHIC_ALWAYS_INLINE const Unit* FindJsonEscape(const Unit* next, const Unit* end) {
  constexpr int kUnitBits = 8 * sizeof(Unit);
  constexpr ptrdiff_t kUnitsInWord = sizeof(uint64_t) / sizeof(Unit);
  constexpr uint64_t kOnes = UINT64_MAX / ((uint64_t{1} << kUnitBits) - 1);
  static_assert(std::endian::native == std::endian::little);
  for (; end - next >= kUnitsInWord; next += kUnitsInWord) {
    uint64_t word = 0;
    std::memcpy(&word, next, sizeof(word));
    // A unit that is below what is subtracted gains its top bit. It borrows only from later ones.
    const uint64_t differences =
        (word - kOnes * ' ') | ((word ^ kOnes * '"') - kOnes) | ((word ^ kOnes * '\\') - kOnes);
    const uint64_t found = differences & ~word & (kOnes << (kUnitBits - 1));
    if (found != 0) return next + std::countr_zero(found) / kUnitBits;
  }
  while (next != end && !NeedsJsonEscape(CodeOf(*next))) ++next;
  return next;
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_JSON_H_
