// Assembles one function: instructions, labels, registers and sites.

#ifndef MORPHIC_JS_COMPILER_EMITTER_H_
#define MORPHIC_JS_COMPILER_EMITTER_H_

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "morphic/js/bytecode/code.h"
#include "morphic/js/compiler/compilation.h"

namespace morphic::js {

enum class Label : uint32_t {};
enum class SiteIndex : uint32_t {};

class Emitter {
 public:
  // Releases, at its end, the registers that were taken since its start.
  class Temporaries {
   public:
    explicit Temporaries(Emitter& emitter) : emitter_(emitter), first_(emitter.next_register_) {}
    Temporaries(const Temporaries&) = delete;
    Temporaries& operator=(const Temporaries&) = delete;
    ~Temporaries() { emitter_.next_register_ = first_; }

   private:
    Emitter& emitter_;
    size_t first_;
  };

  explicit Emitter(Compilation& compilation) : compilation_(compilation) {}

  CodeDetails& details() { return *details_; }

  // Returns the first of them.
  Reg NewRegisters(size_t count);
  Reg NewRegister() { return NewRegisters(1); }
  Reg next_register() const { return static_cast<Reg>(next_register_); }

  // One for each key, side by side.
  SiteIndex NewSites(std::initializer_list<Key> keys);
  SiteIndex NewSite(Key key = kNoKey) { return NewSites({key}); }

  ArraySite* NewArraySite();

  Label NewLabel();
  void Bind(Label label) { labels_[static_cast<size_t>(label)] = here(); }
  uint32_t here() const { return static_cast<uint32_t>(bytes_.size()); }

  // The place in the source that errors of the next instructions report.
  void set_position(Position position) { position_ = position; }
  bool is_strict() const { return is_strict_; }
  void set_strict(bool is_strict) { is_strict_ = is_strict; }

  // A Label stands for an Offset, and a SiteIndex for a site.
  template <Op kOp, typename... Operands>
  void Emit(Operands... operands) {
    EmitLike<kOp>(kOp, operands...);
  }
  // For an operation that is chosen at run time, with the operands of `kModel`.
  template <Op kModel, typename... Operands>
  void EmitLike(Op op, Operands... operands) {
    static_assert(
        std::is_same_v<typename FormatOf<kModel>::Tuple, std::tuple<Stored<Operands>...>>);
    [[maybe_unused]] uint32_t at = Begin(op, FormatOf<kModel>::kBytes);
    ((Put(at, operands), at += sizeof(std::tuple<Stored<Operands>>)), ...);
  }
  Instruction& last() { return details_->instructions.back(); }

  Result<Code*> Finish();

 private:
  template <typename T>
  using Stored = std::conditional_t<std::is_same_v<T, Label>, Offset,
                                    std::conditional_t<std::is_same_v<T, SiteIndex>, Site*, T>>;

  struct JumpFixup {
    uint32_t at;
    uint32_t instruction_end;
    Label label;
  };

  // Returns the offset of its first operand.
  uint32_t Begin(Op op, size_t bytes);

  template <typename T>
  void Put(uint32_t at, T operand) {
    Write(&bytes_[at], operand);
    if constexpr (std::is_same_v<T, Value>) Refer(operand);
    if constexpr (std::is_same_v<T, Key>) Refer(ValueOf(operand));
    if constexpr (std::is_same_v<T, Code*>) Refer(Value::FromBits(WordOf(operand)));
  }
  void Put(uint32_t at, Label label) { jumps_.push_back({at, here(), label}); }
  void Put(uint32_t at, SiteIndex site) { site_uses_.emplace_back(at, site); }
  void Refer(Value value);

  Compilation& compilation_;
  std::unique_ptr<CodeDetails> details_ = std::make_unique<CodeDetails>();
  std::vector<uint8_t> bytes_;
  std::vector<uint32_t> labels_;
  std::vector<JumpFixup> jumps_;
  std::vector<std::pair<uint32_t, SiteIndex>> site_uses_;
  size_t next_register_ = 0;
  size_t register_count_ = 0;
  Position position_ = 0;
  bool is_strict_ = false;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_COMPILER_EMITTER_H_
