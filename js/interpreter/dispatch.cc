// Makes the handlers from the definitions in handlers/, and goes from one to the next: by tail
// calls under clang, and otherwise by returning to a loop.

#include "morphic/js/interpreter/dispatch.h"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include "absl/base/config.h"
#include "morphic/js/interpreter/handlers/arithmetic.h"
#include "morphic/js/interpreter/handlers/calls.h"
#include "morphic/js/interpreter/handlers/control.h"
#include "morphic/js/interpreter/handlers/creation.h"
#include "morphic/js/interpreter/handlers/jumps.h"
#include "morphic/js/interpreter/handlers/keyed.h"
#include "morphic/js/interpreter/handlers/properties.h"
#include "morphic/js/interpreter/handlers/variables.h"
#include "morphic/js/interpreter/sequences.h"
#include "morphic/js/interpreter/watcher.h"

// With preserve_none a handler saves no registers, and its arguments are in those that calls keep.
// ASan's frames need a register that it does not leave.
#if defined(__clang__) && !defined(ABSL_HAVE_ADDRESS_SANITIZER)
#define JS_CONVENTION __attribute__((preserve_none))
#else
#define JS_CONVENTION
#endif

#if defined(__clang__)
#define JS_TAIL_CALL [[clang::musttail]] return
#define JS_GO_TO(next) \
  JS_TAIL_CALL table[Read<DispatchCode>((next).pc)].run(interpreter, (next).pc, (next).fp, table)
#else
#define JS_TAIL_CALL return
#define JS_GO_TO(next) return next
#endif

#define JS_HANDLER(name)                                                                \
  JS_CONVENTION Activation name(Interpreter& interpreter, const uint8_t* pc, Value* fp, \
                                [[maybe_unused]] const Entry* table)

namespace morphic::js {

// A handler gives the activation to go on with, or at the end none.
struct DispatchEntry {
  JS_CONVENTION Activation (*run)(Interpreter&, const uint8_t*, Value*, const DispatchEntry*);
};

namespace {

using Entry = DispatchEntry;

template <Op kOp>
struct DefinitionOf;
#define JS_DEFINITION(name, ...) \
  template <>                    \
  struct DefinitionOf<Op::k##name> : std::type_identity<op::name> {};
JS_OPS(JS_DEFINITION)
#undef JS_DEFINITION

// Calls the two halves of a definition with an instruction's operands.
template <Op kOp, typename = std::make_index_sequence<FormatOf<kOp>::kCount>>
struct Decoder;

template <Op kOp, size_t... kIndex>
struct Decoder<kOp, std::index_sequence<kIndex...>> {
  using Format = FormatOf<kOp>;

  template <typename Definition>
  static constexpr bool kHasQuick = requires(Frame& frame, const uint8_t* pc) {
    Definition::Quick(frame, Format::template Operand<kIndex>(pc)...);
  };
  template <typename Definition>
  static constexpr bool kHasSlow = requires(Interpreter& interpreter, const uint8_t* pc) {
    Definition::Slow(interpreter, Format::template Operand<kIndex>(pc)...);
  };

  template <typename Definition>
  JS_QUICK Flow Quick(Frame& frame, [[maybe_unused]] const uint8_t* pc) {
    return Definition::Quick(frame, Format::template Operand<kIndex>(pc)...);
  }
  template <typename Definition>
  JS_QUICK Error Slow(Interpreter& interpreter, const uint8_t* pc) {
    return Definition::Slow(interpreter, Format::template Operand<kIndex>(pc)...);
  }
};

template <typename Definition, Op kOp, Op... kRest>
MORPHIC_ALWAYS_INLINE JS_HANDLER(Run);

// When the quick path declines.
template <typename Definition, Op kOp>
MORPHIC_NOINLINE JS_HANDLER(RunOtherwise) {
  if constexpr (requires { typename Definition::Otherwise; }) {
    JS_TAIL_CALL Run<typename Definition::Otherwise, kOp>(interpreter, pc, fp, table);
  } else {
    interpreter.Sync({pc + FormatOf<kOp>::kBytes, fp});
    const Error error = Decoder<kOp>::template Slow<Definition>(interpreter, pc);
    if (MORPHIC_UNLIKELY(error != Error::kNone)) interpreter.Unwind(error);
    JS_GO_TO(interpreter.current());
  }
}

template <Op kOp, Op... kRest>
MORPHIC_ALWAYS_INLINE JS_HANDLER(RunOps) {
  JS_TAIL_CALL Run<typename DefinitionOf<kOp>::type, kOp, kRest...>(interpreter, pc, fp, table);
}

template <typename Definition, Op kOp, Op... kRest>
MORPHIC_ALWAYS_INLINE JS_HANDLER(Run) {
  if constexpr (Decoder<kOp>::template kHasQuick<Definition>) {
    Frame frame{{pc + FormatOf<kOp>::kBytes, fp}, interpreter};
    const Flow flow = Decoder<kOp>::template Quick<Definition>(frame, pc);
    if (flow == Flow::kNext) {
      if constexpr (sizeof...(kRest) != 0) {
        JS_TAIL_CALL RunOps<kRest...>(interpreter, frame.pc, fp, table);
      } else {
        JS_GO_TO(frame);
      }
    }
    if (flow == Flow::kJump) JS_GO_TO(frame);
    if (flow == Flow::kExit) return {};
  }
  if constexpr (Decoder<kOp>::template kHasSlow<Definition> ||
                requires { typename Definition::Otherwise; }) {
    JS_TAIL_CALL RunOtherwise<Definition, kOp>(interpreter, pc, fp, table);
  } else {
    __builtin_unreachable();
  }
}

template <size_t kCode, size_t... kIndex>
constexpr Entry EntryFor(std::index_sequence<kIndex...> /*places*/) {
  return {RunOps<kSequences[kCode].ops[kIndex]...>};
}

template <size_t... kCode>
constexpr std::array<Entry, sizeof...(kCode)> TableFor(std::index_sequence<kCode...> /*codes*/) {
  return {EntryFor<kCode>(std::make_index_sequence<kSequences[kCode].length>())...};
}

constexpr auto kTable = TableFor(std::make_index_sequence<kSequences.size()>());

JS_HANDLER(RunWatched) {
  JS_TAIL_CALL kTable[interpreter.watcher()->Step({pc, fp})].run(interpreter, pc, fp, table);
}

void Overwrite(Entry& entry, Entry value) {
  std::atomic_ref(entry.run).store(value.run, std::memory_order_relaxed);
}

}  // namespace

Watcher::Watcher() : table_(std::make_unique<Entry[]>(kTable.size())) { Restore(); }
Watcher::~Watcher() = default;

void Watcher::Divert() {
  for (size_t i = 0; i < kTable.size(); ++i) Overwrite(table_[i], {RunWatched});
}

void Watcher::Restore() {
  for (size_t i = 0; i < kTable.size(); ++i) Overwrite(table_[i], kTable[i]);
  last_ = {};
}

void Dispatch(Interpreter& interpreter, Activation start) {
  const Watcher* watcher = interpreter.watcher();
  const Entry* table = MORPHIC_UNLIKELY(watcher != nullptr) ? watcher->table() : kTable.data();
  Activation next = start;
  do {
    next = table[Read<DispatchCode>(next.pc)].run(interpreter, next.pc, next.fp, table);
  } while (next.pc != nullptr);
}

}  // namespace morphic::js
