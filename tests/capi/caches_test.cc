#include <morphic/morphic.h>

#include <cstdint>
#include <cstdlib>
#include <vector>

#include "gtest/gtest.h"
#include "tests/capi/ok.h"

namespace {

constexpr morphic_key kX = 10, kY = 20, kZ = 30;

class CachesTest : public testing::Test {
 protected:
  CachesTest() { Start({}); }
  ~CachesTest() override { Stop(); }

  void Start(const morphic_options& options) {
    Stop();
    Ok(morphic_new_runtime(&options, &runtime_));
    Ok(morphic_new_sites(runtime_, 1, &site_));
  }
  void Stop() {
    morphic_free_sites(site_);
    morphic_free_runtime(runtime_);
    site_ = nullptr;
    runtime_ = nullptr;
  }

  morphic_map NewObject(const std::vector<morphic_key>& keys, morphic_word word = 0) {
    const morphic_root_traits traits = {word, 0, false};
    morphic_map map = 0;
    Ok(morphic_new_root(runtime_, &traits, &map));
    for (morphic_key key : keys) Ok(morphic_put(runtime_, &map, key, &change_));
    return map;
  }
  morphic_miss* Begin(morphic_map map) {
    morphic_begin_miss(runtime_, &miss_, site_, MORPHIC_LOAD, map, kX);
    return &miss_;
  }
  morphic_site_state State() const { return morphic_inspect_site(site_).state; }
  void Observe() {
    morphic_set_observer(
        runtime_,
        [](void* test, const morphic_event* event) {
          static_cast<CachesTest*>(test)->events_.push_back(*event);
        },
        this);
  }

  morphic_runtime* runtime_ = nullptr;
  morphic_site* site_ = nullptr;
  morphic_change change_ = {};
  morphic_miss miss_ = {};
  std::vector<morphic_event> events_;
};

TEST_F(CachesTest, LibraryHasTheVersionOfItsHeaders) {
  EXPECT_STREQ(morphic_version(), MORPHIC_VERSION);
}

TEST_F(CachesTest, BadOptionsAreNamed) {
  morphic_options options = {};
  morphic_runtime* runtime = nullptr;
  options.mode = 9;
  EXPECT_EQ(morphic_new_runtime(&options, &runtime), MORPHIC_ERROR_INVALID_MODE);
  options.mode = MORPHIC_CACHES_ON;
  options.allocator.free = [](void*, void*, size_t) {};
  EXPECT_STREQ(morphic_error_message(morphic_new_runtime(&options, &runtime)),
               "an allocator needs both of its functions, or neither");
}

TEST_F(CachesTest, NewRuntimeTakesUnder16KiBFromTheHostsAllocatorAndReturnsIt) {
  static size_t held = 0;
  morphic_options options = {};
  options.allocator.allocate = [](void*, size_t bytes, size_t) {
    held += bytes;
    return std::malloc(bytes);
  };
  options.allocator.free = [](void*, void* memory, size_t bytes) {
    held -= bytes;
    std::free(memory);
  };
  Start(options);
  NewObject({kX});
  EXPECT_GT(held, morphic_get_stats(runtime_).bytes_held);
  EXPECT_LT(held, 16U << 10);
  Stop();
  EXPECT_EQ(held, 0U);
}

TEST_F(CachesTest, RefusedChangeLeavesTheMap) {
  morphic_map map = NewObject({kX});
  const morphic_map before = map;
  morphic_set_max_bytes(runtime_, 1);
  EXPECT_EQ(morphic_make_owned(runtime_, &map), MORPHIC_ERROR_OUT_OF_MEMORY);
  EXPECT_EQ(morphic_add(runtime_, &map, kX, 0, &change_), MORPHIC_ERROR_KEY_EXISTS);
  EXPECT_EQ(morphic_restrict(runtime_, &map, 4), MORPHIC_ERROR_INVALID_INTEGRITY);
  EXPECT_EQ(map, before);
}

TEST_F(CachesTest, FrozenObjectRefusesStores) {
  morphic_map map = NewObject({kX});
  Ok(morphic_restrict(runtime_, &map, MORPHIC_FROZEN));
  morphic_property found;
  ASSERT_TRUE(morphic_find(runtime_, map, kX, &found));
  EXPECT_EQ(found.attributes, MORPHIC_READ_ONLY | MORPHIC_PERMANENT);
  EXPECT_TRUE(morphic_is_refusal(morphic_put(runtime_, &map, kX, &change_)));
}

TEST_F(CachesTest, ValuesFollowTheirKeysThroughDeletions) {
  for (const morphic_key count : {5, 600}) {
    std::vector<morphic_key> values;
    for (morphic_key key = 1; key <= count; ++key) values.push_back(key);
    morphic_map map = NewObject(values);
    const morphic_key empty = 0;
    for (morphic_key key = 1; key <= count; ++key) {
      if (key % 5 == 0) continue;
      Ok(morphic_delete(runtime_, &map, key, &change_));
      morphic_move_values(&change_, values.data(), sizeof(empty), &empty);
    }
    std::vector<morphic_key> expected(count);
    morphic_property property;
    for (uint32_t cursor = 0; morphic_next(runtime_, map, &cursor, &property);) {
      expected[property.slot] = property.key;
    }
    EXPECT_EQ(morphic_key_count(runtime_, map), count / 5);
    EXPECT_EQ(values, expected);
  }
}

TEST_F(CachesTest, SiteGoesMegamorphicAndRecovers) {
  std::vector<morphic_map> maps;
  for (uint32_t i = 0; i < 5; ++i) {
    EXPECT_EQ(morphic_inspect_site(site_).map_count, i);
    maps.push_back(NewObject({kX}));
    morphic_remember(Begin(maps[i]), maps[i], morphic_answer_field(i));
  }
  ASSERT_EQ(State(), MORPHIC_SITE_MEGAMORPHIC);
  EXPECT_EQ(morphic_handler_slot(morphic_site_find(site_, maps[3])), 3U);
  EXPECT_EQ(morphic_handler_slot(morphic_find_by_key(runtime_, MORPHIC_LOAD, maps[2], kX)), 2U);
  morphic_safe_point(runtime_);
  EXPECT_EQ(State(), MORPHIC_SITE_UNINITIALISED);
}

TEST_F(CachesTest, KeyedSiteOfDictionariesStillFindsSharedMaps) {
  const morphic_map shared = NewObject({kY, kX});
  morphic_map owned = NewObject({kY, kZ, kX});
  Ok(morphic_make_owned(runtime_, &owned));
  for (const morphic_map map : {shared, owned}) {
    morphic_begin_keyed_miss(runtime_, &miss_, site_, MORPHIC_LOAD, map, kX);
    morphic_remember(&miss_, map, morphic_answer_field(map == shared ? 1 : 2));
  }
  EXPECT_EQ(morphic_handler_slot(morphic_keyed_site_find(site_, MORPHIC_LOAD, shared, kX)), 1U);
  EXPECT_EQ(morphic_handler_slot(morphic_keyed_site_find(site_, MORPHIC_LOAD, owned, kX)), 2U);
  Ok(morphic_delete(runtime_, &owned, kX, &change_));
  EXPECT_FALSE(morphic_is_field(morphic_keyed_site_find(site_, MORPHIC_LOAD, owned, kX)));
}

TEST_F(CachesTest, CalleeSearchAgreesWithThePlainOneInEveryState) {
  const morphic_map stranger = NewObject({kX});
  std::vector<morphic_map> maps;
  for (uint32_t slot = 0; slot < 6; ++slot) {
    maps.push_back(NewObject({kX}));
    morphic_remember(Begin(maps.back()), maps.back(), morphic_answer_field(slot));
    EXPECT_EQ(morphic_site_holds_only(site_, maps.back()) != 0, slot == 0);
    EXPECT_EQ(morphic_site_find_callee(site_, maps.back()), morphic_field_handler(slot));
    for (const morphic_map map : maps) {
      EXPECT_EQ(morphic_site_find_callee(site_, map), morphic_site_find(site_, map));
    }
    EXPECT_FALSE(morphic_is_field(morphic_site_find_callee(site_, stranger)));
  }
}

class HintTest : public CachesTest {
 protected:
  HintTest() {
    Ok(morphic_make_owned(runtime_, &map_));
    morphic_begin_keyed_miss(runtime_, &miss_, site_, MORPHIC_STORE, map_, kX);
    EXPECT_TRUE(Hits(kX));
  }

  bool Hits(morphic_key key) {
    return morphic_is_field(morphic_hinted_site_find(site_, MORPHIC_STORE, map_, key, &hint_)) != 0;
  }

  morphic_map map_ = NewObject({kY, kX, kZ});
  uint32_t hint_ = 0;
};

TEST_F(HintTest, AnyHintLeadsToTheSlot) {
  for (const uint32_t hint : {0U, 1U, 2U, 3U, UINT32_MAX}) {
    hint_ = hint;
    EXPECT_TRUE(Hits(kX));
    EXPECT_EQ(hint_, 1U);
  }
}

TEST_F(HintTest, DeletedKeyMisses) {
  Ok(morphic_delete(runtime_, &map_, kX, &change_));
  EXPECT_TRUE(Hits(kZ));
  hint_ = 1;
  EXPECT_FALSE(Hits(kX));
}

TEST_F(HintTest, ClearedMapMisses) {
  Ok(morphic_clear(runtime_, &map_));
  EXPECT_FALSE(Hits(kX));
}

TEST_F(HintTest, MapThatTakesTheIdOfADeadOneMisses) {
  const morphic_map root = morphic_root_of(runtime_, map_);
  const morphic_map dead = map_;
  morphic_release_map(runtime_, map_);
  morphic_purge(runtime_);
  map_ = root;
  Ok(morphic_put(runtime_, &map_, kZ, &change_));
  ASSERT_EQ(map_, dead);
  EXPECT_FALSE(Hits(kX));
}

TEST_F(HintTest, ReadOnlyKeyMisses) {
  Ok(morphic_set_attributes(runtime_, &map_, kX, MORPHIC_READ_ONLY));
  EXPECT_TRUE(Hits(kZ));
  hint_ = 1;
  EXPECT_FALSE(Hits(kX));
}

TEST_F(HintTest, StoreToAWatchedValueMisses) {
  const morphic_map receiver = NewObject({});
  morphic_begin_keyed_miss(runtime_, &miss_, nullptr, MORPHIC_LOAD, receiver, kX);
  morphic_begin_keyed_miss(runtime_, &miss_, nullptr, MORPHIC_LOAD, receiver, kX);  // It recurs.
  morphic_depend_on_value(&miss_, &map_, kX);
  morphic_remember(&miss_, receiver, morphic_answer_constant(42));
  EXPECT_FALSE(Hits(kX));
}

TEST_F(CachesTest, HostGuardMakesAHostHandlerStale) {
  const morphic_map map = NewObject({});
  morphic_guard guard = 0;
  Ok(morphic_new_guard(runtime_, &guard));
  morphic_depend_on(Begin(map), guard);
  morphic_remember(&miss_, map, morphic_answer_of(MORPHIC_HOST_HANDLER(3), 0, 42));
  ASSERT_TRUE(morphic_is_kind(morphic_site_find(site_, map), MORPHIC_HOST_HANDLER(3)));
  morphic_release_guard(runtime_, &guard);
  EXPECT_TRUE(morphic_is_kind(morphic_site_find(site_, map), MORPHIC_HANDLER_MISS));
}

TEST_F(CachesTest, CallbacksWaitUntilTheChangeIsFinished) {
  const morphic_map map = NewObject({});
  morphic_map holder = NewObject({kX});
  morphic_remember(&miss_, map, morphic_answer_inherited(Begin(map), &holder, 1, 0, 42));
  int calls = 0;
  morphic_assumption* assumption = nullptr;
  Ok(morphic_new_assumption(
      runtime_, [](void* count) { ++*static_cast<int*>(count); }, &calls, &assumption));
  EXPECT_EQ(morphic_handler_word(morphic_assume(assumption, site_, map)), 42U);
  Observe();

  Ok(morphic_put(runtime_, &holder, kX, &change_));
  EXPECT_FALSE(morphic_is_constant(morphic_site_find(site_, map)));
  EXPECT_FALSE(morphic_assumption_holds(assumption));
  EXPECT_TRUE(calls == 0 && events_.empty());

  morphic_finish_change(runtime_);
  EXPECT_EQ(calls, 1);
  morphic_free_assumption(assumption);
  ASSERT_EQ(events_.size(), 1U);
  EXPECT_EQ(events_[0].as.guard_fired.scope, MORPHIC_SCOPE_VALUE);
}

TEST_F(CachesTest, VerifyModeReportsAForgottenGuard) {
  morphic_options options = {};
  options.mode = MORPHIC_CACHES_VERIFY;
  Start(options);
  const morphic_map map = NewObject({});
  morphic_remember(Begin(map), map, morphic_answer_constant(1));
  Observe();
  morphic_remember(Begin(map), map, morphic_answer_constant(2));
  EXPECT_EQ(morphic_get_stats(runtime_).verify_failures, 1U);
  ASSERT_EQ(events_.size(), 1U);
  EXPECT_EQ(events_[0].as.verify_failed.site, site_);
}

TEST_F(CachesTest, CollectionFreesUnmarkedMapsAndMovesWords) {
  const morphic_map live = NewObject({kX}, 100);
  const morphic_map dead = NewObject({kY});
  morphic_remember(Begin(live), live, morphic_answer_constant(200));
  std::vector<morphic_key> kept;
  const morphic_collector collector = {
      [](void* keys, morphic_key key) { static_cast<decltype(kept)*>(keys)->push_back(key); },
      nullptr, nullptr,
      [](void*, morphic_word* word, morphic_word_use, uint32_t) { return ++*word != 0; }, &kept};
  morphic_begin_collection(runtime_);
  morphic_mark(runtime_, live);
  while (morphic_trace(runtime_, &collector, 1)) continue;
  morphic_end_collection(runtime_, &collector);
  EXPECT_EQ(kept, std::vector{kX});
  EXPECT_FALSE(morphic_is_live(runtime_, dead));
  EXPECT_EQ(morphic_traits_of(runtime_, live).word, 101U);
  EXPECT_EQ(morphic_handler_word(morphic_site_find(site_, live)), 201U);
}

TEST_F(CachesTest, SweepInSlicesDropsADeadConstantBeforeMarkingEnds) {
  const morphic_map live = NewObject({kY});
  const morphic_map dead = NewObject({kY});
  morphic_remember(Begin(live), live, morphic_answer_constant(200));
  morphic_collector collector = {};
  collector.is_word_live = [](void*, morphic_word* word, morphic_word_use, uint32_t) {
    return *word != 200;
  };
  const morphic_collector lenient = {};
  morphic_begin_collection(runtime_);
  ASSERT_TRUE(morphic_prepare_sweep(runtime_, &lenient, SIZE_MAX));
  morphic_cancel_collection(runtime_);
  ASSERT_TRUE(morphic_is_live(runtime_, dead));
  morphic_begin_collection(runtime_);
  morphic_mark(runtime_, live);
  while (morphic_trace(runtime_, &collector, 1)) continue;

  while (!morphic_prepare_sweep(runtime_, &collector, 1)) continue;
  EXPECT_EQ(morphic_handler_kind(morphic_site_find(site_, live)), MORPHIC_HANDLER_MISS);
  morphic_purge(runtime_);  // Frees the record, which an answer too late for that step then takes.
  morphic_remember(Begin(live), live, morphic_answer_constant(200));
  morphic_begin_sweep(runtime_, &collector);
  EXPECT_EQ(morphic_handler_kind(morphic_site_find(site_, live)), MORPHIC_HANDLER_MISS);
  EXPECT_FALSE(morphic_is_live(runtime_, dead));
  EXPECT_FALSE(morphic_continue_sweep(runtime_, 1));
  while (!morphic_continue_sweep(runtime_, 1)) continue;

  morphic_trim(runtime_);
  EXPECT_EQ(morphic_get_stats(runtime_).maps, 2U);
}

TEST_F(CachesTest, MinorCollectionsSeeANewKeyOnce) {
  int seen = 0;
  const morphic_new_word_visitor visitor = {
      [](void* count, morphic_key) { return ++*static_cast<int*>(count) == 0; }, nullptr, &seen};
  EXPECT_EQ(morphic_visit_new_words(runtime_, &visitor), MORPHIC_ERROR_NOT_GENERATIONAL);
  morphic_options options = {};
  options.generational = true;
  Start(options);
  NewObject({kX});
  for (int i = 0; i < 2; ++i) Ok(morphic_visit_new_words(runtime_, &visitor));
  EXPECT_EQ(seen, 1);
}

// Each way to depend on something, with the change that must break it.
TEST_F(CachesTest, EachDependencyBreaksAnAnswerAndAnAssumptionAlike) {
  morphic_guard guard = 0;
  Ok(morphic_new_guard(runtime_, &guard));
  morphic_assumption* assumption = nullptr;
  Ok(morphic_new_assumption(runtime_, nullptr, nullptr, &assumption));
  const morphic_map receiver = NewObject({});
  morphic_map holder = NewObject({kX});
  const auto check = [&](auto depend, auto watch, auto change, auto... on) {
    morphic_reset_assumption(assumption);
    watch(assumption, on...);
    depend(Begin(receiver), on...);
    morphic_remember(&miss_, receiver, morphic_answer_absent());
    ASSERT_TRUE(morphic_is_absent(morphic_site_find(site_, receiver)));
    ASSERT_TRUE(morphic_assumption_holds(assumption));
    change();
    EXPECT_FALSE(morphic_is_absent(morphic_site_find(site_, receiver)));
    EXPECT_FALSE(morphic_assumption_holds(assumption));
  };

  check(morphic_depend_on, morphic_watch, [&] { morphic_fire_guard(runtime_, guard); }, guard);
  check(
      morphic_depend_on_indices, morphic_watch_indices,
      [&] { morphic_fire_indices(runtime_, holder); }, &holder);
  check(
      morphic_depend_on_parent, morphic_watch_parent,
      [&] { Ok(morphic_change_root(runtime_, &holder, receiver)); }, &holder);
  check(
      morphic_depend_on_key_set, morphic_watch_key_set,
      [&] { Ok(morphic_put(runtime_, &holder, kY, &change_)); }, &holder);
  const morphic_property x = {kX, 0, 0};
  check(
      morphic_depend_on_value, morphic_watch_value,
      [&] { morphic_overwrite(runtime_, holder, &x); }, &holder, kX);
  check(
      morphic_depend_on_key, morphic_watch_key, [&] { Ok(morphic_clear(runtime_, &holder)); },
      &holder, kX);

  EXPECT_TRUE(morphic_is_holder(runtime_, holder) && !morphic_is_volatile(runtime_, holder, kX));
  morphic_free_assumption(assumption);
}

TEST_F(CachesTest, MapsDescribeThemselves) {
  const morphic_map shared = NewObject({kX, kY});
  morphic_map owned = shared;
  Ok(morphic_make_owned(runtime_, &owned));
  Ok(morphic_delete(runtime_, &owned, kX, &change_));
  Ok(morphic_restrict(runtime_, &owned, MORPHIC_SEALED));
  morphic_map copy = 0;
  Ok(morphic_clone_map(runtime_, owned, &copy));
  morphic_release_map(runtime_, owned);

  EXPECT_FALSE(morphic_is_live(runtime_, owned));
  EXPECT_TRUE(morphic_is_owned(runtime_, copy) && !morphic_is_owned(runtime_, shared));
  EXPECT_EQ(morphic_slot_count(runtime_, copy), 2U);
  EXPECT_EQ(morphic_integrity_of(runtime_, copy), MORPHIC_SEALED);
  EXPECT_EQ(morphic_key_count(runtime_, morphic_parent_of(runtime_, shared)), 1U);
  EXPECT_EQ(morphic_slot_hint(runtime_, morphic_root_of(runtime_, shared)), 2U);
}

TEST_F(CachesTest, CallSiteIsListedAndReset) {
  for (int i = 0; i < 5; ++i) morphic_note_call(runtime_, site_, NewObject({}));
  morphic_set_recovery(runtime_, false);
  morphic_safe_point(runtime_);
  ASSERT_EQ(State(), MORPHIC_SITE_MEGAMORPHIC);

  const auto reset = [](void* runtime, morphic_site* site) {
    morphic_reset_site(static_cast<morphic_runtime*>(runtime), site);
  };
  morphic_for_each_site(runtime_, reset, runtime_);

  EXPECT_EQ(State(), MORPHIC_SITE_UNINITIALISED);
}

TEST_F(CachesTest, ReleasedRootLeavesItsSites) {
  const morphic_map map = NewObject({kX});
  morphic_remember(Begin(map), map, morphic_answer_field(0));
  ASSERT_EQ(State(), MORPHIC_SITE_MONOMORPHIC);
  morphic_release_root(runtime_, morphic_root_of(runtime_, map));
  morphic_purge(runtime_);
  EXPECT_EQ(State(), MORPHIC_SITE_UNINITIALISED);
  EXPECT_EQ(morphic_get_stats(runtime_).maps, 0U);
}

}  // namespace
