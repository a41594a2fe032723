// Pebble, a small class-based language. docs/porting.md describes it.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "examples/pebble/properties.h"
#include "examples/pebble/traced.h"

static const char usage[] =
    "usage: pebble [FLAG...] PROGRAM\n"
    "  --stress  collect at every chance\n"
    "  --verify  check every cached answer, if built on Morphic\n"
    "  --stats   print the mean size of an instance to stderr\n" TRACE_USAGE;

void fail(Vm* vm, Position position, const char* format, ...) {
  fflush(stdout);
  fprintf(stderr, "%s:", vm->path);
  if (position.line != 0) fprintf(stderr, "%u:%u:", position.line, position.column);
  fputs(" error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  longjmp(vm->on_error, 1);
}

// Null, with errno set, if it cannot be read.
static char* read_file(const char* path) {
  FILE* file = fopen(path, "rb");
  if (!file) return NULL;
  char* text = NULL;
  size_t capacity = 0;
  if (getdelim(&text, &capacity, '\0', file) < 0) {
    free(text);
    text = ferror(file) ? NULL : calloc(1, 1);
  }
  fclose(file);
  return text;
}

static bool interpret(Vm* vm, const char* source) {
  if (setjmp(vm->on_error)) return false;
  vm->strings = new_table(vm, 0);
  start_properties(vm);
  start_tracing(vm, source);
  vm->globals = new_list(vm);
  vm->init_name = intern(vm, "init", strlen("init"));
  define_builtins(vm);
  run(vm, compile(vm, source));
  return true;
}

int main(int argc, char** argv) {
  Vm vm = {.path = argv[argc - 1]};
  bool wants_stats = false;
  bool is_understood = argc > 1 && vm.path[0] != '-';
  for (int i = 1; i < argc - 1; ++i) {
    bool* flag = strcmp(argv[i], "--stress") == 0   ? &vm.options.stress
                 : strcmp(argv[i], "--verify") == 0 ? &vm.options.verify
                 : strcmp(argv[i], "--stats") == 0  ? &wants_stats
                                                    : NULL;
    if (flag) *flag = true;
    is_understood = is_understood && (flag || take_trace_flag(&vm, argv[i]));
  }
  if (!is_understood) {
    fputs(usage, stderr);
    return 2;
  }
  char* source = read_file(vm.path);
  if (!source) {
    perror(vm.path);
    return 1;
  }

  const bool has_run = interpret(&vm, source);
  const bool has_written = stop_tracing(&vm);
  free(source);
  free(vm.stack);
  free(vm.frames);
  free_objects(&vm);
  const bool is_sound = stop_properties(&vm);
  if (!is_sound) fputs("error: a cache would have given a wrong answer\n", stderr);
  if (wants_stats && vm.dead_instances != 0) {
    fprintf(stderr, "%zu bytes an instance\n", vm.dead_instance_bytes / vm.dead_instances);
  }
  return has_run && has_written && is_sound ? 0 : 1;
}
