#include "morphic/objects/operators.h"

namespace morphic {

Result<bool> StringsEqual(Heap& heap, String& a, String& b) {
  if (&a == &b) return true;
  if (a.length() != b.length() || (a.is_interned() && b.is_interned())) return false;
  for (String* string : {&a, &b}) {
    if (const Error error = string->Flatten(heap); error != Error::kNone) return error;
  }
  return a.Equals(b);
}

Result<Value> AddNonNumbers(Heap& heap, Value a, Value b, OperandSite& site) {
  auto* left = As<String>(a);
  auto* right = As<String>(b);
  if (left == nullptr || right == nullptr) {
    site.Note(OperandType::kAny);
    return Value::Hole();
  }
  site.Note(OperandType::kString);
  const Result<String*> joined = String::Concat(heap, *left, *right);
  if (!joined.ok()) return joined.error();
  return Value(*joined);
}

}  // namespace morphic
