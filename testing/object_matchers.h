// Matchers and printers for the whole object model, on top of those in matchers.h. The target is
// //testing:objects.
//
//   VmInspector inspector(*vm);
//   EXPECT_THAT(array, HasElementsKind(ElementsKind::kPackedSmi));

#ifndef MORPHIC_TESTING_OBJECT_MATCHERS_H_
#define MORPHIC_TESTING_OBJECT_MATCHERS_H_

#include <concepts>
#include <ostream>

#include "morphic/elements/elements_kind.h"
#include "morphic/objects/object.h"
#include "morphic/objects/vm.h"
#include "morphic/runtime/value.h"
#include "morphic/testing/matchers.h"  // IWYU pragma: export

namespace morphic {

void PrintTo(ElementsKind kind, std::ostream* out);
// As DebugPrint does, if the current Inspector is a VmInspector.
void PrintTo(Value value, std::ostream* out);

// Templates, because GoogleTest's own would be a better match for a derived type.
template <std::derived_from<Object> T>
void PrintTo(const T& object, std::ostream* out) {
  PrintTo(Value(&object), out);
}
template <std::derived_from<Object> T>
void PrintTo(T* object, std::ostream* out) {
  PrintTo(object != nullptr ? Value(object) : Value::Null(), out);
}

namespace testing {

// An Inspector that knows how to show the keys and values of a Vm.
class VmInspector : public Inspector {
 public:
  explicit VmInspector(Vm& vm);
};

class ElementsKindMatcher {
 public:
  using is_gtest_matcher = void;

  explicit ElementsKindMatcher(ElementsKind kind) : kind_(kind) {}

  bool MatchAndExplain(const Object* object, std::ostream* out) const;
  bool MatchAndExplain(const Object& object, std::ostream* out) const {
    return MatchAndExplain(&object, out);
  }
  bool MatchAndExplain(Value value, std::ostream* out) const {
    return MatchAndExplain(As<Object>(value), out);
  }
  void DescribeTo(std::ostream* out) const;
  void DescribeNegationTo(std::ostream* out) const;

 private:
  ElementsKind kind_;
};

// For an object of any type, a pointer to one, or a Value. An object that is not an array has no
// kind until it gets an element.
inline ElementsKindMatcher HasElementsKind(ElementsKind kind) { return ElementsKindMatcher(kind); }

}  // namespace testing
}  // namespace morphic

#endif  // MORPHIC_TESTING_OBJECT_MATCHERS_H_
