// The stack of calls. A script's frame (see operands.h) keeps its return address and its caller's
// frame. The register for its result is named just behind that address, in the call instruction.
//
// A call that no call instruction makes, from native code or for a getter, has a *link* below it.
// That is a small frame whose code is the constant one here, so returns need no special case.
//
//   ... caller's registers | return address | caller | result | extra | callee's frame ...

#ifndef MORPHIC_JS_INTERPRETER_ACTIVATION_H_
#define MORPHIC_JS_INTERPRETER_ACTIVATION_H_

#include <cstdint>
#include <functional>
#include <iterator>

#include "morphic/js/bytecode/code.h"
#include "morphic/js/realm/function.h"

namespace morphic::js {

// How the stack holds addresses. The collector knows a pc because it is odd, and the address of a
// register because it points into the stack.
inline Value Stacked(const uint8_t* pc) { return Value::FromBits(WordOf(pc) + 1); }
inline Value Stacked(const Value* address) { return Value::FromBits(WordOf(address)); }
inline const uint8_t* PcIn(Value value) { return PointerIn<const uint8_t>(value.bits() - 1); }
inline Value* AddressIn(Value value) { return PointerIn<Value>(value.bits()); }

// Arguments are mostly too few to be worth a call to memmove.
MORPHIC_ALWAYS_INLINE void CopyFew(Values from, Value* to) {
  for (const Value value : from) {
    *to++ = value;
    MORPHIC_FORGET_MEMORY();
  }
}

namespace link {

inline constexpr Reg kResult{2};
inline constexpr Reg kExtra{3};  // The new.target, or the address for an access's result.
inline constexpr Reg kBase{4};

// A link's kind is the place in kCode that its callee returns to.
enum class Kind : uint8_t { kAccess = 1, kNativeCall = 3, kNativeConstruct = 5 };

template <typename... Words>
constexpr std::array<uint16_t, sizeof...(Words)> Assemble(Words... words) {
  return {static_cast<uint16_t>(words)...};
}
// clang-format off
inline constexpr auto kCode = Assemble(
    kResult, Op::kReturnToAccess,
    kResult, Op::kReturnToNative,
    kResult, Op::kFinishConstruct, kExtra, kBase, kResult, Op::kReturnToNative);
// clang-format on

inline const uint8_t* ReturnAddress(Kind kind) {
  return reinterpret_cast<const uint8_t*>(&kCode[static_cast<size_t>(kind)]);
}

}  // namespace link

// A frame, and the place in its code that comes next.
struct Activation {
  MORPHIC_ALWAYS_INLINE Value& operator[](Reg reg) const { return fp[IndexOf(reg)]; }

  bool is_link() const { return WordOf(pc) - WordOf(link::kCode.data()) < sizeof(link::kCode); }

  MORPHIC_ALWAYS_INLINE Activation Caller() const {
    return {PcIn((*this)[Reg::kReturnAddress]), AddressIn((*this)[Reg::kCaller])};
  }
  MORPHIC_ALWAYS_INLINE void SetCaller(Activation caller) const {
    (*this)[Reg::kReturnAddress] = Stacked(caller.pc);
    MORPHIC_FORGET_MEMORY();  // A vector store would be slow to read back.
    (*this)[Reg::kCaller] = Stacked(caller.fp);
  }

  // These need a script's frame.
  MORPHIC_ALWAYS_INLINE ScriptFunction& function() const {
    return *static_cast<ScriptFunction*>((*this)[Reg::kCallee].as_cell());
  }
  MORPHIC_ALWAYS_INLINE Code& code() const { return *function().code; }
  Instruction& instruction() const { return code().InstructionEndingAt(pc); }

  // Of the call that it is waiting for.
  MORPHIC_ALWAYS_INLINE Value& call_result() const { return (*this)[Read<Reg>(pc - sizeof(Reg))]; }

  const uint8_t* pc = nullptr;
  Value* fp = nullptr;
};

namespace link {

MORPHIC_ALWAYS_INLINE void Fill(Activation link, Activation caller, Value function, Value receiver,
                                Values arguments = {}) {
  link.SetCaller(caller);
  link[kBase + Reg::kCallee] = function;
  link[kBase + Reg::kThis] = receiver;
  CopyFew(arguments, &link[kBase + Reg::kFirstArgument]);
}

}  // namespace link

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_ACTIVATION_H_
