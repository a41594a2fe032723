// Findings in the making, and the words that they share.

#ifndef MORPHIC_TRACE_INTERNAL_DIAGNOSIS_H_
#define MORPHIC_TRACE_INTERNAL_DIAGNOSIS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "morphic/trace/finding.h"
#include "morphic/trace/internal/record.h"

namespace morphic::trace::internal {

inline std::string Quoted(absl::string_view code) { return absl::StrCat("`", code, "`"); }

inline std::string HowOften(uint64_t count) {
  return count == 1 ? "once" : absl::StrCat(count, " times");
}

// "a, b and c", with each item once, and few enough to read.
inline std::string List(const std::vector<std::string>& items) {
  constexpr size_t kMaxListed = 4;
  std::vector<std::string> shown;
  const auto fits = [&](const std::string& item) { return AddOnce(shown, item, kMaxListed); };
  if (!std::ranges::all_of(items, fits)) shown.emplace_back("others");
  if (shown.size() < 2) return absl::StrJoin(shown, "");
  return absl::StrCat(absl::StrJoin(shown.begin(), shown.end() - 1, ", "), " and ", shown.back());
}

class Diagnosis {
 public:
  explicit Diagnosis(const Record& its_record) : record(its_record) {
    for (const Spot& spot : record.spots) {
      costs_[{spot.place}] += spot.times[kProgram];
      costs_[WholeLine(spot.place)] += spot.times[kProgram];
    }
    for (const SiteRow& site : record.sites) costs_[{site.place}] += site.miss_time;
  }

  // Gives it the cost of its places: their samples, and the timed misses of their sites.
  void Add(Finding finding) {
    for (const Place place : finding.places) finding.cost += CostOf({place});
    findings.push_back(std::move(finding));
  }

  bool IsOnSampledLine(Place place) const { return CostOf(WholeLine(place)) != Duration(); }

  void SortByTime(std::vector<Place>& places) const {
    SortLargestFirst(places, [&](Place place) { return CostOf({place}); });
  }

  std::string Lines(const std::vector<Place>& places) const {
    std::vector<std::string> lines;
    lines.reserve(places.size());
    for (const Place place : places) lines.push_back(record.LineOf(place));
    return List(lines);
  }

  const Record& record;
  std::vector<Finding> findings;

 private:
  static RowKey WholeLine(Place place) { return {{place.source, place.line, 0}, 1}; }

  Duration CostOf(const RowKey& key) const {
    const auto found = costs_.find(key);
    return found != costs_.end() ? found->second : Duration();
  }

  absl::flat_hash_map<RowKey, Duration> costs_;
};

// In shape_findings.cc.
void FindShapes(Diagnosis& diagnosis);

}  // namespace morphic::trace::internal

#endif  // MORPHIC_TRACE_INTERNAL_DIAGNOSIS_H_
