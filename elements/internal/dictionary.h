#ifndef MORPHIC_ELEMENTS_INTERNAL_DICTIONARY_H_
#define MORPHIC_ELEMENTS_INTERNAL_DICTIONARY_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "morphic/elements/element.h"
#include "morphic/heap/cell.h"
#include "morphic/heap/heap.h"
#include "morphic/runtime/containers.h"

namespace morphic::internal {

// The elements of a sparse array, or of one that has elements with attributes.
struct Dictionary : Cell {
  static constexpr CellType kType = CellType::kDictionary;
  static constexpr const char* kName = "Dictionary";
  using Table = HashMap<uint32_t, Element>;

  explicit Dictionary(Account& account) : Cell(kType), table(account) {}

  void Trace(Tracer& tracer) const {
    for (const auto& [index, element] : table) tracer.Visit(element.value);
  }

  bool TrimSlack(Heap& /*heap*/) {
    ShrinkToFit(table);
    return false;
  }

  // Fails at the memory limit, and never collects.
  [[nodiscard]] bool Put(Heap& heap, uint32_t index, Element element) {
    if (!CanInsert(table) && !table.contains(index)) return false;
    PutInRoom(heap, index, element);
    return true;
  }

  // Whether the limit allows `more` insertions, if nothing else is allocated first.
  bool HasRoomFor(size_t more) const {
    constexpr size_t kTiny = 32;  // See CanInsert.
    const size_t size = table.size() + more;
    if (more == 0 || (table.capacity() >= kTiny && 4 * size < 3 * table.capacity())) return true;
    // The last doubling holds both tables at once, which is under four places an element.
    return HasRoomToDouble(table, 2 * (size + kTiny));
  }

  void PutInRoom(Heap& heap, uint32_t index, Element element) {
    Element& place = table[index];
    special_count += IsSpecial(element) - IsSpecial(place);
    place = element;
    end = std::max(end, index + 1);
    // Tracing a large table again for each young value would make filling it quadratic.
    constexpr size_t kCheapToTrace = 256;
    if (table.capacity() <= kCheapToTrace) {
      heap.WriteBarrier(*this, element.value);
    } else if (is_watched()) {
      heap.Promote(element.value);
    }
  }

  void Erase(Table::iterator entry) {
    special_count -= IsSpecial(entry->second);
    table.erase(entry);
    ++erasures;
  }

  // Finds the true end, and gives back memory, when enough erasures have paid for the work.
  void Tidy() {
    if (erasures <= table.size()) return;
    ShrinkIfSparse(table, table.size());
    erasures = end = size_to_retry = 0;
    for (const auto& [index, element] : table) end = std::max(end, index + 1);
  }

  static uint32_t IsSpecial(Element element) {
    return element.attributes != Attributes::kNone ? 1 : 0;
  }

  Table table;
  uint32_t special_count = 0;  // Elements with attributes.
  uint32_t end = 0;            // No index reaches it.
  uint32_t erasures = 0;       // Since `end` was exact.
  uint32_t size_to_retry = 0;  // After the memory limit refused a dense store.
  // How often these elements have turned dense before. A dense store keeps it as its note.
  uint32_t returns = 0;
  uint64_t changes = 0;  // Since they were last dense.
};

}  // namespace morphic::internal

#endif  // MORPHIC_ELEMENTS_INTERNAL_DICTIONARY_H_
