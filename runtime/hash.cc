#include "morphic/runtime/hash.h"

#include <bit>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "absl/hash/hash.h"
#include "absl/numeric/int128.h"

namespace morphic {
namespace {

// From the stack's address and the clock, which need no system call and cannot fail.
uint64_t DrawSecret() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  return absl::HashOf(&now, now);
}

uint64_t FoldedProduct(uint64_t a, uint64_t b) {
  const absl::uint128 product = absl::uint128(a) * b;
  return absl::Uint128High64(product) ^ absl::Uint128Low64(product);
}

template <typename T>
uint64_t BytesAt(std::string_view bytes, size_t offset) {
  T word;
  std::memcpy(&word, bytes.data() + offset, sizeof(T));
  return word;
}

}  // namespace

SecretHash::SecretHash() {
  static const uint64_t secret = DrawSecret();
  secret_ = secret;
}

// Both factors of each product are secret, so no text can make one of them zero.
size_t SecretHash::operator()(std::string_view bytes) const {
  const size_t size = bytes.size();
  uint64_t state = std::rotl(secret_, 29) * (2 * size + 1);
  const auto mix = [&](uint64_t a, uint64_t b) { state = FoldedProduct(a ^ secret_, b ^ state); };
  if (size >= 8) {
    size_t at = 0;
    for (; at + 16 < size; at += 16) {
      mix(BytesAt<uint64_t>(bytes, at), BytesAt<uint64_t>(bytes, at + 8));
    }
    mix(BytesAt<uint64_t>(bytes, size < 16 ? 0 : size - 16), BytesAt<uint64_t>(bytes, size - 8));
  } else if (size >= 4) {
    mix(BytesAt<uint32_t>(bytes, 0), BytesAt<uint32_t>(bytes, size - 4));
  } else if (size != 0) {
    mix(BytesAt<uint8_t>(bytes, 0) << 8 | BytesAt<uint8_t>(bytes, size / 2),
        BytesAt<uint8_t>(bytes, size - 1));
  }
  // A last product with a known good factor, since a secret one may spread close keys badly.
  return absl::Hash<uint64_t>()(state);
}

}  // namespace morphic
