// A compiled function. Its instructions follow it in the same cell, so a call finds them with no
// load.

#ifndef MORPHIC_JS_BYTECODE_CODE_H_
#define MORPHIC_JS_BYTECODE_CODE_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "morphic/ic/operand_site.h"
#include "morphic/ic/site_block.h"
#include "morphic/js/bytecode/cell_types.h"
#include "morphic/js/bytecode/ops.h"
#include "morphic/js/syntax/source.h"
#include "morphic/objects/allocation.h"
#include "morphic/runtime/assumption.h"

namespace morphic::js {

// What only slow paths need to know of an instruction.
struct Instruction {
  static constexpr uint32_t kNoCatchRange = UINT32_MAX;

  uint32_t offset;
  Position position;
  uint32_t catch_range = kNoCatchRange;  // The innermost around it.
  Op op;  // The dispatch code in the bytes may stand for this and the next few, fused.
  OperandSite operands = {};
  // `a > b` is compiled as `b < a`, but must convert `a` first.
  bool is_swapped = false;
  // A global that `typeof` asks about need not exist.
  bool tolerates_absence = false;
  // The store of a block's function leaves an earlier script's `let` or `const` alone.
  bool spares_lexical = false;
  // The heritage and the keys of a class are strict, even in a sloppy function.
  bool is_strict = false;
};

// An exception from an instruction that ends in (begin, end] goes to `target`.
struct CatchRange {
  uint32_t begin;
  uint32_t end;
  uint32_t target;
  Reg exception;
};

// Where the function that makes a closure has one of its captures.
struct CaptureSource {
  bool is_capture;  // Or else a register.
  uint16_t index;
};

struct ObjectLiteral {
  explicit ObjectLiteral(Vm& vm) : site(vm) {}

  ObjectSite site;
  std::vector<Key> keys;
};

enum class CodeKind : uint8_t {
  kScript,
  kOrdinary,
  kMethod,  // Also an arrow: neither is a constructor.
  kBaseConstructor,
  kDerivedConstructor,
};

struct CodeDetails {
  std::shared_ptr<const Source> source;
  Position begin = 0;
  Position end = 0;
  uint32_t byte_count = 0;
  std::vector<Instruction> instructions;
  std::vector<CatchRange> catch_ranges;
  std::vector<CaptureSource> captures;
  std::vector<Value> cells;  // All that the instructions refer to.
  SiteBlock sites;
  std::vector<Key> site_keys;
  std::vector<std::unique_ptr<ObjectLiteral>> object_literals;
  std::vector<std::unique_ptr<ArraySite>> array_sites;
  std::unique_ptr<Assumption> assumption;  // What its specialised instructions rely on.
};

class Code final : public Cell {
 public:
  static constexpr CellType kType = kCodeType;
  static constexpr const char* kName = "Code";

  explicit Code(std::unique_ptr<CodeDetails> own_details)
      : Cell(kType), details(std::move(own_details)) {}

  uint8_t* bytes() { return reinterpret_cast<uint8_t*>(this + 1); }
  const uint8_t* bytes() const { return reinterpret_cast<const uint8_t*>(this + 1); }

  bool is_class_constructor() const { return kind >= CodeKind::kBaseConstructor; }
  bool is_constructor() const { return kind == CodeKind::kOrdinary || is_class_constructor(); }

  // Makes the receiver what the code wants as `this`, unless that needs a wrapper.
  MORPHIC_ALWAYS_INLINE bool TryConvert(Value& receiver) const {
    if (MORPHIC_LIKELY(As<Object>(receiver) != nullptr) || !converts_receiver) return true;
    if (!receiver.is_nullish()) return false;
    receiver = default_receiver;
    return true;
  }

  Instruction& InstructionEndingAt(const uint8_t* end) const;
  Key KeyOf(const Site& site) const { return details->site_keys[&site - &details->sites.at(0)]; }

  void Trace(Tracer& tracer) const {
    tracer.Visit(name);
    tracer.Visit(absl::MakeConstSpan(details->cells));
  }

  // Whether a call or a `new` can jump straight to the first instruction.
  bool has_quick_call = false;
  bool has_quick_construct = false;
  Count parameter_count = 0;
  Count register_count = 0;
  Count capture_count = 0;
  Count length = 0;
  CodeKind kind = CodeKind::kScript;
  bool maps_arguments = false;
  bool converts_receiver = false;
  bool is_prepared = false;
  Value default_receiver;  // For a call that gives none.
  Value name;
  std::unique_ptr<CodeDetails> details;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_BYTECODE_CODE_H_
