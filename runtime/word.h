#ifndef MORPHIC_RUNTIME_WORD_H_
#define MORPHIC_RUNTIME_WORD_H_

#include <cstdint>

namespace morphic {

// 64 bits of the host's that the library keeps and hands back: a pointer, or a value's bits.
using Word = uint64_t;

inline Word WordOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

template <typename T>
T* PointerIn(Word word) {
  return reinterpret_cast<T*>(static_cast<uintptr_t>(word));
}

// What a word was given for, so that a collector knows how to read it.
struct WordUse {
  enum Kind : uint8_t {
    kRoot,      // A root's word; `detail` is the root's type.
    kConstant,  // A cached value.
    kHolder,    // The object that holds a cached slot.
    kHost,      // The word of a handler that the host defines; `detail` is the handler's kind.
  };

  Kind kind;
  uint32_t detail = 0;
};

}  // namespace morphic

#endif  // MORPHIC_RUNTIME_WORD_H_
