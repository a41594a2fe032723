// What the library asks of a host's collector. None of these may call the library, except that
// KeepKey and KeepRootWord may call Lifetime::Mark.

#ifndef MORPHIC_RUNTIME_COLLECTOR_H_
#define MORPHIC_RUNTIME_COLLECTOR_H_

#include <cstdint>

#include "morphic/runtime/key.h"
#include "morphic/runtime/word.h"

namespace morphic {

// For full collections.
class Collector {
 public:
  virtual ~Collector() = default;

  // While marking: a live map keeps these alive.
  virtual void KeepKey(Key key) = 0;
  virtual void KeepRootWord(Word word, uint32_t type) = 0;

  // While sweeping: caches hold these weakly. A moving collector updates `word`, and is offered
  // each live root's word here too, once.
  virtual bool IsKeyLive(Key key) = 0;
  virtual bool IsWordLive(Word& word, WordUse use) = 0;
};

// For minor collections, which must treat these as roots. Each returns whether the key or word is
// still young, and so must be shown again next time.
class NewWordVisitor {
 public:
  virtual ~NewWordVisitor() = default;

  virtual bool VisitKey(Key key) = 0;
  virtual bool VisitWord(Word& word, WordUse use) = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_COLLECTOR_H_
