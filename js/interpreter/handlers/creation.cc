#include "morphic/js/interpreter/handlers/creation.h"

#include <array>
#include <cstddef>

#include "morphic/js/interpreter/handlers/errors.h"
#include "morphic/js/realm/arguments_object.h"
#include "morphic/js/realm/iteration.h"
#include "morphic/js/realm/operations.h"
#include "morphic/objects/own_properties.h"
#include "morphic/objects/prototypes.h"

namespace morphic::js::op {
namespace {

using enum Attributes;

Error SetName(Realm& realm, Value function, PropertyKey key, const char* prefix) {
  const Value name(JS_TRY(FunctionNameFor(realm, key, prefix)));
  As<Object>(function)->SetSlot(realm.heap(), kNameSlot, name);
  return Error::kNone;
}

}  // namespace

Error NewObject::Slow(Interpreter& in, Reg result, Reg first, ObjectLiteral* literal) {
  return Finish(in, result,
                AsValue(literal->site.New(in.intrinsics().object_prototype, literal->keys,
                                          {&in[first], literal->keys.size()})));
}

Error CopyProperties::Slow(Interpreter& in, Reg object, Reg source, Reg first_excluded,
                           Count count) {
  const absl::Span<Value> excluded(&in[first_excluded], count);
  for (Value& key : excluded) key = JS_TRY(ToPropertyKey(in, key)).value();
  return CopyDataProperties(in, *As<Object>(in[object]), in[source], excluded);
}

Error SetLiteralPrototype::Slow(Interpreter& in, Reg object, Reg prototype) {
  auto* parent = As<Object>(in[prototype]);
  if (parent == nullptr && !in[prototype].is_null()) return Error::kNone;
  return SetPrototype(in.vm(), *As<Object>(in[object]), parent);
}

Error DefineMethod::Slow(Interpreter& in, Reg object, Reg key, Reg function, MethodForm form) {
  const PropertyKey property = JS_TRY(ToPropertyKey(in, in[key]));
  JS_TRY(SetName(in, in[function], property, std::array{"", "get ", "set "}[form.part]));
  PropertyDescriptor descriptor = {.enumerable = form.is_enumerable, .configurable = true};
  *std::array{&descriptor.value, &descriptor.getter, &descriptor.setter}[form.part] = in[function];
  if (form.part == MethodForm::kValue) descriptor.writable = true;
  return Explain(in, DefineOwn(in.vm(), *As<Object>(in[object]), property, descriptor), "define",
                 property);
}

Error Append::Slow(Interpreter& in, Reg array, Reg value) {
  return AppendTo(in.heap(), *As<Array>(in[array]), in[value]);
}

Error AppendSpread::Slow(Interpreter& in, Reg array, Reg iterable) {
  return AppendRest(in, *As<Array>(in[array]), JS_TRY(Iteration::Begin(in, in[iterable])));
}

Error ListOf::Slow(Interpreter& in, Reg result, Reg iterable) {
  Array* list = JS_TRY(in.NewArray());
  JS_TRY(AppendRest(in, *list, JS_TRY(Iteration::Begin(in, in[iterable]))));
  return Finish(in, result, Value(list));
}

Error NewClosure::Slow(Interpreter& in, Reg result, Code* code) {
  Heap& heap = in.heap();
  const InitialMaps& maps = in.initial_maps();
  const bool has_prototype = code->kind == CodeKind::kOrdinary;
  auto* function = JS_TRY(Allocated(
      heap.NewSized<ScriptFunction>(sizeof(ScriptFunction) + code->capture_count * sizeof(Value),
                                    has_prototype ? maps.function : maps.method, code)));
  function->inline_slots()[kLengthSlot] = Value::Smi(code->length);
  function->inline_slots()[kNameSlot] = code->name;
  Value* capture = function->captures();
  for (const CaptureSource source : code->details->captures) {
    *capture++ =
        (source.is_capture ? in.current().function().captures() : in.current().fp)[source.index];
  }
  if (has_prototype) {
    const Value constructor(function);
    const Value prototype(JS_TRY(Allocated(
        heap.NewSized<Object>(Object::BytesFor(1), maps.prototype, 1, Values(&constructor, 1)))));
    function->SetSlot(heap, ScriptFunction::kPrototypeSlot, prototype);
  }
  return Finish(in, result, Value(function));
}

Error NameFunction::Slow(Interpreter& in, Reg function, Reg key) {
  return SetName(in, in[function], JS_TRY(ToPropertyKey(in, in[key])), "");
}

Error MakeClass::Slow(Interpreter& in, Reg prototype, Reg constructor, Reg parent) {
  Object& function = *As<Object>(in[constructor]);
  Object* inherited = in[parent].is_null() ? nullptr : in.intrinsics().object_prototype;
  if (!in[parent].is_hole() && !in[parent].is_null()) {
    Object* base = AsConstructor(in[parent]);
    if (base == nullptr) {
      return in.ThrowTypeError("a class cannot extend ", Show(in, in[parent]),
                               ", which is not a constructor");
    }
    const Value base_prototype = JS_TRY(in.Get(Value(base), &Names::prototype));
    inherited = As<Object>(base_prototype);
    if (inherited == nullptr && !base_prototype.is_null()) {
      return in.ThrowTypeError("the parent class's prototype is ", Show(in, base_prototype));
    }
    JS_TRY(SetPrototype(in.vm(), function, base));
  }
  Object& made = *JS_TRY(morphic::NewObject(in.vm(), inherited));
  JS_TRY(DefineOwn(in.vm(), made, in.names().constructor,
                   PropertyDescriptor::Data(Value(&function), kHidden)));
  JS_TRY(DefineOwn(in.vm(), function, in.names().prototype, {.value = Value(&made)}));
  return Finish(in, prototype, Value(&made));
}

Error NewRest::Slow(Interpreter& in, Reg result, Reg arguments, Count skipped) {
  const Values all = arguments == Reg::kReturnAddress ? in.TakeArguments()
                                                      : AsArgumentList(in[arguments])->values();
  return Finish(in, result,
                AsValue(in.NewArray(all.subspan(std::min<size_t>(skipped, all.size())))));
}

Error NewArguments::Slow(Interpreter& in, Reg arguments) {
  const Store* list = AsArgumentList(in[arguments]);
  if (list == nullptr) return Error::kNone;
  const Code& code = in.code();
  const Values parameters(&in[Reg::kFirstArgument], code.maps_arguments ? code.parameter_count : 0);
  return Finish(
      in, arguments,
      AsValue(NewArgumentsObject(in, in.current().function(), list->values(), parameters)));
}

Error PeekArgumentCount::Slow(Interpreter& in, Reg result, Reg arguments) {
  return Finish(in, result, in.Get(in[arguments], in.names().length));
}

Error PeekArgument::Slow(Interpreter& in, Reg result, Reg arguments, Reg key) {
  const PropertyKey property = JS_TRY(ToPropertyKey(in, in[key]));
  // Optional arguments are often read past the end, and that needs no object.
  if (const Store* list = AsArgumentList(in[arguments]); list != nullptr && property.is_index()) {
    if (property.index() < list->capacity()) {
      return Finish(in, result, list->items()[property.index()]);
    }
    if (!JS_TRY(in.Has(*in.intrinsics().object_prototype, property))) {
      return Finish(in, result, Value());
    }
  }
  JS_TRY(NewArguments::Slow(in, arguments));
  return Finish(in, result, in.Get(in[arguments], property));
}

}  // namespace morphic::js::op
