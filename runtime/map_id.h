#ifndef MORPHIC_RUNTIME_MAP_ID_H_
#define MORPHIC_RUNTIME_MAP_ID_H_

#include <cstdint>
#include <utility>

namespace morphic {

// Names a map: a small, dense number that objects hold and caches compare. Zero is no map, and no
// object may have it. The id of a dead map is used again, so hold one only in an object or a pin.
class MapId {
 public:
  constexpr MapId() = default;
  constexpr explicit MapId(uint32_t number) : number_(number) {}

  constexpr uint32_t number() const { return number_; }
  constexpr explicit operator bool() const { return number_ != 0; }

  friend constexpr bool operator==(MapId, MapId) = default;

  template <typename H>
  friend H AbslHashValue(H state, MapId map) {
    return H::combine(std::move(state), map.number_);
  }

 private:
  uint32_t number_ = 0;
};

static_assert(sizeof(MapId) == 4);

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_MAP_ID_H_
