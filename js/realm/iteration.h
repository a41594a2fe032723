// The iterator protocol.

#ifndef MORPHIC_JS_REALM_ITERATION_H_
#define MORPHIC_JS_REALM_ITERATION_H_

#include <cstdint>

#include "absl/functional/function_ref.h"
#include "morphic/js/bytecode/cell_types.h"
#include "morphic/js/realm/function.h"
#include "morphic/js/realm/realm.h"

namespace morphic::js {

// An iteration in progress. An array whose iterator nobody has changed needs no iterator object:
// `object` is then the array, and `next` is the index, as an SMI.
struct Iteration {
  // `method` is the value's Symbol.iterator, if the caller has read it; otherwise the hole.
  static Result<Iteration> Begin(Realm& realm, Value iterable, Value method = Value::Hole());

  bool is_over_array() const { return next.is_smi(); }
  // Null unless `next` is a built-in's own.
  NativeStep native_step() const {
    const auto* native = As<NativeFunction>(next);
    return native != nullptr ? native->step : nullptr;
  }

  // The next value, or at the end the hole.
  MORPHIC_ALWAYS_INLINE Result<Value> Step(Realm& realm, bool reads_value = true) {
    const NativeStep step = native_step();
    return step != nullptr ? step(realm, object) : StepOther(realm, reads_value);
  }
  // Tells the iterator that it was left early.
  Error Close(Realm& realm) const;
  // The same, when an exception is on its way, which outranks any from here.
  void Abort(Realm& realm) const;
  // Of a call to `next` or `return`.
  static Error CheckResult(Realm& realm, Value result);

  Value object;
  Value next;

 private:
  Result<Value> StepOther(Realm& realm, bool reads_value);
};

// Visits each value, and closes the iterator if `visit` fails.
Error ForEachOf(Realm& realm, Value iterable, absl::FunctionRef<Error(Value)> visit,
                Value method = Value::Hole());

// For an array that no script has seen yet. The value may be the hole.
Error AppendTo(Heap& heap, Array& array, Value value);
Error AppendRest(Realm& realm, Array& array, Iteration iteration);

// The body of a NativeDrain, for an iterator that has at most `most` values left.
template <NativeStep kStep>
Error AppendSteps(Realm& realm, Value iterator, Array& array, uint32_t most) {
  Value value = JS_TRY(kStep(realm, iterator));
  if (const uint64_t room = uint64_t{array.length()} + most;
      !value.is_hole() && room <= Store::kMaxCapacity) {
    (void)array.elements().Reserve(realm.heap(), room, WidthFor(value));  // It only saves growth.
  }
  for (; !value.is_hole(); value = JS_TRY(kStep(realm, iterator))) {
    JS_TRY(array.Append(realm.heap(), value));
  }
  return Error::kNone;
}

enum class IterationKind : uint8_t { kKeys, kValues, kEntries };

struct ArrayIterator : Object {
  static constexpr CellType kType = kArrayIteratorType;
  static constexpr const char* kName = "ArrayIterator";

  ArrayIterator(MapId map, Object* iterated, IterationKind iteration_kind)
      : Object(kType, map), subject(iterated), kind(iteration_kind) {}

  static Result<ArrayIterator*> New(Realm& realm, Object& subject, IterationKind kind);
  // A NativeStep.
  static Result<Value> Step(Realm& realm, Value iterator);

  void Trace(Tracer& tracer) const { tracer.Visit(subject); }

  Object* subject;  // Null once it is done.
  int64_t index = 0;
  IterationKind kind;
};

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_ITERATION_H_
