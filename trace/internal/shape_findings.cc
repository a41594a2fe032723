// Explains why a site sees the maps that it does. Sites with one explanation share a finding, which
// speaks of the dearest of them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "morphic/trace/internal/diagnosis.h"

namespace morphic::trace::internal {
namespace {

struct Explanation {
  Finding::Kind kind;
  std::string predicate;  // Follows the site's name.
  std::vector<Place> origins;
  RowKey identity;
};

// A shared map, as the maps that add its keys.
struct Shape {
  bool Has(const MapRow* added) const { return std::ranges::binary_search(keys, added->name); }
  bool Includes(const Shape& other) const { return std::ranges::includes(keys, other.keys); }

  const MapRow* map;
  std::vector<const MapRow*> chain;
  std::vector<Name> keys = {};  // Sorted.
};

std::vector<Shape> ShapesOf(const SiteRow& site) {
  std::vector<Shape> shapes;
  for (const MapRow* map : site.maps) {
    if (!map->is_shared()) continue;
    Shape& shape = shapes.emplace_back(Shape{map, map->Chain()});
    for (const MapRow* added : shape.chain) shape.keys.push_back(added->name);
    std::ranges::sort(shape.keys);
  }
  return shapes;
}

void AddOrigin(std::vector<Place>& origins, Place place) {
  if (place) AddOnce(origins, place);
}

// What the pairs of a site's shapes that differ in one way have to say.
struct Difference {
  // A few related shapes among many others are not why the site is slow.
  bool Explains(const SiteRow& site) const {
    return !origins.empty() && 2 * shapes.size() >= site.maps.size();
  }
  // The same whichever shape a site met first.
  void Blame(const MapRow* map) {
    if (culprit == nullptr || map->index < culprit->index) culprit = map;
    AddOrigin(origins, map->origin);
  }

  std::vector<const Shape*> shapes;
  std::vector<std::string> keys;
  std::vector<Place> origins;
  const MapRow* culprit = nullptr;
};

// They have the same keys. An earlier map of a chain may have been made by other code, so the last
// that is out of order says where the shape was built.
void CompareOrder(const Shape& a, const Shape& b, Difference& order) {
  std::optional<size_t> last;
  for (size_t i = 0; i < a.chain.size(); ++i) {
    if (a.chain[i]->name == b.chain[i]->name) continue;
    order.keys.push_back(Quoted(a.chain[i]->name));
    last = i;
  }
  if (!last) return;
  for (const Shape* shape : {&a, &b}) {
    AddOnce(order.shapes, shape);
    order.Blame(shape->chain[*last]);
  }
}

void CompareKeys(const Shape& small, const Shape& large, Difference& late) {
  AddOnce(late.shapes, &small);
  AddOnce(late.shapes, &large);
  for (const MapRow* added : large.chain) {
    if (small.Has(added) || !added->origin) continue;
    late.keys.push_back(Quoted(added->name));
    late.Blame(added);
  }
}

class Explainer {
 public:
  explicit Explainer(const Diagnosis& diagnosis) : diagnosis_(diagnosis) {}

  std::optional<Explanation> Explain(const SiteRow& site) const {
    if (site.access == Access::kCall) return Targets(site);
    if (auto explanation = Dictionary(site)) return explanation;
    if (site.has_several_keys || site.maps.size() < 2) return std::nullopt;
    const std::vector<Shape> shapes = ShapesOf(site);
    if (auto explanation = Prototypes(site, shapes)) return explanation;
    if (site.worst_state < SiteState::kPolymorphic) return std::nullopt;
    if (auto explanation = Layouts(site, shapes)) return explanation;
    // A few unrelated shapes are what classes are for, and the site holds them all.
    if (site.worst_state != SiteState::kMegamorphic || site.maps.size() <= Site::kMaxPolymorphism) {
      return std::nullopt;
    }
    const std::vector<Place> origins = OriginsOf(site);
    return Explanation{
        Finding::Kind::kManyShapes,
        absl::StrCat("sees ", CountOf(site), " shapes, too many for its cache", BuiltAt(origins)),
        origins,
        {.first = *std::ranges::min_element(site.maps, {}, &MapRow::index)}};
  }

  static Explanation DictionaryAt(const Record& record, const Spot& spot) {
    const char* how = spot.dictionary == Spot::kDeletions  ? "keeps losing keys"
                      : spot.dictionary == Spot::kManyKeys ? "gets too many keys to share a map"
                                                           : "gets dozens of computed keys";
    return {Finding::Kind::kDictionary,
            absl::StrCat("works on an object that ", how, " at ", record.LineOf(spot.place)),
            {spot.place},
            {spot.place}};
  }

 private:
  static std::string CountOf(const SiteRow& site) {
    return absl::StrCat(site.has_more_maps ? "more than " : "", site.maps.size());
  }

  static std::vector<Place> OriginsOf(const SiteRow& site) {
    std::vector<Place> origins;
    for (const MapRow* map : site.maps) AddOrigin(origins, map->origin);
    return origins;
  }

  std::string BuiltAt(const std::vector<Place>& origins) const {
    return origins.empty() ? "" : ", built at " + diagnosis_.Lines(origins);
  }

  // Of a CallSite, whose maps stand for functions.
  std::optional<Explanation> Targets(const SiteRow& site) const {
    if (site.worst_state < SiteState::kPolymorphic) return std::nullopt;
    const std::vector<Place> origins = OriginsOf(site);
    return Explanation{Finding::Kind::kSeveralTargets,
                       absl::StrCat("reaches ", CountOf(site), " functions", BuiltAt(origins)),
                       origins,
                       {site.place}};
  }

  std::optional<Explanation> Dictionary(const SiteRow& site) const {
    for (const MapRow* map : site.maps) {
      const Spot* spot = diagnosis_.record.spots.Find({map->origin});
      if (spot != nullptr && spot->dictionary != Spot::kNoDictionary) {
        return DictionaryAt(diagnosis_.record, *spot);
      }
    }
    return std::nullopt;
  }

  // More look-alikes than a site can hold, whose roots all came from one place.
  std::optional<Explanation> Prototypes(const SiteRow& site,
                                        const std::vector<Shape>& shapes) const {
    for (const Shape& model : shapes) {
      const Place origin = model.map->root->origin;
      const size_t twins = std::ranges::count_if(shapes, [&](const Shape& shape) {
        return shape.map->root != model.map->root && shape.map->root->origin == origin &&
               shape.keys == model.keys;
      });
      if (!origin || twins < Site::kMaxPolymorphism) continue;
      return Explanation{
          Finding::Kind::kPrototypePerObject,
          absl::StrCat("sees ", CountOf(site),
                       " shapes that differ only in their prototype: objects", " made at ",
                       diagnosis_.record.LineOf(origin), " keep getting a new one"),
          {origin},
          {origin}};
    }
    return std::nullopt;
  }

  std::optional<Explanation> Layouts(const SiteRow& site, const std::vector<Shape>& shapes) const {
    Difference order;
    Difference late;
    for (const Shape& a : shapes) {
      for (const Shape& b : shapes) {
        if (a.map->root != b.map->root || !b.Includes(a)) continue;
        if (a.keys.size() < b.keys.size()) {
          CompareKeys(a, b, late);
        } else if (&a < &b) {
          CompareOrder(a, b, order);
        }
      }
    }
    if (order.Explains(site)) {
      return Explanation{
          Finding::Kind::kDifferingOrder,
          absl::StrCat("sees ", order.shapes.size(), " shapes that differ only in the order of ",
                       List(order.keys), BuiltAt(order.origins)),
          order.origins,
          {.first = order.culprit}};
    }
    if (!late.Explains(site)) return std::nullopt;
    return Explanation{
        Finding::Kind::kLateProperty,
        absl::StrCat("sees ", CountOf(site), " shapes, because only some objects have ",
                     List(late.keys), ", added at ", diagnosis_.Lines(late.origins)),
        late.origins,
        {.first = late.culprit}};
  }

  const Diagnosis& diagnosis_;
};

}  // namespace

void FindShapes(Diagnosis& diagnosis) {
  const Record& record = diagnosis.record;
  std::vector<const SiteRow*> sites;
  for (const SiteRow& site : record.sites) sites.push_back(&site);
  SortLargestFirst(sites, [&](const SiteRow* site) { return record.CostOf(*site); });

  std::vector<Finding> findings;
  absl::flat_hash_map<RowKey, size_t> by_identity;
  absl::flat_hash_map<RowKey, size_t> counted_places;
  const auto add = [&](const std::string& subject, Place place, Explanation explanation) {
    explanation.identity.number = static_cast<uint32_t>(explanation.kind);
    const auto [entry, is_new] = by_identity.try_emplace(explanation.identity, findings.size());
    if (is_new) {
      findings.push_back({.kind = explanation.kind,
                          .cause = absl::StrCat(subject, " ", explanation.predicate, "."),
                          .origins = std::move(explanation.origins)});
    }
    if (counted_places.try_emplace({place, static_cast<uint32_t>(entry->second)}).second) {
      findings[entry->second].places.push_back(place);
    }
  };

  const Explainer explainer(diagnosis);
  for (const SiteRow* site : sites) {
    if (std::optional<Explanation> explanation = explainer.Explain(*site)) {
      add(absl::StrCat(Quoted(record.ExpressionOf(*site)), " at ", record.LineOf(site->place)),
          site->place, *std::move(explanation));
    }
  }
  for (const Spot& spot : record.spots) {
    if (spot.dictionary == Spot::kNoDictionary) continue;
    add("The program", spot.place, Explainer::DictionaryAt(record, spot));
  }

  for (Finding& finding : findings) {
    if (finding.places.size() > 1) {
      const std::vector<Place> others(finding.places.begin() + 1, finding.places.end());
      absl::StrAppend(&finding.cause, " It also affects ", others.size(),
                      others.size() == 1 ? " other site, at " : " other sites, at ",
                      diagnosis.Lines(others), ".");
    }
    diagnosis.Add(std::move(finding));
  }
}

}  // namespace morphic::trace::internal
