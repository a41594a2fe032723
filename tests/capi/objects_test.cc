#include <morphic/objects.h>

#include <cstdint>
#include <numeric>
#include <string>
#include <string_view>
#include <vector>

#include "gtest/gtest.h"
#include "tests/capi/ok.h"

namespace {

// What a function gives through its last parameter.
template <typename T = morphic_value>
T Out(auto function, auto... arguments) {
  T result = {};
  Ok(function(arguments..., &result));
  return result;
}

// Every allocation collects. A getter is an SMI, which it gives doubled; any other throws.
class ObjectsTest : public testing::Test {
 protected:
  ObjectsTest() {
    morphic_vm_options options = {};
    options.stress = true;
    options.context = &roots_;
    options.call = [](morphic_vm*, morphic_value function, morphic_value, const morphic_value*,
                      size_t, morphic_value* result) {
      *result = morphic_smi(2 * morphic_as_smi(function));
      return morphic_is_smi(function) ? MORPHIC_OK : MORPHIC_ERROR_THROWN;
    };
    options.trace_roots = [](morphic_vm* vm, morphic_tracer* tracer) {
      const auto& roots = *static_cast<std::vector<morphic_value>*>(morphic_vm_context(vm));
      morphic_visit(tracer, roots.data(), roots.size());
    };
    Ok(morphic_new_vm(&options, &vm_));
    Ok(morphic_new_sites(morphic_vm_runtime(vm_), 3, &sites_));
    x_ = roots_.emplace_back(Name("x"));
  }
  ~ObjectsTest() override {
    char fault[200];
    EXPECT_EQ(morphic_validate_heap(vm_, fault, sizeof(fault)), 0U) << fault;
    morphic_free_sites(sites_);
    morphic_free_vm(vm_);
  }

  morphic_value Name(std::string_view text) {
    return Out(morphic_intern, vm_, text.data(), text.size());
  }
  morphic_value NewObject(morphic_value prototype = MORPHIC_NULL) {
    return Out(morphic_new_object, vm_, prototype, nullptr);
  }
  morphic_value GetX(morphic_value object) { return Out(morphic_get, vm_, object, x_, sites_); }
  static std::string Text(morphic_value string) {
    char buffer[100];
    return {buffer, Out<size_t>(morphic_to_utf8, string, &buffer[0], sizeof(buffer))};
  }

  std::vector<morphic_value> roots_;
  morphic_vm* vm_ = nullptr;
  morphic_site* sites_ = nullptr;
  morphic_value x_ = 0;
};

TEST_F(ObjectsTest, InlineNumbersAgreeWithTheLibrarys) {
  EXPECT_EQ(morphic_number(-3), morphic_smi(-3));
  EXPECT_EQ(morphic_number(0.5), morphic_double(0.5));
  EXPECT_EQ(morphic_number(-__builtin_nan("1")), morphic_double(__builtin_nan("2")));
  EXPECT_EQ(morphic_as_number(morphic_number(1e100)), 1e100);
}

TEST_F(ObjectsTest, WarmReadFollowsOverwritesShadowingAndDeletion) {
  const morphic_value parent = NewObject();
  const morphic_value child = NewObject(parent);
  for (const int32_t value : {1, 1, 2, 2}) {
    Ok(morphic_set(vm_, parent, x_, morphic_smi(value), &sites_[1]));
    for (int i = 0; i < 2; ++i) EXPECT_EQ(GetX(child), morphic_smi(value));
  }
  Ok(morphic_define(vm_, child, x_, MORPHIC_TRUE, &sites_[2]));
  for (int i = 0; i < 2; ++i) EXPECT_EQ(GetX(child), MORPHIC_TRUE);
  Ok(morphic_delete_own(vm_, child, x_));
  EXPECT_EQ(GetX(child), morphic_smi(2));
  Ok(morphic_set_prototype(vm_, child, MORPHIC_NULL));
  EXPECT_EQ(GetX(child), MORPHIC_UNDEFINED);
}

TEST_F(ObjectsTest, GetterRunsTheHostAndCanFail) {
  const morphic_value object = NewObject();
  morphic_descriptor getter = {MORPHIC_HOLE, morphic_smi(21), MORPHIC_HOLE, 0, MORPHIC_PERMANENT};
  Ok(morphic_define_own(vm_, object, x_, &getter));
  EXPECT_EQ(GetX(object), morphic_smi(42));
  EXPECT_EQ(Out<morphic_descriptor>(morphic_get_own, vm_, object, x_).attributes, MORPHIC_HIDDEN);
  getter.getter = MORPHIC_TRUE;
  Ok(morphic_define_own(vm_, object, x_, &getter));
  morphic_value value;
  EXPECT_EQ(morphic_get(vm_, object, x_, sites_, &value), MORPHIC_ERROR_THROWN);
}

TEST_F(ObjectsTest, ValuesOfTheWrongTypeAreErrors) {
  const morphic_value object = NewObject();
  const morphic_descriptor unset = {};
  morphic_value value;
  EXPECT_EQ(morphic_push(vm_, object, MORPHIC_NULL), MORPHIC_ERROR_NOT_AN_ARRAY);
  EXPECT_EQ(morphic_concat(vm_, x_, object, &value), MORPHIC_ERROR_NOT_A_STRING);
  EXPECT_EQ(morphic_get(vm_, MORPHIC_NULL, x_, sites_, &value), MORPHIC_ERROR_NOT_AN_OBJECT);
  EXPECT_EQ(morphic_get_keyed(vm_, object, object, nullptr, &value), MORPHIC_ERROR_NOT_A_KEY);
  EXPECT_EQ(morphic_get_global(vm_, object, x_, nullptr, &value), MORPHIC_ERROR_NO_SUCH_KEY);
  EXPECT_EQ(morphic_define_own(vm_, object, x_, &unset), MORPHIC_ERROR_UNSET_DESCRIPTOR);
  EXPECT_EQ(morphic_new_host_cell(vm_, 3, MORPHIC_NULL, 0, &value), MORPHIC_ERROR_NOT_A_HOST_TYPE);
  EXPECT_EQ(morphic_intern(vm_, "\xff", 1, &value), MORPHIC_ERROR_INVALID_UTF8);
}

TEST_F(ObjectsTest, EnumerationGivesIndicesThenNamesThenInheritedOnes) {
  const morphic_value parent = NewObject();
  const morphic_value child = NewObject(parent);
  const morphic_value y = Name("y");
  Ok(morphic_set(vm_, parent, y, MORPHIC_TRUE, nullptr));
  for (const morphic_value key : {x_, morphic_index_key(4)}) {
    Ok(morphic_set_keyed(vm_, child, key, MORPHIC_TRUE, &sites_[1]));
  }
  auto keys = Out<morphic_enumerator>(morphic_begin_enumeration, vm_, child, sites_);
  for (const morphic_value key : {morphic_index_key(4), x_, y, MORPHIC_HOLE}) {
    EXPECT_EQ(Out(morphic_next_key, vm_, &keys), key);
  }
}

TEST_F(ObjectsTest, ArrayWidensSplicesAndFreezes) {
  const morphic_value values[] = {morphic_smi(1), morphic_smi(2), morphic_smi(3)};
  auto* site = Out<morphic_allocation_site*>(morphic_new_allocation_site, vm_);
  const morphic_value array = Out(morphic_new_array, vm_, MORPHIC_NULL, &values[0], 3U, site);
  morphic_free_allocation_site(vm_, site);
  Ok(morphic_push(vm_, array, morphic_double(0.5)));
  const morphic_value removed = Out(morphic_splice, vm_, array, 1U, 1U, nullptr, 0U);
  EXPECT_EQ(morphic_as_number(Out(morphic_get_element, vm_, removed, 0U, sites_)), 2);
  EXPECT_EQ(Out<int64_t>(morphic_index_of, vm_, array, values[1], 0U, 3U), -1);
  const auto view = Out<morphic_array_view>(morphic_view_array, array);
  ASSERT_EQ(view.kind, MORPHIC_PACKED_DOUBLE);
  const auto* items = static_cast<const double*>(view.items);
  EXPECT_EQ(std::vector(items, items + view.count), (std::vector{1.0, 3.0, 0.5}));
  Ok(morphic_restrict_object(vm_, array, MORPHIC_FROZEN));
  EXPECT_EQ(morphic_set_element(vm_, array, 0, MORPHIC_NULL, nullptr), MORPHIC_ERROR_READ_ONLY);
}

TEST_F(ObjectsTest, StringsJoinCutAndCompare) {
  const morphic_value joined = Out(morphic_concat, vm_, Name("λ, and then some more "), x_);
  EXPECT_EQ(Text(joined), "λ, and then some more x");
  const morphic_value end = Out(morphic_substring, vm_, joined, 22U, 99U);
  EXPECT_TRUE(Out<bool>(morphic_strict_equals, vm_, end, x_));
  EXPECT_GT(Out<int>(morphic_compare_strings, vm_, joined, x_), 0);
  EXPECT_EQ(Out(morphic_string_to_key, vm_, Name("7")), morphic_index_key(7));
}

TEST_F(ObjectsTest, HostCellsAreTracedAndFinalised) {
  static int finalised = 0;
  morphic_type_traits traits = {};
  traits.trace = [](morphic_tracer* tracer, const void* payload) {
    morphic_visit(tracer, static_cast<const morphic_value*>(payload), 1);
  };
  traits.finalise = [](void*) { ++finalised; };
  const auto type = Out<morphic_type>(morphic_define_type, vm_, &traits);
  std::vector<morphic_handle*> handles;
  for (int i = 0; i < 100; ++i) {
    const morphic_value box = Out(morphic_new_host_cell, vm_, type, MORPHIC_NULL, 8U);
    const morphic_value name = Name(std::to_string(i));
    *static_cast<morphic_value*>(morphic_payload(box)) = name;
    morphic_write_barrier(vm_, box, name);
    handles.push_back(Out<morphic_handle*>(morphic_new_handle, vm_, box, /*is_weak=*/i >= 50));
  }
  morphic_collect(vm_, true);
  EXPECT_GT(finalised, 40);  // The stack may keep a few.
  EXPECT_LE(finalised, 50);
  EXPECT_EQ(Text(*static_cast<morphic_value*>(morphic_payload(morphic_handle_get(handles[7])))),
            "7");
  for (morphic_handle* handle : handles) morphic_free_handle(vm_, handle);
}

TEST_F(ObjectsTest, BarrierCoversAYoungValueInAnOldHostCell) {
  morphic_type_traits traits = {};
  traits.trace = [](morphic_tracer* tracer, auto* payload) {
    morphic_visit(tracer, static_cast<const morphic_value*>(payload), 1);
  };
  const auto type = Out<morphic_type>(morphic_define_type, vm_, &traits);
  const morphic_value box =
      roots_.emplace_back(Out(morphic_new_host_cell, vm_, type, MORPHIC_NULL, 8U));
  const morphic_value young = NewObject();

  *static_cast<morphic_value*>(morphic_payload(box)) = young;
  morphic_write_barrier(vm_, box, young);

  EXPECT_EQ(morphic_validate_heap(vm_, nullptr, 0), 0U);
}

TEST_F(ObjectsTest, HooksComputeIndicesAndLeaveNamesOrdinary) {
  morphic_type_traits traits = {};
  traits.is_object = true;
  traits.hooks.claims_indices = true;
  traits.hooks.get = [](morphic_vm*, morphic_value object, morphic_value key, morphic_value* value,
                        uint8_t*) {
    *value = morphic_smi(morphic_as_smi(key) + *static_cast<int*>(morphic_payload(object)));
    return MORPHIC_OK;
  };
  const auto type = Out<morphic_type>(morphic_define_type, vm_, &traits);
  const morphic_value range = Out(morphic_new_host_cell, vm_, type, MORPHIC_NULL, sizeof(int));
  *static_cast<int*>(morphic_payload(range)) = 100;
  Ok(morphic_set(vm_, range, x_, MORPHIC_TRUE, nullptr));
  EXPECT_TRUE(morphic_has_type(range, type));
  EXPECT_EQ(GetX(range), MORPHIC_TRUE);
  EXPECT_EQ(Out(morphic_get_element, vm_, range, 5U, nullptr), morphic_smi(105));
  EXPECT_EQ(morphic_set_element(vm_, range, 5, MORPHIC_NULL, nullptr), MORPHIC_ERROR_READ_ONLY);
}

TEST_F(ObjectsTest, IdleTimeEndsACollectionInSlicesAndThenReducesMemory) {
  const morphic_value object = NewObject();
  Ok(morphic_set(vm_, object, x_, morphic_smi(1), sites_ + 1));
  while (!morphic_collect_slice(vm_, 1000)) {
  }
  ASSERT_FALSE(morphic_collect_slice(vm_, 1));
  const morphic_heap_stats before = morphic_get_heap_stats(vm_);

  EXPECT_TRUE(morphic_vm_idle(vm_, 0));
  EXPECT_FALSE(morphic_vm_idle(vm_, 1e9));

  const morphic_heap_stats after = morphic_get_heap_stats(vm_);
  EXPECT_GT(after.full_collections, before.full_collections);
  EXPECT_EQ(after.reductions, 1U);
  EXPECT_GT(after.idle_full_nanoseconds, 0U);
  EXPECT_EQ(after.pause_nanoseconds, before.pause_nanoseconds);
  EXPECT_GT(std::accumulate(after.pauses, after.pauses + MORPHIC_PAUSE_BUCKETS, uint64_t{0}), 0U);
  EXPECT_EQ(GetX(object), morphic_smi(1));
}

TEST_F(ObjectsTest, ArrayOperationsGiveTheResultsOfECMAScripts) {
  const morphic_value array = Out(morphic_new_array_of_length, vm_, MORPHIC_NULL, 4, nullptr);
  const auto digits = [&](morphic_value of) {
    std::string text;
    const auto append = [](void* to, uint32_t, morphic_value item) {
      *static_cast<std::string*>(to) += std::to_string(morphic_as_smi(item));
      return MORPHIC_OK;
    };
    Ok(morphic_for_each_element(vm_, of, append, &text));
    return text;
  };
  const morphic_value front[] = {morphic_smi(1), morphic_smi(2)};

  Ok(morphic_fill(vm_, array, morphic_smi(7), 0, 4));
  Ok(morphic_unshift(vm_, array, front, 2));
  Ok(morphic_copy_within(vm_, array, 3, 0, 2));
  ASSERT_EQ(digits(array), "127127");
  EXPECT_EQ(digits(Out(morphic_slice, vm_, array, 1, 4)), "271");
  EXPECT_EQ(Out<int64_t>(morphic_last_index_of, vm_, array, front[1], 0, 6), 4);
  EXPECT_FALSE(Out<bool>(morphic_includes, vm_, array, front[0], 1, 3));
  EXPECT_EQ(Out(morphic_shift, vm_, array), front[0]);
  Ok(morphic_set_length(vm_, array, 4));
  EXPECT_EQ(Out(morphic_pop, vm_, array), front[1]);
  EXPECT_EQ(digits(array), "271");
}

TEST_F(ObjectsTest, PrototypesAndIntegrityCanBeAskedAbout) {
  const morphic_value prototype = NewObject();
  const morphic_value object = NewObject(prototype);
  Ok(morphic_set_from(vm_, prototype, x_, morphic_smi(1), object, nullptr));
  Ok(morphic_set_primitive_prototype(vm_, MORPHIC_TYPE_BOOLEAN, object));
  Ok(morphic_restrict_object(vm_, object, MORPHIC_SEALED));

  EXPECT_FALSE(Out<bool>(morphic_has, vm_, prototype, x_, nullptr));
  EXPECT_EQ(GetX(morphic_boolean(true)), morphic_smi(1));
  EXPECT_EQ(morphic_prototype_of(vm_, object), prototype);
  EXPECT_TRUE(morphic_inherits_from(vm_, object, prototype, sites_ + 1));
  EXPECT_FALSE(morphic_inherits_from(vm_, prototype, object, sites_ + 1));
  EXPECT_TRUE(Out<bool>(morphic_has_integrity, vm_, object, MORPHIC_SEALED));
  EXPECT_FALSE(Out<bool>(morphic_has_integrity, vm_, object, MORPHIC_FROZEN));
}

TEST_F(ObjectsTest, SymbolsAreListedAfterStrings) {
  const morphic_value text = Out(morphic_new_string, vm_, "\u20ac", 3);
  const morphic_value symbol = Out(morphic_new_symbol, vm_, text);
  const morphic_value object = NewObject();
  for (const morphic_value key : {symbol, x_}) Ok(morphic_define(vm_, object, key, text, nullptr));
  std::vector<morphic_value> keys;
  const auto append = [](void* list, morphic_value key) {
    static_cast<decltype(keys)*>(list)->push_back(key);
    return MORPHIC_OK;
  };

  Ok(morphic_for_each_own_key(vm_, object, append, &keys));

  EXPECT_EQ(keys, (std::vector{x_, symbol}));
  const auto view = Out<morphic_string_view>(morphic_view_string, vm_, text);
  EXPECT_TRUE(view.is_wide && view.length == 1);
}

TEST_F(ObjectsTest, OnlySameValueTellsTheZerosApart) {
  const morphic_value minus_zero = morphic_number(-0.0);
  EXPECT_TRUE(Out<bool>(morphic_same_value_zero, vm_, morphic_smi(0), minus_zero));
  EXPECT_FALSE(Out<bool>(morphic_same_value, vm_, morphic_smi(0), minus_zero));
}

TEST_F(ObjectsTest, CellsAreCountedByType) {
  for (int i = 0; i < 100; ++i) roots_.push_back(NewObject());
  morphic_cell_tally largest = {};

  EXPECT_GE(morphic_count_cells(vm_, &largest, 1), 2U);

  EXPECT_EQ(largest.type, MORPHIC_TYPE_OBJECT);
  EXPECT_STREQ(largest.name, "Object");
  EXPECT_EQ(largest.cells, 100U);
}

}  // namespace
