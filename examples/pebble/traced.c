// Pebble as a host of the recorder. Under tracing, each instruction first runs traced_step, which
// notes where the program is; without it, nothing here runs.

#include "examples/pebble/traced.h"

#include <morphic/trace.h>
#include <stdio.h>
#include <stdlib.h>

enum { OUTPUT_COUNT = MORPHIC_OUTPUT_GRAPHVIZ + 1 };
// Operands are looked at for this many instructions after each sample.
enum { CLOSE_STEPS = 256 };

struct Tracing {
  morphic_recorder* recorder;
  uint32_t topics;
  FILE* files[OUTPUT_COUNT];
  const char* paths[OUTPUT_COUNT];
  uint32_t source;
  const Step* steps;
  int close_steps;
  // The instruction that is running.
  const Function* function;
  const Instruction* at;
  const Frame* frame;
};

// What the recorder asks.

static morphic_text text_of_name(const String* name) {
  return (morphic_text){name->text, name->length};
}

static morphic_place place_of(const Vm* vm, const Function* function, const Instruction* at) {
  const Position position = function->positions[at - function->code];
  return (morphic_place){vm->tracing->source, position.line, position.column};
}

static morphic_text name_of_key(void* vm, morphic_key key) {
  (void)vm;
  return text_of_name((const String*)key);
}

static morphic_place here(void* context) {
  const Vm* vm = context;
  const Tracing* tracing = vm->tracing;
  return tracing->at ? place_of(vm, tracing->function, tracing->at) : (morphic_place){0, 0, 0};
}

// A site misses only while its own instruction runs.
static morphic_place place_of_site(void* vm, const morphic_site* site) {
  (void)site;
  return here(vm);
}

static morphic_text name_of_root(void* vm, const morphic_root_traits* traits) {
  (void)vm;
  const Class* klass = as_a(traits->word, CLASS);
  return klass ? text_of_name(klass->declaration->name) : (morphic_text){"", 0};
}

static size_t stack(void* context, morphic_frame* frames, size_t capacity) {
  const Vm* vm = context;
  const Function* function = vm->tracing->function;
  const Instruction* at = vm->tracing->at;
  size_t count = 0;
  // The first frame is that of `run`, which calls the script.
  for (const Frame* frame = vm->tracing->frame; at && frame != vm->frames && count < capacity;) {
    frames[count++] =
        (morphic_frame){text_of_name(function->name), place_of(vm, function, function->code),
                        place_of(vm, function, at)};
    --frame;
    function = frame->function;
    at = frame->call;
  }
  return count;
}

// What it is told.

static void note_operands(Vm* vm, Value left, Value right) {
  const char* types = is_number(left) && is_number(right)   ? "two numbers"
                      : is_number(left) || is_number(right) ? "a string and a number"
                                                            : "no number";
  morphic_note_operands(vm->tracing->recorder, here(vm), types);
}

STEP(traced_step) {
  Tracing* tracing = vm->tracing;
  // These two are for the instruction that has just ended. Only a call or an access changes maps.
  if (tracing->at && tracing->at->operation >= OP_CALL) morphic_finish_change(vm->runtime);
  if (morphic_sample_if_due(tracing->recorder)) tracing->close_steps = CLOSE_STEPS;

  tracing->function = function;
  tracing->at = at;
  tracing->frame = frame;
  if (RARELY(tracing->close_steps > 0)) {
    --tracing->close_steps;
    if (at->operation == OP_ADD) note_operands(vm, B, C);
    if (at->operation == OP_ADD_CONSTANT) note_operands(vm, B, at->constant);
  }
  GO(tracing->steps[at->operation]);
}

void trace_function(Vm* vm, Function* function, const Step* steps) {
  if (!vm->tracing) return;
  vm->tracing->steps = steps;
  for (uint32_t i = 0; i < function->length; ++i) {
    function->code[i].step = (void (*)(void))traced_step;
  }
}

void trace_collection(Vm* vm, bool begins) {
  if (!vm->tracing) return;
  (begins ? morphic_note_collection_begins : morphic_note_collection_ends)(vm->tracing->recorder);
}

// Flags and files.

static const struct {
  const char* name;  // It ends in "=" if it takes a path.
  uint32_t topic;
  morphic_output output;  // Unless it has a topic.
} flags[] = {{"--trace-ic", MORPHIC_LOG_CACHES, 0},
             {"--trace-maps", MORPHIC_LOG_MAPS, 0},
             {"--trace-gc", MORPHIC_LOG_COLLECTIONS, 0},
             {"--report", 0, MORPHIC_OUTPUT_REPORT},
             {"--prof", 0, MORPHIC_OUTPUT_PROFILE},
             {"--explore=", 0, MORPHIC_OUTPUT_EXPLORER},
             {"--prof-folded=", 0, MORPHIC_OUTPUT_FOLDED_STACKS},
             {"--trace-out=", 0, MORPHIC_OUTPUT_TRACE_EVENTS},
             {"--maps-dot=", 0, MORPHIC_OUTPUT_GRAPHVIZ}};

static FILE* open_or_exit(const char* path) {
  FILE* file = fopen(path, "wb");
  if (file) return file;
  perror(path);
  exit(2);
}

bool take_trace_flag(Vm* vm, const char* flag) {
  const char* equals = strchr(flag, '=');
  const char* path = equals ? equals + 1 : NULL;
  const size_t length = path ? (size_t)(path - flag) : strlen(flag);
  for (size_t i = 0; i < sizeof flags / sizeof *flags; ++i) {
    if (strlen(flags[i].name) != length || strncmp(flag, flags[i].name, length) != 0) continue;
    if (!vm->tracing) vm->tracing = calloc(1, sizeof(Tracing));
    if (!vm->tracing) abort();
    vm->tracing->topics |= flags[i].topic;
    if (flags[i].topic) return true;
    vm->tracing->paths[flags[i].output] = path;
    vm->tracing->files[flags[i].output] = path ? open_or_exit(path) : stderr;
    return true;
  }
  return false;
}

static void write_to(void* file, const char* bytes, size_t length) {
  fwrite(bytes, 1, length, file);
}

void start_tracing(Vm* vm, const char* source) {
  Tracing* tracing = vm->tracing;
  if (!tracing) return;
  const morphic_trace_host host = {name_of_key, place_of_site, here, name_of_root, stack, NULL, vm};
  const morphic_trace_options options = {.log = {write_to, stderr}, .log_topics = tracing->topics};
  const morphic_error error =
      morphic_new_recorder(vm->runtime, &host, &options, &tracing->recorder);
  if (error) fail(vm, NOWHERE, "%s", morphic_error_message(error));
  tracing->source =
      morphic_add_source(tracing->recorder, vm->path, (morphic_text){source, strlen(source)});
}

bool stop_tracing(Vm* vm) {
  Tracing* tracing = vm->tracing;
  if (!tracing) return true;
  fflush(stdout);
  bool has_written = true;
  for (int output = 0; tracing->recorder && output < OUTPUT_COUNT; ++output) {
    FILE* file = tracing->files[output];
    if (!file) continue;
    morphic_write_output(tracing->recorder, output, (morphic_sink){write_to, file});
    const bool has_failed = ferror(file);
    if (file == stderr || (fclose(file) == 0 && !has_failed)) continue;
    perror(tracing->paths[output]);
    has_written = false;
  }
  morphic_free_recorder(tracing->recorder);
  free(tracing);
  vm->tracing = NULL;
  return has_written;
}
