#ifndef MORPHIC_IC_OPERAND_SITE_H_
#define MORPHIC_IC_OPERAND_SITE_H_

#include <cstdint>

#include "morphic/runtime/arithmetic.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/value.h"

namespace morphic {

// Each is a set of bits, and the union of two is the narrowest that covers both.
enum class OperandType : uint8_t {
  kNone = 0,
  kSmi = 0b0001,  // Both operands, and the result.
  kNumber = 0b0011,
  kString = 0b0100,  // Both operands.
  kAny = 0b1111,
};

// What one binary operation in the host's code has met, for a compiler to specialise on.
//
//   none ─► SMI ─► number ─► any
//     └──► string ───────────┘
//
// It refers to nothing, so it needs no block: a zero byte anywhere is a new site.
class OperandSite {
 public:
  OperandType type() const {
    const bool is_mixed = seen_ > static_cast<uint8_t>(OperandType::kString);
    return is_mixed ? OperandType::kAny : static_cast<OperandType>(seen_);
  }

  void Note(OperandType type) { seen_ |= static_cast<uint8_t>(type); }
  void Reset() { seen_ = 0; }

  // Applies a function of arithmetic.h to two numbers, and notes the types. An overflow or a
  // fraction counts as a number, since code for SMIs alone would have failed on it.
  template <Value (*kOperation)(Value, Value)>
  MORPHIC_ALWAYS_INLINE Value Apply(Value a, Value b) {
    const Value result = kOperation(a, b);
    Note(BothSmis(a, b) && result.is_smi() ? OperandType::kSmi : OperandType::kNumber);
    return result;
  }

  MORPHIC_ALWAYS_INLINE std::partial_ordering Compare(Value a, Value b) {
    Note(BothSmis(a, b) ? OperandType::kSmi : OperandType::kNumber);
    return morphic::Compare(a, b);
  }

 private:
  uint8_t seen_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_IC_OPERAND_SITE_H_
