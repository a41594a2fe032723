#ifndef MORPHIC_IC_HANDLER_H_
#define MORPHIC_IC_HANDLER_H_

#include <cstddef>
#include <cstdint>

#include "morphic/ic/internal/hit_path.h"
#include "morphic/runtime/compiler.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/word.h"

namespace morphic {

enum class HandlerKind : uint8_t {
  kMiss = MORPHIC_HANDLER_MISS,
  kField = MORPHIC_HANDLER_FIELD,             // The receiver's own slot().
  kAdd = MORPHIC_HANDLER_ADD,                 // Write slot(), and give the receiver next_map().
  kHolderSlot = MORPHIC_HANDLER_HOLDER_SLOT,  // slot() of holder(); it survives overwrites.
  kConstant = MORPHIC_HANDLER_CONSTANT,       // constant(), such as a method.
  kAbsent = MORPHIC_HANDLER_ABSENT,           // Nothing has the key.
  kPresent = MORPHIC_HANDLER_PRESENT,         // Something has the key; all that `has` needs.
};

// Kinds that the host defines, such as a getter or an array's length, numbered from 0 to 239.
template <unsigned kNumber>
  requires(kNumber <= UINT8_MAX - MORPHIC_HANDLER_FIRST_HOST)
inline constexpr auto kHostHandler = static_cast<HandlerKind>(MORPHIC_HANDLER_FIRST_HOST + kNumber);

// A cached answer. Test for the kinds that you expect, commonest first, and take the slow path for
// all else: a stale handler is of none of them.
//
// Use it at once. After a collection or any call that changes the library's state, find it again.
class Handler {
 public:
  Handler() = default;
  explicit Handler(morphic_handler bits) : bits_(bits) {}

  HandlerKind kind() const { return static_cast<HandlerKind>(morphic_handler_kind(bits_)); }

  MORPHIC_ALWAYS_INLINE bool is(HandlerKind kind) const {
    return kind == HandlerKind::kField
               ? morphic_is_field(bits_) != 0
               : morphic_is_record_kind(bits_, static_cast<unsigned>(kind)) != 0;
  }
  bool is_miss() const { return is(HandlerKind::kMiss); }
  bool is_field() const { return is(HandlerKind::kField); }
  // The same, with a slot below `count`, in one compare. It may be false for a keyed site's field.
  bool is_field_below(size_t count) const { return static_cast<size_t>(bits_) < count; }
  bool is_add() const { return is(HandlerKind::kAdd); }
  bool is_holder_slot() const { return is(HandlerKind::kHolderSlot); }
  bool is_constant() const { return is(HandlerKind::kConstant); }
  bool is_absent() const { return is(HandlerKind::kAbsent); }
  bool is_present() const { return is(HandlerKind::kPresent); }

  // As wide as a pointer, since narrowing it would cost an instruction on each hit.
  size_t slot() const { return morphic_handler_slot(bits_); }

  MapId next_map() const {
    MORPHIC_ASSERT(is_add(), "not an add handler");
    return MapId(static_cast<uint32_t>(word()));
  }
  Word constant() const {
    MORPHIC_ASSERT(is_constant(), "not a constant handler");
    return word();
  }
  template <typename T>
  T* holder() const {
    MORPHIC_ASSERT(is_holder_slot(), "not a holder's slot");
    return PointerIn<T>(word());
  }
  // The word of any kind but a field.
  Word word() const {
    MORPHIC_ASSERT(morphic_has_record(bits_), "a field has no word");
    return morphic_record_of(bits_)->word;
  }

  morphic_handler bits() const { return bits_; }

 private:
  morphic_handler bits_ = morphic_miss_handler();
};

}  // namespace morphic

#endif  // MORPHIC_IC_HANDLER_H_
