#include "morphic/js/bytecode/code.h"

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace morphic::js {

Instruction& Code::InstructionEndingAt(const uint8_t* end) const {
  const auto offset = static_cast<uint32_t>(end - bytes());
  return *std::prev(
      std::ranges::lower_bound(details->instructions, offset, {}, &Instruction::offset));
}

}  // namespace morphic::js
