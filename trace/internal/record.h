// All that is known of a run. It refers to nothing in the VM, and every part of it is bounded.

#ifndef MORPHIC_TRACE_INTERNAL_RECORD_H_
#define MORPHIC_TRACE_INTERNAL_RECORD_H_

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/node_hash_set.h"
#include "absl/strings/string_view.h"
#include "morphic/ic/access.h"
#include "morphic/runtime/events.h"
#include "morphic/runtime/property.h"
#include "morphic/trace/host.h"
#include "morphic/trace/internal/table.h"
#include "morphic/trace/internal/text.h"
#include "morphic/trace/recorder.h"

namespace morphic::trace::internal {

// Printable and interned, so its address identifies it.
using Name = absl::string_view;
using Duration = std::chrono::nanoseconds;

inline double Milliseconds(Duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

// What a sample found the thread doing.
enum Activity : uint8_t { kProgram, kMissing, kCollecting, kRecording };
inline constexpr std::array kActivityNames = {"program", "cache misses", "collection", "recording"};

struct Times : std::array<Duration, kActivityNames.size()> {
  Duration total() const { return std::accumulate(begin(), end(), Duration()); }
};

struct SourceRow {
  Name name;
  SourceText text;
};

struct MapRow {
  enum Kind : uint8_t { kRoot, kAddsKey, kLocked, kDictionary, kHolder };

  // The maps that add its keys, in order. For an owned map, those that it had when it became one.
  std::vector<const MapRow*> Chain() const;
  // What it adds to its parent.
  std::string Label() const;
  bool is_shared() const { return kind < kDictionary; }

  uint32_t index = 0;
  MapId id;  // Another may have it after this one.
  Kind kind = kRoot;
  Attributes attributes = Attributes::kNone;
  Name name = {};  // Of its key, its root or its integrity level.
  const MapRow* parent = nullptr;
  const MapRow* root = nullptr;
  Place origin = {};
};

struct SiteRow {
  // Enough to see a pattern, and to compare by eye.
  static constexpr size_t kMaxMaps = 16;
  static constexpr size_t kMaxSteps = 24;

  // A miss, or with no reason, a sweep or a safe point.
  struct Step {
    Duration time;
    SiteState from;
    SiteState to;
    MissReason reason;
    const MapRow* map;
    Name key;
  };

  Place place;
  Access access;
  bool is_keyed;
  Name key;  // Of a named site.
  SiteState state = SiteState::kUninitialised;
  SiteState worst_state = SiteState::kUninitialised;
  bool has_more_maps = false;
  bool has_several_keys = false;
  uint64_t misses = 0;
  uint64_t later_steps = 0;
  Duration miss_time = {};
  std::vector<const MapRow*> maps = {};
  std::vector<Step> history = {};
};

struct FunctionRow {
  uint32_t index;
  Name name;
  Place place;
  Times self = {};
  Duration total = {};
  uint64_t last_sample = 0;  // So that recursion counts once.
};

// A node of the call tree.
struct CallRow {
  uint32_t index;
  const CallRow* caller;
  const FunctionRow* function;
  Times self = {};
};

struct SampleRow {
  Duration time;
  const CallRow* call;
};

// What is known of a place, other than its sites.
struct Spot {
  // Of targets, and of operand types.
  static constexpr size_t kMaxVariants = 8;

  struct Operands {
    Name types;
    uint64_t count;
  };
  enum Dictionary : uint8_t { kNoDictionary, kComputedKeys, kManyKeys, kDeletions };

  void NoteTarget(const FunctionRow* target);

  Place place;
  Times times = {};
  const FunctionRow* function = nullptr;
  uint64_t calls = 0;
  std::vector<const FunctionRow*> targets = {};
  std::vector<Operands> operands = {};
  Dictionary dictionary = kNoDictionary;
  bool indexes_prototype = false;
  bool inherits_indices = false;
  bool reads_past_end = false;
  uint32_t index_past_end = 0;
  uint32_t length_read_past = 0;
};

// Of those that one change affects.
inline constexpr size_t kMaxAffectedPlaces = 16;

struct ElementsRow {
  Place place;
  ElementsKind from;
  ElementsKind to;
  uint64_t count = 0;
  uint64_t nonempty_count = 0;
  std::vector<Place> users = {};  // Of those arrays, afterwards.
};

struct UndoneRow {
  Place place;
  Name from;
  Name to;
  Name reason;
  uint64_t count = 0;
};

// A change that broke a guard.
struct ChangeRow {
  std::string Describe() const;

  Place place;
  GuardScope scope;
  Name key;
  uint64_t count = 0;
  uint64_t stale_misses = 0;
  Duration miss_time = {};
  std::vector<Place> places = {};  // Of the sites that it made miss.
};

struct EventRow {
  Duration time;
  Duration length;
  Place place;
  std::string text;
};

using morphic::NameOf;
const char* NameOf(Access access);
const char* NameOf(MissReason reason);
const char* NameOf(Topic topic);
const char* NameOf(Integrity level);

class Record {
 public:
  explicit Record(size_t max_rows);

  Name Intern(std::string_view bytes);
  uint32_t AddSource(std::string_view name, std::string_view text);
  // These two give null if there is no room, or no place.
  Spot* SpotAt(Place place);
  FunctionRow* RowFor(const Function& function);
  void NoteOperands(Place place, std::string_view types);

  // Null if there is no such source.
  const SourceRow* SourceOf(Place place) const;
  // "file:line", and "file:line:column".
  std::string LineOf(Place place) const;
  std::string Describe(Place place) const;
  // "name (file:line)"
  std::string Describe(const FunctionRow& function) const;
  // The access as the source spells it, or else its key.
  std::string ExpressionOf(const SiteRow& site) const;
  // What the program itself spent there.
  Duration TimeAt(Place place) const;
  Duration CostOf(const SiteRow& site) const { return TimeAt(site.place) + site.miss_time; }
  // A sentence on what there was no room for; empty if all is here.
  std::string Dropped() const;

  Table<SourceRow> sources;
  Table<MapRow> maps;
  Table<SiteRow> sites;
  Table<Spot> spots;
  Table<ElementsRow> elements;
  Table<UndoneRow> undone;
  Table<ChangeRow> changes;
  Table<FunctionRow> functions;
  Table<CallRow> calls;
  Table<SampleRow> samples;
  // By topic, so that a flood of one leaves room for the others.
  std::vector<Table<EventRow>> events;

  Times times = {};
  uint64_t sample_count = 0;
  uint64_t misses = 0;
  uint64_t collections = 0;
  uint64_t lost_events = 0;  // By the VM, at its memory limit.

 private:
  size_t max_names_;
  absl::node_hash_set<std::string> names_;
  uint64_t dropped_names_ = 0;
  size_t source_bytes_ = 0;
  uint64_t dropped_texts_ = 0;
};

}  // namespace morphic::trace::internal

#endif  // MORPHIC_TRACE_INTERNAL_RECORD_H_
