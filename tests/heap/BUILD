load("//bazel:defs.bzl", "morphic_library", "morphic_test")

morphic_library(
    name = "heap_fixture",
    testonly = True,
    hdrs = [
        "collecting.h",
        "heap_fixture.h",
        "mortals.h",
    ],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//heap",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@googletest//:gtest",
    ],
)

morphic_test(
    name = "heap_test",
    size = "small",
    srcs = [
        "heap_test.cc",
        "idle_test.cc",
        "slices_test.cc",
    ],
    # Makes ASan move locals off the real stack, where the collector must still find them.
    env = {"ASAN_OPTIONS": "detect_stack_use_after_return=1"},
    deps = [
        ":heap_fixture",
        "//heap",
        "//runtime",
        "//testing",
    ],
)
