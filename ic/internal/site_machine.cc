#include "morphic/ic/internal/site_machine.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>
#include <utility>

namespace morphic::internal {
namespace {

constexpr size_t kMaxBlockSize =
    (std::numeric_limits<size_t>::max() - sizeof(BlockHeader)) / sizeof(Site);

// Each has a map to look up, and often a record.
constexpr size_t kWorkPerSite = 4;

size_t BlockBytes(size_t size) { return sizeof(BlockHeader) + size * sizeof(Site); }

Access AccessOf(const Site& site) { return static_cast<Access>(site.raw().access); }
bool IsKeyed(const Site& site) { return site.raw().keyed != 0; }
Key KeyOf(Handler handler) { return Key(Record::Of(handler).key); }

// Of a named, megamorphic site.
StubTable& TableOf(const Site& site) {
  return static_cast<StubTable&>(*reinterpret_cast<morphic_stub_table*>(site.raw().word));
}

void PointAt(Site& site, StubTable& table) {
  ++table.sites;
  table.used = 1;
  site.raw().word = reinterpret_cast<uintptr_t>(static_cast<morphic_stub_table*>(&table));
}

}  // namespace

SiteMachine::Entries::Entries(const Site& site) {
  const size_t held = site.map_count();
  for (size_t i = 0; i < held; ++i) Append(site.map(i), site.handler(i));
}

void SiteMachine::Entries::Append(MapId map, Handler handler) {
  values.maps[count] = map.number();
  values.handlers[count++] = handler.bits();
}

template <typename Predicate>
void SiteMachine::Entries::RemoveIf(Predicate is_unwanted) {
  const morphic_polymorphic old = std::exchange(values, {});
  const size_t old_count = std::exchange(count, 0);
  for (size_t i = 0; i < old_count; ++i) {
    const MapId map(old.maps[i]);
    const Handler handler(old.handlers[i]);
    if (!is_unwanted(map, handler)) Append(map, handler);
  }
}

SiteMachine::SiteMachine(Core& core, StubCache& stubs)
    : core_(core),
      stubs_(stubs),
      account_(core.memory),
      retries_(account_),
      checked_keys_(account_) {}

SiteMachine::~SiteMachine() {
  MORPHIC_ASSERT(blocks_ == nullptr, "a SiteBlock outlives its Caches");
}

BlockHeader* SiteMachine::NewBlock(size_t size) {
  void* memory = size <= kMaxBlockSize ? account_.TryAllocate(BlockBytes(size)) : nullptr;
  if (memory == nullptr) return nullptr;
  auto* block = new (memory) BlockHeader{this, nullptr, blocks_, size};
  std::memset(static_cast<void*>(block + 1), 0, size * sizeof(Site));
  if (blocks_ != nullptr) blocks_->previous = block;
  site_count_ += size;
  return blocks_ = block;
}

void SiteMachine::FreeBlock(BlockHeader& block) {
  for (Site& site : block.sites()) {
    if (site.raw().map >= MORPHIC_POLYMORPHIC) Detach(site);
  }
  if (!checked_keys_.empty()) {
    for (const Site& site : block.sites()) checked_keys_.erase(&site);
  }
  (block.previous != nullptr ? block.previous->next : blocks_) = block.next;
  if (block.next != nullptr) block.next->previous = block.previous;
  if (unswept_ == &block) unswept_ = block.next;
  site_count_ -= block.size;
  account_.Free(&block, BlockBytes(block.size));
}

void SiteMachine::ForEachSite(absl::FunctionRef<void(Site&)> visit) const {
  for (BlockHeader* block = blocks_; block != nullptr; block = block->next) {
    for (Site& site : block->sites()) visit(site);
  }
}

void SiteMachine::Install(Site& site, MapId map, Key key, Handler handler) {
  if (site.state() == SiteState::kUninitialised) {
    MakeMonomorphic(site, map, handler);
    core_.notifier.Post(SiteChanged{&site, SiteState::kUninitialised, SiteState::kMonomorphic,
                                    site.last_miss(), map, key});
    return;
  }
  if (site.state() != SiteState::kMegamorphic) {
    if (InstallInSite(site, map, key, handler)) return;
    MakeMegamorphic(site, map, key);
  }
  if (site.state() == SiteState::kMegamorphic) InstallInStubCache(site, map, key, handler);
}

bool SiteMachine::InstallInSite(Site& site, MapId map, Key key, Handler handler) {
  if (IsKeyed(site) && KeyOf(site.handler(0)) != key) return false;
  if (site.state() == SiteState::kMonomorphic &&
      (site.map(0) == map || site.handler(0).is_miss() || !core_.store.IsLive(site.map(0)))) {
    MakeMonomorphic(site, map, handler);
    return true;
  }

  Entries entries(site);
  if (const unsigned match = morphic_match4_portable(entries.values.maps, map.number())) {
    entries.values.handlers[morphic_match_index(match)] = handler.bits();
  } else {
    entries.RemoveIf([&](MapId held, Handler) { return !core_.store.IsLive(held); });
    // A stale handler will probably be renewed, so it yields its place only to spare a new state.
    bool has_place = entries.count < Site::kMaxPolymorphism;
    entries.RemoveIf(
        [&](MapId, Handler held) { return held.is_miss() && !std::exchange(has_place, true); });
    if (!has_place) return false;
    entries.Append(map, handler);
  }
  Write(site, entries, {.reason = site.last_miss(), .map = map, .key = key});
  return true;
}

void SiteMachine::InstallInStubCache(Site& site, MapId map, Key key, Handler handler) {
  if (IsKeyed(site)) {
    stubs_.Insert(stubs_.EnsureTable(AccessOf(site), key), map, handler);
    return;
  }
  if (stubs_.IsPlaceholder(TableOf(site))) {
    --TableOf(site).sites;
    PointAt(site, stubs_.EnsureTable(AccessOf(site), key));
  }
  MORPHIC_ASSERT(stubs_.IsPlaceholder(TableOf(site)) || TableOf(site).key == key.word(),
                 "a named site is used with two keys");
  stubs_.Insert(TableOf(site), map, handler);
}

void SiteMachine::MakeMegamorphic(Site& site, MapId map, Key key) {
  const SiteState from = site.state();
  if (from == SiteState::kMegamorphic || !retries_.Add(site)) return;
  const Entries entries(site);
  for (size_t i = 0; i < entries.count; ++i) {
    const Handler handler(entries.values.handlers[i]);
    if (handler.is_miss()) continue;
    StubTable& table = stubs_.EnsureTable(AccessOf(site), IsKeyed(site) ? KeyOf(handler) : key);
    stubs_.Insert(table, MapId(entries.values.maps[i]), handler);
  }

  Detach(site);
  site.raw().map = MORPHIC_MEGAMORPHIC;
  if (IsKeyed(site)) {
    site.raw().word = reinterpret_cast<uintptr_t>(static_cast<morphic_stub_cache*>(&stubs_));
  } else {
    PointAt(site, stubs_.EnsureTable(AccessOf(site), key));
  }
  core_.notifier.Post(SiteChanged{&site, from, site.state(), site.last_miss(), map, key});
}

bool SiteMachine::CheckKey(const Site& site, Key key) {
  return !CanInsert(checked_keys_) || checked_keys_.try_emplace(&site, key).first->second == key;
}

void SiteMachine::Reset(Site& site) {
  Empty(site);
  checked_keys_.erase(&site);
  site.raw() = {};
}

void SiteMachine::Retry(uint64_t safe_point) {
  retries_.RunDue(safe_point, [&](Site& site) { Empty(site); });
}

bool SiteMachine::DropDead(const Sweep& sweep, Records& records, Budget& budget) {
  for (; unswept_ != nullptr && !budget.is_spent(); unswept_ = unswept_->next) {
    for (Site& site : unswept_->sites()) {
      if (site.state() != SiteState::kUninitialised) DropDead(site, sweep, records);
    }
    budget.Spend(kWorkPerSite * (unswept_->size + 1));
  }
  return unswept_ == nullptr;
}

MORPHIC_ALWAYS_INLINE void SiteMachine::DropDead(Site& site, const Sweep& sweep, Records& records) {
  if (site.state() != SiteState::kMegamorphic) {
    Entries entries(site);
    const size_t count_before = entries.count;
    entries.RemoveIf([&](MapId map, Handler handler) {
      return !sweep.IsLive(map) || !records.Keep(handler, sweep);
    });
    if (entries.count != count_before) Write(site, entries, {});
  } else if (!IsKeyed(site) && !stubs_.IsPlaceholder(TableOf(site)) &&
             !sweep.IsLive(Key(TableOf(site).key))) {
    Empty(site);
  }
}

void SiteMachine::Write(Site& site, const Entries& entries, SiteChanged cause) {
  const size_t count_before = site.map_count();
  cause.site = &site;
  cause.from = site.state();
  morphic_site& raw = site.raw();
  if (entries.count <= 1) {
    Detach(site);
    MakeMonomorphic(site, MapId(entries.values.maps[0]), Handler(entries.values.handlers[0]));
  } else if (cause.from == SiteState::kPolymorphic) {
    *reinterpret_cast<morphic_polymorphic*>(raw.word) = entries.values;
  } else if (auto* polymorphic = account_.TryNew<morphic_polymorphic>(entries.values)) {
    raw.map = MORPHIC_POLYMORPHIC;
    raw.word = reinterpret_cast<uintptr_t>(polymorphic);
  }
  cause.to = site.state();
  if (cause.to != cause.from || site.map_count() != count_before) core_.notifier.Post(cause);
}

void SiteMachine::Detach(Site& site) {
  if (site.state() == SiteState::kPolymorphic) {
    account_.Delete(reinterpret_cast<morphic_polymorphic*>(site.raw().word));
  } else if (site.state() == SiteState::kMegamorphic) {
    retries_.Remove(site);
    if (IsKeyed(site)) return;
    --TableOf(site).sites;
    TableOf(site).used = 1;  // Its hits left no trace.
  }
}

}  // namespace morphic::internal
