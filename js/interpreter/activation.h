// The stack of calls. A script's frame (see operands.h) keeps only its return address: the base and
// the result register lie just behind that, in the call instruction, and the base leads to the
// caller's frame.
//
// A call that no call instruction makes, from native code or for a getter, has a *link* below it.
// That is a small frame whose code is the constant one here, so returns need no special case.
//
//   ... caller's registers | saved pc | saved fp | result | extra | callee's frame ...

#ifndef MORPHIC_JS_INTERPRETER_ACTIVATION_H_
#define MORPHIC_JS_INTERPRETER_ACTIVATION_H_

#include <cstdint>
#include <functional>
#include <iterator>

#include "morphic/js/bytecode/code.h"
#include "morphic/js/realm/function.h"

namespace morphic::js {

// Addresses on the stack are odd, which tells the collector that they are not cells.
inline Value AddressAsValue(const void* address) { return Value::FromBits(WordOf(address) + 1); }
inline bool IsAddress(Value value) { return value.bits() % 2 != 0; }
template <typename T>
T* AddressIn(Value value) {
  return PointerIn<T>(value.bits() - 1);
}

namespace link {

inline constexpr Reg kSavedPc{0};
inline constexpr Reg kSavedFp{1};
inline constexpr Reg kResult{2};
inline constexpr Reg kExtra{3};  // The new.target, or the address for an access's result.
inline constexpr Reg kBase{4};

// A link's kind is the place in kCode that its callee returns to.
enum class Kind : uint8_t { kAccess = 2, kNativeCall = 5, kNativeConstruct = 8 };

template <typename... Words>
constexpr std::array<uint16_t, sizeof...(Words)> Assemble(Words... words) {
  return {static_cast<uint16_t>(words)...};
}
// clang-format off
inline constexpr auto kCode = Assemble(
    kBase, kResult, Op::kReturnToAccess,
    kBase, kResult, Op::kReturnToNative,
    kBase, kResult, Op::kFinishConstruct, kExtra, kBase, kResult, Op::kReturnToNative);
// clang-format on

inline const uint8_t* ReturnAddress(Kind kind) {
  return reinterpret_cast<const uint8_t*>(&kCode[static_cast<size_t>(kind)]);
}

}  // namespace link

// A frame, and the place in its code that comes next.
struct Activation {
  MORPHIC_ALWAYS_INLINE Value& operator[](Reg reg) const { return fp[IndexOf(reg)]; }

  bool is_link() const { return WordOf(pc) - WordOf(link::kCode.data()) < sizeof(link::kCode); }

  // These need a script's frame.
  MORPHIC_ALWAYS_INLINE ScriptFunction& function() const {
    return *static_cast<ScriptFunction*>((*this)[Reg::kCallee].as_cell());
  }
  MORPHIC_ALWAYS_INLINE Code& code() const { return *function().code; }
  Instruction& instruction() const { return code().InstructionEndingAt(pc); }
  MORPHIC_ALWAYS_INLINE Activation Caller() const {
    const auto* return_address = AddressIn<const uint8_t>((*this)[Reg::kReturnAddress]);
    return {return_address, fp - IndexOf(Read<Reg>(return_address - 2 * sizeof(Reg)))};
  }

  // What a link interrupted.
  Activation Saved() const {
    return {AddressIn<const uint8_t>((*this)[link::kSavedPc]),
            AddressIn<Value>((*this)[link::kSavedFp])};
  }
  Activation Outer() const { return is_link() ? Saved() : Caller(); }

  // Of the call that it is waiting for.
  MORPHIC_ALWAYS_INLINE Value& call_result() const { return (*this)[Read<Reg>(pc - sizeof(Reg))]; }

  const uint8_t* pc = nullptr;
  Value* fp = nullptr;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_INTERPRETER_ACTIVATION_H_
