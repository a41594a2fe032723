#include "morphic/capi/lifetime.h"

#include <cstddef>
#include <cstdint>

#include "morphic/capi/internal/bridge.h"

namespace morphic::capi {
namespace {

static_assert(Same(MORPHIC_WORD_ROOT, WordUse::kRoot) && Same(MORPHIC_WORD_HOST, WordUse::kHost));

class HostVisitor final : public NewWordVisitor {
 public:
  explicit HostVisitor(const morphic_new_word_visitor& host) : host_(host) {}

  bool VisitKey(Key key) override {
    return host_.visit_key != nullptr && host_.visit_key(host_.context, key.word());
  }
  bool VisitWord(Word& word, WordUse use) override {
    return host_.visit_word != nullptr &&
           host_.visit_word(host_.context, &word, static_cast<morphic_word_use>(use.kind),
                            use.detail);
  }

 private:
  const morphic_new_word_visitor& host_;
};

Lifetime& LifetimeOf(const morphic_runtime* runtime) { return runtime->runtime.lifetime(); }

Collector& Keep(morphic_runtime* runtime, const morphic_collector* collector) {
  runtime->collector.set_host(*collector);
  return runtime->collector;
}

}  // namespace

extern "C" {

void morphic_begin_collection(morphic_runtime* runtime) { LifetimeOf(runtime).BeginCollection(); }

bool morphic_is_collecting(const morphic_runtime* runtime) {
  return LifetimeOf(runtime).is_collecting();
}

void morphic_mark(morphic_runtime* runtime, morphic_map map) {
  LifetimeOf(runtime).Mark(MapId(map));
}

bool morphic_trace(morphic_runtime* runtime, const morphic_collector* collector, size_t max_maps) {
  return LifetimeOf(runtime).Trace(Keep(runtime, collector), max_maps);
}

void morphic_end_collection(morphic_runtime* runtime, const morphic_collector* collector) {
  LifetimeOf(runtime).EndCollection(Keep(runtime, collector));
}

void morphic_cancel_collection(morphic_runtime* runtime) { LifetimeOf(runtime).CancelCollection(); }

bool morphic_prepare_sweep(morphic_runtime* runtime, const morphic_collector* collector,
                           size_t work) {
  Budget budget(work);
  return LifetimeOf(runtime).PrepareSweep(Keep(runtime, collector), budget);
}

void morphic_begin_sweep(morphic_runtime* runtime, const morphic_collector* collector) {
  LifetimeOf(runtime).BeginSweep(Keep(runtime, collector));
}

bool morphic_continue_sweep(morphic_runtime* runtime, size_t work) {
  Budget budget(work);
  return LifetimeOf(runtime).ContinueSweep(budget);
}

void morphic_trim(morphic_runtime* runtime) { LifetimeOf(runtime).Trim(); }

morphic_error morphic_visit_new_words(morphic_runtime* runtime,
                                      const morphic_new_word_visitor* visitor) {
  HostVisitor host(*visitor);
  return LifetimeOf(runtime).TryVisitNewWords(host) ? MORPHIC_OK : MORPHIC_ERROR_NOT_GENERATIONAL;
}

void morphic_release_map(morphic_runtime* runtime, morphic_map map) {
  LifetimeOf(runtime).ReleaseMap(MapId(map));
}

void morphic_release_root(morphic_runtime* runtime, morphic_map root) {
  LifetimeOf(runtime).ReleaseRoot(Root(MapId(root)));
}

void morphic_release_key(morphic_runtime* runtime, morphic_key key) {
  LifetimeOf(runtime).ReleaseKey(Key(key));
}

void morphic_purge(morphic_runtime* runtime) { LifetimeOf(runtime).Purge(); }

void morphic_pin(morphic_runtime* runtime, morphic_map map) { LifetimeOf(runtime).Pin(MapId(map)); }

void morphic_unpin(morphic_runtime* runtime, morphic_map map) {
  LifetimeOf(runtime).Unpin(MapId(map));
}

}  // extern "C"
}  // namespace morphic::capi
