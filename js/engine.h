// morphic-js as a library: a VM, an interpreter and the built-ins, put together.
//
//   std::unique_ptr<Engine> engine = *Engine::Create();
//   absl::StatusOr<Value> sum = engine->Run("sum.js", "1 + 2");

#ifndef MORPHIC_JS_ENGINE_H_
#define MORPHIC_JS_ENGINE_H_

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "morphic/js/interpreter/interpreter.h"
#include "morphic/objects/vm.h"
#include "morphic/trace/recorder.h"

namespace morphic::js {

class Tracing;

struct EngineOptions {
  VmOptions vm = {};
  // Past this, recursion through native code is a RangeError. The thread must have a little more.
  size_t native_stack_bytes = size_t{6} << 20;
  // Where `print` writes.
  std::FILE* output = stdout;
  // Where each script's bytecode is listed before it runs, if anywhere.
  std::FILE* listing = nullptr;
  // Gives the engine a recorder.
  std::optional<trace::Options> trace = std::nullopt;
};

// Whether Engine::Run refused the text, and so ran none of it.
inline bool IsSyntaxError(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsOutOfRange(status);
}

class Engine {
 public:
  static absl::StatusOr<std::unique_ptr<Engine>> Create(const EngineOptions& options = {});
  ~Engine();

  // Runs a script in the one global scope, and gives the value of its last statement if that is an
  // expression. An error's message is "name:line:column: " and what was thrown, and then a stack
  // trace. Its code is kOutOfRange for a syntax error that more text could mend.
  absl::StatusOr<Value> Run(std::string name, std::string text);

  // As a prompt shows a value: see inspect.h.
  std::string Inspect(Value value);

  Vm& vm() { return *vm_; }
  // Null unless the options asked for one.
  trace::Recorder* recorder();

 private:
  Engine(std::unique_ptr<Vm> vm, const EngineOptions& options);
  std::shared_ptr<const Source> NewSource(std::string name, std::string text, bool is_built_in);
  // `place` is for an error that has no stack trace.
  absl::Status ReportOf(Error error, std::string place);

  std::unique_ptr<Vm> vm_;
  Interpreter interpreter_;
  std::FILE* listing_;
  std::unique_ptr<Tracing> tracing_;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_ENGINE_H_
