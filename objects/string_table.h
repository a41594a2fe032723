#ifndef MORPHIC_OBJECTS_STRING_TABLE_H_
#define MORPHIC_OBJECTS_STRING_TABLE_H_

#include <cstddef>
#include <cstdint>

#include "morphic/heap/heap.h"
#include "morphic/objects/string.h"
#include "morphic/runtime/containers.h"
#include "morphic/runtime/error.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/sweep.h"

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
    if (const auto found = strings_.find(&string); found != strings_.end()) {
      return Key::FromPointer(*found);
    }
    const Error error =
        heap_.Retrying([&] { return CanInsert(strings_) ? Error::kNone : Error::kOutOfMemory; });
    if (error != Error::kNone) return error;
    strings_.insert(&string);
    string.SetFlag(String::kInterned);
    heap_.Promote(Value(&string));
    return Key::FromPointer(&string);
  }

  void DropDead(const Sweep& sweep) {
    SweepTable(strings_,
               [&](const String* string) { return !sweep.IsLive(Key::FromPointer(string)); });
  }

 private:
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
  HashSet<String*, Hash, Equal> strings_;
};

}  // namespace morphic

#endif  // MORPHIC_OBJECTS_STRING_TABLE_H_
