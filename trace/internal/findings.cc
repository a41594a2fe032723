// Looks through a Record for patterns that have a remedy. shape_findings.cc does so for maps.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "morphic/trace/internal/diagnosis.h"
#include "morphic/trace/internal/outputs.h"

namespace morphic::trace {
namespace {

struct Advice {
  const char* title;
  const char* remedy;
};

constexpr std::array<Advice, static_cast<size_t>(Finding::Kind::kMixedOperands) + 1> kAdvice = {{
    {"Differing order", "Add the properties in one order, best in one constructor."},
    {"Late or optional property",
     "Give every object the property when it is made, with an empty value if need be."},
    {"Prototype per object", "Make the prototype or class once, and share it."},
    {"Many shapes",
     "Give these objects one layout, or give each kind of object its own copy of this code."},
    {"Object used as a dictionary", "Keep such keys in a hash map, and objects for fixed fields."},
    {"Array made holey", "Fill the array in order, and remove elements rather than delete them."},
    {"Array made sparse", "Keep the indices dense, or use a hash map."},
    {"Array made wider", "Keep one type of element in an array, from its first element on."},
    {"Read past the end", "Compare the index with the length first."},
    {"Indexed property on a prototype",
     "Keep it elsewhere. While it is there, every hole and every append looks up the chain."},
    {"Prototype changed while hot",
     "Finish prototypes before they are used, and keep what changes in the objects."},
    {"Call with several targets",
     "If it is hot, handle the commonest target at a call of its own, or group the work by "
     "target."},
    {"Mixed operand types", "Convert the values where they arise, so that this sees one type."},
}};

}  // namespace

const char* TitleOf(Finding::Kind kind) { return kAdvice[static_cast<size_t>(kind)].title; }
const char* RemedyFor(Finding::Kind kind) { return kAdvice[static_cast<size_t>(kind)].remedy; }

namespace internal {
namespace {

using Kind = Finding::Kind;

// Code that has been seen less often than this, and never sampled, is only setting things up.
constexpr uint64_t kHotCount = 32;

// "`a[i]` at a.js:3", or if the source does not tell, such as "The store at a.js:3".
std::string Subject(const Record& record, Place place, const char* otherwise) {
  const SourceRow* source = record.SourceOf(place);
  const absl::string_view text =
      source != nullptr ? source->text.ExpressionAt(place.line, place.column) : "";
  const bool is_access = text.find_first_of(".[", 1) != absl::string_view::npos;
  return absl::StrCat(is_access ? Quoted(Printable({text.data(), text.size()})) : otherwise, " at ",
                      record.LineOf(place));
}

void FindArrays(Diagnosis& diagnosis) {
  const auto width = [](ElementsKind kind) { return static_cast<int>(kind) / 2; };
  const auto is_holey = [](ElementsKind kind) { return static_cast<int>(kind) % 2 == 1; };
  const Record& record = diagnosis.record;
  for (const ElementsRow& row : record.elements) {
    const auto add = [&](Kind kind, const char* adjective, uint64_t count) {
      std::vector<Place> places = row.users;
      diagnosis.SortByTime(places);
      const std::string uses =
          places.empty() ? "" : " It is then used at " + diagnosis.Lines(places) + ".";
      places.insert(places.begin(), row.place);
      diagnosis.Add({kind,
                     absl::StrCat(Subject(record, row.place, "The code"), " makes an array ",
                                  adjective, ": from ", NameOf(row.from), " to ", NameOf(row.to),
                                  ", ", HowOften(count), ".", uses),
                     places});
    };
    // An indexed prototype has a finding of its own.
    const Spot* spot = record.spots.Find({row.place});
    if (spot != nullptr && spot->indexes_prototype) continue;
    if (!row.place || row.from == ElementsKind::kDictionary) continue;
    if (row.to == ElementsKind::kDictionary) {
      add(Kind::kSparseArray, "sparse", row.count);
    } else if (is_holey(row.to) && !is_holey(row.from)) {
      add(Kind::kHoleyArray, "holey", row.count);
    } else if (width(row.to) > width(row.from) && row.nonempty_count != 0) {
      add(Kind::kWidenedArray, "wider", row.nonempty_count);
    }
  }
}

void FindIndexedPrototypes(Diagnosis& diagnosis) {
  const Record& record = diagnosis.record;
  Finding finding = {Kind::kIndexedPrototype, ""};
  for (const Spot& spot : record.spots) {
    if (spot.indexes_prototype) finding.origins.push_back(spot.place);
    if (spot.inherits_indices) finding.places.push_back(spot.place);
  }
  if (finding.places.empty() && finding.origins.empty()) return;
  diagnosis.SortByTime(finding.places);
  finding.cause = finding.origins.empty() ? "A prototype has an indexed property"
                                          : "A prototype gets an indexed property at " +
                                                diagnosis.Lines(finding.origins);
  if (finding.places.empty()) {
    finding.places = finding.origins;
  } else {
    finding.cause += ", which slows the access by index at " + diagnosis.Lines(finding.places);
  }
  finding.cause += ".";
  diagnosis.Add(finding);
}

void FindChangedPrototypes(Diagnosis& diagnosis) {
  const Record& record = diagnosis.record;
  for (const ChangeRow& change : record.changes) {
    if (!change.place || change.places.empty() || change.scope == GuardScope::kIndices) continue;
    Finding finding = {Kind::kChangedPrototype, "", change.places, {change.place}};
    diagnosis.SortByTime(finding.places);
    const bool is_hot = change.count > 1 || std::ranges::any_of(finding.places, [&](Place place) {
                          return diagnosis.IsOnSampledLine(place);
                        });
    if (!is_hot) continue;
    finding.cause =
        absl::StrCat("At ", record.LineOf(change.place), ", ", change.Describe(),
                     change.key.empty() ? " " : " on a prototype ", HowOften(change.count),
                     " while it was in use, so the caches at ", diagnosis.Lines(finding.places),
                     " had to learn again ", HowOften(change.stale_misses), ".");
    // The sites are as quick as ever between changes, so their own time is no part of it.
    finding.cost = change.miss_time + record.TimeAt(change.place);
    diagnosis.findings.push_back(finding);
  }
}

void FindTargets(Diagnosis& diagnosis, const Spot& spot) {
  if (spot.targets.size() < 2 || (spot.calls < kHotCount && spot.times[kProgram] == Duration())) {
    return;
  }
  const Record& record = diagnosis.record;
  Finding finding = {Kind::kSeveralTargets, "", {spot.place}};
  std::vector<std::string> names;
  for (const FunctionRow* target : spot.targets) {
    names.push_back(absl::StrCat(Quoted(target->name), " at ", record.LineOf(target->place)));
    finding.origins.push_back(target->place);
  }
  finding.cause = absl::StrCat(Subject(record, spot.place, "The call"), " reaches ",
                               names.size() == Spot::kMaxVariants ? "at least " : "", names.size(),
                               " functions: ", List(names), ".");
  diagnosis.Add(finding);
}

void FindOperands(Diagnosis& diagnosis, const Spot& spot) {
  uint64_t total = 0;
  for (const Spot::Operands& seen : spot.operands) total += seen.count;
  if (spot.operands.size() < 2 || total < kHotCount) return;
  std::vector<Spot::Operands> operands = spot.operands;
  SortLargestFirst(operands, &Spot::Operands::count);
  std::string cause = "The operator at " + diagnosis.record.LineOf(spot.place) + " was seen";
  for (const Spot::Operands& seen : operands) {
    absl::StrAppend(&cause, " with ", seen.types, " ", HowOften(seen.count),
                    &seen != &operands.back() ? "," : ".");
  }
  diagnosis.Add({Kind::kMixedOperands, cause, {spot.place}});
}

}  // namespace

std::vector<Finding> Diagnose(const Record& record) {
  Diagnosis diagnosis(record);
  FindShapes(diagnosis);
  FindArrays(diagnosis);
  FindIndexedPrototypes(diagnosis);
  FindChangedPrototypes(diagnosis);
  for (const Spot& spot : record.spots) {
    FindTargets(diagnosis, spot);
    FindOperands(diagnosis, spot);
    if (!spot.reads_past_end) continue;
    diagnosis.Add(
        {Kind::kReadPastEnd,
         absl::StrCat(Subject(record, spot.place, "The code"), " reads index ", spot.index_past_end,
                      " of an array of length ", spot.length_read_past, "."),
         {spot.place}});
  }
  SortLargestFirst(diagnosis.findings, &Finding::cost);
  return std::move(diagnosis.findings);
}

}  // namespace internal
}  // namespace morphic::trace
