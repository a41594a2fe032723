#include "morphic/js/runner/run_test.h"

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "morphic/js/runner/front_matter.h"

namespace morphic::js {
namespace {

namespace fs = std::filesystem;

struct Outcome {
  absl::Status broken;  // A prelude failed, or a cache was wrong: no test can ask for that.
  absl::Status result;
  std::string output;
};

Outcome RunAlone(const TestSetting& setting, const NamedText& test) {
  char* printed = nullptr;
  size_t printed_size = 0;
  EngineOptions options = setting.options;
  options.output = open_memstream(&printed, &printed_size);
  const std::unique_ptr<Engine> engine = NewEngine(options);

  Outcome outcome;
  for (const NamedText& prelude : setting.preludes) {
    outcome.broken.Update(engine->Run(prelude.name, prelude.text).status());
  }
  if (outcome.broken.ok()) outcome.result = engine->Run(test.name, test.text).status();
  outcome.broken.Update(CheckCaches(*engine));

  std::fclose(options.output);
  outcome.output.assign(printed, printed_size);
  std::free(printed);
  return outcome;
}

absl::Status CompareOutput(const std::string& output, const NamedText& expected) {
  using Lines = std::vector<std::string>;
  const Lines got = absl::StrSplit(output, '\n');
  const Lines wanted = absl::StrSplit(absl::StrReplaceAll(expected.text, {{"\r\n", "\n"}}), '\n');
  if (got == wanted) return absl::OkStatus();
  const size_t line = std::ranges::mismatch(got, wanted).in1 - got.begin();
  const auto quote = [line](const Lines& lines) {
    return line < lines.size() ? absl::StrCat("'", lines[line], "'") : "nothing";
  };
  return absl::UnknownError(absl::StrCat(expected.name, ":", line + 1, ": printed ", quote(got),
                                         ", expected ", quote(wanted)));
}

absl::Status RunScriptTest(const TestSetting& setting, const NamedText& test) {
  const Outcome outcome = RunAlone(setting, test);
  if (!outcome.broken.ok()) return outcome.broken;
  if (!outcome.result.ok()) {
    return absl::UnknownError(absl::StrCat(outcome.output, outcome.result.message()));
  }
  const fs::path expected_path = fs::path(test.name).replace_extension(".out");
  if (!fs::exists(expected_path)) return absl::OkStatus();
  const absl::StatusOr<NamedText> expected = ReadFile(expected_path);
  return expected.ok() ? CompareOutput(outcome.output, *expected) : expected.status();
}

absl::Status CheckExpectedError(const FrontMatter& front, const absl::Status& result) {
  const absl::string_view headline = result.message().substr(0, result.message().find('\n'));
  const bool has_type = absl::StrContains(headline, ": " + front.error_type) ||
                        absl::StrContains(headline, ": uncaught " + front.error_type);
  // A refusal may have the right type by chance.
  const bool is_refusal = absl::StrContains(headline, "not supported by morphic-js");
  if (has_type && !is_refusal && IsSyntaxError(result) == (front.error_phase == "parse")) {
    return absl::OkStatus();
  }
  return absl::UnknownError(absl::StrCat("expected a ", front.error_type, " in the ",
                                         front.error_phase, " phase, but got ",
                                         result.ok() ? "none" : result.message()));
}

absl::Status AddHarness(const fs::path& test, const FrontMatter& front, TestSetting& setting) {
  fs::path root = fs::absolute(test).parent_path();
  for (; !fs::exists(root / "harness/assert.js"); root = root.parent_path()) {
    if (!root.has_relative_path()) return absl::NotFoundError("no folder above it has a harness/");
  }
  std::vector<std::string> names = {"assert.js", "sta.js"};
  names.insert(names.end(), front.includes.begin(), front.includes.end());
  for (const std::string& name : names) {
    absl::StatusOr<NamedText> file = ReadFile(root / "harness" / name);
    if (!file.ok()) return file.status();
    setting.preludes.push_back(*std::move(file));
  }
  return absl::OkStatus();
}

absl::Status RunTest262(TestSetting setting, const NamedText& test, const FrontMatter& front) {
  if (front.HasFlag("module") || front.HasFlag("async")) {
    return absl::UnimplementedError("module and async tests cannot be run");
  }
  const bool is_raw = front.HasFlag("raw");
  if (!is_raw) {
    if (absl::Status added = AddHarness(test.name, front, setting); !added.ok()) return added;
  }
  for (const bool is_strict : {false, true}) {
    if (is_strict ? is_raw || front.HasFlag("noStrict") : front.HasFlag("onlyStrict")) continue;
    // On the first line, so that the others keep their numbers.
    const char* directive = is_strict ? "\"use strict\";" : "";
    const Outcome outcome = RunAlone(setting, {test.name, directive + test.text});
    absl::Status verdict = outcome.broken;
    verdict.Update(front.error_type.empty() ? outcome.result
                                            : CheckExpectedError(front, outcome.result));
    if (!verdict.ok()) {
      return absl::UnknownError(
          absl::StrCat(is_strict ? "in strict mode: " : "", verdict.message()));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status RunTest(const TestSetting& setting, const fs::path& path) {
  const absl::StatusOr<NamedText> test = ReadFile(path);
  if (!test.ok()) return test.status();
  const std::optional<FrontMatter> front = FrontMatter::Of(test->text);
  return front ? RunTest262(setting, *test, *front) : RunScriptTest(setting, *test);
}

}  // namespace morphic::js
