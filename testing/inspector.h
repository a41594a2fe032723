#ifndef MORPHIC_TESTING_INSPECTOR_H_
#define MORPHIC_TESTING_INSPECTOR_H_

#include <functional>
#include <string>

#include "morphic/ic/caches.h"
#include "morphic/runtime/key.h"
#include "morphic/runtime/runtime.h"
#include "morphic/runtime/word.h"

namespace morphic::testing {

// Tells the matchers and printers which VM a test is about, so that a failure shows `{x, y}` and
// not only a map's id. Hold one in the fixture, after the VM:
//
//   class VmTest : public ::testing::Test {
//     Vm vm_;
//     Inspector inspector_{vm_.caches, [](Key key) { return key.AsPointer<String>()->text; }};
//   };
//
// The newest one on the thread is in force. Destroy it on that thread, and before the VM.
class Inspector {
 public:
  // It is asked about the keys of live maps, and any key that an assertion prints.
  using KeyNamer = std::function<std::string(Key)>;
  // Gives the text for the bits of a Value.
  using ValueNamer = std::function<std::string(Word)>;

  // Without a namer, keys are shown as numbers.
  explicit Inspector(const Caches& caches, KeyNamer namer = nullptr,
                     ValueNamer value_namer = nullptr);
  // For a test of maps alone.
  explicit Inspector(const Runtime& runtime, KeyNamer namer = nullptr);
  Inspector(const Inspector&) = delete;
  Inspector& operator=(const Inspector&) = delete;
  ~Inspector();

  // Null if there is none.
  static const Inspector* Current();
  // By the current inspector's namer, if there is one.
  static std::string NameOf(Key key);

  const Runtime& runtime() const { return runtime_; }
  // Null if it was given only a runtime.
  const Caches* caches() const { return caches_; }
  // Empty unless it was given one, as a VmInspector is.
  const ValueNamer& value_namer() const { return value_namer_; }

 private:
  const Runtime& runtime_;
  const Caches* caches_ = nullptr;
  KeyNamer namer_;
  ValueNamer value_namer_;
  Inspector* older_;
};

}  // namespace morphic::testing

#endif  // MORPHIC_TESTING_INSPECTOR_H_
