#ifndef MORPHIC_ELEMENTS_INTERNAL_CONVERT_H_
#define MORPHIC_ELEMENTS_INTERNAL_CONVERT_H_

#include <bit>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "morphic/elements/internal/item.h"
#include "morphic/runtime/value.h"

namespace morphic::internal {

// Copies items to a store of any width that holds them. Only items of one type may overlap. The
// loops that widen select and do not branch, so that they are vectorised.
template <typename From, typename To>
void Convert(const From* from, size_t count, To* to) {
  if constexpr (std::is_same_v<From, To>) {
    if (count != 0) std::memmove(static_cast<void*>(to), from, count * sizeof(To));
  } else if constexpr (std::is_same_v<From, int32_t>) {
    for (size_t i = 0; i < count; ++i) {
      const Word present = std::bit_cast<Word>(Item<To>::Unbox(Value::Smi(from[i])));
      const Word hole = std::bit_cast<Word>(HoleItem<To>());
      const Word is_hole = Word{0} - (from[i] == Item<int32_t>::kHole ? 1 : 0);
      to[i] = std::bit_cast<To>((hole & is_hole) | (present & ~is_hole));
    }
  } else {
    for (size_t i = 0; i < count; ++i) to[i] = Item<To>::Unbox(Item<From>::Box(from[i]));
  }
}

}  // namespace morphic::internal

#endif  // MORPHIC_ELEMENTS_INTERNAL_CONVERT_H_
