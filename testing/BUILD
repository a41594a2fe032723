load("//bazel:defs.bzl", "morphic_library")

morphic_library(
    name = "testing",
    testonly = True,
    srcs = glob(
        ["*.cc"],
        exclude = ["object_matchers.cc"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = ["object_matchers.h"],
    ),
    visibility = ["//visibility:public"],
    deps = [
        "//ic",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@googletest//:gtest",
    ],
)

# Apart, so that a host that uses only the caches does not link the heap.
morphic_library(
    name = "objects",
    testonly = True,
    srcs = ["object_matchers.cc"],
    hdrs = ["object_matchers.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":testing",
        "//elements",
        "//objects",
        "//runtime",
        "@googletest//:gtest",
    ],
)
