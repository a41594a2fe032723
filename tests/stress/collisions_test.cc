// Keys that are chosen to collide must cost a table no more than others. The adversary knows the
// program and Abseil's seed, but neither the secret nor where the table is.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "gtest/gtest.h"
#include "morphic/elements/internal/dictionary.h"
#include "morphic/ic/internal/stub_cache.h"
#include "morphic/js/builtins/ordered_table.h"
#include "morphic/js/engine.h"
#include "morphic/runtime/internal/ordered_keys.h"
#include "morphic/runtime/internal/transition_tree.h"

namespace morphic {

template <typename Table, typename Owner>
typename Table::hasher HashOfTable(WeakTable<Table> Owner::* member);

// Each function says how many places or keys are looked at in finding every key once.
class ProbeCounter {
 public:
  using Edge = internal::TransitionTree::Edge;
  using EdgeHash = decltype(HashOfTable(&internal::TransitionTree::edges_));
  using IndexHash = internal::OrderedKeys::Hash;
  using StringHash = StringTable::Hash;

  template <typename Hash, typename T>
  static size_t InAbseilTable(const std::vector<T>& keys) {
    size_t comparisons = 0;
    const auto equal = [&](const T& a, const T& b) { return ++comparisons, a == b; };
    const absl::flat_hash_set<T, Hash, decltype(equal)> table(keys.begin(), keys.end(), 0, Hash(),
                                                              equal);
    comparisons = 0;
    for (const T& key : keys) EXPECT_TRUE(table.contains(key));
    return comparisons;
  }

  static size_t In(const internal::OrderedKeys& keys) {
    size_t probes = 0;
    for (uint32_t place = 0; place < keys.index_.size(); ++place) {
      if (keys.index_[place] == keys.kFree) continue;
      const Key key(keys.entries_[(keys.index_[place] & keys.mask()) - keys.kFirstSlot].key);
      probes += 1 + ((place - IndexHash(keys.hasher_(key)).start) & keys.mask()) / keys.kGroup;
    }
    return probes;
  }

  static size_t In(const js::OrderedTable& table) {
    size_t probes = 0;
    for (uint32_t entry = 0; entry < table.size(); ++entry) {
      for (uint32_t at = entry; at != table.kNoEntry; at = table.links()[at].next) ++probes;
    }
    return probes;
  }
};

namespace {

constexpr size_t kKeyCount = 200;
// Keys that all collide take kKeyCount / 2 each.
constexpr size_t kFewProbes = 4 * kKeyCount;
constexpr size_t kManyProbes = 20 * kKeyCount;
// The bits by which Abseil tells keys apart in a group, and chooses among groups of this many keys.
constexpr size_t kAbseilBits = 0x787f;

template <typename IsWanted>
std::vector<uint32_t> NumbersWhere(IsWanted is_wanted) {
  std::vector<uint32_t> numbers;
  for (uint32_t number = 0; numbers.size() < kKeyCount; ++number) {
    if (is_wanted(number)) numbers.push_back(number);
  }
  return numbers;
}

class CollisionTest : public ::testing::Test {
 protected:
  std::vector<String*> StringsOf(const std::vector<std::string>& texts) {
    std::vector<String*> strings;
    for (const std::string& text : texts) {
      strings.push_back(String::FromLatin1(heap_, text).value());
      EXPECT_EQ(roots_.Append(Value(strings.back())), Error::kNone);
    }
    return strings;
  }

  // libstdc++'s hash, on which Abseil may fall back, is MurmurHash. Under any seed, each block of
  // eight bytes is scrambled and then added in, so flipping the top bit of two in a row cancels.
  std::vector<String*> StringsThatCancel() {
    constexpr uint64_t kInverseOfItsFactor = 0x5f7a0ea7e59b19bd;
    constexpr uint64_t kTopBit = uint64_t{1} << 63;
    constexpr uint64_t kScrambledToTopBit = (kTopBit | kTopBit >> 47) * kInverseOfItsFactor;
    std::vector<std::string> texts;
    for (size_t i = 0; i < kKeyCount; ++i) {
      std::array<uint64_t, 16> blocks = {};
      for (size_t j = 0; j < blocks.size(); ++j) blocks[j] = (i >> j / 2 & 1) * kScrambledToTopBit;
      // The last unit of a string is not hashed with the rest.
      texts.push_back(std::string(reinterpret_cast<char*>(blocks.data()), sizeof(blocks)) + '.');
    }
#ifdef __GLIBCXX__
    EXPECT_EQ(std::hash<std::string>()(texts.front()), std::hash<std::string>()(texts.back()));
#endif
    return StringsOf(texts);
  }

  template <typename T>
  size_t ProbesInSet(const std::vector<T>& keys, Value (*value_of)(T)) {
    auto& set = static_cast<js::OrderedTable&>(*As<Object>(*engine_->Run("", "new Set")));
    for (const T key : keys) {
      EXPECT_EQ(set.Put(heap_, *js::OrderedTable::Probe::For(heap_, value_of(key))), Error::kNone);
    }
    EXPECT_EQ(set.size(), kKeyCount);
    return ProbeCounter::In(set);
  }

  std::unique_ptr<js::Engine> engine_ = *js::Engine::Create();
  Heap& heap_ = engine_->vm().heap();
  RootedVector<Value> roots_{heap_};
};

TEST_F(CollisionTest, IndexOfAnOwnedMap) {
  internal::OrderedKeys keys(heap_.account());
  for (const uint32_t word : NumbersWhere([](uint64_t number) {
         return ProbeCounter::IndexHash(absl::HashOf(number)).start % 512 == 0;
       })) {
    ASSERT_TRUE(keys.Append(Key(word), Attributes::kNone));
  }

  EXPECT_LT(ProbeCounter::In(keys), kFewProbes);
}

TEST_F(CollisionTest, Transitions) {
  using Edge = ProbeCounter::Edge;
  const auto edge_for = [](uint32_t word) {
    return Edge(MapId(1), {.kind = internal::Edit::kAdd, .key = Key(word)});
  };
  std::vector<Edge> edges;
  for (const uint32_t word : NumbersWhere(
           [&](uint32_t number) { return (absl::HashOf(edge_for(number)) & kAbseilBits) == 0; })) {
    edges.push_back(edge_for(word));
  }
  ASSERT_GT(ProbeCounter::InAbseilTable<absl::Hash<Edge>>(edges), kManyProbes);

  EXPECT_LT(ProbeCounter::InAbseilTable<ProbeCounter::EdgeHash>(edges), kFewProbes);
}

TEST_F(CollisionTest, DictionaryOfElements) {
  const auto indices =
      NumbersWhere([](uint32_t index) { return (absl::HashOf(index) & kAbseilBits) == 0; });
  ASSERT_GT(ProbeCounter::InAbseilTable<absl::Hash<uint32_t>>(indices), kManyProbes);

  EXPECT_LT(ProbeCounter::InAbseilTable<internal::Dictionary::Table::hasher>(indices), kFewProbes);
}

TEST_F(CollisionTest, TableOfStrings) {
  EXPECT_LT(ProbeCounter::InAbseilTable<ProbeCounter::StringHash>(StringsThatCancel()), kFewProbes);
}

// Those that differ only in their last unit are kept together on purpose.
TEST_F(CollisionTest, StringsThatDifferInAnyOneUnit) {
  for (const size_t length : {1, 2, 4, 5, 8, 9, 16, 17, 18, 34}) {
    for (size_t at = 0; at < length; ++at) {
      std::vector<std::string> texts(kKeyCount, std::string(length, 'k'));
      for (size_t i = 0; i < kKeyCount; ++i) texts[i][at] = static_cast<char>(i);

      ASSERT_LT(ProbeCounter::InAbseilTable<ProbeCounter::StringHash>(StringsOf(texts)), kFewProbes)
          << "unit " << at << " of " << length;
    }
  }
}

TEST_F(CollisionTest, SetOfStrings) {
  EXPECT_LT(ProbesInSet<String*>(StringsThatCancel(), [](String* key) { return Value(key); }),
            kFewProbes);
}

TEST_F(CollisionTest, SetOfNumbers) {
  const auto value_of = [](uint32_t number) { return Value::Integer(number); };
  const auto numbers = NumbersWhere([&](uint32_t number) {
    const Word bits = value_of(number).bits();
    return (absl::HashOf(bits >> 8) + bits) % 256 == 0;
  });

  EXPECT_LT(ProbesInSet<uint32_t>(numbers, value_of), kFewProbes);
}

// An address may be unlucky, so the two tests of the stub cache take the middle one of several.
template <typename Count>
size_t MedianOfNine(Count count) {
  std::array<size_t, 9> counts;
  std::ranges::generate(counts, count);
  std::ranges::sort(counts);
  return counts[4];
}

class StubCollisionTest : public CollisionTest {
 protected:
  internal::StubCache& NewCache() {
    return caches_.emplace_back(heap_.runtime().core(), SIZE_MAX, /*probes_owned_maps=*/false);
  }

 private:
  std::deque<internal::StubCache> caches_;
};

TEST_F(StubCollisionTest, DirectoryOfKeys) {
  internal::StubCache& known = NewCache();
  const auto words =
      NumbersWhere([&](uint32_t word) { return morphic_stub_hash(&known, word) % 1024 == 0; });
  const auto probes_in = [&](internal::StubCache& cache) {
    for (const uint32_t word : words) cache.EnsureTable(Access::kLoad, Key(word));
    size_t probes = 0;
    for (const uint32_t word : words) {
      const size_t place = morphic_stub_table_place(&cache, 0, word);
      probes += 1 + ((place - morphic_stub_hash(&cache, word)) & cache.mask);
    }
    return probes;
  };
  ASSERT_GT(probes_in(known), kManyProbes);

  EXPECT_LT(MedianOfNine([&] { return probes_in(NewCache()); }), kFewProbes);
}

// Other maps are chosen to fill every place on one map's way.
TEST_F(StubCollisionTest, MapsOfOneKey) {
  constexpr uint32_t kPlaces = 4096;
  constexpr uint32_t kVictim = kPlaces + 1;
  internal::StubCache& known = NewCache();
  const auto step = static_cast<uint32_t>([&] {
    morphic_stub_table& table = known.EnsureTable(Access::kLoad, Key());
    const uint32_t mask = std::exchange(table.mask, kPlaces - 1);
    const uint32_t next = morphic_stub_next_index(&table, kVictim, 0);
    table.mask = mask;
    return next;
  }());
  const auto probes_in = [&](internal::StubCache& cache) {
    internal::StubTable& table = cache.EnsureTable(Access::kLoad, Key());
    // This many make the table that large, and each id then starts at its own number.
    for (uint32_t i = 0; i < kPlaces / 3; ++i) {
      const uint32_t place = (2 + i * step) % kPlaces;
      cache.Insert(table, MapId(place != 0 ? place : kPlaces * kPlaces), Handler(0));
    }
    cache.Insert(table, MapId(kVictim), Handler(0));
    size_t probes = 1;
    for (uint32_t at = morphic_stub_first_index(&table, kVictim); table.entries[at].map != kVictim;
         at = morphic_stub_next_index(&table, kVictim, at)) {
      ++probes;
    }
    return probes;
  };
  ASSERT_GT(probes_in(known), kPlaces / 4);

  EXPECT_LT(MedianOfNine([&] { return probes_in(NewCache()); }), 20U);
}

}  // namespace
}  // namespace morphic
