#include "morphic/js/realm/stack_trace.h"

#include <cstdint>
#include <string>

#include "absl/strings/str_cat.h"
#include "morphic/js/bytecode/code.h"

namespace morphic::js {
namespace {

std::string PlaceOf(const Value* frame) {
  const Code& code = *As<Code>(frame[0]);
  const Instruction& instruction = code.InstructionEndingAt(code.bytes() + frame[1].as_smi());
  return code.details->source->Describe(instruction.position);
}

}  // namespace

std::string FormatStackTrace(const Store& trace) {
  std::string text;
  for (uint32_t i = 0; i < trace.capacity(); i += 2) {
    const Value* frame = trace.items() + i;
    const std::string name = As<String>(As<Code>(frame[0])->name)->ToUtf8();
    const std::string place = PlaceOf(frame);
    absl::StrAppend(&text, "\n    at ",
                    name.empty() ? place : absl::StrCat(name, " (", place, ")"));
  }
  return text;
}

std::string InnermostPlace(const Store& trace) {
  return trace.capacity() == 0 ? "" : PlaceOf(trace.items());
}

}  // namespace morphic::js
