#ifndef MORPHIC_TESTS_ELEMENTS_LIST_H_
#define MORPHIC_TESTS_ELEMENTS_LIST_H_

#include "morphic/elements/elements.h"
#include "morphic/heap/cell.h"

namespace morphic {

// The least that can own elements.
struct List : Cell {
  static constexpr CellType kType = kHostCell<1>;
  static constexpr const char* kName = "List";
  List() : Cell(kType) {}
  void Trace(Tracer& tracer) const { elements.Trace(tracer); }
  const char* Validate() const { return elements.Validate(); }

  Word padding = 0;
  Elements elements;
};

static_assert(sizeof(List) == Elements::kOffset + sizeof(Elements));

}  // namespace morphic

#endif  // MORPHIC_TESTS_ELEMENTS_LIST_H_
