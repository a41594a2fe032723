// Hashing for tables whose keys an adversary may choose.
//
// Abseil's hash alone will not do. Its seed is an address that is fixed in a program that is not
// position-independent, and for text it may fall back on std::hash, which has none. So every hash
// here also takes a secret, which is drawn once in each process.

#ifndef MORPHIC_RUNTIME_HASH_H_
#define MORPHIC_RUNTIME_HASH_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

#include "absl/hash/hash.h"

namespace morphic {

// Lets the tests of collisions see inside tables.
class ProbeCounter;

// All give the same hashes. Each holds a copy of the secret, so keep one beside a hot table.
class SecretHash {
 public:
  SecretHash();

  template <typename T>
  size_t operator()(const T& key) const {
    uint64_t word = 0;
    // NOLINTBEGIN(bugprone-*): of a pointer, its own bits are meant.
    if constexpr (sizeof(T) <= sizeof(word) && std::has_unique_object_representations_v<T>) {
      std::memcpy(&word, &key, sizeof(T));
    } else {
      word = absl::Hash<T>()(key);
    }
    // NOLINTEND(bugprone-*)
    // Not a sum, which would pass through Abseil's multiplication and move all keys alike.
    return absl::Hash<uint64_t>()(word ^ secret_);
  }

  size_t operator()(std::string_view bytes) const;

 private:
  uint64_t secret_;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_HASH_H_
