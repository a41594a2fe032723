// Records: every cached answer that is more than an own slot. Equal answers with equal guards share
// one, whichever sites and stub-cache entries give it. A sweep frees those that nothing gives.

#ifndef MORPHIC_IC_INTERNAL_RECORDS_H_
#define MORPHIC_IC_INTERNAL_RECORDS_H_

#include <cstddef>
#include <cstdint>
#include <optional>

#include "morphic/ic/answer.h"
#include "morphic/ic/handler.h"
#include "morphic/ic/internal/hit_path.h"
#include "morphic/runtime/collector.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/guard.h"
#include "morphic/runtime/internal/core.h"
#include "morphic/runtime/internal/pool.h"
#include "morphic/runtime/sweep.h"
#include "morphic/runtime/weak_table.h"

namespace morphic::internal {

struct Record final : Dependent, morphic_record {
  static Record& Of(Handler handler) {
    return static_cast<Record&>(const_cast<morphic_record&>(*morphic_record_of(handler.bits())));
  }

  Record() : morphic_record() {}

  Handler handler() const { return Handler(morphic_record_handler(this)); }
  // None if the word is not the host's.
  std::optional<WordUse> word_use() const;

  void OnInvalidated() override { kind = MORPHIC_HANDLER_MISS; }

  uint32_t next = 0;    // In the free list.
  uint32_t number = 0;  // 0 while free.
  uint8_t kept_by = 0;  // The number of a sweep. Each frees the records that do not have its own.
  bool is_plain_field = false;  // It exists only to carry a keyed site's key.
};

class Records {
 public:
  // Keeps `handlers`, by which stub-cache entries find records, up to date.
  Records(Core& core, const morphic_handler*& handlers);
  ~Records();

  size_t bytes_held() const { return account_.bytes_held(); }
  size_t size() const { return pool_.size(); }
  size_t made_since_sweep() const { return made_since_sweep_; }

  // A record that can gather guards, and is a miss until it is completed. Null at the memory limit.
  Record* New();
  void Discard(Record& record);
  // Returns the shared record with this answer and these guards, or a miss at the memory limit.
  Handler Complete(Record& record, Key key, const Answer& answer);

  // Keyed sites compare keys by word, so their records must not outlive a key's release.
  void DependOnKeyLife(Record& record, Key key);
  void OnKeyReleased(Key key);

  // Makes stale the records that name something unmarked. The bools here say that a step is done.
  bool PrepareSweep(const Sweep& sweep, Budget& budget);
  void ForgetPreparation();
  // In a sweep, every holder of a handler asks whether it survives; FreeUnkept frees the rest.
  void BeginSweep(const Sweep& sweep);
  bool Keep(Handler handler, const Sweep& sweep);
  bool FreeUnkept(Budget& budget);
  size_t capacity() const { return pool_.end(); }
  void Trim();

  void VisitNewWords(NewWordVisitor& visitor);

 private:
  bool IsAlive(Record& record, const Sweep& sweep) const;
  // Returns whether it still holds.
  bool InvalidateIfDead(Record& record, const Sweep& sweep);

  Core& core_;
  const morphic_handler*& published_handlers_;
  Account account_;
  Pool<Record, 32> pool_;
  Vector<morphic_handler> handlers_;
  // The latest record for each hash of an answer and its guards. Hashes are not compared in place
  // of records; a collision only costs some sharing.
  WeakTable<HashMap<uint64_t, Record*>> shared_;
  WeakTable<HashMap<Key, Guard>> key_guards_;
  // Those whose words no minor collection has seen, or that came too late for PrepareSweep.
  Vector<Record*> young_;
  size_t made_since_sweep_ = 0;
  uint32_t prepared_ = 0;  // PrepareSweep has seen the numbers up to this; 0 until it starts.
  uint32_t unswept_ = 0;   // FreeUnkept has yet to see the numbers up to this.
  bool is_shared_swept_ = false;
  uint8_t sweep_number_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_IC_INTERNAL_RECORDS_H_
