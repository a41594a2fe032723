#include "morphic/testing/inspector.h"

#include <sstream>
#include <string>
#include <utility>

namespace morphic::testing {
namespace {

// The only thread-local state in Morphic, and it is linked only into tests. GoogleTest hands a
// printer the value and nothing else, and neither a MapId nor a Site knows its VM.
thread_local Inspector* newest = nullptr;

}  // namespace

Inspector::Inspector(const Caches& caches, KeyNamer namer, ValueNamer value_namer)
    : Inspector(caches.runtime(), std::move(namer)) {
  caches_ = &caches;
  value_namer_ = std::move(value_namer);
}

Inspector::Inspector(const Runtime& runtime, KeyNamer namer)
    : runtime_(runtime), namer_(std::move(namer)), older_(std::exchange(newest, this)) {}

Inspector::~Inspector() {
  Inspector** link = &newest;
  while (*link != this) {
    MORPHIC_ASSERT(*link != nullptr, "an Inspector is destroyed on another thread");
    link = &(*link)->older_;
  }
  *link = older_;
}

const Inspector* Inspector::Current() { return newest; }

std::string Inspector::NameOf(Key key) {
  if (newest != nullptr && newest->namer_) return newest->namer_(key);
  std::ostringstream name;
  name << "0x" << std::hex << key.word();
  return name.str();
}

}  // namespace morphic::testing
