load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "compiler",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    copts = BARE,
    visibility = ["//js:engine"],
    deps = [
        "//js/bytecode",
        "//js/realm",
        "//js/syntax",
        "//objects",
        "@abseil-cpp//absl/container:flat_hash_map",
        "@abseil-cpp//absl/container:inlined_vector",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/types:span",
    ],
)
