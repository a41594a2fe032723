// morphic.gc, morphic.idle and morphic.heapStats.

#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <utility>

#include "morphic/js/builtins/builtins.h"
#include "morphic/js/builtins/define.h"

namespace morphic::js {
namespace {

Result<Value> CollectGarbage(Realm& realm, Arguments /*arguments*/) {
  realm.heap().CollectFull();
  return Value();
}

Result<Value> OfferIdleTime(Realm& realm, Arguments arguments) {
  if (!arguments[0].is_number()) return realm.ThrowTypeError("morphic.idle needs milliseconds");
  const std::chrono::nanoseconds time = FromMilliseconds(arguments[0].as_number());
  return Value::Boolean(realm.heap().Idle(Heap::Clock::now() + time));
}

Value Counted(auto count) { return Value::Number(static_cast<double>(count)); }
Value InMilliseconds(std::chrono::duration<double, std::milli> time) {
  return Value::Number(time.count());
}

Result<Value> NewRecord(Realm& realm, std::initializer_list<std::pair<const char*, Value>> fields) {
  Object& record = *JS_TRY(realm.NewObject());
  for (const auto& [name, value] : fields) {
    JS_TRY(DefineValue(realm, record, name, value, Attributes::kNone));
  }
  return Value(&record);
}

Result<Value> ListCells(Realm& realm) {
  Array& list = *JS_TRY(realm.NewArray());
  for (const CellTally& tally : realm.heap().Census()) {
    const Value name(JS_TRY(realm.NewString(tally.name)));
    JS_TRY(list.Append(realm.heap(), JS_TRY(NewRecord(realm, {{"type", name},
                                                              {"count", Counted(tally.cells)},
                                                              {"bytes", Counted(tally.bytes)}}))));
  }
  return Value(&list);
}

Result<Value> ListPauses(Realm& realm, const PauseHistogram& pauses) {
  Array& list = *JS_TRY(realm.NewArray());
  for (size_t bucket = 0; bucket < PauseHistogram::kBuckets; ++bucket) {
    if (pauses.counts[bucket] == 0) continue;
    const Value below = InMilliseconds(PauseHistogram::EndOf(bucket));
    const Value count = Counted(pauses.counts[bucket]);
    JS_TRY(list.Append(realm.heap(),
                       JS_TRY(NewRecord(realm, {{"belowMs", below}, {"count", count}}))));
  }
  return Value(&list);
}

Result<Value> GetHeapStats(Realm& realm, Arguments /*arguments*/) {
  Vm& vm = realm.vm();
  const HeapStats heap = vm.heap().stats();
  const CacheStats caches = vm.caches().stats();
  const Value cells = JS_TRY(ListCells(realm));
  const Value pauses = JS_TRY(ListPauses(realm, heap.pauses));
  return NewRecord(realm, {{"bytesHeld", Counted(vm.runtime().memory().bytes_held())},
                           {"oldBytes", Counted(heap.old_bytes)},
                           {"cells", cells},
                           {"mapBytes", Counted(vm.maps().bytes_held())},
                           {"siteBytes", Counted(caches.site_bytes)},
                           {"recordBytes", Counted(caches.record_bytes)},
                           {"stubCacheBytes", Counted(caches.stub_cache_bytes)},
                           {"minorCollections", Counted(heap.minor_collections)},
                           {"fullCollections", Counted(heap.full_collections)},
                           {"reductions", Counted(heap.reductions)},
                           {"pauses", pauses},
                           {"longestPauseMs", InMilliseconds(heap.pauses.longest)},
                           {"fullMs", InMilliseconds(heap.full_time)},
                           {"idleFullMs", InMilliseconds(heap.idle_full_time)}});
}

constexpr Method kHeapFunctions[] = {
    {"gc", 0, CollectGarbage},
    {"idle", 1, OfferIdleTime},
    {"heapStats", 0, GetHeapStats},
};

}  // namespace

Error InstallHeapFunctions(Realm& realm, Object& morphic) {
  return DefineMethods(realm, morphic, kHeapFunctions);
}

}  // namespace morphic::js
