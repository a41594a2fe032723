// The host's objects, classes and names, under each kind of lifetime that the library supports.
//
// Addresses and key words are small numbers, used again as soon as they are free, so a word that
// the library keeps too long soon means something else. The tracing collectors learn an object's
// class and keys only from the library, so whatever it fails to report is freed.

#ifndef MORPHIC_TESTS_MODEL_HEAP_H_
#define MORPHIC_TESTS_MODEL_HEAP_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>
#include <vector>

#include "morphic/runtime/collector.h"
#include "morphic/runtime/runtime.h"
#include "tests/model/language.h"

namespace morphic::model_test {

enum class Reclaiming : uint8_t {
  kStopTheWorld,
  kGenerational,  // Its minor collections move the young.
  kIncremental,
  kMoving,
  kCounting,
  kCountingAndTracing,
};

inline const char* NameOf(Reclaiming reclaiming) {
  constexpr const char* kNames[] = {"StopTheWorld", "Generational", "Incremental",
                                    "Moving",       "Counting",     "CountingAndTracing"};
  return kNames[static_cast<size_t>(reclaiming)];
}

// An object, which has a map, or a class, which has a root.
struct Cell {
  Id id = 0;
  Word address = 0;  // Even, and not zero.
  Word next_address = 0;
  bool marked = false;
  bool young = true;

  MapId map;
  std::vector<Value> slots;
  uint32_t elements = 0;

  Root root;
  Class rules;
  Guard natives_guard;
};

// What the running program holds.
struct Roots {
  std::vector<Id> cells = {};
  std::vector<Name> names = {};
  std::vector<MapId> pins = {};
};

class Heap final : private Collector, private NewWordVisitor {
 public:
  Heap(Runtime& runtime, Reclaiming reclaiming, std::function<Roots()> roots)
      : runtime_(runtime), reclaiming_(reclaiming), roots_(std::move(roots)) {
    NewName();  // kFallbackName, whose word is zero.
  }

  // Growth that is keyed by word shows only if words are always new.
  void NeverReuseWords() { addresses_.reuse = key_words_.reuse = false; }

  Cell& cell(Id id) { return Lookup(cells_, id, "a reachable cell is not freed"); }
  Cell& At(Word address) { return *Lookup(by_address_, address, "a word is a cell's address"); }
  Cell& ClassOf(const Cell& object) { return At(runtime_.maps().TraitsOf(object.map).word); }
  Key KeyOf(Name name) { return Lookup(names_, name, "a reachable name is not freed").key; }

  Name NewName() {
    const Key key(key_words_.Take());
    by_key_[key.word()] = &(names_[++last_name_] = {.key = key, .marked = is_sweeping_});
    return last_name_;
  }

  // The caller fills it in, or discards it, before the collector next runs.
  Cell& NewCell() {
    Cell& fresh = cells_[++last_id_];
    fresh.id = last_id_;
    fresh.address = fresh.next_address = NewAddress();
    by_address_[fresh.address] = &fresh;
    Barrier(Value::Object(fresh.id));
    return fresh;
  }

  void Discard(Cell& fresh) {
    std::erase(grey_, fresh.id);
    by_address_.erase(fresh.address);
    FreeAddress(fresh.address);
    cells_.erase(Id{fresh.id});
  }

  void Barrier(const Value& value) {
    if (lifetime().is_collecting() || is_sweeping_) Mark(value.object);
  }
  void Barrier(Name name) {
    if (lifetime().is_collecting()) names_.at(name).marked = true;
  }

  // Does one piece of the collector's work. `dice` picks which, and how much.
  void Work(uint32_t dice) {
    switch (reclaiming_) {
      case Reclaiming::kGenerational:
        return dice % 4 == 0 ? Collect() : CollectYoung(/*promote=*/dice % 4 == 1);
      case Reclaiming::kIncremental:
        return MarkSlice(dice % 24);
      case Reclaiming::kCountingAndTracing:
        return dice % 4 == 0 ? Collect() : ReleaseUnreachable();
      default:
        return FreeAllGarbage();
    }
  }

  void FreeAllGarbage() {
    if (reclaiming_ == Reclaiming::kCounting) return ReleaseUnreachable();
    if (is_sweeping_) SweepSlice(Budget::Unlimited());
    if (lifetime().is_collecting()) FinishCollection();
    Collect();
  }

 private:
  // A sweep has more to visit than a marking.
  static constexpr size_t kSweepScale = 16;

  struct NameCell {
    Key key;
    bool marked = false;
    bool young = true;
  };

  // Hands out the lowest free number.
  struct Numbers {
    uintptr_t Take() { return free.empty() ? end++ : free.extract(free.begin()).value(); }
    void Give(uintptr_t number) {
      if (reuse) free.insert(number);
    }

    std::set<uintptr_t> free;
    uintptr_t end = 0;
    bool reuse = true;
  };

  template <typename Table>
  static typename Table::mapped_type& Lookup(Table& table, typename Table::key_type key,
                                             const char* rule) {
    const auto found = table.find(key);
    Require(found != table.end(), rule);
    return found->second;
  }
  static bool IsAddress(Word word) { return word != 0 && word % 2 == 0; }

  Lifetime& lifetime() { return runtime_.lifetime(); }
  NameCell& NameAt(Key key) { return *Lookup(by_key_, key.word(), "a key is a name's word"); }
  Word NewAddress() { return 2 * (Word{addresses_.Take()} + 1); }
  void FreeAddress(Word address) { addresses_.Give(static_cast<uintptr_t>(address / 2 - 1)); }

  // Marking.

  void Mark(Id id) {
    if (id != 0 && !std::exchange(cell(id).marked, true)) grey_.push_back(id);
  }

  void MarkRoots() {
    const Roots roots = roots_();
    for (const Id id : roots.cells) Mark(id);
    for (const Name name : roots.names) names_.at(name).marked = true;
    names_.at(kFallbackName).marked = true;
  }

  Cell& ScanNext() {
    Cell& next = cell(grey_.back());
    grey_.pop_back();
    lifetime().Mark(next.map ? next.map : next.root.map());
    for (const Value& value : next.slots) Mark(value.object);
    for (const Id parent : next.rules.parents) Mark(parent);
    Mark(next.rules.metatable);
    for (const auto& [name, native] : next.rules.natives) names_.at(name).marked = true;
    return next;
  }

  void MarkKeysOf(MapId map) {
    for (uint32_t cursor = 0; const auto property = runtime_.maps().Next(map, cursor);) {
      KeepKey(property->key);
    }
  }

  // Marks what has a count above zero, or would have but for cycles.
  void MarkWithoutTracingMaps() {
    MarkRoots();
    while (!grey_.empty()) {
      if (const Cell& next = ScanNext(); next.map) {
        Mark(ClassOf(next).id);
        MarkKeysOf(next.map);
      }
    }
  }

  size_t CountAndClearMarks() {
    size_t count = 0;
    for (auto& [id, each] : cells_) count += std::exchange(each.marked, false) ? 1 : 0;
    for (auto& [name, each] : names_) count += std::exchange(each.marked, false) ? 1 : 0;
    return count;
  }

  // The collectors.

  void Collect() {
    MarkWithoutTracingMaps();
    const size_t reachable = CountAndClearMarks();
    lifetime().BeginCollection();
    FinishCollection();
    Require(!roots_().pins.empty() || cells_.size() + names_.size() == reachable,
            "transitions and caches keep nothing alive");
  }

  void MarkSlice(uint32_t budget) {
    if (is_sweeping_) return SweepSlice(Budget(kSweepScale * budget));
    if (!lifetime().is_collecting()) {
      lifetime().BeginCollection();
      MarkRoots();
    } else if (grey_.empty() && !lifetime().Trace(*this, budget + 1)) {
      Budget work(kSweepScale * budget);
      if (budget == 0) return FinishCollection();
      if (!lifetime().PrepareSweep(*this, work) || budget % 2 == 0) return;
      FinishMarking();
      lifetime().BeginSweep(*this);
      is_sweeping_ = true;
    }
    for (; budget != 0 && !grey_.empty(); --budget) ScanNext();
  }

  void SweepSlice(Budget budget) {
    // The barrier has queued whatever was unmarked, which must be only what is new.
    for (const Id id : std::exchange(grey_, {})) {
      Require(id > last_id_when_marked_, "nothing dead is revived");
    }
    if (!lifetime().ContinueSweep(budget)) return;
    is_sweeping_ = false;
    FreeUnmarked();
  }

  void FinishMarking() {
    MarkRoots();
    do {
      while (!grey_.empty()) ScanNext();
    } while (lifetime().Trace(*this));
    last_id_when_marked_ = last_id_;
  }

  void FinishCollection() {
    FinishMarking();
    for (auto& [id, each] : cells_) {
      if (reclaiming_ == Reclaiming::kMoving) each.next_address = NewAddress();
    }
    lifetime().EndCollection(*this);
    FreeUnmarked();
  }

  void CollectYoung(bool promote) {
    for (auto& [id, each] : cells_) {
      if (each.young) each.next_address = NewAddress();
      if (!each.young) Mark(id);
      each.young = each.young && !promote;
    }
    for (auto& [name, each] : names_) {
      each.marked = !each.young;
      each.young = each.young && !promote;
    }
    MarkRoots();
    Require(lifetime().VisitNewWords(*this).ok(), "a generational runtime shows its new words");
    while (!grey_.empty()) ScanNext();
    FreeUnmarked();
  }

  void ReleaseUnreachable() {
    MarkWithoutTracingMaps();
    for (const MapId pin : roots_().pins) {
      if (reclaiming_ != Reclaiming::kCounting && runtime_.maps().IsLive(pin)) MarkKeysOf(pin);
    }
    for (const auto& [id, each] : cells_) {
      if (!each.marked && each.map) lifetime().ReleaseMap(each.map);
    }
    for (const auto& [id, each] : cells_) {
      if (!each.marked && each.root.map()) lifetime().ReleaseRoot(each.root);
    }
    for (const auto& [name, each] : names_) {
      if (!each.marked) lifetime().ReleaseKey(each.key);
    }
    FreeUnmarked();
  }

  void FreeUnmarked() {
    by_address_.clear();
    for (auto& [id, each] : cells_) {
      if (each.next_address != each.address) FreeAddress(each.address);
      each.address = each.next_address;
      if (each.marked) {
        by_address_[each.address] = &each;
      } else {
        FreeAddress(each.address);
        runtime_.guards().Release(each.natives_guard);
      }
    }
    for (const auto& [name, each] : names_) {
      if (each.marked) continue;
      by_key_.erase(each.key.word());
      key_words_.Give(each.key.word());
    }
    std::erase_if(cells_, [](const auto& entry) { return !entry.second.marked; });
    std::erase_if(names_, [](const auto& entry) { return !entry.second.marked; });
    CountAndClearMarks();
  }

  // What the library calls.

  void KeepKey(Key key) override { NameAt(key).marked = true; }
  void KeepRootWord(Word word, uint32_t /*type*/) override { Mark(At(word).id); }
  bool IsKeyLive(Key key) override { return NameAt(key).marked; }
  bool IsWordLive(Word& word, WordUse /*use*/) override {
    if (!IsAddress(word)) return true;
    const Cell& target = At(word);
    word = target.next_address;
    return target.marked;
  }

  bool VisitKey(Key key) override {
    KeepKey(key);
    return NameAt(key).young;
  }
  bool VisitWord(Word& word, WordUse /*use*/) override {
    if (!IsAddress(word)) return false;
    const Cell& target = At(word);
    Mark(target.id);
    word = target.next_address;
    return target.young;
  }

  Runtime& runtime_;
  Reclaiming reclaiming_;
  std::function<Roots()> roots_;
  std::map<Id, Cell> cells_;
  std::map<Name, NameCell> names_;
  std::unordered_map<Word, Cell*> by_address_;
  std::unordered_map<uintptr_t, NameCell*> by_key_;
  Numbers addresses_;
  Numbers key_words_;
  std::vector<Id> grey_;
  bool is_sweeping_ = false;
  Id last_id_when_marked_ = 0;
  Id last_id_ = 0;
  Name last_name_ = 0;
};

}  // namespace morphic::model_test

#endif  // MORPHIC_TESTS_MODEL_HEAP_H_
