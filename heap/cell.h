// Everything in the heap is a cell, and starts with this header:
//
//   | map id (32) | cell type (8) | inline slots (8) | elements kind (8) | flags (8) |
//
// The inline slots follow it, and the collector traces them by itself. A host defines a type of
// cell as a struct; Heap::New learns the rest from it.
//
//   struct Box : Cell {
//     static constexpr CellType kType = kHostCell<0>;
//     static constexpr const char* kName = "Box";
//     explicit Box(Value v) : Cell(kType), value(v) {}    // must not allocate cells
//     void Trace(Tracer& tracer) const { tracer.Visit(value); }   // optional
//     ~Box();                  // optional: the finaliser; must not allocate or read other cells
//     bool TrimSlack(Heap&);   // optional, for the memory reducer: whether it replaced a cell
//     Value value;             // call Heap::WriteBarrier after each later store
//   };
//
// A cell has no virtual functions, and needs an alignment of at most 8.

#ifndef MORPHIC_HEAP_CELL_H_
#define MORPHIC_HEAP_CELL_H_

#include <cstddef>
#include <cstdint>

#include "morphic/runtime/compiler.h"
#include "morphic/runtime/map_id.h"
#include "morphic/runtime/value.h"

namespace morphic {

// The types from kObject on are objects: they can have properties.
enum class CellType : uint8_t {
  kValueStore,
  kRawStore,
  kDictionary,
  kString,
  kSymbol,
  kAccessor,
  kFirstHostCell = 16,
  kObject = 128,
  kArray,
  kFirstHostObject = 144,
};

template <unsigned kNumber>
  requires(kNumber < 112)
inline constexpr auto kHostCell =
    static_cast<CellType>(static_cast<unsigned>(CellType::kFirstHostCell) + kNumber);

template <unsigned kNumber>
  requires(kNumber < 112)
inline constexpr auto kHostObject =
    static_cast<CellType>(static_cast<unsigned>(CellType::kFirstHostObject) + kNumber);

class alignas(8) Cell {
 public:
  static constexpr uint8_t kNoElements = 0xff;

  Cell(const Cell&) = delete;
  Cell& operator=(const Cell&) = delete;

  CellType type() const { return type_; }
  MapId map() const { return map_; }
  // For Maps and Guards to update. An id of the caller's own goes through Heap::SetMap, unless the
  // cell is the latest to be made.
  MapId& map_field() { return map_; }

  size_t inline_slot_count() const { return inline_slot_count_; }
  Value* inline_slots() { return reinterpret_cast<Value*>(this + 1); }
  const Value* inline_slots() const { return reinterpret_cast<const Value*>(this + 1); }
  // Whether the last inline slot has been given up to link to more. It is no longer counted.
  bool has_link_slot() const { return HasFlag(kHasLinkSlot); }

  // An ElementsKind, or kNoElements.
  uint8_t elements_byte() const { return elements_byte_; }
  void set_elements_byte(uint8_t byte) { elements_byte_ = byte; }

  // Whether a store into it needs the write barrier's attention.
  bool is_watched() const { return HasFlag(kWatched); }

 protected:
  // Three flags mean what each type of cell likes.
  static constexpr uint8_t kTypeFlag0 = 1 << 5;
  static constexpr uint8_t kTypeFlag1 = 1 << 6;
  static constexpr uint8_t kTypeFlag2 = 1 << 7;

  // With no map, Heap::New gives it the one that all cells of its type share.
  explicit Cell(CellType type, MapId map = MapId(), uint8_t inline_slot_count = 0)
      : map_(map), type_(type), inline_slot_count_(inline_slot_count) {
    static_assert(offsetof(Cell, map_) == 0 && offsetof(Cell, type_) == 4);
    static_assert(offsetof(Cell, inline_slot_count_) == 5 && offsetof(Cell, elements_byte_) == 6);
    static_assert(offsetof(Cell, flags_) == 7);
  }
  ~Cell() = default;

  bool HasFlag(uint8_t flags) const { return (flags_ & flags) != 0; }
  void SetFlag(uint8_t flags) { flags_ |= flags; }

  void GiveUpLastSlot() {
    --inline_slot_count_;
    SetFlag(kHasLinkSlot);
  }

 private:
  friend class Heap;
  friend class Tracer;

  static constexpr uint8_t kColour = 0b11;  // 0 if young. See Tracer.
  static constexpr uint8_t kWatched = 1 << 2;
  static constexpr uint8_t kLarge = 1 << 3;
  static constexpr uint8_t kHasLinkSlot = 1 << 4;

  MapId map_;
  CellType type_;
  uint8_t inline_slot_count_;
  uint8_t elements_byte_ = kNoElements;
  uint8_t flags_ = 0;
};

static_assert(sizeof(Cell) == 8);

// The cell of type T that the value is, or null. As<Object> accepts every type of object.
template <typename T>
T* As(Value value) {
  if (MORPHIC_UNLIKELY(!value.is_cell())) return nullptr;
  const CellType type = value.as_cell()->type();
  const bool matches = T::kType == CellType::kObject ? type >= T::kType : type == T::kType;
  return MORPHIC_LIKELY(matches) ? static_cast<T*>(value.as_cell()) : nullptr;
}

}  // namespace morphic

#endif  // MORPHIC_HEAP_CELL_H_
