#include "morphic/js/tracing.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "morphic/js/bytecode/disassembler.h"
#include "morphic/objects/debug_print.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/symbol.h"
#include "unicode/utf16.h"
#include "unicode/utf8.h"

namespace morphic::js {
namespace {

// Quick paths report nothing, so operands, arrays and call targets are looked at for this many
// instructions after each sample, which takes about a hundredth of the time. A program too short
// for samples gets a longer look at its start.
constexpr uint32_t kCloseStepsAfterSample = 128;
constexpr uint32_t kCloseStepsAtStart = 20'000;

// Unlike ToUtf8, it keeps lone surrogates, so that two such keys can be told apart.
std::string Wtf8Of(const String& flat) {
  std::string text(size_t{3} * flat.length(), '\0');
  size_t size = 0;
  for (uint32_t i = 0; i < flat.length(); ++i) {
    UChar32 point = flat.At(i);
    if (U16_IS_LEAD(point) && i + 1 < flat.length() && U16_IS_TRAIL(flat.At(i + 1))) {
      ++i;
      point = U16_GET_SUPPLEMENTARY(point, flat.At(i));
    }
    U8_APPEND_UNSAFE(text, size, point);
  }
  text.resize(size);
  return text;
}

const char* TypeName(Value value) {
  if (value.is_number()) return "number";
  if (value.is_cell()) {
    return As<String>(value) != nullptr   ? "string"
           : As<Symbol>(value) != nullptr ? "symbol"
                                          : "object";
  }
  return value.is_boolean() ? "boolean" : value.is_null() ? "null" : "undefined";
}

bool IsBetween(Op op, Op first, Op last) { return op >= first && op <= last; }

// Of an instruction whose operands up to that one are all registers.
Value RegisterOperand(Activation start, size_t index) {
  return start[Read<Reg>(start.pc + sizeof(DispatchCode) + index * sizeof(Reg))];
}

// The types that an arithmetic or ordering instruction is about to meet; otherwise empty.
std::string OperandTypes(Op op, Activation at) {
  const auto type = [&](size_t operand) { return TypeName(RegisterOperand(at, operand)); };
  const auto both = [](const char* left, const char* right) {
    return absl::string_view(left) == right ? absl::StrCat("two ", left, "s")
                                            : absl::StrCat(left, " and ", right);
  };
  const char* const number = TypeName(Value::Smi(0));
  if (IsBetween(op, Op::kAddSmis, Op::kShiftRightUnsigned)) return both(type(1), type(2));
  if (IsBetween(op, Op::kAddInt, Op::kShiftRightUnsignedInt)) return both(type(1), number);
  if (IsBetween(op, Op::kJumpIfLess, Op::kJumpUnlessAtMost)) return both(type(0), type(1));
  if (IsBetween(op, Op::kJumpIfLessInt, Op::kJumpUnlessAtLeastInt)) return both(type(0), number);
  return "";
}

// As the compiler emits it, assuming nothing.
bool IsUnspecialised(Op op) {
  return op == Op::kGetProperty || op == Op::kSetProperty || op == Op::kGetKeyed ||
         op == Op::kSetKeyed || op == Op::kLoadGlobal || op == Op::kStoreGlobal;
}

// A function with no name goes by what it is assigned to, as in `Point.prototype.norm = function`.
std::string ProfileNameOf(const Code& code) {
  if (code.kind == CodeKind::kScript || As<String>(code.name)->length() != 0) return NameOf(code);
  const std::string_view text = code.details->source->text().substr(0, code.details->begin);
  absl::string_view before = absl::StripTrailingAsciiWhitespace({text.data(), text.size()});
  if (!absl::ConsumeSuffix(&before, "=")) return NameOf(code);
  before = absl::StripTrailingAsciiWhitespace(before);
  const auto is_in_path = [](char byte) {
    return absl::ascii_isalnum(byte) || byte == '_' || byte == '$' || byte == '.';
  };
  size_t start = before.size();
  while (start != 0 && is_in_path(before[start - 1])) --start;
  if (start == before.size()) return NameOf(code);
  return absl::StrReplaceAll(before.substr(start), {{".prototype.", "."}});
}

// A frame whose first instruction is yet to run has only been entered.
bool HasBegun(Activation at) { return !at.is_link() && at.pc != at.code().bytes(); }

}  // namespace

Tracing::Tracing(Interpreter& interpreter, const trace::Options& options)
    : RootProvider(interpreter.heap()),
      interpreter_(interpreter),
      recorder_(interpreter.vm().runtime(), *this, options) {
  alarm_ = &recorder_.sample_due();
  interpreter.set_watcher(this);
  if (options.sample_period.count() > 0) {
    close_steps_ = kCloseStepsAtStart;
    Divert();
  }
}

Tracing::~Tracing() { interpreter_.set_watcher(nullptr); }

void Tracing::AddSource(const Source& source, bool is_hidden) {
  sources_[&source] = is_hidden ? 0 : recorder_.AddSource(source.name(), source.text());
  frames_.clear();
}

void Tracing::TraceRoots(Tracer& tracer) {
  if (last_.pc != nullptr && !last_.is_link()) tracer.Visit(last_callee_);
}

// Names.

std::string Tracing::NameOfKey(Key key) {
  const auto* string = As<String>(ValueOf(key));
  return string != nullptr && string->is_flat() ? Wtf8Of(*string) : morphic::NameOf(key);
}

// A root is mostly made by the first `new` of a function. That says more than `constructor`, which
// a prototype that was assigned lacks.
std::string Tracing::NameOfRoot(const RootTraits& traits) {
  const Value prototype = Value::FromBits(traits.word);
  const auto own = [&](Value holder, Key key) {
    const auto* object = As<Object>(holder);
    return object != nullptr ? OrdinaryGetOwn(interpreter_.vm(), *object, key).value : Value();
  };
  const Names& names = interpreter_.names();
  Value constructor = own(prototype, names.constructor);
  if (const Activation at = interpreter_.current();
      at.fp != nullptr && HasBegun(at) &&
      IsBetween(at.instruction().op, Op::kConstruct0, Op::kConstructSpread)) {
    const Value callee = RegisterOperand({at.code().bytes() + at.instruction().offset, at.fp}, 0);
    if (own(callee, names.prototype) == prototype) constructor = callee;
  }
  const auto* name = As<String>(own(constructor, names.name));
  return name != nullptr ? name->ToUtf8() : "";
}

// Places.

const trace::Frame& Tracing::FrameOf(const Code& code, const uint8_t* end) {
  const auto [entry, is_new] = frames_.try_emplace(end);
  KnownFrame& known = entry->second;
  if (!is_new) return known.frame;
  const Source& source = *code.details->source;
  if (const uint32_t number = sources_[&source]; number != 0) {
    const auto place = [&](Position position) {
      const Source::Location location = source.Locate(position);
      return trace::Place{number, location.line, location.column};
    };
    known.name = ProfileNameOf(code);
    known.frame = {{known.name, place(code.details->begin)},
                   place(code.InstructionEndingAt(end).position)};
  }
  return known.frame;
}

size_t Tracing::Walk(Activation from, absl::Span<trace::Frame> frames) {
  size_t count = 0;
  for (Activation at = from; at.fp != nullptr && count < frames.size(); at = at.Caller()) {
    if (!HasBegun(at)) continue;
    if (const trace::Frame& frame = FrameOf(at.code(), at.pc); frame.at) frames[count++] = frame;
  }
  return count;
}

trace::Place Tracing::Here() {
  trace::Frame frame;
  Walk(next_.fp != nullptr ? next_ : interpreter_.current(), {&frame, 1});
  return frame.at;
}

// A site misses only while its own instruction runs. Those of built-ins belong to no line.
trace::Place Tracing::PlaceOfSite(const Site& site) {
  const Activation at = interpreter_.current();
  if (at.fp == nullptr || !HasBegun(at)) return {};
  const SiteBlock& sites = at.code().details->sites;
  const bool is_own =
      sites.size() != 0 && WordOf(&site) - WordOf(&sites.at(0)) < sites.size() * sizeof(Site);
  return is_own ? FrameOf(at.code(), at.pc).at : trace::Place();
}

// Samples.

// A sample belongs to the step that has just ended, and not to the next.
size_t Tracing::Stack(absl::Span<trace::Frame> frames) {
  const Activation synced = interpreter_.current();
  if (next_.fp == nullptr) return Walk(synced, frames);
  const bool was_slow = synced.pc == next_.pc && synced.fp == next_.fp;
  if (was_slow || last_.pc == nullptr || last_.is_link()) return Walk(next_, frames);

  // The instructions of a fused step take turns.
  const Code& code = *As<ScriptFunction>(last_callee_)->code;
  const Instruction* first = &code.InstructionEndingAt(last_.pc + 1);
  const Instruction& chosen = first[turn_++ % FusedLengthAt(last_.pc)];
  frames[0] = FrameOf(code, code.bytes() + chosen.offset + 1);
  const size_t count = frames[0].at ? 1 : 0;

  Activation caller = next_;
  while (caller.fp != nullptr && caller.fp >= last_.fp) caller = caller.Caller();
  return count + Walk(caller, frames.subspan(count));
}

DispatchCode Tracing::StepClosely(Activation next) {
  next_ = next;
  if (recorder_.SampleIfDue()) close_steps_ = std::max(close_steps_, kCloseStepsAfterSample);
  next_ = {};
  if (!next.is_link()) Inspect(next);
  Remember(next);
  if (--close_steps_ == 0) Restore();
  return static_cast<DispatchCode>(OpAt(next.pc));  // Not fused, so that each is seen.
}

void Tracing::Inspect(Activation next) {
  const Code& code = next.code();
  const Op op = OpAt(next.pc);
  if (const std::string types = OperandTypes(op, next); !types.empty()) {
    recorder_.NoteOperands(FrameOf(code, next.pc + 1).at, types);
  } else if (IsBetween(op, Op::kGetKeyed, Op::kSetAnyKey)) {
    if (const auto* array = As<Array>(RegisterOperand(next, op < Op::kSetKeyed ? 1 : 0))) {
      recorder_.NoteArray(FrameOf(code, next.pc + 1).at, array, array->kind());
    }
  }
  if (const Activation caller = next.Caller(); next.pc == code.bytes() && !caller.is_link()) {
    const trace::Frame& callee = FrameOf(code, next.pc + 1);
    if (callee.at) recorder_.NoteCall(FrameOf(caller.code(), caller.pc).at, callee.function);
  }
}

void Tracing::OnRewrite(const Code& code, const Instruction& instruction, Op op) {
  const Op old = instruction.op;
  const uint8_t* const start = code.bytes() + instruction.offset;
  const trace::Place place = FrameOf(code, start + 1).at;
  if (op == old || !place) return;
  if (IsUnspecialised(old)) return recorder_.NoteSpecialised(place, NameOf(old), NameOf(op));

  // These two kinds are rewritten only as they run. For the others, the recorder knows why.
  std::string reason;
  if (IsBetween(old, Op::kGetKeyed, Op::kSetAnyKey)) {
    reason = "it met another kind of array or key";
  } else if (IsBetween(old, Op::kAddSmis, Op::kMultiply)) {
    reason = absl::StrCat("it met ", OperandTypes(old, {start, interpreter_.current().fp}),
                          old == Op::kAddStrings ? "" : ", not two small integers");
  }
  recorder_.NoteUndone(place, NameOf(old), NameOf(op), reason);
}

}  // namespace morphic::js
