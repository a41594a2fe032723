#ifndef MORPHIC_RUNTIME_SCAN_H_
#define MORPHIC_RUNTIME_SCAN_H_

#include <cstdint>
#include <optional>
#include <type_traits>

namespace morphic {

// The first or last index in the range at which `matches(data[index])` holds. It tests a batch at a
// time without an early exit, which compilers turn into vector compares.
template <bool kBackwards = false, typename T, typename Matches>
std::optional<uint32_t> Scan(const T* data, uint32_t begin, uint32_t end, Matches matches) {
  constexpr uint32_t kBatch = sizeof(T) == 1 ? 64 : 32;
  using Lane = std::make_unsigned_t<std::conditional_t<std::is_integral_v<T>, T, uint64_t>>;
  while (end - begin >= kBatch) {
    const T* batch = data + (kBackwards ? end - kBatch : begin);
    Lane any = 0;
    for (uint32_t i = 0; i < kBatch; ++i) any |= matches(batch[i]) ? static_cast<Lane>(-1) : 0;
    if (any != 0) break;
    if (kBackwards) {
      end -= kBatch;
    } else {
      begin += kBatch;
    }
  }
  for (uint32_t left = end - begin; left != 0; --left) {
    const uint32_t index = kBackwards ? begin + left - 1 : end - left;
    if (matches(data[index])) return index;
  }
  return std::nullopt;
}

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_SCAN_H_
