// Runs a fuzz target without libFuzzer, on the same inputs each time.
//
//   replay COUNT [FILE...]
//
// With files, an input is one of their paragraphs with pieces of others spliced in. Without, it is
// random bytes.

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "tests/fuzz/target.h"

namespace morphic::fuzz {
namespace {

constexpr size_t kRandomBytes = 2000;
constexpr size_t kLongestSplice = 12;

void AddParagraphs(const char* path, std::vector<std::string>& paragraphs) {
  std::ifstream file(path);
  Require(file.is_open(), path);
  paragraphs.emplace_back();
  for (std::string line; std::getline(file, line);) {
    if (line.empty()) paragraphs.emplace_back();
    paragraphs.back() += line + '\n';
  }
}

std::vector<uint8_t> InputFor(int seed, const std::vector<std::string>& paragraphs) {
  std::mt19937 random(seed);
  if (paragraphs.empty()) {
    std::vector<uint8_t> bytes(kRandomBytes);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random());
    return bytes;
  }
  const auto below = [&](size_t limit) { return random() % limit; };
  std::string text = paragraphs[below(paragraphs.size())];
  for (size_t splices = below(3); splices != 0; --splices) {
    const std::string& other = paragraphs[below(paragraphs.size())];
    const size_t from = below(other.size() + 1);
    const size_t to = below(text.size() + 1);
    const size_t removed = below(kLongestSplice);
    text.replace(to, removed, other, from, below(kLongestSplice));
  }
  return {text.begin(), text.end()};
}

}  // namespace
}  // namespace morphic::fuzz

int main(int argc, char** argv) {
  const int count = argc > 1 ? std::atoi(argv[1]) : 0;
  morphic::fuzz::Require(count > 0, "usage: replay COUNT [FILE...]");
  std::vector<std::string> paragraphs;
  for (int i = 2; i < argc; ++i) morphic::fuzz::AddParagraphs(argv[i], paragraphs);
  for (int seed = 0; seed < count; ++seed) {
    const std::vector<uint8_t> input = morphic::fuzz::InputFor(seed, paragraphs);
    LLVMFuzzerTestOneInput(input.data(), input.size());
  }
  std::printf("%d inputs ran\n", count);
}
