#ifndef MORPHIC_BENCHMARKS_ADAPTERS_MORPHIC_ADAPTER_H_
#define MORPHIC_BENCHMARKS_ADAPTERS_MORPHIC_ADAPTER_H_

#include <cstdint>
#include <deque>
#include <string>

#include "morphic/benchmarks/adapters/host.h"
#include "morphic/benchmarks/harness/sweep.h"

namespace morphic::benchmarks {

// Maps without sites: each access is the map's own lookup.
class UncachedAdapter {
 public:
  using Object = Instance<3>;

  void Make(Object& object, const Fields& fields) {
    if (!object.map) Renew(object);
    for (const Field& field : fields) host_.Write(object, Key(field.name), field.value);
  }
  void Renew(Object& object) const { object.map = host_.plain_root().map(); }

  Root NewClass(Name name, Method method) {
    host_.InitClass(classes_.emplace_back(), Key(name), method);
    return classes_.back().instances;
  }
  static void SetClass(Object& object, Root klass) { object.map = klass.map(); }

  static Key NewLoadSite(Name name) { return Key(name); }
  static Key NewStoreSite(Name name) { return Key(name); }
  static Key NewMethodSite(Name name) { return Key(name); }

  int64_t Read(Key site, const Object& object) { return host_.Read(object, site); }
  void Write(Key site, Object& object, int64_t value) { host_.Write(object, site, value); }
  Method FindMethod(Key site, const Object& object) { return host_.FindMethod(object.map, site); }

 protected:
  Host host_;

 private:
  std::deque<Class> classes_;
};

// The same objects, through sites.
class MorphicAdapter : public UncachedAdapter {
 public:
  // What an instruction gives: its site and its key.
  template <typename Kind>
  struct Operands {
    Kind* site;
    Key key;
  };

  Operands<LoadSite> NewLoadSite(Name name) { return {&host_.NewSite<LoadSite>(), Key(name)}; }
  Operands<StoreSite> NewStoreSite(Name name) { return {&host_.NewSite<StoreSite>(), Key(name)}; }
  Operands<MethodSite> NewMethodSite(Name name) {
    return {&host_.NewSite<MethodSite>(), Key(name)};
  }

  MORPHIC_ALWAYS_INLINE int64_t Read(Operands<LoadSite> at, const Object& object) {
    return host_.Read(*at.site, object, at.key);
  }
  MORPHIC_ALWAYS_INLINE void Write(Operands<StoreSite> at, Object& object, int64_t value) {
    host_.Write(*at.site, object, at.key, value);
  }
  MORPHIC_ALWAYS_INLINE Method FindMethod(Operands<MethodSite> at, const Object& object) {
    return host_.FindMethod(*at.site, object.map, at.key);
  }

  template <typename Kind>
  static std::string Describe(Operands<Kind> at) {
    return NameOf(at.site->state());
  }
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_ADAPTERS_MORPHIC_ADAPTER_H_
