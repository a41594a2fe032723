// Says when the program has gone quiet: it has offered enough idle time, and allocated little
// meanwhile. Counting the time offered, and not the clock's, lets one long offer do.

#ifndef MORPHIC_HEAP_INTERNAL_QUIET_WATCH_H_
#define MORPHIC_HEAP_INTERNAL_QUIET_WATCH_H_

#include <algorithm>
#include <chrono>
#include <cstddef>

namespace morphic::internal {

class QuietWatch {
 public:
  using Duration = std::chrono::nanoseconds;

  explicit QuietWatch(Duration period) : period_(std::min(period, kMaxWait)), wait_(period_) {}

  void NoteAllocated(size_t bytes) {
    allocated_ += bytes;
    allocated_since_reduction_ += bytes;
  }
  // Returns false if the program has been busy since the last offer.
  bool NoteOffer(Duration offered, size_t bytes_held) {
    const bool is_busy = allocated_ > kQuietBytes;
    if (is_busy) Restart();
    if (allocated_since_reduction_ > std::max(bytes_held / kWorthwhileDivisor, kQuietBytes)) {
      wait_ = period_;
    }
    offered_ = std::min(offered_ + std::min(offered, kMaxWait), kMaxWait);
    return !is_busy;
  }
  bool is_quiet() const { return offered_ >= wait_; }

  // A program can drop its data without allocating, so the reducer comes back, ever more rarely.
  void NoteReduction() {
    Restart();
    allocated_since_reduction_ = 0;
    wait_ = std::min(kBackOff * std::max(wait_, kLeastBackOff), kMaxWait);
  }

 private:
  static constexpr size_t kQuietBytes = size_t{1} << 20;
  // Allocating less than this part of the heap cannot have left enough to be worth marking it all.
  static constexpr size_t kWorthwhileDivisor = 8;
  static constexpr int kBackOff = 8;
  static constexpr Duration kLeastBackOff = std::chrono::milliseconds(1);
  static constexpr Duration kMaxWait = std::chrono::hours(1);

  void Restart() {
    offered_ = {};
    allocated_ = 0;
  }

  Duration period_;
  Duration wait_;
  Duration offered_ = {};
  size_t allocated_ = 0;
  size_t allocated_since_reduction_ = 0;
};

}  // namespace morphic::internal

#endif  // MORPHIC_HEAP_INTERNAL_QUIET_WATCH_H_
