// A stack trace is a Store with two items for each frame, innermost first: its Code, and as an SMI
// the offset of its instruction. Text is made only when someone asks.

#ifndef MORPHIC_JS_REALM_STACK_TRACE_H_
#define MORPHIC_JS_REALM_STACK_TRACE_H_

#include <cstddef>
#include <string>

#include "morphic/heap/store.h"

namespace morphic::js {

// Deeper frames are left out.
inline constexpr size_t kMaxTracedFrames = 10;

// "\n    at f (file:line:column)" for each frame.
std::string FormatStackTrace(const Store& trace);
// "file:line:column" of the innermost frame; empty if there is none.
std::string InnermostPlace(const Store& trace);

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_STACK_TRACE_H_
