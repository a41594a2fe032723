load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "elements",
    # For the vectoriser, which g++ holds back at -O2.
    copts = ["-ftree-vectorize"],
    deps = [
        "//heap",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/types:span",
    ],
)
