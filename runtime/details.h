// What slow paths report to a recorder, such as trace/'s: every Event, and more that would cost an
// ordinary observer too much. Unlike Event, this list may grow in any version.

#ifndef MORPHIC_RUNTIME_DETAILS_H_
#define MORPHIC_RUNTIME_DETAILS_H_

#include <cstdint>
#include <variant>

#include "morphic/runtime/events.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"

namespace morphic {

// The site is as it was before the miss, but for its kind.
struct MissBegan {
  const void* site = nullptr;  // Null if the stub cache was asked without one.
  Key key;
  MapId map;
  MissReason reason = MissReason::kNone;
  bool is_first = false;  // The site is new or reset, whatever was at its address before.
};

// An abandoned miss has none.
struct MissEnded {};

// A guard was fired by a change, and not by the death of its holder or its key.
struct GuardBroken : GuardFired {};

// An object moved, with its keys, under another root.
struct RootChanged {
  MapId from;
  MapId to;
};

struct ElementsConverted {
  const void* array = nullptr;
  ElementsKind from = ElementsKind::kPackedSmi;
  ElementsKind to = ElementsKind::kPackedSmi;
  bool was_empty = false;
};

// Only a read that takes the slow path: the first, for each site and map.
struct ReadPastEnd {
  uint32_t index = 0;
  uint32_t length = 0;
};

// A prototype got its first indexed property.
struct PrototypeIndexed {};

// An access by index found that a prototype has indexed properties.
struct IndicesInherited {};

// The events from here to a HeapPaused are of one pause. All come when it has ended.
struct PauseBegan {};

using Detail =
    std::variant<Event, MissBegan, MissEnded, GuardBroken, RootChanged, ElementsConverted,
                 ReadPastEnd, PrototypeIndexed, IndicesInherited, PauseBegan>;

class DetailObserver {
 public:
  virtual ~DetailObserver() = default;

  // The rules are those of Observer::OnEvent.
  virtual void OnDetail(const Detail& detail) = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_DETAILS_H_
