#ifndef MORPHIC_JS_RUNNER_RUN_TEST_H_
#define MORPHIC_JS_RUNNER_RUN_TEST_H_

#include <filesystem>
#include <vector>

#include "absl/status/status.h"
#include "morphic/js/engine.h"
#include "morphic/js/shell/host.h"

namespace morphic::js {

struct TestSetting {
  EngineOptions options;
  std::vector<NamedText> preludes;  // They run before each test.
};

// Runs one file as a test, in an engine of its own. Any thread with StackBytes() may call it.
absl::Status RunTest(const TestSetting& setting, const std::filesystem::path& path);

}  // namespace morphic::js

#endif  // MORPHIC_JS_RUNNER_RUN_TEST_H_
