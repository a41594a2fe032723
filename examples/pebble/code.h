// The bytecode. a, b and c are registers, and register 0 is `this`.

#ifndef MORPHIC_EXAMPLES_PEBBLE_CODE_H_
#define MORPHIC_EXAMPLES_PEBBLE_CODE_H_

#include <stdint.h>

#include "examples/pebble/value.h"

// Each has two forms: a = b OP c, and next to it a = b OP constant.
#define ARITHMETIC(X) X(ADD) X(SUBTRACT) X(MULTIPLY) X(DIVIDE) X(REMAINDER)
// Each has those two, and then two that jump unless the comparison holds.
#define COMPARISONS(X) X(EQUAL) X(UNEQUAL) X(LESS) X(AT_MOST) X(GREATER) X(AT_LEAST)

#define OTHER_OPERATIONS(X)                                                   \
  X(MOVE)            /* a = b */                                              \
  X(CONSTANT)        /* a = constant */                                       \
  X(NOT)             /* a = !b */                                             \
  X(GET_GLOBAL)      /* a = globals[index] */                                 \
  X(SET_GLOBAL)      /* globals[index] = a */                                 \
  X(JUMP)            /* by `index` instructions */                            \
  X(JUMP_IF)         /* the same, if a */                                     \
  X(JUMP_UNLESS)     /* the same, unless a */                                 \
  X(COUNT)           /* the same, unless ++b reaches c */                     \
  X(CALL)            /* a = a(the next b registers) */                        \
  X(RETURN)          /* a */                                                  \
  X(RETURN_CONSTANT) /* constant */                                           \
  X(STOP)            /* where the script returns to */                        \
  X(NEW_LIST)        /* a = [c registers from b] */                           \
  X(NEW_CLASS)       /* a = a class of the declaration `constant`, below b */ \
  /* The rest are accesses, and `index` numbers them in their function. */    \
  X(GET_FIELD)     /* a = b.constant */                                       \
  X(SET_FIELD)     /* b.constant = a */                                       \
  X(GET_KEYED)     /* a = b[c] */                                             \
  X(SET_KEYED)     /* b[c] = a */                                             \
  X(INVOKE)        /* a = c.constant(the b registers after a) */              \
  X(DEFINE_METHOD) /* the class b gets the method a, named `constant` */

#define ONE_FORM(name) OP_##name,
#define TWO_FORMS(name) OP_##name, OP_##name##_CONSTANT,
#define FOUR_FORMS(name) TWO_FORMS(name) TWO_FORMS(UNLESS_##name)
typedef enum { ARITHMETIC(TWO_FORMS) COMPARISONS(FOUR_FORMS) OTHER_OPERATIONS(ONE_FORM) } Operation;

enum { CONSTANT_FORM = 1, JUMP_FORM = 2 };
enum { MAX_REGISTERS = 255, MAX_ACCESSES = 1 << 16 };
// Accesses are numbered in steps of a site's size, which spares each hit a shift.
enum { ACCESS_STRIDE = 16 };

typedef struct {
  uint8_t operation, a, b, c;
  int32_t index;
  Value constant;
  void (*step)(void);  // The operation's code, which `run` fills in. See dispatch.h.
} Instruction;

typedef struct {
  uint32_t line, column;
} Position;

static inline String* name_of(const Instruction* access) { return as_object(access->constant); }

#endif  // MORPHIC_EXAMPLES_PEBBLE_CODE_H_
