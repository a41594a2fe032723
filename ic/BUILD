load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "ic",
    deps = [
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/hash",
        "@abseil-cpp//absl/types:span",
    ],
)
