// Every call that is not a quick one. The quick ones are in handlers/calls.h.

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "morphic/js/interpreter/interpreter.h"
#include "morphic/js/realm/conversions.h"
#include "morphic/js/realm/operations.h"

namespace morphic::js {
namespace {

constexpr size_t kCallee = IndexOf(Reg::kCallee);
constexpr size_t kThis = IndexOf(Reg::kThis);
constexpr size_t kFirstArgument = IndexOf(Reg::kFirstArgument);

// A callee may move its arguments to the heap, and reuse their registers. A long list is therefore
// passed through a link, which leaves a copy on the stack, so that runaway recursion overflows the
// stack before it has filled the heap.
bool NeedsLink(Activation caller, size_t count) {
  return count > ValueStack::kMargin && !caller.is_link();
}

// The name that a call instruction points at, or after `new`; empty if it points at none.
std::string_view NameAt(Activation activation) {
  if (activation.is_link()) return {};
  std::string_view text =
      activation.code().details->source->text().substr(activation.instruction().position);
  if (text.starts_with("new ")) text.remove_prefix(4);
  const auto end = std::ranges::find_if_not(text, [](unsigned char byte) {
    return absl::ascii_isalnum(byte) || byte == '_' || byte == '$' || byte == '.' || byte >= 0x80;
  });
  return end != text.end() && *end == '(' ? std::string_view(text.begin(), end) : "";
}

}  // namespace

Error Interpreter::ThrowNotCallable(Value callee, const char* wanted) {
  const std::string name(NameAt(current_));
  if (name.empty()) return ThrowTypeError(Show(*this, callee), " is not a ", wanted);
  return ThrowTypeError(name, " is not a ", wanted, ": it is ", Show(*this, callee));
}

Error Interpreter::Enter(Code& code, Value* frame, size_t count) {
  if (MORPHIC_UNLIKELY(!code.is_prepared)) {
    Prepare(code);
    stack_.NoteFrameSize(code.register_count);
  }
  // The margin is more than this call needs, so that the next few are quick.
  JS_TRY(ReserveStack(frame, code.register_count + ValueStack::kMargin));
  current_ = Begin(code, frame, count, current_);
  return Error::kNone;
}

Values Interpreter::TakeArguments() {
  Value* const first = &current_[Reg::kFirstArgument];
  top_ = std::max(top_, first + argument_count_);
  return {first, argument_count_};
}

Result<size_t> Interpreter::Spread(Value* frame, Value list) {
  const auto place = [&](size_t count, auto item_at) -> Result<size_t> {
    JS_TRY(ReserveFrame(frame, count));
    for (size_t i = 0; i < count; ++i) {
      const Value item = frame[kFirstArgument + i] = item_at(i);
      if (item.is_hole()) return Error::kNoSuchKey;
    }
    return count;
  };
  if (list.is_cell() && list.as_cell()->type() == CellType::kValueStore) {
    const Values items = static_cast<Store*>(list.as_cell())->values();
    return place(items.size(), [&](size_t i) { return items[i]; });
  }
  if (const auto* array = As<Array>(list); array != nullptr && array->length() <= kMaxArguments) {
    const Result<size_t> count =
        place(array->length(), [&](size_t i) { return Elements::TryGet(*array, i); });
    if (count.error() != Error::kNoSuchKey) return count;
  }
  RootedVector<> items(heap());
  JS_TRY(AppendArrayLike(*this, list, items));
  return place(items.size(), [&](size_t i) { return items[i]; });
}

Error Interpreter::InvokeSlowly(Value* frame, size_t count) {
  Value* const arguments = frame + kFirstArgument;
  // Only a cycle through `apply` could take this many steps.
  for (size_t step = 0; step < ValueStack::kCapacity; ++step) {
    const Value callee = frame[kCallee];
    if (const auto* function = As<ScriptFunction>(callee)) {
      Code& code = *function->code;
      if (code.is_class_constructor()) {
        return ThrowTypeError("class ", Show(*this, code.name), " cannot be called without 'new'");
      }
      if (!code.TryConvert(frame[kThis]))
        frame[kThis] = Value(JS_TRY(ToObject(*this, frame[kThis])));
      if (MORPHIC_UNLIKELY(NeedsLink(current_, count))) {
        return InvokeThroughLink(callee, frame[kThis], {arguments, count}, &current_.call_result());
      }
      return Enter(code, frame, count);
    }

    if (const auto* bound = As<BoundFunction>(callee)) {
      const Values first = bound->arguments->values();
      JS_TRY(ReserveFrame(frame, first.size() + count));
      std::copy_backward(arguments, arguments + count, arguments + first.size() + count);
      std::ranges::copy(first, arguments);
      count += first.size();
      frame[kCallee] = Value(bound->target);
      frame[kThis] = bound->receiver;
      continue;
    }

    const auto* native = As<NativeFunction>(callee);
    if (native == nullptr) return ThrowNotCallable(callee, "function");
    if (!Forwards(*native) || AsFunction(frame[kThis]) == nullptr) {
      return InvokeNative(*native, frame, count);
    }
    frame[kCallee] = frame[kThis];
    frame[kThis] = count > 0 ? arguments[0] : Value();
    if (native == intrinsics().function_apply) {
      count = count < 2 || arguments[1].is_nullish() ? 0 : JS_TRY(Spread(frame, arguments[1]));
    } else if (count > 0) {
      --count;
      for (size_t i = 0; i < count; ++i) {
        arguments[i] = arguments[i + 1];
        MORPHIC_FORGET_MEMORY();  // Too few to be worth a call to memmove.
      }
    }
  }
  return ThrowStackOverflow();
}

Result<Object*> Interpreter::NewInstance(Object& new_target, LoadSite* prototype_site) {
  const Key key = names().prototype;
  auto* prototype = As<Object>(JS_TRY(prototype_site != nullptr
                                          ? morphic::Get(vm(), new_target, key, *prototype_site)
                                          : Get(new_target, key)));
  if (prototype == nullptr) prototype = intrinsics().object_prototype;
  auto* function = As<ScriptFunction>(Value(&new_target));
  if (function == nullptr) return morphic::NewObject(vm(), prototype);
  if (function->instances == nullptr) {
    function->instances = JS_TRY(Allocated(heap().New<InstanceSite>(vm())));
    heap().WriteBarrier(*function, Value(function->instances));
  }
  return function->instances->site.New(prototype);
}

Error Interpreter::InvokeConstructor(Value* frame, size_t count, Value new_target,
                                     LoadSite* prototype_site) {
  const Value callee = frame[kCallee];
  if (AsConstructor(callee) == nullptr) return ThrowNotCallable(callee, "constructor");
  Object& target = *As<Object>(new_target);
  const auto* function = As<ScriptFunction>(callee);
  if (function != nullptr && MORPHIC_LIKELY(!NeedsLink(current_, count))) {
    frame[kThis] = function->code->kind == CodeKind::kDerivedConstructor
                       ? Value::Hole()
                       : Value(JS_TRY(NewInstance(target, prototype_site)));
    return Enter(*function->code, frame, count);
  }

  const Arguments arguments(frame + kFirstArgument, count);
  Value result;
  if (function != nullptr) {
    result = Value(JS_TRY(Construct(*As<Object>(callee), arguments.From(0), target)));
  } else if (const auto* native = As<NativeFunction>(callee)) {
    frame[kThis] = Value();
    result = JS_TRY(native->construct(*this, arguments, &target));
  } else {
    const BoundFunction& bound = *As<BoundFunction>(callee);
    RootedVector<> all(heap());
    for (const Values part : {bound.arguments->values(), arguments.From(0)}) {
      for (const Value argument : part) JS_TRY(all.Append(argument));
    }
    result = Value(
        JS_TRY(Construct(*bound.target, all.span(), &target == &bound ? *bound.target : target)));
  }
  current_.call_result() = result;
  return Error::kNone;
}

}  // namespace morphic::js
