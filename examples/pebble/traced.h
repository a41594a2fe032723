// Tracing, which only the build on Morphic has. docs/tracing.md explains it.

#ifndef MORPHIC_EXAMPLES_PEBBLE_TRACED_H_
#define MORPHIC_EXAMPLES_PEBBLE_TRACED_H_

#include "examples/pebble/dispatch.h"

#ifdef PEBBLE_ON_MORPHIC

#define TRACE_USAGE                                                       \
  "  --report, --prof, --trace-ic, --trace-maps, --trace-gc  to stderr\n" \
  "  --explore=, --prof-folded=, --trace-out=, --maps-dot=   to a file\n"

// Returns false if it is no flag of tracing. Ends the process if its file cannot be written.
bool take_trace_flag(Vm* vm, const char* flag);
void start_tracing(Vm* vm, const char* source);
// Has every instruction of the function pass through the recorder, if there is one.
void trace_function(Vm* vm, Function* function, const Step* steps);
void trace_collection(Vm* vm, bool begins);
// Before the program's objects are freed. Returns false if an output could not be written.
bool stop_tracing(Vm* vm);

#else

#define TRACE_USAGE ""
#define take_trace_flag(vm, flag) false
#define start_tracing(vm, source)
#define trace_function(vm, function, steps)
#define trace_collection(vm, begins)
#define stop_tracing(vm) true

#endif

#endif  // MORPHIC_EXAMPLES_PEBBLE_TRACED_H_
