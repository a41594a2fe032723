#include "morphic/js/bytecode/disassembler.h"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "morphic/objects/debug_print.h"

namespace morphic::js {
namespace {

class OperandPrinter {
 public:
  OperandPrinter(const Vm& vm, const Code& code) : vm_(vm), code_(code) {}

  template <typename... Operands>
  std::string Print(const uint8_t* instruction) {
    end_ = instruction + Format<Operands...>::kBytes;
    next_ = instruction + sizeof(DispatchCode);
    return absl::StrJoin(std::vector<std::string>{Text(Take<Operands>())...}, ", ");
  }

 private:
  template <typename T>
  T Take() {
    return Read<T>(std::exchange(next_, next_ + sizeof(T)));  // NOLINT(bugprone-sizeof-expression)
  }

  static std::string Text(Reg reg) {
    return reg == Reg::kThis ? "this" : absl::StrCat("r", IndexOf(reg));
  }
  static std::string Text(int32_t integer) { return absl::StrCat(integer); }
  static std::string Text(Key key) { return morphic::NameOf(key); }
  static std::string Text(const Code* code) { return NameOf(*code); }
  static std::string Text(const ArraySite* /*site*/) { return "[]"; }
  static std::string Text(Target /*target*/) { return "->"; }
  static std::string Text(Failure failure) { return absl::StrCat(static_cast<int>(failure)); }
  static std::string Text(MethodForm form) {
    return std::array{"method", "getter", "setter"}[form.part];
  }
  static std::string Text(const ObjectLiteral* literal) {
    const auto append = [](std::string* text, Key key) { *text += Text(key); };
    return absl::StrCat("{", absl::StrJoin(literal->keys, ", ", append), "}");
  }
  std::string Text(Value value) const { return DebugPrint(vm_, value); }
  std::string Text(Offset offset) const {
    return absl::StrCat("@", end_ + static_cast<int32_t>(offset) - code_.bytes());
  }
  std::string Text(const Site* site) const {
    const Key key = code_.KeyOf(*site);
    return absl::StrCat("<", key == kNoKey ? "site" : Text(key), ">");
  }

  const Vm& vm_;
  const Code& code_;
  const uint8_t* next_ = nullptr;
  const uint8_t* end_ = nullptr;
};

struct OpText {
  const char* name;
  std::string (OperandPrinter::*print)(const uint8_t*);
};

#define JS_OP_TEXT(name, ...) {#name, &OperandPrinter::Print<__VA_ARGS__>},
constexpr OpText kOpTexts[] = {JS_OPS(JS_OP_TEXT)};
#undef JS_OP_TEXT

void AppendListing(const Vm& vm, const Code& code, std::string& text) {
  const CodeDetails& details = *code.details;
  absl::StrAppendFormat(&text, "%s (%s): %d parameters, %d registers, %d bytes\n", NameOf(code),
                        details.source->Describe(details.begin), code.parameter_count,
                        code.register_count, details.byte_count);
  OperandPrinter printer(vm, code);
  for (const Instruction& instruction : details.instructions) {
    const OpText& op = kOpTexts[static_cast<size_t>(instruction.op)];
    absl::StrAppendFormat(&text, "%6d  %-24s %s\n", instruction.offset, op.name,
                          (printer.*op.print)(code.bytes() + instruction.offset));
  }
  for (const CatchRange& range : details.catch_ranges) {
    absl::StrAppendFormat(&text, "  from @%d to @%d, catch r%d at @%d\n", range.begin, range.end,
                          IndexOf(range.exception), range.target);
  }
  text += "\n";
  for (const Value cell : details.cells) {
    if (const Code* inner = As<Code>(cell)) AppendListing(vm, *inner, text);
  }
}

}  // namespace

std::string NameOf(const Code& code) {
  if (code.kind == CodeKind::kScript) return "<script>";
  const std::string name = As<String>(code.name)->ToUtf8();
  return name.empty() ? "<anonymous>" : name;
}

const char* NameOf(Op op) { return kOpTexts[static_cast<size_t>(op)].name; }

std::string Disassemble(const Vm& vm, const Code& code) {
  std::string text;
  AppendListing(vm, code, text);
  return text;
}

}  // namespace morphic::js
