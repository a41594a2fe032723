load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "bytecode",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = BARE,
    visibility = ["//js:engine"],
    deps = [
        "//heap",
        "//ic",
        "//js/syntax",
        "//objects",
        "//runtime",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/strings:str_format",
        "@abseil-cpp//absl/types:span",
    ],
)
