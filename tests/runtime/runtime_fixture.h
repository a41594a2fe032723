#ifndef MORPHIC_TESTS_RUNTIME_RUNTIME_FIXTURE_H_
#define MORPHIC_TESTS_RUNTIME_RUNTIME_FIXTURE_H_

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "gtest/gtest.h"
#include "morphic/runtime/runtime.h"
#include "morphic/testing/matchers.h"

namespace morphic::testing {

// A key is a letter, or a number beyond the letters.
inline constexpr uintptr_t kFirstNumberedKey = 1000;
constexpr Key K(char letter) { return Key(static_cast<uintptr_t>(letter)); }
constexpr Key Numbered(uintptr_t number) { return Key(kFirstNumberedKey + number); }

// Notes what it is told to keep. Every word lives, and moves by `distance`.
struct NotingCollector : Collector {
  void KeepKey(Key key) override { keys.insert(key.word()); }
  void KeepRootWord(Word word, uint32_t /*type*/) override { root_words.insert(word); }
  bool IsKeyLive(Key /*key*/) override { return true; }
  bool IsWordLive(Word& word, WordUse /*use*/) override {
    word += distance;
    return true;
  }

  std::multiset<uintptr_t> keys;
  std::multiset<Word> root_words;
  Word distance = 0;
};

// A runtime with one root and no caches. An "object" is only its MapId.
class RuntimeFixture : public ::testing::Test {
 protected:
  RuntimeFixture() { Restart({}); }

  void Restart(const RuntimeOptions& options) {
    inspector_.reset();
    inspector_.emplace(runtime_.emplace(options), [](Key key) {
      return key.word() < kFirstNumberedKey ? std::string(1, static_cast<char>(key.word()))
                                            : std::to_string(key.word() - kFirstNumberedKey);
    });
    root_ = NewRoot();
  }

  Runtime& runtime() { return *runtime_; }
  Maps& maps() { return runtime_->maps(); }
  Guards& guards() { return runtime_->guards(); }
  Lifetime& lifetime() { return runtime_->lifetime(); }
  Root root() const { return root_; }

  Root NewRoot(const RootTraits& traits = {}) { return maps().NewRoot(traits).value(); }

  static void Do(const Change& change) { EXPECT_EQ(change.error(), Error::kNone); }

  // One key for each letter.
  MapId Shared(std::string_view letters) { return Shared(letters, root_); }
  MapId Shared(std::string_view letters, Root under) {
    MapId map = under.map();
    for (const char letter : letters) Do(maps().Add(map, K(letter)));
    return map;
  }
  MapId Owned(std::string_view letters) {
    MapId map = Shared(letters);
    Do(maps().MakeOwned(map));
    return map;
  }
  MapId WithNumberedKeys(uint32_t count) {
    MapId map = root_.map();
    for (uint32_t i = 0; i < count; ++i) Do(maps().Add(map, Numbered(i)));
    return map;
  }

  Attributes AttributesOf(MapId map, char letter) {
    return maps().Find(map, K(letter)).value().attributes;
  }

  // A full collection in which only these maps and root() are marked.
  NotingCollector Collect(std::initializer_list<MapId> live, NotingCollector collector = {}) {
    lifetime().BeginCollection();
    for (const MapId map : live) lifetime().Mark(map);
    FinishCollection(collector);
    return collector;
  }
  void FinishCollection(Collector& collector) {
    lifetime().Mark(root_.map());
    while (lifetime().Trace(collector)) {
    }
    lifetime().EndCollection(collector);
  }

 private:
  std::optional<Runtime> runtime_;
  std::optional<Inspector> inspector_;
  Root root_;
};

}  // namespace morphic::testing

#endif  // MORPHIC_TESTS_RUNTIME_RUNTIME_FIXTURE_H_
