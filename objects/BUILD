load("//bazel:defs.bzl", "morphic_layer")

morphic_layer(
    name = "objects",
    deps = [
        "//elements",
        "//heap",
        "//ic",
        "//runtime",
        "@abseil-cpp//absl/functional:function_ref",
        "@abseil-cpp//absl/status:statusor",
        "@abseil-cpp//absl/strings",
        "@abseil-cpp//absl/types:span",
    ],
)
