// The three types of function, and what native code sees of a call.

#ifndef MORPHIC_JS_REALM_FUNCTION_H_
#define MORPHIC_JS_REALM_FUNCTION_H_

#include <cstddef>
#include <cstdint>

#include "morphic/js/bytecode/cell_types.h"
#include "morphic/js/realm/realm.h"
#include "morphic/objects/object.h"

namespace morphic::js {

class Code;

// A view of the stack: the callee, the receiver and the arguments, side by side and rooted.
class Arguments {
 public:
  Arguments(const Value* first, size_t count) : first_(first), count_(count) {}

  Object& callee() const { return *static_cast<Object*>(first_[-2].as_cell()); }
  Value receiver() const { return first_[-1]; }
  size_t size() const { return count_; }
  // Undefined past the end.
  Value operator[](size_t index) const { return index < count_ ? first_[index] : Value(); }
  Values From(size_t index) const {
    return index < count_ ? Values(first_ + index, count_ - index) : Values();
  }

 private:
  const Value* first_;
  size_t count_;
};

using Native = Result<Value> (*)(Realm& realm, Arguments arguments);
// `new_target` is null if it is called without `new`.
using NativeConstructor = Result<Value> (*)(Realm& realm, Arguments arguments, Object* new_target);
// What a built-in iterator's `next` does, without the result object: a value, or at the end the
// hole.
using NativeStep = Result<Value> (*)(Realm& realm, Value iterator);
// Appends all that is left of it to an array that no script has seen yet.
using NativeDrain = Error (*)(Realm& realm, Value iterator, Array& array);

// Every function's first two slots.
inline constexpr size_t kLengthSlot = 0;
inline constexpr size_t kNameSlot = 1;

struct NativeFunction : ObjectWithSlots<2> {
  static constexpr CellType kType = kNativeFunctionType;
  static constexpr const char* kName = "Function";

  NativeFunction(MapId map, Native native) : ObjectWithSlots(kType, map), call(native) {}

  Native call;
  NativeConstructor construct = nullptr;
  NativeStep step = nullptr;
  NativeDrain drain = nullptr;
};

struct BoundFunction : ObjectWithSlots<2> {
  static constexpr CellType kType = kBoundFunctionType;
  static constexpr const char* kName = "BoundFunction";

  BoundFunction(MapId map, Object* function, Value bound_receiver, Store* bound_arguments);

  void Trace(Tracer& tracer) const {
    tracer.Visit(target);
    tracer.Visit(receiver);
    tracer.Visit(arguments);
  }

  Object* target;
  Value receiver;
  Store* arguments;     // Full to its capacity.
  bool is_constructor;  // Kept here, or `new` would walk a chain of these at each of its links.
};

// A variable that closures share. It holds the hole until it is initialised.
class Box final : public Cell {
 public:
  static constexpr CellType kType = kBoxType;
  static constexpr const char* kName = "Box";

  explicit Box(Value value) : Cell(kType, MapId(), 1), value_(value) {}
  static Box& In(Value value) { return *static_cast<Box*>(value.as_cell()); }

  Value get() const { return value_; }
  MORPHIC_ALWAYS_INLINE void Set(Heap& heap, Value value) {
    value_ = value;
    heap.WriteBarrier(*this, value);
  }

 private:
  Value value_;  // Its inline slot.
};

// Learns how many slots the instances of one constructor need.
struct InstanceSite : Cell {
  static constexpr CellType kType = kInstanceSiteType;
  static constexpr const char* kName = "InstanceSite";

  explicit InstanceSite(Vm& vm) : Cell(kType), site(vm) {}

  ObjectSite site;
};

// A closure. What it has captured follows it: each a value, or a Box.
struct ScriptFunction : ObjectWithSlots<3> {
  static constexpr CellType kType = kScriptFunctionType;
  static constexpr const char* kName = "Function";
  static constexpr size_t kPrototypeSlot = 2;  // At first, in an ordinary function.

  ScriptFunction(MapId map, Code* own_code) : ObjectWithSlots(kType, map), code(own_code) {}

  Value* captures() { return reinterpret_cast<Value*>(this + 1); }
  const Value* captures() const { return reinterpret_cast<const Value*>(this + 1); }
  void Trace(Tracer& tracer) const;

  Code* code;
  InstanceSite* instances = nullptr;  // Made by the first `new`.
};

// Null unless the value is a function.
inline Object* AsFunction(Value value) {
  const bool is_function = value.is_cell() && value.as_cell()->type() >= kScriptFunctionType &&
                           value.as_cell()->type() <= kBoundFunctionType;
  return MORPHIC_LIKELY(is_function) ? static_cast<Object*>(value.as_cell()) : nullptr;
}
// Null unless `new` works on the value.
Object* AsConstructor(Value value);
Error ThrowNotAFunction(Realm& realm, Value value);
// Throws unless the value is a function.
inline Result<Object*> RequireFunction(Realm& realm, Value value) {
  if (Object* function = AsFunction(value)) return function;
  return ThrowNotAFunction(realm, value);
}

Result<NativeFunction*> NewNativeFunction(Realm& realm, Value name, int length, Native call);
// The name of a function that is stored under `key`: "x", "[description]", or with a prefix
// "get x".
Result<String*> FunctionNameFor(Realm& realm, PropertyKey key, const char* prefix = "");
// For Function.prototype.toString.
std::string_view SourceTextOf(const ScriptFunction& function);

}  // namespace morphic::js

#endif  // MORPHIC_JS_REALM_FUNCTION_H_
