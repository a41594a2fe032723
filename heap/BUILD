load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "heap",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = BARE,
    linkopts = ["-pthread"],
    visibility = ["//:users_of_heap"],
    deps = [
        "//runtime",
        "@abseil-cpp//absl/base:config",
        "@abseil-cpp//absl/base:core_headers",
        "@abseil-cpp//absl/container:btree",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/status",
        "@abseil-cpp//absl/strings:str_format",
        "@abseil-cpp//absl/types:span",
    ],
)
