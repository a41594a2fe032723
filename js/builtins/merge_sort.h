// A stable merge sort that uses the runs in its input, and spares comparisons. Unlike
// std::stable_sort it allocates nothing, and stays in bounds whatever `less` answers.

#ifndef MORPHIC_JS_BUILTINS_MERGE_SORT_H_
#define MORPHIC_JS_BUILTINS_MERGE_SORT_H_

#include <algorithm>
#include <cstddef>
#include <utility>

namespace morphic::js {

template <typename T, typename Less>
class MergeSort {
 public:
  // `spare` has room for as many items.
  static void Sort(T* items, size_t count, T* spare, Less less) {
    if (count >= 2) MergeSort(items + count, count, spare, less).SortAtLeast(items, count);
  }

 private:
  // Binary insertion compares least, and up to here its moves cost little.
  static constexpr size_t kMaxInsertedRun = 16;
  // A side that wins so many steps of a merge in a row is likely to win many more.
  static constexpr ptrdiff_t kStreak = 8;

  MergeSort(T* end, size_t count, T* spare, Less less)
      : end_(end), min_run_(count), spare_(spare), less_(less) {
    // Random input then makes a power of two of runs, or just under, so that merges are even.
    while (min_run_ > kMaxInsertedRun) min_run_ = (min_run_ + 1) / 2;
  }

  // Returns the end of what it has sorted.
  T* SortAtLeast(T* begin, size_t count) {
    T* sorted = SortRun(begin);
    while (sorted != end_ && static_cast<size_t>(sorted - begin) < count) {
      T* const next =
          SortAtLeast(sorted, std::min<size_t>(sorted - begin, count - (sorted - begin)));
      Merge(begin, sorted, next);
      sorted = next;
    }
    return sorted;
  }

  T* SortRun(T* begin) {
    T* next = begin + 1;
    if (next == end_) return next;
    const bool descends = less_(*next, *begin);
    for (++next; next != end_ && less_(*next, next[-1]) == descends;) ++next;
    if (descends) std::reverse(begin, next);

    for (T* const goal = begin + std::min<size_t>(min_run_, end_ - begin); next < goal; ++next) {
      const T item = *next;
      T* const place = Bisect(begin, next, [&](const T& other) { return !less_(item, other); });
      std::move_backward(place, next, next + 1);
      *place = item;
    }
    return next;
  }

  // The first item that fails the test, of items that pass and then fail.
  template <typename Test>
  static T* Bisect(T* begin, T* end, Test passes) {
    for (size_t count = end - begin; count != 0;) {
      const size_t half = count / 2;
      const size_t passed = passes(begin[half]) ? 1 : 0;
      begin += passed * (half + 1);
      count = (count - passed) / 2;
    }
    return begin;
  }
  // The same, in time that is logarithmic in how many pass.
  template <typename Test>
  static T* Gallop(T* begin, T* end, Test passes) {
    ptrdiff_t step = 1;
    for (; step <= end - begin && passes(begin[step - 1]); step *= 2) begin += step;
    return Bisect(begin, begin + std::min(step - 1, end - begin), passes);
  }

  void Merge(T* to, T* right, T* const right_end) {
    T* left = spare_;
    T* const left_end = std::copy(to, right, spare_);
    while (left != left_end && right != right_end) {
      const T* const right_before = right;
      // With no branch on the answer, which is as good as random.
      for (ptrdiff_t step = 0; step < kStreak && left != left_end && right != right_end; ++step) {
        const bool takes_right = less_(*right, *left);
        *to++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
      }
      if (left == left_end || right == right_end) break;
      if (right == right_before) {
        T* const stop = Gallop(left, left_end, [&](const T& item) { return !less_(*right, item); });
        to = std::copy(std::exchange(left, stop), stop, to);
      } else if (right == right_before + kStreak) {
        T* const stop = Gallop(right, right_end, [&](const T& item) { return less_(item, *left); });
        to = std::copy(std::exchange(right, stop), stop, to);
      }
    }
    std::copy(left, left_end, to);
  }

  T* end_;
  size_t min_run_;
  T* spare_;
  Less less_;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_MERGE_SORT_H_
