// A load as a compiler would specialise it: it copies a site's handler, pins the map, and relies on
// an assumption in place of the record.

#ifndef MORPHIC_TESTS_MODEL_COMPILED_LOAD_H_
#define MORPHIC_TESTS_MODEL_COMPILED_LOAD_H_

#include <cstddef>
#include <optional>

#include "morphic/ic/handler.h"
#include "morphic/ic/load_site.h"
#include "morphic/runtime/assumption.h"
#include "tests/model/heap.h"
#include "tests/model/language.h"
#include "tests/model/world.h"

namespace morphic::model_test {

class CompiledLoad final : public Assumption {
 public:
  static bool CanCompile(Handler handler) {
    return handler.is_field() || handler.is_holder_slot() || handler.is_constant() ||
           handler.is_absent();
  }

  CompiledLoad(World& world, const Cell& object, Name name, const LoadSite& site)
      : Assumption(world.runtime()), world_(world), map_(object.map), name_(name) {
    const Handler handler = world.caches().Assume(site, map_, *this);
    if (handler.is_constant() || handler.is_absent()) {
      constant_ = world.host().Interpret(Access::kLoad, handler, object);
    } else {
      holder_ = handler.is_field() ? 0 : world.heap().At(handler.word()).id;
      slot_ = handler.slot();
    }
    world.runtime().lifetime().Pin(map_);
  }
  ~CompiledLoad() override { world_.runtime().lifetime().Unpin(map_); }

  MapId map() const { return map_; }
  Name name() const { return name_; }
  bool was_told() const { return was_told_; }

  // None if the code does not apply to the object.
  std::optional<Reading> Load(const Cell& object) const {
    if (!holds() || object.map != map_) return std::nullopt;
    if (constant_) return constant_;
    const Cell& holder = holder_ != 0 ? world_.heap().cell(holder_) : object;
    return Reading{Reading::kValue, holder.slots.at(slot_)};
  }

 private:
  void OnBroken() override {
    Require(!holds() && !was_told_, "an assumption is told once, when it is broken");
    Require(!world_.host().is_in_mid_change(), "callbacks run after a change is complete");
    was_told_ = true;
  }

  World& world_;
  MapId map_;
  Name name_;
  std::optional<Reading> constant_;
  Id holder_ = 0;
  size_t slot_ = 0;
  bool was_told_ = false;
};

}  // namespace morphic::model_test

#endif  // MORPHIC_TESTS_MODEL_COMPILED_LOAD_H_
