load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "realm",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = BARE,
    visibility = ["//js:engine"],
    deps = [
        "//heap",
        "//js/bytecode",
        "//objects",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/types:span",
        "@double-conversion",
    ],
)
