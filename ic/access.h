#ifndef MORPHIC_IC_ACCESS_H_
#define MORPHIC_IC_ACCESS_H_

#include <cstdint>

#include "morphic/runtime/key.h"

namespace morphic {

// The question that a site asks. Sites of one kind share answers through the stub cache, so for a
// given map and key they must all want the same one. Where they would not, as with `super.x` and
// `this.x`, or a definition with other attributes, give them a kind of their own.
enum class Access : uint8_t {
  kLoad,
  kStore,
  kDefine,
  kHas,
  kMethod,
  kGlobal,
  kInstanceOf,
  kEnumerate,
  kIndex,
  kCall,
};

// What sites whose question has no key, such as kCall, pass as one. It is neither a pointer nor,
// as a Value, a cell. A collector must say that it lives.
inline constexpr Key kNoKey(2);

inline constexpr unsigned kFirstHostAccess = 16;
inline constexpr unsigned kAccessCount = 32;

// Kinds that the host defines, numbered from 0 to 7 each. A kind whose field handlers are used to
// write must be a kHostStore, so that they can be retired.
template <unsigned kNumber>
  requires(kNumber < 8)
inline constexpr Access kHostLoad = static_cast<Access>(kFirstHostAccess + 2 * kNumber);

template <unsigned kNumber>
  requires(kNumber < 8)
inline constexpr Access kHostStore = static_cast<Access>(kFirstHostAccess + 2 * kNumber + 1);

constexpr bool Writes(Access access) {
  const auto number = static_cast<unsigned>(access);
  return number >= kFirstHostAccess ? number % 2 == 1
                                    : access == Access::kStore || access == Access::kDefine;
}

}  // namespace morphic

#endif  // MORPHIC_IC_ACCESS_H_
