// A stable merge sort that uses the runs in its input, and spares comparisons. Unlike
// std::stable_sort it allocates nothing, and stays in bounds whatever `less` answers.

#ifndef MORPHIC_JS_BUILTINS_MERGE_SORT_H_
#define MORPHIC_JS_BUILTINS_MERGE_SORT_H_

#include <algorithm>
#include <cstddef>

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
      T* const place = PlaceFor(item, begin, next);
      std::move_backward(place, next, next + 1);
      *place = item;
    }
    return next;
  }

  // After the items that equal it.
  T* PlaceFor(const T& item, T* begin, T* end) {
    for (size_t count = end - begin; count != 0;) {
      const size_t half = count / 2;
      const bool is_before = less_(item, begin[half]);
      begin += is_before ? 0 : half + 1;
      count = is_before ? half : count - half - 1;
    }
    return begin;
  }

  void Merge(T* begin, T* middle, T* end) {
    // In input that is nearly sorted, most of the left side stays where it is.
    T* to = middle - begin > static_cast<ptrdiff_t>(4 * kMaxInsertedRun)
                ? PlaceFor(*middle, begin, middle)
                : begin;
    const T* left = spare_;
    const T* const left_end = std::copy(to, middle, spare_);
    const T* right = middle;
    // With no branch on the answer, which is as good as random.
    while (left != left_end && right != end) {
      const bool takes_right = less_(*right, *left);
      *to++ = *(takes_right ? right : left);
      right += takes_right;
      left += !takes_right;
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
