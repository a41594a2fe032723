// The compiler makes one pass, from text to register code.

#ifndef MORPHIC_EXAMPLES_PEBBLE_COMPILER_H_
#define MORPHIC_EXAMPLES_PEBBLE_COMPILER_H_

#include "examples/pebble/vm.h"

// A mark of one character is its own kind.
enum {
  TOKEN_END = 0,
  TOKEN_NAME = 256,
  TOKEN_NUMBER,
  TOKEN_STRING,
  TOKEN_EQUAL,
  TOKEN_UNEQUAL,
  TOKEN_AT_MOST,
  TOKEN_AT_LEAST,
  TOKEN_AND,  // The keywords, in the order of scanner.c's list.
  TOKEN_CLASS,
  TOKEN_ELSE,
  TOKEN_EXTEND,
  TOKEN_FALSE,
  TOKEN_FN,
  TOKEN_FOR,
  TOKEN_IF,
  TOKEN_IN,
  TOKEN_LET,
  TOKEN_NIL,
  TOKEN_OR,
  TOKEN_RETURN,
  TOKEN_TO,
  TOKEN_TRUE,
  TOKEN_WHILE
};

typedef struct {
  int kind;
  Value value;  // Of a name, a number or a string.
  Position position;
} Token;

// The function that is being compiled. Its variables have the first registers.
typedef struct {
  Function* function;
  String** variables;  // Room for MAX_REGISTERS.
  int variable_count;
  int next_register;
  int block_depth;
  uint32_t last_target;  // A jump lands on this instruction, so the one before must stay as it is.
  bool is_init;
} Scope;

typedef struct {
  Vm* vm;
  const char* next;
  const char* line_start;
  uint32_t line;
  Token token;     // The one ahead.
  Token previous;  // Whose position an instruction gets.
  Scope* scope;
  int nesting;
} Compiler;

// What an expression stands for. It is loaded or stored only when its use is known.
typedef struct {
  enum { IN_REGISTER, A_CONSTANT, A_GLOBAL, A_FIELD, A_KEYED } kind;
  int base;     // The register, or the object's.
  int key;      // The key's register.
  Value value;  // The constant, or the name.
  Position position;
} Operand;

// scanner.c
void advance(Compiler* c);
bool accept(Compiler* c, int kind);
Value expect(Compiler* c, int kind, const char* what);
// Bounds the compiler's recursion. Undo it with --c->nesting.
void nest(Compiler* c);

// emitter.c
uint32_t emit(Compiler* c, Instruction instruction);
void emit_access(Compiler* c, Instruction instruction, Position position);
int new_register(Compiler* c);
void load_into(Compiler* c, Operand operand, int target);
// `first_free` was the next register before the operand was compiled.
int load(Compiler* c, Operand operand, int first_free);
int load_next(Compiler* c, Operand operand, int first_free);
void store(Compiler* c, Operand place, Operand value, int first_free);
// Returns the jump, for `land`.
uint32_t jump_unless(Compiler* c, int condition);
uint32_t label(Compiler* c);
void land(Compiler* c, uint32_t jump);

// expressions.c
Operand expression(Compiler* c);

static inline Operand in_register(int number) {
  return (Operand){.kind = IN_REGISTER, .base = number};
}
static inline Operand constant(Value value) {
  return (Operand){.kind = A_CONSTANT, .value = value};
}

#endif  // MORPHIC_EXAMPLES_PEBBLE_COMPILER_H_
