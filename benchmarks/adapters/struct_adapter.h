#ifndef MORPHIC_BENCHMARKS_ADAPTERS_STRUCT_ADAPTER_H_
#define MORPHIC_BENCHMARKS_ADAPTERS_STRUCT_ADAPTER_H_

#include <cstddef>
#include <cstdint>
#include <deque>

#include "morphic/benchmarks/harness/sweep.h"

namespace morphic::benchmarks {

// The limit: every field is at an offset that is known beforehand, and a method is in a vtable.
class StructAdapter {
 public:
  struct Object {
    const Method* vtable = nullptr;
    int64_t fields[3] = {};
  };
  struct KnownPlace {};

  static void Make(Object& object, const Fields& fields) {
    for (const Field& field : fields) Write(NewStoreSite(field.name), object, field.value);
  }

  static KnownPlace NewLoadSite(Name /*name*/) { return {}; }
  static int64_t Read(KnownPlace /*site*/, const Object& object) { return object.fields[0]; }

  static size_t NewStoreSite(Name name) {
    if (name == kCommonName) return 0;
    return name < NamesOfShape(0)[1] ? 1 : 2;
  }
  static void Write(size_t site, Object& object, int64_t value) { object.fields[site] = value; }
  static void Renew(Object& object) { object.vtable = nullptr; }

  const Method* NewClass(Name /*name*/, Method method) { return &vtables_.emplace_back(method); }
  static void SetClass(Object& object, const Method* vtable) { object.vtable = vtable; }
  static KnownPlace NewMethodSite(Name /*name*/) { return {}; }
  static Method FindMethod(KnownPlace /*site*/, const Object& object) { return *object.vtable; }

 private:
  std::deque<Method> vtables_;
};

}  // namespace morphic::benchmarks

#endif  // MORPHIC_BENCHMARKS_ADAPTERS_STRUCT_ADAPTER_H_
