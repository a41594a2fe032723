// Each operation is a function that ends by jumping to the next instruction's, with the
// interpreter's state in its arguments. A rare case is another such function, so it costs the
// common one no registers.

#ifndef MORPHIC_EXAMPLES_PEBBLE_DISPATCH_H_
#define MORPHIC_EXAMPLES_PEBBLE_DISPATCH_H_

#include "examples/pebble/vm.h"

#if __has_attribute(musttail)
#define TAIL_CALL __attribute__((musttail))
#else
#define TAIL_CALL  // BUILD asks for the optimisation instead.
#endif

#ifndef __has_feature
#define __has_feature(name) 0  // NOLINT(bugprone-reserved-identifier): clang's own name.
#endif

// ASan's frames need a register that preserve_none does not leave.
#if __has_attribute(preserve_none) && !__has_feature(address_sanitizer)
#define SAVES_NO_REGISTERS __attribute__((preserve_none))
#else
#define SAVES_NO_REGISTERS
#endif

// NOLINTBEGIN(bugprone-macro-parentheses): these make declarations and statements.

// `frame` is where a call saves its caller.
#define SIGNATURE(name)                                                                       \
  SAVES_NO_REGISTERS void name(Vm* vm, const Instruction* at, Value* registers, Frame* frame, \
                               Function* function)
#define STEP(name) static __attribute__((noinline)) SIGNATURE(name)
#define GO(step) TAIL_CALL return step(vm, at, registers, frame, function)
#define ADVANCE(distance)                                                         \
  do {                                                                            \
    at += (distance);                                                             \
    __asm__ volatile("" : "+r"(at)); /* Keeps two paths from sharing one jump. */ \
    GO(((Step)at->step));                                                         \
  } while (false)
#define NEXT ADVANCE(1)

#define A registers[at->a]
#define B registers[at->b]
#define C registers[at->c]

#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define REQUIRE(condition, ...) \
  if (RARELY(!(condition))) fail(vm, function->positions[at - function->code], __VA_ARGS__)
#define COLLECT_IF_DUE() \
  if (RARELY(vm->bytes > vm->collect_at)) collect(vm, registers + function->register_count)

// NOLINTEND(bugprone-macro-parentheses)

typedef SIGNATURE((*Step));

#endif  // MORPHIC_EXAMPLES_PEBBLE_DISPATCH_H_
