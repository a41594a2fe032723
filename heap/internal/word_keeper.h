#ifndef MORPHIC_HEAP_INTERNAL_WORD_KEEPER_H_
#define MORPHIC_HEAP_INTERNAL_WORD_KEEPER_H_

#include <cstdint>

#include "morphic/heap/tracer.h"
#include "morphic/runtime/collector.h"
#include "morphic/runtime/value.h"

namespace morphic::internal {

// Treats the runtime's keys and words as Values.
class WordKeeper final : public Collector, public NewWordVisitor {
 public:
  // Between the slices of a collection a young cell lives: the next minor collection keeps it.
  WordKeeper(Tracer& tracer, bool spares_young) : tracer_(tracer), spares_young_(spares_young) {}

  void KeepKey(Key key) override { tracer_.Visit(key); }
  void KeepRootWord(Word word, uint32_t /*type*/) override { tracer_.Visit(Value::FromBits(word)); }
  bool IsKeyLive(Key key) override { return IsLive(Value::FromBits(key.word())); }
  bool IsWordLive(Word& word, WordUse /*use*/) override { return IsLive(Value::FromBits(word)); }

  // Whatever survives is old.
  bool VisitKey(Key key) override {
    KeepKey(key);
    return false;
  }
  bool VisitWord(Word& word, WordUse use) override {
    KeepRootWord(word, use.detail);
    return false;
  }

 private:
  bool IsLive(Value value) const {
    if (!value.is_cell() || value.as_cell() == nullptr) return true;
    return spares_young_ ? !tracer_.IsWhite(*value.as_cell()) : tracer_.IsMarked(*value.as_cell());
  }

  Tracer& tracer_;
  bool spares_young_;
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_WORD_KEEPER_H_
