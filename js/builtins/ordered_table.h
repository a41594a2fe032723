// The hash table of Map and Set, which keeps the order of insertion.
//
//   entries   [ k0 v0 | hole | k2 v2 | k3 v3 |  free  ]     a Set's entry is a key alone
//   index     [ next, hash of each entry | first entry of each bucket ]
//
// The entries are in a Store, so a minor collection traces only the parts that were written. A
// deletion leaves a hole, and the holes are dropped when the table is rebuilt to grow or shrink.
//
// That moves entries, and the table does not know its cursors. So each entry has a serial number,
// the count of insertions before its own, by which a cursor finds its place again. The numbers are
// listed only for entries that have moved.

#ifndef MORPHIC_JS_BUILTINS_ORDERED_TABLE_H_
#define MORPHIC_JS_BUILTINS_ORDERED_TABLE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "morphic/heap/heap.h"
#include "morphic/js/realm/try.h"
#include "morphic/objects/object.h"
#include "morphic/objects/string.h"

namespace morphic::js {

// Keys are compared by SameValueZero. A function that takes the heap may collect.
class OrderedTable : public Object {
 public:
  // A key in the form that the table keeps, with its hash.
  class Probe {
   public:
    Probe() = default;
    MORPHIC_ALWAYS_INLINE static Result<Probe> For(Heap& heap, Value key);
    Value key() const { return key_; }

   private:
    friend class OrderedTable;
    Probe(Value key, uint32_t hash) : key_(key), hash_(hash) {}

    Value key_;
    uint32_t hash_ = 0;
  };

  // It stays valid whatever happens to the table, and sees the entries that are added.
  struct Cursor {
    uint64_t serial = 0;   // No entry with a lower one is left to visit.
    uint64_t dropped = 0;  // The table's, when `position` was right.
    uint32_t position = 0;
  };

  uint32_t size() const { return size_; }
  // Whether it has never had an entry.
  bool is_new() const { return used_ == 0 && dropped_ == 0; }

  // These give an entry, which is valid until the next change, or null.
  MORPHIC_ALWAYS_INLINE const Value* Find(Probe probe) const {
    const uint32_t* link = FindLink(probe);
    return link != nullptr ? EntryAt(*link) : nullptr;
  }
  MORPHIC_ALWAYS_INLINE const Value* Next(Cursor& cursor) const;
  // All a Set's keys, if it has no holes; otherwise none. They are valid until the next change.
  absl::Span<const Value> packed_keys() const {
    return {size_ != 0 ? EntryAt(0) : nullptr, width_ == 1 && size_ == used_ ? size_ : 0};
  }
  // A Set's value is its key.
  Value ValueIn(const Value* entry) const { return entry[width_ - 1]; }
  Probe ProbeIn(const Value* entry) const {
    return {*entry, links()[(entry - entries_->items()) >> (width_ - 1)].hash};
  }

  // A Set ignores the value.
  MORPHIC_ALWAYS_INLINE Error Put(Heap& heap, Probe probe, Value value = Value());
  // Says whether the key was there.
  bool Delete(Heap& heap, Probe probe);
  void Clear();
  // For a table that is new.
  Error CopyFrom(Heap& heap, const OrderedTable& source);

  void Trace(Tracer& tracer) const {
    tracer.Visit(entries_);
    tracer.Visit(index_);
    tracer.Visit(serials_);
  }

 protected:
  OrderedTable(CellType type, MapId map, uint32_t width) : Object(type, map), width_(width) {}

 private:
  friend class morphic::ProbeCounter;

  static constexpr uint32_t kNoEntry = UINT32_MAX;

  struct Link {
    uint32_t next;
    uint32_t hash;
  };

  Value* EntryAt(uint32_t position) const { return entries_->items() + size_t{position} * width_; }
  Link* links() const { return index_->items<Link>(); }
  uint32_t* buckets() const { return index_->items<uint32_t>() + size_t{2} * capacity_; }
  uint32_t listed_serials() const { return serials_ != nullptr ? serials_->capacity() : 0; }
  uint64_t SerialAt(uint32_t position) const {
    return position < listed_serials() ? serials_->items<uint64_t>()[position]
                                       : dropped_ + position;
  }

  // The place that holds the position of the key's entry, or null.
  MORPHIC_ALWAYS_INLINE uint32_t* FindLink(Probe probe) const;
  uint32_t PositionOf(uint64_t serial) const;
  // Takes the entries of `source`, which may be this, with room for half as many again.
  Error Rebuild(Heap& heap, const OrderedTable& source);

  Store* entries_ = nullptr;
  Store* index_ = nullptr;
  Store* serials_ = nullptr;  // Of the first entries.
  uint64_t dropped_ = 0;      // Entries that once had a position, and have none now.
  uint32_t capacity_ = 0;     // A power of two, or 0.
  uint32_t used_ = 0;         // Holes included.
  uint32_t size_ = 0;
  uint32_t first_ = 0;  // All before it are holes, as in a table that serves as a queue.
  uint32_t width_;
};

MORPHIC_ALWAYS_INLINE Result<OrderedTable::Probe> OrderedTable::Probe::For(Heap& heap, Value key) {
  if (auto* string = As<String>(key)) {
    JS_TRY(string->Flatten(heap));
    return Probe(key, string->hash());
  }
  if (key.is_double()) key = Value::Number(key.as_double() + 0.0);  // The sum turns -0 into 0.
  // Cells never move, so bits identify every other key. The low ones are not mixed: consecutive
  // integers and addresses then have neighbouring buckets, and share cache lines.
  constexpr unsigned kUnmixedBits = 8;
  const size_t mixed = heap.runtime().hash()(key.bits() >> kUnmixedBits);
  return Probe(key, static_cast<uint32_t>(mixed + key.bits()));
}

MORPHIC_ALWAYS_INLINE uint32_t* OrderedTable::FindLink(Probe probe) const {
  if (size_ == 0) return nullptr;
  for (uint32_t* link = &buckets()[probe.hash_ & (capacity_ - 1)]; *link != kNoEntry;
       link = &links()[*link].next) {
    if (links()[*link].hash != probe.hash_) continue;
    const Value key = *EntryAt(*link);
    if (MORPHIC_LIKELY(key == probe.key_)) return link;
    const auto* wanted = As<String>(probe.key_);
    const auto* found = As<String>(key);
    if (wanted != nullptr && found != nullptr && wanted->Equals(*found)) return link;
  }
  return nullptr;
}

MORPHIC_ALWAYS_INLINE const Value* OrderedTable::Next(Cursor& cursor) const {
  uint32_t position =
      MORPHIC_LIKELY(cursor.dropped == dropped_) ? cursor.position : PositionOf(cursor.serial);
  for (position = std::max(position, first_); position < used_; ++position) {
    if (const Value* entry = EntryAt(position); !entry->is_hole()) {
      cursor = {SerialAt(position) + 1, dropped_, position + 1};
      return entry;
    }
  }
  return nullptr;
}

MORPHIC_ALWAYS_INLINE Error OrderedTable::Put(Heap& heap, Probe probe, Value value) {
  const uint32_t* link = FindLink(probe);
  if (link == nullptr && MORPHIC_UNLIKELY(used_ == capacity_)) JS_TRY(Rebuild(heap, *this));
  Value* entry = EntryAt(link != nullptr ? *link : used_);
  if (link == nullptr) {
    heap.Write(*entries_, entry, probe.key_);
    uint32_t& bucket = buckets()[probe.hash_ & (capacity_ - 1)];
    links()[used_] = {bucket, probe.hash_};
    bucket = used_++;
    ++size_;
  }
  if (width_ == 2) heap.Write(*entries_, entry + 1, value);
  return Error::kNone;
}

}  // namespace morphic::js

#endif  // MORPHIC_JS_BUILTINS_ORDERED_TABLE_H_
