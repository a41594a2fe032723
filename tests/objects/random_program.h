// A seeded stream of operations, and a log of all that a world makes of them. The program draws on
// nothing but its seed and what it has logged, so two right worlds leave the same log.

#ifndef MORPHIC_TESTS_OBJECTS_RANDOM_PROGRAM_H_
#define MORPHIC_TESTS_OBJECTS_RANDOM_PROGRAM_H_

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/objects/operation.h"

namespace morphic::model {

struct Tally {
  std::array<size_t, kVerbCount> successes = {};
  std::array<size_t, 4> statuses = {};
  size_t changes_in_mid_access = 0;
};

class RandomProgram {
 public:
  RandomProgram(World& world, uint32_t seed, Tally& tally)
      : world_(world),
        tally_(tally),
        random_(seed),
        // Fast paths need runs in which prototypes have no elements, or few properties are special.
        keeps_chains_clean_(seed % 2 == 0),
        rarity_(seed % 3 == 0 ? 8 : 1) {
    world.callback = [this](Datum function, Datum receiver, Datum value) {
      return OnCall(function, receiver, value);
    };
    for (uint32_t place = 0; place < World::kPlaces; ++place) Renew(place);
  }

  // Half of the steps repeat a recent one, so that its sites are warm.
  void Step() {
    if (OneIn(14)) return Renew(Below(World::kPlaces));
    Operation& recent = recent_[Below(recent_.size())];
    if (!recent.target.is_object() || OneIn(2)) recent = Draw(DrawVerb());
    const Operation operation = Resolved(recent);
    Run(operation);
    if (operation.target.is_object() && operation.verb >= Verb::kSet) {
      Operation dump;
      dump.verb = Verb::kDump;
      dump.target = operation.target;
      Run(dump);
    }
  }

  // The lines since the last call.
  std::string TakeLog() { return std::exchange(log_, {}); }

 private:
  // Chains mostly lead to the first places, and the last places hold arrays.
  static constexpr uint32_t kPrototypePlaces = 3;
  static constexpr uint32_t kFirstArrayPlace = 5;

  uint32_t Below(size_t bound) { return random_() % bound; }
  bool OneIn(size_t odds) { return Below(odds) == 0; }

  // A far index makes a dictionary.
  uint32_t DrawIndex() { return OneIn(80) ? 1100 + Below(3) : Below(OneIn(2) ? 4 : 9); }
  Name DrawName() { return kLength + Below(OneIn(4) ? kNameCount : 4); }
  Datum DrawPrimitive() {
    return std::array{Datum{Datum::kString, 2}, Datum::Number(7), Datum::Boolean(true)}[Below(3)];
  }
  Datum DrawValue() {
    constexpr double kOdd[] = {0.5, -0.0, std::numeric_limits<double>::quiet_NaN(), INT32_MIN};
    if (!OneIn(3)) return Datum::Number(Below(6));
    if (OneIn(2)) return Datum::Number(kOdd[Below(4)]);
    if (OneIn(3)) return Datum::Object(Below(World::kPlaces));
    return OneIn(3) ? Datum() : Datum{Datum::kString, 1.0 + Below(3)};
  }
  Datum DrawPrototype() {
    if (OneIn(8)) return {Datum::kNull};
    return Datum::Object(
        Below(keeps_chains_clean_ || !OneIn(4) ? kPrototypePlaces : World::kPlaces));
  }
  Descriptor DrawDescriptor() {
    const auto flag = [&] { return OneIn(4) ? std::nullopt : std::optional(!OneIn(4)); };
    const auto function = [&] { return OneIn(6) ? Datum() : Datum::Number(Below(2)); };
    Descriptor descriptor = {.enumerable = flag(), .configurable = flag()};
    if (OneIn(2)) {
      if (!OneIn(5)) descriptor.getter = function();
      if (!OneIn(5)) descriptor.setter = function();
    } else {
      if (!OneIn(3)) descriptor.value = DrawValue();
      descriptor.writable = flag();
    }
    return descriptor;
  }

  Verb DrawVerb() {
    using enum Verb;
    if (OneIn(100 * rarity_)) return kRestrict;
    if (OneIn(8 * rarity_)) return kDefine;
    if (OneIn(60)) return kSetPrimitivePrototype;
    if (OneIn(3)) return static_cast<Verb>(static_cast<int>(kPush) + Below(13));
    constexpr Verb kCommon[] = {kGet,    kGet,       kGet,          kGet,         kGetFrom,
                                kHas,    kGetGlobal, kInheritsFrom, kListKeys,    kHasIntegrity,
                                kSet,    kSet,       kSet,          kSetFrom,     kCreate,
                                kDelete, kDelete,    kForIn,        kSetPrototype};
    return kCommon[Below(std::size(kCommon))];
  }

  // Its objects are places, not serial numbers, so that it can be repeated when they have gone.
  Operation Draw(Verb verb) {
    using enum Verb;
    Operation op;
    op.verb = verb;
    op.route = static_cast<Route>(Below(4));
    const uint32_t first_place = verb >= kPush ? kFirstArrayPlace : 0;
    op.target = Datum::Object(first_place + Below(World::kPlaces - first_place));
    if (verb == kGetGlobal) op.target = Datum::Object(kPrototypePlaces - Below(2));
    const bool is_kept_clean = keeps_chains_clean_ && op.target.whole() < kPrototypePlaces;
    op.name = verb != kGetGlobal && OneIn(is_kept_clean ? 60 : 3) ? DrawIndex() : DrawName();
    if (verb == kSetPrimitivePrototype || ((verb == kGet || verb == kSet) && OneIn(10))) {
      op.target = DrawPrimitive();
    }
    op.other = DrawPrototype();
    if (verb == kGetFrom || verb == kSetFrom || verb == kInheritsFrom) {
      op.other = verb != kInheritsFrom && OneIn(8) ? DrawPrimitive()
                                                   : Datum::Object(Below(World::kPlaces));
    }
    op.value = DrawValue();
    if (verb == kDefine) op.descriptor = DrawDescriptor();
    op.first = verb == kSetLength || OneIn(2) ? DrawIndex() : 0;
    op.second = verb == kFill ? op.first + Below(5) : DrawIndex();
    op.third = Below(5);
    op.level = 1 + Below(3);
    for (uint32_t count = Below(4); count != 0; --count) {
      op.values.push_back(verb == kNewArray && OneIn(5) ? Datum{Datum::kHole} : DrawValue());
    }
    return op;
  }

  Datum Resolved(Datum datum) const { return datum.is_object() ? places_[datum.whole()] : datum; }
  Operation Resolved(Operation op) const {
    for (Datum* datum : {&op.target, &op.other, &op.value}) *datum = Resolved(*datum);
    for (Datum& datum : op.values) datum = Resolved(datum);
    if (op.descriptor.value) op.descriptor.value = Resolved(*op.descriptor.value);
    return op;
  }

  void Renew(uint32_t place) {
    const bool is_array = place >= kFirstArrayPlace;
    Operation op = Draw(is_array ? (OneIn(4) ? Verb::kNewArrayOfLength : Verb::kNewArray)
                                 : (OneIn(2) ? Verb::kNewObject : Verb::kNewLiteral));
    op.place = place;
    op = Resolved(op);
    if (!op.other.is_object() || place == 0) op.other = {Datum::kNull};
    places_[place] = Run(op).results.at(0);
    if (is_array) arrays_.insert(places_[place].whole());
  }

  std::optional<Datum> OnCall(Datum function, Datum receiver, Datum value) {
    absl::StrAppend(&log_, "call ", Show(function), Show(receiver), Show(value), "\n");
    if (depth_ <= 2 && OneIn(2)) {
      using enum Verb;
      constexpr Verb kChanges[] = {kSet, kDelete, kCreate, kSetPrototype, kSetLength, kDefine};
      Operation op = Resolved(Draw(OneIn(3) ? DrawVerb() : kChanges[Below(std::size(kChanges))]));
      // It aims at what the access in progress relies on: its key, its receiver or the chain.
      if (op.verb != kGetGlobal && OneIn(2)) op.name = name_in_use_;
      Datum aim = receiver;
      if (OneIn(2)) {
        Operation ask;
        ask.verb = kGetPrototype;
        ask.target = receiver;
        aim = Run(ask).results.at(0);
      }
      if (aim.is_object() && op.target.is_object() &&
          (op.verb < kPush || arrays_.contains(aim.whole()))) {
        op.target = aim;
      }
      if (Run(op).status == Status::kOk && op.verb >= kSet) ++tally_.changes_in_mid_access;
    }
    if (OneIn(25)) return std::nullopt;
    return Resolved(DrawValue());
  }

  Outcome Run(const Operation& op) {
    absl::StrAppend(&log_, "verb ", static_cast<int>(op.verb), " route ",
                    static_cast<int>(op.route), " on ", Show(op.target), "name ", op.name,
                    " other ", Show(op.other), "value ", Show(op.value), "range ", op.first, ",",
                    op.second, ",", op.third, "\n");
    const Name outer_name = std::exchange(name_in_use_, op.name);
    ++depth_;
    Outcome outcome = world_.Run(op);
    --depth_;
    name_in_use_ = outer_name;
    absl::StrAppend(&log_, "  status ", static_cast<int>(outcome.status), ": ");
    for (Datum datum : outcome.results) log_ += Show(datum);
    log_ += "\n";
    ++tally_.statuses[static_cast<size_t>(outcome.status)];
    if (outcome.status == Status::kOk) ++tally_.successes[static_cast<size_t>(op.verb)];
    return outcome;
  }

  World& world_;
  Tally& tally_;
  std::mt19937 random_;
  const bool keeps_chains_clean_;
  const size_t rarity_;
  std::array<Datum, World::kPlaces> places_;
  std::set<size_t> arrays_;
  std::array<Operation, 12> recent_;
  std::string log_;
  Name name_in_use_ = 0;
  int depth_ = 0;
};

}  // namespace morphic::model

#endif  // MORPHIC_TESTS_OBJECTS_RANDOM_PROGRAM_H_
