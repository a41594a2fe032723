#include "morphic/ic/internal/stub_table.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "absl/types/span.h"

namespace morphic::internal {
namespace {

// What a table with no memory points to. It is never written.
constexpr morphic_stub_entry kNoEntries = {0, 0};

constexpr uint32_t kMinCapacity = 8;  // One cache line.
constexpr uint32_t kMaxCapacity = uint32_t{1} << 28;

// A collision costs a mispredicted branch on each hit. So while a table is small enough for the
// first-level cache, a collision doubles it unless it is only this full. Otherwise it is half full.
constexpr uint32_t kRoomyCapacity = 4096;
constexpr uint32_t kRoomyLoadDivisor = 8;

// The last eighth of the cap is kept for blocks this small, so that a huge table cannot starve a
// new key.
constexpr size_t kSmallBlockBytes = 512;

int32_t Encode(Handler handler) {
  if (morphic_has_record(handler.bits()) == 0) return static_cast<int32_t>(handler.bits());
  const Record& record = Record::Of(handler);
  return record.is_plain_field ? static_cast<int32_t>(record.slot)
                               : -static_cast<int32_t>(record.number);
}

}  // namespace

bool StubBudget::Allows(size_t bytes, size_t replaced) const {
  const size_t limit = bytes <= kSmallBlockBytes ? cap : cap - cap / 8;
  return account.HasRoom(bytes) &&
         (bytes <= replaced || account.bytes_held() - replaced + bytes <= limit);
}

StubTable::StubTable(const morphic_stub_cache& owner, Access kind, Key name)
    : morphic_stub_table{.entries = &kNoEntries,
                         .mask = 0,
                         .log2_size = 0,
                         .cache = &owner,
                         .key = name.word(),
                         .access = static_cast<uint8_t>(kind),
                         .used = 1} {}

void StubTable::Insert(MapId map, Handler handler, StubBudget& budget) {
  const uint32_t id = map.number();
  used = 1;
  uint32_t index = Probe(id);
  if (entries[index].map == 0) {
    const bool full = 2 * (count_ + 1) > capacity();
    const bool crowded = index != morphic_stub_first_index(this, id) &&
                         capacity() < kRoomyCapacity && kRoomyLoadDivisor * count_ >= capacity();
    if (full || crowded) {
      if (!Resize(std::max(2 * capacity(), kMinCapacity), budget) && full) {
        if (count_ == 0) return;
        Evict(id);
      }
      index = Probe(id);
    }
    if (entries[index].map == 0) ++count_;
  }
  At(index) = {id, Encode(handler)};
}

void StubTable::DropDead(const Sweep& sweep, Records& records, StubBudget& budget) {
  const uint32_t count_before = count_;
  for (uint32_t index = 0; index < capacity(); ++index) {
    const morphic_stub_entry entry = entries[index];
    if (entry.map == 0) continue;
    if (!sweep.IsLive(MapId(entry.map)) ||
        !records.Keep(Handler(morphic_stub_decode(this, entry.code)), sweep)) {
      At(index) = {};
      --count_;
    }
  }
  if (count_ != count_before && count_ != 0) Repair();
  // A steady program will fill it as far again by the next sweep.
  ShrinkFor(count_before, budget);
}

void StubTable::ShrinkFor(uint32_t expected, StubBudget& budget) {
  if (expected == 0) {
    Clear(budget);
  } else if (capacity() / (4 * kRoomyLoadDivisor) > expected) {
    Resize(std::bit_ceil(kRoomyLoadDivisor * expected), budget);
  }
}

void StubTable::Trim(StubBudget& budget) {
  if (count_ == 0) return Clear(budget);
  const uint32_t roomy = std::min(std::bit_ceil(kRoomyLoadDivisor * count_), kRoomyCapacity);
  const uint32_t wanted = std::max(roomy, std::bit_ceil(2 * count_));
  if (wanted < capacity()) Resize(wanted, budget);
}

void StubTable::Clear(StubBudget& budget) {
  if (bytes() != 0) budget.account.Free(&At(0), bytes());
  entries = &kNoEntries;
  mask = log2_size = count_ = 0;
}

uint32_t StubTable::Probe(uint32_t map) const {
  uint32_t index = morphic_stub_first_index(this, map);
  while (entries[index].map != map && entries[index].map != 0) {
    index = morphic_stub_next_index(this, map, index);
  }
  return index;
}

bool StubTable::Resize(uint32_t new_capacity, StubBudget& budget) {
  const size_t new_bytes = size_t{new_capacity} * sizeof(morphic_stub_entry);
  if (new_capacity > kMaxCapacity || !budget.Allows(new_bytes, bytes())) return false;
  auto* fresh = static_cast<morphic_stub_entry*>(budget.account.Allocate(new_bytes));
  std::fill_n(fresh, new_capacity, morphic_stub_entry{});

  StubTable old = *this;
  entries = fresh;
  mask = new_capacity - 1;
  log2_size = static_cast<uint32_t>(std::countr_zero(new_capacity));
  count_ = 0;
  for (const morphic_stub_entry entry : absl::MakeConstSpan(old.entries, old.capacity())) {
    if (entry.map == 0) continue;
    morphic_stub_entry& place = At(Probe(entry.map));
    count_ += place.map == 0 ? 1 : 0;
    place = entry;
  }
  old.Clear(budget);
  return true;
}

// Frees the first taken entry on the map's way. That may hide entries behind it, which then miss
// and are inserted again. A hidden copy is harmless if it reappears: a handler that has become
// wrong is stale, or is under a dead id.
void StubTable::Evict(uint32_t map) {
  uint32_t index = morphic_stub_first_index(this, map);
  while (entries[index].map == 0) index = morphic_stub_next_index(this, map, index);
  At(index) = {};
  --count_;
}

// Moves the entries that freed ones have hidden. Each move shortens a probe, so this ends.
void StubTable::Repair() {
  for (bool moved = true; moved;) {
    moved = false;
    for (uint32_t index = 0; index < capacity(); ++index) {
      if (entries[index].map == 0) continue;
      const uint32_t place = Probe(entries[index].map);
      if (place == index) continue;
      const morphic_stub_entry entry = std::exchange(At(index), {});
      if (entries[place].map == 0) {
        At(place) = entry;
      } else {
        --count_;  // A copy that an eviction had hidden.
      }
      moved = true;
    }
  }
}

}  // namespace morphic::internal
