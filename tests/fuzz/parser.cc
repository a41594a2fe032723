// Any text is refused with a message and a place, or else compiled and listed. None is run.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <variant>

#include "morphic/js/bytecode/disassembler.h"
#include "morphic/js/compiler/compiler.h"
#include "morphic/js/interpreter/interpreter.h"
#include "morphic/js/syntax/script.h"
#include "tests/fuzz/target.h"

namespace morphic::fuzz {
namespace {

void CompileAndList(const js::Script& script, const std::shared_ptr<const js::Source>& source) {
  const std::unique_ptr<Vm> vm = *Vm::Create();
  js::Interpreter realm(*vm, /*native_stack_bytes=*/0);
  Require(realm.Initialise() == Error::kNone, "the realm starts");

  const Result<js::Code*> code = js::Compile(realm, script, source);
  // The compiler throws at a function with too many registers.
  Require(code.ok() || code.error() == Error::kThrown, "what parses is compiled");
  vm->heap().CollectFull();
  Require(!code.ok() || !js::Disassemble(*vm, **code).empty(), "code has a listing");
  Require(vm->heap().Validate().ok(), "the heap is valid");
}

void ParseAndCompile(const std::string& text) {
  const auto source = std::make_shared<const js::Source>("input", text);
  const auto parsed = js::Parse(*source);
  if (const auto* error = std::get_if<js::SyntaxError>(&parsed)) {
    Require(!error->message.empty(), "an error has a message");
    Require(error->position <= text.size(), "an error is in the text");
    Require(source->Locate(error->position).line != 0, "an error has a line");
  } else {
    CompileAndList(*std::get<0>(parsed), source);
  }
}

}  // namespace
}  // namespace morphic::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  morphic::fuzz::ParseAndCompile({data, data + size});
  return 0;
}
