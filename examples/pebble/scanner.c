#include <ctype.h>
#include <stdlib.h>

#include "examples/pebble/compiler.h"

// Far more than a person writes, and far less than the native stack holds.
enum { MAX_NESTING = 200 };

static const char* const keywords[] = {"and",    "class", "else", "extend", "false", "fn",
                                       "for",    "if",    "in",   "let",    "nil",   "or",
                                       "return", "to",    "true", "while"};

static void skip_space(Compiler* c) {
  for (;;) {
    if (*c->next == '#') c->next += strcspn(c->next, "\n");
    if (!isspace((unsigned char)*c->next)) return;
    if (*c->next++ == '\n') {
      ++c->line;
      c->line_start = c->next;
    }
  }
}

static int scan_word(Compiler* c) {
  const char* start = c->next;
  while (isalnum((unsigned char)*c->next) || *c->next == '_') ++c->next;
  const String* word = intern(c->vm, start, (size_t)(c->next - start));
  c->token.value = object_value(word);
  for (int kind = TOKEN_AND; kind <= TOKEN_WHILE; ++kind) {
    const char* keyword = keywords[kind - TOKEN_AND];
    if (*keyword == *start && strcmp(keyword, word->text) == 0) return kind;
  }
  return TOKEN_NAME;
}

static int scan_string(Compiler* c) {
  const char* start = c->next + 1;
  const size_t length = strcspn(start, "\"\n");
  if (start[length] != '"') fail(c->vm, c->token.position, "the string has no end");
  c->token.value = object_value(intern(c->vm, start, length));
  c->next = start + length + 1;
  return TOKEN_STRING;
}

static int scan(Compiler* c) {
  const unsigned char first = (unsigned char)*c->next;
  if (first == '\0') return TOKEN_END;
  if (first == '"') return scan_string(c);
  if (isalpha(first) || first == '_') return scan_word(c);
  if (isdigit(first)) {
    char* end;
    c->token.value = number_value(strtod(c->next, &end));
    c->next = end;
    return TOKEN_NUMBER;
  }
  static const char before_equals[] = "=!<>";
  const char* pair = *++c->next == '=' ? strchr(before_equals, first) : NULL;
  if (!pair) return first;
  ++c->next;
  return TOKEN_EQUAL + (int)(pair - before_equals);
}

void advance(Compiler* c) {
  c->previous = c->token;
  skip_space(c);
  c->token.position = (Position){c->line, (uint32_t)(c->next - c->line_start) + 1};
  c->token.kind = scan(c);
}

bool accept(Compiler* c, int kind) {
  if (c->token.kind != kind) return false;
  advance(c);
  return true;
}

Value expect(Compiler* c, int kind, const char* what) {
  if (!accept(c, kind)) fail(c->vm, c->token.position, "expected %s", what);
  return c->previous.value;
}

void nest(Compiler* c) {
  if (++c->nesting > MAX_NESTING) fail(c->vm, c->token.position, "this is nested too deeply");
}
