// A recorder hears of a change when an observer would. So a traced host calls
// morphic_finish_change after each change that no miss follows, before it moves to another place.

#ifndef MORPHIC_CAPI_TRACE_RECORDER_H_
#define MORPHIC_CAPI_TRACE_RECORDER_H_

// NOLINTBEGIN(modernize-*,performance-enum-size): this is C.

#include "morphic/capi/maps.h"
#include "morphic/capi/observer.h"
#include "morphic/capi/runtime.h"
#include "morphic/capi/sites.h"

MORPHIC_BEGIN_C

// Any bytes. The library has copied them before it next calls the host, or returns.
typedef struct morphic_text {
  const char* bytes;
  size_t length;
} morphic_text;

// Lines and columns count from 1, and a column counts characters. All zeros is nowhere.
typedef struct morphic_place {
  uint32_t source;  // From morphic_add_source.
  uint32_t line;
  uint32_t column;
} morphic_place;

// A call in progress.
typedef struct morphic_frame {
  morphic_text function;
  morphic_place definition;
  morphic_place at;
} morphic_frame;

// These may read the VM, but must not change it.
typedef struct morphic_trace_host {
  morphic_text (*name_of_key)(void* context, morphic_key key);
  // Asked during the site's first miss. A site that is nowhere is left out of the reports.
  morphic_place (*place_of_site)(void* context, const morphic_site* site);

  // The rest may be null.

  // Where the program is now. Without it, only what happens during a miss has a place.
  morphic_place (*here)(void* context);
  morphic_text (*name_of_root)(void* context, const morphic_root_traits* traits);
  // Fills in as many calls as fit, innermost first, and returns how many.
  size_t (*stack)(void* context, morphic_frame* frames, size_t capacity);
  // Called on the sampler's thread, shortly before each sample is due.
  void (*expect_sample)(void* context);
  void* context;
} morphic_trace_host;

typedef struct morphic_sink {
  void (*write)(void* context, const char* bytes, size_t length);
  void* context;
} morphic_sink;

enum {
  MORPHIC_LOG_CACHES = 1 << 0,
  MORPHIC_LOG_MAPS = 1 << 1,
  MORPHIC_LOG_ELEMENTS = 1 << 2,
  MORPHIC_LOG_SPECIALISED = 1 << 3,
  MORPHIC_LOG_UNDONE = 1 << 4,
  MORPHIC_LOG_COLLECTIONS = 1 << 5
};

// A field that is zero takes its default.
typedef struct morphic_trace_options {
  morphic_sink log;  // Gets a line, with its newline, for each event of the topics.
  uint32_t log_topics;
  uint32_t sample_microseconds;
  size_t max_rows;   // Of each table. What does not fit is counted, and outputs say so.
  bool no_samples;   // Then no thread is started.
  bool no_timeline;  // Only MORPHIC_OUTPUT_TRACE_EVENTS needs it.
} morphic_trace_options;

typedef struct morphic_recorder morphic_recorder;

// `options` may be null. A runtime can have one recorder at a time, beside its observer.
morphic_error morphic_new_recorder(morphic_runtime* runtime, const morphic_trace_host* host,
                                   const morphic_trace_options* options,
                                   morphic_recorder** recorder);
// Before its runtime. Does nothing to null.
void morphic_free_recorder(morphic_recorder* recorder);

// Returns the number for places in it. With empty text, there is no source view.
uint32_t morphic_add_source(morphic_recorder* recorder, const char* name, morphic_text text);

// Call it often, where `stack` can answer. Returns whether it took a sample.
bool morphic_sample_if_due(morphic_recorder* recorder);

// For a host with a collector of its own: around each time that it stops the program.
void morphic_note_collection_begins(morphic_recorder* recorder);
void morphic_note_collection_ends(morphic_recorder* recorder);
// `from` and `to` name two forms of the code at the place.
void morphic_note_specialised(morphic_recorder* recorder, morphic_place place, const char* from,
                              const char* to);
// A null reason means the latest miss or broken guard.
void morphic_note_undone(morphic_recorder* recorder, morphic_place place, const char* from,
                         const char* to, const char* reason);
// These three need not be told of every execution. Types are such as "number and string".
void morphic_note_target(morphic_recorder* recorder, morphic_place place, morphic_text function,
                         morphic_place definition);
void morphic_note_operands(morphic_recorder* recorder, morphic_place place, const char* types);
// The code there works on the array, so its time counts towards a finding about that.
void morphic_note_array(morphic_recorder* recorder, morphic_place place, const void* array,
                        morphic_elements_kind kind);

typedef enum morphic_output {
  MORPHIC_OUTPUT_PROFILE,        // Text: time by function and by line.
  MORPHIC_OUTPUT_FOLDED_STACKS,  // For flame-graph tools, in microseconds.
  MORPHIC_OUTPUT_REPORT,         // Text: the dearest findings.
  MORPHIC_OUTPUT_EXPLORER,       // One HTML page.
  MORPHIC_OUTPUT_TRACE_EVENTS,   // Chrome's trace-event JSON.
  MORPHIC_OUTPUT_GRAPHVIZ        // The transition trees.
} morphic_output;

// At any time. The text is valid UTF-8, and comes in pieces.
void morphic_write_output(morphic_recorder* recorder, morphic_output output, morphic_sink sink);

MORPHIC_END_C

// NOLINTEND(modernize-*,performance-enum-size)

#endif  // MORPHIC_CAPI_TRACE_RECORDER_H_
