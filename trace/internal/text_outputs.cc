#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "morphic/trace/internal/outputs.h"

namespace morphic::trace::internal {
namespace {

// A screenful. The explorer has them all.
constexpr size_t kMaxShownRows = 20;
constexpr size_t kMaxShownSourceBytes = 60;
// With this many samples, a finding with less than one part in so many is known to be cheap.
constexpr uint64_t kTellingSamples = 100;
constexpr int kSlightShare = 1000;

std::string Share(Duration part, Duration whole) {
  const double percent = whole != Duration() ? 100 * Milliseconds(part) / Milliseconds(whole) : 0;
  return percent > 0 && percent < 0.05 ? "<0.1%" : absl::StrFormat("%.1f%%", percent);
}

// The rows that had any time of their own, the dearest first.
template <typename Row>
std::vector<const Row*> Dearest(const Table<Row>& table, Times Row::* times) {
  std::vector<const Row*> rows;
  for (const Row& row : table) {
    if ((row.*times).total() != Duration()) rows.push_back(&row);
  }
  SortLargestFirst(rows, [&](const Row* row) { return (row->*times).total(); });
  rows.resize(std::min(rows.size(), kMaxShownRows));
  return rows;
}

std::string Excerpt(const Record& record, Place place) {
  const SourceRow* source = record.SourceOf(place);
  if (source == nullptr) return "";
  const absl::string_view line = absl::StripAsciiWhitespace(source->text.Line(place.line));
  return line.empty() ? "" : "  " + Printable({line.data(), line.size()}, kMaxShownSourceBytes);
}

std::string DroppedLine(const Record& record, const char* prefix = "\n") {
  const std::string dropped = record.Dropped();
  return dropped.empty() ? "" : absl::StrCat(prefix, dropped, "\n");
}

}  // namespace

Table<Spot> LinesOf(const Record& record) {
  Table<Spot> lines(record.spots.size());
  for (const Spot& spot : record.spots) {
    if (spot.times.total() == Duration()) continue;
    Spot& line = *lines.FindOrAdd({{spot.place.source, spot.place.line, 0}},
                                  {.place = spot.place, .function = spot.function});
    std::ranges::transform(line.times, spot.times, line.times.begin(), std::plus());
  }
  return lines;
}

std::string ProfileOf(const Record& record) {
  const Duration whole = record.times.total();
  std::string text =
      absl::StrFormat("Profile: %.1f ms in %d samples\n", Milliseconds(whole), record.sample_count);
  for (size_t i = 0; i < kActivityNames.size(); ++i) {
    absl::StrAppendFormat(&text, "%7s  %s\n", Share(record.times[i], whole), kActivityNames[i]);
  }
  const auto columns = [&](const Times& self) {
    return absl::StrFormat("%7s%8s%8s", Share(self.total(), whole), Share(self[kMissing], whole),
                           Share(self[kCollecting], whole));
  };
  text += "\n   self  misses      gc   total  function\n";
  for (const FunctionRow* function : Dearest(record.functions, &FunctionRow::self)) {
    absl::StrAppendFormat(&text, "%s%8s  %s\n", columns(function->self),
                          Share(function->total, whole), record.Describe(*function));
  }
  text += "\n   self  misses      gc  line\n";
  const Table<Spot> lines = LinesOf(record);
  for (const Spot* line : Dearest(lines, &Spot::times)) {
    absl::StrAppend(&text, columns(line->times), "  ", record.LineOf(line->place),
                    Excerpt(record, line->place), "\n");
  }
  return text + DroppedLine(record);
}

std::string ReportOf(const Record& record) {
  const std::vector<Finding> findings = Diagnose(record);
  const Duration whole = record.times.total();
  std::string text = absl::StrFormat("%s finding%s in %.1f ms (%d samples, %d cache misses)\n",
                                     findings.empty() ? "No" : absl::StrCat(findings.size()),
                                     findings.size() == 1 ? "" : "s", Milliseconds(whole),
                                     record.sample_count, record.misses);
  const auto is_slight = [&](const Finding& finding) {
    return record.sample_count >= kTellingSamples && kSlightShare * finding.cost < whole;
  };
  for (size_t i = 0; i < std::min(findings.size(), kMaxShownRows); ++i) {
    const Finding& finding = findings[i];
    if (is_slight(finding) && (i == 0 || !is_slight(findings[i - 1]))) {
      text += "\nThose below cost too little in this run to be worth a change.\n";
    }
    absl::StrAppendFormat(&text, "\n%d. %s: %.2f ms, %s\n   %s\n   Remedy: %s\n", i + 1,
                          TitleOf(finding.kind), Milliseconds(finding.cost),
                          Share(finding.cost, whole), finding.cause, RemedyFor(finding.kind));
  }
  if (findings.size() > kMaxShownRows) {
    absl::StrAppend(&text, "\nThe explorer lists the other ", findings.size() - kMaxShownRows,
                    ".\n");
  }
  return text + DroppedLine(record);
}

void WriteFoldedStacks(const Record& record, Sink sink) {
  for (const CallRow& leaf : record.calls) {
    if (leaf.self.total() == Duration()) continue;
    std::string stack;
    for (const CallRow* call = &leaf; call != nullptr; call = call->caller) {
      stack = absl::StrCat(absl::StrReplaceAll(record.Describe(*call->function), {{";", "\\x3b"}}),
                           call != &leaf ? ";" : "", stack);
    }
    for (size_t i = 0; i < kActivityNames.size(); ++i) {
      const auto time = std::chrono::round<std::chrono::microseconds>(leaf.self[i]).count();
      if (time == 0) continue;
      sink(absl::StrCat(stack, i != kProgram ? absl::StrCat(";(", kActivityNames[i], ")") : "", " ",
                        time, "\n"));
    }
  }
}

void WriteGraphviz(const Record& record, Sink sink) {
  // Graphviz reads entities even in a plain label.
  const auto escaped = [](const std::string& text) {
    return absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}});
  };
  sink("digraph maps {\n  rankdir=LR;\n  node [shape=box, style=rounded];\n");
  for (const MapRow& map : record.maps) {
    sink(absl::StrFormat("  m%d [label=\"#%d %s%s\"%s];\n", map.index, map.id.number(),
                         escaped(map.Label()),
                         map.origin ? "\\n" + escaped(record.LineOf(map.origin)) : "",
                         map.is_shared() ? "" : ", style=dashed"));
    if (map.parent != nullptr)
      sink(absl::StrFormat("  m%d -> m%d;\n", map.parent->index, map.index));
  }
  sink(DroppedLine(record, "  // ") + "}\n");
}

}  // namespace morphic::trace::internal
