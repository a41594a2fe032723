// One key's part of the stub cache: an open-addressed table from map ids to handlers.

#ifndef MORPHIC_IC_INTERNAL_STUB_TABLE_H_
#define MORPHIC_IC_INTERNAL_STUB_TABLE_H_

#include <cstddef>
#include <cstdint>

#include "morphic/ic/access.h"
#include "morphic/ic/handler.h"
#include "morphic/ic/internal/hit_path.h"
#include "morphic/ic/internal/records.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/memory.h"
#include "morphic/runtime/sweep.h"

namespace morphic::internal {

// The stub cache's account, with the cap on it.
struct StubBudget {
  // Whether a block of `bytes` may replace one of `replaced` bytes.
  bool Allows(size_t bytes, size_t replaced = 0) const;

  Account account;
  size_t cap;
};

class StubTable : public morphic_stub_table {
 public:
  StubTable(const morphic_stub_cache& owner, Access kind, Key name);

  uint32_t count() const { return count_; }
  uint32_t capacity() const { return mask + 1; }

  // Replaces the map's entry or adds one. If the table may not grow, another map loses its entry.
  void Insert(MapId map, Handler handler, StubBudget& budget);
  // Drops the dead entries, and only those.
  void DropDead(const Sweep& sweep, Records& records, StubBudget& budget);
  // Shrinks the table if it is far larger than `expected` entries need.
  void ShrinkFor(uint32_t expected, StubBudget& budget);
  // Shrinks it to the most that its entries could have grown it to.
  void Trim(StubBudget& budget);
  void Clear(StubBudget& budget);

  uint32_t sites = 0;  // Named sites that point here.

 private:
  size_t bytes() const { return mask == 0 ? 0 : size_t{capacity()} * sizeof(morphic_stub_entry); }
  morphic_stub_entry& At(uint32_t index) { return const_cast<morphic_stub_entry&>(entries[index]); }

  // The entry that has the map, or else the free one where it would go.
  uint32_t Probe(uint32_t map) const;
  bool Resize(uint32_t new_capacity, StubBudget& budget);
  void Evict(uint32_t map);
  void Repair();

  uint32_t count_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_IC_INTERNAL_STUB_TABLE_H_
