load("//bazel:defs.bzl", "morphic_library")

morphic_library(
    name = "testing",
    testonly = True,
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//visibility:public"],
    deps = [
        "//ic",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@googletest//:gtest",
    ],
)
