// The memory reducer, which runs in idle time once the program has gone quiet.

#include <cstddef>
#include <cstdint>
#include <utility>

#include "morphic/heap/heap.h"
#include "morphic/heap/roots.h"

namespace morphic {

// Does one step, or a part of one. No full collection is in progress.
void Heap::Reduce(Clock::time_point deadline) {
  const auto until_deadline = [&](auto step) {
    while (step()) {
      if (Clock::now() >= deadline) return false;
    }
    return true;
  };
  const auto collect = [&] {
    internal::NativeStack::WipeBelowCaller();  // Trimming has just handled what it replaced.
    Pause(/*is_idle=*/true, [&] {
      CollectYoung();  // Or the new keys and words that it treats as roots would outlive this too.
      BeginFull(/*keeps_room=*/false);
    });
  };
  const auto go_to = [&](Reduction next) {
    reduction_ = next;
    reducer_cursor_ = 0;
  };

  switch (reduction_) {
    case Reduction::kNone:
      collect();
      has_trimmed_ = false;
      return go_to(Reduction::kTrimmingSmallCells);
    case Reduction::kTrimmingSmallCells:
      if (until_deadline([&] { return TrimNext(small_); })) go_to(Reduction::kTrimmingLargeCells);
      return;
    case Reduction::kTrimmingLargeCells:
      if (!until_deadline([&] { return TrimNext(large_); })) return;
      if (has_trimmed_) collect();  // For the stores that smaller ones have replaced.
      return go_to(Reduction::kTrimmingTables);
    case Reduction::kTrimmingTables:
      runtime_.lifetime().Trim();
      ShrinkToFit(finalisable_);
      pacer_.ShrinkNursery();
      return go_to(Reduction::kDiscardingPages);
    case Reduction::kDiscardingPages:
      Allocator& allocator = runtime_.memory().allocator();
      if (!until_deadline([&] { return small_.DiscardNext(reducer_cursor_, allocator); })) return;
      allocator.Trim();
      quiet_.NoteReduction();
      ++stats_.reductions;
      return go_to(Reduction::kNone);
  }
}

// Trims the old cells at the cursor. Returns false if there are no more.
template <typename Space>
bool Heap::TrimNext(Space& space) {
  // What trimming allocates is not the program's doing, and must not end the quiet.
  quiet_.NoteAllocated(YoungBytes() - young_bytes_noted_);
  is_trimming_ = true;
  const bool has_more = space.VisitNext(reducer_cursor_, [&](Cell& cell) {
    const auto trim = Info(cell.type()).trim;
    if (trim != nullptr && IsOld(cell) && trim(cell, *this)) has_trimmed_ = true;
  });
  is_trimming_ = false;
  young_bytes_noted_ = YoungBytes();
  if (pacer_.IsMinorDue(YoungBytes(), Pressure())) Pause(/*is_idle=*/true, [&] { CollectYoung(); });
  return has_more;
}

}  // namespace morphic
