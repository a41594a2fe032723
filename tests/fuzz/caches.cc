// Sequences of calls to <morphic/morphic.h>, by a small host with prototypes. Each object also
// keeps a plain list of its properties, with which its map and every cached answer must agree.

#include <morphic/morphic.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "tests/fuzz/target.h"

namespace morphic::fuzz {
namespace {

constexpr std::array<morphic_key, 4> kNames = {0, 1, 4096, UINTPTR_MAX};
constexpr size_t kObjects = 8;

using Reading = std::optional<morphic_word>;

struct Object {
  Reading Listed(morphic_key key) const {
    const auto found = std::ranges::find(listed, key, &Entry::first);
    return found != listed.end() ? Reading(found->second) : std::nullopt;
  }
  void Write(size_t slot, morphic_key key, morphic_word value) {
    if (slot >= slots.size()) slots.resize(slot + 1);
    slots[slot] = value;
    const auto found = std::ranges::find(listed, key, &Entry::first);
    (found != listed.end() ? *found : listed.emplace_back()) = {key, value};
  }

  using Entry = std::pair<morphic_key, morphic_word>;
  morphic_map map = 0;
  size_t parent = 0;  // 0 for none, and otherwise one more than the number of an earlier object.
  std::vector<morphic_word> slots = {};
  std::vector<Entry> listed = {};
};

// How an access finds its handler: by a named site, a keyed one, or none.
struct Route {
  morphic_site* site;
  bool is_keyed;
  morphic_access access;
  morphic_key key;
};

class Host {
 public:
  explicit Host(Choices choices) : choose_(choices) {
    morphic_options options = {};
    options.max_stub_cache_bytes = choose_.OneOf({0, 1, 600});
    options.max_keys = choose_.OneOf({0, 0, 5});
    options.max_maps = choose_.OneOf({0, 16, 40});
    options.max_shared_keys = choose_.OneOf({0, 2, 10});
    options.max_maps_per_root = choose_.OneOf({0, 4});
    options.min_purge_batch = choose_.OneOf({0, 1, 8});
    options.mode = choose_.OneOf({MORPHIC_CACHES_ON, MORPHIC_CACHES_ON, MORPHIC_CACHES_VERIFY});
    options.generational = choose_.Flip();
    Require(morphic_new_runtime(&options, &runtime_) == MORPHIC_OK &&
                morphic_new_sites(runtime_, kSites, &sites_) == MORPHIC_OK &&
                morphic_new_assumption(runtime_, nullptr, nullptr, &assumption_) == MORPHIC_OK,
            "the host starts");
    if (choose_.Flip()) morphic_set_observer(runtime_, [](void*, const morphic_event*) {}, nullptr);
    for (size_t parent = 0; parent < kObjects; ++parent) RenewRoot(parent);
    for (Object& object : objects_) object.map = roots_[0];
  }
  ~Host() {
    morphic_free_assumption(assumption_);
    morphic_free_sites(sites_);
    morphic_free_runtime(runtime_);
  }

  void Run() {
    while (!choose_.empty()) {
      Object& object = choose_.Among(objects_);
      (this->*choose_.OneOf({&Host::Load, &Host::Load, &Host::Load, &Host::Store, &Host::Store,
                             &Host::Change, &Host::Replace, &Host::Maintain, &Host::Maintain}))(
          object);
      morphic_finish_change(runtime_);
      Check(object);
    }
    Require(morphic_get_stats(runtime_).verify_failures == 0, "verify mode finds nothing");
  }

 private:
  // A load and a store for each name, and a keyed pair.
  static constexpr size_t kSites = 2 * (kNames.size() + 1);

  Object* ParentOf(const Object& object) {
    return object.parent != 0 ? &objects_[object.parent - 1] : nullptr;
  }
  size_t ChooseParent(const Object& object) { return choose_.Below(&object - objects_.data() + 1); }

  Route ChooseRoute(morphic_access access) {
    const size_t name = choose_.Below(kNames.size());
    if (choose_.Flip()) return {&sites_[2 * name + access], false, access, kNames[name]};
    return {choose_.Flip() ? &sites_[kSites - 2 + access] : nullptr, true, access, kNames[name]};
  }
  morphic_handler Find(Route route, morphic_map map) {
    if (!route.is_keyed) return morphic_site_find(route.site, map);
    if (route.site == nullptr) return morphic_find_by_key(runtime_, route.access, map, route.key);
    return morphic_hinted_site_find(route.site, route.access, map, route.key, &hint_);
  }
  void Begin(morphic_miss& miss, Route route, morphic_map map) {
    (route.is_keyed ? morphic_begin_keyed_miss : morphic_begin_miss)(runtime_, &miss, route.site,
                                                                     route.access, map, route.key);
  }

  void Load(Object& object) {
    const Route route = ChooseRoute(MORPHIC_LOAD);
    Reading expected;
    for (Object* at = &object; at != nullptr && !expected; at = ParentOf(*at)) {
      expected = at->Listed(route.key);
    }
    const morphic_handler handler = Find(route, object.map);
    const size_t slot = morphic_handler_slot(handler);
    if (morphic_is_field(handler)) {
      Require(object.slots.at(slot) == expected, "a field is right");
    } else if (morphic_is_holder_slot(handler)) {
      Require(objects_.at(morphic_handler_word(handler)).slots.at(slot) == expected,
              "a holder's slot is right");
    } else if (morphic_is_constant(handler)) {
      Require(morphic_handler_word(handler) == expected, "a constant is right");
    } else if (morphic_is_absent(handler)) {
      Require(!expected, "an absence is right");
    } else {
      morphic_miss miss;
      Begin(miss, route, object.map);
      const morphic_answer answer = Resolve(miss, object, route.key);
      if (choose_.Below(8) == 7) Change(choose_.Among(objects_));  // As a getter might.
      morphic_remember(&miss, object.map, answer);
    }
  }

  morphic_answer Resolve(morphic_miss& miss, Object& object, morphic_key key) {
    morphic_property found;
    if (morphic_find(runtime_, object.map, key, &found)) return morphic_answer_field(found.slot);
    for (Object* holder = ParentOf(object); holder != nullptr; holder = ParentOf(*holder)) {
      if (morphic_find(runtime_, holder->map, key, &found)) {
        return morphic_answer_inherited(&miss, &holder->map, holder - objects_.data(), found.slot,
                                        holder->slots.at(found.slot));
      }
      morphic_depend_on_key(&miss, &holder->map, key);
      morphic_depend_on_parent(&miss, &holder->map);
    }
    return morphic_answer_absent();
  }

  void Store(Object& object) {
    const Route route = ChooseRoute(MORPHIC_STORE);
    const morphic_handler handler = Find(route, object.map);
    if (morphic_is_add(handler))
      morphic_mark(runtime_, object.map = morphic_handler_next_map(handler));
    if (morphic_is_add(handler) || morphic_is_field(handler)) {
      morphic_property found;
      Require(morphic_find(runtime_, object.map, route.key, &found) &&
                  (found.attributes & MORPHIC_READ_ONLY) == 0,
              "a store hits only a writable key");
      object.Write(morphic_handler_slot(handler), route.key, ++last_value_);
      return;
    }
    morphic_miss miss;
    morphic_change change;
    Begin(miss, route, object.map);
    if (morphic_put(runtime_, &object.map, route.key, &change) != MORPHIC_OK) return;
    object.Write(change.slot, route.key, ++last_value_);
    morphic_remember(&miss, object.map, morphic_answer_stored(&change));
  }

  void Add(Object& object, morphic_key key, uint8_t attributes) {
    morphic_change change;
    if (morphic_add(runtime_, &object.map, key, attributes, &change) != MORPHIC_OK) return;
    object.Write(change.slot, key, ++last_value_);
  }
  void Delete(Object& object, morphic_key key) {
    morphic_change change;
    if (morphic_delete(runtime_, &object.map, key, &change) != MORPHIC_OK) return;
    const morphic_word empty = 0;
    morphic_move_values(&change, object.slots.data(), sizeof(empty), &empty);
    std::erase_if(object.listed, [&](const Object::Entry& entry) { return entry.first == key; });
  }

  void Change(Object& object) {
    const morphic_key key = choose_.Among(kNames);
    const uint8_t attributes = choose_.Below(256) & ~MORPHIC_ACCESSOR;
    const size_t parent = ChooseParent(object);
    const morphic_key run_end = 10 + choose_.OneOf({1, 2, 3, 12, 12, 40, 300});
    switch (choose_.Below(10)) {
      case 0:
        return Add(object, key, attributes);
      case 1:
        for (morphic_key next = 10; next < run_end; ++next) Add(object, next, 0);
        return;
      case 2:
        for (morphic_key next = 10; next < run_end; ++next) Delete(object, next);
        return;
      case 3:
        return void(morphic_set_attributes(runtime_, &object.map, key, attributes));
      case 4:
        return void(morphic_restrict(runtime_, &object.map, choose_.Below(MORPHIC_FROZEN + 2)));
      case 5:
        return void(morphic_make_owned(runtime_, &object.map));
      case 6:
        if (morphic_clear(runtime_, &object.map) == MORPHIC_OK) object.listed.clear();
        return;
      case 7:
        if (morphic_change_root(runtime_, &object.map, roots_[parent]) == MORPHIC_OK) {
          object.parent = parent;
        }
        return;
      default:
        return Delete(object, key);
    }
  }

  // The object dies, and a new one or a copy takes its place.
  void Replace(Object& object) {
    const size_t parent = ChooseParent(object);
    Object next = {roots_[parent], parent};
    if (parent != 0 && choose_.Flip()) {
      next = objects_[parent - 1];
      if (morphic_clone_map(runtime_, next.map, &next.map) != MORPHIC_OK) return;
    }
    morphic_mark(runtime_, next.map);
    morphic_release_map(runtime_, std::exchange(object, next).map);
  }

  void RenewRoot(size_t parent) {
    if (roots_[parent] != 0 && std::ranges::count(objects_, parent, &Object::parent) != 0) return;
    const morphic_root_traits traits = {parent, 0, false};
    morphic_map root = 0;
    if (morphic_new_root(runtime_, &traits, &root) != MORPHIC_OK) return;
    if (std::swap(root, roots_[parent]); root != 0 && releases_)
      morphic_release_root(runtime_, root);
  }

  void ReleaseName(size_t name) {
    const morphic_key key = kNames[name];
    if (std::ranges::any_of(objects_, [&](const Object& o) { return !!o.Listed(key); })) return;
    for (size_t i = 0; i < 2; ++i) morphic_reset_site(runtime_, &sites_[2 * name + i]);
    if (watched_key_ == key) watched_ = nullptr;
    morphic_release_key(runtime_, key);
  }

  // A collection takes several steps, and the program runs between them.
  void StepCollection() {
    const morphic_collector collector = {};
    const auto work = choose_.OneOf<size_t>({SIZE_MAX, 4, 40});
    if (is_sweeping_ && choose_.Below(8) != 7) {
      is_sweeping_ = !morphic_continue_sweep(runtime_, work);
    } else if (!morphic_is_collecting(runtime_)) {
      is_sweeping_ = false;
      morphic_begin_collection(runtime_);
      for (const morphic_map root : roots_) morphic_mark(runtime_, root);
      for (const Object& object : objects_) morphic_mark(runtime_, object.map);
    } else if (!morphic_trace(runtime_, &collector, work)) {
      const uint32_t ending = choose_.Below(8);
      if (ending == 0) return morphic_end_collection(runtime_, &collector);
      if (ending == 1) return morphic_cancel_collection(runtime_);
      if (ending < 5) return void(morphic_prepare_sweep(runtime_, &collector, work));
      morphic_begin_sweep(runtime_, &collector);
      is_sweeping_ = true;
    }
  }

  void Maintain(Object& object) {
    switch (choose_.Below(16)) {
      case 0:
        return RenewRoot(choose_.Below(kObjects));
      case 1:
        return releases_ ? ReleaseName(choose_.Below(kNames.size())) : void();
      case 2:
        return (choose_.Flip() ? morphic_purge : morphic_trim)(runtime_);
      case 3:
        for (int i = choose_.OneOf({1, 600}); i != 0; --i) morphic_safe_point(runtime_);
        return;
      case 4:
        return morphic_set_max_bytes(runtime_, morphic_get_stats(runtime_).bytes_held +
                                                   choose_.OneOf({1 << 20, 0, 64, 999}));
      case 5: {
        const morphic_new_word_visitor visitor = {};
        return void(morphic_visit_new_words(runtime_, &visitor));
      }
      case 6:
        watched_ = &object;
        watched_key_ = choose_.Among(kNames);
        watched_value_ = object.Listed(watched_key_);
        morphic_reset_assumption(assumption_);
        return morphic_watch_value(assumption_, &object.map, watched_key_);
      default:
        return StepCollection();
    }
  }

  void Check(const Object& object) const {
    std::vector<Object::Entry> mapped;
    morphic_property next;
    Require(morphic_is_live(runtime_, object.map), "an object's map lives");
    for (uint32_t cursor = 0; morphic_next(runtime_, object.map, &cursor, &next);) {
      mapped.emplace_back(next.key, object.slots.at(next.slot));
    }
    Require(mapped == object.listed, "a map has its object's keys, in order and in their slots");
    Require(morphic_traits_of(runtime_, object.map).word == object.parent, "a map has its root");
    Require(watched_ == nullptr || !morphic_assumption_holds(assumption_) ||
                watched_->Listed(watched_key_) == watched_value_,
            "an assumption holds only while it is true");
  }

  Choices choose_;
  bool releases_ = choose_.Flip();  // Keys and roots. Then no sweep is done in slices.
  bool is_sweeping_ = false;
  morphic_runtime* runtime_ = nullptr;
  morphic_site* sites_ = nullptr;
  std::array<morphic_map, kObjects> roots_ = {};  // By Object::parent.
  std::array<Object, kObjects> objects_;
  morphic_word last_value_ = 0;
  uint32_t hint_ = 0;
  morphic_assumption* assumption_ = nullptr;
  const Object* watched_ = nullptr;
  morphic_key watched_key_ = 0;
  Reading watched_value_;
};

}  // namespace
}  // namespace morphic::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  morphic::fuzz::Host({data, size}).Run();
  return 0;
}
