// The stub cache stands behind all the megamorphic sites of a VM. It is divided by key and kind of
// access, so that one key's traffic cannot evict another's:
//
//   named site ───────────────────────────────┐
//   keyed site ─► directory ─(key, access)─► table ─(map id)─► handler

#ifndef MORPHIC_IC_INTERNAL_STUB_CACHE_H_
#define MORPHIC_IC_INTERNAL_STUB_CACHE_H_

#include <array>
#include <cstddef>
#include <cstdint>

#include "morphic/ic/access.h"
#include "morphic/ic/handler.h"
#include "morphic/ic/internal/hit_path.h"
#include "morphic/ic/internal/records.h"
#include "morphic/ic/internal/stub_table.h"
#include "morphic/runtime/internal/core.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/sweep.h"

namespace morphic::internal {

class StubCache : public morphic_stub_cache {
 public:
  // Unless `probes_owned_maps`, asking by key finds only what tables hold.
  StubCache(Core& core, size_t max_bytes, bool probes_owned_maps);
  StubCache(const StubCache&) = delete;
  StubCache& operator=(const StubCache&) = delete;
  ~StubCache();

  size_t bytes_held() const { return budget_.account.bytes_held(); }
  size_t table_count() const { return table_count_; }

  // A field, if the owned map has the key and no rule of the host's could make it anything else.
  Handler FindOwned(Access access, MapId map, Key key) const {
    return Handler(ProbeOwned(this, static_cast<unsigned>(access), map.number(), key.word()));
  }

  StubTable* FindTable(Access access, Key key) const {
    const size_t place = morphic_stub_table_place(this, static_cast<unsigned>(access), key.word());
    return static_cast<StubTable*>(tables[place]);
  }
  // At a limit this gives a table that stays empty.
  StubTable& EnsureTable(Access access, Key key);
  bool IsPlaceholder(const StubTable& table) const { return &table == &placeholder_; }

  // Whether a computed key has missed before, lately. A key that is used once is not worth a table.
  bool HasRecurred(Access access, Key key);

  void Insert(StubTable& table, MapId map, Handler handler) {
    if (!IsPlaceholder(table)) table.Insert(map, handler, budget_);
  }

  void OnKeyReleased(Key key);
  // Sites must have left the tables of dead keys, and must have no dead entry left to hand over.
  void BeginSweep() { sweep_place_ = entries_kept_ = 0; }
  // Returns whether it is done.
  bool DropDead(const Sweep& sweep, Records& records, Budget& budget);
  // About how many the last sweep left.
  size_t entries_kept() const { return entries_kept_; }
  // Frees the tables that no site points to and nothing has used since the last call.
  void DropIdle();
  // Frees the tables that no site points to, and fits the rest to their entries.
  void Trim();

 private:
  static morphic_handler ProbeOwned(const morphic_stub_cache* cache, unsigned access, uint32_t map,
                                    uintptr_t key);

  morphic_stub_table*& At(size_t place) { return const_cast<morphic_stub_table*&>(tables[place]); }
  size_t directory_bytes() const { return mask == 0 ? 0 : (mask + 1) * sizeof(void*); }
  // Unseeded, since a collision does no harm, and a program then misses alike in every run.
  uint8_t& SeenBits(Key key) {
    return seen_[morphic_stub_hash(nullptr, key.word()) % seen_.size()];
  }

  bool ResizeDirectory(size_t capacity);
  void Remove(size_t place);
  template <typename Predicate>
  void RemoveIf(Predicate is_unwanted);
  void ShrinkDirectory();

  Core& core_;
  StubBudget budget_;
  StubTable placeholder_;
  size_t table_count_ = 0;
  size_t sweep_place_ = 0;  // Whatever else moves a table starts the sweep again.
  size_t entries_kept_ = 0;
  uint32_t accesses_with_tables_ = 0;  // A bit each.
  uint32_t seen_count_ = 0;
  std::array<uint8_t, 2048> seen_ = {};  // By a key's hash, a bit for each access.
};

}  // namespace morphic::internal

#endif  // MORPHIC_IC_INTERNAL_STUB_CACHE_H_
