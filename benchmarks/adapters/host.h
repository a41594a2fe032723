// A small class-based runtime on Morphic's public interface, for all the benchmarks of the caches.

#ifndef MORPHIC_BENCHMARKS_ADAPTERS_HOST_H_
#define MORPHIC_BENCHMARKS_ADAPTERS_HOST_H_

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "morphic/benchmarks/harness/report.h"
#include "morphic/benchmarks/harness/sweep.h"
#include "morphic/ic/caches.h"
#include "morphic/ic/load_site.h"
#include "morphic/ic/store_site.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/runtime.h"

namespace morphic::benchmarks {

template <size_t kSlots>
struct Instance {
  MapId map;
  int64_t values[kSlots] = {};
};

// Its own map holds its one method.
struct Class {
  MapId map;
  Root instances;
  Method method = nullptr;
};

// An object here is anything with a `map` and enough `values`. A missing field reads as 0.
class Host {
 public:
  Runtime& runtime() { return runtime_; }
  Maps& maps() { return runtime_.maps(); }
  Caches& caches() { return caches_; }
  Root plain_root() const { return plain_root_; }

  template <typename Kind>
  Kind& NewSite() {
    return blocks_.emplace_back(caches_.NewSites(1).value()).at<Kind>(0);
  }

  void InitClass(Class& klass, Key name, Method method) {
    klass = {class_root_.map(), maps().NewRoot({.word = WordOf(&klass)}).value(), method};
    Require(maps().Add(klass.map, name).ok(), "a method can be added");
  }

  // Cached.

  template <typename Kind, typename Object>
  MORPHIC_ALWAYS_INLINE int64_t Read(Kind& site, const Object& object, Key key) {
    const Handler handler = site.Find(object.map, key);
    if (MORPHIC_LIKELY(handler.is_field())) return object.values[handler.slot()];
    return ReadSlowly(site, object, key);
  }

  template <typename Kind, typename Object>
  MORPHIC_ALWAYS_INLINE void Write(Kind& site, Object& object, Key key, int64_t value) {
    const Handler handler = site.Find(object.map, key);
    if (handler.is_field()) {
      object.values[handler.slot()] = value;
    } else if (MORPHIC_LIKELY(handler.is_add())) {
      object.values[handler.slot()] = value;
      object.map = handler.next_map();
    } else {
      WriteSlowly(site, object, key, value);
    }
  }

  MORPHIC_ALWAYS_INLINE Method FindMethod(MethodSite& site, MapId map, Key key) {
    const Handler handler = site.Find(map);
    if (MORPHIC_LIKELY(handler.is_constant())) return reinterpret_cast<Method>(handler.constant());
    return FindMethodSlowly(site, map, key);
  }

  // Uncached.

  template <typename Object>
  int64_t Read(const Object& object, Key key) {
    const std::optional<Property> property = maps().Find(object.map, key);
    return property ? object.values[property->slot] : 0;
  }

  template <typename Object>
  void Write(Object& object, Key key, int64_t value) {
    const Change change = maps().Put(object.map, key);
    if (!change.ok()) Require(false, Describe(change.error()));
    object.values[change.slot()] = value;
  }

  Method FindMethod(MapId map, Key key) {
    const Class& klass = ClassOf(map);
    return maps().Find(klass.map, key) ? klass.method : nullptr;
  }

 private:
  Class& ClassOf(MapId map) { return *PointerIn<Class>(maps().TraitsOf(map).word); }

  template <typename Kind, typename Object>
  MORPHIC_NOINLINE int64_t ReadSlowly(Kind& site, const Object& object, Key key) {
    Miss miss = caches_.BeginMiss(site, object.map, key);
    const std::optional<Property> property = maps().Find(object.map, key);
    if (!property) return 0;
    miss.Remember(object.map, Answer::Field(property->slot));
    return object.values[property->slot];
  }

  template <typename Kind, typename Object>
  MORPHIC_NOINLINE void WriteSlowly(Kind& site, Object& object, Key key, int64_t value) {
    Miss miss = caches_.BeginMiss(site, object.map, key);
    const Change change = maps().Put(object.map, key);
    if (!change.ok()) Require(false, Describe(change.error()));
    object.values[change.slot()] = value;
    miss.Remember(object.map, Answer::Stored(change));
  }

  MORPHIC_NOINLINE Method FindMethodSlowly(MethodSite& site, MapId map, Key key) {
    Miss miss = caches_.BeginMiss(site, map, key);
    Class& klass = ClassOf(map);
    if (!maps().Find(klass.map, key)) return nullptr;
    miss.DependOnValue(klass.map);
    miss.Remember(map, Answer::Constant(reinterpret_cast<uintptr_t>(klass.method)));
    return klass.method;
  }

  Runtime runtime_;
  Caches caches_{runtime_};
  Root plain_root_ = maps().NewRoot().value();
  Root class_root_ = maps().NewRoot().value();
  std::vector<SiteBlock> blocks_;
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_ADAPTERS_HOST_H_
