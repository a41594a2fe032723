load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "objects",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    copts = BARE,
    visibility = ["//:users_of_objects"],
    deps = [
        "//elements",
        "//heap",
        "//ic",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/hash",
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/types:span",
    ],
)
