// A random program. It has few objects, classes and names, so that what it changes is usually
// something that a cache has learnt.

#ifndef MORPHIC_TESTS_MODEL_RANDOM_PROGRAM_H_
#define MORPHIC_TESTS_MODEL_RANDOM_PROGRAM_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <random>

#include "morphic/ic/caches.h"
#include "tests/model/compiled_load.h"
#include "tests/model/coverage.h"
#include "tests/model/heap.h"
#include "tests/model/host.h"
#include "tests/model/language.h"
#include "tests/model/world.h"

namespace morphic::model_test {

struct Variant {
  Reclaiming reclaiming;
  CacheMode mode;
  bool short_of_memory;
};

class RandomProgram {
 public:
  RandomProgram(const Variant& variant, uint64_t seed, Coverage& coverage)
      : variant_(variant),
        coverage_(coverage),
        random_(seed),
        world_(TinyLimits(), coverage, [this] { return AllRoots(); }) {
    for (Name& name : names_) name = world_.NewName();
    names_[0] = kFallbackName;
    classes_.fill(world_.NewClass({}));
    for (Id& id : objects_) id = world_.NewObject(classes_[0]);
    for (size_t i = 0; i < 2 * classes_.size(); ++i) ReplaceClass();
    for (Function& function : functions_) Replace(function);
    world_.host().run_other_code = [this] { RunInMidMiss(); };
  }

  void Run(int steps) {
    for (int i = 0; i < steps; ++i) Step();
    CheckEverything();
    CheckThatAllCanBeFreed();
  }

 private:
  // The sites for one name. It sees only some of the objects, so that not all sites go megamorphic.
  struct Function {
    SiteBlock sites;
    Name name = kFallbackName;
    uint32_t first_object = 0;
    uint32_t object_count = 1;
    bool has_many_keys = false;
  };

  // Most parents, metatables and values are among the first objects, so that the rest stay shared.
  static constexpr uint32_t kLikelyHolders = 4;
  static constexpr int kMaxMissDepth = 2;

  // Dice.

  uint32_t Below(size_t bound) { return static_cast<uint32_t>(random_() % bound); }
  bool OneIn(size_t count) { return Below(count) == 0; }
  uint32_t OneOf(std::initializer_list<uint32_t> choices) {
    return choices.begin()[Below(choices.size())];
  }
  template <typename Array>
  typename Array::value_type& Any(Array& array) {
    return array[Below(array.size())];
  }
  Id AnyHolder() { return OneIn(16) ? Any(objects_) : objects_[Below(kLikelyHolders)]; }
  Id AnyTarget() { return OneIn(3) ? AnyHolder() : Any(objects_); }
  Name AnyName() { return OneIn(4) ? Any(names_) : Any(functions_).name; }
  Value AnyValue() { return OneIn(2) ? Value::Object(AnyHolder()) : Value::Number(++last_number_); }

  Setup TinyLimits() {
    return {variant_.reclaiming,
            {.max_keys = OneOf({5, 1000, 1000, 1000}),
             .max_maps = OneOf({30, 60, 200, 1000}),
             .max_shared_keys = OneOf({2, 4, 12, 40}),
             .max_maps_per_root = OneOf({6, 30, 1000}),
             .min_purge_batch = OneOf({1, 16, 200}),
             .generational = variant_.reclaiming == Reclaiming::kGenerational},
            {variant_.mode, OneOf({400, 1200, 4000, 100000})},
            !OneIn(3)};
  }

  Roots AllRoots() const {
    if (has_ended_) return {};
    Roots roots = stack_;
    roots.cells.insert(roots.cells.end(), objects_.begin(), objects_.end());
    roots.cells.insert(roots.cells.end(), classes_.begin(), classes_.end());
    roots.names.insert(roots.names.end(), names_.begin(), names_.end());
    for (const Function& function : functions_) roots.names.push_back(function.name);
    for (const auto& code : compiled_) {
      if (code == nullptr) continue;
      roots.names.push_back(code->name());
      roots.pins.push_back(code->map());
    }
    return roots;
  }

  // Steps.

  void Step() {
    const uint32_t dice = Below(100);
    if (dice < 70) return Call(Any(functions_));
    if (dice < 86) {
      ChangeAnObject();
    } else if (dice < 94) {
      ReplaceSomething();
    } else {
      KeepHouse();
    }
    PeekAtCaches(Any(functions_));
    RunCompiledCode();
  }

  // Getters and setters, and the allocations of any other miss, change things and collect.
  void RunInMidMiss() {
    if (miss_depth_ == kMaxMissDepth || !OneIn(12)) return;
    const uint64_t sweeps = world_.runtime().lifetime().sweep_count();
    ++miss_depth_;
    if (OneIn(4)) world_.heap().Work(Below(1000));
    if (OneIn(2)) ChangeAnObject(OneIn(2) ? stack_.cells.back() : AnyHolder(), stack_.names.back());
    if (OneIn(4)) Read<Access::kLoad>({}, Any(objects_), stack_.names.back());
    Step();
    --miss_depth_;
    if (world_.runtime().lifetime().sweep_count() != sweeps) ++coverage_.sweeps_in_mid_miss;
  }

  void Call(const Function& function) {
    const Route route = {OneIn(8) ? nullptr : &function.sites, OneIn(3)};
    const bool is_computed = route.block == nullptr || (route.keyed && function.has_many_keys);
    const uint32_t kind = Below(10);
    for (uint32_t left = 1 + Below(4); left != 0; --left) {
      const Id id =
          objects_[(function.first_object + Below(function.object_count)) % objects_.size()];
      const Name name = is_computed && OneIn(2) ? Any(names_) : function.name;
      if (kind < 3) Read<Access::kLoad>(route, id, name);
      if (kind == 3 || kind == 4) Read<Access::kMethod>(route, id, name);
      if (kind == 5) Read<Access::kHas>(route, id, name);
      if (kind == 6) Read<kCensus>(route, id, name);
      // Writes that always added would soon leave nothing to inherit.
      if (kind < 7 || (world_.model().objects.at(id).Find(name) == nullptr && !OneIn(6))) continue;
      if (kind == 7) Write<Access::kDefine>(route, id, name, AnyValue());
      if (kind > 7) Write<Access::kStore>(route, id, name, AnyValue());
    }
  }

  // These two keep their operands alive, whatever runs in mid-miss.
  template <Access kKind>
  void Read(Route route, Id id, Name name) {
    Push(id, name);
    world_.Read<kKind>(route, id, name);
    Pop();
  }

  template <Access kKind>
  void Write(Route route, Id id, Name name, const Value& value) {
    Push(id, name);
    world_.Write<kKind>(route, id, name, value);
    Pop();
  }

  void Push(Id id, Name name) {
    stack_.cells.push_back(id);
    stack_.names.push_back(name);
  }
  void Pop() {
    stack_.cells.pop_back();
    stack_.names.pop_back();
  }

  void ChangeAnObject() {
    const Id id = AnyTarget();
    ChangeAnObject(id, AnyName());
  }

  void ChangeAnObject(Id id, Name name) {
    const uint32_t dice = Below(100);
    if (dice < 30) return world_.Delete(id, name);
    if (dice < 45) return world_.SetAttributes(id, name, AnyAttributes());
    if (dice < 47) return world_.Restrict(id, static_cast<Integrity>(1 + Below(3)));
    if (dice < 57) return world_.ChangeClass(id, Any(classes_));
    if (dice < 60) return world_.Clear(id);
    if (dice < 62) return world_.MakeOwned(id);
    if (dice < 66) return world_.AddElement(id);
    if (dice < 71) return world_.SetNative(Any(classes_), name, ++last_number_);
    if (dice < 79) return ReassignFallback();
    if (dice < 80 && miss_depth_ == 0) return UseAsDictionary(id);
    if (dice < 83 && miss_depth_ == 0) return UsePassingNames();
    if (dice < 87) return Write<Access::kDefine>({}, id, world_.NewName(), AnyValue());
    Write<Access::kDefine>({}, OneIn(2) ? id : AnyHolder(), name, AnyValue());
  }

  Attributes AnyAttributes() {
    Attributes attributes = OneIn(16) ? Attributes::kPermanent : Attributes::kNone;
    for (const Attributes each :
         {Attributes::kReadOnly, Attributes::kHidden, Attributes::kAccessor, Attributes::kHost0}) {
      if (OneIn(3)) attributes = attributes | each;
    }
    return attributes;
  }

  void ReassignFallback() {
    const Id metatable = world_.model().classes.at(Any(classes_)).metatable;
    if (metatable == 0) return;
    if (world_.model().objects.at(metatable).Find(kFallbackName) != nullptr) {
      ++coverage_.fallbacks_reassigned;
    }
    Write<Access::kStore>({}, metatable, kFallbackName, Value::Object(AnyHolder()));
  }

  // Puts many keys before a cached one and deletes them, so that the cached one moves.
  void UseAsDictionary(Id id) {
    const Function& function = Any(functions_);
    const size_t base = stack_.names.size();
    const bool is_holder = world_.runtime().guards().IsHolder(world_.heap().cell(id).map);
    const uint32_t count = is_holder && OneIn(2) ? 300 : 24;  // A holder puts up with 256 holes.
    miss_depth_ = kMaxMissDepth;                              // Nothing else runs meanwhile.
    for (uint32_t i = 0; i < count; ++i) {
      Push(id, world_.NewName());
      Write<Access::kDefine>({}, id, stack_.names.back(), Value::Number(i));
    }
    world_.Delete(id, function.name);
    Write<Access::kDefine>({}, id, function.name, AnyValue());
    for (uint32_t left = Below(5); left != 0; --left) world_.heap().Work(Below(1000));
    for (const Id reader : objects_) {
      Read<Access::kLoad>({&function.sites, false}, reader, function.name);
      Read<Access::kHas>({&function.sites, false}, reader, function.name);
    }
    for (uint32_t i = 0; i < count; ++i) {
      world_.Delete(id, stack_.names[base + i]);
      if (i == count - 4) Write<Access::kDefine>({}, id, world_.NewName(), AnyValue());
    }
    for (uint32_t i = 0; i < count; ++i) Pop();
    miss_depth_ = 0;
    world_.CheckObject(id);
    PeekAtCaches(function);
  }

  // Caches answers for names that then die, so that the next name takes the same word.
  void UsePassingNames() {
    const Route named = {&passing_sites_, false};
    const Route keyed = {OneIn(2) ? &passing_sites_ : nullptr, true};
    const uint32_t readers = OneOf({1, 3, 12});
    world_.caches().Reset(*Route{&passing_sites_, true}.SiteFor(Access::kLoad));
    for (int round = 0; round < 3; ++round) {
      world_.caches().Reset(*named.SiteFor(Access::kLoad));
      Push(objects_[0], world_.NewName());
      for (size_t i = objects_.size() - readers; i < objects_.size(); ++i) {
        Read<Access::kLoad>(keyed, objects_[i], stack_.names.back());
        Read<Access::kLoad>(round == 1 ? named : keyed, objects_[i], stack_.names.back());
      }
      Pop();
      world_.heap().Work(Below(1000));
    }
  }

  void ReplaceSomething() {
    const uint32_t dice = Below(100);
    if (dice < 50) return Construct();
    if (dice < 60) {
      if (const Id copy = world_.Clone(Any(objects_))) Any(objects_) = copy;
    } else if (dice < 72) {
      ReplaceClass();
    } else if (dice < 80) {
      names_[1 + Below(names_.size() - 1)] = world_.NewName();
    } else if (dice < 92) {
      Compile();
    } else if (miss_depth_ == 0) {  // A block must outlive its misses.
      Replace(Any(functions_));
    }
  }

  // Makes a few objects in the same way, so that adds are cached.
  void Construct() {
    const uint32_t klass = Below(classes_.size());
    const uint32_t first = Below(2) * 3;
    const uint32_t count = Below(4);
    const bool keyed = OneIn(3);
    for (uint32_t left = 1 + Below(2); left != 0; --left) {
      const Id id = world_.NewObject(classes_[klass]);
      objects_[OneIn(8) ? Below(kLikelyHolders)
                        : kLikelyHolders + Below(objects_.size() - kLikelyHolders)] = id;
      Push(id, kFallbackName);
      for (uint32_t i = first; i < first + count; ++i) {
        const Route route = {&functions_[i].sites, keyed};
        if (i % 3 == 2) Write<Access::kDefine>(route, id, functions_[i].name, AnyValue());
        if (i % 3 != 2) Write<Access::kStore>(route, id, functions_[i].name, AnyValue());
      }
      Pop();
    }
  }

  void ReplaceClass() {
    Class rules = {.natives_first = OneIn(5), .is_private = OneIn(6)};
    for (uint32_t left = Below(3); left != 0; --left) rules.parents.push_back(AnyHolder());
    if (OneIn(2)) rules.metatable = AnyHolder();
    if (const Id klass = world_.NewClass(rules)) Any(classes_) = klass;
  }

  void Replace(Function& function) {
    if (!world_.runtime().memory().HasRoom(1000)) return;
    function = {.sites = world_.caches().NewSites(kSitesPerBlock).value(),
                .name = Any(names_),
                .first_object = Below(objects_.size()),
                .object_count = OneOf({1, 3, 4, 12, 12}),
                .has_many_keys = OneIn(3)};
  }

  // Looks for a warm site, and mostly for one whose handler has guards.
  void Compile() {
    std::unique_ptr<CompiledLoad>& code = Any(compiled_);
    code.reset();
    const bool wants_guards = !OneIn(3);
    for (int tries = 0; tries < 100 && code == nullptr; ++tries) {
      const Function& function = Any(functions_);
      const Cell& object = world_.heap().cell(Any(objects_));
      const Route route = {&function.sites, false};
      const auto& site = *static_cast<const LoadSite*>(route.SiteFor(Access::kLoad));
      const Handler handler = site.Find(object.map);
      if (CompiledLoad::CanCompile(handler) && !(wants_guards && handler.is_field())) {
        code = std::make_unique<CompiledLoad>(world_, object, function.name, site);
      }
    }
  }

  void KeepHouse() {
    const uint32_t dice = Below(100);
    if (dice < 55) {
      world_.heap().Work(Below(1000));
    } else if (dice < 70) {
      PassSafePoints(OneIn(20) ? 600 : 1);  // Hundreds make stub tables idle.
    } else if (dice < 75) {
      world_.runtime().lifetime().Purge();
    } else if (dice < 80) {
      world_.caches().Reset(Any(functions_).sites.at(Below(kSitesPerBlock)));
    } else if (dice < 90) {
      CheckEverything();
    } else if (variant_.short_of_memory) {
      Memory& memory = world_.runtime().memory();
      memory.set_limit(memory.bytes_held() + Below(OneOf({1, 200, 2000, 20000})));
    }
  }

  void PassSafePoints(int count) {
    for (int i = 0; i < count; ++i) world_.caches().SafePoint();
    for (std::unique_ptr<CompiledLoad>& code : compiled_) {
      if (code == nullptr || code->holds()) continue;
      Require(code->was_told(), "a broken assumption is told by the next safe point");
      ++coverage_.deoptimisations;
      if (OneIn(2)) code.reset();
    }
  }

  // Checks.

  void PeekAtCaches(const Function& function) {
    if (variant_.mode != CacheMode::kOn) return;
    for (const Id id : objects_) {
      const Cell& object = world_.heap().cell(id);
      for (const bool keyed : {false, true}) {
        const Route route = {&function.sites, keyed};
        world_.Peek<Access::kLoad>(route, object, function.name);
        world_.Peek<Access::kMethod>(route, object, function.name);
        world_.Peek<Access::kHas>(route, object, function.name);
        world_.Peek<kCensus>(route, object, function.name);
      }
    }
  }

  void RunCompiledCode() {
    for (const std::unique_ptr<CompiledLoad>& code : compiled_) {
      for (size_t i = 0; code != nullptr && code->holds() && i < objects_.size(); ++i) {
        const std::optional<Reading> reading = code->Load(world_.heap().cell(objects_[i]));
        if (!reading) continue;
        Require(*reading == world_.model().Read(Access::kLoad, objects_[i], code->name()),
                "compiled code is right while its assumption holds");
        ++coverage_.compiled_reads;
      }
    }
  }

  void CheckEverything() {
    for (size_t i = 0; i < objects_.size(); ++i) {
      world_.CheckObject(objects_[i]);
      for (size_t j = 0; j < i; ++j) world_.CheckSharing(objects_[i], objects_[j]);
    }
    for (const Function& function : functions_) PeekAtCaches(function);
    world_.CheckCaches();
  }

  void CheckThatAllCanBeFreed() {
    has_ended_ = true;
    compiled_ = {};
    functions_ = {};
    passing_sites_ = {};
    world_.heap().FreeAllGarbage();
    world_.runtime().lifetime().Purge();
    Require(world_.maps().size() == 0, "no map outlives the program");
    Require(world_.caches().stats().records == 0, "no record outlives the maps");
    Require(world_.caches().stats().stub_tables == 0, "no stub table outlives the maps and sites");
  }

  Variant variant_;
  Coverage& coverage_;
  std::mt19937_64 random_;
  World world_;

  std::array<Id, 12> objects_ = {};
  std::array<Id, 4> classes_ = {};
  std::array<Name, 7> names_ = {};
  std::array<Function, 6> functions_;
  SiteBlock passing_sites_ = world_.caches().NewSites(kSitesPerBlock).value();
  std::array<std::unique_ptr<CompiledLoad>, 2> compiled_;
  Roots stack_;
  uint32_t last_number_ = 0;
  int miss_depth_ = 0;
  bool has_ended_ = false;
};

}  // namespace morphic::model_test

#endif  // MORPHIC_TESTS_MODEL_RANDOM_PROGRAM_H_
