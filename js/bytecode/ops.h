// The instruction set: each operation with the types of its operands. A result comes first, except
// in a call, which ends with its base and its result so that a return finds the result's register
// just behind the return address.
//
// The compiler emits the first of each group below. The indented ones are what the interpreter may
// turn it into, once it has seen what the instruction meets.

#ifndef MORPHIC_JS_BYTECODE_OPS_H_
#define MORPHIC_JS_BYTECODE_OPS_H_

#include <cstddef>
#include <cstdint>

#include "morphic/js/bytecode/operands.h"

// clang-format off
#define JS_VARIABLE_OPS(V)                                                                       \
  V(Move, Reg, Reg)                                                                              \
  V(LoadConstant, Reg, Value)                                                                    \
  V(CheckInitialised, Reg, Key)                                                                  \
  V(NewBox, Reg, Reg)                                                                            \
  V(LoadBox, Reg, Reg)                                                                           \
  V(StoreBox, Reg, Reg)                                                                          \
  V(LoadCapture, Reg, Count)                                                                     \
  V(LoadCapturedBox, Reg, Count)                                                                 \
  V(StoreCapturedBox, Count, Reg)                                                                \
  V(LoadGlobal, Reg, Value, Site*)                                                               \
    V(LoadGlobalConstant, Reg, Value, Site*)                                                     \
    V(LoadGlobalBox, Reg, Value, Site*)                                                          \
  V(StoreGlobal, Reg, Value, Site*)                                                              \
    V(StoreGlobalBox, Reg, Value, Site*)                                                         \
  V(InitialiseGlobal, Reg, Key)                                                                  \
  V(DeleteGlobal, Reg, Key)

#define JS_ARITHMETIC_OPS(V)                                                                     \
  V(AddSmis, Reg, Reg, Reg)                                                                      \
    V(AddStrings, Reg, Reg, Reg)                                                                 \
    V(Add, Reg, Reg, Reg)                                                                        \
  V(SubtractSmis, Reg, Reg, Reg)                                                                 \
    V(Subtract, Reg, Reg, Reg)                                                                   \
  V(MultiplySmis, Reg, Reg, Reg)                                                                 \
    V(Multiply, Reg, Reg, Reg)                                                                   \
  V(Divide, Reg, Reg, Reg)                                                                       \
  V(Remainder, Reg, Reg, Reg)                                                                    \
  V(Power, Reg, Reg, Reg)                                                                        \
  V(BitAnd, Reg, Reg, Reg)                                                                       \
  V(BitOr, Reg, Reg, Reg)                                                                        \
  V(BitXor, Reg, Reg, Reg)                                                                       \
  V(ShiftLeft, Reg, Reg, Reg)                                                                    \
  V(ShiftRight, Reg, Reg, Reg)                                                                   \
  V(ShiftRightUnsigned, Reg, Reg, Reg)                                                           \
  V(AddInt, Reg, Reg, int32_t)                                                                   \
  V(SubtractInt, Reg, Reg, int32_t)                                                              \
  V(MultiplyInt, Reg, Reg, int32_t)                                                              \
  V(RemainderInt, Reg, Reg, int32_t)                                                             \
  V(BitAndInt, Reg, Reg, int32_t)                                                                \
  V(BitOrInt, Reg, Reg, int32_t)                                                                 \
  V(BitXorInt, Reg, Reg, int32_t)                                                                \
  V(ShiftLeftInt, Reg, Reg, int32_t)                                                             \
  V(ShiftRightInt, Reg, Reg, int32_t)                                                            \
  V(ShiftRightUnsignedInt, Reg, Reg, int32_t)                                                    \
  V(Negate, Reg, Reg)                                                                            \
  V(ToNumber, Reg, Reg)                                                                          \
  V(ToString, Reg, Reg)                                                                          \
  V(JoinStrings, Reg, Reg, Count)                                                                \
  V(TypeOf, Reg, Reg)

// A JumpTable is followed by a Jump for each integer of its range, and one for all other values.
#define JS_JUMP_OPS(V)                                                                           \
  V(Jump, Offset)                                                                                \
  V(JumpTable, Reg, int32_t, Count)                                                              \
  V(JumpIfTrue, Reg, Offset)                       V(JumpUnlessTrue, Reg, Offset)                \
  V(JumpIfNullish, Reg, Offset)                    V(JumpUnlessNullish, Reg, Offset)             \
  V(JumpIfSameBits, Reg, Value, Offset)            V(JumpUnlessSameBits, Reg, Value, Offset)     \
  V(JumpIfEqual, Reg, Reg, Offset)                 V(JumpUnlessEqual, Reg, Reg, Offset)          \
  V(JumpIfStrictEqual, Reg, Reg, Offset)           V(JumpUnlessStrictEqual, Reg, Reg, Offset)    \
  V(JumpIfLess, Reg, Reg, Offset)                  V(JumpUnlessLess, Reg, Reg, Offset)           \
  V(JumpIfAtMost, Reg, Reg, Offset)                V(JumpUnlessAtMost, Reg, Reg, Offset)         \
  V(JumpIfEqualInt, Reg, int32_t, Offset)          V(JumpUnlessEqualInt, Reg, int32_t, Offset)   \
  V(JumpIfStrictEqualInt, Reg, int32_t, Offset)                                                  \
  V(JumpUnlessStrictEqualInt, Reg, int32_t, Offset)                                              \
  V(JumpIfLessInt, Reg, int32_t, Offset)           V(JumpUnlessLessInt, Reg, int32_t, Offset)    \
  V(JumpIfAtMostInt, Reg, int32_t, Offset)         V(JumpUnlessAtMostInt, Reg, int32_t, Offset)  \
  V(JumpIfGreaterInt, Reg, int32_t, Offset)        V(JumpUnlessGreaterInt, Reg, int32_t, Offset) \
  V(JumpIfAtLeastInt, Reg, int32_t, Offset)        V(JumpUnlessAtLeastInt, Reg, int32_t, Offset) \
  V(JumpIfInstance, Reg, Reg, Site*, Offset)       V(JumpUnlessInstance, Reg, Reg, Site*, Offset)

// An access by a computed key has two sites: one for indices, and the next for names.
#define JS_PROPERTY_OPS(V)                                                                       \
  V(GetProperty, Reg, Reg, Site*)                                                                \
    V(GetField, Reg, Reg, Site*)                                                                 \
    V(GetConstant, Reg, Reg, Site*)                                                              \
    V(GetArrayLength, Reg, Reg, Site*)                                                           \
    V(CallGetter, Reg, Reg, Site*)                                                               \
  V(SetProperty, Reg, Reg, Site*)                                                                \
    V(SetField, Reg, Reg, Site*)                                                                 \
    V(AddField, Reg, Reg, Site*)                                                                 \
  V(DefineProperty, Reg, Reg, Site*)                                                             \
  V(GetKeyed, Reg, Reg, Reg, Site*)                                                              \
    V(GetSmiElement, Reg, Reg, Reg, Site*)                                                       \
    V(GetDoubleElement, Reg, Reg, Reg, Site*)                                                    \
    V(GetTaggedElement, Reg, Reg, Reg, Site*)                                                    \
    V(GetAnyKey, Reg, Reg, Reg, Site*)                                                           \
  V(SetKeyed, Reg, Reg, Reg, Site*)                                                              \
    V(SetSmiElement, Reg, Reg, Reg, Site*)                                                       \
    V(SetDoubleElement, Reg, Reg, Reg, Site*)                                                    \
    V(SetTaggedElement, Reg, Reg, Reg, Site*)                                                    \
    V(SetAnyKey, Reg, Reg, Reg, Site*)                                                           \
  V(DefineKeyed, Reg, Reg, Reg, Site*)                                                           \
  V(HasKey, Reg, Reg, Reg, Site*)                                                                \
  V(DeleteKey, Reg, Reg, Reg)                                                                    \
  V(ToKey, Reg, Reg, Reg)                                                                        \
  V(CheckNotNullish, Reg)                                                                        \
  V(GetPrototype, Reg, Reg)                                                                      \
  V(GetSuper, Reg, Reg, Reg, Reg, Site*)                                                         \
  V(SetSuper, Reg, Reg, Reg, Reg)

#define JS_CREATION_OPS(V)                                                                       \
  V(NewObject, Reg, Reg, ObjectLiteral*)                                                         \
  V(CopyProperties, Reg, Reg, Reg, Count)                                                        \
  V(SetLiteralPrototype, Reg, Reg)                                                               \
  V(DefineMethod, Reg, Reg, Reg, MethodForm)                                                     \
  V(NewArray, Reg, Reg, Count, ArraySite*)                                                       \
  V(TryConstructArray, Reg, Reg, Reg, ArraySite*, Offset)                                        \
  V(Append, Reg, Reg)                                                                            \
  V(AppendSpread, Reg, Reg)                                                                      \
  V(ListOf, Reg, Reg)                                                                            \
  V(NewClosure, Reg, Code*)                                                                      \
  V(NameFunction, Reg, Reg)                                                                      \
  V(MakeClass, Reg, Reg, Reg)                                                                    \
  V(CollectArguments, Reg)                                                                       \
  V(NewRest, Reg, Reg, Count)                                                                    \
  V(NewArguments, Reg)                                                                           \
  V(PeekArgumentCount, Reg, Reg)                                                                 \
  V(PeekArgument, Reg, Reg, Reg)

// A numbered call copies its callee and that many arguments into place; for the others, all is in
// place already. Each Construct is followed by a FinishConstruct.
#define JS_CALL_OPS(V)                                                                           \
  V(Call0, Reg, Target, Reg, Reg)                                                                \
  V(Call1, Reg, Reg, Target, Reg, Reg)                                                           \
  V(Call2, Reg, Reg, Reg, Target, Reg, Reg)                                                      \
  V(Call3, Reg, Reg, Reg, Reg, Target, Reg, Reg)                                                 \
  V(CallMethod0, Reg, Reg, Target, Reg, Reg)                                                     \
  V(CallMethod1, Reg, Reg, Reg, Target, Reg, Reg)                                                \
  V(CallMethod2, Reg, Reg, Reg, Reg, Target, Reg, Reg)                                           \
  V(CallMethod3, Reg, Reg, Reg, Reg, Reg, Target, Reg, Reg)                                      \
  V(CallInPlace, Count, Target, Reg, Reg)                                                        \
  V(CallSpread, Reg, Reg)                                                                        \
  V(CallApply, Reg, Reg, Reg)                                                                    \
  V(Construct0, Reg, Reg, Site*, Target, Reg, Reg)                                               \
  V(Construct1, Reg, Reg, Site*, Reg, Target, Reg, Reg)                                          \
  V(Construct2, Reg, Reg, Site*, Reg, Reg, Target, Reg, Reg)                                     \
  V(Construct3, Reg, Reg, Site*, Reg, Reg, Reg, Target, Reg, Reg)                                \
  V(ConstructInPlace, Reg, Site*, Count, Target, Reg, Reg)                                       \
  V(ConstructSpread, Reg, Site*, Reg, Reg)                                                       \
  V(FinishConstruct, Reg, Reg, Reg)                                                              \
  V(LoadNewTarget, Reg)                                                                          \
  V(CheckThisUnbound, Reg)                                                                       \
  V(Return, Reg)                                                                                 \
  V(ReturnConstant, Value)                                                                       \
  V(ReturnFromDerived, Reg, Reg)                                                                 \
  V(ReturnToAccess)                                                                              \
  V(ReturnToNative)

// An iteration takes two registers.
#define JS_CONTROL_OPS(V)                                                                        \
  V(BeginKeys, Reg, Reg, Site*)                                                                  \
  V(NextKey, Reg, Reg, Offset)                                                                   \
  V(BeginIteration, Reg, Reg)                                                                    \
  V(NextValue, Reg, Reg, Offset, Offset)                                                         \
  V(CheckIteratorResult, Reg)                                                                    \
  V(TakeValue, Reg, Reg)                                                                         \
  V(TakeRest, Reg, Reg)                                                                          \
  V(CloseIteration, Reg)                                                                         \
  V(AbortIteration, Reg)                                                                         \
  V(Throw, Reg)                                                                                  \
  V(Rethrow, Reg)                                                                                \
  V(Fail, Failure, Value)

#define JS_OPS(V)                                                                                \
  JS_VARIABLE_OPS(V) JS_ARITHMETIC_OPS(V) JS_JUMP_OPS(V) JS_PROPERTY_OPS(V) JS_CREATION_OPS(V)   \
  JS_CALL_OPS(V) JS_CONTROL_OPS(V)
// clang-format on

namespace morphic::js {

// Those of a literal are enumerable, and those of a class are not.
struct MethodForm {
  enum Part : uint8_t { kValue, kGetter, kSetter };
  Part part;
  bool is_enumerable;
};

// Errors that the compiler can foresee.
// NOLINTNEXTLINE(performance-enum-size): an instruction has an even length.
enum class Failure : uint16_t { kAssignedConstant, kDeletedSuper, kRegularExpression };

// NOLINTNEXTLINE(performance-enum-size): it is also an instruction's first dispatch code.
enum class Op : DispatchCode {
#define JS_ENUMERATOR(name, ...) k##name,
  JS_OPS(JS_ENUMERATOR)
#undef JS_ENUMERATOR
};
inline constexpr size_t kOpCount = static_cast<size_t>(Op::kFail) + 1;

template <Op kOp>
struct FormatOf;
#define JS_FORMAT(name, ...) \
  template <>                \
  struct FormatOf<Op::k##name> : Format<__VA_ARGS__> {};
JS_OPS(JS_FORMAT)
#undef JS_FORMAT

}  // namespace morphic::js

#endif  // MORPHIC_JS_BYTECODE_OPS_H_
