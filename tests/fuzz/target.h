// What the fuzz targets share. Each defines the one function that libFuzzer and replay.cc call.

#ifndef MORPHIC_TESTS_FUZZ_TARGET_H_
#define MORPHIC_TESTS_FUZZ_TARGET_H_

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iterator>
#include <source_location>
#include <span>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace morphic::fuzz {

// Unlike an assertion, it is in every build.
inline void Require(bool holds, const char* what,
                    std::source_location place = std::source_location::current()) {
  if (holds) return;
  std::fprintf(stderr, "%s:%u: %s\n", place.file_name(), place.line(), what);
  std::abort();
}

// Reads an input as a series of choices, a byte each. Past its end, each choice is the first.
class Choices {
 public:
  Choices(const uint8_t* data, size_t size) : rest_(data, size) {}

  bool empty() const { return rest_.empty(); }
  uint32_t Below(size_t limit) {
    if (empty()) return 0;
    const uint8_t byte = rest_.front();
    rest_ = rest_.subspan(1);
    return byte % limit;
  }
  bool Flip() { return Below(2) != 0; }
  template <typename T>
  T OneOf(std::initializer_list<T> list) {
    return list.begin()[Below(list.size())];
  }
  template <typename List>
  auto& Among(List& list) {
    return list[Below(std::size(list))];
  }

 private:
  std::span<const uint8_t> rest_;
};

}  // namespace morphic::fuzz

#endif  // MORPHIC_TESTS_FUZZ_TARGET_H_
