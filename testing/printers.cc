#include "morphic/testing/printers.h"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <ostream>
#include <utility>

#include "morphic/testing/inspector.h"

namespace morphic {
namespace {

using testing::Inspector;

// A dictionary or a megamorphic site may have millions, and a message must stay readable.
constexpr uint32_t kMaxKeysShown = 32;
constexpr size_t kMaxStubEntriesShown = 8;

template <typename Enum, size_t kCount>
void PrintName(Enum value, const char* const (&names)[kCount], std::ostream* out) {
  const auto index = static_cast<size_t>(value);
  if (index < kCount) {
    *out << names[index];
  } else {
    *out << "unknown (" << index << ")";
  }
}

void PrintKeyWithAttributes(const Property& property, std::ostream* out) {
  PrintTo(property.key, out);
  if (property.attributes == Attributes::kNone) return;
  *out << " (";
  PrintTo(property.attributes, out);
  *out << ")";
}

void PrintKeys(const Maps& maps, MapId map, std::ostream* out) {
  *out << "{";
  uint32_t shown = 0;
  for (uint32_t cursor = 0; const std::optional<Property> property = maps.Next(map, cursor);) {
    if (shown != 0) *out << ", ";
    if (shown++ == kMaxKeysShown) {
      *out << "and " << maps.KeyCount(map) - kMaxKeysShown << " more";
      break;
    }
    PrintKeyWithAttributes(*property, out);
  }
  *out << "}";
}

void PrintEntry(MapId map, Handler handler, std::ostream* out) {
  *out << "\n    ";
  PrintTo(map, out);
  *out << " -> ";
  PrintTo(handler, out);
}

}  // namespace

void PrintTo(Key key, std::ostream* out) { *out << Inspector::NameOf(key); }

void PrintTo(MapId map, std::ostream* out) {
  if (!map) {
    *out << "no map";
    return;
  }
  *out << "map " << map.number() << " ";
  if (Inspector::Current() == nullptr) {
    *out << "(hold a morphic::testing::Inspector to see its keys)";
    return;
  }
  const Maps& maps = Inspector::Current()->runtime().maps();
  if (!maps.IsLive(map)) {
    *out << "(dead)";
    return;
  }
  PrintKeys(maps, map, out);
  if (maps.IsOwned(map)) *out << " owned";
  if (maps.IntegrityOf(map) != Integrity::kExtensible) {
    *out << " ";
    PrintTo(maps.IntegrityOf(map), out);
  }
}

void PrintTo(Attributes attributes, std::ostream* out) {
  constexpr const char* kNames[] = {"read-only", "hidden", "permanent", "accessor",
                                    "host 0",    "host 1", "host 2",    "host 3"};
  if (attributes == Attributes::kNone) *out << "plain";
  const char* separator = "";
  for (size_t bit = 0; bit < std::size(kNames); ++bit) {
    if (HasAny(attributes, static_cast<Attributes>(1U << bit))) {
      *out << std::exchange(separator, ", ") << kNames[bit];
    }
  }
}

void PrintTo(Integrity level, std::ostream* out) {
  PrintName(level, {"extensible", "non-extensible", "sealed", "frozen"}, out);
}

void PrintTo(const Property& property, std::ostream* out) {
  PrintKeyWithAttributes(property, out);
  *out << " in slot " << uint32_t{property.slot};
}

void PrintTo(Error error, std::ostream* out) { *out << Describe(error); }

void PrintTo(SiteState state, std::ostream* out) {
  PrintName(state, {"uninitialised", "monomorphic", "polymorphic", "megamorphic"}, out);
}

void PrintTo(MissReason reason, std::ostream* out) {
  constexpr const char* kNames[] = {"none",  "empty",     "new map",  "new key",
                                    "stale", "owned map", "declined", "disabled"};
  static_assert(std::size(kNames) == kMissReasonCount);
  PrintName(reason, kNames, out);
}

void PrintTo(HandlerKind kind, std::ostream* out) {
  if (kind >= kHostHandler<0>) {
    *out << "host handler " << static_cast<int>(kind) - static_cast<int>(kHostHandler<0>);
  } else {
    PrintName(kind, {"miss", "field", "add", "holder slot", "constant", "absent", "present"}, out);
  }
}

void PrintTo(Handler handler, std::ostream* out) {
  if (handler.is_miss() && handler.bits() != Handler().bits()) {
    *out << "stale";
    return;
  }
  PrintTo(handler.kind(), out);
  if (handler.is_field()) {
    *out << " in slot " << handler.slot();
  } else if (handler.is_add()) {
    *out << " in slot " << handler.slot() << ", giving ";
    PrintTo(handler.next_map(), out);
  } else if (handler.is_holder_slot()) {
    *out << " " << handler.slot() << " of " << handler.holder<const void>();
  } else if (handler.is_constant()) {
    *out << " " << handler.constant();
  } else if (handler.kind() >= kHostHandler<0>) {
    *out << " with word " << handler.word() << " and slot " << handler.slot();
  }
}

void PrintTo(const Site& site, std::ostream* out) {
  PrintTo(site.state(), out);
  *out << " site (last miss: ";
  PrintTo(site.last_miss(), out);
  *out << ")";
  const size_t count = site.map_count();
  if (count != 0) *out << " with " << count << (count == 1 ? " map:" : " maps:");
  for (size_t i = 0; i < count; ++i) PrintEntry(site.map(i), site.handler(i), out);
}

void testing::internal::PrintStubEntries(absl::FunctionRef<Handler(MapId)> find,
                                         std::ostream* out) {
  if (Inspector::Current() == nullptr) {
    *out << " (hold a morphic::testing::Inspector to see its maps)";
    return;
  }
  const Runtime& runtime = Inspector::Current()->runtime();
  size_t count = 0;
  for (uint32_t number = 1; number < runtime.core().store.end(); ++number) {
    const MapId map(number);
    if (!runtime.maps().IsLive(map) || find(map).is_miss()) continue;
    if (count == 0) *out << " with these in the stub cache:";
    if (++count <= kMaxStubEntriesShown) PrintEntry(map, find(map), out);
  }
  if (count > kMaxStubEntriesShown) *out << "\n    and " << count - kMaxStubEntriesShown << " more";
}

}  // namespace morphic
