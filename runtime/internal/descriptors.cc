#include "morphic/runtime/internal/descriptors.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <new>

#include "morphic/runtime/options.h"

namespace morphic::internal {
namespace {

static_assert(RuntimeOptions::kMaxSharedKeys <= std::numeric_limits<uint8_t>::max());

// Most objects have no more keys than this, so most chains are allocated once.
constexpr uint32_t kMinKeys = 4;

uint8_t HashByte(Key key) {
  return static_cast<uint8_t>((uint64_t{key.word()} * 0x9e3779b97f4a7c15U) >> 56);
}

}  // namespace

Descriptors::Descriptors(uint32_t size, uint32_t capacity)
    : size_(static_cast<uint8_t>(size)),
      capacity_(static_cast<uint8_t>(capacity)),
      copied_(size_) {}

Descriptors* Descriptors::Branch(Account& account, const Descriptors* source, uint32_t count) {
  const uint32_t capacity = std::max(std::bit_ceil(count + 1), kMinKeys);
  void* memory = account.TryAllocate(BytesFor(capacity));
  if (memory == nullptr) return nullptr;
  auto* copy = new (memory) Descriptors(count, capacity);
  if (count != 0) {
    std::copy_n(source->keys(), count, copy->keys());
    std::copy_n(source->hashes(), count, copy->hashes());
    std::copy_n(source->attributes(), count, copy->attributes());
  }
  return copy;
}

Descriptors* Descriptors::Grow(Account& account) {
  Descriptors* larger = Branch(account, this, size_);
  if (larger == nullptr) return nullptr;
  larger->copied_ = copied_;
  account.Free(this, BytesFor(capacity_));
  return larger;
}

void Descriptors::Append(Key key, Attributes attributes) {
  keys()[size_] = key;
  hashes()[size_] = HashByte(key);
  this->attributes()[size_] = attributes;
  ++size_;
}

Place Descriptors::FindByHash(Key key, uint32_t count) const {
  const uint8_t hash = HashByte(key);
  for (uint32_t i = 0; i < count; ++i) {
    const void* match = std::memchr(hashes() + i, hash, count - i);
    if (match == nullptr) break;
    i = static_cast<uint32_t>(static_cast<const uint8_t*>(match) - hashes());
    if (keys()[i] == key) return {i, attributes()[i]};
  }
  return {};
}

}  // namespace morphic::internal
