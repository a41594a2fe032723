// When the collector runs: as allocation pays for it, in idle time, or under stress.

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "morphic/heap/heap.h"

namespace morphic {

using internal::Pacer;

namespace {

constexpr size_t kBytesMarkedPerInterruption = 32;
constexpr size_t kCellBytesPerWork = 8;

// Idle time looks at the clock after this much: a few hundredths of a millisecond.
constexpr size_t kIdleWork = 2048;
// Idle time does a minor collection when this part of the nursery is used.
constexpr size_t kIdleNurseryDivisor = 4;

// Under stress, so many collections in a row are minor, since those are what test the barriers.
constexpr uint64_t kStressMinorsPerFull = 7;
// And so many full collections are done at once before each that is done in slices.
constexpr uint64_t kStressFullsPerSliced = 2;
// A slice under stress does between this part of the marking and next to nothing.
constexpr size_t kStressOldBytesPerWork = 32;
constexpr uint64_t kStressSliceSizes = 11;

}  // namespace

// Dead old cells also cut the runs of the blocks that young cells use. A full collection is due
// when going round them has cost as much as it would.
size_t Heap::FullPressure() const {
  return Pressure() + kBytesMarkedPerInterruption * small_.interruptions();
}

// The room that dead maps and records have left does not count, or it would put off each full
// collection for longer than the last.
size_t Heap::Pressure() const {
  const Memory& memory = runtime_.memory();
  return tracer_.old_bytes_ + memory.bytes_held() - memory.bytes_idle() -
         cell_account_.bytes_held();
}

// A marking that idle time began early is left to idle time, until memory itself makes it due.
void Heap::Owe(size_t work) {
  const bool can_wait =
      phase_ == Phase::kMarking && pacer_.has_begun_early() && !pacer_.IsFullDue(Pressure());
  if (phase_ != Phase::kNone && !can_wait) pacer_.Owe(work);
}

void Heap::CollectIfDue(size_t bytes) {
  if (options_.stress) return CollectUnderStress();
  if (phase_ == Phase::kNone && IsFullDue()) {
    if (!options_.incremental) return CollectFull();
    Pause(/*is_idle=*/false, [&] { BeginFull(/*keeps_room=*/true); });
    pacer_.Owe(Pacer::kSliceWork);
    return;
  }
  // Large cells and tables take long to make, and leave few chances, so they pay for longer slices.
  const size_t table_work = pacer_.NoteGrowth(Pressure());
  Owe(table_work);
  const size_t slice = Pacer::kSliceWork + table_work + bytes / kCellBytesPerWork;
  if (pacer_.IsMinorDue(YoungBytes(), Pressure())) {
    // Slices come between minor collections, unless there were too few chances.
    const bool is_behind = pacer_.debt() != 0;
    CollectMinor();
    if (is_behind) CollectSlice(pacer_.IsFullOverdue(Pressure()) ? pacer_.debt() : slice);
  } else if (pacer_.debt() != 0 ||
             (phase_ == Phase::kSweepingCells && !small_.HasBlockFor(bytes))) {
    CollectSlice(slice);
  }
}

void Heap::CollectUnderStress() {
  const uint64_t turn = stress_turn_++;
  const bool is_full = turn % (kStressMinorsPerFull + 1) == 0;
  if (phase_ == Phase::kNone && !is_full) return CollectMinor();
  if (phase_ == Phase::kNone &&
      (!options_.incremental || (stats_.full_collections + 1) % (kStressFullsPerSliced + 1) != 0)) {
    return CollectFull();
  }
  // The slice comes first, so that it meets young cells and a remembered set.
  CollectSlice(1 + (tracer_.old_bytes_ / kStressOldBytesPerWork >> turn % kStressSliceSizes));
  CollectMinor();
}

bool Heap::Idle(Clock::time_point deadline) {
  Clock::time_point now = Clock::now();
  if (now >= deadline) return HasIdleWork();
  quiet_.NoteAllocated(YoungBytes() - std::exchange(young_bytes_noted_, YoungBytes()));
  if (!quiet_.NoteOffer(deadline - now, runtime_.memory().bytes_held())) {
    reduction_ = Reduction::kNone;
  }

  if (YoungBytes() >= pacer_.usual_nursery_bytes() / kIdleNurseryDivisor) {
    // An offer that is refused makes the next one bolder, or a stale guess could refuse them all.
    if (idle_minor_time_ > deadline - now) {
      idle_minor_time_ /= 2;
      return true;
    }
    Pause(/*is_idle=*/true, [&] { CollectYoung(); });
    idle_minor_time_ = Clock::now() - now;
  }

  // Every call does a little, so that a loop of them ends.
  while (HasIdleWork()) {
    if (phase_ != Phase::kNone) {
      AdvanceUntil(deadline);
    } else if (reduction_ != Reduction::kNone || quiet_.is_quiet()) {
      Reduce(deadline);
    } else {
      Pause(/*is_idle=*/true, [&] { BeginFull(/*keeps_room=*/true); });
    }
    if (Clock::now() >= deadline) break;
  }
  return HasIdleWork();
}

bool Heap::HasIdleWork() const {
  return phase_ != Phase::kNone || reduction_ != Reduction::kNone || quiet_.is_quiet() ||
         pacer_.IsFullDueIfIdle(FullPressure());
}

void Heap::AdvanceUntil(Clock::time_point deadline) {
  Pause(/*is_idle=*/true, [&] {
    do {
      Advance(kIdleWork);
    } while (phase_ != Phase::kNone && Clock::now() < deadline);
  });
}

}  // namespace morphic
