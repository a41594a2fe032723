#include "morphic/trace/internal/listener.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"

namespace morphic::trace::internal {
namespace {

// Nothing says when an array dies, so all are forgotten when there are this many.
constexpr size_t kMaxFollowedArrays = 4096;

}  // namespace

Listener::Listener(Runtime& runtime, Host& host, Options options, std::atomic<bool>& sample_due)
    : runtime_(runtime),
      maps_(runtime.maps()),
      host_(host),
      options_(std::move(options)),
      record_(options_.max_rows),
      sampler_(record_, host, options_, sample_due) {
  MORPHIC_ASSERT(!runtime.notifier().has_recorder(), "the runtime has a recorder already");
  runtime_.notifier().set_recorder(this);
}

Listener::~Listener() { runtime_.notifier().set_recorder(nullptr); }

const Record& Listener::Settle() {
  runtime_.notifier().DeliverEvents();
  CloseMiss();
  sampler_.Settle();
  record_.lost_events = runtime_.notifier().dropped_events();
  return record_;
}

// A sample that fell due since the last poll belongs to whatever has just ended.
void Listener::OnDetail(const Detail& detail) {
  const bool has_paused = std::holds_alternative<PauseBegan>(detail);
  if (miss_ && !has_paused) miss_->time += sampler_.Now() - resumed_;
  sampler_.SampleIfDue(has_paused ? kCollecting : miss_ ? kMissing : kProgram);
  std::visit([this](const auto& each) { On(each); }, detail);
  sampler_.SampleIfDue(kRecording);
  if (miss_) resumed_ = sampler_.Now();
}

void Listener::On(const Event& event) {
  std::visit([this](const auto& each) { On(each); }, event);
}

Place Listener::Here() {
  const Place place = host_.Here();
  return place || !miss_ ? place : miss_->place;
}

void Listener::Emit(Topic topic, Place place, absl::FunctionRef<std::string()> text,
                    Duration length) {
  std::string line = Wants(topic) ? text() : "";
  if (Logs(topic)) {
    options_.log(absl::StrCat(record_.Describe(place), ": ", NameOf(topic), " ", line, "\n"));
  }
  if (options_.timeline) {
    record_.events[static_cast<size_t>(topic)].Add(
        {sampler_.Now() - length, length, place, std::move(line)});
  }
}

// Elements.

void Listener::On(const ElementsConverted& change) {
  const Place place = Here();
  const auto kinds = static_cast<uint32_t>(change.from) << 8 | static_cast<uint32_t>(change.to);
  if (ElementsRow* row =
          record_.elements.FindOrAdd({place, kinds}, {place, change.from, change.to})) {
    ++row->count;
    if (!change.was_empty) ++row->nonempty_count;
    if (conversions_by_array_.size() == kMaxFollowedArrays) conversions_by_array_.clear();
    // Doubles are what such numbers need, so only the conversion is a cost.
    conversions_by_array_[change.array] = change.to != ElementsKind::kPackedDouble ? row : nullptr;
  }
  Emit(Topic::kElements, place, [&] {
    return absl::StrCat(NameOf(change.from), " -> ", NameOf(change.to),
                        change.was_empty ? ", while empty" : "");
  });
}

void Listener::NoteArray(Place place, const void* array, ElementsKind kind) {
  const auto found = conversions_by_array_.find(array);
  if (found == conversions_by_array_.end() || found->second == nullptr || !place) return;
  // With another kind, it is another array at the same address.
  ElementsRow& row = *found->second;
  if (row.to == kind && place != row.place) AddOnce(row.users, place, kMaxAffectedPlaces);
}

void Listener::On(const ReadPastEnd& read) {
  Spot* spot = record_.SpotAt(Here());
  if (spot == nullptr || std::exchange(spot->reads_past_end, true)) return;
  spot->index_past_end = read.index;
  spot->length_read_past = read.length;
}

void Listener::On(const PrototypeIndexed& /*indexed*/) {
  if (Spot* spot = record_.SpotAt(Here())) spot->indexes_prototype = true;
}

void Listener::On(const IndicesInherited& /*inherited*/) {
  if (Spot* spot = record_.SpotAt(Here())) spot->inherits_indices = true;
}

// Specialisation.

void Listener::NoteSpecialised(Place place, std::string_view from, std::string_view to) {
  Emit(Topic::kSpecialised, place,
       [&] { return absl::StrCat(Printable(from), " -> ", Printable(to)); });
}

void Listener::NoteUndone(Place place, std::string_view from, std::string_view to,
                          std::string_view reason) {
  const std::string why = reason.empty() ? LatestCause() : Printable(reason);
  const UndoneRow fresh = {place, record_.Intern(from), record_.Intern(to), record_.Intern(why)};
  const RowKey key = {.place = place, .first = fresh.from.data(), .second = fresh.reason.data()};
  if (UndoneRow* row = record_.undone.FindOrAdd(key, fresh)) ++row->count;
  Emit(Topic::kUndone, place,
       [&] { return absl::StrCat(Printable(from), " -> ", Printable(to), ": ", why); });
}

// Collections.

void Listener::BeginCollection() {
  sampler_.SampleIfDue(kProgram);
  pause_began_ = sampler_.Now();
}

void Listener::EndCollection() {
  sampler_.SampleIfDue(kCollecting);
  ++record_.collections;
  On(HeapPaused{.duration = sampler_.Now() - pause_began_});
}

void Listener::On(const HeapCollected& collection) {
  ++record_.collections;
  Emit(Topic::kCollections, Here(), [&] {
    return absl::StrFormat("%s collection ended, %d KiB old", collection.full ? "full" : "minor",
                           collection.old_bytes >> 10);
  });
}

void Listener::On(const HeapPaused& pause) {
  const auto text = [&] {
    std::string line = absl::StrFormat("pause of %.3f ms", Milliseconds(pause.duration));
    if (pause.on_full_collection != Duration()) {
      absl::StrAppendFormat(&line, ", %.3f ms of it on a full collection",
                            Milliseconds(pause.on_full_collection));
    }
    return pause.is_idle ? line + ", in idle time" : line;
  };
  Emit(Topic::kCollections, Here(), text, pause.duration);
}

void Listener::On(const Collected& sweep) {
  Emit(Topic::kCollections, Here(), [&] {
    return absl::StrFormat("%s of maps, %d freed, %d left", sweep.full ? "sweep" : "purge",
                           sweep.maps_freed, sweep.maps_left);
  });
}

}  // namespace morphic::trace::internal
