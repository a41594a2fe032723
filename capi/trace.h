// <morphic/trace.h>: logs, a profile, findings and the explorer, in C99, for either level of the
// library. docs/tracing.md is the manual.

#ifndef MORPHIC_CAPI_TRACE_H_
#define MORPHIC_CAPI_TRACE_H_

#include "morphic/capi/trace/recorder.h"
#include "morphic/morphic.h"

#endif  // MORPHIC_CAPI_TRACE_H_
