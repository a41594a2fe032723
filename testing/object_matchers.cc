#include "morphic/testing/object_matchers.h"

#include <ostream>

#include "morphic/objects/array.h"
#include "morphic/objects/debug_print.h"

namespace morphic {

void PrintTo(ElementsKind kind, std::ostream* out) { *out << NameOf(kind); }

void PrintTo(Value value, std::ostream* out) {
  const testing::Inspector* inspector = testing::Inspector::Current();
  if (inspector != nullptr && inspector->value_namer()) {
    *out << inspector->value_namer()(value.bits());
  } else if (value.is_cell()) {
    *out << "cell at " << static_cast<const void*>(value.as_cell());
  } else {
    *out << DebugPrintImmediate(value);
  }
}

namespace testing {

VmInspector::VmInspector(Vm& vm)
    : Inspector(
          vm.caches(), [](Key key) { return morphic::NameOf(key); },
          [&vm](Word bits) { return DebugPrint(vm, Value::FromBits(bits)); }) {}

bool ElementsKindMatcher::MatchAndExplain(const Object* object, std::ostream* out) const {
  const Array* holder = object != nullptr ? object->element_holder() : nullptr;
  if (out != nullptr && holder != nullptr) *out << "whose elements are " << NameOf(holder->kind());
  if (out != nullptr && holder == nullptr) {
    *out << (object != nullptr ? "which has no elements" : "which is not an object");
  }
  return holder != nullptr && holder->kind() == kind_;
}

void ElementsKindMatcher::DescribeTo(std::ostream* out) const {
  *out << "has " << NameOf(kind_) << " elements";
}

void ElementsKindMatcher::DescribeNegationTo(std::ostream* out) const {
  *out << "does not have " << NameOf(kind_) << " elements";
}

}  // namespace testing
}  // namespace morphic
