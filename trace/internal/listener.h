// Turns the runtime's events into rows of a Record, and lines of the log.

#ifndef MORPHIC_TRACE_INTERNAL_LISTENER_H_
#define MORPHIC_TRACE_INTERNAL_LISTENER_H_

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "morphic/runtime/details.h"
#include "morphic/runtime/runtime.h"
#include "morphic/trace/host.h"
#include "morphic/trace/internal/record.h"
#include "morphic/trace/internal/sampler.h"
#include "morphic/trace/recorder.h"

namespace morphic::trace::internal {

class Listener final : private DetailObserver {
 public:
  Listener(Runtime& runtime, Host& host, Options options, std::atomic<bool>& sample_due);
  ~Listener() override;

  Record& record() { return record_; }
  Sampler& sampler() { return sampler_; }
  // Brings the record up to date.
  const Record& Settle();

  // As in Recorder.
  void BeginCollection();
  void EndCollection();
  void NoteArray(Place place, const void* array, ElementsKind kind);
  void NoteSpecialised(Place place, std::string_view from, std::string_view to);
  void NoteUndone(Place place, std::string_view from, std::string_view to, std::string_view reason);

 private:
  // The key and the map are described at once, since a miss may outlive them.
  struct OpenMiss {
    const void* site = nullptr;
    SiteRow* row = nullptr;
    Place place = {};
    SiteRow::Step step = {};
    Duration time = {};  // Without the recorder's own.
    bool stores = false;
    bool is_keyed = false;
    bool has_broken_guard = false;
    ChangeRow* change = nullptr;  // That made its handler stale.
    std::string access = {};      // These two are empty unless a line wants them.
    std::string map = {};
  };

  void OnDetail(const Detail& detail) override;

  // In listen_to_sites.cc.
  void On(const MissBegan& miss);
  void On(const MissEnded& end);
  void On(const SiteChanged& change);
  void On(const GuardBroken& guard);
  SiteRow* RowFor(const Site& site, const MissBegan& miss);
  void CloseMiss();
  std::string LatestCause() const;

  // In listen_to_maps.cc.
  void On(const MapCreated& created);
  void On(const RootChanged& change);
  MapRow* RowFor(MapId map);
  MapRow* AddRow(MapId map, const MapRow* parent, Place origin);
  MapRow*& SlotFor(MapId map);
  Spot::Dictionary DictionaryUse(const MapCreated& created) const;
  std::string Describe(MapId map);

  void On(const Event& event);
  void On(const ElementsConverted& change);
  void On(const ReadPastEnd& read);
  void On(const PrototypeIndexed& indexed);
  void On(const IndicesInherited& inherited);
  void On(const HeapPaused& pause);
  void On(const HeapCollected& collection);
  void On(const Collected& sweep);
  void On(const PauseBegan& /*see OnDetail*/) {}
  void On(const GuardFired& /*see GuardBroken*/) {}
  void On(const ElementsKindChanged& /*see ElementsConverted*/) {}
  void On(const VerifyFailed& /*the host reports these*/) {}

  Place Here();
  bool Logs(Topic topic) const { return options_.log && (options_.log_topics & BitOf(topic)) != 0; }
  bool Wants(Topic topic) const {
    return Logs(topic) ||
           (options_.timeline && !record_.events[static_cast<size_t>(topic)].is_full());
  }
  // To the log and the timeline. The text is made only if one of them wants it.
  void Emit(Topic topic, Place place, absl::FunctionRef<std::string()> text, Duration length = {});

  Runtime& runtime_;
  const Maps& maps_;
  Host& host_;
  const Options options_;
  Record record_;

  // Both ids and addresses are used again, so each new map, site and array replaces its entry.
  std::vector<MapRow*> maps_by_id_;
  absl::flat_hash_map<const void*, SiteRow*> sites_by_address_;
  absl::flat_hash_map<const void*, ElementsRow*> conversions_by_array_;
  // The latest for each key's name, and under null the latest with no key.
  absl::flat_hash_map<const void*, ChangeRow*> changes_by_key_;

  std::optional<OpenMiss> miss_;
  // What a specialisation may have been undone by: the change, or else the miss.
  std::optional<SiteRow::Step> latest_miss_;
  const ChangeRow* latest_change_ = nullptr;
  Duration resumed_ = {};      // When the VM last went on after an event.
  Duration pause_began_ = {};  // Of the host's own collector.
  Sampler sampler_;            // Last, so that its thread starts last and stops first.
};

}  // namespace morphic::trace::internal

#endif  // MORPHIC_TRACE_INTERNAL_LISTENER_H_
