#include "morphic/trace/internal/record.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace morphic::trace::internal {
namespace {

// Of all sources together. A browser has trouble with a page that holds more.
constexpr size_t kMaxSourceBytes = size_t{32} << 20;

}  // namespace

const char* NameOf(Access access) {
  constexpr std::array kNames = {"load",   "store",      "define",    "has",   "method",
                                 "global", "instanceof", "enumerate", "index", "call"};
  if (static_cast<size_t>(access) < kNames.size()) return kNames[static_cast<size_t>(access)];
  return Writes(access) ? "host store" : "host load";
}

const char* NameOf(MissReason reason) {
  constexpr std::array<const char*, kMissReasonCount> kNames = {
      "a sweep or a safe point", "first use",    "new map",          "new key",
      "stale handler",           "a dictionary", "handler declined", "caches are off"};
  return kNames[static_cast<size_t>(reason)];
}

const char* NameOf(Topic topic) {
  constexpr std::array<const char*, kTopicCount> kNames = {"ic",  "map",   "elements",
                                                           "opt", "deopt", "gc"};
  return kNames[static_cast<size_t>(topic)];
}

const char* NameOf(Integrity level) {
  return std::array{"extensible", "not extensible", "sealed", "frozen"}[static_cast<size_t>(level)];
}

std::vector<const MapRow*> MapRow::Chain() const {
  std::vector<const MapRow*> chain;
  for (const MapRow* map = this; map != nullptr; map = map->parent) {
    if (map->kind == kAddsKey) chain.push_back(map);
  }
  std::ranges::reverse(chain);
  return chain;
}

std::string MapRow::Label() const {
  if (kind == kRoot) return name.empty() ? "{}" : absl::StrCat(name, " {}");
  if (kind == kAddsKey) return absl::StrCat("+ ", name);
  return absl::StrCat("(",
                      kind == kLocked   ? name
                      : kind == kHolder ? "prototype"
                                        : "dictionary",
                      ")");
}

std::string ChangeRow::Describe() const {
  if (!key.empty()) return absl::StrCat("`", key, "` changed");
  if (scope == GuardScope::kParent) return "a prototype got another prototype";
  if (scope == GuardScope::kIndices) return "a prototype's indexed properties changed";
  return scope == GuardScope::kKeySet ? "a prototype's keys changed" : "an assumption broke";
}

void Spot::NoteTarget(const FunctionRow* target) {
  if (target != nullptr) AddOnce(targets, target, kMaxVariants);
}

Record::Record(size_t max_rows)
    : sources(max_rows),
      maps(max_rows),
      sites(max_rows),
      spots(max_rows),
      elements(max_rows),
      undone(max_rows),
      changes(max_rows),
      functions(max_rows),
      calls(max_rows),
      samples(max_rows),
      events(kTopicCount, Table<EventRow>(max_rows)),
      max_names_(max_rows) {}

Name Record::Intern(std::string_view bytes) {
  std::string name = Printable(bytes);
  if (const auto known = names_.find(name); known != names_.end()) return *known;
  if (names_.size() < max_names_) return *names_.insert(std::move(name)).first;
  ++dropped_names_;
  return "(dropped)";
}

uint32_t Record::AddSource(std::string_view name, std::string_view text) {
  if (text.size() > kMaxSourceBytes - source_bytes_) {
    ++dropped_texts_;
    text = {};
  }
  source_bytes_ += text.size();
  return sources.Add({Intern(name), SourceText(text)}) != nullptr ? sources.size() : 0;
}

Spot* Record::SpotAt(Place place) { return place ? spots.FindOrAdd({place}, {place}) : nullptr; }

FunctionRow* Record::RowFor(const Function& function) {
  const Name name = Intern(function.name);
  return functions.FindOrAdd({.place = function.place, .first = name.data()},
                             {functions.size(), name, function.place});
}

void Record::NoteOperands(Place place, std::string_view types) {
  Spot* spot = SpotAt(place);
  if (spot == nullptr) return;
  const auto count = [&](Name name) {
    const auto known = std::ranges::find(spot->operands, name, &Spot::Operands::types);
    return known != spot->operands.end() && ++known->count != 0;
  };
  // Most are printable as they are, and need not be interned again.
  if (count({types.data(), types.size()}) || spot->operands.size() == Spot::kMaxVariants) return;
  if (const Name name = Intern(types); !count(name)) spot->operands.push_back({name, 1});
}

const SourceRow* Record::SourceOf(Place place) const {
  return place.source != 0 && place.source <= sources.size() ? &sources[place.source - 1] : nullptr;
}

std::string Record::LineOf(Place place) const {
  if (!place) return "(no source)";
  const SourceRow* source = SourceOf(place);
  return absl::StrCat(source != nullptr ? source->name : "(unnamed)", ":", place.line);
}

std::string Record::Describe(Place place) const {
  return place ? absl::StrCat(LineOf(place), ":", place.column) : LineOf(place);
}

std::string Record::Describe(const FunctionRow& function) const {
  if (!function.place) return std::string(function.name);
  return absl::StrCat(function.name, " (", LineOf(function.place), ")");
}

std::string Record::ExpressionOf(const SiteRow& site) const {
  const SourceRow* source = SourceOf(site.place);
  const absl::string_view spelt =
      source != nullptr ? source->text.ExpressionAt(site.place.line, site.place.column) : "";
  const bool is_computed = site.is_keyed || site.access == Access::kIndex;
  const absl::string_view ending = is_computed ? "]" : site.key;
  if (!ending.empty() && absl::EndsWith(spelt, ending)) {
    return Printable({spelt.data(), spelt.size()});
  }
  if (!site.key.empty()) return absl::StrCat(".", site.key);
  return is_computed && site.access != Access::kInstanceOf ? "[…]" : NameOf(site.access);
}

Duration Record::TimeAt(Place place) const {
  const Spot* spot = spots.Find({place});
  return spot != nullptr ? spot->times[kProgram] : Duration();
}

std::string Record::Dropped() const {
  uint64_t dropped_events = samples.dropped();
  for (const Table<EventRow>& topic : events) dropped_events += topic.dropped();
  const std::pair<uint64_t, const char*> counts[] = {
      {maps.dropped(), "maps"},
      {sites.dropped(), "misses of further sites"},
      {spots.dropped() + elements.dropped() + undone.dropped() + changes.dropped(),
       "events at further places"},
      {functions.dropped() + calls.dropped(), "frames of samples"},
      {dropped_events, "entries of the timeline"},
      {dropped_names_, "names"},
      {sources.dropped() + dropped_texts_, "sources"},
      {lost_events, "events at the VM's memory limit"}};
  std::vector<std::string> parts;
  for (const auto& [count, what] : counts) {
    if (count != 0) parts.push_back(absl::StrCat(count, " ", what));
  }
  if (parts.empty()) return "";
  return absl::StrCat("Dropped, to bound memory: ", absl::StrJoin(parts, ", "), ".");
}

}  // namespace morphic::trace::internal
