// When to collect, and how much. It sees only numbers; the heap acts on what it says.
//
// Pressure is old cells and everything that is not a cell, since maps and tables die only through
// collections too.

#ifndef MORPHIC_HEAP_INTERNAL_PACER_H_
#define MORPHIC_HEAP_INTERNAL_PACER_H_

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

namespace morphic::internal {

class Pacer {
 public:
  // A slice that allocation pays for: a few tenths of a millisecond.
  static constexpr size_t kSliceWork = 16 << 10;

  explicit Pacer(size_t nursery_bytes) : usual_nursery_(nursery_bytes), nursery_(nursery_bytes) {}

  size_t usual_nursery_bytes() const { return usual_nursery_; }

  bool IsMinorDue(size_t young_bytes, size_t pressure) {
    pressure_at_minor_ = std::min(pressure_at_minor_, pressure);
    return young_bytes + pressure >= pressure_at_minor_ + nursery_;
  }
  bool IsFullDue(size_t pressure) const { return pressure >= due_; }
  // Idle time starts early, so that marking can end before it is due.
  bool IsFullDueIfIdle(size_t pressure) const {
    return pressure +
               std::clamp(lead_.value_or(allowance_ / 2), allowance_ / 4, allowance_ / 4 * 3) >=
           due_;
  }
  // The program has outrun the slices, as with a few huge arrays.
  bool IsFullOverdue(size_t pressure) const { return pressure >= due_ + due_ / 2; }
  // How much the program will allocate before the next full collection.
  size_t bytes_to_keep() const { return nursery_ + allowance_; }

  // The work that allocation has run up, and slices are to pay.
  size_t debt() const { return debt_; }
  void Owe(size_t work) { debt_ += work; }
  void Pay(size_t work) { debt_ -= std::min(work, debt_); }
  void Forgive() { debt_ = 0; }

  // Returns the work that what was allocated adds to a full collection in progress.
  size_t NoteMinor(size_t young_bytes, size_t promoted_bytes, size_t remembered, size_t pressure) {
    // A larger nursery gives cells longer to die, but its pauses must stay short.
    const size_t cost = promoted_bytes + kBytesPerRemembered * remembered;
    const size_t max_cost = kMaxMinorCost * usual_nursery_;
    const bool wants_more = promoted_bytes > young_bytes / 8 || nursery_ < usual_nursery_;
    if (cost > max_cost) {
      nursery_ = std::max(nursery_ / 2, usual_nursery_ / 2);
    } else if (wants_more && young_bytes >= nursery_ / 2 && 2 * cost <= max_cost) {
      nursery_ = std::min(2 * nursery_, kMaxNurseryGrowth * usual_nursery_);
    } else if (promoted_bytes < young_bytes / 64 && nursery_ > usual_nursery_) {
      nursery_ = std::max(nursery_ / 2, usual_nursery_);
    }
    pressure_at_minor_ = pressure;
    return WorkFor(promoted_bytes) + young_bytes / kYoungBytesPerWork;
  }
  // The same, for the tables that have grown since the last pause or call.
  size_t NoteGrowth(size_t pressure) {
    return WorkFor(pressure - std::min(pressure, std::exchange(pressure_seen_, pressure)));
  }
  void NotePauseEnded(size_t pressure) { pressure_seen_ = pressure; }
  void NoteMarkingBegun(size_t pressure) {
    pressure_at_marking_ = pressure;
    growth_since_marking_ = 0;
  }
  bool has_begun_early() const { return !IsFullDue(pressure_at_marking_); }
  void NoteMarkingEnded(size_t pressure) {
    // The next marking in idle time will need as long, and gets half as much again.
    const size_t growth = pressure - std::min(pressure, pressure_at_marking_);
    if (IsFullDueIfIdle(pressure_at_marking_) && has_begun_early()) {
      lead_ = growth + growth / 2;
    }
  }
  void NoteFull(size_t live_bytes, size_t pressure) {
    // What came during the collection was kept unjudged. If it counted as live, each collection of
    // a program that makes only garbage would come later than the last.
    const size_t unjudged = std::min(growth_since_marking_, live_bytes);
    const size_t live = live_bytes - unjudged;
    const size_t allowance = live + std::min(live, kMaxExtraBytes);
    allowance_ = std::max(allowance - std::min(unjudged, allowance / 2), kMinAllowance);
    due_ = pressure + allowance_;
    pressure_at_minor_ = pressure;
  }
  void ShrinkNursery() { nursery_ = usual_nursery_; }

 private:
  // A full collection is due when the pressure has grown by what was live, or at least this.
  static constexpr size_t kMinAllowance = size_t{4} << 20;
  // A heap of moderate size may grow by up to this much more, which spares a growing program two or
  // three markings of all that it has built.
  static constexpr size_t kMaxExtraBytes = size_t{32} << 20;
  static constexpr size_t kMaxNurseryGrowth = 8;
  // In nurseries' worth of survivors: about a millisecond.
  static constexpr size_t kMaxMinorCost = 4;
  // An old cell that is traced again leads to others all over the heap, which are not in the cache.
  static constexpr size_t kBytesPerRemembered = 2048;
  // A unit of work marks about 12 bytes, so the heap grows by a sixth while it is being marked.
  static constexpr size_t kGrowthPerWork = 2;
  // So that the collection also ends when nothing survives.
  static constexpr size_t kYoungBytesPerWork = 16;

  size_t WorkFor(size_t growth) {
    growth_since_marking_ += growth;
    return growth / kGrowthPerWork;
  }

  size_t usual_nursery_;
  size_t nursery_;
  size_t pressure_at_minor_ = 0;
  size_t pressure_seen_ = 0;
  size_t allowance_ = kMinAllowance;
  size_t due_ = kMinAllowance;
  size_t debt_ = 0;
  size_t pressure_at_marking_ = 0;
  size_t growth_since_marking_ = 0;
  std::optional<size_t> lead_;  // How long before it is due a marking in idle time should begin.
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_PACER_H_
