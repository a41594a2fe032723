// An instruction is a 16-bit code and then its operands, unaligned and with no padding.

#ifndef MORPHIC_JS_BYTECODE_OPERANDS_H_
#define MORPHIC_JS_BYTECODE_OPERANDS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <tuple>
#include <type_traits>

#include "morphic/ic/site.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/value.h"

namespace morphic {
class ArraySite;
}

namespace morphic::js {

class Code;
struct ObjectLiteral;

// An index into the frame:
//
//   | return address | caller | callee | this | parameters ... | variables ... | temporaries ... |
//
// A caller lays the first four and the arguments out in its own last registers, from one that is
// called the base, and they become the start of the callee's frame.
// NOLINTNEXTLINE(performance-enum-size): these name only the first few.
enum class Reg : uint16_t { kReturnAddress, kCaller, kCallee, kThis, kFirstArgument };

constexpr size_t IndexOf(Reg reg) { return static_cast<size_t>(reg); }
constexpr Reg operator+(Reg reg, size_t count) { return static_cast<Reg>(IndexOf(reg) + count); }
constexpr Reg operator+(Reg base, Reg reg) { return base + IndexOf(reg); }

// A jump's distance in bytes, from the end of its instruction.
enum class Offset : int32_t {};

// The Code that a call reached last time. It is only a guess, and keeps nothing alive.
enum class Target : uintptr_t {};

using Count = uint16_t;
using DispatchCode = uint16_t;

template <typename T>
MORPHIC_ALWAYS_INLINE T Read(const uint8_t* bytes) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes, sizeof(T));  // NOLINT(bugprone-sizeof-expression)
  return value;
}

template <typename T>
void Write(uint8_t* bytes, T value) {
  std::memcpy(bytes, static_cast<void*>(&value), sizeof(T));  // NOLINT(bugprone-sizeof-expression)
}

template <typename... Operands>
struct Format {
  using Tuple = std::tuple<Operands...>;
  static constexpr size_t kCount = sizeof...(Operands);

  static constexpr size_t OffsetOf(size_t operand) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): an operand may be a pointer.
    constexpr std::array<size_t, kCount + 1> kSizes = {sizeof(DispatchCode), sizeof(Operands)...};
    size_t offset = 0;
    for (size_t i = 0; i <= operand; ++i) offset += kSizes[i];
    return offset;
  }
  static constexpr size_t kBytes = OffsetOf(kCount);
  static_assert(kBytes % 2 == 0, "The collector tells a return address by its lowest bit.");

  template <size_t kIndex>
  MORPHIC_ALWAYS_INLINE static auto Operand(const uint8_t* instruction) {
    constexpr size_t kOffset = OffsetOf(kIndex);
    return Read<std::tuple_element_t<kIndex, Tuple>>(instruction + kOffset);
  }
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_BYTECODE_OPERANDS_H_
