// The slow paths of arithmetic.h and jumps.h: operands that need converting.

#include <utility>

#include "morphic/js/interpreter/handlers/arithmetic.h"
#include "morphic/js/interpreter/handlers/jumps.h"

namespace morphic::js::op {

Result<Value> AddValues(Realm& realm, Value a, Value b) {
  if (As<Object>(a) != nullptr) a = JS_TRY(ToPrimitive(realm, a, Hint::kDefault));
  if (As<Object>(b) != nullptr) b = JS_TRY(ToPrimitive(realm, b, Hint::kDefault));
  auto* left = As<String>(a);
  auto* right = As<String>(b);
  if (left == nullptr && right == nullptr) return ApplyToNumbers(realm, morphic::Add, a, b);
  if (left == nullptr) left = JS_TRY(js::ToString(realm, a));
  if (right == nullptr) right = JS_TRY(js::ToString(realm, b));
  return AsValue(String::Concat(realm.heap(), *left, *right));
}

Result<Value> ApplyToNumbers(Realm& realm, Operation operation, Value a, Value b) {
  a = JS_TRY(ToNumberValue(realm, a));
  return operation(a, JS_TRY(ToNumberValue(realm, b)));
}

Result<std::pair<double, double>> OrderOf(Interpreter& in, Value a, Value b) {
  if (As<Object>(b) != nullptr && in.current().instruction().is_swapped) {
    b = JS_TRY(ToPrimitive(in, b, Hint::kNumber));
  }
  a = JS_TRY(ToPrimitive(in, a, Hint::kNumber));
  b = JS_TRY(ToPrimitive(in, b, Hint::kNumber));
  auto* left = As<String>(a);
  auto* right = As<String>(b);
  if (left != nullptr && right != nullptr) {
    JS_TRY(left->Flatten(in.heap()));
    JS_TRY(right->Flatten(in.heap()));
    return std::pair<double, double>(left->Compare(*right), 0);
  }
  const double first = JS_TRY(js::ToNumber(in, a));
  return std::pair(first, JS_TRY(js::ToNumber(in, b)));
}

Result<bool> IsInstance(Interpreter& in, Value value, Value constructor, Site* sites) {
  Object* function = AsFunction(constructor);
  if (function == nullptr || function->type() == kBoundFunctionType) {
    return InstanceOf(in, value, constructor);
  }
  const Value method =
      JS_TRY(Get(in.vm(), *function, in.symbols().has_instance, SiteAs<LoadSite>(sites)));
  if (!method.is_nullish() && method != Value(in.intrinsics().function_has_instance)) {
    return ToBoolean(JS_TRY(in.Call(method, constructor, {value})));
  }
  if (As<Object>(value) == nullptr) return false;
  const Value prototype =
      JS_TRY(Get(in.vm(), *function, in.names().prototype, SiteAs<LoadSite>(sites + 1)));
  return InheritsFrom(in.vm(), value, *JS_TRY(RequireInstancePrototype(in, prototype)),
                      SiteAs<InstanceOfSite>(sites + 2));
}

}  // namespace morphic::js::op
