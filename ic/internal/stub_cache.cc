#include "morphic/ic/internal/stub_cache.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/types/span.h"

namespace morphic::internal {
namespace {

static_assert(kAccessCount <= 32);
static_assert(static_cast<int>(Access::kMethod) == MORPHIC_LAST_FIELD_ACCESS);

// What a directory with no memory points to. It is never written.
constexpr morphic_stub_table* kNoTables = nullptr;

constexpr size_t kMinDirectory = 16;
// A collision in the directory costs a mispredicted branch, and a place costs only a pointer.
constexpr size_t kDirectoryLoadDivisor = 4;

// With this many keys noted, one new key in eight seems to have been seen. That is also what lets
// in, bit by bit, a loop over more keys than this.
constexpr uint32_t kSeenWindow = 256;

morphic_handler ProbeNothing(const morphic_stub_cache* /*cache*/, unsigned /*access*/,
                             uint32_t /*map*/, uintptr_t /*key*/) {
  return morphic_miss_handler();
}

// Whether an own key with these attributes is a field for this access. It never is for a kind whose
// meaning only the host knows.
bool IsField(Access access, Attributes attributes) {
  using enum Attributes;
  if (MORPHIC_LIKELY(attributes == kNone))
    return morphic_plain_key_is_field(static_cast<unsigned>(access)) != 0;
  if (access == Access::kLoad || access == Access::kMethod || access == Access::kHas) {
    return !HasAny(attributes, ~(kReadOnly | kHidden | kPermanent));
  }
  return access == Access::kStore && !HasAny(attributes, ~(kHidden | kPermanent));
}

// Apart, so that the probe makes no call but in its tail.
MORPHIC_NOINLINE morphic_handler UnlessWatched(const Core& core, MapId map, Key key, Slot slot) {
  return core.owned.IsValueWatched(map, key) ? morphic_miss_handler() : morphic_field_handler(slot);
}

}  // namespace

StubCache::StubCache(Core& core, size_t max_bytes, bool probes_owned_maps)
    : morphic_stub_cache{.tables = &kNoTables,
                         .mask = 0,
                         .record_handlers = nullptr,
                         .find_owned = probes_owned_maps ? ProbeOwned : ProbeNothing,
                         .views = core.owned.views()},
      core_(core),
      budget_{Account(core.memory), max_bytes},
      placeholder_(*this, Access::kLoad, Key()) {}

StubCache::~StubCache() {
  RemoveIf([](const StubTable&) { return true; });
}

morphic_handler StubCache::ProbeOwned(const morphic_stub_cache* cache, unsigned access,
                                      uint32_t map, uintptr_t key) {
  Core& core = static_cast<const StubCache*>(cache)->core_;
  const MapCell& cell = core.store.Live(MapId(map));
  if (MORPHIC_UNLIKELY(cell.kind != MapKind::kOwned ||
                       !core.store.RootOf(cell).traits.own_keys_first)) {
    return morphic_miss_handler();
  }
  const Place place = cell.owned->keys.FindInline(Key(key));
  if (MORPHIC_UNLIKELY(!place || !IsField(static_cast<Access>(access), place.attributes()))) {
    return morphic_miss_handler();
  }
  if (MORPHIC_LIKELY(cell.owned->watches.empty())) {
    core.owned.OpenView(MapId(map), cell.owned->keys);
  } else if (Writes(static_cast<Access>(access))) {
    return UnlessWatched(core, MapId(map), Key(key), place.slot());
  }
  return morphic_field_handler(place.slot());
}

StubTable& StubCache::EnsureTable(Access access, Key key) {
  if (StubTable* table = FindTable(access, key)) return *table;
  const bool has_place = kDirectoryLoadDivisor * (table_count_ + 1) <= mask + 1 ||
                         ResizeDirectory(std::max(2 * (mask + 1), kMinDirectory));
  if (!has_place || !core_.store.Adopt(key) || !budget_.Allows(sizeof(StubTable))) {
    return placeholder_;
  }
  auto* table = budget_.account.TryNew<StubTable>(*this, access, key);
  At(morphic_stub_table_place(this, table->access, table->key)) = table;
  ++table_count_;
  accesses_with_tables_ |= uint32_t{1} << table->access;
  return *table;
}

bool StubCache::HasRecurred(Access access, Key key) {
  const auto bit = static_cast<uint8_t>(1U << (static_cast<unsigned>(access) % 8));
  uint8_t& bits = SeenBits(key);
  if ((bits & bit) != 0) return true;
  if (++seen_count_ > kSeenWindow) {
    seen_.fill(0);
    seen_count_ = 1;
  }
  bits |= bit;
  return false;
}

void StubCache::OnKeyReleased(Key key) {
  SeenBits(key) = 0;
  if (table_count_ == 0) return;
  for (uint32_t left = accesses_with_tables_; left != 0; left &= left - 1) {
    const size_t place =
        morphic_stub_table_place(this, static_cast<unsigned>(std::countr_zero(left)), key.word());
    auto* table = static_cast<StubTable*>(tables[place]);
    if (table == nullptr) continue;
    table->Clear(budget_);
    if (table->sites == 0) Remove(place);
  }
}

bool StubCache::DropDead(const Sweep& sweep, Records& records, Budget& budget) {
  for (; sweep_place_ <= mask; budget.Spend(1)) {
    if (budget.is_spent()) return false;
    auto* table = static_cast<StubTable*>(tables[sweep_place_]);
    if (table == nullptr) {
      ++sweep_place_;
      continue;
    }
    const bool has_live_key = sweep.IsLive(Key(table->key));
    budget.Spend(table->capacity());
    if (has_live_key) table->DropDead(sweep, records, budget_);
    if (has_live_key && (table->count() != 0 || table->sites != 0)) {
      entries_kept_ += table->count() + 1;
      ++sweep_place_;
    } else {
      Remove(sweep_place_);  // See RemoveIf.
    }
  }
  ShrinkDirectory();
  return true;
}

void StubCache::DropIdle() {
  RemoveIf([](const StubTable& table) { return table.used == 0 && table.sites == 0; });
  for (morphic_stub_table* place : absl::MakeConstSpan(tables, mask + 1)) {
    if (place == nullptr) continue;
    auto& table = static_cast<StubTable&>(*place);
    table.used = 0;
    table.ShrinkFor(table.count(), budget_);
  }
}

void StubCache::Trim() {
  RemoveIf([](const StubTable& table) { return table.sites == 0; });
  for (morphic_stub_table* table : absl::MakeConstSpan(tables, mask + 1)) {
    if (table != nullptr) static_cast<StubTable*>(table)->Trim(budget_);
  }
}

// A capacity of 1 frees the directory.
bool StubCache::ResizeDirectory(size_t capacity) {
  const size_t bytes = capacity * sizeof(void*);
  if (capacity > 1 && !budget_.Allows(bytes, directory_bytes())) return false;
  const absl::Span<morphic_stub_table* const> old(tables, mask + 1);
  const size_t old_bytes = directory_bytes();

  sweep_place_ = 0;
  mask = capacity - 1;
  tables = &kNoTables;
  if (capacity > 1) {
    tables = static_cast<morphic_stub_table**>(budget_.account.Allocate(bytes));
    std::fill_n(&At(0), capacity, nullptr);
  }
  for (morphic_stub_table* table : old) {
    if (table != nullptr) At(morphic_stub_table_place(this, table->access, table->key)) = table;
  }
  if (old_bytes != 0) {
    budget_.account.Free(static_cast<void*>(const_cast<morphic_stub_table**>(old.data())),
                         old_bytes);
  }
  return true;
}

void StubCache::Remove(size_t place) {
  auto* table = static_cast<StubTable*>(std::exchange(At(place), nullptr));
  MORPHIC_ASSERT(table->sites == 0, "a site still points to the table");
  table->Clear(budget_);
  budget_.account.Delete(table);
  --table_count_;
  // The gap would hide the rest of the run, so those are placed again.
  for (size_t next = (place + 1) & mask; tables[next] != nullptr; next = (next + 1) & mask) {
    morphic_stub_table* moved = std::exchange(At(next), nullptr);
    At(morphic_stub_table_place(this, moved->access, moved->key)) = moved;
  }
}

template <typename Predicate>
void StubCache::RemoveIf(Predicate is_unwanted) {
  for (size_t place = 0; place <= mask; ++place) {
    // A removal may move a table that is yet to be seen into this place, but not before it.
    while (tables[place] != nullptr && is_unwanted(static_cast<StubTable&>(*tables[place]))) {
      Remove(place);
      sweep_place_ = 0;
    }
  }
  ShrinkDirectory();
}

void StubCache::ShrinkDirectory() {
  if (table_count_ == 0) {
    ResizeDirectory(1);
  } else if (mask / (4 * kDirectoryLoadDivisor) > table_count_) {
    ResizeDirectory(std::bit_ceil(2 * kDirectoryLoadDivisor * table_count_));
  }
}

}  // namespace morphic::internal
