// The language that the model and the host both implement. It has a little of everything:
//
// - An object has a class, which never changes its parents. A key that the object lacks is sought
//   in each parent, depth first (multiple inheritance).
// - After those, it is sought in the object that the class's metatable has under kFallbackName,
//   which may be reassigned at any time (Lua's __index).
// - Method calls also see the class's natives, a table that is not an object.
// - A load that finds nothing gives a built-in, if the name has one. No guard covers that, so only
//   the death of the key ends the answer.
// - An inherited accessor or read-only key intercepts a store.

#ifndef MORPHIC_TESTS_MODEL_LANGUAGE_H_
#define MORPHIC_TESTS_MODEL_LANGUAGE_H_

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

#include "gtest/gtest.h"
#include "morphic/ic/access.h"

namespace morphic::model_test {

// Unlike the addresses and key words that the library sees, these are never used again. 0 is none.
using Id = uint32_t;  // Of an object or a class.
using Name = uint32_t;

inline constexpr Name kFallbackName = 1;
// How many links a search follows, which also ends cycles.
inline constexpr int kSearchDepth = 3;
// Counts the visible keys and the elements of the receiver's parents, unless they are private.
inline constexpr Access kCensus = kHostLoad<0>;

constexpr bool HasBuiltIn(Name name) { return name % 2 == 0; }

struct Value {
  static Value Number(uint64_t number) { return {number, 0, ~number}; }
  static Value Object(Id id) { return {0, id, ~uint64_t{id}}; }
  friend bool operator==(const Value&, const Value&) = default;

  uint64_t number = 0;
  alignas(8) Id object = 0;
  uint64_t check = 0;  // Shows a value that was copied only in part.
};
static_assert(sizeof(Value) == 24);

struct Class {
  std::vector<Id> parents = {};
  Id metatable = 0;
  std::map<Name, uint32_t> natives = {};
  bool natives_first = false;  // They hide own keys.
  bool is_private = false;     // Nothing inherits the keys of its objects.
};

// The result of a load, a method lookup, a `has` or a census.
struct Reading {
  enum Kind : uint8_t { kAbsent, kPresent, kValue, kGetter };
  friend bool operator==(const Reading&, const Reading&) = default;

  Kind kind = kAbsent;
  Value value = {};
};

// Ends the process, because a host cannot go on with a dangling word or a wrong slot. The failure
// is printed first, with the seed.
inline void Require(bool holds, const char* rule) {
  if (holds) return;
  ADD_FAILURE() << "Broken: " << rule;
  std::fflush(stdout);
  std::abort();
}

}  // namespace morphic::model_test

#endif  // MORPHIC_TESTS_MODEL_LANGUAGE_H_
