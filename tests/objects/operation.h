// The language in which the model test talks to a world: the library, or the naive model.

#ifndef MORPHIC_TESTS_OBJECTS_OPERATION_H_
#define MORPHIC_TESTS_OBJECTS_OPERATION_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"

namespace morphic::model {

// A value that means the same in both worlds.
struct Datum {
  enum Type : uint8_t { kUndefined, kNull, kBoolean, kNumber, kString, kObject, kHole };

  static Datum Number(double number) { return {kNumber, number}; }
  static Datum Boolean(bool truth) { return {kBoolean, truth ? 1.0 : 0.0}; }
  static Datum Object(size_t serial) { return {kObject, static_cast<double>(serial)}; }

  bool is_object() const { return type == kObject; }
  size_t whole() const { return static_cast<size_t>(number); }
  friend bool operator==(Datum, Datum) = default;

  Type type = kUndefined;
  double number = 0;  // A string is this many letters; an object is the one made in this turn.
};

inline std::string Show(Datum datum) {
  constexpr const char* kTypes[] = {"undefined", "null", "bool", "", "string", "object", "hole"};
  return absl::StrCat(kTypes[datum.type], datum.number, " ");
}

// An index, or one of the names from kLength on, of which the last two are symbols.
using Name = uint32_t;
inline constexpr Name kLength = 1'000'000;
inline constexpr Name kNameCount = 12;
inline constexpr Name kFirstSymbol = kLength + kNameCount - 2;

// A getter or a setter is a number, or undefined.
struct Descriptor {
  std::optional<Datum> value = {}, getter = {}, setter = {};
  std::optional<bool> writable = {}, enumerable = {}, configurable = {};
};

// clang-format off
enum class Verb : uint8_t {
  kGet, kGetFrom, kHas, kGetGlobal, kInheritsFrom, kListKeys, kHasIntegrity, kDump,
  kSet, kSetFrom, kCreate, kDefine, kDelete, kSetPrototype, kRestrict, kSetPrimitivePrototype,
  kForIn, kNewObject, kNewLiteral, kNewArray, kNewArrayOfLength, kGetPrototype,
  // The target of these is an array.
  kPush, kPop, kShift, kUnshift, kSplice, kSlice, kFill, kCopyWithin, kSetLength,
  kIndexOf, kLastIndexOf, kIncludes, kForEach,
};
// clang-format on
inline constexpr size_t kVerbCount = static_cast<size_t>(Verb::kForEach) + 1;

// How the library is asked. It must make no difference.
enum class Route : uint8_t { kUncached, kNamed, kKeyed, kMethod };

struct Operation {
  Verb verb = Verb::kGet;
  Route route = Route::kUncached;
  Datum target;
  Datum other;  // A receiver or a prototype.
  Datum value;
  Name name = 0;
  Descriptor descriptor;
  uint32_t first = 0, second = 0, third = 0;  // Of a range.
  uint32_t level = 0;                         // Of integrity.
  uint32_t place = 0;                         // Where a new object is kept alive.
  std::vector<Datum> values;                  // At most three.
};

enum class Status : uint8_t { kOk, kRefused, kInvalid, kThrown };

struct Outcome {
  Status status = Status::kOk;
  std::vector<Datum> results = {};
};

// Runs a getter, a setter or the body of a loop. None means that it threw.
using Callback = std::function<std::optional<Datum>(Datum function, Datum receiver, Datum value)>;

class World {
 public:
  static constexpr uint32_t kPlaces = 8;

  virtual ~World() = default;
  virtual Outcome Run(const Operation& operation) = 0;

  Callback callback;
};

}  // namespace morphic::model

#endif  // MORPHIC_TESTS_OBJECTS_OPERATION_H_
