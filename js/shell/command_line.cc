#include "morphic/js/shell/command_line.h"

#include <getopt.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "morphic/capi/version.h"
#include "morphic/js/shell/host.h"

namespace morphic::js {
namespace {

size_t ParseMebibytes(const char* text) {
  uint32_t count = 0;
  if (!absl::SimpleAtoi(text, &count) || count == 0) {
    Die(absl::StrCat("--max-heap needs a whole number of MiB above 0, not '", text, "'"));
  }
  return size_t{count} << 20;
}

[[noreturn]] void PrintHelp(const Command& command) {
  std::printf("%s\n", command.help_before_flags);
  for (const Flag& flag : command.flags) {
    std::string spelling = flag.letter != 0 ? std::string{'-', flag.letter, ','} : "   ";
    absl::StrAppend(&spelling, " --", flag.name);
    if (flag.value_name != nullptr) absl::StrAppend(&spelling, "=", flag.value_name);
    std::printf("  %-24s%s\n", spelling.c_str(), flag.help);
  }
  std::printf("\n%s", command.help_after_flags);
  std::exit(FlushOutput(kSucceeded));
}

[[noreturn]] void PrintVersion(const Command& command) {
  std::printf("%s %s\n", command.name, MORPHIC_VERSION);
  std::exit(FlushOutput(kSucceeded));
}

void AddCommonFlags(Command& command, VmOptions& vm) {
  const auto choose = [&vm](CacheMode mode) {
    return [&vm, mode](const char*) {
      if (vm.caches.mode != CacheMode::kOn && vm.caches.mode != mode) {
        Die("--no-ic and --verify-ic cannot be used together");
      }
      vm.caches.mode = mode;
    };
  };
  command.flags.insert(
      command.flags.end(),
      {{"no-ic", "Turn the inline caches off", choose(CacheMode::kOff)},
       {"verify-ic", "Fail if a cache's answer differs from a full lookup's",
        choose(CacheMode::kVerify)},
       {"gc-stress", "Collect garbage at every allocation",
        [&vm](const char*) { vm.heap.stress = true; }},
       {"gc-at-once", "Do each full collection in one pause, not in slices",
        [&vm](const char*) { vm.heap.incremental = false; }},
       {"max-heap", "Limit the heap; past it, allocation throws a RangeError",
        [&vm](const char* value) { vm.runtime.max_bytes = ParseMebibytes(value); }, "MiB"},
       {"help", "Show this text", [&command](const char*) { PrintHelp(command); }, nullptr, 'h'},
       {"version", "Show the version", [&command](const char*) { PrintVersion(command); }}});
}

}  // namespace

void ParseCommandLine(Command command, EngineOptions& options, int argc, char** argv) {
  AddCommonFlags(command, options.vm);
  // Messages start with these.
  argv[0] = program_invocation_short_name = const_cast<char*>(command.name);

  constexpr int kOperand = 1;  // What getopt gives for one, when the letters start with '-'.
  constexpr int kFirstCodeWithoutLetter = 256;
  std::string letters = "-";
  std::vector<option> table;
  for (const Flag& flag : command.flags) {
    const bool has_value = flag.value_name != nullptr;
    const int code = flag.letter != 0 ? flag.letter : kFirstCodeWithoutLetter + std::ssize(table);
    table.push_back({flag.name, has_value ? required_argument : no_argument, nullptr, code});
    if (flag.letter != 0) (letters += flag.letter) += has_value ? ":" : "";
  }
  table.push_back({});

  for (int code; (code = getopt_long(argc, argv, letters.c_str(), table.data(), nullptr)) != -1;) {
    if (code == kOperand) {
      command.on_operand(optarg);
    } else if (const auto found = std::ranges::find(table, code, &option::val);
               found != table.end()) {
      command.flags[found - table.begin()].apply(optarg);
    } else {
      Die("--help lists the flags");  // getopt has said what is wrong.
    }
  }
  std::for_each(argv + optind, argv + argc, command.on_operand);  // Those after "--".
}

}  // namespace morphic::js
