#ifndef MORPHIC_BENCHMARKS_ADAPTERS_HASH_MAP_ADAPTER_H_
#define MORPHIC_BENCHMARKS_ADAPTERS_HASH_MAP_ADAPTER_H_

#include <cstdint>
#include <deque>

#include "absl/container/flat_hash_map.h"
#include "morphic/benchmarks/harness/sweep.h"

namespace morphic::benchmarks {

// What interpreters do today: a hash table in each object, and one in each class.
class HashMapAdapter {
 public:
  using Table = absl::flat_hash_map<Name, int64_t>;
  using Class = absl::flat_hash_map<Name, Method>;

  struct Object {
    const Class* klass = nullptr;
    Table fields;
  };

  static void Make(Object& object, const Fields& fields) {
    for (const Field& field : fields) object.fields[field.name] = field.value;
  }

  static Name NewLoadSite(Name name) { return name; }
  static int64_t Read(Name site, const Object& object) {
    const auto found = object.fields.find(site);
    return found != object.fields.end() ? found->second : 0;
  }

  static Name NewStoreSite(Name name) { return name; }
  static void Write(Name site, Object& object, int64_t value) { object.fields[site] = value; }
  static void Renew(Object& object) { object.fields = Table(); }

  const Class* NewClass(Name name, Method method) {
    return &classes_.emplace_back(Class{{name, method}});
  }
  static void SetClass(Object& object, const Class* klass) { object.klass = klass; }
  static Name NewMethodSite(Name name) { return name; }
  static Method FindMethod(Name site, const Object& object) {
    const auto found = object.klass->find(site);
    return found != object.klass->end() ? found->second : nullptr;
  }

 private:
  std::deque<Class> classes_;
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_ADAPTERS_HASH_MAP_ADAPTER_H_
