load("//bazel:defs.bzl", "BARE", "morphic_library")

morphic_library(
    name = "elements",
    srcs = glob(["**/*.cc"]),
    hdrs = glob(["**/*.h"]),
    # For the vectoriser, which g++ holds back at -O2.
    copts = BARE + ["-ftree-vectorize"],
    visibility = ["//:users_of_elements"],
    deps = [
        "//heap",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/types:span",
    ],
)
