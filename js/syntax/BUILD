load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "syntax",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = BARE,
    visibility = [
        "//js:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/container:flat_hash_set",
        "@abseil-cpp//absl/container:node_hash_set",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/strings:str_format",
        "@double-conversion",
        "@icu//icu4c/source/common",
    ],
)
