// Literals, closures, classes and `arguments`.

#ifndef MORPHIC_JS_INTERPRETER_HANDLERS_CREATION_H_
#define MORPHIC_JS_INTERPRETER_HANDLERS_CREATION_H_

#include "morphic/js/interpreter/handlers/definition.h"
#include "morphic/js/interpreter/handlers/keyed.h"

namespace morphic::js::op {

struct NewObject {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg first, ObjectLiteral* literal) {
    const Object* object = literal->site.TryNew(f.interpreter.intrinsics().object_prototype,
                                                {&f[first], literal->keys.size()});
    return MORPHIC_LIKELY(object != nullptr) ? f.Set(result, Value(object)) : Flow::kDecline;
  }
  static Error Slow(Interpreter& in, Reg result, Reg first, ObjectLiteral* literal);
};

struct CopyProperties {
  static Error Slow(Interpreter& in, Reg object, Reg source, Reg first_excluded, Count count);
};

struct SetLiteralPrototype {
  static Error Slow(Interpreter& in, Reg object, Reg prototype);
};

struct DefineMethod {
  static Error Slow(Interpreter& in, Reg object, Reg key, Reg function, MethodForm form);
};

struct NewArray {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg first, Count count, ArraySite* site) {
    const Array* array =
        site->TryNew(f.interpreter.intrinsics().array_prototype, {&f[first], count});
    return MORPHIC_LIKELY(array != nullptr) ? f.Set(result, Value(array)) : Flow::kDecline;
  }
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg first, Count count, ArraySite* site) {
    return Finish(in, result,
                  AsValue(site->New(in.intrinsics().array_prototype, {&in[first], count})));
  }
};

// `new Array()` or `new Array(length)`, through a site. Unless that is what it is, it falls through
// to an ordinary construction.
struct TryConstructArray {
  JS_QUICK Error Slow(Interpreter& in, Reg result, Reg constructor, Reg length, ArraySite* site,
                      Offset done) {
    if (in[constructor] != Value(in.intrinsics().array_constructor) || !IsSmiIndex(in[length])) {
      return Error::kNone;
    }
    Object* const prototype = in.intrinsics().array_prototype;
    const int32_t count = in[length].as_smi();
    in[result] =
        Value(JS_TRY(count == 0 ? site->New(prototype) : site->NewOfLength(prototype, count)));
    in.Jump(done);
    return Error::kNone;
  }
};

// These two are for a literal that no script has seen yet.
struct Append {
  static Error Slow(Interpreter& in, Reg array, Reg value);
};
struct AppendSpread {
  static Error Slow(Interpreter& in, Reg array, Reg iterable);
};

// The values of an iterable, as an array that is read at once. A plain array is its own list.
struct ListOf {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg iterable) {
    const auto* array = As<Array>(f[iterable]);
    const bool is_plain = array != nullptr && IsPacked(array->kind()) &&
                          array->elements().initialised_length() == array->length() &&
                          f.interpreter.SurelyIteratesPlainly(*array);
    return is_plain ? f.Set(result, f[iterable]) : Flow::kDecline;
  }
  static Error Slow(Interpreter& in, Reg result, Reg iterable);
};

struct NewClosure {
  static Error Slow(Interpreter& in, Reg result, Code* code);
};

struct NameFunction {
  static Error Slow(Interpreter& in, Reg function, Reg key);
};

// The parent is the hole if the class extends nothing.
struct MakeClass {
  static Error Slow(Interpreter& in, Reg prototype, Reg constructor, Reg parent);
};

// A register for `arguments` holds a Store of them, until something needs the object.

inline const Store* AsArgumentList(Value arguments) {
  const Cell* cell = arguments.as_cell();
  return cell->type() == CellType::kValueStore ? static_cast<const Store*>(cell) : nullptr;
}

struct CollectArguments {
  JS_QUICK Flow Quick(Frame& f, Reg result) {
    const size_t count = f.interpreter.argument_count();
    Store* list = f.heap().TryNewStore<Value>(count);
    if (MORPHIC_UNLIKELY(list == nullptr)) return Flow::kDecline;
    CopyFew({&f[Reg::kFirstArgument], count}, list->items());
    return f.Set(result, Value(list));
  }
  JS_QUICK Error Slow(Interpreter& in, Reg result) {
    return Finish(in, result, AsValue(Allocated(in.heap().NewStoreOf(in.TakeArguments()))));
  }
};

// The arguments are in the frame if the second operand is kReturnAddress.
struct NewRest {
  static Error Slow(Interpreter& in, Reg result, Reg arguments, Count skipped);
};

struct NewArguments {
  static Error Slow(Interpreter& in, Reg arguments);
};

struct PeekArgumentCount {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg arguments) {
    const Store* list = AsArgumentList(f[arguments]);
    return list != nullptr ? f.Set(result, Value::Integer(list->capacity())) : Flow::kDecline;
  }
  static Error Slow(Interpreter& in, Reg result, Reg arguments);
};

struct PeekArgument {
  JS_QUICK Flow Quick(Frame& f, Reg result, Reg arguments, Reg key) {
    const Store* list = AsArgumentList(f[arguments]);
    if (MORPHIC_UNLIKELY(list == nullptr || !IsSmiIndex(f[key]))) return Flow::kDecline;
    const auto index = static_cast<uint32_t>(f[key].as_smi());
    return index < list->capacity() ? f.Set(result, list->items()[index]) : Flow::kDecline;
  }
  static Error Slow(Interpreter& in, Reg result, Reg arguments, Reg key);
};

}  // namespace morphic::js::op

#endif  // MORPHIC_JS_INTERPRETER_HANDLERS_CREATION_H_
