#ifndef MORPHIC_RUNTIME_KEY_H_
#define MORPHIC_RUNTIME_KEY_H_

#include <cstdint>
#include <utility>

namespace morphic {

// A property's name: a pointer-sized word of the host's, compared by identity, such as the address
// of an interned string or a symbol's number. Any word is valid, zero too. Keys do not move, and
// the library never looks behind them.
class Key {
 public:
  constexpr Key() = default;
  constexpr explicit Key(uintptr_t word) : word_(word) {}
  static Key FromPointer(const void* pointer) { return Key(reinterpret_cast<uintptr_t>(pointer)); }

  constexpr uintptr_t word() const { return word_; }

  template <typename T>
  T* AsPointer() const {
    return reinterpret_cast<T*>(word_);
  }

  friend constexpr bool operator==(Key, Key) = default;

  template <typename H>
  friend H AbslHashValue(H state, Key key) {
    return H::combine(std::move(state), key.word_);
  }

 private:
  uintptr_t word_ = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_KEY_H_
