#ifndef MORPHIC_TRACE_FINDING_H_
#define MORPHIC_TRACE_FINDING_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "morphic/trace/host.h"

namespace morphic::trace {

// Something that the program does which defeats a cache or a fast path.
struct Finding {
  enum class Kind : uint8_t {
    kDifferingOrder,
    kLateProperty,
    kPrototypePerObject,
    kManyShapes,
    kDictionary,
    kHoleyArray,
    kSparseArray,
    kWidenedArray,
    kReadPastEnd,
    kIndexedPrototype,
    kChangedPrototype,
    kSeveralTargets,
    kMixedOperands,
  };

  Kind kind;
  std::string cause;                // Code in it stands between backquotes.
  std::vector<Place> places = {};   // Where it costs time. The first is the one to look at.
  std::vector<Place> origins = {};  // What brought it about.
  // Measured at `places`. A remedy saves at most that there.
  std::chrono::nanoseconds cost = {};
};

const char* TitleOf(Finding::Kind kind);
const char* RemedyFor(Finding::Kind kind);

}  // namespace morphic::trace

#endif  // MORPHIC_TRACE_FINDING_H_
