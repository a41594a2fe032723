#ifndef MORPHIC_OBJECTS_STRING_TABLE_H_
#define MORPHIC_OBJECTS_STRING_TABLE_H_

#include <cstddef>
#include <cstdint>

#include "morphic/heap/heap.h"
#include "morphic/objects/string.h"
#include "morphic/runtime/budget.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/weak_table.h"

namespace morphic {

// The interned strings. It does not keep them alive past a full collection. Use it through Vm.
class StringTable {
 public:
  explicit StringTable(Heap& heap) : heap_(heap), strings_(heap.account()) {}

  size_t size() const { return strings_.size(); }

  // Returns the one interned string with these units, which may be `string` itself.
  Result<Key> Intern(String& string) {
    if (string.is_interned()) return Key::FromPointer(&string);
    if (const Error error = string.Flatten(heap_); error != Error::kNone) return error;
    if (String* const* found = strings_.Find(&string)) {
      if (!heap_.IsDoomed(**found)) return Key::FromPointer(*found);
      const_cast<String*&>(*found) = &string;  // They are equal, so it belongs in the same place.
    } else {
      const Error error =
          heap_.Retrying([&] { return strings_.HasRoom() ? Error::kNone : Error::kOutOfMemory; });
      if (error != Error::kNone) return error;
      strings_.Insert(&string);
    }
    string.SetFlag(String::kInterned);
    heap_.Promote(Value(&string));
    return Key::FromPointer(&string);
  }

  // Returns whether it is done.
  bool DropDead(Budget& budget) {
    return strings_.Sweep(budget, [&](const String* string) { return heap_.IsDoomed(*string); });
  }
  void Trim() { strings_.Trim(); }

 private:
  friend class ProbeCounter;

  struct Hash {
    // Abseil takes the place from above the low seven bits. Close hashes stay close, so a run of
    // numbered names touches one part of a table that is too large for the processor's cache.
    size_t operator()(const String* string) const {
      const size_t hash = string->hash();
      return hash << 7 | static_cast<uint32_t>(hash * 0x9e3779b1U) >> 25;
    }
  };
  struct Equal {
    bool operator()(const String* a, const String* b) const { return a == b || a->Equals(*b); }
  };

  Heap& heap_;
  WeakTable<HashSet<String*, Hash, Equal>> strings_;
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_STRING_TABLE_H_
