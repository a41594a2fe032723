#include "morphic/js/engine.h"

#include <cstdio>
#include <memory>
#include <string>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "morphic/js/builtins/builtins.h"
#include "morphic/js/bytecode/disassembler.h"
#include "morphic/js/compiler/compiler.h"
#include "morphic/js/declare_globals.h"
#include "morphic/js/inspect.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/error_object.h"
#include "morphic/js/realm/stack_trace.h"
#include "morphic/js/syntax/script.h"
#include "morphic/js/tracing.h"

namespace morphic::js {
namespace {

Error InstallBuiltins(Realm& realm) {
  JS_TRY(realm.Initialise());
  for (const auto install :
       {InstallObject, InstallFunction, InstallGlobals, InstallArray, InstallString, InstallNumber,
        InstallBoolean, InstallSymbol, InstallErrors, InstallMath, InstallJson, InstallReflect,
        InstallCollections, InstallHost}) {
    JS_TRY(install(realm));
  }
  return Error::kNone;
}

// Empty unless it is a string. It makes no cell.
std::string TextOfProperty(Realm& realm, Value object, Key key) {
  const Result<Value> value = realm.Get(object, key);
  if (!value.ok()) realm.Catch(value.error());
  const String* text = value.ok() ? As<String>(*value) : nullptr;
  return text != nullptr ? text->ToUtf8() : "";
}

// What `String(value)` gives. That fails when the heap is full, and an error must still say so.
std::string TextOf(Realm& realm, Value value) {
  const Result<String*> text = ToString(realm, value);
  if (text.ok()) return (*text)->ToUtf8();
  realm.Catch(text.error());
  if (As<ErrorObject>(value) == nullptr) return Show(realm, value);
  const std::string name = TextOfProperty(realm, value, realm.names().name);
  return absl::StrCat(name, ": ", TextOfProperty(realm, value, realm.names().message));
}

}  // namespace

absl::StatusOr<std::unique_ptr<Engine>> Engine::Create(const EngineOptions& options) {
  absl::StatusOr<std::unique_ptr<Vm>> vm = Vm::Create(options.vm);
  if (!vm.ok()) return vm.status();
  std::unique_ptr<Engine> engine(new Engine(*std::move(vm), options));
  engine->interpreter_.builtin_state().output = options.output;
  const Error error = InstallBuiltins(engine->interpreter_);
  if (error != Error::kNone) return ToStatus(error);
  if (options.trace) {
    engine->tracing_ = std::make_unique<Tracing>(engine->interpreter_, *options.trace);
  }
  return engine;
}

Engine::Engine(std::unique_ptr<Vm> vm, const EngineOptions& options)
    : vm_(std::move(vm)),
      interpreter_(*vm_, options.native_stack_bytes),
      listing_(options.listing) {
  interpreter_.set_evaluator([this](std::string_view text) -> Result<Value> {
    const auto source = NewSource("<built in>", std::string(text), /*is_built_in=*/true);
    return interpreter_.Run(*JS_TRY(Compile(interpreter_, *std::get<0>(Parse(*source)), source)));
  });
}

Engine::~Engine() = default;

trace::Recorder* Engine::recorder() {
  return tracing_ != nullptr ? &tracing_->recorder() : nullptr;
}

std::shared_ptr<const Source> Engine::NewSource(std::string name, std::string text,
                                                bool is_built_in) {
  auto source = std::make_shared<const Source>(std::move(name), std::move(text));
  if (tracing_ != nullptr) tracing_->AddSource(*source, /*is_hidden=*/is_built_in);
  return source;
}

absl::StatusOr<Value> Engine::Run(std::string name, std::string text) {
  const auto source = NewSource(std::move(name), std::move(text), /*is_built_in=*/false);
  const auto refuse = [&](const SyntaxError& error) {
    return absl::Status(
        error.is_unfinished ? absl::StatusCode::kOutOfRange : absl::StatusCode::kInvalidArgument,
        absl::StrCat(source->Describe(error.position), ": SyntaxError: ", error.message));
  };
  auto parsed = Parse(*source);
  if (const auto* error = std::get_if<SyntaxError>(&parsed)) return refuse(*error);
  std::unique_ptr<Script>& script = std::get<0>(parsed);

  const Result<Code*> code = Compile(interpreter_, *script, source);
  if (!code.ok()) return ReportOf(code.error(), source->Describe(0));
  if (listing_ != nullptr) {
    const std::string listing = Disassemble(*vm_, **code);
    std::fwrite(listing.data(), 1, listing.size(), listing_);
  }
  Position culprit = 0;
  if (const Error error = DeclareGlobals(interpreter_, script->globals, culprit);
      error != Error::kNone) {
    return ReportOf(error, source->Describe(culprit));
  }
  script.reset();

  const Result<Value> result = interpreter_.Run(**code);
  if (!result.ok()) return ReportOf(result.error(), source->name());
  return *result;
}

absl::Status Engine::ReportOf(Error error, std::string place) {
  const Value exception = interpreter_.Catch(error);
  const auto* object = As<ErrorObject>(exception);
  const Store* trace = object != nullptr ? object->stack_trace : interpreter_.throw_trace();
  std::string frames;
  if (trace != nullptr && trace->capacity() != 0) {
    place = InnermostPlace(*trace);
    frames = FormatStackTrace(*trace);
  }
  return absl::UnknownError(absl::StrCat(place, object != nullptr ? ": " : ": uncaught ",
                                         TextOf(interpreter_, exception), frames));
}

std::string Engine::Inspect(Value value) {
  const Result<std::string> text = js::Inspect(interpreter_, value);
  if (text.ok()) return *text;
  interpreter_.Catch(text.error());
  return Show(interpreter_, value);
}

}  // namespace morphic::js
