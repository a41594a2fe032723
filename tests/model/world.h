// The model and the host side by side. Each operation is done to both, and they must agree.

#ifndef MORPHIC_TESTS_MODEL_WORLD_H_
#define MORPHIC_TESTS_MODEL_WORLD_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <utility>
#include <variant>

#include "morphic/ic/caches.h"
#include "morphic/runtime/allocator.h"
#include "morphic/runtime/runtime.h"
#include "tests/model/coverage.h"
#include "tests/model/heap.h"
#include "tests/model/host.h"
#include "tests/model/language.h"
#include "tests/model/model.h"

namespace morphic::model_test {

struct Setup {
  Reclaiming reclaiming;
  RuntimeOptions runtime;
  CacheOptions caches;
  bool is_observed;  // Some misses take a shorter way when they are not.
};

// Checks the limit at each allocation, so that even a passing excess is seen.
class CheckedAllocator final : public Allocator {
 public:
  ~CheckedAllocator() override { Require(held == 0, "all memory is given back"); }

  void* Allocate(size_t bytes, size_t alignment) override {
    held += bytes;
    Require(held <= memory->limit(), "memory stays within the limit");
    return Allocator::Allocate(bytes, alignment);
  }
  void Free(void* block, size_t bytes) override {
    held -= bytes;
    Allocator::Free(block, bytes);
  }

  const Memory* memory = nullptr;
  size_t held = 0;
};

class World final : private Observer {
 public:
  World(const Setup& setup, Coverage& coverage, std::function<Roots()> roots)
      : setup_(setup),
        coverage_(coverage),
        runtime_(WithAllocator(setup.runtime)),
        caches_(runtime_, setup.caches),
        heap_(runtime_, setup.reclaiming, std::move(roots)),
        host_(caches_, heap_),
        model_{.max_keys = setup.runtime.max_keys} {
    allocator_.memory = &runtime_.memory();
    if (setup.is_observed) runtime_.set_observer(this);
    host_.on_hit = std::bind_front(&World::NoteHit, this);
  }
  ~World() override { runtime_.set_observer(nullptr); }

  Runtime& runtime() { return runtime_; }
  Maps& maps() { return runtime_.maps(); }
  Caches& caches() { return caches_; }
  Heap& heap() { return heap_; }
  Host& host() { return host_; }
  const Model& model() const { return model_; }

  // Making things. Those that can meet a limit then return 0.

  Name NewName() {
    const Name name = heap_.NewName();
    if (!key_words_.insert(heap_.KeyOf(name).word()).second) ++coverage_.key_words_reused;
    return name;
  }

  Id NewClass(const Class& rules) {
    const Result<Id> id = host_.NewClass(rules);
    if (!Succeeded(Error::kNone, id.error())) return 0;
    model_.classes[*id] = rules;
    return *id;
  }

  Id NewObject(Id klass) {
    const Id id = host_.NewObject(klass);
    model_.objects[id] = {.klass = klass};
    return id;
  }

  Id Clone(Id source) {
    const Result<Id> id = host_.Clone(heap_.cell(source));
    if (!Succeeded(Error::kNone, id.error())) return 0;
    model_.objects[*id] = model_.objects.at(source);
    return *id;
  }

  // Accesses.

  template <Access kKind>
  void Read(Route route, Id id, Name name) {
    const Reading expected = model_.Read(kKind, id, name);
    Require(host_.Read<kKind>(route, heap_.cell(id), name) == expected, "a read is right");
  }

  // Checks what a cache would answer, and leaves it as it is.
  template <Access kKind>
  void Peek(Route route, const Cell& object, Name name) {
    const Handler handler = host_.Find<kKind>(route, object.map, heap_.KeyOf(name));
    const std::optional<Reading> cached = host_.Interpret(kKind, handler, object);
    Require(!cached || *cached == model_.Read(kKind, object.id, name), "a cached answer is right");
  }

  template <Access kKind>
  void Write(Route route, Id id, Name name, const Value& value) {
    PlainObject changed = model_.objects.at(id);
    const Error expected = model_.Write(kKind, changed, name, value);
    const auto commit = [&] { Commit(id, std::move(changed)); };
    Succeeded(expected, host_.Write<kKind>(route, heap_.cell(id), name, value, commit));
    CheckIfShort(id);
  }

  // Other changes.

  void Delete(Id id, Name name) {
    const MapId& map = heap_.cell(id).map;
    const bool was_owned = maps().IsOwned(map);
    const uint32_t holes = maps().SlotCount(map) - maps().KeyCount(map);
    Edit(
        id, [&](PlainObject& object) { return object.Delete(name); },
        [&](Cell& object) { return host_.Delete(object, name); });
    if (was_owned && !maps().IsOwned(map)) ++coverage_.owned_maps_shared_again;
    if (holes > 100 && runtime_.guards().IsHolder(map) &&
        maps().SlotCount(map) == maps().KeyCount(map)) {
      ++coverage_.holders_compacted;
    }
  }

  void SetAttributes(Id id, Name name, Attributes attributes) {
    const Key key = heap_.KeyOf(name);
    Edit(
        id, [&](PlainObject& object) { return object.SetAttributes(name, attributes); },
        [&](Cell& object) { return maps().SetAttributes(object.map, key, attributes).error(); });
  }

  void Restrict(Id id, Integrity level) {
    Edit(
        id, [&](PlainObject& object) { return object.Restrict(level); },
        [&](Cell& object) { return maps().Restrict(object.map, level).error(); });
  }

  void ChangeClass(Id id, Id klass) {
    const auto in_model = [&](PlainObject& object) {
      object.klass = klass;
      return Error::kNone;
    };
    const Root root = heap_.cell(klass).root;
    Edit(id, in_model, [&](Cell& object) { return maps().ChangeRoot(object.map, root).error(); });
  }

  void Clear(Id id) {
    Edit(id, std::mem_fn(&PlainObject::Clear), [&](Cell& object) { return host_.Clear(object); });
  }

  void MakeOwned(Id id) {
    Edit(
        id, [](PlainObject&) { return Error::kNone; },
        [&](Cell& object) { return maps().MakeOwned(object.map).error(); });
  }

  void AddElement(Id id) {
    ++model_.objects.at(id).elements;
    host_.AddElement(heap_.cell(id));
  }

  void SetNative(Id klass, Name name, uint32_t native) {
    model_.classes.at(klass).natives = {{name, native}};
    host_.SetNative(heap_.cell(klass), name, native);
  }

  // Checks.

  void CheckObject(Id id) {
    const PlainObject& expected = model_.objects.at(id);
    const Cell& object = heap_.cell(id);
    Require(maps().IsLive(object.map), "a live object's map is live");
    Require(heap_.ClassOf(object).id == expected.klass, "the root's word is the class");
    Require(maps().IntegrityOf(object.map) == expected.integrity, "the integrity level is right");
    Require(maps().KeyCount(object.map) == expected.entries.size(), "the key count is right");
    uint32_t cursor = 0;
    for (const Entry& entry : expected.entries) {
      const std::optional<Property> property = maps().Next(object.map, cursor);
      Require(property && property->key == heap_.KeyOf(entry.name), "keys keep their order");
      Require(property->attributes == entry.attributes, "the attributes are right");
      Require(object.slots.at(property->slot) == entry.value, "a value is in its key's slot");
      Require(maps().Find(object.map, property->key) == property, "Find agrees with Next");
    }
    Require(!maps().Next(object.map, cursor), "enumeration ends");
  }

  void CheckSharing(Id first, Id second) {
    const MapId a = heap_.cell(first).map;
    const MapId b = heap_.cell(second).map;
    if (maps().IsOwned(a) || maps().IsOwned(b))
      return Require(a != b, "an owned map is not shared");
    const PlainObject& x = model_.objects.at(first);
    const PlainObject& y = model_.objects.at(second);
    const bool alike = x.klass == y.klass && x.integrity == y.integrity &&
                       std::ranges::equal(x.entries, y.entries, [](const Entry& p, const Entry& q) {
                         return p.name == q.name && p.attributes == q.attributes;
                       });
    Require(alike == (a == b), "objects share a map if they are alike, however they came to be");
  }

  void CheckCaches() {
    const CacheStats stats = caches_.stats();
    const size_t cap = setup_.caches.max_stub_cache_bytes;
    Require(stats.verify_failures == 0, "verify mode finds no fault in a correct host");
    Require(stats.stub_cache_bytes <= cap, "the stub cache stays within its cap");
    Require(maps().size() <= setup_.runtime.max_maps, "maps stay within their limit");
    Require(runtime_.memory().bytes_held() == allocator_.held, "all memory is counted");
    if (stats.stub_cache_bytes + 64 > cap) ++coverage_.stub_cache_full;
    for (size_t reason = 0; reason < kMissReasonCount; ++reason) {
      if (stats.misses_by_reason[reason] == 0) continue;
      coverage_.miss_reasons.insert(static_cast<MissReason>(reason));
    }
  }

 private:
  RuntimeOptions WithAllocator(RuntimeOptions options) {
    options.allocator = &allocator_;
    return options;
  }

  // The model's change is made on a copy, which is dropped if the host meets a limit.
  template <typename InModel, typename InHost>
  void Edit(Id id, InModel in_model, InHost in_host) {
    PlainObject changed = model_.objects.at(id);
    const Error expected = in_model(changed);
    if (Succeeded(expected, in_host(heap_.cell(id)))) Commit(id, std::move(changed));
    CheckIfShort(id);
  }

  void Commit(Id id, PlainObject changed) {
    model_.objects.at(id) = std::move(changed);
    if (runtime_.lifetime().is_collecting()) ++coverage_.changes_while_marking;
    if (runtime_.lifetime().is_sweeping()) ++coverage_.changes_while_sweeping;
  }

  // Checking a long object after each of its keys would take most of the test's time.
  void CheckIfShort(Id id) {
    if (model_.objects.at(id).entries.size() < 16) CheckObject(id);
  }

  bool Succeeded(Error expected, Error actual) {
    coverage_.errors.insert(actual);
    if (expected == Error::kNone && actual == Error::kTooManyMaps) {
      runtime_.lifetime().Purge();
      Require(maps().size() == setup_.runtime.max_maps, "released maps do not use up the ids");
    } else if (expected == Error::kNone && actual == Error::kOutOfMemory) {
      Require(runtime_.memory().limit() != RuntimeOptions().max_bytes, "there is a memory limit");
    } else {
      Require(actual == expected, "a change succeeds or fails as in the model");
    }
    return actual == Error::kNone;
  }

  void NoteHit(Access access, Route route, Handler handler) {
    Source source = Source::kNoSite;
    if (const Site* site = route.SiteFor(access)) {
      const auto first = route.keyed ? Source::kKeyedMonomorphic : Source::kNamedMonomorphic;
      source = static_cast<Source>(static_cast<int>(first) + static_cast<int>(site->state()) -
                                   static_cast<int>(SiteState::kMonomorphic));
    }
    coverage_.sources_hit.insert({access, source});
    coverage_.handlers_hit.insert({access, handler.kind()});
  }

  void OnEvent(const Event& event) override {
    Require(!host_.is_in_mid_change(), "the observer runs after a change is complete");
    if (const auto* created = std::get_if<MapCreated>(&event)) {
      if (!ids_.insert(created->map.number()).second) ++coverage_.ids_reused;
      if (created->owned && !maps().IsLive(created->from)) ++coverage_.owned_maps_renewed;
    } else if (const auto* changed = std::get_if<SiteChanged>(&event)) {
      coverage_.transitions.insert({changed->from, changed->to});
    } else if (const auto* fired = std::get_if<GuardFired>(&event)) {
      coverage_.guards_fired.insert(fired->scope);
    } else if (const auto* collected = std::get_if<Collected>(&event)) {
      if (!collected->full) ++coverage_.purges;
    }
  }

  Setup setup_;
  Coverage& coverage_;
  CheckedAllocator allocator_;
  Runtime runtime_;
  Caches caches_;
  Heap heap_;
  Host host_;
  Model model_;
  std::set<uint32_t> ids_;
  std::set<uintptr_t> key_words_;
};

}  // namespace morphic::model_test

#endif  // MORPHIC_TESTS_MODEL_WORLD_H_
