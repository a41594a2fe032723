// morphic-js: runs files, a string, or lines from a prompt.

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "absl/flags/flag.h"
#include "absl/flags/parse.h"
#include "morphic/js/engine.h"

int main(int argc, char** argv) {
  using namespace morphic;
  js::EngineOptions options;
  std::vector<std::string> files;
  for (int i = 1; i < argc; ++i) {
    const std::string a = argv[i];
    if (a == "--no-ic") options.vm.caches.mode = CacheMode::kOff;
    else if (a == "--verify-ic") options.vm.caches.mode = CacheMode::kVerify;
    else if (a == "--gc-stress") options.vm.heap.stress = true;
    else if (a == "--print-bytecode") options.listing = stdout;
    else files.push_back(a);
  }
  auto engine = *js::Engine::Create(options);
  for (const std::string& file : files) {
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    const auto result = engine->Run(file, text.str());
    if (!result.ok()) {
      std::fflush(stdout);
      std::cerr << result.status().message() << "\n";
      return 1;
    }
  }
  return engine->vm().caches().stats().verify_failures != 0;
}
