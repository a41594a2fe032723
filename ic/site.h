// A site is the cache of one access in the host's code. All kinds share one state machine:
//
//   uninitialised ─► monomorphic ─► polymorphic (2 to 4 maps) ─► megamorphic (the stub cache)
//         ▲               │ ▲            │                            │
//         └── maps die ───┘ └─ maps die ─┘                            │
//         └───────────────────────── a safe point ────────────────────┘
//
// docs/caches.md has every transition. Sites live in a SiteBlock, and cannot be made or copied.

#ifndef MORPHIC_IC_SITE_H_
#define MORPHIC_IC_SITE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "absl/types/span.h"
#include "morphic/ic/access.h"
#include "morphic/ic/handler.h"
#include "morphic/ic/internal/hit_path.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/events.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"

namespace morphic {

// What every kind of site can be asked. For tests and compilers; a hit needs none of it.
class Site {
 public:
  static constexpr size_t kMaxPolymorphism = 4;

  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  SiteState state() const {
    if (raw_.map == 0) return SiteState::kUninitialised;
    if (raw_.map == MORPHIC_POLYMORPHIC) return SiteState::kPolymorphic;
    return raw_.map == MORPHIC_MEGAMORPHIC ? SiteState::kMegamorphic : SiteState::kMonomorphic;
  }

  MissReason last_miss() const { return static_cast<MissReason>(raw_.last_miss); }

  // The maps that the site itself holds, oldest first: none if it is megamorphic.
  size_t map_count() const {
    if (state() != SiteState::kPolymorphic) return state() == SiteState::kMonomorphic ? 1 : 0;
    return kMaxPolymorphism - static_cast<size_t>(std::ranges::count(polymorphic().maps, 0U));
  }
  MapId map(size_t index) const {
    MORPHIC_ASSERT(index < map_count(), "no such map");
    return MapId(state() == SiteState::kPolymorphic ? polymorphic().maps[index] : raw_.map);
  }
  Handler handler(size_t index) const {
    MORPHIC_ASSERT(index < map_count(), "no such map");
    return Handler(state() == SiteState::kPolymorphic ? polymorphic().handlers[index]
                                                      : static_cast<morphic_handler>(raw_.word));
  }

  // The layout that generated code and the library's slow paths work on.
  morphic_site& raw() { return raw_; }
  const morphic_site& raw() const { return raw_; }

 protected:
  Site() = default;

 private:
  const morphic_polymorphic& polymorphic() const {
    return *reinterpret_cast<const morphic_polymorphic*>(raw_.word);
  }

  morphic_site raw_;
};

// A site whose key is written in the code, as in `object.x`. It does not store the key, so every
// miss on it must name the same one.
template <Access kKind>
class NamedSite : public Site {
 public:
  MORPHIC_ALWAYS_INLINE Handler Find(MapId map) const {
    return Handler(morphic_site_find(&raw(), map.number()));
  }
  // The same answer, and sooner for a polymorphic site whose result is about to be called.
  MORPHIC_ALWAYS_INLINE Handler FindCallee(MapId map) const {
    return Handler(morphic_site_find_callee(&raw(), map.number()));
  }
  // For code that serves named and keyed sites alike.
  MORPHIC_ALWAYS_INLINE Handler Find(MapId map, Key /*key*/) const { return Find(map); }

 private:
  NamedSite() = default;
};

// A site whose key is computed, as in `object[name]`. A second key or an owned map makes it
// megamorphic. It then asks the stub cache by key, and reads the own keys of owned maps directly.
template <Access kKind>
class KeyedSite : public Site {
 public:
  MORPHIC_ALWAYS_INLINE Handler Find(MapId map, Key key) const {
    return Handler(
        morphic_keyed_site_find(&raw(), static_cast<unsigned>(kKind), map.number(), key.word()));
  }

 private:
  KeyedSite() = default;
};

static_assert(sizeof(Site) <= 16 && std::is_standard_layout_v<Site>);
static_assert(offsetof(morphic_site, map) == 0 && offsetof(morphic_site, word) == 8);
static_assert(static_cast<int>(MissReason::kOwnedMap) == MORPHIC_LAST_MISS_OWNED_MAP);
static_assert(offsetof(morphic_polymorphic, handlers) == 16);
static_assert(sizeof(morphic_stub_entry) == 8 && offsetof(morphic_stub_entry, code) == 4);
static_assert(offsetof(morphic_stub_table, entries) == 0);
static_assert(offsetof(morphic_stub_table, mask) == sizeof(void*));
static_assert(offsetof(morphic_stub_table, log2_size) == sizeof(void*) + 4);
static_assert(offsetof(morphic_record, word) == 0 && offsetof(morphic_record, key) == 8);
static_assert(offsetof(morphic_record, slot) == 8 + sizeof(uintptr_t));
static_assert(offsetof(morphic_record, kind) == 12 + sizeof(uintptr_t));

}  // namespace morphic

#endif  // MORPHIC_IC_SITE_H_
