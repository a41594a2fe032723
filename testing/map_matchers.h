// Assertions about maps. Each takes a MapId, or any object of the host's that has a `map` member or
// a `map()` function, or a pointer to one.
//
//   EXPECT_TRUE(HaveSameMap(a, b));
//   EXPECT_THAT(a, HasKeys("x", "y"));

#ifndef MORPHIC_TESTING_MAP_MATCHERS_H_
#define MORPHIC_TESTING_MAP_MATCHERS_H_

#include <concepts>
#include <ostream>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"
#include "morphic/testing/printers.h"

namespace morphic::testing {

template <typename T>
MapId MapOf(const T& object) {
  if constexpr (std::same_as<T, MapId>) {
    return object;
  } else if constexpr (requires { object.map(); }) {
    return object.map();
  } else if constexpr (requires { object.map; }) {
    return object.map;
  } else {
    static_assert(requires { *object; }, "needs a MapId, or an object with `map` or `map()`");
    return MapOf(*object);
  }
}

::testing::AssertionResult HaveSameMap(MapId a, MapId b);

template <typename A, typename B>
::testing::AssertionResult HaveSameMap(const A& a, const B& b) {
  return HaveSameMap(MapOf(a), MapOf(b));
}

class KeysMatcher {
 public:
  using is_gtest_matcher = void;
  using KeyOrName = std::variant<Key, std::string>;

  explicit KeysMatcher(std::vector<KeyOrName> keys) : keys_(std::move(keys)) {}

  template <typename T>
  bool MatchAndExplain(const T& object, std::ostream* out) const {
    // GoogleTest has printed a MapId already, but of a host's object it may know only the bytes.
    if (out != nullptr && !std::same_as<T, MapId>) {
      *out << "which has ";
      PrintTo(MapOf(object), out);
    }
    return Matches(MapOf(object));
  }
  void DescribeTo(std::ostream* out) const { *out << "has the keys " << List(); }
  void DescribeNegationTo(std::ostream* out) const { *out << "does not have the keys " << List(); }

 private:
  bool Matches(MapId map) const;
  std::string List() const;

  std::vector<KeyOrName> keys_;
};

// Exactly these keys, hidden ones too, in this order. Each is a Key, or the name that the Inspector
// gives it. Needs an Inspector.
template <typename... Keys>
KeysMatcher HasKeys(const Keys&... keys) {
  return KeysMatcher({KeysMatcher::KeyOrName(keys)...});
}

}  // namespace morphic::testing

#endif  // MORPHIC_TESTING_MAP_MATCHERS_H_
