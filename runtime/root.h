#ifndef MORPHIC_RUNTIME_ROOT_H_
#define MORPHIC_RUNTIME_ROOT_H_

#include <cstdint>

#include "morphic/runtime/map_id.h"
#include "morphic/runtime/word.h"

namespace morphic {

// The start of a transition tree. Objects that differ in layout or in lookup rules must not share
// one, because a cache gives every object of one map the same answer.
class Root {
 public:
  constexpr Root() = default;
  constexpr explicit Root(MapId map) : map_(map) {}

  // The map of an object with no keys.
  constexpr MapId map() const { return map_; }

  friend constexpr bool operator==(Root, Root) = default;

 private:
  MapId map_;
};

// What the host says about all objects under a root.
struct RootTraits {
  // Their class or prototype, say. A live map keeps it alive.
  Word word = 0;
  // A number of the host's, such as a cell type.
  uint32_t type = 0;
  // Whether a plain own key is always the answer to an access. Keyed sites then read owned maps
  // without asking the host. Turn it off where something else comes first, as a class's data
  // descriptors do in Python.
  bool own_keys_first = true;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_ROOT_H_
