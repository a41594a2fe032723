#include "morphic/testing/map_matchers.h"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "morphic/testing/inspector.h"

namespace morphic::testing {
namespace {

using ::testing::PrintToString;

// The causes of a difference that the printed keys do not show.
const char* HiddenCause(MapId a, MapId b) {
  if (Inspector::Current() == nullptr) return "";
  const Maps& maps = Inspector::Current()->runtime().maps();
  if (!maps.IsLive(a) || !maps.IsLive(b)) return "";
  if (maps.RootOf(a) != maps.RootOf(b)) return "; they have different roots";
  return maps.IsOwned(a) || maps.IsOwned(b) ? "; an owned map is never shared" : "";
}

}  // namespace

::testing::AssertionResult HaveSameMap(MapId a, MapId b) {
  if (a == b) return ::testing::AssertionSuccess() << "both have " << PrintToString(a);
  return ::testing::AssertionFailure() << "the first has " << PrintToString(a) << " and the second "
                                       << PrintToString(b) << HiddenCause(a, b);
}

bool KeysMatcher::Matches(MapId map) const {
  if (Inspector::Current() == nullptr) {
    // Returning false would not do: under Not() the test would pass.
    ADD_FAILURE() << "HasKeys needs a morphic::testing::Inspector";
    return false;
  }
  const Maps& maps = Inspector::Current()->runtime().maps();
  if (!maps.IsLive(map) || maps.KeyCount(map) != keys_.size()) return false;
  uint32_t cursor = 0;
  for (const KeyOrName& wanted : keys_) {
    const Key key = maps.Next(map, cursor)->key;
    const bool by_name = std::holds_alternative<std::string>(wanted);
    if (wanted != (by_name ? KeyOrName(Inspector::NameOf(key)) : KeyOrName(key))) return false;
  }
  return true;
}

std::string KeysMatcher::List() const {
  std::string list = "{";
  const char* separator = "";
  for (const KeyOrName& wanted : keys_) {
    const Key* key = std::get_if<Key>(&wanted);
    list += std::exchange(separator, ", ");
    list += key != nullptr ? Inspector::NameOf(*key) : std::get<std::string>(wanted);
  }
  return list + "}";
}

}  // namespace morphic::testing
