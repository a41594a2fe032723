// How GoogleTest prints Morphic's types. With an Inspector, maps are shown with their keys:
//
//   polymorphic site (last miss: new map) with 2 maps:
//       map 3 {x, y} -> field in slot 0
//       map 5 {y, x (read-only)} -> field in slot 1
//
// Every matcher header includes this one. If one file of a test program includes it, so must all
// that print these types, or the linker may choose GoogleTest's dump of their bytes.

#ifndef MORPHIC_TESTING_PRINTERS_H_
#define MORPHIC_TESTING_PRINTERS_H_

#include <ostream>

#include "absl/functional/function_ref.h"
#include "morphic/ic/access.h"
#include "morphic/ic/handler.h"
#include "morphic/ic/site.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/events.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/property.h"

namespace morphic {

void PrintTo(Key key, std::ostream* out);
void PrintTo(MapId map, std::ostream* out);
void PrintTo(Attributes attributes, std::ostream* out);
void PrintTo(Integrity level, std::ostream* out);
void PrintTo(const Property& property, std::ostream* out);
void PrintTo(Error error, std::ostream* out);
void PrintTo(SiteState state, std::ostream* out);
void PrintTo(MissReason reason, std::ostream* out);
void PrintTo(HandlerKind kind, std::ostream* out);
void PrintTo(Handler handler, std::ostream* out);
void PrintTo(const Site& site, std::ostream* out);

namespace testing::internal {
// Lists the first few live maps for which `find` has a handler.
void PrintStubEntries(absl::FunctionRef<Handler(MapId)> find, std::ostream* out);
}  // namespace testing::internal

template <Access kKind>
void PrintTo(const NamedSite<kKind>& site, std::ostream* out) {
  PrintTo(static_cast<const Site&>(site), out);
  if (site.state() != SiteState::kMegamorphic) return;
  testing::internal::PrintStubEntries([&](MapId map) { return site.Find(map); }, out);
}

template <Access kKind>
void PrintTo(const KeyedSite<kKind>& site, std::ostream* out) {
  *out << "keyed ";
  PrintTo(static_cast<const Site&>(site), out);
}

}  // namespace morphic

#endif  // MORPHIC_TESTING_PRINTERS_H_
