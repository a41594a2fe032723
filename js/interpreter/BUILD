load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "interpreter",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = BARE,
    visibility = ["//js:engine"],
    deps = [
        "//elements",
        "//heap",
        "//js/bytecode",
        "//js/realm",
        "//objects",
        "//runtime",
        "@abseil-cpp//absl/strings",
    ],
)
