// run-tests: runs folders of JavaScript tests in one process, on all cores.

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <iterator>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "morphic/js/runner/run_test.h"
#include "morphic/js/shell/command_line.h"
#include "morphic/js/shell/host.h"

namespace morphic::js {
namespace {

namespace fs = std::filesystem;

constexpr char kUsage[] = R"(Usage: run-tests [FLAG...] FOLDER_OR_FILE...

Runs each .js file as a test, in an engine of its own. A file with test262's
front matter is run by test262's rules. Any other passes if it throws nothing
and, where a .out file stands beside it, prints that.
)";

constexpr char kExitStatuses[] =
    "It exits with 0 if all passed, 1 if any failed, and 2 if it could not run them.\n";

// test262's fixtures are for its tests to import.
bool IsTest(const fs::path& path) {
  return path.extension() == ".js" && !path.stem().native().ends_with("_FIXTURE");
}

std::vector<fs::path> FindTests(const fs::path& path) {
  std::error_code error;
  if (fs::is_regular_file(path, error)) return {path};
  std::vector<fs::path> tests;
  for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename() == "harness") entry.disable_recursion_pending();
    if (IsTest(*entry)) tests.push_back(*entry);
  }
  if (error) Die("cannot read " + path.native() + ": " + error.message());
  if (tests.empty()) Die("there are no tests in " + path.native());
  std::ranges::sort(tests);
  return tests;
}

// std::thread has no say in its stack, so this sets the size for all.
void GiveThreadsTheMainStackSize() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, StackBytes());
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

// Prints each failure as it comes, and counts them.
size_t RunOnAllCores(const TestSetting& setting, const std::vector<fs::path>& tests) {
  std::atomic<size_t> next = 0;
  std::atomic<size_t> failures = 0;
  const auto work = [&] {
    for (size_t i; (i = next++) < tests.size();) {
      const absl::Status verdict = RunTest(setting, tests[i]);
      if (verdict.ok()) continue;
      ++failures;
      std::printf("FAILED %s\n%s\n\n", tests[i].c_str(), std::string(verdict.message()).c_str());
      std::fflush(stdout);
    }
  };
  GiveThreadsTheMainStackSize();
  std::vector<std::thread> threads(std::max(1U, std::thread::hardware_concurrency()));
  for (std::thread& thread : threads) thread = std::thread(work);
  for (std::thread& thread : threads) thread.join();
  return failures;
}

ExitStatus RunnerMain(int argc, char** argv) {
  EnterUsersFolder();
  TestSetting setting;
  std::vector<fs::path> tests;
  const auto add_prelude = [&](const char* path) {
    setting.preludes.push_back(ReadFileOrDie(path));
  };
  const auto add_tests = [&](const char* path) {
    std::ranges::move(FindTests(path), std::back_inserter(tests));
  };
  ParseCommandLine(
      {"run-tests",
       kUsage,
       kExitStatuses,
       {{"prelude", "Run FILE before each test; it is no test itself", add_prelude, "FILE"}},
       add_tests},
      setting.options, argc, argv);
  for (const NamedText& prelude : setting.preludes) {
    std::erase_if(tests, [&](const fs::path& test) {
      std::error_code ignored;  // Running the test will report it.
      return fs::equivalent(test, prelude.name, ignored);
    });
  }
  if (tests.empty()) Die("name a folder or a file of tests");

  const size_t failures = RunOnAllCores(setting, tests);
  std::printf("%zu passed, %zu failed\n", tests.size() - failures, failures);
  return FlushOutput(failures == 0 ? kSucceeded : kScriptFailed);
}

}  // namespace
}  // namespace morphic::js

int main(int argc, char** argv) { return morphic::js::RunnerMain(argc, argv); }
