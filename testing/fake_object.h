#ifndef MORPHIC_TESTING_FAKE_OBJECT_H_
#define MORPHIC_TESTING_FAKE_OBJECT_H_

#include <ostream>
#include <vector>

#include "morphic/runtime/map_id.h"
#include "morphic/runtime/root.h"
#include "morphic/runtime/word.h"
#include "morphic/testing/printers.h"

namespace morphic::testing {

// An object of a FakeHost. Its values are plain numbers, and its prototype is its root's word.
class FakeObject {
 public:
  FakeObject() = default;
  FakeObject(const FakeObject&) = delete;
  FakeObject& operator=(const FakeObject&) = delete;

  friend void PrintTo(const FakeObject& object, std::ostream* out) {
    *out << "object with ";
    PrintTo(object.map, out);
  }

  MapId map;
  std::vector<Word> values;  // By slot.

 private:
  friend class FakeHost;

  Root heirs_;  // Of the objects that have this one as their prototype.
  bool is_dropped_ = false;
  bool is_marked_ = false;
};

}  // namespace morphic::testing

#endif  // MORPHIC_TESTING_FAKE_OBJECT_H_
