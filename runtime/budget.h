#ifndef MORPHIC_RUNTIME_BUDGET_H_
#define MORPHIC_RUNTIME_BUDGET_H_

#include <cstddef>
#include <limits>

namespace morphic {

// How much one slice of a collection may do. A unit is about one visit to a cell or an entry: a few
// nanoseconds. Counting work, and not time, keeps a run's collections the same on any machine.
class Budget {
 public:
  static Budget Unlimited() { return Budget(std::numeric_limits<size_t>::max()); }
  // Giving memory back may unmap each of its pages.
  static constexpr size_t ToFree(size_t bytes) { return bytes / 128; }

  explicit Budget(size_t work) : work_(work) {}

  // A slice stops at the first chance after this, so it may overspend.
  bool is_spent() const { return spent_ >= work_; }
  size_t spent() const { return spent_; }
  size_t left() const { return is_spent() ? 0 : work_ - spent_; }
  void Spend(size_t work) { spent_ += work; }

 private:
  size_t work_;
  size_t spent_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_BUDGET_H_
