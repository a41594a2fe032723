// What slow paths report to an observer. Events are plain data; hit paths report nothing.

#ifndef MORPHIC_RUNTIME_EVENTS_H_
#define MORPHIC_RUNTIME_EVENTS_H_

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <variant>

#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"

namespace morphic {

enum class SiteState : uint8_t {
  kUninitialised,
  kMonomorphic,
  kPolymorphic,
  kMegamorphic,
};

constexpr const char* NameOf(SiteState state) {
  constexpr const char* kNames[] = {"uninitialised", "monomorphic", "polymorphic", "megamorphic"};
  return kNames[static_cast<size_t>(state)];
}

enum class MissReason : uint8_t {
  kNone,      // The site has not missed.
  kEmpty,     // It was uninitialised.
  kNewMap,    // It had no handler for the map.
  kNewKey,    // A keyed site had no handler for the key.
  kStale,     // A guard of its handler had fired.
  kOwnedMap,  // A keyed site met an owned map, and could not answer from it.
  kDeclined,  // It had a handler, which the host did not use.
  kDisabled,  // Caches are off or being verified.
};
inline constexpr size_t kMissReasonCount = static_cast<size_t>(MissReason::kDisabled) + 1;

// How an array holds its elements. Packed means that there is no hole below its initialised length.
enum class ElementsKind : uint8_t {
  kPackedSmi,
  kHoleySmi,
  kPackedDouble,
  kHoleyDouble,
  kPackedTagged,
  kHoleyTagged,
  kDictionary,
};

constexpr const char* NameOf(ElementsKind kind) {
  constexpr const char* kNames[] = {"packed SMI",   "holey SMI",     "packed double",
                                    "holey double", "packed tagged", "holey tagged",
                                    "dictionary"};
  return kNames[static_cast<size_t>(kind)];
}

// What a guard covers.
enum class GuardScope : uint8_t {
  kHost,     // Whatever the host hung it on.
  kKey,      // One key of a holder: whether it is there, its attributes and its slot.
  kValue,    // The same, but its value in place of its slot.
  kStore,    // That no one relies on a key's value, so that stores to it need not miss.
  kParent,   // The holder's root.
  kIndices,  // All the holder's indexed properties.
  kKeySet,   // Which keys the holder has, and which of them are hidden.
};

struct MapCreated {
  MapId map;
  // The parent of a shared map; what the object had before an owned map; none for a root.
  MapId from;
  bool owned = false;
};

// A site changed its state, or its number of maps.
struct SiteChanged {
  const void* site = nullptr;
  SiteState from = SiteState::kUninitialised;
  SiteState to = SiteState::kUninitialised;
  // The access that missed. No reason, map or key if a sweep, a safe point or a reset did it.
  MissReason reason = MissReason::kNone;
  MapId map = {};
  Key key = {};
};

// A guard fired while something depended on it.
struct GuardFired {
  GuardScope scope = GuardScope::kHost;
  MapId holder = {};
  Key key = {};
};

struct ElementsKindChanged {
  const void* array = nullptr;
  ElementsKind from = ElementsKind::kPackedSmi;
  ElementsKind to = ElementsKind::kPackedSmi;
};

// The heap finished a collection.
struct HeapCollected {
  bool full = false;
  size_t old_bytes = 0;
};

// The collector stopped the program: for a collection, a slice of one, or both.
struct HeapPaused {
  std::chrono::nanoseconds duration = {};
  std::chrono::nanoseconds on_full_collection = {};  // The part of it; the rest was a minor one.
  bool is_idle = false;                              // The host had offered the time.
};

// A full collection ended, or a purge.
struct Collected {
  bool full = false;
  size_t maps_freed = 0;
  size_t maps_left = 0;
};

// In verify mode, the host's answer differed from the one that a cache would have given.
struct VerifyFailed {
  const void* site = nullptr;
  MapId map;
  Key key;
};

using Event = std::variant<MapCreated, SiteChanged, GuardFired, ElementsKindChanged, HeapCollected,
                           Collected, VerifyFailed, HeapPaused>;

class Observer {
 public:
  virtual ~Observer() = default;

  // Called in order, after the change is complete. It may read the VM but must not change it.
  // A map that the event names may have died since; Maps::IsLive says whether it can be read.
  virtual void OnEvent(const Event& event) = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_EVENTS_H_
