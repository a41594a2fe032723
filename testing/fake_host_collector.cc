// The fake host's collector: mark and sweep, all at once.

#include <cstdint>

#include "morphic/runtime/collector.h"
#include "morphic/testing/fake_host.h"

namespace morphic::testing {

class FakeHost::Marker final : public Collector {
 public:
  explicit Marker(Lifetime& lifetime) : lifetime_(lifetime) {}

  void Mark(FakeObject& object) {
    object.is_marked_ = true;
    lifetime_.Mark(object.map);
    Mark(object.heirs_);
  }
  void Mark(Root root) {
    if (root.map()) lifetime_.Mark(root.map());
  }

  void KeepKey(Key /*key*/) override {}
  void KeepRootWord(Word word, uint32_t /*type*/) override {
    if (word != 0) Mark(*PointerIn<FakeObject>(word));
  }
  bool IsKeyLive(Key /*key*/) override { return true; }
  bool IsWordLive(Word& word, WordUse use) override {
    return use.kind != WordUse::kHolder || PointerIn<FakeObject>(word)->is_marked_;
  }

 private:
  Lifetime& lifetime_;
};

void FakeHost::Collect() {
  // A callback that made an object before the dead ones are freed would lose it, being unmarked.
  const Notifier::Hold hold = runtime_.HoldCallbacks();
  Lifetime& lifetime = runtime_.lifetime();
  Marker marker(lifetime);
  for (FakeObject& object : objects_) object.is_marked_ = false;

  lifetime.BeginCollection();
  marker.Mark(plain_root_);
  for (FakeObject& object : objects_) {
    if (!object.is_dropped_) marker.Mark(object);
  }
  while (lifetime.Trace(marker)) {
  }
  lifetime.EndCollection(marker);
  objects_.remove_if([](const FakeObject& object) { return !object.is_marked_; });
}

}  // namespace morphic::testing
