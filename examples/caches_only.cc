// A host with its own objects and values, which uses Morphic for maps and caches alone.

#include <cstdio>
#include <optional>
#include <vector>

#include "morphic/ic/caches.h"
#include "morphic/ic/load_site.h"
#include "morphic/runtime/runtime.h"

struct Object {
  morphic::MapId map;  // All that Morphic adds to an object.
  std::vector<double> values = {};
};

struct Vm {
  morphic::Runtime runtime;
  morphic::Caches caches{runtime};
  morphic::Root plain = runtime.maps().NewRoot().value();
};

bool Set(Vm& vm, Object& object, morphic::Key key, double value) {
  const morphic::Change change = vm.runtime.maps().Put(object.map, key);
  if (!change.ok()) return false;
  if (change.added()) object.values.resize(change.slot() + 1);
  object.values[change.slot()] = value;
  return true;
}

// In this language, a missing field reads as 0.
double Get(Vm& vm, const Object& object, morphic::LoadSite& site, morphic::Key key) {
  const morphic::Handler handler = site.Find(object.map);
  if (handler.is_field()) return object.values[handler.slot()];
  if (handler.is_absent()) return 0;

  morphic::Miss miss = vm.caches.BeginMiss(site, object.map, key);
  const std::optional<morphic::Property> own = vm.runtime.maps().Find(object.map, key);
  miss.Remember(object.map, own ? morphic::Answer::Field(own->slot) : morphic::Answer::Absent());
  return own ? object.values[own->slot] : 0;
}

int main() {
  Vm vm;
  const morphic::Key x(1);  // A real host would use the addresses of its interned strings.
  const morphic::Key y(2);

  Object point = {vm.plain.map()};
  Object flipped = {vm.plain.map()};
  if (!Set(vm, point, x, 1) || !Set(vm, point, y, 2)) return 1;
  if (!Set(vm, flipped, y, 3) || !Set(vm, flipped, x, 4)) return 1;

  const morphic::SiteBlock sites = vm.caches.NewSites(1).value();
  auto& site = sites.at<morphic::LoadSite>(0);  // The `.x` in a loop of the program's.
  double sum = 0;
  for (int i = 0; i < 1000; ++i) sum += Get(vm, i % 2 == 0 ? point : flipped, site, x);

  std::printf("sum %g; the site is %s after %d misses\n", sum, morphic::NameOf(site.state()),
              static_cast<int>(vm.caches.stats().misses));
}
