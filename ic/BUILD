load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "ic",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = BARE,
    visibility = ["//:users_of_ic"],
    deps = [
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/hash",
        "@abseil-cpp//absl/types:span",
    ],
)
